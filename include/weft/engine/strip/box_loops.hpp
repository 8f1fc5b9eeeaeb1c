#pragma once

#include <weft/engine/strip/weighted_loops.hpp>
#include <weft/simd/arithmetic.hpp>
#include <weft/simd/prefix_sum.hpp>

#include <bit>
#include <numeric>
#include <span>

// The loops of a box of any size.
namespace weft::detail::inline WEFT_ISA {

/// Stores make(x), an array of registers of T, from element x on. It may read `to`, since the last block, which
/// overlaps the one before, is made first.
template <class T, class Make>
WEFT_IN_LOOP inline void update_row(std::byte* to, Index count, const Make& make) {
    using Block = decltype(make(0));
    constexpr std::size_t registers = std::tuple_size_v<Block>;
    constexpr Index lanes = registers * simd::register_bytes / sizeof(T);
    const auto store = [&](Index x, const Block& block) WEFT_IN_LOOP {
        repeat<registers>(
            [&](std::size_t i) { simd::store(to + x * Index{sizeof(T)} + i * simd::register_bytes, block[i]); });
    };
    Block last = make(count - lanes);
    for (Index x = 0; x < count - lanes; x += lanes) {
        store(x, make(x));
    }
    store(count - lanes, last);
}

template <class T>
[[gnu::flatten]] void slide_columns(std::byte* sums, const std::byte* entering, const std::byte* leaving, Index count,
                                    Index ahead) {
    update_row<std::uint32_t>(sums, count, [&](Index x) WEFT_IN_LOOP {
        prefetch_converted<T>(entering + x * Index{sizeof(T)} + ahead);
        // Two bytes differ by what 16 bits hold.
        using Change = Signed<2 * sizeof(T)>;
        const auto at = [&](const std::byte* row) WEFT_IN_LOOP {
            return convert<Change>(load_batch<T, converted_lanes>(row + x * Index{sizeof(T)}));
        };
        auto changes =
            convert<std::int32_t>(per_register([](auto a, auto b) { return a - b; }, at(entering), at(leaving)));
        return generate<4>([&](std::size_t i) WEFT_IN_LOOP {
            return simd::load<std::uint32_t>(sums + 4 * x + i * simd::register_bytes) +
                   simd::as<std::uint32_t>(changes.registers[i]);
        });
    });
}

/// With several channels, a running sum is the one that lies a register of pixels back, plus the pixels between. So no
/// lane waits for another.
template <class Word = std::uint32_t>
[[gnu::flatten]] void accumulate_columns(std::byte* to, const std::byte* from, Index count, Index channels) {
    using Words = simd::Register<Word>;
    const Index step = channels * Index{sizeof(Word)};
    const Index bytes = count * Index{sizeof(Word)};
    if (channels == 1) {
        simd::RunningLanes<Word> running;
        for (Index x = 0; x < bytes; x += 4 * Index{simd::register_bytes}) {
            repeat<4>([&](std::size_t i) WEFT_IN_LOOP {
                const std::size_t offset = i * simd::register_bytes;
                simd::store(to + x + offset, running.next(simd::load<Word>(from + x + offset)));
            });
        }
        return;
    }
    for (Index start = 0; start < Index{Words::size} * step; start += Index{simd::register_bytes}) {
        Words sums(0U);
        for (Index x = start; x < bytes; x += Index{Words::size} * step) {
            Words between = simd::load<Word>(from + x);
            repeat<Words::size - 1>(
                [&](std::size_t k) { between += simd::load<Word>(from + x - static_cast<Index>(k + 1) * step); });
            simd::store(to + x, sums += simd::pinned(between));
        }
    }
}

/// Below 2^21, a product with a float's reciprocal divides exactly, given the half that finish_doubles adds.
WEFT_IN_LOOP inline auto small_mean_of(Index area, Index bias) {
    const double reciprocal = 1 / static_cast<double>(area);
    return [factor = simd::Floats(static_cast<float>(reciprocal)),
            nudge = simd::Floats(static_cast<float>((static_cast<double>(bias) + 0.5) * reciprocal))](auto sum)
               WEFT_IN_LOOP {
                   return simd::to_integer_in_range<Rounding::toward_zero>(
                       simd::multiply_add(simd::to_float(simd::as<std::int32_t>(sum)), factor, nudge));
               };
}

/// A product with the reciprocal, rounded up to 32 bits, divides any magnitude below 2^31 exactly.
template <class T>
[[gnu::flatten]] void divide_boxes(std::byte* to, const std::byte* high, const std::byte* low, Index count, Index area,
                                   Index bias) {
    const auto divide = [&](const auto& mean_of) WEFT_IN_LOOP {
        const auto mean = [&](simd::Words after, simd::Words before) { return mean_of(after - before); };
        cover(count, converted_lanes, [&](Index x) {
            store_batch(to + x * Index{sizeof(T)},
                        convert<T>(per_register(mean, load_batch<std::uint32_t, converted_lanes>(high + 4 * x),
                                                load_batch<std::uint32_t, converted_lanes>(low + 4 * x))));
        });
    };
    if (sizeof(T) == 1 && area <= largest_small_box) {
        divide(small_mean_of(area, bias));
        return;
    }
    const auto shift = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(area - 1)));
    const simd::Words reciprocal(static_cast<std::uint32_t>(divide_rounding_up(Index{1} << (31 + shift), area)));
    divide([&](simd::Words sum) WEFT_IN_LOOP {
        simd::Words magnitude =
            simd::unsigned_magnitude(simd::as<Resized<T, 4>>(sum)) + simd::Words(static_cast<std::uint32_t>(bias));
        simd::Words quotient = simd::shift_right(simd::multiply_high(magnitude + magnitude, reciprocal), shift);
        return simd::with_sign(quotient, std::is_signed_v<T> ? simd::as<std::int32_t>(sum) >> 31 : simd::Integers(0));
    });
}

/// A block in lanes of twice the size. AVX2 widens half a register as it loads it.
template <class T, class Wide = Batch<simd::Wider<T>, converted_lanes>>
WEFT_IN_LOOP inline Wide load_widened(const std::byte* from) {
    constexpr std::size_t half = simd::register_bytes / 2;
    if constexpr (WEFT_AVX2) {
        return generate<Wide::register_count>([&](std::size_t i) WEFT_IN_LOOP {
            return simd::widen<0>(simd::as<T>(simd::load_low<half>(from + i * half)));
        });
    } else {
        return convert<simd::Wider<T>>(load_batch<T, converted_lanes>(from));
    }
}

template <class Byte>
[[gnu::flatten]] void subtract_rows(std::byte* to, const std::byte* entering, const std::byte* leaving, Index count,
                                    Index ahead) {
    cover(count, converted_lanes, [&](Index x) {
        prefetch_converted<Byte>(entering + x + ahead);
        store_batch(to + 2 * x, per_register([](auto a, auto b) { return a - b; }, load_widened<Byte>(entering + x),
                                             load_widened<Byte>(leaving + x)));
    });
}

template <class Byte>
[[gnu::flatten]] void slide_boxes(std::byte* to, std::byte* sums, std::byte* changes, Index count, MaskSize mask,
                                  Index bias) {
    const auto mean_of = small_mean_of(mask.width * mask.height, bias);
    // From the box one column before the first. Whatever that column holds is taken away again.
    const std::span before(reinterpret_cast<const std::uint16_t*>(changes) - 1, static_cast<std::size_t>(mask.width));
    simd::RunningLanes<std::uint16_t> running(
        static_cast<std::uint16_t>(std::accumulate(before.begin(), before.end(), 0)));
    // In one loop, the chain of steps would be too long for the processor to overlap.
    for (Index x = 0; x < count; x += Index{converted_lanes}) {
        repeat<2>([&](std::size_t i) WEFT_IN_LOOP {
            std::byte* const at = changes + 2 * (x - 1) + i * simd::register_bytes;
            simd::store(at,
                        running.next(simd::load<std::uint16_t>(at + 2 * mask.width) - simd::load<std::uint16_t>(at)));
        });
    }
    const auto means_at = [&](Index x) WEFT_IN_LOOP {
        auto boxes =
            per_register([](auto a, auto b) { return a + b; }, load_batch<std::int32_t, converted_lanes>(sums + 4 * x),
                         load_widened<std::int16_t>(changes + 2 * (x - 1)));
        store_batch(sums + 4 * x, boxes);
        return convert<Byte>(per_register(mean_of, boxes));
    };
    Index x = 0;
    for (; x + Index{converted_lanes} <= count; x += Index{converted_lanes}) {
        store_batch(to + x, means_at(x));
    }
    if (std::array<std::byte, converted_lanes> last; x < count) {
        store_batch(last.data(), means_at(x));
        std::copy_n(last.begin(), count - x, to + x);
    }
}

template <class T>
[[gnu::flatten]] void add_to_doubles(std::byte* to, const std::byte* sums, const std::byte* row, Index count,
                                     Index ahead) {
    constexpr std::size_t lanes = converted_lanes / 2;
    update_row<double>(to, count, [&](Index x) WEFT_IN_LOOP {
        __builtin_prefetch(row + x * Index{sizeof(T)} + ahead);
        simd::Registers<4> totals;
        read_as<double, T, lanes>(row + x * Index{sizeof(T)}, [&](std::size_t i,
                                                                  NativeLanes<double> values) WEFT_IN_LOOP {
            totals[i] = simd::as<std::uint8_t>(load_lanes<double>(sums + 8 * x + i * simd::register_bytes) + values);
        });
        return totals;
    });
}

/// A window is some groups and up to three pixels. The groups are joined in blocks, as rows are; see blocks.hpp.
template <class Real = double>
class WindowLoop {
public:
    [[gnu::flatten]] static void run(const WindowSums& call) {
        const Index group_bytes = group_pixels * call.channels * Index{sizeof(Real)};
        for (Index offset = 0; offset < group_bytes; offset += Index{simd::register_bytes}) {
            const WindowLoop loop(call, offset);
            loop.length_ == 0 ? loop.add_pixels_alone() : loop.add_blocks();
        }
    }

private:
    WindowLoop(const WindowSums& call, Index offset)
        : to_(call.to + offset), from_(call.from + offset), spare_(call.spare + offset),
          step_(call.channels * Index{sizeof(Real)}), pitch_(group_pixels * step_), length_(call.width / group_pixels),
          rest_(call.width % group_pixels), groups_(call.groups),
          first_block_(length_ == 0 ? 0 : -((call.first_group % length_ + length_) % length_)) {}

    WEFT_IN_LOOP NativeLanes<Real> with_rest(NativeLanes<Real> sum, Index group) const {
        const std::byte* const at = from_ + (group + length_) * pitch_;
        repeat<group_pixels - 1>([&](std::size_t k) {
            if (static_cast<Index>(k) < rest_) {
                sum += load_lanes<Real>(at + static_cast<Index>(k) * step_);
            }
        });
        return sum;
    }

    void add_pixels_alone() const {
        for (Index group = 0; group < groups_; ++group) {
            store_lanes(to_ + group * pitch_, with_rest(NativeLanes<Real>{}, group));
        }
    }

    void add_blocks() const {
        const Index covered = groups_ + length_ - 1;
        for (Index block = first_block_; block < covered; block += length_) {
            NativeLanes<Real> end{};
            for (Index group = std::min(block + length_, covered); group-- > std::max<Index>(block, 0);) {
                const auto at = [&](Index k) { return load_lanes<Real>(from_ + group * pitch_ + k * step_); };
                const NativeLanes<Real> own = (at(0) + at(1)) + (at(2) + at(3));
                store_lanes(spare_ + group * pitch_, own);
                store_lanes(to_ + group * pitch_, end += own);
            }
        }
        for (Index block = first_block_; block < groups_; block += length_) {
            NativeLanes<Real> start{};
            Index group = block;
            for (; group < 0; ++group) {
                start += load_lanes<Real>(spare_ + (group + length_) * pitch_);
            }
            for (const Index stop = std::min(block + length_, groups_); group < stop; ++group) {
                store_lanes(to_ + group * pitch_, with_rest(load_lanes<Real>(to_ + group * pitch_) + start, group));
                start += load_lanes<Real>(spare_ + (group + length_) * pitch_);
            }
        }
    }

    std::byte* to_;
    const std::byte* from_;
    std::byte* spare_;
    /// From a pixel to the next, and from a group.
    Index step_;
    Index pitch_;
    /// The groups in a window, and the pixels after them.
    Index length_;
    Index rest_;
    Index groups_;
    /// Where the block of group 0 starts.
    Index first_block_;
};

template <class T>
inline constexpr RunningLoops running_loops{slide_columns<T>, accumulate_columns<>, divide_boxes<T>};
template <std::same_as<std::uint8_t> T>
inline constexpr RunningLoops running_loops<T>{slide_columns<T>, accumulate_columns<>, divide_boxes<T>,
                                               subtract_rows<T>, slide_boxes<T>};

template <class T>
constexpr BoxLoops any_box_loops(const StencilLoop* three_by_three) {
    BoxLoops loops{data_type_of<T>,        three_by_three,    nullptr,          add_to_doubles<T>,
                   add_to_doubles<double>, WindowLoop<>::run, finish_doubles<T>};
    if constexpr (std::integral<T>) {
        loops.running = &running_loops<T>;
    }
    return loops;
}

} // namespace weft::detail::inline WEFT_ISA
