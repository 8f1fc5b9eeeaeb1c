#pragma once

#include <weft/core/detection_options.hpp>
#include <weft/engine/layer/layer.hpp>

namespace weft::detail {

inline Fault check_grid(const AnchorGrid& grid) {
    if (std::min(grid.cells.width, grid.cells.height) < 0 || std::max(grid.cells.width, grid.cells.height) > 1 << 23) {
        return {"the grid has {} by {} cells; wanted sides from 0 to 2^23", {grid.cells.width, grid.cells.height}};
    }
    if (!std::isfinite(grid.step.x + grid.step.y + grid.offset)) {
        return {"the steps are {real} and {real}, and the offset {real}; wanted finite numbers",
                {real(grid.step.x), real(grid.step.y), real(grid.offset)}};
    }
    return grid.unit.x > 0 && grid.unit.y > 0
               ? Fault{}
               : Fault{"the unit is {real} by {real}; wanted numbers above 0", {real(grid.unit.x), real(grid.unit.y)}};
}

/// From a cell's boxes, {4, count} of floats, to {4, count, width, height}. A box is one vector of four floats, which
/// every instruction set has.
class AnchorStage final : public TensorStage {
public:
    explicit AnchorStage(const AnchorGrid& grid) : TensorStage({.whole_axes = 1}), grid_(grid) {}

    void run(const TensorRun& run) const override {
        const TensorArray cell = run.inputs[0];
        const TensorArray output = run.outputs[0];
        const Corners unit = twice(static_cast<float>(grid_.unit.x), static_cast<float>(grid_.unit.y));
        const bool has_unit = grid_.unit != ImagePoint{1, 1};
        const bool clips = grid_.clips;
        const Interval boxes = interval_of(run.box, 1);
        for (Index y = run.box.start[3]; y < run.box.end[3]; ++y) {
            const float top = place(y, grid_.step.y);
            for (Index x = run.box.start[2]; x < run.box.end[2]; ++x) {
                const Corners shift = twice(place(x, grid_.step.x), top);
                std::byte* const first = output.first + x * output.strides[2] + y * output.strides[3];
                for (Index k = boxes.start; k < boxes.end; ++k) {
                    Corners box = load(cell.first + k * cell.strides[1], cell.strides[0]) + shift;
                    box = has_unit ? box / unit : box;
                    store(first + k * output.strides[1], output.strides[0], clips ? clipped(box) : box);
                }
            }
        }
    }

private:
    using Corners [[gnu::vector_size(16)]] = float;

    static Corners twice(float x, float y) { return Corners{x, y, x, y}; }

    static Corners clipped(Corners box) {
        box = box < 0 ? twice(0, 0) : box;
        return box > 1 ? twice(1, 1) : box;
    }

    float place(Index cell, double step) const {
        // Volatile keeps a compiler from fusing the product into a sum.
        const volatile float product = (static_cast<float>(cell) + grid_.offset) * static_cast<float>(step);
        return product;
    }

    static Corners load(const std::byte* from, Index step) {
        const auto number = [&](Index k) { return *reinterpret_cast<const float*>(from + k * step); };
        if (step != 4) {
            return Corners{number(0), number(1), number(2), number(3)};
        }
        Corners box;
        std::memcpy(&box, from, sizeof(box));
        return box;
    }

    static void store(std::byte* to, Index step, Corners box) {
        if (step == 4) {
            std::memcpy(to, &box, sizeof(box));
            return;
        }
        for (Index k = 0; k < 4; ++k) {
            *reinterpret_cast<float*>(to + k * step) = box[k];
        }
    }

    AnchorGrid grid_;
};

} // namespace weft::detail
