#pragma once

#include <weft/engine/assign.hpp>
#include <weft/engine/features/lists.hpp>
#include <weft/ops/reduce/whole_image.hpp>
#ifndef WEFT_LINKED_FEATURES
#include <weft/engine/features/corner_loops.hpp>
#include <weft/engine/features/edge_loops.hpp>
#include <weft/engine/features/flow_loops.hpp>
#include <weft/engine/features/hog_loops.hpp>
#endif

// What the typed feature detectors share, and where they get their loops.
namespace weft::detail::inline WEFT_ISA {

template <class Loops>
const Loops& feature_loops_here() {
#ifdef WEFT_LINKED_FEATURES
    return library_feature_loops();
#else
    if constexpr (std::same_as<Loops, EdgeLoops>) {
        return edge_loops<Loops>;
    } else if constexpr (std::same_as<Loops, CornerLoops>) {
        return corner_loops<Loops>;
    } else if constexpr (std::same_as<Loops, PeakLoops>) {
        return peak_loops<Loops>;
    } else if constexpr (std::same_as<Loops, FastLoops>) {
        return fast_loops<Loops>;
    } else if constexpr (std::same_as<Loops, HogLoops>) {
        return hog_loops<Loops>;
    } else if constexpr (std::same_as<Loops, WindowLoops>) {
        return window_loops<Loops>;
    } else {
        return flow_loops<Loops>;
    }
#endif
}

template <class A, class T, std::size_t Rank>
inline constexpr bool is_feature_operand = [] {
    static_assert(
        std::same_as<ElementOf<A>, T>,
        "feature detectors take images of u8, and scores and descriptors of float: convert it with weft::cast");
    static_assert(facts<A>.rank == Rank, "an image or its scores are {width, height}, and descriptors {values, across, "
                                         "down}: take one channel with weft::at");
    static_assert(facts<A>.highest_rank <= engine_rank,
                  "an expression with a feature detector has at most 7 axes: reshape some into one");
    return true;
}();

/// With a copy if it has gaps in its first `axes`.
template <class T>
TensorNode* without_gaps(TensorGraph& graph, TensorNode* input, std::size_t axes = 1) {
    return with_dense_rows(graph, copy_engine_for<engine_rank, sizeof(T)>(), input, axes);
}

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// An expression of u8 that is {width, height}, with sides of up to 2^24.
template <class A>
concept GreyImage = Expression<A> && detail::is_feature_operand<A, std::uint8_t, 2>;

/// The same of float.
template <class A>
concept ScoreImage = Expression<A> && detail::is_feature_operand<A, float, 2>;

/// What `hog` gives.
template <class A>
concept HogBlocks = Expression<A> && detail::is_feature_operand<A, float, 3>;

} // namespace weft::inline WEFT_ISA
