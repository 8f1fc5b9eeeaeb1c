#pragma once

#include <weft/engine/movement/transfers.hpp>
#include <weft/simd/streaming.hpp>

// Drives interleaves of several sources, whose columns are listed, not evenly spaced.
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
                copy({{staged, size, column_stride},
                      {first, part.strides[0], part.column_stride},
                      size,
                      length,
                      part.columns});
                first = staged;
            }
            for (Index own = 0; own < part.columns; ++own) {
                columns[static_cast<std::size_t>(column++)] = distance_between(firsts[0], first + own * column_stride);
            }
        }
        const BlockSide<std::byte> to{output + offsets_at(pixels, at)[0], size, pixels.stride[0][0]};
        copy({to, {firsts[0], 0, size}, size, plan.columns, length, 1, streaming, columns.data()});
    } while (advance(at, pixels.extent, tile));
    if (streaming) {
        simd::finish_streaming();
    }
}

} // namespace weft::detail
