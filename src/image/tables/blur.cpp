#include "../../facade/map_entry.hpp"
#include "filter_entry.hpp"

#include <weft/ops/image/adaptive_threshold.hpp>

namespace weft::detail {
namespace {

template <std::size_t Size>
constexpr std::array gaussians{filter_entry<Gaussian<Size, false>>({Size, false}),
                               filter_entry<Gaussian<Size, true>>({Size, true})};

constexpr auto thresholded_locally = [](const MapSettings& settings, auto image, auto mean) {
    return above_mean(image, mean, settings.a);
};

template <DataType... Types>
constexpr std::array local_thresholds{entry<thresholded_locally, U8, Types, Types>()...};

} // namespace

// The variant is whether it rounds to nearest, after a Gaussian's size.
WEFT_DEFINE_ENTRIES(FilterTable, box_table,
                    std::array{filter_entry<Box3x3<false>>(false), filter_entry<Box3x3<true>>(true)});
WEFT_DEFINE_ENTRIES(FilterTable, gaussian_table, joined(gaussians<3>, gaussians<5>));
WEFT_DEFINE_ENTRIES(MapTable, above_mean_table, local_thresholds<U8, U16, S16, F32>);

} // namespace weft::detail
