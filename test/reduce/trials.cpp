// The kernels whose results depend on a whole image.
#include "../property/trial.hpp"
#include "../support/values.hpp"
#include "reference.hpp"

using namespace test;
using namespace test::scenario;
using namespace weft;
using enum DataType;

namespace {

using Values = std::vector<double>;

TensorInfo draw_image(Random& random, const std::vector<DataType>& likely, std::size_t channels = 1) {
    const Indices extents =
        random.shape(static_cast<std::size_t>(random.between(1, 4)), random.one_in(30) ? 5000 : 300);
    return {shape_of(extents), channels, property::type_among(random, likely)};
}

Values values_in(const MovableTensor& image) {
    const DataType type = image.info()->data_type();
    Values values;
    Box(image.array().extents()).for_each([&](const Indices& at) {
        for (std::size_t channel = 0; channel < image.info()->num_channels(); ++channel) {
            values.push_back(load(type, image.array().address_of(at) + channel * data_size_from_type(type)));
        }
    });
    return values;
}

/// `call` writes to `results`.
template <class Results>
property::Trial totals(const Call& call, const TensorInfo& image, const std::shared_ptr<Results>& results,
                       const std::function<Results(const Values&)>& expected) {
    property::Trial trial({call, {image}, bytes_of({1}), [](const auto&... /*nothing to write*/) {}});
    trial.window = Box(extents_of(image));
    // Sums of these are exact in any order.
    trial.draw_value = [](Random& dice, DataType type) {
        return is_float(type) ? static_cast<double>(dice.between(-40, 40)) : value_of(type, dice.value<Bits>());
    };
    trial.has_results = [=, untouched = *results](const scenario::Tensors& inputs, bool has_run) {
        return *results == (has_run ? expected(values_in(*inputs[0])) : untouched);
    };
    return trial;
}

/// Counts into a vector.
struct Bins : IDistribution1D {
    Bins(std::size_t bins, std::int32_t first, std::uint32_t count) : IDistribution1D(bins, first, count) {}
    std::uint32_t* buffer() const override { return counts->data(); }

    std::shared_ptr<std::vector<std::uint32_t>> counts = std::make_shared<std::vector<std::uint32_t>>(num_bins(), 77);
};

property::Trial draw_histogram(Random& random, const TensorInfo& image) {
    const Index offset = random.between(-5, 200);
    const Index range = random.between(1, 270);
    const auto bins = std::make_shared<Bins>(random.between(0, range + 2), static_cast<std::int32_t>(offset),
                                             static_cast<std::uint32_t>(range));
    return totals<std::vector<std::uint32_t>>(
        call<HistogramKernel>(In{}, bins.get()), image, bins->counts, [=](const Values& values) {
            const auto low = static_cast<double>(offset);
            const std::vector counts =
                reference::histogram(values, bins->num_bins(), {low, low + static_cast<double>(range)});
            return std::vector<std::uint32_t>(counts.begin(), counts.end());
        });
}

/// The kernel reads the bins, and no pixel.
property::Trial draw_cumulative(Random& random) {
    const auto count = [&] { return random.one_in(12) ? 255U : 256U; };
    const auto bins = std::make_shared<Bins>(count(), 0, 256);
    const auto sums = std::make_shared<Bins>(count(), 0, 256);
    const auto table = std::make_shared<Lut>(count(), U8);
    std::ranges::generate(*bins->counts, [&] { return static_cast<std::uint32_t>(random.between(0, 5000)); });
    return totals<std::vector<std::uint32_t>>(
        call<CumulativeDistributionKernel>(In{}, bins.get(), sums.get(), table.get()), draw_image(random, {U8}),
        sums->counts, [bins, sums, table](const Values& /*pixels*/) {
            std::vector<std::uint32_t> below(bins->num_bins());
            std::partial_sum(bins->counts->begin(), bins->counts->end(), below.begin());
            return below;
        });
}

property::Trial draw_totals(Random& random, int kernel) {
    using Pair = std::array<std::int32_t, 2>;
    const auto channels = random.pick<std::size_t>({1, 1, 3});
    const TensorInfo image = draw_image(random, integer_types({U8}), channels);
    const auto sum = std::make_shared<std::int64_t>(-1);
    const auto count = std::make_shared<std::uint64_t>(77777);
    const auto mean = std::make_shared<float>(-1);
    const auto range = std::make_shared<Pair>(Pair{1, 0});
    const auto sum_of = [](const Values& values) { return std::reduce(values.begin(), values.end()); };
    switch (kernel) {
    case 0:
        return totals<std::int64_t>(call<SumKernel>(In{}, sum.get()), image, sum,
                                    [=](const Values& values) { return static_cast<std::int64_t>(sum_of(values)); });
    case 1:
        return totals<std::uint64_t>(
            call<CountNonZeroKernel>(In{}, count.get()), image, count, [](const Values& values) {
                return static_cast<std::uint64_t>(std::ssize(values) - std::ranges::count(values, 0));
            });
    case 2:
        return totals<float>(call<MeanStdDevKernel>(In{}, mean.get()), image, mean, [=](const Values& values) {
            return static_cast<float>(sum_of(values) / static_cast<double>(values.size()));
        });
    case 3: return draw_histogram(random, image);
    default:
        return totals<Pair>(call<MinMaxLocationKernel>(In{}, range->data(), &range->back()), image, range,
                            [type = image.data_type()](const Values& values) {
                                const auto extreme = [&](double (*of_two)(double, double)) {
                                    return static_cast<std::int32_t>(
                                        bits_of(is_float(type) ? F32 : type,
                                                std::accumulate(values.begin(), values.end(), double{NAN}, of_two)));
                                };
                                return Pair{extreme(std::fmin), extreme(std::fmax)};
                            });
    }
}

property::Trial draw_integral(Random& random) {
    const TensorInfo image = draw_image(random, {U8});
    const auto sum_up_to = [](const scenario::Tensors& inputs, const Indices& at, std::byte* element) {
        std::uint32_t sum = 0;
        for (Indices place = at; place[1] >= 0; --place[1]) {
            const auto* const row = reinterpret_cast<const std::uint8_t*>(inputs[0]->array().address_of(place));
            for (Index x = 0; x <= at[0]; ++x) {
                sum += row[-x * inputs[0]->array().strides()[0]];
            }
        }
        std::memcpy(element, &sum, sizeof(sum));
    };
    return Scenario{call<IntegralImageKernel>(In{}, Out{}),
                    {image},
                    {image.tensor_shape(), 1, property::type_among(random, {U32})},
                    sum_up_to};
}

property::Trial draw_equalization(Random& random) {
    const TensorInfo image = draw_image(random, {U8});
    const auto equalize = [sorted = Values()](const scenario::Tensors& inputs, const Indices& at,
                                              std::byte* element) mutable {
        if (sorted.empty()) {
            sorted = values_in(*inputs[0]);
            std::ranges::sort(sorted);
        }
        const auto value = inputs[0]->array().get<std::uint8_t>(at);
        const auto above_least = std::ranges::upper_bound(sorted, sorted.front());
        const float share = static_cast<float>(std::ranges::upper_bound(sorted, value) - above_least) /
                            static_cast<float>(sorted.end() - above_least);
        store(U8, above_least == sorted.end() ? static_cast<float>(value) : std::round(share * 255), element);
    };
    return Scenario{call<EqualizeHistogramKernel>(In{}, Out{}), {image}, image, equalize};
}

const property::Entrant total_kernels("totals", 5, draw_totals);
const property::Entrant cumulations("cumulative distribution", draw_cumulative);
const property::Entrant integrals("integral image", draw_integral);
const property::Entrant equalizations("equalisation", draw_equalization);

} // namespace
