#pragma once

#include <weft/engine/features/lanes.hpp>

// The loops that score corners and find peaks. calls.hpp says what each does.
namespace weft::detail::inline WEFT_ISA {

/// Enough registers side by side that the loops over a block cost little, and few enough to hold three sums of each.
inline constexpr std::size_t corner_registers = WEFT_NEON ? 4 : 2;
inline constexpr std::size_t corner_lanes = corner_registers * simd::Floats::size;

/// Register `k / 3` of the sums of product `k % 3`.
WEFT_IN_LOOP inline float* sum_at(ProductRows sums, Index x, std::size_t k) {
    return sums.first + static_cast<Index>(k % 3) * sums.pitch + x + k / 3 * simd::Floats::size;
}

template <class Gradient>
[[gnu::flatten]] void sum_products_down(ProductRows to, std::span<const std::array<const std::byte*, 2>> rows,
                                        Index count) {
    using namespace simd;
    for (Index x = 0; x < count; x += Index{corner_lanes}) {
        auto sums = generate<3 * corner_registers>([](std::size_t /*k*/) { return Floats(0.0F); });
        for (const auto& row : rows) {
            auto gradients = generate<2>([&](std::size_t axis) WEFT_IN_LOOP {
                return convert<float>(load_batch<Gradient, corner_lanes>(row[axis] + x * Index{sizeof(Gradient)}));
            });
            repeat<3 * corner_registers>([&](std::size_t k) WEFT_IN_LOOP {
                sums[k] = multiply_add<false>(gradients[k % 3 / 2].registers[k / 3],
                                              gradients[(k % 3 + 1) / 2].registers[k / 3], sums[k]);
            });
        }
        repeat<3 * corner_registers>([&](std::size_t k) WEFT_IN_LOOP { store_at(sum_at(to, x, k), sums[k]); });
    }
}

[[gnu::flatten]] inline void score_corners(float* to, ProductRows sums, const CornerScoring& scoring, Index count) {
    using namespace simd;
    const Index block = scoring.block_size;
    const bool is_harris = scoring.measure == CornerMeasure::harris;
    const auto divisor = static_cast<double>((255 * block) << (scoring.gradient_size - 1));
    Floats scale(static_cast<float>((is_harris ? 1 : 0.5) / (divisor * divisor)));
    Floats sensitivity(scoring.sensitivity);
    const auto harris = [&](Floats xx, Floats xy, Floats yy) WEFT_IN_LOOP {
        return rounded_product(xx, yy) - rounded_product(xy, xy) -
               rounded_product(sensitivity, rounded_product(xx + yy, xx + yy));
    };
    const auto eigenvalue = [](Floats xx, Floats xy, Floats yy) WEFT_IN_LOOP {
        return xx + yy - square_root(rounded_product(xx - yy, xx - yy) + rounded_product(xy + xy, xy + xy));
    };
    for (Index x = 0; x < count; x += Index{corner_lanes}) {
        auto totals =
            generate<3 * corner_registers>([&](std::size_t k) WEFT_IN_LOOP { return load_at(sum_at(sums, x, k)); });
        for (Index column = x + 1; column < x + block; ++column) {
            repeat<3 * corner_registers>([&](std::size_t k)
                                             WEFT_IN_LOOP { totals[k] += load_at(sum_at(sums, column, k)); });
        }
        const auto store_scores = [&](const auto& score) WEFT_IN_LOOP {
            repeat<corner_registers>([&](std::size_t k) WEFT_IN_LOOP {
                store_at(to + x + k * Floats::size,
                         score(rounded_product(totals[3 * k], scale), rounded_product(totals[3 * k + 1], scale),
                               rounded_product(totals[3 * k + 2], scale)));
            });
        };
        is_harris ? store_scores(harris) : store_scores(eigenvalue);
    }
}

template <class Unused = void>
inline constexpr CornerLoops corner_loops{
    sobel_loops<Unused>, {sum_products_down<std::int16_t>, sum_products_down<std::int32_t>}, score_corners};

template <class T>
[[gnu::flatten]] Index list_peaks(const PeakRow& given) {
    using namespace simd;
    using Lanes = Register<T>;
    using Truths = MaskRegister<T>;
    constexpr Index size = sizeof(T);
    const PeakRow row = given;
    // No byte is below 0.
    const bool takes_all = size == 1 && row.threshold < 0;
    Lanes threshold(static_cast<T>(takes_all ? 0 : row.threshold));
    auto ties = generate<2>([&](std::size_t k) { return Truths(row.may_tie[k] ? -1 : 0); });
    const auto peaks_at = [&](Index offset) WEFT_IN_LOOP {
        const auto at = [&](Index dx, std::size_t y)
                            WEFT_IN_LOOP { return load<T>(row.scores[y] + offset + dx * size); };
        Lanes own = at(0, 1);
        Truths found = less(threshold, own);
        if (row.suppresses) {
            repeat<2>([&](std::size_t k) WEFT_IN_LOOP {
                Lanes rival =
                    maximum(maximum(at(-1, 2 * k), at(0, 2 * k)), maximum(at(1, 2 * k), at(k == 0 ? -1 : 1, 1)));
                found &= less(rival, own) | (equal(rival, own) & ties[k]);
            });
        }
        return found;
    };
    FeaturePoint* to = row.to;
    for (Index x = 0; x < row.count; x += Index{register_bytes}) {
        std::uint64_t bits = takes_all ? (std::uint64_t{1} << register_bytes) - 1 : 0;
        if (has_above<T>(row.scores[1] + x * size, threshold)) {
            bits |= bits_of(narrowed_to_bytes<T>([&](Index more) WEFT_IN_LOOP { return peaks_at(x * size + more); }));
        }
        for (; bits != 0; bits &= bits - 1) {
            const Index place = x + std::countr_zero(bits);
            *to++ = {static_cast<float>(place), row.y,
                     static_cast<float>(reinterpret_cast<const T*>(row.scores[1])[place])};
        }
    }
    return to - row.to;
}

template <class = void>
inline constexpr PeakLoops peak_loops{list_peaks<std::uint8_t>, list_peaks<float>};

/// FAST-9's score, as a filter of the stencil engine.
struct RingScore {
    using Input = std::uint8_t;
    using Output = std::uint8_t;
    static constexpr std::size_t lanes = simd::register_bytes;
    static constexpr std::size_t known_rows = 7;

    explicit RingScore(const void* parameters) : threshold(simd::load_repeated<std::uint8_t>(parameters)) {}

    WEFT_IN_LOOP Batch<std::uint8_t, lanes> operator()(const Neighbourhood<std::uint8_t, lanes>& taps) const {
        using namespace simd;
        const auto ring = [&](std::size_t k) WEFT_IN_LOOP {
            constexpr std::array<Index, 16> sines{0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
            return taps(sines[k % 16], 3 - sines[(k + 4) % 16]).registers[0];
        };
        Bytes centre = taps(0, 3).registers[0];
        return std::array{best_arc<true>(ring, centre) | best_arc<false>(ring, centre)};
    }

    /// At most one of the two kinds of arc is there.
    template <bool IsBrighter, class Ring>
    WEFT_IN_LOOP simd::Bytes best_arc(const Ring& ring, simd::Bytes centre) const {
        using namespace simd;
        const auto both = [](Bytes a, Bytes b) WEFT_IN_LOOP { return IsBrighter ? minimum(a, b) : maximum(a, b); };
        const auto either = [](Bytes a, Bytes b) WEFT_IN_LOOP { return IsBrighter ? maximum(a, b) : minimum(a, b); };
        const auto excess = [&](Bytes level)
                                WEFT_IN_LOOP { return IsBrighter ? subtract(level, centre) : subtract(centre, level); };
        // An arc holds one of any two opposite pixels.
        const auto opposite = [&](std::size_t k) WEFT_IN_LOOP { return either(ring(k), ring(k + 8)); };
        if (!any_lane(as<std::int32_t>(
                less(threshold, excess(both(both(opposite(0), opposite(4)), both(opposite(2), opposite(6)))))))) {
            return Bytes::broadcast(0);
        }
        auto twos = generate<8>([&](std::size_t k) WEFT_IN_LOOP { return both(ring(2 * k + 1), ring(2 * k + 2)); });
        auto fours = generate<8>([&](std::size_t k) WEFT_IN_LOOP { return both(twos[k], twos[(k + 1) % 8]); });
        Bytes best = centre;
        repeat<8>([&](std::size_t k) WEFT_IN_LOOP {
            best = either(best, both(both(fours[k], fours[(k + 2) % 8]), either(ring(2 * k), ring(2 * k + 9))));
        });
        return excess(best) & as<std::uint8_t>(less(threshold, excess(best)));
    }

    simd::Bytes threshold;
};

template <class = void>
inline constexpr FastLoops fast_loops{stencil_loop<RingScore>};

} // namespace weft::detail::inline WEFT_ISA
