#pragma once

#include <weft/core/fault.hpp>
#include <weft/core/phasor.hpp>

#include <cmath>
#include <numbers>

namespace weft {
namespace detail {

/// A stretch of an oscillator's samples. Sample n is the product of three factors, for the multiples of turns², of
/// `turns` and of 1 in n. So it depends on n alone, and no error builds up.
struct Tone {
    static constexpr Index turns = 32;

    /// In 2^-64 of a turn: that of sample 0, and from each to the next.
    std::uint64_t phase = 0;
    std::uint64_t step = 0;
    /// The number of the next sample.
    std::uint64_t next = 0;
    Fault fault;
    std::array<std::complex<float>, turns> fine;
    std::array<std::complex<float>, turns> coarse;

    bool operator==(const Tone& other) const {
        return phase == other.phase && step == other.step && next == other.next && !fault && !other.fault;
    }
};

/// The fraction of the quotient of finite numbers, in 2^-64.
inline std::uint64_t fraction_of(double dividend, double divisor) {
    const double rest = std::fmod(dividend, divisor);
    const double quotient = rest / divisor;
    const double correction = std::fma(-quotient, divisor, rest) / divisor;
    return static_cast<std::uint64_t>(static_cast<Int128>(quotient * 0x1p64) +
                                      static_cast<Int128>(correction * 0x1p64));
}

} // namespace detail

/// The samples e^(i (2 pi frequency n / sample_rate + phase)), each within 3e-7. The phase is a 64-bit integer, and
/// drifts by under 1e-9 radians in 10^9 samples. A copy goes on by itself.
class Oscillator {
public:
    /// The frequency may be negative. The phase is in radians.
    Oscillator(double frequency, double sample_rate, double phase = 0) : sample_rate_(sample_rate) {
        if (!std::isfinite(phase)) {
            tone_.fault = {"the phase is {real}; wanted a finite number", {detail::real(phase)}};
        } else if (!(sample_rate > 0) || !std::isfinite(sample_rate)) {
            tone_.fault = {"the sample rate is {real}; wanted a finite number above 0", {detail::real(sample_rate)}};
        } else {
            tone_.phase = detail::fraction_of(phase, 2 * std::numbers::pi);
            tone_.fault = tune(frequency);
        }
    }

    /// What was wrong with its arguments, as anything that takes its samples says too.
    Status status() const { return tone_.fault ? detail::failure(tone_.fault) : Status(); }

    /// From the next sample on, with no jump in phase. On failure it stays as it was.
    [[nodiscard]] Status set_frequency(double frequency) {
        const detail::Fault fault = tone_.fault ? tone_.fault : tune(frequency);
        return fault ? detail::failure("set_frequency: ", fault) : Status();
    }

    /// Passes over so many samples, or goes back.
    void advance(Index samples) { tone_.next += static_cast<std::uint64_t>(samples); }

    /// Of the next sample, from -pi to pi.
    double phase() const { return static_cast<double>(static_cast<Index>(next_phase())) * 0x1p-63 * std::numbers::pi; }

    /// For weft's engines.
    friend const detail::Tone& tone_of(const Oscillator& oscillator) { return oscillator.tone_; }

private:
    std::uint64_t next_phase() const { return tone_.phase + tone_.next * tone_.step; }

    detail::Fault tune(double frequency) {
        if (!std::isfinite(frequency)) {
            return {"the frequency is {real}; wanted a finite number", {detail::real(frequency)}};
        }
        tone_.phase = next_phase();
        tone_.next = 0;
        tone_.step = detail::fraction_of(frequency, sample_rate_);
        for (std::size_t k = 0; k < tone_.fine.size(); ++k) {
            tone_.fine[k] = detail::phasor_at(k * tone_.step).rounded();
            tone_.coarse[k] = detail::phasor_at(k * tone_.fine.size() * tone_.step).rounded();
        }
        return {};
    }

    double sample_rate_;
    detail::Tone tone_;
};

} // namespace weft
