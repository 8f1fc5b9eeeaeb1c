#pragma once

#include <weft/engine/copy/groups.hpp>
#include <weft/engine/copy/shuffles.hpp>

// The copy engine: moves elements of any size between any two strided layouts that do not overlap.
// To save compile time, it has block loops only for lane sizes from `Least` to `Most`: the element's own, where its
// type is known. A folded run of another size still gets groups or shuffles.
namespace weft::detail::inline WEFT_ISA {

/// Takes an innermost axis that is contiguous on both sides as part of the element.
template <std::size_t Rank>
constexpr void fold_contiguous_run(CopyPlan<Rank>& plan) {
    Loops<Rank, 2>& loops = plan.loops;
    if (loops.rank > 0 && loops.stride[0] == Offsets<2>{plan.size, plan.size}) {
        plan.size *= std::exchange(loops.extent[0], 1);
        loops.stride[0] = {};
        move_axis(loops, 0, --loops.rank);
    }
}

template <std::size_t Rank>
constexpr Block block_of(const CopyPlan<Rank>& plan, std::byte* to, const std::byte* from,
                         const std::array<Index, Rank>& box) {
    return {side_of(plan.loops, destination, to),
            side_of(plan.loops, source, from),
            plan.size,
            box[0],
            box[1],
            box[2],
            plan.streaming};
}

/// How axes 0 and 1 would be copied as a block.
template <Index Least, Index Most, std::size_t Rank>
BlockMethod method_of_block(const CopyPlan<Rank>& plan) {
    Block block = block_of(plan, nullptr, nullptr, plan.loops.extent);
    block.from.pitch = block.from.pitch == -plan.size ? plan.size : block.from.pitch;
    return with_lane_size<Least, Most>(plan.size, [&](auto size) {
        if constexpr (size == 0) {
            const BlockMethod along_rows =
                is_pixel_pick(block) && block.width >= 64 ? BlockMethod::extract : BlockMethod::elements;
            return is_pixel_transpose(block) ? BlockMethod::transpose : along_rows;
        } else {
            return block_method<size>(block);
        }
    });
}

/// Leaves the method as blocks unless another beats it.
template <Index Least, Index Most, std::size_t Rank>
void choose_method(CopyPlan<Rank>& plan, BlockMethod method) {
    constexpr Index worth_planning_bytes = 2048;
    const Loops<Rank, 2>& loops = plan.loops;
    const bool narrow = method == BlockMethod::interleave || method == BlockMethod::split;
    const bool large_block = loops.extent[0] * loops.extent[1] * plan.size >= 128;
    if (element_count(loops.extent) * plan.size < worth_planning_bytes || (narrow && large_block)) {
        return;
    }
    if (!narrow && method != BlockMethod::elements && method != BlockMethod::transpose) {
        return;
    }
    const Grouping<Rank> grouping = group_axes(loops, plan.size);
    const Index side = is_lane_size(plan.size) && plan.size >= Least ? grouping.shorter_length() : 0;
    const bool transposable = side * plan.size >= least_transposed_bytes(plan.size);
    // Groups need a source that runs forwards in lanes, which a block does not.
    const bool is_large_transpose =
        method == BlockMethod::transpose && std::min(loops.extent[0], loops.extent[1]) >= 32;
    if (!transposable && !is_large_transpose && simd::has_byte_lookup && plan.size < 8) {
        plan_shuffles(plan);
    } else if (transposable &&
               (plan.size > Most || grouping.axis_count[destination] + grouping.axis_count[source] > 2)) {
        plan_groups(plan, grouping);
    }
}

/// Tiles with long runs on both sides that still fit the first-level cache.
template <std::size_t Rank>
constexpr void plan_cache_tiles(CopyPlan<Rank>& plan, bool streams_blocks) {
    constexpr Index tile_bytes = Index{16} * 1024;
    const Loops<Rank, 2>& loops = plan.loops;
    auto& tile = plan.cache_tiling.extent;
    plan.cache_tiling.least = plan.call_tiling.least;
    if (element_count(loops.extent) * plan.size <= 2 * tile_bytes || plan.size >= 256) {
        tile = loops.extent;
        return;
    }
    tile = plan.call_tiling.extent;
    if (streams_blocks) {
        std::copy_n(loops.extent.begin(), 2, tile.begin());
    }
    for (Index run = 128; element_count(tile) * plan.size < tile_bytes && tile != loops.extent; run *= 2) {
        for (const std::size_t side : {destination, source}) {
            if (run == 128 || element_count(tile) * plan.size < tile_bytes) {
                grow_run(tile, loops, side, plan.size, run, plan.call_tiling.extent);
            }
        }
    }
}

template <Index Least, Index Most, std::size_t Rank>
void plan_copy(CopyPlan<Rank>& plan, const Loops<Rank, 2>& loops, Index size, bool streaming) {
    plan.loops = simplify(loops);
    plan.size = size;
    plan.streaming = streaming;
    plan.method = CopyMethod::blocks;
    plan.call_tiling = {};
    fold_contiguous_run(plan);
    if (const std::size_t nearest = memory_order(plan.loops, source)[0]; nearest > 1) {
        move_axis(plan.loops, nearest, 1);
    }
    const BlockMethod method = method_of_block<Least, Most>(plan);
    choose_method<Least, Most>(plan, method);
    if (plan.method == CopyMethod::blocks) {
        for (const std::size_t axis : {0U, 1U}) {
            const Index fills_register = plan.size == 3 && method == BlockMethod::transpose
                                             ? 64
                                             : divide_rounding_up(simd::register_bytes, plan.size);
            plan.call_tiling.extent[axis] = plan.call_tiling.least[axis] =
                std::min(fills_register, plan.loops.extent[axis]);
        }
    }
    // A streamed transpose makes its own tiles, and an interleave needs none.
    const bool long_sides =
        plan.size != 3 && std::min(plan.loops.extent[0], plan.loops.extent[1]) * plan.size >= 8 * line_bytes;
    plan_cache_tiles(plan, simd::has_streaming_stores && streaming && plan.method == CopyMethod::blocks &&
                               (method == BlockMethod::interleave || (method == BlockMethod::transpose && long_sides)));
    if (plan.method == CopyMethod::blocks) {
        std::copy_n(plan.cache_tiling.extent.begin(), 3, plan.call_tiling.extent.begin());
        if (plan.call_tiling.extent == plan.loops.extent) {
            plan.method = CopyMethod::one_block;
        }
    }
}

/// Calls body(offsets, box) for each call of the plan's method, one cache tile after another.
template <std::size_t Rank, class Body>
[[gnu::noinline]] void for_each_call(const CopyPlan<Rank>& plan, Body body) {
    for_each_tile(plan.loops, plan.cache_tiling, [&](const Offsets<2>& corner, const std::array<Index, Rank>& tile) {
        for_each_tile(tile, plan.loops.stride, corner, plan.call_tiling, body);
    });
}

/// `to` and `from` are the first elements.
template <Index Least, Index Most, std::size_t Rank>
void run_copy(const CopyPlan<Rank>& plan, std::byte* to, const std::byte* from) {
    using Box = std::array<Index, Rank>;
    const BlockCopy copy = block_copy_for<Least, Most>(plan.size);
    if (plan.method == CopyMethod::one_block) {
        copy(block_of(plan, to + plan.loops.origin[destination], from + plan.loops.origin[source], plan.loops.extent));
    } else if (plan.method == CopyMethod::blocks) {
        for_each_call(plan, [&](const Offsets<2>& at, const Box& box) {
            copy(block_of(plan, to + at[destination], from + at[source], box));
        });
    } else if (plan.method == CopyMethod::groups) {
        for_each_call(plan, [&](const Offsets<2>& at, const Box& box) {
            with_lane_size<Least>(plan.size, [&](auto size) {
                if constexpr (size != 0) {
                    transpose_groups<size>(plan, to + at[destination], from + at[source], box);
                }
            });
        });
    } else {
#if WEFT_NEON || WEFT_AVX2
        ShuffleRunner runner(plan.program);
        for_each_call(plan, [&](const Offsets<2>& at, const Box& /*box*/) {
            runner.add(to + at[destination], from + at[source]);
        });
        runner.finish();
#endif
    }
    if (plan.streaming) {
        simd::finish_streaming();
    }
}

} // namespace weft::detail::inline WEFT_ISA
