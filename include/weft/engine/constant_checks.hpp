#pragma once

#include <weft/engine/leaves.hpp>

// Building an expression cannot fail, so its nodes remember what was wrong with their constants until `assign`.
namespace weft::detail::inline WEFT_ISA {

/// For a valid region.
template <class T, std::size_t Rank>
bool may_write_to(const View<T, Rank>& output, const Region& memory) {
    const Argument<Rank> argument(output);
    return check_geometry(argument.region()) && !is_empty(argument.region()) && !is_empty(memory) &&
           may_overlap(argument.region(), memory);
}

// Each check keeps the first failure in `status`.

inline void check_fault(Status& status, const Fault& fault) {
    if (status && fault) {
        status = failure("assign: ", fault);
    }
}

inline void check_input(Status& status, const Status& found, const char* name) {
    if (status && !found) {
        status = failure("assign: ", name, " ", found.error_description());
    }
}

template <class Operation, class... Outputs>
Status check_operation(const Operation& operation, const Outputs&... outputs) {
    if (const Requirement& requirement = operation.requirement; !requirement.met) {
        return failure("assign: ", requirement.argument, " is ", requirement.given, "; wanted ", requirement.wanted);
    }
    if constexpr (requires { operation.table; }) {
        const Argument<1> table(
            View<const std::byte, 1>(std::as_bytes(operation.table).data(), {operation.table.size_bytes()}));
        if ((may_write_to(outputs, table.region()) || ...)) {
            return failure("assign: a table overlaps the output; wanted separate memory");
        }
    }
    return {};
}

template <class Complaints>
void check_complaints(Status& status, const Complaints& complaints) {
    status = status ? check_operation(complaints) : status;
    if (const Misfit& misfit = complaints.misfit; misfit.happened && status) {
        status = failure("assign: a constant is ", misfit.negative ? "-" : "", misfit.magnitude,
                         "; wanted one that fits its operands' type");
    }
}

template <class Node, class... Outputs>
[[gnu::always_inline]] inline void check_constants(Status& status, const Node& node, const Outputs&... outputs) {
    using T = typename Node::value_type;
    if constexpr (facts<Node>.kind == NodeKind::lazy) {
        std::apply([&](const auto&... operands) { (check_constants(status, operands, outputs...), ...); },
                   node.operands);
        if constexpr (requires { node.operation.complaints(); }) {
            check_complaints(status, node.operation.complaints());
        } else if constexpr (requires { node.operation.requirement; }) {
            status = status ? check_operation(node.operation, outputs...) : status;
        }
    } else if constexpr (facts<Node>.kind == NodeKind::produced) {
        node.producer.check(status, outputs...);
    } else if constexpr (std::integral<T> && requires { node.misfit; }) {
        if (node.misfit.happened && status) {
            status = failure("assign: a constant is ", node.misfit.negative ? "-" : "", node.misfit.magnitude,
                             "; wanted one that fits its operands' type, from ", +std::numeric_limits<T>::min(), " to ",
                             +std::numeric_limits<T>::max());
        }
    }
}

/// Checks a producer's operand. It is read at other places than are written, so it cannot work in place.
template <class Node, class... Outputs>
void check_source(Status& status, const Node& node, const Outputs&... outputs) {
    constexpr std::size_t rank = facts<Node>.rank;
    check_constants(status, node, outputs...);
    if constexpr (rank > 0) {
        const Argument<rank> whole = imaginary_argument<std::byte>(shape_of<rank>(node));
        const auto check_leaf = [&](const Argument<rank>& leaf) {
            check_fault(status, leaf.fault);
            check_input(status, check_argument(leaf.region(), whole.region(), false), "an operand");
            if (status && (may_write_to(outputs, leaf.region()) || ...)) {
                status =
                    failure("assign: an operand overlaps the output; wanted separate memory, as its elements move");
            }
        };
        std::apply([&](const auto&... leaves) { (check_leaf(argument_of(leaves, whole.extents)), ...); },
                   leaves_of(node));
    }
}

} // namespace weft::detail::inline WEFT_ISA
