#pragma once

#include <weft/engine/stencil/sliding.hpp>

// Compiles a filter into a loop. A filter names its `Input` and `Output` elements, and is Sliding or listed.
namespace weft::detail::inline WEFT_ISA {

/// For a mask given at run time. Made from the parameters of its pass, the filter maps a Neighbourhood of `lanes` to a
/// result.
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

template <class Filter>
inline constexpr StencilLoop stencil_loop = []() -> StencilLoop {
    constexpr Index input_size = sizeof(typename Filter::Input);
    constexpr Index output_size = sizeof(typename Filter::Output);
    if constexpr (Sliding<Filter>) {
        using Loop = SlidingLoop<Filter>;
        return {Loop::run, Loop::lanes, input_size, output_size, Filter::outputs, Loop::makes_sides};
    } else {
        return {run_listed<Filter>, Filter::lanes, input_size, output_size};
    }
}();

} // namespace weft::detail::inline WEFT_ISA
