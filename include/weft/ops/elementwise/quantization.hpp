#pragma once

#include <weft/core/quantization.hpp>
#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/simd/divisor.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class T>
concept Code = Integer<T> && sizeof(T) < 4;

template <Code T>
constexpr Fault check_quantization(float scale, std::int32_t offset) {
    if (!is_valid_scale(scale)) {
        return {"a scale is {real}; wanted a finite number above 0", {real(scale)}};
    }
    constexpr Index limit = largest_offset(sizeof(T));
    return is_valid_offset(offset, sizeof(T)) ? Fault{}
                                              : Fault{"an offset is {}; wanted {} to {}", {offset, -limit, limit}};
}

struct Dequantize {
    Fault fault;
    float scale;
    std::int32_t offset;

    template <class Codes>
    WEFT_IN_LOOP auto operator()(const Codes& codes) const {
        return floats_from_codes(codes, offset) * scale;
    }
};

/// steps + offset, saturating.
template <Code To, std::size_t N, class Sum>
WEFT_IN_LOOP inline Batch<To, N> codes_from_steps(const Batch<std::int32_t, N>& steps, Sum offset) {
    if constexpr (sizeof(To) == 1 && N >= lanes_of<To>) {
        return bytes_from_words<To>(
            steps, [&](simd::Register<Sum> lanes) { return simd::add(lanes, simd::Register<Sum>(offset)); });
    } else {
        return convert<To>(convert<Sum>(steps) + offset);
    }
}

template <Code To, Rounding Mode>
struct Quantize {
    using Sum = Signed<2 * sizeof(To)>;

    Divisor divisor;
    Sum offset;
    Fault fault;

    template <std::size_t N>
    WEFT_IN_LOOP Batch<To, N> operator()(const Batch<float, N>& reals) const {
        return codes_from_steps<To>(to_small_integers<Mode>(divisor.divide<Mode, (sizeof(To) > 1)>(reals)), offset);
    }
};

template <Code To, Rounding Mode>
inline constexpr auto quantized_each = [](const auto& reals, const auto& scales, const auto& offsets) {
    const auto steps_of = [](simd::Floats real, simd::Floats scale) { return simd::quotient(real, scale); };
    return convert<To>(to_small_integers<Mode>(per_register(steps_of, reals, scales)) + offsets);
};

inline constexpr auto dequantized_each = []<class Codes>(const Codes& codes, const auto& scales, const auto& offsets) {
    auto words = convert<std::int32_t>(codes);
    if constexpr (sizeof(typename Codes::value_type) == 4) {
        // The difference may leave 32 bits. Both parts of it are exact as floats.
        auto low = per_register([](simd::Integers code) { return code & simd::Integers(0xFFFF); }, words);
        return (convert<float>(words - low) + convert<float>(low - offsets)) * scales;
    } else {
        return convert<float>(words - offsets) * scales;
    }
};

/// As floats. Constants are checked here.
template <class Scales>
constexpr auto checked_scales(const Scales& scales) {
    auto floats = adapt<float>(scales);
    if constexpr (facts<Scales>.kind == NodeKind::along) {
        for (const float scale : floats.values) {
            floats.fault = floats.fault ? floats.fault : check_quantization<std::uint8_t>(scale, 0);
        }
    }
    return floats;
}

/// Scales and offsets that broadcast against A.
template <class A, class Scales, class Offsets>
concept QuantizationFor = (Expression<Scales> || is_batch<Scales>) && Reals<Scales> && Operand<Offsets> &&
                          std::integral<ElementOf<Offsets>> && SameRank<A, Scales, Offsets>;

} // namespace weft::detail::inline WEFT_ISA

// A code q of 8 or 16 bits stands for (q - offset) * scale. A scale is finite and above 0, and an offset within 16384
// (8 bits) or 65536 of 0; others fail `assign`. A quantised operation is quantize(operation(dequantize(...))).
namespace weft::inline WEFT_ISA {

/// clamp(round(a / scale) + offset), with a true division. NaN gives the offset. ONNX rounds nearest_even.
template <detail::Code To, Rounding Mode = Rounding::nearest_away, class A>
    requires Reals<A>
constexpr auto quantize(const A& a, float scale, std::int32_t offset = 0) {
    using Operation = detail::Quantize<To, Mode>;
    const detail::Fault fault = detail::check_quantization<To>(scale, offset);
    using Limits = std::numeric_limits<To>;
    const std::int32_t zero = fault ? 0 : offset;
    const auto reach = static_cast<std::uint32_t>(std::max(Limits::max() - zero, zero - Limits::min()) + 1);
    return detail::apply_to_common(Operation{{scale, reach}, static_cast<typename Operation::Sum>(offset), fault}, a);
}

/// With a scale and an offset for each index of an axis: an `along`, or a view that is 1 long on the other axes.
/// Only the scales of an `along` are checked.
template <detail::Code To, Rounding Mode = Rounding::nearest_away, class A, class Scales, class Offsets = int>
    requires Reals<A> && detail::QuantizationFor<A, Scales, Offsets>
constexpr auto quantize(const A& a, const Scales& scales, const Offsets& offsets = 0) {
    return detail::apply_operation(detail::quantized_each<To, Mode>, detail::adapt<float>(a),
                                   detail::checked_scales(scales), detail::adapt<std::int32_t>(offsets));
}

/// The same the other way, also for codes of s32.
template <class A, class Scales, class Offsets = int>
    requires Integers<A> && (!ElementsAre<A, std::uint32_t>) && detail::QuantizationFor<A, Scales, Offsets>
constexpr auto dequantize(const A& a, const Scales& scales, const Offsets& offsets = 0) {
    return detail::apply_operation(detail::dequantized_each, a, detail::checked_scales(scales),
                                   detail::adapt<std::int32_t>(offsets));
}

/// Gives `float`.
template <class A>
    requires Integers<A> && detail::Code<detail::ElementOf<A>>
constexpr auto dequantize(const A& a, float scale, std::int32_t offset = 0) {
    const detail::Fault fault = detail::check_quantization<detail::ElementOf<A>>(scale, offset);
    return detail::apply_operation(detail::Dequantize{fault, scale, fault ? 0 : offset}, a);
}

} // namespace weft::inline WEFT_ISA
