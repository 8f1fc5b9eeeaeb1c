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
};

template <Index Whole>
std::span<LinearTaps> linear_taps(Sampling axis, Arena& arena) {
    const std::span all = arena.make<LinearTaps>(static_cast<std::size_t>(axis.outputs));
    for (Index output = 0; LinearTaps & taps : all) {
        const MixedNumber at = axis.position(output++);
        const Index share = (at.remainder * Whole + axis.denominator() / 2) / axis.denominator();
        const Index first = axis.pixel_of(at.whole + (share == Whole ? 1 : 0));
        const Index second = share % Whole == 0 ? first : axis.pixel_of(at.whole + 1);
        taps = {first, second, first == second ? 0 : share};
    }
    return all;
}

template <class = void>
Index tabulate_linear(ResizePlan& plan, Arena& arena) {
    constexpr std::size_t run = simd::segment_bytes / 2;
    const PickedRow row{plan.output_length()};
    const std::span columns = linear_taps<256>(plan.x, arena);
    LinearTables tables{linear_taps<32768>(plan.y, arena),
                        {2 * row.groups(), plan.input_bytes()},
                        arena.take(2 * row.groups() * pick_bytes)};
    for (Index group = 0; group < row.groups() && !arena.is_full(); ++group) {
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

template <class T>
[[gnu::flatten]] void interpolate_rows(const ResizePlan& plan, const ResizeRows& job) {
    const auto& tables = *static_cast<const LinearTables*>(plan.tables);
    const PickedRow row{plan.output_length()};
    tables.picks.with_picker([&, weights = tables.weights](auto pick) WEFT_IN_LOOP {
        for (Index y = job.rows.start; y < job.rows.end; ++y) {
            const LinearTaps taps = tables.rows[static_cast<std::size_t>(y)];
            const std::byte* const upper = job.input_at(taps.first);
            const std::byte* const lower = job.input_at(taps.second);
            const auto across = [&](const std::byte* from, Index number) WEFT_IN_LOOP {
                return simd::weigh_pairs<T>(pick(from, number), simd::load(weights + number * pick_bytes));
            };
            const auto write = [&](auto sums) WEFT_IN_LOOP {
                row.write(job.output + y * job.output_pitch, [&](Index group) WEFT_IN_LOOP {
                    return simd::rounded_pairs<T>(sums(2 * group), sums(2 * group + 1));
                });
            };
            if (taps.share == 0) {
                write([&](Index number) WEFT_IN_LOOP { return across(upper, number); });
            } else {
                write([&, share = simd::Shorts(static_cast<std::int16_t>(taps.share))](Index number) WEFT_IN_LOOP {
                    return simd::interpolate(across(upper, number), across(lower, number), share);
                });
            }
        }
    });
}

template <class T>
void resize_linear(const ResizePlan& plan, const ResizeRows& job) {
    run_with_room(
        interpolate_rows<T>, plan, job, [rows = static_cast<const LinearTables*>(plan.tables)->rows.data()](Index y) {
            return Interval{std::min(rows[y].first, rows[y].second), std::max(rows[y].first, rows[y].second) + 1};
        });
}

template <class T>
inline constexpr ResizeMethod linear_method{tabulate_linear<>, resize_linear<T>};

} // namespace weft::detail::inline WEFT_ISA
