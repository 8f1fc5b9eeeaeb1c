#pragma once

#include <weft/engine/signal/typed.hpp>

namespace weft::detail::inline WEFT_ISA {

struct Oscillating {
    Tone tone;
    Index samples;

    TensorNode* operator()(TensorGraph& graph, TensorStage::Inputs /*inputs*/) const {
        return ToneStage(tone, tone_loop_here()).add_to(graph, samples);
    }
    bool operator==(const Oscillating&) const = default;
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// An expression of the oscillator's next samples, along axis 0. The oscillator moves on now, and the expression keeps
/// its values however often it is assigned. `block * next_samples(oscillator, n)` shifts a block's frequencies.
template <std::size_t Rank = 1>
    requires(Rank >= 1 && Rank <= detail::engine_rank)
auto next_samples(Oscillator& oscillator, Index count) {
    Staged<std::complex<float>, Rank, detail::Oscillating> samples{{tone_of(oscillator), count}, {}};
    oscillator.advance(std::max<Index>(count, 0));
    return samples;
}

} // namespace weft::inline WEFT_ISA
