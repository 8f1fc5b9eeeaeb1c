#pragma once

#include <weft/engine/resize/across.hpp>
#include <weft/engine/resize/down.hpp>

// Any resize, in floats: a block of rows goes down, and then across strip by strip.
namespace weft::detail::inline WEFT_ISA {

template <class In, class Out, bool KeepsFlat>
void resize_by_weights(const ResizePlan& plan, const ResizeRows& job) {
    const auto& tables = *static_cast<const WeightTables*>(plan.tables);
    const Index channels = plan.channels;
    const Index pixel_bytes = channels * column_bytes;
    const std::byte* const input = job.input + tables.read.start * channels * Index{sizeof(In)};
    std::byte* const before = job.scratch + tables.read_columns;
    std::byte* const after = job.scratch + tables.written_columns;
    const bool is_fixed = sizeof(In) == 1 && tables.is_fixed();
    const auto transpose =
        is_fixed ? rows_to_columns<std::conditional_t<sizeof(In) == 1, std::int16_t, float>> : rows_to_columns<float>;
    const float unit = is_fixed ? 1 << (fixed_value_bits + 16) : 1;
    for (Index top = job.rows.start; top < job.rows.end; top += WeightTables::block_rows) {
        const Index rows = std::min(WeightTables::block_rows, job.rows.end - top);
        for (Index row = 0; row < rows; ++row) {
            const DownRow down{job.scratch + row * tables.row_pitch, input, job.input_pitch,
                               tables.read.size() * channels};
            weigh_row_down<In, KeepsFlat>(tables, down, top + row, plan.constant);
        }
        for (const auto& [written, read] : tables.strips) {
            const Index length = written.size() * channels;
            const Index skipped = (read.start - tables.read.start) * channels * (is_fixed ? 2 : 4);
            transpose(before, {job.scratch + skipped, tables.row_pitch, rows}, read.size() * channels);
            weigh_channels_across<KeepsFlat>({after, before - read.start * pixel_bytes, pixel_bytes,
                                              tables.columns.data() + written.start,
                                              tables.columns.data() + written.end, plan.constant * unit},
                                             channels);
            if constexpr (!std::same_as<Out, float>) {
                narrow_columns<Out>(after, length, plan, unit);
            }
            std::byte* const output =
                job.output + top * job.output_pitch + written.start * channels * Index{sizeof(Out)};
            columns_to_rows({output, job.output_pitch, rows}, after, length * Index{sizeof(Out)});
        }
    }
}

/// Rounding keeps integers flat by itself.
template <class In, class Out, bool KeepsFlat = !Integer<Out>>
inline constexpr ResizeMethod weighted_method{
    [](ResizePlan& plan, Arena& arena) { return tabulate_weights(plan, arena, sizeof(In) == 1 && sizeof(Out) == 1); },
    resize_by_weights<In, Out, KeepsFlat>};

} // namespace weft::detail::inline WEFT_ISA
