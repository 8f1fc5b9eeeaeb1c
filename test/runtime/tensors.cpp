#include "../support/tensors.hpp"

#include <sstream>

using namespace test;
using namespace weft;
using enum DataType;

static_assert(TensorShape(4, 1, 1).num_dimensions() == 1 && TensorShape(1, 1, 3).num_dimensions() == 3);
static_assert(TensorShape().num_dimensions() == 0 && TensorShape().total_size() == 0 && TensorShape(4, 2)[5] == 1);
static_assert(TensorShape(4, 2).set(1, 0) == TensorShape(4, 0) && TensorShape().set(2, 5) == TensorShape(1, 1, 5));
static_assert(TensorShape(65536, 65536, 2).total_size() == 1ULL << 33U);
static_assert(TensorShape::broadcast_shape(TensorShape(4, 1, 2), TensorShape(1, 3)) == TensorShape(4, 3, 2));
static_assert(TensorShape::broadcast_shape(TensorShape(3, 2), TensorShape(4, 2)).total_size() == 0);
static_assert(Coordinates(4, 0, 0).num_dimensions() == 3 && Coordinates(4)[1] == 0 && Strides(1, 2).y() == 2);
static_assert(BorderSize(1, 2) == BorderSize(1, 2, 1, 2) && BorderSize(3).uniform() && BorderSize().empty());

TEST_CASE("padding moves the first element and only grows, before allocation") {
    Tensor tensor;
    tensor.allocator()->init(TensorInfo({5, 3, 2}, 1, S16));
    ITensorInfo& info = *tensor.info();
    CHECK(info.extend_padding({1, 2, 1, 1}));
    CHECK(!info.extend_padding(PaddingSize(1)));
    CHECK(info.strides_in_bytes() == Strides(2, 16, 80));
    CHECK(info.offset_first_element_in_bytes() == 18);
    CHECK(info.offset_element_in_bytes({-1, -1}) == 0);
    CHECK(info.total_size() == 160);
    tensor.allocator()->allocate();
    CHECK(tensor.ptr_to_element({1, 1, 1}) == tensor.buffer() + 116);
    CHECK(mentions(error_from([&] { info.extend_padding(PaddingSize(4)); }), "extend_padding"));
    CHECK(mentions(error_from([&] { info.set_tensor_shape({50, 3}); }), "160"));
    CHECK(info.tensor_shape() == TensorShape(5, 3, 2));
}

TEST_CASE("formats, clones and chained setters") {
    TensorInfo info(7, 5, Format::RGB888);
    CHECK(info.element_size() == 3);
    CHECK(info.data_layout() == DataLayout::NCHW);
    CHECK(info.valid_region().end(1) == 5);
    const auto copy = info.clone();
    info.set_data_type(F32).set_num_channels(2).set_tensor_shape({4});
    CHECK(info.total_size() == 32);
    CHECK(info.format() == Format::UNKNOWN);
    CHECK(copy->total_size() == 105);
    CHECK(mentions(error_from([] { return TensorInfo(4, 4, Format::NV12); }), "planes"));
}

TEST_CASE("a tensor allocates zeroed, aligned memory, or borrows it") {
    Tensor tensor;
    tensor.info()->set_tensor_shape({4});
    CHECK(mentions(error_from([&] { tensor.allocator()->allocate(); }), "no bytes"));
    tensor.allocator()->init(TensorInfo({1ULL << 40U, 1ULL << 40U}, 1, U8));
    CHECK(mentions(error_from([&] { tensor.allocator()->allocate(); }), "overflows"));
    CHECK(mentions(error_from([&] { tensor.allocator()->init(TensorInfo({9}, 1, U8), 48); }), "48", "power of two"));

    tensor.allocator()->init(TensorInfo({9}, 1, S32), 256);
    CHECK(tensor.buffer() == nullptr);
    tensor.allocator()->allocate();
    CHECK(reinterpret_cast<std::uintptr_t>(tensor.buffer()) % 256 == 0);
    CHECK(values_of<int>(tensor) == std::vector<int>(9));
    CHECK(!tensor.info()->is_resizable());
    CHECK(mentions(tensor.allocator()->import_memory(tensor.buffer()).error_description(), "own"));
    tensor.allocator()->free();
    CHECK(tensor.info()->is_resizable());

    alignas(256) std::array<int, 10> memory{};
    CHECK(mentions(tensor.allocator()->import_memory(nullptr).error_description(), "null"));
    CHECK(mentions(tensor.allocator()->import_memory(&memory[1]).error_description(), "256"));
    CHECK(tensor.allocator()->import_memory(memory.data()));
    CHECK(static_cast<void*>(tensor.buffer()) == memory.data());
}

TEST_CASE("a SubTensor follows its parent") {
    Tensor parent;
    parent.allocator()->init(TensorInfo({6, 4}, 1, S16));
    SubTensor part(&parent, {4, 3}, {1, 1});
    const SubTensor inner(&part, {2, 2}, {2, 1});
    parent.info()->extend_padding(PaddingSize(1));
    parent.allocator()->allocate();
    CHECK(inner.ptr_to_element({1, 1}) == parent.ptr_to_element({4, 3}));
    CHECK(inner.info()->data_type() == S16);
    CHECK(TensorInfo(*inner.info()).offset_first_element_in_bytes() == 56);
    CHECK(mentions(error_from([&] { return SubTensor(&parent, {4, 3}, {3, 0}); }), "(4,3)", "(3,0)", "(6,4)"));
    CHECK(mentions(error_from([&] { return SubTensor(&parent, {4, 3}, {3, 0}, true); }), "SubTensor"));
    CHECK(mentions(error_from([&] { return SubTensor(&parent, {1, 1}, {-1, 0}); }), "(-1,0)"));
    CHECK(mentions(error_from([&] { return SubTensor(nullptr, {1}, {}); }), "null"));
    CHECK(mentions(error_from([&] { part.info()->set_data_type(F32); }), "SubTensor"));

    parent.allocator()->free();
    const SubTensor beyond(&parent, {4, 3}, {3, 0}, true);
    CHECK(beyond.parent()->info()->tensor_shape() == TensorShape(7, 4));
}

TEST_CASE("copy_from and print") {
    const Tensor small = tensor_of<std::int8_t>({2, 2}, {1, -2, 3, 4});
    Tensor large = tensor_filled<std::int8_t>({3, 2}, 0);
    large.copy_from(small);
    std::ostringstream text;
    large.print(text);
    tensor_of<Float16>({3}, {{0x3E00}, {0x8001}, {0x7C00}}).print(text);
    tensor_of<std::complex<float>>({1}, {{0.5F, 2}}).print(text);
    CHECK(text.str() == "1 -2 0\n3 4 0\n\n1.5 -5.96046e-08 inf\n\n0.5 2\n\n");
    CHECK(mentions(error_from([&] { large.copy_from(tensor_filled<std::int8_t>({4}, 0)); }), "(4)", "(3,2)"));
    CHECK(mentions(error_from([&] { large.copy_from(tensor_filled<float>({2}, 0)); }), "4-byte"));
}

TEST_CASE("a pack replaces, and keeps const tensors const") {
    Tensor first;
    const Tensor second;
    ITensorPack pack;
    CHECK(pack.empty());
    pack.add_tensor(ACL_SRC, &first);
    CHECK(pack.get_tensor(ACL_SRC_0) == &first);
    pack.add_tensor(ACL_SRC, &second);
    CHECK(pack.size() == 1);
    CHECK(pack.get_tensor(ACL_SRC) == nullptr);
    CHECK(pack.get_const_tensor(ACL_SRC) == &second);
    CHECK(pack.get_const_tensor(ACL_DST) == nullptr);
}

TEST_CASE("execute_window_loop walks X first, with iterators in step") {
    std::vector<int> counting(24);
    std::iota(counting.begin(), counting.end(), 0);
    const Tensor tensor = tensor_of<int>({4, 3, 2}, counting);
    Window window;
    window.use_tensor_dimensions(tensor.info()->tensor_shape());
    window.set(Window::DimX, {0, 4, 2});
    window.set(Window::DimY, {1, 3});
    Iterator element(&tensor, window);
    std::vector<int> seen;
    const auto visit = [&](const Coordinates& at) {
        CHECK(element.ptr() == tensor.ptr_to_element(at));
        seen.push_back(*reinterpret_cast<const int*>(element.ptr()));
    };
    execute_window_loop(window, visit, element);
    CHECK(seen == std::vector{4, 6, 8, 10, 16, 18, 20, 22});

    const Tensor unallocated;
    CHECK(mentions(error_from([&] { return Iterator(&unallocated, window); }), "unallocated"));
    window.set_dimension_step(0, 0);
    CHECK(mentions(error_from([&] { execute_window_loop(window, visit); }), "positive steps"));
}

TEST_CASE("a copy of an allocated tensor's info is free to change") {
    const Tensor tensor = tensor_filled<std::uint8_t>({8, 8}, 0);
    CHECK(tensor.info()->clone()->set_data_type(S16).total_size() == 128);
    CHECK(TensorInfo(*tensor.info()).set_tensor_shape({2, 2}).total_size() == 4);
    CHECK(mentions(error_from([&] { tensor.info()->set_data_type(S16); }), "128", "64"));
}

TEST_CASE("setting what is already so keeps custom strides") {
    TensorInfo info;
    info.init({5, 4}, 1, U8, {1, 8}, 0, 32);
    info.set_data_type(U8).set_num_channels(1).set_tensor_shape({5, 4}).set_format(Format::U8);
    CHECK(info.strides_in_bytes() == Strides(1, 8));
}

TEST_CASE("a SubTensor shares its parent's quantisation, and is refused once it no longer fits") {
    Tensor parent;
    parent.allocator()->init(TensorInfo({10, 10}, 1, QASYMM8));
    const SubTensor part(&parent, {4, 4}, {6, 0});
    parent.info()->set_quantization_info({0.5F, 3}).set_data_layout(DataLayout::NHWC);
    CHECK(part.info()->quantization_info() == QuantizationInfo(0.5F, 3));
    CHECK(part.info()->data_layout() == DataLayout::NHWC);

    const TensorInfo alike(*part.info());
    parent.info()->set_tensor_shape({8, 20});
    CHECK(
        mentions(PermuteKernel::validate(part.info(), &alike, {0}).error_description(), "input", "inside its parent"));
    CHECK(
        mentions(PermuteKernel::validate(&alike, part.info(), {0}).error_description(), "output", "inside its parent"));
}

TEST_CASE("the largest window may skip a border, and is whole steps") {
    CHECK(to_string(calculate_max_window(TensorInfo({20, 9}, 1, U8), {8}, true, BorderSize(1))) ==
          "[1,25) step 8 x [1,8)");
}

TEST_CASE("an iterator goes back to the start of an axis") {
    const Tensor tensor = tensor_of<std::uint8_t>({2, 2}, {1, 2, 3, 4});
    Iterator element(&tensor, calculate_max_window(*tensor.info()));
    element.increment(Window::DimY);
    element.increment(Window::DimX);
    CHECK(*element.ptr() == 4);
    element.reset(Window::DimX);
    CHECK(*element.ptr() == 3);
    CHECK(mentions(error_from([] { Iterator(nullptr, {}); }), "null"));
}

TEST_CASE("view_of refuses another type or too many axes") {
    const Tensor tensor = tensor_filled<float>({2, 2}, 0);
    CHECK(mentions(error_from([&] { view_of<const std::int32_t, 2>(tensor); }), "F32", "S32"));
    CHECK(mentions(error_from([&] { view_of<const float, 1>(tensor); }), "(2,2)", "at most 1"));
}
