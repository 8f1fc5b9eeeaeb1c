#pragma once

#include <weft/engine/stencil/plane.hpp>
#include <weft/engine/strip/blocks.hpp>

// The mean of a rectangle, in a time that does not depend on its size.
namespace weft::detail {

/// For integers whose sums fit 31 bits. Each column's sum gains a row and loses one, and a box is the difference of two
/// running sums of those.
class RunningBoxPass final : public StripPass {
public:
    RunningBoxPass(const PassTraits& traits, const RunningLoops& loops, Index bias)
        : StripPass(traits, {.elements = 8192, .lines = 3, .line_size = 4}), loops_(&loops), bias_(bias) {}

    void run_strip(FilterStrip& strip) const override {
        const auto constant = static_cast<std::int32_t>(outside.constant * static_cast<double>(mask.height));
        const Index mask_elements = mask.width * strip.channels;
        // The running sums start among zeros, on a register's boundary.
        const Index before = strip.lead_bytes(4) - 4 * strip.channels;
        const Index start = before & -32;
        std::byte* const columns = strip.line(0);
        const std::byte* const zeros = strip.cleared_line(2);
        strip.cleared_line(0);
        for (Index y = strip.box.top; y < strip.box.bottom; ++y) {
            const std::byte* const* const rows = strip.rows(y);
            for (Index k = y == strip.box.top ? 0 : mask.height - 1; k < mask.height; ++k) {
                loops_->slide(columns, rows[k], y == strip.box.top ? zeros : rows[-1], strip.inner_count,
                              strip.bytes_ahead(y));
            }
            strip.pad(columns, &constant);
            loops_->accumulate(strip.line(1) + start, columns + start,
                               strip.count + mask_elements + (before - start) / 4, strip.channels);
            strip.write_row(0, y, [&](std::byte* to, Index /*ahead*/) {
                const std::byte* const low = strip.line(1) + before;
                loops_->divide(to, low + 4 * mask_elements, low, strip.count, mask.width * mask.height, bias_);
            });
            if (has_narrow_changes(strip)) {
                const auto* const low = reinterpret_cast<const std::uint32_t*>(strip.line(1) + before);
                std::transform(low + mask_elements, low + mask_elements + strip.count, low,
                               reinterpret_cast<std::uint32_t*>(columns), std::minus());
                slide_boxes(strip, columns);
                return;
            }
        }
    }

private:
    /// Whether a box's sum changes from row to row by what 16 bits hold.
    bool has_narrow_changes(const FilterStrip& strip) const {
        return loops_->slide_boxes != nullptr && strip.channels == 1 && mask.width <= 128 &&
               mask.width * mask.height <= largest_small_box;
    }

    /// From the sums of the first row on, the running sums are of those changes, which fill twice as many lanes.
    void slide_boxes(FilterStrip& strip, std::byte* sums) const {
        constexpr std::int16_t no_change = 0;
        for (Index y = strip.box.top + 1; y < strip.box.bottom; ++y) {
            const std::byte* const* const rows = strip.rows(y);
            loops_->subtract(strip.line(2), rows[mask.height - 1], rows[-1], strip.inner_count, strip.bytes_ahead(y));
            std::byte* const changes = strip.pad(strip.line(2), &no_change, sizeof(no_change));
            strip.write_row(0, y, [&](std::byte* to, Index /*ahead*/) {
                loops_->slide_boxes(to, sums, changes, strip.count, mask, bias_);
            });
        }
    }

    const RunningLoops* loops_;
    Index bias_;
};

/// For floats and larger sums: doubles, in blocks both ways.
class BlockBoxPass final : public StripPass {
public:
    BlockBoxPass(const PassTraits& traits, const BoxLoops& loops, Index bias)
        : StripPass(traits, {.elements = 512, .lines = 5, .line_size = 8, .keeps_block = true}), loops_(loops),
          bias_(bias) {}

    void run_strip(FilterStrip& strip) const override {
        const std::byte* const zeros = strip.cleared_line(4);
        const auto extend = [&](std::byte* to, const std::byte* sums, const std::byte* row, Index ahead) {
            loops_.add_row(to, sums == nullptr ? zeros : sums, row, strip.inner_count, ahead);
            return to;
        };
        join_in_blocks(
            strip, mask.height, strip.line(3), extend, [&](Index y, const std::byte* end, const std::byte* start) {
                loops_.add_doubles(strip.line(0), start == nullptr ? zeros : start, end, strip.inner_count, 0);
                sum_across(strip, y);
            });
    }

private:
    void sum_across(const FilterStrip& strip, Index y) const {
        const double constant = outside.constant * static_cast<double>(mask.height);
        // Groups start at fixed columns of the image.
        const Index early = strip.box.left & (group_pixels - 1);
        const Index early_bytes = early * strip.channels * 8;
        const Index lead = strip.lead_bytes(8) - early_bytes;
        const std::byte* const sums = strip.line(1) + lead + early_bytes;
        loops_.sum_windows({strip.line(1) + lead, strip.pad(strip.line(0), &constant) - early_bytes,
                            strip.line(2) + lead, strip.channels, mask.width, (strip.box.left - early) / group_pixels,
                            divide_rounding_up(strip.box.width() + early, group_pixels)});
        strip.write_row(0, y, [&](std::byte* to, Index ahead) {
            loops_.finish(to, sums, strip.count, static_cast<double>(mask.width * mask.height),
                          static_cast<double>(bias_), ahead);
        });
    }

    BoxLoops loops_;
    Index bias_;
};

/// Integers round to nearest, halves away from 0, or else toward 0. `loops.three_by_three` must do the same.
template <class = void>
Passes box_passes(Arena& arena, const BoxLoops& loops, MaskSize sides, bool is_nearest, const Outside& outside) {
    if (sides.fault()) {
        return sides.fault();
    }
    const Index area = sides.width * sides.height;
    if (loops.three_by_three != nullptr && sides.width == 3 && sides.height == 3) {
        return {arena, StencilPass<>(*loops.three_by_three, nullptr, sides, outside)};
    }
    const Index size = size_of(loops.type);
    const PassTraits traits{sides, outside, size, size};
    const Index bias = is_nearest ? area / 2 : 0;
    return loops.running != nullptr && area << (8 * size) <= INT32_MAX
               ? Passes(arena, RunningBoxPass(traits, *loops.running, bias))
               : Passes(arena, BlockBoxPass(traits, loops, bias));
}

#ifdef WEFT_LINKED
extern template Passes box_passes(Arena&, const BoxLoops&, MaskSize, bool, const Outside&);
#endif

} // namespace weft::detail
