#pragma once

#include <weft/engine/copy/block_copy.hpp>
#include <weft/engine/stencil/pass.hpp>
#include <weft/simd/batch.hpp>

// The two loops that a filter is compiled into. A filter names its `Input` and `Output` elements, and is one of:
// - Sliding: a square mask of `size`. across(taps...) sums up a row of the mask, and down(rows...) turns those into a
//   result, or an array of two. Each row is summed up once, and kept in registers for the outputs below it.
// - Listed: a mask of any size. Made from the parameters of its pass, it maps a Neighbourhood of `lanes` to a result.
namespace weft::detail::inline WEFT_ISA {

/// The elements around N neighbouring outputs.
template <class T, std::size_t N>
struct Neighbourhood {
    const std::byte* const* rows;
    Index offset;
    Index step;

    /// `dx` counts from the mask's centre, and `row` from its top.
    [[gnu::always_inline]] Batch<T, N> operator()(Index dx, Index row) const {
        return load_batch<T, N>(rows[row] + (offset + dx * step));
    }
};

template <class Filter>
concept Sliding = requires { Filter::size; };

template <Sliding Filter>
class SlidingLoop {
public:
    using Input = typename Filter::Input;
    static constexpr std::size_t lanes = lanes_of<Input>;

    [[gnu::flatten]] static void run(const void* /*parameters*/, const StencilCall& given) {
        const StencilCall call = given;
        for (Index top = 0; top < call.height; top += strip_rows) {
            cover(call.width, lanes,
                  [&](Index x) { run_column(call, x, top, std::min(strip_rows, call.height - top)); });
        }
    }

private:
    static constexpr std::size_t kept = Filter::size - 1;
    /// Taller strips repeat fewer rows, but keep more lines in flight. Three of 11 cover a band.
    static constexpr Index strip_rows = WEFT_NEON ? 16 : 11;

    [[gnu::always_inline]] static void run_column(const StencilCall& call, Index x, Index top, Index rows) {
        Neighbourhood<Input, lanes> around{call.rows + top, call.offset + x * Index{sizeof(Input)}, call.step};
        const auto next_row = [&]<std::size_t... I>(std::index_sequence<I...>) __attribute__((always_inline)) {
            auto summary = Filter::across(around(Index{I} - Index{kept / 2}, 0)...);
            simd::prefetch_along_row(*around.rows++ + around.offset);
            return summary;
        };
        auto window = generate<kept>([&](std::size_t /*row*/) __attribute__((always_inline)) {
            return next_row(std::make_index_sequence<Filter::size>{});
        });
        auto to = generate<Filter::outputs>([&](std::size_t k) {
            return call.outputs[k].first + top * call.outputs[k].pitch + x * Index{sizeof(typename Filter::Output)};
        });
        // After `kept` rows each is back in its register, so the unrolled loop moves none.
        const auto step = [&]<std::size_t Oldest, std::size_t... I>(std::index_sequence<I...>)
                              __attribute__((always_inline)) {
                                  auto fresh = next_row(std::make_index_sequence<Filter::size>{});
                                  auto results = Filter::down(std::get<(Oldest + I) % kept>(window)..., fresh);
                                  std::get<Oldest>(window) = fresh;
                                  if constexpr (Filter::outputs == 1) {
                                      store_batch(to[0], results);
                                  } else {
                                      store_batch(to[0], results[0]);
                                      store_batch(to[1], results[1]);
                                  }
                                  repeat<Filter::outputs>([&](std::size_t k) { to[k] += call.outputs[k].pitch; });
                                  return --rows > 0;
                              };
        [&]<std::size_t... I>(std::index_sequence<I...> all) __attribute__((always_inline)) {
            while ((step.template operator()<I>(all) && ...)) {
            }
        }(std::make_index_sequence<kept>{});
    }
};

template <class Filter>
[[gnu::flatten]] void run_listed(const void* parameters, const StencilCall& given) {
    using Input = typename Filter::Input;
    const StencilCall call = given;
    const Filter filter(parameters);
    for (Index y = 0; y < call.height; ++y) {
        std::byte* const to = call.outputs[0].first + y * call.outputs[0].pitch;
        // A filter that knows its rows gets their addresses in registers.
        auto known = generate<Filter::known_rows + 1>(
            [&](std::size_t row) { return call.rows[y + static_cast<Index>(row < Filter::known_rows ? row : 0)]; });
        cover(call.width, Filter::lanes, [&](Index x) {
            store_batch(
                to + x * Index{sizeof(typename Filter::Output)},
                filter(Neighbourhood<Input, Filter::lanes>{Filter::known_rows > 0 ? known.data() : call.rows + y,
                                                           call.offset + x * Index{sizeof(Input)}, call.step}));
        });
    }
}

/// It has no copies yet: the facade's come from its own copy engine.
template <class Filter>
constexpr StencilLoop bare_stencil_loop() {
    constexpr Index input_size = sizeof(typename Filter::Input);
    constexpr Index output_size = sizeof(typename Filter::Output);
    if constexpr (Sliding<Filter>) {
        return {SlidingLoop<Filter>::run,
                SlidingLoop<Filter>::lanes,
                input_size,
                output_size,
                Filter::outputs,
                nullptr,
                nullptr};
    } else {
        return {run_listed<Filter>, Filter::lanes, input_size, output_size, 1, nullptr, nullptr};
    }
}

template <class Filter>
inline constexpr StencilLoop stencil_loop = [] {
    StencilLoop loop = bare_stencil_loop<Filter>();
    loop.copy_input = copy_block<sizeof(typename Filter::Input)>;
    loop.copy_output = copy_block<sizeof(typename Filter::Output)>;
    return loop;
}();

/// What most sliding filters start from.
template <std::size_t Size, class Out = std::uint8_t, class In = std::uint8_t, std::size_t Outputs = 1>
struct SlidingFilter {
    using Input = In;
    using Output = Out;
    static constexpr std::size_t size = Size;
    static constexpr std::size_t outputs = Outputs;
};

} // namespace weft::detail::inline WEFT_ISA
