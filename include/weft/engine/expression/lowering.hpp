#pragma once

#include <weft/engine/copy/typed.hpp>
#include <weft/engine/map/positions.hpp>
#include <weft/engine/map/row_loop.hpp>
#include <weft/engine/map/stage.hpp>

// Turns an expression into a graph of stages, and its leaves into arguments without types.
namespace weft::detail::inline WEFT_ISA {

/// The rank of the engines that run these nodes.
template <class... Nodes>
inline constexpr std::size_t rank_for = std::max({engine_rank, facts<Nodes>.highest_rank...});

using detail::argument_of;

template <std::size_t Rank, class T>
Argument<Rank> constants_along(std::size_t axis, std::span<const T> values, const Fault& fault) {
    Argument<Rank> argument = argument_of<Rank>(View<const T, 1>(values.data(), {1}));
    argument.array.rank = axis + 1;
    argument.array.extents[axis] = static_cast<Index>(values.size());
    argument.array.strides[axis] = sizeof(T);
    return {argument.array, fault, Origin::constants};
}

template <std::size_t Rank, std::size_t Axis, class T, std::size_t Count>
Argument<Rank> argument_of(const Along<Axis, T, Count>& constants) {
    return constants_along<Rank, T>(Axis, constants.values, constants.fault);
}

template <std::size_t Rank, class T>
Argument<Rank> argument_of(const Scalar<T>& constant) {
    Argument<Rank> argument = constants_along<Rank, T>(0, {&constant.value, 1}, constant.fault);
    argument.is_numbered = false;
    return argument;
}

template <std::size_t Rank, std::size_t Axis>
Argument<Rank> argument_of(Position<Axis> /*position*/) {
    Argument<Rank> argument{{nullptr, sizeof(std::uint32_t), 1, Axis + 1}, {}, Origin::positions};
    argument.array.strides[Axis] = 1;
    return argument;
}

/// For memory that an operation reads anywhere.
template <std::size_t Rank, class T, std::size_t OwnRank>
Argument<Rank> borrowed(const char* name, const View<T, OwnRank>& view) {
    Argument<Rank> argument = argument_of<Rank>(view);
    argument.borrowed_as = name;
    return argument;
}

template <std::size_t Rank, class T>
Argument<Rank> borrowed_table(std::span<const T> table) {
    return borrowed<Rank>("a table", View<const T, 1>(table.data(), {table.size()}));
}

/// What was wrong with the plain arguments of an operation or a scalar.
template <class Operation>
[[gnu::always_inline]] inline Fault fault_of(const Operation& operation) {
    if constexpr (requires { operation.fault(); }) {
        return operation.fault();
    } else if constexpr (requires { operation.fault; }) {
        return operation.fault;
    } else {
        return {};
    }
}

/// How the map engine runs a Program. It makes positions only if there are any.
template <class Compiled, bool HasPositions>
MapCall call_of(const void* program) {
    constexpr BlockCopies copies = []<std::size_t... I>(std::index_sequence<I...>) {
        return block_copies<Compiled::types.sizes[I]...>;
    }(std::make_index_sequence<Compiled::count>{});
    MapCall call{Compiled::row_loop(), program, copies};
    if constexpr (HasPositions) {
        call.write_positions = write_positions<>;
    }
    return call;
}

inline bool are_same_bytes(const void* a, const void* b, std::size_t size) { return std::memcmp(a, b, size) == 0; }

/// Where == is missing, equal bytes are equal. So a function whose captures lie elsewhere needs `share`.
template <class T>
bool are_equal(const T& a, const T& b) {
    if constexpr (std::is_empty_v<T>) {
        return true;
    } else if constexpr (facts<T>.kind == NodeKind::scalar) {
        return are_same_bytes(&a.value, &b.value, sizeof(a.value));
    } else if constexpr (facts<T>.kind == NodeKind::lazy) {
        return are_equal(a.operation, b.operation) && are_equal(a.operands, b.operands);
    } else if constexpr (requires { a.operator==(b); }) {
        return a == b;
    } else {
        return std::is_trivially_copyable_v<T> && are_same_bytes(&a, &b, sizeof(T));
    }
}

template <std::size_t... I, class... Types>
bool are_equal(const PackOf<std::index_sequence<I...>, Types...>& a,
               const PackOf<std::index_sequence<I...>, Types...>& b) {
    return (are_equal(item<I>(a), item<I>(b)) && ...);
}

/// Compares two nodes of one type, short of their inputs.
template <class Node>
StageKey key_of(const Node& node) {
    static char kind = 0;
    return {&kind, &node, [](const void* one, const void* other) {
                const auto& a = *static_cast<const Node*>(one);
                const auto& b = *static_cast<const Node*>(other);
                if constexpr (facts<Node>.kind == NodeKind::lazy) {
                    return are_equal(arithmetic_of<Node>(a), arithmetic_of<Node>(b));
                } else {
                    return are_equal(a.operation, b.operation);
                }
            }};
}

template <std::size_t Rank, class Tree>
Node<Rank>* lower(Graph<Rank>& graph, const Tree& tree);

/// Lowers what an element-wise loop reads, and checks its operations.
template <std::size_t Rank>
struct MapInputs {
    Graph<Rank>& graph;
    Node<Rank>** next;

    template <class Leaf>
    void leaf(const Leaf& node) {
        *next++ = lower(graph, node);
    }

    template <class Operation>
    void operation(const Operation& one) {
        graph.refuse(fault_of(one));
        if constexpr (requires { one.table; }) {
            graph.add(borrowed_table<Rank>(one.table));
        }
    }
};

/// Runs the loop of a tree that lies in the caller's expression.
template <class Tree, class Compiled>
void run_tree(const void* tree, const Cursor* cursors, Index width, Index height, bool streaming) {
    const Compiled program{{{arithmetic_of<Tree>(*static_cast<const Tree*>(tree))}}};
    Compiled::run_rows(&program, cursors, width, height, streaming);
}

/// Lets the stage under an element-wise tree do the tree's work too, if it has an `offer_to_join` for such a tree. The
/// value is written to `output`, or with null to the graph's own memory.
template <std::size_t Rank, class Tree>
Node<Rank>* with_joined(Graph<Rank>& graph, const Tree& tree, Node<Rank>* value, const Array<Rank>* output) {
    if constexpr (requires { offer_to_join(graph, tree, *value, output); }) {
        offer_to_join(graph, tree, *value, output);
    }
    return value;
}

template <std::size_t Rank, class Tree>
Node<Rank>* lower_map(Graph<Rank>& graph, const Tree& tree) {
    using Compiled = Program<decltype(arithmetic_of<Tree>(tree))>;
    std::array<Node<Rank>*, Compiled::count - 1> inputs;
    MapInputs<Rank> visitor{graph, inputs.data()};
    visit_tree<Tree>(tree, visitor);
    return graph.merged(key_of(tree), inputs, [&] {
        MapCall call = call_of<Compiled, facts<Tree>.has_positions>(&tree);
        call.loop.run = run_tree<Tree, Compiled>;
        Node<Rank>* const value = add_map<Rank, map_capacity<Compiled::count>>(
            graph, call, inputs, sizeof(typename Tree::value_type), nullptr);
        return with_joined<Rank>(graph, tree, value, nullptr);
    });
}

template <std::size_t Rank, class Tree, std::size_t... I, class... Operands>
Node<Rank>* lower_staged(Graph<Rank>& graph, const Tree& tree,
                         const PackOf<std::index_sequence<I...>, Operands...>& operands) {
    if constexpr (requires { tree.operation.identity; }) {
        // Its operand need not be looked at twice.
        return graph.merged(key_of(tree), {}, [&] { return lower(graph, item<I>(operands)...); });
    } else {
        const std::array<Node<Rank>*, sizeof...(I)> inputs{lower(graph, item<I>(operands))...};
        return graph.merged(key_of(tree), inputs,
                            [&] { return tree.operation(graph, std::span<Node<Rank>* const>(inputs)); });
    }
}

/// The graph borrows the tree.
template <std::size_t Rank, class Tree>
[[gnu::noinline]] Node<Rank>* lower(Graph<Rank>& graph, const Tree& tree) {
    Node<Rank>* value = nullptr;
    if constexpr (facts<Tree>.kind == NodeKind::lazy) {
        value = lower_map(graph, tree);
    } else if constexpr (facts<Tree>.kind == NodeKind::staged) {
        value = lower_staged(graph, tree, tree.operands);
    } else {
        return graph.add(argument_of<Rank>(tree));
    }
    value->array.rank = facts<Tree>.rank;
    return value;
}

} // namespace weft::detail::inline WEFT_ISA
