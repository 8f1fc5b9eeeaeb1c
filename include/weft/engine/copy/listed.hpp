#pragma once

#include <weft/core/fault.hpp>
#include <weft/engine/copy/transfers.hpp>
#include <weft/simd/streaming.hpp>

// Drives the copies whose columns are listed, not evenly spaced: interleaves of several sources, and gathers.
namespace weft::detail {

/// `sources(k)` is the first element of source k. A part that is not contiguous along the pixels is staged as planes.
template <std::size_t Rank, class Sources>
void run_interleaving(const Interleaving<Rank>& plan, BlockCopy copy, Index size, std::byte* output,
                      const Sources& sources, bool streaming) {
    alignas(64) std::array<std::byte, 16384> planes;
    std::array<const std::byte*, Interleaving<Rank>::most_columns> firsts;
    std::array<Index, Interleaving<Rank>::most_columns> columns;
    const auto is_direct = [size](const auto& part) { return part.strides[0] == size; };
    const Loops<Rank, 1>& pixels = plan.pixels;
    std::ranges::transform(plan.parts(), firsts.begin(),
                           [&](const auto& part) { return sources(part.source) + part.origin; });
    auto tile = filled<Rank>(1);
    tile[0] = std::ranges::all_of(plan.parts(), is_direct) ? pixels.extent[0]
                                                           : std::ssize(planes) / plan.columns / 64 * 64 / size;

    std::array<Index, Rank> at{};
    do {
        const Index length = std::min(tile[0], pixels.extent[0] - at[0]);
        Index column = 0;
        for (std::size_t k = 0; const auto& part : plan.parts()) {
            const std::byte* first = firsts[k++] + offset_at(at, part.strides);
            Index column_stride = part.column_stride;
            if (!is_direct(part)) {
                column_stride = tile[0] * size;
                std::byte* const staged = planes.data() + column * column_stride;
                copy({staged,
                      first,
                      size,
                      length,
                      part.columns,
                      {size, column_stride},
                      {part.strides[0], part.column_stride}});
                first = staged;
            }
            for (Index own = 0; own < part.columns; ++own) {
                columns[static_cast<std::size_t>(column++)] = distance_between(firsts[0], first + own * column_stride);
            }
        }
        Index to = pixels.origin[0];
        for (std::size_t axis = 0; axis < pixels.rank; ++axis) {
            to += at[axis] * pixels.stride[axis][0];
        }
        copy({.to = output + to,
              .from = firsts[0],
              .size = size,
              .width = plan.columns,
              .height = length,
              .to_spacing = {size, pixels.stride[0][0]},
              .from_spacing = {0, size},
              .streaming = streaming,
              .columns = columns.data()});
    } while (advance(at, pixels.extent, tile));
    if (streaming) {
        simd::finish_streaming();
    }
}

/// Copies `loops`, except that along `axis` output index k reads the source's index `index_at(k)`. The source's origin
/// takes no account of that axis.
template <std::size_t Rank, class IndexAt>
void run_gather(const CopyEntries<Rank>& engine, Loops<Rank, 2> loops, std::size_t axis, const IndexAt& index_at,
                Index size, std::byte* to, const std::byte* from) {
    const Index count = std::exchange(loops.extent[axis], 1);
    const auto [to_stride, from_stride] = loops.stride[axis];
    CopyPlan<Rank> plan;
    engine.plan(plan, loops, size, false);
    const Loops<Rank, 2>& slice = plan.loops;
    const bool is_innermost = plan.method <= CopyMethod::blocks &&
                              (slice.rank == 0 || magnitude_of(to_stride) < slice.stride[0][destination]);
    if (!is_innermost) {
        for (Index k = 0; k < count; ++k) {
            engine.run(plan, to + k * to_stride, from + index_at(k) * from_stride);
        }
        return;
    }
    std::array<Index, 1024> columns;
    auto rows = filled<Rank>(1);
    rows[0] = slice.extent[0];
    for (Index first = 0; first < count; first += std::ssize(columns)) {
        const Index width = std::min(std::ssize(columns), count - first);
        for (Index k = 0; k < width; ++k) {
            columns[static_cast<std::size_t>(k)] = index_at(first + k) * from_stride;
        }
        std::array<Index, Rank> at{};
        do {
            const Offsets<2> corner = offsets_at(slice, at);
            engine.block_copy(plan.size)({.to = to + corner[destination] + first * to_stride,
                                          .from = from + corner[source],
                                          .size = plan.size,
                                          .width = width,
                                          .height = rows[0],
                                          .to_spacing = {to_stride, slice.stride[0][destination]},
                                          .from_spacing = {0, slice.stride[0][source]},
                                          .columns = columns.data()});
        } while (advance(at, slice.extent, rows));
    }
}

/// The first index outside an axis of `extent`.
template <class IndexAt>
constexpr Fault check_indices(Index count, const IndexAt& index_at, Index extent) {
    for (Index k = 0; k < count; ++k) {
        if (const Index index = index_at(k); index < 0 || index >= extent) {
            return {"indices has {} at position {}; wanted 0 to {}", {index, k, extent - 1}};
        }
    }
    return {};
}

} // namespace weft::detail
