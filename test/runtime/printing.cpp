#include "../support/tensors.hpp"

#include <iomanip>
#include <sstream>

using namespace weft;

namespace {

template <class... Values>
std::string printed(const Values&... values) {
    std::ostringstream stream;
    (stream << ... << values);
    return stream.str();
}

} // namespace

TEST_CASE("shapes, windows, types and Status print readably") {
    CHECK(printed(TensorShape(3, 640, 480), Coordinates(-1, 2), Strides(), Extents(4, 5), ByteStrides(-4)) ==
          "(3,640,480)(-1,2)()(4,5)(-4)");
    Window window(Extents(640, 480));
    window.set_dimension_step(Window::DimX, 16);
    CHECK(printed(window, "; ", window.y()) == "[0,640) step 16 x [0,480); [0,480)");
    CHECK(printed(DataType::QASYMM8, ' ', Format::UYVY422, ' ', Format::RGB888, ' ', DataLayout::NHWC) ==
          "QASYMM8 UYVY422 RGB888 NHWC");
    CHECK(printed(test::unlisted<Format>()) == "UNKNOWN");
    CHECK(printed(Status()) == "OK");
    CHECK(printed(Status(ErrorCode::RUNTIME_ERROR, "no good")) == "no good");
    CHECK(printed(Status(ErrorCode::RUNTIME_ERROR)) != "");
    CHECK(printed(std::setw(4), DataType::U8, ACL_SRC_1) == "  U81");
}

TEST_CASE("infos and views print their element and shape") {
    CHECK(printed(TensorInfo()) == "untyped ()");
    CHECK(printed(TensorInfo(4, 2, Format::RGB888)) == "RGB888 (4,2) NCHW");
    CHECK(printed(TensorInfo({8}, 2, DataType::F32, DataLayout::NHWC)) == "F32 with 2 channels (8) NHWC");
    CHECK(printed(TensorInfo({8}, 1, DataType::QASYMM8, {0.5F, 3})) == "QASYMM8 (8) NCHW, scale 0.5, offset 3");
    CHECK(printed(TensorInfo({2}, 1, DataType::QSYMM8_PER_CHANNEL, std::vector{1.5F, 2.0F})) ==
          "QSYMM8_PER_CHANNEL (2) NCHW, scales (1.5,2)");
    CHECK(printed(View<const Rgb888, 2>(nullptr, {4, 2})) == "U8 with 3 channels (4,2) by (3,12) bytes");
    CHECK(printed(View<std::array<char, 5>, 1>(nullptr, {4})) == "5-byte elements (4) by (5) bytes");
}

TEST_CASE_TEMPLATE("a tensor prints the numbers of each type", T, std::int8_t, std::uint16_t, std::int16_t,
                   std::uint32_t, std::int32_t, std::uint64_t, std::int64_t, double) {
    const auto extreme = static_cast<T>(-2);
    std::ostringstream stream;
    test::tensor_of<T>({2}, {1, extreme}).print(stream);
    CHECK(stream.str() == printed("1 ", +extreme, "\n\n"));
}

TEST_CASE("a tensor prints 16-bit floats as numbers") {
    std::ostringstream stream;
    test::tensor_of<Float16>({2}, {{0xC100}, {0x7C00}}).print(stream);
    test::tensor_of<BFloat16>({1}, {{0x3FC0}}).print(stream);
    CHECK(stream.str() == "-2.5 inf\n\n1.5\n\n");
}
