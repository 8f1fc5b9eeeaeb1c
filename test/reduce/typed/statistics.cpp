#include "../../support/assigned.hpp"
#include "../reference.hpp"

using namespace test;
using std::uint16_t;
using std::uint8_t;
using weft::AxisSet;
using weft::View;
using enum weft::ReductionOperation;

namespace {

/// Finite ones, in any layout.
template <class T>
struct Numbers : Array {
    Numbers(Random& random, const Indices& lengths)
        : Array(random, lengths, kind_of<T>, random.one_in(2) ? Layouts::dense : Layouts::any) {
        Box(lengths).for_each([&](const Indices& at) {
            const T value = std::integral<T> ? random.value<T>()
                                             : static_cast<T>(static_cast<double>(random.between(-9000, 9000)) / 7);
            std::memcpy(address_of(at), &value, sizeof(T));
            values.push_back(value);
        });
    }

    std::vector<double> values;
};

} // namespace

TEST_CASE_TEMPLATE("masked statistics, products and bins, on any layout", T, std::int8_t, uint16_t, std::uint32_t,
                   float) {
    for_seeds(40, [](Random& random) {
        const Indices extents = random.shape(3, 20000);
        const Numbers<T> a(random, extents);
        const Numbers<uint8_t> mask(random, {random.one_in(3) ? 1 : extents[0], extents[1], extents[2]});
        const auto view = a.template view<const T, 3>();
        const auto selects = mask.template view<const uint8_t, 3>();
        std::vector<double> selected;
        long double products = 0;
        long double squares = 0;
        Box(extents).for_each([&](const Indices& at) {
            const long double value = a.template get<T>(at);
            selected.insert(selected.end(), mask.template get<uint8_t>(at) != 0 ? 1 : 0, static_cast<double>(value));
            products += mask.template get<uint8_t>(at) != 0 ? 3 * value : 0;
            squares += value * value;
        });
        CHECK(reference::are_close(weft::mean_stddev(view).value, reference::moments(a.values)));
        const long double slack = sizeof(T) == 4 ? 1e-13 : 0;
        CHECK(std::abs(weft::sum_of_squares(view).value - squares) <= slack * squares);
        CHECK(std::abs(weft::dot(view, weft::select(selects, T{3}, T{0})).value - products) <=
              slack * 1e3 * std::sqrt(squares));
        REQUIRE(bool(weft::min_max(view, selects).status) == !selected.empty());
        if (!selected.empty()) {
            CHECK(reference::are_close(weft::mean_stddev(view, selects).value, reference::moments(selected)));
            CHECK(weft::min_max(view, selects).value.min == std::ranges::min(selected));
            CHECK(weft::min_max(view, selects).value.max == std::ranges::max(selected));
        }
        std::vector<std::uint64_t> counts(random.pick<std::size_t>({1, 49, 300}), 77);
        REQUIRE(weft::histogram(view, counts, {-98, 196}));
        CHECK(counts == reference::histogram(a.values, counts.size(), {-98, 196}));
    });
}

TEST_CASE("a small spread of large values is kept, whatever the threads or the pitch") {
    const Index width = 1201;
    const Index height = 900;
    Random random(1);
    std::vector<float> dense(width * height);
    std::vector<uint8_t> bytes(dense.size());
    std::ranges::generate(dense, [&] { return 1e7F + static_cast<float>(random.between(0, 3)); });
    std::generate(bytes.begin() + 5000, bytes.end(), [&] { return static_cast<uint8_t>(random.between(0, 1)); });
    const View<const float, 2> image(dense.data(), {width, height});
    const View<const uint8_t, 2> mask(bytes.data(), {width, height});
    CHECK(reference::are_close(weft::mean_stddev(image).value, reference::moments({dense.begin(), dense.end()})));

    std::ranges::generate(dense, [&] { return static_cast<float>(random.between(-9000, 9000)) / 7; });
    std::vector<float> padded((width + 3) * height);
    const View<float, 2> region(padded.data(), {width, height}, weft::ElementStrides{1, width + 3});
    REQUIRE(weft::assign(region, image));
    Backwards executor;
    CHECK(weft::mean_stddev(region, mask, executor).value.stddev == weft::mean_stddev(image, mask).value.stddev);
    CHECK(weft::dot(region, image, executor).value == weft::sum_of_squares(image).value);
    std::vector<std::uint64_t> counts(100);
    REQUIRE(weft::histogram(region, counts, {-1000, 1000}, executor));
    CHECK(counts == reference::histogram({dense.begin(), dense.end()}, 100, {-1000, 1000}));
}

TEST_CASE("what a mask hides counts for nothing, and 16-bit floats are numbers") {
    const std::vector<float> values{NAN, 2, INFINITY, 4};
    const std::vector<uint8_t> mask{0, 9, 0, 1};
    const auto halves = weft::cast<weft::Float16>(view_of(values));
    CHECK(weft::mean_stddev(halves, view_of(mask)).value.mean == 3);
    CHECK(weft::mean_stddev(halves, view_of(mask)).value.stddev == 1);
    CHECK(weft::min_max(halves, view_of(mask)).value.max == 4);
    CHECK(weft::mean_stddev(weft::slice<0>(view_of(values), 2, 4)).value.mean == INFINITY);
    CHECK(mentions(weft::mean_stddev(halves, view_of(mask) & 0).status.error_description(),
                   "mean_stddev: ", "masked out"));
    CHECK(mentions(weft::min_max(halves, weft::slice<0>(view_of(mask), 0, 3)).status.error_description(),
                   "min_max: ", "(3)", "(4)"));
    std::vector<std::uint64_t> counts(2, 7);
    CHECK(mentions(weft::histogram(halves, counts, {3, 3}).error_description(), "histogram: ", "range"));
    CHECK(counts == std::vector<std::uint64_t>{7, 7});
    REQUIRE(weft::histogram(weft::slice<0>(halves, 0, 0), counts, {0, 1}));
    CHECK(counts == std::vector<std::uint64_t>{0, 0});
}

TEST_CASE_TEMPLATE("Otsu's threshold parts the values best", T, uint8_t, std::int16_t, float) {
    for_seeds(20, [](Random& random) {
        const Numbers<T> a(random, random.shape(2, 300));
        const auto [threshold, status] = weft::otsu_threshold(a.template view<const T, 2>());
        REQUIRE(status);
        CHECK(reference::is_otsu_threshold(a.values, threshold, std::integral<T> ? 1e-12 : 1e-4));
    });
    const std::vector<T> flat(9, 40);
    CHECK(weft::otsu_threshold(view_of(flat)).value == 40);
    CHECK(mentions(weft::otsu_threshold(weft::slice<0>(view_of(flat), 0, 0)).status.error_description(),
                   "otsu_threshold: ", "empty"));
}

TEST_CASE("several axes of an expression are reduced at once") {
    for_seeds(40, [](Random& random) {
        const Indices extents = random.shape(3, random.one_in(4) ? 400000 : 9000);
        const Array a = source_of<uint16_t>(random, extents);
        const auto view = a.view<const uint16_t, 3>();
        std::vector<Index> sums(static_cast<std::size_t>(extents[0]));
        std::vector<uint16_t> peaks(static_cast<std::size_t>(extents[1]));
        Box(extents).for_each([&](const Indices& at) {
            const auto inverse = static_cast<uint16_t>(~a.get<uint16_t>(at));
            sums[static_cast<std::size_t>(at[0])] += inverse;
            peaks[static_cast<std::size_t>(at[1])] = std::max(peaks[static_cast<std::size_t>(at[1])], inverse);
        });
        check_assigned<Index, 3>(random, {extents[0], 1, 1}, weft::reduce<AxisSet{1, 2}, SUM, Index>(~view),
                                 [&](const Indices& at) { return sums[static_cast<std::size_t>(at[0])]; });
        check_assigned<uint16_t, 3>(
            random, extents, weft::reduce<AxisSet{0, 2}, MAX>(~view) ^ view, [&](const Indices& at) {
                return static_cast<uint16_t>(peaks[static_cast<std::size_t>(at[1])] ^ a.get<uint16_t>(at));
            });
    });
}

TEST_CASE("connected components of an expression, in any layout") {
    for_seeds(60, [](Random& random, std::uint64_t seed) {
        const Indices extents = seed == 0 ? Indices{1500, 800} : random.shape(2, 20000);
        const Array noise = source_of<uint16_t>(random, extents);
        const auto level = static_cast<uint16_t>(seed == 0 ? 64000 : random.between(0, 65535));
        const auto connectivity = seed % 2 == 0 ? weft::Connectivity::four : weft::Connectivity::eight;
        const reference::Labelled expected(
            extents, [&](const Indices& at) { return noise.get<uint16_t>(at) > level; }, connectivity);
        const Array labels = source_of<std::int32_t>(random, extents);
        const Expectation labelled(labels, Box(extents), [&](const Indices& at, std::byte* element) {
            const std::int32_t label = expected.label_at(at);
            std::memcpy(element, &label, sizeof(label));
        });
        std::vector<weft::ConnectedComponent> listed(expected.components.size());
        const auto view = noise.view<const uint16_t, 2>();
        Backwards executor;
        CHECK(weft::label_components(labels.view<std::int32_t, 2>(), view - level, listed, connectivity, executor)
                  .value == listed.size());
        CHECK(listed == expected.components);
        CHECK(labelled.is_met());
        CHECK(weft::connected_components(view > level, {}, connectivity).value == listed.size());
    });
    std::vector<std::int32_t> labels(6, 7);
    const View<std::int32_t, 2> wide(labels.data(), {3, 2});
    CHECK(mentions(weft::label_components(wide, weft::transpose(wide)).status.error_description(),
                   "label_components: ", "(3,2)", "(2,3)"));
    CHECK(labels == std::vector(6, 7));
    CHECK(weft::label_components(wide, wide).value == 1);
    CHECK(labels == std::vector(6, 1));
}

TEST_CASE("non_zero_indices lists an expression's elements in order, and counts those that do not fit") {
    std::vector<int> numbers(std::size_t{700} * 500);
    std::iota(numbers.begin(), numbers.end(), 0);
    const weft::View<int, 2> image(numbers.data(), {700, 500});
    std::array<std::int64_t, 8> list{};
    const weft::View<std::int64_t, 2> indices(list.data(), {2, 4});
    const auto found = weft::non_zero_indices(indices, (image & 0xFFFF) == 5);
    CHECK((found.status && found.value == 6));
    CHECK(list == std::array<std::int64_t, 8>{5, 0, 441, 93, 177, 187, 613, 280});
    CHECK(weft::non_zero_indices(indices, weft::slice<0>(image, 0, 0)).value == 0);
    CHECK(mentions(weft::non_zero_indices(weft::transpose(indices), image).status.error_description(), "2 axes"));
    CHECK(mentions(weft::non_zero_indices(weft::slice<0>(image, 0, 2), image).status.error_description(), "overlaps"));
}
