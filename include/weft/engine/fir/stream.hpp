#pragma once

#include <weft/engine/fir/polyphase.hpp>

namespace weft::detail {

/// Filters the next samples of a signal to `to`, and returns the number of results. At equal rates `to` may be `from`.
template <class = void>
Index run_fir_block(const FirPlan& plan, FirState& state, BlockSide<std::byte> to, BlockSide<const std::byte> from,
                    Index samples, std::byte* scratch) {
    const Index size = plan.sample_size;
    // In place, a tile must keep its last samples before it writes over them.
    const Index most = to.first == from.first ? plan.tile() : samples;
    Index written = 0;
    for (Index done = 0; done < samples; done += most) {
        const Index length = std::min(most, samples - done);
        const Index kept = std::max<Index>(plan.history - length, 0);
        auto* old = reinterpret_cast<std::byte*>(state.histories.data());
        std::byte* fresh = old + plan.history * size;
        if (std::exchange(state.reads_second, !state.reads_second)) {
            std::swap(old, fresh);
        }
        std::copy_n(old + (plan.history - kept) * size, kept * size, fresh);
        plan.copies.copy({{fresh + kept * size, size},
                          from.from(done + length + kept - plan.history, 0),
                          size,
                          plan.history - kept});
        const Index count = results_within(length, plan.rates, state.position);
        run_fir(
            plan,
            {to.from(written, 0),
             count,
             state.position,
             {SampleRun{old + plan.history * size, size, -plan.history, 0}, {from.at(done, 0), from.step, 0, length}},
             reinterpret_cast<const std::byte*>(state.taps.data())},
            scratch);
        state.position += count * plan.rates.decimation - length * plan.rates.interpolation;
        written += count;
    }
    return written;
}

#ifdef WEFT_LINKED_SIGNAL
extern template Index run_fir_block(const FirPlan&, FirState&, BlockSide<std::byte>, BlockSide<const std::byte>, Index,
                                    std::byte*);
#endif

/// Takes the bands of a signal in order, as its blocks. It has no result in the graph.
class FirStreamStage final : public TensorStage {
public:
    FirStreamStage(const FirPlan& plan, FirState& state, const TensorArray& output)
        : TensorStage({.is_ordered = true, .fixed_parts = 1}), plan_(plan), state_(&state),
          to_{output.first, output.strides[0]}, results_(output.extents[0]), position_(state.position) {}

    void run(const TensorRun& run) const override {
        const Index written = results_within(run.box.start[0], plan_.rates, position_);
        run_fir_block(plan_, *state_, to_.from(written, 0), {run.inputs[0].at(run.box.start), run.inputs[0].strides[0]},
                      run.box.extent(0), run.scratch);
    }

    Index prepare(Arena& /*arena*/, const TensorBox& /*total*/) const override { return plan_.scratch_bytes(results_); }

private:
    FirPlan plan_;
    FirState* state_;
    BlockSide<std::byte> to_;
    Index results_;
    Index position_;
};

} // namespace weft::detail
