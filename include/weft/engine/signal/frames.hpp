#pragma once

#include <weft/engine/signal/samples.hpp>

namespace weft::detail {

/// Cuts axis 0 into frames of `length` samples that start `hop` apart, and puts those along a new axis 1.
struct Framing {
    Index length;
    Index hop;

    constexpr Fault check() const {
        if (length < 1) {
            return {"a frame's length is {}; wanted 1 or more", {length}};
        }
        return hop < 1 ? Fault{"the hop is {}; wanted 1 or more", {hop}} : Fault{};
    }

    constexpr Index count(Index samples) const { return samples < length ? 0 : (samples - length) / hop + 1; }

    /// The same memory. The last axis of `signal` is unused.
    template <std::size_t Rank>
    constexpr Array<Rank> operator()(const Array<Rank>& signal) const {
        Array<Rank> frames = signal;
        for (std::size_t axis = 2; axis < Rank; ++axis) {
            frames.extents[axis] = signal.extents[axis - 1];
            frames.strides[axis] = signal.strides[axis - 1];
        }
        frames.extents[0] = length;
        frames.extents[1] = count(signal.extents[0]);
        frames.strides[1] = frames.extents[1] > 1 ? wrapping_product(signal.strides[0], hop) : 0;
        frames.rank = std::min(signal.rank + 1, Rank);
        return frames;
    }
};

class FramesStage final : public TensorStage {
public:
    FramesStage(Framing framing, const CopyEngine<engine_rank>& copies) : framing_(framing), copies_(&copies) {}

    void run(const TensorRun& run) const override {
        copy_box(*copies_, run.outputs[0], framing_(run.inputs[0]), run.box, run.streaming);
    }

    TensorBox needs(std::size_t /*k*/, TensorBox box, Inputs /*inputs*/) const override {
        TensorBox read{{}, filled<engine_rank>(1)};
        for (std::size_t axis = 2; axis < engine_rank; ++axis) {
            read = read.with(axis - 1, box.start[axis], box.end[axis]);
        }
        return read.with(0, box.start[1] * framing_.hop + box.start[0], (box.end[1] - 1) * framing_.hop + box.end[0]);
    }

private:
    Framing framing_;
    const CopyEngine<engine_rank>* copies_;
};

} // namespace weft::detail
