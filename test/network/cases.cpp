// Values that are known, and arguments that are refused.

#include "tensors.hpp"

#include <cfloat>

using namespace test;
using namespace test::layers;
using namespace weft;

namespace {

using Bytes = std::vector<std::uint8_t>;
using Sums = std::vector<std::int32_t>;
constexpr float infinite = std::numeric_limits<float>::infinity();
constexpr DataLayout planes = DataLayout::NCHW;

void check_near(const Tensor& tensor, const Floats& wanted) {
    const Floats values = values_of<float>(tensor);
    REQUIRE(values.size() == wanted.size());
    for (std::size_t k = 0; k < values.size(); ++k) {
        CHECK(std::abs(values[k] - wanted[k]) <= 1e-6F);
    }
}

Floats pooled(const Tensor& input, const PoolingLayerInfo& info) {
    Tensor output;
    run_into<PoolingKernel>(output, &input, &output, info);
    return values_of<float>(output);
}

template <class Kernel, class... Arguments>
void check_refused(const char* words, Tensor& output, const Arguments&... arguments) {
    CAPTURE(words);
    const Bytes before = values_of<std::uint8_t>(output);
    const std::string message = error_from([&] { run_into<Kernel>(output, arguments...); });
    CAPTURE(message);
    CHECK(message.find(words) != std::string::npos);
    CHECK(values_of<std::uint8_t>(output) == before);
}

} // namespace

TEST_CASE("network layers use the extension that the run expects") {
    const char* const wanted = std::getenv("WEFT_TEST_EXPECTED_EXTENSION");
    if (wanted != nullptr || std::getenv("WEFT_ISA") != nullptr) {
        CHECK(std::string(active_extension()) == (wanted == nullptr ? "" : wanted));
    }
}

TEST_CASE("no pair of byte products saturates") {
    const Tensor a = tensor_filled<std::uint8_t>({64, 7}, 255);
    for (const auto& [weight, sum] : {std::pair(127, 2072640), std::pair(-128, -2088960)}) {
        const Tensor b = tensor_filled({70, 64}, static_cast<std::int8_t>(weight));
        Tensor product;
        run_into<MatMulKernel>(product, &a, &b, nullptr, &product);
        CHECK(values_of<std::int32_t>(product) == Sums(std::size_t{70} * 7, sum));
    }
}

TEST_CASE("long sums of bytes are exact, and then saturate") {
    // The first column passes 32 bits on its way, and the others end beyond them or, with the bias, just within.
    constexpr std::size_t depth = 140000;
    std::vector<std::int8_t> weights;
    for (std::size_t k = 0; k < depth; ++k) {
        weights.insert(weights.end(), {static_cast<std::int8_t>(k < depth / 2 ? 127 : -126), 127, -128, 100});
    }
    const Tensor a = tensor_filled<std::uint8_t>({depth, 7}, 255);
    const Tensor bias = tensor_of<std::int32_t>(4, {5, 0, 0, -2000000000});
    for (const bool is_constant : {false, true}) {
        Tensor b = tensor_of({4, depth}, weights);
        b.info()->set_are_values_constant(is_constant);
        Tensor product;
        run_into<MatMulKernel>(product, &a, &b, &bias, &product);
        const Tensor wanted = holding<std::int32_t>(*product.info(), {17850005, INT32_MAX, INT32_MIN, 1570000000});
        CHECK(values_of<std::int32_t>(product) == values_of<std::int32_t>(wanted));
    }
}

TEST_CASE("requantising rounds twice") {
    const Tensor sums = tensor_of<std::int32_t>(6, {1, 5, -5, 6, -6, -2});
    GEMMLowpOutputStageInfo quarter{GEMMLowpOutputStageType::QUANTIZE_DOWN_FIXEDPOINT, 0, 1 << 30, 1};
    quarter.output_data_type = DataType::QASYMM8_SIGNED;
    const std::vector<std::int8_t> wanted{1, 2, -1, 2, -2, -1};
    Tensor codes;
    run_into<GEMMLowpOutputStageKernel>(codes, &sums, nullptr, &codes, quarter);
    CHECK(values_of<std::int8_t>(codes) == wanted);

    const Tensor zero = tensor_filled<std::int8_t>({1, 1}, 0);
    const Tensor zeros = tensor_filled<std::int8_t>({6, 1}, 0);
    Tensor fused;
    run_into<GEMMLowpKernel>(fused, &zero, &zeros, &sums, &fused,
                             GEMMInfo(false, false, true, 0, false, false, quarter));
    CHECK(values_of<std::int8_t>(fused) == wanted);
}

TEST_CASE("a tiny requantisation factor is not 0") {
    const Tensor a = holding<std::uint8_t>({{100, 1}, 1, DataType::QASYMM8, {0.003F, 0}}, {255});
    Tensor output = holding<std::uint8_t>({{1, 1}, 1, DataType::QASYMM8, {1.0F, 0}}, {0});
    run_into<FullyConnectedKernel>(output, &a, &a, nullptr, &output);
    CHECK(values_of<std::uint8_t>(output) == Bytes{59});
}

TEST_CASE("alpha never scales C") {
    const Tensor a = tensor_of<float>({2, 2}, {1, 2, 3, 4});
    const Tensor identity = tensor_of<float>({2, 2}, {1, 0, 0, 1});
    const Tensor c = tensor_of<float>({2, 2}, {10, 20, 30, 40});
    Tensor output;
    run_into<GEMMKernel>(output, &a, &identity, &c, &output, 2.0F, 0.5F);
    CHECK(values_of<float>(output) == Floats{7, 14, 21, 28});
}

TEST_CASE("a sum of no terms is its bias") {
    const Tensor a = holding<float>({{0, 2}, 1, DataType::F32}, {});
    const Tensor b = holding<float>({{3, 0}, 1, DataType::F32}, {});
    const Tensor bias = tensor_of<float>(3, {1, 2, 3});
    Tensor output;
    run_into<MatMulKernel>(output, &a, &b, &bias, &output);
    CHECK(values_of<float>(output) == Floats{1, 2, 3, 1, 2, 3});
}

TEST_CASE("a convolution that rounds up takes zeros past the row") {
    const Tensor image = tensor_of<float>({3, 2}, {1, 2, 3, 4, 5, 6});
    const Tensor ones = tensor_filled<float>({2, 2}, 1);
    Tensor output;
    run_into<ConvolutionLayerKernel>(output, &image, &ones, nullptr, &output,
                                     ConvolutionInfo{{2, 2, 0, 0, DimensionRoundingType::CEIL}});
    CHECK(values_of<float>(output) == Floats{12, 9});
}

TEST_CASE("a convolution of an image with no pixels and no memory gives its bias") {
    Random random(2);
    const Tensor bias = tensor_filled<float>(64, 3);
    for (const TensorShape& shape : {TensorShape(64, 0, 30, 2), TensorShape(64, 30, 0, 2)}) {
        const Tensor image = described_as(TensorInfo(shape, 1, DataType::F32).set_data_layout(DataLayout::NHWC));
        // Between them, these are Winograd's, pointwise, general and depthwise.
        for (const auto& [side, groups] : {std::pair(3U, 2U), {1U, 2U}, {2U, 2U}, {3U, 64U}}) {
            const Tensor filters = noise(random, {64 / groups, side, side, 64});
            Tensor output;
            run_into<ConvolutionLayerKernel>(output, &image, &filters, &bias, &output,
                                             ConvolutionInfo{{1, 1, 6, 6}, {1, 1}, groups});
            CHECK(values_of<float>(output) == Floats(std::size_t{128} * (13 - side) * (43 - side), 3));
        }
    }
}

TEST_CASE("pooling that rounds up counts only the padding that was asked for") {
    const Tensor row = tensor_of<float>(6, {6, 12, 18, 24, 30, 36});
    const PadStrideInfo steps(2, 1, 1, 0, DimensionRoundingType::CEIL);
    CHECK(pooled(row, PoolingLayerInfo(PoolingType::AVG, {3, 1}, planes, steps)) == Floats{6, 18, 30, 18});
    CHECK(pooled(row, PoolingLayerInfo(PoolingType::AVG, {3, 1}, planes, steps, true)) == Floats{9, 18, 30, 36});
    const PadStrideInfo long_steps(3, 1, 0, 0, DimensionRoundingType::CEIL);
    CHECK(pooled(row, PoolingLayerInfo(PoolingType::MAX, 1, planes, long_steps)) == Floats{6, 24});
}

TEST_CASE("a maximum is that of the real pixels") {
    const PoolingLayerInfo padded(PoolingType::MAX, 2, planes, {2, 2, 1, 1});
    CHECK(pooled(tensor_filled<float>({2, 2}, -infinite), padded) == Floats(4, -infinite));

    const Tensor image = tensor_of<float>({2, 2}, {1, 2, 3, 4});
    Tensor values;
    Tensor indices = tensor_filled<std::uint32_t>({2, 2}, 9);
    run_into<PoolingKernel>(values, &image, &values, padded, &indices);
    CHECK(values_of<float>(values) == Floats{1, 2, 3, 4});
    CHECK(values_of<std::uint32_t>(indices) == std::vector<std::uint32_t>{0, 1, 2, 3});
}

TEST_CASE("a mean of codes is the nearest code") {
    const auto mean_of = [](const Bytes& codes, const QuantizationInfo& from, const QuantizationInfo& to) {
        const Tensor image = holding({{3, 2}, 1, DataType::QASYMM8, from}, codes);
        Tensor output = holding<std::uint8_t>({{2, 1}, 1, DataType::QASYMM8, to}, {0});
        run_into<PoolingKernel>(
            output, &image, &output,
            PoolingLayerInfo(PoolingType::AVG, 2, planes, {2, 2, 0, 0, DimensionRoundingType::CEIL}));
        return values_of<std::uint8_t>(output);
    };
    CHECK(mean_of({1, 2, 2, 2, 2, 2}, {1.0F, 0}, {1.0F, 0}) == Bytes{2, 2});
    CHECK(mean_of({40}, {1.0F, 100}, {1.0F, 100}) == Bytes{40, 40});
    CHECK(mean_of({4}, {1.0F, 3}, {4.0F, 10}) == Bytes{10, 10});
    CHECK(mean_of({9, 9, 1}, {1e20F, 5}, {1e-20F, 7}) == Bytes{255, 0});
}

TEST_CASE("softmax takes infinities and large values, in place") {
    Floats masked(66, -infinite);
    masked[64] = masked[65] = 0;
    Tensor row = tensor_of(66, masked);
    run_into<SoftmaxKernel>(row, &row, nullptr);
    Floats halves(66, 0);
    halves[64] = halves[65] = 0.5F;
    CHECK(values_of<float>(row) == halves);

    Tensor large = tensor_of<float>(3, {1000, 1001, 1002});
    run_into<SoftmaxKernel>(large, &large, &large);
    check_near(large, {0.090031F, 0.244728F, 0.665241F});
}

TEST_CASE("a softmax of codes works in place through a second tensor") {
    const Tensor codes = holding<std::uint8_t>({TensorShape(4), 1, DataType::QASYMM8, {1.0F, 0}}, {9});
    Tensor shares = described_as({TensorShape(4), 1, DataType::QASYMM8, {1.0F / 256, 0}});
    REQUIRE(shares.allocator()->import_memory(codes.buffer()));
    run_into<SoftmaxKernel>(shares, &codes, &shares);
    CHECK(values_of<std::uint8_t>(codes) == Bytes(4, 64));
}

TEST_CASE("a log softmax of codes follows its output's quantisation") {
    const Tensor codes = holding<std::int8_t>({TensorShape(3), 1, DataType::QASYMM8_SIGNED, {1.0F, 0}}, {1, 2, 3});
    Tensor output;
    run_into<LogSoftmaxKernel>(output, &codes, &output);
    CHECK(values_of<std::int8_t>(output) == std::vector<std::int8_t>{88, 104, 120});
}

TEST_CASE("a normalisation takes the mean off before it squares") {
    for (const std::size_t repeats : {1U, 100U}) {
        const Tensor row = holding<float>({TensorShape(4 * repeats), 1, DataType::F32}, {30000, 30002, 30004, 30006});
        Tensor output;
        run_into<LayerNormalizationKernel>(output, &row, nullptr, nullptr, &output, 1e-5F);
        Floats wanted;
        while (wanted.size() < 4 * repeats) {
            wanted.insert(wanted.end(), {-1.341639F, -0.447213F, 0.447213F, 1.341639F});
        }
        check_near(output, wanted);
    }
}

TEST_CASE("the least and the greatest of each image join those that are there, until a reset") {
    const Tensor images = tensor_of<float>({2, 1, 1, 2}, {1, 2, -5, 9});
    Tensor extremes = tensor_of<float>({2, 2}, {0, 1, 0, 1});
    MinMaxLayerKernel kernel;
    kernel.configure(&images, &extremes);
    kernel.run(kernel.window(), {});
    CHECK(values_of<float>(extremes) == Floats{0, 2, -5, 9});
    kernel.reset();
    CHECK(values_of<float>(extremes) == Floats{FLT_MAX, -FLT_MAX, FLT_MAX, -FLT_MAX});
}

TEST_CASE("layers refuse what does not fit, and write nothing") {
    Random random(1);
    const Tensor image = noise(random, {4, 5, 5});
    const Tensor filters = noise(random, {4, 3, 3, 2});
    const Tensor large = noise(random, {4, 6, 6, 2});
    const Tensor thin = noise(random, {3, 3, 3, 2});
    const Tensor three = noise(random, 3);
    Tensor out = noise(random, {2, 3, 3});
    using Convolution = ConvolutionLayerKernel;
    check_refused<Convolution>("the stride is 0 by 1", out, &image, &filters, nullptr, &out, ConvolutionInfo{{0, 1}});
    check_refused<Convolution>("the dilation is 1 by 0", out, &image, &filters, nullptr, &out,
                               ConvolutionInfo{{}, {1, 0}});
    check_refused<Convolution>("the window is 6 wide", out, &image, &large, nullptr, &out);
    check_refused<Convolution>("the input has 4 channels", out, &image, &thin, nullptr, &out);
    check_refused<Convolution>("there are 0 groups", out, &image, &filters, nullptr, &out,
                               ConvolutionInfo{{}, {1, 1}, 0});
    check_refused<Convolution>("bias has shape", out, &image, &filters, &three, &out);
    check_refused<Convolution>("output has shape", out, &image, &filters, nullptr, &out, ConvolutionInfo{{2, 2}});
    check_refused<Convolution>("residual has shape", out, &image, &filters, nullptr, &out, ConvolutionInfo{}, &image);
    check_refused<DepthwiseConvolutionKernel>("wanted a multiple of the input's 4", out, &image, &three, nullptr, &out);
    check_refused<TransposedConvolutionKernel>("leaves no output", out, &image, &filters, nullptr, &out,
                                               ConvolutionInfo{{1, 1, 4, 4}});
    check_refused<MatMulKernel>("the rows of the first matrix have 4", out, &image, &three, nullptr, &out);

    const Tensor pairs = noise(random, {2, 2});
    check_refused<MatMulKernel>("c has shape", out, &out, &pairs, &three, &out, MatMulInfo{.beta = 0});

    const auto pooling = [](unsigned side, const PadStrideInfo& steps) {
        return PoolingLayerInfo(PoolingType::MAX, side, DataLayout::NHWC, steps);
    };
    check_refused<PoolingKernel>("the stride is 1 by 0", out, &image, &out, pooling(2, {1, 0}));
    check_refused<PoolingKernel>("the window is 8 wide", out, &image, &out, pooling(8, {1, 1, 1, 1}));
    check_refused<PoolingKernel>("lies wholly in the padding", out, &image, &out, pooling(2, {1, 1, 2, 2}));
    check_refused<SoftmaxKernel>("beta is 0", out, &out, &out, 0.0F);
    check_refused<SoftmaxKernel>("axis", out, &out, &out, 1.0F, 6);
    check_refused<LayerNormalizationKernel>("gamma has shape", out, &out, &three, nullptr, &out);
    check_refused<RMSNormalizationKernel>("epsilon is -1", out, &out, nullptr, &out, -1.0F);
}

TEST_CASE("layers refuse quantisations that do not fit, and write nothing") {
    Random random(2);
    const auto codes = [&](const TensorShape& shape, const QuantizationInfo& quantization,
                           DataType type = DataType::QASYMM8) { return noise(random, shape, type, quantization); };
    const Tensor image = codes({4, 3, 3}, {0.5F, 3});
    const Tensor floats = noise(random, {4, 1, 1, 2});
    const Tensor unscaled = codes({4, 1, 1, 2}, {});
    const Tensor huge = codes({4, 1, 1, 2}, {1e30F, 0});
    const Tensor few_scales = codes({4, 1, 1, 2}, Floats{1, 2, 3}, DataType::QSYMM8_PER_CHANNEL);
    Tensor out = codes({2, 3, 3}, {0.5F, 3});
    using Convolution = ConvolutionLayerKernel;
    check_refused<Convolution>("weights has type F32", out, &image, &floats, nullptr, &out);
    check_refused<Convolution>("scale", out, &image, &unscaled, nullptr, &out);
    check_refused<Convolution>("wanted a factor below 2^31", out, &image, &huge, nullptr, &out);
    check_refused<Convolution>("has 3 scales", out, &image, &few_scales, nullptr, &out);
    check_refused<SoftmaxKernel>("wanted scale (0.00390625) and offset 0", out, &out, &out);

    const Tensor row = codes({100, 1}, {1.0F, 9000});
    const Tensor column = codes({1, 100}, {1.0F, 9000});
    Tensor one = codes({1, 1}, {1.0F, 0});
    check_refused<MatMulKernel>("could pass 32 bits", one, &row, &column, nullptr, &one);
    Tensor sums = noise(random, {2, 3, 3}, DataType::S32);
    const Tensor filters = codes({4, 1, 1, 2}, {1.0F, 0});
    check_refused<Convolution>("an activation for an output of S32", sums, &image, &filters, nullptr, &sums,
                               ConvolutionInfo{.activation = ActivationLayerInfo::ActivationFunction::RELU});
}

TEST_CASE("unpooling refuses an index outside the image, and writes nothing") {
    const Tensor values = tensor_of<float>(2, {1, 2});
    const Tensor indices = tensor_of<std::uint32_t>(2, {0, 8});
    Tensor out = tensor_filled<float>({4, 2}, 7);
    check_refused<MaxUnpoolingKernel>("an index is 8", out, &values, &indices, &out,
                                      PoolingLayerInfo(PoolingType::MAX, 2, planes, {2, 2}));
}
