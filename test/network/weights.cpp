// When weights are read, the order of the additions, and what threads share.

#include "../support/allocations.hpp"
#include "../support/schedulers.hpp"
#include "tensors.hpp"

using namespace test;
using namespace test::layers;
using namespace weft;

namespace {

/// The manual's order: chains of at most 1024 terms, which are then added.
float chained_sum(const float* a, const float* b, Index b_step, Index count, float bias) {
    const bool is_fused = std::string(active_isa()) != "sse2";
    constexpr Index chain = 1024;
    float total = 0;
    for (Index first = 0; first < count; first += chain) {
        float sum = first == 0 ? bias : 0;
        for (Index k = first; k < std::min(first + chain, count); ++k) {
            const volatile float product = a[k] * b[k * b_step];
            sum = is_fused ? std::fma(a[k], b[k * b_step], sum) : sum + product;
        }
        total = first == 0 ? sum : total + sum;
    }
    return total;
}

} // namespace

TEST_CASE("weights are read on each run, unless they are declared constant") {
    for (const bool is_constant : {false, true}) {
        const Tensor a = tensor_of<float>({2, 1}, {1, 2});
        Tensor b = tensor_of<float>({2, 2}, {1, 0, 0, 1});
        Tensor bias = tensor_of<float>(2, {0, 0});
        Tensor output = tensor_filled<float>({2, 1}, 0);
        b.info()->set_are_values_constant(is_constant);
        Function<MatMulKernel> product;
        product.configure(&a, &b, &bias, &output);
        product.run();
        CHECK(values_of<float>(output) == Floats{1, 2});
        CHECK(b.is_used() == !is_constant);

        std::ranges::copy(Floats{0, 3, 5, 0}, reinterpret_cast<float*>(b.buffer()));
        product.run();
        CHECK(values_of<float>(output) == (is_constant ? Floats{1, 2} : Floats{10, 3}));

        *reinterpret_cast<float*>(bias.buffer()) = 100;
        b.allocator()->free();
        CHECK(error_from([&] { product.run(); }).empty() == is_constant);
        CHECK(values_of<float>(output) == (is_constant ? Floats{101, 2} : Floats{10, 3}));
    }
}

TEST_CASE("constant weights are read at prepare, and not at configure") {
    const Tensor a = tensor_of<float>({1, 1}, {2});
    Tensor b = described_as(TensorInfo({1, 1}, 1, DataType::F32).set_are_values_constant(true));
    Tensor output = tensor_filled<float>({1, 1}, 0);
    Function<MatMulKernel> product;
    product.configure(&a, &b, nullptr, &output);
    CHECK(error_from([&] { product.prepare(); }).find(": b ") != std::string::npos);
    b.allocator()->allocate();
    *reinterpret_cast<float*>(b.buffer()) = 3;
    product.prepare();
    b.allocator()->free();
    product.run();
    CHECK(values_of<float>(output) == Floats{6});
}

TEST_CASE("a product has the bits of the stated order, however its weights are read") {
    for_seeds(100, [](Random& random) {
        const auto m = random.pick<Index>({1, 2, 3, 7, 13, 50});
        // Few rows take the widest blocks of columns.
        const auto n = m <= 3 && random.one_in(3) ? 1100 : random.pick<Index>({1, 1, 5, 33, 70});
        const auto k = random.pick<Index>({3, 17, 64, 301, 1024, 2100});
        const bool transposes = random.one_in(2);
        const Tensor a = noise(random, {k, m});
        Tensor b = noise(random, transposes ? TensorShape(k, n) : TensorShape(n, k));
        const Tensor bias = noise(random, TensorShape(n));
        b.info()->set_are_values_constant(random.one_in(3));
        Tensor output;
        run_into<MatMulKernel>(output, &a, &b, &bias, &output, MatMulInfo{.transpose_b = transposes});
        const auto first_of = [](const Tensor& tensor) { return reinterpret_cast<const float*>(tensor.buffer()); };
        Floats wanted;
        for (Index at = 0; at < m * n; ++at) {
            wanted.push_back(chained_sum(first_of(a) + at / n * k, first_of(b) + at % n * (transposes ? k : 1),
                                         transposes ? 1 : n, k, first_of(bias)[at % n]));
        }
        INFO(m, " by ", n, " by ", k);
        REQUIRE(values_of<float>(output) == wanted);
    });
}

TEST_CASE("threads share a prepared kernel, and race to pack its weights") {
    Random random(3);
    Tensor filters = noise(random, {16, 3, 3, 24});
    filters.info()->set_are_values_constant(true);
    const TensorInfo image = *noise(random, {16, 9, 9}).info();
    TensorInfo result;
    ConvolutionLayerKernel shared;
    shared.configure(&image, filters.info(), nullptr, &result);

    std::array<Tensor, 4> inputs;
    std::array<Tensor, 4> outputs;
    std::atomic<unsigned> arrived = 0;
    std::vector<std::jthread> threads;
    for (std::size_t k = 0; k < inputs.size(); ++k) {
        inputs[k] = noise(random, image.tensor_shape());
        outputs[k] = noise(random, result.tensor_shape());
        threads.emplace_back([&, k] {
            ITensorPack pack;
            pack.add_tensor(ACL_SRC_0, &inputs[k]);
            pack.add_tensor(ACL_SRC_1, &filters);
            pack.add_tensor(ACL_DST, &outputs[k]);
            meet(arrived, 4);
            shared.run_op(pack, shared.window(), {});
        });
    }
    threads.clear();
    for (std::size_t k = 0; k < inputs.size(); ++k) {
        Tensor alone;
        run_into<ConvolutionLayerKernel>(alone, &inputs[k], &filters, nullptr, &alone);
        CHECK(values_of<float>(outputs[k]) == values_of<float>(alone));
    }
}

TEST_CASE("a second run of a layer allocates nothing") {
    Random random(4);
    const Tensor image = noise(random, {24, 20, 20});
    for (const bool is_constant : {false, true}) {
        Tensor filters = noise(random, {24, 3, 3, 24});
        filters.info()->set_are_values_constant(is_constant);
        Tensor output = noise(random, {24, 18, 18});
        ConvolutionLayerKernel kernel;
        kernel.configure(&image, &filters, nullptr, &output,
                         ConvolutionInfo{.activation = ActivationLayerInfo::ActivationFunction::HARD_SWISH});
        kernel.run(kernel.window(), {});
        CHECK(allocations_in([&] { kernel.run(kernel.window(), {}); }) == 0);
    }
}
