#pragma once

#include <weft/core/element.hpp>

#include <limits>

// Which scales and offsets the quantised operations take.
namespace weft::detail {

constexpr bool is_valid_scale(float scale) { return scale > 0 && scale <= std::numeric_limits<float>::max(); }
inline constexpr const char* valid_scales = "a finite number above 0";

/// Far beyond the codes' own range, yet near enough that a code less its offset fits the next wider integer.
constexpr std::int32_t largest_offset(std::size_t code_size) { return code_size == 1 ? 16384 : 65536; }

constexpr bool is_valid_offset(std::int32_t offset, std::size_t code_size) {
    return offset >= -largest_offset(code_size) && offset <= largest_offset(code_size);
}

} // namespace weft::detail
