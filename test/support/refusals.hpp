#pragma once

#include "tensors.hpp"

namespace test {

inline const weft::TensorInfo open_output;

/// Whether `validate` fails with the kernel's name and these words. It is given the address of each TensorInfo.
template <class Kernel>
bool refuses(Words words, const auto&... arguments) {
    const auto passed = []<class T>(const T& argument) {
        if constexpr (std::same_as<T, weft::TensorInfo>) {
            return &argument;
        } else {
            return argument;
        }
    };
    const std::string message = Kernel::validate(passed(arguments)...).error_description();
    return mentions(message, Kernel::kernel_name) &&
           std::ranges::all_of(words, [&](std::string_view word) { return mentions(message, word); });
}

} // namespace test
