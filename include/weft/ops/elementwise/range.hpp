#pragma once

#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/ops/elementwise/cast.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class T, class Positions, class Value>
constexpr auto steps_from(Value start, Value step, const Positions& positions) {
    if constexpr (Integer<T>) {
        const auto distance = weft::multiply<Overflow::wrap>(positions, static_cast<std::uint32_t>(step));
        return weft::cast<T, Overflow::wrap>(weft::add<Overflow::wrap>(distance, static_cast<std::uint32_t>(start)));
    } else {
        return weft::cast<T>(weft::cast<float>(positions) * step + start);
    }
}

} // namespace weft::detail::inline WEFT_ISA

// Values that depend on where they are written. They take their shape from the output.
namespace weft::inline WEFT_ISA {

/// Each element's index along an axis, as u32.
template <std::size_t Axis>
constexpr Position<Axis> position() {
    return {};
}

/// start + index * step along an axis. Integers wrap.
template <class T, std::size_t Axis = 0>
    requires(Number<T> || Half<T>)
constexpr auto range(std::conditional_t<Integer<T>, std::int64_t, float> start, decltype(start) step = 1) {
    return detail::steps_from<T>(start, step, position<Axis>());
}

} // namespace weft::inline WEFT_ISA
