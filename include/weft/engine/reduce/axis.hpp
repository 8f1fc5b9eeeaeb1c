#pragma once

#include <weft/core/fault.hpp>
#include <weft/engine/source.hpp>

// Reduces one axis. Results sit side by side in lanes and take their values in order, except that a long axis 0 is
// dealt into 32 partial results which are then folded. So the order of a sum depends on the shape alone. It holds no
// SIMD.
namespace weft::detail {

/// The lanes of a reduction, on every instruction set.
inline constexpr Index reduction_lanes = 32;

/// The state of up to 512 results: 4 bytes each for a value, and 4 for its index or its high part.
struct ReductionState {
    static constexpr Index capacity = 512;

    alignas(64) std::array<std::byte, 4 * capacity> values;
    std::array<std::byte, 4 * capacity> extras;
};

struct ReductionSettings {
    /// The axis's.
    Index length = 1;
    float scale = 1;
    std::int32_t offset = 0;
};

/// A reduction's arithmetic, compiled into loops. Widths are multiples of reduction_lanes.
struct ReductionLoop {
    /// Takes in rows that are `pitch` apart, numbered from `first_row`. Row 0 starts the state afresh.
    void (*add_rows)(ReductionState& state, const ReductionSettings& settings, const std::byte* first, Index pitch,
                     Index first_row, Index rows, Index width);
    /// Takes in a last row of fewer elements than lanes, and folds the lanes into lane `place` of `results`.
    void (*fold)(ReductionState& state, const ReductionSettings& settings, const std::byte* rest, Index count,
                 ReductionState& results, Index place);
    void (*finish)(const ReductionState& state, const ReductionSettings& settings, Index width, std::byte* to);
    Index output_size;
    BlockCopy copy_output;
};

template <std::size_t Rank>
class AxisReduction {
public:
    /// The input is not empty.
    AxisReduction(const ReductionLoop& loop, const ReductionSettings& settings, const Source<Rank>& input,
                  std::size_t axis)
        : loop_(loop), settings_(settings), input_(input), axis_(axis) {
        settings_.length = input.extents[axis];
    }

    /// The target's box is [0, 1) on the axis.
    [[gnu::noinline]] void write(const Target<Rank>& target) const {
        const std::array<Index, Rank> extents = target.box.extents();
        const auto* const long_enough =
            std::ranges::find_if(extents, [](Index extent) { return extent >= reduction_lanes; });
        const auto lanes = static_cast<std::size_t>(
            (long_enough == extents.end() ? std::ranges::max_element(extents) : long_enough) - extents.begin());
        // The reduced axis is never the one, even if no other is longer.
        const std::size_t lane_axis = lanes == axis_ ? (axis_ + 1) % Rank : lanes;
        auto tile = filled<Rank>(1);
        tile[lane_axis] = ReductionState::capacity - reduction_lanes;
        for_each_part(target.box, tile, [&](const BasicWindow<Rank>& part) {
            std::byte* const to = target.address_at(part.corner());
            const Index width = part[lane_axis].num_iterations();
            const bool is_dealt = axis_ == 0 && settings_.length >= reduction_lanes;
            const bool is_direct =
                input_.first != nullptr && input_.strides[is_dealt ? axis_ : lane_axis] == input_.element_size;
            const Index whole =
                is_direct && !is_dealt && width > reduction_lanes ? width / reduction_lanes * reduction_lanes : width;
            // The last lanes overlap those before them, so that they too are read where they lie.
            for (const auto& [start, count] :
                 {std::pair(Index{0}, whole),
                  std::pair(width - reduction_lanes, whole < width ? reduction_lanes : 0)}) {
                if (count > 0) {
                    BasicWindow<Rank> box = part;
                    box.set(lane_axis, {part[lane_axis].start() + start, part[lane_axis].start() + start + count});
                    ReductionState state;
                    is_dealt ? reduce_each_row(state, box, lane_axis, is_direct)
                             : reduce_side_by_side(state, box, lane_axis, is_direct);
                    store(state, count, to + start * target.strides[lane_axis], target.strides[lane_axis]);
                }
            }
        });
    }

private:
    using Buffer = std::array<std::byte, 16384>;

    void reduce_side_by_side(ReductionState& state, BasicWindow<Rank> box, std::size_t lane_axis,
                             bool is_direct) const {
        const Index width = round_up(box[lane_axis].num_iterations(), reduction_lanes);
        is_direct = is_direct && width == box[lane_axis].num_iterations();
        alignas(64) Buffer buffer;
        const Index pitch = is_direct ? input_.strides[axis_] : width * input_.element_size;
        // A few rows at a time, which the prefetcher can follow.
        const Index band = is_direct ? 16 : std::ssize(buffer) / pitch;
        if (!is_direct) {
            std::fill_n(buffer.begin(), std::min(band, settings_.length) * pitch, std::byte{0});
        }
        for (Index row = 0; row < settings_.length; row += band) {
            const Index rows = std::min(band, settings_.length - row);
            box.set(axis_, {row, row + rows});
            if (!is_direct) {
                Target<Rank> tile{buffer.data(), {}, box};
                tile.strides[lane_axis] = input_.element_size;
                tile.strides[axis_] = pitch;
                input_.write(tile);
            }
            loop_.add_rows(state, settings_,
                           is_direct ? input_.first + offset_at(box.corner(), input_.strides) : buffer.data(), pitch,
                           row, rows, width);
        }
    }

    void reduce_each_row(ReductionState& results, BasicWindow<Rank> box, std::size_t lane_axis, bool is_direct) const {
        const Index size = input_.element_size;
        const WindowDimension places = box[lane_axis];
        const Index length = settings_.length;
        alignas(64) Buffer buffer;
        const Index span = is_direct ? length : std::min(length, std::ssize(buffer) / size);
        const Index band = is_direct ? too_large : std::ssize(buffer) / size / span;
        const Index pitch = is_direct ? input_.strides[lane_axis] : span * size;
        std::fill_n(results.values.begin(), 4 * round_up(places.num_iterations(), reduction_lanes), std::byte{0});
        std::fill_n(results.extras.begin(), 4 * round_up(places.num_iterations(), reduction_lanes), std::byte{0});
        ReductionState state;
        auto tile = filled<Rank>(1);
        tile[0] = span;
        tile[lane_axis] = band;
        box.set(0, {0, length});
        for_each_part(box, tile, [&](const BasicWindow<Rank>& part) {
            if (!is_direct) {
                Target<Rank> staged{buffer.data(), {size}, part};
                staged.strides[lane_axis] = pitch;
                input_.write(staged);
            }
            const std::byte* const first =
                is_direct ? input_.first + offset_at(part.corner(), input_.strides) : buffer.data();
            const Index rows = (part[0].end() - part[0].start()) / reduction_lanes;
            for (Index place = part[lane_axis].start(); place < part[lane_axis].end(); ++place) {
                const std::byte* const row = first + (place - part[lane_axis].start()) * pitch;
                loop_.add_rows(state, settings_, row, reduction_lanes * size, part[0].start() / reduction_lanes, rows,
                               reduction_lanes);
                if (part[0].end() == length) {
                    loop_.fold(state, settings_, row + rows * reduction_lanes * size, length % reduction_lanes, results,
                               place - places.start());
                }
            }
        });
    }

    void store(const ReductionState& state, Index count, std::byte* to, Index step) const {
        if (step == loop_.output_size && count % reduction_lanes == 0) {
            loop_.finish(state, settings_, count, to);
            return;
        }
        alignas(64) std::array<std::byte, 4 * ReductionState::capacity> results;
        loop_.finish(state, settings_, round_up(count, reduction_lanes), results.data());
        loop_.copy_output({to, results.data(), loop_.output_size, count, 1, {step, 0}, {loop_.output_size, 0}});
    }

    const ReductionLoop& loop_;
    ReductionSettings settings_;
    const Source<Rank>& input_;
    std::size_t axis_;
};

/// Indices are 32-bit, and so are the sums of bytes.
constexpr Fault check_reduced_length(Index length, bool sums_bytes) {
    const Index most = sums_bytes ? Index{1} << 23 : INT32_MAX;
    return length < 1 || length > most ? Fault{"the reduced axis has {} elements; wanted 1 to {}", {length, most}}
                                       : Fault{};
}

} // namespace weft::detail
