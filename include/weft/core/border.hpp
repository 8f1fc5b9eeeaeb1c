#pragma once

#include <weft/core/fault.hpp>

#include <cmath>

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

/// What a filter takes the outside of its image to be. Only CONSTANT uses `constant`, which the image's type must hold.
struct Border {
    template <std::convertible_to<double> Value = double>
    constexpr Border(BorderMode kind = BorderMode::REPLICATE, Value value = 0, BorderSize real = {})
        : mode(kind), constant(static_cast<double>(value)), neighbours(real) {}

    friend constexpr bool operator==(const Border&, const Border&) = default;

    BorderMode mode;
    double constant;
    /// For a region of a larger image: how many real pixels may be read on each side, before the mode applies.
    BorderSize neighbours;
};

namespace detail {

inline Fault check_border_mode(BorderMode mode) {
    return check_choice(mode, BorderMode::REFLECT_101, "the border's mode is {}; wanted a BorderMode");
}

/// For an image of U8, U16, S16 or F32.
inline Fault check_border_constant(double value, DataType type) {
    if (type == DataType::F32) {
        return std::isfinite(value) && std::abs(value) > std::numeric_limits<float>::max()
                   ? Fault{"the border's constant is {real}; wanted one that a float holds", {real(value)}}
                   : Fault{};
    }
    const Index least = type == DataType::S16 ? INT16_MIN : 0;
    const Index most = least + (type == DataType::U8 ? UINT8_MAX : UINT16_MAX);
    return value != std::clamp(std::floor(value), static_cast<double>(least), static_cast<double>(most))
               ? Fault{"the border's constant is {real}; wanted a whole number from {} to {}",
                       {real(value), least, most}}
               : Fault{};
}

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
