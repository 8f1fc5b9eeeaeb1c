#pragma once

#include <weft/engine/stencil/call.hpp>
#include <weft/engine/stencil/pass.hpp>

#include <span>

// Runs a StencilLoop on one image. A contiguous image is read where it lies. Its two sides, unless the loop makes them,
// and any other input are staged in tiles on the stack, where the border is added. Rows outside the image are pointers
// to others.
namespace weft::detail {

/// It is a template so that only its users compile it.
template <class = void>
class PlaneFilter {
public:
    PlaneFilter(const Pass& pass, const StencilLoop& loop, const void* parameters, const PlaneRun& run)
        : mask_(pass.mask), outside_(pass.outside), loop_(loop), parameters_(parameters), images_(run.images),
          copy_input_(run.copies[0]), copy_output_(run.copies[1]), pixel_bytes_(images_.channels * loop_.input_size),
          reach_(mask_.width / 2),
          least_width_(images_.channels == 1 ? loop_.lanes : divide_rounding_up(loop_.lanes, images_.channels)) {}

    /// `box` is a non-empty part of the domain.
    void run(const PixelBox& box) {
        const auto is_contiguous = [&](const Pixels& output) {
            return output.has_contiguous_rows(images_.channels, loop_.output_size);
        };
        writes_directly_ = box.width() >= least_width_ &&
                           std::ranges::all_of(std::span(images_.outputs).first(loop_.outputs), is_contiguous);

        const Index edge = loop_.makes_sides ? 0 : std::max(least_width_, reach_);
        const Index shortest = loop_.makes_sides ? 3 * least_width_ : least_width_;
        const Index left = box.left - reach_ < images_.domain.left ? box.left + edge : box.left;
        const Index right = box.right + reach_ > images_.domain.right ? box.right - edge : box.right;
        if (!images_.input.has_contiguous_rows(images_.channels, loop_.input_size) || !writes_directly_ ||
            right - left < shortest) {
            run_in_tiles(box);
            return;
        }
        for (Index top = box.top; top < box.bottom; top += band_rows) {
            const Index bottom = std::min(top + band_rows, box.bottom);
            for_each_span(left, right, shortest, Index{buffer_bytes} / pixel_bytes_ - 2 * reach_,
                          [&](Index start, Index end) { run_in_place({start, end, top, bottom}); });
            for (const auto& [start, end] : {std::pair(box.left, left), std::pair(right, box.right)}) {
                if (start < end) {
                    run_in_tiles({start, end, top, bottom});
                }
            }
        }
    }

private:
    static constexpr Index band_rows = 32;
    static constexpr std::size_t buffer_bytes = 24576;
    static constexpr std::size_t result_bytes = 8192;

    /// Cuts a range into spans. A last one that is too short reaches back.
    template <class Body>
    static void for_each_span(Index start, Index end, Index shortest, Index longest, const Body& body) {
        for (Index next = start; next < end; next += longest) {
            body(std::max(start, std::min(next, end - shortest)), std::min(next + longest, end));
        }
    }

    /// Lists the rows that `box` needs, given the domain's row `known`, and gives CONSTANT's a row of `width` pixels.
    void list_rows(const PixelBox& box, const std::byte* known_row, Index known, Index pitch, std::byte* spare,
                   Index width) {
        const PixelBox& domain = images_.domain;
        const Index first = box.top - mask_.height / 2;
        const Index end = first + box.height() + mask_.height - 1;
        const std::byte** next = rows_.data();
        const auto list_outside = [&](Index start, Index stop) {
            for (Index y = start; y < stop; ++y) {
                *next++ = outside_.mode == BorderMode::CONSTANT
                              ? spare
                              : known_row + (index_inside(y, domain.top, domain.bottom, outside_.mode) - known) * pitch;
            }
        };
        list_outside(first, domain.top);
        const Index start = std::max(first, domain.top);
        const Index count = std::min(end, domain.bottom) - start;
#pragma GCC unroll 4
        for (Index y = 0; y < count; ++y) {
            *next++ = known_row + (start + y - known) * pitch;
        }
        list_outside(domain.bottom, end);
        if (outside_.mode == BorderMode::CONSTANT && (first < domain.top || end > domain.bottom)) {
            fill(spare, width, 1, 0);
        }
    }

    void fill(std::byte* to, Index width, Index height, Index pitch) const {
        const auto* const constant = reinterpret_cast<const std::byte*>(&outside_.bits);
        copy_input_({{to, loop_.input_size, pitch}, {constant, 0}, loop_.input_size, width * images_.channels, height});
    }

    /// The listed rows start `lead` pixels before the box.
    void compute(const PixelBox& box, Index lead, const Sides& sides) {
        const Index width = box.width() * images_.channels;
        StencilCall call{
            rows_.data(), lead * pixel_bytes_, pixel_bytes_, std::max(width, loop_.lanes), box.height(), sides, {}};
        for (std::size_t k = 0; k < std::min(loop_.outputs, images_.outputs.size()); ++k) {
            call.outputs[k] = writes_directly_
                                  ? Cursor{output_at(k, box).first, images_.outputs[k].pitch}
                                  : Cursor{&results_[k * result_bytes / 2], call.width * loop_.output_size};
        }
        loop_.run(parameters_, call);
        for (std::size_t k = 0; !writes_directly_ && k < loop_.outputs; ++k) {
            const Index size = loop_.output_size;
            images_.copy_pixels(copy_output_, output_at(k, box),
                                {call.outputs[k].first, size, size * images_.channels, call.outputs[k].pitch}, size,
                                box);
        }
    }

    Pixels output_at(std::size_t k, const PixelBox& box) const { return images_.outputs[k].moved(box.left, box.top); }

    void run_in_place(const PixelBox& box) {
        const PixelBox& domain = images_.domain;
        const Index lead = std::min(reach_, box.left - domain.left);
        const Pixels from = images_.input.moved(box.left - lead, box.top);
        list_rows(box, from.first, box.top, from.pitch, buffer_.data(), box.width() + 2 * reach_);
        compute(box, lead,
                {box.left == domain.left, box.right == domain.right, outside_.mode,
                 static_cast<std::uint8_t>(outside_.bits)});
    }

    void run_in_tiles(const PixelBox& box) {
        Index rows = std::min(box.height(), band_rows);
        const auto widest = [&] {
            const Index fits_input = (Index{buffer_bytes} / (rows + mask_.height + 1) - 16) / pixel_bytes_ - 2 * reach_;
            return writes_directly_
                       ? fits_input
                       : std::min(fits_input, Index{result_bytes} / 2 / rows / loop_.output_size / images_.channels);
        };
        const Index wanted = 2 * least_width_ + reach_;
        while (rows > 1 && widest() < std::min(wanted, std::max(box.width(), least_width_))) {
            rows /= 2;
        }
        const Index width = widest();
        for (Index top = box.top; top < box.bottom; top += rows) {
            for_each_span(box.left, box.right, least_width_, width, [&](Index start, Index end) {
                run_tile({start, end, top, std::min(top + rows, box.bottom)});
            });
        }
    }

    void run_tile(const PixelBox& box) {
        const PixelBox& domain = images_.domain;
        const Index left = box.left - reach_;
        const Index right = box.right + reach_;
        const PixelBox inner{std::max(left, domain.left), std::min(right, domain.right),
                             std::max(box.top - mask_.height / 2, domain.top),
                             std::min(box.bottom + mask_.height / 2, domain.bottom)};
        const Index pitch = round_up((std::max(box.width(), least_width_) + 2 * reach_) * pixel_bytes_, 16);
        const Pixels tile{buffer_.data(), loop_.input_size, pixel_bytes_, pitch};
        const auto column = [&](Index x) { return tile.moved(x - left, 0).first; };
        images_.copy_pixels(copy_input_, tile.moved(inner.left - left, 0), images_.input.moved(inner.left, inner.top),
                            loop_.input_size, inner);
        for (const auto& [start, end] : {std::pair(left, inner.left), std::pair(inner.right, right)}) {
            if (start < end && outside_.mode == BorderMode::CONSTANT) {
                fill(column(start), end - start, inner.height(), pitch);
            }
            for (Index x = start; x < end && outside_.mode != BorderMode::CONSTANT; ++x) {
                copy_column(column(x), column(index_inside(x, domain.left, domain.right, outside_.mode)),
                            inner.height(), pitch);
            }
        }
        list_rows(box, tile.first, inner.top, pitch, tile.moved(0, inner.height()).first, right - left);
        compute(box, reach_, {});
    }

    void copy_column(std::byte* to, const std::byte* from, Index height, Index pitch) const {
        for (Index byte = 0; byte < pixel_bytes_; ++byte) {
#pragma GCC unroll 4
            for (Index y = 0; y < height; ++y) {
                to[byte + y * pitch] = from[byte + y * pitch];
            }
        }
    }

    alignas(64) std::array<std::byte, buffer_bytes> buffer_;
    std::array<std::byte, result_bytes> results_;
    std::array<const std::byte*, band_rows + longest_stencil> rows_;
    const MaskSize& mask_;
    const Outside& outside_;
    const StencilLoop& loop_;
    const void* parameters_;
    const PlaneImages& images_;
    BlockCopy copy_input_;
    BlockCopy copy_output_;
    Index pixel_bytes_;
    /// How far the mask goes to the left or the right.
    Index reach_;
    /// The pixels that fill the loop's lanes.
    Index least_width_;
    bool writes_directly_ = false;
};

/// A mask of odd sides, up to longest_stencil, whose loop reads `parameters`.
template <class = void>
class StencilPass final : public Pass {
public:
    StencilPass(const StencilLoop& loop, const void* parameters, MaskSize sides, const Outside& border)
        : Pass({sides, border, loop.input_size, loop.output_size, loop.outputs}), loop_(&loop),
          parameters_(parameters) {}

    void run(const PlaneRun& run) const override;

private:
    const StencilLoop* loop_;
    const void* parameters_;
};

template <class Unused>
void StencilPass<Unused>::run(const PlaneRun& run) const {
    PlaneFilter<Unused>(*this, *loop_, parameters_, run).run(run.box);
}

#ifdef WEFT_LINKED
extern template class StencilPass<>;
#endif

} // namespace weft::detail
