#pragma once

#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/ops/elementwise/cast.hpp>
#include <weft/ops/elementwise/comparison.hpp>
#include <weft/ops/elementwise/select.hpp>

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

/// The same, with the type's limits before the steps enter its range and after they leave it.
template <Integer T, class Positions>
constexpr auto saturated_steps_from(std::int64_t start, std::int64_t step, const Positions& positions) {
    __extension__ using Wide = __int128;
    using Limits = std::numeric_limits<T>;
    const bool falls = step < 0 || (step == 0 && start > Limits::max());
    const T entry = falls ? Limits::max() : Limits::min();
    const T exit = falls ? Limits::min() : Limits::max();
    // The last position that has not reached a limit, or -1.
    const auto last_short_of = [&](T limit) {
        const Wide distance = (Wide{limit} - start) * (falls ? -1 : 1);
        const Wide stride = Wide{step} * (falls ? -1 : 1);
        const Wide last = stride == 0 ? UINT32_MAX : std::min<Wide>((distance - 1) / stride, UINT32_MAX);
        return distance > 0 ? static_cast<Index>(last) : -1;
    };
    return apply_operation(
        [=, before = last_short_of(entry), inside = last_short_of(exit)](const auto& at) {
            const auto up_to = [&](Index last, const auto& value, const auto& otherwise) {
                return last < 0 ? otherwise : weft::select(at <= static_cast<std::uint32_t>(last), value, otherwise);
            };
            auto steps = steps_from<T>(start, step, at);
            return up_to(before, steps.broadcast(entry), up_to(inside, steps, steps.broadcast(exit)));
        },
        positions);
}

} // namespace weft::detail::inline WEFT_ISA

// Values that depend on where they are written. They take their shape from the output.
namespace weft::inline WEFT_ISA {

/// Each element's index along an axis, as u32. An axis of over 2^32 elements fails `assign`.
template <std::size_t Axis>
constexpr Position<Axis> position() {
    return {};
}

/// start + index * step along an axis. Integers saturate, unless `Rule` says otherwise.
template <class T, std::size_t Axis = 0, Overflow Rule = Overflow::saturate>
    requires(Number<T> || Half<T>)
constexpr auto range(std::conditional_t<Integer<T>, std::int64_t, float> start, decltype(start) step = 1) {
    if constexpr (Integer<T> && Rule == Overflow::saturate) {
        return detail::saturated_steps_from<T>(start, step, position<Axis>());
    } else {
        return detail::steps_from<T>(start, step, position<Axis>());
    }
}

} // namespace weft::inline WEFT_ISA
