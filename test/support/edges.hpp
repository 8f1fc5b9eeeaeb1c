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
    if (mode != weft::PaddingMode::SYMMETRIC) {
        return mode == weft::PaddingMode::CONSTANT ? -1 : bordered(i, size, weft::BorderMode::REFLECT_101);
    }
    return unpadded(i < 0 ? -i - 1 : 2 * size - 1 - i, size, mode);
}

} // namespace test::reference
