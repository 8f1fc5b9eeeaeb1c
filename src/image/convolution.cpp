#include "filter_job.hpp"

#include <weft/engine/strip/whole_weights.hpp>
#include <weft/kernels/image/convolution.hpp>

namespace weft::detail {
namespace {

DataType check_sum_type(const ITensorInfo* output, DataType input) {
    using enum DataType;
    const DataType type = output == nullptr || output->data_type() == UNKNOWN ? input : output->data_type();
    if (type != U8 && type != U16 && type != S16 && type != S32 && type != F32) {
        refuse("output has type ", type, "; wanted U8, U16, S16, S32 or F32");
    }
    return type;
}

const WeightedLoops& loops_in_floats(const ITensorInfo* input, const ITensorInfo* output, Rounding rounding) {
    const DataType type = check_filtered(input);
    check_option("rounding", rounding, {"toward_zero", "down", "nearest_even", "nearest_away"});
    return weighted_table.active().find(type, DataType::F32, check_sum_type(output, type), rounding);
}

} // namespace

Passes whole_mask_passes(Arena& arena, DataType input, DataType work, DataType output,
                         std::span<const std::int16_t> mask, MaskSize sides, std::uint32_t scale,
                         const Outside& outside) {
    if (has_byte_convolution(input, output)) {
        const ConvolutionTable& table = convolution_table.active();
        return byte_convolution_passes(arena, output == DataType::U8 ? table.to_u8 : table.to_s16, mask, sides, scale,
                                       outside);
    }
    const WholeMask whole(mask, sides, scale);
    return whole.passes(
        arena, weighted_table.active().find(input, whole.outgrows_floats(input) ? work : DataType::F32, output),
        outside);
}

} // namespace weft::detail

namespace weft {

using namespace detail;

Prepared ConvolutionRectangleKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                             const std::int16_t* conv, std::uint32_t width, std::uint32_t height,
                                             std::uint32_t scale, FilterMode mode, double constant,
                                             const FilterOptions& options) {
    const DataType type = check_filtered(input);
    check_not_null("conv", conv);
    check_truncates(options.rounding);
    if (std::min(width, height) < 3 || std::max(width, height) > 9 || width % 2 == 0 || height % 2 == 0) {
        refuse("the mask's width and height are ", width, " and ", height, "; wanted 3, 5, 7 or 9");
    }
    const DataType result = check_sum_type(output, type);
    const auto make_passes = [&](Arena& arena, const Outside& outside) {
        return whole_mask_passes(arena, type, DataType::F64, result, {conv, std::size_t{width} * height},
                                 {width, height}, scale, outside);
    };
    return make_filter_job(output, result, *input, {mode.mode, constant, options.neighbours}, make_passes);
}

Prepared LinearFilterKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                     const View<const float, 2>& weights, const Border& border, Rounding rounding) {
    const WeightedLoops& loops = loops_in_floats(input, output, rounding);
    return make_filter_job(output, loops.output, *input, border, [&](Arena& arena, const Outside& outside) {
        return mask_passes(arena, loops, weights, 1, outside);
    });
}

Prepared SeparableFilterKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                        std::span<const float> across, std::span<const float> down,
                                        const Border& border, Rounding rounding) {
    const WeightedLoops& loops = loops_in_floats(input, output, rounding);
    return make_filter_job(output, loops.output, *input, border, [&](Arena& arena, const Outside& outside) {
        return separable_passes(arena, loops, std::array{SeparableMask{across, down}}, outside);
    });
}

} // namespace weft
