#pragma once

#include <weft/core/fault.hpp>
#include <weft/core/image_options.hpp>
#include <weft/engine/copy/engine.hpp>
#include <weft/engine/graph/graph.hpp>
#include <weft/engine/reduce/axis_call.hpp>

#include <bit>

// Reduces axes. Results sit side by side in lanes and take their values in order. But a long axis 0 is dealt into 32
// partial results which are then folded, and so is another long axis where only a few results sit side by side. So the
// order of a sum depends on the shape alone. It holds no SIMD.
namespace weft::detail {

/// Its boxes are the input's. The driver may cut the first reduced axis, if there is no other.
template <std::size_t Rank>
class ReductionStage final : public Stage<Rank> {
public:
    /// Bit k of `axes` is for axis k. An index takes only one, and some axis is left.
    ReductionStage(const ReductionLoop& loop, const ReductionSettings& settings, BlockCopies copies,
                   const Array<Rank>& input, std::uint64_t axes)
        : results(input.extents), loop_(loop), settings_(settings), copy_input_(copies(input.element_size)),
          copy_output_(copies(loop.output_size)), extents_(input.extents), axes_(axes),
          axis_(std::min(static_cast<std::size_t>(std::countr_zero(axes)), Rank - 1)),
          is_dealt_(axis_ == 0 && extents_[0] >= reduction_lanes) {
        settings_.length = 1;
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            settings_.length =
                saturating_product(settings_.length, is_reduced(axis) ? std::exchange(results[axis], 1) : 1);
        }
        // The first axis that fills the lanes, or else the longest.
        lane_axis_ = order_by<Rank>(Rank, [&](std::size_t axis) {
            return is_reduced(axis) ? 1 : -std::min(results[axis], reduction_lanes);
        })[0];
        is_few_ = !is_dealt_ && results[lane_axis_] <= few_lanes && extents_[axis_] >= 4 * reduction_lanes;
        this->traits = {.folded_axis = axis_,
                        .fold_step = reduction_band * (is_dealt_ || is_few_ ? reduction_lanes : 1),
                        .undivided_axes = axes,
                        .spanned_axes = std::has_single_bit(axes) ? 0 : axes};
    }

    [[gnu::noinline]] void run(const StageRun<Rank>& run) const override {
        const Array<Rank>& input = run.inputs[0];
        const bool is_cut = run.box.extent(axis_) < extents_[axis_];
        auto* kept = reinterpret_cast<ReductionState*>(run.state);
        const bool is_direct = input.strides[is_dealt_ ? axis_ : lane_axis_] == input.element_size;
        const auto reduce_lanes = [&](const Box<Rank>& box) {
            ReductionState own;
            reduce(run, box, is_cut && !is_dealt_ ? *kept : own, is_cut && is_dealt_ ? kept : nullptr);
            kept += is_cut ? states_for(box.extent(lane_axis_)) : 0;
        };
        for_each_part(run.box, tile_for_lanes(is_cut || !is_direct), [&](const Box<Rank>& part) {
            const Index end = part.end[lane_axis_];
            const Index width = part.extent(lane_axis_);
            const Index rest = is_direct && !is_dealt_ && width > reduction_lanes ? width % reduction_lanes : 0;
            reduce_lanes(part.with(lane_axis_, part.start[lane_axis_], end - rest));
            // The last lanes overlap those before them, so that they too are read where they lie.
            if (rest > 0) {
                reduce_lanes(part.with(lane_axis_, end - reduction_lanes, end));
            }
        });
    }

    Box<Rank> work_for(const Box<Rank>& wanted) const override {
        Box<Rank> work = wanted;
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            work.end[axis] = is_reduced(axis) ? std::max<Index>(extents_[axis], 1) : work.end[axis];
        }
        return work;
    }

    Index state_bytes(const Shape<Rank>& band) const override {
        Shape<Rank> states = band;
        states[axis_] = band[axis_] < extents_[axis_] ? 1 : 0;
        states[lane_axis_] = is_dealt_ ? band[lane_axis_] : divide_rounding_up(band[lane_axis_], staged_lanes) + 1;
        return saturating_product(element_count(states), sizeof(ReductionState));
    }

    Index length() const { return settings_.length; }

    /// The extents of the result.
    Shape<Rank> results;

private:
    using Buffer = std::array<std::byte, 16384>;
    /// A band of these fits the buffer.
    static constexpr Index staged_lanes = 256;
    static constexpr Index few_lanes = staged_lanes / reduction_lanes;

    bool is_reduced(std::size_t axis) const { return ((axes_ >> axis) & 1U) != 0; }

    /// A dealt row has a state of its own.
    Index states_for(Index lanes) const { return is_dealt_ ? lanes : 1; }

    Shape<Rank> tile_for_lanes(bool is_narrow) const {
        Shape<Rank> tile{};
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            tile[axis] = is_reduced(axis) ? too_large : 1;
        }
        tile[lane_axis_] = is_narrow ? staged_lanes : ReductionState::capacity - reduction_lanes;
        return tile;
    }

    /// `dealt` is null, or has a state for each row that is dealt in several bands.
    void reduce(const StageRun<Rank>& run, const Box<Rank>& box, ReductionState& state, ReductionState* dealt) const {
        const Index count = box.extent(lane_axis_);
        if (settings_.length == 0 || is_dealt_) {
            loop_.add_rows(state, settings_, {nullptr, 0, 0, round_up(count, reduction_lanes), 0});
        }
        if (is_few_ && settings_.length > 0) {
            reduce_few(state, run.inputs[0], box);
        } else if (settings_.length > 0) {
            is_dealt_ ? reduce_each_row(state, run.inputs[0], box, dealt)
                      : reduce_side_by_side(state, run.inputs[0], box);
        }
        if (box.end[axis_] >= extents_[axis_]) {
            const Array<Rank>& output = run.outputs[0];
            store(state, count, output.at(box.with(axis_, 0, 1).start), output.strides[lane_axis_]);
        }
    }

    /// Calls body(address) for each index of the reduced axes but the first, in a box that starts at `corner`.
    template <class Body>
    void for_each_line(const Array<Rank>& input, const Box<Rank>& box, const std::byte* corner,
                       const Body& body) const {
        if (settings_.length == extents_[axis_]) {
            body(corner);
            return;
        }
        auto line = filled<Rank>(1);
        line[axis_] = line[lane_axis_] = too_large;
        for_each_part(box, line,
                      [&](const Box<Rank>& part) { body(corner + (input.at(part.start) - input.at(box.start))); });
    }

    [[gnu::noinline]] void reduce_side_by_side(ReductionState& state, const Array<Rank>& input,
                                               const Box<Rank>& box) const {
        const Index size = input.element_size;
        const Index lanes = box.extent(lane_axis_);
        const Index width = round_up(lanes, reduction_lanes);
        const Index step = input.strides[lane_axis_];
        const Index row_pitch = input.strides[axis_];
        const bool is_direct = step == size && width == lanes;
        alignas(64) Buffer buffer;
        const Index pitch = is_direct ? row_pitch : width * size;
        // A few rows at a time, which the prefetcher can follow.
        const Index band =
            is_direct ? std::max<Index>(512 / width / size, 2 / size) : Index{sizeof(buffer)} / pitch / reduction_band;
        const Index rows = std::max<Index>(band, 1) * reduction_band;
        const Index length = box.extent(axis_);
        if (!is_direct) {
            std::fill_n(buffer.begin(), std::min(rows, length) * pitch, std::byte{0});
        }
        Index taken = box.start[axis_];
        for_each_line(input, box, input.at(box.start), [&](const std::byte* first) {
            for (Index row = 0; row < length; row += rows) {
                const Index count = std::min(rows, length - row);
                const std::byte* const from = first + row * row_pitch;
                if (!is_direct) {
                    copy_input_({{buffer.data(), size, pitch}, {from, step, row_pitch}, size, lanes, count});
                }
                loop_.add_rows(
                    state, settings_,
                    {is_direct ? from : buffer.data(), pitch, count, width, std::exchange(taken, taken + count)});
            }
        });
    }

    [[gnu::noinline]] void reduce_each_row(ReductionState& folded, const Array<Rank>& input, const Box<Rank>& box,
                                           ReductionState* dealt) const {
        const Index size = input.element_size;
        const Index step = input.strides[0];
        const Index length = box.extent(0);
        alignas(64) Buffer buffer;
        const Index span = step == size ? length : Index{sizeof(buffer)} / size;
        ReductionState own;
        const std::byte* const corner = input.at(box.start);
        const Index pitch = input.strides[lane_axis_];
        for (Index place = 0, rows = box.extent(lane_axis_); place < rows; ++place) {
            ReductionState& state = dealt == nullptr ? own : dealt[place];
            Index taken = box.start[0];
            for_each_line(input, box, corner + place * pitch, [&](const std::byte* first) {
                for (Index done = 0; done < length; done += span) {
                    const Index count = std::min(span, length - done);
                    if (step != size) {
                        copy_input_({{buffer.data(), size}, {first + done * step, step}, size, count});
                    }
                    add_dealt(state, step == size ? first : buffer.data(), count, size,
                              std::exchange(taken, taken + count) / reduction_lanes);
                }
            });
            if (box.end[0] == extents_[0]) {
                loop_.fold(state, folded, place);
            }
        }
    }

    /// 32 rows make one, so lane k holds a partial result for lane k mod `lanes`.
    [[gnu::noinline]] void reduce_few(ReductionState& state, const Array<Rank>& input, const Box<Rank>& box) const {
        const Index size = input.element_size;
        const Index lanes = box.extent(lane_axis_);
        const Index step = input.strides[lane_axis_];
        const Index pitch = input.strides[axis_];
        const bool is_direct = (lanes == 1 || step == size) && pitch == lanes * size;
        alignas(64) Buffer buffer;
        const Index span = Index{sizeof(buffer)} / (lanes * size) / this->traits.fold_step * this->traits.fold_step;
        Index taken = box.start[axis_];
        for_each_line(input, box, input.at(box.start), [&](const std::byte* first) {
            for (Index done = 0, length = box.extent(axis_); done < length; done += span) {
                const Index count = std::min(span, length - done);
                if (!is_direct) {
                    copy_input_(
                        {{buffer.data(), size, lanes * size}, {first + done * pitch, step, pitch}, size, lanes, count});
                }
                add_few(state, is_direct ? first + done * pitch : buffer.data(), count, lanes, size,
                        std::exchange(taken, taken + count) / reduction_lanes);
            }
        });
        // A result takes the place of a partial one that has been read.
        for (Index lane = 0; lane < lanes && box.end[axis_] == extents_[axis_]; ++lane) {
            ReductionState partials;
            for (Index k = 0; k < reduction_lanes; ++k) {
                loop_.move_lane(partials, k, state, k * lanes + lane);
            }
            loop_.fold(partials, state, lane);
        }
    }

    void add_few(ReductionState& state, const std::byte* first, Index count, Index lanes, Index size,
                 Index taken) const {
        const Index width = lanes * reduction_lanes;
        const Index rows = count / reduction_lanes;
        loop_.add_rows(state, settings_, {first, width * size, rows, width, taken});
        const Index rest = count % reduction_lanes * lanes;
        const Index whole = rest - rest % reduction_lanes;
        loop_.add_rows(state, settings_, {first + rows * width * size, 0, 1, whole, taken + rows});
        if (whole < rest) {
            ReductionState last;
            for (Index k = 0; k < reduction_lanes; ++k) {
                loop_.move_lane(last, k, state, whole + k);
            }
            loop_.add_rest(last, settings_, first + (rows * width + whole) * size, rest - whole, taken + rows);
            for (Index k = 0; k < rest - whole; ++k) {
                loop_.move_lane(state, whole + k, last, k);
            }
        }
    }

    void add_dealt(ReductionState& state, const std::byte* first, Index count, Index size, Index taken) const {
        const Index pitch = reduction_lanes * size;
        const Index rows = count / reduction_lanes;
        loop_.add_rows(state, settings_, {first, pitch, rows, reduction_lanes, taken});
        if (count % reduction_lanes > 0) {
            loop_.add_rest(state, settings_, first + rows * pitch, count % reduction_lanes, taken + rows);
        }
    }

    [[gnu::noinline]] void store(const ReductionState& state, Index count, std::byte* to, Index step) const {
        if (step == loop_.output_size && count % reduction_lanes == 0) {
            loop_.finish(state, settings_, count, to);
            return;
        }
        ReductionState staged;
        loop_.finish(state, settings_, round_up(count, reduction_lanes), staged.bytes.data());
        copy_output_({{to, step}, {staged.bytes.data(), loop_.output_size}, loop_.output_size, count});
    }

    ReductionLoop loop_;
    ReductionSettings settings_;
    BlockCopy copy_input_;
    BlockCopy copy_output_;
    Shape<Rank> extents_;
    std::uint64_t axes_;
    /// The first reduced axis, and that of the results which lie side by side.
    std::size_t axis_;
    std::size_t lane_axis_ = 0;
    bool is_dealt_;
    bool is_few_ = false;
};

constexpr bool finds_index(ReductionOperation operation) { return operation <= ReductionOperation::ARG_IDX_MIN; }

constexpr bool adds_up(ReductionOperation operation) {
    using enum ReductionOperation;
    return operation == SUM || operation == SUM_SQUARE || operation == MEAN_SUM;
}

/// Indices are 32-bit, and a longer sum of s32 could leave 64 bits. Only a sum or a product of nothing has a value.
constexpr Fault check_reduced_length(Index length, ReductionOperation operation) {
    using enum ReductionOperation;
    const Index least = operation == SUM || operation == SUM_SQUARE || operation == PROD ? 0 : 1;
    const Index most = finds_index(operation) ? INT32_MAX : UINT32_MAX;
    return length < least || length > most
               ? Fault{"the reduction takes {} elements for each result; wanted {} to {}", {length, least, most}}
               : Fault{};
}

template <std::size_t Rank>
Node<Rank>* add_reduction(Graph<Rank>& graph, const ReductionLoop& loop, ReductionOperation operation,
                          BlockCopies copies, Node<Rank>* input, std::uint64_t axes) {
    const ReductionStage<Rank> stage(loop, {}, copies, input->array, axes);
    graph.refuse(check_reduced_length(stage.length(), operation));
    return graph.add(stage, {&input, 1}, stage.results, loop.output_size);
}

#ifdef WEFT_LINKED
extern template class ReductionStage<engine_rank>;
extern template Node<engine_rank>* add_reduction(Graph<engine_rank>&, const ReductionLoop&, ReductionOperation,
                                                 BlockCopies, Node<engine_rank>*, std::uint64_t);
#endif

} // namespace weft::detail
