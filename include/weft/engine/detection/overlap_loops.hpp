#pragma once

#include <weft/engine/detection/key_loops.hpp>
#include <weft/engine/detection/overlaps.hpp>
#include <weft/simd/math/exponential.hpp>

// No step is fused, so every instruction set keeps the same boxes.
namespace weft::detail::inline WEFT_ISA {

/// Of a box with one register of a group.
struct Overlap {
    WEFT_IN_LOOP Overlap(const BoxGroup& group, std::size_t number, const AreaBox& box) {
        using simd::Floats;
        const auto load = [&](const auto& numbers) {
            return Floats::load_unaligned(numbers.data() + number * key_lanes);
        };
        const auto side = [&](std::size_t near) WEFT_IN_LOOP {
            return xsimd::max(xsimd::min(load(group.corners[near + 2]), Floats(box.corners[near + 2])) -
                                  xsimd::max(load(group.corners[near]), Floats(box.corners[near])),
                              Floats(0.0F));
        };
        shared = simd::rounded_product(side(0), side(1));
        joined = load(group.areas) + Floats(box.area) - shared;
    }

    /// A hull's may otherwise pass 1.
    WEFT_IN_LOOP simd::Floats ratio() const { return simd::at_most(simd::quotient(shared, joined), 1); }

    simd::Floats shared;
    simd::Floats joined;
};

WEFT_IN_LOOP inline simd::Floats soft_weights(simd::Floats ratio, const OverlapRule& rule) {
    using simd::Floats;
    if (rule.softening == Softening::gaussian) {
        return simd::bounded_exponential<false>(
            simd::quotient(simd::rounded_product(ratio, ratio), Floats(-rule.sigma)));
    }
    return rule.softening == Softening::linear ? Floats(1.0F) - ratio : Floats(0.0F);
}

template <class = void>
[[gnu::flatten, gnu::noinline]] std::uint32_t find_overlaps(const BoxGroup& group, const AreaBox& box,
                                                            const OverlapRule& rule, float* weights) {
    auto ratios =
        generate<registers_in_block>([&](std::size_t k) WEFT_IN_LOOP { return Overlap(group, k, box).ratio(); });
    const std::uint32_t bits = simd::lane_bits(generate<registers_in_block>(
        [&](std::size_t k) { return simd::less(simd::Floats(rule.threshold), ratios[k]); }));
    if (bits != 0 && rule.softening != Softening::none) {
        repeat<registers_in_block>([&](std::size_t k) WEFT_IN_LOOP {
            soft_weights(ratios[k], rule).store_unaligned(weights + k * key_lanes);
        });
    }
    return bits;
}

template <class Void = void>
[[gnu::flatten]] bool has_overlap(std::span<const BoxGroup> groups, const AreaBox& given, float threshold) {
    using simd::Floats;
    const AreaBox box = given;
    // Dividing is slow, so it waits for a product to come near.
    Floats nearly(0.99F * threshold);
    for (const BoxGroup& group : groups) {
        simd::Integers is_near(0);
        repeat<registers_in_block>([&](std::size_t k) WEFT_IN_LOOP {
            Overlap overlap(group, k, box);
            is_near |=
                simd::less_equal(overlap.joined * nearly, overlap.shared) & simd::less(Floats(0.0F), overlap.shared);
        });
        if (simd::any_lane(is_near) && find_overlaps<Void>(group, given, {threshold}, nullptr) != 0) {
            return true;
        }
    }
    return false;
}

template <class Void = void>
inline constexpr OverlapLoops overlap_loops{has_overlap<Void>, find_overlaps<Void>};

} // namespace weft::detail::inline WEFT_ISA
