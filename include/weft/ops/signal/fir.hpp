#pragma once

#include <weft/engine/fir/stream.hpp>
#include <weft/engine/signal/typed.hpp>
#include <weft/ops/reduce/whole_image.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class Input, class Tap>
FirPlan fir_plan_for(Index taps, FirRates rates) {
    return {taps,
            sizeof(Tap),
            sizeof(Input),
            rates,
            fir_loop_here<Input, Tap>(),
            copies_of<Input, decltype(Input() * Tap())>()};
}

template <class Input, class Tap>
struct FirFiltering {
    FirRates rates;

    TensorNode* operator()(TensorGraph& graph, TensorStage::Inputs inputs) const {
        const Index taps = inputs[1]->array.extents[0];
        if (const Fault fault = check_fir(taps, rates)) {
            return graph.refuse(fault);
        }
        const FirPlan plan = fir_plan_for<Input, Tap>(taps, rates);
        TensorExtents extents = inputs[0]->array.extents;
        extents[0] = results_within(extents[0], rates);
        return graph.add(FirStage(plan), inputs, extents, plan.result_size());
    }
};

} // namespace weft::detail::inline WEFT_ISA

// Result m is the sum of taps(k) u(m × decimation - k), where u is the signal after interpolation and 0 before its
// start. So n samples give n × interpolation / decimation results, rounded up: the first of SciPy's `upfirdn`.
// Results are complex if the samples or the taps are.
namespace weft::inline WEFT_ISA {

/// Of whole signals along axis 0. The other axes are batches. It borrows the taps.
template <Signal A, detail::SampleRange Taps>
auto fir(const A& a, Taps&& taps, FirRates rates = {}) {
    using Input = detail::SampleOf<A>;
    using Tap = std::ranges::range_value_t<Taps>;
    return detail::staged<decltype(Input() * Tap()), detail::facts<A>.rank>(
        detail::FirFiltering<Input, Tap>{rates}, detail::as_samples(a), View<const Tap, 1>(weft::view_of(taps)));
}

/// Of the next block of a signal, with the bits that `fir` gives for all of it. `output` has the filter's
/// `output_length` of the block. At equal rates it may be the very same view as the block. On failure neither it nor
/// the filter changes. It takes a Scratch.
template <class Input, class Tap, Signal A, detail::Resource... Options>
[[nodiscard]] Status fir_block(const View<typename FirFilter<Input, Tap>::Output, 1>& output, const A& block,
                               FirFilter<Input, Tap>& filter, Options&&... options) {
    using namespace detail;
    static_assert(std::same_as<SampleOf<A>, Input> && facts<A>.rank == 1,
                  "a block has one axis, and the type of samples that its FirFilter names");
    FirState& state = state_of(filter);
    const auto samples = as_samples(block);
    const bool may_be_output = is_view<A> && state.rates.interpolation == state.rates.decimation;
    if constexpr (sizeof...(Options) == 0 && is_view<std::remove_const_t<decltype(samples)>>) {
        if (are_plain_lines(output, block, may_be_output) && !state.check() &&
            !state.check_block(block.extent(0), output.extent(0))) {
            const FirPlan plan = fir_plan_for<Input, Tap>(state.tap_count(), state.rates);
            return from_call("fir_block",
                             with_scratch_of(plan.scratch_bytes(output.extent(0)), [&](std::byte* scratch) {
                                 run_fir_block(plan, state, {address_of(output), plan.result_size()},
                                               {address_of(block), plan.sample_size}, block.extent(0), scratch);
                             }));
        }
    }
    const auto build = [&](TensorGraph& graph) {
        TensorNode* const input = lower(graph, samples);
        const Argument<engine_rank> results = argument_of<engine_rank>(output);
        graph.refuse(state.check());
        graph.refuse(check_list(graph, results, may_be_output));
        if (graph.is_sound()) {
            graph.refuse(state.check_block(input->array.extents[0], output.extent(0)));
            graph.add(FirStreamStage(fir_plan_for<Input, Tap>(state.tap_count(), state.rates), state, results.array),
                      {&input, 1}, input->array.extents, 0);
        }
    };
    return run_graph<engine_rank>("fir_block", {}, placement_of(options...), build, [] {});
}

} // namespace weft::inline WEFT_ISA
