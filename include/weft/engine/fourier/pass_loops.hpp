#pragma once

#include <weft/engine/fourier/butterflies.hpp>

// The passes of a transform. calls.hpp says what each does.
namespace weft::detail::inline WEFT_ISA {

template <Index Radix>
WEFT_IN_LOOP inline Index radix_of(const FourierPass& pass) {
    return Radix == any_odd_radix ? pass.radix : Radix;
}

/// Calls body(the bytes of a row's pairs before a group) for each of its groups.
template <class Body>
WEFT_IN_LOOP inline void for_each_group(Index columns, const Body& body) {
    const Index last = 8 * columns - simd::planar_bytes;
    for (Index place = 0;; place = std::min(place + simd::planar_bytes, last)) {
        body(place);
        if (place == last) {
            return;
        }
    }
}

/// Element j of a butterfly. GCC would keep an address for each, and run out of registers.
template <class Byte>
class Spread {
public:
    WEFT_IN_LOOP Spread(Byte* first, Index stride)
        : first_(const_cast<Byte*>(simd::opaque(first))), third_(first_ + 3 * stride), stride_(stride) {}
    WEFT_IN_LOOP Byte* operator[](Index j) const {
        return j == 3 || j > 4 ? third_ + (j - 3) * stride_ : first_ + j * stride_;
    }

private:
    Byte* first_;
    Byte* third_;
    Index stride_;
};

/// Stores a butterfly's results, times their twiddles. Those are groups if `InLanes`, or else pairs.
template <bool InLanes>
WEFT_IN_LOOP inline auto storing_twiddled(Spread<std::byte> to, const std::byte* twiddles) {
    return [=](Index k, simd::Planar value) WEFT_IN_LOOP {
        if (k > 0) {
            value = product(value, InLanes ? simd::load_planar(twiddles + (k - 1) * simd::planar_bytes)
                                           : simd::load_repeated_pair(twiddles + (k - 1) * 8));
        }
        store_planar(to[k], value);
    };
}

WEFT_IN_LOOP inline simd::Floats conjugating_if(bool is_wanted) {
    return simd::Floats::broadcast(is_wanted ? -0.0F : 0.0F);
}

WEFT_IN_LOOP inline simd::Planar factors_of(FourierDirection direction) {
    return {direction.scale, direction.is_inverse ? -direction.scale : direction.scale};
}

template <Index Radix>
[[gnu::flatten]] void run_first_pass(const FourierPass& pass, const PassMemory& memory) {
    const PairRows rows{memory.from.first + pass.offset, memory.from.pitch, pass.columns};
    const Index span = pass.span;
    const Index stride = span * ((rows.columns + simd::planar_lanes - 1) & -simd::planar_lanes) * 8;
    const std::byte* twiddles = pass.twiddles;
    std::byte* to = memory.scratch;
    simd::Floats sign = conjugating_if(memory.direction.is_inverse);
    for (Index row = 0; row < span; ++row) {
        for_each_group(rows.columns, [&](Index place) WEFT_IN_LOOP {
            const Spread pairs(rows.first + row * rows.pitch + place, span * rows.pitch);
            butterfly<Radix>(
                pass, [&](Index j) WEFT_IN_LOOP { return conjugated_by(simd::load_pairs(pairs[j]), sign); },
                storing_twiddled<true>({to, stride}, twiddles));
            to += simd::planar_bytes;
            twiddles += (radix_of<Radix>(pass) - 1) * simd::planar_bytes;
        });
    }
}

template <Index Radix>
[[gnu::flatten]] void run_first_pass_across(const FourierPass& given, const PassMemory& given_memory) {
    const FourierPass pass = given;
    const PassMemory memory = given_memory;
    const PairRows rows = memory.from;
    simd::Floats sign = conjugating_if(memory.direction.is_inverse);
    for (Index row = 0; row < pass.span; ++row) {
        std::byte* to = memory.scratch + row * simd::planar_bytes;
        const std::byte* const twiddles = pass.twiddles + 8 * row * (radix_of<Radix>(pass) - 1);
        for_each_group(rows.columns, [&](Index place) WEFT_IN_LOOP {
            const Spread pairs(rows.first + row * rows.pitch + place, pass.span * rows.pitch);
            butterfly<Radix>(
                pass, [&](Index j) WEFT_IN_LOOP { return conjugated_by(simd::load_pairs(pairs[j]), sign); },
                storing_twiddled<false>({to, pass.span * simd::planar_bytes}, twiddles));
            to += pass.pitch;
        });
    }
}

template <Index Radix, bool InLanes>
[[gnu::flatten]] void run_inner_pass(const FourierPass& pass, const PassMemory& memory) {
    const Index stride = pass.span * simd::planar_bytes;
    const std::byte* const twiddles = pass.twiddles;
    std::byte* groups = memory.scratch + pass.offset;
    for (Index blocks = pass.blocks; blocks > 0; --blocks, groups += radix_of<Radix>(pass) * stride) {
        const std::byte* factors = twiddles;
        for (std::byte* first = groups; first != groups + stride; first += simd::planar_bytes) {
            const Spread own(first, stride);
            butterfly<Radix>(
                pass, [&](Index j) WEFT_IN_LOOP { return simd::load_planar(own[j]); },
                storing_twiddled<InLanes>(own, factors));
            factors += (radix_of<Radix>(pass) - 1) * (InLanes ? simd::planar_bytes : 8);
        }
    }
}

template <Index Radix, class Ending>
WEFT_IN_LOOP inline void write_last_pass(const FourierPass& given, const PassMemory& memory, const Ending& ending) {
    const FourierPass pass = given;
    const PairRows rows = memory.to;
    const std::byte* const groups = memory.scratch + pass.offset;
    for (Index row = 0; row < pass.blocks; ++row) {
        const std::byte* block = groups + pass.places[row];
        for_each_group(rows.columns, [&](Index place) WEFT_IN_LOOP {
            const Spread pairs(rows.first + row * rows.pitch + place, pass.blocks * rows.pitch);
            butterfly<Radix>(
                pass, [&](Index j) WEFT_IN_LOOP { return simd::load_planar(block + j * simd::planar_bytes); },
                [&](Index k, simd::Planar value) WEFT_IN_LOOP { store_pairs(pairs[k], ending(value)); });
            block += pass.pitch;
        });
    }
}

template <Index Radix>
[[gnu::flatten]] void run_last_pass(const FourierPass& pass, const PassMemory& memory) {
    if (memory.direction == FourierDirection()) {
        write_last_pass<Radix>(pass, memory, [](simd::Planar value) WEFT_IN_LOOP { return value; });
    } else {
        simd::Planar factors = factors_of(memory.direction);
        write_last_pass<Radix>(pass, memory, [&](simd::Planar value) WEFT_IN_LOOP { return scaled(value, factors); });
    }
}

template <Index Radix>
inline constexpr RadixLoops radix_loops{run_first_pass<Radix>, run_first_pass_across<Radix>,
                                        run_inner_pass<Radix, true>, run_inner_pass<Radix, false>,
                                        run_last_pass<Radix>};

} // namespace weft::detail::inline WEFT_ISA
