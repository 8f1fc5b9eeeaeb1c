#pragma once

#include <weft/engine/features/hog_plan.hpp>

namespace weft::detail {

/// Makes the blocks of one tile, from its top down.
class HogTile {
public:
    /// In a full arena it only counts its scratch.
    HogTile(const HogPlan& plan, const HogLoops& loops, Arena& arena)
        : plan_(plan), loops_(loops), pixels_(arena.take(plan.tile_width() + 2 + row_slack)),
          levels_(generate<3>([&](std::size_t /*k*/) { return take_row<float>(arena); })),
          votes_{take_row<std::int32_t>(arena), {take_row<float>(arena), take_row<float>(arena)}},
          histograms_(reinterpret_cast<float*>(arena.take(4 * (plan.tile_width() + 1) * plan.pitch))),
          blocks_(reinterpret_cast<float*>(arena.take(4 * plan.ring * plan.tile * plan.length))) {}

    /// The box is of the output.
    void run(const TensorArray& output, const TensorArray& image, const TensorBox& box) const {
        std::fill_n(pixels_, plan_.tile_width() + 2 + row_slack, std::byte{0});
        for (Index strip = box.start[2]; strip < box.end[2] + plan_.depth - 1; ++strip) {
            std::fill_n(block_at(0, strip), strip < box.end[2] ? box.extent(1) * plan_.length : 0, 0.0F);
            for (std::size_t first = 0; first < plan_.lanes.size(); first += 4) {
                const auto lanes = plan_.lanes.subspan(first, std::min<std::size_t>(plan_.lanes.size() - first, 4));
                sum_down(image, box, strip, lanes);
                sum_across(box, strip, lanes);
            }
            const Index done = strip - plan_.depth + 1;
            for (Index x = 0; x < box.extent(1) && done >= box.start[2]; ++x) {
                loops_.normalize(block_at(x, done), plan_.options);
                std::memcpy(output.at({0, box.start[1] + x, done}), block_at(x, done),
                            sizeof(float) * static_cast<std::size_t>(box.end[0]));
            }
        }
    }

private:
    template <class T>
    T* take_row(Arena& arena) const {
        return reinterpret_cast<T*>(arena.take(4 * (plan_.tile_width() + 2) + row_slack));
    }

    float* block_at(Index x, Index y) const { return blocks_ + (y % plan_.ring * plan_.tile + x) * plan_.length; }
    float* levels_of(Index y) const { return levels_[static_cast<std::size_t>((y + 1) % 3)]; }

    /// With one more pixel at each end, and as many zeros as the loops may read.
    void load_row(const TensorArray& image, Index left, Index width, Index y) const {
        const BorderMode mode = plan_.border.mode;
        const auto constant =
            static_cast<std::byte>(mode == BorderMode::CONSTANT ? static_cast<int>(plan_.border.constant) : 0);
        if (const Index row = index_inside(y, 0, image.extents[1], mode); row != y && mode == BorderMode::CONSTANT) {
            std::fill_n(pixels_, width + 2, constant);
        } else {
            std::copy_n(image.at({left, row}), width, pixels_ + 1);
            for (const Index x : {left - 1, left + width}) {
                const Index inside = index_inside(x, 0, image.extents[0], mode);
                pixels_[x - left + 1] =
                    inside != x && mode == BorderMode::CONSTANT ? constant : *image.at({inside, row});
            }
        }
        loops_.levels(levels_of(y), pixels_, round_up(width, 16) + 2, plan_.options.corrects_gamma);
    }

    /// Gives each column the histograms of its pixels in a strip.
    void sum_down(const TensorArray& image, const TensorBox& box, Index strip, std::span<const HogLane> lanes) const {
        const HogOptions& options = plan_.options;
        const Index width = (box.extent(1) - 1) * options.stride.width + options.block.width;
        const Index top = strip * options.stride.height;
        const Index bottom = std::min(top + options.stride.height,
                                      std::min(strip, box.end[2] - 1) * options.stride.height + options.block.height);
        std::fill_n(histograms_, width * plan_.pitch, 0.0F);
        for (Index y = top - 2; y < bottom; ++y) {
            load_row(image, box.start[1] * options.stride.width, width, y + 1);
            if (y >= top) {
                std::array<float, 4> weights{};
                std::ranges::transform(lanes, weights.begin(), [&](const HogLane& lane) {
                    return plan_.rows[static_cast<std::size_t>(lane.cell)].at(lane.age * options.stride.height + y -
                                                                              top);
                });
                loops_.vote[static_cast<std::size_t>(plan_.convention)](
                    votes_, {levels_of(y - 1) + 1, levels_of(y) + 1, levels_of(y + 1) + 1}, options, width);
                loops_.cast_votes(histograms_, plan_.pitch, votes_, weights.data(), width);
            }
        }
    }

    /// Adds those to the cells of the blocks that the strip lies in.
    void sum_across(const TensorBox& box, Index strip, std::span<const HogLane> lanes) const {
        float* const sums = histograms_ + plan_.tile_width() * plan_.pitch;
        for (Index column = 0; const auto& [start, weights] : plan_.columns) {
            auto cells = generate<4>([&](std::size_t k) {
                const Index y = k < lanes.size() ? strip - lanes[k].age : -1;
                return y >= box.start[2] && y < box.end[2] ? block_at(0, y) + plan_.place_of(column, lanes[k].cell)
                                                           : nullptr;
            });
            for (Index x = 0; x < box.extent(1); ++x) {
                loops_.sum_histograms(sums, histograms_ + (x * plan_.options.stride.width + start) * plan_.pitch,
                                      plan_.pitch, weights);
                add_slots(cells, x * plan_.length, sums);
            }
            ++column;
        }
    }

    /// The last two slots have gone round. OpenCV's bins start with the second, and ACL's with the first.
    void add_slots(const std::array<float*, 4>& cells, Index offset, float* sums) const {
        const Index bins = plan_.options.bins;
        const Index first = plan_.convention == Convention::acl ? 0 : 1;
        for (Index k = 0; k < 4; ++k) {
            sums[4 * (first == 0 ? 0 : bins) + k] += sums[4 * (first == 0 ? bins : 0) + k];
            sums[(first == 0 && bins == 1 ? 0 : 4) + k] += sums[4 * (bins + 1) + k];
        }
        for (const float* lane = sums + 4 * first; float* const cell : cells) {
            for (Index bin = 0; bin < bins && cell != nullptr; ++bin) {
                cell[offset + bin] += lane[4 * bin];
            }
            ++lane;
        }
    }

    const HogPlan& plan_;
    const HogLoops& loops_;
    std::byte* pixels_;
    std::array<float*, 3> levels_;
    VoteRows votes_;
    /// One for each column, and one for sums of those.
    float* histograms_;
    float* blocks_;
};

/// From an image to {a block's values, blocks across, blocks down}.
class HogStage final : public TensorStage {
public:
    HogStage(const HogPlan& plan, const HogLoops& loops)
        : TensorStage(
              {.wanted_rows = 8 * plan.depth, .effort = 16, .whole_axes = 1, .row_axes = 1, .input_row_axes = 1}),
          plan_(plan), loops_(&loops) {}

    void run(const TensorRun& run) const override {
        Arena arena({run.scratch, static_cast<std::size_t>(scratch_bytes())});
        const HogTile tile(plan_, *loops_, arena);
        auto extents = filled<engine_rank>(too_large);
        extents[1] = plan_.tile;
        for_each_part(run.box, extents, [&](const TensorBox& part) { tile.run(run.outputs[0], run.inputs[0], part); });
    }

    TensorBox needs(std::size_t k, TensorBox box, Inputs inputs) const override {
        const HogOptions& options = plan_.options;
        const TensorArray& image = inputs[k]->array;
        return grown_inside(image.box()
                                .with(0, box.start[1] * options.stride.width,
                                      (box.end[1] - 1) * options.stride.width + options.block.width)
                                .with(1, box.start[2] * options.stride.height,
                                      (box.end[2] - 1) * options.stride.height + options.block.height),
                            1, image);
    }
    Index prepare(Arena& /*arena*/, const TensorBox& /*total*/) const override { return scratch_bytes(); }

private:
    Index scratch_bytes() const {
        Arena none({});
        const HogTile counted(plan_, *loops_, none);
        return none.wanted();
    }

    HogPlan plan_;
    const HogLoops* loops_;
};

/// The image has rows without gaps.
template <class = void>
TensorNode* add_hog(TensorGraph& graph, TensorNode* image, const HogRules& rules, const HogLoops& loops) {
    graph.refuse(check_hog(rules.options));
    graph.refuse(check_border(rules.border, DataType::U8));
    graph.refuse(check_feature_image(size_of(image->array)));
    if (!graph.is_sound()) {
        return graph.refuse(Fault());
    }
    const ImageSize blocks = rules.options.blocks_in(size_of(image->array));
    return graph.add(HogStage({rules, blocks, graph.arena}, loops), {&image, 1},
                     {rules.options.block_length(), blocks.width, blocks.height, 1, 1, 1, 1}, sizeof(float));
}

#ifdef WEFT_LINKED_FEATURES
extern template TensorNode* add_hog(TensorGraph&, TensorNode*, const HogRules&, const HogLoops&);
#endif

} // namespace weft::detail
