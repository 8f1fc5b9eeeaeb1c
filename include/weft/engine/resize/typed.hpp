#pragma once

#include <weft/core/layout_options.hpp>
#include <weft/engine/assign.hpp>
#include <weft/engine/resize/methods.hpp>
#include <weft/engine/resize/resizer.hpp>

// Resizing in the typed layer.
namespace weft::detail::inline WEFT_ISA {

/// `Steps` holds an operation's plain arguments, and has add(graph, resizer, inputs) for an image that is not empty.
template <class Steps, const ResizeMethods& Methods, Index Size>
struct Resizing {
    Steps steps;
    DataLayout layout;

    template <std::size_t Rank>
    Node<Rank>* operator()(Graph<Rank>& graph, std::span<Node<Rank>* const> inputs) const {
        const Array<Rank>& image = inputs[0]->array;
        const Resizer<Rank> resizer{&Methods, &copy_engine_for<Rank, Size>(), x_axis_of(layout, image.rank), Size};
        graph.refuse(check_assumed_layout(layout, image.rank, image.extents[0]));
        graph.refuse(check_sampled(resizer.size_of(*inputs[0])));
        graph.refuse(fault_of(steps));
        return graph.is_sound() ? steps.add(graph, resizer, inputs) : inputs[0];
    }

    bool operator==(const Resizing&) const = default;
};

template <DataLayout Layout, const ResizeMethods& Methods, std::size_t ExtraAxes = 0, class Steps, class A,
          class... Others>
auto resized(const Steps& steps, const A& image, const Others&... others) {
    using T = ElementOf<A>;
    return staged<T, facts<A>.rank + ExtraAxes>(Resizing<Steps, Methods, sizeof(T)>{steps, Layout}, image, others...);
}

template <class A>
inline constexpr bool has_pixels = [] {
    static_assert(OneOf<ElementOf<A>, std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, Float16, BFloat16, float>,
                  "resizing takes integers of 8 or 16 bits, and floats: write weft::cast<float>(image)");
    return true;
}();

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// What resizing takes: any expression of 8- or 16-bit integers or of floats, with the axes of a filter's image.
template <class A>
concept ResizableImage = OfRank<A, 2> && detail::has_pixels<A>;

} // namespace weft::inline WEFT_ISA
