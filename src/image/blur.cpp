#include "filter_job.hpp"

#include <weft/engine/map/stage.hpp>
#include <weft/engine/strip/box.hpp>
#include <weft/engine/strip/whole_weights.hpp>
#include <weft/kernels/image/blur.hpp>

namespace weft::detail {
namespace {

bool rounds_to_nearest(RoundingPolicy rounding) {
    if (rounding != RoundingPolicy::TO_NEAREST_UP) {
        check_truncates(rounding);
    }
    return rounding == RoundingPolicy::TO_NEAREST_UP;
}

auto box_of_size(DataType type, ImageSize size, bool is_nearest) {
    BoxLoops loops = *std::ranges::find(weighted_table.active().boxes, type, &BoxLoops::type);
    if (const FilterEntry* const entry = box_table.active().find(is_nearest, type)) {
        loops.three_by_three = entry->loop;
    }
    return [=](Arena& arena, const Outside& outside) {
        return box_passes(arena, loops, {size.width, size.height}, is_nearest, outside);
    };
}

auto gaussian_of(DataType type, const Sigma& sigma) {
    return [=](Arena& arena, const Outside& outside) {
        const WeightedTable& table = weighted_table.active();
        return gaussian_passes(arena, table.find(type, DataType::F32, type, Rounding::nearest_even),
                               type == DataType::U8 ? &table.byte_blur : nullptr, sigma, outside);
    };
}

template <std::size_t Size>
Prepared prepare_binomial(const ITensorInfo* input, const ITensorInfo* output, const Border& border,
                          RoundingPolicy rounding) {
    const bool is_nearest = rounds_to_nearest(rounding);
    const DataType type = check_filtered(input);
    return make_filter_job(output, type, *input, border, [&](Arena& arena, const Outside& outside) {
        if (const FilterEntry* const entry = gaussian_table.active().find({Size, is_nearest}, type)) {
            return entry_passes(arena, *entry, outside);
        }
        const Rounding mode = is_nearest ? Rounding::nearest_away : Rounding::toward_zero;
        return binomial_passes<Size>(arena, weighted_table.active().find(type, DataType::F32, type, mode), outside);
    });
}

Prepared prepare_above_mean(const ITensorInfo& input, const ITensorInfo* output, MakePasses blur, double offset,
                            const Border& border) {
    refuse_if(check_threshold_offset(offset));
    const auto is_for_input = [&](const MapEntry& entry) { return entry.types[1].type == input.data_type(); };
    const RowLoop loop = std::ranges::find_if(above_mean_table.active().entries, is_for_input)->loop;
    MapSettings settings;
    settings.a = offset;
    return make_filter_job(
        output, DataType::U8, input, border, blur, [=](TensorGraph& graph, TensorGraph::Values values) {
            add_map<engine_rank, most_map_operands>(graph, {loop, &settings, library_block_copy}, values, 1, nullptr);
        });
}

} // namespace

Prepared prepare_box3(const ITensorInfo* input, const ITensorInfo* output, const Border& border,
                      RoundingPolicy rounding) {
    const DataType type = check_filtered(input);
    return make_filter_job(output, type, *input, border, box_of_size(type, {3, 3}, rounds_to_nearest(rounding)));
}

Prepared prepare_gaussian3(const ITensorInfo* input, const ITensorInfo* output, const Border& border,
                           RoundingPolicy rounding) {
    return prepare_binomial<3>(input, output, border, rounding);
}

Prepared prepare_gaussian5(const ITensorInfo* input, const ITensorInfo* output, const Border& border,
                           RoundingPolicy rounding) {
    return prepare_binomial<5>(input, output, border, rounding);
}

} // namespace weft::detail

namespace weft {

using namespace detail;

Prepared BoxBlurKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, ImageSize size,
                                const Border& border) {
    const DataType type = check_filtered(input);
    return make_filter_job(output, type, *input, border, box_of_size(type, size, true));
}

Prepared GaussianBlurKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const Sigma& sigma,
                                     const Border& border) {
    const DataType type = check_filtered(input);
    return make_filter_job(output, type, *input, border, gaussian_of(type, sigma));
}

Prepared AdaptiveThresholdKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, ImageSize box,
                                          double offset, const Border& border) {
    const DataType type = check_filtered(input);
    return prepare_above_mean(*input, output, box_of_size(type, box, true), offset, border);
}

Prepared AdaptiveThresholdKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const Sigma& sigma,
                                          double offset, const Border& border) {
    const DataType type = check_filtered(input);
    return prepare_above_mean(*input, output, gaussian_of(type, sigma), offset, border);
}

} // namespace weft
