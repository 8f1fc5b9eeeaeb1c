#include "filter_entry.hpp"

#include <weft/ops/image/morphology.hpp>
#include <weft/ops/image/rank_filters.hpp>

namespace weft::detail {
namespace {

using enum NonLinearFilterFunction;
using enum MatrixPattern;

template <std::size_t Size, MatrixPattern Pattern>
constexpr std::array functions{filter_entry<NonLinearFilter<Size, MEDIAN, Pattern>, Size>({Size, MEDIAN, Pattern}),
                               filter_entry<NonLinearFilter<Size, MIN, Pattern>, Size>({Size, MIN, Pattern}),
                               filter_entry<NonLinearFilter<Size, MAX, Pattern>, Size>({Size, MAX, Pattern})};

template <std::size_t Size>
constexpr auto patterns =
    joined(functions<Size, BOX>, functions<Size, CROSS>, functions<Size, DISK>, functions<Size, OTHER>);

} // namespace

WEFT_DEFINE_ENTRIES(FilterTable, dilate_table, numbered<SquareExtreme<false>>());
WEFT_DEFINE_ENTRIES(FilterTable, erode_table, numbered<SquareExtreme<true>>());
WEFT_DEFINE_ENTRIES(FilterTable, median_table, numbered<Median3x3>());
WEFT_DEFINE_ENTRIES(FilterTable, non_maxima_table,
                    std::array{filter_entry<NonMaxima<std::uint8_t>>(), filter_entry<NonMaxima<float>>()});
WEFT_DEFINE_ENTRIES(FilterTable, non_linear_table, joined(patterns<3>, patterns<5>));
WEFT_DEFINE_TABLE(MorphologyLoops, morphology_table, morphology_loops<std::uint8_t>);

} // namespace weft::detail
