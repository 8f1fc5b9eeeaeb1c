#pragma once

#include <weft/core/unroll.hpp>
#include <weft/core/view.hpp>

// Recognises the commonest small job in a few instructions, where planning would cost more than the work.
namespace weft::detail {

template <class T, std::size_t Rank>
[[gnu::always_inline]] inline bool is_dense_with(const View<T, Rank>& view, const Extents<Rank>& extents) {
    const auto address = reinterpret_cast<std::uintptr_t>(view.data());
    bool dense = address != 0 && address % alignof(T) == 0;
    Index stride = sizeof(T);
    repeat<Rank>([&](std::size_t axis) {
        dense = dense && view.extent(axis) == extents[axis] && view.byte_strides()[axis] == stride;
        stride *= extents[axis];
    });
    return dense;
}

/// For dense views of `count` elements.
template <class Output, class Input>
[[gnu::always_inline]] inline bool is_apart_or_in_place(const Output* output, const Input* input, Index count) {
    const auto to = reinterpret_cast<std::uintptr_t>(output);
    const auto from = reinterpret_cast<std::uintptr_t>(input);
    const auto elements = static_cast<std::uintptr_t>(count);
    return (to - from >= elements * sizeof(Input) && from - to >= elements * sizeof(Output)) ||
           (sizeof(Output) == sizeof(Input) && to == from);
}

/// The number of elements if the views are valid, dense, of one shape, safe from overlap and too small to stream.
/// Otherwise 0, and the full checks decide.
template <class T, std::size_t Rank, class... Inputs>
[[gnu::always_inline]] inline Index small_dense_count(const View<T, Rank>& output, const Inputs&... inputs) {
    constexpr std::uint64_t limit = 1U << 17U;
    std::uint64_t count = 1;
    bool small = true;
    repeat<Rank>([&](std::size_t axis) {
        const auto extent = static_cast<std::uint64_t>(output.extent(axis));
        count *= extent;
        small = small && (extent | count) < limit;
    });
    const auto elements = static_cast<Index>(count);
    const bool simple =
        small && is_dense_with(output, output.extents()) &&
        ((is_dense_with(inputs, output.extents()) && is_apart_or_in_place(output.data(), inputs.data(), elements)) &&
         ...);
    return simple ? elements : 0;
}

} // namespace weft::detail
