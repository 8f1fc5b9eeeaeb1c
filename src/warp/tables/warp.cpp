#include "../warp_table.hpp"

#include <weft/engine/warp/locate.hpp>
#include <weft/engine/warp/sample.hpp>

namespace weft::detail {

WEFT_DEFINE_TABLE(WarpTable, warp_table, warp_locator<MatrixSource<2>>, warp_locator<MatrixSource<3>>,
                  warp_locator<MapSource>,
                  {warp_samplers<std::uint8_t>, warp_samplers<std::uint16_t>, warp_samplers<float>});

} // namespace weft::detail
