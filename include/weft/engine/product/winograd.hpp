#pragma once

#include <weft/core/unroll.hpp>
#include <weft/engine/product/multiply.hpp>

// A 3x3 convolution in tiles of 2x2 pixels, which take 16 products each in place of 36. Tiles start at even
// coordinates, so a pixel's bits do not depend on the box.
namespace weft::detail {

struct WinogradScratch {
    WinogradScratch(const LayerPlan& plan, Arena& arena) : columns(block_columns(plan, 16 * plan.filters[0])) {
        const Index row_pitch = ProductScratch::pitch_for(4 * plan.filters[0]);
        const Index sum_pitch = ProductScratch::pitch_for(4 * columns);
        // Few tiles stay in the first-level cache. But weights that outgrow the second must meet many each time they
        // are read.
        const bool has_large_weights =
            packed_chunk_bytes(plan, plan.depth(), columns) > remembered<measure_second_level_bytes>() / 2;
        tiles = plan.loops.products->tile_height() * (has_large_weights ? 4 : 1);
        row_spacing = tiles * row_pitch;
        sum_spacing = tiles * sum_pitch;
        panels = arena.take(plan.is_packed ? 0 : packed_chunk_bytes(plan, plan.depth(), columns));
        rows = {arena.take(16 * row_spacing), row_pitch};
        sums = {arena.take(16 * sum_spacing + 64), sum_pitch};
        zeros = arena.take(row_pitch);
        spare = {arena.take(5 * sum_pitch), sum_pitch};
    }

    static constexpr std::size_t most_tiles = 24;

    /// Of a block.
    Index columns;
    Index tiles;
    std::byte* panels;
    /// A row for each tile, and the distance to those of the next of the 16 products.
    PitchedRows rows;
    PitchedRows sums;
    Index row_spacing;
    Index sum_spacing;
    std::byte* zeros;
    /// For a tile's pixels that do not go straight to the output.
    PitchedRows spare;
};

class WinogradConvolution {
public:
    WinogradConvolution(const LayerPlan& plan, const PlainConvolution& job, const WinogradScratch& scratch)
        : plan_(plan), loops_(*plan.loops.products), job_(job), scratch_(scratch), read_(read_by(job.slides, job.box)) {
    }

    void run() {
        std::fill_n(scratch_.zeros, scratch_.rows.pitch, std::byte{0});
        for_each_block(plan_, interval_of(job_.box, 0), scratch_.columns, job_.packed != nullptr,
                       [&](const ColumnBlock& block) {
                           enter_block(block);
                           for_each_image(job_.box, [&](const TensorBox& box) { add_tiles(box); });
                           finish_tiles();
                       });
    }

private:
    /// Pixel (x, y) of the images at these addresses, which are those of the block's first channel.
    struct Place {
        Index x;
        Index y;
        std::byte* output;
        std::byte* residual;
    };

    void enter_block(const ColumnBlock& block) {
        block_ = block;
        const Index outputs = plan_.outputs_of_group();
        if (job_.packed != nullptr) {
            const std::byte* const group =
                job_.packed + block.group * packed_chunk_bytes(plan_, plan_.depth(), outputs);
            panels_ = list_panels(list_, plan_, group, plan_.depth(), block.in_group, block.width, outputs);
        } else {
            panels_ = list_panels(list_, plan_, scratch_.panels, plan_.depth(), 0, block.width, block.width);
            pack_chunk(plan_, job_.filters, {{}, {plan_.filters[0], 3, 3}}, block.first, panels_, false, nullptr);
        }
    }

    void add_tiles(const TensorBox& box) {
        // Where all tiles lie in the padding, the image may have no address.
        const std::byte* const image =
            read_.empty() ? scratch_.zeros : image_of(job_.input, box) + 4 * block_.group * plan_.filters[0];
        const Index first = 4 * (block_.first + block_.skipped);
        Place place{0, 0, image_of(job_.output, box) + first,
                    plan_.has_residual ? image_of(job_.residual, box) + first : nullptr};
        for (place.y = box.start[2] & -2; place.y < box.end[2]; place.y += 2) {
            for (place.x = box.start[1] & -2; place.x < box.end[1]; place.x += 2) {
                transform_tile(image, job_.slides[0].first(place.x), job_.slides[1].first(place.y));
                places_[static_cast<std::size_t>(count_)] = place;
                if (++count_ == scratch_.tiles) {
                    finish_tiles();
                }
            }
        }
    }

    void transform_tile(const std::byte* image, Index left, Index top) const {
        const Index across = job_.input.strides[1];
        const Index down = job_.input.strides[2];
        const std::byte* const corner = image + (left * across + top * down);
        std::array<const std::byte*, 16> pixels;
        repeat<16>([&](std::size_t k) {
            pixels[k] = corner + (static_cast<Index>(k % 4) * across + static_cast<Index>(k / 4) * down);
        });
        repeat<4>([&](std::size_t k) {
            if (!interval_of(read_, 1).contains(left + static_cast<Index>(k))) {
                pixels[k] = pixels[k + 4] = pixels[k + 8] = pixels[k + 12] = scratch_.zeros;
            }
            if (!interval_of(read_, 2).contains(top + static_cast<Index>(k))) {
                pixels[4 * k] = pixels[4 * k + 1] = pixels[4 * k + 2] = pixels[4 * k + 3] = scratch_.zeros;
            }
        });
        loops_.winograd.input(pixels.data(), 4 * plan_.filters[0], scratch_.rows.at(count_), scratch_.row_spacing);
    }

    void finish_tiles() {
        const Index channels = plan_.filters[0];
        const Index height = loops_.tile_height();
        // Where all the weights stay in the cache, one call takes the 16 products.
        const Index joined = scratch_.tiles == height ? 16 : 1;
        TileCall call{.depth = channels, .count = joined, .row_step = scratch_.tiles, .first_step = channels};
        for (Index product = 0; product < 16; product += joined, call.first += channels) {
            for (Index row = 0; row < count_; row += height) {
                call.rows = scratch_.rows.from(product * scratch_.tiles + row);
                call.to = scratch_.sums.from(product * scratch_.tiles + row);
                loops_.tiles[static_cast<std::size_t>(std::min(height, count_ - row) - 1)](call, panels_);
            }
        }
        for (Index tile = 0; tile < count_; ++tile) {
            write_tile(places_[static_cast<std::size_t>(tile)], scratch_.sums.at(tile) + 4 * block_.skipped);
        }
        count_ = 0;
    }

    void write_tile(const Place& place, const std::byte* sums) const {
        const Index first = block_.first + block_.skipped;
        const Index width = block_.width - block_.skipped;
        const auto address_in = [&](const TensorArray& array, std::byte* image, Index k) {
            return image + (place.x + k % 2) * array.strides[1] + (place.y + k / 2) * array.strides[2];
        };
        const auto is_wanted = [&](Index k) {
            return interval_of(job_.box, 1).contains(place.x + k % 2) &&
                   interval_of(job_.box, 2).contains(place.y + k / 2);
        };
        std::array<std::byte*, 4> pixels;
        const bool is_whole = !plan_.has_residual && is_wanted(0) && is_wanted(3);
        repeat<4>([&](std::size_t k) { pixels[k] = address_in(job_.output, place.output, static_cast<Index>(k)); });
        for (Index k = 0; k < 4 && !is_whole; ++k) {
            if (plan_.has_residual || !is_wanted(k)) {
                pixels[static_cast<std::size_t>(k)] = scratch_.spare.at(k);
            }
        }
        loops_.winograd.output(sums, scratch_.sum_spacing, job_.bias == nullptr ? nullptr : job_.bias + 4 * first,
                               plan_.has_residual ? Clamp() : plan_.ending.clamp, pixels.data(), 4 * width);
        for (Index k = 0; k < 4 && plan_.has_residual; ++k) {
            if (is_wanted(k)) {
                job_.end(plan_, {scratch_.spare.from(k),
                                 {address_in(job_.output, place.output, k), 0},
                                 {address_in(job_.residual, place.residual, k), 0},
                                 first,
                                 width,
                                 1});
            }
        }
    }

    const LayerPlan& plan_;
    const ProductLoops& loops_;
    const PlainConvolution& job_;
    const WinogradScratch& scratch_;
    /// The rest of the input may not be there, and no wanted pixel depends on it.
    TensorBox read_;

    ColumnBlock block_{};
    PanelList list_;
    std::span<Panel> panels_;
    std::array<Place, WinogradScratch::most_tiles> places_;
    Index count_ = 0;
};

} // namespace weft::detail
