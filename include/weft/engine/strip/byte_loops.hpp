#pragma once

#include <weft/engine/strip/weighted_loops.hpp>

// The loops of a Gaussian of bytes, between those and the numbers of fixed_point_of.
namespace weft::detail::inline WEFT_ISA {

template <class Byte>
[[gnu::flatten]] void load_fixed_point(std::byte* to, const std::byte* from, Index count, Index ahead) {
    cover(count, least_row, [&](Index x) {
        __builtin_prefetch(from + x + ahead);
        store_batch(
            to + 2 * x,
            per_register([](simd::Shorts byte) { return simd::shift_left(byte, 7) + simd::Shorts(fixed_point_of(0)); },
                         convert<std::int16_t>(load_batch<Byte, least_row>(from + x))));
    });
}

/// `bias` is in steps of the fixed point.
template <class Byte>
[[gnu::flatten]] void finish_fixed_point(std::byte* to, const std::byte* from, Index count, double /*divisor*/,
                                         double bias, Index ahead) {
    const simd::Shorts origin(static_cast<std::int16_t>(bias + 64 - fixed_point_of(0)));
    cover(count, least_row, [&](Index x) {
        __builtin_prefetch(to + x + ahead, 1);
        store_batch(to + x, convert<Byte>(per_register(
                                [&](simd::Shorts sum) { return simd::shift_right(simd::add(sum, origin), 7); },
                                load_batch<std::int16_t, least_row>(from + 2 * x))));
    });
}

template <class Byte>
inline constexpr WeightedLoops byte_blur_loops{DataType::U8,
                                               DataType::S16,
                                               DataType::U8,
                                               load_fixed_point<Byte>,
                                               add_down<Signed<2 * sizeof(Byte)>>,
                                               add_across<Signed<2 * sizeof(Byte)>>,
                                               finish_fixed_point<Byte>};

} // namespace weft::detail::inline WEFT_ISA
