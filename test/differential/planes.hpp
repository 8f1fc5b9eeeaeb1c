#pragma once

#include "case.hpp"

namespace differential {

/// An operand has a number of channels, and the functions of images want a format.
inline void set_formats(const Tensors& tensors, Format format, std::size_t plane_count) {
    const Format of_several = plane_count == 1 ? format : Format::UV88;
    for (ITensor* tensor : tensors) {
        tensor->info()->set_format(tensor->info()->num_channels() > 1 ? of_several : Format::U8);
    }
}

/// Some of a case's tensors as the planes of one image.
class Planes : public IMultiImage {
public:
    Planes(Tensors planes, Format format) : planes_(std::move(planes)) {
        const ITensorInfo& luma = *planes_[0]->info();
        info_.init(static_cast<unsigned>(luma.dimension(0)), static_cast<unsigned>(luma.dimension(1)), format);
    }

    const MultiImageInfo* info() const override { return &info_; }
    IImage* plane(unsigned index) override { return index < planes_.size() ? planes_[index] : &unused_; }
    const IImage* plane(unsigned index) const override { return index < planes_.size() ? planes_[index] : &unused_; }

private:
    Tensors planes_;
    /// ACL looks at three planes, whatever the format.
    Tensor unused_;
    MultiImageInfo info_;
};

} // namespace differential
