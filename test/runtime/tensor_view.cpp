#include "../support/tensors.hpp"

using namespace test;
using namespace weft;

TEST_CASE("view_of has a tensor's first element, extents and strides") {
    TensorInfo info(TensorShape(5, 3), 1, DataType::S16);
    info.extend_padding(PaddingSize(1, 2));
    Tensor tensor;
    tensor.allocator()->init(info);
    CHECK(view_of<std::int16_t>(tensor).data() == nullptr);
    tensor.allocator()->allocate();
    const auto* const memory = reinterpret_cast<const std::int16_t*>(tensor.buffer());

    const View<std::int16_t, 2> view = view_of<std::int16_t, 2>(tensor);
    CHECK(view.data() == memory + 9 + 2);
    CHECK(view.extents() == Extents<2>{5, 3});
    CHECK((view.byte_strides()[0] == 2 && view.byte_strides()[1] == 18));

    const SubTensor part(&tensor, {2, 2}, {3, 1});
    const View<const std::int16_t, 6> inner = view_of<const std::int16_t>(part);
    CHECK(inner.data() == memory + 18 + 5);
    CHECK(inner.extents() == Extents<6>{2, 2, 1, 1, 1, 1});
    CHECK(inner.byte_strides()[1] == 18);
}

TEST_CASE("view_of takes pixels and codes, and refuses another element or too few axes") {
    Tensor pixels;
    pixels.allocator()->init(TensorInfo(4, 2, Format::RGB888));
    CHECK(view_of<Rgb888, 2>(pixels).byte_strides()[1] == 12);
    CHECK(mentions(error_from([&] { view_of<std::uint8_t, 2>(pixels); }), "view_of", "3-byte", "1-byte"));
    CHECK(mentions(error_from([&] { view_of<Rgb888, 1>(pixels); }), "view_of", "(4,2)"));

    Tensor codes;
    codes.allocator()->init(TensorInfo(TensorShape(4), 1, DataType::QASYMM16, QuantizationInfo(0.5F, 7)));
    CHECK(view_of<std::uint16_t, 1>(codes).extent(0) == 4);
    CHECK(mentions(error_from([&] { view_of<Float16, 1>(codes); }), "view_of", "QASYMM16", "F16"));
    CHECK(mentions(error_from([&] { view_of<std::uint8_t, 1>(codes); }), "view_of", "2-byte"));

    Tensor reals = tensor_filled({4}, 1.0F);
    CHECK(mentions(error_from([&] { view_of<std::int32_t, 1>(reals); }), "view_of", "F32", "S32"));
}
