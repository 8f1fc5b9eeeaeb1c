#pragma once

#include <weft/core/oscillator.hpp>
#include <weft/engine/signal/samples.hpp>

namespace weft::detail {

/// For each of `count` factors, writes its products with a table of Tone::turns numbers.
using ToneLoop = void (*)(std::complex<float>* to, const std::complex<float>* table, const std::complex<float>* factors,
                          Index count);

/// Writes a tone along axis 0. The tone must outlive it.
class ToneStage final : public TensorStage {
public:
    ToneStage(const Tone& tone, ToneLoop loop) : TensorStage({.row_axes = 1}), tone_(&tone), loop_(loop) {}

    TensorNode* add_to(TensorGraph& graph, Index samples) const {
        graph.refuse(tone_->fault);
        return samples < 0 ? graph.refuse(Fault{"the oscillator is to give {} samples; wanted 0 or more", {samples}})
                           : graph.add(*this, {}, {samples, 1, 1, 1, 1, 1, 1}, 8);
    }

    void run(const TensorRun& run) const override {
        constexpr Index turns = Tone::turns;
        auto* to = reinterpret_cast<std::complex<float>*>(run.outputs[0].at(run.box.start));
        std::uint64_t next = tone_->next + static_cast<std::uint64_t>(run.box.start[0]);
        // Left as bytes, since complex numbers would be cleared.
        alignas(64) std::array<std::byte, 16 * turns> room;
        auto* const factors = reinterpret_cast<std::complex<float>*>(room.data());
        std::complex<float>* const part = factors + turns;
        for (Index left = run.box.extent(0); left > 0;) {
            const std::uint64_t start = next - next % (turns * turns);
            const std::complex<float> first = phasor_at(tone_->phase + start * tone_->step).rounded();
            loop_(factors, tone_->coarse.data(), &first, 1);
            for (Index place = 0; left > 0 && (place = static_cast<Index>(next - start)) < turns * turns;) {
                const Index whole = place % turns == 0 ? std::min(left, turns * turns - place) / turns : 0;
                const Index count = whole > 0 ? whole * turns : std::min(left, turns - place % turns);
                loop_(whole > 0 ? to : part, tone_->fine.data(), factors + place / turns, std::max<Index>(whole, 1));
                std::copy_n(part + place % turns, whole > 0 ? 0 : count, to);
                to += count;
                next += static_cast<std::uint64_t>(count);
                left -= count;
            }
        }
    }

private:
    const Tone* tone_;
    ToneLoop loop_;
};

} // namespace weft::detail
