#pragma once

#include <weft/engine/strip/strip.hpp>

// Joins the rows under a mask of any height in three steps for each output, as van Herk and Gil and Werman do. Rows are
// cut into blocks of the mask's height, so a mask covers the end of one block and the start of the next. Nothing is
// taken away again, so a NaN or a huge value touches only the outputs that cover it.
namespace weft::detail {

/// extend(to, joined, row, ahead) joins a row of the input to `joined`, which may be null or `to`, and returns `to`.
/// finish(y, end, start) gets the two parts of row y, of which `start` may be null. Blocks start at fixed
/// rows of the image, so the order of the steps does not depend on the strip.
template <class Extend, class Finish>
void join_in_blocks(FilterStrip& strip, Index height, std::byte* start_line, const Extend& extend,
                    const Finish& finish) {
    for (Index y = strip.box.top; y < strip.box.bottom;) {
        const Index phase = (y % height + height) % height;
        const Index in_block = height - phase;
        const Index count = std::min(in_block, strip.box.bottom - y);
        const std::byte* const* const rows = strip.rows(y);
        const std::byte* end = nullptr;
        for (Index k = in_block; k-- > 0;) {
            end = extend(strip.block_line(std::min(k, count - 1)), end, rows[k], 0);
        }
        const std::byte* start = nullptr;
        for (Index k = in_block; k < height; ++k) {
            start = extend(start_line, start, rows[k], 0);
        }
        for (Index k = 0; k < count; ++k, ++y) {
            start = k > 0 ? extend(start_line, start, strip.rows(y)[height - 1], strip.bytes_ahead(y)) : start;
            finish(y, strip.block_line(k), start);
        }
    }
}

} // namespace weft::detail
