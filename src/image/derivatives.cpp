#include "filter_job.hpp"

#include <weft/engine/strip/whole_weights.hpp>
#include <weft/kernels/image/derivatives.hpp>

namespace weft::detail {
namespace {

template <class Visit>
Prepared with_gradient_weights(GradientMask mask, const Visit& visit) {
    switch (mask) {
    case GradientMask::sobel5: return visit(sobel_weights<5>);
    case GradientMask::sobel7: return visit(sobel_weights<7>);
    case GradientMask::scharr: return visit(scharr_weights);
    case GradientMask::derivative: return visit(derivative_weights);
    default: return visit(sobel_weights<3>);
    }
}

std::vector<Parameter> gradient_outputs(const ITensorInfo* gx, const ITensorInfo* gy, const ITensorInfo& input,
                                        DataType type) {
    std::vector<Parameter> outputs;
    if (gx != nullptr) {
        outputs.push_back(output_like("gx", ACL_DST_0, gx, input, type));
    }
    if (gy != nullptr) {
        outputs.push_back(output_like("gy", ACL_DST_1, gy, input, type));
    }
    return outputs;
}

} // namespace

Prepared prepare_gradients(GradientMask mask, const ITensorInfo* input, const ITensorInfo* gx, const ITensorInfo* gy,
                           const Border& border, RoundingPolicy rounding) {
    check_truncates(rounding);
    if (gx == nullptr && gy == nullptr) {
        refuse("gx and gy are null; wanted at least one output");
    }
    const DataType type = check_filtered(input);
    const Direction with_y = gx == nullptr ? Direction::y : Direction::both;
    const Direction along = gy == nullptr ? Direction::x : with_y;
    return with_gradient_weights(mask, [&]<std::size_t Size>(const GradientWeights<Size>& weights) {
        const DataType result = derivative_type(type, Size);
        const auto make_passes = [&](Arena& arena, const Outside& outside) {
            if (const FilterEntry* const entry = gradient_table.active().find({mask, along}, type)) {
                return entry_passes(arena, *entry, outside);
            }
            return gradient_passes(arena, weighted_table.active().find(type, derivative_work(type, Size), result),
                                   weights, along, outside);
        };
        return make_filter_job(gradient_outputs(gx, gy, *input, result), *input, border, make_passes);
    });
}

} // namespace weft::detail

namespace weft {

using namespace detail;

Prepared LaplacianKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, unsigned size,
                                  const Border& border) {
    const DataType type = check_filtered(input);
    if (size % 2 == 0 || size > 7) {
        refuse("size is ", size, "; wanted 1, 3, 5 or 7");
    }
    constexpr std::array<std::span<const std::int16_t>, 4> masks{laplacian_mask<1>, laplacian_mask<3>,
                                                                 laplacian_mask<5>, laplacian_mask<7>};
    const Index side = std::max(size, 3U);
    const DataType result = derivative_type(type, size);
    return make_filter_job(output, result, *input, border, [&](Arena& arena, const Outside& outside) {
        return whole_mask_passes(arena, type, derivative_work(type, size), result, masks[size / 2], {side, side}, 1,
                                 outside);
    });
}

} // namespace weft
