// The whole-image kernels on every number type, with masks.
#include "../property/trial.hpp"
#include "../support/allocations.hpp"
#include "../support/reference.hpp"
#include "../support/values.hpp"
#include "reference.hpp"

using namespace test;
using namespace weft;
using enum DataType;

namespace {

/// Finite numbers of any size in a random layout.
struct Drawn : ArrayTensor {
    Drawn(Random& random, const Indices& lengths, DataType type, std::size_t channels)
        : ArrayTensor(random, lengths, type, channels, random.one_in(2) ? Layouts::dense : Layouts::forward) {
        const auto centre = random.pick<double>({0, 0, 3000});
        Box(lengths).for_each([&](const Indices& at) {
            for (std::size_t k = 0; k < channels && is_float(type); ++k) {
                store(type, centre + static_cast<double>(random.between(-9000, 9000)) / 64,
                      address_of(at) + k * data_size_from_type(type));
            }
        });
    }

    /// Of each channel at each place of `whole`, to which it broadcasts.
    std::vector<double> values(const Indices& whole, std::size_t channels) const {
        const DataType type = info()->data_type();
        std::vector<double> all;
        Box(whole).for_each([&](const Indices& at) {
            for (std::size_t k = 0; k < channels; ++k) {
                all.push_back(load(type, address_of(at) + k % info()->num_channels() * data_size_from_type(type)));
            }
        });
        return all;
    }
};

Indices with_some_ones(Random& random, Indices extents) {
    std::ranges::replace_if(extents, [&](Index /*extent*/) { return random.one_in(6); }, 1);
    return extents;
}

/// Twice, through threads where it can be split, and with no allocation where not.
template <class Kernel, class... Arguments>
void run_twice(const Arguments&... arguments) {
    static CPPScheduler scheduler(2);
    Kernel kernel;
    kernel.configure(arguments...);
    REQUIRE(allocations_in([&] { kernel.run(kernel.window(), {}); }) == 0);
    scheduler.schedule(&kernel, IScheduler::Hints(Window::DimY, IScheduler::StrategyHint::DYNAMIC, 4));
}

void check_sums(Random& random) {
    const DataType type = random.pick(number_types());
    const Indices extents = random.shape(3, 9000);
    const auto channels = random.pick<std::size_t>({1, 1, 3});
    const Drawn a(random, extents, type, channels);
    const Drawn b(random, with_some_ones(random, extents), type, channels);
    const std::vector x = a.values(extents, channels);
    const std::vector y = b.values(extents, channels);
    const auto products = [](const std::vector<double>& one, const std::vector<double>& other) {
        return static_cast<double>(std::inner_product(one.begin(), one.end(), other.begin(), 0.0L, std::plus(),
                                                      [](long double u, long double v) { return u * v; }));
    };
    std::array<double, 3> sums{};
    std::uint64_t non_zeros = 0;
    run_twice<SumKernel>(&a, sums.data());
    run_twice<DotKernel>(&a, &b, &sums[1]);
    run_twice<SumOfSquaresKernel>(&a, &sums[2]);
    run_twice<CountNonZeroKernel>(&a, &non_zeros);
    // The floats drawn are multiples of 1/64, so only products of 32 bits round.
    const double slack = type == S32 || type == U32 ? 1e-14 : 0;
    CHECK(sums[0] == std::accumulate(x.begin(), x.end(), 0.0));
    CHECK(std::abs(sums[1] - products(x, y)) <= slack * std::sqrt(products(x, x) * products(y, y)));
    CHECK(std::abs(sums[2] - products(x, x)) <= slack * products(x, x));
    CHECK(std::cmp_equal(non_zeros, std::ssize(x) - std::ranges::count(x, 0)));
}

void check_masked(Random& random) {
    const Indices extents = random.shape(3, random.one_in(8) ? 40000 : 2000);
    const auto channels = random.pick<std::size_t>({1, 1, 3});
    const Drawn image(random, extents, random.pick(number_types()), channels);
    const Drawn mask(random, with_some_ones(random, extents), U8, 1);
    const auto rarity = random.pick<Index>({1, 2, 2, 5000});
    for (std::byte& byte : mask.bytes()) {
        byte = random.one_in(rarity) ? byte | std::byte{2} : std::byte{0};
    }
    const ITensor* const given = random.one_in(4) ? nullptr : &mask;
    std::vector values = image.values(extents, channels);
    const std::vector selects = mask.values(extents, channels);
    std::vector<double> selected;
    for (std::size_t k = 0; k < values.size(); ++k) {
        selected.insert(selected.end(), given == nullptr || selects[k] != 0 ? 1 : 0, values[k]);
    }
    MeanStdDev moments{-1, -1};
    Extremes<double> range{-1, -1};
    if (selected.empty()) {
        CHECK(mentions(MeanStdDevKernel::run_once(&image, &moments.mean, nullptr, given).error_description(),
                       "mask selects none"));
        CHECK(mentions(MinMaxKernel::run_once(&image, &range.min, &range.max, given).error_description(),
                       "mask selects none"));
        CHECK((moments.mean == -1 && range.min == -1));
        return;
    }
    run_twice<MeanStdDevKernel>(&image, &moments.mean, &moments.stddev, given);
    run_twice<MinMaxKernel>(&image, &range.min, &range.max, given);
    CHECK(reference::are_close(moments, reference::moments(selected)));
    CHECK(range.min == std::ranges::min(selected));
    CHECK(range.max == std::ranges::max(selected));
}

void check_bins(Random& random) {
    const Indices extents = random.shape(3, 400);
    const Drawn image(random, extents, random.pick(number_types()), 1);
    const std::vector values = image.values(extents, 1);
    const auto [low, high] = std::ranges::minmax({random.pick(values), random.pick(values), random.pick(values)});
    const ValueRange range{low, high + (low == high || random.one_in(2) ? 49 : 0)};
    const auto one_each = static_cast<std::size_t>(std::clamp(range.high - range.low, 1.0, 70000.0));
    std::vector<std::uint64_t> counts(random.pick<std::size_t>({1, 7, 49, 256, 4096, one_each, one_each}), 77);
    run_twice<HistogramKernel>(&image, std::span(counts), range);
    double threshold = 0;
    run_twice<OtsuThresholdKernel>(&image, &threshold);
    const DataType type = image.info()->data_type();
    CHECK(reference::is_otsu_threshold(values, threshold, is_float(type) || highest(type) > 65535 ? 1e-4 : 1e-12));
    CHECK(counts == reference::histogram(values, counts.size(), range));
}

void check_components(Random& random) {
    const Indices extents = random.one_in(20) ? Indices{13000, 2} : random.shape(2, 3000);
    const DataType type = random.pick(number_types());
    const Drawn image(random, extents, type, 1);
    const Index percent = random.between(0, 100);
    Box(extents).for_each([&](const Indices& at) {
        if (random.between(1, 100) > percent) {
            store(type, random.one_in(2) ? 0.0 : -0.0, image.address_of(at));
        }
    });
    const auto connectivity = property::any_of<Connectivity>(random, 2);
    const reference::Labelled expected(
        extents, [&](const Indices& at) { return load(type, image.address_of(at)) != 0; }, connectivity);
    ArrayTensor labels(random, extents, random.pick<DataType>({S32, U32}), 1,
                       random.one_in(2) ? Layouts::dense : Layouts::forward);
    const bool has_labels = !random.one_in(4);
    const Expectation labelled(
        labels, Box(has_labels ? extents : Indices{0, 0}),
        [&](const Indices& at, std::byte* element) { store(S32, expected.label_at(at), element); });
    std::vector<ConnectedComponent> listed(random.pick<std::size_t>({0, 3, 20000}));
    std::size_t found = 77;
    run_twice<ConnectedComponentsKernel>(&image, std::span(listed), &found, connectivity,
                                         has_labels ? &labels : nullptr);
    REQUIRE(found == expected.components.size());
    std::vector wanted = expected.components;
    wanted.resize(listed.size());
    CHECK(listed == wanted);
    CHECK(labelled.is_met());
}

const property::Entrant sum_trials("sums and products", check_sums);
const property::Entrant mask_trials("masked statistics", check_masked);
const property::Entrant bin_trials("bins and Otsu's threshold", check_bins);
const property::Entrant component_trials("connected components", check_components);

} // namespace

TEST_CASE("sums, dot products and counts of any number") { for_seeds(200, check_sums); }
TEST_CASE("means, deviations and extremes of any number, under any mask") { for_seeds(300, check_masked); }
TEST_CASE("histograms and Otsu's threshold of any number") { for_seeds(150, check_bins); }
TEST_CASE("connected components of any number") { for_seeds(150, check_components); }

TEST_CASE("products of the largest integers are exact") {
    const auto squares_of = []<class T>(T value) {
        const Tensor flat = tensor_filled<T>({1'000'003}, value);
        std::int64_t sum = 0;
        REQUIRE(SumOfSquaresKernel::run_once(&flat, &sum));
        CHECK(sum == Index{1'000'003} * value * value);
    };
    squares_of(std::uint8_t{255});
    squares_of(std::int8_t{-128});
    squares_of(std::uint16_t{65535});
    squares_of(std::int16_t{-32768});
}

TEST_CASE("extremes of any number have their places") {
    for (const DataType type : number_types()) {
        Random random(1);
        const Indices extents{1500, 3};
        const Drawn image(random, extents, type, 1);
        const std::vector values = image.values(extents, 1);
        std::array<Bits, 2> range{};
        std::uint32_t count = 0;
        Coordinates2DArray places(1);
        run_twice<MinMaxLocationKernel>(&image, range.data(), &range[1], nullptr, &places, nullptr, &count);
        const double most = std::ranges::max(values);
        CHECK(range[1] == bits_of(is_float(type) ? F32 : type, most));
        CHECK(count == std::ranges::count(values, most));
        CHECK(load(type, image.address_of({places.at(0).x, places.at(0).y})) == most);
    }
}

TEST_CASE("components are those of the valid region") {
    Tensor image = tensor_of<std::uint8_t>({5, 3}, {9, 9, 9, 9, 9, 9, 1, 0, 1, 1, 9, 9, 9, 9, 9});
    Tensor labels = tensor_filled({5, 3}, 7);
    std::vector<ConnectedComponent> listed(2);
    std::size_t found = 0;
    ConnectedComponentsKernel kernel;
    kernel.configure(&image, listed, &found, Connectivity::eight, &labels);
    image.info()->set_valid_region({{1, 1}, {4, 1}});
    kernel.run(kernel.window(), {});
    CHECK(found == 2);
    CHECK(listed[1] == ConnectedComponent{3, 1, 2, 1, 2, 3.5, 1});
    CHECK(values_of<int>(labels) == std::vector{7, 7, 7, 7, 7, 7, 1, 0, 2, 2, 7, 7, 7, 7, 7});
    CHECK(calculate_max_window(*labels.info()) == calculate_max_window(*image.info()));
}

TEST_CASE("an image without pixels has no components, and empty bins") {
    Tensor none;
    none.allocator()->init(TensorInfo(TensorShape(5, 0), 1, U16));
    Tensor labels;
    std::size_t found = 7;
    REQUIRE(ConnectedComponentsKernel::run_once(&none, {}, &found, Connectivity::four, &labels));
    CHECK(found == 0);
    std::vector<std::uint64_t> counts(2, 7);
    REQUIRE(HistogramKernel::run_once(&none, counts, {0, 1}));
    CHECK(counts == std::vector<std::uint64_t>(2));
}

TEST_CASE("bad ranges, masks, results and images are refused") {
    const TensorInfo floats({4, 4}, 1, F32);
    std::vector<std::uint64_t> counts(4);
    for (const ValueRange range : {ValueRange{1, 1}, {2, 1}, {NAN, 1}, {0, INFINITY}, {-1e308, 1e308}}) {
        CHECK(mentions(HistogramKernel::validate(&floats, counts, range).error_description(), "HistogramKernel",
                       "range"));
    }
    CHECK(mentions(HistogramKernel::validate(&floats, {}, {0, 1}).error_description(), "0 bins"));
    double result = 0;
    const TensorInfo narrow({3, 4}, 1, U8);
    CHECK(mentions(MinMaxKernel::validate(&floats, &result, &result, &narrow).error_description(),
                   "mask has shape (3,4)"));
    CHECK(mentions(MeanStdDevKernel::validate(&floats, &result, &result, &floats).error_description(), "mask", "U8"));
    CHECK(mentions(DotKernel::validate(&floats, &narrow, &result).error_description(), "input2", "F32"));
    std::int64_t whole = 0;
    CHECK(mentions(SumKernel::validate(&floats, &whole).error_description(), "wanted a double"));
    const Tensor endless = tensor_of<float>({2}, {1, INFINITY});
    CHECK(mentions(OtsuThresholdKernel::run_once(&endless, &result).error_description(), "finite"));
    CHECK(result == 0);
    std::size_t found = 0;
    const auto refusal = [&](const TensorInfo& image, Connectivity connectivity, const ITensorInfo* labels) {
        return ConnectedComponentsKernel::validate(&image, {}, &found, connectivity, labels).error_description();
    };
    CHECK(mentions(refusal({{8, 8, 2}, 1, U8}, Connectivity::four, nullptr), "two axes"));
    CHECK(mentions(refusal({{65536, 32768}, 1, U8}, Connectivity::four, nullptr), "2^31"));
    CHECK(mentions(refusal(floats, unlisted<Connectivity>(), nullptr), "connectivity is 99"));
    CHECK(mentions(refusal(floats, Connectivity::four, &floats), "labels", "S32"));
}
