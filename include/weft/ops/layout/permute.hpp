#pragma once

#include <weft/core/permutation.hpp>
#include <weft/engine/operands.hpp>

namespace weft::detail::inline WEFT_ISA {

template <std::size_t... Axes>
struct PermuteLeaf {
    static constexpr auto permutation = Permutation<sizeof...(Axes)>::template of<Axes...>();

    template <class T, std::size_t Rank>
    constexpr View<T, Rank> operator()(const View<T, Rank>& view) const {
        return permute(view, permutation);
    }

    template <std::size_t Axis, class T, std::size_t Count>
    constexpr Along<permutation.inverse()[Axis], T, Count> operator()(const Along<Axis, T, Count>& constants) const {
        return {constants.values, constants.misfit};
    }

    template <std::size_t Axis>
    constexpr Position<permutation.inverse()[Axis]> operator()(Position<Axis> /*position*/) const {
        return {};
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// The same memory with its axes reordered: output axis i is input axis permutation[i].
template <class T, std::size_t Rank>
constexpr View<T, Rank> permute(const View<T, Rank>& view, const Permutation<Rank>& permutation) {
    if (view.fault()) {
        return view;
    }
    return {view.data(), permutation.apply(view.extents()), permutation.apply(view.byte_strides())};
}

/// Output axis i is input axis Axes[i]. A view gives a view of the same memory, and an expression an expression.
template <std::size_t... Axes, Rearrangeable A>
    requires PermutationOfRank<detail::facts<A>.rank, Axes...>
constexpr auto permute(const A& a) {
    return detail::transform_leaves(a, detail::PermuteLeaf<Axes...>{});
}

/// Swaps axes 0 and 1. Higher axes are a batch.
template <Rearrangeable<2> A>
constexpr auto transpose(const A& a) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return permute<(I < 2 ? 1 - I : I)...>(a);
    }(std::make_index_sequence<detail::facts<A>.rank>{});
}

/// Like permute, with axes counted slowest first, as numpy.transpose and ONNX's Transpose take them.
template <std::size_t... Axes, Rearrangeable A>
    requires PermutationOfRank<detail::facts<A>.rank, Axes...>
constexpr auto numpy_transpose(const A& a) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return permute<detail::PermuteLeaf<Axes...>::permutation.mirrored()[I]...>(a);
    }(std::make_index_sequence<sizeof...(Axes)>{});
}

} // namespace weft::inline WEFT_ISA
