#include "../facade/planes.hpp"
#include "colour_tables.hpp"
#include "frame.hpp"
#include "image_output.hpp"

#include <weft/kernels/colour/conversion.hpp>

namespace weft {

using namespace detail;

namespace {

TensorExtents extents_of(const Frame& frame) { return image_extents(frame.planes[0].info, frame.x); }

Frame output_frame(const ITensorInfo* output, const Frame& input) {
    const std::size_t x = output_x_axis(output);
    const Format format =
        colour_format_of("output", *output, static_cast<Index>(x == 1 ? output->dimension(0) : output->num_channels()));
    if (yuv_format_of(format)) {
        check_even_width("input", input.size.width);
    }
    return {{image_output(output, extents_of(input), TensorInfo(format))}, format, input.size, x};
}

Frame output_frame(const IMultiImage* output, const Frame& input) {
    if (output != nullptr && plane_count(output->info()->format()) == 1) {
        const IImage* const plane = output->plane(0);
        return output_frame(&check_input("output", plane == nullptr ? nullptr : plane->info()), input);
    }
    std::vector<Parameter> planes = planes_of("output", output, ACL_DST_0);
    const TensorInfo& luma = planes[0].info;
    if (image_extents(luma, 0) != TensorExtents{1, input.size.width, input.size.height, 1, 1, 1, 1} ||
        element_count(extents_of(input)) != extents_of(input)[0] * input.size.width * input.size.height) {
        refuse("input has shape ", input.planes[0].info.tensor_shape(), "; wanted one image of the output's ",
               luma.dimension(0), " by ", luma.dimension(1));
    }
    return {std::move(planes), output->info()->format(), input.size};
}

bool is_rgb(Format format) { return format == Format::RGB888 || format == Format::RGBA8888; }

/// The order with the format's alpha.
ChannelOrder order_in(Format format, ChannelOrder order) {
    if (format == Format::RGBA8888) {
        return is_blue_first(order) ? ChannelOrder::bgra : ChannelOrder::rgba;
    }
    return is_blue_first(order) ? ChannelOrder::bgr : ChannelOrder::rgb;
}

/// Its loop is null if there is none.
Conversion conversion_between(Format from, Format to, YuvMatrix matrix, ChannelOrder order, ImageSize size) {
    const std::optional<YuvFormat> from_yuv = yuv_format_of(from);
    const std::optional<YuvFormat> to_yuv = yuv_format_of(to);
    const auto at = [](const auto& entries, auto choice) { return entries[static_cast<std::size_t>(choice)]; };
    const ChannelOrder own = order_in(is_rgb(to) ? to : from, order);
    const RgbTable& rgb = rgb_table.active();
    if (from_yuv && to_yuv) {
        return {at(at(repacking_table.active().loops, *from_yuv), *to_yuv), {}, size};
    }
    if (from_yuv && is_rgb(to)) {
        return {at(at(yuv_to_rgb_table.active().loops, *from_yuv), own), weights_of(matrix, order), size};
    }
    if (is_rgb(from) && to_yuv) {
        return {at(at(rgb_to_yuv_table.active().loops, *to_yuv), own), weights_of(matrix, own), size};
    }
    if (is_rgb(from) && to == Format::U8) {
        const GreyWeights weights = matrix <= YuvMatrix::bt601_full ? GreyWeights::bt601 : GreyWeights::bt709;
        return {at(rgb.to_grey, own), weights_of(weights, own), size};
    }
    if (is_rgb(to) && (from != to || is_blue_first(order))) {
        const ColourLoops& of_colours = from == Format::RGB888 ? rgb.from_rgb : rgb.from_rgba;
        return {at(from == Format::U8 ? rgb.from_grey : of_colours, own), {}, size};
    }
    return {};
}

/// A YUV output has several planes, or pairs that a window must not cut.
Prepared make_yuv_job(std::vector<Parameter> parameters, JobTraits traits, const Conversion& conversion,
                      std::size_t input_x) {
    const ImageSize blocks = conversion.loop->to.blocks_in(conversion.size);
    traits.window = whole_window(parameters[0].info);
    traits.window->set(0, {0, blocks.width});
    traits.window->set(1, {0, blocks.height});
    traits.first_split_axis = 1;
    traits.splits_elements = true;
    const auto body = [stage = ColourStage<engine_rank>(conversion), input_x](const JobRun& run) {
        std::array<TensorArray, 6> arrays;
        for (std::size_t k = 0; k < run.operand_count(); ++k) {
            arrays[k].first = run.operand(k).first;
            arrays[k].strides = channels_first(run.operand(k).strides, k < run.outputs.size() ? 0 : input_x);
        }
        stage.run({std::span(arrays).first(run.outputs.size()),
                   std::span(arrays).subspan(run.outputs.size(), run.inputs.size()),
                   {channels_first(run.box.start, 0), channels_first(run.box.end, 0)}});
    };
    return make_job(std::move(parameters), std::move(traits), body);
}

Prepared prepare_conversion(const Frame& from, const Frame& to, YuvMatrix matrix, ChannelOrder order) {
    refuse_if(check_choice(matrix));
    refuse_if(check_choice(order));
    const Conversion conversion = conversion_between(from.format, to.format, matrix, order, from.size);
    if (conversion.loop == nullptr) {
        refuse("the formats are ", to_string(from.format), " and ", to_string(to.format),
               "; wanted two different ones, of which one is RGB888 or RGBA8888, or subsampled YUV into planes");
    }
    if (channel_count(order) == 4 && from.format != Format::RGBA8888 && to.format != Format::RGBA8888) {
        refuse("the channel order has alpha, and neither side is RGBA8888; wanted rgb or bgr");
    }
    std::vector<Parameter> parameters = to.planes;
    parameters.insert(parameters.end(), from.planes.begin(), from.planes.end());
    const JobTraits traits{.effort = 2, .validity = validity_between(to.x, from.x)};
    if (yuv_format_of(to.format)) {
        return make_yuv_job(std::move(parameters), traits, conversion, from.x);
    }
    std::vector<std::size_t> x_axes(parameters.size(), from.x);
    x_axes[0] = to.x;
    return make_stage_job(std::move(parameters), x_axes, traits,
                          std::make_shared<ColourStage<engine_rank>>(conversion));
}

} // namespace

template <class From, class To>
Prepared ColorConvertKernel::prepare(const From* input, const To* output, YuvMatrix matrix, ChannelOrder order) {
    const Frame from = frame_of(input);
    return prepare_conversion(from, output_frame(output, from), matrix, order);
}

template Prepared ColorConvertKernel::prepare(const ITensorInfo*, const ITensorInfo*, YuvMatrix, ChannelOrder);
template Prepared ColorConvertKernel::prepare(const ITensorInfo*, const IMultiImage*, YuvMatrix, ChannelOrder);
template Prepared ColorConvertKernel::prepare(const IMultiImage*, const ITensorInfo*, YuvMatrix, ChannelOrder);
template Prepared ColorConvertKernel::prepare(const IMultiImage*, const IMultiImage*, YuvMatrix, ChannelOrder);

} // namespace weft
