// Small cases with known results, where ACL goes wrong among them, and refusals.

#include "../support/refusals.hpp"
#include "samples.hpp"

#include <weft/acl.hpp>

using namespace test;
using namespace weft;
using signals::Complex;
using enum DataType;

namespace {

using Pairs = std::vector<Complex>;
using Floats = std::vector<float>;

TensorInfo reals(const TensorShape& shape) { return {shape, 1, F32}; }
TensorInfo pairs(const TensorShape& shape) { return {shape, 2, F32}; }

constexpr FFT1DInfo inverse{0, FFTDirection::Inverse};

} // namespace

TEST_CASE("the spectrum of 3 1 4 1") {
    const Tensor samples = test::tensor_of<float>({4}, {3, 1, 4, 1});
    Tensor half;
    Tensor whole;
    Tensor back;
    REQUIRE(RealFFT1DKernel::run_once(&samples, &half, {}));
    REQUIRE(FFT1DKernel::run_once(&samples, &whole, {}));
    REQUIRE(RealFFT1DKernel::run_once(&half, &back, inverse));
    CHECK(values_of<Complex>(half) == Pairs{9, -1, 5});
    CHECK(values_of<Complex>(whole) == Pairs{9, -1, 5, -1});
    CHECK(values_of<float>(back) == Floats{3, 1, 4, 1});
}

TEST_CASE("NEFFT1D writes a real output of a forward transform, and honours padding") {
    const Tensor samples = test::tensor_of<Complex>({2}, {{1, 5}, {2, 7}});
    Tensor real_parts = tensor_filled({2}, 0.0F);
    arm_compute::NEFFT1D transform;
    transform.configure(&samples, &real_parts, {});
    transform.run();
    CHECK(values_of<float>(real_parts) == Floats{3, -1});

    Floats padded{1, 2, 99, 3, 4, 99};
    const Tensor rows = weft::tensor_of(View<float, 2>(padded.data(), {2, 2}, ByteStrides<2>{4, 12}));
    Tensor columns;
    transform.configure(&rows, &columns, {1});
    columns.allocator()->allocate();
    transform.run();
    CHECK(values_of<Complex>(columns) == Pairs{4, 6, -2, -2});
}

TEST_CASE("NEFFTConvolutionLayer takes odd widths, batches and a bias for each output channel") {
    for (const Index width : {3, 5, 7, 13}) {
        const Tensor image = tensor_filled({width, width, 1, 2}, 1.0F);
        const Tensor filters = tensor_filled({3, 3, 1, 2}, 1.0F);
        const Tensor bias = test::tensor_of<float>({2}, {0, 10});
        Tensor output;
        arm_compute::NEFFTConvolutionLayer layer;
        layer.configure(&image, &filters, &bias, &output, {1, 1, 1, 1});
        output.allocator()->allocate();
        layer.run();
        REQUIRE(output.info()->tensor_shape() == TensorShape(width, width, 2, 2));
        for (Index plane = 0; plane < 4; ++plane) {
            CHECK(values_of<float>(output)[static_cast<std::size_t>(plane * width * width)] ==
                  doctest::Approx(plane % 2 == 0 ? 4 : 14));
        }
    }
}

TEST_CASE("NEFFTConvolutionLayer prepares its filters for an empty batch") {
    const Tensor no_images = described_as(reals({8, 8, 2, 0}));
    const Tensor filters = tensor_filled({3, 3, 2, 4}, 1.0F);
    Tensor output;
    arm_compute::NEFFTConvolutionLayer layer;
    layer.configure(&no_images, &filters, nullptr, &output, {1, 1, 1, 1});
    layer.prepare();
    CHECK(!filters.is_used());
}

TEST_CASE("a convolution by transforms may have millions of channels") {
    TensorInfo image = reals({1, 1, 1 << 21});
    TensorInfo output;
    FFTConvolutionLayerKernel kernel;
    kernel.configure(&image, &image, nullptr, &output, PadStrideInfo());
    CHECK(output.tensor_shape().total_size() == 1);
}

TEST_CASE("transforms refuse bad arguments") {
    CHECK(refuses<FFT1DKernel>({"length is 0"}, pairs({0}), open_output, FFT1DInfo()));
    CHECK(refuses<FFT1DKernel>({"268435456"}, pairs({(1 << 28) + 1}), open_output, FFT1DInfo()));
    CHECK(refuses<FFT1DKernel>({"output", "(7)", "(8)"}, pairs({8}), pairs({7}), FFT1DInfo()));
    CHECK(refuses<FFT1DKernel>({"output", "2 channels"}, reals({8}), reals({8}), FFT1DInfo()));
    CHECK(refuses<FFT1DKernel>({"input", "F16"}, TensorInfo({8}, 2, F16), open_output, FFT1DInfo()));
    CHECK(refuses<FFT1DKernel>({"axes"}, pairs({8}), open_output, FFT1DInfo{6}));
    CHECK(refuses<FFT1DKernel>({"direction"}, pairs({8}), open_output, FFT1DInfo{0, unlisted<FFTDirection>()}));
    CHECK(refuses<FFT1DKernel>({"scaling"}, pairs({8}), open_output, FFT1DInfo{.scaling = unlisted<FftScaling>()}));
    CHECK(refuses<FFT2DKernel>({"different"}, pairs({8, 8}), open_output, FFT2DInfo{1, 1}));
    CHECK(refuses<RealFFT1DKernel>({"output", "(5)"}, reals({8}), pairs({8}), FFT1DInfo()));
    CHECK(refuses<RealFFT1DKernel>({"one channel"}, pairs({8}), open_output, FFT1DInfo()));
    CHECK(refuses<RealFFT1DKernel>({"5 bins", "wanted 4"}, pairs({5}), reals({7}), inverse));
    CHECK(refuses<STFTKernel>({"hop is 0"}, reals({64}), reals({8}), open_output, 0));
    CHECK(refuses<STFTKernel>({"length is 0"}, reals({64}), reals({0}), open_output, 4));
    CHECK(refuses<STFTKernel>({"window"}, reals({64}), pairs({8}), open_output, 4));
}

TEST_CASE("convolutions refuse bad arguments") {
    CHECK(refuses<FFTConvolutionKernel>({"kernel is 0 by 1"}, reals({64}), reals({0}), open_output,
                                        ConvolutionMode::full));
    CHECK(refuses<FFTConvolutionKernel>({"kernel"}, reals({64}), reals({2, 2, 2}), open_output, ConvolutionMode::full));
    CHECK(refuses<FFTConvolutionKernel>({"mode"}, reals({64}), reals({3}), open_output, unlisted<ConvolutionMode>()));
    CHECK(
        refuses<FFTConvolutionKernel>({"output", "(66)"}, reals({64}), reals({3}), reals({64}), ConvolutionMode::full));
    const auto layer_refuses = [](Words words, const TensorShape& filters, Index bias, const PadStrideInfo& padding) {
        return refuses<FFTConvolutionLayerKernel>(words, reals({8, 8, 2}), reals(filters), reals({bias}), open_output,
                                                  padding);
    };
    CHECK(layer_refuses({"stride is 2"}, {3, 3, 2, 4}, 4, {2, 2, 1, 1}));
    CHECK(layer_refuses({"bias", "(4)"}, {3, 3, 2, 4}, 2, {1, 1, 1, 1}));
    CHECK(layer_refuses({"weights", "2 channels"}, {3, 3, 3, 4}, 4, {1, 1, 1, 1}));
    CHECK(layer_refuses({"9 by 9"}, {9, 9, 2, 4}, 4, {}));
}

TEST_CASE("streams refuse bad arguments") {
    const Floats taps{1, 2};
    FirFilter<float> without_taps({});
    FirFilter<float> by_zero(taps, {1, 0});
    FirFilter<float> halving(taps, {1, 2});
    CHECK(refuses<FIRKernel>({"0 taps"}, reals({8}), open_output, &without_taps));
    CHECK(refuses<FIRKernel>({"decimation is 0"}, reals({8}), open_output, &by_zero));
    CHECK(refuses<FIRKernel>({"output", "(4)"}, reals({8}), reals({8}), &halving));
    CHECK(refuses<FIRKernel>({"real samples"}, pairs({8}), open_output, &halving));
    CHECK(refuses<FIRKernel>({"filter"}, reals({8}), open_output, nullptr));
    Oscillator broken(1, 0);
    Oscillator sound(1, 8);
    CHECK(refuses<OscillatorKernel>({"sample rate"}, reals({8}), open_output, &broken));
    CHECK(refuses<OscillatorKernel>({"no shape"}, nullptr, open_output, &sound));
}

TEST_CASE("a block that gives another number of results writes nothing, and leaves the filter") {
    FirFilter<float> filter(Floats{1, 10}, {1, 2});
    const Tensor block = test::tensor_of<float>({3}, {1, 2, 3});
    Tensor two = tensor_filled({2}, 0.0F);
    Tensor one = tensor_filled({1}, 0.0F);
    FIRKernel longer;
    FIRKernel shorter;
    longer.configure(&block, &two, &filter);
    shorter.configure(&block, &one, &filter);
    CHECK(mentions(error_from([&] { shorter.run(shorter.window(), {}); }), "1 samples; wanted 2"));
    CHECK(values_of<float>(one) == Floats{0});
    longer.run(longer.window(), {});
    shorter.run(shorter.window(), {});
    CHECK(values_of<float>(two) == Floats{1, 23});
    CHECK(values_of<float>(one) == Floats{12});
}

TEST_CASE("no lines, frames or samples are no error") {
    const Tensor no_lines = described_as(pairs({8, 0}));
    const Tensor no_samples = described_as(reals({0}));
    const Tensor window = tensor_filled({8}, 1.0F);
    const Tensor few = tensor_filled({7}, 1.0F);
    FirFilter<float> filter(Floats{1, 2});
    Oscillator oscillator(1, 8);
    std::array<Tensor, 6> out;
    CHECK(FFT1DKernel::run_once(&no_lines, out.data(), {}));
    CHECK(STFTKernel::run_once(&few, &window, &out[1], 4));
    CHECK(FIRKernel::run_once(&no_samples, &out[2], &filter));
    CHECK(OscillatorKernel::run_once(&no_samples, &out[3], &oscillator));
    CHECK(FFTConvolutionKernel::run_once(&few, &window, &out[4], ConvolutionMode::valid));
    CHECK(FFTConvolutionKernel::run_once(&no_samples, &window, &out[5], ConvolutionMode::full));
    CHECK(
        std::ranges::all_of(out, [](const Tensor& tensor) { return tensor.info()->tensor_shape().total_size() == 0; }));
}
