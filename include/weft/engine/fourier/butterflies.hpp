#pragma once

#include <weft/core/phasor.hpp>
#include <weft/engine/fourier/calls.hpp>
#include <weft/simd/planar.hpp>

// The forward transforms of a few numbers in each lane. They read all of in(j) before the first out(k, value).
namespace weft::detail::inline WEFT_ISA {

WEFT_IN_LOOP inline std::array<simd::Planar, 4> transform_of_four(simd::Planar a, simd::Planar b, simd::Planar c,
                                                                  simd::Planar d) {
    simd::Planar even_sum = a + c;
    simd::Planar even_difference = a - c;
    simd::Planar odd_sum = b + d;
    simd::Planar odd_difference = b - d;
    return {even_sum + odd_sum, minus_turned(even_difference, odd_difference), even_sum - odd_sum,
            plus_turned(even_difference, odd_difference)};
}

template <class In, class Out>
WEFT_IN_LOOP inline void transform_of_eight(const In& in, const Out& out) {
    using namespace simd;
    auto even = transform_of_four(in(0), in(2), in(4), in(6));
    auto odd = transform_of_four(in(1), in(3), in(5), in(7));
    out(0, even[0] + odd[0]);
    out(4, even[0] - odd[0]);
    out(2, minus_turned(even[2], odd[2]));
    out(6, plus_turned(even[2], odd[2]));
    Floats root(0.70710678118654752F);
    Planar first = minus_turned(odd[1], odd[1]);
    out(1, multiply_add(first, root, even[1]));
    out(5, {multiply_subtract(first.re, root, even[1].re), multiply_subtract(first.im, root, even[1].im)});
    Planar third = plus_turned(odd[3], odd[3]);
    out(3, {multiply_subtract(third.re, root, even[3].re), multiply_subtract(third.im, root, even[3].im)});
    out(7, multiply_add(third, root, even[3]));
}

/// Calls body(k) for k from `first` to `last`, unrolled if the radix is known.
template <Index Radix, class Body>
WEFT_IN_LOOP inline void for_each_pair(Index first, Index last, const Body& body) {
    if constexpr (Radix == any_odd_radix) {
        for (Index k = first; k <= last; ++k) {
            body(k);
        }
    } else {
        repeat<Radix / 2>([&](std::size_t k) WEFT_IN_LOOP {
            if (static_cast<Index>(k) + 1 >= first) {
                body(static_cast<Index>(k) + 1);
            }
        });
    }
}

/// Inputs j and radix - j meet the same cosine and opposite sines. root(k) is e^(2 pi i k / radix).
template <Index Radix, class Root, class In, class Out>
WEFT_IN_LOOP inline void transform_of_odd(Index radix, const Root& root, const In& in, const Out& out) {
    using namespace simd;
    constexpr std::size_t most_pairs = (Radix == any_odd_radix ? largest_radix : Radix) / 2;
    std::array<Planar, most_pairs> sum_of_pair;
    std::array<Planar, most_pairs> difference_of_pair;
    const auto sum = [&](Index j) -> Planar& { return sum_of_pair[static_cast<std::size_t>(j - 1)]; };
    const auto difference = [&](Index j) -> Planar& { return difference_of_pair[static_cast<std::size_t>(j - 1)]; };
    Planar first = in(0);
    Planar total = first;
    for_each_pair<Radix>(1, radix / 2, [&](Index j) WEFT_IN_LOOP {
        Planar near = in(j);
        Planar far = in(radix - j);
        sum(j) = near + far;
        difference(j) = near - far;
        total = total + sum(j);
    });
    out(0, total);
    for_each_pair<Radix>(1, radix / 2, [&](Index k) WEFT_IN_LOOP {
        Index power = k;
        Planar cosines = multiply_add(sum(1), root(k).re, first);
        Planar sines = scaled(difference(1), {root(k).im, root(k).im});
        for_each_pair<Radix>(2, radix / 2, [&](Index j) WEFT_IN_LOOP {
            power += power + k < radix ? k : k - radix;
            cosines = multiply_add(sum(j), root(power).re, cosines);
            sines = multiply_add(difference(j), root(power).im, sines);
        });
        out(k, minus_turned(cosines, sines));
        out(radix - k, plus_turned(cosines, sines));
    });
}

template <Index Radix, class In, class Out>
WEFT_IN_LOOP inline void butterfly(const FourierPass& pass, const In& in, const Out& out) {
    if constexpr (Radix == any_odd_radix) {
        transform_of_odd<Radix>(
            pass.radix, [&](Index k) WEFT_IN_LOOP { return simd::load_repeated_pair(pass.roots + 8 * k); }, in, out);
    } else if constexpr (Radix == 2) {
        simd::Planar a = in(0);
        simd::Planar b = in(1);
        out(0, a + b);
        out(1, a - b);
    } else if constexpr (Radix == 4) {
        auto results = transform_of_four(in(0), in(1), in(2), in(3));
        repeat<4>([&](std::size_t k) WEFT_IN_LOOP { out(static_cast<Index>(k), results[k]); });
    } else if constexpr (Radix == 8) {
        transform_of_eight(in, out);
    } else {
        constexpr auto roots = generate<Radix>([](std::size_t k) { return root_of_unity(-Index(k), Radix); });
        const auto root = [&](Index k) WEFT_IN_LOOP {
            const Phasor one = roots[static_cast<std::size_t>(k)];
            return simd::Planar{static_cast<float>(one.real), static_cast<float>(one.imaginary)};
        };
        transform_of_odd<Radix>(Radix, root, in, out);
    }
}

} // namespace weft::detail::inline WEFT_ISA
