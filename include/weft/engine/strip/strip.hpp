#pragma once

#include <weft/engine/strip/layout.hpp>
#include <weft/engine/strip/margins.hpp>

// The strip engine, for masks of any size. It cuts an image into strips whose rows stay in the cache, and walks down
// each, calling loops on one row at a time.
namespace weft::detail {

class FilterStrip;

class StripPass : public Pass {
public:
    void run(const PlaneRun& run) const final;
    Index scratch_bytes(const PixelBox& domain, const PixelBox& box, Index channels) const final {
        return StripLayout(*this, needs, domain, box, channels).bytes;
    }

    virtual void run_strip(FilterStrip& strip) const = 0;
    /// Makes the levels that follow a padded row.
    virtual void derive_levels(const FilterStrip& /*strip*/, std::byte* /*row*/) const {}

    StripNeeds needs;

protected:
    StripPass(const PassTraits& traits, const StripNeeds& wanted) : Pass(traits), needs(wanted) {
        most_channels = 256;
        takes_scratch = true;
    }
    StripPass(const StripPass&) = default;
    StripPass& operator=(const StripPass&) = default;
    ~StripPass() = default;
};

/// A box of the output. The input's rows and the lines start at the first column of the image that it may need.
class FilterStrip {
public:
    FilterStrip(const StripPass& pass, const PlaneRun& run, const StripLayout& layout, const PixelBox& part)
        : box(part), channels(run.images.channels), count(std::max(box.width() * channels, least_row)), pass_(pass),
          run_(run), layout_(layout), rows_(reinterpret_cast<const std::byte**>(run.scratch)) {
        const PixelBox& domain = run.images.domain;
        const auto [x, y] = std::pair(pass.mask.width / 2, pass.mask.height / 2);
        inner_ = {std::max(box.left - x, domain.left), std::min(box.right + x, domain.right),
                  std::max(box.top - y, domain.top), std::min(box.bottom + y, domain.bottom)};
        margins_ = {pass.outside.mode, channels, inner_.left - (box.left - x), inner_.width(),
                    box.right + x - inner_.right};
        inner_count = std::max(inner_.width() * channels, least_row);
        lead_ = (box.left - pass.mask.before(pass.mask.width) - inner_.left) * channels;
        reads_directly_ = suits_loops(run.images.input, inner_, pass.input_size);
        writes_directly_ = {suits_loops(run.images.outputs[0], box, pass.output_size),
                            suits_loops(run.images.outputs[1], box, pass.output_size)};
        const bool has_ring = !reads_directly_ || pass.needs.load != nullptr || pass.needs.holds_rows;
        next_loaded_ = has_ring ? inner_.top : inner_.bottom;
        if (pass.outside.mode == BorderMode::CONSTANT) {
            make_constant_row();
        }
        list_rows(has_ring);
    }

    /// The rows under the mask for row y of the output, which may only grow. Those for row y - 1 can be read too,
    /// unless y is the first, and y may be the one after the last.
    const std::byte* const* rows(Index y) {
        const Index reach = pass_.mask.height / 2;
        for (const Index end = std::min(y + reach + 1, inner_.bottom); next_loaded_ < end; ++next_loaded_) {
            load(next_loaded_);
        }
        return &row_at(y - pass_.mask.before(pass_.mask.height));
    }

    /// From the last row under the mask for row y to the next one.
    Index bytes_ahead(Index y) const {
        const Index last = y - pass_.mask.before(pass_.mask.height) + pass_.mask.height - 1;
        return y + 1 < box.bottom ? distance_between(row_at(last), row_at(last + 1)) : 0;
    }

    std::byte* line(Index k) const { return layout_.lines.at(run_.scratch, k); }
    std::byte* block_line(Index k) const { return layout_.block.at(run_.scratch, k); }
    /// Its margins too.
    std::byte* cleared_line(Index k) const {
        std::memset(line(k) - layout_.lines.margin, 0, static_cast<std::size_t>(layout_.lines.pitch));
        return line(k);
    }
    /// The border's constant, as the input's rows hold it.
    const std::byte* held_constant() const { return layout_.constant_row.at(run_.scratch, 0); }
    /// From a padded row to its next level.
    Index level_bytes() const { return layout_.ring.pitch; }
    /// From the start of a line or a padded row to the first column of the first output's mask.
    Index lead_bytes(Index size) const { return lead_ * size; }

    /// Writes a line's margins, and returns that column.
    std::byte* pad(std::byte* line, const void* constant) const { return pad(line, constant, pass_.needs.line_size); }
    std::byte* pad(std::byte* line, const void* constant, Index size) const {
        margins_.write(line, size, constant);
        return line + lead_bytes(size);
    }

    /// Has write(address, bytes to the next row) write `count` elements, which become row y of output k.
    template <class Write>
    void write_row(std::size_t k, Index y, const Write& write) const {
        const Pixels& output = run_.images.outputs[k];
        std::byte* const direct = writes_directly_[k] ? output.moved(box.left, y).first : nullptr;
        const Pixels staged = dense(layout_.staged.at(run_.scratch, 0), pass_.output_size);
        write(direct != nullptr ? direct : staged.first, direct != nullptr && y + 1 < box.bottom ? output.pitch : 0);
        if (direct == nullptr) {
            run_.images.copy_pixels(run_.copies[1], output.moved(box.left, y), staged, pass_.output_size,
                                    {box.left, box.right, 0, 1});
        }
    }

    PixelBox box;
    Index channels;
    /// The elements to compute of a row of the output, and of one of the input. They may exceed the real ones.
    Index count;
    Index inner_count;

private:
    bool suits_loops(const Pixels& pixels, const PixelBox& part, Index size) const {
        return part.width() * channels >= least_row && pixels.has_contiguous_rows(channels, size);
    }

    Pixels dense(std::byte* row, Index size) const { return {row, size, size * channels, 0}; }
    const std::byte*& row_at(Index y) const { return rows_[y - box.top + pass_.mask.height / 2]; }

    /// Rows outside the image are pointers to others.
    void list_rows(bool has_ring) const {
        const Index levels = std::max<Index>(pass_.needs.padded_levels, 1);
        for (Index y = inner_.top, slot = 0; y < inner_.bottom; ++y) {
            row_at(y) = has_ring ? layout_.ring.at(run_.scratch, slot) : run_.images.input.moved(inner_.left, y).first;
            slot = slot + levels < layout_.ring.count ? slot + levels : 0;
        }
        const PixelBox& domain = run_.images.domain;
        const Index reach = pass_.mask.height / 2;
        for (const auto& [start, end] :
             {std::pair(box.top - reach, inner_.top), std::pair(inner_.bottom, box.bottom + reach)}) {
            for (Index y = start; y < end; ++y) {
                row_at(y) = pass_.outside.mode == BorderMode::CONSTANT
                                ? held_constant()
                                : row_at(index_inside(y, domain.top, domain.bottom, pass_.outside.mode));
            }
        }
        row_at(box.bottom + reach) = row_at(box.bottom + reach - 1);
    }

    void make_constant_row() const {
        std::byte* const row = layout_.constant_row.at(run_.scratch, 0);
        std::byte* const staged = layout_.staged.at(run_.scratch, 0);
        std::memcpy(staged, &pass_.outside.bits, static_cast<std::size_t>(pass_.input_size));
        repeat_bytes(staged, pass_.input_size, inner_count * pass_.input_size);
        hold(row, staged, 0);
    }

    void load(Index y) const {
        Pixels from = run_.images.input.moved(inner_.left, y);
        if (!reads_directly_) {
            const Pixels staged = dense(layout_.staged.at(run_.scratch, 0), pass_.input_size);
            run_.images.copy_pixels(run_.copies[0], staged, from, pass_.input_size, {inner_.left, inner_.right, 0, 1});
            from = staged;
        }
        hold(const_cast<std::byte*>(row_at(y)), from.first, y + 1 < inner_.bottom ? from.pitch : 0);
    }

    void hold(std::byte* row, const std::byte* from, Index ahead) const {
        if (pass_.needs.load != nullptr) {
            pass_.needs.load(row, from, inner_count, ahead);
        } else {
            std::memcpy(row, from, static_cast<std::size_t>(inner_count * pass_.input_size));
        }
        if (pass_.needs.padded_levels > 0) {
            pad(row, held_constant());
            pass_.derive_levels(*this, row);
        }
    }

    const StripPass& pass_;
    const PlaneRun& run_;
    const StripLayout& layout_;
    const std::byte** rows_;
    /// The part of the image that the masks may cover.
    PixelBox inner_;
    RowMargins margins_;
    Index lead_;
    Index next_loaded_;
    bool reads_directly_;
    std::array<bool, 2> writes_directly_;
};

template <class = void>
void run_strips(const StripPass& pass, const PlaneRun& run) {
    const PixelBox& box = run.box;
    const StripLayout layout(pass, pass.needs, run.images.domain, box, run.images.channels);
    const Index even = divide_rounding_up(box.width(), divide_rounding_up(box.width(), layout.widest));
    const Index width = std::min(round_up(even, 64), layout.widest);
    for (Index top = box.top; top < box.bottom; top += layout.tallest) {
        for (Index left = box.left; left < box.right; left += width) {
            FilterStrip strip(
                pass, run, layout,
                {left, std::min(left + width, box.right), top, std::min(top + layout.tallest, box.bottom)});
            pass.run_strip(strip);
        }
    }
}

#ifdef WEFT_LINKED
extern template void run_strips(const StripPass&, const PlaneRun&);
#endif

inline void StripPass::run(const PlaneRun& run) const { run_strips(*this, run); }

} // namespace weft::detail
