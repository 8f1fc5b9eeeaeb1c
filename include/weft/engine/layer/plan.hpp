#pragma once

#include <weft/core/quantization.hpp>
#include <weft/engine/depthwise/calls.hpp>
#include <weft/engine/product/calls.hpp>

// Plans a layer that has weights. Matrix products and dense layers are convolutions too: of one tap, or of one window.
namespace weft::detail {

enum class LayerKind { matrix, dense, convolution, depthwise, transposed };

/// The shapes alone decide it, since it decides the order of the additions.
enum class LayerMethod { product, winograd, depthwise };

/// The axes of filters: a group's input channels, x, y, and all the output channels.
using FilterShape = Shape<4>;
inline constexpr std::size_t output_axis = 3;

struct LayerLoops {
    const ProductLoops* products;
    /// May be null for a matrix product.
    const DepthwiseLoops* depthwise;
    const TensorCopies* copies;
};

struct LayerPlan {
    LayerKind kind = LayerKind::matrix;
    LayerLoops loops{};
    /// For bytes.
    Codes input_codes;
    Codes weight_codes;
    Ending ending;

    LayerMethod method = LayerMethod::product;
    FilterShape filters{};
    /// Which of the weights' axes each of those is.
    std::array<std::size_t, 4> weight_axes{0, 1, 2, 3};
    /// The weights' extents on those axes of the output along which they change.
    TensorExtents batches = filled<engine_rank>(1);
    Index groups = 1;
    Slides slides;
    bool rounds_up = false;
    TensorExtents output{};

    /// A stage's inputs are the image, and then any of the bias, the residual and the weights.
    bool has_bias = false;
    bool has_residual = false;
    bool is_packed = false;
    const std::byte* packed = nullptr;

    bool has_codes() const { return loops.products->element_size == 1; }
    /// The terms of each sum.
    Index depth() const { return element_count(Shape<3>{filters[0], filters[1], filters[2]}); }
    Index outputs_of_group() const { return filters[output_axis] / groups; }
    Index pixels() const { return TensorBox{{}, output}.with(0, 0, 1).count(); }
    /// What turns bytes into the codes that the loops take, and the zero points among those. Weights are signed there.
    std::uint8_t input_flip() const { return input_codes.is_signed == loops.products->has_signed_rows ? 0 : 128; }
    std::uint8_t weight_flip() const { return weight_codes.is_signed ? 0 : 128; }
    std::int32_t input_zero() const {
        return input_codes.zero + input_codes.flip() - (loops.products->has_signed_rows ? 128 : 0);
    }
    std::int32_t weight_zero() const { return weight_codes.zero - weight_flip(); }
    /// What is left of a zero point once it is packed: codes that have 16 bits in a word lose theirs.
    std::int32_t kept(std::int32_t zero) const { return loops.products->values_in_word == 4 ? zero : 0; }
    /// What a term of bytes can reach, and a sum before its bias.
    Index largest_term() const { return input_codes.largest_magnitude() * weight_codes.largest_magnitude(); }
    Index largest_sum() const { return saturating_product(depth(), largest_term()); }
    bool has_wide_sums() const { return has_codes() && largest_sum() > INT32_MAX; }
};

inline LayerMethod method_for(const LayerPlan& plan) {
    const Index channels = plan.filters[0];
    const Index outputs = plan.filters[output_axis];
    if (plan.kind == LayerKind::matrix || plan.kind == LayerKind::dense) {
        return LayerMethod::product;
    }
    if (channels == 1 && (plan.kind == LayerKind::depthwise || plan.groups > 1 || outputs < 4)) {
        return LayerMethod::depthwise;
    }
    const auto suits = [](const Slide& slide) { return slide.size == 3 && slide.stride == 1 && slide.dilation == 1; };
    return plan.kind == LayerKind::convolution && !plan.has_codes() && suits(plan.slides[0]) && suits(plan.slides[1]) &&
                   channels >= 16 && channels <= 1024 && plan.outputs_of_group() >= 16
               ? LayerMethod::winograd
               : LayerMethod::product;
}

/// The first half of a plan, which is enough to pack weights. The plan has its kind, loops and codes. The weights are
/// {N, K, batch...} for a matrix, {outputs, x, y} for a depthwise convolution, and otherwise filters.
inline Fault plan_weights(LayerPlan& plan, const TensorExtents& weights, const ConvolutionOptions& options) {
    constexpr std::size_t unit = engine_rank - 1;
    std::size_t used = 4;
    if (plan.kind == LayerKind::matrix) {
        plan.weight_axes = {1, unit, unit, 0};
        plan.filters = {weights[1], 1, 1, weights[0]};
        std::copy(weights.begin() + 2, weights.end(), plan.batches.begin() + 2);
        used = engine_rank;
    } else if (plan.kind == LayerKind::depthwise) {
        plan.weight_axes = {unit, 1, 2, 0};
        plan.filters = {1, weights[1], weights[2], weights[0]};
        used = 3;
    } else {
        std::copy_n(weights.begin(), 4, plan.filters.begin());
    }
    for (std::size_t axis = used; axis < engine_rank; ++axis) {
        if (weights[axis] != 1) {
            return {"the weights have {} elements on axis {}; wanted only {} axes",
                    {weights[axis], static_cast<Index>(axis), static_cast<Index>(used)}};
        }
    }
    plan.slides = slides_of(options, {plan.filters[1], plan.filters[2]});
    if (const Fault fault = plan.kind == LayerKind::dense ? Fault() : check_steps(plan.slides)) {
        return fault;
    }
    plan.groups = plan.kind == LayerKind::depthwise ? 1 : options.groups;
    if (plan.groups < 1 || plan.filters[output_axis] % plan.groups != 0) {
        return {"there are {} groups; wanted a number that divides the {} output channels",
                {plan.groups, plan.filters[output_axis]}};
    }
    const auto [more_columns, more_rows] = options.output_padding;
    if (std::min(more_columns, more_rows) < 0 ||
        std::max(more_columns, more_rows) > (plan.kind == LayerKind::transposed ? longest_side : 0)) {
        return {"the output padding is {} by {}; wanted none, or 0 to 2^30 for a transposed convolution",
                {more_columns, more_rows}};
    }
    plan.slides[0].after -= more_columns;
    plan.slides[1].after -= more_rows;
    plan.rounds_up = options.rounds_up;
    plan.method = method_for(plan);
    return {};
}

inline Fault plan_matrix_input(LayerPlan& plan, const TensorExtents& input) {
    if (input[0] != plan.filters[0]) {
        return {"the rows of the first matrix have {} elements; wanted {}, as the columns of the second have",
                {input[0], plan.filters[0]}};
    }
    for (std::size_t axis = 2; axis < engine_rank; ++axis) {
        if (input[axis] != plan.batches[axis] && input[axis] != 1 && plan.batches[axis] != 1) {
            return {"the matrices' batches are {} and {} on axis {}; wanted equal ones, or 1 to broadcast",
                    {input[axis], plan.batches[axis], static_cast<Index>(axis)}};
        }
        plan.output[axis] = input[axis] == 1 ? plan.batches[axis] : input[axis];
    }
    plan.slides = {Slide{plan.output[1]}, Slide{plan.output[2]}};
    return {};
}

inline Fault plan_image_input(LayerPlan& plan, const TensorExtents& input) {
    if (plan.kind == LayerKind::depthwise) {
        plan.groups = std::max<Index>(input[0], 1);
        if (plan.filters[output_axis] % plan.groups != 0 || (input[0] == 0) != (plan.filters[output_axis] == 0)) {
            return {"the weights have {} channels; wanted a multiple of the input's {}",
                    {plan.filters[output_axis], input[0]}};
        }
    } else if (input[0] != saturating_product(plan.filters[0], plan.groups)) {
        return {"the input has {} channels; wanted the weights' {} for each of {} groups",
                {input[0], plan.filters[0], plan.groups}};
    }
    if (const Codes codes = plan.input_codes;
        plan.has_codes() && plan.kind != LayerKind::dense && codes.largest_magnitude() > 255) {
        return {"the input's zero point is {}; wanted one of its codes, to pad with", {codes.zero}};
    }
    for (std::size_t axis = 1; axis <= 2; ++axis) {
        Slide& slide = plan.slides[axis - 1];
        slide.input = input[axis];
        if (plan.kind != LayerKind::transposed) {
            plan.output[axis] = slide.output_size(plan.rounds_up);
        } else if (slide.input < 1 || slide.input > longest_side || slide.transposed_size() < 1) {
            return {"the input's side of {}, with padding of {} and {}, leaves no output; wanted a side from 1 to "
                    "2^30, and less padding",
                    {slide.input, slide.before, slide.after}};
        } else {
            plan.output[axis] = slide.transposed_size();
        }
    }
    return plan.kind == LayerKind::transposed ? Fault() : check_fit(plan.slides);
}

/// The second half.
inline Fault plan_input(LayerPlan& plan, const TensorExtents& input) {
    for (const Codes codes : {plan.input_codes, plan.weight_codes}) {
        if (!is_valid_offset(codes.zero, 1) || (codes.zero != 0 && !plan.has_codes())) {
            return {"a zero point is {}; wanted -{} to {} for bytes, and 0 for floats",
                    {codes.zero, largest_offset(1), largest_offset(1)}};
        }
    }
    // Products add 32 bits only in chunks.
    const Index terms = plan.method == LayerMethod::depthwise ? plan.depth() : std::min(plan.depth(), 4 * chunk_words);
    if (plan.has_codes() && terms > INT32_MAX / plan.largest_term()) {
        return {"a sum has {} terms, and could pass 32 bits; wanted at most {} with these zero points",
                {plan.depth(), INT32_MAX / plan.largest_term()}};
    }
    plan.output = input;
    plan.output[0] = plan.filters[output_axis];
    return plan.kind == LayerKind::matrix ? plan_matrix_input(plan, input) : plan_image_input(plan, input);
}

/// Weights in the caller's memory.
struct Filters {
    std::byte* first = nullptr;
    FilterShape extents{};
    FilterShape strides{};
};

/// One plain convolution on memory: a layer's, or one of the several that make up a batch of products or a transposed
/// one.
struct PlainConvolution {
    /// All three are `broadcasting`. The residual may be null.
    TensorArray input;
    TensorArray output;
    TensorArray residual;
    TensorBox box;
    Slides slides;
    /// With packed weights, only its extents count.
    Filters filters;
    const std::byte* packed = nullptr;
    /// Null for none.
    const std::byte* bias = nullptr;
    /// In its place, one that could take a sum of bytes past 32 bits.
    const std::int32_t* large_bias = nullptr;

    void end(const LayerPlan& plan, const EndingRows& rows) const {
        for (Index row = 0; large_bias != nullptr && row < rows.height; ++row) {
            auto* const sums = reinterpret_cast<std::int32_t*>(rows.sums.at(row));
            for (Index x = 0; x < rows.width; ++x) {
                sums[x] = static_cast<std::int32_t>(
                    std::clamp<Index>(Index{sums[x]} + large_bias[rows.column + x], INT32_MIN, INT32_MAX));
            }
        }
        plan.loops.products->end(plan.ending, rows);
    }

    /// Ends the sums of a run of pixels along x.
    void end(const LayerPlan& plan, PitchedRows sums, const TensorExtents& at, Index width, Index pixels) const {
        end(plan, {sums,
                   {output.at(at), output.strides[1]},
                   {plan.has_residual ? residual.at(at) : nullptr, residual.strides[1]},
                   at[0],
                   width,
                   pixels});
    }
};

} // namespace weft::detail
