#pragma once

#include <weft/engine/strip/weighted_loops.hpp>

namespace weft::detail::inline WEFT_ISA {

/// A JoinLoop.
template <class T, bool Least>
[[gnu::flatten]] void join_rows(std::byte* to, const std::byte* const* taps, Index tap_count, Index count) {
    const auto join = [&]<std::size_t Taps>() WEFT_IN_LOOP {
        auto rows = generate<Taps>([&](std::size_t k) { return taps[std::min(static_cast<Index>(k), tap_count - 1)]; });
        const auto join_line = [&](Index x) WEFT_IN_LOOP {
            repeat<least_row / simd::register_bytes>([&](std::size_t i) WEFT_IN_LOOP {
                const Index offset = x + static_cast<Index>(i * simd::register_bytes);
                simd::Register<T> found = simd::load<T>(rows[0] + offset);
                repeat<Taps - 1>([&](std::size_t k) WEFT_IN_LOOP {
                    simd::Register<T> tap = simd::load<T>(rows[k + 1] + offset);
                    found = Least ? simd::minimum(found, tap) : simd::maximum(found, tap);
                });
                simd::store(to + offset, found);
            });
        };
        // `cover` would take longer to find each place than this loop to fill it.
        const Index last = count * Index{sizeof(T)} - least_row;
        for (Index x = 0; x < last; x += least_row) {
            join_line(x);
        }
        join_line(last);
    };
    if (tap_count <= 2) {
        join.template operator()<2>();
    } else if (tap_count == 3) {
        join.template operator()<3>();
    } else if (tap_count == 4) {
        join.template operator()<4>();
    } else {
        join.template operator()<most_joined>();
    }
}

/// Between the bits of a float and an integer that sorts as IEEE 754's total order does, either way.
WEFT_IN_LOOP inline simd::Integers in_total_order(simd::Integers bits) {
    return bits ^ simd::as<std::int32_t>(simd::shift_right(simd::as<std::uint32_t>(bits >> 31), 1));
}

/// To or from keys whose minimum is the floats' extreme, with NaN the least of all.
template <bool Least, bool ToKeys>
[[gnu::flatten]] void convert_keys(std::byte* to, const std::byte* from, Index count, Index ahead) {
    const simd::Integers flip(Least ? 0 : INT32_MIN);
    const auto convert_lanes = [&](simd::Integers bits) {
        const simd::Floats value = simd::as<float>(bits);
        return ToKeys ? in_total_order((bits ^ flip) | ~simd::equal(value, value)) : in_total_order(bits) ^ flip;
    };
    cover(count, converted_lanes, [&](Index x) {
        prefetch_converted<float, !ToKeys>((ToKeys ? from : to) + 4 * x + ahead);
        store_batch(to + 4 * x, per_register(convert_lanes, load_batch<std::int32_t, converted_lanes>(from + 4 * x)));
    });
}

/// On AVX2 an extreme of floats that minds NaN takes up to five instructions, and one of integers one.
template <class T>
inline constexpr MorphologyLoops join_loops = []() -> MorphologyLoops {
    if constexpr (std::same_as<T, float> && WEFT_AVX2) {
        constexpr JoinLoop least = join_rows<Signed<sizeof(T)>, true>;
        return {data_type_of<T>,
                {},
                {},
                {least, least},
                {convert_keys<false, true>, convert_keys<true, true>},
                {convert_keys<false, false>, convert_keys<true, false>}};
    } else {
        return {data_type_of<T>, {}, {}, {join_rows<T, false>, join_rows<T, true>}};
    }
}();

} // namespace weft::detail::inline WEFT_ISA
