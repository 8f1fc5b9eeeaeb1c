#include "../colour_tables.hpp"

#include <weft/ops/colour/grey.hpp>

namespace weft::detail {
namespace {

/// Moves bytes, but for the mean of two rows of 4:2:2, which is rounded down as in ACL.
template <YuvFormat From, YuvFormat To>
struct Repack {
    static constexpr PlaneLayout to = layout_of(To);
    static constexpr PlaneLayout from = layout_of(From);

    explicit Repack(const ColourWeights& /*weights*/) {}

    WEFT_IN_LOOP void operator()(const BlockAddresses& result, const BlockAddresses& source) const {
        auto [luma, chroma] = load_pairs<From>(source);
        if constexpr (To == YuvFormat::yuv444) {
            simd::store(result[0], luma);
            simd::store(result[1], simd::repeated_parity<0>(chroma));
            simd::store(result[2], simd::repeated_parity<1>(chroma));
        } else {
            YuvPairs lower = load_pairs<From>(source, 1);
            store_pairs<To>(result, luma, from.y_shift == 1 ? chroma : simd::mean_rounded_down(chroma, lower.chroma));
            simd::store(result[3], lower.luma);
        }
    }
};

template <YuvFormat From, YuvFormat To>
constexpr const ColourLoop* repacking_loop() {
    if constexpr (From == To || From == YuvFormat::yuv444 || layout_of(To).count() == 1) {
        return nullptr;
    } else {
        return &colour_loop<Repack<From, To>>;
    }
}

constexpr auto repacking_loops = for_each_format(
    [](auto from) { return for_each_format([](auto to) { return repacking_loop<decltype(from)::value, to>(); }); });

} // namespace

WEFT_DEFINE_TABLE(YuvTable, rgb_to_yuv_table, for_each_format([](auto format) { return rgb_to_yuv_loops<format>; }));
WEFT_DEFINE_TABLE(RepackingTable, repacking_table, repacking_loops);
WEFT_DEFINE_TABLE(RgbTable, rgb_table, rgb_to_grey_loops<std::uint8_t>, reorder_loops<1>, reorder_loops<3>,
                  reorder_loops<4>);

} // namespace weft::detail
