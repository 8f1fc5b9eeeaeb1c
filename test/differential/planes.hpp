#pragma once

#include "case.hpp"

namespace differential {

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
