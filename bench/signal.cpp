#include "entrants.hpp"
#include "image.hpp"

#include <weft/signal.hpp>

#ifdef WITH_FFTW
#include <fftw3.h>
#endif
#ifdef WITH_OPENCV
#include <opencv2/imgproc.hpp>
#endif

// Fourier transforms, filters and oscillators.
namespace bench {
namespace {

using weft::View;
using Complex = std::complex<float>;

constexpr Group streams{"streams"};
constexpr Group by_transforms{"by transforms"};

/// Dense rows of noise, in each layer's form.
template <class T>
struct Rows {
    explicit Rows(Index width, Index height = 1)
        : buffer(width * height * Index{sizeof(T)}, content_for<T>), data(buffer.data<T>()),
          view(data, {width, height}), line(data, {width * height}), tensor(borrow(data, {width, height})) {}

    Index bytes() const { return std::ssize(buffer.bytes()); }

    Buffer buffer;
    T* data;
    View<T, 2> view;
    View<T, 1> line;
    weft::Tensor tensor;
};

struct FftCase {
    Index width;
    Index height = 1;
    /// If not, the rows are a batch.
    bool is_2d = false;

    std::string name() const {
        if (is_2d) {
            return std::to_string(height) + "x" + std::to_string(width);
        }
        return std::to_string(width) + (height == 1 ? "" : ", " + std::to_string(height) + " times");
    }
};

#ifdef WITH_FFTW
/// A measured plan writes over its arrays, and an inverse real transform may.
template <class Out, class In>
Contest::Run fftw_run(const FftCase& job, const Rows<Out>& out, const Rows<In>& in, unsigned flags) {
    const std::vector<In> kept(in.data, in.data + in.line.extent(0));
    const std::array sides{static_cast<int>(job.height), static_cast<int>(job.width)};
    const auto make = [&](auto planner, auto* from, auto* to, auto... options) {
        return planner(job.is_2d ? 2 : 1, &sides[job.is_2d ? 0 : 1], job.is_2d ? 1 : sides[0], from, nullptr, 1,
                       static_cast<int>(in.view.extent(0)), to, nullptr, 1, static_cast<int>(out.view.extent(0)),
                       options...);
    };
    const auto pairs = [](Complex* first) { return reinterpret_cast<fftwf_complex*>(first); };
    fftwf_forget_wisdom();
    std::shared_ptr<fftwf_plan_s> plan;
    if constexpr (std::same_as<In, float>) {
        plan.reset(make(fftwf_plan_many_dft_r2c, in.data, pairs(out.data), flags), fftwf_destroy_plan);
    } else if constexpr (std::same_as<Out, float>) {
        plan.reset(make(fftwf_plan_many_dft_c2r, pairs(in.data), out.data, flags | FFTW_PRESERVE_INPUT),
                   fftwf_destroy_plan);
    } else {
        plan.reset(make(fftwf_plan_many_dft, pairs(in.data), pairs(out.data), FFTW_FORWARD, flags), fftwf_destroy_plan);
    }
    std::ranges::copy(kept, in.data);
    return [plan] { fftwf_execute(plan.get()); };
}
#endif

/// Forward, unless it ends in reals. Nothing is scaled, as in FFTW.
template <class Out, class In>
void transform(const char* kind, const FftCase& job) {
    constexpr bool is_real = !std::same_as<Out, In>;
    constexpr bool is_inverse = std::same_as<Out, float>;
    constexpr auto unscaled = weft::FftScaling::none;
    Contest contest("transforms", kind + job.name());
    if (!contest.is_wanted()) {
        return;
    }
    const weft::detail::SharedFftPlan<is_real> plan(job.width);
    const Rows<In> in(is_inverse ? plan.bins() : job.width, job.height);
    Rows<Out> out(is_inverse ? job.width : plan.bins(), job.height);
    const auto along_rows = [&](const auto& view) {
        if constexpr (is_inverse) {
            return weft::irfft(view, plan, unscaled);
        } else if constexpr (is_real) {
            return weft::rfft(view, plan, unscaled);
        } else {
            return weft::fft(view, plan, unscaled);
        }
    };
    const auto direction = is_inverse ? weft::FFTDirection::Inverse : weft::FFTDirection::Forward;
    const Contest::Run facade = job.is_2d
                                    ? kernel<std::conditional_t<is_real, weft::RealFFT2DKernel, weft::FFT2DKernel>>(
                                          &in.tensor, &out.tensor, weft::FFT2DInfo{0, 1, direction, unscaled})
                                    : kernel<std::conditional_t<is_real, weft::RealFFT1DKernel, weft::FFT1DKernel>>(
                                          &in.tensor, &out.tensor, weft::FFT1DInfo{0, direction, unscaled});
    contest.expect(out.buffer.bytes(), facade,
                   {.absolute = 1e-5 * std::sqrt(job.width * (job.is_2d ? job.height : 1))});
    contest.add("weft", facade);
    if constexpr (!is_inverse) {
        if (job.is_2d) {
            add_peers(contest,
                      {typed(out.view, weft::fft<1>(along_rows(in.view), weft::FftPlan(job.height), unscaled))});
        }
    }
    if (!job.is_2d) {
        add_peers(contest,
                  {job.height == 1 ? typed(out.line, along_rows(in.line)) : typed(out.view, along_rows(in.view))});
    }
#ifdef WITH_FFTW
    contest.add("FFTW estimate", fftw_run(job, out, in, FFTW_ESTIMATE));
    contest.add("FFTW measured", fftw_run(job, out, in, FFTW_MEASURE));
#endif
    contest.run({{"FFTW estimate", 1.05}, {"FFTW measured", 1.25}}, 12);
}

#ifdef WITH_VOLK
void dot_product(float* result, const float* samples, const float* taps, unsigned count) {
    volk_32f_x2_dot_prod_32f(result, samples, taps, count);
}
void dot_product(Complex* result, const Complex* samples, const float* taps, unsigned count) {
    volk_32fc_32f_dot_prod_32fc(result, samples, taps, count);
}
void dot_product(Complex* result, const Complex* samples, const Complex* taps, unsigned count) {
    volk_32fc_x2_dot_prod_32fc(result, samples, taps, count);
}
#endif

/// VOLK takes a dot product for each result, with the taps of its phase, on samples that follow their history.
template <class T, class Tap>
void filter(const std::string& name, Index tap_count, weft::FirRates rates, Index count = 16384) {
    const Index up = rates.interpolation;
    const Index history = tap_count / up - 1;
    const Rows<Tap> taps(tap_count);
    const Rows<T> padded(history + count);
    std::fill_n(padded.data, history, T());
    const auto block = weft::slice<0>(padded.line, history, history + count);
    const weft::Tensor input = weft::tensor_of(block);
    Rows<T> out(count * up / rates.decimation);
    weft::FirFilter<T, Tap> state({taps.data, static_cast<std::size_t>(tap_count)}, rates);
    const Contest::Run facade = kernel<weft::FIRKernel>(&input, &out.tensor, &state);
    const Rows<Tap> phases(history + 1, up);
    for (Index k = 0; k < tap_count; ++k) {
        phases.view(history - k / up, k % up) = taps.data[k];
    }
    [[maybe_unused]] const auto by_dot_products = [&](const auto& dot) {
        for (Index k = 0, first = 0, phase = 0; k < out.line.extent(0); ++k) {
            dot(out.data + k, padded.data + first, &phases.view(0, phase), static_cast<unsigned>(history + 1));
            phase += up == 1 ? 0 : rates.decimation;
            for (first += up == 1 ? rates.decimation : 0; phase >= up; phase -= up) {
                ++first;
            }
        }
    };
    streams(name + ", " + std::to_string(tap_count) + " taps, " + std::to_string(count) + " samples", out.buffer,
            padded.bytes() + out.bytes(), ties_with_peers, [&] { state.reset(), facade(); },
            {{"typed", [&] { state.reset(), weft::fir_block(out.line, block, state).throw_if_error(); }},
             VOLK(by_dot_products([](auto... given) { dot_product(given...); }))},
            {.absolute = 1e-5 * static_cast<double>(tap_count)});
}

/// VOLK's rotator drifts, so it is checked loosely.
void mixer(Index count) {
    const Rows<Complex> in(count);
    Rows<Complex> out(count);
    weft::Oscillator oscillator(1234.5, 48000);
    const Contest::Run facade = kernel<weft::OscillatorKernel>(&in.tensor, &out.tensor, &oscillator);
    [[maybe_unused]] const Complex step(std::polar(1.0, 2 * std::numbers::pi * 1234.5 / 48000));
    [[maybe_unused]] Complex phase;
    streams(
        "mixing " + std::to_string(count) + " samples with an oscillator", out.buffer, 2 * out.bytes(), ties_with_peers,
        [&] { facade(), oscillator.advance(-count); },
        {{"typed",
          [&] {
              weft::assign(out.line, in.line * weft::next_samples(oscillator, count)).throw_if_error(),
                  oscillator.advance(-count);
          }},
         VOLK(volk_32fc_s32fc_x2_rotator_32fc(out.data, in.data, step, &(phase = 1), static_cast<unsigned>(count)))},
        {.absolute = 0.1});
}

/// OpenCV takes so large a kernel by transforms too. It does not flip it, and transforms it in each call.
void convolution(int width, int height, int across, int down) {
    const Image<float> in(width, height);
    const Image<float> weights(across, down);
    const Image<float> flipped(across, down);
    Image<float> out(width, height);
    std::reverse_copy(weights.data, weights.data + weights.count(), flipped.data);
    constexpr auto same = weft::ConvolutionMode::same;
    const auto in_typed_layer = [&] {
        weft::assign(out.view, weft::fft_convolve(in.view, weft::KernelSpectrum(weights.view), same)).throw_if_error();
    };
    by_transforms(weft::detail::concatenate_text("convolving ", height, "x", width, " with ", down, "x", across),
                  out.buffer, 8 * in.count(), ties_with_peers,
                  kernel<weft::FFTConvolutionKernel>(&in.tensor, &weights.tensor, &out.tensor, same),
                  {{"typed", in_typed_layer},
                   OPENCV(cv::filter2D(in.mat(), out.mat(), -1, flipped.mat(), {-1, -1}, 0, cv::BORDER_CONSTANT))},
                  {.absolute = 1e-5 * across * down});
}

/// With constant filters, beside the layer that sums directly.
void convolution_layer(Index side, Index filter_side, unsigned padding, Index channels) {
    const Rows<float> in(side * side * channels);
    const Rows<float> filters(filter_side * filter_side * channels * channels);
    const Rows<float> out(side * side * channels);
    const weft::Tensor input = borrow(in.data, {side, side, channels});
    const weft::Tensor weights = borrow(filters.data, {filter_side, filter_side, channels, channels});
    weft::Tensor output = borrow(out.data, {side, side, channels});
    weights.info()->set_are_values_constant(true);
    const weft::PadStrideInfo same(1, 1, padding, padding);
    by_transforms(weft::detail::concatenate_text("layer of ", channels, "x", side, "x", side, " with ", filter_side,
                                                 "x", filter_side),
                  out.buffer, 2 * out.bytes(), {"direct", 1},
                  kernel<weft::FFTConvolutionLayerKernel>(&input, &weights, nullptr, &output, same),
                  {{"direct", kernel<weft::ConvolutionLayerKernel>(&input, &weights, nullptr, &output,
                                                                   weft::ConvolutionInfo{same})}},
                  {.absolute = 1e-5 * static_cast<double>(filter_side * filter_side * channels)});
}

/// Beside a loop that weighs the frames, and FFTW's measured plan.
void short_time(Index length, Index count) {
    const Index hop = length / 2;
    const Rows<Complex> in((count + 1) * hop);
    const Rows<float> window(length);
    Rows<Complex> out(length, count);
    const std::span weights(window.data, static_cast<std::size_t>(length));
    Peer peer;
#ifdef WITH_FFTW
    const Rows<Complex> frames(length, count);
    peer = {"FFTW", [&, transform = fftw_run({length, count}, out, frames, FFTW_MEASURE)] {
                for (Index frame = 0; frame < count; ++frame) {
                    std::transform(window.data, window.data + length, in.data + frame * hop,
                                   frames.data + frame * length, std::multiplies());
                }
                transform();
            }};
#endif
    by_transforms(weft::detail::concatenate_text("short-time transform of ", count, " frames of ", length), out.buffer,
                  in.bytes() + out.bytes(), {"FFTW", 1.25},
                  kernel<weft::STFTKernel>(&in.tensor, &window.tensor, &out.tensor, hop),
                  {typed(out.view, weft::stft(in.line, weights, hop, weft::FftPlan(length))), peer},
                  {.absolute = 1e-3});
}

/// From IQ samples to decibels.
void fused_spectrogram(Index length, Index count) {
    Contest contest("stages", "spectrogram of " + std::to_string(count) + " frames of " + std::to_string(length));
    if (!contest.is_wanted()) {
        return;
    }
    const Rows<weft::ComplexInt16> samples((count + 1) * length / 2);
    const Rows<float> window(length);
    const Rows<Complex> spectra(length, count);
    const Rows<float> out(length, count);
    const weft::FftPlan plan(length);
    const auto windowed = weft::frames(samples.line, length, length / 2) * window.view;
    const auto decibels = [](const auto& bins) { return 10 * weft::log10(weft::squared_magnitude(bins)); };
    const auto steps = [&] {
        weft::assign(spectra.view, windowed).throw_if_error();
        weft::assign(spectra.view, weft::fft(spectra.view, plan)).throw_if_error();
        weft::assign(out.view, decibels(spectra.view)).throw_if_error();
    };
    contest.expect(out.buffer.bytes(), steps);
    contest.add("steps", steps);
    add_peers(contest, {typed(out.view, decibels(weft::fft(windowed, plan)))});
    contest.run({{"steps", 1}}, 12);
}

} // namespace

void signal_contests() {
    for (const Index length : {64, 1024, 4096, 65536, 1000, 1009}) {
        transform<Complex, Complex>("complex ", {length});
    }
    for (const Index length : {64, 1024, 4096, 65536, 1000, 1009}) {
        transform<Complex, float>("real ", {length});
    }
    for (const Index length : {1024, 65536}) {
        transform<float, Complex>("back to real ", {length});
    }
    for (const FftCase job :
         {FftCase{64, 64, true}, {256, 256, true}, {640, 480, true}, {1024, 1024, true}, {16, 256}, {256, 64}}) {
        transform<Complex, Complex>("complex ", job);
        transform<Complex, float>("real ", job);
    }
    filter<float, float>("real", 16, {});
    filter<float, float>("real", 128, {});
    filter<float, float>("real, decimating by 4", 64, {1, 4});
    filter<Complex, float>("complex", 64, {});
    filter<Complex, float>("complex, decimating by 8", 64, {1, 8});
    filter<Complex, float>("complex, decimating by 8", 64, {1, 8}, 512);
    filter<Complex, float>("complex, decimating by 32", 256, {1, 32});
    filter<Complex, float>("complex, interpolating by 4", 64, {4, 1});
    filter<Complex, float>("complex, at 3/2", 96, {3, 2});
    filter<Complex, Complex>("complex taps", 64, {});
    filter<Complex, Complex>("complex taps, decimating by 8", 128, {1, 8});
    for (const Index count : {1024, 16384, 262144}) {
        mixer(count);
    }
    convolution(65536, 1, 511, 1);
    convolution(640, 480, 31, 31);
    convolution_layer(56, 9, 4, 16);
    short_time(1024, 64);
    fused_spectrogram(1024, 64);
    fused_spectrogram(1024, 2048);
}

} // namespace bench
