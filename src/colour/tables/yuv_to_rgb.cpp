#include "../colour_tables.hpp"

#include <weft/ops/colour/yuv_conversions.hpp>

namespace weft::detail {

WEFT_DEFINE_TABLE(YuvTable, yuv_to_rgb_table, for_each_format([](auto format) { return yuv_to_rgb_loops<format>; }));

} // namespace weft::detail
