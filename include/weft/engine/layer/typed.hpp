#pragma once

#include <weft/core/layout_options.hpp>
#include <weft/engine/copy/stage.hpp>
#include <weft/engine/copy/typed.hpp>
#include <weft/engine/layer/library.hpp>
#include <weft/ops/elementwise/cast.hpp>
#include <weft/ops/layout/permute.hpp>
#ifndef WEFT_LINKED_NETWORK
#include <weft/engine/depthwise/convolution_loops.hpp>
#include <weft/engine/depthwise/pooling_loops.hpp>
#include <weft/engine/line/loops.hpp>
#include <weft/engine/product/byte_loops.hpp>
#include <weft/engine/product/float_loops.hpp>
#endif

// What the typed forms of network layers share, and where they get their loops.
namespace weft::detail::inline WEFT_ISA {

template <class T>
concept ByteCode = OneOf<T, std::uint8_t, std::int8_t>;

template <class T>
const TensorCopies& layer_copies() {
    return copy_engine_for<engine_rank, sizeof(T)>();
}

template <class T, bool IsConvolution>
LayerLoops layer_loops_for() {
#ifdef WEFT_LINKED_NETWORK
    return library_layer_loops(ByteCode<T>);
#else
    LayerLoops loops{nullptr, nullptr, &layer_copies<T>()};
    if constexpr (ByteCode<T>) {
        loops.products = &byte_product_loops<std::int32_t>;
    } else {
        loops.products = &float_product_loops<T>;
    }
    if constexpr (IsConvolution) {
        loops.depthwise = &depthwise_loops<std::conditional_t<ByteCode<T>, std::int32_t, float>>;
    }
    return loops;
#endif
}

template <PoolingRule Rule>
const PoolingLoops& pooling_loops_for() {
#ifdef WEFT_LINKED_NETWORK
    return library_pooling_loops(Rule);
#else
    return pooling_loops<Rule>;
#endif
}

template <LineRule Rule>
const LineLoops& line_loops_for() {
#ifdef WEFT_LINKED_NETWORK
    return library_line_loops(Rule);
#else
    return line_loops<Rule>;
#endif
}

/// The operation of a Staged whose Layer has `add_to(graph, inputs)`.
template <class Layer>
struct Layering {
    Layer layer;

    template <std::size_t Rank>
    Node<Rank>* operator()(Graph<Rank>& graph, std::span<Node<Rank>* const> inputs) const {
        static_assert(Rank == engine_rank,
                      "an expression with a network layer has at most 7 axes: reshape some into one");
        return layer.add_to(graph, inputs);
    }
    bool operator==(const Layering&) const = default;
};

template <class T, std::size_t Rank, class Layer, class... Operands>
auto layered(const Layer& layer, const Operands&... operands) {
    return staged<T, Rank>(Layering<Layer>{layer}, operands...);
}

/// 16-bit floats are computed through `float`.
template <class A>
auto widened(const A& a) {
    if constexpr (Half<ElementOf<A>>) {
        return weft::cast<float>(a);
    } else {
        return a;
    }
}

/// A result as the 16-bit float that its operand was.
template <class Operand, class A>
auto narrowed_like(const A& a) {
    if constexpr (Half<ElementOf<Operand>>) {
        return weft::cast<ElementOf<Operand>>(a);
    } else {
        return a;
    }
}

/// Permutes the first three axes.
template <std::size_t First, std::size_t Second, std::size_t Third, class A>
auto with_axes(const A& a) {
    if constexpr (First == 0 && Second == 1) {
        return a;
    } else {
        return [&]<std::size_t... I>(std::index_sequence<I...>) {
            return weft::permute<First, Second, Third, (I + 3)...>(a);
        }(std::make_index_sequence<facts<A>.rank - 3>{});
    }
}

template <DataLayout Layout>
inline constexpr bool is_planar = [] {
    static_assert(Layout != DataLayout::UNKNOWN, "a layer's layout is DataLayout::NHWC or DataLayout::NCHW");
    return Layout == DataLayout::NCHW;
}();

/// As the engines see an image or its filters, and back.
template <DataLayout Layout, class A>
auto to_pixels(const A& a) {
    return with_axes<is_planar<Layout> ? 2 : 0, is_planar<Layout> ? 0 : 1, is_planar<Layout> ? 1 : 2>(a);
}

template <DataLayout Layout, class A>
auto from_pixels(const A& a) {
    return with_axes<is_planar<Layout> ? 1 : 0, is_planar<Layout> ? 2 : 1, is_planar<Layout> ? 0 : 2>(a);
}

} // namespace weft::detail::inline WEFT_ISA
