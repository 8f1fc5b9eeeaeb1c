#include "filter_entry.hpp"

#include <weft/ops/image/blur.hpp>

namespace weft::detail {

// The variant is the RoundingPolicy.
WEFT_DEFINE_ENTRIES(FilterTable, box_table, numbered<Box3x3<false>, Box3x3<true>>());
WEFT_DEFINE_ENTRIES(FilterTable, gaussian3_table, numbered<Gaussian<3, false>, Gaussian<3, true>>());
WEFT_DEFINE_ENTRIES(FilterTable, gaussian5_table, numbered<Gaussian<5, false>, Gaussian<5, true>>());

} // namespace weft::detail
