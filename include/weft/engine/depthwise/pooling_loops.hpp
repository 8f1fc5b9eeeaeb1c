#pragma once

#include <weft/engine/depthwise/loops.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Writes the index of each window's first maximum, row by row, or of its first NaN.
template <class = void>
[[gnu::flatten]] void find_greatest(const ChannelRow& given) {
    using namespace simd;
    using Indices = WideVectorOf<std::uint32_t>::type;
    const ChannelRow row = given;
    const auto [per_channel, per_pixel, per_row] = row.index_steps;
    Indices lanes{};
    for (std::uint32_t lane = 0; lane < wide_lanes; ++lane) {
        lanes[lane] = lane * per_channel;
    }
    for (Index x = row.outputs.start; x < row.outputs.end; ++x) {
        const Interval taps = row.x.taps_inside(x);
        const Index first = row.x.first(x) + taps.start * row.x.dilation;
        for (Index offset = 0; offset < row.bytes; offset += wide_bytes) {
            const std::byte* const corner = row.from + first * row.pixel_step + offset;
            auto greatest = lanes_as<float>(load_first<float>(corner, row.bytes - offset));
            Indices place{};
            for (Index y = 0; y < row.height; ++y) {
                for (Index tap = y == 0 ? 1 : 0; tap < taps.size(); ++tap) {
                    auto value = lanes_as<float>(
                        load_first<float>(corner + y * row.row_step + tap * row.tap_step, row.bytes - offset));
                    auto wins = ~(value <= greatest) & (greatest == greatest); // NOLINT(misc-redundant-expression)
                    greatest = wins ? value : greatest;
                    place = wins
                                ? Indices{} + static_cast<std::uint32_t>(y * per_row + tap * row.x.dilation * per_pixel)
                                : place;
                }
            }
            place += lanes + static_cast<std::uint32_t>(row.first_index + first * per_pixel + offset / 4 * per_channel);
            store_first(row.to.at(x - row.outputs.start) + offset, as_wide<std::uint32_t>(place), row.bytes - offset);
        }
    }
}

template <PoolingRule Rule>
inline constexpr auto pooling_loops_of = [] {
    using enum PoolingRule;
    if constexpr (Rule == index_of_greatest) {
        return std::array{ChannelLoop{find_greatest<>}};
    } else if constexpr (Rule == squares) {
        return std::array{channel_loop<SumRule<true>>};
    } else if constexpr (Rule == greatest_u8 || Rule == greatest_s8) {
        return std::array{
            channel_loop<GreatestRule<std::conditional_t<Rule == greatest_u8, std::uint8_t, std::int8_t>>>};
    } else {
        using Arithmetic = std::conditional_t<Rule == sum, SumRule<false>, GreatestRule<float>>;
        return std::array{channel_loop<Arithmetic, 3, 1>, channel_loop<Arithmetic, 3, 2>, channel_loop<Arithmetic>};
    }
}();

template <PoolingRule Rule>
inline constexpr PoolingLoops pooling_loops{simd::wide_bytes, pooling_loops_of<Rule>,
                                            Rule != PoolingRule::index_of_greatest};

} // namespace weft::detail::inline WEFT_ISA
