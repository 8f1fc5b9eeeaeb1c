#pragma once

#include <weft/core/view.hpp>
#include <weft/engine/expression/pack.hpp>
#include <weft/simd/convert.hpp>

// The nodes of a lazy expression, and what is known of them at compile time.
namespace weft::detail::inline WEFT_ISA {

/// Plain values that can be operands.
template <class T>
concept Constant = std::is_arithmetic_v<T> || OneOf<T, Float16, BFloat16, Rgb888, ComplexInt16, std::complex<float>>;

/// Building an expression cannot fail, so a node keeps what was wrong with its arguments until `assign`.
template <class T>
struct Scalar {
    using value_type = T;
    T value;
    Fault fault;
};

/// An operation with such an argument.
template <class Operation>
struct Checked : Operation {
    Fault fault;
};

template <class Operation>
constexpr Checked<Operation> checked(const Operation& operation, const Fault& fault) {
    return {operation, fault};
}

/// A leaf whose memory is supplied when the expression runs. Leaves are numbered from left to right.
template <class T>
struct Slot {
    using value_type = T;
};

/// A slot of positions. Those of one tile serve the next, with `lead` added.
struct PositionSlot : Slot<std::uint32_t> {
    std::uint32_t lead = 0;

    constexpr bool operator==(const PositionSlot& other) const { return lead == other.lead; }
};

/// Calls an operation on batches. A Mask turns into u8 unless the operation asks for it as it is.
template <class Operation, class... Values>
WEFT_IN_LOOP inline auto call_on_batches(const Operation& operation, const Values&... values) {
    if constexpr (requires { Operation::takes_masks; }) {
        return operation(values...);
    } else {
        return operation(as_batch(values)...);
    }
}

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// One constant for each index of an axis. Made by `along`.
template <std::size_t Axis, class T, std::size_t Count>
struct Along {
    using value_type = T;
    std::array<T, Count> values;
    detail::Fault fault;
};

/// Each element's index along an axis. Made by `position`.
template <std::size_t Axis>
struct Position {
    using value_type = std::uint32_t;
};

/// An element-wise operation on its operands, not yet run. It holds them by value, so it may be kept as long as their
/// memory.
template <class Operation, class... Operands>
struct Lazy {
    using value_type = typename decltype(detail::call_on_batches(
        std::declval<const Operation&>(),
        std::declval<Batch<typename Operands::value_type, detail::simd::register_bytes>>()...))::value_type;

    [[no_unique_address]] Operation operation;
    detail::Pack<Operands...> operands;
};

/// Any other operation. operation(graph, inputs) adds its stages to a graph, given its operands' values there, and
/// returns its own: Rank axes of T.
template <class T, std::size_t Rank, class Operation, class... Operands>
struct Staged {
    using value_type = T;

    Operation operation;
    detail::Pack<Operands...> operands;
};

} // namespace weft::inline WEFT_ISA

namespace weft::detail::inline WEFT_ISA {

template <class T, std::size_t Rank, class Operation, class... Operands>
constexpr Staged<T, Rank, Operation, Operands...> staged(const Operation& operation, const Operands&... operands) {
    return {operation, {{operands}...}};
}

enum class NodeKind { other, scalar, along, position, staged, view, slot, lazy };

struct NodeFacts {
    NodeKind kind = NodeKind::other;
    /// Those of its element-wise subtree, short of scalars.
    std::size_t leaves = 0;
    /// 0 where any will do, provided it reaches `least_rank`.
    std::size_t rank = 0;
    std::size_t least_rank = 0;
    /// Of any node under it.
    std::size_t highest_rank = 0;
    bool has_stages = false;
    /// In its element-wise subtree.
    bool has_positions = false;
    std::size_t tables = 0;

    constexpr bool is_node() const { return kind != NodeKind::other; }
};

/// Those of an element-wise operation on such operands.
constexpr NodeFacts joined_facts(std::initializer_list<NodeFacts> operands, bool has_table = false) {
    NodeFacts all{.kind = NodeKind::lazy, .tables = has_table ? 1U : 0U};
    for (const NodeFacts& one : operands) {
        all.leaves += one.leaves;
        all.rank = std::max(all.rank, one.rank);
        all.least_rank = std::max(all.least_rank, one.least_rank);
        all.highest_rank = std::max(all.highest_rank, one.highest_rank);
        all.has_stages = all.has_stages || one.has_stages;
        all.has_positions = all.has_positions || one.has_positions;
        all.tables += one.tables;
    }
    return all;
}

template <class T>
inline constexpr NodeFacts facts{};
template <class T>
inline constexpr NodeFacts facts<Scalar<T>>{NodeKind::scalar};
template <class T>
inline constexpr NodeFacts facts<Slot<T>>{NodeKind::slot, 1};
template <>
inline constexpr NodeFacts facts<PositionSlot>{NodeKind::slot, 1, 0, 0, 0, false, true};
template <std::size_t Axis, class T, std::size_t Count>
inline constexpr NodeFacts facts<Along<Axis, T, Count>>{NodeKind::along, 1, 0, Axis + 1};
template <std::size_t Axis>
inline constexpr NodeFacts facts<Position<Axis>>{NodeKind::position, 1, 0, Axis + 1, 0, false, true};
template <class T, std::size_t Rank>
inline constexpr NodeFacts facts<View<T, Rank>>{NodeKind::view, 1, Rank, Rank, Rank};
template <class T, std::size_t Rank, class Operation, class... Operands>
inline constexpr NodeFacts facts<Staged<T, Rank, Operation, Operands...>>{
    NodeKind::staged, 1, Rank, Rank, std::max(Rank, joined_facts({facts<Operands>...}).highest_rank), true};
template <class Operation, class... Operands>
inline constexpr NodeFacts facts<Lazy<Operation, Operands...>> =
    joined_facts({facts<Operands>...}, requires(Operation operation) { operation.table; });

/// Whether a Part of a tree is an operand of a stage in it.
template <class Part, class Tree>
inline constexpr bool feeds_stage = false;
template <class Part, class Operation, class... Operands>
inline constexpr bool feeds_stage<Part, Lazy<Operation, Operands...>> = (feeds_stage<Part, Operands> || ...);
template <class Part, class T, std::size_t Rank, class Operation, class... Operands>
inline constexpr bool feeds_stage<Part, Staged<T, Rank, Operation, Operands...>> =
    ((std::same_as<Part, Operands> || feeds_stage<Part, Operands>) || ...);

/// Whether the loop of Tree computes a node, and does not read it. A subtree that some stage takes is stored for that
/// one anyway, so it is read. Positions depend on the output, so they are always computed.
template <class Node, class Tree>
concept ComputedIn = facts<Node>.kind == NodeKind::lazy && (facts<Node>.has_positions || !feeds_stage<Node, Tree>);

/// The same tree with each leaf, but no scalar, replaced by change(leaf).
template <class Tree, class Node, class Change>
[[gnu::always_inline]] constexpr auto transform_leaves(const Node& node, const Change& change);

template <class Tree, class Operation, std::size_t... I, class... Operands, class Change>
[[gnu::always_inline]] constexpr auto transform_operands(const Operation& operation,
                                                         const PackOf<std::index_sequence<I...>, Operands...>& operands,
                                                         const Change& change) {
    return Lazy<Operation, decltype(transform_leaves<Tree>(item<I>(operands), change))...>{
        operation, {{transform_leaves<Tree>(item<I>(operands), change)}...}};
}

template <class Tree, class Node, class Change>
[[gnu::always_inline]] constexpr auto transform_leaves(const Node& node, const Change& change) {
    if constexpr (ComputedIn<Node, Tree>) {
        return transform_operands<Tree>(node.operation, node.operands, change);
    } else if constexpr (facts<Node>.kind == NodeKind::scalar) {
        return node;
    } else {
        return change(node);
    }
}

struct ToSlot {
    template <class Leaf>
    constexpr Slot<typename Leaf::value_type> operator()(const Leaf& /*leaf*/) const {
        return {};
    }
    template <std::size_t Axis>
    constexpr PositionSlot operator()(const Position<Axis>& /*leaf*/) const {
        return {};
    }
};

/// The arithmetic alone. It knows no rank or layout, so one compiled loop serves them all.
template <class Tree, class Node>
[[gnu::always_inline]] constexpr auto arithmetic_of(const Node& node) {
    return transform_leaves<Tree>(node, ToSlot{});
}

/// Walks what the loop of Tree computes from left to right, and tells the visitor of each `leaf` that it reads and each
/// `operation` or scalar.
template <class Tree, class Node, class Visitor>
[[gnu::always_inline]] inline void visit_tree(const Node& node, Visitor& visitor);

template <class Tree, std::size_t... I, class... Operands, class Visitor>
[[gnu::always_inline]] inline void visit_trees(const PackOf<std::index_sequence<I...>, Operands...>& trees,
                                               Visitor& visitor) {
    (visit_tree<Tree>(item<I>(trees), visitor), ...);
}

template <class Tree, class Node, class Visitor>
[[gnu::always_inline]] inline void visit_tree(const Node& node, Visitor& visitor) {
    if constexpr (ComputedIn<Node, Tree>) {
        visit_trees<Tree>(node.operands, visitor);
        visitor.operation(node.operation);
    } else if constexpr (facts<Node>.kind == NodeKind::scalar) {
        visitor.operation(node);
    } else {
        visitor.leaf(node);
    }
}

/// How many leaves the first `count` of Nodes have.
template <class... Nodes>
constexpr std::size_t leaves_before(std::size_t count) {
    std::size_t leaves = 0;
    std::size_t index = 0;
    ((leaves += index++ < count ? facts<Nodes>.leaves : 0), ...);
    return leaves;
}

/// N results of a tree whose slots, from number First on, are read at the addresses in `at`.
template <std::size_t N, std::size_t First, class Node>
WEFT_IN_LOOP inline auto evaluate(const Node& node, std::byte* const* at);

template <std::size_t N, std::size_t First, class Operation, std::size_t... I, class... Operands>
WEFT_IN_LOOP inline auto evaluate_operation(const Operation& operation,
                                            const PackOf<std::index_sequence<I...>, Operands...>& operands,
                                            std::byte* const* at) {
    return call_on_batches(operation, evaluate<N, First + leaves_before<Operands...>(I)>(item<I>(operands), at)...);
}

template <std::size_t N, std::size_t First, class Node>
WEFT_IN_LOOP inline auto evaluate(const Node& node, std::byte* const* at) {
    using T = typename Node::value_type;
    if constexpr (std::same_as<Node, PositionSlot>) {
        return per_register([&](simd::Words lanes) { return lanes + simd::Words(node.lead); },
                            load_batch<T, N>(at[First]));
    } else if constexpr (facts<Node>.kind == NodeKind::slot) {
        return load_batch<T, N>(at[First]);
    } else if constexpr (facts<Node>.kind == NodeKind::scalar) {
        return Batch<T, N>::broadcast(node.value);
    } else {
        return evaluate_operation<N, First>(node.operation, node.operands, at);
    }
}

} // namespace weft::detail::inline WEFT_ISA
