#pragma once

#include <weft/core/index.hpp>

namespace weft {

/// A Gaussian's standard deviations, in pixels. Its mask reaches ceil(3 sigma) from the centre, unless told otherwise.
struct Sigma {
    constexpr explicit Sigma(double both) : Sigma(both, both) {}
    /// Two integers are an ImageSize.
    template <std::convertible_to<double> X, std::convertible_to<double> Y>
        requires(!std::integral<X> || !std::integral<Y>)
    constexpr explicit Sigma(X along_x, Y along_y) : x(static_cast<double>(along_x)), y(static_cast<double>(along_y)) {}

    /// A radius of 0 leaves its axis as it is.
    constexpr Sigma with_radius(Index along_x, Index along_y) const {
        Sigma cut = *this;
        cut.radius = {along_x, along_y};
        cut.has_radius = true;
        return cut;
    }
    constexpr Sigma with_radius(Index both) const { return with_radius(both, both); }

    friend constexpr bool operator==(const Sigma&, const Sigma&) = default;

    double x;
    double y;
    std::array<Index, 2> radius{};
    bool has_radius = false;
};

} // namespace weft
