#pragma once

#include <weft/core/index.hpp>

#include <cstring>

// What the stage that reduces axes and its loops agree on.
namespace weft::detail {

/// The lanes of a reduction, on every instruction set.
inline constexpr Index reduction_lanes = 32;

/// Rows come in multiples of this many, short of an axis's end, so that a loop can add them in blocks.
inline constexpr Index reduction_band = 16;

/// The state of up to 512 results: a value for each, and if those have under 8 bytes, then 4 more from the middle on.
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
    Index value_size;

    void move_lane(ReductionState& to, Index to_lane, const ReductionState& from, Index from_lane) const {
        const auto move = [&](Index start, Index size) {
            std::memcpy(to.bytes.data() + start + to_lane * size, from.bytes.data() + start + from_lane * size,
                        static_cast<std::size_t>(size));
        };
        if (value_size == 8) {
            move(0, 8);
        } else {
            move(0, value_size);
            move(4 * ReductionState::capacity, 4);
        }
    }
};

} // namespace weft::detail
