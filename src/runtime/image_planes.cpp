#include "refusals.hpp"

#include <weft/runtime/image_planes.hpp>
#include <weft/runtime/tensor_view.hpp>

namespace weft {

MultiImage multi_image_of(unsigned width, unsigned height, Format format, const std::vector<PlaneMemory>& planes) {
    if (planes.size() != detail::plane_count(format)) {
        detail::refuse("multi_image_of: there are ", planes.size(), " planes; wanted ", detail::plane_count(format),
                       " for ", to_string(format));
    }
    MultiImage image;
    image.init(width, height, format);
    for (unsigned index = 0; const PlaneMemory& memory : planes) {
        Image& plane = *image.plane(index++);
        const TensorInfo dense = *plane.info();
        if (const std::size_t row = dense.strides_in_bytes()[1]; memory.pitch < row) {
            detail::refuse("multi_image_of: plane ", index - 1, " has pitch ", memory.pitch, "; wanted at least ", row);
        }
        detail::ForeignArray array(memory.first, dense.data_type(), dense.num_channels());
        array.is_read_only = memory.is_read_only;
        array.add_axis(detail::saturating_index(dense.dimension(0)), detail::saturating_index(dense.element_size()));
        array.add_axis(detail::saturating_index(dense.dimension(1)), detail::saturating_index(memory.pitch));
        plane = detail::borrow(array, {DataLayout::NCHW});
        plane.info()->set_format(dense.format());
    }
    return image;
}

} // namespace weft
