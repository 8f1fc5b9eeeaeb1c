#pragma once

#include <weft/runtime/tensor.hpp>

namespace weft {

/// Follows a window through a tensor, for execute_window_loop. An axis with step 0 stands still, which broadcasts.
class Iterator {
public:
    Iterator() = default;

    /// Throws Error for a tensor that is null, or has elements and no memory for some of them.
    Iterator(const ITensor* tensor, const Window& window) {
        if (tensor != nullptr && tensor->info()->tensor_shape().is_set() &&
            tensor->info()->tensor_shape().total_size() == 0) {
            return;
        }
        if (tensor == nullptr || tensor->buffer() == nullptr) {
            throw Error("Iterator: the tensor is null or unallocated; wanted one with memory");
        }
        tensor->info()->require_in_bounds("Iterator: the tensor");
        first_ = tensor->buffer() + tensor->info()->offset_first_element_in_bytes();
        Index start = 0;
        for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
            const auto stride = static_cast<Index>(tensor->info()->strides_in_bytes()[axis]);
            steps_[axis] = stride * window[axis].step();
            start += stride * window[axis].start();
        }
        starts_.fill(start);
        origin_ = start;
    }

    /// The current element.
    std::uint8_t* ptr() const { return first_ + offset(); }
    /// In bytes from the tensor's first element.
    Index offset() const { return starts_[0]; }

    /// Takes a step along `axis` and starts the lower axes again.
    void increment(std::size_t axis) { restart_below(axis, starts_.at(axis) + steps_.at(axis)); }
    /// Goes back to the start of `axis`.
    void reset(std::size_t axis) { restart_below(axis, axis + 1 < MAX_DIMS ? starts_.at(axis + 1) : origin_); }

private:
    void restart_below(std::size_t axis, Index offset) { std::fill_n(starts_.begin(), axis + 1, offset); }

    std::uint8_t* first_ = nullptr;
    Index origin_ = 0;
    std::array<Index, MAX_DIMS> starts_{};
    std::array<Index, MAX_DIMS> steps_{};
};

namespace detail {

template <std::size_t Level, class Body, class... Iterators>
void window_loop(const Window& window, Coordinates& position, Body& body, Iterators&... iterators) {
    if constexpr (Level == 0) {
        body(std::as_const(position));
    } else {
        constexpr std::size_t axis = Level - 1;
        const WindowDimension range = window[axis];
        for (Index at = range.start(); at < range.end(); at += range.step()) {
            position[axis] = at;
            window_loop<axis>(window, position, body, iterators...);
            (iterators.increment(axis), ...);
        }
    }
}

} // namespace detail

/// Calls body(Coordinates) at each step of the window, X innermost, with every iterator at that place.
/// Throws Error if a step is not positive.
template <class Body, class... Iterators>
void execute_window_loop(const Window& window, Body&& body, Iterators&&... iterators) {
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        if (window[axis].step() <= 0) {
            throw Error("execute_window_loop: the window is " + to_string(window) + "; wanted positive steps");
        }
    }
    Coordinates position;
    position.set_num_dimensions(MAX_DIMS);
    detail::window_loop<MAX_DIMS>(window, position, body, iterators...);
}

} // namespace weft
