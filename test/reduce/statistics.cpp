#include "../support/allocations.hpp"
#include "../support/tensors.hpp"

using namespace test;
using namespace weft;
using enum DataType;
using std::uint32_t;
using std::uint8_t;

namespace {

/// In three parts, last first; and then again, which must start afresh.
void run_in_parts(ICPPKernel& kernel, std::size_t axis) {
    for (std::size_t part = 6; part-- > 0;) {
        const Window window = kernel.window().split_window(axis, part % 3, 3);
        REQUIRE(allocations_in([&] { kernel.run(window, {}); }) == 0);
    }
}

std::vector<uint32_t> counts_of(const Distribution1D& distribution) {
    return {distribution.buffer(), distribution.buffer() + distribution.num_bins()};
}

} // namespace

TEST_CASE("whole-image totals of random images, in parts") {
    for_seeds(60, [](Random& random, std::uint64_t seed) {
        const Indices extents = random.shape(3, 9000);
        const ArrayTensor image(random, extents, U8, 1, seed % 2 == 0 ? Layouts::dense : Layouts::forward);
        std::vector<Index> values;
        Box(extents).for_each([&](const Indices& at) { values.push_back(image.get<uint8_t>(at)); });
        const auto run = [&]<class Kernel>(Kernel kernel, const auto&... results) {
            kernel.configure(&image, results...);
            run_in_parts(kernel, seed % 3);
        };
        std::int64_t sum = -1;
        std::uint64_t count = 0;
        std::array<float, 2> moments{};
        std::array<std::int32_t, 2> range{};
        const Index offset = random.between(0, 200);
        const Index span = random.between(1, 256);
        Distribution1D bins(static_cast<std::size_t>(random.between(1, span)), static_cast<std::int32_t>(offset),
                            static_cast<uint32_t>(span));
        run(SumKernel(), &sum);
        run(CountNonZeroKernel(), &count);
        run(MeanStdDevKernel(), moments.data(), &moments[1]);
        run(MinMaxLocationKernel(), range.data(), &range[1]);
        run(HistogramKernel(), &bins);

        const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
        double spread = 0;
        std::vector<uint32_t> expected(bins.num_bins());
        for (const Index value : values) {
            spread += std::pow(static_cast<double>(value) - mean, 2) / static_cast<double>(values.size());
            if (value >= offset && value < offset + span) {
                ++expected[static_cast<std::size_t>((value - offset) * std::ssize(expected) / span)];
            }
        }
        CHECK(sum == std::accumulate(values.begin(), values.end(), Index{0}));
        CHECK(std::cmp_equal(count, std::ssize(values) - std::ranges::count(values, 0)));
        CHECK(moments[0] == static_cast<float>(mean));
        CHECK(moments[1] == doctest::Approx(std::sqrt(spread)).epsilon(1e-6));
        CHECK(range[0] == std::ranges::min(values));
        CHECK(range[1] == std::ranges::max(values));
        CHECK(counts_of(bins) == expected);
    });
}

TEST_CASE("a large flat image has exact totals through the scheduler") {
    const Tensor image = tensor_filled<uint8_t>({2641, 1481}, 251);
    float mean = 0;
    float deviation = 1;
    REQUIRE(MeanStdDevKernel::run_once(&image, &mean, &deviation));
    CHECK(mean == 251);
    CHECK(deviation == 0);
    Distribution1D bins(2, 0, 256);
    REQUIRE(HistogramKernel::run_once(&image, &bins));
    CHECK(counts_of(bins) == std::vector<uint32_t>{0, 2641 * 1481});
    const Tensor negative = tensor_filled<std::int8_t>({1000}, -128);
    std::int64_t sum = 0;
    REQUIRE(SumKernel::run_once(&negative, &sum));
    CHECK(sum == -128000);
}

TEST_CASE("the places of the extremes are listed row by row, and NaN is skipped") {
    std::vector<float> values(600, 1);
    values[0] = NAN;
    values[7] = values[299] = values[598] = -INFINITY;
    values[301] = 2;
    const Tensor image = tensor_of({300, 2}, values);
    std::array<float, 2> range{};
    std::array<uint32_t, 2> counts{};
    Coordinates2DArray lows(2);
    Coordinates2DArray highs(2);
    MinMaxLocationKernel kernel;
    kernel.configure(&image, range.data(), &range[1], &lows, &highs, counts.data(), &counts[1]);
    CHECK_FALSE(kernel.is_parallelisable());
    kernel.run(kernel.window(), {});
    kernel.run(kernel.window(), {});
    CHECK(range == std::array{-INFINITY, 2.0F});
    CHECK(counts == std::array{3U, 1U});
    CHECK((lows.overflow() && lows.num_values() == 3 && lows.at(0) == Coordinates2D{7, 0} &&
           lows.at(1) == Coordinates2D{299, 0}));
    CHECK((highs.num_values() == 1 && highs.at(0) == Coordinates2D{1, 1}));

    const Tensor endless = tensor_filled<float>({5}, INFINITY);
    REQUIRE(MinMaxLocationKernel::run_once(&endless, range.data(), &range[1]));
    CHECK(range == std::array{INFINITY, INFINITY});
}

TEST_CASE("extremes far apart in a tall image are all found") {
    for_seeds(24, [](Random& random) {
        const Indices extents{random.between(100, 700), random.between(200, 400)};
        const auto size = static_cast<std::size_t>(extents[0] * extents[1]);
        std::vector<std::int16_t> values(size);
        for (Index spikes = random.between(1, 12); spikes > 0; --spikes) {
            values[random.bits() % size] = static_cast<std::int16_t>(random.between(-2, 2));
        }
        const Tensor image = tensor_of(shape_of(extents), values);
        std::array<std::int32_t, 2> range{};
        std::array<uint32_t, 2> counts{};
        std::array places{Coordinates2DArray(1), Coordinates2DArray(1)};
        REQUIRE(MinMaxLocationKernel::run_once(&image, range.data(), &range[1], places.data(), &places[1],
                                               counts.data(), &counts[1]));
        for (const std::size_t k : {0U, 1U}) {
            const std::int16_t extreme = k == 0 ? std::ranges::min(values) : std::ranges::max(values);
            CHECK(range[k] == extreme);
            CHECK(counts[k] == std::ranges::count(values, extreme));
            CHECK(places[k].at(0).y * extents[0] + places[k].at(0).x ==
                  std::ranges::find(values, extreme) - values.begin());
        }
    });
}

TEST_CASE("IntegralImageKernel on random images, which schedulers do not split") {
    for_seeds(40, [](Random& random, std::uint64_t seed) {
        const Indices extents = seed < 4 ? Indices{4200, 6, 1} : random.shape(3, 6000);
        const Layouts layouts = seed % 2 == 0 ? Layouts::dense : Layouts::forward;
        const ArrayTensor image(random, extents, U8, 1, layouts);
        ArrayTensor sums(random, extents, U32, 1, layouts);
        IntegralImageKernel kernel;
        kernel.configure(&image, &sums);
        CPPScheduler(2).schedule(&kernel, IScheduler::Hints(Window::DimY, IScheduler::StrategyHint::DYNAMIC, 4));
        const auto sum_at = [&](Index x, Index y, Index z) {
            return x < 0 || y < 0 ? 0 : sums.get<uint32_t>({x, y, z});
        };
        bool right = true;
        Box(extents).for_each([&](const Indices& at) {
            const auto [x, y, z] = std::tuple(at[0], at[1], at[2]);
            right = right && sum_at(x, y, z) - sum_at(x - 1, y, z) - sum_at(x, y - 1, z) + sum_at(x - 1, y - 1, z) ==
                                 image.get<uint8_t>(at);
        });
        REQUIRE(right);
        CHECK(mentions(error_from([&] { kernel.run(kernel.window().split_window(Window::DimW, 1, 2), {}); }),
                       "cannot be split"));
    });
}

TEST_CASE("equalisation rounds halves up, leaves a flat image, and works in place") {
    Tensor image = tensor_of<uint8_t>({7}, {10, 20, 30, 40, 50, 60, 70});
    Distribution1D counts(256, 0, 256);
    Distribution1D below(256, 0, 256);
    Lut table(256, U8);
    REQUIRE(HistogramKernel::run_once(&image, &counts));
    REQUIRE(CumulativeDistributionKernel::run_once(&image, &counts, &below, &table));
    CHECK((below.buffer()[9] == 0 && below.buffer()[30] == 3 && table.buffer()[60] == 213));
    REQUIRE(EqualizeHistogramKernel::run_once(&image, &image));
    CHECK(values_of<uint8_t>(image) == std::vector<uint8_t>{0, 43, 85, 128, 170, 213, 255});
    Tensor flat = tensor_filled<uint8_t>({40}, 77);
    REQUIRE(EqualizeHistogramKernel::run_once(&flat, &flat));
    CHECK(values_of<uint8_t>(flat) == std::vector<uint8_t>(40, 77));
}

TEST_CASE("whole-image kernels refuse bad types, bins and addresses") {
    const TensorInfo bytes({4, 4, 2}, 1, U8);
    const TensorInfo floats({4, 4}, 1, F32);
    for (Distribution1D bins :
         {Distribution1D(0, 0, 256), Distribution1D(11, 0, 10), Distribution1D(4, -1, 8), Distribution1D(4, 0, 257)}) {
        CHECK(mentions(HistogramKernel::validate(&bytes, &bins).error_description(), "HistogramKernel", "bins"));
    }
    float result = 0;
    Coordinates2DArray places(1);
    const TensorInfo doubles({4, 4}, 1, F64);
    CHECK(mentions(MeanStdDevKernel::validate(&doubles, &result).error_description(), "F64", "F32"));
    CHECK(mentions(MeanStdDevKernel::validate(&bytes, nullptr).error_description(), "mean is null"));
    CHECK(mentions(MinMaxLocationKernel::validate(&bytes, &result, &result, &places).error_description(), "two axes"));
    CHECK(mentions(MinMaxLocationKernel::validate(&floats, &result, &result, &places, &places).error_description(),
                   "a list for each"));
    CHECK(mentions(IntegralImageKernel::validate(&bytes, &bytes).error_description(), "output has type U8", "U32"));
}

TEST_CASE("a part that was left over does not reach a scheduled total") {
    const Tensor image = tensor_filled<uint8_t>({8, 12}, 1);
    std::int64_t sum = 0;
    SumKernel kernel;
    kernel.configure(&image, &sum);
    kernel.run(kernel.window().split_window(Window::DimY, 0, 3), {});
    CPPScheduler(2).schedule(&kernel, IScheduler::Hints(Window::DimY, IScheduler::StrategyHint::DYNAMIC, 4));
    CHECK(sum == 96);
}

TEST_CASE("an equalised image is valid where its input is") {
    Tensor image = tensor_of<uint8_t>({4}, {0, 10, 20, 255});
    image.info()->set_valid_region(ValidRegion(Coordinates(1), TensorShape(2U)));
    Tensor output = tensor_filled<uint8_t>({4}, 9);
    REQUIRE(EqualizeHistogramKernel::run_once(&image, &output));
    CHECK(values_of<uint8_t>(output) == std::vector<uint8_t>{9, 0, 255, 9});
    CHECK(output.info()->valid_region().start(0) == 1);
    CHECK(output.info()->valid_region().end(0) == 3);
}

TEST_CASE("the integral image of interleaved pixels sums each channel over x and y") {
    Tensor ones = tensor_filled<std::uint8_t>({3, 5, 4}, 1);
    ones.info()->set_data_layout(DataLayout::NHWC);
    Tensor sums;
    Function<IntegralImageKernel> integrate;
    integrate.configure(&ones, &sums);
    sums.allocator()->allocate();
    integrate.run();
    const std::vector values = values_of<std::uint32_t>(sums);
    CHECK(std::vector(values.end() - 4, values.end()) == std::vector{16U, 20U, 20U, 20U});
}
