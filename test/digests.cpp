// Prints a digest of the results of each float layer and each kernel of signals and features, for comparing processors.
// It fails if threads change one.

#include "support/random.hpp"

#include <weft/runtime.hpp>

#include <cstdio>
#include <deque>
#include <functional>

using namespace weft;

namespace {

class Digests {
public:
    /// NHWC, within `range` of `middle`.
    Tensor* noise(const TensorShape& shape, float range = 1, float middle = 0, std::size_t seed = 0) {
        Tensor& tensor = tensors_.emplace_back();
        tensor.allocator()->init(TensorInfo(shape, 1, DataType::F32).set_data_layout(DataLayout::NHWC));
        tensor.allocator()->allocate();
        // The order in which arguments are made is not fixed, so each has a seed of its own.
        test::Random random(shape.total_size() + seed);
        std::generate_n(reinterpret_cast<float*>(tensor.buffer()), shape.total_size(), [&] {
            return std::fma(static_cast<float>(random.between(-(1 << 23), 1 << 23)), range * 0x1p-23F, middle);
        });
        return &tensor;
    }

    Tensor* pairs(const TensorShape& shape) {
        const Tensor* const parts = noise(2 * shape.total_size());
        Tensor& tensor = tensors_.emplace_back();
        tensor.allocator()->init(TensorInfo(shape, 2, DataType::F32));
        tensor.allocator()->import_memory(parts->buffer()).throw_if_error();
        return &tensor;
    }

    Tensor* output() { return output_ = &tensors_.emplace_back(); }

    /// One of the arguments is the last `output()`.
    template <class Kernel, class... Arguments>
    void print(const char* name, const Arguments&... arguments) {
        Function<Kernel> function;
        function.configure(arguments...);
        output_->allocator()->allocate();
        const auto digest_with = [&](unsigned threads) {
            Scheduler::get().set_num_threads(threads);
            // Or the last run's values would pass for a part that this one skips.
            std::fill_n(output_->buffer(), output_->info()->total_size(), std::uint8_t{0});
            function.run();
            rewind();
            std::uint64_t digest = 0;
            for (const std::uint8_t byte : std::span(output_->buffer(), output_->info()->total_size())) {
                digest = test::Random(digest + byte).bits();
            }
            return digest;
        };
        const std::uint64_t digest = digest_with(1);
        if (digest_with(2) != digest || digest_with(5) != digest) {
            throw Error(std::string(name) + " changes with the number of threads");
        }
        std::printf("%016llx %s\n", static_cast<unsigned long long>(digest), name);
    }

    /// Undoes a run of a kernel that has a state.
    std::function<void()> rewind = [] {};

private:
    std::deque<Tensor> tensors_;
    Tensor* output_ = nullptr;
};

void print_signals(Digests& all) {
    for (const Index length : {6, 35, 64, 118, 488, 1000, 1009, 1024, 65536}) {
        for (const FFTDirection direction : {FFTDirection::Forward, FFTDirection::Inverse}) {
            all.print<FFT1DKernel>("rows", all.pairs({length, 3}), all.output(), FFT1DInfo{0, direction});
        }
        all.print<FFT1DKernel>("columns", all.pairs({9, length}), all.output(), FFT1DInfo{1});
        all.print<RealFFT1DKernel>("real", all.noise({length, 3}), all.output(), FFT1DInfo());
        all.print<RealFFT1DKernel>("back to real", all.pairs({length + 1, 3}), all.output(),
                                   FFT1DInfo{0, FFTDirection::Inverse});
    }
    all.print<FFT2DKernel>("planes", all.pairs({96, 50, 7}), all.output(), FFT2DInfo());
    all.print<STFTKernel>("short-time", all.pairs({40000}), all.noise(256), all.output(), 100);
    all.print<FFTConvolutionKernel>("by transforms", all.noise({200, 150}), all.noise({9, 7}), all.output(),
                                    ConvolutionMode::full);
    all.print<FFTConvolutionLayerKernel>("layer by transforms", all.noise({3, 70, 90}), all.noise({3, 5, 5, 4}),
                                         all.noise(4), all.output(), PadStrideInfo());

    FirFilter<std::complex<float>, std::complex<float>> filter(
        {reinterpret_cast<std::complex<float>*>(all.pairs({50})->buffer()), 50}, {3, 4});
    Oscillator oscillator(1234.5, 48000, 1);
    const Oscillator at_start = oscillator;
    all.rewind = [&] {
        filter.reset();
        oscillator = at_start;
    };
    all.print<FIRKernel>("FIR", all.pairs({4000}), all.output(), &filter);
    all.print<OscillatorKernel>("oscillator", all.pairs({4000}), all.output(), &oscillator);
    all.rewind = [] {};
}

void print_features(Digests& all) {
    Tensor image;
    Tensor bytes;
    bytes.allocator()->init(TensorInfo(700, 500, Format::U8));
    bytes.allocator()->allocate();
    test::Random random(1);
    std::generate_n(bytes.buffer(), 700 * 500, [&] { return random.bits(); });
    Gaussian3x3Kernel::run_once(&bytes, &image, BorderMode::REPLICATE).throw_if_error();
    all.print<CornerScoresKernel>("corner scores", &image, all.output(), CornerScoring{.gradient_size = 5});
    all.print<HogKernel>("HOG", &image, all.output());
}

} // namespace

int main() try {
    Digests all;
    const Tensor* const image = all.noise({37, 61, 43}, 4);
    const Tensor* const bias = all.noise(37);
    const Tensor* const other = all.noise(37, 1, 0, 1);
    const ConvolutionInfo same{{1, 1, 1, 1}};
    const ConvolutionInfo halving{{2, 2, 1, 1}};
    all.print<MatMulKernel>("product", all.noise({2500, 45}), all.noise({37, 2500}), bias, all.output());
    all.print<MatMulKernel>("scaled product", all.noise({99, 45}), all.noise({37, 99}), all.noise({37, 45}),
                            all.output(), MatMulInfo{.alpha = 0.3F, .beta = 0.7F});
    all.print<ConvolutionLayerKernel>("Winograd", image, all.noise({37, 3, 3, 37}), bias, all.output(), same);
    all.print<ConvolutionLayerKernel>("convolution", image, all.noise({37, 3, 3, 37}), bias, all.output(), halving);
    all.print<ConvolutionLayerKernel>("first convolution", all.noise({3, 200, 90}), all.noise({3, 3, 3, 37}), bias,
                                      all.output(), halving);
    all.print<DepthwiseConvolutionKernel>("depthwise", image, all.noise({37, 3, 3}), bias, all.output(), same);
    all.print<DepthwiseConvolutionKernel>("depthwise of few channels", all.noise({3, 200, 90}), all.noise({3, 3, 3}),
                                          nullptr, all.output(), same);
    all.print<TransposedConvolutionKernel>("transposed", image, all.noise({37, 3, 2, 5}), nullptr, all.output(),
                                           halving);
    for (const PoolingType type : {PoolingType::AVG, PoolingType::L2}) {
        all.print<PoolingKernel>("pooling", image, all.output(),
                                 PoolingLayerInfo(type, 3, DataLayout::NHWC, same.pad_stride));
        all.print<PoolingKernel>("global pooling", image, all.output(), PoolingLayerInfo(type, DataLayout::NHWC));
    }
    for (const int axis : {0, 1}) {
        all.print<SoftmaxKernel>("softmax", image, all.output(), 1.0F, axis);
        all.print<LogSoftmaxKernel>("log softmax", image, all.output(), 0.7F, axis);
        all.print<L2NormalizeKernel>("L2 norm", image, all.output(), axis);
    }
    all.print<LayerNormalizationKernel>("layer norm", image, bias, other, all.output());
    all.print<RMSNormalizationKernel>("RMS norm", image, bias, all.output());
    all.print<InstanceNormalizationKernel>("instance norm", image, bias, other, all.output());
    all.print<BatchNormalizationKernel>("batch norm", image, all.output(), bias, all.noise(37, 1, 2), bias, bias);
    all.print<LocalResponseNormalizationKernel>("local response norm", image, all.output(),
                                                NormalizationLayerInfo(NormType::CROSS_MAP, 5, 0.1F, 0.75F));
    print_signals(all);
    print_features(all);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
