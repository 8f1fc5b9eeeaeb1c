#pragma once

#include <weft/core/border.hpp>
#include <weft/core/data_type.hpp>
#include <weft/core/geometry.hpp>
#include <weft/core/layout_options.hpp>
#include <weft/runtime/dimensions.hpp>

#include <vector>

namespace weft {

/// An image's pixel format. YUV444, NV12, NV21 and IYUV have several planes, so no single tensor holds them.
enum class Format {
    UNKNOWN,
    U8,
    S16,
    U16,
    S32,
    U32,
    BFLOAT16,
    F16,
    F32,
    UV88,
    RGB888,
    RGBA8888,
    YUV444,
    YUYV422,
    NV12,
    NV21,
    IYUV,
    UYVY422,
};

/// The enumerator's name.
std::string to_string(Format format);
std::string to_string(DataLayout layout);

enum class DataLayoutDimension { CHANNEL, HEIGHT, WIDTH, BATCHES };

/// The axis that holds `dimension`. Throws Error for the layout UNKNOWN.
std::size_t get_data_layout_dimension_index(DataLayout layout, DataLayoutDimension dimension);

/// A width and a height, in elements.
struct Size2D {
    constexpr Size2D() = default;
    constexpr Size2D(std::size_t columns, std::size_t rows) : width(columns), height(rows) {}

    constexpr std::size_t x() const { return width; }
    constexpr std::size_t y() const { return height; }
    constexpr std::size_t area() const { return width * height; }
    friend constexpr bool operator==(const Size2D&, const Size2D&) = default;

    std::size_t width = 0;
    std::size_t height = 0;
};

using PaddingSize = BorderSize;

/// The box of a tensor that holds meaningful values.
struct ValidRegion {
    ValidRegion() = default;
    ValidRegion(const Coordinates& corner, const TensorShape& sizes) : anchor(corner), shape(sizes) {}
    ValidRegion(const Coordinates& corner, const TensorShape& sizes, std::size_t rank) : anchor(corner), shape(sizes) {
        anchor.set_num_dimensions(rank);
    }

    ValidRegion& set(std::size_t axis, Index first, std::size_t size) {
        anchor.set(axis, first);
        shape.set(axis, size);
        return *this;
    }

    Index start(std::size_t axis) const { return anchor[axis]; }
    Index end(std::size_t axis) const { return anchor[axis] + detail::saturating_index(shape[axis]); }

    Coordinates anchor;
    TensorShape shape;
};

/// A code q stands for (q - offset) * scale.
struct UniformQuantizationInfo {
    bool empty() const { return scale == 0 && offset == 0; }
    friend bool operator==(const UniformQuantizationInfo&, const UniformQuantizationInfo&) = default;

    float scale = 0;
    std::int32_t offset = 0;
};

/// One scale and offset for a whole tensor, or one scale for each channel.
class QuantizationInfo {
public:
    QuantizationInfo() = default;
    QuantizationInfo(float scale) : scales_{scale} {}
    QuantizationInfo(float scale, std::int32_t offset) : scales_{scale}, offsets_{offset} {}
    QuantizationInfo(std::vector<float> scales) : scales_(std::move(scales)) {}

    const std::vector<float>& scale() const { return scales_; }
    const std::vector<std::int32_t>& offset() const { return offsets_; }
    bool empty() const { return scales_.empty(); }

    /// The first scale and offset; 0 where there is none.
    UniformQuantizationInfo uniform() const {
        return {scales_.empty() ? 0 : scales_[0], offsets_.empty() ? 0 : offsets_[0]};
    }

    friend bool operator==(const QuantizationInfo& a, const QuantizationInfo& b) {
        return a.scales_ == b.scales_ && a.uniform().offset == b.uniform().offset;
    }

private:
    std::vector<float> scales_;
    std::vector<std::int32_t> offsets_;
};

} // namespace weft
