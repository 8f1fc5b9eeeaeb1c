#pragma once

#include <weft/core/status.hpp>
#include <weft/core/view.hpp>
#include <weft/simd/convert.hpp>

#include <tuple>

// The nodes of a lazy expression, and the walks over them.
namespace weft::detail::inline WEFT_ISA {

/// Plain values that can be operands.
template <class T>
concept Constant = std::is_arithmetic_v<T> || OneOf<T, Float16, BFloat16, Rgb888, ComplexInt16, std::complex<float>>;

/// Remembers the first constant that was too large for its element type, so that `assign` can report it.
struct Misfit {
    bool happened = false;
    bool negative = false;
    std::uint64_t magnitude = 0;
};

/// What an operation asks of a plain argument, for `assign` to report.
struct Requirement {
    bool met;
    const char* argument;
    double given;
    const char* wanted;
};

/// An operation with such an argument.
template <class Operation>
struct Requiring : Operation {
    Requirement requirement;
};

template <class Operation>
constexpr Requiring<Operation> requiring(const Requirement& requirement, const Operation& operation) {
    return {operation, requirement};
}

template <class T>
struct Scalar {
    using value_type = T;
    T value;
    Misfit misfit;
};

/// A leaf whose memory is supplied when the expression runs. Leaves are numbered from left to right.
template <class T>
struct Slot {
    using value_type = T;
};

/// Calls an operation on batches. A Mask turns into u8 unless the operation asks for it as it is.
template <class Operation, class... Values>
[[gnu::always_inline]] inline auto call_on_batches(const Operation& operation, const Values&... values) {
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
    detail::Misfit misfit;
};

/// Each element's index along an axis. Made by `position`.
template <std::size_t Axis>
struct Position {
    using value_type = std::uint32_t;
};

/// Values that no view can express, such as a padded image's. Its producer has `value_type`, `rank`, `extents()`,
/// `check(status, outputs...)` and `write(target)`, which writes any box of them.
template <class Producer>
struct Produced {
    using value_type = typename Producer::value_type;
    Producer producer;
};

/// An operation on its operands, not yet run. It holds them by value, so it may be kept as long as their memory.
template <class Operation, class... Operands>
struct Lazy {
    using value_type = typename decltype(detail::call_on_batches(
        std::declval<const Operation&>(),
        std::declval<Batch<typename Operands::value_type, detail::simd::register_bytes>>()...))::value_type;

    [[no_unique_address]] Operation operation;
    std::tuple<Operands...> operands;
};

} // namespace weft::inline WEFT_ISA

namespace weft::detail::inline WEFT_ISA {

enum class NodeKind { other, scalar, along, position, produced, view, slot, lazy };

/// What is known of a node at compile time. `rank` is 0 where any will do, provided it reaches `least_rank`.
struct NodeFacts {
    NodeKind kind = NodeKind::other;
    std::size_t leaves = 0;
    std::size_t rank = 0;
    std::size_t least_rank = 0;
    bool has_produced = false;

    constexpr bool is_node() const { return kind != NodeKind::other; }
};

template <class T>
inline constexpr NodeFacts facts{};
template <class T>
inline constexpr NodeFacts facts<Scalar<T>>{NodeKind::scalar};
template <class T>
inline constexpr NodeFacts facts<Slot<T>>{NodeKind::slot, 1};
template <std::size_t Axis, class T, std::size_t Count>
inline constexpr NodeFacts facts<Along<Axis, T, Count>>{NodeKind::along, 1, 0, Axis + 1};
template <std::size_t Axis>
inline constexpr NodeFacts facts<Position<Axis>>{NodeKind::position, 1, 0, Axis + 1};
template <class Producer>
inline constexpr NodeFacts facts<Produced<Producer>>{NodeKind::produced, 1, Producer::rank, Producer::rank, true};
template <class T, std::size_t Rank>
inline constexpr NodeFacts facts<View<T, Rank>>{NodeKind::view, 1, Rank, Rank};
template <class Operation, class... Operands>
inline constexpr NodeFacts facts<Lazy<Operation, Operands...>>{
    NodeKind::lazy, (facts<Operands>.leaves + ...), std::max({facts<Operands>.rank...}),
    std::max({facts<Operands>.least_rank...}), std::max({facts<Operands>.has_produced...})};

/// The same tree with each leaf, but no scalar, replaced by change(leaf).
template <class Node, class Change>
constexpr auto transform_leaves(const Node& node, const Change& change) {
    if constexpr (facts<Node>.kind == NodeKind::lazy) {
        return std::apply(
            [&](const auto&... operands) {
                return Lazy<decltype(node.operation), decltype(transform_leaves(operands, change))...>{
                    node.operation, {transform_leaves(operands, change)...}};
            },
            node.operands);
    } else if constexpr (facts<Node>.kind == NodeKind::scalar) {
        return node;
    } else {
        return change(node);
    }
}

/// References to the leaves of a tree, or of a tuple of trees, from left to right.
template <class Node>
constexpr auto leaves_of(const Node& node) {
    if constexpr (facts<Node>.kind == NodeKind::lazy) {
        return leaves_of(node.operands);
    } else if constexpr (facts<Node>.kind == NodeKind::scalar) {
        return std::tuple();
    } else if constexpr (facts<Node>.is_node()) {
        return std::tie(node);
    } else {
        return std::apply([](const auto&... trees) { return std::tuple_cat(leaves_of(trees)...); }, node);
    }
}

/// The arithmetic alone. It knows no rank or layout, so one compiled loop serves them all.
template <class Node>
constexpr auto without_memory(const Node& node) {
    return transform_leaves(node, []<class Leaf>(const Leaf&) { return Slot<typename Leaf::value_type>{}; });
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
template <std::size_t N, std::size_t First, class Node, class Addresses>
[[gnu::always_inline]] inline auto evaluate(const Node& node, const Addresses& at) {
    using T = typename Node::value_type;
    if constexpr (facts<Node>.kind == NodeKind::slot) {
        return load_batch<T, N>(at[First]);
    } else if constexpr (facts<Node>.kind == NodeKind::scalar) {
        return Batch<T, N>::broadcast(node.value);
    } else {
        return [&]<class... Operands, std::size_t... I>(const std::tuple<Operands...>& operands,
                                                        std::index_sequence<I...>) __attribute__((always_inline)) {
            return call_on_batches(node.operation,
                                   evaluate<N, First + leaves_before<Operands...>(I)>(std::get<I>(operands), at)...);
        }(node.operands, std::make_index_sequence<std::tuple_size_v<decltype(node.operands)>>{});
    }
}

} // namespace weft::detail::inline WEFT_ISA
