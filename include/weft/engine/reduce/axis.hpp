#pragma once

#include <weft/core/fault.hpp>
#include <weft/core/image_options.hpp>
#include <weft/engine/source.hpp>

#include <bit>

// Reduces axes. Results sit side by side in lanes and take their values in order, except that a long axis 0 is dealt
// into 32 partial results which are then folded. So the order of a sum depends on the shape alone. It holds no SIMD.
namespace weft::detail {

/// The lanes of a reduction, on every instruction set.
inline constexpr Index reduction_lanes = 32;

/// Rows come in multiples of this many, short of an axis's end, so that a loop can add them in blocks.
inline constexpr Index reduction_band = 16;

/// The state of up to 512 results, in 8 bytes each.
struct ReductionState {
    static constexpr Index capacity = 512;
    alignas(64) std::array<std::byte, 8 * capacity> bytes;
};

struct ReductionSettings {
    /// The values that make one result.
    Index length = 1;
    float scale = 1;
    std::int32_t offset = 0;
};

/// `count` rows that are `pitch` apart, each a multiple of reduction_lanes wide.
struct ReductionRows {
    const std::byte* first;
    Index pitch;
    Index count;
    Index width;
    /// How many came before. With none, the state starts afresh.
    Index taken;
};

/// A reduction's arithmetic, compiled into loops.
struct ReductionLoop {
    void (*add_rows)(ReductionState& state, const ReductionSettings& settings, const ReductionRows& rows);
    /// Takes in one row of fewer elements than lanes, after `taken` whole ones.
    void (*add_rest)(ReductionState& state, const ReductionSettings& settings, const std::byte* rest, Index count,
                     Index taken);
    /// Folds the lanes into lane `place` of `results`.
    void (*fold)(ReductionState& state, ReductionState& results, Index place);
    void (*finish)(const ReductionState& state, const ReductionSettings& settings, Index width, std::byte* to);
    Index output_size;
    BlockCopy copy_output;
};

template <std::size_t Rank>
class AxisReduction {
public:
    /// Bit k of `axes` is for axis k. Only a sum takes more than one, and some axis is left.
    AxisReduction(const ReductionLoop& loop, const ReductionSettings& settings, const Source<Rank>& input,
                  std::uint64_t axes)
        : loop_(loop), settings_(settings), input_(input), axes_(axes),
          axis_(std::min(static_cast<std::size_t>(std::countr_zero(axes)), Rank - 1)), length_(input.extents[axis_]),
          is_dealt_(axis_ == 0 && length_ >= reduction_lanes) {
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            outer_[axis] = is_reduced(axis) && axis != axis_ ? input.extents[axis] : 1;
        }
        settings_.length = length_ * element_count(outer_);
    }

    /// The target's box is [0, 1) on the axes.
    [[gnu::noinline]] void write(const Target<Rank>& target) const {
        const std::size_t lane_axis = choose_lane_axis(target.box.extents());
        const bool is_direct =
            input_.first != nullptr && input_.strides[is_dealt_ ? axis_ : lane_axis] == input_.element_size;
        auto tile = filled<Rank>(1);
        tile[lane_axis] = is_direct || is_dealt_ ? ReductionState::capacity - reduction_lanes : staged_lanes;
        for_each_part(target.box, tile, [&](const BasicWindow<Rank>& part) {
            std::byte* const to = target.address_at(part.corner());
            const Index width = part[lane_axis].num_iterations();
            const Index whole =
                is_direct && !is_dealt_ && width > reduction_lanes ? width / reduction_lanes * reduction_lanes : width;
            // The last lanes overlap those before them, so that they too are read where they lie.
            for (const auto& [start, count] :
                 {std::pair(Index{0}, whole),
                  std::pair(width - reduction_lanes, whole < width ? reduction_lanes : 0)}) {
                if (count > 0) {
                    BasicWindow<Rank> box = part;
                    box.set(lane_axis, {part[lane_axis].start() + start, part[lane_axis].start() + start + count});
                    ReductionState state;
                    reduce(state, box, lane_axis, is_direct);
                    store(state, count, to + start * target.strides[lane_axis], target.strides[lane_axis]);
                }
            }
        });
    }

private:
    using Buffer = std::array<std::byte, 16384>;
    /// A band of these fits the buffer.
    static constexpr Index staged_lanes = 256;

    bool is_reduced(std::size_t axis) const { return ((axes_ >> axis) & 1U) != 0; }

    /// The first that fills the lanes, or else the longest.
    std::size_t choose_lane_axis(const std::array<Index, Rank>& extents) const {
        return order_by<Rank>(Rank, [&](std::size_t axis) {
            return is_reduced(axis) ? 0 : -std::min(extents[axis], reduction_lanes);
        })[0];
    }

    void reduce(ReductionState& state, const BasicWindow<Rank>& box, std::size_t lane_axis, bool is_direct) const {
        const Index width = round_up(box[lane_axis].num_iterations(), reduction_lanes);
        if (settings_.length == 0 || is_dealt_) {
            loop_.add_rows(state, settings_, {nullptr, 0, 0, width, 0});
        }
        if (settings_.length > 0) {
            is_dealt_ ? reduce_each_row(state, box, lane_axis, is_direct)
                      : reduce_side_by_side(state, box, lane_axis, is_direct);
        }
    }

    /// Calls body(box) for each index of the reduced axes but the first.
    template <class Body>
    void for_each_line(BasicWindow<Rank> box, const Body& body) const {
        std::array<Index, Rank> at{};
        do {
            for (std::size_t axis = axis_ + 1; (axes_ >> axis) != 0; ++axis) {
                box.set(axis, is_reduced(axis) ? WindowDimension(at[axis], at[axis] + 1) : box[axis]);
            }
            body(box);
        } while (settings_.length > length_ && advance(at, outer_, filled<Rank>(1)));
    }

    void reduce_side_by_side(ReductionState& state, const BasicWindow<Rank>& results, std::size_t lane_axis,
                             bool is_direct) const {
        const Index width = round_up(results[lane_axis].num_iterations(), reduction_lanes);
        is_direct = is_direct && width == results[lane_axis].num_iterations();
        alignas(64) Buffer buffer;
        const Index pitch = is_direct ? input_.strides[axis_] : width * input_.element_size;
        // A few rows at a time, which the prefetcher can follow.
        const Index band = (is_direct ? std::max<Index>(512 / width / input_.element_size, 2 / input_.element_size)
                                      : Index{sizeof(buffer)} / pitch / reduction_band);
        const Index rows = std::max<Index>(band, 1) * reduction_band;
        if (!is_direct) {
            std::fill_n(buffer.begin(), std::min(rows, length_) * pitch, std::byte{0});
        }
        Index taken = 0;
        for_each_line(results, [&](BasicWindow<Rank>& box) {
            for (Index row = 0; row < length_; row += rows) {
                const Index count = std::min(rows, length_ - row);
                box.set(axis_, {row, row + count});
                if (!is_direct) {
                    Target<Rank> tile{buffer.data(), {}, box};
                    tile.strides[lane_axis] = input_.element_size;
                    tile.strides[axis_] = pitch;
                    input_.write(tile);
                }
                loop_.add_rows(state, settings_,
                               {is_direct ? input_.first + offset_at(box.corner(), input_.strides) : buffer.data(),
                                pitch, count, width, std::exchange(taken, taken + count)});
            }
        });
    }

    void reduce_each_row(ReductionState& results, BasicWindow<Rank> box, std::size_t lane_axis, bool is_direct) const {
        const Index size = input_.element_size;
        const Index first_place = box[lane_axis].start();
        alignas(64) Buffer buffer;
        const Index span = is_direct ? length_ : std::min(length_, Index{sizeof(buffer)} / size);
        const Index pitch = is_direct ? input_.strides[lane_axis] : span * size;
        const bool is_one_line = settings_.length == length_;
        auto tile = filled<Rank>(1);
        tile[0] = span;
        auto together = filled<Rank>(too_large);
        const Index rows = is_direct ? too_large : Index{sizeof(buffer)} / pitch;
        tile[lane_axis] = together[lane_axis] = is_one_line && span == length_ ? rows : 1;
        ReductionState state;
        Index left = settings_.length;
        const auto add_part = [&](const BasicWindow<Rank>& part) {
            if (!is_direct) {
                Target<Rank> staged{buffer.data(), {size}, part};
                staged.strides[lane_axis] = pitch;
                input_.write(staged);
            }
            const std::byte* row = is_direct ? input_.first + offset_at(part.corner(), input_.strides) : buffer.data();
            const Index count = part[0].end() - part[0].start();
            for (Index place = part[lane_axis].start(); place < part[lane_axis].end(); ++place, row += pitch) {
                add_dealt(state, row, count, (settings_.length - left) / reduction_lanes);
                left -= count;
                if (left == 0) {
                    loop_.fold(state, results, place - first_place);
                    left = settings_.length;
                }
            }
        };
        box.set(0, {0, length_});
        for_each_part(box, together, [&](const BasicWindow<Rank>& some) {
            for_each_line(some, [&](const BasicWindow<Rank>& lines) { for_each_part(lines, tile, add_part); });
        });
    }

    void add_dealt(ReductionState& state, const std::byte* first, Index count, Index taken) const {
        const Index pitch = reduction_lanes * input_.element_size;
        const Index rows = count / reduction_lanes;
        loop_.add_rows(state, settings_, {first, pitch, rows, reduction_lanes, taken});
        if (count % reduction_lanes > 0) {
            loop_.add_rest(state, settings_, first + rows * pitch, count % reduction_lanes, taken + rows);
        }
    }

    void store(const ReductionState& state, Index count, std::byte* to, Index step) const {
        if (step == loop_.output_size && count % reduction_lanes == 0) {
            loop_.finish(state, settings_, count, to);
            return;
        }
        ReductionState results;
        loop_.finish(state, settings_, round_up(count, reduction_lanes), results.bytes.data());
        loop_.copy_output({to, results.bytes.data(), loop_.output_size, count, 1, {step, 0}, {loop_.output_size, 0}});
    }

    const ReductionLoop& loop_;
    ReductionSettings settings_;
    const Source<Rank>& input_;
    std::uint64_t axes_;
    /// The first reduced axis, and its extent.
    std::size_t axis_;
    Index length_;
    bool is_dealt_;
    /// The extents of the other reduced axes, and 1 elsewhere.
    std::array<Index, Rank> outer_{};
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

} // namespace weft::detail
