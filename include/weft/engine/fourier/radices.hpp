#pragma once

#include <weft/engine/fourier/calls.hpp>

#include <bit>
#include <span>

// How a length is cut into passes. That decides the bits, so it depends on nothing but the length.
namespace weft::detail {

/// The most lanes of any instruction set.
inline constexpr Index most_fourier_lanes = 8;

/// Whether passes take a length. A large radix costs its square, which pays only where it fills the lanes.
constexpr bool is_smooth(Index length) {
    Index rest = length;
    for (Index factor = 2; factor <= largest_radix && (factor <= 31 || factor * 4 <= length); ++factor) {
        while (rest % factor == 0) {
            rest /= factor;
        }
    }
    return rest == 1;
}

struct Radices {
    std::array<Index, 32> list{};
    std::size_t count = 0;

    /// Those of a smooth length. Large ones come last, since the last pass has no twiddles.
    constexpr void append(Index length) {
        const std::size_t first = count;
        for (Index radix = 3; radix <= largest_radix; radix += 2) {
            for (; length % radix == 0; length /= radix) {
                list[count++] = radix;
            }
        }
        for (; length > 1; length /= list[count++]) {
            list[count] = length == 16 ? 4 : std::min<Index>(length, 8);
        }
        std::ranges::sort(std::span(list).first(count).subspan(first));
    }

    constexpr Index product(std::size_t first, std::size_t end) const {
        Index all = 1;
        for (; first < end; ++first) {
            all *= list[first];
        }
        return all;
    }

    /// Where the passes from `first` to before `end` leave their result k.
    constexpr Index place_of(Index k, std::size_t first, std::size_t end) const {
        Index place = 0;
        for (; first < end; k /= list[first++]) {
            place = place * list[first] + k % list[first];
        }
        return place;
    }
};

/// A line is taken as a matrix of so many rows: its lanes run first along the rows, and then across them. This is the
/// count that wastes the fewest lanes, or 1 if the line is too short.
constexpr Index rows_for(Index length) {
    const auto weight = [](Index count) {
        return Index(std::bit_width(static_cast<std::uint64_t>(count * count - 1)));
    };
    Index best = 1;
    Index least = too_large;
    for (Index rows = most_fourier_lanes; rows <= largest_radix && rows < length; ++rows) {
        const Index columns = length / rows;
        const Index cost = round_up(columns, most_fourier_lanes) * rows * weight(rows) +
                           round_up(rows, most_fourier_lanes) * columns * weight(columns);
        if (rows * columns == length && cost < least - least / 16) {
            best = rows;
            least = cost;
        }
    }
    return best;
}

/// The least of some fast lengths that is no less than `least`.
constexpr Index fast_length_from(Index least) {
    Index best = too_large;
    for (const Index odd : {1, 3, 5, 7}) {
        const auto twos = std::bit_ceil(static_cast<std::uint64_t>(divide_rounding_up(least, odd)));
        best = std::min(best, odd * std::max(static_cast<Index>(twos), most_fourier_lanes));
    }
    return best;
}

} // namespace weft::detail
