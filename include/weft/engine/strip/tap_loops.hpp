#pragma once

#include <weft/core/loop_nest.hpp>
#include <weft/engine/strip/calls.hpp>
#include <weft/simd/weighted_sums.hpp>

// The loops that add up terms. Only sums that end as floats are `Fused`, so that integer results are the same on every
// instruction set. Sums in 16 bits are in fixed point, and those in 32-bit integers and doubles are exact.
namespace weft::detail::inline WEFT_ISA {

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

/// The sums of Count registers.
template <class Work, bool Fused, std::size_t Count>
class TapSums {
public:
    /// Lanes beyond a short row hold anything, and may overflow.
    using Sum = std::conditional_t<std::integral<Work>, Unsigned<sizeof(Work)>, Work>;
    using Vector = NativeLanes<Sum>;

    WEFT_IN_LOOP static Vector at(const std::byte* row, std::size_t i) {
        return load_lanes<Sum>(row + i * simd::register_bytes);
    }

    /// For a register that several terms use.
    WEFT_IN_LOOP static Vector shared_at(const std::byte* row, std::size_t i) {
        if constexpr (std::same_as<Work, double>) {
            return at(row, i);
        } else {
            return simd::vector_of(simd::pinned(simd::as<Sum>(at(row, i))));
        }
    }

    WEFT_IN_LOOP static Vector weight_of(const TapCall& call, Index term) {
        if constexpr (std::integral<Work>) {
            return reinterpret_cast<Vector>(call.weights[term] - NativeLanes<std::uint32_t>{});
        } else {
            return Work{std::bit_cast<float>(call.weights[term])} - Vector{};
        }
    }

    template <TermKind Kind>
    WEFT_IN_LOOP void add(std::size_t i, Vector a, Vector b, Vector weight) {
        const Vector single = sizeof(Work) == 2 ? a + a : a;
        const Vector pair = Kind == TermKind::differences ? a - b : a + b;
        const Vector term = Kind >= TermKind::twin_singles ? single : pair;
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

    /// To row j of the call, from `offset` bytes on.
    WEFT_IN_LOOP void store(const TapCall& call, std::size_t j, Index offset) {
        if (sizeof(Work) > 2 && call.carried[0] != nullptr) {
            repeat<Count>([&](std::size_t i) { sums_[i] += at(call.carried[j] + offset, i); });
        }
        repeat<Count>([&](std::size_t i) { store_lanes(call.to[j] + offset + i * simd::register_bytes, sums_[i]); });
    }

private:
    std::array<Vector, Count> sums_{};
};

/// Calls add<kind, are twins>(term) for each term or twins. Without `has_twins`, those are terms of the next kind.
template <class Work, bool MayHaveTwins, class Add>
WEFT_IN_LOOP inline void for_each_term(const TapCall& call, bool has_twins, const Add& add) {
    // Sums in fixed point are a Gaussian's: its centre, and pairs.
    constexpr bool is_bell = sizeof(Work) == 2;
    if constexpr (is_bell) {
        add.template operator()<TermKind::singles, false>(call.ends.back() - 1);
    }
    Index term = 0;
    const auto add_all = [&]<TermKind Kind, Index Step>() WEFT_IN_LOOP {
        if constexpr ((Step == 1 || MayHaveTwins) && (!is_bell || Kind <= TermKind::sums)) {
            for (; (Step == 1 || has_twins) && term < call.ends[static_cast<std::size_t>(Kind)]; term += Step) {
                add.template operator()<Kind, Step == 2>(term);
            }
        }
    };
    add_all.template operator()<TermKind::twin_sums, 2>();
    add_all.template operator()<TermKind::sums, 1>();
    add_all.template operator()<TermKind::differences, 1>();
    add_all.template operator()<TermKind::twin_singles, 2>();
    add_all.template operator()<TermKind::singles, 1>();
}

/// Which of a term's places, or of its twin's, has the top row of its second taps. Single taps have none, and the rows
/// after their twin's may lie beyond the mask.
constexpr Index second_place(TermKind kind) {
    if (kind >= TermKind::twin_singles) {
        return 0;
    }
    return kind == TermKind::twin_sums ? 3 : 1;
}

/// Two rows at once halve what comes from the second-level cache.
template <class Work, bool Fused = false>
[[gnu::flatten]] void add_down(const TapCall& given) {
    constexpr std::size_t count = 4;
    using Block = TapSums<Work, Fused, count>;
    const TapCall call = given;
    cover(call.count * Index{sizeof(Work)}, count * simd::register_bytes, [&](Index x) {
        Block upper;
        Block lower;
        for_each_term<Work, std::same_as<Work, float> || sizeof(Work) == 2>(
            call, true, [&]<TermKind Kind, bool AreTwins>(Index term) WEFT_IN_LOOP {
                const std::byte* const* const first = call.rows + call.places[2 * term].row;
                const std::byte* const* const second = call.rows + call.places[2 * term + second_place(Kind)].row;
                auto a = generate<AreTwins ? 3 : 2>([&](std::size_t j) { return first[j] + x; });
                auto b = generate<AreTwins ? 3 : 2>([&](std::size_t j) { return second[j] + x; });
                const auto weight = Block::weight_of(call, term);
                const auto later_weight = Block::weight_of(call, term + (AreTwins ? 1 : 0));
                repeat<count>([&](std::size_t i) WEFT_IN_LOOP {
                    if constexpr (AreTwins) {
                        const auto a1 = Block::shared_at(a[1], i);
                        const auto b1 = Kind == TermKind::twin_sums ? Block::shared_at(b[1], i) : a1;
                        upper.template add<Kind>(i, Block::at(a[0], i), b1, weight);
                        upper.template add<Kind>(i, a1, Block::at(b[0], i), later_weight);
                        lower.template add<Kind>(i, a1, Block::at(b[2], i), weight);
                        lower.template add<Kind>(i, Block::at(a[2], i), b1, later_weight);
                    } else {
                        upper.template add<Kind>(i, Block::at(a[0], i), Block::at(b[0], i), weight);
                        lower.template add<Kind>(i, Block::at(a[1], i), Block::at(b[1], i), weight);
                    }
                });
            });
        upper.store(call, 0, x);
        lower.store(call, 1, x);
    });
}

/// Count registers from x bytes on.
template <class Work, bool Fused, std::size_t Count>
WEFT_IN_LOOP inline void add_across_at(const TapCall& call, Index x) {
    using Block = TapSums<Work, Fused, Count>;
    // On x86 a load that crosses a cache line is slow, so twins that are a register apart are worth a loop.
    constexpr bool may_share = std::same_as<Work, float> && Count > 2 && simd::register_bytes == 32;
    Block sums;
    const auto add = [&]<TermKind Kind, bool AreTwins>(Index term) WEFT_IN_LOOP {
        const std::byte* const first = call.rows[2 * term] + x;
        const std::byte* const second = call.rows[2 * term + (AreTwins ? 3 : 1)] + x;
        const auto weight = Block::weight_of(call, term);
        const auto later_weight = Block::weight_of(call, term + (AreTwins ? 1 : 0));
        auto a = Block::at(first, 0);
        auto b = Block::at(second, 0);
        repeat<Count>([&](std::size_t i) WEFT_IN_LOOP {
            if constexpr (AreTwins) {
                const auto next_a = Block::shared_at(first, i + 1);
                const auto next_b = Kind == TermKind::twin_sums ? Block::shared_at(second, i + 1) : b;
                sums.template add<Kind>(i, std::exchange(a, next_a), next_b, weight);
                sums.template add<Kind>(i, next_a, std::exchange(b, next_b), later_weight);
            } else {
                sums.template add<Kind>(i, Block::at(first, i), Block::at(second, i), weight);
            }
        });
    };
    for_each_term<Work, may_share>(call, call.twin_bytes == simd::register_bytes, add);
    sums.store(call, 0, x);
}

template <class Work, bool Fused = false>
[[gnu::flatten]] void add_across(const TapCall& given) {
    constexpr Index wide = 8 * simd::register_bytes;
    constexpr Index narrow = 2 * simd::register_bytes;
    const TapCall call = given;
    const Index bytes = call.count * Index{sizeof(Work)};
    Index done = 0;
    for (; done + wide <= bytes; done += wide) {
        if constexpr (Fused) {
            repeat<wide / 64>([&](std::size_t i) { __builtin_prefetch(call.wanted_soon + done + 64 * i, 0, 2); });
        }
        add_across_at<Work, Fused, 8>(call, done);
    }
    for (; done < bytes; done += narrow) {
        add_across_at<Work, Fused, 2>(call, std::min(done, bytes - narrow));
    }
}

} // namespace weft::detail::inline WEFT_ISA
