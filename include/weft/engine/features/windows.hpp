#pragma once

#include <weft/engine/features/hog_plan.hpp>

// Scores the windows of an image of blocks with a linear model.
namespace weft::detail {

/// But for its weights.
constexpr Fault check_window(const HogModel& model) {
    const auto [window, block, stride] = std::tuple(model.window, model.options.block, model.options.stride);
    if (const Fault fault = check_hog(model.options)) {
        return fault;
    }
    if (!has_sides_between(window, 1, 65535) || window.width < block.width || window.height < block.height ||
        (window.width - block.width) % stride.width != 0 || (window.height - block.height) % stride.height != 0) {
        return {"the window is {} by {}; wanted a block and a whole number of strides, up to 65535",
                {window.width, window.height}};
    }
    return !has_sides_between(model.step, 1, longest_feature_side) || model.step.width % stride.width != 0 ||
                   model.step.height % stride.height != 0
               ? Fault{"the step between windows is {} by {}; wanted a whole number of strides",
                       {model.step.width, model.step.height}}
               : Fault{};
}

/// Without the bias, for a model whose window has been checked.
constexpr Index weight_count(const HogModel& model) {
    const ImageSize blocks = model.options.blocks_in(model.window);
    return blocks.width * blocks.height * model.options.block_length();
}

constexpr Fault check_model(const HogModel& model) {
    if (const Fault fault = check_window(model)) {
        return fault;
    }
    const Index extra = std::ssize(model.weights) - weight_count(model);
    return extra == 0 || extra == 1 ? Fault{}
                                    : Fault{"there are {} weights; wanted {}, and any bias",
                                            {std::ssize(model.weights), weight_count(model)}};
}

constexpr Fault check_window_threshold(double threshold) {
    return lies_within(threshold, -HUGE_VAL, HUGE_VAL) ? Fault{} : Fault{"the threshold is NaN; wanted a number"};
}

class WindowScoreStage final : public TensorStage {
public:
    /// The weights go by rows of blocks.
    WindowScoreStage(const HogModel& model, const float* weights, float bias, const WindowLoops& loops)
        : TensorStage({.wanted_rows = 16, .effort = 16, .row_axes = 1, .input_row_axes = 2}),
          blocks_(model.options.blocks_in(model.window)),
          step_(model.step.width / model.options.stride.width, model.step.height / model.options.stride.height),
          weights_(weights), bias_(bias), loops_(&loops) {}

    ImageSize windows_in(ImageSize blocks) const {
        return HogOptions{.block = blocks_, .stride = step_}.blocks_in(blocks);
    }

    void run(const TensorRun& run) const override {
        const TensorArray& input = run.inputs[0];
        const Index length = input.extents[0];
        for (Index y = run.box.start[1]; y < run.box.end[1]; ++y) {
            loops_->score_windows({reinterpret_cast<float*>(run.outputs[0].at({run.box.start[0], y})),
                                   input.at({0, run.box.start[0] * step_.width, y * step_.height}),
                                   4 * length * step_.width, input.strides[2], run.box.extent(0), weights_,
                                   length * blocks_.width, blocks_.height, bias_});
        }
    }

    TensorBox needs(std::size_t k, TensorBox box, Inputs inputs) const override {
        return inputs[k]
            ->array.box()
            .with(1, box.start[0] * step_.width, (box.end[0] - 1) * step_.width + blocks_.width)
            .with(2, box.start[1] * step_.height, (box.end[1] - 1) * step_.height + blocks_.height);
    }

private:
    /// Both count blocks.
    ImageSize blocks_;
    ImageSize step_;
    const float* weights_;
    float bias_;
    const WindowLoops* loops_;
};

/// The blocks of a row have no gaps. ACL's weights go by rows of blocks.
template <class = void>
TensorNode* add_window_scores(TensorGraph& graph, TensorNode* blocks, const HogModel& model, Convention convention,
                              float bias, const WindowLoops& loops) {
    const Index length = blocks->array.extents[0];
    if (graph.refuse(check_model(model)); graph.is_sound() && length != model.options.block_length()) {
        graph.refuse(Fault{"a block has {} values; wanted the model's {}", {length, model.options.block_length()}});
    }
    const bool is_by_columns = convention == Convention::opencv;
    auto* const by_rows =
        reinterpret_cast<float*>(graph.arena.take(graph.is_sound() && is_by_columns ? 4 * weight_count(model) : 0));
    if (!graph.is_sound()) {
        return graph.refuse(Fault());
    }
    const auto [across, down] = model.options.blocks_in(model.window);
    for (Index k = 0; k < across * down && is_by_columns; ++k) {
        std::copy_n(model.weights.data() + k * length, length, by_rows + (k % down * across + k / down) * length);
    }
    const WindowScoreStage stage(model, is_by_columns ? by_rows : model.weights.data(), bias, loops);
    return graph.add(stage, {&blocks, 1},
                     plane_extents(stage.windows_in({blocks->array.extents[1], blocks->array.extents[2]})),
                     sizeof(float));
}

constexpr float bias_of(const HogModel& model) {
    return !check_model(model) && std::ssize(model.weights) > weight_count(model) ? model.weights.back() : 0;
}

/// From a place among the windows to the top left pixel.
constexpr FeaturePoint window_at(const FeaturePoint& place, const HogModel& model) {
    return {place.x * static_cast<float>(model.step.width), place.y * static_cast<float>(model.step.height),
            place.score};
}

#ifdef WEFT_LINKED_FEATURES
extern template TensorNode* add_window_scores(TensorGraph&, TensorNode*, const HogModel&, Convention, float,
                                              const WindowLoops&);
#endif

} // namespace weft::detail
