#pragma once

#include <weft/engine/detection/decoding.hpp>
#include <weft/simd/math/exponential.hpp>

namespace weft::detail::inline WEFT_ISA {

/// The centres and the sizes of boxes along one axis.
WEFT_IN_LOOP inline std::array<simd::Floats, 2> centres_and_sizes(simd::Floats a, simd::Floats b, BoxFormat format) {
    using simd::Floats;
    if (format == BoxFormat::centre_and_size) {
        return {a, b};
    }
    Floats near = format == BoxFormat::any_corners ? simd::minimum(a, b) : a;
    Floats size = format == BoxFormat::any_corners ? simd::without_sign(b - a) : b - a;
    size = format == BoxFormat::inclusive_corners ? size + Floats(1.0F) : size;
    return {simd::multiply_add<false>(size, Floats(0.5F), near), size};
}

/// A DecodingLoop. No step is fused, so every instruction set has the same bits.
template <class = void>
[[gnu::flatten]] void decode_planes(const DecodingPlan& plan, BoxPlanes& boxes, const BoxPlanes& deltas, Index count) {
    using namespace simd;
    const BoxCoding coding = plan.coding;
    Floats shortening(coding.format == BoxFormat::inclusive_corners && !plan.widens ? 1.0F : 0.0F);
    Floats output_unit(plan.output_unit);
    const ImagePoint far = coding.far_corner.value_or(ImagePoint());
    const auto over = [](const float* values, float divisor) WEFT_IN_LOOP {
        return divisor == 1 ? Floats::load_unaligned(values)
                            : quotient(Floats::load_unaligned(values), Floats(divisor));
    };
    for (std::size_t axis = 0; axis < 2; ++axis) {
        Floats end(static_cast<float>(axis == 0 ? far.x : far.y));
        const auto store = [&](float* to, Floats corners) WEFT_IN_LOOP {
            corners = coding.far_corner ? minimum(maximum(corners, Floats(0.0F)), end) : corners;
            (corners * output_unit).store_unaligned(to);
        };
        for (std::size_t k = 0; std::cmp_less(k, count); k += Floats::size) {
            float* const first = &boxes.planes[axis][k];
            float* const second = &boxes.planes[axis + 2][k];
            auto box = centres_and_sizes(over(first, plan.input_unit), over(second, plan.input_unit), coding.format);
            Floats centre = multiply_add<false>(over(&deltas.planes[axis][k], coding.weights[axis]), box[1], box[0]);
            Floats growth = at_most(over(&deltas.planes[axis + 2][k], coding.weights[axis + 2]),
                                    std::min(coding.largest_growth, 89.0F));
            Floats half = rounded_product(rounded_product(bounded_exponential<false>(growth), box[1]), Floats(0.5F));
            store(first, centre - half);
            store(second, centre + half - shortening);
        }
    }
}

} // namespace weft::detail::inline WEFT_ISA
