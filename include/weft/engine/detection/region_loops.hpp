#pragma once

#include <weft/engine/detection/regions.hpp>
#include <weft/simd/wide.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Vectors registers of a bin's channels, or the first `bytes` of one. Its loops are written out, since GCC keeps in
/// memory what nested lambdas capture.
template <std::size_t Vectors>
class BinChannels {
public:
    WEFT_IN_LOOP BinChannels(const std::byte* image, Index bytes) : image_(image), bytes_(bytes) {}

    template <BinRule Rule>
    WEFT_IN_LOOP void run(const Bin& rows, const Bin& columns, std::byte* to) const {
        Values values = Rule == BinRule::mean ? weighted(rows.taps, columns.taps) : greatest<Rule>(rows, columns);
#pragma GCC unroll 8
        for (std::size_t v = 0; v < Vectors; ++v) {
            simd::store_first(to + v * simd::wide_bytes, values[v], bytes_);
        }
    }

private:
    using Values = std::array<simd::WideFloats, Vectors>;

    WEFT_IN_LOOP static Values all(float value) {
        return generate<Vectors>([value](std::size_t /*v*/) { return simd::WideFloats(value); });
    }

    WEFT_IN_LOOP Values pixel(Index offset) const {
        return generate<Vectors>([first = image_ + offset, bytes = bytes_](std::size_t v) WEFT_IN_LOOP {
            return simd::load_first<float>(first + v * simd::wide_bytes, bytes);
        });
    }

    WEFT_IN_LOOP Values weighted(std::span<const BinTap> rows, std::span<const BinTap> columns) const {
        Values sums = all(0);
        for (const BinTap& row : rows) {
            for (const BinTap& column : columns) {
                simd::WideFloats weight(row.weight * column.weight);
                Values values = pixel(row.offset + column.offset);
#pragma GCC unroll 8
                for (std::size_t v = 0; v < Vectors; ++v) {
                    sums[v] = simd::multiply_add(values[v], weight, sums[v]);
                }
            }
        }
        return sums;
    }

    template <BinRule Rule>
    WEFT_IN_LOOP Values greatest(const Bin& rows, const Bin& columns) const {
        constexpr std::size_t taps = Rule == BinRule::greatest_pixel ? 1 : 2;
        const bool has_zero = rows.meets_zero || columns.meets_zero || rows.taps.empty() || columns.taps.empty();
        Values best = all(has_zero ? 0 : -Clamp::none);
        for (std::size_t y = 0; y < rows.taps.size(); y += taps) {
            for (std::size_t x = 0; x < columns.taps.size(); x += taps) {
                Values values = taps == 1 ? pixel(rows.taps[y].offset + columns.taps[x].offset)
                                          : weighted(rows.taps.subspan(y, taps), columns.taps.subspan(x, taps));
#pragma GCC unroll 8
                for (std::size_t v = 0; v < Vectors; ++v) {
                    best[v] = simd::maximum(best[v], values[v]);
                }
            }
        }
        return best;
    }

    const std::byte* image_;
    Index bytes_;
};

/// Takes the channels in the largest blocks that they fill. The last overlaps the one before.
template <BinRule Rule, std::size_t Vectors = Rule == BinRule::mean ? 8 : 4>
[[gnu::flatten]] void pool_bins(const BinRow& given) {
    constexpr Index block = Vectors * simd::wide_bytes;
    if constexpr (Vectors > 1) {
        if (given.bytes < block) {
            pool_bins<Rule, Vectors / 2>(given);
            return;
        }
    }
    const BinRow row = given;
    for (Index x = 0; const Bin& columns : row.columns) {
        for (Index next = 0; next < row.bytes; next += block) {
            const Index first = std::max<Index>(std::min(next, row.bytes - block), 0);
            BinChannels<Vectors>(row.image + first, Vectors > 1 ? simd::wide_bytes : row.bytes)
                .template run<Rule>(row.rows, columns, row.to.at(x) + first);
        }
        ++x;
    }
}

} // namespace weft::detail::inline WEFT_ISA
