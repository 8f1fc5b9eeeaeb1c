#include "layout_job.hpp"

#include <weft/core/mapping/padding.hpp>
#include <weft/core/mapping/slices.hpp>
#include <weft/core/mapping/spreading.hpp>
#include <weft/kernels/layout/pad.hpp>

namespace weft {

using namespace detail;

Prepared PadKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const PaddingList& padding,
                            const PixelValue& value, PaddingMode mode) {
    check_input("input", input);
    check_option("mode", mode, {"CONSTANT", "REFLECT", "SYMMETRIC", "REPLICATE"});
    if (padding.size() > MAX_DIMS) {
        refuse("padding has ", padding.size(), " entries; wanted at most 6");
    }
    if (mode == PaddingMode::CONSTANT && input->element_size() > sizeof(value.value) &&
        value.get<std::uint64_t>() != 0) {
        refuse("value is not 0; wanted 0, since it cannot fill an element of ", input->element_size(), " bytes");
    }
    std::array<Margins, engine_rank> margins{};
    std::ranges::transform(padding, margins.begin(),
                           [](const PaddingInfo& sides) { return Margins{sides.first, sides.second}; });
    return prepare_mapping(Padding(shape_of(*input), margins, mode), *input, output,
                           {padding_parameter(*input, value)});
}

Prepared TileKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const Multiples& multiples) {
    check_input("input", input);
    if (multiples.empty() || multiples.size() > MAX_DIMS) {
        refuse("multiples has ", multiples.size(), " entries; wanted 1 to 6");
    }
    TensorExtents counts = filled<engine_rank>(1);
    std::ranges::copy(multiples, counts.begin());
    return prepare_mapping(tiling(shape_of(*input), counts), *input, output);
}

Prepared UpsampleKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const PadStrideInfo& info) {
    const std::size_t x = image_x_axis("input", check_input("input", input));
    TensorExtents steps = filled<engine_rank>(1);
    std::tie(steps[x], steps[x + 1]) = info.stride();
    std::array<Margins, engine_rank> margins{};
    margins[x] = {info.pad_left(), info.pad_right()};
    margins[x + 1] = {info.pad_top(), info.pad_bottom()};
    const Spreading padded(shape_of(*input), steps, margins);
    for (std::size_t axis = x; axis < x + 2 && output != nullptr && output->tensor_shape().is_set(); ++axis) {
        const Index least = padded.extents[axis] - margins[axis].after;
        margins[axis].after = saturating_index(output->dimension(axis)) - least;
        if (margins[axis].after < 0) {
            refuse("output has shape ", output->tensor_shape(), "; wanted at least ", least, " on axis ", axis);
        }
    }
    return prepare_mapping(Spreading(shape_of(*input), steps, margins), *input, output, {zero_parameter(*input)});
}

} // namespace weft
