// Every kernel of signals on random types, strides and windows.

#include "../property/trial.hpp"
#include "../support/allocations.hpp"
#include "../support/tensors.hpp"
#include "samples.hpp"

using namespace test;
using namespace test::signals;
using namespace weft;

namespace {

struct Samples : ArrayTensor {
    Samples(Random& random, const Indices& lengths, Kind its_kind)
        : ArrayTensor(random, lengths, its_kind == Kind::iq ? DataType::S16 : DataType::F32,
                      its_kind == Kind::real ? 1 : 2, random.one_in(2) ? Layouts::dense : Layouts::forward),
          kind(its_kind), grid(signals::fill(*this, random, its_kind)) {}

    Kind kind;
    Grid grid;
};

Kind any_kind(Random& random) { return random.pick<Kind>({Kind::real, Kind::complex, Kind::complex, Kind::iq}); }

/// Runs a random part of a kernel's window, which must allocate nothing.
template <class Kernel, class... Arguments>
void check_kernel_of(Random& random, const Samples& output, const Grid& wanted, double level,
                     const Arguments&... arguments) {
    Kernel kernel;
    kernel.configure(arguments...);
    kernel.pack_weights();
    Window part = kernel.window();
    Box box = Box::random_part(random, output.extents());
    for (std::size_t axis = 0; axis < box.end.size(); ++axis) {
        if (part[axis].end() == output.extents()[axis]) {
            part.set(axis, box.window()[axis]);
        } else {
            box.start[axis] = 0;
            box.end[axis] = output.extents()[axis];
        }
    }
    require_written(output, box, wanted, level, [&] { REQUIRE(allocations_in([&] { kernel.run(part, {}); }) == 0); });
}

template <class Kernel>
void transform_trial(Random& random) {
    constexpr bool is_halved = std::same_as<Kernel, RealFFT1DKernel> || std::same_as<Kernel, RealFFT2DKernel>;
    constexpr bool is_2d = std::same_as<Kernel, FFT2DKernel> || std::same_as<Kernel, RealFFT2DKernel>;
    const std::vector<std::size_t> axes = random.order(3);
    const Transform first{axes[0], any_length(random, 600), random.one_in(2), is_halved, any_scaling(random)};
    Indices extents = extents_around(random, first.axis, first.is_inverse ? first.bins() : first.length);
    extents[axes[1]] = std::min<Index>(extents[axes[1]], 200);
    const Transform second{axes[1], extents[axes[1]], first.is_inverse, false, first.scaling};
    const Kind halved_kind = first.is_inverse ? Kind::complex : Kind::real;
    const Kind kind = is_halved ? halved_kind : any_kind(random);
    Samples input(random, extents, kind);
    const auto both = [&] { return first.is_inverse ? first(second(input.grid)) : second(first(input.grid)); };
    const Grid wanted = is_2d ? both() : first(input.grid);
    const bool writes_reals = is_halved ? first.is_inverse : kind != Kind::real && random.one_in(6);
    Samples other(random, wanted.extents, writes_reals ? Kind::real : Kind::complex);
    Samples& output = !is_halved && kind == Kind::complex && random.one_in(3) ? input : other;
    const double level = amplitude_of(kind) * first.gain() * (is_2d ? second.gain() : 1);
    const FFTDirection direction = first.is_inverse ? FFTDirection::Inverse : FFTDirection::Forward;
    const auto axis = [&](std::size_t k) { return static_cast<unsigned>(axes[k]); };
    CAPTURE(input.description());
    if constexpr (is_2d) {
        check_kernel_of<Kernel>(random, output, wanted, level, &input, &output,
                                FFT2DInfo{axis(0), axis(1), direction, first.scaling});
    } else {
        check_kernel_of<Kernel>(random, output, wanted, level, &input, &output,
                                FFT1DInfo{axis(0), direction, first.scaling});
    }
}

void stft_trial(Random& random) {
    const Kind kind = any_kind(random);
    const Transform transform{0, any_length(random, 256), false, kind == Kind::real, any_scaling(random)};
    const Index hop = random.between(1, transform.length + 3);
    const Samples signal(random, {transform.length + random.between(0, 12 * hop), random.between(1, 2)}, kind);
    const Samples window(random, {transform.length}, Kind::real);
    const Grid wanted = transform(windowed_frames(signal.grid, window.grid, hop));
    Samples output(random, wanted.extents, Kind::complex);
    check_kernel_of<STFTKernel>(random, output, wanted, amplitude_of(kind) * transform.gain(), &signal, &window,
                                &output, hop, transform.scaling);
}

void fft_convolution_trial(Random& random) {
    const auto [extents, sides] = any_convolution(random, random.one_in(2));
    const Samples planes(random, extents, any_kind(random));
    const Samples kernel(random, sides, random.one_in(3) ? Kind::complex : Kind::real);
    kernel.info()->set_are_values_constant(random.one_in(2));
    const auto mode = property::any_of<ConvolutionMode>(random, 3);
    const Grid wanted = convolution_of(planes.grid, kernel.grid, mode);
    Samples output(random, wanted.extents, planes.kind == Kind::real ? kernel.kind : Kind::complex);
    check_kernel_of<FFTConvolutionKernel>(random, output, wanted,
                                          amplitude_of(planes.kind) * std::sqrt(sides[0] * sides[1]), &planes, &kernel,
                                          &output, mode);
}

void fft_layer_trial(Random& random) {
    const bool is_planar = random.one_in(2);
    // These take and give x, y, channel and batch.
    const auto stored = [&](const Indices& at) { return is_planar ? at : Indices{at[2], at[0], at[1], at[3]}; };
    const auto planar = [&](const Indices& at) { return is_planar ? at : Indices{at[1], at[2], at[0], at[3]}; };
    const Indices sides{random.between(1, 5), random.between(1, 5), random.between(1, 3), random.between(1, 3)};
    const Indices size{sides[0] + random.between(0, 70), sides[1] + random.between(0, random.one_in(4) ? 40 : 4),
                       sides[2], random.between(1, 2)};
    const auto pad = [&] { return static_cast<unsigned>(random.between(0, 5)); };
    const PadStrideInfo padding{1, 1, pad(), pad(), pad(), pad(), DimensionRoundingType::FLOOR};
    const Samples image(random, stored(size), Kind::real);
    const Samples filters(random, stored(sides), Kind::real);
    const Samples bias(random, {sides[3]}, Kind::real);
    const bool has_bias = random.one_in(2);
    const bool rectifies = random.one_in(2);
    const Indices extents{size[0] + padding.pad_left() + padding.pad_right() - sides[0] + 1,
                          size[1] + padding.pad_top() + padding.pad_bottom() - sides[1] + 1, sides[3], size[3]};
    const Grid wanted(stored(extents), [&](const Indices& position) {
        const Indices at = planar(position);
        Exact sum = has_bias ? bias.grid[{at[2]}] : 0;
        Box({sides[0], sides[1], sides[2]}).for_each([&](const Indices& tap) {
            sum += filters.grid[stored({tap[0], tap[1], tap[2], at[2]})] *
                   image.grid[stored(
                       {at[0] + tap[0] - padding.pad_left(), at[1] + tap[1] - padding.pad_top(), tap[2], at[3]})];
        });
        return rectifies ? std::max(sum.real(), 0.0) : sum.real();
    });
    Samples output(random, wanted.extents, Kind::real);
    for (const Samples* const tensor : std::array<const Samples*, 3>{&image, &filters, &output}) {
        tensor->info()->set_data_layout(is_planar ? DataLayout::NCHW : DataLayout::NHWC);
    }
    filters.info()->set_are_values_constant(random.one_in(2));
    check_kernel_of<FFTConvolutionLayerKernel>(
        random, output, wanted, std::sqrt(sides[0] * sides[1] * sides[2] + 1), &image, &filters,
        has_bias ? &bias : nullptr, &output, padding,
        rectifies ? ActivationLayerInfo(ActivationLayerInfo::ActivationFunction::RELU) : ActivationLayerInfo());
}

template <class Input, class Tap>
void fir_trial(Random& random) {
    const std::vector<Tap> taps = noise_of<Tap>(random, any_tap_count(random));
    const FirRates rates = any_rates(random);
    FirFilter<Input, Tap> filter(taps, rates);
    const Kind kind = std::same_as<Input, Complex> && random.one_in(3) ? Kind::iq : kind_for<Input>;
    const Kind result = kind_for<typename FirFilter<Input, Tap>::Output>;
    Line so_far;
    for (int block = 0; block < 3; ++block) {
        // It gives a result or more.
        Samples input(
            random, {rates.decimation + random.between(0, random.pick<Index>({3, 2000}) / rates.interpolation)}, kind);
        so_far.insert(so_far.end(), input.grid.values.begin(), input.grid.values.end());
        const Grid all = filtered({{std::ssize(so_far)}, [&](const Indices& at) { return item(so_far, at[0]); }},
                                  line_of(taps), rates);
        const Index count = filter.output_length(input.extents()[0]);
        const Grid wanted({count}, [&](const Indices& at) { return all[{all.extents[0] - count + at[0]}]; });
        Samples other(random, {count}, result);
        Samples& output = kind == result && rates.interpolation == rates.decimation && random.one_in(2) ? input : other;
        check_kernel_of<FIRKernel>(random, output, wanted, amplitude_of(kind) * std::sqrt(std::ssize(taps)), &input,
                                   &output, &filter);
    }
}

void oscillator_trial(Random& random) {
    const Index frequency = random.between(-30000, 30000);
    const double phase = 9 * any_part(random);
    Oscillator oscillator(static_cast<double>(frequency), 48000, phase);
    Index next = random.between(-5000, 1000000000);
    oscillator.advance(next);
    for (int block = 0; block < 2; ++block) {
        const bool mixes = !random.one_in(3);
        Samples input(random, random.shape(2, 3000), mixes ? any_kind(random) : Kind::real);
        const Grid wanted(input.extents(), [&](const Indices& at) {
            return turn_by(static_cast<double>((next + at[0]) * frequency % 48000) / 48000) * std::polar(1.0, phase) *
                   (mixes ? input.grid[at] : 1);
        });
        Samples other(random, input.extents(), Kind::complex);
        Samples& output = input.kind == Kind::complex && random.one_in(2) ? input : other;
        check_kernel_of<OscillatorKernel>(random, output, wanted, amplitude_of(input.kind) / 4,
                                          mixes ? &input : nullptr, &output, &oscillator);
        next += input.extents()[0];
    }
}

void any_fir_trial(Random& random) {
    random.pick<void (*)(Random&)>({fir_trial<float, float>, fir_trial<float, Complex>, fir_trial<Complex, float>,
                                    fir_trial<Complex, Complex>})(random);
}

const std::array entrants{property::Entrant("FFT", transform_trial<FFT1DKernel>),
                          property::Entrant("2-D FFT", transform_trial<FFT2DKernel>),
                          property::Entrant("real FFT", transform_trial<RealFFT1DKernel>),
                          property::Entrant("real 2-D FFT", transform_trial<RealFFT2DKernel>),
                          property::Entrant("STFT", stft_trial),
                          property::Entrant("FFT convolution", fft_convolution_trial),
                          property::Entrant("FFT convolution layer", fft_layer_trial),
                          property::Entrant("FIR", any_fir_trial),
                          property::Entrant("oscillator", oscillator_trial)};

} // namespace

TEST_CASE("FFT1DKernel on random lines") { for_seeds(100, transform_trial<FFT1DKernel>); }

TEST_CASE("FIRKernel on random blocks") { for_seeds(100, any_fir_trial); }
