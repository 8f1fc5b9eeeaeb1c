#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/engine/strip/strip.hpp>

// A mask of weights as the terms of a sum.
namespace weft::detail {

/// Counted from the mask's top left.
struct TapPlace {
    std::int32_t column;
    std::int32_t row;
};

/// Taps that mirror each other with equal or opposite weights make one term, so a flat image has a gradient of exactly
/// 0. The outer ones come first, since they tend to be small. A weight of 0 reads nothing.
class Terms {
public:
    /// A longer sum is added up in parts, which bounds its error and the rows in flight.
    static constexpr Index most_at_once = 64;

    Terms() = default;

    /// weight_at(k) counts row by row. The memory that it takes depends on the sides alone.
    Terms(Arena& arena, MaskSize sides, FunctionRef<float(Index)> weight_at) {
        const Index count = sides.width * sides.height;
        const std::span places = arena.make<TapPlace>(2 * static_cast<std::size_t>(count));
        const std::span weights = arena.make<float>(static_cast<std::size_t>(count));
        std::size_t next = 0;
        const auto add = [&](float weight, Index first, Index second) {
            if (weight != 0) {
                places[2 * next] = place_of(first, sides.width);
                places[2 * next + 1] = place_of(second, sides.width);
                weights[next++] = weight;
            }
        };
        for (std::size_t kind = 0; kind < ends_.size() && !arena.is_full(); ++kind) {
            for (Index low = 0, high = count - 1; low <= high; ++low, --high) {
                const float first = weight_at(low);
                const float last = low < high ? weight_at(high) : 0;
                total_ += kind == 0 ? double{first} + last : 0;
                if (kind == kind_of(first, last)) {
                    add(first, low, high);
                    add(kind == singles ? last : 0, high, high);
                }
            }
            ends_[kind] = static_cast<Index>(next);
        }
        places_ = places.data();
        weights_ = weights.data();
    }

    /// For the loops of bytes: a row or column of symmetric weights that add up to 1, of radius below most_at_once.
    static Terms in_fixed_point(Arena& arena, std::span<const float> weights, bool is_column) {
        const std::size_t radius = weights.size() / 2;
        const std::span places = arena.make<TapPlace>(2 * radius + 2);
        const std::span fixed = arena.make<std::int16_t>(radius + 2);
        // Rounding the running sum keeps the total exact. The centre is a pair of itself, at half its weight.
        double sum = 0;
        for (std::size_t k = 0; k <= radius && !arena.is_full(); ++k) {
            const long before = std::lround(sum);
            sum = k == radius ? 0x1p14 : sum + 0x1p15 * weights[k];
            fixed[k] = static_cast<std::int16_t>(std::lround(sum) - before);
            places[2 * k] = place_of(static_cast<Index>(k), is_column ? 1 : too_large);
            places[2 * k + 1] = place_of(static_cast<Index>(2 * radius - k), is_column ? 1 : too_large);
        }
        Terms terms;
        terms.places_ = places.data();
        terms.fixed_weights_ = fixed.data();
        terms.ends_.fill(static_cast<Index>(radius) + 1);
        return terms;
    }

    /// Of the weights.
    double total() const { return total_; }

    /// The taps of a row start `offset` bytes into it, and are `step` apart. It may use two spare lines.
    void add_up(TapLoop loop, std::byte* to, Index count, const std::byte* const* rows, Index offset, Index step,
                const std::array<std::byte*, 2>& spare) const {
        std::array<const std::byte*, 2 * most_at_once> taps;
        TapCall call{nullptr, taps.data(), weights_, fixed_weights_, {}, nullptr, count};
        for (Index start = 0;; start += most_at_once) {
            const Index length = std::min(ends_.back() - start, most_at_once);
            std::transform(places_ + 2 * start, places_ + 2 * (start + length), taps.begin(),
                           [&](TapPlace place) { return rows[place.row] + (offset + place.column * step); });
            for (std::size_t kind = 0; kind < ends_.size(); ++kind) {
                call.ends[kind] = std::clamp<Index>(ends_[kind] - start, 0, length);
            }
            const bool is_last = start + length == ends_.back();
            call.carried = call.to;
            call.to = is_last ? to : spare[call.to == spare[0] ? 1 : 0];
            loop(call);
            if (is_last) {
                return;
            }
            call.weights += most_at_once;
        }
    }

private:
    /// The kinds are in the order of TapCall::ends.
    static constexpr std::size_t singles = 2;

    static std::size_t kind_of(float first, float last) { return first == last ? 0 : first == -last ? 1 : singles; }

    static TapPlace place_of(Index k, Index width) {
        return {static_cast<std::int32_t>(k % width), static_cast<std::int32_t>(k / width)};
    }

    const TapPlace* places_ = nullptr;
    const float* weights_ = nullptr;
    const std::int16_t* fixed_weights_ = nullptr;
    std::array<Index, 3> ends_{};
    double total_ = 0;
};

} // namespace weft::detail
