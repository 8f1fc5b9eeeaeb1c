#include <weft/runtime/multi_image.hpp>

namespace weft {

TensorInfo detail::plane_info(const MultiImageInfo& image, unsigned index) {
    const Format format = image.format();
    const bool halves_both = plane_count(format) > 1 && format != Format::YUV444;
    const bool halves_width = halves_both || format == Format::YUYV422 || format == Format::UYVY422;
    if ((halves_width && image.width() % 2 != 0) || (halves_both && image.height() % 2 != 0)) {
        throw Error(concatenate_text("the image is ", image.width(), " by ", image.height(),
                                     "; wanted even sizes where its format is subsampled"));
    }
    if (plane_count(format) == 1) {
        return {image.width(), image.height(), format};
    }
    const unsigned factor = halves_both && index > 0 ? 2 : 1;
    return {image.width() / factor, image.height() / factor,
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
