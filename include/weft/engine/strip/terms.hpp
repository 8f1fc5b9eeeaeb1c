#pragma once

#include <weft/engine/strip/strip.hpp>

#include <numeric>

// A mask of weights as the terms of a sum.
namespace weft::detail {

/// The summed_rows of a call, or one row.
using SummedRows = std::array<std::byte*, summed_rows>;

/// Where a sum reads: rows from the mask's top on, whose taps start `offset` bytes in and are `step` apart.
struct TapRows {
    const std::byte* const* rows;
    Index offset;
    Index step;
};

/// Taps that mirror each other with equal or opposite weights make one term, so a flat image has a gradient of exactly
/// 0. A weight of 0 reads nothing. The order of the terms depends on the weights alone.
class Terms {
public:
    Terms() = default;

    /// It uses up `weights`, which are row by row. The memory that it takes depends on their number
    /// alone. `add_up` writes summed_rows, unless `is_one_row`.
    Terms(Arena& arena, std::span<float> weights, Index width, bool is_one_row)
        : places_(arena.make<Place>(2 * weights.size()).data()), weights_(arena.make<float>(weights.size()).data()),
          width_(width), is_one_row_(is_one_row) {
        total_ = std::accumulate(weights.begin(), weights.end(), 0.0);
        for (std::size_t kind = 0; kind < term_kinds && !arena.is_full(); ++kind) {
            ends_[kind] = kind == 0 ? 0 : ends_[kind - 1];
            for (Index k = 0; k < std::ssize(weights); ++k) {
                take(static_cast<TermKind>(kind), weights, k);
            }
        }
    }

    /// For the loops of bytes: a row or column of up to 127 symmetric weights that add up to 1.
    static Terms in_fixed_point(Arena& arena, std::span<const float> weights, bool is_column) {
        const std::size_t radius = weights.size() / 2;
        const std::span fixed = arena.make<std::int16_t>(radius + 2);
        Terms terms;
        terms.places_ = arena.make<Place>(2 * radius + 2).data();
        terms.fixed_weights_ = fixed.data();
        terms.width_ = is_column ? 1 : too_large;
        terms.is_one_row_ = !is_column;
        std::fill(terms.ends_.begin() + 1, terms.ends_.end(), static_cast<Index>(radius) + 1);
        // Rounding the running sum keeps the total exact. The centre is a pair of itself, at half its weight.
        double sum = 0;
        for (std::size_t k = 0; k <= radius && !arena.is_full(); ++k) {
            const long before = std::lround(sum);
            sum = k == radius ? 0x1p14 : sum + 0x1p15 * weights[k];
            fixed[k] = static_cast<std::int16_t>(std::lround(sum) - before);
            terms.places_[2 * k] = terms.place_of(static_cast<Index>(k));
            terms.places_[2 * k + 1] = terms.place_of(static_cast<Index>(2 * radius - k));
        }
        return terms;
    }

    /// Of the weights.
    double total() const { return total_; }

    /// A long sum goes through the spare rows.
    void add_up(TapLoop loop, Index register_bytes, const SummedRows& to, Index count, TapRows from,
                const std::array<SummedRows, 2>& spare) const {
        std::array<const std::byte*, summed_rows + 1> registers{};
        for (Index k = 0; is_one_row_ && k < std::ssize(registers); ++k) {
            registers[static_cast<std::size_t>(k)] = from.rows[0] + k * register_bytes;
        }
        const bool has_twins = !is_one_row_ || twin_lag * from.step == register_bytes;
        from.rows = is_one_row_ ? registers.data() : from.rows;
        std::array<Tap, 2 * (most_at_once + 1)> taps;
        TapCall call{{}, {}, taps.data(), nullptr, fixed_weights_, {}, count, is_one_row_};
        for (Index start = 0, turn = 0; turn == 0 || start < ends_.back(); ++turn) {
            const Index end = end_of_part(start);
            std::transform(places_ + 2 * start, places_ + 2 * end, taps.begin(), [&](Place place) {
                return Tap{from.rows + place.row, from.offset + place.column * from.step};
            });
            std::transform(ends_.begin(), ends_.end(), call.ends.begin(),
                           [&](Index one) { return std::clamp(one, start, end) - start; });
            // Twins that share no registers are plain terms, in the same order.
            if (!has_twins) {
                call.ends[index_of(TermKind::twin_sums)] = 0;
                call.ends[index_of(TermKind::twin_singles)] = call.ends[index_of(TermKind::differences)];
            }
            call.weights = weights_ == nullptr ? nullptr : weights_ + start;
            call.carried = std::exchange(call.to, end == ends_.back() ? to : spare[static_cast<std::size_t>(turn % 2)]);
            loop(call);
            start = end;
        }
    }

private:
    /// A longer sum is added up in parts, which bounds its error and the rows in flight.
    static constexpr Index most_at_once = 64;
    /// The pixels between twins along a row: on AVX2, a register of floats.
    static constexpr Index twin_lag = 8;

    /// Counted from the mask's top left.
    struct Place {
        std::int32_t column;
        std::int32_t row;
    };

    static constexpr std::size_t index_of(TermKind kind) { return static_cast<std::size_t>(kind); }

    Place place_of(Index k) const {
        return {static_cast<std::int32_t>(k % width_), static_cast<std::int32_t>(k / width_)};
    }

    /// It never parts twins.
    Index end_of_part(Index start) const {
        const Index end = std::min(start + most_at_once, ends_.back());
        const Index singles = ends_[index_of(TermKind::differences)];
        return end > singles && end < ends_[index_of(TermKind::twin_singles)] ? end + (end - singles) % 2 : end;
    }

    /// Adds the terms of this kind that start at weight k, if there are any, and clears their weights.
    void take(TermKind kind, std::span<float> weights, Index k) {
        const Index last = std::ssize(weights) - 1;
        const bool is_twin = kind == TermKind::twin_sums || kind == TermKind::twin_singles;
        const bool is_single = kind >= TermKind::twin_singles;
        const Index twin = is_twin ? k + (is_one_row_ ? twin_lag : width_) : k;
        const auto at = [&](Index place) -> float& { return weights[static_cast<std::size_t>(place)]; };
        const auto fits = [&](Index one) {
            const float mirrored = kind == TermKind::differences ? -at(last - one) : at(last - one);
            return at(one) != 0 && (is_single || (2 * one != last && at(one) == mirrored));
        };
        if (twin > last || !fits(k) || !fits(twin) || (!is_single && k + twin == last)) {
            return;
        }
        for (const Index one : {k, twin}) {
            if (Index& end = ends_[index_of(kind)]; at(one) != 0) {
                const Index other = is_single ? one : last - one;
                places_[2 * end] = place_of(one);
                places_[2 * end + 1] = place_of(other);
                weights_[end++] = at(one);
                at(one) = at(other) = 0;
            }
        }
    }

    Place* places_ = nullptr;
    float* weights_ = nullptr;
    const std::int16_t* fixed_weights_ = nullptr;
    std::array<Index, term_kinds> ends_{};
    Index width_ = 1;
    bool is_one_row_ = false;
    double total_ = 0;
};

} // namespace weft::detail
