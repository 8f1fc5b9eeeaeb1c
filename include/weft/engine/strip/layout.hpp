#pragma once

#include <weft/engine/stencil/pass.hpp>
#include <weft/engine/strip/calls.hpp>

// Where a strip's rows lie in scratch.
namespace weft::detail {

/// How a pass wants its strips.
struct StripNeeds {
    /// The elements of a strip's row, unless the mask is wide.
    Index elements;
    /// The rows that it works in, which have margins, and the size of their elements.
    Index lines;
    Index line_size;
    /// Whether it also needs a line without margins for each row of the mask.
    bool keeps_block = false;
    /// If set, it converts each row of the input to the lines' type, once.
    RowLoad load = nullptr;
    /// Whether to copy the input's rows even if they could be read where they lie.
    bool holds_rows = false;
    /// If not 0, held rows have margins, and are followed by so many less one that the pass derives from them.
    Index padded_levels = 0;
};

/// Rows that are equally far apart.
struct RowSpace {
    Index offset = 0;
    Index pitch = 0;
    Index count = 0;
    /// The bytes before each.
    Index margin = 0;

    std::byte* at(std::byte* scratch, Index k) const { return scratch + offset + k * pitch; }
};

/// No part of it shrinks as the box or the channels grow.
class StripLayout {
public:
    StripLayout(const PassTraits& pass, const StripNeeds& needs, const PixelBox& domain, const PixelBox& box,
                Index channels) {
        const Index reach = pass.mask.width / 2;
        const Index elements = std::min(box.width() * channels, std::max(needs.elements, (16 + 8 * reach) * channels));
        widest = elements / channels;
        tallest = std::min(box.height(), std::max<Index>(1024, 4 * pass.mask.height));
        bytes = round_up((tallest + pass.mask.height + 1) * Index{sizeof(std::byte*)}, 64);

        // Loops may read and write a few pixels beyond a line's margins.
        const Index margin = (reach + 16) * channels;
        inside_ = std::min(elements + 2 * reach * channels, domain.width() * channels) + least_row;
        const Index held_size = needs.load == nullptr ? pass.input_size : needs.line_size;
        const Index levels = std::max<Index>(needs.padded_levels, 1);
        const Index held_margin = needs.padded_levels > 0 ? margin : 0;
        lines = take(needs.lines, needs.line_size, margin);
        block = take(needs.keeps_block ? std::min(pass.mask.height, tallest) : 0, needs.line_size, 0);
        ring = take(levels * std::min(pass.mask.height + 2, domain.height()), held_size, held_margin);
        constant_row = take(levels, held_size, held_margin);
        staged = take(1, std::max(pass.input_size, pass.output_size), 0);
    }

    /// The most pixels of a strip, either way.
    Index widest;
    Index tallest;
    /// All the scratch, which starts with the list of a strip's rows.
    Index bytes;
    RowSpace lines;
    RowSpace block;
    /// The input's rows around the present one.
    RowSpace ring;
    RowSpace constant_row;
    /// For a row of the input or an output that a loop cannot take where it lies.
    RowSpace staged;

private:
    RowSpace take(Index count, Index size, Index margin) {
        const Index side = round_up(margin * size, 64);
        // An odd number of cache lines spreads a column over all the cache's sets.
        const RowSpace space{bytes + side, (2 * side + round_up(inside_ * size, 64)) | 64, count, side};
        bytes += count * space.pitch;
        return space;
    }

    Index inside_;
};

} // namespace weft::detail
