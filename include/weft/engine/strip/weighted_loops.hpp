#pragma once

#include <weft/core/loop_nest.hpp>
#include <weft/engine/strip/calls.hpp>
#include <weft/simd/doubles.hpp>
#include <weft/simd/weighted_sums.hpp>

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

/// Only sums that end as floats are `Fused`, so that integer results are the same on every instruction set. Sums in 16
/// bits are in fixed point, and those in other types are exact.
template <class Work, bool Fused, std::size_t Count>
class TapSums {
public:
    static constexpr Index bytes = Count * simd::register_bytes;

    /// Writes Count registers, from `offset` bytes on.
    WEFT_IN_LOOP static void add_up(const TapCall& call, Index offset) {
        TapSums block(call, offset);
        // Twins a register apart share their loads, which on x86 are slow where they cross cache lines.
        constexpr bool may_share = std::same_as<Work, float> && Count > 2 && simd::register_bytes == 32;
        if constexpr (may_share) {
            block.add_terms<TermKind::twin_sums>(call.twin_bytes == simd::register_bytes);
        }
        block.add_terms<TermKind::sums>();
        block.add_terms<TermKind::differences>();
        if constexpr (may_share) {
            block.add_terms<TermKind::twin_singles>(call.twin_bytes == simd::register_bytes);
        }
        block.add_terms<TermKind::singles>();
        if (call.carried != nullptr) {
            repeat<Count>([&](std::size_t i) { block.sums_[i] += at(call.carried + offset, i); });
        }
        repeat<Count>([&](std::size_t i) { store_lanes(call.to + offset + i * simd::register_bytes, block.sums_[i]); });
    }

private:
    /// Lanes beyond a short row hold anything, and may overflow.
    using Sum = std::conditional_t<std::integral<Work>, Unsigned<sizeof(Work)>, Work>;
    using Vector = NativeLanes<Sum>;

    WEFT_IN_LOOP TapSums(const TapCall& call, Index offset) : call_(call), offset_(offset) {}

    WEFT_IN_LOOP static Vector at(const std::byte* row, std::size_t i) {
        return load_lanes<Sum>(row + i * simd::register_bytes);
    }

    WEFT_IN_LOOP Vector weight_of(Index term) const {
        if constexpr (std::integral<Work>) {
            return reinterpret_cast<Vector>(call_.weights[term] - NativeLanes<std::uint32_t>{});
        } else {
            return Work{std::bit_cast<float>(call_.weights[term])} - Vector{};
        }
    }

    template <TermKind Kind>
    WEFT_IN_LOOP void add(std::size_t i, Vector a, Vector b, Vector weight) {
        const bool is_single = Kind >= TermKind::twin_singles && sizeof(Work) > 2;
        const Vector term = is_single ? a : Kind == TermKind::differences ? a - b : a + b;
        if constexpr (std::same_as<Work, float>) {
            sums_[i] = simd::vector_of(
                simd::multiply_add<Fused>(simd::as<float>(term), simd::as<float>(weight), simd::as<float>(sums_[i])));
        } else if constexpr (sizeof(Work) == 2) {
            sums_[i] +=
                simd::vector_of(simd::as<Sum>(simd::times_fraction(simd::as<Work>(term), simd::as<Work>(weight))));
        } else {
            sums_[i] += term * weight;
        }
    }

    /// Twins that are not wanted are left to the next kind.
    template <TermKind Kind>
    WEFT_IN_LOOP void add_terms(bool are_wanted = true) {
        constexpr bool are_twins = Kind == TermKind::twin_sums || Kind == TermKind::twin_singles;
        for (; are_wanted && term_ < call_.ends[static_cast<std::size_t>(Kind)]; term_ += are_twins ? 2 : 1) {
            const std::byte* const first = call_.taps[2 * term_] + offset_;
            const std::byte* const second = call_.taps[2 * term_ + (are_twins ? 3 : 1)] + offset_;
            const Vector weight = weight_of(term_);
            if constexpr (are_twins) {
                add_twins<Kind>(first, second, weight, weight_of(term_ + 1));
            } else {
                repeat<Count>([&](std::size_t i) WEFT_IN_LOOP { add<Kind>(i, at(first, i), at(second, i), weight); });
            }
        }
    }

    /// `second` is the later term's.
    template <TermKind Kind>
    WEFT_IN_LOOP void add_twins(const std::byte* first, const std::byte* second, Vector weight, Vector later_weight) {
        const auto once = [](Vector lanes) { return simd::vector_of(simd::pinned(simd::as<Sum>(lanes))); };
        Vector a = at(first, 0);
        Vector b = at(second, 0);
        repeat<Count>([&](std::size_t i) WEFT_IN_LOOP {
            const Vector next_a = once(at(first, i + 1));
            const Vector next_b = Kind == TermKind::twin_sums ? once(at(second, i + 1)) : b;
            add<Kind>(i, a, next_b, weight);
            add<Kind>(i, next_a, b, later_weight);
            a = next_a;
            b = next_b;
        });
    }

    const TapCall& call_;
    Index offset_;
    Index term_ = 0;
    std::array<Vector, Count> sums_{};
};

/// A TapLoop.
template <class Work, bool Fused = false>
[[gnu::flatten]] void add_up_taps(const TapCall& given) {
    using Wide = TapSums<Work, Fused, 8>;
    using Narrow = TapSums<Work, Fused, 2>;
    const TapCall call = given;
    const Index bytes = call.count * Index{sizeof(Work)};
    Index done = 0;
    for (; done + Wide::bytes <= bytes; done += Wide::bytes) {
        if constexpr (Fused) {
            repeat<Wide::bytes / 64>(
                [&](std::size_t i) { __builtin_prefetch(call.wanted_soon + done + 64 * i, 0, 2); });
        }
        Wide::add_up(call, done);
    }
    for (; done < bytes; done += Narrow::bytes) {
        Narrow::add_up(call, std::min(done, bytes - Narrow::bytes));
    }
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
    WeightedLoops loops{data_type_of<In>,   data_type_of<Work>,          data_type_of<Out>,
                        load_row<In, Work>, add_up_taps<Work, is_fused>, nullptr};
    if constexpr (std::same_as<Work, float>) {
        loops.finish = finish_floats < Out, std::same_as<Out, float> ? Rounding::toward_zero : Mode > ;
    } else if constexpr (std::same_as<Work, double>) {
        loops.finish = finish_doubles<Out>;
    }
    return loops;
}();

} // namespace weft::detail::inline WEFT_ISA
