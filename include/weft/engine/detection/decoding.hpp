#pragma once

#include <weft/core/detection_options.hpp>
#include <weft/engine/layer/layer.hpp>

// Moves boxes by their deltas, a tile at a time. The copy engine turns boxes into four planes, and back.
namespace weft::detail {

struct DecodingPlan {
    BoxCoding coding;
    /// Boxes are divided by the first, and results multiplied by the second.
    float input_unit = 1;
    float output_unit = 1;
    /// Whether inclusive corners give plain ones.
    bool widens = false;

    Fault fault() const {
        for (const float weight : coding.weights) {
            if (!std::isfinite(weight) || weight == 0) {
                return {"a weight is {real}; wanted a finite number but 0", {real(weight)}};
            }
        }
        if (const ImagePoint far = coding.far_corner.value_or(ImagePoint()); !(far.x >= 0) || !(far.y >= 0)) {
            return {"the far corner is at {real}, {real}; wanted 0 or more", {real(far.x), real(far.y)}};
        }
        return std::isnan(coding.largest_growth) ? Fault{"the largest growth is NaN; wanted a number"}
                                                 : check_format(coding.format);
    }

    friend constexpr bool operator==(const DecodingPlan&, const DecodingPlan&) = default;
};

struct alignas(64) BoxPlanes {
    /// A multiple of any register. The pitch keeps planes in different cache sets.
    static constexpr Index capacity = 256;
    std::array<std::array<float, capacity + 16>, 4> planes;
};

/// The boxes become their results. It works in whole registers.
using DecodingLoop = void (*)(const DecodingPlan& plan, BoxPlanes& boxes, const BoxPlanes& deltas, Index count);

/// From boxes and deltas, {4, ...} of floats, which broadcast on the other axes.
class DecodingStage final : public TensorStage {
public:
    DecodingStage(const DecodingPlan& plan, DecodingLoop loop, const TensorCopies& copies)
        : TensorStage({.effort = 3, .whole_axes = 1}), plan_(plan), loop_(loop), copies_(&copies) {}

    void run(const TensorRun& run) const override {
        std::array<BoxPlanes, 2> tiles{};
        for_each_part(run.box, tile_for(run.box.extents(), 4 * BoxPlanes::capacity), [&](const TensorBox& part) {
            TensorArray planes{nullptr, 4, 4, engine_rank, run.box.end};
            lay_out(planes, part.extents(), 1);
            planes.strides[0] = sizeof(tiles[0].planes[0]);
            for (const std::size_t k : {1U, 0U}) {
                planes.first = reinterpret_cast<std::byte*>(&tiles[k]) - offset_at(part.start, planes.strides);
                copy_box(*copies_, planes, run.inputs[k], part, false);
            }
            loop_(plan_, tiles[0], tiles[1], part.count() / 4);
            copy_box(*copies_, run.outputs[0], planes, part, false);
        });
    }

private:
    DecodingPlan plan_;
    DecodingLoop loop_;
    const TensorCopies* copies_;
};

} // namespace weft::detail
