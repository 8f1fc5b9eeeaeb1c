#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace weft {

/// Every extent, coordinate, stride and offset.
using Index = std::int64_t;

namespace detail {

__extension__ using Int128 = __int128;

/// Where the saturating helpers stop. No valid size reaches it.
inline constexpr Index too_large = std::numeric_limits<Index>::max();

/// For non-negative operands.
constexpr Index saturating_product(Index a, Index b) {
    Index product = 0;
    return __builtin_mul_overflow(a, b, &product) ? too_large : product;
}

/// For non-negative operands.
constexpr Index saturating_sum(Index a, Index b) {
    Index sum = 0;
    return __builtin_add_overflow(a, b, &sum) ? too_large : sum;
}

/// For values that are checked later: an overflow here must not be undefined.
constexpr Index wrapping_product(Index a, Index b) {
    return static_cast<Index>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
}

constexpr Index saturating_index(std::size_t size) {
    return static_cast<Index>(std::min<std::size_t>(size, too_large));
}

constexpr Index magnitude_of(Index value) { return value < 0 ? -std::max(value, -too_large) : value; }

/// Saturates, either way.
constexpr Index stride_in_bytes(Index elements, Index element_size) {
    const Index bytes = saturating_product(magnitude_of(elements), element_size);
    return elements < 0 ? -bytes : bytes;
}

constexpr Index divide_rounding_up(Index value, Index divisor) {
    return value / divisor + (value % divisor > 0 ? 1 : 0);
}

constexpr bool has_bit(std::uint64_t bits, std::size_t place) { return place < 64 && ((bits >> place) & 1U) != 0; }

constexpr Index round_up(Index value, Index multiple) { return divide_rounding_up(value, multiple) * multiple; }

template <std::size_t Count>
constexpr std::array<Index, Count> filled(Index value) {
    std::array<Index, Count> values{};
    values.fill(value);
    return values;
}

/// Saturates.
template <std::size_t Rank>
constexpr Index element_count(const std::array<Index, Rank>& extents) {
    Index count = 1;
    for (const Index extent : extents) {
        count = saturating_product(count, extent);
    }
    return count;
}

/// The indices 0 to count - 1 by rising key, equal keys in order. An insertion sort: there are only a few axes.
template <std::size_t Capacity, class Key>
constexpr std::array<std::size_t, Capacity> order_by(std::size_t count, Key key) {
    std::array<std::size_t, Capacity> order{};
    for (std::size_t next = 0; next < Capacity; ++next) {
        std::size_t place = next;
        for (; next < count && place > 0 && key(next) < key(order[place - 1]); --place) {
            order[place] = order[place - 1];
        }
        order[place] = next;
    }
    return order;
}

} // namespace detail
} // namespace weft
