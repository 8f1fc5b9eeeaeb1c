#pragma once

#include <weft/engine/resize/stage.hpp>

// Many boxes of an image, each resized by a plan of its own, as one stage.
namespace weft::detail {

/// One box of a crop-and-resize. It may reach beyond its image.
struct Crop {
    ImageRegion region;
    /// Which of a batch.
    Index image = 0;
    bool mirrors_x = false;
    bool mirrors_y = false;
};

struct CropSampling {
    Weighting weighting;
    Alignment alignment;
};

constexpr Fault check_crop(const Crop& crop, Index number, Index images) {
    const auto [x, y, width, height] = crop.region;
    if (check_size({width, height})) {
        return {"box {} is {} by {}; wanted sides from 1 to 2^30", {number, width, height}};
    }
    if (std::max(magnitude_of(x), magnitude_of(y)) > longest_side) {
        return {"box {} starts at ({}, {}); wanted a corner within 2^30 of the image's", {number, x, y}};
    }
    return crop.image < 0 || crop.image >= images
               ? Fault{"box {} is in image {}; wanted one from 0 to {}", {number, crop.image, images - 1}}
               : Fault{};
}

/// The passes of one box. Where there are two, the first writes the rows that the second reads to the scratch.
class CropPasses {
public:
    explicit CropPasses(const ResizePlan& last) : last_(last) {}
    CropPasses(const ResizePlan& plan, const ResizeMethods& methods, Index number) : image(number), last_(plan) {
        methods.for_each_pass(
            plan, 0, [&](const ResizePlan& pass, Index size) { size == 0 ? void(last_ = pass) : void(first_ = pass); });
    }

    Index prepare(Arena& arena) {
        between_ = std::max(last_.method->prepare(last_, arena), first_ ? first_->method->prepare(*first_, arena) : 0);
        between_ = round_up(between_, 64);
        return between_ + (first_ ? last_.input_bytes() * std::min(last_.y.inputs, last_.y.extent) : 0);
    }

    void run(ResizeRows job) const {
        if (first_) {
            const Interval read = last_.y.pixels_of(last_.y.taps(job.rows));
            const Index pitch = last_.input_bytes();
            std::byte* const floats = job.scratch + between_ - read.start * pitch;
            first_->method->run(*first_, {floats, pitch, job.input, job.input_pitch, read, job.scratch});
            job.input = floats;
            job.input_pitch = pitch;
        }
        last_.method->run(last_, job);
    }

    /// Which of the batch.
    Index image = 0;

private:
    std::optional<ResizePlan> first_;
    ResizePlan last_;
    Index between_ = 0;
};

/// Resizes a box for each index of the output's `box_axis`, on which the input has its batch.
template <std::size_t Rank>
class CropStage final : public Stage<Rank> {
public:
    CropStage(std::span<CropPasses> boxes, std::size_t x, std::size_t box_axis)
        : Stage<Rank>(resize_traits(x)), boxes_(boxes), x_(x), box_axis_(box_axis) {
        this->traits.whole_input = 0;
    }

    Index prepare(Arena& arena, const Box<Rank>& total) const override {
        Index scratch = 0;
        for (Index number = total.start[box_axis_]; number < total.end[box_axis_]; ++number) {
            scratch = std::max(scratch, boxes_[static_cast<std::size_t>(number)].prepare(arena));
        }
        return scratch;
    }

    void run(const StageRun<Rank>& run) const override {
        const Array<Rank>& to = run.outputs[0];
        const Array<Rank>& from = run.inputs[0];
        for_each_resized(run.box, x_, [&](Shape<Rank> corner, Interval rows) {
            std::byte* const output = to.at(corner);
            const CropPasses& box = boxes_[static_cast<std::size_t>(corner[box_axis_])];
            corner[box_axis_] = box.image;
            box.run({output, to.strides[x_ + 1], from.at(corner), from.strides[x_ + 1], rows, run.scratch});
        });
    }

    Box<Rank> needs(std::size_t /*k*/, Box<Rank> /*box*/, typename Stage<Rank>::Inputs inputs) const override {
        return inputs[0]->array.box();
    }

private:
    std::span<CropPasses> boxes_;
    std::size_t x_;
    std::size_t box_axis_;
};

} // namespace weft::detail
