#pragma once

#include <weft/engine/product/im2col.hpp>
#include <weft/ops/layout/reshape.hpp>
#include <weft/ops/network/weights.hpp>

namespace weft::detail::inline WEFT_ISA {

template <LayerKind Kind, DataLayout Layout, class A, class W, class... Bias>
auto convolve_layer(const A& image, const W& weights, const ConvolutionOptions& options, const Bias&... bias) {
    static_assert(facts<W>.rank == (Kind == LayerKind::depthwise ? 3 : 4) && sizeof...(Bias) <= 1,
                  "a convolution's weights have 4 axes, or 3 if it is depthwise, and it takes at most one bias");
    return from_pixels<Layout>(
        weigh<Kind, facts<A>.rank>(to_pixels<Layout>(image), to_pixels<Layout>(weights), options, bias...));
}

template <class T, bool IsPlanar>
struct Unfolding {
    ImageSize window;
    ConvolutionOptions options;

    TensorNode* add_to(TensorGraph& graph, TensorStage::Inputs inputs) const {
        const Im2ColPlan plan = plan_im2col(inputs[0]->array.extents, window, options, IsPlanar);
        const auto padding = static_cast<std::uint32_t>(Integer<T> ? options.zero_points.input : 0);
        return plan.fault ? graph.refuse(plan.fault)
                          : graph.add(Im2ColStage(plan, layer_copies<T>(), padding), inputs, plan.output, sizeof(T));
    }
    bool operator==(const Unfolding&) const = default;
};

} // namespace weft::detail::inline WEFT_ISA

// The convolutions of networks, whose filters are not flipped. Floats give the image's type, and bytes exact s32. A
// bias, if there is one, comes last.
//
//   Layout   Image                Filters           Depthwise filters
//   NHWC     {C, W, H, batch...}  {C, x, y, O}      {C m, x, y}
//   NCHW     {W, H, C, batch...}  {x, y, C, O}      {x, y, C m}
//
// With groups, the filters' C is that of one group.
namespace weft::inline WEFT_ISA {

/// Filters with their options, made by `pack_filters` and `pack_transposed_filters`.
template <class T, DataLayout Layout = DataLayout::NHWC>
using PackedFilters = detail::PackedWeights<T, detail::LayerKind::convolution, 4, Layout>;
template <class T, DataLayout Layout = DataLayout::NHWC>
using PackedTransposedFilters = detail::PackedWeights<T, detail::LayerKind::transposed, 4, Layout>;

/// Packs constant filters once.
template <DataLayout Layout = DataLayout::NHWC, detail::Packable T>
PackedFilters<std::remove_const_t<T>, Layout> pack_filters(const View<T, 4>& filters,
                                                           const ConvolutionOptions& options = {}) {
    return {detail::to_pixels<Layout>(filters), options};
}

template <DataLayout Layout = DataLayout::NHWC, detail::Packable T>
PackedTransposedFilters<std::remove_const_t<T>, Layout>
pack_transposed_filters(const View<T, 4>& filters, const ConvolutionOptions& options = {}) {
    return {detail::to_pixels<Layout>(filters), options};
}

template <DataLayout Layout = DataLayout::NHWC, OfRank<3> A, Expression W, detail::BiasFor<A>... Bias>
    requires detail::multiplies<detail::ElementOf<A>, detail::ElementOf<W>>
auto conv2d(const A& image, const W& filters, const ConvolutionOptions& options = {}, const Bias&... bias) {
    return detail::convolve_layer<detail::LayerKind::convolution, Layout>(image, filters, options, bias...);
}

template <OfRank<3> A, class T, DataLayout Layout, detail::BiasFor<A>... Bias>
    requires(sizeof...(Bias) <= 1) && detail::multiplies<detail::ElementOf<A>, T>
auto conv2d(const A& image, const PackedFilters<T, Layout>& filters, const Bias&... bias) {
    return detail::from_pixels<Layout>(filters.weigh(detail::to_pixels<Layout>(image), std::nullopt, bias...));
}

/// Output channel c m + j reads input channel c. It needs no packing, and ignores `groups`.
template <DataLayout Layout = DataLayout::NHWC, OfRank<3> A, Expression W, detail::BiasFor<A>... Bias>
    requires detail::multiplies<detail::ElementOf<A>, detail::ElementOf<W>>
auto depthwise_conv2d(const A& image, const W& filters, const ConvolutionOptions& options = {}, const Bias&... bias) {
    return detail::convolve_layer<detail::LayerKind::depthwise, Layout>(image, filters, options, bias...);
}

/// Each pixel adds its products with the filters to the outputs from (x, y) times the stride on. ONNX and PyTorch have
/// the filters' C and O the other way round.
template <DataLayout Layout = DataLayout::NHWC, OfRank<3> A, Expression W, detail::BiasFor<A>... Bias>
    requires detail::multiplies<detail::ElementOf<A>, detail::ElementOf<W>>
auto conv_transpose2d(const A& image, const W& filters, const ConvolutionOptions& options = {}, const Bias&... bias) {
    return detail::convolve_layer<detail::LayerKind::transposed, Layout>(image, filters, options, bias...);
}

template <OfRank<3> A, class T, DataLayout Layout, detail::BiasFor<A>... Bias>
    requires(sizeof...(Bias) <= 1) && detail::multiplies<detail::ElementOf<A>, T>
auto conv_transpose2d(const A& image, const PackedTransposedFilters<T, Layout>& filters, const Bias&... bias) {
    return detail::from_pixels<Layout>(filters.weigh(detail::to_pixels<Layout>(image), std::nullopt, bias...));
}

/// A row for each window, in the order of one filter's elements: {x y C, windows, 1, batch...}. Integers are padded
/// with the input's zero point.
template <DataLayout Layout, OfRank<3> A>
    requires Numbers<A>
auto im2col(const A& image, ImageSize window, const ConvolutionOptions& options = {}) {
    using T = detail::ElementOf<A>;
    return detail::layered<T, detail::facts<A>.rank>(detail::Unfolding<T, detail::is_planar<Layout>>{window, options},
                                                     detail::to_pixels<Layout>(image));
}

/// The product of such rows, {O, windows, 1, batch}, as planes {width, height, O, batch}. Nothing is added up.
template <OfRank<4> A>
    requires(detail::facts<A>.rank == 4)
auto col2im(const A& rows, ImageSize size, Index channels, Index batch = 1) {
    return weft::permute<1, 2, 0, 3>(weft::reshape(rows, Extents{channels, size.width, size.height, batch}));
}

} // namespace weft::inline WEFT_ISA
