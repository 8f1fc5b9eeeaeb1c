#pragma once

#include <weft/engine/features/lanes.hpp>
#include <weft/ops/elementwise/gradient.hpp>
#include <weft/simd/math/trigonometry.hpp>
#include <weft/simd/quad.hpp>

// The loops of histograms of gradients, and of their windows. calls.hpp says what each does.
namespace weft::detail::inline WEFT_ISA {

[[gnu::flatten]] inline void write_levels(float* to, const std::byte* pixels, Index count, bool takes_roots) {
    for (Index x = 0; x < count; x += Index{simd::Floats::size}) {
        simd::Floats levels = load_as<float, std::uint8_t>(pixels + x);
        store_at(to + x, takes_roots ? simd::square_root(levels) : levels);
    }
}

/// `place` counts bins, from 0 to their number. A bin's middle is half a bin from its start.
WEFT_IN_LOOP inline void store_votes(const VoteRows& to, Index x, simd::Floats place, simd::Floats length) {
    using namespace simd;
    place += Floats(0.5F);
    Integers slot = to_integer_in_range<Rounding::toward_zero>(place);
    Floats share = rounded_product(place - to_float(slot), length);
    store_at(to.slots + x, shift_left(slot, 2));
    store_at(to.shares[0] + x, length - share);
    store_at(to.shares[1] + x, share);
}

[[gnu::flatten]] inline void vote_exactly(const VoteRows& given, std::array<const float*, 3> rows,
                                          const HogOptions& options, Index count) {
    using namespace simd;
    const VoteRows to = given;
    const double period = options.is_signed ? 2 * std::numbers::pi : std::numbers::pi;
    Floats scale(static_cast<float>(static_cast<double>(options.bins) / period));
    Floats bins(static_cast<float>(options.bins));
    for (Index x = 0; x < count; x += Index{Floats::size}) {
        Floats gx = load_at(rows[1] + x + 1) - load_at(rows[1] + x - 1);
        Floats gy = load_at(rows[2] + x) - load_at(rows[0] + x);
        Floats place = rounded_product(arctangent(gy, gx), scale);
        store_votes(to, x, place + (bins & as<float>(less(gy, Floats(0.0F)))),
                    square_root(multiply_add(gx, gx, rounded_product(gy, gy))));
    }
}

/// With the whole numbers of `magnitude`, and of `phase` or `orientation`.
[[gnu::flatten]] inline void vote_in_steps(const VoteRows& given, std::array<const float*, 3> rows,
                                           const HogOptions& options, Index count) {
    using namespace simd;
    constexpr std::size_t lanes = lanes_of<std::int16_t>;
    const VoteRows to = given;
    const bool is_signed = options.is_signed;
    Floats scale(static_cast<float>(options.bins) / (is_signed ? 256.0F : 180.0F));
    const auto difference = [](const float* after, const float* before) WEFT_IN_LOOP {
        auto parts = generate<2>([&](std::size_t k) WEFT_IN_LOOP {
            return to_integer_in_range<Rounding::toward_zero>(load_at(after + k * Floats::size) -
                                                              load_at(before + k * Floats::size));
        });
        return Batch<std::int16_t, lanes>(std::array{narrow_saturating<std::int16_t>(parts[0], parts[1])});
    };
    for (Index x = 0; x < count; x += Index{lanes}) {
        auto gx = difference(rows[1] + x + 1, rows[1] + x - 1);
        auto gy = difference(rows[2] + x, rows[0] + x);
        auto steps = convert<float>(is_signed ? phase_of(gx, gy) & 255 : orientation_of(gx, gy));
        auto length = convert<float>(gradient_length_of(gx, gy));
        repeat<2>([&](std::size_t k) WEFT_IN_LOOP {
            store_votes(to, x + static_cast<Index>(k * Floats::size), rounded_product(steps.registers[k], scale),
                        length.registers[k]);
        });
    }
}

[[gnu::flatten]] inline void cast_votes(float* histograms, Index pitch, const VoteRows& given, const float* weights,
                                        Index count) {
    using namespace simd;
    const VoteRows votes = given;
    const Quad all = load_quad(weights);
#pragma GCC unroll 4
    for (Index x = 0; x < count; ++x) {
        float* const slot = histograms + x * pitch + votes.slots[x];
        const Quad first = multiply_add_quads(all, quad_of(votes.shares[0][x]), load_quad(slot));
        const Quad second = multiply_add_quads(all, quad_of(votes.shares[1][x]), load_quad(slot + 4));
        store_quad(slot, first);
        store_quad(slot + 4, second);
    }
}

template <std::size_t Count = 48>
[[gnu::flatten]] void sum_histograms(float* to, const float* histograms, Index pitch, std::span<const float> weights) {
    using namespace simd;
    constexpr std::size_t registers = Count / Floats::size;
    // Each call has what the one before left.
    for (Index done = Count == 48 ? 0 : pitch - pitch % 48; done + Index{Count} <= pitch; done += Index{Count}) {
        auto sums = generate<registers>([](std::size_t /*k*/) { return Floats(0.0F); });
        for (const float* from = histograms + done; const float weight : weights) {
            repeat<registers>([&](std::size_t k) WEFT_IN_LOOP {
                sums[k] = multiply_add(load_at(from + k * Floats::size), Floats(weight), sums[k]);
            });
            from += pitch;
        }
        repeat<registers>([&](std::size_t k) WEFT_IN_LOOP { store_at(to + done + k * Floats::size, sums[k]); });
    }
    if constexpr (Count == 48) {
        sum_histograms<16>(to, histograms, pitch, weights);
    }
}

[[gnu::flatten]] inline void normalize_block(float* block, const HogOptions& options) {
    using namespace simd;
    const Index length = options.block_length();
    const bool is_l1 = options.norm == HogNorm::l1;
    // Scales and clips the values, and returns the norm of what that gives.
    const auto pass = [&](float divisor, float clip) WEFT_IN_LOOP {
        const Quad factor = quad_of(1 / divisor);
        Quad sums{};
        for (Index k = 0; k < length; k += 4) {
            Quad values = load_quad(block + k) * factor;
            values = values < clip ? values : quad_of(clip);
            store_quad(block + k, values);
            sums = multiply_add_quads(values, is_l1 ? quad_of(1) : values, sums);
        }
        return is_l1 ? sum_of_quad(sums) : std::sqrt(sum_of_quad(sums));
    };
    const bool clips = options.norm == HogNorm::l2_hys;
    const float clipped = pass(pass(1, HUGE_VALF) + static_cast<float>(length) / 10, clips ? options.clip : HUGE_VALF);
    if (clips) {
        pass(clipped + 1e-3F, HUGE_VALF);
    }
}

template <class = void>
inline constexpr HogLoops hog_loops{
    write_levels, {vote_exactly, vote_in_steps}, cast_votes, sum_histograms<>, normalize_block};

/// A sum has eight lanes on every instruction set, and one more for the ends of rows.
template <std::size_t Count>
WEFT_IN_LOOP inline void score_windows_at(const WindowRow& row, Index first) {
    using namespace simd;
    constexpr std::size_t parts = 8 / Floats::size;
    auto sums = generate<Count * parts>([](std::size_t /*k*/) { return Floats(0.0F); });
    auto ends = generate<Count>([](std::size_t /*k*/) { return Quad{}; });
    for (Index y = 0; y < row.rows; ++y) {
        const float* const weights = row.weights + y * row.length;
        auto values = generate<Count>([&](std::size_t k) WEFT_IN_LOOP {
            return reinterpret_cast<const float*>(row.first + y * row.pitch +
                                                  (first + static_cast<Index>(k)) * row.step);
        });
        Index x = 0;
        for (; x + 8 <= row.length; x += 8) {
            repeat<parts>([&](std::size_t part) WEFT_IN_LOOP {
                Floats weight = pinned(load_at(weights + x + part * Floats::size));
                repeat<Count>([&](std::size_t k) WEFT_IN_LOOP {
                    sums[k * parts + part] =
                        multiply_add(load_at(values[k] + x + part * Floats::size), weight, sums[k * parts + part]);
                });
            });
        }
        for (; x < row.length; ++x) {
            repeat<Count>([&](std::size_t k) WEFT_IN_LOOP {
                ends[k] = multiply_add_quads(quad_of(values[k][x]), quad_of(weights[x]), ends[k]);
            });
        }
    }
    repeat<Count>([&](std::size_t k) WEFT_IN_LOOP {
        std::array<float, 8> lanes;
        repeat<parts>([&](std::size_t part)
                          WEFT_IN_LOOP { store_at(&lanes[part * Floats::size], sums[k * parts + part]); });
        row.to[first + static_cast<Index>(k)] =
            sum_of_quad(load_quad(lanes.data()) + load_quad(&lanes[4])) + ends[k][0] + row.bias;
    });
}

[[gnu::flatten]] inline void score_windows(const WindowRow& given) {
    constexpr Index together = WEFT_AVX2 ? 6 : 4;
    const WindowRow row = given;
    if (row.count >= together) {
        cover(row.count, together, [&](Index first) { score_windows_at<together>(row, first); });
    }
    for (Index first = 0; first < row.count && row.count < together; ++first) {
        score_windows_at<1>(row, first);
    }
}

template <class = void>
inline constexpr WindowLoops window_loops{score_windows};

} // namespace weft::detail::inline WEFT_ISA
