// Shifts a tone from 1000 Hz to 1250 Hz by multiplying it with an oscillator.

#include <weft/signal.hpp>

#include <cstdio>
#include <vector>

namespace {

using Samples = weft::View<std::complex<float>, 1>;
constexpr double sample_rate = 48000;
constexpr weft::Index count = 4800;

/// From the mean step in phase between samples.
double frequency_of(const Samples& samples) {
    const auto steps = weft::slice<0>(samples, 1, count) * weft::conjugate(weft::slice<0>(samples, 0, count - 1));
    const auto radians = weft::sum(weft::arg(steps));
    radians.status.throw_if_error();
    return radians.value / (count - 1) / (2 * std::numbers::pi) * sample_rate;
}

} // namespace

int main() try {
    std::vector<std::complex<float>> memory(count);
    const Samples samples = weft::view_of(memory);
    weft::Oscillator tone(1000, sample_rate);
    weft::assign(samples, weft::next_samples(tone, count)).throw_if_error();
    std::printf("before: %.1f Hz\n", frequency_of(samples));

    weft::Oscillator shift(250, sample_rate);
    weft::assign(samples, samples * weft::next_samples(shift, count)).throw_if_error();
    std::printf("after:  %.1f Hz\n", frequency_of(samples));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
