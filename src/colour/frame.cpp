#include "frame.hpp"

#include "../facade/planes.hpp"
#include "colour_tables.hpp"

#include <weft/engine/copy/stage.hpp>

namespace weft::detail {

std::optional<YuvFormat> yuv_format_of(Format format) {
    constexpr ByYuvFormat<Format> formats{Format::NV12,    Format::NV21,    Format::IYUV,
                                          Format::YUYV422, Format::UYVY422, Format::YUV444};
    const auto place = std::ranges::find(formats, format) - formats.begin();
    return place == std::ssize(formats) ? std::nullopt : std::optional(static_cast<YuvFormat>(place));
}

Format colour_format_of(const char* name, const ITensorInfo& image, Index channels) {
    const bool is_packed = image.format() == Format::YUYV422 || image.format() == Format::UYVY422;
    if (image.data_type() != DataType::U8 || (!is_packed && channels != 1 && channels != 3 && channels != 4)) {
        refuse(name, " has ", channels, " channels of ", image.data_type(), " and format ", to_string(image.format()),
               "; wanted 1, 3 or 4 of U8, or the format YUYV422 or UYVY422");
    }
    if (is_packed) {
        return image.format();
    }
    const Format coloured = channels == 3 ? Format::RGB888 : Format::RGBA8888;
    return channels == 1 ? Format::U8 : coloured;
}

Frame frame_of(const IMultiImage* image) {
    if (image != nullptr && plane_count(image->info()->format()) == 1) {
        return frame_of(image->plane(0) == nullptr ? nullptr : image->plane(0)->info());
    }
    return {planes_of("input", image, ACL_SRC_0),
            image->info()->format(),
            {image->info()->width(), image->info()->height()}};
}

Frame frame_of(const ITensorInfo* image) {
    const std::size_t x = image_x_axis("input", check_input("input", image));
    const TensorExtents extents = image_extents(*image, x);
    const Format format = colour_format_of("input", *image, extents[0]);
    if (yuv_format_of(format)) {
        check_even_width("input", extents[1]);
    }
    return {{{"input", ACL_SRC, *image}}, format, {extents[1], extents[2]}, x};
}

TensorNode* add_yuv_to_rgb(TensorGraph& graph, Format format, TensorGraph::Values planes, ImageRegion region,
                           YuvMatrix matrix, ChannelOrder order) {
    const auto number = static_cast<std::size_t>(yuv_format_of(format).value_or(YuvFormat::nv12));
    TensorExtents extents = planes[0]->array.extents;
    const Conversion conversion{yuv_to_rgb_table.active().loops[number][static_cast<std::size_t>(order)],
                                weights_of(matrix, order),
                                {extents[1], extents[2]}};
    std::array<TensorNode*, 3> dense{};
    std::ranges::transform(planes, dense.begin(),
                           [&](TensorNode* plane) { return with_dense_rows(graph, library_copy_engine(), plane, 2); });
    std::ranges::copy(std::array{channel_count(order), region.width, region.height}, extents.begin());
    return graph.add(ColourStage<engine_rank>(conversion, {}, region.x, region.y),
                     std::span(dense).first(planes.size()), extents, 1);
}

} // namespace weft::detail
