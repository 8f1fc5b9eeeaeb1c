#pragma once

#include "table.hpp"

#include <weft/core/data_type.hpp>
#include <weft/core/image_options.hpp>
#include <weft/core/statistics.hpp>
#include <weft/engine/reduce/axis.hpp>
#include <weft/engine/reduce/integral.hpp>
#include <weft/engine/stencil/pass.hpp>

// What the image kernels and their tables agree on. Loops get their copies from the copy engine's table.
namespace weft::detail {

struct FilterEntry {
    int variant;
    DataType input;
    DataType output;
    /// The side of its mask; 0 if the kernel is given that.
    Index size;
    StencilLoop loop;
};

/// Each table says what its variants are.
struct FilterTable {
    std::span<const FilterEntry> entries;
};

constexpr int non_linear_variant(std::size_t size, NonLinearFilterFunction function, MatrixPattern pattern) {
    return static_cast<int>(size) * 100 + static_cast<int>(function) * 10 + static_cast<int>(pattern);
}

struct ReductionEntry {
    ReductionOperation operation;
    DataType input;
    DataType output;
    ReductionLoop loop;
};

struct ReductionTable {
    std::span<const ReductionEntry> entries;
};

using Run = std::span<const std::byte>;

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

extern const PerIsa<FilterTable> convolution_table, morphology_table, non_linear_table;
extern const PerIsa<ReductionTable> reduction_table;
extern const PerIsa<StatisticsTable> statistics_table;

} // namespace weft::detail
