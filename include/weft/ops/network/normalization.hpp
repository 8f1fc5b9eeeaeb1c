#pragma once

#include <weft/engine/line/qlstm.hpp>
#include <weft/engine/line/qlstm_loop.hpp>
#include <weft/ops/network/normalization_steps.hpp>
#include <weft/ops/network/pooling.hpp>

namespace weft {

/// What a batch normalisation has learnt, with one value of each for each channel.
struct BatchStatistics {
    View<const float, 1> mean;
    View<const float, 1> variance;
    View<const float, 1> gamma;
    View<const float, 1> beta;
    float epsilon = 1e-5F;
};

} // namespace weft

namespace weft::detail::inline WEFT_ISA {

template <class Row>
concept RowOfReals = OfRank<Row> && facts<Row>.rank == 1 && Reals<Row>;

/// A row as Rank axes, along Axis.
template <std::size_t Axis, std::size_t Rank>
View<const float, Rank> row_along(const View<const float, 1>& row) {
    Extents<Rank> extents;
    ByteStrides<Rank> strides;
    extents.fill(1);
    extents[Axis] = row.extent(0);
    strides[Axis] = row.byte_strides()[0];
    return row.fault() ? View<const float, Rank>(row.fault()) : View<const float, Rank>(row.data(), extents, strides);
}

/// Stores a small operand, which a larger one then reads again and again. It refuses a bad epsilon.
struct Storing {
    float epsilon;

    TensorNode* add_to(TensorGraph& graph, TensorStage::Inputs inputs) const {
        graph.refuse(check_epsilon(epsilon));
        return inputs[0];
    }
    bool operator==(const Storing&) const = default;
};

template <std::size_t Axis, std::size_t Rank>
auto factor_along(const BatchStatistics& learnt) {
    return layered<float, Rank>(
        Storing{learnt.epsilon},
        batch_factor(row_along<Axis, Rank>(learnt.gamma), row_along<Axis, Rank>(learnt.variance), learnt.epsilon));
}

template <bool IsSquare>
struct SummingSquares {
    Index size;

    TensorNode* add_to(TensorGraph& graph, TensorStage::Inputs inputs) const {
        return add_pooling<PoolingRule::squares>(graph, plan_neighbourhood(inputs[0]->array.extents, size, IsSquare),
                                                 inputs[0]);
    }
    bool operator==(const SummingSquares&) const = default;
};

/// Lanes take the channels, or x if the windows run along the channels.
template <NormType Type, DataLayout Layout, class A>
auto squares_around(const A& image, Index size) {
    const auto summed = [size](const auto& arranged) {
        return layered<float, facts<A>.rank>(SummingSquares < Type == NormType::IN_MAP_2D > {size}, arranged);
    };
    if constexpr (Type != NormType::CROSS_MAP) {
        return from_pixels<Layout>(summed(to_pixels<Layout>(image)));
    } else if constexpr (is_planar<Layout>) {
        return with_axes<0, 2, 1>(summed(with_axes<0, 2, 1>(image)));
    } else {
        return with_axes<1, 0, 2>(summed(with_axes<1, 0, 2>(image)));
    }
}

template <class Code>
struct QlstmNormalizing {
    float weight_scale;

    TensorNode* add_to(TensorGraph& graph, TensorStage::Inputs inputs) const {
        graph.refuse(
            check_qlstm(inputs[0]->array.extents, inputs[1]->array.extents, inputs[2]->array.extents, weight_scale));
        const std::array dense{with_dense_rows(graph, layer_copies<Code>(), inputs[0], 1),
                               with_dense_rows(graph, layer_copies<Code>(), inputs[1], 1),
                               with_dense_rows(graph, layer_copies<std::int32_t>(), inputs[2], 1)};
        return graph.add(QlstmStage(normalize_qlstm_row<Code>, weight_scale), dense, inputs[0]->array.extents, 2);
    }
    bool operator==(const QlstmNormalizing&) const = default;
};

} // namespace weft::detail::inline WEFT_ISA

// Normalisations of floats. Variances divide by n. A gamma and a beta on other axes are plain arithmetic, and fuse:
// `instance_norm<Layout>(x) * gamma + beta`. All but the last two may work in place.
namespace weft::inline WEFT_ISA {

/// (a - mean) / sqrt(variance + epsilon), along one axis or several.
template <AxisSet Axes, OfRank A>
    requires Reals<A>
auto layer_norm(const A& a, float epsilon = 1e-5F) {
    return detail::along_lines<detail::LineRule::standardize, Axes.bits>(a, epsilon);
}

/// The same along axis 0, times a row of gammas, plus one of betas.
template <OfRank A, detail::RowOfReals Gamma, detail::RowOfReals Beta>
    requires Reals<A>
auto layer_norm(const A& a, const Gamma& gamma, const Beta& beta, float epsilon = 1e-5F) {
    return detail::along_lines<detail::LineRule::standardize, 1>(a, epsilon, gamma, beta);
}

/// The first over each plane of an image.
template <DataLayout Layout, OfRank<3> A>
    requires Reals<A>
auto instance_norm(const A& image, float epsilon = 1e-5F) {
    return detail::along_lines<detail::LineRule::standardize, detail::plane_axes<Layout>>(image, epsilon);
}

/// a / sqrt(the mean of the squares + epsilon).
template <AxisSet Axes, OfRank A>
    requires Reals<A>
auto rms_norm(const A& a, float epsilon = 1e-5F) {
    return detail::along_lines<detail::LineRule::rms_norm, Axes.bits>(a, epsilon);
}

/// The same along axis 0, times a row of gammas.
template <OfRank A, detail::RowOfReals Gamma>
    requires Reals<A>
auto rms_norm(const A& a, const Gamma& gamma, float epsilon = 1e-5F) {
    return detail::along_lines<detail::LineRule::rms_norm, 1>(a, epsilon, gamma);
}

/// a / sqrt(max(the sum of the squares, epsilon)).
template <AxisSet Axes, OfRank A>
    requires Reals<A>
auto l2_normalize(const A& a, float epsilon = 1e-12F) {
    return detail::along_lines<detail::LineRule::l2_norm, Axes.bits>(a, epsilon);
}

/// (a - mean) * gamma / sqrt(variance + epsilon) + beta, with the channels on that axis.
template <std::size_t Axis, OfRank<Axis + 1> A>
    requires Reals<A>
auto batch_norm(const A& a, const BatchStatistics& learnt) {
    constexpr std::size_t rank = detail::facts<A>.rank;
    return detail::narrowed_like<A>(
        detail::batch_normalized(detail::widened(a), detail::row_along<Axis, rank>(learnt.mean),
                                 detail::factor_along<Axis, rank>(learnt), detail::row_along<Axis, rank>(learnt.beta)));
}

/// The weights of a layer that does a following batch normalisation too. Their output channels lie on that axis. Its
/// bias is `batch_norm<0>(bias, learnt)`.
template <std::size_t Axis, OfRank<Axis + 1> W>
    requires Reals<W>
auto fuse_batch_norm(const W& weights, const BatchStatistics& learnt) {
    return detail::narrowed_like<W>(detail::widened(weights) *
                                    detail::factor_along<Axis, detail::facts<W>.rank>(learnt));
}

/// a / (kappa + alpha * the sum of the squares / n)^beta, over a centred window of odd `size`, which has n elements but
/// for those that the edges cut off.
template <NormType Type, DataLayout Layout, OfRank<3> A>
    requires Reals<A>
auto local_response_norm(const A& image, Index size, float alpha, float beta, float kappa = 1) {
    const auto side = static_cast<float>(size);
    const auto x = detail::widened(image);
    return detail::narrowed_like<A>(
        detail::locally_normalized(x, detail::squares_around<Type, Layout>(x, size),
                                   alpha / (Type == NormType::IN_MAP_2D ? side * side : side), beta, kappa));
}

/// The layer normalisation of a quantised LSTM, along axis 0, in TFLite's integers. The bias counts in 1/1024 of the
/// weights' scale, and the result in 1/4096.
template <ElementsAre<std::int16_t> A, ElementsAre<std::int16_t> W, ElementsAre<std::int32_t> Bias>
    requires OfRank<A> && OfRank<W> && OfRank<Bias>
auto qlstm_layer_norm(const A& codes, const W& weights, const Bias& bias, float weight_scale) {
    return detail::layered<std::int16_t, detail::facts<A>.rank>(
        detail::QlstmNormalizing<detail::ElementOf<A>>{weight_scale}, codes, weights, bias);
}

} // namespace weft::inline WEFT_ISA
