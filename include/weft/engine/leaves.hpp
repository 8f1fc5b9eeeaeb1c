#pragma once

#include <weft/engine/assignment.hpp>
#include <weft/engine/copy/block_copy.hpp>
#include <weft/engine/expression.hpp>
#include <weft/engine/map/positions.hpp>

// What the map engine needs to know of each kind of leaf. `shape` is that of the whole expression.
namespace weft::detail::inline WEFT_ISA {

template <std::size_t Rank, class T>
Argument<Rank> argument_of(const View<T, Rank>& view, const std::array<Index, Rank>& /*shape*/) {
    return Argument<Rank>(view);
}

template <std::size_t Rank, std::size_t Axis, class T, std::size_t Count>
Argument<Rank> argument_of(const Along<Axis, T, Count>& constants, const std::array<Index, Rank>& /*shape*/) {
    Extents<Rank> extents;
    extents.fill(1);
    extents[Axis] = Count;
    return Argument<Rank>(View<const T, Rank>(constants.values.data(), extents));
}

/// For a leaf that has no memory, and so overlaps none.
template <class T, std::size_t Rank>
Argument<Rank> imaginary_argument(const std::array<Index, Rank>& extents) {
    Argument<Rank> argument;
    argument.first = first_position();
    argument.element_size = sizeof(T);
    argument.extents = extents;
    return argument;
}

template <std::size_t Rank, std::size_t Axis>
Argument<Rank> argument_of(Position<Axis> /*position*/, const std::array<Index, Rank>& shape) {
    Argument<Rank> argument = imaginary_argument<std::uint32_t>(filled<Rank>(1));
    argument.extents[Axis] = shape[Axis];
    argument.strides[Axis] = 1;
    if (shape[Axis] > Index{1} << 32) {
        argument.fault = {"positions count {} elements; wanted at most 2^32", {shape[Axis]}};
    }
    return argument;
}

template <std::size_t Rank, class Producer>
Argument<Rank> argument_of(const Produced<Producer>& leaf, const std::array<Index, Rank>& /*shape*/) {
    return imaginary_argument<typename Producer::value_type>(leaf.producer.extents());
}

template <class Leaf>
inline constexpr BlockCopy stager_of = copy_block<sizeof(typename Leaf::value_type)>;
template <std::size_t Axis>
inline constexpr BlockCopy stager_of<Position<Axis>> = write_positions;

/// The shape that an expression's leaves broadcast to, on at least Rank axes. It is checked later.
template <std::size_t Rank, class Node>
std::array<Index, Rank> shape_of(const Node& node) {
    auto shape = filled<Rank>(1);
    const auto include = [&](const auto& argument) {
        for (std::size_t axis = 0; axis < argument.extents.size(); ++axis) {
            shape[axis] = shape[axis] == 1 ? std::max<Index>(argument.extents[axis], 0) : shape[axis];
        }
    };
    std::apply([&](const auto&... leaves) { (include(argument_of(leaves, filled<facts<Node>.rank>(1))), ...); },
               leaves_of(node));
    return shape;
}

} // namespace weft::detail::inline WEFT_ISA
