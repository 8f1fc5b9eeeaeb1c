#pragma once

#include "../facade/image_job.hpp"

#include <weft/core/colour.hpp>
#include <weft/core/geometry.hpp>
#include <weft/runtime/multi_image.hpp>

// An image of bytes in any colour format, as a kernel's parameters.
namespace weft::detail {

struct Frame {
    std::vector<Parameter> planes;
    /// U8 for grey, RGB888, RGBA8888, or one of YUV.
    Format format;
    ImageSize size;
    /// The image_x_axis of every plane.
    std::size_t x = 0;
};

/// Empty for a format that is not YUV.
std::optional<YuvFormat> yuv_format_of(Format format);

/// That of an image of so many bytes for each pixel, unless it is packed YUV. Throws Error if it has none.
Format colour_format_of(const char* name, const ITensorInfo& image, Index channels);

/// The planes of "input", in ACL_SRC_0 upwards. These check them, and throw Error.
Frame frame_of(const IMultiImage* image);
Frame frame_of(const ITensorInfo* image);

/// Adds the stage that converts a region of a YUV frame to {3 or 4, region.width, region.height, batch...}. The region
/// lies inside the frame, and the matrix and the order are enumerators.
TensorNode* add_yuv_to_rgb(TensorGraph& graph, Format format, TensorGraph::Values planes, ImageRegion region,
                           YuvMatrix matrix, ChannelOrder order);

} // namespace weft::detail
