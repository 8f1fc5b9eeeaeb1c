// Draws what a radio hears around 300 kHz above its centre: it shifts IQ samples, decimates them and transforms them.
//   spectrogram [SAMPLES.cs16 OUT.png]
// The file holds pairs of 16-bit integers, at 2.4 MHz. Without one, it makes up a band and writes spectrogram.png.

#include "picture.hpp"

#include <weft/signal.hpp>

#include <cstdio>
#include <fstream>

namespace {

using weft::Index;
using weft::view_of;
using Complex = std::complex<float>;

constexpr double sample_rate = 2.4e6;
constexpr double station = 300e3;
constexpr Index decimation = 8;
constexpr Index bins = 512;
constexpr Index hop = 256;

/// A sweep, a keyed carrier, a weak one, and a loud neighbour that the filter must keep out.
std::vector<weft::ComplexInt16> made_up_band() {
    constexpr Index block = 256;
    constexpr Index blocks = 4096;
    std::vector<weft::ComplexInt16> samples(block * blocks);
    std::vector<Complex> sum(block);
    weft::Oscillator sweep(0, sample_rate);
    weft::Oscillator keyed(station + 60e3, sample_rate);
    weft::Oscillator weak(station - 40e3, sample_rate);
    weft::Oscillator neighbour(station - 520e3, sample_rate);
    for (Index k = 0; k < blocks; ++k) {
        sweep.set_frequency(station - 100e3 + 200e3 * static_cast<double>(k) / blocks).throw_if_error();
        const auto tone = [](weft::Oscillator& oscillator, float level) {
            return level * weft::next_samples(oscillator, block);
        };
        weft::assign(view_of(sum), tone(sweep, 3000) + tone(keyed, k / 300 % 2 == 0 ? 2000 : 0) + tone(weak, 20) +
                                       tone(neighbour, 20000))
            .throw_if_error();
        const weft::View<std::int16_t, 1> parts(&samples[static_cast<std::size_t>(k * block)].real, {2 * block});
        const weft::View<float, 1> exact(reinterpret_cast<float*>(sum.data()), {2 * block});
        weft::assign(parts, weft::cast<std::int16_t, weft::Rounding::nearest_even>(exact)).throw_if_error();
    }
    return samples;
}

std::vector<weft::ComplexInt16> read_samples(const std::string& path) {
    const std::uintmax_t bytes = std::filesystem::file_size(path);
    std::vector<weft::ComplexInt16> samples(bytes / 4);
    if (!std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(samples.data()), 4 * std::ssize(samples))) {
        throw std::runtime_error("cannot read " + path);
    }
    return samples;
}

/// Block by block, as a receiver gets them.
std::vector<Complex> channel_of(const std::vector<weft::ComplexInt16>& samples) {
    std::vector<float> taps(161);
    weft::fill_low_pass(taps, 0.45 / decimation, weft::WindowFunction::blackman_harris).throw_if_error();
    weft::FirFilter<Complex> filter(taps, {.decimation = decimation});
    weft::Oscillator mixer(-station, sample_rate);
    std::vector<Complex> channel(static_cast<std::size_t>(filter.output_length(std::ssize(samples))));
    for (Index read = 0, written = 0; read < std::ssize(samples);) {
        const Index count = std::min<Index>(std::ssize(samples) - read, 10000);
        const Index results = filter.output_length(count);
        const auto block = weft::slice<0>(view_of(samples), read, read + count);
        weft::fir_block(weft::slice<0>(view_of(channel), written, written + results),
                        block * weft::next_samples(mixer, count), filter)
            .throw_if_error();
        read += count;
        written += results;
    }
    return channel;
}

/// Frequency runs to the right, with the station in the middle, and time runs down.
Picture spectrogram_of(const std::vector<Complex>& channel) {
    if (std::ssize(channel) < bins) {
        throw std::runtime_error("there are too few samples; wanted " + std::to_string(bins * decimation) + " or more");
    }
    std::vector<float> window(bins);
    weft::fill_window(window, weft::WindowFunction::blackman_harris).throw_if_error();
    // A window whose signs alternate moves bin 0 to the middle.
    for (std::size_t k = 1; k < window.size(); k += 2) {
        window[k] = -window[k];
    }
    const auto spectra = weft::stft(view_of(channel), window, hop, weft::FftPlan(bins), weft::FftScaling::forward);
    const auto decibels = 10 * weft::log10(weft::squared_magnitude(spectra));

    Picture picture{bins, static_cast<int>((std::ssize(channel) - bins) / hop + 1)};
    const auto levels = weft::reshape(decibels, weft::Extents{1, picture.width, picture.height});
    // From -50 dB on blue rises first, then red, and then green.
    const auto colours = (levels - weft::along<0>(-15.0F, 20.0F, -50.0F)) * weft::along<0>(5.0F, 6.0F, 3.0F);
    weft::assign(picture.view(), weft::cast<std::uint8_t, weft::Rounding::nearest_even>(colours)).throw_if_error();
    return picture;
}

} // namespace

int main(int count, char** arguments) try {
    if (count != 1 && count != 3) {
        throw std::runtime_error("wanted no arguments, or two: SAMPLES.cs16 OUT.png");
    }
    const std::string path = count == 1 ? "spectrogram.png" : arguments[2];
    const std::vector<weft::ComplexInt16> samples = count == 1 ? made_up_band() : read_samples(arguments[1]);
    if (count == 3) {
        refuse_to_overwrite(arguments[1], path);
    }
    const Picture picture = spectrogram_of(channel_of(samples));
    write_png(path, picture);
    std::printf("%zu samples became %s, %s\n", samples.size(), path.c_str(), picture.size().c_str());
} catch (const std::exception& error) {
    std::fprintf(stderr, "spectrogram: %s\n", error.what());
    return 1;
}
