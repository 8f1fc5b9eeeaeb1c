#pragma once

#include "../support/seeds.hpp"
#include "reference.hpp"

// Arrays of samples between guard pages, and their comparison with a reference.
namespace test::signals {

using Complex = std::complex<float>;

enum class Kind { real, complex, iq };

template <class T>
inline constexpr Kind kind_for = std::same_as<T, Complex> ? Kind::complex : Kind::iq;
template <>
inline constexpr Kind kind_for<float> = Kind::real;

/// The largest part that `fill` writes.
inline double amplitude_of(Kind kind) { return kind == Kind::iq ? 32767 : 1; }

/// A float from -1 to 1.
inline float any_part(Random& random) { return static_cast<float>(random.between(-(1 << 23), 1 << 23)) * 0x1p-23F; }

/// Writes noise, and returns it.
inline Grid fill(const Array& array, Random& random, Kind kind) {
    return {array.extents(), [&](const Indices& at) {
                const std::array parts{any_part(random), kind == Kind::real ? 0 : any_part(random)};
                if (kind != Kind::iq) {
                    std::memcpy(array.address_of(at), parts.data(), static_cast<std::size_t>(array.element_size()));
                    return Exact(parts[0], parts[1]);
                }
                const std::array codes{static_cast<std::int16_t>(parts[0] * 32767),
                                       static_cast<std::int16_t>(parts[1] * 32767)};
                std::memcpy(array.address_of(at), codes.data(), sizeof(codes));
                return Exact(codes[0], codes[1]);
            }};
}

template <class T>
std::vector<T> noise_of(Random& random, Index count) {
    std::vector<T> samples(static_cast<std::size_t>(count));
    std::generate_n(reinterpret_cast<float*>(samples.data()), samples.size() * sizeof(T) / 4,
                    [&] { return any_part(random); });
    return samples;
}

template <class T>
Line line_of(const std::vector<T>& samples) {
    return {samples.begin(), samples.end()};
}

template <class T>
bool have_same_bits(const std::vector<T>& a, const std::vector<T>& b) {
    return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

/// Requires run() to write a box of the output and no other byte, with errors under 2e-6 of `level`: the size that
/// results have where nothing cancels. A real output gets the real parts.
inline void require_written(const Array& output, const Box& box, const Grid& wanted, double level,
                            const std::function<void()>& run) {
    CAPTURE(output.description());
    std::vector<std::byte> expected = output.snapshot();
    run();
    REQUIRE(output.extents() == wanted.extents);
    double worst = 0;
    box.for_each([&](const Indices& at) {
        const double error = output.element_size() == 4 ? std::abs(output.get<float>(at) - wanted[at].real())
                                                        : std::abs(Exact(output.get<Complex>(at)) - wanted[at]);
        worst = std::isnan(error) ? HUGE_VAL : std::max(worst, error);
        std::copy_n(output.address_of(at), output.element_size(), &expected[output.offset_of(at)]);
    });
    REQUIRE(worst < 2e-6 * level);
    REQUIRE(bool(expected == output.snapshot()));
}

/// Short, smooth, prime, or with a large factor.
inline Index any_length(Random& random, Index most) {
    return std::min(most,
                    random.pick<Index>({random.between(1, 20), random.between(1, 300), Index{1} << random.between(2, 9),
                                        random.between(2, 12) * random.between(2, 12) * random.between(1, 4)}));
}

/// Three axes, of which one has that length.
inline Indices extents_around(Random& random, std::size_t axis, Index length) {
    Indices extents = random.shape(2, std::max<Index>(3000 / length, 9));
    extents.insert(extents.begin() + static_cast<Index>(axis), length);
    return extents;
}

inline weft::FftScaling any_scaling(Random& random) { return static_cast<weft::FftScaling>(random.between(0, 3)); }

inline weft::FirRates any_rates(Random& random) {
    const auto rate = [&] {
        return random.pick<Index>({1, 1, 1, 2, 3, 4, random.between(5, 12), random.between(13, 70)});
    };
    return {rate(), rate()};
}

inline Index any_tap_count(Random& random) {
    return random.pick<Index>({1, random.between(2, 9), random.between(10, 130)});
}

/// Planes and a kernel that fits into them. Some need several tiles.
inline std::pair<Indices, Indices> any_convolution(Random& random, bool is_flat) {
    if (random.one_in(12)) {
        // Bands do not cut the tiles of these.
        return is_flat ? std::pair<Indices, Indices>{{700, 1, 2}, {530, 1}}
                       : std::pair<Indices, Indices>{{9, 300, 1}, {2, 50}};
    }
    const Indices kernel{random.between(1, is_flat ? 40 : 7), is_flat ? 1 : random.between(1, 6)};
    const Index width = random.between(0, is_flat && random.one_in(4) ? 2500 : 90);
    return {{kernel[0] + width, kernel[1] + random.between(0, is_flat ? 1 : 40), random.between(1, 2)}, kernel};
}

} // namespace test::signals
