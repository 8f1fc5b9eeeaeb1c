#pragma once

#include <weft/engine/resize/weighted_sum.hpp>
#include <weft/simd/resampling.hpp>

// The first pass of a resize by weights: input rows of any type to one row of floats, or from bytes to fixed point.
namespace weft::detail::inline WEFT_ISA {

/// The elements that go down at a time.
inline constexpr Index down_vector = simd::register_bytes;

/// `from` is in the sample's first row.
struct DownRow {
    std::byte* to;
    const std::byte* from;
    Index pitch;
    Index length;
    /// From a tap to the same one of the next output row.
    Index ahead = 0;

    /// Rows are read in bursts, which the processor does not see coming, so this fetches for the next.
    template <class T>
    WEFT_IN_LOOP const std::byte* tap_at(const std::byte* first, Index tap) const {
        const std::byte* const at = first + tap * pitch;
        __builtin_prefetch(at + ahead, 0, 2);
        if constexpr (down_vector * sizeof(T) > simd::cache_line_bytes) {
            __builtin_prefetch(at + ahead + simd::cache_line_bytes, 0, 2);
        }
        return at;
    }

    /// Calls body(where to store, where to read) for vectors that cover the row. The last overlaps the one before.
    template <class T, class Weighed = float, class Body>
    WEFT_IN_LOOP void for_each_vector(const Body& body) const {
        for (Index start = 0, last = length - down_vector;; start = std::min(start + down_vector, last)) {
            body(to + start * Index{sizeof(Weighed)}, from + start * Index{sizeof(T)});
            if (start >= last) {
                return;
            }
        }
    }
};

template <class T>
WEFT_IN_LOOP inline FloatRegisters<4> load_as_floats(const std::byte* from) {
    auto values = convert<float>(load_batch<T, down_vector>(from));
    return generate<4>([&](std::size_t i) { return values.registers[i]; });
}

/// For any sample and length.
template <class T, bool KeepsFlat>
[[gnu::flatten, gnu::noinline]] void weigh_any_down(DownRow row, Sample sample, float constant) {
    std::array<std::byte, down_vector * sizeof(T)> few{};
    row.for_each_vector<T>([&](std::byte* to, const std::byte* first) WEFT_IN_LOOP {
        store_floats(to, weigh_any<4, KeepsFlat>(sample, constant, [&](Index tap) WEFT_IN_LOOP {
                         const std::byte* from = first + tap * row.pitch;
                         if (row.length < down_vector) [[unlikely]] {
                             std::memcpy(few.data(), from, static_cast<std::size_t>(row.length) * sizeof(T));
                             from = few.data();
                         }
                         return load_as_floats<T>(from);
                     }));
    });
}

template <class T, bool KeepsFlat>
[[gnu::flatten, gnu::noinline]] void weigh_plain_down(DownRow row, Sample sample) {
    with_tap_count(sample.count, [&](auto count) WEFT_IN_LOOP {
        row.for_each_vector<T>([&](std::byte* to, const std::byte* from) WEFT_IN_LOOP {
            store_floats(to, weigh_plain<4, KeepsFlat>(sample.weights, count, [&](Index tap) WEFT_IN_LOOP {
                             return load_as_floats<T>(row.tap_at<T>(from, tap));
                         }));
        });
    });
}

/// Bytes go down in integers, two taps to a multiplication on x86. It writes 16-bit values.
template <class T>
[[gnu::flatten, gnu::noinline]] void weigh_bytes_down(DownRow row, const std::int16_t* weights, Index taps) {
    std::array<std::byte, most_plain_taps * down_vector> few;
    if (row.length < down_vector) {
        for (Index tap = 0; tap < taps; ++tap) {
            std::memcpy(few.data() + tap * down_vector, row.from + tap * row.pitch,
                        static_cast<std::size_t>(row.length));
        }
        row = {row.to, few.data(), down_vector, down_vector};
    }
    with_tap_count(taps, [&](auto count) WEFT_IN_LOOP {
        row.for_each_vector<T, std::int16_t>([&](std::byte* to, const std::byte* from) WEFT_IN_LOOP {
            simd::RowSums<T, fixed_weight_bits> sums;
            const auto at = [&](Index tap) WEFT_IN_LOOP { return simd::load<T>(row.tap_at<T>(from, tap)); };
            for_taps<0, 2>(count, [&](Index pair) WEFT_IN_LOOP {
                sums.template add<true>(at(2 * pair), at(2 * pair + 1), weights + 2 * pair);
            });
            if (count % 2 != 0) {
                sums.template add<false>(at(count - 1), at(count - 1), weights + count - 1);
            }
            store_batch(to, sums.narrowed());
        });
    });
}

/// `row.from` is in the image's row 0.
template <class In, bool KeepsFlat>
void weigh_row_down(const WeightTables& tables, DownRow row, Index y, float constant) {
    const Sample& sample = tables.rows[static_cast<std::size_t>(y)];
    row.from += sample.first * row.pitch;
    row.ahead = (tables.rows[std::min(static_cast<std::size_t>(y) + 1, tables.rows.size() - 1)].first - sample.first) *
                row.pitch;
    if constexpr (sizeof(In) == 1) {
        if (tables.is_fixed()) {
            weigh_bytes_down<In>(row, tables.fixed.data() + y * tables.fixed_pitch, sample.count);
            return;
        }
    } else if (sample.plain_count > 0 && row.length >= down_vector) {
        weigh_plain_down<In, KeepsFlat>(row, sample);
        return;
    }
    weigh_any_down<In, KeepsFlat>(row, sample, constant);
}

} // namespace weft::detail::inline WEFT_ISA
