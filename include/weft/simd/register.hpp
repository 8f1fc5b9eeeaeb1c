#pragma once

#include <weft/core/element.hpp>
#include <weft/core/index.hpp>
#include <weft/core/unroll.hpp>
#include <weft/simd/streaming.hpp>

#include <xsimd/xsimd.hpp>

#include <cstring>
#include <utility>

static_assert(XSIMD_VERSION_MAJOR * 100 + XSIMD_VERSION_MINOR >= 801,
              "xsimd on the include path is too old; wanted 8.1 or later");

// An x86 intrinsic at the register's width.
#if WEFT_AVX2
#define WEFT_X86(intrinsic) _mm256_##intrinsic
#elif !WEFT_NEON
#define WEFT_X86(intrinsic) _mm_##intrinsic
#endif

namespace weft::detail::inline WEFT_ISA::simd {

#if WEFT_NEON
using Architecture = xsimd::neon64;
#elif WEFT_AVX2
using Architecture = xsimd::avx2;
using Unaligned = __m256i_u;
#else
using Architecture = xsimd::sse2;
using Unaligned = __m128i_u;
#endif

template <class T>
using Register = xsimd::batch<T, Architecture>;
using Bytes = Register<std::uint8_t>;
using Shorts = Register<std::int16_t>;

inline constexpr std::size_t register_bytes = Bytes::size;
inline constexpr Index cache_line_bytes = 64;

/// The same bits in lanes of another type. Takes a batch, a batch_bool or a native vector.
template <class T, class Vector>
[[gnu::always_inline]] inline Register<T> as(Vector vector) {
    using Native = typename Register<T>::register_type;
    if constexpr (requires { vector.data; }) {
        return reinterpret_cast<Native>(vector.data);
    } else {
        return reinterpret_cast<Native>(vector);
    }
}

template <class T>
struct VectorOf {
    using type [[gnu::vector_size(register_bytes)]] = T;
};

/// As the compiler's own vector type, whose operators are never scalar code or an estimate, as xsimd's can be.
template <class T>
[[gnu::always_inline]] inline typename VectorOf<T>::type vector_of(Register<T> value) {
    return reinterpret_cast<typename VectorOf<T>::type>(value.data);
}

/// `count` is below the lane's bits. Those that leave the lane are lost.
template <std::integral T>
[[gnu::always_inline]] inline Register<T> shift_left(Register<T> value, int count) {
    return as<T>(vector_of(as<Unsigned<sizeof(T)>>(value)) << count);
}

/// Rounds down.
template <std::integral T>
[[gnu::always_inline]] inline Register<T> shift_right(Register<T> value, int count) {
    return as<T>(vector_of(value) >> count);
}

template <class T = std::uint8_t>
[[gnu::always_inline]] inline Register<T> load(const std::byte* from) {
    return as<T>(Bytes::load_unaligned(reinterpret_cast<const std::uint8_t*>(from)));
}

template <class T>
[[gnu::always_inline]] inline void store(std::byte* to, Register<T> value) {
#if WEFT_NEON
    as<std::uint8_t>(value).store_unaligned(reinterpret_cast<std::uint8_t*>(to));
#else
    // Volatile keeps stores in their order. GCC would shuffle them, and ones that alternate between lines are slower.
    *reinterpret_cast<volatile Unaligned*>(to) = as<std::uint8_t>(value).data;
#endif
}

/// The same value, which GCC for x86 may no longer load again for each use.
template <class T>
[[gnu::always_inline]] inline Register<T> pinned(Register<T> value) {
#if !WEFT_NEON
    asm("" : "+x"(value.data));
#endif
    return value;
}

/// Hides how an address came about. GCC would keep or add up its parts again for each unrolled use.
template <class T>
[[gnu::always_inline]] inline T* opaque(T* address) {
    asm("" : "+r"(address));
    return address;
}

/// Every lane a copy of the bytes at `from`.
template <class T>
[[gnu::always_inline]] inline Register<T> load_repeated(const void* from) {
    T value;
    std::memcpy(&value, from, sizeof(T));
    return Register<T>(value);
}

/// Stores past the caches, to an address aligned to the register. Call finish_streaming() before the data is read.
template <class T>
[[gnu::always_inline]] inline void stream(std::byte* to, Register<T> value) {
#if WEFT_NEON
    store(to, value);
#elif WEFT_AVX2
    _mm256_stream_si256(reinterpret_cast<__m256i*>(to), as<std::uint8_t>(value));
#else
    _mm_stream_si128(reinterpret_cast<__m128i*>(to), as<std::uint8_t>(value));
#endif
    asm volatile("" ::: "memory"); // Keeps the order, as above.
}

/// How far `address` is from the next multiple of `alignment`, a power of two.
inline Index bytes_to_alignment(const std::byte* address, Index alignment) {
    return static_cast<Index>(-reinterpret_cast<std::uintptr_t>(address)) & (alignment - 1);
}

} // namespace weft::detail::inline WEFT_ISA::simd
