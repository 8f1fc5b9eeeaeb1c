#pragma once

#include <weft/engine/reduce/non_zeros.hpp>
#include <weft/ops/reduce/whole_image.hpp>

namespace weft::inline WEFT_ISA {

/// Counts the elements that are not 0, and lists the coordinates of as many as `indices`, {a's rank, capacity}, holds.
/// Axis 0 varies fastest, and comes first. NaN counts, and -0 does not. It runs at once, and takes a Scratch.
template <detail::IndexElement Place, detail::Reducible A, detail::Resource... Options>
Reduced<std::size_t> non_zero_indices(const View<Place, 2>& indices, const A& a, Options&&... options) {
    using namespace detail;
    constexpr std::size_t rank = rank_for<A>;
    const Argument<rank> list = argument_of<rank>(indices);
    NonZeroLister<rank> lister(list.array, {}, 1, nullptr);
    const auto start = [&](Graph<rank>& graph, const Array<rank>& operand) {
        graph.refuse(check_list(graph, list));
        graph.refuse(NonZeroLister<rank>::check(list.array, operand.extents, facts<A>.rank));
        lister = {list.array, operand.extents, operand.element_size, pack_non_zeros<NumberOf<A>>};
        return std::size_t{1};
    };
    const auto consume = [&](const Runs& runs, const Box<rank>& /*box*/, std::size_t /*part*/) { lister.add(runs[0]); };
    Status status = consume_runs<rank>("non_zero_indices", placement_of(options...), {start, consume, [] {}},
                                       adapt<NumberOf<A>>(a));
    return {static_cast<std::size_t>(lister.found), std::move(status)};
}

} // namespace weft::inline WEFT_ISA
