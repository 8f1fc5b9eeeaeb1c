#include "filter_entry.hpp"

#include <weft/ops/image/convolution.hpp>

namespace weft::detail {
namespace {

using std::int16_t, std::int32_t, std::uint8_t;

/// In the order of ConvolutionLoops.
template <class Out>
constexpr auto into = numbered<Convolver<uint8_t, int16_t, Out>, Convolver<uint8_t, int32_t, Out>,
                               Convolver<uint8_t, int16_t, int16_t>, Convolver<int16_t, int32_t, Out>>();

} // namespace

WEFT_DEFINE_ENTRIES(FilterTable, convolution_table, joined(into<uint8_t>, into<int16_t>));

} // namespace weft::detail
