#pragma once

#include <weft/core/element.hpp>

#include <limits>

// Which scales and offsets the quantised operations take.
namespace weft::detail {

constexpr bool is_valid_scale(float scale) { return scale > 0 && scale <= std::numeric_limits<float>::max(); }
inline constexpr const char* valid_scales = "a finite number above 0";

/// Far beyond the codes' own range, yet near enough that a code less its offset fits the next wider integer.
constexpr bool is_valid_offset(std::int32_t offset, std::size_t code_size) {
    const std::int32_t limit = code_size == 1 ? 16384 : 65536;
    return offset >= -limit && offset <= limit;
}
constexpr const char* valid_offsets(std::size_t code_size) {
    return code_size == 1 ? "-16384 to 16384" : "-65536 to 65536";
}

} // namespace weft::detail
