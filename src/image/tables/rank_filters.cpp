#include "filter_entry.hpp"

#include <weft/ops/image/rank_filters.hpp>

namespace weft::detail {
namespace {

using enum NonLinearFilterFunction;
using enum MatrixPattern;
using std::int16_t, std::uint16_t, std::uint8_t;

template <class T, std::size_t Size, MatrixPattern Pattern, NonLinearFilterFunction... Functions>
constexpr std::array functions{
    filter_entry<NonLinearFilter<T, Size, Functions, Pattern>, Size>({Size, Functions, Pattern})...};

template <std::size_t Size, MatrixPattern... Patterns>
constexpr auto of_bytes = joined(functions<uint8_t, Size, Patterns, MEDIAN, MIN, MAX>...);

/// OTHER serves the patterns that are left out.
template <class T>
constexpr auto medians =
    joined(functions<T, 3, BOX, MEDIAN>, functions<T, 3, OTHER, MEDIAN>, functions<T, 5, OTHER, MEDIAN>);

} // namespace

WEFT_DEFINE_ENTRIES(FilterTable, non_maxima_table,
                    std::array{filter_entry<NonMaxima<uint8_t>>(), filter_entry<NonMaxima<uint16_t>>(),
                               filter_entry<NonMaxima<int16_t>>(), filter_entry<NonMaxima<float>>()});
WEFT_DEFINE_ENTRIES(FilterTable, non_linear_table,
                    joined(of_bytes<3, BOX, CROSS, DISK, OTHER>, of_bytes<5, BOX, CROSS, DISK, OTHER>,
                           medians<uint16_t>, medians<int16_t>, medians<float>));
WEFT_DEFINE_TABLE(MorphologyTable, morphology_table,
                  {morphology_loops<uint8_t>, morphology_loops<uint16_t>, morphology_loops<int16_t>,
                   morphology_loops<float>});

} // namespace weft::detail
