#pragma once

#include <weft/engine/resize/picks.hpp>

// Linear resizing of bytes, in 16 bits and in one loop. Weights have 8 bits across and 15 down, which together are less
// than 0.52 of a level off.
namespace weft::detail::inline WEFT_ISA {

/// Two pixels, and the share of the second. With no share, they are the same one.
struct LinearTaps {
    Index first;
    Index second;
    Index share;
};

struct LinearTables {
    std::span<LinearTaps> rows;
    /// Two registers of each for a group: of each output's two taps, in zip order.
    Picks picks;
    std::byte* weights;
    /// Whether each output is the mean of a square of four bytes that lie side by side, which need no picking.
    bool halves = false;
};

/// With shares of so many bits.
inline std::span<LinearTaps> linear_taps(Sampling axis, int bits, Arena& arena) {
    const std::span all = arena.make<LinearTaps>(static_cast<std::size_t>(axis.outputs));
    if (LinearTaps* next = all.data(); next != nullptr) {
        axis.for_each_position(Index{1} << bits, [&](Index position) {
            const Index share = position & ((Index{1} << bits) - 1);
            const Index first = axis.pixel_of(position >> bits);
            const Index second = share == 0 ? first : axis.pixel_of((position >> bits) + 1);
            *next++ = {first, second, first == second ? 0 : share};
        });
    }
    return all;
}

template <class = void>
Index tabulate_linear(ResizePlan& plan, Arena& arena) {
    constexpr std::size_t run = simd::segment_bytes / 2;
    const PickedRow row{plan.output_length()};
    const std::span columns = linear_taps(plan.x, 8, arena);
    const std::span rows = linear_taps(plan.y, 15, arena);
    const auto halves_pair = [first = columns.data()](const LinearTaps& taps) {
        return taps.first == 2 * (&taps - first) && taps.second == taps.first + 1 && taps.share == 1 << 7;
    };
    const bool halves = plan.channels == 1 && plan.x.outputs >= pick_bytes &&
                        std::ranges::all_of(columns, halves_pair) &&
                        std::ranges::all_of(rows, [](const LinearTaps& taps) { return taps.share == 1 << 14; });
    const Index groups = halves ? 0 : row.groups();
    LinearTables tables{rows, {2 * groups, plan.input_bytes()}, arena.take(2 * groups * pick_bytes), halves};
    for (Index group = 0; group < groups && !arena.is_full(); ++group) {
        std::array<Picks::Places, 2> places;
        std::byte* const weights = tables.weights + 2 * group * pick_bytes;
        row.for_each_lane(group, plan.channels, [&](std::size_t lane, Index pixel, Index channel) {
            const LinearTaps taps = columns[static_cast<std::size_t>(pixel)];
            const std::size_t half = lane / run % 2;
            const std::size_t pair = lane / simd::segment_bytes * simd::segment_bytes + 2 * (lane % run);
            places[half][pair] = taps.first * plan.channels + channel;
            places[half][pair + 1] = taps.second * plan.channels + channel;
            // A weight of 256 does not fit, so one pixel is taken twice.
            const Index share = taps.share == 0 ? 128 : taps.share;
            weights[half * simd::register_bytes + pair] = static_cast<std::byte>(256 - share);
            weights[half * simd::register_bytes + pair + 1] = static_cast<std::byte>(share);
        });
        if (tables.picks.set(2 * group, places[0], arena)) {
            tables.picks.set(2 * group + 1, places[1], arena);
        }
    }
    plan.tables = arena.make(1, tables).data();
    return 0;
}

/// The output rows from `first` on that lie between the same two input rows, or on the upper. They go across once.
struct RowsBetween {
    static constexpr std::size_t most = 4;

    WEFT_IN_LOOP RowsBetween(const LinearTaps* first, Index available) : upper(first->first), lower(first->second) {
        for (; count < std::min<Index>(available, most) && first[count].first == upper; ++count) {
            lower = first[count].share == 0 ? lower : first[count].second;
        }
    }

    Index upper;
    Index lower;
    Index count = 1;
};

template <class T>
[[gnu::flatten]] void interpolate_rows(const ResizePlan& plan, const ResizeRows& job) {
    const auto& tables = *static_cast<const LinearTables*>(plan.tables);
    const PickedRow row{plan.output_length()};
    tables.picks.with_picker([&, weights = tables.weights, pitch = job.output_pitch](auto pick) WEFT_IN_LOOP {
        for (Index y = job.rows.start; y < job.rows.end;) {
            const LinearTaps* const taps = tables.rows.data() + y;
            const RowsBetween rows(taps, job.rows.end - y);
            const std::byte* const upper = job.input_at(rows.upper);
            const std::byte* const lower = job.input_at(rows.lower);
            const auto across = [&](const std::byte* from, Index group) WEFT_IN_LOOP {
                return generate<2>([&](std::size_t half) WEFT_IN_LOOP {
                    const Index number = 2 * group + static_cast<Index>(half);
                    return simd::weigh_pairs<T>(pick(from, number), simd::load(weights + number * pick_bytes));
                });
            };
            const auto write = [&](const auto& shares, Index count) WEFT_IN_LOOP {
                row.for_each_group(job.output + y * pitch, [&](std::byte* to, Index group) WEFT_IN_LOOP {
                    auto above = across(upper, group);
                    auto below = across(lower, group);
                    repeat<std::tuple_size_v<std::remove_cvref_t<decltype(shares)>>>([&](std::size_t k) WEFT_IN_LOOP {
                        if (static_cast<Index>(k) < count) {
                            simd::store(to + static_cast<Index>(k) * pitch,
                                        simd::rounded_pairs<T>(simd::interpolate(above[0], below[0], shares[k]),
                                                               simd::interpolate(above[1], below[1], shares[k])));
                        }
                    });
                });
            };
            const auto share = [&](std::size_t k) WEFT_IN_LOOP {
                return simd::Shorts(
                    static_cast<std::int16_t>(taps[std::min(static_cast<Index>(k), rows.count - 1)].share));
            };
            if (rows.count > 1) {
                write(generate<RowsBetween::most>(share), rows.count);
            } else if (taps->share != 0) {
                write(generate<1>(share), 1);
            } else {
                row.for_each_group(job.output + y * pitch, [&](std::byte* to, Index group) WEFT_IN_LOOP {
                    auto sums = across(upper, group);
                    simd::store(to, simd::rounded_pairs<T>(sums[0], sums[1]));
                });
            }
            y += rows.count;
        }
    });
}

template <class T>
[[gnu::flatten]] void average_squares(const ResizePlan& plan, const ResizeRows& job) {
    const auto& tables = *static_cast<const LinearTables*>(plan.tables);
    for (Index y = job.rows.start; y < job.rows.end; ++y) {
        const LinearTaps taps = tables.rows[static_cast<std::size_t>(y)];
        cover(plan.x.outputs, pick_bytes,
              [to = job.output + y * job.output_pitch, upper = job.input_at(taps.first),
               lower = job.input_at(taps.second)](Index x)
                  WEFT_IN_LOOP { simd::store(to + x, simd::means_of_squares<T>(upper + 2 * x, lower + 2 * x)); });
    }
}

template <class T>
void resize_linear(const ResizePlan& plan, const ResizeRows& job) {
    const auto& tables = *static_cast<const LinearTables*>(plan.tables);
    run_with_room(
        tables.halves ? average_squares<T> : interpolate_rows<T>, plan, job, [rows = tables.rows.data()](Index y) {
            return Interval{std::min(rows[y].first, rows[y].second), std::max(rows[y].first, rows[y].second) + 1};
        });
}

template <class T>
inline constexpr ResizeMethod linear_method{tabulate_linear<>, resize_linear<T>};

} // namespace weft::detail::inline WEFT_ISA
