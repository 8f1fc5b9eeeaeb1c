#pragma once

#include <weft/engine/stencil/masks.hpp>
#include <weft/engine/strip/linear.hpp>

// Small masks of integers on images of any type. On integers their sums are exact.
namespace weft::detail {

template <std::size_t Size>
constexpr std::array<float, Size> weights_over(const std::array<int, Size>& weights, int divisor = 1) {
    std::array<float, Size> floats{};
    for (std::size_t k = 0; k < Size; ++k) {
        floats[k] = static_cast<float>(weights[k]) / static_cast<float>(divisor);
    }
    return floats;
}

/// Floats hold these sums of 16-bit values exactly.
template <std::size_t Size>
Passes binomial_passes(Arena& arena, const WeightedLoops& loops, const Outside& outside) {
    constexpr std::array weights = weights_over(binomial_weights<Size>, 1 << (Size - 1));
    return separable_passes(arena, loops, std::array{SeparableMask{weights, weights}}, outside);
}

/// What a gradient or Laplacian of this size gives. It cannot overflow.
constexpr DataType derivative_type(DataType input, std::size_t size) {
    const DataType whole = input == DataType::U8 && size <= 5 ? DataType::S16 : DataType::S32;
    return input == DataType::F32 ? input : whole;
}

/// What it is added up in. At size 7, sums of 16-bit values outgrow a float.
constexpr DataType derivative_work(DataType input, std::size_t size) {
    return size_of(input) == 2 && size > 5 ? DataType::S32 : DataType::F32;
}

template <std::size_t Size>
Passes gradient_passes(Arena& arena, const WeightedLoops& loops, const GradientWeights<Size>& weights, Direction along,
                       const Outside& outside) {
    const std::array difference = weights_over(weights.difference);
    const std::array smoothing = weights_over(weights.smoothing);
    const std::array masks{SeparableMask{difference, smoothing}, SeparableMask{smoothing, difference}};
    return separable_passes(arena, loops,
                            std::span(masks).subspan(along == Direction::y ? 1 : 0, along == Direction::both ? 2 : 1),
                            outside);
}

/// A mask of sides up to longest_stencil, row by row, and what its sum is divided by.
class WholeMask {
public:
    /// A scale of 0 stands for the magnitude of the weights' sum, or 1.
    WholeMask(std::span<const std::int16_t> mask, MaskSize sides, std::uint32_t scale) : sides_(sides) {
        Index sum = 0;
        for (std::size_t k = 0; k < mask.size(); ++k) {
            weights_[k] = mask[k];
            sum += mask[k];
            magnitude_ += magnitude_of(mask[k]);
        }
        scale_ = scale == 0 ? std::max<Index>(magnitude_of(sum), 1) : scale;
    }

    /// Whether the sums and the scale are too large for a float to be exact.
    bool outgrows_floats(DataType input) const {
        return input != DataType::F32 && std::max(magnitude_ << (8 * size_of(input)), scale_) > Index{1} << 24;
    }

    template <class Unused = void>
    Passes passes(Arena& arena, const WeightedLoops& loops, const Outside& outside) const {
        return mask_passes<Unused>(arena, loops, {weights_.data(), {sides_.width, sides_.height}},
                                   static_cast<double>(scale_), outside);
    }

private:
    std::array<float, longest_stencil * longest_stencil> weights_{};
    MaskSize sides_;
    Index magnitude_ = 0;
    Index scale_;
};

} // namespace weft::detail
