#pragma once

#include <weft/engine/copy/stage.hpp>
#include <weft/engine/depthwise/convolution.hpp>
#include <weft/engine/layer/phases.hpp>
#include <weft/engine/product/winograd.hpp>

#include <memory>

// The stage of a layer that has weights. It cuts the layer into plain convolutions, and runs each by the plan's method.
namespace weft::detail {

/// Packed weights are those of each such convolution in turn, all as large as the largest.
struct PackedParts {
    explicit PackedParts(const LayerPlan& plan) : count(element_count(plan.batches)) {
        FilterShape largest = plan.filters;
        for (std::size_t axis = 1; axis <= 2 && plan.kind == LayerKind::transposed; ++axis) {
            const Phases phases(plan.slides[axis - 1]);
            largest[axis] = phases.most_taps();
            count *= phases.count();
        }
        // A phase may have a tap fewer either way. Its chunks may then be others, and need more padding.
        for (Index fewer = 0; fewer < (plan.kind == LayerKind::transposed ? 4 : 1); ++fewer) {
            const FilterShape own{largest[0], largest[1] - fewer % 2, largest[2] - fewer / 2, largest[3]};
            bytes = std::max(bytes, plan.method == LayerMethod::depthwise
                                        ? round_up(depthwise_bytes(plan, own), 64)
                                        : saturating_product(group_bytes(plan, own), plan.groups));
        }
    }

    Index count;
    Index bytes = 0;
};

/// The memory that `pack_weights` takes. Saturates.
inline Index packed_bytes(const LayerPlan& plan) {
    const PackedParts parts(plan);
    return saturating_sum(saturating_product(parts.count, parts.bytes), loose_bytes(plan));
}

/// Of the batch at these coordinates of the output.
inline Filters filters_of(const LayerPlan& plan, const TensorArray& given, const TensorExtents& at) {
    const TensorArray weights = broadcasting(given);
    Filters filters{weights.first, plan.filters, {}};
    for (std::size_t k = 0; k < 4; ++k) {
        filters.strides[k] = plan.filters[k] == 1 ? 0 : weights.strides[plan.weight_axes[k]];
    }
    for (std::size_t axis = 2; axis < engine_rank && plan.kind == LayerKind::matrix; ++axis) {
        filters.first += at[axis] * weights.strides[axis];
    }
    return filters;
}

/// `to` is on a 64-byte boundary.
template <class = void>
void pack_weights(const LayerPlan& plan, const TensorArray& weights, std::byte* to) {
    const PackedParts parts(plan);
    std::byte* const loose = to + parts.count * parts.bytes;
    const auto pack = [&](const Filters& filters) {
        plan.method == LayerMethod::depthwise ? pack_depthwise(plan, filters, to)
                                              : pack_groups(plan, filters, to, loose);
        to += parts.bytes;
    };
    if (plan.kind == LayerKind::transposed) {
        const Phases across(plan.slides[0]);
        const Phases down(plan.slides[1]);
        for (Index part = 0; part < parts.count; ++part) {
            Filters filters = filters_of(plan, weights, {});
            across.narrow(filters, 1, part % across.count());
            down.narrow(filters, 2, part / across.count());
            pack(filters);
        }
    } else if (parts.count > 0) {
        for_each_part(TensorBox{{}, plan.batches}, filled<engine_rank>(1),
                      [&](const TensorBox& batch) { pack(filters_of(plan, weights, batch.start)); });
    }
}

template <class = void>
Index layer_scratch_bytes(const LayerPlan& plan) {
    return bytes_taken_by([&](Arena& arena) {
        switch (plan.method) {
        case LayerMethod::product: static_cast<void>(ProductScratch(plan, arena)); break;
        case LayerMethod::winograd: static_cast<void>(WinogradScratch(plan, arena)); break;
        case LayerMethod::depthwise: static_cast<void>(DepthwiseScratch(plan, arena));
        }
    });
}

inline void run_convolution(const LayerPlan& plan, const PlainConvolution& job, std::byte* scratch) {
    Arena arena = arena_over(scratch);
    switch (plan.method) {
    case LayerMethod::product: Multiplication(plan, job, ProductScratch(plan, arena)).run(); break;
    case LayerMethod::winograd: WinogradConvolution(plan, job, WinogradScratch(plan, arena)).run(); break;
    case LayerMethod::depthwise: DepthwiseConvolution(plan, job, DepthwiseScratch(plan, arena)).run();
    }
}

inline void run_phases_of(const LayerPlan& plan, const PlainConvolution& whole, std::byte* scratch) {
    const auto& [across, down] = plan.slides;
    const Index part_bytes = plan.is_packed ? PackedParts(plan).bytes : 0;
    for (Index y = whole.box.start[2]; y < std::min(whole.box.end[2], whole.box.start[2] + down.stride); ++y) {
        for (Index x = whole.box.start[1]; x < std::min(whole.box.end[1], whole.box.start[1] + across.stride); ++x) {
            PlainConvolution job = whole;
            const Index column = enter_phase(job, 1, x);
            const Index part = enter_phase(job, 2, y) * Phases(across).count() + column;
            job.packed = plan.is_packed && job.filters.extents[1] * job.filters.extents[2] > 0
                             ? plan.packed + part * part_bytes
                             : nullptr;
            run_convolution(plan, job, scratch);
        }
    }
}

inline void run_batches_of(const LayerPlan& plan, PlainConvolution& job, const TensorArray& weights,
                           std::byte* scratch) {
    const Index part_bytes = plan.is_packed ? PackedParts(plan).bytes : 0;
    TensorArray parts{.extents = plan.batches};
    lay_out(parts, parts.extents);
    const auto tile = generate<engine_rank>([&](std::size_t axis) { return plan.batches[axis] == 1 ? too_large : 1; });
    for_each_part(TensorBox(job.box), tile, [&](const TensorBox& box) {
        job.box = box;
        job.filters = filters_of(plan, weights, box.start);
        const auto batch =
            generate<engine_rank>([&](std::size_t axis) { return plan.batches[axis] == 1 ? 0 : box.start[axis]; });
        job.packed = plan.is_packed ? plan.packed + offset_at(batch, parts.strides) * part_bytes : nullptr;
        run_convolution(plan, job, scratch);
    });
}

template <class = void>
void run_layer(const LayerPlan& plan, const TensorRun& run) {
    const TensorArray weights = plan.is_packed ? TensorArray() : run.inputs.back();
    PlainConvolution job{broadcasting(run.inputs[0]),
                         broadcasting(run.outputs[0]),
                         plan.has_residual ? broadcasting(run.inputs[plan.has_bias ? 2 : 1]) : TensorArray(),
                         run.box,
                         plan.slides,
                         filters_of(plan, weights, {}),
                         plan.packed,
                         plan.has_bias ? run.inputs[1].first : nullptr};
    if (plan.has_codes() && plan.has_bias) {
        const auto* const bias = reinterpret_cast<const std::int32_t*>(job.bias);
        const auto is_large = [room = INT32_MAX - plan.largest_sum()](Index value) {
            return value > room || value < -room;
        };
        if (std::any_of(bias + run.box.start[0], bias + run.box.end[0], is_large)) {
            job.large_bias = bias;
            job.bias = nullptr;
        }
    }
    if (plan.kind == LayerKind::transposed) {
        run_phases_of(plan, job, run.scratch);
    } else if (element_count(plan.batches) > 1) {
        run_batches_of(plan, job, weights, run.scratch);
    } else {
        run_convolution(plan, job, run.scratch);
    }
}

#ifdef WEFT_LINKED_NETWORK
extern template void pack_weights(const LayerPlan&, const TensorArray&, std::byte*);
extern template Index layer_scratch_bytes(const LayerPlan&);
extern template void run_layer(const LayerPlan&, const TensorRun&);
#endif

class WeightedStage final : public TensorStage {
public:
    explicit WeightedStage(const LayerPlan& plan) : TensorStage(traits_of(plan)), plan_(plan) {}

    /// For weights that are packed after the plan was made.
    void set_packed(const std::byte* packed) { plan_.packed = packed; }
    const LayerPlan& plan() const { return plan_; }
    /// Whether input k must have its axis 0 without gaps.
    bool needs_dense_channels(std::size_t k) const {
        const bool is_pointwise = plan_.filters[1] * plan_.filters[2] == 1;
        return k == 0 ? plan_.method != LayerMethod::product || (!is_pointwise && plan_.kind != LayerKind::dense)
                      : k != traits.whole_input;
    }

    /// Adds it to a graph, after a copy of any input that needs one.
    Node<engine_rank>* add_to(Graph<engine_rank>& graph, Inputs inputs, Index element_size) const {
        std::array<Node<engine_rank>*, 4> dense{};
        for (std::size_t k = 0; k < inputs.size(); ++k) {
            dense[k] = with_dense_rows(graph, *plan_.loops.copies, inputs[k], needs_dense_channels(k) ? 1 : 0);
        }
        return graph.add(*this, std::span(dense).first(inputs.size()), plan_.output, element_size);
    }

    void run(const TensorRun& run) const override { run_layer(plan_, run); }
    Index prepare(Arena& /*arena*/, const TensorBox& /*total*/) const override { return layer_scratch_bytes(plan_); }

    TensorBox needs(std::size_t k, TensorBox box, Inputs inputs) const override {
        if (k == traits.whole_input || (k == 1 && plan_.has_bias)) {
            return inputs[k]->array.box();
        }
        for (std::size_t axis = 1; axis <= 2 && k == 0; ++axis) {
            const Slide& slide = plan_.slides[axis - 1];
            const Interval read = plan_.kind == LayerKind::transposed ? Phases(slide).read_by(interval_of(box, axis))
                                                                      : slide.read_by(interval_of(box, axis));
            box = box.with(axis, read.start, read.end);
        }
        return TensorStage::needs(k, k == 0 ? box.with(0, 0, inputs[0]->array.extents[0]) : box, inputs);
    }

private:
    static StageTraits traits_of(const LayerPlan& plan) {
        // The pixels that repay fetching all the weights, or packing them too.
        const Index phases = plan.kind == LayerKind::transposed ? plan.slides[0].stride * plan.slides[1].stride : 1;
        const Index pixels =
            saturating_product(plan.method == LayerMethod::winograd ? 4 : phases, plan.is_packed ? 48 : 240);
        const Index rows = plan.kind == LayerKind::matrix
                               ? pixels
                               : round_up(std::min(pixels, longest_side) / std::max<Index>(plan.output[1], 1) + 1, 2);
        const Index outputs = element_count(plan.output);
        const Index bytes = saturating_product(saturating_sum(outputs, element_count(plan.filters)), 8);
        return {.wanted_rows = plan.method == LayerMethod::depthwise ? 2 : rows,
                .whole_input =
                    plan.is_packed ? SIZE_MAX : std::size_t{1} + (plan.has_bias ? 1 : 0) + (plan.has_residual ? 1 : 0),
                .effort =
                    std::clamp<Index>(saturating_product(outputs, plan.depth()) / std::max<Index>(bytes, 1), 2, 4096),
                .row_axes = 1,
                .input_row_axes = 1};
    }

    LayerPlan plan_;
};

} // namespace weft::detail
