#pragma once

#include <weft/engine/depthwise/pooling.hpp>
#include <weft/engine/layer/unpooling.hpp>
#include <weft/ops/network/softmax.hpp>

namespace weft::detail::inline WEFT_ISA {

template <PoolingRule Rule>
TensorNode* add_pooling(TensorGraph& graph, const PoolingPlan& plan, TensorNode* input) {
    using enum PoolingRule;
    using T =
        std::conditional_t<Rule == greatest_u8 || Rule == greatest_s8 || Rule == mean_of_codes, std::uint8_t, float>;
    if (const Fault fault = plan.fault || Rule != mean_of_codes ? plan.fault : check_code_sums(plan)) {
        return graph.refuse(fault);
    }
    TensorNode* const dense = with_dense_rows(graph, layer_copies<T>(), input, 1);
    return graph.add(PoolingStage(plan, pooling_loops_for<Rule>(), layer_copies<T>()), {&dense, 1}, plan.output,
                     sizeof(T));
}

/// For floats or bytes.
template <class T, PoolingType Type>
inline constexpr PoolingRule pooling_rule = [] {
    using enum PoolingRule;
    constexpr std::array of_codes{std::is_signed_v<T> ? greatest_s8 : greatest_u8, mean_of_codes, squares};
    return (ByteCode<T> ? of_codes : std::array{greatest, sum, squares})[static_cast<std::size_t>(Type)];
}();

/// T is the result's type.
template <class T, PoolingRule Rule, bool IsPlanar>
struct Pooling {
    PoolingOptions options;

    TensorNode* add_to(TensorGraph& graph, TensorStage::Inputs inputs) const {
        graph.refuse(Rule == PoolingRule::index_of_greatest ? check_indexed(inputs[0]->array.extents) : Fault());
        PoolingPlan plan = plan_pooling(inputs[0]->array.extents, options, IsPlanar);
        plan.recoding = {{std::is_signed_v<T>}, {std::is_signed_v<T>}};
        return add_pooling<Rule>(graph, plan, inputs[0]);
    }
    bool operator==(const Pooling&) const = default;
};

/// Its operands are an NHWC image and its global pooling by lines, which it passes over where channels suit better.
template <class T, PoolingRule Rule>
struct PoolingPlanes {
    static TensorNode* add_to(TensorGraph& graph, TensorStage::Inputs inputs) {
        const TensorExtents& image = inputs[0]->array.extents;
        return pools_by_channels(image, false, ByteCode<T>)
                   ? Pooling<T, Rule, false>{{{image[1], image[2]}}}.add_to(graph, inputs)
                   : inputs[1];
    }
    bool operator==(const PoolingPlanes&) const = default;
};

template <PoolingType Type, std::uint64_t Axes, class A>
auto pooled_along_lines(const A& image) {
    using enum LineRule;
    constexpr LineRule rule = std::array{greatest, mean, root_mean_square}[static_cast<std::size_t>(Type)];
    if constexpr (ByteCode<ElementOf<A>>) {
        return weft::cast<ElementOf<A>, Rounding::nearest_away>(along_lines<rule, Axes>(weft::cast<float>(image), 0));
    } else {
        return along_lines<rule, Axes>(image, 0);
    }
}

template <class T, PoolingRule Rule, DataLayout Layout, class A>
auto pooled(const A& image, const PoolingOptions& options) {
    return from_pixels<Layout>(
        layered<T, facts<A>.rank>(Pooling<T, Rule, is_planar<Layout>>{options}, to_pixels<Layout>(image)));
}

template <class T, bool IsPlanar>
struct Unpooling {
    ImageSize size;

    TensorNode* add_to(TensorGraph& graph, TensorStage::Inputs inputs) const {
        TensorExtents extents = inputs[0]->array.extents;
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
    using T = detail::ElementOf<decltype(detail::widened(image))>;
    return detail::narrowed_like<A>(
        detail::pooled<T, detail::pooling_rule<T, Type>, Layout>(detail::widened(image), options));
}

/// The same of each whole plane, which becomes one pixel.
template <PoolingType Type, DataLayout Layout, detail::Poolable<Type> A>
auto global_pool(const A& image) {
    const auto values = detail::widened(image);
    using T = detail::ElementOf<std::remove_const_t<decltype(values)>>;
    const auto by_lines = detail::pooled_along_lines<Type, detail::plane_axes<Layout>>(values);
    if constexpr (detail::is_planar<Layout>) {
        return detail::narrowed_like<A>(by_lines);
    } else {
        return detail::narrowed_like<A>(detail::layered<T, detail::facts<A>.rank>(
            detail::PoolingPlanes<T, detail::pooling_rule<T, Type>>{}, values, by_lines));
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
