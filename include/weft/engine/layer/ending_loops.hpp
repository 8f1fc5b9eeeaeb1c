#pragma once

#include <weft/engine/layer/ending.hpp>
#include <weft/simd/requantize.hpp>

namespace weft::detail::inline WEFT_ISA {

/// An EndingLoop.
template <class = void>
[[gnu::flatten]] void end_floats(const Ending& ending, const EndingRows& given) {
    using namespace simd;
    const EndingRows rows = given;
    WideFloats alpha(ending.alpha);
    WideFloats beta(ending.beta);
    Bounds bounds(ending.clamp.low, ending.clamp.high);
    const bool clamps = ending.clamp.is_set();
    const Index bytes = 4 * rows.width;
    // Where narrow rows follow each other, a whole register is stored, and the next rows write over its excess.
    const bool may_spill = rows.to.pitch == bytes && rows.residual.first == nullptr;
    const Index spilling_rows = may_spill ? rows.height - divide_rounding_up(wide_bytes, bytes) : 0;
    for (Index row = 0; row < rows.height; ++row) {
        const auto end = [&](Index x, Index count) WEFT_IN_LOOP {
            WideFloats value = rounded_product(load_wide<float>(rows.sums.at(row) + x), alpha);
            if (rows.residual.first != nullptr) {
                value = multiply_add(load_first<float>(rows.residual.at(row) + x, count), beta, value);
            }
            store_first(rows.to.at(row) + x, clamps ? bounds(value) : value, count);
        };
        Index x = 0;
        for (const Index whole = row < spilling_rows ? bytes : bytes - wide_bytes + 1; x < whole; x += wide_bytes) {
            end(x, wide_bytes);
        }
        if (x < bytes) {
            end(x, bytes - x);
        }
    }
}

/// As many columns, from `x` on, as Vectors registers hold, or the last `count`.
template <class Scales, std::size_t Vectors>
WEFT_IN_LOOP inline void requantize_columns(const Requantization& codes, const simd::CodeRange& range,
                                            const EndingRows& rows, Index x, Index count) {
    using namespace simd;
    const auto first_of = [](std::size_t vector) { return static_cast<Index>(vector) * wide_lanes; };
    auto scales = generate<Vectors>([&](std::size_t v) WEFT_IN_LOOP {
        const Index column = rows.column + x + first_of(v);
        return Scales(load_wide<std::int32_t>(codes.multipliers + column),
                      load_wide<std::int32_t>(codes.shifts + column));
    });
    for (Index row = 0; row < rows.height; ++row) {
        auto values = generate<Vectors>([&](std::size_t v) WEFT_IN_LOOP {
            return scales[v](load_wide<std::int32_t>(rows.sums.at(row) + 4 * (x + first_of(v))));
        });
        if (std::same_as<Scales, FixedScales<WideIntegers>> && rows.residual.first != nullptr) {
            repeat<Vectors>([&](std::size_t v) WEFT_IN_LOOP {
                WideIntegers given =
                    load_codes(rows.residual.at(row) + x + std::min(first_of(v), count), count - first_of(v));
                WideFloats real = reals_of_codes(given, codes.residual.flip(), codes.residual.zero);
                // The bounds keep the sum from wrapping, and change no code.
                values[v] = xsimd::clip(values[v], WideIntegers(-(1 << 30)), WideIntegers(1 << 30)) +
                            nearest_integers(rounded_product(real, WideFloats(codes.residual_factor)));
            });
        }
        store_first(rows.to.at(row) + x, range(generate<4>([&](std::size_t v) { return values[v % Vectors]; })), count);
    }
}

template <class Scales>
[[gnu::flatten, gnu::noinline]] void requantize_rows(const Requantization& given_codes, const EndingRows& given) {
    constexpr Index lanes = simd::wide_lanes;
    const Requantization codes = given_codes;
    const EndingRows rows = given;
    const auto unsigned_code = [&](std::int32_t code) { return static_cast<std::uint8_t>(code + codes.output.flip()); };
    simd::CodeRange range(static_cast<std::int16_t>(codes.output.zero + codes.output.flip()), unsigned_code(codes.low),
                          unsigned_code(codes.high), unsigned_code(0));
    Index x = 0;
    for (; x + 4 * lanes <= rows.width; x += 4 * lanes) {
        requantize_columns<Scales, 4>(codes, range, rows, x, 4 * lanes);
    }
    for (; x < rows.width; x += 2 * lanes) {
        requantize_columns<Scales, 2>(codes, range, rows, x, std::min(rows.width - x, 2 * lanes));
    }
}

/// An EndingLoop.
template <class = void>
void end_codes(const Ending& ending, const EndingRows& rows) {
    if (const Requantization& codes = ending.codes; ending.requantizes()) {
        if (!codes.shrinks || rows.residual.first != nullptr) {
            requantize_rows<simd::FixedScales<simd::WideIntegers>>(codes, rows);
        } else if (codes.low >= codes.output.zero) {
            requantize_rows<simd::ShrinkingScales<true>>(codes, rows);
        } else {
            requantize_rows<simd::ShrinkingScales<false>>(codes, rows);
        }
        return;
    }
    for (Index row = 0; row < rows.height; ++row) {
        for (Index x = 0; x < 4 * rows.width; x += simd::wide_bytes) {
            simd::store_first(rows.to.at(row) + x, simd::load_wide<std::int32_t>(rows.sums.at(row) + x),
                              4 * rows.width - x);
        }
    }
}

} // namespace weft::detail::inline WEFT_ISA
