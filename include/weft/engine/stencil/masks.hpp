#pragma once

#include <weft/core/fault.hpp>
#include <weft/core/image_options.hpp>
#include <weft/engine/stencil/pass.hpp>

#include <bit>
#include <numeric>
#include <span>

// Turns masks that are given at run time into passes. It holds no SIMD, so both layers use it.
namespace weft::detail {

/// Two weights of a convolution, and where they lie.
struct TapPair {
    std::array<std::int16_t, 2> weights{};
    /// The weights as bytes, twice over.
    std::array<std::int8_t, 4> byte_weights{};
    std::array<std::int8_t, 2> dx{};
    std::array<std::int8_t, 2> row{};
};

/// The weights of a mask that are not 0, and what their sum is divided by.
struct Taps {
    constexpr Taps() = default;
    constexpr Taps(std::span<const std::int16_t> mask, Index width, std::uint32_t divisor) : scale(divisor) {
        std::size_t count = 0;
        for (Index place = 0; const std::int16_t weight : mask) {
            if (weight != 0) {
                TapPair& pair = pairs[count / 2];
                const std::size_t side = count++ % 2;
                pair.weights[side] = weight;
                pair.byte_weights[side] = pair.byte_weights[side + 2] = static_cast<std::int8_t>(weight);
                pair.dx[side] = static_cast<std::int8_t>(place % width - width / 2);
                pair.row[side] = static_cast<std::int8_t>(place / width);
            }
            sum += weight;
            magnitude += weight == 128 ? 129 : magnitude_of(weight);
            ++place;
        }
        pair_count = (count + 1) / 2;
        is_narrow = magnitude <= 128;
        scale = scale == 0 ? static_cast<std::uint32_t>(std::max<Index>(magnitude_of(sum), 1)) : scale;
    }

    std::array<TapPair, 41> pairs{};
    std::size_t pair_count = 0;
    std::int32_t sum = 0;
    /// No sum is further from 0 than a pixel times this.
    Index magnitude = 0;
    std::uint32_t scale = 1;
    /// Whether each weight fits a byte, and any sum of bytes 16 bits.
    bool is_narrow = false;
};

/// The loops that a convolution into one type may need.
struct ConvolutionLoops {
    const StencilLoop* narrow;
    const StencilLoop* wide;
    /// For two passes: narrow into s16, and from there.
    const StencilLoop* to_shorts;
    const StencilLoop* from_shorts;
};

/// A mask of sides 1 to 9. One that is a column times a row runs as two passes, if that is shorter.
class Convolution {
public:
    constexpr Convolution(std::span<const std::int16_t> mask, Index width, Index height, std::uint32_t scale)
        : width_(width), height_(height), last_(mask, width, scale) {
        const auto at = [&](Index x, Index y) { return Index{mask[static_cast<std::size_t>(y * width + x)]}; };
        const Index pivot = std::ranges::find_if(mask, [](std::int16_t weight) { return weight != 0; }) - mask.begin();
        if (std::cmp_less_equal(last_.pair_count, (width + height) / 2 + 4)) {
            return;
        }
        Index common = 0;
        for (Index y = 0; y < height; ++y) {
            common = std::gcd(common, at(pivot % width, y));
        }
        std::array<std::int16_t, 9> column{};
        std::array<std::int16_t, 9> row{};
        for (Index place = 0; place < width * height; ++place) {
            const auto [x, y] = std::pair(place % width, place / width);
            const std::int16_t down = column[static_cast<std::size_t>(y)] =
                static_cast<std::int16_t>(at(pivot % width, y) / common);
            const std::int16_t across = row[static_cast<std::size_t>(x)] =
                static_cast<std::int16_t>(at(x, pivot / width) * common / at(pivot % width, pivot / width));
            if (Index{down} * across != at(x, y)) {
                return;
            }
        }
        first_ = Taps(std::span(column).first(static_cast<std::size_t>(height)), 1, 1);
        if (first_.is_narrow) {
            last_ = Taps(std::span(row).first(static_cast<std::size_t>(width)), width, last_.scale);
            last_.magnitude *= first_.magnitude;
        }
    }

    /// They point into this object.
    constexpr Passes passes(const ConvolutionLoops& loops, const Border& border) const {
        Passes chain;
        if (first_.is_narrow) {
            chain.add({loops.to_shorts, &first_, 1, height_, border.mode, border.constant});
            chain.add({loops.from_shorts, &last_, width_, 1, border.mode,
                       static_cast<std::uint16_t>(border.constant * first_.sum)});
        } else {
            chain.add(
                {last_.is_narrow ? loops.narrow : loops.wide, &last_, width_, height_, border.mode, border.constant});
        }
        return chain;
    }

private:
    Index width_;
    Index height_;
    Taps first_;
    Taps last_;
};

/// A line of a rectangle: `length` pixels along a row, or down a column.
struct Line {
    Index length;
    bool is_vertical;
};

/// The loops for the maximum, then those for the minimum.
struct MorphologyLoops {
    std::array<const StencilLoop*, 2> three_by_three;
    std::array<const StencilLoop*, 2> five_by_five;
    std::array<const StencilLoop*, 2> line;
};

/// A rectangle is a column and then a row.
class Rectangle {
public:
    constexpr Rectangle(Morphology operation, Index width, Index height)
        : operation_(operation), row_{width, false}, column_{height, true} {}

    constexpr Fault fault() const {
        const bool fits =
            std::min(row_.length, column_.length) >= 1 && std::max(row_.length, column_.length) <= longest_mask;
        return fits ? Fault{}
                    : Fault{"the mask is {} by {}; wanted sides of 1 to {}",
                            {row_.length, column_.length, longest_mask}};
    }

    /// They point into this object.
    constexpr Passes passes(const MorphologyLoops& loops, const Border& border) const {
        Passes chain;
        std::size_t kind = operation_ == Morphology::dilate || operation_ == Morphology::close ? 0 : 1;
        const int steps = operation_ == Morphology::open || operation_ == Morphology::close ? 2 : 1;
        for (int step = 0; step < steps; ++step, kind = 1 - kind) {
            // The second step undoes the shift of an even mask. Reflecting its input would reach a pixel too far.
            const bool is_second = step == 1;
            const BorderMode mode =
                is_second && border.mode == BorderMode::REFLECT_101 ? BorderMode::REPLICATE : border.mode;
            if (const Index side = row_.length; side == column_.length && (side == 3 || side == 5)) {
                chain.add({(side == 3 ? loops.three_by_three : loops.five_by_five)[kind], nullptr, side, side, mode,
                           border.constant});
                continue;
            }
            if (column_.length > 1) {
                chain.add({loops.line[kind], &column_, 1, column_.length, mode, border.constant, is_second});
            }
            if (row_.length > 1 || column_.length == 1) {
                chain.add({loops.line[kind], &row_, row_.length, 1, mode, border.constant, is_second});
            }
        }
        return chain;
    }

private:
    Morphology operation_;
    Line row_;
    Line column_;
};

/// Which pixels of a square take part: bit x + size * y.
constexpr std::uint32_t chosen_pixels(MatrixPattern pattern, std::size_t size, const std::uint8_t* mask = nullptr) {
    std::uint32_t chosen = 0;
    for (std::size_t place = 0; place < size * size; ++place) {
        const auto [x, y] = std::pair(place % size, place / size);
        const bool is_corner = x % (size - 1) == 0 && y % (size - 1) == 0;
        const bool left_out = (pattern == MatrixPattern::CROSS && x != size / 2 && y != size / 2) ||
                              (pattern == MatrixPattern::DISK && size > 3 && is_corner) ||
                              (pattern == MatrixPattern::OTHER && mask[place] != 255);
        chosen |= left_out ? 0 : 1U << place;
    }
    return chosen;
}

} // namespace weft::detail
