#pragma once

#include <weft/core/overlap.hpp>
#include <weft/engine/assignment.hpp>
#include <weft/engine/expression.hpp>

// Building an expression cannot fail, so its nodes remember what was wrong with their constants until `assign`.
namespace weft::detail::inline WEFT_ISA {

template <class T, std::size_t Rank>
bool may_write_to(const View<T, Rank>& output, std::span<const std::byte> memory) {
    const Argument<Rank> argument(output);
    const std::array<Index, 1> extents{std::ssize(memory)};
    const std::array<Index, 1> strides{1};
    return check_geometry(argument.region()) && !is_empty(argument.region()) &&
           may_overlap(argument.region(), {reinterpret_cast<std::uintptr_t>(memory.data()), 1, 1, extents, strides});
}

template <class Operation, class... Outputs>
Status check_operation(const Operation& operation, const Outputs&... outputs) {
    if (const Requirement& requirement = operation.requirement; !requirement.met) {
        return failure("assign: ", requirement.argument, " is ", requirement.given, "; wanted ", requirement.wanted);
    }
    if constexpr (requires { operation.table; }) {
        if ((may_write_to(outputs, std::as_bytes(operation.table)) || ...)) {
            return failure("assign: a table overlaps the output; wanted separate memory");
        }
    }
    return {};
}

/// Keeps the first fault in a tree, unless `status` has one already.
template <class Node, class... Outputs>
[[gnu::always_inline]] inline void check_constants(Status& status, const Node& node, const Outputs&... outputs) {
    using T = typename Node::value_type;
    if constexpr (facts<Node>.kind == NodeKind::lazy) {
        std::apply([&](const auto&... operands) { (check_constants(status, operands, outputs...), ...); },
                   node.operands);
        if constexpr (requires { node.operation.requirement; }) {
            status = status ? check_operation(node.operation, outputs...) : status;
        }
    } else if constexpr (std::integral<T> && requires { node.misfit; }) {
        if (node.misfit.happened && status) {
            status = failure("assign: a constant is ", node.misfit.negative ? "-" : "", node.misfit.magnitude,
                             "; wanted one that fits its operands' type, from ", +std::numeric_limits<T>::min(), " to ",
                             +std::numeric_limits<T>::max());
        }
    }
}

} // namespace weft::detail::inline WEFT_ISA
