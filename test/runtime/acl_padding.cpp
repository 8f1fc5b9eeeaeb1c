#include "../support/doctest.hpp"

#include <weft/acl.hpp>

using namespace arm_compute;

namespace {

std::string box_of(const ValidRegion& region) { return to_string(calculate_max_window(region)); }

/// Adds the pixel on the left, 8 at a time.
struct PairSumKernel : INESimpleKernel {
    using INESimpleKernel::configure;
    const char* name() const override { return "PairSumKernel"; }
    void run(const Window& part, const ThreadInfo& /*info*/) override {
        Iterator in(_input, part);
        Iterator out(_output, part);
        const auto add = [&](const Coordinates& /*at*/) {
            std::transform(in.ptr(), in.ptr() + 8, in.ptr() - 1, out.ptr(), std::plus());
        };
        execute_window_loop(part, add, in, out);
    }
};

struct PairSum : INESimpleFunction {
    void configure(ITensor* input, ITensor* output) {
        auto kernel = std::make_unique<PairSumKernel>();
        kernel->configure(input, output, 8);
        input->info()->extend_padding({0, 0, 0, 1});
        _kernel = std::move(kernel);
        _border_handler = std::make_unique<NEFillBorderKernel>();
        _border_handler->configure(input, BorderSize(0, 0, 0, 1), BorderMode::CONSTANT, PixelValue(100));
    }
};

} // namespace

TEST_CASE("access windows pad a tensor that has no memory") {
    TensorInfo input(TensorShape(21, 7, 3), Format::U8);
    TensorInfo output(TensorShape(42, 7, 3), Format::U8);
    const BorderSize border(1);
    Window window = calculate_max_window(input, Steps(8));
    AccessWindowHorizontal doubled(&output, 0, 16, 2);
    CHECK_FALSE(update_window_and_padding(window, AccessWindowRectangle(&input, -1, -2, 10, 4), doubled,
                                          AccessWindowVertical(nullptr, -9, 99)));
    CHECK(input.padding() == PaddingSize(2, 4, 1, 1));
    CHECK(output.padding() == PaddingSize(0, 6, 0, 0));
    CHECK(box_of(doubled.compute_valid_region(window, output.valid_region())) == "[0,42) x [0,7) x [0,3)");
    doubled.set_valid_region(window, output.valid_region(), true, border);
    CHECK(box_of(output.valid_region()) == "[1,41) x [1,6) x [0,3)");
    CHECK_THROWS_WITH(AccessWindowHorizontal(&input, 0, -1), doctest::Contains("no negative size"));
    CHECK_THROWS_WITH(AccessWindowVertical(&input, 0, 1, 0), doctest::Contains("scales above 0"));
}

TEST_CASE("access windows shrink to the padding of a frozen tensor, before others are padded") {
    TensorInfo frozen(21, 7, Format::U8);
    frozen.extend_padding({0, 1, 1, 0});
    frozen.set_is_resizable(false);
    TensorInfo other(21, 7, Format::U8);
    Window window = calculate_max_window(frozen, Steps(4));
    CHECK(update_window_and_padding(window, AccessWindowHorizontal(&other, 0, 4),
                                    AccessWindowRectangle(&frozen, -1, -1, 6, 3)));
    CHECK(to_string(window) == "[4,20) step 4 x [1,7)");
    CHECK_FALSE(other.has_padding());
    CHECK_FALSE(update_window_and_padding(window, AccessWindowStatic(&frozen, 0, 0, 22, 8)));
    CHECK(update_window_and_padding(window, AccessWindowStatic(&frozen, 0, 0, 23, 8)));
    CHECK(window.num_iterations_total() == 0);
    window = calculate_max_window(frozen, Steps(32));
    CHECK(update_window_and_padding(window, AccessWindowHorizontal(&frozen, 0, 32)));
    CHECK(window.num_iterations_total() == 0);
}

TEST_CASE("static and automatic padding") {
    TensorInfo info(5, 4, Format::S16);
    Window window = calculate_max_window(info);
    AccessWindowStatic box(&info, 2, -1, 8, 3);
    update_window_and_padding(window, box);
    CHECK(info.padding() == PaddingSize(1, 3, 0, 0));
    box.set_valid_region(window, info.valid_region());
    CHECK(box_of(info.valid_region()) == "[2,5) x [0,3)");
    CHECK(box_of(box.compute_valid_region(window, {}, true, BorderSize(1))) == "[2,5) x [0,3)");

    AccessWindowAutoPadding automatic(&info);
    update_window_and_padding(window, automatic);
    automatic.set_valid_region();
    CHECK(info.padding() == PaddingSize(4, 36, 4, 4));
    CHECK(info.is_wholly_valid());
    CHECK(box_of(automatic.compute_valid_region(window, {}, false, {})) == "[0,5) x [0,4)");
    CHECK(info.reset_padding().total_size() == 40);
    CHECK(info.init_auto_padding(TensorShape(5, 4), Format::U8) == 45 * 12);
    CHECK(info.init_auto_padding(TensorShape(5), 1, DataType::F32) == 45 * 4);
    info.set_is_resizable(false);
    CHECK_THROWS_WITH(info.reset_padding(), doctest::Contains("reset_padding: the tensor has memory"));
    CHECK(info.total_size() == 45 * 4);
}

TEST_CASE("a simple function fills the border and runs a simple kernel") {
    Tensor input;
    Tensor output;
    input.allocator()->init(TensorInfo(11, 2, Format::U8));
    output.allocator()->init(*input.info());
    PairSum function;
    CHECK_THROWS_WITH(function.run(), doctest::Contains("the kernel is null"));
    function.configure(&input, &output);
    input.allocator()->allocate();
    output.allocator()->allocate();
    std::iota(input.ptr_to_element({0, 1}), input.ptr_to_element({11, 1}), std::uint8_t{1});
    function.run();
    CHECK(std::vector<int>(output.ptr_to_element({0, 1}), output.ptr_to_element({11, 1})) ==
          std::vector{101, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21});

    Tensor dense;
    dense.allocator()->init(TensorInfo(11, 2, Format::U8));
    dense.allocator()->allocate();
    Tensor unpadded;
    unpadded.allocator()->init(*dense.info());
    CHECK_THROWS_WITH(PairSumKernel().configure(&unpadded, &dense, 8), doctest::Contains("no room for steps of 8"));
    CHECK_FALSE(unpadded.info()->has_padding());
    CHECK_THROWS_WITH(PairSumKernel().configure(nullptr, &dense, 8), doctest::Contains("null"));
}

TEST_CASE("a format says which values are printed, and how") {
    Tensor tensor;
    tensor.allocator()->init(TensorInfo(2, 2, Format::F32));
    tensor.info()->extend_padding({0, 1, 0, 0});
    tensor.allocator()->allocate();
    *TensorAccessor<float>(tensor)(1, 0) = 0.1F;
    *TensorAccessor<float>(tensor)(0, 1) = -12.75F;
    tensor.info()->set_valid_region({{0, 1}, {2, 1}});
    const auto printed = [&](const IOFormatInfo& format) {
        std::ostringstream stream;
        tensor.print(stream, format);
        return stream.str();
    };
    using Region = IOFormatInfo::PrintRegion;
    using Precision = IOFormatInfo::PrecisionType;
    CHECK(printed({}) == "-12.75      0\n\n");
    CHECK(printed({Region::NoPadding, Precision::Custom, 3, false, ",", ";"}) == "0,0.1;-12.8,0;;");
    CHECK(printed({Region::Full, Precision::Full, 0, false}) == "0 0.100000001 0\n-12.75 0 0\n\n");
}
