#pragma once

#include <weft/engine/source.hpp>
#include <weft/simd/streaming.hpp>

// The integral image: a running sum along each row, added to that of the rows above.
namespace weft::detail {

/// `carry` and the running sums of `width` bytes, which are added to the u32 sums `above` and written to `to`.
struct IntegralRow {
    const std::byte* bytes;
    Index width;
    std::uint32_t carry;
    const std::byte* above;
    std::byte* to;
    /// Null, or a second place for them, past the caches.
    std::byte* streamed;
};

using IntegralLoop = void (*)(const IntegralRow& row);

inline constexpr Index integral_strip = 4096;

/// Writes a strip of columns, from the top row down. The strip to its left is finished.
class IntegralStrip {
public:
    /// `copy` takes 4-byte elements.
    IntegralStrip(IntegralLoop add_row, BlockCopy copy, const WindowDimension& columns, Index step, bool streaming)
        : add_row_(add_row), copy_(copy), width_(columns.end() - columns.start()), step_(step),
          is_first_(columns.start() == 0), streaming_(streaming) {
        std::fill_n(totals_.begin(), 4 * width_, std::byte{0});
    }

    void write_row(std::byte* to, const std::byte* from) {
        const std::uint32_t left = is_first_ ? 0 : *reinterpret_cast<const std::uint32_t*>(to - step_);
        const bool is_direct = step_ == 4 && !streaming_;
        std::byte* const sums = is_direct ? to : totals_.data();
        add_row_({from, width_, left - std::exchange(left_above_, left), std::exchange(above_, sums), sums,
                  step_ == 4 && streaming_ ? to : nullptr});
        if (step_ != 4) {
            copy_({to, sums, 4, width_, 1, {step_, 0}, {4, 0}});
        }
    }

private:
    /// The row above the first, and any row that the output cannot give back cheaply.
    alignas(64) std::array<std::byte, 4 * integral_strip> totals_;
    const std::byte* above_ = totals_.data();
    IntegralLoop add_row_;
    BlockCopy copy_;
    Index width_;
    Index step_;
    std::uint32_t left_above_ = 0;
    bool is_first_;
    bool streaming_;
};

/// For every plane of axes `x` and x + 1 of a non-empty input.
template <std::size_t Rank>
void run_integral(IntegralLoop add_row, BlockCopy copy, const Source<Rank>& input, const Target<Rank>& whole,
                  std::size_t x) {
    const std::size_t y = x + 1;
    alignas(64) std::array<std::byte, 4 * integral_strip> buffer;
    const bool is_direct = input.first != nullptr && input.strides[x] == 1;
    auto tile = filled<Rank>(1);
    tile[x] = integral_strip;
    tile[y] = too_large;
    for_each_part(BasicWindow<Rank>(input.extents), tile, [&](const BasicWindow<Rank>& columns) {
        IntegralStrip strip(add_row, copy, columns[x], whole.strides[x], whole.streaming);
        const Index pitch = is_direct ? input.strides[y] : columns[x].end() - columns[x].start();
        auto band = tile;
        band[y] = is_direct ? too_large : std::ssize(buffer) / pitch;
        for_each_part(columns, band, [&](const BasicWindow<Rank>& rows) {
            const std::byte* from = buffer.data();
            if (is_direct) {
                from = input.first + offset_at(rows.corner(), input.strides);
            } else {
                Target<Rank> staged{buffer.data(), {}, rows};
                staged.strides[x] = 1;
                staged.strides[y] = pitch;
                input.write(staged);
            }
            std::byte* const to = whole.corner + offset_at(rows.corner(), whole.strides);
            for (Index row = 0; row < rows[y].end() - rows[y].start(); ++row) {
                strip.write_row(to + row * whole.strides[y], from + row * pitch);
            }
        });
    });
    if (whole.streaming) {
        simd::finish_streaming();
    }
}

} // namespace weft::detail
