#pragma once

#include <weft/core/permutation.hpp>
#include <weft/engine/movement/typed.hpp>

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
        return {constants.values, constants.fault};
    }

    template <std::size_t Axis>
    constexpr Position<permutation.inverse()[Axis]> operator()(Position<Axis> /*position*/) const {
        return {};
    }
};

template <std::size_t Axes>
struct Permuting {
    Permutation<Axes> permutation;

    template <std::size_t Rank>
    OnePiece<Rank> operator()(const Shape<Rank>& extents) const {
        Piece<Rank> piece(extents);
        piece.digits = permutation.apply(piece.digits);
        return piece;
    }
};

template <class A, std::size_t... Axes>
inline constexpr bool permutes = [] {
    static_assert(PermutationOfRank<facts<A>.rank, Axes...>,
                  "a permutation names each axis of its operand once, from 0: for three axes write, for example, "
                  "weft::permute<1, 2, 0>(image)");
    return true;
}();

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

/// The same of any other expression.
template <OfRank A>
    requires(!detail::is_view<A>)
auto permute(const A& a, const Permutation<detail::facts<A>.rank>& permutation) {
    return detail::moved<detail::facts<A>.rank>(detail::Permuting<detail::facts<A>.rank>{permutation}, a);
}

/// Output axis i is input axis Axes[i]. A view gives a view of the same memory, and an expression an expression.
template <std::size_t... Axes, OfRank A>
    requires detail::permutes<A, Axes...>
constexpr auto permute(const A& a) {
    if constexpr (!PermutationOfRank<detail::facts<A>.rank, Axes...>) {
        // The assertion has said it all.
        return a;
    } else if constexpr (detail::facts<A>.has_stages) {
        return weft::permute(a, detail::PermuteLeaf<Axes...>::permutation);
    } else {
        // An element-wise loop reads its views in any order.
        return detail::transform_leaves<void>(a, detail::PermuteLeaf<Axes...>{});
    }
}

/// Swaps axes 0 and 1. Higher axes are a batch.
template <OfRank<2> A>
constexpr auto transpose(const A& a) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return permute<(I < 2 ? 1 - I : I)...>(a);
    }(std::make_index_sequence<detail::facts<A>.rank>{});
}

/// Like permute, with axes counted slowest first, as numpy.transpose and ONNX's Transpose take them.
template <std::size_t... Axes, OfRank A>
    requires detail::permutes<A, Axes...>
constexpr auto numpy_transpose(const A& a) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return permute<detail::PermuteLeaf<Axes...>::permutation.mirrored()[I]...>(a);
    }(std::make_index_sequence<sizeof...(Axes)>{});
}

} // namespace weft::inline WEFT_ISA
