#pragma once

#include <weft/runtime/function.hpp>

namespace weft::detail {

struct Sequence;

/// Kernels that the process-wide scheduler runs one after another.
class SequenceFunction : public IFunction {
public:
    void run() override;

protected:
    std::shared_ptr<Sequence> sequence_;
};

} // namespace weft::detail
