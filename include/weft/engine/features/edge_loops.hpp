#pragma once

#include <weft/engine/features/lanes.hpp>
#include <weft/ops/elementwise/gradient.hpp>

// The loops of Canny's detector. calls.hpp says what each does.
namespace weft::detail::inline WEFT_ISA {

enum class EdgeDirection { across, falling, down, rising };

/// Sectors meet at 22.5 degrees, whose tangent is taken as 13573 / 2^15.
template <class Lane>
WEFT_IN_LOOP inline simd::Register<Lane> direction_of(simd::Register<Lane> gx, simd::Register<Lane> gy) {
    using namespace simd;
    using enum EdgeDirection;
    const auto code = [](EdgeDirection direction) { return Register<Lane>(static_cast<Lane>(direction)); };
    auto run = unsigned_magnitude(gx);
    auto rise = as<Lane>(unsigned_magnitude(gy));
    Register<Lane> shallow;
    if constexpr (sizeof(Lane) == 2) {
        shallow = as<Lane>(multiply_high(run, decltype(run)(2 * 13573)));
    } else {
        shallow = as<Lane>(shift_right(multiply_wrapping(run, Words(13573)), 15));
    }
    Register<Lane> diagonal = code(falling) | (less(gx ^ gy, Register<Lane>(0)) & code(rising));
    return blend(less(shallow + as<Lane>(run + run), rise), code(down), diagonal) & less(shallow, rise);
}

inline constexpr auto sum_of_magnitudes = []<class Lanes>(Lanes gx, Lanes gy) WEFT_IN_LOOP {
    return simd::as<typename Lanes::value_type>(simd::unsigned_magnitude(gx) + simd::unsigned_magnitude(gy));
};

inline constexpr auto sum_of_squares = [](simd::Integers gx, simd::Integers gy) WEFT_IN_LOOP {
    return simd::multiply_wrapping(gx, gx) + simd::multiply_wrapping(gy, gy);
};

inline constexpr auto short_length = [](simd::Integers gx, simd::Integers gy)
                                         WEFT_IN_LOOP { return nearest_root(sum_of_squares(gx, gy)); };

/// A float's root is within a sixteenth, so what its square leaves is small, and right although the squares wrap.
inline constexpr auto long_length = [](simd::Integers gx, simd::Integers gy) WEFT_IN_LOOP {
    using namespace simd;
    Floats x = to_float(gx);
    Floats y = to_float(gy);
    Integers root = to_integer_in_range<Rounding::toward_zero>(square_root(multiply_add(x, x, y * y)));
    return root - less(root, sum_of_squares(gx, gy) - multiply_wrapping(root, root));
};

template <class Gradient, class Lane, auto Magnitude>
[[gnu::flatten]] void measure_gradients(std::byte* magnitudes, std::byte* directions, const std::byte* gx,
                                        const std::byte* gy, Index count) {
    for (Index x = 0; x < count; x += Index{lanes_of<Lane>}) {
        auto across = load_as<Lane, Gradient>(gx + x * Index{sizeof(Gradient)});
        auto down = load_as<Lane, Gradient>(gy + x * Index{sizeof(Gradient)});
        simd::store(magnitudes + x * Index{sizeof(Lane)}, Magnitude(across, down));
        simd::store(directions + x * Index{sizeof(Lane)}, direction_of(across, down));
    }
}

template <class Lane>
[[gnu::flatten]] void mark_edges(const EdgeRow& given) {
    using namespace simd;
    using Lanes = Register<Lane>;
    constexpr Index size = sizeof(Lane);
    const EdgeRow row = given;
    Lanes low(static_cast<Lane>(row.low));
    Lanes high(static_cast<Lane>(row.high));
    Lanes strict_diagonals(row.keeps_diagonal_ties ? 0 : 1);
    // -1 for a strong pixel, 1 for a weak one.
    const auto state_at = [&](Index offset) WEFT_IN_LOOP {
        const auto at = [&](Index dx, std::size_t y)
                            WEFT_IN_LOOP { return load<Lane>(row.magnitudes[y] + offset + dx * size); };
        Lanes direction = load<Lane>(row.directions + offset);
        const auto is = [&](EdgeDirection wanted)
                            WEFT_IN_LOOP { return equal(direction, Lanes(static_cast<Lane>(wanted))); };
        const auto neighbour = [&](Index side, std::size_t y) WEFT_IN_LOOP {
            using enum EdgeDirection;
            return blend(is(across), at(side, 1),
                         blend(is(down), at(0, y), blend(is(falling), at(side, y), at(-side, y))));
        };
        Lanes own = at(0, 1);
        Lanes is_ridge = less(maximum(neighbour(-1, 0), low), own) &
                         less_equal(neighbour(1, 2) + (direction & strict_diagonals), own);
        return is_ridge & (less(high, own) | Lanes(1));
    };
    for (Index word = 0; word < row.words; ++word) {
        EdgeWord marks{};
        for (Index x = 0; x < 64; x += Index{register_bytes}) {
            const Index offset = (64 * word + x) * size;
            if (has_above<Lane>(row.magnitudes[1] + offset, low)) {
                Register<std::int8_t> states =
                    narrowed_to_bytes<Lane>([&](Index more) WEFT_IN_LOOP { return state_at(offset + more); });
                marks.weak |= bits_of(less(Register<std::int8_t>(0), states)) << x;
                marks.strong |= bits_of(less(states, Register<std::int8_t>(0))) << x;
            }
        }
        row.to[word] = marks;
    }
}

template <class Gradient, class Lane, auto Magnitude>
inline constexpr EdgeMeasure edge_measure{sizeof(Lane), measure_gradients<Gradient, Lane, Magnitude>, mark_edges<Lane>};

template <class Unused = void>
inline constexpr EdgeLoops edge_loops{
    sobel_loops<Unused>,
    {edge_measure<std::int16_t, std::int16_t, sum_of_magnitudes>,
     edge_measure<std::int32_t, std::int32_t, sum_of_magnitudes>},
    {edge_measure<std::int16_t, std::int32_t, short_length>, edge_measure<std::int32_t, std::int32_t, long_length>},
    edge_measure<std::int16_t, std::int32_t, sum_of_squares>};

} // namespace weft::detail::inline WEFT_ISA
