#pragma once

#include <weft/engine/depthwise/calls.hpp>
#include <weft/simd/wide.hpp>

// The loops that slide a *rule* along a row. A rule is the arithmetic of a window: where it starts, how it takes a
// value, and how it finishes.
namespace weft::detail::inline WEFT_ISA {

/// The output pixels that stay in registers together, and so share the loads of their taps.
template <class Rule>
inline constexpr std::size_t block_pixels = Rule::has_weights && simd::has_32_registers ? 7 : 4;

/// What most rules share.
template <class T>
struct PlainRule {
    using Value = simd::Wide<T>;
    /// Of a pixel, in one register.
    static constexpr Index bytes = simd::wide_bytes;
    static constexpr bool has_weights = false;
    static constexpr bool may_have_weight_zero = false;

    WEFT_IN_LOOP static Value load(const std::byte* from, Index count) { return simd::load_first<T>(from, count); }
    WEFT_IN_LOOP static void store(std::byte* to, Value value, Index count) { simd::store_first(to, value, count); }
    /// What `finish` must know of output pixel x.
    WEFT_IN_LOOP static bool facts_of(const ChannelRow& /*row*/, Index /*x*/) { return {}; }
    /// Takes the registers of a block, pixel by pixel, and each pixel's facts.
    template <std::size_t Count, std::size_t Pixels>
    WEFT_IN_LOOP static void finish(std::array<Value, Count>& /*values*/, const std::array<bool, Pixels>& /*facts*/) {}
};

/// One block of pixels. Each pass over a row of the input takes Size taps: all of a row of the window, or else one.
/// With one, all the pixels have the same taps inside the image. With more, half a window may lie outside.
///
/// Its loops are written out, since GCC keeps in memory what nested lambdas capture.
template <class Rule, std::size_t Pixels, std::size_t Size = 1, std::size_t Stride = 1>
class ChannelBlock {
public:
    WEFT_IN_LOOP explicit ChannelBlock(const ChannelRow& row)
        : rule_(row), bytes_(row.bytes), height_(row.height), step_((Size == 1 ? row.x.stride : 1) * row.pixel_step),
          tap_step_(row.tap_step), row_step_(row.row_step), weight_pitch_(row.weights.pitch),
          weight_row_step_(row.weight_row_step), to_pitch_(row.to.pitch), from_(row.from) {}

    /// Runs the pixels from x on, so many registers of channels at a time. The last register overlaps the one before,
    /// if there is one.
    template <std::size_t Vectors>
    WEFT_IN_LOOP void run(const ChannelRow& row, Index x) {
        const Interval taps = Pixels == 1 ? row.x.taps_inside(x) : Interval{0, Size == 1 ? row.x.size : 1};
        const Index first = row.x.first(x);
        passes_ = Size == 1 ? taps.size() : 1;
        first_ = first * row.pixel_step + taps.start * tap_step_;
        weights_ = Rule::has_weights ? row.weights.first + taps.start * weight_pitch_ : nullptr;
        first_inside_ = -first;
        end_inside_ = row.x.input - first;
        to_ = row.to.at(x - row.outputs.start);
#pragma GCC unroll 32
        for (std::size_t p = 0; p < Pixels; ++p) {
            facts_[p] = Rule::facts_of(row, x + static_cast<Index>(p));
        }

        Index done = 0;
        for (; done + Index{Vectors} * Rule::bytes <= bytes_; done += Index{Vectors} * Rule::bytes) {
            run_channels<Vectors>(done, Rule::bytes);
        }
        if constexpr (Vectors > 2) {
            for (; done + 2 * Rule::bytes <= bytes_; done += 2 * Rule::bytes) {
                run_channels<2>(done, Rule::bytes);
            }
        }
        for (; done < bytes_; done += Rule::bytes) {
            run_channels<1>(std::max<Index>(std::min(done, bytes_ - Rule::bytes), 0), bytes_);
        }
    }

private:
    using Value = typename Rule::Value;
    template <std::size_t Vectors>
    using Values = std::array<Value, Pixels * Vectors>;
    static constexpr std::size_t columns = (Pixels - 1) * Stride + Size;

    /// Those of Vectors registers from `offset` on, or the first `bytes` of one.
    template <std::size_t Vectors>
    WEFT_IN_LOOP void run_channels(Index offset, Index bytes) const {
        Values<Vectors> values;
#pragma GCC unroll 32
        for (std::size_t k = 0; k < Pixels * Vectors; ++k) {
            values[k] = rule_.start(offset + static_cast<Index>(k % Vectors) * Rule::bytes, bytes);
        }
        if constexpr (Rule::may_have_weight_zero) {
            // It is taken off as further weights that are all equal.
            for (std::int32_t left = -rule_.weight_zero; left != 0; left -= std::clamp(left, -128, 127)) {
                sweep<Vectors, true>(values, offset, bytes, Rule::word_of(std::clamp(left, -128, 127)));
            }
        }
        sweep<Vectors, false>(values, offset, bytes, values[0]);
        rule_.finish(values, facts_);
#pragma GCC unroll 32
        for (std::size_t k = 0; k < Pixels * Vectors; ++k) {
            rule_.store(to_ + static_cast<Index>(k / Vectors) * to_pitch_ + offset + k % Vectors * Rule::bytes,
                        values[k], bytes);
        }
    }

    /// Takes all the windows' values, with their weights, or if they are Equal with that one.
    template <std::size_t Vectors, bool Equal>
    WEFT_IN_LOOP void sweep(Values<Vectors>& values, Index offset, Index bytes, Value weight) const {
        Index first = first_ + offset;
        for (Index y = height_; y > 0; --y, first += row_step_, offset += weight_row_step_) {
            for (Index tap = 0; tap < passes_; ++tap) {
                std::array<Value, Size * Vectors> weights;
                const std::byte* from = Rule::has_weights ? weights_ + (offset + tap * weight_pitch_) : nullptr;
#pragma GCC unroll 32
                for (std::size_t k = 0; k < Size * Vectors; ++k) {
                    if constexpr (Equal) {
                        weights[k] = weight;
                    } else if constexpr (Rule::has_weights) {
                        from = k > 0 && k % Vectors == 0 ? simd::opaque(from + weight_pitch_) : from;
                        weights[k] = simd::pinned_wide(rule_.load(from + k % Vectors * Rule::bytes, bytes));
                    }
                }
                pass<Vectors>(values, from_ + (first + tap * tap_step_), bytes, weights);
            }
        }
    }

    template <std::size_t Vectors>
    WEFT_IN_LOOP void pass(Values<Vectors>& values, const std::byte* from, Index bytes,
                           std::array<Value, Size * Vectors>& weights) const {
        // Few registers are loaded a column before their use, since some Arm cores run in order. With 16
        // registers that would spill a sum.
        constexpr std::size_t lead = WEFT_NEON && Vectors <= 2 ? 1 : 0;
        std::array<Value, Vectors> next;
        next.fill(values[0]);
#pragma GCC unroll 32
        for (std::size_t column = 0; column < columns + lead; ++column) {
            from = column == 0 ? from : simd::opaque(from + step_);
#pragma GCC unroll 32
            for (std::size_t v = 0; v < Vectors; ++v) {
                Value value = next[v];
                if (is_inside(column)) [[likely]] {
                    next[v] = rule_.load(from + v * Rule::bytes, bytes);
                }
                value = lead == 0 ? next[v] : value;
                if (is_inside(column - lead)) [[likely]] {
                    take<Vectors>(values, column - lead, v, Size > 1 ? simd::pinned_wide(value) : value, weights);
                }
            }
        }
    }

    WEFT_IN_LOOP bool is_inside(std::size_t column) const {
        const auto place = static_cast<Index>(column);
        return column < columns && (2 * column + 1 >= Size || place >= first_inside_) &&
               (column + Size / 2 < columns || place < end_inside_);
    }

    /// Gives register v of a column to each pixel of which that is a tap.
    template <std::size_t Vectors>
    WEFT_IN_LOOP static void take(Values<Vectors>& values, std::size_t column, std::size_t v, Value value,
                                  std::array<Value, Size * Vectors>& weights) {
#pragma GCC unroll 32
        for (std::size_t p = 0; p < Pixels; ++p) {
            if (const std::size_t tap = column - p * Stride; tap < Size) {
                if constexpr (Rule::has_weights) {
                    values[p * Vectors + v] = Rule::take(values[p * Vectors + v], value, weights[tap * Vectors + v]);
                } else {
                    values[p * Vectors + v] = Rule::take(values[p * Vectors + v], value);
                }
            }
        }
    }

    // Copies, which no store can change.
    Rule rule_;
    Index bytes_;
    Index height_;
    /// The bytes between the columns of a pass.
    Index step_;
    Index tap_step_;
    Index row_step_;
    Index weight_pitch_;
    Index weight_row_step_;
    Index to_pitch_;
    const std::byte* from_;

    Index passes_ = 0;
    Index first_ = 0;
    const std::byte* weights_ = nullptr;
    /// Counted from the first column of a pass.
    Index first_inside_ = 0;
    Index end_inside_ = 0;
    std::byte* to_ = nullptr;
    std::array<decltype(Rule::facts_of(ChannelRow(), 0)), Pixels> facts_{};
};

template <class Rule>
[[gnu::flatten, gnu::noinline]] void slide_single_pixels(const ChannelRow& row, Interval outputs) {
    ChannelBlock<Rule, 1> block(row);
    for (Index x = outputs.start; x < outputs.end; ++x) {
        block.template run<(simd::has_32_registers && Rule::bytes == simd::wide_bytes ? 8 : 4)>(row, x);
    }
}

template <class Rule, std::size_t Size, std::size_t Stride>
[[gnu::flatten]] void slide_pixels(const ChannelRow& row) {
    constexpr Index pixels = block_pixels<Rule>;
    constexpr Index halo = Size / 2;
    const Slide& x = row.x;
    Interval blocks =
        Slide{x.input + 2 * halo, x.size, Size == 1 ? x.stride : Index{Stride}, x.dilation, x.before - halo}.middle() &
        row.outputs;
    blocks = blocks.size() < pixels ? Interval{row.outputs.end, row.outputs.end} : blocks;
    // The last block overlaps the one before, unless that would be for few pixels.
    blocks.end -= blocks.size() % pixels <= pixels / 3 ? blocks.size() % pixels : 0;
    if (row.outputs.start < blocks.start) {
        slide_single_pixels<Rule>(row, {row.outputs.start, blocks.start});
    }
    ChannelBlock<Rule, block_pixels<Rule>, Size, Stride> block(row);
    for (Index next = blocks.start; next < blocks.end; next += pixels) {
        block.template run<(simd::has_32_registers || Size <= 3 ? 2 : 1)>(row, std::min(next, blocks.end - pixels));
    }
    if (blocks.end < row.outputs.end) {
        slide_single_pixels<Rule>(row, {blocks.end, row.outputs.end});
    }
}

template <class Rule, std::size_t Size = 1, std::size_t Stride = 1>
inline constexpr ChannelLoop channel_loop{slide_pixels<Rule, Size, Stride>, Size == 1 ? 0 : Size, Stride};

} // namespace weft::detail::inline WEFT_ISA
