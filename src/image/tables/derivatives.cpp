#include "filter_entry.hpp"

#include <weft/ops/image/derivatives.hpp>

namespace weft::detail {
namespace {

using enum GradientMask;

template <GradientMask Name, auto Weights>
constexpr std::array gradients{filter_entry<Gradient<Weights, Direction::x>>({Name, Direction::x}),
                               filter_entry<Gradient<Weights, Direction::y>>({Name, Direction::y}),
                               filter_entry<Gradient<Weights, Direction::both>>({Name, Direction::both})};

} // namespace

WEFT_DEFINE_ENTRIES(FilterTable, gradient_table,
                    joined(gradients<sobel3, sobel_weights<3>>, gradients<sobel5, sobel_weights<5>>,
                           gradients<sobel7, sobel_weights<7>>, gradients<GradientMask::scharr, scharr_weights>,
                           gradients<GradientMask::derivative, derivative_weights>));

} // namespace weft::detail
