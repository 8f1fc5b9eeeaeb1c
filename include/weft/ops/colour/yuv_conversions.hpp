#pragma once

#include <weft/engine/colour/loops.hpp>
#include <weft/simd/weighted_pixels.hpp>

// The arithmetic of YUV, on one block of pixels. Chroma is repeated on the way up, and averaged on the way down.
namespace weft::detail::inline WEFT_ISA {

/// One row of a format in which pairs of pixels share a U and a V.
struct YuvPairs {
    simd::Bytes luma;
    /// U and V in turn.
    simd::Bytes chroma;
};

/// `row` is 0 or 1.
template <YuvFormat Format>
WEFT_IN_LOOP inline YuvPairs load_pairs(const BlockAddresses& from, std::size_t row = 0) {
    if constexpr (layout_of(Format).count() == 1) {
        auto bytes = simd::load_interleaved<1, 2>(from[3 * row]);
        return Format == YuvFormat::yuyv ? YuvPairs{bytes[0], bytes[1]} : YuvPairs{bytes[1], bytes[0]};
    } else if constexpr (Format == YuvFormat::i420) {
        return {simd::load(from[3 * row]), simd::load_zipped(from[1], from[2])};
    } else {
        simd::Bytes chroma = simd::load(from[1]);
        return {simd::load(from[3 * row]), Format == YuvFormat::nv12 ? chroma : simd::swapped_pairs(chroma)};
    }
}

template <YuvFormat Format>
WEFT_IN_LOOP inline void store_pairs(const BlockAddresses& to, simd::Bytes luma, simd::Bytes chroma) {
    if constexpr (layout_of(Format).count() == 1) {
        simd::store_interleaved<1>(to[0],
                                   Format == YuvFormat::yuyv ? std::array{luma, chroma} : std::array{chroma, luma});
    } else if constexpr (Format == YuvFormat::i420) {
        simd::store(to[0], luma);
        simd::store_unzipped(to[1], to[2], chroma);
    } else {
        simd::store(to[0], luma);
        simd::store(to[1], Format == YuvFormat::nv12 ? chroma : simd::swapped_pairs(chroma));
    }
}

template <YuvFormat Format, ChannelOrder Order>
class YuvToRgb {
public:
    static constexpr PlaneLayout to = layout_in_order<Order>;
    static constexpr PlaneLayout from = layout_of(Format);

    WEFT_IN_LOOP explicit YuvToRgb(const ColourWeights& weights) : YuvToRgb(weights.to_rgb) {}

    WEFT_IN_LOOP void operator()(const BlockAddresses& result, const BlockAddresses& source) const {
        if constexpr (Format == YuvFormat::yuv444) {
            simd::Bytes u = simd::load(source[1]);
            simd::Bytes v = simd::load(source[2]);
            store(result[0], simd::load(source[0]), tints_of<0, 0>(u, v), tints_of<1, 1>(u, v));
        } else {
            auto [luma, chroma] = load_pairs < Format == YuvFormat::nv21 ? YuvFormat::nv12 : Format > (source);
            constexpr std::size_t u = Format == YuvFormat::nv21 ? 1 : 0;
            Tints shared = tints_of<u, 1 - u>(chroma, chroma);
            store(result[0], luma, shared, shared);
        }
    }

private:
    /// What red, green and blue add to the luma's term.
    using Tints = std::array<simd::Shorts, 3>;

    WEFT_IN_LOOP explicit YuvToRgb(const WeightsToRgb& weights)
        : luma_(weights.luma), red_v_(weights.red_v), green_u_(weights.green_u), green_v_(weights.green_v),
          blue_u_(weights.blue_u) {
        constexpr auto origin = simd::ByteScale::origin;
        const std::array origins{origin(weights.red_v), -origin(weights.green_u) - origin(weights.green_v),
                                 origin(weights.blue_u)};
        repeat<3>([&](std::size_t k) {
            grey_[k] = simd::Shorts(static_cast<std::int16_t>(weights.middle - origin(weights.luma) - origins[k]));
        });
    }

    template <std::size_t ParityOfU, std::size_t ParityOfV>
    WEFT_IN_LOOP Tints tints_of(simd::Bytes u, simd::Bytes v) const {
        return {grey_[0] + red_v_.of<ParityOfV>(v), grey_[1] - green_u_.of<ParityOfU>(u) - green_v_.of<ParityOfV>(v),
                grey_[2] + blue_u_.of<ParityOfU>(u)};
    }

    WEFT_IN_LOOP void store(std::byte* result, simd::Bytes luma, const Tints& even, const Tints& odd) const {
        const auto channel = [&](std::size_t k) WEFT_IN_LOOP {
            return simd::joined_parities<to_rgb_sum_bits>(simd::add(luma_.of<0>(luma), even[k]),
                                                          simd::add(luma_.of<1>(luma), odd[k]));
        };
        store_colours<Order>(result, channel(0), channel(1), channel(2));
    }

    simd::ByteScale luma_;
    simd::ByteScale red_v_;
    simd::ByteScale green_u_;
    simd::ByteScale green_v_;
    simd::ByteScale blue_u_;
    Tints grey_;
};

/// Sums keep one bit of their fractions, to be rounded.
inline constexpr int dropped_bits = to_yuv_weight_bits - 1;

WEFT_IN_LOOP inline simd::Bytes luma_of(const std::array<simd::Colours, 2>& pixels, const WeightsToYuv& weights) {
    const auto half = [&](std::size_t k) WEFT_IN_LOOP {
        auto doubled = simd::as<std::uint16_t>(simd::weigh_colours<dropped_bits>(pixels[k], weights.abcd, weights.pq));
        return simd::as<std::int16_t>(
            simd::rounded_average(doubled, simd::Halves(static_cast<std::uint16_t>(2 * weights.black))));
    };
    return simd::unzip_saturating<std::uint8_t>(half(0), half(1));
}

template <YuvFormat Format, std::size_t Channels>
struct RgbToYuv {
    static constexpr PlaneLayout to = layout_of(Format);
    static constexpr PlaneLayout from{{Channels}};
    ColourWeights weights;

    WEFT_IN_LOOP void operator()(const BlockAddresses& result, const BlockAddresses& source) const {
        const WeightsToYuv& own = weights.to_yuv;
        auto pixels = simd::load_colours<Channels>(source[0]);
        simd::Bytes luma = luma_of(pixels, own);
        std::array sums{simd::differences_of(pixels[0]), simd::differences_of(pixels[1])};
        if constexpr (to.y_shift == 1) {
            auto lower = simd::load_colours<Channels>(source[3]);
            simd::store(result[3], luma_of(lower, own));
            repeat<4>([&](std::size_t k)
                          WEFT_IN_LOOP { sums[k / 2][k % 2] += simd::differences_of(lower[k / 2])[k % 2]; });
        }
        if constexpr (Format == YuvFormat::yuv444) {
            simd::store(result[0], luma);
            simd::store(result[1], simd::joined_halves<1>(chroma_of(sums[0], own.u), chroma_of(sums[1], own.u)));
            simd::store(result[2], simd::joined_halves<1>(chroma_of(sums[0], own.v), chroma_of(sums[1], own.v)));
        } else {
            simd::ColourDifferences blocks = simd::neighbour_sums(sums);
            store_pairs<Format>(result, luma,
                                simd::joined_parities<1>(chroma_of(blocks, own.u), chroma_of(blocks, own.v)));
        }
    }

private:
    /// Doubled, from the sum of a block.
    WEFT_IN_LOOP static simd::Shorts chroma_of(const simd::ColourDifferences& sum,
                                               const std::array<std::int16_t, 2>& pair) {
        return simd::weigh_differences<dropped_bits + to.x_shift + to.y_shift>(sum, pair) + simd::Shorts(2 * 128 + 1);
    }
};

template <YuvFormat Format>
inline constexpr ColourLoops yuv_to_rgb_loops =
    for_each_order([](auto order) { return &colour_loop<YuvToRgb<Format, order>>; });

template <YuvFormat Format>
inline constexpr ColourLoops rgb_to_yuv_loops =
    for_each_order([](auto order) { return &colour_loop<RgbToYuv<Format, channel_count(order)>>; });

} // namespace weft::detail::inline WEFT_ISA
