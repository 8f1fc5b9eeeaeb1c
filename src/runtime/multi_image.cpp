#include <weft/runtime/multi_image.hpp>

namespace weft {

TensorInfo detail::plane_info(const MultiImageInfo& image, unsigned index) {
    const Format format = image.format();
    if ((format == Format::YUYV422 || format == Format::UYVY422) && image.width() % 2 != 0) {
        refuse("the image is ", image.width(), " by ", image.height(), "; wanted an even width for packed YUV");
    }
    if (plane_count(format) == 1) {
        return {image.width(), image.height(), format};
    }
    const std::size_t factor = format != Format::YUV444 && index > 0 ? 2 : 1;
    return {(image.width() + factor - 1) / factor, (image.height() + factor - 1) / factor,
            plane_count(format) == 2 && index == 1 ? Format::UV88 : Format::U8};
}

void MultiImage::init(unsigned width, unsigned height, Format format) {
    const MultiImageInfo described(width, height, format);
    for (unsigned index = 0; index < planes_.size(); ++index) {
        planes_[index].allocator()->init(index < detail::plane_count(format) ? detail::plane_info(described, index)
                                                                             : TensorInfo());
    }
    info_ = described;
}

void MultiImage::allocate() {
    for (unsigned index = 0; index < detail::plane_count(info_.format()); ++index) {
        planes_[index].allocator()->allocate();
    }
}

} // namespace weft
