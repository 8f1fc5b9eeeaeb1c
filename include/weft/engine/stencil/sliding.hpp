#pragma once

#include <weft/engine/stencil/neighbourhood.hpp>

// The loop for a square mask of `size`. The filter's across(taps...) sums up a row of the mask, and down(rows...) turns
// those into a result, or an array of two. Each row is summed up once, and kept in registers for the outputs below it.
namespace weft::detail::inline WEFT_ISA {

/// What sliding filters start from.
template <std::size_t Size, class Out = std::uint8_t, class In = std::uint8_t, std::size_t Outputs = 1>
struct SlidingFilter {
    using Input = In;
    using Output = Out;
    /// A faster filter with the same results, for images of one channel.
    using Grey = void;
    static constexpr std::size_t size = Size;
    static constexpr std::size_t outputs = Outputs;
    /// Whether `down` changes the rows that it gets, which it then sees again for the next output.
    static constexpr bool updates_rows = false;
};

template <class Filter>
concept Sliding = requires { Filter::size; };

template <Sliding Filter>
class SlidingLoop {
public:
    using Input = typename Filter::Input;
    static constexpr std::size_t lanes = lanes_of<Input>;
    static constexpr bool makes_sides = has_side_neighbourhood && Filter::size == 3 && sizeof(Input) == 1;

    [[gnu::flatten]] static void run(const void* parameters, const StencilCall& given) {
        if constexpr (!std::is_void_v<typename Filter::Grey>) {
            if (given.step == sizeof(Input)) {
                SlidingLoop<typename Filter::Grey>::run(parameters, given);
                return;
            }
        }
        const StencilCall call = given;
        const Index start = makes_sides && call.sides.left ? lanes : 0;
        const Index end = call.width - (makes_sides && call.sides.right ? Index{lanes} : 0);
        for (Index top = 0; top < call.height; top += strip_rows) {
            const auto around = [&](Index x) {
                return Neighbourhood<Input, lanes>{call.rows + top, call.offset + x * Index{sizeof(Input)}, call.step};
            };
            cover(end - start, lanes, [&](Index x) { run_column(call, around(start + x), start + x, top); });
            if constexpr (makes_sides) {
                for (Index outward = start > 0 ? -1 : 1; outward < (end < call.width ? 2 : 0); outward += 2) {
                    const Index x = outward < 0 ? 0 : end;
                    run_column(call, Side(around(x), outward, call.sides), x, top);
                }
            }
        }
    }

private:
    using Side = std::conditional_t<makes_sides, SideNeighbourhood, void>;

    static constexpr std::size_t kept = Filter::size - 1;
    /// Taller strips repeat fewer rows, but keep more lines in flight. They divide a band.
    static constexpr Index strip_rows = WEFT_NEON ? 32 : 16;

    template <class Summary>
    WEFT_IN_LOOP static void replace(Summary& old, const Summary& fresh) {
        old = fresh;
    }
    /// An array's own copy is a loop, which at -O2 goes through memory.
    template <class Part, std::size_t Count>
    WEFT_IN_LOOP static void replace(std::array<Part, Count>& old, const std::array<Part, Count>& fresh) {
        repeat_static<Count>([&](auto i) WEFT_IN_LOOP { std::get<i>(old) = std::get<i>(fresh); });
    }

    WEFT_IN_LOOP static void run_column(const StencilCall& call, auto around, Index x, Index top) {
        const auto next_row = [&]<std::size_t... I>(std::index_sequence<I...>) WEFT_IN_LOOP {
            auto summary = Filter::across(
                per_register([](auto tap) { return simd::pinned(tap); }, around(Index{I} - Index{kept / 2}, 0))...);
            simd::prefetch_along_row(*around.rows++ + around.offset);
            return summary;
        };
        constexpr std::make_index_sequence<Filter::size> taps;
        constexpr std::make_index_sequence<kept> above;
        auto first = next_row(taps);
        std::array<decltype(first), kept> window;
        repeat<kept>([&](std::size_t row) WEFT_IN_LOOP { replace(window[row], first); });
        // After `kept` rows each is back in its register, so the unrolled loop moves none.
        const auto push = [&]<std::size_t Oldest, std::size_t... I>(std::index_sequence<I...>) WEFT_IN_LOOP {
            auto fresh = next_row(taps);
            auto results = Filter::down(std::get<(Oldest + I) % kept>(window)..., fresh);
            replace(std::get<Oldest>(window), fresh);
            return results;
        };
        repeat_static<kept - 1>([&](auto row) WEFT_IN_LOOP {
            if constexpr (Filter::updates_rows) {
                push.template operator()<row + 1>(above);
            } else {
                replace(std::get<row + 1>(window), next_row(taps));
            }
        });

        auto to = generate<Filter::outputs>([&](std::size_t k) {
            return call.outputs[k].first + top * call.outputs[k].pitch + x * Index{sizeof(typename Filter::Output)};
        });
        Index rows = std::min(strip_rows, call.height - top);
        const auto store = [&](const auto& results) WEFT_IN_LOOP {
            if constexpr (Filter::outputs == 1) {
                store_batch(to[0], results);
            } else {
                store_batch(to[0], results[0]);
                store_batch(to[1], results[1]);
            }
            repeat<Filter::outputs>([&](std::size_t k) { to[k] += call.outputs[k].pitch; });
            return --rows > 0;
        };
        [&]<std::size_t... I>(std::index_sequence<I...>) WEFT_IN_LOOP {
            while ((store(push.template operator()<I>(above)) && ...)) {
            }
        }(above);
    }
};

} // namespace weft::detail::inline WEFT_ISA
