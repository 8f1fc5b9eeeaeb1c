#include "../../facade/map_entry.hpp"
#include "../detection_tables.hpp"

#include <weft/engine/detection/decoding_loop.hpp>
#include <weft/engine/detection/region_loops.hpp>

namespace weft::detail {
namespace {

constexpr auto real_of = [](const MapSettings& settings, auto code) {
    return dequantize(code, settings.quantization[0].scale, settings.quantization[0].offset);
};

template <class To>
constexpr auto code_of = [](const MapSettings& settings, auto x) {
    return quantize<To>(x, settings.quantization[0].scale, settings.quantization[0].offset);
};

template <DataType Type>
constexpr CodeEntry codes_for{Type, row_loop_of<real_of, F32, Type>(), row_loop_of<code_of<Stored<Type>>, Type, F32>()};

} // namespace

WEFT_DEFINE_TABLE(DetectionTable, detection_table, decode_planes<>,
                  {pool_bins<BinRule::mean>, pool_bins<BinRule::greatest_sample>, pool_bins<BinRule::greatest_pixel>},
                  {codes_for<U8>, codes_for<S8>, codes_for<U16>, codes_for<S16>});

} // namespace weft::detail
