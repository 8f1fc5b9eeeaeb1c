#pragma once

#include <weft/engine/copy/block_copy.hpp>
#include <weft/engine/copy/plan.hpp>

// Axes too short to fill a register are joined with their neighbours, so that a permutation of any rank becomes a
// matrix transpose whose rows are listed in a table.
namespace weft::detail::inline WEFT_ISA {

/// For each side of the copy, the axes that it walks without a gap and that the other side has not taken.
template <std::size_t Rank>
struct Grouping {
    std::array<std::array<std::size_t, Rank>, 2> axes;
    std::array<std::size_t, 2> axis_count{};
    std::array<Index, 2> length{1, 1};

    constexpr Index shorter_length() const { return std::min(length[destination], length[source]); }
};

/// The most rows that one call takes on a side. It must not outgrow what is fetched ahead.
template <std::size_t Rank>
constexpr Index longest_group(const CopyPlan<Rank>& plan) {
    return plan.streaming ? std::min(AxisGroup::capacity, 512 / plan.size) : AxisGroup::capacity;
}

/// The shorter group picks first, until both are long. So only a group's last axis can outgrow a call.
template <std::size_t Rank>
constexpr Grouping<Rank> group_axes(const CopyPlan<Rank>& plan) {
    const Loops<Rank, 2>& loops = plan.loops;
    const Index enough = std::min<Index>(128, longest_group(plan));
    Grouping<Rank> grouping{{memory_order(loops, destination), memory_order(loops, source)}};
    std::array<bool, Rank> taken{};
    const auto extend = [&](std::size_t side) {
        if (grouping.length[side] >= enough || grouping.axis_count[side] == loops.rank) {
            return false;
        }
        const std::size_t axis = grouping.axes[side][grouping.axis_count[side]];
        if (taken[axis] || loops.stride[axis][side] != grouping.length[side] * plan.size) {
            return false;
        }
        taken[axis] = true;
        grouping.length[side] *= loops.extent[axis];
        ++grouping.axis_count[side];
        return true;
    };
    for (bool growing = true; growing;) {
        const std::size_t shorter = grouping.length[source] < grouping.length[destination] ? source : destination;
        growing = extend(shorter) || extend(1 - shorter);
    }
    return grouping;
}

template <std::size_t Rank>
constexpr void plan_groups(CopyPlan<Rank>& plan, const Grouping<Rank>& grouping) {
    plan.method = CopyMethod::groups;
    for (const std::size_t side : {destination, source}) {
        AxisGroup& group = plan.groups[side];
        group.offsets[0] = 0;
        Index listed = 1;
        for (std::size_t i = 0; i < grouping.axis_count[side]; ++i) {
            const std::size_t axis = grouping.axes[side][i];
            const Index whole = plan.loops.extent[axis];
            const Index calls = divide_rounding_up(whole, longest_group(plan) / listed);
            const Index extent = divide_rounding_up(whole, calls);
            for (Index row = listed; row < listed * extent; ++row) {
                group.offsets[static_cast<std::size_t>(row)] =
                    group.offsets[static_cast<std::size_t>(row - listed)] + plan.loops.stride[axis][1 - side];
            }
            group.last_axis = axis;
            group.inner_count = listed;
            plan.call_tiling.extent[axis] = extent;
            listed *= extent;
        }
        const Index fills_register = divide_rounding_up(simd::register_bytes, group.inner_count * plan.size);
        plan.call_tiling.least[group.last_axis] = std::min(fills_register, plan.call_tiling.extent[group.last_axis]);
    }
}

template <Index Size, std::size_t Rank>
void transpose_groups(const CopyPlan<Rank>& plan, std::byte* to, const std::byte* from,
                      const std::array<Index, Rank>& box, ComingLines* coming) {
    const auto& [along_to, along_from] = plan.groups;
    transpose_rows<Size>({{to, along_from.offsets.data()},
                          {from, along_to.offsets.data()},
                          along_to.inner_count * box[along_to.last_axis],
                          along_from.inner_count * box[along_from.last_axis],
                          coming});
}

} // namespace weft::detail::inline WEFT_ISA
