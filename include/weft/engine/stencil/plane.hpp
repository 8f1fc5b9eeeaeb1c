#pragma once

#include <weft/engine/stencil/pass.hpp>

#include <span>

// Runs one pass on one image. A contiguous image is read where it lies. Its two sides, unless the loop makes them, and
// any other input are staged in tiles on the stack, where the border is added. Rows outside the image are pointers to
// others.
namespace weft::detail {

/// Half-open ranges of pixels.
struct PixelBox {
    Index left;
    Index right;
    Index top;
    Index bottom;

    constexpr Index width() const { return right - left; }
    constexpr Index height() const { return bottom - top; }
};

/// One image of an Array: pixel (0, 0), and the byte strides.
struct Pixels {
    std::byte* first = nullptr;
    Index channel_step = 0;
    Index step = 0;
    Index pitch = 0;

    constexpr Pixels moved(Index x, Index y) const {
        return {first + (x * step + y * pitch), channel_step, step, pitch};
    }

    /// A pixel is a row, and a row a layer.
    constexpr BlockSide<std::byte> layers() const { return {first, channel_step, step, pitch}; }

    constexpr bool has_contiguous_rows(Index channels, Index size) const {
        return step == channels * size && (channels == 1 || channel_step == size);
    }
};

struct PlaneImages {
    /// Where the border starts.
    PixelBox domain;
    /// At most four.
    Index channels;
    Pixels input;
    std::array<Pixels, 2> outputs;
};

/// It is a template so that only its users compile it.
template <class = void>
class PlaneFilter {
public:
    /// The copies are for the loop's input and its output.
    PlaneFilter(const Pass& pass, const PlaneImages& images, const std::array<BlockCopy, 2>& copies)
        : pass_(pass), loop_(*pass.loop), images_(images), copy_input_(copies[0]), copy_output_(copies[1]),
          pixel_bytes_(images.channels * loop_.input_size), reach_(pass.width / 2),
          least_width_(images.channels == 1 ? loop_.lanes : divide_rounding_up(loop_.lanes, images.channels)) {}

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
        const Index first = box.top - pass_.before(pass_.height);
        const Index end = first + box.height() + pass_.height - 1;
        const std::byte** next = rows_.data();
        const auto list_outside = [&](Index start, Index stop) {
            for (Index y = start; y < stop; ++y) {
                *next++ = pass_.mode == BorderMode::CONSTANT
                              ? spare
                              : known_row + (index_inside(y, domain.top, domain.bottom, pass_.mode) - known) * pitch;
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
        if (pass_.mode == BorderMode::CONSTANT && (first < domain.top || end > domain.bottom)) {
            fill(spare, width, 1, 0);
        }
    }

    void fill(std::byte* to, Index width, Index height, Index pitch) const {
        const auto* const constant = reinterpret_cast<const std::byte*>(&pass_.constant);
        copy_input_({{to, loop_.input_size, pitch}, {constant, 0}, loop_.input_size, width * images_.channels, height});
    }

    /// The listed rows start `lead` pixels before the box.
    void compute(const PixelBox& box, Index lead, const Sides& sides) {
        const Index width = box.width() * images_.channels;
        lead += pass_.width / 2 - pass_.before(pass_.width);
        StencilCall call{
            rows_.data(), lead * pixel_bytes_, pixel_bytes_, std::max(width, loop_.lanes), box.height(), sides, {}};
        for (std::size_t k = 0; k < std::min(loop_.outputs, images_.outputs.size()); ++k) {
            call.outputs[k] = writes_directly_
                                  ? Cursor{output_at(k, box).first, images_.outputs[k].pitch}
                                  : Cursor{&results_[k * result_bytes / 2], call.width * loop_.output_size};
        }
        loop_.run(pass_.parameters, call);
        for (std::size_t k = 0; !writes_directly_ && k < loop_.outputs; ++k) {
            const Index size = loop_.output_size;
            copy_pixels(copy_output_, output_at(k, box),
                        {call.outputs[k].first, size, size * images_.channels, call.outputs[k].pitch}, size, box);
        }
    }

    /// From corner to corner, as many pixels as `box` has.
    void copy_pixels(BlockCopy copy, const Pixels& to, const Pixels& from, Index size, const PixelBox& box) const {
        const Index channels = images_.channels;
        if (channels == 1) {
            copy({{to.first, to.step, to.pitch}, {from.first, from.step, from.pitch}, size, box.width(), box.height()});
        } else if (to.has_contiguous_rows(channels, size) && from.has_contiguous_rows(channels, size)) {
            copy({{to.first, size, to.pitch},
                  {from.first, size, from.pitch},
                  size,
                  box.width() * channels,
                  box.height()});
        } else {
            copy({to.layers(), from.layers(), size, channels, box.width(), box.height()});
        }
    }

    Pixels output_at(std::size_t k, const PixelBox& box) const { return images_.outputs[k].moved(box.left, box.top); }

    void run_in_place(const PixelBox& box) {
        const PixelBox& domain = images_.domain;
        const Index lead = std::min(reach_, box.left - domain.left);
        const Pixels from = images_.input.moved(box.left - lead, box.top);
        list_rows(box, from.first, box.top, from.pitch, buffer_.data(), box.width() + 2 * reach_);
        compute(box, lead,
                {box.left == domain.left, box.right == domain.right, pass_.mode,
                 static_cast<std::uint8_t>(pass_.constant)});
    }

    void run_in_tiles(const PixelBox& box) {
        Index rows = std::min(box.height(), band_rows);
        const auto widest = [&] {
            const Index fits_input = (Index{buffer_bytes} / (rows + pass_.height + 1) - 16) / pixel_bytes_ - 2 * reach_;
            return writes_directly_
                       ? fits_input
                       : std::min(fits_input, Index{result_bytes} / 2 / rows / loop_.output_size / images_.channels);
        };
        // Under a tall mask, fewer rows hardly widen a tile, and each repeats all the rows around it.
        const Index wanted = pass_.height > 9 ? least_width_ : 2 * least_width_ + reach_;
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
                             std::max(box.top - pass_.height / 2, domain.top),
                             std::min(box.bottom + pass_.height / 2, domain.bottom)};
        const Index pitch = round_up((std::max(box.width(), least_width_) + 2 * reach_) * pixel_bytes_, 16);
        const Pixels tile{buffer_.data(), loop_.input_size, pixel_bytes_, pitch};
        const auto column = [&](Index x) { return tile.moved(x - left, 0).first; };
        copy_pixels(copy_input_, tile.moved(inner.left - left, 0), images_.input.moved(inner.left, inner.top),
                    loop_.input_size, inner);
        for (const auto& [start, end] : {std::pair(left, inner.left), std::pair(inner.right, right)}) {
            if (start < end && pass_.mode == BorderMode::CONSTANT) {
                fill(column(start), end - start, inner.height(), pitch);
            }
            for (Index x = start; x < end && pass_.mode != BorderMode::CONSTANT; ++x) {
                copy_column(column(x), column(index_inside(x, domain.left, domain.right, pass_.mode)), inner.height(),
                            pitch);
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
    std::array<const std::byte*, band_rows + longest_mask> rows_;
    const Pass& pass_;
    const StencilLoop& loop_;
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

} // namespace weft::detail
