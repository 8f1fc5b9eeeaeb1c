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

/// Pixels in memory, with their byte strides.
template <class Byte>
struct Pixels {
    Byte* first = nullptr;
    Index channel_step = 0;
    Index step = 0;
    Index pitch = 0;

    constexpr Pixels moved(Index x, Index y) const { return {first + x * step + y * pitch, channel_step, step, pitch}; }
    constexpr bool has_contiguous_rows(Index channels, Index size) const {
        return step == channels * size && (channels == 1 || channel_step == size);
    }
};

/// From the corner of a box.
using PlaneOutputs = std::array<Pixels<std::byte>, 2>;

struct PlaneInput {
    /// Where the border starts.
    PixelBox domain;
    /// At most four.
    Index channels;
    /// From the domain's corner; null unless it has contiguous rows in memory.
    Pixels<const std::byte> memory;
    /// Otherwise this writes any box of the domain.
    const void* context;
    void (*write)(const void* context, const PixelBox& box, const Pixels<std::byte>& to);
};

class PlaneFilter {
public:
    PlaneFilter(const Pass& pass, const PlaneInput& input)
        : pass_(pass), loop_(*pass.loop), input_(input), pixel_bytes_(input.channels * loop_.input_size),
          reach_(pass.width / 2),
          least_width_(input.channels == 1 ? loop_.lanes : divide_rounding_up(loop_.lanes, input.channels)) {}

    /// `box` is a non-empty part of the domain.
    void run(const PixelBox& box, const PlaneOutputs& outputs) {
        corner_ = box;
        outputs_ = outputs;
        const auto is_contiguous = [&](const Pixels<std::byte>& output) {
            return output.has_contiguous_rows(input_.channels, loop_.output_size);
        };
        writes_directly_ =
            box.width() >= least_width_ && std::ranges::all_of(std::span(outputs).first(loop_.outputs), is_contiguous);

        const Index edge = loop_.makes_sides ? 0 : std::max(least_width_, reach_);
        const Index shortest = loop_.makes_sides ? 3 * least_width_ : least_width_;
        const Index left = box.left - reach_ < input_.domain.left ? box.left + edge : box.left;
        const Index right = box.right + reach_ > input_.domain.right ? box.right - edge : box.right;
        if (input_.memory.first == nullptr || !writes_directly_ || right - left < shortest) {
            run_in_tiles(box);
            return;
        }
        for (Index top = box.top; top < box.bottom; top += band_rows) {
            const Index bottom = std::min(top + band_rows, box.bottom);
            for_each_span(left, right, shortest, Index{buffer_bytes} / 16 - 2 * reach_,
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
    static constexpr std::size_t buffer_bytes = 32768;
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
        const PixelBox& domain = input_.domain;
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
        loop_.copy_input({to,
                          reinterpret_cast<const std::byte*>(&pass_.constant),
                          loop_.input_size,
                          width * input_.channels,
                          height,
                          {loop_.input_size, pitch},
                          {0, 0}});
    }

    /// The listed rows start `lead` pixels before the box.
    void compute(const PixelBox& box, Index lead, const Sides& sides) {
        const Index width = box.width() * input_.channels;
        lead += pass_.width / 2 - pass_.before(pass_.width);
        StencilCall call{
            rows_.data(), lead * pixel_bytes_, pixel_bytes_, std::max(width, loop_.lanes), box.height(), sides, {}};
        for (std::size_t k = 0; k < std::min(loop_.outputs, outputs_.size()); ++k) {
            call.outputs[k] = writes_directly_
                                  ? Cursor{output_at(k, box).first, outputs_[k].pitch}
                                  : Cursor{&results_[k * result_bytes / 2], call.width * loop_.output_size};
        }
        loop_.run(pass_.parameters, call);
        for (std::size_t k = 0; !writes_directly_ && k < loop_.outputs; ++k) {
            const Pixels<std::byte> to = output_at(k, box);
            const Index size = loop_.output_size;
            loop_.copy_output({to.first,
                               call.outputs[k].first,
                               size,
                               input_.channels,
                               box.width(),
                               {to.channel_step, to.step},
                               {size, size * input_.channels},
                               false,
                               box.height(),
                               to.pitch,
                               call.outputs[k].pitch});
        }
    }

    Pixels<std::byte> output_at(std::size_t k, const PixelBox& box) const {
        return outputs_[k].moved(box.left - corner_.left, box.top - corner_.top);
    }

    void run_in_place(const PixelBox& box) {
        const PixelBox& domain = input_.domain;
        const Index lead = std::min(reach_, box.left - domain.left);
        const Pixels<const std::byte> from = input_.memory.moved(box.left - lead - domain.left, 0);
        list_rows(box, from.first, domain.top, from.pitch, buffer_.data(), box.width() + 2 * reach_);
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
                       : std::min(fits_input, Index{result_bytes} / 2 / rows / loop_.output_size / input_.channels);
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
        const PixelBox& domain = input_.domain;
        const Index left = box.left - reach_;
        const Index right = box.right + reach_;
        const PixelBox inner{std::max(left, domain.left), std::min(right, domain.right),
                             std::max(box.top - pass_.height / 2, domain.top),
                             std::min(box.bottom + pass_.height / 2, domain.bottom)};
        const Index pitch = round_up((std::max(box.width(), least_width_) + 2 * reach_) * pixel_bytes_, 16);
        const Pixels<std::byte> tile{buffer_.data(), loop_.input_size, pixel_bytes_, pitch};
        const auto column = [&](Index x) { return tile.moved(x - left, 0).first; };
        if (input_.memory.first == nullptr) {
            input_.write(input_.context, inner, tile.moved(inner.left - left, 0));
        } else {
            const auto from = input_.memory.moved(inner.left - domain.left, inner.top - domain.top);
            loop_.copy_input({column(inner.left),
                              from.first,
                              loop_.input_size,
                              inner.width() * input_.channels,
                              inner.height(),
                              {loop_.input_size, pitch},
                              {loop_.input_size, from.pitch}});
        }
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
    const PlaneInput& input_;
    Index pixel_bytes_;
    /// How far the mask goes to the left or the right.
    Index reach_;
    /// The pixels that fill the loop's lanes.
    Index least_width_;
    PixelBox corner_{};
    PlaneOutputs outputs_;
    bool writes_directly_ = false;
};

/// Runs the last pass, which asks the one before it for each tile that it needs.
[[gnu::noinline]] inline void run_passes(std::span<const Pass> passes, const PlaneInput& input, const PixelBox& box,
                                         const PlaneOutputs& outputs) {
    const std::pair earlier(passes.first(passes.size() - 1), &input);
    const PlaneInput filtered{input.domain,
                              input.channels,
                              {},
                              &earlier,
                              [](const void* context, const PixelBox& part, const Pixels<std::byte>& to) {
                                  const auto& [before, first_input] = *static_cast<decltype(&earlier)>(context);
                                  run_passes(before, *first_input, part, {to});
                              }};
    PlaneFilter(passes.back(), passes.size() == 1 ? input : filtered).run(box, outputs);
}

} // namespace weft::detail
