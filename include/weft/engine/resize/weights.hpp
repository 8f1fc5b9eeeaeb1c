#pragma once

#include <weft/engine/resize/plan.hpp>

// The tables of the method that takes any resize: a list of weights for each row and each column of the output.
namespace weft::detail {

/// Beyond this many taps, the errors of a plain sum of floats, or of weights in 14 bits, could reach half a level.
inline constexpr Index most_plain_taps = 64;
/// The fractions of weights in fixed point, and of the bytes that they have weighed.
inline constexpr int fixed_weight_bits = 14;
inline constexpr int fixed_value_bits = fixed_weight_bits - 8;

struct Sample {
    const float* weights = nullptr;
    std::int32_t first = 0;
    std::int32_t count = 0;
    /// The count if a plain sum will do, or else 0.
    std::int32_t plain_count = 0;
    /// The weight of the constant.
    float outside = 0;
};

/// Output pixels that go across together, and the input pixels that they read.
struct Strip {
    Interval written;
    Interval read;
};

struct WeightTables {
    /// The output's rows are made so many at a time, which then lie in the lanes of registers.
    static constexpr Index block_rows = 8;
    static constexpr Index column_bytes = block_rows * sizeof(float);

    std::span<Sample> columns;
    std::span<Sample> rows;
    std::span<Strip> strips;
    /// The input pixels of all the strips.
    Interval read;
    /// For bytes: the rows' weights in fixed point, `fixed_pitch` for each, which is even.
    std::span<std::int16_t> fixed;
    Index fixed_pitch = 0;
    /// In the scratch: a block's rows once they are weighed down, then a strip's columns before and after going across.
    Index row_pitch = 0;
    Index read_columns = 0;
    Index written_columns = 0;

    bool is_fixed() const { return !fixed.empty(); }
};

inline Sample sample_of(const Sampling& axis, Index output, float* weights) {
    const Interval taps = axis.taps(output);
    const Interval pixels = axis.pixels_of(taps);
    double total = 0;
    double outside = 0;
    axis.for_each_weight(output, taps, [&](Index tap, double weight) {
        total += weight;
        if (const Index pixel = axis.pixel_of(tap); pixel >= 0 && pixel < axis.extent) {
            weights[pixel - pixels.start] += static_cast<float>(weight);
        } else {
            outside += weight;
        }
    });
    const auto count = static_cast<std::int32_t>(pixels.size());
    std::for_each_n(weights, count, [sum = static_cast<float>(total)](float& weight) { weight /= sum; });
    const float share = outside == 0 ? 0 : static_cast<float>(outside / total);
    return {weights, static_cast<std::int32_t>(pixels.start), count, count <= most_plain_taps && share == 0 ? count : 0,
            share};
}

inline std::span<Sample> samples_of(const Sampling& axis, Arena& arena) {
    const auto pitch = static_cast<std::size_t>(std::min(axis.most_taps(), axis.extent));
    const std::span samples = arena.make<Sample>(static_cast<std::size_t>(axis.outputs));
    const std::span weights = arena.make<float>(static_cast<std::size_t>(axis.outputs) * pitch);
    for (std::size_t k = 0; k < samples.size() && !arena.is_full(); ++k) {
        samples[k] = sample_of(axis, static_cast<Index>(k), &weights[k * pitch]);
    }
    return samples;
}

/// Rounds the running sum, not each weight, so that the errors cancel and the whole is exactly 1.
inline void round_weights(const Sample& sample, std::int16_t* fixed) {
    constexpr double one = 1 << fixed_weight_bits;
    double sum = 0;
    for (Index tap = 0, given = 0; tap < sample.plain_count; given += fixed[tap++]) {
        sum = tap + 1 < sample.count ? sum + sample.weights[tap] : 1;
        fixed[tap] = static_cast<std::int16_t>(static_cast<Index>(sum * one + (sum < 0 ? -0.5 : 0.5)) - given);
    }
}

/// A strip's columns stay in the first-level cache, unless that would leave it shorter than a few filters.
inline std::span<Strip> strips_of(const Sampling& axis, Index channels, Arena& arena) {
    constexpr Index wanted_columns = 384;
    const Index pixels = std::max(wanted_columns / std::max<Index>(channels, 1), 4 * axis.most_taps());
    Index width = std::clamp<Index>(std::min(pixels, axis.inputs + 1) * axis.outputs / axis.inputs, 1, pixels);
    width -= width > 32 ? width % 32 : 0;
    const std::span strips = arena.make<Strip>(static_cast<std::size_t>(divide_rounding_up(axis.outputs, width)));
    for (Index left = 0; Strip & strip : strips) {
        strip.written = {left, std::min(left + width, axis.outputs)};
        strip.read = axis.pixels_of(axis.taps(strip.written));
        left += width;
    }
    return strips;
}

/// Gives columns as many taps as the longest has, which spares the loop a choice. Only finite values can take a weight
/// of 0.
inline void even_out(const WeightTables& tables) {
    const std::int32_t count = std::ranges::max(tables.columns, {}, &Sample::plain_count).plain_count;
    for (const auto& [written, read] : tables.strips) {
        for (Sample& sample : tables.columns.subspan(static_cast<std::size_t>(written.start),
                                                     static_cast<std::size_t>(written.size()))) {
            if (sample.plain_count > 0 && sample.plain_count + 1 == count && sample.first + count <= read.end) {
                sample.count = sample.plain_count = count;
            }
        }
    }
}

/// A template so that the library can hold it.
template <class = void>
Index tabulate_weights(ResizePlan& plan, Arena& arena, bool has_bytes) {
    constexpr Index longest_vector = 32;
    WeightTables tables{samples_of(plan.x, arena),
                        samples_of(plan.y, arena),
                        strips_of(plan.x, plan.channels, arena),
                        plan.x.pixels_of(plan.x.taps({0, plan.x.outputs})),
                        {}};
    // A gain would magnify the errors of fixed point.
    if (has_bytes && plan.gain == 1 && std::ranges::all_of(tables.rows, &Sample::plain_count)) {
        tables.fixed_pitch = round_up(std::min(plan.y.most_taps(), most_plain_taps), 2);
        tables.fixed = arena.make<std::int16_t>(static_cast<std::size_t>(plan.y.outputs * tables.fixed_pitch));
    }
    if (arena.is_full()) {
        return 0;
    }
    if (has_bytes) {
        even_out(tables);
    }
    for (Index row = 0; row < plan.y.outputs && tables.is_fixed(); ++row) {
        round_weights(tables.rows[static_cast<std::size_t>(row)], tables.fixed.data() + row * tables.fixed_pitch);
    }
    const auto room = [&](Index pixels, Index bytes) {
        const Index elements = std::min(saturating_product(pixels, plan.channels), largest_array >> 10);
        return (round_up(elements, longest_vector) + longest_vector) * bytes;
    };
    // An odd number of cache lines spreads the rows over the cache's sets.
    tables.row_pitch = room(tables.read.size(), tables.is_fixed() ? 2 : 4) | 64;
    tables.read_columns = std::min(plan.y.outputs, WeightTables::block_rows) * tables.row_pitch;
    const auto read_size = [](const Strip& strip) { return strip.read.size(); };
    tables.written_columns = tables.read_columns + room(read_size(std::ranges::max(tables.strips, {}, read_size)),
                                                        WeightTables::column_bytes);
    plan.tables = arena.make(1, tables).data();
    return tables.written_columns + room(tables.strips[0].written.size(), WeightTables::column_bytes);
}

#ifdef WEFT_LINKED
extern template Index tabulate_weights<>(ResizePlan&, Arena&, bool);
#endif

} // namespace weft::detail
