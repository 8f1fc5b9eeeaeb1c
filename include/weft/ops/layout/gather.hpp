#pragma once

#include <weft/engine/expression/lowering.hpp>
#include <weft/engine/expression/operands.hpp>
#include <weft/engine/movement/gather.hpp>

namespace weft::detail::inline WEFT_ISA {

template <std::size_t Axis, Index Size, class I, std::size_t IndexRank>
struct Gathering {
    template <std::size_t Rank>
    Node<Rank>* operator()(Graph<Rank>& graph, std::span<Node<Rank>* const> inputs) const {
        return add_gather<I>(graph, copy_engine_for<Rank, Size>(), Axis, IndexRank, inputs);
    }
};

template <std::size_t Axis, std::size_t IndexRank, class A, class Indices>
auto gathered(const A& a, const Indices& indices) {
    return staged<ElementOf<A>, facts<A>.rank - 1 + IndexRank>(
        Gathering<Axis, sizeof(ElementOf<A>), ElementOf<Indices>, IndexRank>{}, a, indices);
}

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// ONNX's Gather: the axes of `indices`, an expression of integers, take the place of the axis, and each picks one of
/// its indices. A negative one counts from the end. One outside the axis fails `assign`.
template <std::size_t Axis, OfRank<Axis + 1> A, OfRank Indices>
    requires std::integral<detail::ElementOf<Indices>>
auto gather(const A& a, const Indices& indices) {
    return detail::gathered<Axis, detail::facts<Indices>.rank>(a, indices);
}

/// The expression borrows a contiguous range of integers, so a temporary that owns them does not compile.
template <std::size_t Axis, OfRank<Axis + 1> A, detail::LastingRange Indices>
    requires std::integral<std::ranges::range_value_t<Indices>>
auto gather(const A& a, Indices&& indices) {
    return detail::gathered<Axis, 1>(
        a, View<const std::ranges::range_value_t<Indices>, 1>(std::data(indices), {std::size(indices)}));
}

/// A temporary std::array is copied.
template <std::size_t Axis, OfRank<Axis + 1> A, std::integral I, std::size_t Count>
auto gather(const A& a, std::array<I, Count>&& indices) {
    return detail::gathered<Axis, 1>(a, Along<0, I, Count>{indices, {}});
}

} // namespace weft::inline WEFT_ISA
