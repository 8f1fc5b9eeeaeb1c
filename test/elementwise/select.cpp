#include "../support/tensors.hpp"

using namespace test;
using namespace weft;
using enum DataType;
using std::uint8_t;

TEST_CASE("SelectKernel on random types, shapes, strides, conditions and windows") {
    const std::vector types{U8, S8, QASYMM8, U16, S16, F16, BFLOAT16, U32, S32, F32, S64, F64};
    for_seeds(900, [&](Random& random) {
        const Indices extents = random.shape(static_cast<std::size_t>(random.between(1, 6)), 6000);
        const DataType type = random.pick(types);
        const auto channels = random.pick<std::size_t>({1, 1, 1, 1, 2, 3, 4, 37});
        const std::size_t highest = shape_of(extents).num_dimensions() - 1;
        const bool slices = random.one_in(3);
        ArrayTensor condition(random, slices ? Indices{extents[highest]} : extents, U8);
        condition.fill<uint8_t>(random);
        ArrayTensor x(random, extents, type, channels);
        const ArrayTensor y(random, extents, type, channels);
        ArrayTensor separate(random, extents, type, channels);
        ArrayTensor& output = random.one_in(4) ? x : separate;
        const Box box = Box::random_part(random, extents);
        const Expectation expectation(output, box, [&](const Indices& at, std::byte* element) {
            const bool is_true = condition.get<uint8_t>(slices ? Indices{at[highest]} : at) != 0;
            std::copy_n(is_true ? x.address_of(at) : y.address_of(at), x.element_size(), element);
        });
        run_kernel<SelectKernel>(random, box, output, std::tie(condition, x, y));
        REQUIRE(expectation.is_met());
    });
}

TEST_CASE("SelectKernel refuses other conditions, and keeps quantisation") {
    const TensorInfo x({3, 2}, 1, QASYMM8, {0.25F, 3});
    const auto error = [](const TensorInfo& condition, const TensorInfo& first, const TensorInfo& second) {
        const TensorInfo output;
        return SelectKernel::validate(&condition, &first, &second, &output).error_description();
    };
    CHECK(mentions(error({{3}, 1, U8}, x, x), "SelectKernel", "condition", "(3)", "(3,2)", "(2)"));
    CHECK(mentions(error({{1, 2}, 1, U8}, x, x), "condition", "(1,2)"));
    CHECK(mentions(error({{1}, 1, U8}, {{3, 1}, 1, U8}, {{3, 1}, 1, U8}), "condition", "(1)"));
    CHECK(mentions(error({{3, 2}, 1, S8}, x, x), "condition", "S8", "U8"));
    CHECK(mentions(error({{2}, 1, U8}, x, {{3, 2}, 1, U8}), "y has type U8"));
    CHECK(mentions(error({{2}, 1, U8}, x, {{3, 2}, 1, QASYMM8, {0.5F, 3}}), "y has scale"));

    const TensorInfo rows({2}, 1, U8);
    TensorInfo output;
    SelectKernel().configure(&rows, &x, &x, &output);
    CHECK(output.quantization_info() == x.quantization_info());
}
