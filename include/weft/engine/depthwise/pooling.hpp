#pragma once

#include <weft/engine/depthwise/rows.hpp>

namespace weft::detail {

struct PoolingPlan {
    Slides slides;
    TensorExtents output{};
    /// Whether sums are divided, and whether by a count that includes the padding.
    bool divides = true;
    bool counts_padding = false;
    /// What a channel, a column and a row add to the index of a maximum.
    std::array<std::uint32_t, 3> index_steps{};
    Fault fault;
    Recoding recoding{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.

    constexpr Index effort() const { return std::clamp<Index>(slides[0].size * slides[1].size / 4, 1, 1024); }
};

/// Whether some window has no tap inside the image.
constexpr bool has_empty_window(const Slide& slide, Index outputs) {
    // Between the first and the last, only taps that are further apart than the image is long can miss it.
    for (Index x = 1; slide.dilation > slide.input && x < outputs && slide.first(x) < 0; ++x) {
        if (slide.taps_inside(x).size() == 0) {
            return true;
        }
    }
    return slide.taps_inside(0).size() == 0 || slide.taps_inside(outputs - 1).size() == 0;
}

/// Indices count the elements of one dense image of that layout.
constexpr PoolingPlan plan_pooling(const TensorExtents& input, const PoolingOptions& options, bool is_planar) {
    PoolingPlan plan{slides_of(options, options.size), input, true, options.counts_padding, {}, {}};
    plan.slides[0].input = input[1];
    plan.slides[1].input = input[2];
    plan.fault = check_steps(plan.slides);
    plan.fault = plan.fault ? plan.fault : check_fit(plan.slides);
    for (std::size_t axis = 1; axis <= 2 && !plan.fault; ++axis) {
        const Slide& slide = plan.slides[axis - 1];
        Index& size = plan.output[axis] = slide.output_size(options.rounds_up);
        size -= options.rounds_up && size > 1 && slide.first(size - 1) >= slide.input ? 1 : 0;
        if (has_empty_window(slide, size)) {
            plan.fault = {"a window of {} lies wholly in the padding of {} and {}; wanted a pixel of the image in each",
                          {slide.size, slide.before, slide.after}};
        }
    }
    const auto [channels, width, height] =
        std::array{static_cast<std::uint32_t>(input[0]), static_cast<std::uint32_t>(input[1]),
                   static_cast<std::uint32_t>(input[2])};
    plan.index_steps = is_planar ? std::array{width * height, 1U, width} : std::array{1U, channels, channels * width};
    return plan;
}

/// For a mean of codes.
constexpr Fault check_code_sums(const PoolingPlan& plan) {
    const auto& [x, y] = plan.slides;
    const Index pixels = std::min(x.size, x.input) * std::min(y.size, y.input);
    const Index most = INT32_MAX / plan.recoding.input.largest_magnitude();
    return pixels > most
               ? Fault{"a window has {} pixels, whose sum could pass 32 bits; wanted at most {}", {pixels, most}}
               : Fault{};
}

/// Whether a window that covers the image suits this engine better than that of lines. Sums of floats must be short
/// here, to be accurate, and those of codes must fit.
constexpr bool pools_by_channels(const TensorExtents& image, bool is_planar, bool has_codes) {
    const Index pixels = saturating_product(image[1], image[2]);
    return !is_planar && image[0] >= 16 && pixels > 0 && pixels <= (has_codes ? 1 << 23 : 256);
}

constexpr Fault check_indexed(const TensorExtents& image) {
    const Index count = element_count(Shape<3>{image[0], image[1], image[2]});
    return count > Index{1} << 32 ? Fault{"an image has {} elements; wanted at most 2^32, for indices", {count}}
                                  : Fault{};
}

/// The windows of a local response normalisation, whose sums are not divided. They run along x, or along x and y.
constexpr PoolingPlan plan_neighbourhood(const TensorExtents& input, Index size, bool is_square) {
    if (size < 1 || size % 2 == 0) {
        return {.slides = {}, .fault = {"the size is {}; wanted an odd one", {size}}};
    }
    // Taps further out than the image is long change nothing.
    const auto around = [](Index length, Index reach) {
        const Index side = std::min(reach, length);
        return Slide{length, 2 * side + 1, 1, 1, side, side};
    };
    return {.slides = {around(input[1], size / 2), around(input[2], is_square ? size / 2 : 0)},
            .output = input,
            .divides = false,
            .fault = {}};
}

template <class = void>
void run_pooling(const PoolingPlan& plan, const PoolingLoops& loops, const TensorCopies& copies, const TensorRun& run) {
    TensorArray input = run.inputs[0];
    const TensorArray& output = run.outputs[0];
    const Index size = input.element_size;
    input.first += run.box.start[0] * size;
    ChannelRow row = row_over(input, plan.slides, run.box);
    row.counts_padding = plan.counts_padding;
    row.recoding = plan.recoding;
    const bool folds = loops.can_fold && is_worth_folding(row.bytes, loops.register_bytes, row.x.stride);
    const ChannelPass pass(loops.rule, row.x, copies, folds ? folded_bytes / size : 0, run.scratch);
    const auto [per_channel, per_pixel, per_row] = plan.index_steps;
    const Slide& down = plan.slides[1];
    row.index_steps = {per_channel, per_pixel, per_row * static_cast<std::uint32_t>(down.dilation)};
    for_each_image(run.box, [&](const TensorBox& box) {
        const std::byte* const image = image_of(input, box);
        const PitchedRows results{output.at(box.start), output.strides[2]};
        for (Index y = box.start[2]; y < box.end[2]; ++y) {
            const Index top = down.first(y) + place_row(row, image, input.strides[2], down, y) * down.dilation;
            row.to = {results.at(y - box.start[2]), output.strides[1]};
            row.counted_rows = plan.divides ? down.counted_taps(y, plan.counts_padding) : 0;
            row.first_index =
                static_cast<std::uint32_t>(box.start[0] * plan.index_steps[0] + top * plan.index_steps[2]);
            pass.run(row);
        }
    });
}

#ifdef WEFT_LINKED_NETWORK
extern template void run_pooling(const PoolingPlan&, const PoolingLoops&, const TensorCopies&, const TensorRun&);
#endif

class PoolingStage final : public TensorStage {
public:
    PoolingStage(const PoolingPlan& plan, const PoolingLoops& loops, const TensorCopies& copies)
        : TensorStage({.wanted_rows = 2, .effort = plan.effort(), .row_axes = 1, .input_row_axes = 1}), plan_(plan),
          loops_(&loops), copies_(&copies) {}

    void run(const TensorRun& run) const override { run_pooling(plan_, *loops_, *copies_, run); }
    TensorBox needs(std::size_t /*k*/, TensorBox box, Inputs /*inputs*/) const override {
        return read_by(plan_.slides, box);
    }
    Index prepare(Arena& /*arena*/, const TensorBox& /*total*/) const override { return folding_bytes; }

private:
    PoolingPlan plan_;
    const PoolingLoops* loops_;
    const TensorCopies* copies_;
};

} // namespace weft::detail
