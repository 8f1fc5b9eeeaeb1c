#pragma once

#include <weft/engine/strip/strip.hpp>

#include <numeric>

// A mask of weights as the terms of a sum.
namespace weft::detail {

/// Taps that mirror each other with equal or opposite weights make one term, so a flat image has a gradient of exactly
/// 0. A weight of 0 reads nothing. The order of the terms depends on the weights alone.
class Terms {
public:
    /// The pixels between twins along a row: on AVX2, a register of floats.
    static constexpr Index twin_lag = 8;

    Terms() = default;

    /// It uses up `mask`, which is row by row, for sums in type `work`. The memory that it takes depends on the size of
    /// that alone.
    Terms(Arena& arena, std::span<float> mask, Index width, bool goes_down, DataType work)
        : places(arena.make<TapPlace>(2 * mask.size()).data()), weights(arena.make<std::uint32_t>(mask.size()).data()),
          total(std::accumulate(mask.begin(), mask.end(), 0.0)), is_column(goes_down), width_(width), work_(work) {
        for (std::size_t kind = 0; kind < term_kinds && !arena.is_full(); ++kind) {
            ends[kind] = kind == 0 ? 0 : ends[kind - 1];
            for (Index k = 0; k < std::ssize(mask); ++k) {
                take(static_cast<TermKind>(kind), mask, k);
            }
        }
    }

    Index count() const { return ends.back(); }

    /// Two for each term.
    TapPlace* places = nullptr;
    /// As in a TapCall.
    std::uint32_t* weights = nullptr;
    std::array<Index, term_kinds> ends{};
    /// Of the mask.
    double total = 0;
    /// Whether they are for a loop that goes down.
    bool is_column = false;

private:
    TapPlace place_of(Index k) const {
        return {static_cast<std::int32_t>(k % width_), static_cast<std::int32_t>(k / width_)};
    }

    /// In 16 bits a single tap is added to itself, so that a weight of nearly 1 fits.
    std::uint32_t bits_of(float weight, bool is_single) const {
        if (work_ == DataType::S16) {
            return 0x10001 *
                   static_cast<std::uint32_t>(std::min(is_single ? weight / 2 : weight, float{INT16_MAX / 2}));
        }
        return work_ == DataType::S32 ? static_cast<std::uint32_t>(static_cast<std::int32_t>(weight))
                                      : std::bit_cast<std::uint32_t>(weight);
    }

    /// Adds the terms of this kind that start at weight k, if there are any, and clears their weights.
    void take(TermKind kind, std::span<float> mask, Index k) {
        const Index last = std::ssize(mask) - 1;
        const bool is_single = kind >= TermKind::twin_singles;
        const bool is_twin = kind == TermKind::twin_sums || kind == TermKind::twin_singles;
        const Index lag = (is_column ? 1 : twin_lag) * (is_twin ? 1 : 0);
        const auto at = [&](Index place) -> float& { return mask[static_cast<std::size_t>(place)]; };
        const auto fits = [&](Index one) {
            const float mirrored = kind == TermKind::differences ? -at(last - one) : at(last - one);
            return at(one) != 0 && (is_single || (2 * one != last && at(one) == mirrored));
        };
        if ((is_column ? k + lag > last : k % width_ + lag >= width_) || !fits(k) || !fits(k + lag) ||
            (!is_single && 2 * k + lag == last)) {
            return;
        }
        for (const Index one : {k, k + lag}) {
            if (Index& end = ends[static_cast<std::size_t>(kind)]; at(one) != 0) {
                const Index other = is_single ? one : last - one;
                places[2 * end] = place_of(one);
                places[2 * end + 1] = place_of(other);
                weights[end++] = bits_of(at(one), is_single);
                at(one) = at(other) = 0;
            }
        }
    }

    Index width_ = 1;
    DataType work_ = DataType::F32;
};

/// Adds up terms on row after row of a strip.
class TermSum {
public:
    using Rows = std::array<std::byte*, 2>;

    /// The taps of a row start `offset` bytes into it, and are `step` apart. A long sum goes through the spare lines.
    void start(const Terms& terms, TapLoop loop, Index count, Index offset, Index step,
               const std::array<Rows, 2>& spare) {
        terms_ = &terms;
        loop_ = loop;
        offset_ = offset;
        step_ = step;
        spare_ = spare;
        call_ = {{}, {}, nullptr, terms.places, terms.weights, terms.ends, Terms::twin_lag * step, count, nullptr};
    }

    /// `rows` are from the mask's top on.
    void write(const Rows& to, const std::byte* const* rows, const std::byte* wanted_soon = nullptr) {
        call_.wanted_soon = wanted_soon;
        if (terms_->count() > most_at_once) {
            write_in_parts(to, rows);
            return;
        }
        bind(rows, terms_->count());
        call_.to = to;
        loop_(call_);
    }

private:
    /// A longer sum is added up in parts, which bounds its error and the rows in flight.
    static constexpr Index most_at_once = 64;

    void bind(const std::byte* const* rows, Index count) {
        call_.rows = terms_->is_column ? rows : taps_.data();
        std::transform(call_.places, call_.places + (terms_->is_column ? 0 : 2 * count), taps_.begin(),
                       [rows, offset = offset_, step = step_](TapPlace place) {
                           return rows[place.row] + (offset + place.column * step);
                       });
    }

    void write_in_parts(const Rows& to, const std::byte* const* rows) {
        const std::array<Index, term_kinds>& ends = terms_->ends;
        const Index twins_start = ends[static_cast<std::size_t>(TermKind::differences)];
        const Index twins_end = ends[static_cast<std::size_t>(TermKind::twin_singles)];
        call_.to = {};
        for (Index start = 0; start < ends.back(); std::swap(spare_[0], spare_[1])) {
            Index end = std::min(start + most_at_once, ends.back());
            end -= end > twins_start && end < twins_end ? (end - twins_start) % 2 : 0;
            call_.places = terms_->places + 2 * start;
            call_.weights = terms_->weights + start;
            bind(rows, end - start);
            std::ranges::transform(ends, call_.ends.begin(),
                                   [&](Index one) { return std::clamp(one, start, end) - start; });
            call_.carried = std::exchange(call_.to, end == ends.back() ? to : spare_[0]);
            loop_(call_);
            start = end;
        }
    }

    const Terms* terms_;
    TapLoop loop_;
    Index offset_;
    Index step_;
    std::array<Rows, 2> spare_;
    TapCall call_;
    std::array<const std::byte*, 2 * most_at_once> taps_;
};

} // namespace weft::detail
