// Shifts a tone from 1000 Hz to 1250 Hz by multiplying it with a complex oscillator.

#include <weft/weft.hpp>

#include <cstdio>
#include <numbers>
#include <vector>

namespace {

using Signal = std::vector<std::complex<float>>;
constexpr double sample_rate = 48000;
constexpr double turn = 2 * std::numbers::pi;

Signal tone(double hertz) {
    Signal samples(4800);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = std::polar(1.0, turn * hertz * static_cast<double>(i) / sample_rate);
    }
    return samples;
}

/// From the mean phase step between samples.
double frequency_of(const Signal& samples) {
    std::complex<double> steps;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        steps += samples[i] * std::conj(samples[i - 1]);
    }
    return std::arg(steps) / turn * sample_rate;
}

} // namespace

int main() {
    Signal samples = tone(1000);
    const Signal oscillator = tone(250);
    std::printf("before: %.1f Hz\n", frequency_of(samples));

    const weft::View<std::complex<float>, 1> signal(samples.data(), {samples.size()});
    const weft::View<const std::complex<float>, 1> shift(oscillator.data(), {oscillator.size()});
    if (const weft::Status status = weft::assign(signal, weft::complex_multiply(signal, shift)); !status) {
        std::fprintf(stderr, "%s\n", status.error_description().c_str());
        return 1;
    }
    std::printf("after:  %.1f Hz\n", frequency_of(samples));
}
