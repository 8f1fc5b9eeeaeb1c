#pragma once

#include <weft/engine/source.hpp>
#include <weft/simd/streaming.hpp>

// The integral image: a running sum along each row, added to that of the rows above.
namespace weft::detail {

/// Adds `carry` and the running sums of `width` bytes to `totals`, whose size is a multiple of 64, and copies those to
/// `output` unless it is null.
using IntegralRow = void (*)(const std::byte* bytes, Index width, std::uint32_t carry, std::uint32_t* totals,
                             std::byte* output, bool streaming);

/// For every plane of axes 0 and 1 of a non-empty source. `copy` takes 4-byte elements.
template <std::size_t Rank>
void run_integral(IntegralRow add_row, BlockCopy copy, const Source<Rank>& input, const Target<Rank>& whole) {
    const std::array<Index, Rank>& strides = whole.strides;
    constexpr Index strip = 4096;
    alignas(64) std::array<std::uint32_t, strip> totals;
    alignas(64) std::array<std::byte, 4 * strip> buffer;
    const bool is_direct = input.first != nullptr && input.strides[0] == 1;
    auto tile = filled<Rank>(1);
    tile[0] = strip;
    tile[1] = too_large;
    for_each_part(BasicWindow<Rank>(input.extents), tile, [&](const BasicWindow<Rank>& columns) {
        const Index width = columns[0].num_iterations();
        std::fill_n(totals.begin(), round_up(width, 64), 0);
        std::uint32_t left_above = 0;
        auto band = tile;
        band[1] = is_direct ? too_large : std::ssize(buffer) / width;
        for_each_part(columns, band, [&](const BasicWindow<Rank>& rows) {
            if (!is_direct) {
                input.write({buffer.data(), {1, width}, rows});
            }
            const std::byte* from = is_direct ? input.first + offset_at(rows.corner(), input.strides) : buffer.data();
            std::byte* const first = whole.corner + offset_at(rows.corner(), strides);
            for (Index y = 0; y < rows[1].end() - rows[1].start(); ++y) {
                std::byte* const to = first + y * strides[1];
                // The strip before this one is finished, and holds the sum of the row so far.
                const std::uint32_t left =
                    columns[0].start() == 0 ? 0 : *reinterpret_cast<const std::uint32_t*>(to - strides[0]);
                add_row(from + y * (is_direct ? input.strides[1] : width), width,
                        left - std::exchange(left_above, left), totals.data(), strides[0] == 4 ? to : nullptr,
                        whole.streaming);
                if (strides[0] != 4) {
                    copy({to, reinterpret_cast<const std::byte*>(totals.data()), 4, width, 1, {strides[0], 0}, {4, 0}});
                }
            }
        });
    });
    if (whole.streaming) {
        simd::finish_streaming();
    }
}

} // namespace weft::detail
