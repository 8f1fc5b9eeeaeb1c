#include "refusals.hpp"

#include <weft/runtime/multi_image.hpp>
#include <weft/runtime/pyramid.hpp>

#include <cmath>

namespace weft {
namespace {

std::size_t side_of_level(std::size_t side, float scale, std::size_t level) {
    if (scale != SCALE_PYRAMID_ORB) {
        for (; level > 0; --level) {
            // A float would lose the last bits of a long side.
            const double next =
                side < (1U << 23U) ? static_cast<float>(side + 1) * scale : static_cast<double>(side + 1) * scale;
            side = std::max<std::size_t>(static_cast<std::size_t>(next), 1);
        }
        return side;
    }
    for (; level >= 4; level -= 4) {
        side -= side / 2;
    }
    const std::array powers{1.0F, scale, scale * scale, scale * scale * scale};
    return level == 0 ? side : static_cast<std::size_t>(std::ceil(static_cast<float>(side) * powers[level]));
}

} // namespace

void PyramidInfo::init(std::size_t levels, float scale, const TensorShape& shape, Format format) {
    using detail::refuse;
    if (levels == 0 || levels > 1024) {
        refuse("PyramidInfo: there are ", levels, " levels; wanted 1 to 1024");
    }
    if (std::isnan(scale) || scale <= 0 || scale > 1) {
        refuse("PyramidInfo: the scale is ", scale, "; wanted one above 0, and at most 1");
    }
    if (shape.total_size() == 0 || std::max(shape[0], shape[1]) > detail::longest_side) {
        refuse("PyramidInfo: the shape is ", shape, "; wanted sides from 1 to 2^30");
    }
    if (format == Format::UNKNOWN || format == Format::YUYV422 || format == Format::UYVY422 ||
        detail::plane_count(format) > 1) {
        refuse("PyramidInfo: the format is ", format, "; wanted one plane of whole pixels");
    }
    levels_ = levels;
    scale_ = scale;
    shape_ = shape;
    format_ = format;
}

void Pyramid::init(const PyramidInfo& info) {
    std::vector<Tensor> levels(info.num_levels());
    for (std::size_t level = 0; level < levels.size(); ++level) {
        TensorShape shape = info.tensor_shape();
        shape.set(0, side_of_level(info.width(), info.scale(), level));
        shape.set(1, side_of_level(info.height(), info.scale(), level));
        levels[level].allocator()->init(TensorInfo(shape, info.format()));
    }
    info_ = info;
    levels_ = std::move(levels);
}

void Pyramid::allocate() {
    for (Tensor& level : levels_) {
        level.allocator()->allocate();
    }
}

Tensor* Pyramid::get_pyramid_level(std::size_t index) const {
    if (index >= levels_.size()) {
        detail::refuse("Pyramid: the level is ", index, "; wanted one below ", levels_.size());
    }
    return &levels_[index];
}

} // namespace weft
