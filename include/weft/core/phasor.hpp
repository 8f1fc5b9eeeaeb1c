#pragma once

#include <weft/core/index.hpp>

#include <complex>

// Points of the unit circle, computed in integers, so that tables of them have the same bits with any C library.
namespace weft::detail {

/// Each part is within 1e-15.
struct Phasor {
    double real;
    double imaginary;

    constexpr std::complex<float> rounded() const { return {static_cast<float>(real), static_cast<float>(imaginary)}; }
};

/// (a b) / 2^64.
constexpr std::uint64_t high_product(std::uint64_t a, std::uint64_t b) {
    return static_cast<std::uint64_t>((Int128{a} * (b >> 1U)) >> 63U);
}

/// At so many whole eighths of a turn and a `part` / 2^63 of one. The part of an odd eighth counts back from its end.
constexpr Phasor phasor_in_octant(std::uint64_t octant, std::uint64_t part) {
    constexpr std::uint64_t one = std::uint64_t{1} << 63U;
    constexpr std::uint64_t quarter_pi = 0xC90FDAA22168C235;
    // Taylor's series. The angle and its square count in 2^-64.
    const std::uint64_t angle = high_product(part, quarter_pi) << 1U;
    const std::uint64_t square = high_product(angle, angle);
    std::uint64_t cosine = one;
    std::uint64_t sine_by_angle = one;
#pragma GCC unroll 8
    for (std::uint64_t power = 14; power > 0; power -= 2) {
        cosine = one - high_product(square / (power * (power - 1)), cosine);
        sine_by_angle = one - high_product(square / (power * (power + 1)), sine_by_angle);
    }
    const auto along = static_cast<std::int64_t>(cosine >> 1U);
    const auto across = static_cast<std::int64_t>(high_product(angle, sine_by_angle) >> 1U);
    const bool is_steep = ((octant + 1) & 2U) != 0;
    const std::int64_t real = is_steep ? across : along;
    const std::int64_t imaginary = is_steep ? along : across;
    return {static_cast<double>(((octant + 2) & 4U) != 0 ? -real : real) * 0x1p-62,
            static_cast<double>((octant & 4U) != 0 ? -imaginary : imaginary) * 0x1p-62};
}

/// At `phase` / 2^64 of a turn.
constexpr Phasor phasor_at(std::uint64_t phase) {
    constexpr std::uint64_t eighth = std::uint64_t{1} << 61U;
    const std::uint64_t part = phase % eighth;
    return phasor_in_octant(phase / eighth, 4 * ((phase & eighth) == 0 ? part : eighth - part));
}

/// e^(-2 pi i power / order), for an order under 2^60. Quarter turns are exact.
constexpr Phasor root_of_unity(Index power, Index order) {
    const Index eighths = 8 * ((order - power % order) % order);
    const Index octant = eighths / order;
    const Index part = octant % 2 == 0 ? eighths % order : order - eighths % order;
    return phasor_in_octant(static_cast<std::uint64_t>(octant),
                            static_cast<std::uint64_t>((Int128{part} << 63U) / order));
}

} // namespace weft::detail
