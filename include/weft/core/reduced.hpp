#pragma once

#include <weft/core/status.hpp>

namespace weft {

/// A result, which means nothing unless `status` is success.
template <class T>
struct [[nodiscard]] Reduced {
    T value{};
    Status status;
};

} // namespace weft
