#include "../colour/frame.hpp"
#include "resize_job.hpp"

#include <weft/engine/map/stage.hpp>
#include <weft/engine/resize/letterbox.hpp>
#include <weft/kernels/resize/front_end.hpp>

#include <cmath>

namespace weft {

using namespace detail;

namespace {

ImageRegion check_options(const Frame& frame, const FrontEndOptions& options) {
    refuse_if(check_sampled(frame.size));
    refuse_if(check_sampling(options.interpolation, Alignment::centres));
    refuse_if(check_choice(options.frame_order));
    refuse_if(check_choice(options.order));
    if (options.matrix) {
        refuse_if(check_choice(*options.matrix));
    } else if (yuv_format_of(frame.format)) {
        refuse("options.matrix is not set; wanted the YuvMatrix of this ", frame.format, " frame");
    }
    const auto is_finite = [](float number) { return std::isfinite(number); };
    if (!std::ranges::all_of(options.mean, is_finite) || !std::ranges::all_of(options.scale, is_finite)) {
        refuse("options.mean is ", options.mean, " and options.scale ", options.scale, "; wanted finite numbers");
    }
    const ImageRegion region = options.crop.value_or(ImageRegion{0, 0, frame.size.width, frame.size.height});
    if (const auto [x, y, width, height] = region; std::min(x, y) < 0 || std::min(width, height) < 1 ||
                                                   width > frame.size.width - x || height > frame.size.height - y) {
        refuse("options.crop is ", width, " by ", height, " from (", x, ",", y, "); wanted pixels inside the frame's ",
               frame.size.width, " by ", frame.size.height);
    }
    return region;
}

/// A network's input, once it is checked against the frames that make it.
struct NetworkInput {
    NetworkInput(const ITensorInfo* output, const Frame& frame)
        : x(image_x_axis("output", check_typed_output(output))), size(image_size(check_input("output", output), x)),
          channels(frame.format == Format::U8 ? 1 : 3), is_planar(x == 0 && output->num_channels() == 1) {
        refuse_if(check_size(size));
        const TensorExtents frames = image_extents(frame.planes[0].info, frame.x);
        const Index batch = frames[3] * frames[4];
        if ((frames[3] != 1 && frames[4] != 1) || frames[5] != 1 || frames[6] != 1) {
            refuse("input has shape ", frame.planes[0].info.tensor_shape(), "; wanted a batch on one axis, 2 or 3");
        }
        if (channels == 1 && frames[3] > 1 && output->tensor_shape()[is_planar ? 2 : 0] > 1) {
            refuse("input has shape ", frame.planes[0].info.tensor_shape(),
                   ", which is a batch of grey frames, but the output has ",
                   "several channels; wanted a colour frame interleaved, as RGB888 or NHWC");
        }
        const std::span entries = normalization_table.active().entries;
        const auto found =
            std::ranges::find(entries, output->data_type(), [](const MapEntry& one) { return one.types[0].type; });
        if (found == entries.end()) {
            refuse("output has type ", output->data_type(), "; wanted F32, F16, QASYMM8 or QASYMM8_SIGNED");
        }
        loop = found->loop;
        if (is_data_type_quantized(output->data_type())) {
            settings.quantization[0] = check_quantization("output", *output);
        }
        TensorShape shape(size.width, size.height, batch);
        if (output->num_channels() == 1) {
            shape = is_planar ? TensorShape(size.width, size.height, channels, batch)
                              : TensorShape(channels, size.width, size.height, batch);
        } else {
            check_element("output", *output, output->data_type(), static_cast<std::size_t>(channels));
        }
        info = resolve_output(output, shape, *output);
    }

    std::size_t x;
    ImageSize size;
    Index channels;
    bool is_planar;
    TensorInfo info;
    RowLoop loop{};
    MapSettings settings;
};

/// The stages of one configuration.
class FrontEnd {
public:
    FrontEnd(const Frame& frame, const ITensorInfo* output, const FrontEndOptions& options)
        : options_(options), format_(frame.format), region_(check_options(frame, options)), output_(output, frame),
          inner_(options.placement(frame.size, output_.size).inner()), margin_(std::byte{options.margin.value_or(0)}),
          resize_(resize_stage(yuv_format_of(format_) ? 3 : image_extents(frame.planes[0].info, frame.x)[0])) {}

    const NetworkInput& output() const { return output_; }

    void build(TensorGraph& graph, TensorGraph::Values planes) const {
        TensorNode* image = add_pixels(graph, planes);
        image = resize_.add_to(graph, image);
        image = add_margins(graph, library_copy_engine(), 1, inner_, output_.size, image,
                            add_constants(graph, {&margin_, 1}, 1));
        const auto per_channel = [&](const std::array<float, 3>& numbers) {
            return add_constants(graph, std::as_bytes(std::span(numbers)), sizeof(float), output_.channels,
                                 output_.is_planar ? 3 : 0);
        };
        const std::array inputs{add_arranged(graph, image), per_channel(options_.mean), per_channel(options_.scale)};
        add_map<engine_rank, most_map_operands>(graph, {output_.loop, &output_.settings, library_block_copy}, inputs,
                                                size_of(output_.info.data_type()), nullptr);
    }

private:
    PreparedResize resize_stage(Index channels) const {
        const auto weighting = static_cast<Weighting>(options_.interpolation);
        const ResizePlan plan{
            {region_.width, inner_.width, weighting}, {region_.height, inner_.height, weighting}, channels};
        const ResizeEntry& bytes = *std::ranges::find(resize_table.active().entries, DataType::U8, &ResizeEntry::type);
        return {plan, *bytes.resize};
    }

    /// The region's interleaved bytes. Those from YUV are in the output's order.
    TensorNode* add_pixels(TensorGraph& graph, TensorGraph::Values planes) const {
        if (options_.matrix && yuv_format_of(format_)) {
            return add_yuv_to_rgb(graph, format_, planes, region_, *options_.matrix,
                                  is_blue_first(options_.order) ? ChannelOrder::bgr : ChannelOrder::rgb);
        }
        TensorArray part = planes[0]->array;
        part.first = part.at({0, region_.x, region_.y});
        part.extents[1] = region_.width;
        part.extents[2] = region_.height;
        return graph.add_checked(part);
    }

    /// Drops alpha, and gives the channels and the batch the output's order and axes.
    TensorNode* add_arranged(TensorGraph& graph, TensorNode* image) const {
        Piece<engine_rank> piece(image->array.extents);
        PieceLoop& channels = piece.digits[0][0];
        channels.extent = output_.channels;
        if (!yuv_format_of(format_) && is_blue_first(options_.frame_order) != is_blue_first(options_.order)) {
            piece.from[0] = output_.channels - 1;
            channels.from_step = -1;
        }
        // Planes have their batch one axis further out.
        if (const bool is_far = image->array.extents[4] != 1; is_far != output_.is_planar) {
            std::swap(piece.digits[3], piece.digits[4]);
        }
        if (output_.is_planar) {
            std::swap(piece.digits[0], piece.digits[3]);
        }
        return piece.digits == Piece<engine_rank>(image->array.extents).digits
                   ? image
                   : add_movement<engine_rank>(graph, library_copy_engine(), OnePiece(piece), {&image, 1});
    }

    FrontEndOptions options_;
    Format format_;
    ImageRegion region_;
    NetworkInput output_;
    ImageRegion inner_;
    std::byte margin_;
    PreparedResize resize_;
};

Prepared prepare_front_end(const Frame& frame, const ITensorInfo* output, const FrontEndOptions& options) {
    const auto front_end = std::make_shared<const FrontEnd>(frame, output, options);
    std::vector<Parameter> parameters{{"output", ACL_DST, front_end->output().info}};
    parameters.insert(parameters.end(), frame.planes.begin(), frame.planes.end());
    std::vector x_axes(parameters.size(), frame.x);
    x_axes[0] = front_end->output().x;
    return make_graph_job(
        std::move(parameters), x_axes, {.effort = 2},
        [front_end](TensorGraph& graph, TensorGraph::Values planes) { front_end->build(graph, planes); });
}

} // namespace

Prepared FrontEndKernel::prepare(const ITensorInfo* frame, const ITensorInfo* output, const FrontEndOptions& options) {
    return prepare_front_end(frame_of(frame), output, options);
}

Prepared FrontEndKernel::prepare(const IMultiImage* frame, const ITensorInfo* output, const FrontEndOptions& options) {
    return prepare_front_end(frame_of(frame), output, options);
}

} // namespace weft
