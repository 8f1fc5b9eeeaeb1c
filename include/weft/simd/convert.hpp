#pragma once

#include <weft/simd/batch.hpp>
#include <weft/simd/floating.hpp>
#include <weft/simd/resize.hpp>

// Whole batches from one element type to another.
namespace weft::detail::inline WEFT_ISA {

/// Makes two registers of To from each of the batch's, with widen_half(half, register).
template <class To, class From, std::size_t N, class WidenHalf>
[[gnu::always_inline]] inline Batch<To, N> split_registers(const Batch<From, N>& batch, WidenHalf widen_half) {
    return {generate<Batch<To, N>::register_count>([&](std::size_t i) {
        auto lanes = batch.registers[i / 2];
        return i % 2 == 0 ? widen_half(std::integral_constant<std::size_t, 0>{}, lanes)
                          : widen_half(std::integral_constant<std::size_t, 1>{}, lanes);
    })};
}

/// Makes one register of To from each two of the batch's, with narrow(low, high).
template <class To, class From, std::size_t N, class Narrow>
[[gnu::always_inline]] inline Batch<To, N> join_registers(const Batch<From, N>& batch, Narrow narrow) {
    return {generate<Batch<To, N>::register_count>([&](std::size_t i) __attribute__((always_inline)) {
        return narrow(batch.registers[2 * i], batch.registers[(2 * i + 1) % Batch<From, N>::register_count]);
    })};
}

template <std::size_t Size, std::size_t From, std::size_t N>
[[gnu::always_inline]] inline Mask<Size, N> resize_mask(const Mask<From, N>& mask) {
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
[[gnu::always_inline]] inline auto as_batch(const Value& value) {
    if constexpr (is_mask<Value>) {
        return reinterpret_batch<std::uint8_t>(resize_mask<1>(value).lanes);
    } else {
        return value;
    }
}

/// The nearest value that To holds. Floats round to integers by `Mode`, and NaN gives 0.
template <Number To, Rounding Mode = Rounding::toward_zero, Number From, std::size_t N>
[[gnu::always_inline]] inline Batch<To, N> convert(const Batch<From, N>& batch) {
    if constexpr (std::same_as<To, From>) {
        return batch;
    } else if constexpr (std::same_as<From, float>) {
        using Whole = std::conditional_t<sizeof(To) == 4, To, std::int32_t>;
        return convert<To>(per_register([](auto lanes) { return simd::to_integer<Whole, Mode>(lanes); }, batch));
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
    } else {
        using Next = std::conditional_t<2 * sizeof(To) == sizeof(From), To, simd::Narrower<From>>;
        return convert<To>(
            join_registers<Next>(batch, [](auto low, auto high) { return simd::narrow_saturating<Next>(low, high); }));
    }
}

} // namespace weft::detail::inline WEFT_ISA
