#pragma once

#include <weft/engine/features/lanes.hpp>
#include <weft/ops/elementwise/gradient.hpp>
#include <weft/simd/short_products.hpp>

// The loops of Canny's detector. calls.hpp says what each does.
namespace weft::detail::inline WEFT_ISA {

/// Masks of a gradient's direction. If the first is set and the second is not, it lies on a diagonal.
template <class Lanes>
struct EdgeDirection {
    Lanes leaves_row;
    Lanes is_down;
    Lanes is_rising;
};

/// Sectors meet at 22.5 degrees, whose tangent is taken as 13573 / 2^15.
template <class Lane>
WEFT_IN_LOOP inline EdgeDirection<simd::Register<Lane>> direction_of(simd::Register<Lane> gx, simd::Register<Lane> gy) {
    using namespace simd;
    auto run = unsigned_magnitude(gx);
    auto rise = as<Lane>(unsigned_magnitude(gy));
    Register<Lane> shallow;
    if constexpr (sizeof(Lane) == 2) {
        shallow = share_rounded_down(as<Lane>(run), 13573);
    } else {
        shallow = as<Lane>(shift_right(multiply_wrapping(run, Words(13573)), 15));
    }
    return {less(shallow, rise), less(shallow + as<Lane>(run + run), rise), less(gx ^ gy, Register<Lane>(0))};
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
[[gnu::flatten]] void measure_gradients(std::byte* magnitudes, std::array<const std::byte*, 2> gradients, Index count) {
#pragma GCC unroll 2
    for (Index x = 0; x < count; x += Index{lanes_of<Lane>}) {
        simd::store(magnitudes + x * Index{sizeof(Lane)},
                    Magnitude(load_as<Lane, Gradient>(gradients[0] + x * Index{sizeof(Gradient)}),
                              load_as<Lane, Gradient>(gradients[1] + x * Index{sizeof(Gradient)})));
    }
}

template <class Gradient, class Lane>
[[gnu::flatten]] void mark_edges(const EdgeRow& given) {
    using namespace simd;
    using Lanes = Register<Lane>;
    constexpr Index size = sizeof(Lane);
    const EdgeRow row = given;
    Lanes low(static_cast<Lane>(row.low));
    Lanes high(static_cast<Lane>(row.high));
    Lanes diagonal_lead(row.keeps_diagonal_ties ? 0 : 1);
    const auto ridges_at = [&](Index x) WEFT_IN_LOOP {
        const auto at = [&](Index dx, std::size_t y)
                            WEFT_IN_LOOP { return load<Lane>(row.magnitudes[y] + (x + dx) * size); };
        auto direction = direction_of(load_as<Lane, Gradient>(row.gradients[0] + x * Index{sizeof(Gradient)}),
                                      load_as<Lane, Gradient>(row.gradients[1] + x * Index{sizeof(Gradient)}));
        const auto neighbour = [&](Index side, std::size_t y) WEFT_IN_LOOP {
            Lanes diagonal = blend(direction.is_rising, at(-side, y), at(side, y));
            return blend(direction.leaves_row,
                         blend(direction.is_down, at(0, y), y == 0 ? diagonal : diagonal + diagonal_lead), at(side, 1));
        };
        return less(maximum(neighbour(-1, 0), low), at(0, 1)) & less_equal(neighbour(1, 2), at(0, 1));
    };
    for (Index word = 0; word < row.words; ++word) {
        std::uint64_t ridges = 0;
        std::uint64_t strong = 0;
        for (Index bit = 0; bit < 64; bit += Index{register_bytes}) {
            const Index x = 64 * word + bit;
            const std::byte* const own = row.magnitudes[1] + x * size;
            if (has_above<Lane>(own, low)) {
                ridges |= bits_of(narrowed_to_bytes<Lane>([&](Index more)
                                                              WEFT_IN_LOOP { return ridges_at(x + more / size); }))
                          << bit;
                strong |= bits_of(narrowed_to_bytes<Lane>(
                              [&](Index more) WEFT_IN_LOOP { return less(high, load<Lane>(own + more)); }))
                          << bit;
            }
        }
        row.to[word] = {ridges & ~strong, ridges & strong};
    }
}

template <class Gradient, class Lane, auto Magnitude>
inline constexpr EdgeMeasure edge_measure{sizeof(Lane), measure_gradients<Gradient, Lane, Magnitude>,
                                          mark_edges<Gradient, Lane>};

template <class Unused = void>
inline constexpr EdgeLoops edge_loops{
    sobel_loops<Unused>,
    {edge_measure<std::int16_t, std::int16_t, sum_of_magnitudes>,
     edge_measure<std::int32_t, std::int32_t, sum_of_magnitudes>},
    {edge_measure<std::int16_t, std::int32_t, short_length>, edge_measure<std::int32_t, std::int32_t, long_length>},
    edge_measure<std::int16_t, std::int32_t, sum_of_squares>};

} // namespace weft::detail::inline WEFT_ISA
