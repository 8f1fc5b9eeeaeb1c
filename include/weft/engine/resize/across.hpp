#pragma once

#include <weft/engine/resize/weighted_sum.hpp>
#include <weft/simd/resampling.hpp>

// The second pass of a resize by weights. A block's rows are transposed into *columns*, so that across, too, a tap is
// whole registers with one weight, for any ratio, filter and channel count, and nothing is gathered.
namespace weft::detail::inline WEFT_ISA {

inline constexpr Index column_bytes = WeightTables::column_bytes;
inline constexpr std::size_t column_registers = column_bytes / simd::register_bytes;
using WordTranspose = simd::Transpose<4, 32, 16>;

/// The rows of a block. Where there are fewer than eight, the last stands for the rest.
struct BlockRows {
    std::byte* first;
    Index pitch;
    Index count;

    WEFT_IN_LOOP auto addresses() const {
        return generate<WordTranspose::rows>(
            [&](std::size_t row) { return first + std::min(static_cast<Index>(row), count - 1) * pitch; });
    }
};

/// The rows hold floats, or 16-bit integers, of which each word makes two columns, times 2^16.
template <class Weighed>
[[gnu::flatten, gnu::noinline]] void rows_to_columns(std::byte* to, BlockRows rows, Index length) {
    constexpr std::size_t in_word = 4 / sizeof(Weighed);
    constexpr std::size_t words = WordTranspose::columns;
    auto first = rows.addresses();
    for (Index done = 0; done < length; done += Index{words * in_word}, to += words * in_word * column_bytes) {
        const auto from = [&](std::size_t row) { return first[row] + done * Index{sizeof(Weighed)}; };
        repeat<column_registers>([&](std::size_t part) WEFT_IN_LOOP {
            auto lanes = simd::transposed_squares<4>(from, part * words, words);
            repeat<words * in_word>([&](std::size_t column) WEFT_IN_LOOP {
                simd::Integers word = simd::as<std::int32_t>(lanes[column / in_word]);
                if constexpr (in_word == 2) {
                    word = column % 2 == 0 ? simd::shift_left(word, 16) : word & simd::Integers(-0x10000);
                    word = simd::as<std::int32_t>(simd::to_float(word));
                }
                simd::store(to + column * column_bytes + part * simd::register_bytes, word);
            });
        });
    }
}

/// `from` is where the columns of the image's pixel 0 would be.
struct AcrossStrip {
    std::byte* to;
    const std::byte* from;
    Index pixel_bytes;
    const Sample* sample;
    const Sample* end;
    float constant;
};

/// So many of each pixel's channels.
template <std::size_t Channels, bool KeepsFlat>
[[gnu::flatten, gnu::noinline]] void weigh_across(const AcrossStrip& given) {
    constexpr std::size_t registers = Channels * column_registers;
    std::byte* to = given.to;
    const Sample* sample = given.sample;
    const Sample* const end = given.end;
    const Index step = given.pixel_bytes;
    const auto loader = [first = given.from, step](const Sample& one) WEFT_IN_LOOP {
        return [step, at = first + one.first * step](Index tap) WEFT_IN_LOOP {
            return generate<registers>(
                [&](std::size_t i) { return simd::load<float>(at + tap * step + i * simd::register_bytes); });
        };
    };
    while (sample < end) {
        if (sample->plain_count == 0) [[unlikely]] {
            store_floats(to, weigh_any<registers, KeepsFlat>(*sample, given.constant, loader(*sample)));
            to += step;
            ++sample;
            continue;
        }
        with_tap_count(sample->count, [&](auto count) WEFT_IN_LOOP {
            do {
                store_floats(to, weigh_plain<registers, KeepsFlat>(sample->weights, count, loader(*sample)));
                to += step;
                ++sample;
            } while (sample < end && sample->plain_count == count);
        });
    }
}

template <bool KeepsFlat>
void weigh_channels_across(AcrossStrip strip, Index channels) {
    static constexpr std::array loops{weigh_across<1, KeepsFlat>, weigh_across<2, KeepsFlat>,
                                      weigh_across<3, KeepsFlat>, weigh_across<4, KeepsFlat>};
    for (; channels > 0; channels -= 4, strip.to += 4 * column_bytes, strip.from += 4 * column_bytes) {
        loops[static_cast<std::size_t>(std::min<Index>(channels, 4) - 1)](strip);
    }
}

/// Converts in place. Neighbouring columns of narrow elements become one column of words, with less to transpose.
template <class T, class Level>
WEFT_IN_LOOP inline void narrow_columns_by(std::byte* columns, Index length, const Level& level) {
    constexpr std::size_t in_word = 4 / sizeof(T);
    const std::byte* from = columns;
    for (Index done = 0; done < length;
         done += Index{in_word}, columns += column_bytes, from += in_word * column_bytes) {
        repeat<column_registers>([&](std::size_t part) WEFT_IN_LOOP {
            auto values = generate<in_word>([&](std::size_t k) WEFT_IN_LOOP {
                return level(simd::load<float>(from + k * column_bytes + part * simd::register_bytes));
            });
            simd::store(columns + part * simd::register_bytes, simd::packed_in_words<T>(values));
        });
    }
}

/// The columns count in 1 / `unit`.
template <class T>
[[gnu::flatten, gnu::noinline]] void narrow_columns(std::byte* columns, Index length, const ResizePlan& plan,
                                                    float unit) {
    if constexpr (Half<T>) {
        narrow_columns_by<T>(columns, length, [](simd::Floats value) { return value; });
    } else {
        // Only results below 0 tell rounding down from truncating, which is cheaper.
        constexpr Rounding mode = std::is_signed_v<T> ? Rounding::down : Rounding::toward_zero;
        const auto scaled = [gain = simd::Floats(plan.gain / unit), bias = simd::Floats(plan.bias)](
                                simd::Floats value) { return simd::multiply_add<false>(value, gain, bias); };
        if (plan.origin == 0 && plan.gain == 1) {
            narrow_columns_by<T>(columns, length,
                                 [&](simd::Floats value) { return simd::to_integer_in_range<mode>(scaled(value)); });
        } else {
            narrow_columns_by<T>(columns, length, [&, origin = simd::Floats(plan.origin * unit)](simd::Floats value) {
                return simd::to_integer_in_range<mode>(simd::at_most(scaled(value - origin), 0x1p30F));
            });
        }
    }
}

template <class = void>
[[gnu::flatten, gnu::noinline]] void columns_to_rows(BlockRows rows, const std::byte* from, Index bytes) {
    const auto transpose = [&from](const auto& to) WEFT_IN_LOOP {
        repeat<2>([&](std::size_t half) WEFT_IN_LOOP {
            const std::size_t top = half * WordTranspose::columns;
            WordTranspose::run([&](std::size_t row) { return to(top + row); },
                               [&](std::size_t j) { return from + j * column_bytes + top * 4; });
        });
        from += WordTranspose::rows * column_bytes;
    };
    auto first = rows.addresses();
    Index done = 0;
    for (; done + column_bytes <= bytes; done += column_bytes) {
        transpose([&](std::size_t row) { return first[row] + done; });
    }
    if (done < bytes) {
        std::array<std::array<std::byte, column_bytes>, WordTranspose::rows> rest;
        transpose([&](std::size_t row) { return rest[row].data(); });
        for (Index row = 0; row < rows.count; ++row) {
            std::memcpy(rows.first + row * rows.pitch + done, rest[static_cast<std::size_t>(row)].data(),
                        static_cast<std::size_t>(bytes - done));
        }
    }
}

} // namespace weft::detail::inline WEFT_ISA
