#pragma once

#include <weft/engine/depthwise/loops.hpp>

namespace weft::detail::inline WEFT_ISA {

/// A CodeWidening.
template <class = void>
[[gnu::flatten]] void widen_codes(PitchedRows to, PitchedRows from, Index width, Index height, Codes codes) {
    using namespace simd;
    for (Index row = 0; row < height; ++row) {
        const auto widen_from = [&](Index x, Index count) WEFT_IN_LOOP {
            store_wide(to.at(row) + 4 * x,
                       reals_of_codes(load_codes(from.at(row) + x, count), codes.flip(), codes.zero));
        };
        Index x = 0;
#pragma GCC unroll 4
        for (; x + wide_lanes <= width; x += wide_lanes) {
            widen_from(x, wide_lanes);
        }
        if (x < width) {
            widen_from(x, width - x);
        }
    }
}

template <class Rule>
inline constexpr std::array weighted_loops_of{channel_loop<Rule, 3, 1>, channel_loop<Rule, 3, 2>,
                                              channel_loop<Rule, 5, 1>, channel_loop<Rule, 5, 2>, channel_loop<Rule>};

template <class Rule = WeightedRule>
inline constexpr DepthwiseLoops depthwise_loops{simd::wide_bytes, weighted_loops_of<Rule>, widen_codes<Rule>};

} // namespace weft::detail::inline WEFT_ISA
