#pragma once

#include <weft/core/mapping/joining.hpp>
#include <weft/engine/movement/typed.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class First, class... Others>
concept Joinable = (OfRank<First> && ... && OfRank<Others>) && SameRank<First, Others...> &&
                   (std::same_as<ElementOf<First>, ElementOf<Others>> && ...);

template <std::size_t Axis, bool Stacks>
struct Concatenating {
    template <std::size_t Rank, class... Others>
    auto operator()(const Shape<Rank>& first, const Others&... others) const {
        using Shapes = std::array<Shape<Rank>, 1 + sizeof...(Others)>;
        return Concatenation<Rank, Shapes>({first, others...}, Axis, Stacks);
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// The operands one after another along an axis. Their other extents are equal.
template <std::size_t Axis, class First, class... Others>
    requires detail::Joinable<First, Others...> && (Axis < detail::facts<First>.rank)
auto concatenate(const First& first, const Others&... others) {
    return detail::moved<detail::facts<First>.rank>(detail::Concatenating<Axis, false>{}, first, others...);
}

/// Operands of one shape along a new axis. On axis 0, that interleaves them.
template <std::size_t Axis, class First, class... Others>
    requires detail::Joinable<First, Others...> && (Axis <= detail::facts<First>.rank)
auto stack(const First& first, const Others&... others) {
    return detail::moved<detail::facts<First>.rank + 1>(detail::Concatenating<Axis, true>{}, first, others...);
}

} // namespace weft::inline WEFT_ISA
