#pragma once

#include <weft/engine/depthwise/loops.hpp>
#include <weft/simd/products.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Sum is float, or std::int32_t for words of codes.
template <class Sum>
struct WeightedRule;

template <>
struct WeightedRule<float> : PlainRule<float> {
    static constexpr bool has_weights = true;

    WEFT_IN_LOOP explicit WeightedRule(const ChannelRow& row) : bounds(row.clamp.low, row.clamp.high), bias(row.bias) {}

    WEFT_IN_LOOP Value start(Index offset, Index count) const {
        return bias == nullptr ? Value(0.0F) : load(bias + offset, count);
    }
    WEFT_IN_LOOP static Value take(Value sum, Value value, Value weight) {
        simd::add_lane_products(sum, weight, value);
        return sum;
    }
    template <std::size_t Count, std::size_t Pixels>
    WEFT_IN_LOOP void finish(std::array<Value, Count>& sums, const std::array<bool, Pixels>& /*facts*/) const {
        bounds.apply(sums);
    }

    simd::Bounds bounds;
    const std::byte* bias;
};

template <>
struct WeightedRule<std::int32_t> : PlainRule<std::int32_t> {
    static constexpr bool has_weights = true;
    static constexpr bool may_have_weight_zero = simd::codes_in_word == 4;

    WEFT_IN_LOOP explicit WeightedRule(const ChannelRow& row)
        : bias(row.bias), excess(row.excess), weight_zero(row.weight_zero) {}

    WEFT_IN_LOOP Value start(Index offset, Index count) const {
        Value sum = bias == nullptr ? Value(0) : PlainRule::load(bias + offset, count);
        return excess == nullptr ? sum : sum - PlainRule::load(excess + offset, count);
    }
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): rules are never used through their base.
    WEFT_IN_LOOP static Value load(const std::byte* from, Index count) {
        return simd::as_multiplied(PlainRule::load(from, count));
    }
    WEFT_IN_LOOP static Value take(Value sum, Value words, Value weights) {
        simd::add_lane_products(sum, weights, words);
        return sum;
    }
    WEFT_IN_LOOP static Value word_of(std::int32_t code) {
        return simd::as_wide<std::int32_t>(simd::Wide<std::int8_t>(static_cast<std::int8_t>(code)));
    }

    const std::byte* bias;
    const std::byte* excess;
    std::int32_t weight_zero;
};

template <class = void>
[[gnu::flatten]] void interleave_codes(const WordPacking& given) {
    using namespace simd;
    constexpr Index most = tile_vectors * wide_lanes;
    const WordPacking rows = given;
    WideBytes flip(rows.flip);
    auto fillers = generate<codes_in_word>([&](std::size_t k) { return WideBytes(rows.filler[k]) ^ flip; });
    for (Index pixel = 0; pixel < rows.pixels; ++pixel) {
        const auto interleave = [&](Index x, Index count) WEFT_IN_LOOP {
            auto words = words_of_columns(generate<codes_in_word>([&](std::size_t k) WEFT_IN_LOOP {
                return rows.from[k] == nullptr ? fillers[k]
                                               : load_columns(rows.from[k] + pixel * rows.from_pitch + x, count) ^ flip;
            }));
            repeat<tile_vectors>([&](std::size_t v) WEFT_IN_LOOP {
                if (const Index first = static_cast<Index>(v) * wide_lanes; first < count) {
                    store_first(rows.to.at(pixel) + 4 * (x + first), less_zero(words[v], rows.zero),
                                4 * (count - first));
                }
            });
        };
        if (rows.width < most) {
            interleave(0, rows.width);
        } else {
            cover(rows.width, most, [&](Index x) WEFT_IN_LOOP { interleave(x, most); });
        }
    }
}

template <class Rule>
inline constexpr std::array weighted_loops_of{channel_loop<Rule, 3, 1>, channel_loop<Rule, 3, 2>,
                                              channel_loop<Rule, 5, 1>, channel_loop<Rule, 5, 2>, channel_loop<Rule>};

template <class Sum>
inline constexpr DepthwiseLoops depthwise_loops = [] {
    DepthwiseLoops loops{simd::wide_bytes, weighted_loops_of<WeightedRule<Sum>>};
    if constexpr (std::integral<Sum>) {
        loops.interleave = interleave_codes<Sum>;
    }
    return loops;
}();

} // namespace weft::detail::inline WEFT_ISA
