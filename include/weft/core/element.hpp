#pragma once

#include <complex>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace weft {

/// An IEEE 754 binary16 number, held as its bits.
struct Float16 {
    std::uint16_t bits;
    friend constexpr bool operator==(Float16, Float16) = default;
};

/// The upper half of a float, held as its bits.
struct BFloat16 {
    std::uint16_t bits;
    friend constexpr bool operator==(BFloat16, BFloat16) = default;
};

/// A packed 3-byte pixel.
struct Rgb888 {
    std::uint8_t r, g, b;
    friend constexpr bool operator==(Rgb888, Rgb888) = default;
};

/// A complex sample as radios deliver it: in phase, then quadrature.
struct ComplexInt16 {
    std::int16_t real, imag;
    friend constexpr bool operator==(ComplexInt16, ComplexInt16) = default;
};

/// What a view can hold: anything that may be moved as bytes.
template <class T>
concept Element = std::is_trivially_copyable_v<T> && !std::is_volatile_v<T>;

namespace detail {

template <class T, class... Choices>
concept OneOf = (std::same_as<T, Choices> || ...);

} // namespace detail

/// The integer elements that arithmetic takes.
template <class T>
concept Integer = detail::OneOf<T, std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t, std::int32_t>;

/// The elements that registers compute in.
template <class T>
concept Number = Integer<T> || std::same_as<T, float>;

/// The 16-bit floats, on which each operation is computed in `float` and rounded back.
template <class T>
concept Half = detail::OneOf<T, Float16, BFloat16>;

namespace detail {

template <std::size_t Size>
using Unsigned = std::conditional_t<
    Size == 1, std::uint8_t,
    std::conditional_t<Size == 2, std::uint16_t, std::conditional_t<Size == 4, std::uint32_t, std::uint64_t>>>;

template <std::size_t Size>
using Signed = std::make_signed_t<Unsigned<Size>>;

/// The integer of `Size` bytes with T's signedness.
template <class T, std::size_t Size>
using Resized = std::conditional_t<std::is_signed_v<T>, Signed<Size>, Unsigned<Size>>;

} // namespace detail
} // namespace weft
