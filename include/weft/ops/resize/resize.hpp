#pragma once

#include <weft/engine/resize/letterbox.hpp>
#include <weft/engine/resize/typed.hpp>
#include <weft/ops/layout/pad.hpp>

namespace weft::detail::inline WEFT_ISA {

struct ToSize {
    ImageSize size;
    Interpolation interpolation;
    SamplingOptions options;

    Fault fault() const {
        return check_size(size) ? check_size(size) : check_sampling(interpolation, options.alignment);
    }

    template <std::size_t Rank>
    ResizePlan plan(const Resizer<Rank>& resizer, const Node<Rank>& image) const {
        const auto [across, down] = Sampling::of_image(resizer.size_of(image), size, interpolation, options);
        return resizer.plan_for(image, across, down);
    }

    template <std::size_t Rank>
    Node<Rank>* add(Graph<Rank>& graph, const Resizer<Rank>& resizer, std::span<Node<Rank>* const> inputs) const {
        const Fault found = check_sampling(interpolation, options, resizer.size_of(*inputs[0]));
        return found ? graph.refuse(found) : resizer.add_resize(graph, inputs[0], plan(resizer, *inputs[0]));
    }

    bool operator==(const ToSize&) const = default;
};

struct IntoLetterbox {
    ToSize whole;

    Fault fault() const { return whole.fault(); }

    template <std::size_t Rank>
    Node<Rank>* add(Graph<Rank>& graph, const Resizer<Rank>& resizer, std::span<Node<Rank>* const> inputs) const {
        const ImageRegion inner = Letterbox(resizer.size_of(*inputs[0]), whole.size).inner();
        Node<Rank>* const image = ToSize{inner.size(), whole.interpolation, whole.options}.add(graph, resizer, inputs);
        return add_margins(graph, *resizer.copies, resizer.x, inner, whole.size, image, inputs[1]);
    }

    bool operator==(const IntoLetterbox&) const = default;
};

template <class T>
struct CropsToSize {
    ToSize each;
    const ImageRegion* regions;
    std::size_t count;
    Scalar<T> outside;

    Fault fault() const { return outside.fault ? outside.fault : each.fault(); }

    template <std::size_t Rank>
    Node<Rank>* add(Graph<Rank>& graph, const Resizer<Rank>& resizer, std::span<Node<Rank>* const> inputs) const {
        ResizePlan model = each.plan(resizer, *inputs[0]);
        model.constant = static_cast<float>(number_of(outside.value));
        return resizer.add_crops(
            graph, inputs[0], model, {static_cast<Weighting>(each.interpolation), each.options.alignment},
            inputs[0]->array.rank, static_cast<Index>(count), [&](Index number) { return Crop{regions[number]}; });
    }

    bool operator==(const CropsToSize& other) const {
        return each == other.each && regions == other.regions && count == other.count &&
               are_equal(outside, other.outside);
    }
};

} // namespace weft::detail::inline WEFT_ISA

// Integer results are within 1 of the exactly rounded value, a flat image stays flat, and a channel's result does not
// depend on the others. Edges repeat. Sides are from 1 to 2^30. Quantised codes resize as the integers that they are.
namespace weft::inline WEFT_ISA {

/// `resize(image, {640, 360}, Interpolation::area)`.
template <DataLayout Layout = DataLayout::UNKNOWN, ResizableImage A>
auto resize(const A& image, ImageSize size, Interpolation interpolation, const SamplingOptions& options) {
    return detail::resized<Layout, detail::resize_methods<detail::ElementOf<A>>>(
        detail::ToSize{size, interpolation, options}, image);
}

template <DataLayout Layout = DataLayout::UNKNOWN, ResizableImage A>
auto resize(const A& image, ImageSize size, Interpolation interpolation, Alignment alignment = Alignment::centres) {
    return resize<Layout>(image, size, interpolation, SamplingOptions{alignment});
}

/// Keeps the image's proportions, and fills the margins with `value`. A Letterbox says where it lies, and takes points
/// back.
template <DataLayout Layout = DataLayout::UNKNOWN, ResizableImage A, detail::CanPad<A> Value = detail::ElementOf<A>>
auto letterbox(const A& image, ImageSize size, Interpolation interpolation, const Value& value = {}) {
    using T = detail::ElementOf<A>;
    return detail::resized<Layout, detail::resize_methods<T>>(detail::IntoLetterbox{{size, interpolation, {}}}, image,
                                                              detail::padding_constant<T>(value));
}

/// Resizes each of `regions`, which it borrows, along a new last axis. What lies beyond the image is `outside`.
template <DataLayout Layout = DataLayout::UNKNOWN, ResizableImage A, detail::LastingRange Regions,
          detail::CanPad<A> Value = detail::ElementOf<A>>
    requires std::same_as<std::ranges::range_value_t<Regions>, ImageRegion>
auto crop_and_resize(const A& image, Regions&& regions, ImageSize size, Interpolation interpolation,
                     const Value& outside = {}, Alignment alignment = Alignment::centres) {
    using T = detail::ElementOf<A>;
    return detail::resized<Layout, detail::resize_methods<T>, 1>(
        detail::CropsToSize<T>{{size, interpolation, {alignment}},
                               std::ranges::data(regions),
                               std::ranges::size(regions),
                               detail::padding_constant<T>(outside)},
        image);
}

} // namespace weft::inline WEFT_ISA
