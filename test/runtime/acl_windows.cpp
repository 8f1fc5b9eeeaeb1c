#include "../support/doctest.hpp"

#include <weft/acl.hpp>

using namespace arm_compute;

TEST_CASE("a window shifts, scales and broadcasts") {
    Window window = calculate_max_window(TensorShape(21, 7, 3), Steps(4));
    CHECK(window.shape() == TensorShape(6, 7, 3));
    CHECK(to_string(window.shift_dimensions(1)) == "[0,7) x [0,3)");
    window.shift(0, 8);
    window.adjust(1, 2, true);
    window.adjust(2, -1, false);
    window.scale(0, 0.5F);
    CHECK(to_string(window) == "[4,16) step 2 x [2,7) x [0,2)");
    CHECK_NOTHROW(window.validate());

    Window still = window.broadcast_if_dimension_le_one(TensorInfo(TensorShape(21, 1, 3), Format::U8));
    CHECK(still.is_broadcasted(1));
    CHECK(still.shape() == TensorShape(6, 1, 2));
    CHECK_FALSE(still.is_broadcasted(0));
    still.set_broadcasted(0);
    CHECK(still.x().step() == 0);
    window.adjust(0, 1, false);
    CHECK_THROWS_WITH(window.validate(), doctest::Contains("whole steps"));
}

TEST_CASE("slices cover a window once, in order") {
    Window window = calculate_max_window(TensorShape(5, 4, 3, 2, 2));
    window.adjust(2, 1, true);
    std::string corners;
    Window slice = window.first_slice_window_2D();
    do {
        CHECK(slice.shape() == TensorShape(5, 4));
        corners += to_string(Coordinates(slice[2].start(), slice[3].start(), slice[4].start()));
    } while (window.slide_window_slice_2D(slice));
    CHECK(corners == "(1,0,0)(2,0,0)(1,1,0)(2,1,0)(1,0,1)(2,0,1)(1,1,1)(2,1,1)");

    const auto count = [&](Window part, auto slide) {
        int slices = 1;
        for (; (window.*slide)(part); ++slices) {
        }
        return slices;
    };
    CHECK(count(window.first_slice_window_1D(), &Window::slide_window_slice_1D) == 32);
    CHECK(count(window.first_slice_window_3D(), &Window::slide_window_slice_3D) == 4);
    CHECK(count(window.first_slice_window_4D(), &Window::slide_window_slice_4D) == 2);
}

TEST_CASE("axes collapse only where the part is one run") {
    const Window whole = calculate_max_window(TensorShape(5, 4, 3, 2));
    CHECK(to_string(whole.collapse(whole, 1)) == "[0,5) x [0,24)");
    CHECK(to_string(whole.collapse(whole, 1, 3)) == "[0,5) x [0,12) x [0,1) x [0,2)");
    CHECK(to_string(whole.split_window(1, 1, 2).collapse(whole, 2)) == "[0,5) x [2,4) x [0,6)");
    CHECK(to_string(whole.split_window(3, 1, 2).collapse(whole, 3)) == "[0,5) x [0,4) x [0,3) x [1,2)");
    for (const std::size_t cut : {2U, 3U}) {
        const Window part = whole.split_window(cut, 0, 2);
        bool has_collapsed = true;
        CHECK(part.collapse_if_possible(whole, 2, &has_collapsed) == part);
        CHECK_FALSE(has_collapsed);
        CHECK_THROWS_WITH(part.collapse(whole, 2), doctest::Contains("from axis 2"));
    }
}

TEST_CASE("windows take in a border, and regions intersect") {
    const TensorInfo info(21, 7, Format::U8);
    const BorderSize border(1, 2, 3, 1);
    CHECK(to_string(calculate_max_enlarged_window(info, Steps(5), border)) == "[-1,24) step 5 x [-1,10)");
    CHECK(to_string(calculate_max_window_horizontal(info, Steps(8), true, border)) == "[1,25) step 8 x [0,7)");
    CHECK(to_string(calculate_max_window_horizontal(info, Steps(8), false, border)) == "[0,24) step 8 x [-1,10)");
    const ValidRegion inner({2, 1}, {30, 3}, 2);
    CHECK(to_string(calculate_max_window(intersect_valid_regions(info.valid_region(), inner))) == "[2,21) x [1,4)");
    CHECK(intersect_valid_regions(inner, ValidRegion({0, 5}, {9, 9})).shape.total_size() == 0);

    TensorInfo column(1, 7, Format::U8);
    column.set_valid_region({{0, 2}, {1, 4}});
    const auto [shape, valid] = ITensorInfo::broadcast_shape_and_valid_region(column, info);
    CHECK(shape == TensorShape(21, 7));
    CHECK(to_string(calculate_max_window(valid)) == "[0,21) x [2,6)");
}

TEST_CASE("a window iterator walks from one step to another") {
    const Window window = calculate_max_window(TensorShape(6, 2, 2), Steps(2));
    std::string seen;
    const auto visit = [&](const Coordinates& at) { seen += to_string(Coordinates(at.x(), at.y(), at.z())); };
    const auto announce = [&](weft::Index start, weft::Index end) { seen += to_string(Window::Dimension(start, end)); };
    auto iterator = create_window_iterator(window, {2, 1, 0}, {0, 1, 1}, visit);
    CHECK(iterator.end_position()[1] == 1);
    iterator.iterate_3D(announce);
    CHECK(seen == "[4,6)(4,1,0)[0,6)(0,0,1)(2,0,1)(4,0,1)[0,2)(0,1,1)");
    seen.clear();
    create_window_iterator(window, {1, 0}, {2, 0}, visit).iterate_2D(announce);
    CHECK(seen == "[2,6)(2,0,0)(4,0,0)");
    iterator.set_step(0, 0);
    CHECK_THROWS_WITH(iterator.iterate_2D(announce), doctest::Contains("positive steps"));
}

TEST_CASE("a tensor accessor follows the strides") {
    Tensor tensor;
    tensor.allocator()->init(TensorInfo(TensorShape(3, 4, 2), Format::S16));
    tensor.info()->extend_padding(PaddingSize(1));
    tensor.allocator()->allocate();
    TensorAccessor<std::int16_t> elements(tensor);
    CHECK(elements.stride(1) == 5);
    CHECK(elements(2, 3, 1) - elements.first_element() == 2 + 3 * 5 + 30);
    CHECK(static_cast<void*>(elements()) == tensor.ptr_to_element({}));
    elements.set_strides({4, 6});
    elements.set_stride(1, 20);
    CHECK(elements(1, 1) - elements() == 12);
}
