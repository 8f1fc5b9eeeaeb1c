#pragma once

#include <weft/engine/depthwise/pooling.hpp>
#include <weft/engine/layer/unpooling.hpp>
#include <weft/ops/network/softmax.hpp>

namespace weft::detail::inline WEFT_ISA {

template <PoolingRule Rule>
LayerNode* add_pooling(LayerGraph& graph, const PoolingPlan& plan, LayerNode* input) {
    using T =
        std::conditional_t<Rule == PoolingRule::greatest_u8 || Rule == PoolingRule::greatest_s8, std::uint8_t, float>;
    if (plan.fault) {
        return graph.refuse(plan.fault);
    }
    LayerNode* const dense = with_dense_rows(graph, layer_copies<T>(), input, 1);
    return graph.add(PoolingStage(plan, pooling_loops_for<Rule>(), layer_copies<T>()), {&dense, 1}, plan.output,
                     sizeof(T));
}

template <PoolingRule Rule, bool IsPlanar>
struct Pooling {
    PoolingOptions options;

    LayerNode* add_to(LayerGraph& graph, LayerStage::Inputs inputs) const {
        graph.refuse(Rule == PoolingRule::index_of_greatest ? check_indexed(inputs[0]->array.extents) : Fault());
        return add_pooling<Rule>(graph, plan_pooling(inputs[0]->array.extents, options, IsPlanar), inputs[0]);
    }
    bool operator==(const Pooling&) const = default;
};

template <class T, PoolingRule Rule, DataLayout Layout, class A>
auto pooled(const A& image, const PoolingOptions& options) {
    return from_pixels<Layout>(
        layered<T, facts<A>.rank>(Pooling<Rule, is_planar<Layout>>{options}, to_pixels<Layout>(image)));
}

template <class T, bool IsPlanar>
struct Unpooling {
    ImageSize size;

    LayerNode* add_to(LayerGraph& graph, LayerStage::Inputs inputs) const {
        LayerShape extents = inputs[0]->array.extents;
        extents[IsPlanar ? 0 : 1] = size.width;
        extents[IsPlanar ? 1 : 2] = size.height;
        graph.refuse(check_size(size));
        graph.check_fit(*inputs[1], inputs[0]->array, false, "the values' ");
        return graph.add(UnpoolingStage(extents, layer_copies<T>(), 0), inputs, extents, sizeof(T));
    }
    bool operator==(const Unpooling&) const = default;
};

/// Floats, or bytes for any but L2.
template <class A, PoolingType Type>
concept Poolable = OfRank<A, 3> && (Reals<A> || (ByteCode<ElementOf<A>> && Type != PoolingType::L2));

template <DataLayout Layout>
inline constexpr std::uint64_t plane_axes = is_planar<Layout> ? 0b011 : 0b110;

} // namespace weft::detail::inline WEFT_ISA

// Pooling of {C, W, H, batch...} for NHWC, or {W, H, C, batch...} for NCHW.
namespace weft::inline WEFT_ISA {

/// The maximum of each window's real pixels, in which NaN wins; their mean; or the root of the mean of their squares. A
/// mean of bytes takes halves away from 0.
template <PoolingType Type, DataLayout Layout, detail::Poolable<Type> A>
auto pool(const A& image, const PoolingOptions& options) {
    using T = detail::ElementOf<A>;
    using enum detail::PoolingRule;
    if constexpr (detail::ByteCode<T> && Type == PoolingType::MAX) {
        return detail::pooled<T, std::is_signed_v<T> ? greatest_s8 : greatest_u8, Layout>(image, options);
    } else if constexpr (std::same_as<T, float>) {
        return detail::pooled<T, std::array{greatest, sum, squares}[static_cast<std::size_t>(Type)], Layout>(image,
                                                                                                             options);
    } else {
        return weft::cast<T, Rounding::nearest_away>(weft::pool<Type, Layout>(weft::cast<float>(image), options));
    }
}

/// The same of each whole plane, which becomes one pixel.
template <PoolingType Type, DataLayout Layout, detail::Poolable<Type> A>
auto global_pool(const A& image) {
    using T = detail::ElementOf<A>;
    using enum detail::LineRule;
    if constexpr (std::same_as<T, float>) {
        return detail::along_lines<std::array{greatest, mean, root_mean_square}[static_cast<std::size_t>(Type)],
                                   detail::plane_axes<Layout>>(image, 0);
    } else {
        return weft::cast<T, Rounding::nearest_away>(weft::global_pool<Type, Layout>(weft::cast<float>(image)));
    }
}

/// Where each window's maximum lies, as u32: its number among the elements of its image. Of equals it is the first, row
/// by row.
template <DataLayout Layout, detail::Poolable<PoolingType::MAX> A>
auto max_pool_indices(const A& image, const PoolingOptions& options) {
    if constexpr (std::same_as<detail::ElementOf<A>, float>) {
        return detail::pooled<std::uint32_t, detail::PoolingRule::index_of_greatest, Layout>(image, options);
    } else {
        return weft::max_pool_indices<Layout>(weft::cast<float>(image), options);
    }
}

/// Images of zeros, of that size, with each value at its index. An index outside the image is refused.
template <DataLayout Layout, OfRank<3> A, ElementsAre<std::uint32_t> Indices>
    requires Numbers<A> && SameRank<A, Indices>
auto max_unpool(const A& values, const Indices& indices, ImageSize size) {
    using T = detail::ElementOf<A>;
    return detail::layered<T, detail::facts<A>.rank>(detail::Unpooling<T, detail::is_planar<Layout>>{size}, values,
                                                     indices);
}

} // namespace weft::inline WEFT_ISA
