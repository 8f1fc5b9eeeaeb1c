#pragma once

#include <weft/core/window_functions.hpp>
#include <weft/engine/signal/frames.hpp>
#include <weft/ops/signal/fft.hpp>

namespace weft::detail::inline WEFT_ISA {

template <Index Size>
struct Framed {
    Framing framing;

    TensorNode* operator()(TensorGraph& graph, TensorStage::Inputs inputs) const {
        return framing.check() ? graph.refuse(framing.check())
                               : graph.add(FramesStage(framing, copy_engine_for<engine_rank, Size>()), inputs,
                                           framing(inputs[0]->array).extents, Size);
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// Cuts axis 0 into {length, frames}. Frames start `hop` apart, and samples after the last whole one are left out. Of a
/// view it gives a read-only view.
template <OfRank A>
    requires(detail::facts<A>.rank < detail::engine_rank)
auto frames(const A& a, Index length, Index hop) {
    using T = detail::ElementOf<A>;
    constexpr std::size_t rank = detail::facts<A>.rank + 1;
    const detail::Framing framing{length, hop};
    if constexpr (detail::is_view<A>) {
        if (const detail::Fault fault = a.fault() ? a.fault() : framing.check()) {
            return View<const T, rank>(fault);
        }
        const detail::Array<rank> framed = framing(detail::argument_of<rank>(a).array);
        Extents<rank> extents;
        ByteStrides<rank> strides;
        std::ranges::copy(framed.extents, extents.begin());
        std::ranges::copy(framed.strides, strides.begin());
        // A negative extent must stay one.
        extents[1] = std::min(extents[1], a.extent(0));
        return View<const T, rank>(a.data(), extents, strides);
    } else {
        return detail::staged<T, rank>(detail::Framed<sizeof(T)>{framing}, a);
    }
}

/// The short-time transform: that of `frames` times a window of the plan's length, as {bins, frames}. With a
/// RealFftPlan it takes floats, and gives half of the spectrum.
template <Signal A, detail::SampleRange Weights, bool IsReal>
auto stft(const A& a, Weights&& window, Index hop, const detail::SharedFftPlan<IsReal>& plan,
          FftScaling scaling = FftScaling::backward) {
    constexpr std::size_t rank = detail::facts<A>.rank + 1;
    Extents<rank> extents;
    extents.fill(1);
    extents[0] = std::ranges::ssize(window);
    using Row = View<const std::ranges::range_value_t<Weights>, rank>;
    const Row row = extents[0] == plan.length() || plan.length() == 0
                        ? Row(std::ranges::data(window), extents)
                        : Row({"the window has {} samples; wanted the plan's {}", {extents[0], plan.length()}});
    return detail::transformed<0, false>(weft::frames(a, std::max<Index>(plan.length(), 1), hop) * row, plan, scaling);
}

} // namespace weft::inline WEFT_ISA
