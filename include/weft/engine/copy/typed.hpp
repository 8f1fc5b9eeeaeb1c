#pragma once

#include <weft/engine/copy/engine.hpp>
#include <weft/simd/isa.hpp>
#ifndef WEFT_LINKED
#include <weft/engine/copy/run.hpp>
#endif

// Where the typed layer gets its copies. The dependency `weft` defines WEFT_LINKED, and they then come from the
// library, as does all else that does not depend on the expression. Otherwise they are compiled for the sizes in use.
namespace weft::detail::inline WEFT_ISA {

#ifdef WEFT_LINKED

template <Index... Sizes>
inline constexpr BlockCopies block_copies = library_block_copy;

template <std::size_t Rank, Index Size>
const CopyEngine<Rank>& copy_engine_for() {
    if constexpr (Rank == engine_rank) {
        return library_copy_engine();
    } else {
        // The library's loops go along the innermost axes, and the others are walked here.
        static constexpr CopyEngine<Rank> walking{
            [](CopyPlan<Rank>& plan, const Loops<Rank, 2>& loops, Index size, bool streaming) {
                plan.loops = simplify(loops);
                plan.size = size;
                plan.method = CopyMethod::blocks;
                plan.streaming = streaming;
            },
            [](const CopyPlan<Rank>& plan, std::byte* to, const std::byte* from) {
                for_each_of_rank<engine_rank>(plan.loops, [&](const Loops<engine_rank, 2>& loops) {
                    CopyPlan<engine_rank> inner;
                    library_copy_engine().plan(inner, loops, plan.size, plan.streaming);
                    library_copy_engine().run(inner, to, from);
                });
            },
            library_block_copy, nullptr};
        return walking;
    }
}

#else

template <Index... Sizes>
inline constexpr BlockCopies block_copies = [](Index size) {
    BlockCopy found = nullptr;
    ((found = size == Sizes ? copy_block<Sizes> : found), ...);
    return found;
};

template <std::size_t Rank, Index Size>
const CopyEngine<Rank>& copy_engine_for() {
    // Folding axes into the element multiplies its size, so one that is no power of two never fits a lane.
    constexpr Index lane = (Size & (Size - 1)) == 0 ? Size : 16;
    static constexpr CopyEngine<Rank> engine{plan_copy<lane, lane, Rank>, run_copy<lane, lane, Rank>,
                                             block_copy_for<lane, lane>, frame_loop<>};
    return engine;
}

#endif

} // namespace weft::detail::inline WEFT_ISA
