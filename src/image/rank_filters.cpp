#include "filter_job.hpp"

#include <weft/engine/strip/pattern.hpp>
#include <weft/kernels/image/rank_filters.hpp>

namespace weft::detail {
namespace {

const MorphologyLoops& morphology_loops_for(const ITensorInfo* input) {
    return *std::ranges::find(morphology_table.active().types, check_filtered(input), &MorphologyLoops::type);
}

const MorphologyLoops& check_morphology(const ITensorInfo* input, Morphology operation) {
    check_option("operation", operation, {"dilate", "erode", "open", "close"});
    return morphology_loops_for(input);
}

Prepared prepare_three_by_three(NonLinearFilterFunction function, const ITensorInfo* input, const ITensorInfo* output,
                                const Border& border, RoundingPolicy rounding) {
    return NonLinearFilterKernel::prepare(input, output, function, 3, MatrixPattern::BOX, nullptr, border.mode,
                                          border.constant, {rounding, border.neighbours});
}

} // namespace

Prepared prepare_dilate(const ITensorInfo* input, const ITensorInfo* output, const Border& border,
                        RoundingPolicy rounding) {
    return prepare_three_by_three(NonLinearFilterFunction::MAX, input, output, border, rounding);
}

Prepared prepare_erode(const ITensorInfo* input, const ITensorInfo* output, const Border& border,
                       RoundingPolicy rounding) {
    return prepare_three_by_three(NonLinearFilterFunction::MIN, input, output, border, rounding);
}

Prepared prepare_median3(const ITensorInfo* input, const ITensorInfo* output, const Border& border,
                         RoundingPolicy rounding) {
    return prepare_three_by_three(NonLinearFilterFunction::MEDIAN, input, output, border, rounding);
}

Prepared prepare_non_maxima(const ITensorInfo* input, const ITensorInfo* output, const Border& border,
                            RoundingPolicy rounding) {
    check_truncates(rounding);
    const DataType type = check_filtered(input);
    return make_filter_job(output, type, *input, border, [&](Arena& arena, const Outside& outside) {
        return entry_passes(arena, *non_maxima_table.active().find({}, type), outside);
    });
}

} // namespace weft::detail

namespace weft {

using namespace detail;

Prepared MorphologyKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, Morphology operation,
                                   unsigned width, unsigned height, FilterMode mode, double constant,
                                   const FilterOptions& options) {
    check_truncates(options.rounding);
    const MorphologyLoops& loops = check_morphology(input, operation);
    const auto make_passes = [&](Arena& arena, const Outside& outside) {
        return rectangle_passes(arena, loops, operation, {width, height}, outside);
    };
    return make_filter_job(output, loops.type, *input, {mode.mode, constant, options.neighbours}, make_passes);
}

Prepared MorphologyKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, Morphology operation,
                                   const View<const std::uint8_t, 2>& mask, const Border& border) {
    const MorphologyLoops& loops = check_morphology(input, operation);
    return make_filter_job(output, loops.type, *input, border, [&](Arena& arena, const Outside& outside) {
        return chosen_passes(arena, loops, operation, mask, outside);
    });
}

Prepared NonLinearFilterKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                        NonLinearFilterFunction function, unsigned mask_size, MatrixPattern pattern,
                                        const std::uint8_t* mask, FilterMode mode, double constant,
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
    const MorphologyLoops& loops = morphology_loops_for(input);
    const auto make_passes = [&](Arena& arena, const Outside& outside) {
        for (const MatrixPattern served : {pattern, MatrixPattern::OTHER}) {
            if (const FilterEntry* const entry =
                    non_linear_table.active().find({mask_size, function, served}, loops.type)) {
                return rank_passes(arena, *entry->loop, mask_size, chosen, outside);
            }
        }
        return pattern_passes(arena, loops, function, mask_size, chosen, outside);
    };
    return make_filter_job(output, loops.type, *input, {mode.mode, constant, options.neighbours}, make_passes);
}

} // namespace weft
