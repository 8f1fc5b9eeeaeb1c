#pragma once

#include <weft/core/loop_nest.hpp>
#include <weft/engine/strip/calls.hpp>
#include <weft/simd/compare.hpp>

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
                    tap = std::integral<T> ? tap : simd::pinned(tap);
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

} // namespace weft::detail::inline WEFT_ISA
