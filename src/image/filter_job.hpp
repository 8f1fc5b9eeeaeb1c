#pragma once

#include "../facade/image_job.hpp"
#include "filter_table.hpp"

namespace weft::detail {

/// Returns its type.
inline DataType check_filtered(const ITensorInfo* input) {
    return check_input_type(input, {DataType::U8, DataType::U16, DataType::S16, DataType::F32}).data_type();
}

inline void check_mode(BorderMode mode) {
    check_option("mode", mode, {"UNDEFINED", "CONSTANT", "REPLICATE", "REFLECT_101"});
}

void check_truncates(RoundingPolicy rounding);

/// It may be called again, with a larger arena.
using MakePasses = FunctionRef<Passes(Arena& arena, const Outside& outside)>;
/// Adds a last stage, given the input and what the passes made of it.
using AfterPasses = std::function<void(TensorGraph& graph, TensorGraph::Values values)>;

Prepared make_filter_job(std::vector<Parameter> outputs, const ITensorInfo& input, const Border& border,
                         MakePasses make_passes, const AfterPasses& after = nullptr);

/// For one output, of that type.
inline Prepared make_filter_job(const ITensorInfo* output, DataType type, const ITensorInfo& input,
                                const Border& border, MakePasses make_passes, const AfterPasses& after = nullptr) {
    return make_filter_job({output_like("output", ACL_DST, output, input, type)}, input, border, make_passes, after);
}

inline Passes entry_passes(Arena& arena, const FilterEntry& entry, const Outside& outside) {
    return {arena, StencilPass<>(*entry.loop, nullptr, {entry.size, entry.size}, outside)};
}

/// A mask of integers from type `input` to type `output`, which is added up in type `work` if floats are not exact.
Passes whole_mask_passes(Arena& arena, DataType input, DataType work, DataType output,
                         std::span<const std::int16_t> mask, MaskSize sides, std::uint32_t scale,
                         const Outside& outside);

} // namespace weft::detail
