// Fourier transforms, and convolutions by them.

#include "../layers.hpp"

namespace differential {
namespace {

const char* const errors = "Errors of Fourier transforms";

FFT1DInfo along(unsigned axis, FFTDirection direction = FFTDirection::Forward) {
    FFT1DInfo info;
    info.axis = axis;
    info.direction = direction;
    return info;
}

Operand reals_of(const TensorShape& shape) { return f32.between(-1, 1).shaped(shape); }
Operand pairs_of(const TensorShape& shape) { return reals_of(shape).with_channels(2); }

void add_transforms(Catalogue& all) {
    const auto add = [&](const std::string& title, const Configure& configure, const Operand& input, double error) {
        all.add_modelled("fft " + title, configure, {input}, {input.with_channels(2)}).within(errors, {error});
    };
    add("forward", unary<NEFFT1D>(along(0)), pairs_of(TensorShape(1024U)), 1e-3);
    add("forward", unary<NEFFT1D>(along(0)), pairs_of(TensorShape(840U)), 1e-3);
    add("forward", unary<NEFFT1D>(along(0)), pairs_of(TensorShape(16U, 32U)), 1e-5);
    add("inverse", unary<NEFFT1D>(along(0, FFTDirection::Inverse)), pairs_of(TensorShape(256U, 2U)), 1e-6);
    add("of reals", unary<NEFFT1D>(along(0)), reals_of(TensorShape(256U, 2U)), 2e-4);
    add("of columns", unary<NEFFT1D>(along(1)), pairs_of(TensorShape(16U, 60U)), 1e-4);
    add("of planes", unary<NEFFT2D>(FFT2DInfo()), pairs_of(TensorShape(32U, 32U)), 2e-4);
    all.add("fft forward to reals", unary<NEFFT1D>(along(0)), {pairs_of(TensorShape(2U)).repeating({1, 5, 2, 7})},
            {reals_of(TensorShape(2U))})
        .differs("Forward transforms with a real output", {3, -1});
}

Configure convolution(const PadStrideInfo& padding) {
    return [=](const Tensors& t) { return configured<NEFFTConvolutionLayer>(t[0], t[1], t[2], t[3], padding); };
}

void add_fft_convolutions(Catalogue& all) {
    const Operand image = reals_of(TensorShape(12U, 12U, 4U));
    const Operand bias = reals_of(TensorShape(4U));
    all.add_modelled("fft convolution 5x5", convolution({1, 1, 2, 2}),
                     {image, reals_of(TensorShape(5U, 5U, 4U, 4U)), bias}, {image})
        .within(errors, {1e-4});
    const Operand ones = f32.shaped(TensorShape(3U, 3U)).repeating({1});
    all.add("fft convolution of an odd width", convolution({1, 1, 1, 1}), {ones, ones, list_of(f32, {0})}, {ones})
        .differs("Convolutions by transforms of an odd width", {4, 6, 4, 6, 9, 6, 4, 6, 4}, {1e-5});
}

} // namespace

void add_signals(Catalogue& all) {
    add_transforms(all);
    add_fft_convolutions(all);
}

} // namespace differential
