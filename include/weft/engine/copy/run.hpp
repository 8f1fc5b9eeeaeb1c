#pragma once

#include <weft/engine/copy/framed_rows.hpp>
#include <weft/engine/copy/groups.hpp>
#include <weft/engine/copy/shuffles.hpp>
#include <weft/engine/copy/tiles.hpp>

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
                         const std::array<Index, Rank>& box, ComingLines* coming = nullptr) {
    return {side_of(plan.loops, destination, to),
            side_of(plan.loops, source, from),
            plan.size,
            box[0],
            box[1],
            box[2],
            plan.streaming,
            nullptr,
            coming};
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
    const Grouping<Rank> grouping = group_axes(plan);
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
    plan_cache_tiles(plan, method);
    if (plan.method == CopyMethod::blocks) {
        std::copy_n(plan.cache_tiling.extent.begin(), 3, plan.call_tiling.extent.begin());
        if (plan.call_tiling.extent == plan.loops.extent) {
            plan.method = CopyMethod::one_block;
        }
    }
}

template <Index Least, Index Most, std::size_t Rank>
[[gnu::noinline]] void run_calls(const CopyPlan<Rank>& plan, std::byte* to, const std::byte* from,
                                 std::span<std::uintptr_t> lines) {
    using Box = std::array<Index, Rank>;
    const BlockCopy copy = block_copy_for<Least, Most>(plan.size);
    if (plan.method == CopyMethod::one_block) {
        copy(block_of(plan, to + plan.loops.origin[destination], from + plan.loops.origin[source], plan.loops.extent));
    } else if (plan.method == CopyMethod::blocks) {
        for_each_call(plan, to, from, lines, [&](const Offsets<2>& at, const Box& box, ComingLines* coming) {
            copy(block_of(plan, to + at[destination], from + at[source], box, coming));
        });
    } else if (plan.method == CopyMethod::groups) {
        for_each_call(plan, to, from, lines, [&](const Offsets<2>& at, const Box& box, ComingLines* coming) {
            with_lane_size<Least>(plan.size, [&](auto size) {
                if constexpr (size != 0) {
                    transpose_groups<size>(plan, to + at[destination], from + at[source], box, coming);
                }
            });
        });
    } else {
#if WEFT_NEON || WEFT_AVX2
        ShuffleRunner runner(plan.program);
        for_each_call(plan, to, from, lines, [&](const Offsets<2>& at, const Box& /*box*/, ComingLines* coming) {
            if (coming != nullptr) {
                coming->fetch<4>();
            }
            runner.add(to + at[destination], from + at[source]);
        });
        runner.finish();
#endif
    }
    if (plan.streaming) {
        simd::finish_streaming();
    }
}

/// Only such a copy has the list on its stack, and it stages no rows there.
template <Index Least, Index Most, std::size_t Rank>
[[gnu::noinline]] void run_prefetching(const CopyPlan<Rank>& plan, std::byte* to, const std::byte* from) {
    std::array<std::uintptr_t, 2304> lines;
    run_calls<Least, Most>(plan, to, from, lines);
}

/// `to` and `from` are the first elements.
template <Index Least, Index Most, std::size_t Rank>
void run_copy(const CopyPlan<Rank>& plan, std::byte* to, const std::byte* from) {
    plan.prefetches ? run_prefetching<Least, Most>(plan, to, from) : run_calls<Least, Most>(plan, to, from, {});
}

} // namespace weft::detail::inline WEFT_ISA
