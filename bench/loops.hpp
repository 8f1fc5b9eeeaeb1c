#pragma once

#include <algorithm>
#include <complex>
#include <cstdint>

// What a programmer would write without a library, in forms that compilers vectorise. They are also the references.
namespace bench::loops {

template <class T>
[[gnu::noinline]] void absdiff(T* __restrict out, const T* __restrict a, const T* __restrict b, std::int64_t count) {
    for (std::int64_t i = 0; i < count; ++i) {
        const auto distance = static_cast<std::make_unsigned_t<T>>(std::max(a[i], b[i]) - std::min(a[i], b[i]));
        out[i] = static_cast<T>(std::min<std::make_unsigned_t<T>>(distance, std::numeric_limits<T>::max()));
    }
}

template <class T>
[[gnu::noinline]] void select(T* __restrict out, const std::uint8_t* __restrict mask, const T* __restrict x,
                              const T* __restrict y, std::int64_t count) {
    for (std::int64_t i = 0; i < count; ++i) {
        const T if_true = x[i];
        const T if_false = y[i];
        out[i] = mask[i] != 0 ? if_true : if_false;
    }
}

/// On (real, imaginary) pairs.
[[gnu::noinline]] inline void complex_multiply(float* __restrict out, const float* __restrict a,
                                               const float* __restrict b, std::int64_t count) {
    for (std::int64_t i = 0; i < 2 * count; i += 2) {
        out[i] = a[i] * b[i] - a[i + 1] * b[i + 1];
        out[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
    }
}

} // namespace bench::loops
