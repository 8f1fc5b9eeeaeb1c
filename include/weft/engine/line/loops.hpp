#pragma once

#include <weft/engine/line/calls.hpp>
#include <weft/simd/math/exponential.hpp>
#include <weft/simd/math/logarithm.hpp>

#include <functional>

namespace weft::detail::inline WEFT_ISA {

/// Passes over one line that lies along memory, or over line_lanes lines side by side.
template <bool IsAlong>
class LineWalk {
public:
    using Floats = simd::WideFloats;
    static constexpr std::size_t vectors = line_lanes / simd::wide_lanes;
    /// Each lane has the value of its line.
    using Values = std::array<Floats, vectors>;

    WEFT_IN_LOOP LineWalk(const LineCall& call, Index first)
        : length(static_cast<float>(call.length)), to_(rows_in(call.to, first)), from_(rows_in(call.from, first)),
          rows_(IsAlong ? call.length / line_lanes : call.length), rest_(IsAlong ? 4 * (call.length % line_lanes) : 0),
          block_(std::max(Index{64}, Index{1} << std::bit_width(static_cast<std::uint64_t>(rows_)) / 2)) {}

    /// Until the next call, a last row that is not full is taken to go on with this.
    WEFT_IN_LOOP void pad(Floats value) {
        for_each_last([&](Index offset) WEFT_IN_LOOP {
            simd::store_wide(last_.data() + offset,
                             simd::load_first_or(from_.at(rows_) + std::min(offset, rest_), rest_ - offset, value));
        });
    }

    /// Calls step(totals, value, v, its address in the output) for each register, and joins the Count totals of each
    /// line. They start afresh in blocks of rows, which keeps long sums accurate.
    template <std::size_t Count, class Step, class Join>
    WEFT_IN_LOOP std::array<Values, Count> fold(float start, const Step& step, const Join& join) {
        using Totals = std::array<std::array<Floats, Count>, vectors>;
        const auto fresh = [&]() WEFT_IN_LOOP {
            return generate<vectors>(
                [&](std::size_t /*v*/) { return generate<Count>([&](std::size_t /*k*/) { return Floats(start); }); });
        };
        Totals totals = fresh();
        const Index all = rows_ + (rest_ > 0 ? 1 : 0);
        for (Index row = 0; row < all;) {
            Totals block = fresh();
            for (const Index end = std::min(row + block_, all); row < end; ++row) {
                const bool is_last = IsAlong && row == rows_;
                const std::byte* const from = is_last ? last_.data() : from_.at(row);
                std::byte* const to = is_last ? last_.data() : to_.at(row);
                repeat<vectors>([&](std::size_t v) WEFT_IN_LOOP {
                    step(block[v], simd::load_wide<float>(from + v * simd::wide_bytes), v, to + v * simd::wide_bytes);
                });
            }
            repeat<vectors * Count>([&](std::size_t i) WEFT_IN_LOOP {
                totals[i / Count][i % Count] = join(totals[i / Count][i % Count], block[i / Count][i % Count]);
            });
        }
        return generate<Count>([&](std::size_t k) WEFT_IN_LOOP {
            return joined(generate<vectors>([&](std::size_t v) { return totals[v][k]; }), join);
        });
    }

    /// Joins take(total, value) over each line.
    template <class Take, class Join>
    WEFT_IN_LOOP Values total(float start, const Take& take, const Join& join) {
        pad(Floats(start));
        return fold<1>(
            start,
            [&](auto& totals, Floats value, std::size_t /*v*/, std::byte* /*to*/)
                WEFT_IN_LOOP { totals[0] = take(totals[0], value); },
            join)[0];
    }

    /// Writes make(value, v) for each register: of the input, or of what a fold has written.
    template <class Make>
    WEFT_IN_LOOP void write(bool of_output, const Make& make) {
        write_each(of_output,
                   [&](Floats value, std::size_t v, const auto& /*of*/) WEFT_IN_LOOP { return make(value, v); });
    }

    /// The same of the input, times any gamma, plus any beta.
    template <class Make>
    WEFT_IN_LOOP void write_scaled(const LineCall& call, const Make& make) {
        write_each(false, [&](Floats value, std::size_t v, const auto& of) WEFT_IN_LOOP {
            value = simd::pinned_wide(make(value, v));
            value = call.gamma == nullptr ? value : simd::rounded_product(value, of(call.gamma));
            return call.beta == nullptr ? value : value + of(call.beta);
        });
    }

    /// `make` also gets of(list), which reads what a list has for the register's elements of a line.
    template <class Make>
    WEFT_IN_LOOP void write_each(bool of_output, const Make& make) {
        const PitchedRows from = of_output ? to_ : from_;
        for (Index row = 0; row < rows_; ++row) {
            auto values = generate<vectors>([&](std::size_t v) WEFT_IN_LOOP {
                const auto of = [&](const std::byte* list) WEFT_IN_LOOP {
                    return IsAlong ? simd::load_wide<float>(list + 4 * line_lanes * row + v * simd::wide_bytes)
                                   : Floats(reinterpret_cast<const float*>(list)[row]);
                };
                return make(simd::load_wide<float>(from.at(row) + v * simd::wide_bytes), v, of);
            });
            repeat<vectors>([&](std::size_t v)
                                WEFT_IN_LOOP { simd::store_wide(to_.at(row) + v * simd::wide_bytes, values[v]); });
        }
        for (Index offset = 0; offset < rest_; offset += simd::wide_bytes) {
            const auto of = [&](const std::byte* list) WEFT_IN_LOOP {
                return simd::load_first<float>(list + 4 * line_lanes * rows_ + offset, rest_ - offset);
            };
            simd::store_first(to_.at(rows_) + offset, make(simd::load_wide<float>(last_.data() + offset), 0, of),
                              rest_ - offset);
        }
    }

    /// Writes one value for each line.
    WEFT_IN_LOOP void give(const Values& values) {
        repeat<IsAlong ? 1 : vectors>([&](std::size_t v) WEFT_IN_LOOP {
            simd::store_first(to_.first + v * simd::wide_bytes, values[v], IsAlong ? 4 : simd::wide_bytes);
        });
    }

    /// make(v) for each register, but only once for one line.
    template <class Make>
    WEFT_IN_LOOP static Values for_lines(const Make& make) {
        Floats first = make(0);
        return generate<vectors>([&](std::size_t v) WEFT_IN_LOOP { return IsAlong || v == 0 ? first : make(v); });
    }

    Floats length;

private:
    WEFT_IN_LOOP static PitchedRows rows_in(PitchedRows rows, Index first) {
        return IsAlong ? PitchedRows{rows.at(first), 4 * line_lanes} : rows.from(0, 4 * first);
    }

    template <class Body>
    WEFT_IN_LOOP void for_each_last(const Body& body) const {
        for (Index offset = 0; rest_ > 0 && offset < 4 * line_lanes; offset += simd::wide_bytes) {
            body(offset);
        }
    }

    /// The partial totals of one line are joined by halves, whatever the size of a register.
    template <std::size_t Half = vectors / 2, class Join>
    WEFT_IN_LOOP static Values joined(Values values, const Join& join) {
        if constexpr (!IsAlong) {
            return values;
        } else if constexpr (Half == 0) {
            return for_lines([&](std::size_t /*v*/) WEFT_IN_LOOP { return simd::join_lanes(values[0], join); });
        } else {
            repeat<Half>([&](std::size_t v) WEFT_IN_LOOP { values[v] = join(values[v], values[v + Half]); });
            return joined<Half / 2>(values, join);
        }
    }

    PitchedRows to_;
    PitchedRows from_;
    /// Those that are full, and the bytes of the last.
    Index rows_;
    Index rest_;
    Index block_;
    alignas(64) std::array<std::byte, 4 * line_lanes> last_;
};

template <LineRule Rule, class Walk>
WEFT_IN_LOOP inline void softmax_lines(Walk& walk, float beta) {
    using namespace simd;
    constexpr bool is_log = Rule == LineRule::log_softmax || Rule == LineRule::unfused_log_softmax;
    constexpr bool is_fused = has_fma && Rule < LineRule::unfused_softmax;
    // A NaN that this misses still reaches the sum.
    const auto greater = [](WideFloats a, WideFloats b) WEFT_IN_LOOP { return quick_maximum(a, b); };
    auto top = walk.total(-infinity, greater, greater);
    const auto exponent_of = [&](WideFloats value, std::size_t v)
                                 WEFT_IN_LOOP { return rounded_product(value - top[v], WideFloats(beta)); };
    const auto add = [&](auto& sums, WideFloats value, std::size_t v, [[maybe_unused]] std::byte* to) WEFT_IN_LOOP {
        WideFloats power = decay_of<is_fused>(exponent_of(value, v));
        sums[0] += power;
        if constexpr (!is_log) {
            store_wide(to, power);
        }
    };
    auto sum = walk.template fold<1>(0, add, std::plus())[0];
    if constexpr (is_log) {
        auto logarithm = Walk::for_lines([&](std::size_t v) WEFT_IN_LOOP {
            return by_registers(sum[v], [](Floats x) WEFT_IN_LOOP { return log_of_sum<is_fused>(x); });
        });
        walk.write(false,
                   [&](WideFloats value, std::size_t v) WEFT_IN_LOOP { return exponent_of(value, v) - logarithm[v]; });
    } else {
        auto factor = Walk::for_lines([&](std::size_t v) WEFT_IN_LOOP { return quotient(WideFloats(1.0F), sum[v]); });
        walk.write(true, [&](WideFloats power, std::size_t v) WEFT_IN_LOOP { return power * factor[v]; });
    }
}

/// A first mean is taken off before anything is squared, and the mean of what is left corrects it.
template <class Walk>
WEFT_IN_LOOP inline void standardize_lines(Walk& walk, const LineCall& call) {
    using namespace simd;
    auto sum = walk.total(0, std::plus(), std::plus());
    auto mean = Walk::for_lines([&](std::size_t v) WEFT_IN_LOOP { return quotient(sum[v], walk.length); });
    walk.pad(mean[0]);
    const auto add = [&](auto& sums, WideFloats value, std::size_t v, std::byte* /*to*/) WEFT_IN_LOOP {
        WideFloats deviation = value - mean[v];
        sums[0] += deviation;
        sums[1] = multiply_add(deviation, deviation, sums[1]);
    };
    auto sums = walk.template fold<2>(0, add, std::plus());
    auto excess = Walk::for_lines([&](std::size_t v) WEFT_IN_LOOP { return quotient(sums[0][v], walk.length); });
    auto factor = Walk::for_lines([&](std::size_t v) WEFT_IN_LOOP {
        WideFloats variance = at_least(quotient(sums[1][v], walk.length) - rounded_product(excess[v], excess[v]), 0);
        return quotient(WideFloats(1.0F), square_root(variance + WideFloats(call.parameter)));
    });
    walk.write_scaled(call, [&](WideFloats value, std::size_t v)
                                WEFT_IN_LOOP { return (value - mean[v] - excess[v]) * factor[v]; });
}

template <LineRule Rule, class Walk>
WEFT_IN_LOOP inline void square_lines(Walk& walk, const LineCall& call) {
    using namespace simd;
    const float epsilon = call.parameter;
    auto sum = walk.total(
        0, [](WideFloats total, WideFloats value) WEFT_IN_LOOP { return multiply_add(value, value, total); },
        std::plus());
    auto root = Walk::for_lines([&](std::size_t v) WEFT_IN_LOOP {
        return square_root(Rule == LineRule::l2_norm ? at_least(sum[v], epsilon)
                                                     : quotient(sum[v], walk.length) + WideFloats(epsilon));
    });
    if constexpr (Rule == LineRule::root_mean_square) {
        walk.give(root);
    } else {
        auto factor = Walk::for_lines([&](std::size_t v) WEFT_IN_LOOP { return quotient(WideFloats(1.0F), root[v]); });
        walk.write_scaled(call, [&](WideFloats value, std::size_t v) WEFT_IN_LOOP { return value * factor[v]; });
    }
}

template <LineRule Rule, bool IsAlong>
[[gnu::flatten]] void run_lines(const LineCall& given) {
    using namespace simd;
    using enum LineRule;
    using Walk = LineWalk<IsAlong>;
    const LineCall call = given;
    for (Index first = 0; first < call.count; first += IsAlong ? 1 : line_lanes) {
        Walk walk(call, first);
        if constexpr (Rule < standardize) {
            softmax_lines<Rule>(walk, call.parameter);
        } else if constexpr (Rule == standardize) {
            standardize_lines(walk, call);
        } else if constexpr (Rule == mean) {
            auto sum = walk.total(0, std::plus(), std::plus());
            walk.give(Walk::for_lines([&](std::size_t v) WEFT_IN_LOOP { return quotient(sum[v], walk.length); }));
        } else if constexpr (Rule == greatest || Rule == least) {
            const auto extreme = [](WideFloats a, WideFloats b)
                                     WEFT_IN_LOOP { return Rule == least ? -maximum(-a, -b) : maximum(a, b); };
            walk.give(walk.total(Rule == least ? infinity : -infinity, extreme, extreme));
        } else {
            square_lines<Rule>(walk, call);
        }
    }
}

template <LineRule Rule>
inline constexpr LineLoops line_loops{run_lines<Rule, true>, run_lines<Rule, false>, Rule >= LineRule::mean};

} // namespace weft::detail::inline WEFT_ISA
