#include "../facade/planes.hpp"
#include "layout_job.hpp"

#include <weft/core/mapping/joining.hpp>
#include <weft/kernels/layout/channels.hpp>

namespace weft {

using namespace detail;

namespace {

std::optional<PackedYuv> packing_of(Format format) {
    if (format != Format::YUYV422 && format != Format::UYVY422) {
        return std::nullopt;
    }
    return format == Format::YUYV422 ? PackedYuv::yuyv : PackedYuv::uyvy;
}

/// The number of a channel among C0..., R... or Y..., whichever the format has `count` of.
std::size_t channel_number(Channel channel, Format format, std::size_t count) {
    constexpr std::array names{"UNKNOWN", "C0", "C1", "C2", "C3", "R", "G", "B", "A", "Y", "U", "V"};
    const bool is_yuv = packing_of(format) || plane_count(format) > 1;
    const bool is_rgb = format == Format::RGB888 || format == Format::RGBA8888;
    const auto by_colour = static_cast<std::size_t>(is_rgb && channel >= Channel::R ? Channel::R : Channel::C0);
    const std::size_t first = is_yuv ? static_cast<std::size_t>(Channel::Y) : by_colour;
    const auto given = static_cast<std::size_t>(channel);
    const std::size_t offered = std::min<std::size_t>(count, 4);
    if (given < first || given >= first + offered) {
        refuse("channel is ", given < names.size() ? names[given] : "unknown",
               "; wanted one that the input has: ", std::span(names).subspan(first, offered));
    }
    return given - first;
}

Prepared prepare_extraction(const Parameter& input, ChannelPlace place, const ITensorInfo* output) {
    LayoutPiece piece(shape_of(input.info));
    take_slice(piece, 0, place.phase, piece.digits[0][0].extent, place.period);
    piece.from[part_axis] = place.byte;
    TensorInfo like(input.info.tensor_shape(), 1, input.info.data_type(), input.info.quantization_info());
    // Pixels have x on axis 0 whatever their tag, but on one channel NHWC would move it.
    const bool has_pixels = input.info.num_channels() > 1 && input.info.format() != Format::UNKNOWN;
    like.set_data_layout(has_pixels && input.info.data_layout() == DataLayout::NHWC ? DataLayout::NCHW
                                                                                    : input.info.data_layout());
    if (input.info.format() != Format::UNKNOWN && like.data_type() == DataType::U8) {
        like.set_format(Format::U8);
    }
    return make_layout_job({.parameters = {output_for(output, piece.extents(), {}, like), input},
                            .describe = [piece](TensorMover& mover) { mover.move(piece); },
                            .traits = {.validity = Validity::of_inputs, .splits_elements = true}});
}

/// Which plane holds Y, U or V, and which byte of its pixels.
std::pair<std::size_t, Index> place_among_planes(Format format, std::size_t channel) {
    if (plane_count(format) == 3 || channel == 0) {
        return {channel, 0};
    }
    return {1, (channel == 1) == (format == Format::NV12) ? 0 : 1};
}

/// Requires a tensor of one channel, otherwise like `wanted`.
Parameter source_plane(std::size_t number, const ITensorInfo* plane, const TensorShape& shape,
                       const ITensorInfo& wanted) {
    const std::string name = concatenate_text("plane", number);
    check_alike(name.c_str(), check_input(name.c_str(), plane),
                TensorInfo(shape, 1, wanted.data_type(), wanted.quantization_info()));
    return {name, ACL_SRC_0 + static_cast<int>(number), *plane};
}

LayoutPiece channel_piece(const ITensorInfo& plane, Route route, Index byte) {
    LayoutPiece piece(shape_of(plane));
    piece.output = route.output;
    piece.source = route.source;
    piece.to[part_axis] = byte;
    return piece;
}

std::function<void(TensorMover&)> moving_each(const std::vector<LayoutPiece>& pieces) {
    return [pieces](TensorMover& mover) {
        std::ranges::for_each(pieces, [&](const LayoutPiece& piece) { mover.move(piece); });
    };
}

/// For one-channel NHWC, whose channels lie along axis 0.
Prepared prepare_interleaving(std::span<const ITensorInfo* const> planes, const ITensorInfo* output) {
    const ITensorInfo& first = *planes[0];
    TensorExtents extents = shape_of(first);
    extents[0] = std::ssize(planes);
    std::vector parameters{output_for(output, extents, {}, first)};
    std::vector<LayoutPiece> pieces;
    for (std::size_t k = 0; k < planes.size(); ++k) {
        parameters.push_back(source_plane(k, planes[k], TensorShape(first.tensor_shape()).set(0, 1), first));
        pieces.push_back(channel_piece(first, {0, k}, 0));
        pieces.back().to[0] = static_cast<Index>(k);
    }
    return make_layout_job({.parameters = std::move(parameters),
                            .describe = moving_each(pieces),
                            .traits = {.validity = Validity::of_inputs}});
}

} // namespace

Prepared ChannelExtractKernel::prepare(const ITensorInfo* input, Channel channel, const ITensorInfo* output) {
    const std::optional<PackedYuv> packing = packing_of(check_input("input", input).format());
    if (image_x_axis("input", *input) == 1) {
        const auto number = static_cast<Index>(channel_number(channel, Format::UNKNOWN, input->dimension(0)));
        return prepare_extraction({"input", ACL_SRC, *input}, {0, shape_of(*input)[0], number}, output);
    }
    const std::size_t number = channel_number(channel, input->format(), packing ? 3 : input->num_channels());
    if (packing) {
        check_even_width("input", shape_of(*input)[0]);
    }
    return prepare_extraction({"input", ACL_SRC, *input},
                              packing ? place_in(*packing, number) : ChannelPlace{static_cast<Index>(number)}, output);
}

Prepared ChannelExtractKernel::prepare(const IMultiImage* input, Channel channel, const ITensorInfo* output) {
    const std::vector<Parameter> planes = planes_of("input", input, ACL_SRC_0);
    const Format format = input->info()->format();
    const auto [plane, byte] = place_among_planes(format, channel_number(channel, format, 3));
    return prepare_extraction(planes[plane], {byte}, output);
}

Prepared ChannelCombineKernel::prepare(const ITensorInfo* plane0, const ITensorInfo* plane1, const ITensorInfo* plane2,
                                       const ITensorInfo* plane3, const ITensorInfo* output) {
    const std::array planes{plane0, plane1, plane2, plane3};
    const TensorShape shape = check_input("plane0", plane0).tensor_shape();
    const Format format = output == nullptr ? Format::UNKNOWN : output->format();
    const std::optional<PackedYuv> packing = packing_of(format);
    const auto given = static_cast<std::size_t>(4 - std::ranges::count(planes, nullptr));
    if (shape[0] == 1 && output != nullptr && output->num_channels() <= 1 && image_x_axis("plane0", *plane0) == 1) {
        return prepare_interleaving(std::span(planes).first(std::max<std::size_t>(given, 2)), output);
    }
    TensorInfo like(shape, std::max<std::size_t>(given, 2), plane0->data_type(), plane0->quantization_info());
    if (format != Format::UNKNOWN) {
        like = TensorInfo(shape, format);
    }
    like.set_data_layout(plane0->data_layout());
    std::vector parameters{output_for(output, shape_of(*plane0), {}, like)};
    const std::size_t count = packing ? 3 : like.num_channels();
    if (given > count) {
        refuse("there are ", given, " planes; wanted ", count, " for the output's format, and null for the rest");
    }
    if (packing) {
        check_even_width("plane0", shape_of(*plane0)[0]);
    }
    for (std::size_t k = 0; k < count; ++k) {
        parameters.push_back(
            source_plane(k, planes[k], packing && k > 0 ? TensorShape(shape).set(0, shape[0] / 2) : shape, like));
    }
    const auto describe = [like, count, packing](TensorMover& mover) {
        if (packing) {
            for_each_yuv_piece(shape_of(like), part_axis, *packing,
                               [&](const LayoutPiece& piece) { mover.move(piece); });
        }
        for (std::size_t k = 0; !packing && k < count; ++k) {
            mover.move(channel_piece(like, {0, k}, static_cast<Index>(k)));
        }
    };
    return make_layout_job({.parameters = std::move(parameters),
                            .describe = describe,
                            .traits = {.validity = Validity::of_inputs, .splits_elements = true}});
}

Prepared ChannelCombineKernel::prepare(const ITensorInfo* plane0, const ITensorInfo* plane1, const ITensorInfo* plane2,
                                       const IMultiImage* output) {
    std::vector<Parameter> parameters = planes_of("output", output, ACL_DST_0);
    const Format format = output->info()->format();
    std::vector<LayoutPiece> pieces;
    for (std::size_t channel = 0; const ITensorInfo* const given : {plane0, plane1, plane2}) {
        const auto [plane, byte] = place_among_planes(format, channel);
        parameters.push_back(source_plane(channel, given, parameters[plane].info.tensor_shape(), parameters[0].info));
        pieces.push_back(channel_piece(*given, {plane, channel++}, byte));
    }
    // In the order of memory, so that U and V interleave.
    if (format == Format::NV21) {
        std::swap(pieces[1], pieces[2]);
    }
    return make_layout_job({.parameters = std::move(parameters),
                            .describe = moving_each(pieces),
                            .traits = {.parallelisable = plane_count(format) == 2,
                                       .validity = Validity::of_inputs,
                                       .splits_elements = true}});
}

} // namespace weft
