#pragma once

#include "image_job.hpp"

#include <weft/kernels/image/filters.hpp>

namespace weft::detail {

/// The entry's loop, with its copies.
StencilLoop loop_of(const FilterEntry& entry);

template <std::size_t Count>
std::array<StencilLoop, Count> loops_of(std::span<const FilterEntry> entries) {
    std::array<StencilLoop, Count> loops{};
    std::ranges::transform(entries.first(Count), loops.begin(), loop_of);
    return loops;
}

/// The entry of a variant that takes the input's type.
const FilterEntry& find_filter(const FilterTables& table, int variant, const ITensorInfo* input);

void check_truncates(RoundingPolicy rounding);

/// `passes` point into `owner`, which the job keeps.
Prepared make_filter_job(std::vector<Parameter> outputs, const ITensorInfo& input, const Border& border,
                         const Passes& passes, std::shared_ptr<const void> owner);

/// For one pass of a square mask, which may read `chosen`.
Prepared make_filter_job(std::vector<Parameter> outputs, const ITensorInfo& input, const Border& border,
                         const FilterEntry& entry, Index size, std::uint32_t chosen = 0);

} // namespace weft::detail
