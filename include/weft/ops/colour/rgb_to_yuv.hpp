#pragma once

#include <weft/engine/colour/typed.hpp>
#include <weft/ops/colour/frame.hpp>
#include <weft/ops/colour/yuv_conversions.hpp>

namespace weft::inline WEFT_ISA {

/// What `rgb_to_yuv` returns. It is no expression: it can only be assigned to a frame, which gives it its format.
template <class Image>
struct YuvOf {
    Image image;
    YuvMatrix matrix;
    ChannelOrder order;
};

} // namespace weft::inline WEFT_ISA

namespace weft::detail::inline WEFT_ISA {

/// Ends a graph that has no outputs, since those would need one shape.
template <std::size_t Rank>
class FrameWriter final : public Stage<Rank> {
public:
    FrameWriter(const ColourStage<Rank>& stage, std::span<const Array<Rank>> planes)
        : Stage<Rank>(stage.traits), stage_(stage), planes_(planes) {}

    void run(const StageRun<Rank>& run) const override { stage_.run({planes_, run.inputs, run.box}); }

    Box<Rank> needs(std::size_t k, Box<Rank> box, typename Stage<Rank>::Inputs inputs) const override {
        return stage_.needs(k, box, inputs);
    }

private:
    ColourStage<Rank> stage_;
    std::span<const Array<Rank>> planes_;
};

template <std::size_t Rank>
Status check_written_planes(YuvFormat format, ImageSize size, std::span<const Argument<Rank>> planes) {
    for (std::size_t k = 0; k < planes.size(); ++k) {
        const Array<Rank>& plane = planes[k].array;
        Status status = check_input(planes[k]);
        status = status && !plane.empty() ? check_no_self_overlap(plane) : status;
        status = status ? check_apart(planes.first(k), plane, false) : status;
        status = status ? check_plane(format, size, k, plane)
                        : about(output_name(k, planes.size()), planes[k].fault, status);
        if (!status) {
            return status;
        }
    }
    return {};
}

/// Writes planes of `size` from the image that value.image adds to a graph.
template <std::size_t Rank>
Status write_frame(YuvFormat format, ImageSize size, std::span<const Argument<Rank>> planes, const ColourLoops& loops,
                   const YuvOf<FunctionRef<Node<Rank>*(Graph<Rank>&)>>& value, const Placement& placement) {
    if (const Status status = check_written_planes(format, size, planes); !status) {
        return from_call("assign", status);
    }
    ColourAxes axes;
    std::array<Array<Rank>, 3> arrays;
    for (std::size_t k = 0; k < planes.size(); ++k) {
        arrays[k] = planes[k].array;
        axes.outputs[k] = arrays[k].rank - 2;
    }
    const auto build = [&](Graph<Rank>& graph) {
        Node<Rank>* image = value.image(graph);
        Array<Rank> wanted{.rank = 3};
        std::ranges::copy(std::array{image->array.extents[0], size.width, size.height}, wanted.extents.begin());
        graph.refuse(check_choice(value.matrix));
        graph.refuse(check_channels(wanted.extents[0], value.order));
        graph.check_fit(*image, wanted, false, "the frame's ");
        for (const auto* memory = graph.last_memory; memory != nullptr; memory = memory->previous) {
            if (const Status apart = check_apart(planes, memory->value->array, false); !apart) {
                graph.refuse(about(input_name(memory->borrowed_as, memory->place), {}, apart));
            }
        }
        if (graph.is_sound()) {
            const ColourLoop* const loop = loops[static_cast<std::size_t>(value.order)];
            const ColourStage<Rank> stage({loop, weights_of(value.matrix, value.order), size}, axes);
            auto extents = filled<Rank>(1);
            extents[axes.outputs[0]] = loop->to.blocks_in(size).width;
            extents[axes.outputs[0] + 1] = loop->to.blocks_in(size).height;
            image = with_dense_pixels(graph, image, 1);
            graph.add(FrameWriter<Rank>(stage, std::span(arrays).first(planes.size())), {&image, 1}, extents, 4);
        }
    };
    return run_graph<Rank>("assign", {}, placement, build, [] {});
}

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// For `assign(frame, rgb_to_yuv(image, matrix))`. The image is any expression of bytes: {3, w, h}, or {4, w, h} with
/// alpha. Each U and V is that of the mean of its block of pixels.
template <OfRank<3> A>
    requires(ElementsAre<A, std::uint8_t> && detail::facts<A>.rank == 3)
YuvOf<A> rgb_to_yuv(const A& image, YuvMatrix matrix, ChannelOrder order = ChannelOrder::rgb) {
    return {image, matrix, order};
}

/// Writes all of a frame's planes in one pass. They may overlap neither each other nor an input. On failure nothing is
/// written. The options are an Executor and a Scratch.
template <YuvFormat Format, detail::WritableView... Planes, class A, detail::Resource... Options>
[[nodiscard]] Status assign(const YuvFrame<Format, Planes...>& frame, const YuvOf<A>& value, Options&&... options) {
    constexpr std::size_t rank = detail::rank_for<A>;
    const auto planes =
        std::apply([](const auto&... each) { return std::array{detail::argument_of<rank>(each)...}; }, frame.planes);
    const auto lower_image = [&](detail::Graph<rank>& graph) { return detail::lower(graph, value.image); };
    return detail::write_frame<rank>(Format, frame.size(), planes, detail::rgb_to_yuv_loops<Format>,
                                     {lower_image, value.matrix, value.order}, detail::placement_of(options...));
}

} // namespace weft::inline WEFT_ISA
