// What all kernels make of empty shapes, written ranks, valid regions, layouts and constants.
#include "../support/tensors.hpp"

using namespace test;
using namespace weft;
using enum DataType;

namespace {

using Pixels8 = std::vector<std::uint8_t>;

Tensor without_memory(const TensorShape& shape, DataType type = U8) { return described_as(TensorInfo(shape, 1, type)); }

Tensor ones_of(const TensorShape& shape) { return tensor_filled<std::uint8_t>(shape, 1); }

/// Configures a kernel, gives `output` memory if it has elements, and runs it directly and through the scheduler.
template <class Kernel, class... Arguments>
TensorShape run_into(Tensor& output, const Arguments&... arguments) {
    output = Tensor();
    Kernel kernel;
    kernel.configure(arguments...);
    if (output.info()->total_size() > 0) {
        output.allocator()->allocate();
    }
    kernel.run(kernel.window(), {});
    Scheduler::get().schedule(&kernel, Window::DimY);
    return output.info()->tensor_shape();
}

std::string valid_part(const Tensor& tensor) { return to_string(calculate_max_window(*tensor.info())); }

} // namespace

TEST_CASE("kernels infer outputs with no elements, and run without memory") {
    Tensor out;
    for (const bool has_memory : {false, true}) {
        Tensor none = without_memory({4, 0, 2});
        if (has_memory) {
            none.allocator()->allocate();
        }
        const Tensor row = ones_of({4});
        const TensorShape same(4, 0, 2);
        CHECK(run_into<AbsoluteDifferenceKernel>(out, &none, &row, &out) == same);
        CHECK(run_into<SelectKernel>(out, &none, &none, &none, &out) == same);
        CHECK(run_into<TransposeKernel>(out, &none, &out) == TensorShape(0, 4, 2));
        CHECK(run_into<Box3x3Kernel>(out, &none, &out, BorderMode::REPLICATE) == same);
        CHECK(run_into<Box3x3Kernel>(out, &none, &out, BorderMode::UNDEFINED) == same);
        CHECK(run_into<IntegralImageKernel>(out, &none, &out) == same);
        CHECK(run_into<EqualizeHistogramKernel>(out, &none, &out) == same);
        CHECK(run_into<TileKernel>(out, &none, &out, Multiples{2, 2}) == TensorShape(8, 0, 2));
        CHECK(run_into<TurnKernel>(out, &none, &out, Turn::clockwise) == TensorShape(0, 4, 2));
        CHECK(run_into<SpaceToDepthKernel>(out, &none, &out, 2) == TensorShape(2, 0, 8));
        CHECK(run_into<SliceKernel>(out, &none, &out, Coordinates(1, 0), Coordinates(3, -1)) == TensorShape(2, 0, 2));
        CHECK(run_into<ChannelExtractKernel>(out, &none, Channel::C0, &out) == same);
        CHECK(run_into<StackKernel>(out, std::vector<ITensor*>{&none, &none}, 0, &out) == TensorShape(2, 4, 0, 2));
        Tensor flat = without_memory({0});
        CHECK_NOTHROW(run_into<ReshapeKernel>(out, &none, &flat));
        CHECK_NOTHROW(run_into<FillKernel>(out, &none, PixelValue(1)));
        CHECK_NOTHROW(run_into<FillBorderKernel>(out, &none, 1U, BorderMode::REPLICATE));
        CHECK_NOTHROW(flat.copy_from(without_memory({0})));
    }
}

TEST_CASE("nothing may be joined, padded and totalled, but has no mean or extremes") {
    Tensor none = without_memory({2, 0});
    Tensor some = tensor_of<std::uint8_t>({2, 1}, {3, 4});
    Tensor out;
    run_into<ConcatenateKernel>(out, std::vector<ITensor*>{&none, &some, &none, &some}, &out, 1U);
    CHECK(values_of<std::uint8_t>(out) == Pixels8{3, 4, 3, 4});
    run_into<PadKernel>(out, &none, &out, PaddingList{{1, 0}, {1, 1}}, PixelValue(9));
    CHECK(values_of<std::uint8_t>(out) == Pixels8(6, 9));
    const TensorInfo unset;
    CHECK(!PadKernel::validate(none.info(), &unset, {{0, 0}, {1, 1}}, {}, PaddingMode::REPLICATE));
    const Tensor no_floats = without_memory({2, 0}, F32);
    run_into<ReductionKernel>(out, &no_floats, &out, 1U, ReductionOperation::SUM);
    CHECK(values_of<float>(out) == std::vector<float>{0, 0});

    std::int64_t sum = 7;
    std::uint64_t count = 7;
    Distribution1D bins(2, 0, 256);
    bins.buffer()[1] = 7;
    run_into<SumKernel>(out, &none, &sum);
    run_into<CountNonZeroKernel>(out, &none, &count);
    run_into<HistogramKernel>(out, &none, &bins);
    CHECK((sum == 0 && count == 0 && bins.buffer()[1] == 0));
    float mean = 0;
    std::array<std::int32_t, 2> range{};
    CHECK(mentions(MeanStdDevKernel::validate(none.info(), &mean).error_description(), "at least one"));
    CHECK(mentions(MinMaxLocationKernel::validate(none.info(), range.data(), &range[1]).error_description(),
                   "at least one"));
}

TEST_CASE("slices past the end are empty, and an index past it is refused") {
    const Tensor input = tensor_of<std::uint8_t>({4}, {10, 20, 30, 40});
    Tensor out;
    const auto strided = [&](Index start, Index end, Index step, int shrink = 0) {
        return run_into<StridedSliceKernel>(out, &input, &out, Coordinates(start), Coordinates(end), BiStrides(step), 0,
                                            0, shrink);
    };
    CHECK(strided(4, 9, 1) == TensorShape(0));
    CHECK(strided(-5, -9, -1) == TensorShape(0));
    CHECK(strided(3, 1, 1) == TensorShape(0));
    CHECK(strided(1, 3, -1) == TensorShape(0));
    CHECK(mentions(error_from([&] { strided(7, 8, 1, 1); }), "7", "shrinks"));
    CHECK(mentions(error_from([&] { strided(-5, 0, 1, 1); }), "-5", "shrinks"));
    CHECK(run_into<SliceKernel>(out, &input, &out, Coordinates(4), Coordinates(9)) == TensorShape(0));
    run_into<StridedSliceKernel>(out, &input, &out, Coordinates(), Coordinates(), BiStrides(-1));
    CHECK(values_of<std::uint8_t>(out) == Pixels8{40, 30, 20, 10});
}

TEST_CASE("negative axes count from the written rank, which outputs inherit") {
    Tensor column = ones_of({10, 1});
    const Tensor flat = ones_of({10});
    Tensor out;
    CHECK(run_into<StackKernel>(out, std::vector<ITensor*>{&column, &column}, -1, &out) == TensorShape(10, 1, 2));
    CHECK(run_into<StackKernel>(out, std::vector<ITensor*>{&column}, 0, &out).rank() == 3);
    CHECK(run_into<CopyKernel>(out, &column, &out).rank() == 2);
    CHECK(run_into<CopyKernel>(out, &flat, &out).rank() == 1);
    CHECK(run_into<AbsoluteDifferenceKernel>(out, &flat, &column, &out).rank() == 2);
    CHECK(run_into<TileKernel>(out, &column, &out, Multiples{2}).rank() == 2);
    CHECK(run_into<StridedSliceKernel>(out, &column, &out, Coordinates(), Coordinates(), BiStrides(), 0, 0, 2).rank() ==
          1);
}

TEST_CASE("a sum takes what the last run left valid, in any order of configuring") {
    const Tensor ones = ones_of({8, 8});
    std::array order{0, 1, 2, 3};
    do {
        Tensor middle = ones_of({8, 8});
        Tensor last = ones_of({8, 8});
        std::int64_t total = 0;
        Function<Gaussian5x5Kernel> filter;
        Function<CopyKernel> copy;
        Function<CopyKernel> pass_on;
        Function<SumKernel> sum;
        for (const int next : order) {
            switch (next) {
            case 0: filter.configure(&ones, &middle, BorderMode::UNDEFINED); break;
            case 1: copy.configure(&ones, &middle); break;
            case 2: pass_on.configure(&middle, &last); break;
            default: sum.configure(&last, &total);
            }
        }
        for (const bool filters : {true, false, false, true, true, false}) {
            filters ? filter.run() : copy.run();
            pass_on.run();
            sum.run();
            CHECK(total == (filters ? 16 : 64));
        }
    } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("the parts of a total cover a valid region that has moved") {
    Tensor image = ones_of({8, 8});
    image.info()->set_valid_region({{2, 2}, {4, 4}});
    std::int64_t total = 0;
    SumKernel sum;
    sum.configure(&image, &total);
    for (const ValidRegion& valid :
         {ValidRegion({}, {8, 8}), ValidRegion({0, 6}, {3, 2}), ValidRegion({1, 1}, {0, 5})}) {
        image.info()->set_valid_region(valid);
        for (std::size_t part = 0; part < 3; ++part) {
            sum.run(sum.window().split_window(Window::DimY, part, 3), {});
        }
        CHECK(std::cmp_equal(total, valid.shape.total_size()));
    }
}

TEST_CASE("element-wise kernels and copies pass on where all inputs are valid") {
    Tensor image = ones_of({8, 6});
    Tensor row = ones_of({8});
    image.info()->set_valid_region({{1, 2}, {6, 3}});
    row.info()->set_valid_region({{3}, {5}});
    Tensor out;
    run_into<AbsoluteDifferenceKernel>(out, &image, &row, &out);
    CHECK(valid_part(out) == "[3,7) x [2,5)");
    run_into<TransposeKernel>(out, &image, &out);
    CHECK(valid_part(out) == "[2,5) x [1,7)");
    run_into<ChannelCombineKernel>(out, &image, &image, nullptr, nullptr, &out);
    CHECK(valid_part(out) == "[1,7) x [2,5)");
    Tensor copy = ones_of({8, 6});
    copy.copy_from(image);
    CHECK(valid_part(copy) == "[1,7) x [2,5)");
    run_into<FillKernel>(out, &copy, PixelValue());
    CHECK(valid_part(copy) == "[0,8) x [0,6)");
}

TEST_CASE("planar YUV of odd size has chroma rounded up, in any window") {
    const Tensor y = tensor_of<std::uint8_t>({5, 3}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
    const Tensor u = tensor_of<std::uint8_t>({3, 2}, {21, 22, 23, 24, 25, 26});
    const Tensor v = tensor_of<std::uint8_t>({3, 2}, {31, 32, 33, 34, 35, 36});
    for (const Format format : {Format::NV12, Format::NV21, Format::IYUV}) {
        for (std::size_t turn = 0; turn < 10; ++turn) {
            MultiImage image;
            image.init(5, 3, format);
            image.allocate();
            REQUIRE(image.plane(1)->info()->tensor_shape() == TensorShape(3, 2));
            const auto run_in_parts = [turn](ICPPKernel& kernel) {
                const std::size_t parts = kernel.is_parallelisable() ? 1 + turn / 2 : 1;
                for (std::size_t part = 0; part < parts; ++part) {
                    kernel.run(kernel.window().split_window(turn % 2, part, parts), {});
                }
            };
            ChannelCombineKernel combine;
            combine.configure(&y, &u, &v, &image);
            run_in_parts(combine);
            for (const auto& [channel, plane] : {std::pair(Channel::Y, &y), {Channel::U, &u}, {Channel::V, &v}}) {
                Tensor out;
                ChannelExtractKernel extract;
                extract.configure(&image, channel, &out);
                out.allocator()->allocate();
                run_in_parts(extract);
                CHECK(values_of<std::uint8_t>(out) == values_of<std::uint8_t>(*plane));
            }
        }
    }
}

TEST_CASE("kernels that mean x, y or channels find them in NHWC") {
    Tensor pixels = tensor_of<std::uint8_t>({2, 3, 2}, {1, 5, 2, 6, 3, 7, 4, 8, 5, 9, 6, 2});
    pixels.info()->set_data_layout(DataLayout::NHWC);
    Tensor first;
    Tensor second;
    Tensor out;
    run_into<ChannelExtractKernel>(first, &pixels, Channel::C0, &first);
    CHECK(run_into<ChannelExtractKernel>(second, &pixels, Channel::C1, &second) == TensorShape(1, 3, 2));
    CHECK(values_of<std::uint8_t>(second) == Pixels8{5, 6, 7, 8, 9, 2});
    CHECK(run_into<ChannelCombineKernel>(out, &first, &second, nullptr, nullptr, &out) == TensorShape(2, 3, 2));
    CHECK(values_of<std::uint8_t>(out) == values_of<std::uint8_t>(pixels));

    std::array<std::int32_t, 2> range{};
    Coordinates2DArray least(1);
    Coordinates2DArray most(1);
    run_into<MinMaxLocationKernel>(out, &second, range.data(), &range[1], &least, &most);
    CHECK((least.buffer()[0] == Coordinates2D{2, 1} && most.buffer()[0] == Coordinates2D{1, 1}));

    pixels.info()->set_valid_region({{0, 1, 0}, {2, 1, 1}});
    run_into<FillBorderKernel>(out, &pixels, 1U, BorderMode::REPLICATE);
    CHECK(values_of<std::uint8_t>(pixels) == Pixels8{2, 6, 2, 6, 2, 6, 2, 6, 2, 6, 2, 6});
}

TEST_CASE("kernels that mean x and y refuse to guess the layout") {
    TensorInfo pixels({3, 64, 48}, 1, U8, DataLayout::UNKNOWN);
    const TensorInfo out;
    for (const Status& status :
         {Box3x3Kernel::validate(&pixels, &out, BorderMode::REPLICATE), TurnKernel::validate(&pixels, &out, Turn::half),
          ChannelExtractKernel::validate(&pixels, Channel::C0, &out),
          FillBorderKernel::validate(&pixels, 1U, BorderMode::REPLICATE)}) {
        CHECK(mentions(status.error_description(), "UNKNOWN", "tensor_of(x, DataLayout::NHWC)", "set_data_layout"));
    }
    CHECK(Box3x3Kernel::validate(&pixels.set_tensor_shape({64, 48, 3}), &out, BorderMode::REPLICATE));
}

TEST_CASE("a constant is converted to the tensor's type, or refused") {
    Tensor out;
    Tensor floats = tensor_filled<float>({2}, 0);
    run_into<FillKernel>(out, &floats, PixelValue(1));
    run_into<PadKernel>(out, &floats, &out, PaddingList{{1, 0}}, PixelValue(2.5));
    CHECK(values_of<float>(out) == std::vector<float>{2.5, 1, 1});
    Tensor longs = tensor_filled<std::int64_t>({1}, 0);
    run_into<FillKernel>(out, &longs, PixelValue(-1));
    CHECK(values_of<std::int64_t>(longs)[0] == -1);
    const TensorInfo bytes({2}, 1, U8);
    CHECK(mentions(FillKernel::validate(&bytes, PixelValue(300)).error_description(), "300", "U8"));
    CHECK(mentions(FillKernel::validate(&bytes, PixelValue(0.5F)).error_description(), "0.5", "U8"));

    CHECK(PixelValue(3).as_element(QASYMM8, 1, {0.5F, 10}).value.u64 == 3);
    CHECK(PixelValue(3.0F).as_element(QASYMM8, 1, {0.5F, 10}).value.u64 == 16);
    CHECK(PixelValue(0x030201).as_element(U8, 3).value.rgb[2] == 3);
    PixelValue overwritten(0);
    overwritten.value.f32 = 1.5F;
    CHECK(overwritten.as_element(F32, 1).get<float>() == 1.5F);
}
