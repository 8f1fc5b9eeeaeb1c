#pragma once

#include <weft/simd/arithmetic.hpp>

#include <span>

// What whole-image reductions take from a run of contiguous elements.
namespace weft::detail::inline WEFT_ISA::simd {

/// Calls step(k, register) for a whole run, with k from 0 to 3 in turn. The last register is filled up with `padding`.
template <class T, class Step>
WEFT_IN_LOOP inline void for_each_register(std::span<const T> run, T padding, Step step) {
    constexpr std::size_t lanes = Register<T>::size;
    const auto at = [&](std::size_t i) { return load<T>(reinterpret_cast<const std::byte*>(run.data() + i)); };
    std::size_t done = 0;
    for (; done + 4 * lanes <= run.size(); done += 4 * lanes) {
        repeat<4>([&](std::size_t k) WEFT_IN_LOOP { step(k, at(done + k * lanes)); });
    }
    for (; done + lanes <= run.size(); done += lanes) {
        step(0, at(done));
    }
    if (done < run.size()) {
        std::array<T, lanes> last;
        last.fill(padding);
        std::ranges::copy(run.subspan(done), last.begin());
        step(0, Register<T>::load_unaligned(last.data()));
    }
}

template <class T>
std::array<T, Register<T>::size> lanes_in(Register<T> value) {
    std::array<T, Register<T>::size> lanes;
    value.store_unaligned(lanes.data());
    return lanes;
}

inline Words add_bytes(Words sums, Bytes bytes) {
#if WEFT_NEON
    return vpadalq_u16(sums, vpaddlq_u8(bytes));
#else
    return sums + Words(WEFT_X86(sad_epu8)(bytes, Bytes(std::uint8_t{0})));
#endif
}

inline Words add_squares(Words sums, Bytes bytes) {
#if WEFT_NEON
    return vpadalq_u16(vpadalq_u16(sums, multiply_widening<0>(bytes, bytes)), multiply_widening<1>(bytes, bytes));
#else
    auto pairs = as<std::uint16_t>(bytes);
    auto even = pairs & Register<std::uint16_t>(0xFF);
    auto odd = shift_right(pairs, 8);
    return sums + Words(WEFT_X86(madd_epi16)(even, even)) + Words(WEFT_X86(madd_epi16)(odd, odd));
#endif
}

/// Count exact sums. add(sums, register) adds at most 2^18 to each lane of each, and nothing for a register of 0.
template <std::size_t Count, class T, class Add>
WEFT_IN_LOOP inline std::array<std::uint64_t, Count> sums_of(std::span<const T> run, T padding, Add add) {
    constexpr std::size_t longest = 8192 * Register<T>::size;
    std::array<std::uint64_t, Count> totals{};
    for (std::size_t done = 0; done < run.size(); done += longest) {
        auto sums =
            generate<4>([](std::size_t /*k*/) { return generate<Count>([](std::size_t /*i*/) { return Words(0); }); });
        for_each_register(run.subspan(done, std::min(longest, run.size() - done)), padding,
                          [&](std::size_t k, Register<T> values) { add(sums[k], values); });
        repeat<Count>([&](std::size_t i) {
            for (const std::uint32_t lane : lanes_in(sums[0][i] + sums[1][i] + sums[2][i] + sums[3][i])) {
                totals[i] += lane;
            }
        });
    }
    return totals;
}

/// Exact, short of 2^63.
template <Integer T>
[[gnu::flatten]] std::int64_t sum_of(std::span<const T> run) {
    // Counted from the type's least value, everything is unsigned.
    constexpr T least = std::numeric_limits<T>::min();
    const auto [low, high] = sums_of<2>(run, least, [](auto& sums, Register<T> values) {
        auto words = as<std::uint32_t>(values ^ Register<T>(least));
        if constexpr (sizeof(T) == 1) {
            sums[0] = add_bytes(sums[0], as<std::uint8_t>(words));
        } else {
            sums[0] += words & Words(0xFFFF);
            sums[1] += shift_right(words, 16);
        }
    });
    return static_cast<std::int64_t>(low + (high << (sizeof(T) == 4 ? 16U : 0U)) +
                                     static_cast<std::uint64_t>(least) * run.size());
}

/// Adds in doubles, element i into sum i mod 16, whatever the width of a register or the lengths of the runs.
class FloatSum {
public:
    [[gnu::flatten]] void add(std::span<const float> run) {
        Sums sums = sums_;
        const auto add_from = [&](std::size_t lane, std::span<const float> some) WEFT_IN_LOOP {
            std::array<Eight, 2> values{};
            std::memcpy(reinterpret_cast<std::byte*>(values.data()) + lane * sizeof(float), some.data(),
                        some.size_bytes());
            repeat<2>([&](std::size_t k) { sums[k] += __builtin_convertvector(values[k], Doubles); });
        };
        std::size_t done = std::min(run.size(), lanes - next_lane_);
        add_from(next_lane_, run.first(done));
        for (; done + lanes <= run.size(); done += lanes) {
            add_from(0, run.subspan(done, lanes));
        }
        add_from(0, run.subspan(done));
        next_lane_ = (next_lane_ + run.size()) % lanes;
        sums_ = sums;
    }

    double total() const {
        double total = 0;
        repeat<8>([&](std::size_t lane) { total += sums_[0][lane] + sums_[1][lane]; });
        return total;
    }

private:
    static constexpr std::size_t lanes = 16;
    using Eight [[gnu::vector_size(32)]] = float;
    using Doubles [[gnu::vector_size(64)]] = double;
    using Sums = std::array<Doubles, 2>;

    Sums sums_{};
    std::size_t next_lane_ = 0;
};

/// The sum, and that of the squares.
[[gnu::flatten]] inline std::array<std::uint64_t, 2> moments_of(std::span<const std::uint8_t> run) {
    return sums_of<2>(run, std::uint8_t{0}, [](auto& sums, Bytes values) {
        sums[0] = add_bytes(sums[0], values);
        sums[1] = add_squares(sums[1], values);
    });
}

[[gnu::flatten]] inline std::uint64_t non_zeros_in(std::span<const std::uint8_t> run) {
    return sums_of<1>(run, std::uint8_t{0},
                      [](auto& sums, Bytes values) { sums[0] = add_bytes(sums[0], minimum(values, Bytes(1))); })[0];
}

/// Widens the range from `least` to `most` to hold a non-empty run. NaN is skipped.
template <Number T>
[[gnu::flatten]] void widen_range(std::span<const T> run, T& least, T& most) {
    const auto lower = [](Register<T> known, Register<T> x) {
        return std::is_integral_v<T> ? minimum(known, x) : blend(less(x, known), x, known);
    };
    const auto higher = [](Register<T> known, Register<T> x) {
        return std::is_integral_v<T> ? maximum(known, x) : blend(less(known, x), x, known);
    };
    auto lows = generate<4>([&](std::size_t /*k*/) { return Register<T>(least); });
    auto highs = generate<4>([&](std::size_t /*k*/) { return Register<T>(most); });
    for_each_register(run, run[0], [&](std::size_t k, Register<T> values) {
        lows[k] = lower(lows[k], values);
        highs[k] = higher(highs[k], values);
    });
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
