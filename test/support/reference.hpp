#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>

// What the operations should compute, one element at a time, with nothing from the library.
namespace test::reference {

/// Holds every integer product exactly.
__extension__ using Exact = __int128;

template <class T>
using Wide = std::conditional_t<std::is_floating_point_v<T>, T, Exact>;

template <class T>
T saturate(Wide<T> value) {
    if constexpr (std::is_floating_point_v<T>) {
        return value;
    } else {
        return static_cast<T>(std::clamp<Exact>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
    }
}

/// A float product that the compiler cannot fuse into a sum.
inline float product(float a, float b) {
    const volatile float rounded = a * b;
    return rounded;
}

template <class Out, class A, class B>
Out absdiff(A a, B b) {
    if constexpr (std::is_floating_point_v<Out>) {
        return std::fabs(a - b);
    } else {
        return saturate<Out>(std::abs(std::int64_t{a} - std::int64_t{b}));
    }
}

inline std::complex<float> complex_multiply(std::complex<float> a, std::complex<float> b) {
    return {product(a.real(), b.real()) - product(a.imag(), b.imag()),
            product(a.real(), b.imag()) + product(a.imag(), b.real())};
}

/// For a whole number, an infinity or NaN.
template <class To>
To saturate_whole(double value) {
    return std::isnan(value) ? To{0} : saturate<To>(static_cast<std::int64_t>(std::clamp(value, -1e15, 1e15)));
}

} // namespace test::reference
