#pragma once

#include <weft/core/layout_options.hpp>
#include <weft/engine/stencil.hpp>
#include <weft/engine/stencil/loops.hpp>
#include <weft/engine/typed_source.hpp>

// Runs filters in the typed layer.
namespace weft::detail::inline WEFT_ISA {

/// A sliding filter as a Mask, which gives the `Output` element and the passes for a border.
template <Sliding Filter>
struct FixedMask {
    using Output = typename Filter::Output;

    static Passes passes(const Border& border) {
        std::uint32_t constant = border.constant;
        if constexpr (std::same_as<typename Filter::Input, float>) {
            constant = std::bit_cast<std::uint32_t>(static_cast<float>(border.constant));
        }
        return {{{{&stencil_loop<Filter>, nullptr, Filter::size, Filter::size, border.mode, constant}}}, 1};
    }
};

/// The producer of a filter's values.
template <class Mask, DataLayout Layout, class Input>
struct Filtered {
    using value_type = typename Mask::Output;
    static constexpr std::size_t rank = facts<Input>.rank;
    static constexpr FilterAxes axes = x_axis_of(Layout, rank) == 1 ? FilterAxes{1, 0} : FilterAxes{0};
    static constexpr std::size_t tall_axis = axes.x + 1;

    Mask mask;
    Input input;
    Border border;
    Fault fault;

    std::array<Index, rank> extents() const { return shape_of<rank>(input); }

    template <class... Outputs>
    void check(Status& status, const Outputs&... outputs) const {
        check_source(status, input, outputs...);
        check_fault(status, fault);
        check_fault(status, check_assumed_layout(Layout, rank, extents()[0]));
        if (status && !border.neighbours.empty()) {
            if constexpr (is_view<Input>) {
                check_source(status, with_neighbours(), outputs...);
            } else {
                check_fault(status, {"the border has real neighbours; wanted none, since only a view has any"});
            }
        }
    }

    void write(const Target<rank>& target) const { write(std::span(&target, 1)); }

    void write(std::span<const Target<rank>> targets) const {
        Source<rank> values = source_of(input);
        if constexpr (is_view<Input>) {
            values.strides = input.byte_strides();
        }
        const BorderSize& real = border.neighbours;
        const PixelBox domain{-Index{real.left}, values.extents[axes.x] + real.right, -Index{real.top},
                              values.extents[tall_axis] + real.bottom};
        run_filter(mask.passes(border), values, axes, domain, targets);
    }

private:
    Input with_neighbours() const {
        const BorderSize& real = border.neighbours;
        Extents<rank> larger = input.extents();
        larger[axes.x] += Index{real.left} + real.right;
        larger[tall_axis] += Index{real.top} + real.bottom;
        std::array<Index, rank> corner{};
        corner[axes.x] = -Index{real.left};
        corner[tall_axis] = -Index{real.top};
        const auto first = [&](auto... at) { return input.data() == nullptr ? nullptr : &input(at...); };
        return {std::apply(first, corner), larger, input.byte_strides()};
    }
};

template <DataLayout Layout, class Mask, class Input>
auto filter(const Mask& mask, const Input& input, const Border& border, const Fault& fault = {}) {
    return Produced<Filtered<Mask, Layout, Input>>{{mask, input, border, fault}};
}

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// What a filter takes: any expression of u8, other filters included. At rank 2 it is {width, height}. Above, it is
/// {channels, width, height, batch...}, or {width, height, batch...} if the filter's Layout is NCHW. Over 4 channels
/// need the Layout named.
template <class A>
concept ByteImage = Expression<A> && ElementsAre<A, std::uint8_t> && detail::facts<A>.rank >= 2;

} // namespace weft::inline WEFT_ISA
