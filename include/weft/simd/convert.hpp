#pragma once

#include <weft/core/overflow.hpp>
#include <weft/simd/batch.hpp>
#include <weft/simd/half.hpp>

// Whole batches from one element type to another.
namespace weft::detail::inline WEFT_ISA {

/// Makes two registers of To from each of the batch's, with widen_half(half, register).
template <class To, class From, std::size_t N, class WidenHalf>
WEFT_IN_LOOP inline Batch<To, N> split_registers(const Batch<From, N>& batch, WidenHalf widen_half) {
    return {generate<Batch<To, N>::register_count>([&](std::size_t i) {
        auto lanes = batch.registers[i / 2];
        return i % 2 == 0 ? widen_half(std::integral_constant<std::size_t, 0>{}, lanes)
                          : widen_half(std::integral_constant<std::size_t, 1>{}, lanes);
    })};
}

/// Makes one register of To from each two of the batch's, with narrow(low, high).
template <class To, class From, std::size_t N, class Narrow>
WEFT_IN_LOOP inline Batch<To, N> join_registers(const Batch<From, N>& batch, Narrow narrow) {
    return {generate<Batch<To, N>::register_count>([&](std::size_t i) WEFT_IN_LOOP {
        return narrow(batch.registers[2 * i], batch.registers[(2 * i + 1) % Batch<From, N>::register_count]);
    })};
}

template <std::size_t Size, std::size_t From, std::size_t N>
WEFT_IN_LOOP inline Mask<Size, N> resize_mask(const Mask<From, N>& mask) {
    if constexpr (From == Size) {
        return mask;
    } else if constexpr (From < Size) {
        return resize_mask<Size>(Mask<From * 2, N>{split_registers<Signed<From * 2>>(
            mask.lanes, [](auto half, auto lanes) { return simd::widen_mask<half>(lanes); })});
    } else {
        return resize_mask<Size>(Mask<From / 2, N>{join_registers<Signed<From / 2>>(
            mask.lanes, [](auto low, auto high) { return simd::narrow_mask(low, high); })});
    }
}

/// A Batch as it is; a Mask as u8.
template <class Value>
WEFT_IN_LOOP inline auto as_batch(const Value& value) {
    if constexpr (is_mask<Value>) {
        return reinterpret_batch<std::uint8_t>(resize_mask<1>(value).lanes);
    } else {
        return value;
    }
}

/// Integers of 8 or 16 bits less an offset, as floats. Below the exponent of 2^23 an integer's bits count in ones, so
/// a shuffle and one subtraction do it, and those run on more pipes than a conversion.
template <Integer T, std::size_t N>
    requires(sizeof(T) < 4)
WEFT_IN_LOOP inline Batch<float, N> floats_from_codes(const Batch<T, N>& codes, std::int32_t offset) {
    using Code = Unsigned<sizeof(T)>;
    constexpr T least = std::numeric_limits<T>::min();
    auto above_least = per_register([](auto lanes) { return simd::as<Code>(lanes ^ simd::Register<T>(least)); }, codes);
    simd::Floats origin(0x1p23F + static_cast<float>(offset - least));
    constexpr std::uint16_t exponent = 0x4B00;
    if constexpr (sizeof(T) == 2) {
        return split_registers<float>(above_least, [&](auto half, auto lanes) {
            simd::Bytes exponents = simd::as<std::uint8_t>(simd::Register<std::uint16_t>(exponent));
            return simd::as<float>(
                       simd::zip<2, half>(simd::in_register_order(simd::as<std::uint8_t>(lanes)), exponents)) -
                   origin;
        });
    } else {
        return {generate<Batch<float, N>::register_count>([&](std::size_t i) WEFT_IN_LOOP {
            return simd::as<float>(simd::widen_twice(above_least.registers[i / 4], exponent)[i % 4]) - origin;
        })};
    }
}

/// Whole registers of bytes, with change(register) applied to the values while they have 16 bits.
template <Integer To, std::size_t N, class Change = std::identity>
    requires(sizeof(To) == 1 && N >= lanes_of<To>)
WEFT_IN_LOOP inline Batch<To, N> bytes_from_words(const Batch<std::int32_t, N>& words, Change change = {}) {
    return {generate<Batch<To, N>::register_count>([&](std::size_t i) WEFT_IN_LOOP {
        return simd::narrow_twice<To>(generate<4>([&](std::size_t k) { return words.registers[4 * i + k]; }), change);
    })};
}

/// The nearest value that To holds. Floats round to integers by `Mode`, and NaN gives 0.
template <class To, Rounding Mode = Rounding::toward_zero, class From, std::size_t N>
WEFT_IN_LOOP inline Batch<To, N> convert(const Batch<From, N>& batch) {
    if constexpr (std::same_as<To, From>) {
        return batch;
    } else if constexpr (Half<From>) {
        return convert<To, Mode>(
            split_registers<float>(batch, [](auto half, auto lanes) { return simd::widen_halves<From, half>(lanes); }));
    } else if constexpr (Half<To>) {
        return join_registers<To>(convert<float>(batch),
                                  [](auto low, auto high) { return simd::narrow_floats<To>(low, high); });
    } else if constexpr (std::same_as<From, float>) {
        return convert<To>(per_register([](auto lanes) { return simd::to_integer<To, Mode>(lanes); }, batch));
    } else if constexpr (std::same_as<To, float> && sizeof(From) < 4 &&
                         (WEFT_NEON || (sizeof(From) == 1 && N >= lanes_of<From>))) {
        return floats_from_codes(batch, 0);
    } else if constexpr (std::same_as<To, float>) {
        using Whole = std::conditional_t<sizeof(From) == 4, From, std::int32_t>;
        return per_register([](auto lanes) { return simd::to_float(lanes); }, convert<Whole>(batch));
    } else if constexpr (sizeof(To) == sizeof(From)) {
        return reinterpret_batch<To>(per_register([](auto lanes) { return simd::clamp_to<To>(lanes); }, batch));
    } else if constexpr (sizeof(To) > sizeof(From)) {
        auto wide =
            split_registers<simd::Wider<From>>(batch, [](auto half, auto lanes) { return simd::widen<half>(lanes); });
        if constexpr (std::is_unsigned_v<From> && sizeof(To) == 2 * sizeof(From)) {
            return reinterpret_batch<To>(wide);
        } else {
            return convert<To>(wide);
        }
    } else if constexpr (!WEFT_NEON && std::same_as<From, std::int32_t> && sizeof(To) == 1 && N >= lanes_of<To>) {
        return bytes_from_words<To>(batch);
    } else {
        using Next = std::conditional_t<2 * sizeof(To) == sizeof(From), To, simd::Narrower<From>>;
        return convert<To>(
            join_registers<Next>(batch, [](auto low, auto high) { return simd::narrow_saturating<Next>(low, high); }));
    }
}

/// Between integers, by the rule for what does not fit.
template <Integer To, Overflow Rule, Integer From, std::size_t N>
WEFT_IN_LOOP inline Batch<To, N> resize_integers(const Batch<From, N>& batch) {
    if constexpr (Rule == Overflow::saturate) {
        return convert<To>(batch);
    } else if constexpr (sizeof(To) >= sizeof(From)) {
        return reinterpret_batch<To>(convert<Resized<From, sizeof(To)>>(batch));
    } else {
        return resize_integers<To, Rule>(join_registers<simd::Narrower<From>>(
            batch, [](auto low, auto high) { return simd::narrow_wrapping(low, high); }));
    }
}

} // namespace weft::detail::inline WEFT_ISA
