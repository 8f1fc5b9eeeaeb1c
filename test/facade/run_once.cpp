// The one-call form of a kernel, and shapes in NumPy's order.
#include "../support/allocations.hpp"
#include "../support/tensors.hpp"

using namespace test;
using namespace weft;
using enum DataType;

TEST_CASE("a shape from NumPy's order keeps its rank, its ones and its zeros") {
    for (const std::vector<std::int64_t>& sizes : std::vector<std::vector<std::int64_t>>{
             {}, {1}, {0}, {1, 1, 5}, {5, 1, 1}, {2, 0, 3}, {0, 1}, {1, 2, 3, 4, 5, 6}}) {
        const TensorShape shape = TensorShape::from_numpy(sizes);
        CHECK(shape.to_numpy() == sizes);
        CHECK(TensorInfo(shape, 1, F32).tensor_shape().rank() == sizes.size());
        CHECK(std::cmp_equal(shape.total_size(),
                             std::accumulate(sizes.begin(), sizes.end(), Index{1}, std::multiplies())));
    }
    CHECK(TensorShape::from_numpy({1, 3, 20, 10}) == TensorShape(10, 20, 3));
    CHECK(mentions(error_from([] { TensorShape::from_numpy({2, -1}); }), "from_numpy", "-1"));
    CHECK(mentions(error_from([] { TensorShape::from_numpy({1, 1, 1, 1, 1, 1, 1}); }), "at most 6"));
}

TEST_CASE("inferred outputs have NumPy's ranks") {
    const auto of_shape = [](std::initializer_list<std::int64_t> sizes) {
        return tensor_filled(TensorShape::from_numpy(sizes), 0);
    };
    const auto sum_of = [](const Tensor& a, const Tensor& b) {
        Tensor sum;
        REQUIRE(AdditionKernel::run_once(&a, &b, &sum, ConvertPolicy::SATURATE));
        return sum.info()->tensor_shape().to_numpy();
    };
    CHECK(sum_of(of_shape({}), of_shape({})) == Indices{});
    CHECK(sum_of(of_shape({}), of_shape({1, 3})) == Indices{1, 3});
    CHECK(sum_of(of_shape({2, 1}), of_shape({1, 1, 3})) == Indices{1, 2, 3});
    const Tensor table = of_shape({1, 4, 3});
    const Tensor index = of_shape({});
    Tensor row;
    REQUIRE(GatherKernel::run_once(&table, &index, &row, 1));
    CHECK(row.info()->tensor_shape().to_numpy() == Indices{1, 3});

    const auto sizes_after = [](const std::function<Status(Tensor*)>& run) {
        Tensor result;
        REQUIRE(run(&result).error_description() == "");
        return result.info()->tensor_shape().to_numpy();
    };
    const Tensor bytes = tensor_filled<std::uint8_t>(TensorShape::from_numpy({1, 1}), 1);
    using enum ReductionOperation;
    CHECK(sizes_after([&](Tensor* out) { return CopyKernel::run_once(&index, out); }) == Indices{});
    CHECK(sizes_after([&](Tensor* out) { return SelectKernel::run_once(&bytes, &index, &index, out); }) ==
          Indices{1, 1});
    CHECK(sizes_after([&](Tensor* out) { return ReductionKernel::run_once(&row, out, {0, 1}, SUM, false); }) ==
          Indices{});
    CHECK(sizes_after([&](Tensor* out) { return ReductionKernel::run_once(&table, out, -2, SUM, false); }) ==
          Indices{1, 3});
    CHECK(sizes_after([&](Tensor* out) { return ConcatenateKernel::run_once({&row, &row}, out, -1); }) ==
          Indices{2, 3});
}

TEST_CASE("a condition that could lie along either of two axes is refused") {
    const TensorInfo square({2, 2}, 1, F32);
    const TensorInfo row(TensorShape::from_numpy({1, 2}), 1, U8);
    CHECK(
        mentions(SelectKernel::validate(&row, &square, &square, &square).error_description(), "rank 2", "first axis"));
}

TEST_CASE("a small element-wise job of any new shape allocates nothing") {
    for_seeds(200, [](Random& random) {
        const Indices extents = random.shape(3, 600);
        Indices fewer = extents;
        std::ranges::replace_if(fewer, [&](Index /*extent*/) { return random.one_in(3); }, 1);
        const Layouts layouts = random.one_in(2) ? Layouts::dense : Layouts::forward;
        const ArrayTensor a(random, extents, S8, 1, layouts);
        const ArrayTensor b(random, fewer, S8, 1, layouts);
        ArrayTensor less(random, extents, U8, 1, layouts);
        ArrayTensor wide(random, extents, F64, 1, layouts);
        const Expectation compared(less, Box(extents), [&](const Indices& at, std::byte* element) {
            *element = a.get<std::int8_t>(at) < b.get<std::int8_t>(at) ? std::byte{255} : std::byte{0};
        });
        const Expectation converted(wide, Box(extents), [&](const Indices& at, std::byte* element) {
            const double value = a.get<std::int8_t>(at);
            std::memcpy(element, &value, sizeof(value));
        });
        bool has_run = false;
        CHECK(allocations_in([&] {
                  has_run = ComparisonKernel::run_once(&a, &b, &less, ComparisonOperation::Less) &&
                            CastKernel::run_once(&a, &wide, ConvertPolicy::SATURATE);
              }) == 0);
        REQUIRE((has_run && compared.is_met() && converted.is_met()));
    });
}

TEST_CASE("run_once allocates an output, works in place, and takes large jobs and other families") {
    Tensor large = tensor_filled<float>({1000, 700}, -2);
    REQUIRE(ActivationKernel::run_once(&large, nullptr, ActivationLayerInfo::ActivationFunction::ABS));
    Tensor small = tensor_of<float>({2, 1}, {3, 5});
    REQUIRE(MultiplicationKernel::run_once(&small, &small, &small, 1, ConvertPolicy::WRAP, RoundingPolicy::TO_ZERO));
    CHECK(values_of<float>(small) == std::vector{9.0F, 25.0F});
    Tensor turned;
    REQUIRE(TransposeKernel::run_once(&large, &turned));
    CHECK(turned.info()->tensor_shape() == TensorShape(700, 1000));
    double sum = 0;
    REQUIRE(SumKernel::run_once(&turned, &sum));
    CHECK(sum == 1'400'000);
}

TEST_CASE("a run_once that is refused says why, and changes nothing") {
    Tensor three = tensor_filled<float>({3}, 1);
    const Tensor four = tensor_filled<float>({4}, 2);
    CHECK(mentions(MaximumKernel::run_once(&four, &four, &three).error_description(), "MaximumKernel", "(3)", "(4)"));
    CHECK(mentions(MaximumKernel::run_once(&three, nullptr, &three).error_description(), "input2 is null"));
    Tensor unallocated;
    unallocated.allocator()->init(*three.info());
    CHECK(mentions(MaximumKernel::run_once(&unallocated, &three, &three).error_description(), "input1"));
    Tensor shifted;
    shifted.allocator()->init(*three.info());
    REQUIRE(shifted.allocator()->import_memory(four.buffer() + sizeof(float)));
    Tensor start;
    start.allocator()->init(*three.info());
    REQUIRE(start.allocator()->import_memory(four.buffer()));
    CHECK(mentions(NegationKernel::run_once(&start, &shifted).error_description(), "overlaps"));
    CHECK(values_of<float>(three) == std::vector(3, 1.0F));
    CHECK(values_of<float>(four) == std::vector(4, 2.0F));

    // Only the run finds this one.
    const Tensor beyond = tensor_filled<std::int32_t>({2}, 7);
    Tensor gathered;
    CHECK(mentions(GatherKernel::run_once(&four, &beyond, &gathered, 0).error_description(), "7"));
    CHECK((gathered.buffer() == nullptr && !gathered.info()->tensor_shape().is_set()));
}

TEST_CASE("a pack holds a long list") {
    const std::size_t count = 5000;
    std::vector<Tensor> parts;
    std::vector<const ITensorInfo*> infos;
    ITensorPack pack;
    parts.reserve(count);
    for (int k = 0; std::cmp_less(k, count); ++k) {
        infos.push_back(parts.emplace_back(tensor_filled({1}, k)).info());
        pack.add_tensor(ACL_SRC_VEC + k, &parts.back());
    }
    Tensor joined = tensor_filled({count}, -1);
    pack.add_tensor(ACL_DST, &joined);
    ConcatenateKernel kernel;
    kernel.configure(infos, joined.info(), 0);
    kernel.run_op(pack, kernel.window(), {});
    std::vector<int> expected(count);
    std::iota(expected.begin(), expected.end(), 0);
    CHECK(values_of<int>(joined) == expected);
}
