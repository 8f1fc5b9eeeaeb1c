#pragma once

#include <weft/engine/product/scratch.hpp>

namespace weft::detail {

/// Weights that are few, or that few rows meet, are read where they lie: by the tiles, by those a few rows at a time,
/// or by dot products.
enum class WeightReading { packed, direct, streamed, crosswise };

/// The weights of one chunk of one block at a time, as the tiles take them: panels, and a row that sums start from.
class ChunkWeights {
public:
    ChunkWeights(const LayerPlan& plan, const PlainConvolution& job, const ProductScratch& scratch, Index rows)
        : plan_(plan), lanes_(plan.loops.products->lanes), job_(job), scratch_(scratch),
          row_zero_(plan.kept(plan.input_zero())), rows_(rows), reading_(best_reading()) {}

    /// `packed_offset` is where the chunk lies in packed weights.
    void enter(const ColumnBlock& block, const TapBox& taps, Index packed_offset) {
        if (job_.packed != nullptr) {
            panels_ = list_panels(list_, plan_, job_.packed + packed_offset, taps.count(), block.in_group, block.width,
                                  plan_.outputs_of_group());
        } else {
            pack(block, taps);
        }
        find_start(block, taps);
    }

    /// The columns of a block. Weights that are read only once need not stay in a cache.
    Index block_width() const {
        const bool are_read_once = reading_ == WeightReading::streamed ||
                                   (reading_ == WeightReading::crosswise && rows_ == 1) ||
                                   (job_.packed != nullptr && rows_ <= plan_.loops.products->tile_height());
        return are_read_once ? widest_block : scratch_.columns;
    }

    WeightReading reading() const { return reading_; }
    std::span<const Panel> panels() const { return panels_; }
    /// Null for zeros.
    std::byte* start() const { return start_; }

    /// Whether the last panel is left for the caller to pack, once its neighbours have brought its rows into the cache.
    bool packs_late() const {
        return reading_ == WeightReading::streamed && panels_.size() > 1 && !fills_registers(panels_.back());
    }

private:
    WeightReading best_reading() const {
        using enum WeightReading;
        const Filters& filters = job_.filters;
        if (job_.packed != nullptr || plan_.has_codes() || filters.extents[0] == 0) {
            return packed;
        }
        if (!has_dense_columns(plan_, filters)) {
            const bool has_dense_sums = filters.extents[1] * filters.extents[2] == 1 && filters.strides[0] == 4;
            return has_dense_sums && rows_ <= 3 ? crosswise : packed;
        }
        if (rows_ <= ProductScratch::few_rows) {
            return streamed;
        }
        const Index bytes = filters.extents[0] * magnitude_of(filters.strides[0]);
        return bytes <= ProductScratch::first_level_bytes ? direct : packed;
    }

    bool fills_registers(const Panel& panel) const { return (panel.width & (lanes_ - 1)) == 0; }

    void pack(const ColumnBlock& block, const TapBox& taps) {
        const Filters& filters = job_.filters;
        const bool weights_stay = reading_ != WeightReading::packed;
        panels_ =
            list_panels(list_, plan_, scratch_.panels, weights_stay ? 0 : taps.count(), 0, block.width, block.width);
        std::span<Panel> to_pack = panels_.first(reading_ == WeightReading::crosswise ? 0 : panels_.size());
        // A last panel that ends within a register is packed all the same.
        for (; weights_stay && !to_pack.empty() && fills_registers(to_pack[0]); to_pack = to_pack.subspan(1)) {
            to_pack[0].words = {filters.first + taps.start[0] * filters.strides[0] +
                                    4 * (block.first + to_pack[0].column),
                                filters.strides[0]};
        }
        if (!to_pack.empty() && !packs_late()) {
            pack_chunk(plan_, filters, taps, block.first, to_pack, row_zero_ != 0, scratch_.loose);
        }
    }

    /// The bias in the first chunk, less what the rows' zero point adds to each sum.
    void find_start(const ColumnBlock& block, const TapBox& taps) {
        const bool has_bias = taps.start == Shape<3>{} && job_.bias != nullptr;
        const bool has_totals = plan_.has_codes() && row_zero_ != 0;
        start_ = has_bias || has_totals ? scratch_.start : nullptr;
        if (start_ != nullptr) {
            std::fill_n(start_, 4 * round_up(block.width, lanes_), std::byte{0});
        }
        if (has_bias) {
            std::copy_n(job_.bias + 4 * block.first, 4 * block.width, start_);
        }
        for (const Panel& panel : has_totals ? panels_ : std::span<Panel>()) {
            // Any term may wrap, though their sum cannot.
            const auto* const totals =
                reinterpret_cast<const std::uint32_t*>(panel.words.at(panel_rows(plan_, taps.count()) - 1));
            auto* const start = reinterpret_cast<std::uint32_t*>(start_) + panel.column;
            const auto factor = static_cast<std::uint32_t>(row_zero_);
            const auto of_zeros = static_cast<std::uint32_t>(taps.count() * plan_.weight_zero());
            for (Index x = 0, width = panel.width; x < width; ++x) {
                start[x] -= factor * (totals[x] - of_zeros);
            }
        }
    }

    const LayerPlan& plan_;
    Index lanes_;
    const PlainConvolution& job_;
    const ProductScratch& scratch_;
    std::int32_t row_zero_;
    Index rows_;
    WeightReading reading_;
    std::byte* start_ = nullptr;
    PanelList list_;
    std::span<Panel> panels_;
};

} // namespace weft::detail
