#pragma once

#include <weft/engine/product/patches.hpp>
#include <weft/engine/product/pixels.hpp>
#include <weft/engine/product/scratch.hpp>

// Gives a convolution's windows to the tiles as rows of words, a strip at a time: where they lie, or else gathered.
namespace weft::detail {

struct RowStrip {
    PitchedRows rows;
    Index count;
    /// As in a TileCall.
    Index runs = 1;
    Index run_step = 0;
};

class RowStrips {
public:
    /// For a chunk of the sum, in the group whose input starts at `channel`.
    RowStrips(const LayerPlan& plan, const PlainConvolution& job, const ProductScratch& scratch,
              const PixelRows& pixels, const TapBox& taps, Index channel)
        : plan_(plan), loops_(*plan.loops.products), job_(job), scratch_(scratch), pixels_(pixels), taps_(taps),
          channel_(channel + taps.start[0]), values_(taps.count()),
          is_dense_(pixels.is_pointwise && (job.input.strides[0] == loops_.element_size || values_ == 1)),
          takes_codes_(loops_.values_in_word == 4 && plan.input_flip() == 0 && plan.weight_zero() == 0) {
        if (pixels.is_pointwise) {
            return;
        }
        const Slide& across = job.slides[0];
        const bool has_runs = values_ == plan.depth() && across.dilation == 1 && plan.outputs_of_group() > 1 &&
                              job.filters.extents[1] > 1 && job.input.strides[0] == loops_.element_size &&
                              job.input.strides[1] == loops_.element_size * taps.extent(0) &&
                              are_words(taps.extent(0) * taps.extent(1));
        middle_ = has_runs ? across.middle() & interval_of(job.box, 1) : Interval();
        // A row's ends get tiles of their own, which only a long row repays.
        middle_ = middle_.size() >= 8 * loops_.tile_height() ? middle_ : Interval();
    }

    /// No more than `most` rows from number `first` on, which is at those coordinates of the output.
    RowStrip next(Index first, const TensorExtents& at, Index most) const {
        const auto& [across, down] = job_.slides;
        TensorExtents from = at;
        from[0] = channel_;
        most = std::min({most, pixels_.evenly_spaced(first), ProductScratch::tallest_strip});
        if (middle_.size() > 0) {
            const bool is_inside = down.taps_inside(at[2]).size() == down.size;
            if (is_inside && middle_.contains(at[1])) {
                from[1] = across.first(at[1]);
                from[2] = down.first(at[2]);
                return {{job_.input.at(from), across.stride * job_.input.strides[1]},
                        std::min(most, middle_.end - at[1]),
                        down.size,
                        down.dilation * job_.input.strides[2]};
            }
            most = std::min(most, (is_inside && at[1] < middle_.start ? middle_.start : job_.box.end[1]) - at[1]);
        }
        if (is_dense_ && are_words(values_)) {
            return {pixels_.inputs(from), most};
        }
        const bool is_transposed = pixels_.is_pointwise && !is_dense_;
        const Index count = std::min(most, is_transposed ? ProductScratch::transposed_strip : scratch_.cached_rows);
        const PitchedRows rows = is_dense_ ? pixels_.inputs(from) : gather(first, from, count);
        // What lies past the end of a gathered row meets weights of 0.
        if (!is_dense_ && are_words(0)) {
            return {rows, count};
        }
        const PitchedRows words{scratch_.words, ProductScratch::word_pitch(loops_, values_)};
        loops_.pack_rows({words, rows, values_, count, plan_.input_flip(),
                          plan_.input_zero() - plan_.kept(plan_.input_zero()), -plan_.weight_zero(),
                          scratch_.row_terms});
        return {words, count};
    }

private:
    /// Whether the tiles can take a run of so many values as it is.
    bool are_words(Index count) const { return !plan_.has_codes() || (takes_codes_ && count % 4 == 0); }

    PitchedRows gather(Index first, const TensorExtents& at, Index count) const {
        const Index size = loops_.element_size;
        const PitchedRows to{scratch_.patches, ProductScratch::pitch_for(values_ * size)};
        if (pixels_.is_pointwise) {
            const PitchedRows from = pixels_.inputs(at);
            plan_.loops.copies->block_copy(size)(
                {{to.first, size, to.pitch}, {from.first, job_.input.strides[0], from.pitch}, size, values_, count});
            return to;
        }
        const Patches patches(job_.input, job_.slides, *plan_.loops.copies,
                              static_cast<std::uint32_t>(plan_.input_codes.zero));
        const Shape<3> steps{size, size * taps_.extent(0), size * taps_.extent(0) * taps_.extent(1)};
        for (Index done = 0, pixels = 0; done < count && values_ > 0; done += pixels) {
            const TensorExtents place = done == 0 ? at : pixels_.coordinates(first + done, 0);
            pixels = std::min(count - done, job_.box.end[1] - place[1]);
            patches.gather(to.from(done), steps, taps_.with(0, at[0], at[0] + taps_.extent(0)), place, pixels);
        }
        return to;
    }

    const LayerPlan& plan_;
    const ProductLoops& loops_;
    const PlainConvolution& job_;
    const ProductScratch& scratch_;
    const PixelRows& pixels_;
    const TapBox& taps_;
    Index channel_;
    Index values_;
    bool is_dense_;
    bool takes_codes_;
    /// The outputs along x whose windows are read where they lie, a run for each of their rows.
    Interval middle_;
};

} // namespace weft::detail
