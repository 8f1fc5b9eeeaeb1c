#pragma once

#include "../facade/table.hpp"

#include <weft/core/statistics.hpp>
#include <weft/engine/reduce/axis.hpp>
#include <weft/engine/reduce/integral.hpp>
#include <weft/engine/reduce/runs.hpp>

// What the reducing kernels and their tables agree on.
namespace weft::detail {

struct ReductionEntry {
    ReductionOperation operation;
    DataType input;
    DataType output;
    ReductionLoop loop;
};

struct ReductionTable {
    std::span<const ReductionEntry> entries;
};

/// The search of one type, whose values all fit a float.
struct ExtremesEntry {
    DataType type;
    Extremes<float> (*range_of)(Run run);
    /// The byte offset of the first match, or the run's size.
    std::size_t (*find)(Run run, float value);
};

struct StatisticsTable {
    std::int64_t (*sum_of_u8)(Run run);
    std::int64_t (*sum_of_s8)(Run run);
    std::uint64_t (*non_zeros_in)(std::span<const std::uint8_t> run);
    std::array<std::uint64_t, 2> (*moments_of)(std::span<const std::uint8_t> run);
    std::array<ExtremesEntry, 3> extremes;
    IntegralLoop add_integral_row;
};

extern const PerIsa<ReductionTable> reduction_table;
extern const PerIsa<StatisticsTable> statistics_table;

} // namespace weft::detail
