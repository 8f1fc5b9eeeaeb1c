#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/core/mapping/piece.hpp>
#include <weft/engine/graph/stage.hpp>
#include <weft/engine/movement/framing.hpp>
#include <weft/engine/movement/interleave.hpp>

namespace weft::detail {

/// Takes the steps of a movement instead of having them run.
template <std::size_t Rank>
struct StepRecorder {
    FunctionRef<void(Route, const CopyPlan<Rank>&)> copy;
    FunctionRef<void(const Interleaving<Rank>&)> interleave;
    FunctionRef<void(const FramedRows<Rank>&)> frame;
};

/// Copies the parts of pieces that lie in a run's box. A piece's source is one of the run's inputs.
template <std::size_t Rank>
class Mover {
public:
    Mover(const CopyEngine<Rank>& copier, const StageRun<Rank>& stage_run, const StepRecorder<Rank>* recorder = nullptr)
        : engine(copier), run(stage_run), recorder_(recorder), framer_(run.outputs[0].element_size, *this),
          scheduler_(run.outputs[0].element_size, *this) {}

    /// A piece that `may_be_margin` is written in one go with those beside it.
    void move(const Piece<Rank>& piece, const Box<Rank>& box, bool may_be_margin = false);
    /// For loops that are inside the box already.
    void move(Route route, const Loops<Piece<Rank>::most_loops, 2>& loops, bool may_be_margin = false);
    /// Call it after the last move.
    void finish();

    // For the framer and the scheduler.
    void schedule(Route route, const Loops<Piece<Rank>::most_loops, 2>& loops) { scheduler_.add(route, loops); }
    void frame(const FramedRows<Rank>& plan) const;
    void copy(Route route, const Loops<Rank, 2>& loops) const;
    void interleave(const Interleaving<Rank>& plan) const;

    const CopyEngine<Rank>& engine;
    const StageRun<Rank>& run;

private:
    const StepRecorder<Rank>* recorder_;
    RowFramer<Rank, Piece<Rank>::most_loops, Mover> framer_;
    TransferScheduler<Rank, const Mover> scheduler_;
};

template <std::size_t Rank>
void Mover<Rank>::move(const Piece<Rank>& piece, const Box<Rank>& box, bool may_be_margin) {
    for_each_box(piece, box, [&](const Piece<Rank>& part) {
        move({part.output, part.source},
             loops_of(part, std::array{run.outputs[part.output].strides, run.inputs[part.source].strides}),
             may_be_margin);
    });
}

template <std::size_t Rank>
void Mover<Rank>::move(Route route, const Loops<Piece<Rank>::most_loops, 2>& loops, bool may_be_margin) {
    // An input that its own stage wrote into place is there already.
    if (recorder_ == nullptr && run.outputs[route.output].first + loops.origin[destination] ==
                                    run.inputs[route.source].first + loops.origin[source]) {
        return;
    }
    if (may_be_margin && engine.frame != nullptr) {
        framer_.add(route, loops);
    } else {
        scheduler_.add(route, loops);
    }
}

template <std::size_t Rank>
void Mover<Rank>::finish() {
    framer_.flush();
    scheduler_.flush();
}

template <std::size_t Rank>
[[gnu::noinline]] void Mover<Rank>::copy(Route route, const Loops<Rank, 2>& loops) const {
    CopyPlan<Rank> plan;
    engine.plan(plan, loops, run.outputs[0].element_size, run.streaming);
    recorder_ == nullptr ? engine.run(plan, run.outputs[route.output].first, run.inputs[route.source].first)
                         : recorder_->copy(route, plan);
}

template <std::size_t Rank>
[[gnu::noinline]] void Mover<Rank>::interleave(const Interleaving<Rank>& plan) const {
    const Index size = run.outputs[0].element_size;
    const auto source_at = [&](std::size_t k) { return run.inputs[k].first; };
    recorder_ == nullptr ? run_interleaving(plan, engine.block_copy(size), size, run.outputs[plan.output].first,
                                            source_at, run.streaming)
                         : recorder_->interleave(plan);
}

template <std::size_t Rank>
[[gnu::noinline]] void Mover<Rank>::frame(const FramedRows<Rank>& plan) const {
    recorder_ == nullptr
        ? run_framing(plan, engine.frame, run.outputs[0].element_size, run.outputs[plan.route.output].first,
                      run.inputs[plan.route.source].first, plan.constant ? run.inputs[*plan.constant].first : nullptr)
        : recorder_->frame(plan);
}

#ifdef WEFT_LINKED
extern template class Mover<engine_rank>;
#endif

} // namespace weft::detail
