// The small classes and accessors that ACL programs use.
#include "../support/tensors.hpp"

using namespace test;
using namespace weft;

TEST_CASE("a distribution and a list of points describe themselves") {
    const Distribution1D bins(4, 10, 100);
    CHECK((bins.window() == 25 && bins.size() == 16));
    bins.buffer()[3] = 7;
    bins.clear();
    CHECK(bins.buffer()[3] == 0);

    Coordinates2DArray points(2);
    CHECK(points.push_back({3, 4}));
    CHECK((points.max_num_values() == 2 && points.buffer()[0] == Coordinates2D{3, 4}));
}

TEST_CASE("sizes, borders and infos describe themselves") {
    CHECK(Size2D(3, 4).area() == 12);
    CHECK((BorderSize(2).uniform() && !BorderSize(1, 2).uniform()));
    CHECK(QuantizationInfo(0.5F, 3).offset() == std::vector{3});
    CHECK(TensorShape(3, 4).set(1, 0).total_size() == 0);
    CHECK(mentions(error_from([] { Coordinates().set_num_dimensions(7); }), "7", "at most 6"));

    TensorInfo info(Format::RGB888);
    CHECK((info.element_size() == 3 && !info.has_padding()));
    info.set_tensor_shape({2, 2}).extend_padding(PaddingSize(1));
    Tensor tensor;
    tensor.allocator()->init(info, 128);
    const TensorAllocator& allocator = *tensor.allocator();
    CHECK((allocator.info().has_padding() && allocator.alignment() == 128));

    CHECK_FALSE(info.set_is_resizable(false).is_resizable());
    WindowDimension range(2, 4);
    range.set_end(9);
    CHECK(range.num_iterations() == 7);

    MultiImageInfo planes;
    planes.init(6, 4, Format::NV12);
    CHECK((planes.width() == 6 && planes.height() == 4 && planes.format() == Format::NV12));
}

TEST_CASE("a Lut describes its entries, which start as 0 and stay where they are") {
    Lut lut;
    CHECK(lut.num_elements() == 0);
    CHECK((lut.buffer() == nullptr));
    lut.allocator()->init(7, DataType::S16);
    CHECK(lut.num_elements() == 7);
    CHECK(lut.size_in_bytes() == 14);
    CHECK(lut.index_offset() == 3);
    CHECK(lut.type() == DataType::S16);
    CHECK(Lut(256, DataType::U8).index_offset() == 0);

    std::uint8_t* const entries = lut.buffer();
    CHECK(std::count(entries, entries + 14, 0) == 14);
    std::fill_n(entries, 14, 9);
    lut.clear();
    CHECK(std::count(entries, entries + 14, 0) == 14);
    CHECK_THROWS_AS(lut.init(9, DataType::U8), Error);
    CHECK((lut.buffer() == entries));
}
