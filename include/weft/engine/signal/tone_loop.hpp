#pragma once

#include <weft/core/oscillator.hpp>
#include <weft/simd/planar.hpp>

namespace weft::detail::inline WEFT_ISA {

/// A ToneLoop. With each number's turned twin at hand, products of pairs need no shuffle.
[[gnu::flatten]] inline void spin_table(std::complex<float>* to, const std::complex<float>* table,
                                        const std::complex<float>* factors, Index count) {
    using namespace simd;
    constexpr std::size_t registers = 4;
    for (Index part = 0; part < Tone::turns; part += registers * planar_lanes / 2) {
        auto plain = generate<registers>([&](std::size_t k) {
            return load_floats(reinterpret_cast<const std::byte*>(table + part) + k * register_bytes);
        });
        auto turned = generate<registers>([&](std::size_t k) { return turned_pairs(plain[k]); });
        for (Index row = 0; row < count; ++row) {
            Planar factor = load_repeated_pair(reinterpret_cast<const std::byte*>(factors + row));
            auto* const first = reinterpret_cast<std::byte*>(to + row * Tone::turns + part);
            repeat<registers>([&](std::size_t k) WEFT_IN_LOOP {
                store(first + k * register_bytes,
                      multiply_add(turned[k], factor.im, rounded_product(plain[k], factor.re)));
            });
        }
    }
}

} // namespace weft::detail::inline WEFT_ISA
