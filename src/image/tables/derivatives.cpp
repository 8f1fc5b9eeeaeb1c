#include "filter_entry.hpp"

#include <weft/ops/image/derivatives.hpp>

namespace weft::detail {
namespace {

/// The variant is the Direction.
template <auto Weights>
constexpr auto gradients =
    numbered<Gradient<Weights, Direction::x>, Gradient<Weights, Direction::y>, Gradient<Weights, Direction::both>>();

} // namespace

WEFT_DEFINE_ENTRIES(FilterTable, sobel3_table, gradients<sobel_weights<3>>);
WEFT_DEFINE_ENTRIES(FilterTable, sobel5_table, gradients<sobel_weights<5>>);
WEFT_DEFINE_ENTRIES(FilterTable, sobel7_table, gradients<sobel_weights<7>>);
WEFT_DEFINE_ENTRIES(FilterTable, scharr_table, gradients<scharr_weights>);
WEFT_DEFINE_ENTRIES(FilterTable, derivative_table, gradients<derivative_weights>);

} // namespace weft::detail
