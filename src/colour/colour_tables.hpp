#pragma once

#include "../runtime/table.hpp"

#include <weft/engine/colour/mosaic.hpp>
#include <weft/engine/colour/stage.hpp>

// What the colour kernels and their tables agree on.
namespace weft::detail {

template <class Entry>
using ByYuvFormat = std::array<Entry, 6>;

/// {make(format)...} for every YuvFormat, as a std::integral_constant.
template <class Make>
constexpr auto for_each_format(const Make& make) {
    return generate_static<6>([&](auto format) {
        return make(std::integral_constant<YuvFormat, static_cast<YuvFormat>(decltype(format)::value)>());
    });
}

struct YuvTable {
    ByYuvFormat<ColourLoops> loops;
};

struct RepackingTable {
    /// From the first to the second; null where there is none.
    ByYuvFormat<ByYuvFormat<const ColourLoop*>> loops;
};

struct RgbTable {
    ColourLoops to_grey;
    ColourLoops from_grey;
    ColourLoops from_rgb;
    ColourLoops from_rgba;
};

struct DemosaicTable {
    MosaicLoops of_u8;
    MosaicLoops of_u16;
};

extern const PerIsa<YuvTable> yuv_to_rgb_table;
extern const PerIsa<YuvTable> rgb_to_yuv_table;
extern const PerIsa<RepackingTable> repacking_table;
extern const PerIsa<RgbTable> rgb_table;
extern const PerIsa<DemosaicTable> demosaic_table;

} // namespace weft::detail
