#pragma once

#include <weft/engine/fir/calls.hpp>
#include <weft/simd/planar.hpp>
#include <weft/simd/widening.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Writes the results of a register of samples, given their sums with the taps' real and imaginary parts.
template <bool HasComplexSamples>
WEFT_IN_LOOP inline void store_complex_sums(std::byte* to, simd::Floats by_real, simd::Floats by_imaginary) {
    using namespace simd;
    if constexpr (HasComplexSamples) {
        store(to, by_real + turned_pairs(by_imaginary));
    } else {
        store_pairs(to, {as<float>(in_register_order(as<std::uint8_t>(by_real))),
                         as<float>(in_register_order(as<std::uint8_t>(by_imaginary)))});
    }
}

template <Index SampleSize, std::size_t TapParts, std::size_t Registers>
WEFT_IN_LOOP inline void weigh_registers(const FirCall& call, Index offset) {
    using namespace simd;
    auto sums = generate<Registers * TapParts>([](std::size_t /*k*/) { return Floats(0.0F); });
    const Index wrap = SampleSize - (call.rows - 1) * call.pitch;
    const std::byte* from = call.from + offset;
    Index tap = 0;
    Index rows_left = call.rows - call.first_row;
    const Index distance = 4 * fir_granule / SampleSize * call.rows;
    // With `Taps` of 2, each register of samples also serves the tap that meets it a granule earlier.
    const auto add = [&]<std::size_t Taps>(Index count) WEFT_IN_LOOP {
        constexpr std::size_t shift = 4 * fir_granule / register_bytes;
        for (; count > 0; --count, tap += call.tap_step) {
            auto weights = generate<Taps * TapParts>([&](std::size_t k) WEFT_IN_LOOP {
                return load_repeated<float>(call.taps + (tap + Index(k / TapParts) * distance * call.tap_step) +
                                            4 * (k % TapParts));
            });
            repeat<Registers + (Taps - 1) * shift>([&](std::size_t k) WEFT_IN_LOOP {
                Floats samples = load_floats(from + k * register_bytes);
                samples = Taps * TapParts > 1 ? pinned(samples) : samples;
                repeat<Taps * TapParts>([&](std::size_t weight) WEFT_IN_LOOP {
                    if (const std::size_t result = k - weight / TapParts * shift; result < Registers) {
                        Floats& sum = sums[result * TapParts + weight % TapParts];
                        sum = multiply_add(samples, weights[weight], sum);
                    }
                });
            });
            const bool is_last_row = rows_left == 1;
            from = opaque(from + (is_last_row ? wrap : call.pitch));
            rows_left = is_last_row ? call.rows : rows_left - 1;
        }
    };
    for (Index left = call.tap_count; left > 0; left -= 2 * distance) {
        const Index pairs = std::clamp<Index>(left - distance, 0, distance);
        add.template operator()<2>(pairs);
        add.template operator()<1>(std::min(left, distance) - pairs);
        tap += distance * call.tap_step;
        from += 4 * fir_granule;
    }
    constexpr Index growth = SampleSize == 4 ? TapParts : 1;
    repeat<Registers>([&](std::size_t k) WEFT_IN_LOOP {
        std::byte* const to = call.to + growth * (offset + static_cast<Index>(k * register_bytes));
        if constexpr (TapParts == 1) {
            store(to, sums[k]);
        } else {
            store_complex_sums<SampleSize == 8>(to, sums[2 * k], sums[2 * k + 1]);
        }
    });
}

template <Index SampleSize, std::size_t TapParts, std::size_t Registers>
WEFT_IN_LOOP inline void weigh_rest(const FirCall& call, Index offset) {
    constexpr Index bytes = Registers * simd::register_bytes;
    for (; offset + bytes <= 4 * call.floats; offset += bytes) {
        weigh_registers<SampleSize, TapParts, Registers>(call, offset);
    }
    if constexpr (bytes > 4 * fir_granule) {
        weigh_rest<SampleSize, TapParts, Registers / 2>(call, offset);
    }
}

template <Index SampleSize, std::size_t TapParts>
[[gnu::flatten]] void weigh_samples(const FirCall& given) {
    const FirCall call = given;
    weigh_rest<SampleSize, TapParts, (WEFT_NEON ? 16 : 8) / TapParts>(call, 0);
}

} // namespace weft::detail::inline WEFT_ISA
