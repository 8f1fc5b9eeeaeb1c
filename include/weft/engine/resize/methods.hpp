#pragma once

#include <weft/engine/resize/halving.hpp>
#include <weft/engine/resize/linear.hpp>
#include <weft/engine/resize/nearest.hpp>
#include <weft/engine/resize/weighted.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class In, class Out>
inline constexpr ResizeMethods weighted_methods{&weighted_method<In, Out>, &weighted_method<In, float, !Integer<Out>>,
                                                &weighted_method<float, Out>};

/// For the interpolations.
template <class In, class Out = In>
inline constexpr ResizeMethods resize_methods = [] {
    ResizeMethods methods = weighted_methods<In, Out>;
    if constexpr (std::same_as<In, Out>) {
        methods.nearest = &nearest_method<>;
        if constexpr (sizeof(In) == 1) {
            methods.linear = &linear_method<In>;
        }
    }
    return methods;
}();

/// For the steps of pyramids.
template <class T>
inline constexpr ResizeMethods pyramid_methods = [] {
    ResizeMethods methods = weighted_methods<T, T>;
    if constexpr (std::same_as<T, std::uint8_t>) {
        methods.halving = &halving_method<>;
    }
    return methods;
}();

} // namespace weft::detail::inline WEFT_ISA
