#pragma once

#include <weft/engine/line/calls.hpp>
#include <weft/simd/fixed_point.hpp>
#include <weft/simd/requantize.hpp>
#include <weft/simd/totals.hpp>

namespace weft::detail::inline WEFT_ISA {

/// A QlstmLoop. All of its whole numbers are exact in doubles.
template <std::same_as<std::int16_t> Code>
[[gnu::flatten]] void normalize_qlstm_row(std::byte* to, const std::byte* from, const std::byte* weights,
                                          const std::byte* bias, Index length, FixedPointScale scale) {
    using namespace simd;
    constexpr Index lanes = lanes_of<Code>;
    constexpr Index one = 1 << 20;
    const auto moments = moments_of(std::span(reinterpret_cast<const Code*>(from), static_cast<std::size_t>(length)));
    const Index mean = static_cast<Index>(moments.sum) * 1024 / length;
    const Index variance = (static_cast<Index>(moments.products) * (one / length) - mean * mean) / one;
    // The excess takes exact halves away from 0.
    const double factor = (1 + 0x1p-50) / std::sqrt(static_cast<double>(std::max<Index>(variance, 1)));
    const auto nearest = [](DoubleLanes value) WEFT_IN_LOOP { return value + 0x1.8p52 - 0x1.8p52; };
    const auto weigh = [&](DoubleLanes centred, DoubleLanes weight, DoubleLanes offset) WEFT_IN_LOOP {
        // With a half more, no sum is a tie, and the nearest quotient is that of (sum + 512) >> 10.
        return nearest((nearest(unfused_product(centred, repeated_double(factor))) * weight + offset + 0.5) * 0x1p-10);
    };
    FixedScales<Integers> rescale(Integers(scale.multiplier), Integers(scale.shift));
    const auto normalize = [&](const std::byte* codes, const std::byte* own_weights,
                               const std::byte* own_bias) WEFT_IN_LOOP {
        const auto each = [&](Integers code, Integers weight, Integers offset) WEFT_IN_LOOP {
            Integers centred = shift_left(code, 10) - Integers(static_cast<std::int32_t>(mean));
            return rescale(from_doubles<std::int32_t>(
                weigh(to_doubles<0>(centred), to_doubles<0>(weight), to_doubles<0>(offset)),
                weigh(to_doubles<1>(centred), to_doubles<1>(weight), to_doubles<1>(offset))));
        };
        return convert<Code>(per_register(each, convert<std::int32_t>(load_batch<Code, lanes>(codes)),
                                          convert<std::int32_t>(load_batch<Code, lanes>(own_weights)),
                                          load_batch<std::int32_t, lanes>(own_bias)));
    };
    Index x = 0;
    for (; x + lanes <= length; x += lanes) {
        store_batch(to + 2 * x, normalize(from + 2 * x, weights + 2 * x, bias + 4 * x));
    }
    if (x < length) {
        std::array<std::array<std::byte, 4 * lanes>, 3> last{};
        std::copy(from + 2 * x, from + 2 * length, last[0].begin());
        std::copy(weights + 2 * x, weights + 2 * length, last[1].begin());
        std::copy(bias + 4 * x, bias + 4 * length, last[2].begin());
        store_batch(last[0].data(), normalize(last[0].data(), last[1].data(), last[2].data()));
        std::copy_n(last[0].begin(), 2 * (length - x), to + 2 * x);
    }
}

} // namespace weft::detail::inline WEFT_ISA
