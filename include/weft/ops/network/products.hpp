#pragma once

#include <weft/ops/network/weights.hpp>

// Matrix products. A matrix is {columns, rows}, so NumPy's (M, K) is {K, M}. Floats give the first operand's type, and
// bytes exact s32. Any strides will do, so `transpose` costs nothing.
namespace weft::inline WEFT_ISA {

/// The second operand of `matmul`, made by `pack_matrix`.
template <class T, std::size_t Rank = 2>
using PackedMatrix = detail::PackedWeights<T, detail::LayerKind::matrix, Rank>;

/// Packs constant weights once. For `fully_connected`, pack `transpose(weights)`.
template <detail::Packable T, std::size_t Rank>
    requires(Rank >= 2 && Rank <= detail::engine_rank)
PackedMatrix<std::remove_const_t<T>, Rank> pack_matrix(const View<T, Rank>& b) {
    return {b, {}};
}

/// {K, M, batch...} times {N, K, batch...} is {N, M, batch...}. Batches of 1 broadcast, as do those that an operand
/// lacks.
template <OfRank<2> A, OfRank<2> B>
    requires detail::multiplies<detail::ElementOf<A>, detail::ElementOf<B>>
auto matmul(const A& a, const B& b, ZeroPoints zero_points = {}) {
    return detail::weigh<detail::LayerKind::matrix, std::max(detail::facts<A>.rank, detail::facts<B>.rank)>(
        a, b, {.zero_points = zero_points});
}

template <OfRank<2> A, class T, std::size_t Rank>
    requires detail::multiplies<detail::ElementOf<A>, T>
auto matmul(const A& a, const PackedMatrix<T, Rank>& b, ZeroPoints zero_points = {}) {
    return b.weigh(a, zero_points);
}

/// {K, batch...} with weights {K, outputs} and a bias {outputs} gives {outputs, batch...}.
template <OfRank A, OfRank<2> W, detail::BiasFor<A> Bias>
    requires(detail::facts<W>.rank == 2) && detail::multiplies<detail::ElementOf<A>, detail::ElementOf<W>>
auto fully_connected(const A& input, const W& weights, const Bias& bias, ZeroPoints zero_points = {}) {
    return detail::weigh<detail::LayerKind::matrix, detail::facts<A>.rank>(input, weft::transpose(weights),
                                                                           {.zero_points = zero_points}, bias);
}

template <OfRank A, class T, detail::BiasFor<A> Bias>
    requires detail::multiplies<detail::ElementOf<A>, T>
auto fully_connected(const A& input, const PackedMatrix<T>& transposed_weights, const Bias& bias,
                     ZeroPoints zero_points = {}) {
    return transposed_weights.weigh(input, zero_points, bias);
}

} // namespace weft::inline WEFT_ISA
