#include "../support/allocations.hpp"
#include "../support/tensors.hpp"

#include <cstdlib>
#include <thread>

using namespace test;
using namespace weft;
using enum DataType;
using Bytes = std::vector<std::uint8_t>;

static_assert(std::movable<PermuteKernel> && !std::copy_constructible<PermuteKernel>);
static_assert(std::movable<Function<SelectKernel>> && std::movable<Tensor> && !std::copy_constructible<Tensor>);

namespace {

struct Configured {
    Tensor a = tensor_filled<std::uint8_t>({17, 3}, 200);
    Tensor b = tensor_filled<std::uint8_t>({17, 3}, 50);
    Tensor out = tensor_filled<std::uint8_t>({17, 3}, 1);
    AbsoluteDifferenceKernel kernel;

    Configured() { kernel.configure(&a, &b, &out); }

    std::string run_error() {
        return error_from([&] { kernel.run(kernel.window(), {}); });
    }
    bool output_is(std::uint8_t value) const { return values_of<std::uint8_t>(out) == Bytes(51, value); }
};

ITensorPack pack_of(const ITensor* a, const ITensor* b, auto* out) {
    ITensorPack pack;
    pack.add_tensor(ACL_SRC_0, a);
    pack.add_tensor(ACL_SRC_1, b);
    pack.add_tensor(ACL_DST, out);
    return pack;
}

} // namespace

TEST_CASE("the facade uses the instruction set that the run asks for") {
    const char* const expected = std::getenv("WEFT_TEST_EXPECTED_ISA");
    const std::string active = active_isa();
    CHECK((expected == nullptr ? active == "sse2" || active == "avx2" || active == "neon" : active == expected));
}

TEST_CASE_FIXTURE(Configured, "a kernel describes itself, and changes no size or stride") {
    CHECK(std::string(kernel.name()) == "AbsoluteDifferenceKernel");
    CHECK(to_string(kernel.window()) == "[0,17) x [0,3)");
    CHECK(kernel.border_size().empty());
    CHECK(kernel.is_parallelisable());
    CHECK(a.info()->total_size() == 51);
    CHECK(out.info()->strides_in_bytes() == Strides(1, 17));
    kernel.run_nd(kernel.window(), {}, {});
    CHECK(output_is(150));
}

TEST_CASE_FIXTURE(Configured, "tensors may be freed and imported between runs") {
    a.allocator()->free();
    CHECK(mentions(run_error(), "AbsoluteDifferenceKernel", "input1", "unallocated"));
    CHECK(output_is(1));
    Bytes frame(51, 57);
    REQUIRE(a.allocator()->import_memory(frame.data()));
    CHECK(run_error() == "");
    CHECK(output_is(7));
}

TEST_CASE_FIXTURE(Configured, "padding added after configure is honoured") {
    b.allocator()->free();
    b.info()->extend_padding(PaddingSize(2));
    b.allocator()->allocate();
    *b.ptr_to_element({16, 2}) = 199;
    CHECK(run_error() == "");
    CHECK(out.buffer()[49] == 200);
    CHECK(out.buffer()[50] == 1);
}

TEST_CASE_FIXTURE(Configured, "a tensor that no longer matches is refused") {
    b = tensor_filled<std::uint8_t>({16, 3}, 0);
    CHECK(mentions(run_error(), "input2", "(16,3)", "(17,3)", "as configured"));
    b = tensor_filled<std::int16_t>({17, 3}, 0);
    CHECK(mentions(run_error(), "input2", "S16", "U8"));
    b = tensor_filled<std::uint8_t>({17, 3}, 0);
    a.info()->set_tensor_shape({3, 17});
    CHECK(mentions(run_error(), "input1", "(3,17)"));
    CHECK(output_is(1));
}

TEST_CASE_FIXTURE(Configured, "a window outside window() is refused, and an empty one does nothing") {
    for (const auto& [axis, range] :
         {std::pair{0U, WindowDimension(0, 18)}, {1U, {-1, 2}}, {0U, {0, 16, 2}}, {2U, {0, 2}}, {1U, {2, 1}}}) {
        Window window = kernel.window();
        window.set(axis, range);
        CHECK(mentions(error_from([&] { kernel.run(window, {}); }), "window", to_string(range), "[0,17) x [0,3)"));
    }
    kernel.run(kernel.window().split_window(1, 3, 4), {});
    CHECK(output_is(1));
}

TEST_CASE_FIXTURE(Configured, "a pack must fill every slot") {
    const auto error = [&](ITensorPack pack) { return error_from([&] { kernel.run_op(pack, kernel.window(), {}); }); };
    CHECK(mentions(error(pack_of(&a, nullptr, &out)), "ACL_SRC_1", "input2"));
    CHECK(mentions(error(pack_of(&a, &b, &std::as_const(out))), "writable", "ACL_DST"));
    CHECK(mentions(error({}), "ACL_DST"));
    CHECK(output_is(1));
}

TEST_CASE_FIXTURE(Configured, "an unconfigured kernel says so") {
    AbsoluteDifferenceKernel fresh;
    ITensorPack pack = pack_of(&a, &b, &out);
    CHECK(fresh.window().num_iterations_total() == 0);
    CHECK(mentions(error_from([&] { fresh.run(fresh.window(), {}); }), "AbsoluteDifferenceKernel", "not configured"));
    CHECK(mentions(error_from([&] { fresh.run_op(pack, fresh.window(), {}); }), "not configured"));
    CHECK(mentions(error_from([] { Function<PermuteKernel>().run(); }), "PermuteKernel", "not configured"));
    kernel.configure(a.info(), b.info(), out.info());
    CHECK(mentions(run_error(), "configured with infos", "run_op"));
    CHECK(output_is(1));
}

TEST_CASE_FIXTURE(Configured, "a failed configure throws validate's message and changes nothing") {
    const Tensor wrong = tensor_filled<std::uint8_t>({4, 2}, 0);
    Tensor empty;
    CHECK(error_from([&] { kernel.configure(&a, &wrong, &empty); }) ==
          AbsoluteDifferenceKernel::validate(a.info(), wrong.info(), empty.info()).error_description());
    CHECK(mentions(error_from([&] { kernel.configure(&a, static_cast<const ITensor*>(nullptr), &empty); }),
                   "input2 is null"));
    CHECK(mentions(error_from([&] { kernel.configure(&a, &b, nullptr); }), "output is null"));
    CHECK(mentions(error_from([&] { kernel.configure(&empty, &b, &out); }), "input1", "has both"));
    CHECK(empty.info()->data_type() == UNKNOWN);
    AbsoluteDifferenceKernel moved = std::move(kernel);
    moved.run(moved.window(), {});
    CHECK(output_is(150));
}

TEST_CASE("descriptions that cannot be addressed are refused") {
    const auto error = [](const TensorInfo& input, const TensorInfo& output = {}) {
        return PermuteKernel::validate(&input, &output, {0}).error_description();
    };
    const auto strided = [](const Strides& strides, std::size_t offset, std::size_t total) {
        TensorInfo info;
        info.init({4, 4}, 1, F32, strides, offset, total);
        return info;
    };
    CHECK(mentions(error({{1ULL << 32U, 1ULL << 32U}, 1, U8}), "input", "overflows"));
    CHECK(mentions(error({{SIZE_MAX}, 1, U8}), "overflows"));
    CHECK(mentions(error({{4}, SIZE_MAX, F32}), "overflows"));
    CHECK(mentions(error(strided({4, SIZE_MAX - 3}, 0, SIZE_MAX)), "overflows"));
    CHECK(mentions(error(strided({4, 16}, 4, 64)), "ends at byte 68", "64"));
    CHECK(mentions(error(strided({4}, 0, 64)), "(4)", "axis 1"));
    CHECK(mentions(error(strided({4, 18}, 0, 99)), "(4,18)", "multiples of 4"));
    CHECK(mentions(error(strided({4, 16}, 0, 64), strided({4, 8}, 0, 64)), "output overlaps itself"));
    const TensorInfo column({1ULL << 40U, 1}, 1, U8);
    const TensorInfo row({1, 1ULL << 40U}, 1, U8);
    const TensorInfo output;
    CHECK(mentions(AbsoluteDifferenceKernel::validate(&column, &row, &output).error_description(), "output",
                   "overflows"));
}

TEST_CASE("misaligned or shifted memory is refused") {
    std::vector<float> memory(66, 3);
    Tensor in;
    Tensor out;
    in.allocator()->init(TensorInfo({64}, 1, F32));
    Function<AbsoluteDifferenceKernel> function;
    function.configure(&in, &in, &out);
    out.allocator()->allocate();
    REQUIRE(in.allocator()->import_memory(reinterpret_cast<std::byte*>(memory.data()) + 2));
    CHECK(mentions(error_from([&] { function.run(); }), "input1", "misaligned by 2"));
    REQUIRE(in.allocator()->import_memory(memory.data()));
    REQUIRE(out.allocator()->import_memory(&memory[1]));
    CHECK(mentions(error_from([&] { function.run(); }), "input1 overlaps the output"));
    CHECK(memory == std::vector<float>(66, 3));
}

TEST_CASE("disjoint parts of one tensor may feed each other") {
    Tensor image = tensor_of<std::uint8_t>({3, 2}, {9, 2, 0, 4, 7, 0});
    const SubTensor left(&image, {1, 2}, {0, 0});
    const SubTensor middle(&image, {1, 2}, {1, 0});
    SubTensor right(&image, {1, 2}, {2, 0});
    Function<AbsoluteDifferenceKernel> function;
    function.configure(&left, &middle, &right);
    function.run();
    CHECK(values_of<std::uint8_t>(image) == Bytes{9, 2, 7, 4, 7, 3});
}

TEST_CASE_FIXTURE(Configured, "one stateless kernel runs on two packs at once") {
    Tensor other = tensor_filled<std::uint8_t>({17, 3}, 1);
    const auto repeat = [&](ITensorPack pack) {
        for (int i = 0; i < 2000; ++i) {
            kernel.run_op(pack, kernel.window(), {});
        }
    };
    std::thread second(repeat, pack_of(&a, &a, &other));
    repeat(pack_of(&a, &b, &out));
    second.join();
    CHECK(output_is(150));
    CHECK(values_of<std::uint8_t>(other) == Bytes(51, 0));
}

TEST_CASE("a run allocates nothing, through the pool too") {
    const Tensor in = tensor_filled<float>({700, 900}, 2);
    Tensor turned = tensor_filled<float>({900, 700}, 0);
    PermuteKernel permute;
    permute.configure(&in, &turned, {1, 0});
    const Tensor row = tensor_filled<float>({1, 700}, 7);
    AbsoluteDifferenceKernel difference;
    difference.configure(turned.info(), row.info(), turned.info());
    ITensorPack pack = pack_of(&turned, &row, &turned);
    CPPScheduler pool(3);
    CHECK(allocations_in([&] {
              permute.run(permute.window(), {});
              pool.schedule(&permute, Window::DimY);
              pool.schedule_op(&difference, Window::DimY, difference.window(), pack);
          }) == 0);
    CHECK((values_of<float>(turned) == std::vector<float>(630000, 5)));
}

TEST_CASE_FIXTURE(Configured, "a kernel that was moved from says so, also when it is split") {
    const AbsoluteDifferenceKernel taken = std::move(kernel);
    const IScheduler::Hints in_parts(Window::DimY, IScheduler::StrategyHint::DYNAMIC, 3);
    CHECK(mentions(error_from([&] { CPPScheduler(2).schedule(&kernel, in_parts); }), "not configured"));
}
