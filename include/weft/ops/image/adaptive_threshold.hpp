#pragma once

#include <weft/ops/elementwise/comparison.hpp>
#include <weft/ops/image/blur.hpp>

namespace weft::detail::inline WEFT_ISA {

/// pixel - mean > -offset, in a type that holds the difference.
template <class T>
class AboveMean {
public:
    constexpr explicit AboveMean(double offset) : fault(check_threshold_offset(offset)) {
        constexpr double most = std::numeric_limits<Difference>::max();
        const double limit = fault ? 0 : std::clamp(-offset, -most, most);
        limit_ = static_cast<Difference>(limit);
        // A whole difference is above a fraction if it is above its floor.
        limit_ = std::integral<T> && limit_ > limit ? static_cast<Difference>(limit_ - 1) : limit_;
    }

    template <std::size_t N>
    auto operator()(const Batch<T, N>& pixels, const Batch<T, N>& means) const {
        return per_register([](auto a, auto b) { return a - b; }, convert<Difference>(pixels),
                            convert<Difference>(means)) > Batch<Difference, N>::broadcast(limit_);
    }
    bool operator==(const AboveMean& other) const { return limit_ == other.limit_; }

    Fault fault;

private:
    using Difference = std::conditional_t<std::integral<T>, Signed<2 * sizeof(T)>, float>;

    Difference limit_{};
};

template <class A, class Mean>
constexpr auto above_mean(const A& image, const Mean& mean, double offset) {
    return apply_operation(AboveMean<ElementOf<A>>(offset), image, mean);
}

} // namespace weft::detail::inline WEFT_ISA

// u8 255 where a pixel is above the mean around it less `offset`, else 0; `!` of it marks the dark ones. The mean is
// that of `box_blur` or `gaussian_blur`, in the image's type.
namespace weft::inline WEFT_ISA {

template <DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
auto adaptive_threshold(const A& image, ImageSize box, double offset, const Border& border = {}) {
    return detail::above_mean(image, weft::box_blur<Rounding::nearest_away, Layout>(image, box, border), offset);
}

template <DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
auto adaptive_threshold(const A& image, const Sigma& sigma, double offset, const Border& border = {}) {
    return detail::above_mean(image, weft::gaussian_blur<Layout>(image, sigma, border), offset);
}

} // namespace weft::inline WEFT_ISA
