#pragma once

#include "random.hpp"

#include <weft/core/border.hpp>
#include <weft/core/layout_options.hpp>

// Which of an axis's `size` elements an index beyond its ends stands for, or -1 for the constant.
namespace test::reference {

inline Index bordered(Index i, Index size, weft::BorderMode mode) {
    if (mode == weft::BorderMode::CONSTANT) {
        return i >= 0 && i < size ? i : -1;
    }
    while (mode == weft::BorderMode::REFLECT_101 && size > 1 && (i < 0 || i >= size)) {
        i = i < 0 ? -i : 2 * size - 2 - i;
    }
    return std::clamp<Index>(i, 0, size - 1);
}

inline Index unpadded(Index i, Index size, weft::PaddingMode mode) {
    if (mode == weft::PaddingMode::REPLICATE || (i >= 0 && i < size)) {
        return std::clamp<Index>(i, 0, size - 1);
    }
    const Index repeats_edge = mode == weft::PaddingMode::SYMMETRIC ? 1 : 0;
    const Index mirrored = i < 0 ? -i - repeats_edge : 2 * size - 2 - i + repeats_edge;
    return mode == weft::PaddingMode::CONSTANT ? -1 : mirrored;
}

} // namespace test::reference
