#include "../support/allocations.hpp"
#include "../support/tensors.hpp"

#include <atomic>

using namespace test;
using namespace weft;
using enum DataType;
using Bytes = std::vector<std::uint8_t>;

namespace {

/// Fails each allocation of configure(kernel, input, output) in turn. The kernel must go on with its earlier job.
template <class Kernel, class Configure>
void check_configure(const TensorInfo& info, const Configure& configure) {
    Tensor input = tensor_filled<std::uint8_t>(info.tensor_shape(), 7);
    input.info()->set_data_type(info.data_type()).set_quantization_info(info.quantization_info());
    Tensor first;
    Kernel kernel;
    configure(kernel, input, first);
    first.allocator()->allocate();
    kernel.run(kernel.window(), {});
    const Bytes expected = values_of<std::uint8_t>(first);

    Tensor second;
    std::size_t number = 0;
    for (; runs_out_of_memory(number, [&] { configure(kernel, input, second); }); ++number) {
        CAPTURE(number);
        REQUIRE(to_string(*second.info()) == to_string(TensorInfo()));
        std::fill_n(first.buffer(), expected.size(), 99);
        kernel.run(kernel.window(), {});
        REQUIRE(values_of<std::uint8_t>(first) == expected);
    }
    CHECK(number > 0);
    CHECK(second.info()->tensor_shape() == first.info()->tensor_shape());
}

} // namespace

TEST_CASE("an allocation that fails in configure reaches the caller and changes nothing") {
    const TensorInfo codes({40, 6}, 1, QASYMM8, {0.5F, 3});
    const TensorInfo bytes({40, 6}, 1, U8);
    check_configure<AdditionKernel>(codes, [](auto& kernel, Tensor& in, Tensor& out) {
        kernel.configure(&in, &in, &out, ConvertPolicy::SATURATE);
    });
    check_configure<PadKernel>(
        codes, [](auto& kernel, Tensor& in, Tensor& out) { kernel.configure(&in, &out, {{1, 2}, {3, 0}}); });
    check_configure<ConcatenateKernel>(
        codes, [](auto& kernel, Tensor& in, Tensor& out) { kernel.configure({&in, &in}, &out, 1); });
    check_configure<Gaussian5x5Kernel>(
        bytes, [](auto& kernel, Tensor& in, Tensor& out) { kernel.configure(&in, &out, BorderMode::REPLICATE); });
    check_configure<ReductionKernel>(
        bytes, [](auto& kernel, Tensor& in, Tensor& out) { kernel.configure(&in, &out, 1, ReductionOperation::MAX); });
}

TEST_CASE("a tensor that cannot be allocated stays without memory") {
    Tensor tensor;
    tensor.allocator()->init(TensorInfo({Index{1} << 59}, 1, U8));
    CHECK_THROWS_AS(tensor.allocator()->allocate(), std::bad_alloc);
    CHECK(tensor.buffer() == nullptr);
    CHECK(tensor.info()->is_resizable());
}

TEST_CASE("a pool that cannot start a thread, or whose task cannot allocate, says so and goes on") {
    CPPScheduler pool(1);
    const auto count_tasks = [&] {
        std::atomic<int> done = 0;
        pool.parallel_for(8, [&](std::size_t /*task*/) { ++done; });
        return done.load();
    };
    std::size_t number = 0;
    for (; runs_out_of_memory(number, [&] { pool.set_num_threads(4); }); ++number) {
        CHECK(pool.num_threads() < 4);
        CHECK(count_tasks() == 8);
        pool.set_num_threads(1);
    }
    CHECK(number >= 3);
    CHECK(pool.num_threads() == 4);

    std::array<Bytes, 8> buffers;
    CHECK(runs_out_of_memory(
        5, [&] { pool.parallel_for(buffers.size(), [&](std::size_t task) { buffers[task].resize(100); }); }));
    CHECK(count_tasks() == 8);
}
