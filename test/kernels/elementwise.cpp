#include "../support/reference.hpp"
#include "../support/tensors.hpp"

using namespace test;
using namespace weft;
using enum DataType;
using Complex = std::complex<float>;
using std::int16_t;
using std::uint8_t;

namespace {

/// On random shapes, strides, broadcasts and windows, and in place where the types allow.
template <class Kernel, class Out, class A, class B>
void check_binary(Out (*reference)(A, B)) {
    constexpr std::size_t channels = sizeof(Out) / alignof(Out);
    for (std::uint64_t seed = 0; seed < 250; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Indices extents = seed < 130 ? Indices{static_cast<test::Index>(seed) + 1}
                                           : random.shape(static_cast<std::size_t>(random.between(1, 6)), 8000);
        const Indices a_extents = broadcast_part(random, extents);
        Indices b_extents = broadcast_part(random, extents);
        for (std::size_t axis = 0; axis < extents.size(); ++axis) {
            b_extents[axis] = a_extents[axis] == 1 ? extents[axis] : b_extents[axis];
        }
        ArrayTensor a(random, a_extents, data_type_of<A>, channels);
        ArrayTensor b(random, b_extents, data_type_of<B>, channels);
        ArrayTensor separate(random, extents, data_type_of<Out>, channels);
        a.fill<A>(random);
        b.fill<B>(random);
        const bool into_a = std::same_as<Out, A> && a_extents == extents && seed % 4 == 0;
        const bool into_b = std::same_as<Out, B> && b_extents == extents && seed % 4 == 1;
        ArrayTensor& input = into_a ? a : b;
        ArrayTensor& output = into_a || into_b ? input : separate;
        const Box box = Box::random_part(random, extents);
        const Expectation expectation(output, box, [&](const Indices& at, std::byte* element) {
            const Out value = reference(a.get<A>(at), b.get<B>(at));
            std::memcpy(element, &value, sizeof(value));
        });
        run_kernel<Kernel>(random, box, output, std::tie(a, b));
        REQUIRE(expectation.is_met(holds_floats<Out>));
    }
}

template <class Kernel, class Out, class A, class B>
Out single_result(A a, B b) {
    const Tensor first = tensor_filled<A>({19}, a);
    const Tensor second = tensor_filled<B>({1}, b);
    Tensor output = tensor_filled<Out>({19}, {});
    Function<Kernel> function;
    function.configure(&first, &second, &output);
    function.run();
    const std::vector<Out> values = values_of<Out>(output);
    CHECK(values == std::vector<Out>(19, values[0]));
    return values[0];
}

} // namespace

TEST_CASE_TEMPLATE("AbsoluteDifferenceKernel on one type", T, uint8_t, std::int8_t, std::uint16_t, int16_t,
                   std::int32_t, float) {
    check_binary<AbsoluteDifferenceKernel>(reference::absdiff<T, T, T>);
}

TEST_CASE("AbsoluteDifferenceKernel on U8 and S16") {
    check_binary<AbsoluteDifferenceKernel>(reference::absdiff<int16_t, uint8_t, uint8_t>);
    check_binary<AbsoluteDifferenceKernel>(reference::absdiff<int16_t, uint8_t, int16_t>);
    check_binary<AbsoluteDifferenceKernel>(reference::absdiff<int16_t, int16_t, uint8_t>);
    CHECK(single_result<AbsoluteDifferenceKernel, int16_t, uint8_t, uint8_t>(3, 250) == 247);
    CHECK(single_result<AbsoluteDifferenceKernel, int16_t, uint8_t, int16_t>(255, -32768) == 32767);
    CHECK(single_result<AbsoluteDifferenceKernel, int16_t, int16_t, uint8_t>(-5, 200) == 205);
}

TEST_CASE("an absolute difference infers its output") {
    const auto inferred = [](DataType a, DataType b, TensorInfo output) {
        const TensorInfo first({5, 1}, 1, a);
        const TensorInfo second({1, 4}, 1, b);
        AbsoluteDifferenceKernel().configure(&first, &second, &output);
        CHECK(output.tensor_shape() == TensorShape(5, 4));
        return output.data_type();
    };
    const TensorInfo image(4, 4, Format::U8);
    TensorInfo like_image;
    AbsoluteDifferenceKernel().configure(&image, &image, &like_image);
    CHECK(like_image.format() == Format::U8);
    CHECK(inferred(U8, U8, {}) == U8);
    CHECK(inferred(U8, S16, {}) == S16);
    CHECK(inferred(F32, F32, {}) == F32);
    CHECK(inferred(U8, U8, TensorInfo(1, S16)) == S16);
}

TEST_CASE("AbsoluteDifferenceKernel refuses other shapes and types") {
    const auto error = [](const TensorInfo& a, const TensorInfo& b, const TensorInfo& output) {
        return AbsoluteDifferenceKernel::validate(&a, &b, &output).error_description();
    };
    const TensorInfo bytes({3, 2}, 1, U8);
    CHECK(mentions(error(bytes, {{4, 2}, 1, U8}, {}), "AbsoluteDifferenceKernel", "input2", "(4,2)", "(3,2)"));
    CHECK(mentions(error(bytes, bytes, {{3, 2, 2}, 1, U8}), "output", "(3,2,2)", "(3,2)"));
    CHECK(mentions(error(bytes, {{3, 2}, 1, S16}, bytes), "U8,S16 -> U8", "U8,S16 -> S16"));
    CHECK(mentions(error(bytes, {{3, 2}, 1, F32}, {}), "U8,F32", "F32,F32 -> F32"));
    CHECK(mentions(error({{3, 2}, 3, U8}, bytes, {}), "input1", "3 channels"));
}

TEST_CASE("ComplexPixelWiseMultiplicationKernel") {
    using Kernel = ComplexPixelWiseMultiplicationKernel;
    check_binary<Kernel>(reference::complex_multiply);
    CHECK(single_result<Kernel, Complex, Complex, Complex>({1, 2}, {3, 4}) == Complex(-5, 10));
    const Complex z(1 + 0x1p-12F, 1 + 0x1p-12F);
    CHECK(single_result<Kernel, Complex>(z, z).real() == 0);

    const TensorInfo pairs({4}, 2, F32);
    const TensorInfo reals({4}, 1, F32);
    CHECK(mentions(Kernel::validate(&pairs, &reals, &pairs).error_description(), "input2", "F32 with 2 channels"));
    CHECK(mentions(Kernel::validate(&pairs, &pairs, &reals).error_description(), "output", "F32 with 2 channels"));
    CHECK(mentions(
        Kernel::validate(&pairs, &pairs, &pairs, {ActivationLayerInfo::ActivationFunction::RELU}).error_description(),
        "activation"));
}

TEST_CASE("SelectKernel on random types, shapes, strides, conditions and windows") {
    const std::vector types{U8, S8, QASYMM8, U16, S16, F16, BFLOAT16, U32, S32, F32, S64, F64};
    for (std::uint64_t seed = 0; seed < 900; ++seed) {
        CAPTURE(seed);
        Random random(seed);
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
    }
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
