#pragma once

#include <weft/engine/features/gradients.hpp>

namespace weft::detail {

/// Which pixels of an image of scores are listed.
struct PeakRule {
    /// They are above both.
    double threshold = 0;
    /// As a share of the best peak.
    double quality = 0;
    bool suppresses = false;
    std::array<bool, 2> may_tie{};
    /// The scores of so many pixels at each side count as 0, and are not read.
    Index rim = 0;
    /// So many pixels at each side are not listed.
    Index margin = 0;
    /// If not null, only where it is not 0.
    View<const std::uint8_t, 2> mask{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
};

inline Status check_mask(const View<const std::uint8_t, 2>& mask, ImageSize size) {
    const ImageSize own{mask.extent(0), mask.extent(1)};
    if (mask.fault()) {
        return failure("in the mask, ", mask.status().error_description());
    }
    if (own == (mask.data() == nullptr ? ImageSize{0, 0} : size) ||
        (own == size && !has_sides_between(size, 1, too_large))) {
        return {};
    }
    return failure("the mask is ", mask.data() == nullptr ? "null, and " : "", own.width, " by ", own.height,
                   "; wanted the image's ", size.width, " by ", size.height, " pixels");
}

/// What one thread has found, in the order of the rows.
struct alignas(64) PeakPart {
    FeaturePoint* first = nullptr;
    Index capacity = 0;
    Index count = 0;
    float best = 0;
};

/// Writes nothing, and adds the peaks of its input to its parts.
class PeakStage final : public TensorStage {
public:
    PeakStage(const PeakRule& rule, PeakLoop loop, const TensorArray& scores, std::span<PeakPart> parts)
        : TensorStage({.wanted_rows = 16,
                       .is_ordered = true,
                       .fixed_parts = parts.size(),
                       .whole_axes = 1,
                       .input_row_axes = 1}),
          rule_(rule), loop_(loop), size_(size_of(scores)), element_size_(scores.element_size), parts_(parts) {}

    void run(const TensorRun& run) const override {
        PeakPart& part = parts_[run.part];
        const ThreeRows rows(run.scratch, row_bytes());
        auto* const found = reinterpret_cast<FeaturePoint*>(run.scratch + ThreeRows::bytes_for(row_bytes()));
        const TensorBox read = read_by(run.box);
        for (Index y = run.box.start[1] - 1; y <= run.box.end[1] && part.count < part.capacity; ++y) {
            if (!read.empty() && y >= read.start[1] && y < read.end[1]) {
                std::copy_n(run.inputs[0].at({read.start[0], y}), read.extent(0) * element_size_,
                            rows[y] + read.start[0] * element_size_);
            } else {
                std::fill_n(rows[y], row_bytes(), std::byte{0});
            }
            if (y > run.box.start[1]) {
                const float threshold = float_up_to(
                    std::max(rule_.threshold, rule_.quality > 0 ? rule_.quality * part.best : rule_.threshold));
                const Index count = loop_({found, rows.around(y - 1), size_.width, static_cast<float>(y - 1), threshold,
                                           rule_.suppresses, rule_.may_tie});
                keep(part, {found, static_cast<std::size_t>(count)}, y - 1);
            }
        }
    }

    TensorBox needs(std::size_t /*k*/, TensorBox box, Inputs /*inputs*/) const override { return read_by(box); }
    Index prepare(Arena& /*arena*/, const TensorBox& /*total*/) const override {
        return ThreeRows::bytes_for(row_bytes()) + (size_.width + 64) * Index{sizeof(FeaturePoint)};
    }

private:
    /// The greatest that is not above it.
    static float float_up_to(double value) {
        constexpr double most = std::numeric_limits<float>::max();
        const auto near = static_cast<float>(std::clamp(value, -most, most));
        return near > value ? std::nextafter(near, -HUGE_VALF) : near;
    }

    Index row_bytes() const { return size_.width * element_size_; }

    TensorBox read_by(const TensorBox& box) const {
        const Index reach = rule_.suppresses ? 1 : 0;
        const TensorBox read = box.with(0, rule_.rim, size_.width - rule_.rim)
                                   .with(1, std::max(box.start[1] - reach, rule_.rim),
                                         std::min(box.end[1] + reach, size_.height - rule_.rim));
        return read.empty() ? TensorBox() : read;
    }

    void keep(PeakPart& part, std::span<const FeaturePoint> found, Index y) const {
        const bool is_listed = y >= rule_.margin && y < size_.height - rule_.margin;
        const auto left = static_cast<float>(rule_.margin);
        const auto right = static_cast<float>(size_.width - rule_.margin);
        for (const FeaturePoint& point : found) {
            if (rule_.mask.data() != nullptr &&
                rule_.mask(std::min(static_cast<Index>(point.x), size_.width - 1), y) == 0) {
                continue;
            }
            part.best = std::max(part.best, point.score);
            if (is_listed && point.x >= left && point.x < right && part.count < part.capacity) {
                part.first[part.count++] = point;
            }
        }
    }

    PeakRule rule_;
    PeakLoop loop_;
    ImageSize size_;
    Index element_size_;
    std::span<PeakPart> parts_;
};

/// The peaks of one run of a graph, which lie in its arena.
class Peaks {
public:
    /// Ends a graph that has no outputs. No more than the first `most` are sure to be kept.
    void add_to(TensorGraph& graph, TensorNode* scores, const PeakRule& rule, const PeakLoops& loops, Index most,
                std::size_t threads) {
        const auto [width, height] = size_of(scores->array);
        if (graph.refuse(check_feature_image({width, height})); !graph.is_sound()) {
            return;
        }
        const Index count = std::clamp<Index>(std::min(width * height / 65536, height), 1,
                                              saturating_index(std::max<std::size_t>(threads, 1)));
        const Index each = std::min(most, divide_rounding_up(height, count) * width);
        parts_ = graph.arena.make<PeakPart>(static_cast<std::size_t>(count));
        auto* const room =
            reinterpret_cast<FeaturePoint*>(graph.arena.take(count * each * Index{sizeof(FeaturePoint)}));
        if (graph.is_sound()) {
            for (Index k = 0; PeakPart & part : parts_) {
                part = {room + each * k++, each};
            }
            const PeakLoop loop = scores->array.element_size == 1 ? loops.byte_peaks : loops.float_peaks;
            graph.add(PeakStage(rule, loop, scores->array, parts_), {&scores, 1}, scores->array.extents, 0);
        }
    }

    float best() const { return std::ranges::max(parts_, {}, &PeakPart::best).best; }

    /// Row by row. Call it once.
    std::span<FeaturePoint> join() const {
        FeaturePoint* end = parts_[0].first + parts_[0].count;
        for (const PeakPart& part : parts_.subspan(1)) {
            std::memmove(end, part.first, static_cast<std::size_t>(part.count) * sizeof(FeaturePoint));
            end += part.count;
        }
        return {parts_[0].first, end};
    }

private:
    std::span<PeakPart> parts_;
};

} // namespace weft::detail
