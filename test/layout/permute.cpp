#include "../support/tensors.hpp"

using namespace test;
using namespace weft;
using enum DataType;

TEST_CASE("PermuteKernel on random types, shapes, strides and windows") {
    const std::vector types{U8,  S8,  QS8, QASYMM8, QASYMM8_SIGNED, U16, S16, QS16, F16, BFLOAT16, U32, S32,
                            F32, U64, S64, F64};
    for_seeds(1500, [&](Random& random, std::uint64_t seed) {
        const auto rank = static_cast<std::size_t>(random.between(1, 6));
        const DataType type = random.pick(types);
        const auto channels = random.pick<std::size_t>({1, 1, 1, 2, 3, 4});
        const Layouts layouts = random.one_in(2) ? Layouts::dense : Layouts::forward;
        const ArrayTensor input(random, random.shape(rank, seed % 25 == 0 ? 100000 : 6000), type, channels, layouts);
        const std::vector<std::size_t> order = random.order(rank);
        PermutationVector perm;
        Indices extents;
        for (const std::size_t axis : order) {
            perm.set(extents.size(), axis);
            extents.push_back(input.extents()[axis]);
        }
        ArrayTensor output(random, extents, type, channels, layouts);
        const Box box = Box::random_part(random, extents);
        Indices source(rank);
        const Expectation expectation(output, box, [&](const Indices& at, std::byte* element) {
            for (std::size_t axis = 0; axis < rank; ++axis) {
                source[order[axis]] = at[axis];
            }
            std::copy_n(input.address_of(source), input.element_size(), element);
        });
        run_kernel<PermuteKernel>(random, box, output, std::tie(input), perm);
        REQUIRE(expectation.is_met());
    });
}

TEST_CASE("a short or long permutation") {
    const auto permuted = [](const TensorShape& shape, const PermutationVector& perm, const TensorShape& expected) {
        std::vector<std::int16_t> counting(shape.total_size());
        std::iota(counting.begin(), counting.end(), 0);
        const Tensor input = tensor_of(shape, counting);
        Tensor output;
        Function<PermuteKernel> permute;
        permute.configure(&input, &output, perm);
        CHECK(output.info()->tensor_shape() == expected);
        output.allocator()->allocate();
        permute.run();
        return values_of<std::int16_t>(output);
    };
    CHECK(permuted({3, 2, 2}, {1, 0}, {2, 3, 2}) == std::vector<std::int16_t>{0, 3, 1, 4, 2, 5, 6, 9, 7, 10, 8, 11});
    CHECK(permuted({3, 2}, {1, 2, 0}, {2, 1, 3}) == std::vector<std::int16_t>{0, 3, 1, 4, 2, 5});
    CHECK(permuted({1, 3}, {1, 0}, {3}) == std::vector<std::int16_t>{0, 1, 2});
}

TEST_CASE("an empty output inherits element, quantisation and the unchanged layout tag") {
    TensorInfo input(TensorShape(3, 4, 2), 1, QASYMM8, QuantizationInfo(0.5F, 7));
    input.set_data_layout(DataLayout::NHWC);
    TensorInfo output;
    REQUIRE(PermuteKernel::validate(&input, &output, {1, 2, 0}));
    CHECK(output.total_size() == 0);
    PermuteKernel().configure(&input, &output, {1, 2, 0});
    CHECK(output.tensor_shape() == TensorShape(4, 2, 3));
    CHECK(output.data_type() == QASYMM8);
    CHECK(output.quantization_info() == QuantizationInfo(0.5F, 7));
    CHECK(output.data_layout() == DataLayout::NHWC);

    const TensorInfo pixels(4, 2, Format::RGB888);
    TensorInfo turned;
    PermuteKernel().configure(&pixels, &turned, {1, 0});
    CHECK(turned.format() == Format::RGB888);
}

TEST_CASE("PermuteKernel refuses what does not match") {
    const TensorInfo input(TensorShape(3, 4, 2), 1, QASYMM8, QuantizationInfo(0.5F, 7));
    const auto error = [&](const TensorInfo& output, const PermutationVector& perm) {
        return PermuteKernel::validate(&input, &output, perm).error_description();
    };
    CHECK(mentions(error({}, {0, 0, 1}), "PermuteKernel", "perm", "(0,0,1)"));
    CHECK(mentions(error({}, {0, 2}), "perm", "(0,2)"));
    CHECK(mentions(error({}, {}), "perm", "()"));
    CHECK(mentions(error({{4, 2, 3}, 1, QASYMM8, {0.5F, 7}}, {2, 0, 1}), "output", "(4,2,3)", "(2,3,4)"));
    CHECK(mentions(error({{4, 2, 3}, 1, U8}, {1, 2, 0}), "output", "U8", "QASYMM8"));
    CHECK(mentions(error({{4, 2, 3}, 1, QASYMM8, {0.5F, 8}}, {1, 2, 0}), "output", "offset 8", "offset 7"));
}

TEST_CASE("a permute onto its input is refused") {
    Tensor square = tensor_of<std::uint8_t>({2, 2}, {1, 2, 3, 4});
    PermuteKernel kernel;
    kernel.configure(&square, &square, {1, 0});
    CHECK(mentions(error_from([&] { kernel.run(kernel.window(), {}); }), "PermuteKernel", "input overlaps the output"));
    CHECK(values_of<std::uint8_t>(square) == std::vector<std::uint8_t>{1, 2, 3, 4});
}
