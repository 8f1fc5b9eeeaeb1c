#pragma once

#include <weft/core/cache.hpp>
#include <weft/engine/layer/plan.hpp>

// Weights in panels. A sum is cut into *chunks*, which are boxes of its taps. Packed weights are each group's chunks in
// turn, and a chunk is its panels in turn.
namespace weft::detail {

/// A box of a filter's channels, x and y.
using TapBox = Box<3>;

/// The columns and panels of a block.
inline constexpr Index widest_block = 1024;
using PanelList = std::array<Panel, widest_block / 8>;

/// Calls body(taps, whether they are the last). An empty sum has one empty chunk.
template <class Body>
void for_each_chunk(const LayerPlan& plan, const FilterShape& filters, const Body& body) {
    const TapBox all{{}, {filters[0], filters[1], filters[2]}};
    const Index most = chunk_words * plan.loops.products->values_in_word;
    if (all.count() <= most || plan.method == LayerMethod::winograd) {
        body(all, true);
    } else {
        for_each_part(all, tile_for(all.end, most), [&](const TapBox& taps) { body(taps, taps.end == all.end); });
    }
}

/// The rows of each panel of a chunk of so many values.
inline Index panel_rows(const LayerPlan& plan, Index values) {
    if (plan.method == LayerMethod::winograd) {
        return values / 9 * 16;
    }
    return plan.has_codes() ? divide_rounding_up(values, plan.loops.products->values_in_word) + 1 : values;
}

inline Index packed_chunk_bytes(const LayerPlan& plan, Index values, Index columns) {
    return saturating_product(4 * panel_rows(plan, values), round_up(columns, plan.loops.products->lanes));
}

inline Index group_bytes(const LayerPlan& plan, const FilterShape& filters) {
    Index bytes = 0;
    for_each_chunk(plan, filters, [&](const TapBox& taps, bool /*is_last*/) {
        bytes = saturating_sum(bytes, packed_chunk_bytes(plan, taps.count(), plan.outputs_of_group()));
    });
    return bytes;
}

/// The columns whose panels, of so many rows, fill half of the second-level cache. A group's blocks are about equal.
inline Index block_columns(const LayerPlan& plan, Index rows) {
    const Index panel = plan.loops.products->panel_width;
    const Index most = std::clamp(
        remembered<measure_second_level_bytes>() / 8 / std::max<Index>(rows, 1) / panel * panel, panel, widest_block);
    const Index outputs = std::max<Index>(plan.outputs_of_group(), 1);
    return round_up(divide_rounding_up(outputs, divide_rounding_up(outputs, most)), panel);
}

/// Output channels of one group.
struct ColumnBlock {
    Index group;
    /// The first one's number in the group, and in the layer.
    Index in_group;
    Index first;
    Index width;
    /// So many are not wanted: packed weights are read from the start of a panel.
    Index skipped;
};

template <class Body>
void for_each_block(const LayerPlan& plan, Interval wanted, Index columns, bool is_packed, const Body& body) {
    const Index outputs = plan.outputs_of_group();
    for (Index next = wanted.start; next < wanted.end;) {
        const Index group = next / outputs;
        const Index skipped = is_packed ? (next - group * outputs) % plan.loops.products->panel_width : 0;
        const Index first = next - skipped;
        next = std::min({first + columns, (group + 1) * outputs, wanted.end});
        body(ColumnBlock{group, first - group * outputs, first, next - first, skipped});
    }
}

/// Lists the panels of `width` columns, from `start` on, of a chunk at `first` that has `all` columns.
inline std::span<Panel> list_panels(PanelList& list, const LayerPlan& plan, const std::byte* first, Index values,
                                    Index start, Index width, Index all) {
    const ProductLoops& loops = *plan.loops.products;
    const Index bytes_of_column = 4 * panel_rows(plan, values);
    std::size_t count = 0;
    for (Index x = 0; x < width; x += loops.panel_width) {
        const Index stored = std::min(loops.panel_width, (all - start - x + loops.lanes - 1) & -loops.lanes);
        list[count++] = {{const_cast<std::byte*>(first) + (start + x) * bytes_of_column, 4 * stored},
                         x,
                         std::min(loops.panel_width, width - x)};
    }
    return {list.data(), count};
}

/// Whether a chunk's weights are rows in which the columns lie side by side.
inline bool has_dense_columns(const LayerPlan& plan, const Filters& filters) {
    return filters.extents[1] == 1 && filters.extents[2] == 1 &&
           (filters.strides[output_axis] == plan.loops.products->element_size || filters.extents[output_axis] == 1);
}

/// What `pack_chunk` takes of scratch.
inline Index loose_bytes(const LayerPlan& plan) {
    const ProductLoops& loops = *plan.loops.products;
    return plan.has_codes() ? std::min(plan.depth(), chunk_words * loops.values_in_word) * loops.panel_width : 0;
}

/// Fills panels with the weights of a chunk, from output channel `first` on.
inline void pack_chunk(const LayerPlan& plan, const Filters& filters, const TapBox& taps, Index first,
                       std::span<const Panel> panels, bool needs_totals, std::byte* loose) {
    const ProductLoops& loops = *plan.loops.products;
    const Index size = loops.element_size;
    const Index values = taps.count();
    const std::uint8_t flip = plan.weight_flip();
    const auto [channel_step, x_step, y_step, output_step] = filters.strides;
    std::byte* const corner =
        values == 0 ? nullptr
                    : filters.first +
                          offset_at(FilterShape{taps.start[0], taps.start[1], taps.start[2], first}, filters.strides);
    if (values == 0 || has_dense_columns(plan, filters)) {
        loops.pack_columns({panels, {corner, channel_step}, values, flip, needs_totals});
        return;
    }
    for (const Panel& panel : panels) {
        const PitchedRows rows = plan.has_codes() ? PitchedRows{loose, panel.width} : panel.words;
        const TensorExtents extents{panel.width, taps.extent(0), taps.extent(1), taps.extent(2), 1, 1, 1};
        const TensorArray to{
            rows.first, size,    size,
            4,          extents, {size, rows.pitch, rows.pitch * extents[1], rows.pitch * extents[1] * extents[2]}};
        if (rows.pitch > panel.width * size) {
            std::fill_n(rows.first, values * rows.pitch, std::byte{0});
        }
        copy_box(
            *plan.loops.copies, to,
            {corner + panel.column * output_step, size, size, 4, extents, {output_step, channel_step, x_step, y_step}},
            to.box(), false);
        if (plan.has_codes()) {
            const Panel alone{panel.words, 0, panel.width};
            loops.pack_columns({{&alone, 1}, rows, values, flip, needs_totals});
        } else if (plan.method == LayerMethod::winograd) {
            loops.winograd.weights(rows.first, extents[1] * rows.pitch);
        }
    }
}

/// Writes group_bytes() for each group.
inline void pack_groups(const LayerPlan& plan, const Filters& filters, std::byte* to, std::byte* loose) {
    const Index outputs = plan.outputs_of_group();
    for (Index group = 0; group < plan.groups; ++group) {
        for_each_chunk(plan, filters.extents, [&](const TapBox& taps, bool /*is_last*/) {
            for (Index x = 0; x < outputs; x += widest_block) {
                PanelList list;
                const auto panels =
                    list_panels(list, plan, to, taps.count(), x, std::min(widest_block, outputs - x), outputs);
                pack_chunk(plan, filters, taps, group * outputs + x, panels, true, loose);
            }
            to += packed_chunk_bytes(plan, taps.count(), outputs);
        });
    }
}

} // namespace weft::detail
