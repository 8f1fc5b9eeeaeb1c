#pragma once

#include <weft/engine/assign.hpp>

// Any expression of the typed layer as a Source.
namespace weft::detail::inline WEFT_ISA {

template <class T, std::size_t Rank>
inline constexpr CopyEntries<Rank> copy_entries{plan_copy<least_lane<T>, least_lane<T>, Rank>,
                                                run_copy<least_lane<T>, least_lane<T>, Rank>,
                                                block_copy_for<least_lane<T>, least_lane<T>>};

/// An argument's strides on at least Rank axes, with 0 where it broadcasts.
template <std::size_t Rank, std::size_t OwnRank>
std::array<Index, Rank> broadcast_strides(const Argument<OwnRank>& argument) {
    std::array<Index, Rank> strides{};
    for (std::size_t axis = 0; axis < OwnRank; ++axis) {
        strides[axis] = argument.extents[axis] == 1 ? 0 : argument.strides[axis];
    }
    return strides;
}

/// `wide` may have one more axis than the node, of extent 1.
template <class Node, std::size_t Rank>
void write_node(const void* self, const Target<Rank>& wide) {
    constexpr std::size_t rank = facts<Node>.rank;
    const Node& node = *static_cast<const Node*>(self);
    const Target<rank> target = with_rank<rank>(wide);
    if constexpr (facts<Node>.kind == NodeKind::produced) {
        node.producer.write(target);
    } else {
        using T = typename Node::value_type;
        const Program program(without_memory(node));
        Argument<rank> output = imaginary_argument<T>(shape_of<rank>(node));
        output.first = target.corner;
        output.strides = target.strides;
        std::apply(
            [&]<class... Leaves>(const Leaves&... leaves) {
                const std::array arguments{output, argument_of(leaves, output.extents)...};
                const std::array producers{ProducerRef<rank>{}, producer_of<rank>(leaves)...};
                const MapCall<1 + sizeof...(Leaves)> call{
                    program.row_loop(), &program, {copy_block<sizeof(T)>, stager_of<Leaves>...}};
                TiledMap(arguments, producers, call, -target.corner_offset()).run(target.box, false);
            },
            leaves_of(node));
    }
}

/// It borrows the node, and has the two axes that the engines need.
template <class Node, std::size_t Rank = engine_rank<facts<Node>.rank>>
Source<Rank> source_of(const Node& node) {
    using T = typename Node::value_type;
    if constexpr (is_view<Node>) {
        return {shape_of<Rank>(node), sizeof(T), address_of(node), broadcast_strides<Rank>(Argument<Node::rank>(node)),
                &copy_entries<T, Rank>};
    } else {
        return {
            shape_of<Rank>(node), sizeof(T), nullptr, {}, nullptr, {&node, write_node<Node, Rank>, tall_axis_of<Node>}};
    }
}

} // namespace weft::detail::inline WEFT_ISA
