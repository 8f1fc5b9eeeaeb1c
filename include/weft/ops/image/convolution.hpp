#pragma once

#include <weft/engine/stencil/byte_convolution.hpp>
#include <weft/engine/stencil/typed.hpp>
#include <weft/engine/strip/weighted_loops.hpp>
#include <weft/engine/strip/whole_weights.hpp>
#include <weft/simd/weighted_sums.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Divides sums of T exactly, toward zero, by a product with the reciprocal rounded up.
template <Integer T>
class SumDivisor {
public:
    explicit SumDivisor(const Taps& taps)
        : shift_(std::min(static_cast<int>(std::bit_width(taps.scale - 1)), bits)), is_one_(taps.scale == 1),
          is_small_(std::max<Index>(255 * taps.magnitude, taps.scale) < Index{1} << 20),
          reciprocal_(static_cast<Unsigned<sizeof(T)>>(
              taps.scale >> bits != 0 ? 0 : ((std::uint64_t{1} << (bits + shift_)) + taps.scale - 1) / taps.scale)),
          float_reciprocal_(static_cast<float>((1 + 0x1p-22) / taps.scale)) {}

    template <std::size_t N>
    WEFT_IN_LOOP Batch<T, N> operator()(const Batch<T, N>& sums) const {
        const auto divide = [&](simd::Register<T> sum) {
            auto magnitude = simd::unsigned_magnitude(sum);
            auto quotient =
                simd::shift_right(simd::multiply_high(magnitude + magnitude, decltype(magnitude)(reciprocal_)), shift_);
            return simd::with_sign(quotient, simd::shift_right(sum, bits));
        };
        if (is_one_) {
            return sums;
        }
        if constexpr (sizeof(T) == 4) {
            if (is_small_) {
                return per_register(
                    [&](auto sum) {
                        return simd::to_integer_in_range<Rounding::toward_zero>(simd::to_float(sum) *
                                                                                simd::Floats(float_reciprocal_));
                    },
                    sums);
            }
        }
        return per_register(divide, sums);
    }

private:
    static constexpr int bits = 8 * sizeof(T) - 1;

    int shift_;
    bool is_one_;
    /// Whether a float has the bits to spare for the same.
    bool is_small_;
    Unsigned<sizeof(T)> reciprocal_;
    float float_reciprocal_;
};

/// Sums in `Sum`: 16 bits for narrow taps on bytes, else 32.
template <class In, Integer Sum, class Out>
class Convolver {
public:
    using Input = In;
    using Output = Out;
    /// Enough to repay looking up each pair of taps.
    static constexpr std::size_t lanes = std::min<std::size_t>(8 * lanes_of<Sum>, 64);
    static constexpr std::size_t known_rows = 0;

    explicit Convolver(const void* taps)
        : taps_(*static_cast<const Taps*>(taps)), divisor_(taps_),
          ends_with_one_tap_(simd::weighs_taps_singly && taps_.pair_count > 0 &&
                             taps_.pairs[taps_.pair_count - 1].weights[1] == 0),
          pairs_(taps_.pairs.data(), taps_.pair_count - (ends_with_one_tap_ ? 1 : 0)) {}

    Batch<Out, lanes> operator()(const Neighbourhood<In, lanes>& around) const {
        auto sums = Batch<Sum, lanes>::broadcast(sizeof(Sum) == 2 ? simd::byte_sum_origin(taps_.sum) : 0);
        for (const TapPair& pair : pairs_) {
            add<true>(sums, around, pair);
        }
        if (ends_with_one_tap_) {
            add<false>(sums, around, taps_.pairs[pairs_.size()]);
        }
        if constexpr (sizeof(Sum) == 4) {
            return convert<Out>(join_registers<std::int16_t>(
                divisor_(sums), [](auto low, auto high) { return simd::unzip_saturating<std::int16_t>(low, high); }));
        } else if constexpr (sizeof(Out) == 1) {
            return bytes_of(divisor_(sums));
        } else {
            return in_byte_order(divisor_(sums));
        }
    }

private:
    template <bool Both>
    WEFT_IN_LOOP static void add(Batch<Sum, lanes>& sums, const Neighbourhood<In, lanes>& around, const TapPair& pair) {
        using Tap = std::conditional_t<sizeof(Sum) == 2, std::uint8_t, std::int16_t>;
        auto a = convert<Tap>(around(pair.dx[0], pair.row[0]));
        auto b = convert<Tap>(around(pair.dx[1], pair.row[1]));
        repeat_static<lanes / lanes_of<Sum>>([&](auto i) WEFT_IN_LOOP {
            auto& sum = sums.registers[i];
            if constexpr (sizeof(Sum) == 2) {
                sum = simd::add_weighted_bytes<i % 2, Both>(sum, a.registers[i / 2], b.registers[i / 2],
                                                            pair.byte_weights);
            } else {
                sum = simd::add_weighted_shorts<i % 2, Both>(sum, a.registers[i / 2], b.registers[i / 2], pair.weights);
            }
        });
    }

    const Taps& taps_;
    SumDivisor<Sum> divisor_;
    bool ends_with_one_tap_;
    std::span<const TapPair> pairs_;
};

template <class Out>
inline constexpr ConvolutionLoops convolution_loops{&stencil_loop<Convolver<std::uint8_t, std::int16_t, Out>>,
                                                    &stencil_loop<Convolver<std::uint8_t, std::int32_t, Out>>,
                                                    &stencil_loop<Convolver<std::uint8_t, std::int16_t, std::int16_t>>,
                                                    &stencil_loop<Convolver<std::int16_t, std::int32_t, Out>>};

template <class In, class Out, std::size_t Width, std::size_t Height>
struct ConvolutionStencil : StencilOf<In, Out> {
    static constexpr bool has_shorts = true;

    std::array<std::int16_t, Width * Height> mask;
    std::uint32_t scale;

    Passes passes(Arena& arena, const Outside& outside) const {
        if constexpr (has_byte_convolution(data_type_of<In>, data_type_of<Out>)) {
            return byte_convolution_passes(arena, convolution_loops<Out>, mask, {Width, Height}, scale, outside);
        } else {
            const WholeMask whole(mask, {Width, Height}, scale);
            using Wide = std::conditional_t<std::integral<In>, double, float>;
            return whole.passes(arena,
                                whole.outgrows_floats(data_type_of<In>) ? weighted_loops<In, Wide, Out>
                                                                        : weighted_loops<In, float, Out>,
                                outside);
        }
    }
    bool operator==(const ConvolutionStencil&) const = default;
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// The weighted sum over `scale`, exact for integers, toward zero and saturated to u8, u16, s16 or s32, or as a float.
/// The mask is row by row and not flipped. A scale of 0 stands for the magnitude of the weights' sum, or 1.
template <detail::SumElement Out, std::size_t Width, std::size_t Height = Width,
          DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
    requires(Width % 2 == 1 && Height % 2 == 1 && Width <= 9 && Height <= 9)
auto convolve(const A& image, const std::array<std::int16_t, Width * Height>& mask, std::uint32_t scale = 0,
              const Border& border = {}) {
    return detail::filter<Layout>(detail::ConvolutionStencil<detail::ElementOf<A>, Out, Width, Height>{{}, mask, scale},
                                  image, border);
}

} // namespace weft::inline WEFT_ISA
