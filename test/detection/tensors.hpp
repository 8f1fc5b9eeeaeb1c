#pragma once

#include "../network/tensors.hpp"

#include <weft/acl.hpp>

namespace test::detection {

using layers::Floats;
using layers::run_into;

inline weft::Tensor floats_of(const weft::TensorShape& shape, const Floats& values) {
    return layers::holding(weft::TensorInfo(shape, 1, weft::DataType::F32), values);
}

inline Floats floats_in(const weft::Tensor& tensor) { return values_of<float>(tensor); }

inline bool are_near(const Floats& found, const Floats& wanted) {
    const bool agrees = std::ranges::equal(
        found, wanted, [](float a, float b) { return std::abs(a - b) <= 1e-5F * (1 + std::abs(b)); });
    if (!agrees) {
        MESSAGE("the values are ", weft::detail::concatenate_text(found));
    }
    return agrees;
}

} // namespace test::detection
