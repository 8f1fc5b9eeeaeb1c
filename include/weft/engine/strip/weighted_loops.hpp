#pragma once

#include <weft/core/loop_nest.hpp>
#include <weft/engine/strip/calls.hpp>
#include <weft/simd/doubles.hpp>
#include <weft/simd/floating.hpp>

// The loops of weighted sums in floats, or where those are not exact enough, in 32-bit integers or doubles.
namespace weft::detail::inline WEFT_ISA {

/// The elements that a loop converts at a time: a register of bytes.
inline constexpr std::size_t converted_lanes = simd::register_bytes;

template <class T>
using NativeLanes = typename simd::VectorOf<T>::type;

template <class T>
WEFT_IN_LOOP inline NativeLanes<T> load_lanes(const std::byte* from) {
    NativeLanes<T> lanes;
    std::memcpy(&lanes, from, sizeof(lanes));
    return lanes;
}

/// In its own type: GCC keeps a sum twice if it is also used as another.
template <class Vector>
WEFT_IN_LOOP inline void store_lanes(std::byte* to, Vector lanes) {
    std::memcpy(to, &lanes, sizeof(lanes));
}

/// A strip's rows are too short for the processor to see the next one coming.
template <class T, bool ForWriting = false>
WEFT_IN_LOOP inline void prefetch_converted(const std::byte* at) {
    repeat<(converted_lanes * sizeof(T) + 63) / 64>(
        [&](std::size_t i) { __builtin_prefetch(at + 64 * i, ForWriting); });
}

/// Calls take(i, lanes) for each register of N elements as Work.
template <class Work, class In, std::size_t N, class Take>
WEFT_IN_LOOP inline void read_as(const std::byte* from, const Take& take) {
    if constexpr (std::same_as<In, Work>) {
        repeat<N * sizeof(In) / simd::register_bytes>(
            [&](std::size_t i) WEFT_IN_LOOP { take(i, load_lanes<Work>(from + i * simd::register_bytes)); });
    } else {
        using Word = std::conditional_t<OneOf<float, In, Work>, float, std::int32_t>;
        auto words = convert<Word>(load_batch<In, N>(from));
        repeat<decltype(words)::register_count>([&](std::size_t i) WEFT_IN_LOOP {
            if constexpr (std::same_as<Work, double>) {
                take(2 * i, simd::to_doubles<0>(words.registers[i]));
                take(2 * i + 1, simd::to_doubles<1>(words.registers[i]));
            } else {
                take(i, simd::vector_of(words.registers[i]));
            }
        });
    }
}

template <class In, class Work>
[[gnu::flatten]] void load_row(std::byte* to, const std::byte* from, Index count, Index ahead) {
    cover(count, converted_lanes, [&](Index x) {
        prefetch_converted<In>(from + x * Index{sizeof(In)} + ahead);
        read_as<Work, In, converted_lanes>(from + x * Index{sizeof(In)}, [&](std::size_t i, auto lanes) WEFT_IN_LOOP {
            store_lanes(to + x * Index{sizeof(Work)} + i * simd::register_bytes, lanes);
        });
    });
}

/// Only sums that end as floats are `Fused`, so that integer results are the same on every instruction set. Sums in
/// other types are exact.
template <class Work, bool Fused>
class TapSums {
public:
    [[gnu::flatten]] static void run(const TapCall& given) {
        TapCall call = given;
        for (std::size_t j = 1; j < summed_rows && call.is_one_row; ++j) {
            call.to[j] = call.to[j - 1] + simd::register_bytes;
            call.carried[j] = call.carried[0] == nullptr ? nullptr : call.carried[j - 1] + simd::register_bytes;
        }
        const Index apart = (call.is_one_row ? summed_rows : 1) * simd::register_bytes;
        cover(call.count * Index{sizeof(Work)}, 2 * apart, [&](Index x) { TapSums(x, apart).add_up(call); });
    }

private:
    /// Lanes beyond a short row hold anything, and may overflow.
    using Sum = std::conditional_t<std::integral<Work>, std::uint32_t, Work>;
    using Vector = NativeLanes<Sum>;

    /// It takes two registers of each row.
    WEFT_IN_LOOP TapSums(Index x, Index apart) : places_{x, x + apart} {}

    WEFT_IN_LOOP static Vector with_product(Vector sum, Vector term, Vector weight) {
        if constexpr (std::same_as<Work, float>) {
            return simd::vector_of(
                simd::multiply_add<Fused>(simd::as<float>(term), simd::as<float>(weight), simd::as<float>(sum)));
        } else {
            return sum + term * weight;
        }
    }

    template <TermKind Kind>
    WEFT_IN_LOOP void add_terms(const TapCall& call, Index start) {
        constexpr std::size_t count = Kind == TermKind::twin_sums || Kind == TermKind::twin_singles ? 2 : 1;
        for (Index term = start; term < call.ends[static_cast<std::size_t>(Kind)]; term += Index{count}) {
            const Tap first = call.taps[2 * term];
            const Tap second = call.taps[2 * (term + Index{count}) - 1];
            auto weights = generate<count>([&](std::size_t t) {
                return static_cast<Sum>(static_cast<Work>(call.weights[term + static_cast<Index>(t)])) - Vector{};
            });
            repeat<2>([&](std::size_t half) WEFT_IN_LOOP { add_term<Kind>(first, second, weights, half); });
        }
    }

    template <TermKind Kind, std::size_t Count>
    WEFT_IN_LOOP void add_term(Tap first, Tap second, const std::array<Vector, Count>& weights, std::size_t half) {
        const auto read = [&](Tap tap) WEFT_IN_LOOP {
            return generate<summed_rows + Count - 1>(
                [&](std::size_t j) { return load_lanes<Sum>(tap.rows[j] + (tap.offset + places_[half])); });
        };
        auto a = read(first);
        auto b = read(second);
        repeat<summed_rows * Count>([&](std::size_t i) WEFT_IN_LOOP {
            const auto [j, t] = std::pair(i / Count, i % Count);
            const Vector other = b[j + Count - 1 - t];
            const Vector value = Kind >= TermKind::twin_singles  ? a[j + t]
                                 : Kind == TermKind::differences ? a[j + t] - other
                                                                 : a[j + t] + other;
            sums_[2 * j + half] = with_product(sums_[2 * j + half], value, weights[t]);
        });
    }

    WEFT_IN_LOOP void add_up(const TapCall& call) {
        repeat_static<term_kinds>([&](auto kind) WEFT_IN_LOOP {
            add_terms<static_cast<TermKind>(kind())>(call, kind == 0 ? 0 : call.ends[kind - 1]);
        });
        if (call.carried[0] != nullptr) {
            repeat<2 * summed_rows>(
                [&](std::size_t i) { sums_[i] += load_lanes<Sum>(call.carried[i / 2] + places_[i % 2]); });
        }
        repeat<2 * summed_rows>([&](std::size_t i) { store_lanes(call.to[i / 2] + places_[i % 2], sums_[i]); });
    }

    std::array<Index, 2> places_;
    std::array<Vector, 2 * summed_rows> sums_{};
};

template <class Out, Rounding Mode>
[[gnu::flatten]] void finish_floats(std::byte* to, const std::byte* from, Index count, double divisor, double /*bias*/,
                                    Index ahead) {
    const simd::Floats divisors(static_cast<float>(divisor));
    cover(count, converted_lanes, [&, divides = divisor != 1](Index x) {
        auto sums = load_batch<float, converted_lanes>(from + x * Index{sizeof(float)});
        if (divides) {
            sums = per_register([&](simd::Floats sum) { return simd::quotient(sum, divisors); }, sums);
        }
        prefetch_converted<Out, true>(to + x * Index{sizeof(Out)} + ahead);
        store_batch(to + x * Index{sizeof(Out)}, convert<Out, Mode>(sums));
    });
}

/// Integers go toward zero once `bias` is added to their magnitude. Half more keeps the product with the reciprocal off
/// every whole number, so it is exact for whole sums below 2^50.
template <class Out>
[[gnu::flatten]] void finish_doubles(std::byte* to, const std::byte* from, Index count, double divisor, double bias,
                                     Index ahead) {
    using Word = std::conditional_t<std::same_as<Out, float>, float, std::int32_t>;
    const double reciprocal = 1 / divisor;
    cover(count, converted_lanes, [&](Index x) {
        const auto quotient = [&](std::size_t i) WEFT_IN_LOOP {
            const NativeLanes<double> sum =
                load_lanes<double>(from + x * Index{sizeof(double)} + i * simd::register_bytes);
            return (std::same_as<Out, float> ? sum : sum + simd::with_signs(bias + 0.5, sum)) * reciprocal;
        };
        Batch<Word, converted_lanes> words = generate<4>(
            [&](std::size_t i) WEFT_IN_LOOP { return simd::from_doubles<Word>(quotient(2 * i), quotient(2 * i + 1)); });
        prefetch_converted<Out, true>(to + x * Index{sizeof(Out)} + ahead);
        store_batch(to + x * Index{sizeof(Out)}, convert<Out>(words));
    });
}

/// Doubles take whole weights and go toward zero. 32-bit integers take them too, and are the result.
template <class In, class Work, class Out, Rounding Mode = Rounding::toward_zero>
inline constexpr WeightedLoops weighted_loops = [] {
    constexpr bool is_fused = simd::has_fma && std::same_as<Work, float> && std::same_as<Out, float>;
    constexpr TapLoop sum = TapSums<Work, is_fused>::run;
    WeightedLoops loops{data_type_of<In>, data_type_of<Work>,  data_type_of<Out>, load_row<In, Work>, sum, sum,
                        nullptr,          simd::register_bytes};
    if constexpr (std::same_as<Work, float>) {
        loops.finish = finish_floats < Out, std::same_as<Out, float> ? Rounding::toward_zero : Mode > ;
    } else if constexpr (std::same_as<Work, double>) {
        loops.finish = finish_doubles<Out>;
    }
    return loops;
}();

} // namespace weft::detail::inline WEFT_ISA
