#pragma once

#include <weft/ops/elementwise/comparison.hpp>
#include <weft/ops/elementwise/extremes.hpp>
#include <weft/ops/elementwise/select.hpp>
#include <weft/simd/table.hpp>

namespace weft::detail::inline WEFT_ISA {

struct ByteLookup {
    simd::ByteTable entries;

    template <std::size_t N>
    WEFT_IN_LOOP Batch<std::uint8_t, N> operator()(const Batch<std::uint8_t, N>& x) const {
        return per_register([&](simd::Bytes indices) { return entries(indices); }, x);
    }
};

struct WideLookup {
    std::span<const std::int16_t> table;
    Index index_of_zero;
    Fault fault;

    template <std::size_t N>
    WEFT_IN_LOOP Batch<std::int16_t, N> operator()(const Batch<std::int16_t, N>& x,
                                                   const Batch<std::int16_t, N>& otherwise) const {
        if (fault) {
            return otherwise;
        }
        auto inside = weft::clamp(x, std::max<Index>(-index_of_zero, INT16_MIN),
                                  std::min<Index>(std::ssize(table) - 1 - index_of_zero, INT16_MAX));
        auto found =
            per_register([&](auto indices) { return simd::gather(table.data() + index_of_zero, indices); }, inside);
        return weft::select(inside == x, found, otherwise);
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// table[a]. The expression keeps a copy of the table; one without 256 entries fails `assign`.
template <ElementsAre<std::uint8_t> A>
constexpr auto lookup(const A& a, std::span<const std::uint8_t> table) {
    const detail::Fault misfit{"a u8 table's size is {}; wanted 256", {std::ssize(table)}};
    return detail::apply_operation(detail::checked(detail::ByteLookup{detail::simd::ByteTable(table)},
                                                   table.size() == 256 ? detail::Fault{} : misfit),
                                   a);
}

/// table[a + index_of_zero], or `otherwise` where that is outside the table, which the expression borrows.
template <ElementsAre<std::int16_t> A, class Otherwise>
    requires Integers<A, Otherwise> && std::same_as<detail::CommonElement<A, Otherwise>, std::int16_t>
constexpr auto lookup(const A& a, std::span<const std::int16_t> table, Index index_of_zero,
                      const Otherwise& otherwise) {
    const detail::Fault outside{"index_of_zero is {}; wanted an index of the table", {index_of_zero}};
    const bool is_inside = index_of_zero >= 0 && index_of_zero < std::ssize(table);
    return detail::apply_to_common(detail::WideLookup{table, index_of_zero, is_inside ? detail::Fault{} : outside}, a,
                                   otherwise);
}

/// A temporary table would be gone before the expression runs.
template <class A, std::ranges::contiguous_range Table, class Otherwise>
    requires(!detail::LastingRange<Table>)
void lookup(const A& a, Table&& table, Index index_of_zero, const Otherwise& otherwise) = delete;

} // namespace weft::inline WEFT_ISA
