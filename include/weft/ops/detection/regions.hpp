#pragma once

#include <weft/engine/detection/region_loops.hpp>
#include <weft/engine/layer/typed.hpp>

namespace weft::detail::inline WEFT_ISA {

/// It has the loops of two rules, of which the first takes the plans that the second does not.
template <BinRule Usual, BinRule Other>
struct PoolingRegions {
    RegionPlan plan;

    TensorNode* add_to(TensorGraph& graph, TensorStage::Inputs inputs) const {
        const TensorExtents& image = inputs[0]->array.extents;
        graph.refuse(RegionStage::check_shapes(plan, image, inputs[1]->array.extents));
        return RegionStage(plan, plan.rule == Other ? pool_bins<Other> : pool_bins<Usual>, image)
            .add_to(graph, layer_copies<float>(), inputs);
    }
    bool operator==(const PoolingRegions&) const = default;
};

template <DataLayout Layout, class Layer, class A, class Regions>
auto pooled_regions(const Layer& layer, const A& image, const Regions& regions) {
    return narrowed_like<A>(
        from_pixels<Layout>(layered<float, 4>(layer, to_pixels<Layout>(widened(image)), widened(regions))));
}

template <class A, class Regions>
concept ImageAndRegions =
    OfRank<A, 3> && facts<A>.rank <= 4 && Reals<A> && OfRank<Regions, 2> && facts<Regions>.rank == 2 && Reals<Regions>;

} // namespace weft::detail::inline WEFT_ISA

// These take an image or a batch of them, and regions {5, count} of an image's number and x1 y1 x2 y2, or {4, count} of
// the first image. The result has the image's layout, with a region for each of the batch. A region of no image, or
// with a corner that is NaN or beyond 2^30 pixels, fails `assign`.
namespace weft::inline WEFT_ISA {

/// The mean or the maximum of each bin's linear samples. One that lies over a pixel outside the image is 0.
template <DataLayout Layout = DataLayout::NHWC, class A, class Regions>
    requires detail::ImageAndRegions<A, Regions>
auto roi_align(const A& image, const Regions& regions, const RoiAlignOptions& options) {
    using namespace detail;
    return pooled_regions<Layout>(PoolingRegions<BinRule::mean, BinRule::greatest_sample>{RegionPlan::of(options)},
                                  image, regions);
}

/// The maximum of each bin's pixels, in which NaN wins, or 0 if it has none.
template <DataLayout Layout = DataLayout::NHWC, class A, class Regions>
    requires detail::ImageAndRegions<A, Regions>
auto roi_pool(const A& image, const Regions& regions, const RoiPoolOptions& options) {
    using namespace detail;
    constexpr BinRule rule = BinRule::greatest_pixel;
    return pooled_regions<Layout>(PoolingRegions<rule, rule>{RegionPlan::of(options)}, image, regions);
}

} // namespace weft::inline WEFT_ISA
