#pragma once

#include <weft/runtime/tensor.hpp>

namespace weft {

// NOLINTBEGIN(readability-identifier-naming): ACL's names.
inline constexpr float SCALE_PYRAMID_HALF = 0.5F;
/// Four levels to a halving.
inline constexpr float SCALE_PYRAMID_ORB = 0.840896415F;
// NOLINTEND(readability-identifier-naming)

/// Level 0 has the full size, and counts as a level. Only axes 0 and 1 shrink.
class PyramidInfo {
public:
    PyramidInfo() = default;
    PyramidInfo(std::size_t levels, float scale, std::size_t width, std::size_t height, Format format) {
        init(levels, scale, width, height, format);
    }
    PyramidInfo(std::size_t levels, float scale, const TensorShape& shape, Format format) {
        init(levels, scale, shape, format);
    }

    /// Throws Error unless there are 1 to 1024 levels, the scale is above 0 and at most 1, the image is not empty, and
    /// its format has one plane of whole pixels.
    void init(std::size_t levels, float scale, const TensorShape& shape, Format format);
    void init(std::size_t levels, float scale, std::size_t width, std::size_t height, Format format) {
        init(levels, scale, TensorShape(width, height), format);
    }

    std::size_t num_levels() const { return levels_; }
    float scale() const { return scale_; }
    std::size_t width() const { return shape_[0]; }
    std::size_t height() const { return shape_[1]; }
    const TensorShape& tensor_shape() const { return shape_; }
    Format format() const { return format_; }

private:
    std::size_t levels_ = 0;
    float scale_ = 0;
    TensorShape shape_;
    Format format_ = Format::UNKNOWN;
};

class IPyramid {
public:
    virtual ~IPyramid() = default;

    virtual const PyramidInfo* info() const = 0;
    virtual ITensor* get_pyramid_level(std::size_t index) const = 0;

protected:
    IPyramid() = default;
    IPyramid(const IPyramid&) = default;
    IPyramid(IPyramid&&) = default;
    IPyramid& operator=(const IPyramid&) = default;
    IPyramid& operator=(IPyramid&&) = default;
};

/// Owns or borrows its levels.
class Pyramid : public IPyramid {
public:
    /// Describes the levels. A side is trunc((the one before + 1) * scale), and at least 1. At SCALE_PYRAMID_ORB every
    /// fourth is half of the last such, and those between are that times a power of the scale, all rounded up.
    void init(const PyramidInfo& info);
    /// The same: nothing needs padding.
    void init_auto_padding(const PyramidInfo& info) { init(info); }
    /// Allocates every level. Or import each one's memory.
    void allocate();

    const PyramidInfo* info() const override { return &info_; }
    /// Throws Error past the last.
    Tensor* get_pyramid_level(std::size_t index) const override;

private:
    PyramidInfo info_;
    mutable std::vector<Tensor> levels_;
};

} // namespace weft
