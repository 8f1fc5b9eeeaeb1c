#pragma once

#include <weft/engine/depthwise/loops.hpp>
#include <weft/simd/requantize.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class T>
struct GreatestRule : PlainRule<T> {
    using Value = simd::Wide<T>;

    explicit GreatestRule(const ChannelRow& /*row*/) {}

    WEFT_IN_LOOP static Value start(Index /*offset*/, Index /*count*/) {
        return Value(std::integral<T> ? std::numeric_limits<T>::min()
                                      : static_cast<T>(-std::numeric_limits<T>::infinity()));
    }
    WEFT_IN_LOOP static Value take(Value greatest, Value value) { return simd::maximum(greatest, value); }
};

/// For the commonest window, 2 by 2, which is too small to repay loops over its taps.
template <class T>
[[gnu::flatten]] void keep_greatest_of_four(const ChannelRow& row) {
    using namespace simd;
    constexpr Index step = 2 * wide_bytes;
    const Interval middle = Interval{(row.x.before + 1) / 2, (row.x.input + row.x.before) / 2} & row.outputs;
    if (row.height != 2 || row.bytes < step || middle.size() == 0) {
        slide_pixels<GreatestRule<T>, 1, 1>(row);
        return;
    }
    const Index right = row.pixel_step;
    const Index below = row.row_step;
    const Index bytes = row.bytes;
    const std::byte* corner = row.from + row.x.first(middle.start) * right;
    const PitchedRows to = row.to.from(middle.start - row.outputs.start);
    for (Index x = 0; x < middle.size(); ++x, corner += 2 * right) {
        cover(bytes, step, [&](Index offset) WEFT_IN_LOOP {
            auto greatest = generate<2>([&](std::size_t v) WEFT_IN_LOOP {
                const std::byte* const from = corner + offset + v * wide_bytes;
                return maximum(maximum(load_wide<T>(from), load_wide<T>(from + right)),
                               maximum(load_wide<T>(from + below), load_wide<T>(from + below + right)));
            });
            repeat<2>([&](std::size_t v) { store_wide(to.at(x) + offset + v * wide_bytes, greatest[v]); });
        });
    }
    for (const Interval side : {Interval{row.outputs.start, middle.start}, Interval{middle.end, row.outputs.end}}) {
        if (side.size() > 0) {
            slide_single_pixels<GreatestRule<T>>(row, side);
        }
    }
}

/// What an average divides the sum of output pixel x by.
WEFT_IN_LOOP inline float divisor_of(const ChannelRow& row, Index x) {
    return static_cast<float>(row.counted_rows * row.x.counted_taps(x, row.counts_padding));
}

/// The mean of squares ends in its root.
template <bool OfSquares>
struct SumRule : PlainRule<float> {
    explicit SumRule(const ChannelRow& row) : divides(row.counted_rows > 0) {}

    WEFT_IN_LOOP static Value start(Index /*offset*/, Index /*count*/) { return Value::broadcast(0); }
    WEFT_IN_LOOP static Value take(Value sum, Value value) {
        return OfSquares ? simd::multiply_add(value, value, sum) : sum + value;
    }
    WEFT_IN_LOOP static float facts_of(const ChannelRow& row, Index x) { return divisor_of(row, x); }
    template <std::size_t Count, std::size_t Pixels>
    WEFT_IN_LOOP void finish(std::array<Value, Count>& sums, const std::array<float, Pixels>& divisors) const {
        if (!divides) {
            return;
        }
#pragma GCC unroll 32
        for (std::size_t k = 0; k < Count; ++k) {
            Value mean = simd::quotient(sums[k], Value(divisors[k * Pixels / Count]));
            sums[k] = OfSquares ? simd::square_root(mean) : mean;
        }
    }

    bool divides;
};

/// Each code takes a lane of 32 bits, as if it were unsigned.
struct CodeMeanRule : PlainRule<std::int32_t> {
    using Floats = simd::WideFloats;
    static constexpr Index bytes = simd::wide_lanes;

    struct Facts {
        /// What the zero point adds to the sum. It may wrap.
        std::int32_t excess;
        float divisor;
    };

    WEFT_IN_LOOP explicit CodeMeanRule(const ChannelRow& row)
        : flip(row.recoding.input.flip()), factor(row.recoding.factor),
          zero(static_cast<float>(row.recoding.output.zero)),
          range(static_cast<std::int16_t>(row.recoding.output.flip()), 0, 255,
                static_cast<std::uint8_t>(row.recoding.output.flip())) {}

    WEFT_IN_LOOP static Value start(Index /*offset*/, Index /*count*/) { return Value::broadcast(0); }
    WEFT_IN_LOOP Value load(const std::byte* from, Index count) const { return simd::load_codes(from, count) ^ flip; }
    WEFT_IN_LOOP static Value take(Value sum, Value value) { return sum + value; }
    WEFT_IN_LOOP static Facts facts_of(const ChannelRow& row, Index x) {
        const Codes codes = row.recoding.input;
        return {static_cast<std::int32_t>(row.height * row.x.taps_inside(x).size() * (codes.zero + codes.flip())),
                divisor_of(row, x)};
    }
    template <std::size_t Count, std::size_t Pixels>
    WEFT_IN_LOOP void finish(std::array<Value, Count>& sums, const std::array<Facts, Pixels>& facts) const {
#pragma GCC unroll 32
        for (std::size_t k = 0; k < Count; ++k) {
            const auto [excess, divisor] = facts[k * Pixels / Count];
            Floats mean = simd::quotient(xsimd::to_float(sums[k] - Value(excess)), Floats(divisor));
            // On x86 any value that does not fit becomes the least.
            Floats code = simd::rounded_product(mean, factor) + zero;
            sums[k] = simd::rounded_away(WEFT_NEON ? code : xsimd::min(code, Floats(256.0F)));
        }
    }
    WEFT_IN_LOOP void store(std::byte* to, Value value, Index count) const {
        simd::store_first(to, range({value, value, value, value}), std::min(count, bytes));
    }

    Value flip;
    Floats factor;
    Floats zero;
    simd::CodeRange range;
};

using WideIndices = simd::WideVectorOf<std::uint32_t>::type;

/// What the index of a window's first maximum, row by row, or of its first NaN, adds to that of its corner.
WEFT_IN_LOOP inline WideIndices place_of_greatest(const ChannelRow& row, const std::byte* corner, Index taps,
                                                  Index bytes) {
    using namespace simd;
    const auto [per_channel, per_pixel, per_row] = row.index_steps;
    auto greatest = lanes_as<float>(load_first<float>(corner, bytes));
    WideIndices place{};
    for (Index y = 0; y < row.height; ++y) {
        for (Index tap = y == 0 ? 1 : 0; tap < taps; ++tap) {
            auto value = lanes_as<float>(load_first<float>(corner + y * row.row_step + tap * row.tap_step, bytes));
            auto wins = ~(value <= greatest) & (greatest == greatest); // NOLINT(misc-redundant-expression)
            greatest = wins ? value : greatest;
            place = wins ? WideIndices{} + static_cast<std::uint32_t>(y * per_row + tap * row.x.dilation * per_pixel)
                         : place;
        }
    }
    return place;
}

template <class = void>
[[gnu::flatten]] void find_greatest(const ChannelRow& given) {
    using namespace simd;
    const ChannelRow row = given;
    const auto [per_channel, per_pixel, per_row] = row.index_steps;
    WideIndices lanes{};
    for (std::uint32_t lane = 0; lane < wide_lanes; ++lane) {
        lanes[lane] = lane * per_channel;
    }
    for (Index x = row.outputs.start; x < row.outputs.end; ++x) {
        const Interval taps = row.x.taps_inside(x);
        const Index first = row.x.first(x) + taps.start * row.x.dilation;
        for (Index offset = 0; offset < row.bytes; offset += wide_bytes) {
            WideIndices place =
                place_of_greatest(row, row.from + first * row.pixel_step + offset, taps.size(), row.bytes - offset);
            place += lanes + static_cast<std::uint32_t>(row.first_index + first * per_pixel + offset / 4 * per_channel);
            store_first(row.to.at(x - row.outputs.start) + offset, as_wide<std::uint32_t>(place), row.bytes - offset);
        }
    }
}

template <PoolingRule Rule>
inline constexpr auto pooling_loops_of = [] {
    using enum PoolingRule;
    if constexpr (Rule == index_of_greatest) {
        return std::array{ChannelLoop{find_greatest<>}};
    } else if constexpr (Rule == squares) {
        return std::array{channel_loop<SumRule<true>>};
    } else if constexpr (Rule == greatest_u8 || Rule == greatest_s8) {
        using T = std::conditional_t<Rule == greatest_u8, std::uint8_t, std::int8_t>;
        return std::array{ChannelLoop{keep_greatest_of_four<T>, 2, 2}, channel_loop<GreatestRule<T>>};
    } else if constexpr (Rule == mean_of_codes) {
        return std::array{channel_loop<CodeMeanRule, 3, 1>, channel_loop<CodeMeanRule>};
    } else if constexpr (Rule == sum) {
        return std::array{channel_loop<SumRule<false>, 3, 1>, channel_loop<SumRule<false>, 3, 2>,
                          channel_loop<SumRule<false>>};
    } else {
        return std::array{ChannelLoop{keep_greatest_of_four<float>, 2, 2}, channel_loop<GreatestRule<float>, 3, 1>,
                          channel_loop<GreatestRule<float>, 3, 2>, channel_loop<GreatestRule<float>>};
    }
}();

template <PoolingRule Rule>
inline constexpr PoolingLoops pooling_loops{Rule == PoolingRule::mean_of_codes ? simd::wide_lanes : simd::wide_bytes,
                                            pooling_loops_of<Rule>, Rule != PoolingRule::index_of_greatest};

} // namespace weft::detail::inline WEFT_ISA
