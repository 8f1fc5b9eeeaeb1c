#pragma once

#include <weft/engine/copy/engine.hpp>
#include <weft/engine/graph/graph.hpp>

// Drives a gather, as ONNX defines it: the axes of the indices take the place of one of the source's.
namespace weft::detail {

/// Copies `loops`, except that along `axis` output index k reads the source's index `index_at(k)`. The source's origin
/// takes no account of that axis.
template <std::size_t Rank, class IndexAt>
void gather_along(const CopyEngine<Rank>& engine, Loops<Rank, 2> loops, std::size_t axis, const IndexAt& index_at,
                  Index size, std::byte* to, const std::byte* from) {
    const Index count = std::exchange(loops.extent[axis], 1);
    const auto [to_stride, from_stride] = loops.stride[axis];
    CopyPlan<Rank> plan;
    engine.plan(plan, loops, size, false);
    const Loops<Rank, 2>& slice = plan.loops;
    const bool is_innermost = plan.method <= CopyMethod::blocks &&
                              (slice.rank == 0 || magnitude_of(to_stride) < slice.stride[0][destination]);
    if (!is_innermost) {
        for (Index k = 0; k < count; ++k) {
            engine.run(plan, to + k * to_stride, from + index_at(k) * from_stride);
        }
        return;
    }
    std::array<Index, 512> columns;
    auto rows = filled<Rank>(1);
    rows[0] = slice.extent[0];
    for (Index first = 0; first < count; first += Index{columns.size()}) {
        const Index width = std::min(Index{columns.size()}, count - first);
        for (Index k = 0; k < width; ++k) {
            columns[static_cast<std::size_t>(k)] = index_at(first + k) * from_stride;
        }
        std::array<Index, Rank> at{};
        do {
            const Offsets<2> corner = offsets_at(slice, at);
            const BlockSide<std::byte> written{to + corner[destination], to_stride, slice.stride[0][destination]};
            const BlockSide<const std::byte> read{from + corner[source], 0, slice.stride[0][source]};
            engine.block_copy(plan.size)(
                {written.from(first, 0), read, plan.size, width, rows[0], 1, false, columns.data()});
        } while (advance(at, slice.extent, rows));
    }
}

/// Its inputs are the values, and indices of type I on `index_rank` axes.
template <std::size_t Rank, std::integral I>
class GatherStage final : public Stage<Rank> {
public:
    /// With `follows_indices`, it needs only the values that they name, so they must be in memory.
    GatherStage(const CopyEngine<Rank>& engine, std::size_t axis, std::size_t index_rank, const Array<Rank>& values,
                const Array<Rank>& indices, bool follows_indices = false)
        : Stage<Rank>({.whole_input = 1}), engine_(&engine), axis_(axis), index_rank_(index_rank),
          length_(values.extents[axis]), follows_indices_(follows_indices) {
        for (std::size_t k = 0; k < Rank; ++k) {
            extents[k] = is_listed(k) ? indices.extents[k - axis] : values.extents[own_axis(k)];
        }
        Index row = 1;
        for (std::size_t k = 0; k < axis; ++k) {
            row *= extents[k];
        }
        if (follows_indices && index_rank == 1 && row >= 64 && extents[axis] < length_) {
            this->traits.skipping_axis = axis;
        }
    }

    void run(const StageRun<Rank>& run) const override {
        const Array<Rank>& values = run.inputs[0];
        const Array<Rank>& indices = run.inputs[1];
        auto tile = filled<Rank>(too_large);
        Shape<Rank> among_values{};
        Shape<Rank> among_indices{};
        for (std::size_t k = 0; k < Rank; ++k) {
            among_values[k] = is_listed(k) ? 0 : values.strides[own_axis(k)];
            among_indices[k] = is_listed(k) ? indices.strides[k - axis_] : 0;
            tile[k] = is_listed(k) && k != axis_ ? 1 : too_large;
        }
        for_each_part(run.box, tile, [&](const Box<Rank>& part) {
            Loops<Rank, 2> loops{.extent = part.extents()};
            for (std::size_t k = 0; k < Rank; ++k) {
                loops.stride[k] = {run.outputs[0].strides[k], k == axis_ ? values.strides[k] : among_values[k]};
            }
            const auto index_at = [length = length_, step = indices.strides[0],
                                   first = indices.first + offset_at(part.start, among_indices)](Index k) {
                const Index index = given(first + k * step);
                return index < 0 ? index + length : index;
            };
            gather_along(*engine_, loops, axis_, index_at, values.element_size, run.outputs[0].at(part.start),
                         values.first + offset_at(part.start, among_values));
        });
    }

    Box<Rank> needs(std::size_t input, Box<Rank> box, typename Stage<Rank>::Inputs inputs) const override {
        const Array<Rank>& indices = inputs[1]->array;
        Box<Rank> listed = indices.box();
        Box<Rank> read = inputs[0]->array.box();
        for (std::size_t k = 0; k < Rank; ++k) {
            Box<Rank>& side = is_listed(k) ? listed : read;
            side = side.with(is_listed(k) ? k - axis_ : own_axis(k), box.start[k], box.end[k]);
        }
        if (input == 0 && follows_indices_ && length_ > 0) {
            read = read.with(axis_, length_, 0);
            for_each_index(indices, listed, [&](Index index) {
                index = std::clamp<Index>(index < 0 ? index + length_ : index, 0, length_ - 1);
                read.start[axis_] = std::min(read.start[axis_], index);
                read.end[axis_] = std::max(read.end[axis_], index + 1);
            });
        }
        return input == 0 ? read : indices.box();
    }

    /// All the indices, whatever the box, so that every part of its result fails alike.
    Fault check(std::span<const Array<Rank>> inputs) const override {
        Fault fault;
        Index position = 0;
        for_each_index(inputs[1], inputs[1].box(), [&, length = length_](Index index) {
            if ((index < -length || index >= length) && !fault) [[unlikely]] {
                fault = {"indices has {} at position {}; wanted one that counts from either end of the {} elements",
                         {index, position, length}};
            }
            ++position;
        });
        return fault;
    }

    /// Of the result.
    Shape<Rank> extents{};

private:
    static Index given(const std::byte* place) {
        const I index = *reinterpret_cast<const I*>(place);
        return std::is_signed_v<I> ? static_cast<Index>(index) : saturating_index(static_cast<std::size_t>(index));
    }

    template <class Visit>
    static void for_each_index(const Array<Rank>& indices, const Box<Rank>& box, const Visit& visit) {
        auto row = filled<Rank>(1);
        row[0] = too_large;
        for_each_part(box, row, [&](const Box<Rank>& part) {
            const std::byte* place = indices.at(part.start);
            for (Index left = part.extent(0); left > 0; --left, place += indices.strides[0]) {
                visit(given(place));
            }
        });
    }

    /// Whether an axis of the result is one of the indices'.
    bool is_listed(std::size_t axis) const { return axis >= axis_ && axis < axis_ + index_rank_; }
    /// Any other, among the values'.
    std::size_t own_axis(std::size_t axis) const { return axis < axis_ ? axis : axis + 1 - index_rank_; }

    const CopyEngine<Rank>* engine_;
    std::size_t axis_;
    std::size_t index_rank_;
    Index length_;
    bool follows_indices_;
};

template <std::integral I, std::size_t Rank>
Node<Rank>* add_gather(Graph<Rank>& graph, const CopyEngine<Rank>& engine, std::size_t axis, std::size_t index_rank,
                       std::span<Node<Rank>* const> inputs) {
    const bool follows_indices =
        inputs[0]->stage != nullptr && inputs[1]->array.first != nullptr && !graph.has_fixed_scratch;
    const GatherStage<Rank, I> stage(engine, axis, index_rank, inputs[0]->array, inputs[1]->array, follows_indices);
    return graph.add(stage, inputs, stage.extents, inputs[0]->array.element_size);
}

} // namespace weft::detail
