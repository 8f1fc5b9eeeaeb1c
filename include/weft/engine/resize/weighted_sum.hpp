#pragma once

#include <weft/engine/resize/weights.hpp>
#include <weft/simd/floating.hpp>

#include <cmath>

// A sample's sum, for several registers of floats at once. Every instruction set adds in the same order.
namespace weft::detail::inline WEFT_ISA {

template <std::size_t Count>
using FloatRegisters = std::array<simd::Floats, Count>;

/// Rounded weights need not add up to 1. With `KeepsFlat`, equal values give that value all the same.
template <std::size_t Count, bool KeepsFlat>
class WeightedSum {
public:
    using Values = FloatRegisters<Count>;

    WEFT_IN_LOOP WeightedSum(const Values& values, float weight) {
        repeat<Count>([&](std::size_t i) WEFT_IN_LOOP {
            sums_[i] = simd::rounded_product(values[i], simd::Floats(weight));
            first_[i] = values[i];
            is_flat_[i] = simd::Integers(-1);
        });
    }

    WEFT_IN_LOOP void add(const Values& values, float weight) {
        repeat<Count>([&](std::size_t i) WEFT_IN_LOOP {
            sums_[i] += simd::rounded_product(values[i], simd::Floats(weight));
            is_flat_[i] &= simd::equal(values[i], first_[i]);
        });
    }

    /// Moves the sums to `totals`, but for what rounding loses there.
    WEFT_IN_LOOP void carry_into(Values& totals) {
        repeat<Count>([&](std::size_t i) WEFT_IN_LOOP {
            simd::Floats total = totals[i] + sums_[i];
            simd::Floats lost = sums_[i] - (total - totals[i]);
            sums_[i] = lost & simd::as<float>(simd::less(simd::without_sign(total), simd::Floats(INFINITY)));
            totals[i] = total;
        });
    }

    WEFT_IN_LOOP Values result() const { return result_of(sums_); }
    WEFT_IN_LOOP Values result_with(const Values& totals) const {
        return result_of(generate<Count>([&](std::size_t i) { return totals[i] + sums_[i]; }));
    }

private:
    WEFT_IN_LOOP Values result_of(const Values& sums) const {
        return generate<Count>(
            [&](std::size_t i) { return KeepsFlat ? simd::blend(is_flat_[i], first_[i], sums[i]) : sums[i]; });
    }

    Values sums_;
    Values first_;
    std::array<simd::Integers, Count> is_flat_;
};

/// Calls body(taps), with a std::integral_constant for the commonest counts.
template <class Body>
WEFT_IN_LOOP inline void with_tap_count(Index count, const Body& body) {
    if (count == 2) {
        body(std::integral_constant<Index, 2>{});
    } else if (count == 3) {
        body(std::integral_constant<Index, 3>{});
    } else if (count == 4) {
        body(std::integral_constant<Index, 4>{});
    } else {
        body(count);
    }
}

/// Calls body(i) for i from First to before `count` / Divisor. A constant count is unrolled.
template <Index First, Index Divisor = 1, class Count, class Body>
WEFT_IN_LOOP inline void for_taps(Count count, const Body& body) {
    if constexpr (std::integral<Count>) {
        for (Index i = First; i < count / Divisor; ++i) {
            body(i);
        }
    } else {
        repeat<Count::value / Divisor - First>([&](std::size_t i)
                                                   WEFT_IN_LOOP { body(First + static_cast<Index>(i)); });
    }
}

/// load(tap) gives a tap's values.
template <std::size_t Count, bool KeepsFlat, class Load>
WEFT_IN_LOOP inline FloatRegisters<Count> weigh_plain(const float* weights, auto count, const Load& load) {
    WeightedSum<Count, KeepsFlat> sum(load(0), weights[0]);
    for_taps<1>(count, [&](Index tap) WEFT_IN_LOOP { sum.add(load(tap), weights[tap]); });
    return sum.result();
}

template <std::size_t Count, bool KeepsFlat, class Load>
WEFT_IN_LOOP inline FloatRegisters<Count> weigh_any(const Sample& sample, float constant, const Load& load) {
    const auto all = [](float value) { return generate<Count>([&](std::size_t) { return simd::Floats(value); }); };
    Index tap = sample.outside != 0 ? 0 : 1;
    WeightedSum<Count, KeepsFlat> sum(tap == 0 ? all(constant) : load(0),
                                      tap == 0 ? sample.outside : sample.weights[0]);
    FloatRegisters<Count> totals = all(0);
    while (tap < sample.count) {
        for (const Index end = std::min<Index>(tap + most_plain_taps, sample.count); tap < end; ++tap) {
            sum.add(load(tap), sample.weights[tap]);
        }
        sum.carry_into(totals);
    }
    return sum.result_with(totals);
}

template <std::size_t Count>
WEFT_IN_LOOP inline void store_floats(std::byte* to, const FloatRegisters<Count>& values) {
    repeat<Count>([&](std::size_t i) { simd::store(to + i * simd::register_bytes, values[i]); });
}

} // namespace weft::detail::inline WEFT_ISA
