#pragma once

#include <weft/engine/fourier/pass_loops.hpp>

// The loops around the passes of a transform, and the table of all. calls.hpp says what each does.
namespace weft::detail::inline WEFT_ISA {

[[gnu::flatten]] inline void split_pairs(const FourierPass& given, const PassMemory& given_memory) {
    const FourierPass pass = given;
    const PassMemory memory = given_memory;
    simd::Floats sign = conjugating_if(memory.direction.is_inverse);
    for (Index row = 0; row < pass.span; ++row) {
        std::byte* group = memory.scratch + row * simd::planar_bytes;
        const std::byte* const pairs = memory.from.first + row * memory.from.pitch;
        for_each_group(memory.from.columns, [&](Index place) WEFT_IN_LOOP {
            store_planar(group, conjugated_by(simd::load_pairs(pairs + place), sign));
            group += pass.pitch;
        });
    }
}

[[gnu::flatten]] inline void transpose_groups(const FourierPass& given, const PassMemory& memory) {
    using namespace simd;
    const FourierPass pass = given;
    std::byte* const scratch = memory.scratch;
    for (Index column = 0; column < pass.blocks; ++column) {
        const Index* const rows = pass.places + column * planar_lanes;
        const auto starts = generate<planar_lanes>([&](std::size_t lane) { return rows[lane] * pass.span; });
        std::byte* const to = scratch + pass.offset + column * pass.pitch;
        const std::byte* from = scratch;
        for_each_group(pass.columns, [&](Index place) WEFT_IN_LOOP {
            repeat<segments>([&](std::size_t segment) WEFT_IN_LOOP {
                auto parts = generate<2>([&](std::size_t part) WEFT_IN_LOOP {
                    const std::byte* const first = from + part * register_bytes + segment * segment_bytes;
                    return transposed_squares<4>([&](std::size_t lane) { return first + starts[lane]; }, 0,
                                                 planar_lanes - 4);
                });
                repeat<4>([&](std::size_t lane) WEFT_IN_LOOP {
                    store_planar(to + place * planar_lanes + number_in_lane[4 * segment + lane] * planar_bytes,
                                 {as<float>(parts[0][lane]), as<float>(parts[1][lane])});
                });
            });
            from += planar_bytes;
        });
    }
}

[[gnu::flatten]] inline void transform_square(const FourierPass& pass, const PassMemory& given) {
    using namespace simd;
    constexpr Index side = 8;
    constexpr Index width = side / planar_lanes;
    constexpr Index bytes = 8 * square_length;
    static constexpr auto rows = generate<side>(
        [](std::size_t k) { return ((Index(k) & -planar_lanes) + number_in_lane[k % planar_lanes]) * planar_bytes; });
    static constexpr Index first = 0;
    alignas(64) std::array<std::byte, 2 * bytes> groups;
    const PassMemory memory{
        {given.to.first, 8 * side, side}, {given.from.first, 8 * side, side}, groups.data(), given.direction};
    run_first_pass<side>({.twiddles = pass.twiddles, .columns = side}, memory);
    transpose_groups({.span = width,
                      .blocks = width,
                      .offset = bytes,
                      .columns = side,
                      .pitch = bytes / width,
                      .places = rows.data()},
                     memory);
    run_last_pass<side>({.offset = bytes, .pitch = bytes / width, .places = &first}, memory);
}

/// Calls body(k, lanes, load, store) for the groups that `count` pairs fill, and then for each pair that is left.
template <class Body>
WEFT_IN_LOOP inline void for_groups_and_rest(Index count, const Body& body) {
    using namespace simd;
    Index k = 0;
    for (; k + planar_lanes <= count; k += planar_lanes) {
        body(
            k, planar_lanes, [](const std::byte* from) WEFT_IN_LOOP { return load_pairs(from); },
            [](std::byte* to, Planar value) WEFT_IN_LOOP { store_pairs(to, value); });
    }
    for (; k < count; ++k) {
        body(
            k, 1, [](const std::byte* from) WEFT_IN_LOOP { return load_repeated_pair(from); },
            [](std::byte* to, Planar value) WEFT_IN_LOOP {
                store_piece<8, 0>(to, zip<4, 0>(as<std::uint8_t>(value.re), as<std::uint8_t>(value.im)));
            });
    }
}

template <bool Adds>
[[gnu::flatten]] void multiply_pairs(const PairProduct& given) {
    const PairProduct call = given;
    simd::Floats sign = conjugating_if(call.conjugates_a);
    simd::Planar factors = factors_of(call.ending);
    for_groups_and_rest(call.count, [&](Index k, Index /*lanes*/, const auto& load, const auto& store) WEFT_IN_LOOP {
        simd::Planar result = product(conjugated_by(load(call.a + 8 * k), sign), load(call.b + 8 * k));
        store(call.to + 8 * k, Adds ? load(call.to + 8 * k) + result : scaled(result, factors));
    });
}

/// A bin and its mirror image, from the same two of the other spectrum.
WEFT_IN_LOOP inline std::array<simd::Planar, 2> untangled(simd::Planar near, simd::Planar far, simd::Planar twiddle,
                                                          FourierDirection direction) {
    using namespace simd;
    Planar factors{direction.scale, direction.scale};
    Planar even{near.re + far.re, near.im - far.im};
    Planar odd =
        product({near.re - far.re, near.im + far.im}, conjugated_by(twiddle, conjugating_if(direction.is_inverse)));
    return {scaled(even + odd, factors), scaled({even.re - odd.re, odd.im - even.im}, factors)};
}

[[gnu::flatten]] inline void untangle_pairs(std::byte* to, const std::byte* from, const std::byte* twiddles, Index half,
                                            FourierDirection direction) {
    for_groups_and_rest(half / 2, [&](Index k, Index lanes, const auto& load, const auto& store) WEFT_IN_LOOP {
        const Index mirror = 8 * (half - k - lanes);
        auto bins =
            untangled(load(from + 8 * (k + 1)), simd::reversed(load(from + mirror)), load(twiddles + 8 * k), direction);
        store(to + mirror, simd::reversed(bins[1]));
        store(to + 8 * (k + 1), bins[0]);
    });
}

[[gnu::flatten]] inline void untangle_columns(const PairRows& rows, const std::byte* twiddles, Index half,
                                              FourierDirection direction) {
    for (Index k = 1; k <= half / 2; ++k) {
        std::byte* const near = rows.first + k * rows.pitch;
        std::byte* const far = rows.first + (half - k) * rows.pitch;
        simd::Planar twiddle = simd::load_repeated_pair(twiddles + 8 * (k - 1));
        for_groups_and_rest(rows.columns,
                            [&](Index x, Index /*lanes*/, const auto& load, const auto& store) WEFT_IN_LOOP {
                                auto bins = untangled(load(near + 8 * x), load(far + 8 * x), twiddle, direction);
                                store(far + 8 * x, bins[1]);
                                store(near + 8 * x, bins[0]);
                            });
    }
}

template <class = void>
inline constexpr FourierLoops fourier_loops{
    simd::planar_lanes,
    simd::number_in_lane,
    generate_static<compiled_radices.size()>([](auto k) { return radix_loops<compiled_radices[k]>; }),
    split_pairs,
    transpose_groups,
    transform_square,
    multiply_pairs<false>,
    multiply_pairs<true>,
    untangle_pairs,
    untangle_columns};

} // namespace weft::detail::inline WEFT_ISA
