#pragma once

#include <weft/core/sigma.hpp>
#include <weft/engine/strip/given_mask.hpp>
#include <weft/engine/strip/weighted.hpp>

// Turns the arguments of linear filters into passes. These are templates so that only their users compile them.
namespace weft::detail {

inline Fault check_weights(const View<const float, 2>& weights) {
    const Fault fault = check_mask(weights);
    for (Index k = 0; !fault && k < weights.extent(0) * weights.extent(1); ++k) {
        const auto [x, y] = std::pair(k % weights.extent(0), k / weights.extent(0));
        if (!std::isfinite(weights(x, y))) {
            return {"the mask's weight at ({},{}) is {real}; wanted a finite one", {x, y, real(weights(x, y))}};
        }
    }
    return fault;
}

/// For weights that check_weights accepts.
inline Terms terms_of(Arena& arena, const View<const float, 2>& weights, bool goes_down, DataType work) {
    const Index width = weights.extent(0);
    const std::span copy = arena.make<float>(static_cast<std::size_t>(width * weights.extent(1)));
    for (Index k = 0; float& weight : copy) {
        weight = weights(k % width, k / width);
        ++k;
    }
    return {arena, copy, width, goes_down, work};
}

/// A row of weights, and a column.
struct SeparableMask {
    std::span<const float> across;
    std::span<const float> down;
};

template <class T>
std::array<std::byte, 8> bytes_of_element(T value) {
    std::array<std::byte, 8> bytes{};
    std::memcpy(bytes.data(), &value, sizeof(T));
    return bytes;
}

/// One output for each of one or two masks of equal sides.
template <class = void>
Passes separable_passes(Arena& arena, const WeightedLoops& loops, std::span<const SeparableMask> masks,
                        const Outside& outside) {
    const MaskSize sides{std::ssize(masks[0].across), std::ssize(masks[0].down)};
    std::array<WeightedSums, 2> sums;
    for (std::size_t k = 0; k < masks.size(); ++k) {
        const View<const float, 2> row(masks[k].across.data(), {sides.width, 1});
        const View<const float, 2> column(masks[k].down.data(), {1, sides.height});
        for (const Fault& fault : {sides.fault(), check_weights(row), check_weights(column)}) {
            if (fault) {
                return fault;
            }
        }
        const Terms down = terms_of(arena, column, true, loops.work);
        const double constant = outside.constant * down.total;
        sums[k] = {down, terms_of(arena, row, false, loops.work),
                   loops.work == DataType::S32 ? bytes_of_element(static_cast<std::int32_t>(constant))
                                               : bytes_of_element(static_cast<float>(constant))};
    }
    return {arena, WeightedPass(loops, sides, std::span(sums).first(masks.size()), 1, 0, outside)};
}

template <class = void>
Passes mask_passes(Arena& arena, const WeightedLoops& loops, const View<const float, 2>& weights, double divisor,
                   const Outside& outside) {
    if (const Fault fault = check_weights(weights)) {
        return fault;
    }
    const MaskSize sides{weights.extent(0), weights.extent(1)};
    const WeightedSums sums{{}, terms_of(arena, weights, false, loops.work)};
    return {arena, WeightedPass(loops, sides, {&sums, 1}, divisor, 0, outside)};
}

inline Fault check_sigma(const Sigma& sigmas, std::size_t axis) {
    constexpr Index most = longest_mask / 2;
    const double sigma = axis == 0 ? sigmas.x : sigmas.y;
    if (!(sigma > 0) || std::isinf(sigma)) {
        return {"sigma is {real}; wanted a finite number above 0", {real(sigma)}};
    }
    if (const Index radius = sigmas.radius[axis]; radius < 0 || radius > most) {
        return {"the radius is {}; wanted 0 to {}", {radius, most}};
    }
    return !sigmas.has_radius && 3 * sigma > most
               ? Fault{"sigma is {real}; wanted at most {}, or a radius", {real(sigma), most / 3}}
               : Fault{};
}

/// They add up to 1.
inline std::span<float> gaussian_weights(Arena& arena, const Sigma& sigmas, std::size_t axis) {
    const double sigma = axis == 0 ? sigmas.x : sigmas.y;
    const Index radius = sigmas.has_radius ? sigmas.radius[axis] : static_cast<Index>(std::ceil(3 * sigma));
    const auto bell = [&](Index k) {
        // Further out, a weight adds nothing but the cost of denormal numbers.
        const double distance = static_cast<double>(k - radius) / sigma;
        return std::abs(distance) > 9 ? 0 : std::exp(-0.5 * distance * distance);
    };
    const std::span weights = arena.make<float>(static_cast<std::size_t>(2 * radius + 1));
    double total = 0;
    for (Index k = 0; k < std::ssize(weights); ++k) {
        total += bell(k);
    }
    for (Index k = 0; float& weight : weights) {
        weight = static_cast<float>(bell(k++) / total);
    }
    return weights;
}

/// Uses up symmetric weights that add up to 1. Rounding their running sum to 15 bits keeps the total exact.
inline Terms fixed_point_terms(Arena& arena, std::span<float> weights, bool goes_down) {
    const std::size_t radius = weights.size() / 2;
    double sum = 0;
    for (std::size_t k = 0; k < radius; ++k) {
        const double before = std::round(sum);
        sum += 0x1p15 * weights[k];
        weights[k] = weights[2 * radius - k] = static_cast<float>(std::round(sum) - before);
    }
    weights[radius] = static_cast<float>(0x1p15 - 2 * std::round(sum));
    return {arena, weights, goes_down ? 1 : std::ssize(weights), goes_down, DataType::S16};
}

/// `fixed_point` has the loops of bytes, or is null.
template <class = void>
Passes gaussian_passes(Arena& arena, const WeightedLoops& loops, const WeightedLoops* fixed_point, const Sigma& sigma,
                       const Outside& outside) {
    std::array<std::span<float>, 2> weights;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        if (const Fault fault = check_sigma(sigma, axis)) {
            return fault;
        }
        weights[axis] = gaussian_weights(arena, sigma, axis);
    }
    if (arena.is_full()) {
        return {};
    }
    // Each term is rounded, so wider masks would lose too much.
    constexpr Index longest_fixed = 41;
    const MaskSize sides{std::ssize(weights[0]), std::ssize(weights[1])};
    if (fixed_point == nullptr || std::max(sides.width, sides.height) > longest_fixed) {
        return separable_passes(arena, loops, std::array{SeparableMask{weights[0], weights[1]}}, outside);
    }
    // Each product is rounded down, and so is half a step too low on average.
    const Terms down = fixed_point_terms(arena, weights[1], true);
    const auto constant =
        static_cast<std::int16_t>(fixed_point_of(static_cast<int>(outside.constant)) - down.count() / 2);
    const WeightedSums sums{down, fixed_point_terms(arena, weights[0], false), bytes_of_element(constant)};
    const Index lost = (down.count() + sums.across.count()) / 2;
    return {arena, WeightedPass(*fixed_point, sides, {&sums, 1}, 1, static_cast<double>(lost), outside)};
}

#ifdef WEFT_LINKED
extern template Passes separable_passes(Arena&, const WeightedLoops&, std::span<const SeparableMask>, const Outside&);
extern template Passes mask_passes(Arena&, const WeightedLoops&, const View<const float, 2>&, double, const Outside&);
extern template Passes gaussian_passes(Arena&, const WeightedLoops&, const WeightedLoops*, const Sigma&,
                                       const Outside&);
#endif

} // namespace weft::detail
