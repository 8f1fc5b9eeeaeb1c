#pragma once

#include <weft/core/array.hpp>
#include <weft/core/sampling.hpp>
#include <weft/engine/graph/scratch.hpp>

// What the resize engine's stages and its compiled loops agree on.
namespace weft::detail {

struct ResizeMethod;

/// All about one image's resize but its addresses.
struct ResizePlan {
    Sampling x;
    Sampling y;
    Index channels = 1;
    Index input_size = 1;
    /// What lies outside the image, where a Sampling meets that.
    float constant = 0;
    /// An integer result is floor((value - origin) * gain + bias).
    float origin = 0;
    float gain = 1;
    float bias = 0.5F;

    const ResizeMethod* method = nullptr;
    /// The method's.
    const void* tables = nullptr;

    constexpr bool keeps_levels() const { return origin == 0 && gain == 1 && bias == 0.5F; }
    constexpr Index input_bytes() const { return x.extent * channels * input_size; }
    constexpr Index output_length() const { return x.outputs * channels; }
};

/// Some whole rows of one image, which have no gaps. Addresses are those of row 0.
struct ResizeRows {
    std::byte* output;
    Index output_pitch;
    const std::byte* input;
    Index input_pitch;
    Interval rows;
    std::byte* scratch;
    /// The row that `input` is, if that is a copy of a few.
    Index input_row = 0;

    const std::byte* input_at(Index row) const { return input + (row - input_row) * input_pitch; }
};

struct ResizeMethod {
    /// Sets the plan's tables, unless the arena fills. Returns the bytes of scratch that a run takes.
    Index (*prepare)(ResizePlan& plan, Arena& arena);
    void (*run)(const ResizePlan& plan, const ResizeRows& job);
};

/// The methods for one pair of element types. All but the first three may be null.
struct ResizeMethods {
    /// Takes any plan.
    const ResizeMethod* weighted;
    /// The same into floats, and out of them.
    const ResizeMethod* first_pass;
    const ResizeMethod* second_pass;
    const ResizeMethod* nearest = nullptr;
    const ResizeMethod* linear = nullptr;
    /// For one channel.
    const ResizeMethod* halving = nullptr;

    constexpr const ResizeMethod* best_for(const ResizePlan& plan) const {
        const auto halves = [](const Sampling& axis) {
            return axis.weighting == Weighting::halving ||
                   (axis.weighting == Weighting::binomial && axis.outputs == (axis.inputs + 1) / 2);
        };
        const ResizeMethod* best = nullptr;
        if (halves(plan.x) && halves(plan.y)) {
            best = plan.channels == 1 && plan.origin == 0 && plan.gain == 1 && (plan.bias == 0 || plan.bias == 0.5F)
                       ? halving
                       : nullptr;
        } else if (plan.x.weighting == plan.y.weighting && plan.keeps_levels() && !plan.x.meets_constant() &&
                   !plan.y.meets_constant()) {
            best = plan.x.weighting == Weighting::nearest ? nearest : best;
            best = plan.x.weighting == Weighting::linear ? linear : best;
        }
        return best == nullptr ? weighted : best;
    }

    /// Calls visit(a plan with its method, the size of its output's elements) for each stage of a resize.
    template <class Visit>
    constexpr void for_each_pass(ResizePlan plan, Index output_size, const Visit& visit) const {
        plan.method = best_for(plan);
        const Index pixels = plan.x.inputs * plan.y.inputs + plan.x.outputs * plan.y.outputs;
        if (plan.method != weighted || plan.x.inputs * plan.y.outputs / 4 <= pixels) {
            visit(plan, output_size);
            return;
        }
        // Going down first would make far more pixels than either image has.
        const auto as_it_is = [](Index side) { return Sampling(side, side, Weighting::nearest); };
        ResizePlan across{plan.x, as_it_is(plan.y.extent), plan.channels, plan.input_size, plan.constant};
        across.method = first_pass;
        visit(across, Index{sizeof(float)});
        plan.x = as_it_is(plan.x.outputs);
        plan.input_size = sizeof(float);
        plan.method = second_pass;
        visit(plan, output_size);
    }
};

} // namespace weft::detail
