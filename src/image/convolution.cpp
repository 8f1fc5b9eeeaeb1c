#include "filter_job.hpp"

namespace weft {

using namespace detail;

Prepared ConvolutionRectangleKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                             const std::int16_t* conv, std::uint32_t width, std::uint32_t height,
                                             std::uint32_t scale, FilterMode mode, std::uint8_t constant,
                                             const FilterOptions& options) {
    check_input_type(input, {DataType::U8});
    check_not_null("conv", conv);
    check_truncates(options.rounding);
    if (std::min(width, height) < 3 || std::max(width, height) > 9 || width % 2 == 0 || height % 2 == 0) {
        refuse("the mask's width and height are ", width, " and ", height, "; wanted 3, 5, 7 or 9");
    }
    const DataType type =
        output == nullptr || output->data_type() == DataType::UNKNOWN ? DataType::U8 : output->data_type();
    if (type != DataType::U8 && type != DataType::S16) {
        refuse("output has type ", type, "; wanted U8 or S16");
    }
    const ConvolutionTable& table = convolution_table.active();
    const auto convolution =
        std::make_shared<const Convolution>(std::span(conv, std::size_t{width} * height), width, height, scale);
    const Border border(mode.mode, constant, options.neighbours);
    return make_filter_job({output_like("output", ACL_DST, output, *input, type)}, *input, border,
                           convolution->passes(type == DataType::U8 ? table.to_u8 : table.to_s16, border), convolution);
}

} // namespace weft
