#pragma once

#include <weft/engine/stencil/plane.hpp>

#include <bit>
#include <numeric>
#include <span>

// Turns a small mask of integers into passes over bytes. It holds no SIMD, so both layers use it.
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

constexpr bool has_byte_convolution(DataType input, DataType output) {
    return input == DataType::U8 && (output == DataType::U8 || output == DataType::S16);
}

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
    Passes passes(Arena& arena, const ConvolutionLoops& loops, const Outside& outside) const {
        if (!first_.is_narrow) {
            return {arena,
                    StencilPass<>(last_.is_narrow ? *loops.narrow : *loops.wide, &last_, {width_, height_}, outside)};
        }
        Passes chain(arena, StencilPass<>(*loops.to_shorts, &first_, {1, height_}, outside));
        const Outside summed({outside.mode, outside.constant * first_.sum}, DataType::S16);
        chain.add(arena, StencilPass<>(*loops.from_shorts, &last_, {width_, 1}, summed));
        return chain;
    }

private:
    Index width_;
    Index height_;
    Taps first_;
    Taps last_;
};

inline Passes byte_convolution_passes(Arena& arena, const ConvolutionLoops& loops, std::span<const std::int16_t> mask,
                                      MaskSize sides, std::uint32_t scale, const Outside& outside) {
    const std::span kept = arena.make(1, Convolution(mask, sides.width, sides.height, scale));
    return kept.empty() ? Passes() : kept[0].passes(arena, loops, outside);
}

} // namespace weft::detail
