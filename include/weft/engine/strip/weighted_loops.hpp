#pragma once

#include <weft/engine/strip/tap_loops.hpp>
#include <weft/simd/doubles.hpp>

// Rows to and from the type that a weighted sum is added up in: floats, or where those are not exact enough, 32-bit
// integers or doubles.
namespace weft::detail::inline WEFT_ISA {

/// The elements that a loop converts at a time: a register of bytes.
inline constexpr std::size_t converted_lanes = simd::register_bytes;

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
    WeightedLoops loops{data_type_of<In>,
                        data_type_of<Work>,
                        data_type_of<Out>,
                        load_row<In, Work>,
                        add_down<Work, is_fused>,
                        add_across<Work, is_fused>,
                        nullptr};
    if constexpr (std::same_as<Work, float>) {
        loops.finish = finish_floats < Out, std::same_as<Out, float> ? Rounding::toward_zero : Mode > ;
    } else if constexpr (std::same_as<Work, double>) {
        loops.finish = finish_doubles<Out>;
    }
    return loops;
}();

} // namespace weft::detail::inline WEFT_ISA
