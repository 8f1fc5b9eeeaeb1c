#pragma once

#include <weft/engine/copy/runs.hpp>
#include <weft/engine/resize/picks.hpp>

// The nearest pixel, of any type: small pixels are picked a register at a time, and large ones are moved whole.
namespace weft::detail::inline WEFT_ISA {

struct NearestTables {
    /// In bytes.
    std::span<Index> columns;
    std::span<Index> rows;
    Picks picks;
};

constexpr bool picks_pixels(Index pixel_bytes) { return pixel_bytes < (simd::has_byte_lookup ? 16 : 2); }

inline std::span<Index> nearest_pixels(const Sampling& axis, Index size, Arena& arena) {
    const std::span pixels = arena.make<Index>(static_cast<std::size_t>(axis.outputs));
    for (Index output = 0; Index & pixel : pixels) {
        pixel = axis.pixel_of(axis.nearest_tap(output++)) * size;
    }
    return pixels;
}

template <class = void>
Index tabulate_nearest(ResizePlan& plan, Arena& arena) {
    const Index pixel_bytes = plan.channels * plan.input_size;
    const PickedRow row{plan.x.outputs * pixel_bytes};
    NearestTables tables{nearest_pixels(plan.x, pixel_bytes, arena),
                         nearest_pixels(plan.y, 1, arena),
                         {row.groups(), plan.input_bytes()}};
    for (Index group = 0; picks_pixels(pixel_bytes) && group < row.groups() && !arena.is_full(); ++group) {
        Picks::Places places;
        row.for_each_lane(group, pixel_bytes, [&](std::size_t lane, Index pixel, Index offset) {
            places[lane] = tables.columns[static_cast<std::size_t>(pixel)] + offset;
        });
        tables.picks.set(group, places, arena);
    }
    plan.tables = arena.make(1, tables).data();
    return 0;
}

/// Calls make(to, from) for each output row, or copies the row above if that took the same input.
template <class Make>
WEFT_IN_LOOP inline void for_each_nearest_row(const ResizePlan& plan, const ResizeRows& job, const Make& make) {
    const Index* const rows = static_cast<const NearestTables*>(plan.tables)->rows.data();
    for (Index y = job.rows.start; y < job.rows.end; ++y) {
        std::byte* const to = job.output + y * job.output_pitch;
        if (y > job.rows.start && rows[y] == rows[y - 1]) {
            std::memcpy(to, to - job.output_pitch, static_cast<std::size_t>(plan.output_length() * plan.input_size));
        } else {
            make(to, job.input_at(rows[y]));
        }
    }
}

template <class = void>
[[gnu::flatten]] void pick_nearest(const ResizePlan& plan, const ResizeRows& job) {
    const PickedRow row{plan.output_length() * plan.input_size};
    static_cast<const NearestTables*>(plan.tables)->picks.with_picker([&](auto pick) WEFT_IN_LOOP {
        for_each_nearest_row(plan, job, [&](std::byte* to, const std::byte* from) WEFT_IN_LOOP {
            row.for_each_group(to,
                               [&](std::byte* at, Index group) WEFT_IN_LOOP { simd::store(at, pick(from, group)); });
        });
    });
}

/// Moves each pixel in pieces, of which the last may overlap.
template <Index Piece = 2>
void move_nearest(const ResizePlan& plan, const ResizeRows& job) {
    const Index size = plan.channels * plan.input_size;
    if constexpr (Piece < pick_bytes) {
        if (size >= 2 * Piece) {
            move_nearest<2 * Piece>(plan, job);
            return;
        }
    }
    const std::span columns = static_cast<const NearestTables*>(plan.tables)->columns;
    for_each_nearest_row(plan, job, [columns, last = size - Piece](std::byte* to, const std::byte* from) {
        for (const Index column : columns) {
            for (Index done = 0; done < last; done += Piece) {
                move_bytes<Piece>(to + done, from + column + done);
            }
            move_bytes<Piece>(to + last, from + column + last);
            to += last + Piece;
        }
    });
}

template <class = void>
void resize_nearest(const ResizePlan& plan, const ResizeRows& job) {
    if (!picks_pixels(plan.channels * plan.input_size)) {
        move_nearest<simd::has_byte_lookup ? 16 : 2>(plan, job);
        return;
    }
    run_with_room(pick_nearest<>, plan, job,
                  [rows = static_cast<const NearestTables*>(plan.tables)->rows.data()](Index y) {
                      return Interval{rows[y], rows[y] + 1};
                  });
}

template <class = void>
inline constexpr ResizeMethod nearest_method{tabulate_nearest<>, resize_nearest<>};

} // namespace weft::detail::inline WEFT_ISA
