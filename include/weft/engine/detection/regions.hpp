#pragma once

#include <weft/engine/copy/stage.hpp>
#include <weft/engine/detection/bins.hpp>
#include <weft/engine/detection/selector.hpp>

// The stage that pools regions of an image into bins. Lanes take channels.
namespace weft::detail {

/// One row of bins.
struct BinRow {
    /// The first channel that is wanted, of pixel (0, 0).
    const std::byte* image;
    Bin rows;
    std::span<const Bin> columns;
    PitchedRows to;
    /// Of the channels.
    Index bytes;
};

using BinLoop = void (*)(const BinRow& row);

/// From images {channels, width, height, batch} and regions {5 or 4, count} to {channels, bins, bins, count}, in
/// floats.
class RegionStage final : public TensorStage {
public:
    RegionStage(const RegionPlan& plan, BinLoop loop, const TensorExtents& image)
        : TensorStage({.whole_input = 1, .effort = 4, .row_axes = 1, .input_row_axes = 1}), plan_(plan), loop_(loop),
          image_(image) {}

    static Fault check_shapes(const RegionPlan& plan, const TensorExtents& image, const TensorExtents& regions) {
        if (regions[0] != 4 && regions[0] != 5) {
            return {"a region has {} numbers; wanted 5, of an image and two corners, or the last 4", {regions[0]}};
        }
        const Fault fault = check_sampled({image[1], image[2]});
        return fault ? fault : plan.fault();
    }

    TensorExtents extents_for(const TensorExtents& regions) const {
        return {image_[0], plan_.size.width, plan_.size.height, regions[1], 1, 1, 1};
    }

    Node<engine_rank>* add_to(Graph<engine_rank>& graph, const TensorCopies& copies, Inputs inputs) const {
        const std::array both{with_dense_rows(graph, copies, inputs[0], 1), inputs[1]};
        return graph.add(*this, both, extents_for(inputs[1]->array.extents), 4);
    }

    TensorBox needs(std::size_t k, TensorBox /*box*/, Inputs inputs) const override { return inputs[k]->array.box(); }

    Index prepare(Arena& /*arena*/, const TensorBox& /*total*/) const override {
        return bytes_taken_by([this](Arena& arena) { static_cast<void>(room_in(arena)); });
    }

    Fault check(std::span<const TensorArray> inputs) const override {
        for (Index number = 0; number < inputs[1].extents[1]; ++number) {
            const Region region = region_of(inputs[1], number);
            if (region.image != std::floor(region.image) || region.image < 0 ||
                region.image >= static_cast<double>(image_[3])) {
                return {"region {} is of image {real}; wanted one of the {} images, from 0",
                        {number, real(region.image), image_[3]}};
            }
            for (const float corner : region.corners) {
                if (std::isnan(corner) || std::abs(corner * plan_.scale) > 0x1p30F || std::abs(corner) > 0x1p100F) {
                    return {"region {} has a corner at {real}; wanted one within 2^30 pixels", {number, real(corner)}};
                }
            }
        }
        return {};
    }

    void run(const TensorRun& run) const override {
        const TensorArray& image = run.inputs[0];
        const TensorArray& output = run.outputs[0];
        const TensorBox& box = run.box;
        Arena arena = arena_over(run.scratch);
        const std::array<Room, 2> room = room_in(arena);
        const std::span columns(room[0].bins, static_cast<std::size_t>(box.extent(1)));
        const std::span rows(room[1].bins, static_cast<std::size_t>(box.extent(2)));
        for (Index number = box.start[3]; number < box.end[3]; ++number) {
            const auto [batch, corners] = region_of(run.inputs[1], number);
            BinCutter(plan_, image_[1], image.strides[1], room[0].taps)
                .cut(corners[0], corners[2], plan_.size.width, box.start[1], columns);
            BinCutter(plan_, image_[2], image.strides[2], room[1].taps)
                .cut(corners[1], corners[3], plan_.size.height, box.start[2], rows);
            BinRow row{image.at({box.start[0], 0, 0, static_cast<Index>(batch)}), {}, columns, {}, 4 * box.extent(0)};
            const PitchedRows results{output.at({box.start[0], box.start[1], box.start[2], number}), output.strides[2]};
            for (Index y = 0; const Bin& bin : rows) {
                row.rows = bin;
                row.to = {results.at(y++), output.strides[1]};
                loop_(row);
            }
        }
    }

private:
    struct Region {
        double image;
        BoxNumbers corners;
    };

    struct Room {
        Bin* bins;
        BinTap* taps;
    };

    std::array<Room, 2> room_in(Arena& arena) const {
        const auto along = [&](Index bins, Index pixels) {
            return Room{take_room<Bin>(arena, bins), take_room<BinTap>(arena, plan_.most_taps(bins, pixels))};
        };
        return {along(plan_.size.width, image_[1]), along(plan_.size.height, image_[2])};
    }

    Region region_of(const TensorArray& regions, Index number) const {
        const auto at = [&](Index k) { return *reinterpret_cast<const float*>(regions.at({k, number})); };
        const Index first = regions.extents[0] - 4;
        return {first == 0 ? 0 : at(0) / plan_.image_unit, {at(first), at(first + 1), at(first + 2), at(first + 3)}};
    }

    RegionPlan plan_;
    BinLoop loop_;
    TensorExtents image_;
};

} // namespace weft::detail
