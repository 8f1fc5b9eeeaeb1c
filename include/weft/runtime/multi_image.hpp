#pragma once

#include <weft/runtime/tensor.hpp>

namespace weft {

/// The size of an image's first plane, and the format of all.
class MultiImageInfo {
public:
    void init(unsigned width, unsigned height, Format format) { *this = {width, height, format}; }

    MultiImageInfo() = default;
    MultiImageInfo(unsigned width, unsigned height, Format format) : width_(width), height_(height), format_(format) {}

    unsigned width() const { return width_; }
    unsigned height() const { return height_; }
    Format format() const { return format_; }

private:
    unsigned width_ = 0;
    unsigned height_ = 0;
    Format format_ = Format::UNKNOWN;
};

/// An image in several planes. NV12 and NV21 have Y, then UV88 pairs at half the width and height, rounded up. IYUV has
/// Y, then U and V at that size. YUV444 has three of one size.
class IMultiImage {
public:
    virtual ~IMultiImage() = default;

    virtual const MultiImageInfo* info() const = 0;
    virtual IImage* plane(unsigned index) = 0;
    virtual const IImage* plane(unsigned index) const = 0;

protected:
    IMultiImage() = default;
    IMultiImage(const IMultiImage&) = default;
    IMultiImage(IMultiImage&&) = default;
    IMultiImage& operator=(const IMultiImage&) = default;
    IMultiImage& operator=(IMultiImage&&) = default;
};

/// Owns or borrows its planes.
class MultiImage : public IMultiImage {
public:
    /// Describes the planes; a format that a tensor holds has one. Throws Error if packed YUV has an odd width.
    void init(unsigned width, unsigned height, Format format);
    /// The same: nothing needs padding.
    void init_auto_padding(unsigned width, unsigned height, Format format) { init(width, height, format); }
    /// Allocates every plane. Or import each one's memory.
    void allocate();

    const MultiImageInfo* info() const override { return &info_; }
    /// Null from 3 up.
    Image* plane(unsigned index) override { return index < planes_.size() ? &planes_[index] : nullptr; }
    const Image* plane(unsigned index) const override { return index < planes_.size() ? &planes_[index] : nullptr; }

private:
    MultiImageInfo info_;
    std::array<Image, 3> planes_;
};

namespace detail {

/// How many planes a format has.
constexpr unsigned plane_count(Format format) {
    if (format == Format::NV12 || format == Format::NV21) {
        return 2;
    }
    return format == Format::IYUV || format == Format::YUV444 ? 3 : 1;
}

/// Throws Error if packed YUV has an odd width.
TensorInfo plane_info(const MultiImageInfo& image, unsigned index);

} // namespace detail
} // namespace weft
