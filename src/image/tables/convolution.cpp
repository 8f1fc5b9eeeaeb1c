#include "filter_entry.hpp"

#include <weft/ops/image/convolution.hpp>

namespace weft::detail {

WEFT_DEFINE_TABLE(ConvolutionTable, convolution_table, convolution_loops<std::uint8_t>,
                  convolution_loops<std::int16_t>);

} // namespace weft::detail
