#pragma once

#include <weft/engine/depthwise/calls.hpp>
#include <weft/simd/wide.hpp>

namespace weft::detail::inline WEFT_ISA {

/// The output pixels that stay in registers together, and so share the loads of their taps.
inline constexpr std::size_t block_pixels = 8;

template <class T, std::size_t Vectors>
using ChannelValues = std::array<std::array<simd::Wide<T>, Vectors>, block_pixels>;

// A rule is the arithmetic of a window: where it starts, how it takes a value, and how it finishes. The last gets the
// block's first pixel, and load(address), which reads the block's channels of such a row.

struct WeightedRule {
    using Value = float;
    static constexpr bool has_weights = true;

    template <class Load>
    WEFT_IN_LOOP static simd::WideFloats start(const ChannelRow& row, const Load& load) {
        return row.bias == nullptr || row.gives_integers ? simd::WideFloats(0.0F) : load(row.bias);
    }
    WEFT_IN_LOOP static simd::WideFloats take(simd::WideFloats sum, simd::WideFloats value, simd::WideFloats weight) {
        return simd::multiply_add(value, weight, sum);
    }
    template <std::size_t Vectors, class Load>
    WEFT_IN_LOOP static void finish(const ChannelRow& row, ChannelValues<float, Vectors>& sums, Index /*x*/,
                                    const Load& load) {
        using namespace simd;
        if (row.gives_integers) {
            repeat<Vectors>([&](std::size_t v) WEFT_IN_LOOP {
                WideIntegers bias =
                    row.bias == nullptr ? WideIntegers(0) : as_wide<std::int32_t>(load(row.bias + v * wide_bytes));
                repeat<block_pixels>([&](std::size_t p) WEFT_IN_LOOP {
                    sums[p][v] = as_wide<float>(nearest_integers(sums[p][v]) + bias);
                });
            });
        } else if (row.clamp.is_set()) {
            Bounds bounds(row.clamp.low, row.clamp.high);
            repeat<block_pixels * Vectors>([&](std::size_t k) WEFT_IN_LOOP {
                sums[k / Vectors][k % Vectors] = bounds(sums[k / Vectors][k % Vectors]);
            });
        }
    }
};

template <class T>
struct GreatestRule {
    using Value = T;
    static constexpr bool has_weights = false;

    WEFT_IN_LOOP static simd::Wide<T> start(const ChannelRow& /*row*/, const auto& /*load*/) {
        return simd::Wide<T>(std::integral<T> ? std::numeric_limits<T>::min()
                                              : static_cast<T>(-std::numeric_limits<T>::infinity()));
    }
    WEFT_IN_LOOP static simd::Wide<T> take(simd::Wide<T> greatest, simd::Wide<T> value) {
        return simd::maximum(greatest, value);
    }
    WEFT_IN_LOOP static void finish(const ChannelRow& /*row*/, auto& /*values*/, Index /*x*/, const auto& /*load*/) {}
};

/// The mean of squares ends in its root.
template <bool OfSquares>
struct SumRule {
    using Value = float;
    static constexpr bool has_weights = false;

    WEFT_IN_LOOP static simd::WideFloats start(const ChannelRow& /*row*/, const auto& /*load*/) { return simd::WideFloats::broadcast(0); }
    WEFT_IN_LOOP static simd::WideFloats take(simd::WideFloats sum, simd::WideFloats value) {
        return OfSquares ? simd::multiply_add(value, value, sum) : sum + value;
    }
    template <std::size_t Vectors>
    WEFT_IN_LOOP static void finish(const ChannelRow& row, ChannelValues<float, Vectors>& sums, Index x,
                                    const auto& /*load*/) {
        repeat<block_pixels>([&](std::size_t p) WEFT_IN_LOOP {
            if (const Index pixel = x + static_cast<Index>(p); row.counted_rows > 0 && pixel < row.outputs.end) {
                simd::WideFloats count(
                    static_cast<float>(row.counted_rows * row.x.counted_taps(pixel, row.counts_padding)));
                repeat<Vectors>([&](std::size_t v) WEFT_IN_LOOP {
                    sums[p][v] = simd::quotient(sums[p][v], count);
                    sums[p][v] = OfSquares ? simd::square_root(sums[p][v]) : sums[p][v];
                });
            }
        });
    }
};

/// One block of pixels. Each pass over a row of the input takes Size taps: all of a row of the window, or else one.
template <class Rule, std::size_t Size, std::size_t Stride>
class ChannelBlock {
public:
    WEFT_IN_LOOP ChannelBlock(const ChannelRow& row, Index x)
        : row_(row), x_(x), count_(std::min<Index>(block_pixels, row.outputs.end - x)) {
        for (Index tap = 0; tap < std::min(passes(), std::ssize(inside_)); ++tap) {
            inside_[static_cast<std::size_t>(tap)] = columns_inside(tap);
        }
    }

    /// The channels of Vectors registers from `offset` on, or of the first `bytes` of one.
    template <std::size_t Vectors>
    WEFT_IN_LOOP void run(Index offset, Index bytes) const {
        const auto load = [&](const std::byte* row)
                              WEFT_IN_LOOP { return simd::load_first<Value>(row + offset, bytes); };
        auto start = generate<Vectors>([&](std::size_t v) WEFT_IN_LOOP {
            return Rule::start(row_,
                               [&](const std::byte* row) WEFT_IN_LOOP { return load(row + v * simd::wide_bytes); });
        });
        ChannelValues<Value, Vectors> values;
        repeat<block_pixels * Vectors>([&](std::size_t k) { values[k / Vectors][k % Vectors] = start[k % Vectors]; });
        Index first = row_.x.first(x_) * row_.pixel_step;
        for (Index y = 0; y < row_.height; ++y, first += row_.row_step) {
            for (Index tap = 0; tap < passes(); ++tap) {
                const std::uint32_t inside =
                    tap < std::ssize(inside_) ? inside_[static_cast<std::size_t>(tap)] : columns_inside(tap);
                pass(values, first + tap * row_.tap_step, y * row_.weight_row_step + tap * row_.weights.pitch, inside,
                     load);
            }
        }
        Rule::finish(row_, values, x_, load);
        std::byte* to = row_.to.at(x_ - row_.outputs.start) + offset;
        repeat<block_pixels>([&](std::size_t p) WEFT_IN_LOOP {
            if (static_cast<Index>(p) < count_) {
                to += p == 0 ? 0 : row_.to.pitch;
                repeat<Vectors>([&](std::size_t v) WEFT_IN_LOOP {
                    simd::store_first(to + v * simd::wide_bytes, values[p][v], bytes);
                });
            }
        });
    }

private:
    using Value = typename Rule::Value;
    static constexpr std::size_t columns = (block_pixels - 1) * Stride + Size;

    WEFT_IN_LOOP Index passes() const { return Size == 1 ? row_.x.size : 1; }
    /// The pixels between the columns of a pass.
    WEFT_IN_LOOP Index spacing() const { return Size == 1 ? row_.x.stride : 1; }

    /// Bit k is set if column k of a pass lies inside the image, and is of use.
    WEFT_IN_LOOP std::uint32_t columns_inside(Index tap) const {
        const Index first = row_.x.first(x_) + tap * row_.x.dilation;
        const Slide columns_of_pass{row_.x.input, (count_ - 1) * Index{Stride} + Index{Size}, 1, spacing()};
        const bool is_inside = first >= 0 && first + columns_of_pass.reach() <= row_.x.input;
        const Interval inside = is_inside ? Interval{0, columns_of_pass.size} : columns_of_pass.taps_inside(first);
        return inside.size() == 0 ? 0 : (1U << inside.end) - (1U << inside.start);
    }

    template <std::size_t Vectors, class Load>
    WEFT_IN_LOOP void pass(ChannelValues<Value, Vectors>& values, Index first, Index first_weight, std::uint32_t inside,
                           const Load& load) const {
        const auto load_all = [&](const std::byte* row) WEFT_IN_LOOP {
            return generate<Vectors>([&](std::size_t v) WEFT_IN_LOOP { return load(row + v * simd::wide_bytes); });
        };
        auto weights = generate<Rule::has_weights ? Size : 0>([&](std::size_t tap) WEFT_IN_LOOP {
            return load_all(row_.weights.at(static_cast<Index>(tap)) + first_weight);
        });
        const Index step = spacing() * row_.pixel_step;
        repeat<columns>([&](std::size_t column) WEFT_IN_LOOP {
            if (((inside >> column) & 1U) != 0) [[likely]] {
                auto pixel = load_all(row_.from + first);
                repeat<Size * Vectors>([&](std::size_t k) WEFT_IN_LOOP {
                    take<Vectors>(values, column, k / Vectors, k % Vectors, pixel[k % Vectors], weights);
                });
            }
            first += step;
        });
    }

    /// Gives register v of a column to the pixel, if any, of which that is this tap.
    template <std::size_t Vectors>
    WEFT_IN_LOOP static void take(ChannelValues<Value, Vectors>& values, std::size_t column, std::size_t tap,
                                  std::size_t v, simd::Wide<Value> value, const auto& weights) {
        if (const std::size_t p = (column - tap) / Stride;
            column >= tap && (column - tap) % Stride == 0 && p < block_pixels) {
            if constexpr (Rule::has_weights) {
                values[p][v] = Rule::take(values[p][v], value, weights[tap][v]);
            } else {
                values[p][v] = Rule::take(values[p][v], value);
            }
        }
    }

    const ChannelRow& row_;
    Index x_;
    Index count_;
    /// For the first passes.
    std::array<std::uint32_t, Size == 1 ? 16 : 1> inside_{};
};

template <class Rule, std::size_t Size, std::size_t Stride>
[[gnu::flatten]] void slide_pixels(const ChannelRow& given) {
    using simd::wide_bytes;
    constexpr Index vectors = simd::has_32_registers ? 2 : 1;
    const ChannelRow row = given;
    for (Index x = row.outputs.start; x < row.outputs.end; x += Index{block_pixels}) {
        const ChannelBlock<Rule, Size, Stride> block(row, x);
        Index done = 0;
        for (; done + vectors * wide_bytes <= row.bytes; done += vectors * wide_bytes) {
            block.template run<vectors>(done, wide_bytes);
        }
        // The last register overlaps the one before, if there is one.
        for (; done < row.bytes; done += wide_bytes) {
            block.template run<1>(std::max<Index>(std::min(done, row.bytes - wide_bytes), 0), row.bytes);
        }
    }
}

template <class Rule, std::size_t Size = 1, std::size_t Stride = 1>
inline constexpr ChannelLoop channel_loop{slide_pixels<Rule, Size, Stride>, Size == 1 ? 0 : Size, Stride};

} // namespace weft::detail::inline WEFT_ISA
