#pragma once

#include <weft/engine/features/edge_trace.hpp>

// Canny's detector: gradients, then a stage that marks their ridges as bits, and one that traces those.
namespace weft::detail {

struct EdgePlan {
    CannyOptions options;
    Convention convention = Convention::opencv;
    /// With UNDEFINED, no pixel is an edge whose neighbours' gradients would need it.
    Border border = BorderMode::REPLICATE;

    Fault check() const {
        if (!lies_within(options.low, 0) || !lies_within(options.high, options.low)) {
            return {"the thresholds are {real} and {real}; wanted finite ones, with 0 <= low <= high",
                    {real(options.low), real(options.high)}};
        }
        if (options.norm != GradientNorm::l1 && options.norm != GradientNorm::l2) {
            return {"the norm is {}; wanted l1 or l2", {static_cast<Index>(options.norm)}};
        }
        return check_gradient_size(options.gradient_size);
    }

    bool operator==(const EdgePlan&) const = default;
};

/// From gx and gy to EdgeWords.
class EdgeMarkStage final : public TensorStage {
public:
    EdgeMarkStage(const EdgePlan& plan, const EdgeLoops& loops, ImageSize size)
        : TensorStage({.wanted_rows = 16,
                       .effort = 4,
                       .whole_axes = 1,
                       .row_axes = 1,
                       .input_row_axes = 1,
                       .input_slack = row_slack}),
          size_(size), rim_(plan.border.mode == BorderMode::UNDEFINED ? plan.options.gradient_size / 2 + 1 : 0),
          keeps_diagonal_ties_(plan.convention == Convention::acl) {
        const std::size_t is_long = plan.options.gradient_size == 7 ? 1 : 0;
        const bool is_l1 = plan.options.norm == GradientNorm::l1;
        const bool is_squared = !is_l1 && is_long == 0 && plan.convention == Convention::opencv;
        measure_ = is_squared ? &loops.squares : &(is_l1 ? loops.sums : loops.roots)[is_long];
        const auto whole = [&](double threshold) {
            return static_cast<std::int32_t>(std::min<double>(is_squared ? threshold * threshold : threshold,
                                                              measure_->size == 2 ? INT16_MAX : INT32_MAX));
        };
        low_ = whole(plan.options.low);
        high_ = whole(plan.options.high);
    }

    void run(const TensorRun& run) const override {
        const ThreeRows magnitudes(run.scratch, row_bytes());
        const auto gradients = [&](Index y) {
            return std::array<const std::byte*, 2>{run.inputs[0].at({0, y}), run.inputs[1].at({0, y})};
        };
        for (Index y = run.box.start[1] - 1; y <= run.box.end[1]; ++y) {
            const bool is_inside = y >= 0 && y < size_.height;
            if (is_inside) {
                measure_->measure(magnitudes[y], gradients(y), size_.width);
            }
            const Index known = is_inside ? row_bytes() : 0;
            std::fill_n(magnitudes[y] + known, row_bytes() + row_slack - known, std::byte{0});
            if (y > run.box.start[1]) {
                auto* const words = reinterpret_cast<EdgeWord*>(run.outputs[0].at({0, y - 1}));
                measure_->mark({words, magnitudes.around(y - 1), gradients(y - 1), run.box.end[0], low_, high_,
                                keeps_diagonal_ties_});
                clear_rim(words, y - 1);
            }
        }
    }

    TensorBox needs(std::size_t k, TensorBox box, Inputs inputs) const override {
        return grown_inside(box.with(0, 0, size_.width), 1, inputs[k]->array);
    }
    Index prepare(Arena& /*arena*/, const TensorBox& /*total*/) const override {
        return ThreeRows::bytes_for(row_bytes());
    }

private:
    Index row_bytes() const { return size_.width * measure_->size; }

    void clear_rim(EdgeWord* words, Index y) const {
        if (y < rim_ || y >= size_.height - rim_ || size_.width <= rim_) {
            std::fill_n(words, divide_rounding_up(size_.width, 64), EdgeWord{});
            return;
        }
        for (Index k = 0; k < 2 * rim_; ++k) {
            const Index x = k < rim_ ? k : size_.width - 1 - (k - rim_);
            words[x / 64].weak &= ~(std::uint64_t{1} << (x % 64));
            words[x / 64].strong &= ~(std::uint64_t{1} << (x % 64));
        }
    }

    const EdgeMeasure* measure_;
    ImageSize size_;
    Index rim_;
    std::int32_t low_;
    std::int32_t high_;
    bool keeps_diagonal_ties_;
};

template <class = void>
TensorNode* add_edges(TensorGraph& graph, TensorNode* image, const EdgePlan& plan, const EdgeLoops& loops,
                      BlockCopies copies) {
    const ImageSize size = size_of(image->array);
    graph.refuse(plan.check());
    graph.refuse(check_feature_image(size));
    if (!graph.is_sound()) {
        return graph.refuse(Fault());
    }
    const auto gradients =
        add_gradients(graph, image, loops.edge_gradients, plan.options.gradient_size, plan.border, copies);
    TensorNode* const marks =
        graph.add(EdgeMarkStage(plan, loops, size), gradients,
                  plane_extents({divide_rounding_up(size.width, 64), size.height}), sizeof(EdgeWord));
    return graph.add(EdgeTraceStage(), {&marks, 1}, plane_extents(size), 1);
}

#ifdef WEFT_LINKED_FEATURES
extern template TensorNode* add_edges(TensorGraph&, TensorNode*, const EdgePlan&, const EdgeLoops&, BlockCopies);
#endif

} // namespace weft::detail
