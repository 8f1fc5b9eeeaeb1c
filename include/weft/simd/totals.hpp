#pragma once

#include <weft/core/totals.hpp>
#include <weft/simd/arithmetic.hpp>

#include <numeric>
#include <span>

// What whole-image reductions take from a run of contiguous elements.
namespace weft::detail::inline WEFT_ISA::simd {

/// Calls step(k, a register of each run) for whole runs of one length, with k from 0 to 3 in turn. The last registers
/// are filled up with `padding`.
template <class T, class Step, class... Others>
WEFT_IN_LOOP inline void for_each_register(T padding, Step step, std::span<const T> run, Others... others) {
    constexpr std::size_t lanes = Register<T>::size;
    const auto at = [](const T* first) { return load<T>(reinterpret_cast<const std::byte*>(first)); };
    std::size_t done = 0;
    for (; done + 4 * lanes <= run.size(); done += 4 * lanes) {
        repeat<4>([&](std::size_t k) WEFT_IN_LOOP {
            step(k, at(run.data() + done + k * lanes), at(others.data() + done + k * lanes)...);
        });
    }
    for (; done + lanes <= run.size(); done += lanes) {
        step(0, at(run.data() + done), at(others.data() + done)...);
    }
    const auto rest_of = [&](std::span<const T> one) {
        std::array<T, lanes> last;
        last.fill(padding);
        std::ranges::copy(one.subspan(done), last.begin());
        return at(last.data());
    };
    if (done < run.size()) {
        step(0, rest_of(run), rest_of(others)...);
    }
}

template <class T>
std::array<T, Register<T>::size> lanes_in(Register<T> value) {
    std::array<T, Register<T>::size> lanes;
    value.store_unaligned(lanes.data());
    return lanes;
}

/// Adds narrow lanes to wide ones, whichever are at hand. The total of all of those grows by their sum, and by a
/// constant.
template <Integer T>
    requires(sizeof(T) < 4)
Integers add_lanes(Integers sums, Register<T> values) {
#if WEFT_NEON
    if constexpr (std::same_as<T, std::uint8_t>) {
        return as<std::int32_t>(vpadalq_u16(as<std::uint32_t>(sums), vpaddlq_u8(values)));
    } else if constexpr (std::same_as<T, std::int8_t>) {
        return vpadalq_s16(sums, vpaddlq_s8(values));
    } else if constexpr (std::same_as<T, std::uint16_t>) {
        return as<std::int32_t>(vpadalq_u16(as<std::uint32_t>(sums), values));
    } else {
        return vpadalq_s16(sums, values);
    }
#else
    if constexpr (std::same_as<T, std::uint8_t>) {
        return sums + Integers(WEFT_X86(sad_epu8)(values, Bytes(std::uint8_t{0})));
    } else if constexpr (std::same_as<T, std::int8_t>) {
        return add_lanes(sums, as<std::uint8_t>(values) ^ Bytes(128));
    } else if constexpr (std::same_as<T, std::uint16_t>) {
        return add_lanes(sums, as<std::int16_t>(values ^ Register<T>(32768)));
    } else {
        return sums + Integers(WEFT_X86(madd_epi16)(values, Register<T>(1)));
    }
#endif
}

/// The same for their products. The upper 16 bits of those go to `high`.
template <Integer T>
    requires(sizeof(T) < 4)
WEFT_IN_LOOP inline void add_products(Integers& low, Integers& high, Register<T> a, Register<T> b) {
#if WEFT_NEON
    auto first = multiply_widening<0>(a, b);
    auto second = multiply_widening<1>(a, b);
    if constexpr (sizeof(T) == 1) {
        low = add_lanes(add_lanes(low, first), second);
    } else {
        low = add_lanes(low, as<std::uint16_t>(unzip<2, 0>(as<std::uint8_t>(first), as<std::uint8_t>(second))));
        high = add_lanes(high, as<T>(unzip<2, 1>(as<std::uint8_t>(first), as<std::uint8_t>(second))));
    }
#else
    if constexpr (sizeof(T) == 1) {
        const auto odd = [](auto bytes) { return shift_right(as<Wider<T>>(bytes), 8); };
        const auto even = [&](Register<T> bytes) {
            auto pairs = as<Wider<T>>(bytes);
            return std::is_signed_v<T> ? odd(shift_left(pairs, 8)) : pairs & Register<Wider<T>>(0xFF);
        };
        low += Integers(WEFT_X86(madd_epi16)(even(a), even(b))) + Integers(WEFT_X86(madd_epi16)(odd(a), odd(b)));
    } else {
        low = add_lanes(low, as<std::uint16_t>(multiply_wrapping(a, b)));
        high = add_lanes(high, as<T>(std::is_signed_v<T> ? WEFT_X86(mulhi_epi16)(a, b) : WEFT_X86(mulhi_epu16)(a, b)));
    }
#endif
}

/// Count exact sums. add(sums, registers...) adds under 2^18 to each lane of each. What it adds for zeros is taken off.
template <std::size_t Count, class T, class Add, class... Others>
WEFT_IN_LOOP inline std::array<Int128, Count> sums_of(Add add, std::span<const T> run, Others... others) {
    constexpr std::size_t longest = 8192 * Register<T>::size;
    const auto zeros = [](std::size_t /*k*/) { return generate<Count>([](std::size_t /*i*/) { return Integers(0); }); };
    const auto total_of = [](Integers sums) {
        const auto lanes = lanes_in(sums);
        return std::accumulate(lanes.begin(), lanes.end(), std::int64_t{0});
    };
    auto constants = zeros(0);
    add(constants, Register<T>(T{}), Register<typename Others::value_type>(T{})...);
    const std::size_t steps = (run.size() + Register<T>::size - 1) / Register<T>::size;
    auto totals = generate<Count>([&](std::size_t i) { return -Int128{total_of(constants[i])} * steps; });
    for (std::size_t done = 0; done < run.size(); done += longest) {
        auto sums = generate<2>(zeros);
        const std::size_t count = std::min(longest, run.size() - done);
        for_each_register(
            T{}, [&](std::size_t k, auto... values) WEFT_IN_LOOP { add(sums[k % 2], values...); },
            run.subspan(done, count), others.subspan(done, count)...);
        repeat<Count>([&](std::size_t i) { totals[i] += total_of(sums[0][i] + sums[1][i]); });
    }
    return totals;
}

template <Integer T>
[[gnu::flatten]] Int128 sum_of(std::span<const T> run) {
    const auto add = [](auto& sums, Register<T> values) {
        if constexpr (sizeof(T) < 4) {
            sums[0] = add_lanes(sums[0], values);
        } else {
            sums[0] += as<std::int32_t>(values) & Integers(0xFFFF);
            sums[1] += as<std::int32_t>(shift_right(values, 16));
        }
    };
    const auto [low, high] = sums_of<2>(add, run);
    return low + high * 65536;
}

template <Integer T>
[[gnu::flatten]] Int128 products_of(std::span<const T> a, std::span<const T> b) {
    const auto [low, high] = sums_of<2>([](auto& sums, auto x, auto y) { add_products(sums[0], sums[1], x, y); }, a, b);
    return low + high * 65536;
}

/// The sum, and that of the squares.
template <Integer T>
[[gnu::flatten]] ValueTotals::Exact moments_of(std::span<const T> run) {
    const auto add = [](auto& sums, Register<T> values) {
        sums[0] = add_lanes(sums[0], values);
        add_products(sums[1], sums[2], values, values);
    };
    const auto [sum, low, high] = sums_of<3>(add, run);
    return {sum, low + high * 65536};
}

template <Number T>
[[gnu::flatten, gnu::noinline]] std::size_t non_zeros_in(std::span<const T> run) {
    const auto add = [](auto& sums, Register<T> values) {
        if constexpr (sizeof(T) == 1) {
            sums[0] = add_lanes(sums[0], minimum(as<std::uint8_t>(values), Bytes(1)));
        } else if constexpr (sizeof(T) == 2) {
            sums[0] = add_lanes(sums[0], equal(values, Register<T>(T{})));
        } else {
            sums[0] += equal(values, Register<T>(T{}));
        }
    };
    return static_cast<std::size_t>(sums_of<1>(add, run)[0]);
}

/// Bit k is set if lane k of a mask is.
inline std::uint32_t bits_of_mask(Bytes mask) {
#if WEFT_NEON
    uint8x16_t bits = mask & as<std::uint8_t>(vdupq_n_u64(0x8040201008040201));
    repeat<3>([&](std::size_t /*round*/) { bits = vpaddq_u8(bits, bits); });
    return vgetq_lane_u16(vreinterpretq_u16_u8(bits), 0);
#else
    return static_cast<std::uint32_t>(WEFT_X86(movemask_epi8)(mask));
#endif
}

/// Widens the range from `least` to `most` to hold a non-empty run. NaN is skipped.
template <Number T>
[[gnu::flatten]] void widen_range(std::span<const T> run, T& least, T& most) {
    const auto lower = [](Register<T> known, Register<T> x) {
        return std::is_integral_v<T> ? minimum(known, x)
                                     : as<T>(vector_of(x) < vector_of(known) ? vector_of(x) : vector_of(known));
    };
    const auto higher = [](Register<T> known, Register<T> x) {
        return std::is_integral_v<T> ? maximum(known, x)
                                     : as<T>(vector_of(known) < vector_of(x) ? vector_of(x) : vector_of(known));
    };
    auto lows = generate<4>([&](std::size_t /*k*/) { return Register<T>(least); });
    auto highs = generate<4>([&](std::size_t /*k*/) { return Register<T>(most); });
    const auto take = [&](std::size_t k, Register<T> values) {
        lows[k] = lower(lows[k], values);
        highs[k] = higher(highs[k], values);
    };
    for_each_register(run[0], take, run);
    least = std::ranges::min(lanes_in(lower(lower(lows[0], lows[1]), lower(lows[2], lows[3]))));
    most = std::ranges::max(lanes_in(higher(higher(highs[0], highs[1]), higher(highs[2], highs[3]))));
}

/// The index of the first element that equals `value` or is NaN as it is, or the run's size.
template <Number T>
[[gnu::flatten]] std::size_t find_in(std::span<const T> run, T value) {
    if (std::isnan(value)) {
        return static_cast<std::size_t>(std::ranges::find_if(run, [](T x) { return std::isnan(x); }) - run.begin());
    }
    constexpr std::size_t lanes = Register<T>::size;
    std::size_t done = 0;
    for (; done + 4 * lanes <= run.size() && run[done] != value; done += 4 * lanes) {
        Integers found(0);
        repeat<4>([&](std::size_t k) {
            found |= as<std::int32_t>(equal(Register<T>::load_unaligned(&run[done + k * lanes]), Register<T>(value)));
        });
        if (any_lane(found)) {
            break;
        }
    }
    return done + static_cast<std::size_t>(std::ranges::find(run.subspan(done), value) - run.subspan(done).begin());
}

} // namespace weft::detail::inline WEFT_ISA::simd
