#pragma once

#include "../facade/job.hpp"
#include "filter_table.hpp"

#include <weft/kernels/image/filters.hpp>

namespace weft::detail {

/// The entry of a variant that takes the input's type.
const FilterEntry& find_filter(const FilterTables& table, Variant variant, const ITensorInfo* input);

inline void check_mode(BorderMode mode) {
    check_option("mode", mode, {"UNDEFINED", "CONSTANT", "REPLICATE", "REFLECT_101"});
}

void check_truncates(RoundingPolicy rounding);

/// `passes` point into `owner`, which the job keeps.
Prepared make_filter_job(std::vector<Parameter> outputs, const ITensorInfo& input, const Border& border,
                         const Passes& passes, std::shared_ptr<const void> owner);

/// For one pass of a square mask, which may read `chosen`.
Prepared make_filter_job(std::vector<Parameter> outputs, const ITensorInfo& input, const Border& border,
                         const FilterEntry& entry, std::uint32_t chosen = 0);

} // namespace weft::detail
