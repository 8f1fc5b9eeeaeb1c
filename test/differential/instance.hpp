#pragma once

#include "case.hpp"

namespace differential {

/// A case that is ready to run: configured, with its tensors allocated and filled from a seed that its name gives.
class Instance {
public:
    /// Rows after the first `distinct_rows` are copies of earlier ones, which takes far fewer instructions. Values
    /// that are listed for more than a row are all written.
    explicit Instance(const Case& which, std::size_t distinct_rows = std::numeric_limits<std::size_t>::max());

    void run() { function_->run(); }
    /// The inputs, then the outputs.
    const std::vector<Tensor>& tensors() const { return tensors_; }

private:
    std::vector<Tensor> tensors_;
    std::unique_ptr<IFunction> function_;
};

/// Where each row starts. ACL pads tensors, so rows need not follow one another.
std::vector<std::uint8_t*> rows_of(const ITensor& tensor);

inline std::size_t bytes_in_row(const ITensor& tensor) {
    return tensor.info()->dimension(0) * tensor.info()->element_size();
}

} // namespace differential
