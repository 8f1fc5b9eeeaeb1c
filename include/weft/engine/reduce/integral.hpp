#pragma once

#include <weft/core/block.hpp>
#include <weft/engine/graph/graph.hpp>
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

/// For every plane of axes `x` and x + 1. A box goes on from the sums that lie above it and to its left.
template <std::size_t Rank>
class IntegralStage final : public Stage<Rank> {
public:
    IntegralStage(IntegralLoop add_row, BlockCopies copies, std::size_t x)
        : Stage<Rank>({.is_ordered = true, .undivided_axes = ~std::uint64_t{0} >> (62 - x)}), add_row_(add_row),
          copy_bytes_(copies(1)), copy_sums_(copies(4)), x_(x) {}

    void run(const StageRun<Rank>& run) const override {
        auto tile = filled<Rank>(1);
        tile[x_] = strip;
        tile[x_ + 1] = too_large;
        for_each_part(run.box, tile, [&](const Box<Rank>& columns) { write_strip(run, columns); });
        if (run.streaming) {
            simd::finish_streaming();
        }
    }

    Box<Rank> work_for(const Box<Rank>& wanted) const override {
        return wanted.with(x_, 0, wanted.end[x_]).with(x_ + 1, 0, wanted.end[x_ + 1]);
    }

private:
    static constexpr Index strip = 4096;

    void write_strip(const StageRun<Rank>& run, const Box<Rank>& box) const {
        const Array<Rank>& input = run.inputs[0];
        const Index width = box.extent(x_);
        const Index step = run.outputs[0].strides[x_];
        const Index pitch = run.outputs[0].strides[x_ + 1];
        const std::byte* from = input.at(box.start);
        std::byte* to = run.outputs[0].at(box.start);
        const auto left_of = [&](const std::byte* row) {
            return box.start[x_] == 0 ? 0 : *reinterpret_cast<const std::uint32_t*>(row - step);
        };
        alignas(64) std::array<std::byte, strip> bytes;
        // The row above the first, and any row that the output cannot give back cheaply.
        alignas(64) std::array<std::byte, 4 * strip> totals;
        const std::byte* above = totals.data();
        std::uint32_t left_above = 0;
        if (box.start[x_ + 1] == 0) {
            std::fill_n(totals.begin(), 4 * width, std::byte{0});
        } else {
            copy_sums_({{totals.data(), 4}, {to - pitch, step}, 4, width});
            left_above = left_of(to - pitch);
        }
        for (Index row = 0; row < box.extent(x_ + 1); ++row, from += input.strides[x_ + 1], to += pitch) {
            if (input.strides[x_] != 1) {
                copy_bytes_({{bytes.data(), 1}, {from, input.strides[x_]}, 1, width});
            }
            const std::uint32_t left = left_of(to);
            std::byte* const sums = step == 4 && !run.streaming ? to : totals.data();
            add_row_({input.strides[x_] == 1 ? from : bytes.data(), width, left - std::exchange(left_above, left),
                      std::exchange(above, sums), sums, step == 4 && run.streaming ? to : nullptr});
            if (step != 4) {
                copy_sums_({{to, step}, {sums, 4}, 4, width});
            }
        }
    }

    IntegralLoop add_row_;
    BlockCopy copy_bytes_;
    BlockCopy copy_sums_;
    std::size_t x_;
};

} // namespace weft::detail
