#pragma once

// What the compared programs share. Like them it is C++17, since ACL's headers need that.

#include "arm_compute/core/Helpers.h"
#include "arm_compute/runtime/Tensor.h"

#include <iostream>

namespace report {

using namespace arm_compute;

template <class T, class Body>
void for_each_element(const ITensor& tensor, const Body& body) {
    Window window;
    window.use_tensor_dimensions(tensor.info()->tensor_shape());
    execute_window_loop(window, [&](const Coordinates& at) { body(*reinterpret_cast<T*>(tensor.ptr_to_element(at))); });
}

/// Whole numbers from `least`, of `count` kinds, times `unit`. Sums of a few of their products are exact in floats.
template <class T>
void fill(const ITensor& tensor, int least, unsigned count, T unit = 1) {
    static std::uint32_t state = 1;
    for_each_element<T>(tensor, [&](T& element) {
        state = state * 1664525 + 1013904223;
        element = static_cast<T>(static_cast<T>(least + static_cast<int>((state >> 16) % count)) * unit);
    });
}

template <class Values>
std::string listed(const Values& values) {
    std::string text = "(";
    for (std::size_t axis = 0; axis < values.num_dimensions(); ++axis) {
        text += (axis == 0 ? "" : ",") + std::to_string(values[axis]);
    }
    return text + ")";
}

inline std::string text(const TensorShape& shape) { return listed(shape); }

inline std::string text(const Window& window) {
    std::string ranges;
    for (std::size_t axis = 0; axis < Coordinates::num_max_dimensions; ++axis) {
        ranges += listed(Coordinates(window[axis].start(), window[axis].end(), window[axis].step()));
    }
    return ranges;
}

inline std::string text(const ValidRegion& region) {
    return listed(
        Coordinates(region.start(0), region.end(0), region.start(1), region.end(1), region.start(2), region.end(2)));
}

inline std::string text(const PaddingSize& sides) {
    return listed(Coordinates(sides.top, sides.right, sides.bottom, sides.left));
}

template <class... Values>
void line(const std::string& name, const Values&... values) {
    std::cout << name << ":";
    ((std::cout << " " << values), ...) << "\n";
}

/// The shape, and a sum in which each element's place counts.
template <class T>
void digest(const std::string& name, const ITensor& tensor) {
    double sum = 0;
    int place = 0;
    for_each_element<T>(tensor, [&](T element) { sum += static_cast<double>(element) * (++place % 251); });
    line(name, text(tensor.info()->tensor_shape()), std::to_string(sum));
}

} // namespace report
