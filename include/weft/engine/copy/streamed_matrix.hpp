#pragma once

#include <weft/core/cache.hpp>
#include <weft/engine/copy/crowded_matrix.hpp>

// A transpose too large for the caches. It reads a few source rows at a time, far along each, which the processor's
// prefetcher follows, and streams the result out in whole cache lines, which are then never read.
namespace weft::detail::inline WEFT_ISA {

/// Copies [begin, end) of a row: the whole cache lines past the caches, and any rest normally.
WEFT_IN_LOOP inline void stream_span(std::byte* to, const std::byte* from, Index begin, Index end) {
    const Index head = std::min(simd::bytes_to_alignment(to + begin, line_bytes), end - begin);
    if (head > 0) {
        std::memcpy(to + begin, from + begin, static_cast<std::size_t>(head));
    }
    for (begin += head; begin + line_bytes <= end; begin += line_bytes) {
        repeat<line_bytes / simd::register_bytes>([&](std::size_t i) {
            simd::stream(to + begin + i * simd::register_bytes, simd::load(from + begin + i * simd::register_bytes));
        });
    }
    if (begin < end) {
        std::memcpy(to + begin, from + begin, static_cast<std::size_t>(end - begin));
    }
}

/// Like `transpose`, which it calls on tiles, for elements of `size` bytes and sides of a cache line or more.
[[gnu::noinline, gnu::flatten]] inline void stream_matrix(MatrixTranspose transpose, Index size,
                                                          const Rows<std::byte>& to, const Rows<const std::byte>& from,
                                                          Index width, Index height) {
    // How far rows start into a cache line. Where they differ, strips must overlap so that each row gets whole lines.
    const auto lag_of = [](const std::byte* row) {
        return static_cast<Index>(reinterpret_cast<std::uintptr_t>(row) % line_bytes);
    };
    Index least_lag = line_bytes;
    Index most_lag = 0;
    for (Index y = 0; y < (to.pitch == 0 ? height : std::min(height, line_bytes)); ++y) {
        least_lag = std::min(least_lag, lag_of(to[y]));
        most_lag = std::max(most_lag, lag_of(to[y]));
    }
    const Index row_bytes = width * size;
    if (most_lag > 0 && row_bytes < 8 * line_bytes) {
        transpose(to, from, width, height);
        return;
    }
    // AMD's cores stream well only in long runs, and Intel's follow only a few source rows.
    constexpr Index longest_strip = 8 * line_bytes;
    const Index strip = is_amd() ? longest_strip - (size == 1 ? 2 * line_bytes : 0) : 2 * line_bytes;
    const Index rows = std::max<Index>(line_bytes / size, 16);
    const Index buffer_pitch = strip + line_bytes;
    alignas(line_bytes) std::array<std::byte, 64 * (longest_strip - line_bytes)> buffer;
    const auto buffer_offsets = spaced_offsets<simd::segment_bytes>(buffer_pitch);

    const Index reach = 4096 / size;
    for (Index top = 0; top < height; top += reach) {
        for (Index left = 0; left < row_bytes + most_lag; left += strip) {
            const Index end = std::clamp(divide_rounding_up(left + strip - least_lag, size), line_bytes / size, width);
            const Index begin = std::clamp<Index>((left - most_lag) / size, 0, end - line_bytes / size);
            for (Index y = top; y < std::min(top + reach, height); y += rows) {
                const Index first = std::max<Index>(std::min(y, height - rows), 0);
                const Index last = std::min(first + rows, height);
                transpose({buffer.data(), buffer_offsets.data(), buffer_pitch}, from.from_row(begin, first * size),
                          end - begin, last - first);
                for (Index row = y; row < last; ++row) {
                    const Index start = left - lag_of(to[row]) - begin * size;
                    const Index stop = std::min(start + strip, row_bytes - begin * size);
                    stream_span(to[row] + begin * size, buffer.data() + (row - first) * buffer_pitch,
                                std::min(std::max<Index>(start, 0), stop), stop);
                }
            }
        }
    }
}

template <std::size_t Size>
void transpose_rows(const Rows<std::byte>& to, const Rows<const std::byte>& from, Index width, Index height,
                    bool streaming) {
    if (simd::has_streaming_stores && streaming && std::min(width, height) * Index{Size} >= line_bytes) {
        stream_matrix(transpose_any_rows<Size, 6144>, Size, to, from, width, height);
    } else {
        transpose_any_rows<Size>(to, from, width, height);
    }
}

/// For a block whose source is contiguous from row to row, and not broadcast along them.
template <std::size_t Size>
void transpose_block(const Block& block) {
    using Wide = simd::WideTranspose<Size>;
    const auto to = spaced_offsets<Wide::columns>(block.to.pitch);
    const auto from = spaced_offsets<Wide::rows>(block.from.step);
    transpose_rows<Size>({block.to.first, to.data(), block.to.pitch}, {block.from.first, from.data(), block.from.step},
                         block.width, block.height, block.streaming);
}

} // namespace weft::detail::inline WEFT_ISA
