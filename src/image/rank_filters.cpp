#include "filter_job.hpp"

namespace weft {

using namespace detail;

Prepared MorphologyKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, Morphology operation,
                                   unsigned width, unsigned height, FilterMode mode, std::uint8_t constant,
                                   const FilterOptions& options) {
    check_option("operation", operation, {"dilate", "erode", "open", "close"});
    check_truncates(options.rounding);
    check_input_type(input, {DataType::U8});
    const auto rectangle = std::make_shared<const Rectangle>(operation, width, height);
    if (rectangle->fault()) {
        refuse(rectangle->fault());
    }
    const Border border(mode.mode, constant, options.neighbours);
    return make_filter_job({output_like("output", ACL_DST, output, *input, DataType::U8)}, *input, border,
                           rectangle->passes(morphology_table.active(), border), rectangle);
}

Prepared NonLinearFilterKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                        NonLinearFilterFunction function, unsigned mask_size, MatrixPattern pattern,
                                        const std::uint8_t* mask, FilterMode mode, std::uint8_t constant,
                                        const FilterOptions& options) {
    check_option("function", function, {"MEDIAN", "MIN", "MAX"});
    check_option("pattern", pattern, {"BOX", "CROSS", "DISK", "OTHER"});
    check_truncates(options.rounding);
    if (mask_size != 3 && mask_size != 5) {
        refuse("mask_size is ", mask_size, "; wanted 3 or 5");
    }
    if (pattern == MatrixPattern::OTHER) {
        check_not_null("mask", mask);
    }
    const std::uint32_t chosen = chosen_pixels(pattern, mask_size, mask);
    if (chosen == 0) {
        refuse("mask has no 255; wanted at least one pixel");
    }
    const FilterEntry& entry = find_filter(non_linear_table, {mask_size, function, pattern}, input);
    return make_filter_job({output_like("output", ACL_DST, output, *input, DataType::U8)}, *input,
                           {mode.mode, constant, options.neighbours}, entry, chosen);
}

} // namespace weft
