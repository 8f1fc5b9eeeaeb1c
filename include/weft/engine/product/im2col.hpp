#pragma once

#include <weft/engine/product/patches.hpp>

namespace weft::detail {

struct Im2ColPlan {
    Slides slides;
    /// The windows in a row, and in a column.
    ImageSize windows;
    /// {a window's values, windows, 1, batch...}
    TensorExtents output{};
    /// The elements between a window's channels, columns and rows.
    Shape<3> steps{};
    Index channels = 0;
    Fault fault;
};

/// A window's values are in the order of the layout.
constexpr Im2ColPlan plan_im2col(const TensorExtents& input, ImageSize window, const ConvolutionOptions& options,
                                 bool is_planar) {
    Im2ColPlan plan{slides_of(options, window), {}, input, {}, input[0], {}};
    plan.slides[0].input = input[1];
    plan.slides[1].input = input[2];
    plan.fault = check_steps(plan.slides);
    plan.fault = plan.fault ? plan.fault : check_fit(plan.slides);
    if (!plan.fault && options.groups != 1) {
        plan.fault = {"there are {} groups; wanted 1, and a slice of the channels for each", {options.groups}};
    }
    if (!plan.fault) {
        const Index area = window.width * window.height;
        plan.windows = {plan.slides[0].output_size(options.rounds_up), plan.slides[1].output_size(options.rounds_up)};
        plan.output[0] = saturating_product(input[0], area);
        plan.output[1] = saturating_product(plan.windows.width, plan.windows.height);
        plan.output[2] = 1;
        plan.steps = is_planar ? Shape<3>{area, 1, window.width}
                               : Shape<3>{1, input[0], saturating_product(input[0], window.width)};
    }
    return plan;
}

/// Writes whole windows. A row that is longer than its window ends in `last`. Both values are as a Patches' padding.
class Im2ColStage final : public TensorStage {
public:
    Im2ColStage(const Im2ColPlan& plan, const TensorCopies& copies, std::uint32_t padding, std::uint32_t last = 0)
        : TensorStage({.whole_axes = 1, .row_axes = 1}), plan_(plan), copies_(&copies), padding_(padding), last_(last) {
    }

    TensorBox needs(std::size_t /*k*/, TensorBox box, Inputs /*inputs*/) const override {
        const Index width = plan_.windows.width;
        return read_by(plan_.slides, box.with(0, 0, plan_.channels)
                                         .with(1, 0, width)
                                         .with(2, box.start[1] / width, divide_rounding_up(box.end[1], width)));
    }

    void run(const TensorRun& run) const override {
        // So many rows stay in the cache while their taps are written one after another.
        constexpr Index most_rows = 64;
        const TensorArray& output = run.outputs[0];
        const Index size = output.element_size;
        const Patches patches(run.inputs[0], plan_.slides, *copies_, padding_);
        const Box<3> taps{{}, {plan_.channels, plan_.slides[0].size, plan_.slides[1].size}};
        const Shape<3> steps{plan_.steps[0] * size, plan_.steps[1] * size, plan_.steps[2] * size};
        for_each_image(run.box, [&](const TensorBox& box) {
            for (Index row = box.start[1], count = 0; row < box.end[1]; row += count) {
                const PitchedRows to{output.at(box.with(1, row, row).start), output.strides[1]};
                const Index x = row % plan_.windows.width;
                count = std::min({most_rows, plan_.windows.width - x, box.end[1] - row});
                if (!taps.empty()) {
                    patches.gather(to, steps, taps, box.with(1, x, x).with(2, row / plan_.windows.width, 0).start,
                                   count);
                }
                if (output.extents[0] > taps.count()) {
                    copies_->block_copy(size)({{to.first + taps.count() * size, to.pitch},
                                               {reinterpret_cast<const std::byte*>(&last_), 0},
                                               size,
                                               count});
                }
            }
        });
    }

private:
    Im2ColPlan plan_;
    const TensorCopies* copies_;
    std::uint32_t padding_;
    std::uint32_t last_;
};

} // namespace weft::detail
