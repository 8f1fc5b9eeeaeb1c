// What shapes, infos and allocators keep and refuse as they change.
#include "../support/tensors.hpp"

#include <sstream>

using namespace test;
using namespace weft;
using enum DataType;

static_assert(!TensorShape().is_set() && TensorShape(0).is_set() && TensorShape(4, 0).total_size() == 0);
static_assert(TensorShape(4, 3, 2).set(1, 0) == TensorShape(4, 0, 2));
static_assert(TensorShape::broadcast_shape(TensorShape(4, 1), TensorShape(1, 0)) == TensorShape(4, 0));
static_assert(!TensorShape::broadcast_shape(TensorShape(4, 2), TensorShape(4, 0)).is_set());
static_assert(TensorShape(10, 1).rank() == 2 && TensorShape(10, 1) == TensorShape(10) && TensorShape().rank() == 0);
static_assert(TensorShape(10).set(2, 1).rank() == 3 && TensorShape(10, 2, 1).set_rank(1).rank() == 2);
static_assert(TensorShape(4.0F, U8, 3.0) == TensorShape(4, 1, 3) && !std::convertible_to<float, TensorShape>);

TEST_CASE("a list of dimensions iterates over all six values, and prints the stated ones") {
    TensorShape shape(4, 3);
    *shape.begin() = 5;
    CHECK(std::vector(shape.begin(), shape.end()) == std::vector<std::size_t>{5, 3, 1, 1, 1, 1});
    CHECK(shape.stated().size() == 2);
    CHECK(to_string(shape) == "(5,3)");
}

TEST_CASE("a shape with no elements allocates, borrows null and prints nothing") {
    Tensor tensor;
    tensor.allocator()->init(TensorInfo({4, 0}, 1, F32));
    std::ostringstream text;
    tensor.print(text);
    CHECK(text.str().empty());
    tensor.allocator()->allocate();
    CHECK(tensor.info()->total_size() == 0);
    CHECK(tensor.allocator()->import_memory(nullptr));
    CHECK(!auto_init_if_empty(*tensor.info(), TensorInfo({2}, 1, U8)));
    CHECK_NOTHROW(Tensor().allocator()->allocate());
}

TEST_CASE("given strides stay through a change that they allow, and any other is refused") {
    TensorInfo info;
    info.init({4, 4}, 1, U8, {1, 8}, 10, 48);
    info.set_data_type(QASYMM8).set_format(Format::U8).set_tensor_shape({3, 4});
    CHECK(mentions(error_from([&] { info.set_data_type(S16); }), "2 bytes", "(1,8)"));
    CHECK(mentions(error_from([&] { info.set_num_channels(3); }), "3 bytes"));
    CHECK(mentions(error_from([&] { info.set_format(Format::RGB888); }), "3 bytes"));
    CHECK(mentions(error_from([&] { info.set_tensor_shape({12}); }), "(12)", "(3,4)"));
    CHECK(mentions(error_from([&] { info.extend_padding(PaddingSize(1)); }), "extend_padding", "(1,8)"));
    CHECK((info.strides_in_bytes() == Strides(1, 8) && info.offset_first_element_in_bytes() == 10));
    CHECK(info.clone()->set_data_type(F32).strides_in_bytes() == Strides(4, 12));

    info.init(TensorShape(), 1, U8, {1, 8}, 0, 48);
    CHECK(auto_init_if_empty(info, TensorInfo({4, 4}, 1, S8)));
    CHECK(info.strides_in_bytes() == Strides(1, 8));

    std::array<std::uint8_t, 36> memory{};
    Tensor padded;
    padded.allocator()->init(TensorInfo({4, 4}, 1, U8));
    padded.info()->extend_padding(PaddingSize(1));
    REQUIRE(padded.allocator()->import_memory(memory.data()));
    CHECK(padded.info()->set_tensor_shape({2, 2}).strides_in_bytes() == Strides(1, 6));
}

TEST_CASE("quantising into a retyped region writes only that region") {
    std::vector<std::uint8_t> memory(48);
    Tensor region = weft::tensor_of(View<std::uint8_t, 2>(&memory[10], {4, 4}, ByteStrides<2>{1, 8}));
    region.info()->set_data_type(QASYMM8).set_quantization_info({1, 0});
    const Tensor sevens = tensor_filled<float>({4, 4}, 7);
    Function<QuantizationKernel> quantize;
    quantize.configure(&sevens, &region);
    quantize.run();
    for (std::size_t k = 0; k < memory.size(); ++k) {
        CHECK(memory[k] == (k % 8 >= 2 && k % 8 < 6 && k / 8 >= 1 && k / 8 < 5 ? 7 : 0));
    }
}

TEST_CASE("a description that outgrows its memory is refused until there is more") {
    const TensorInfo larger({8, 8}, 1, U8);
    Tensor tensor;
    tensor.allocator()->init(larger);
    Function<FillKernel> fill;
    fill.configure(&tensor, PixelValue(1));
    tensor = tensor_filled<std::uint8_t>({2, 2}, 0);
    SUBCASE("copied") { tensor.allocator()->info() = larger; }
    SUBCASE("moved") { tensor.allocator()->info() = TensorInfo({8, 8}, 1, U8); }
    std::ostringstream text;
    CHECK(mentions(error_from([&] { fill.run(); }), "64 bytes", "the 4 of its memory"));
    CHECK(mentions(error_from([&] { view_of<std::uint8_t>(tensor); }), "view_of", "64 bytes"));
    CHECK(mentions(error_from([&] { tensor.print(text); }), "64 bytes"));
    CHECK(mentions(error_from([&] { tensor.copy_from(tensor_filled<std::uint8_t>({8, 8}, 0)); }), "64 bytes"));
    CHECK(mentions(error_from([&] { tensor_filled<std::uint8_t>({8, 8}, 0).copy_from(tensor); }), "64 bytes"));
    tensor.allocator()->allocate();
    fill.run();
    CHECK(values_of<std::uint8_t>(tensor) == std::vector<std::uint8_t>(64, 1));
}

TEST_CASE("a SubTensor takes a shape that fits, and is not read once its parent shrank") {
    Tensor parent = tensor_filled<std::uint8_t>({8, 8}, 0);
    SubTensor part(&parent, {2, 2}, {4, 4});
    CHECK(part.info()->set_tensor_shape({4, 3}).valid_region().end(0) == 4);
    CHECK(mentions(error_from([&] { part.info()->set_tensor_shape({5, 3}); }), "(5,3)", "(8,8)"));
    parent.info()->set_tensor_shape({4, 4});
    CHECK(mentions(error_from([&] { view_of<std::uint8_t>(part); }), "inside its parent"));
    CHECK(mentions(error_from([&] { Iterator(&part, {}); }), "inside its parent"));
    CHECK(mentions(error_from([&] { part.copy_from(tensor_filled<std::uint8_t>({1}, 0)); }), "inside its parent"));
}

TEST_CASE("init keeps memory that is large enough, and its owner") {
    auto memory = std::make_shared<std::array<std::uint8_t, 12>>();
    Tensor tensor;
    tensor.allocator()->init(TensorInfo({12}, 1, U8));
    REQUIRE(tensor.allocator()->import_memory(memory->data(), memory));
    for (const TensorShape& shape : {TensorShape(2), TensorShape(4, 3)}) {
        tensor.allocator()->init(TensorInfo(shape, 1, U8));
        CHECK((tensor.buffer() == memory->data() && memory.use_count() == 2));
    }
    tensor.allocator()->init(TensorInfo({13}, 1, U8));
    CHECK((tensor.buffer() == nullptr && memory.use_count() == 1));
}

TEST_CASE("the largest window is the valid region, which a shape resets") {
    const TensorInfo image({32, 8}, 1, U8);
    TensorInfo info;
    Box3x3Kernel().configure(&image, &info, BorderMode::UNDEFINED);
    CHECK(to_string(calculate_max_window(info)) == "[1,31) x [1,7)");
    CHECK(to_string(calculate_max_window(info, {}, true, BorderSize(1))) == "[2,30) x [2,6)");
    CHECK(!info.set_data_type(S16).is_wholly_valid());
    SUBCASE("set_tensor_shape") { info.set_tensor_shape({32, 8}); }
    SUBCASE("init") { info.init({32, 8}, 1, S16); }
    CHECK(to_string(calculate_max_window(info)) == "[0,32) x [0,8)");
}
