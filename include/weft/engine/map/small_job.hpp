#pragma once

#include <weft/core/view.hpp>

// Recognises the commonest small job in a few instructions, where planning would cost more than the work.
namespace weft::detail {

template <class T, std::size_t Rank>
[[gnu::always_inline]] inline bool is_dense_with(const View<T, Rank>& view, const Extents<Rank>& extents) {
    const auto address = reinterpret_cast<std::uintptr_t>(view.data());
    bool dense = address != 0 && address % alignof(T) == 0;
    Index stride = sizeof(T);
#pragma GCC unroll 8
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        dense = dense && view.extent(axis) == extents[axis] && view.byte_strides()[axis] == stride;
        stride *= extents[axis];
    }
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

/// Visits the leaves of a tree, of which there are Count - 1.
template <class T, std::size_t Rank, std::size_t Count>
class SmallJob {
public:
    [[gnu::always_inline]] explicit SmallJob(const View<T, Rank>& output) : first{address_of(output)}, output_(output) {
        constexpr std::uint64_t limit = 1U << 17U;
        std::uint64_t elements = 1;
        bool small = true;
#pragma GCC unroll 8
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            const auto extent = static_cast<std::uint64_t>(output.extent(axis));
            elements *= extent;
            small = small && (extent | elements) < limit;
        }
        count = small && is_dense_with(output, output.extents()) ? static_cast<Index>(elements) : 0;
    }

    template <class Leaf>
    [[gnu::always_inline]] void leaf(const Leaf& input) {
        if constexpr (is_view<Leaf>) {
            first[next_++] = address_of(input);
            if (count > 0 && !(is_dense_with(input, output_.extents()) &&
                               is_apart_or_in_place(output_.data(), input.data(), count))) {
                count = 0;
            }
        } else {
            count = 0;
        }
    }
    void operation(const auto& /*any*/) {}

    /// The number of elements if the views are valid, dense, of one shape, safe from overlap and too small to stream.
    /// Otherwise 0, and the full checks decide.
    Index count = 0;
    std::array<std::byte*, Count> first;

private:
    const View<T, Rank>& output_;
    std::size_t next_ = 1;
};

} // namespace weft::detail
