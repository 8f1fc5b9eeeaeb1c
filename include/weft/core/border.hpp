#pragma once

#include <weft/core/index.hpp>

namespace weft {

/// A number of elements on each side of an image.
struct BorderSize {
    constexpr BorderSize() = default;
    constexpr explicit BorderSize(unsigned all) : BorderSize(all, all) {}
    constexpr BorderSize(unsigned top_bottom, unsigned left_right)
        : BorderSize(top_bottom, left_right, top_bottom, left_right) {}
    constexpr BorderSize(unsigned top_size, unsigned right_size, unsigned bottom_size, unsigned left_size)
        : top(top_size), right(right_size), bottom(bottom_size), left(left_size) {}

    constexpr bool empty() const { return *this == BorderSize(); }
    constexpr bool uniform() const { return *this == BorderSize(top); }
    friend constexpr bool operator==(const BorderSize&, const BorderSize&) = default;

    unsigned top = 0;
    unsigned right = 0;
    unsigned bottom = 0;
    unsigned left = 0;
};

/// What a filter sees outside an image whose row starts a b c. It is computed, never read from memory.
enum class BorderMode {
    UNDEFINED,   ///< Nothing: results that would need it are unspecified.
    CONSTANT,    ///< v v | a b c
    REPLICATE,   ///< a a | a b c
    REFLECT_101, ///< c b | a b c, OpenCV's default.
};

/// What a filter takes the outside of its image to be. Only CONSTANT uses `constant`.
struct Border {
    constexpr Border(BorderMode kind = BorderMode::REPLICATE, std::uint8_t value = 0, BorderSize real = {})
        : mode(kind), constant(value), neighbours(real) {}

    friend constexpr bool operator==(const Border&, const Border&) = default;

    BorderMode mode;
    std::uint8_t constant;
    /// For a region of a larger image: how many real pixels may be read on each side, before the mode applies.
    BorderSize neighbours;
};

namespace detail {

/// The index from `start` to before `end` whose value one outside them takes, in any mode but CONSTANT.
constexpr Index index_inside(Index index, Index start, Index end, BorderMode mode) {
    const Index last = end - 1 - start;
    if (mode != BorderMode::REFLECT_101 || last == 0) {
        return std::clamp(index, start, end - 1);
    }
    const Index phase = magnitude_of(index - start) % (2 * last);
    return start + std::min(phase, 2 * last - phase);
}

} // namespace detail
} // namespace weft
