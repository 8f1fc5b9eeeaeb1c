#pragma once

#include "../runtime/table.hpp"

#include <weft/core/histogram.hpp>
#include <weft/engine/reduce/axis.hpp>
#include <weft/engine/reduce/components.hpp>
#include <weft/engine/reduce/integral.hpp>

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

/// Calls what it is given with each of its runs.
using RunSource = FunctionRef<void(FunctionRef<void(const Runs&)>)>;

/// The statistics of one type.
struct StatisticsEntry {
    DataType type;
    ValueTotals (*sum)(RunSource);
    ValueTotals (*products)(RunSource);
    ValueTotals (*moments)(RunSource);
    std::uint64_t (*non_zeros)(RunSource);
    FoundRange (*range)(RunSource);
    /// Adds to a count for each bin, and to one more.
    void (*count_bins)(RunSource, const Binning&, std::uint64_t* counts);
    /// The byte offset of the first match, or the run's size.
    std::size_t (*find)(Run run, double value);
    ComponentFinder::Pack pack_non_zeros;
};

struct StatisticsTable {
    std::span<const StatisticsEntry> entries;
    IntegralLoop add_integral_row;
};

extern const PerIsa<ReductionTable> reduction_table;
extern const PerIsa<StatisticsTable> statistics_table;

} // namespace weft::detail
