#pragma once

#include <weft/core/mapping/joining.hpp>
#include <weft/engine/rearranged.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class First, class... Others>
concept Joinable = (Rearrangeable<First> && ... && Rearrangeable<Others>) && SameRank<First, Others...> &&
                   (std::same_as<ElementOf<First>, ElementOf<Others>> && ...);

template <std::size_t Rank, class... Sources>
auto join(std::size_t axis, bool stacks, const Sources&... sources) {
    const std::array<std::array<Index, Rank>, sizeof...(Sources)> shapes{shape_of<Rank>(sources)...};
    return rearrange(Concatenation<Rank, std::remove_const_t<decltype(shapes)>>(shapes, axis, stacks), sources...);
}

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// The operands one after another along an axis. Their other extents are equal.
template <std::size_t Axis, class First, class... Others>
    requires detail::Joinable<First, Others...> && (Axis < detail::facts<First>.rank)
auto concatenate(const First& first, const Others&... others) {
    return detail::join<detail::facts<First>.rank>(Axis, false, first, others...);
}

/// Operands of one shape along a new axis. On axis 0, that interleaves them.
template <std::size_t Axis, class First, class... Others>
    requires detail::Joinable<First, Others...> && (Axis <= detail::facts<First>.rank)
auto stack(const First& first, const Others&... others) {
    return detail::join<detail::facts<First>.rank + 1>(Axis, true, first, others...);
}

} // namespace weft::inline WEFT_ISA
