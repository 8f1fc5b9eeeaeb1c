#include "../support/assigned.hpp"

using namespace test;
using std::uint8_t;
using weft::View;
using enum weft::ReductionOperation;

namespace {

/// Runs tasks last to first.
struct Backwards {
    static std::size_t num_threads() { return 3; }
    static void parallel_for(std::size_t count, weft::TaskRef task) {
        while (count-- > 0) {
            task(count);
        }
    }
};

} // namespace

TEST_CASE_TEMPLATE("sums, counts, extremes and their places, on any layout", T, std::int8_t, std::uint16_t,
                   std::int32_t) {
    for_seeds(60, [](Random& random) {
        const Indices extents = random.shape(3, 20000);
        Array array = source_of<T>(random, extents);
        array.fill<T>(random);
        std::vector<Index> values;
        Box(extents).for_each([&](const Indices& at) { values.push_back(array.get<T>(at)); });
        const auto view = array.view<const T, 3>();
        CHECK(weft::sum(view).value == std::accumulate(values.begin(), values.end(), Index{0}));
        CHECK(std::cmp_equal(weft::count_nonzero(view).value, std::ssize(values) - std::ranges::count(values, 0)));
        const auto [least, most] = weft::min_max(view).value;
        CHECK(least == std::ranges::min(values));
        CHECK(most == std::ranges::max(values));

        std::vector<Index> places;
        REQUIRE(weft::locate(view, most, [&, wanted = most](const std::array<Index, 3>& at) {
            CHECK(array.get<T>({at[0], at[1], at[2]}) == wanted);
            places.push_back(at[0] + extents[0] * (at[1] + extents[1] * at[2]));
        }));
        CHECK(std::ssize(places) == std::ranges::count(values, Index{most}));
        CHECK(std::ranges::adjacent_find(places, std::greater_equal()) == places.end());
    });
}

TEST_CASE("an executor changes no bit of a float sum, and extremes skip NaN") {
    std::vector<float> values(1300000);
    std::ranges::generate(
        values, [random = Random(1)]() mutable { return static_cast<float>(random.between(-1000, 3000)) / 7; });
    Backwards executor;
    const double total = weft::sum(view_of(values)).value;
    CHECK(total == doctest::Approx(std::accumulate(values.begin(), values.end(), 0.0)).epsilon(1e-12));
    CHECK(weft::sum(view_of(values), executor).value == total);

    values = {NAN, 2, -INFINITY, NAN};
    CHECK(weft::min_max(view_of(values)).value.min == -INFINITY);
    CHECK(weft::min_max(view_of(values)).value.max == 2);
    values = {NAN};
    CHECK(std::isnan(weft::min_max(view_of(values)).value.max));
}

TEST_CASE("mean, histogram, equalisation and the integral take expressions") {
    const std::vector<uint8_t> ramp{0, 1, 2, 3, 4, 5};
    const auto counted = View<const uint8_t, 2>(ramp.data(), {3, 2}) + 1;
    CHECK(weft::mean_stddev(counted).value.mean == 3.5);
    CHECK(weft::mean_stddev(counted).value.stddev == doctest::Approx(std::sqrt(35.0 / 12)));
    const weft::Histogram counts = weft::histogram(counted).value;
    CHECK(weft::cumulative(counts)[4] == 4);
    std::array<uint8_t, 6> spread{};
    REQUIRE(
        weft::assign(View<uint8_t, 2>(spread.data(), {3, 2}), weft::lookup(counted, weft::equalization_table(counts))));
    CHECK(spread == std::array<uint8_t, 6>{0, 51, 102, 153, 204, 255});
    std::array<std::uint32_t, 6> sums{};
    REQUIRE(weft::assign(View<std::uint32_t, 2>(sums.data(), {3, 2}), weft::integral(counted)));
    CHECK(sums == std::array<std::uint32_t, 6>{1, 3, 6, 5, 12, 21});
}

TEST_CASE("an axis reduction takes an expression, and broadcasts back") {
    for_seeds(60, [](Random& random) {
        const Indices extents = random.shape(2, 20000);
        const Array bytes = source_of<uint8_t>(random, extents);
        const auto view = bytes.view<const uint8_t, 2>();
        std::vector<int> sums(static_cast<std::size_t>(extents[1]));
        std::vector<uint8_t> peaks(static_cast<std::size_t>(extents[0]));
        Box(extents).for_each([&](const Indices& at) {
            sums[static_cast<std::size_t>(at[1])] += 255 - bytes.get<uint8_t>(at);
            peaks[static_cast<std::size_t>(at[0])] =
                std::max(peaks[static_cast<std::size_t>(at[0])], bytes.get<uint8_t>(at));
        });
        check_assigned<std::int32_t, 2>(random, {1, extents[1]}, weft::reduce<0, SUM>(~view),
                                        [&](const Indices& at) { return sums[static_cast<std::size_t>(at[1])]; });
        check_assigned<uint8_t, 2>(random, extents, weft::reduce<1, MAX>(view) - view, [&](const Indices& at) {
            return static_cast<uint8_t>(peaks[static_cast<std::size_t>(at[0])] - bytes.get<uint8_t>(at));
        });
    });
    const std::vector<float> scores{1, 5, NAN, 5};
    std::vector<std::int32_t> best(1);
    REQUIRE(weft::assign(view_of(best), weft::reduce<0, ARG_IDX_MAX>(view_of(scores))));
    CHECK(best[0] == 1);
}

TEST_CASE("a reduction of a bad or empty operand says so") {
    const std::vector<uint8_t> bytes(4);
    const auto none = weft::slice<0>(view_of(bytes), 0, 0);
    CHECK(mentions(weft::sum(weft::slice<0>(view_of(bytes), 0, 5)).status.error_description(), "sum: ", "up to 5"));
    CHECK(mentions(weft::histogram(View<const uint8_t, 1>(nullptr, {3})).status.error_description(),
                   "histogram: ", "null"));
    CHECK(mentions(weft::min_max(none).status.error_description(), "min_max: ", "at least one"));
    CHECK(weft::sum(none).status);
    std::vector<uint8_t> result(1);
    CHECK(mentions(weft::assign(view_of(result), weft::reduce<0, MAX>(none)).error_description(), "0 elements"));
}

TEST_CASE("a float sum does not depend on the rows' pitch") {
    for (const Index width : {5, 77, 4099}) {
        std::vector<float> padded(static_cast<std::size_t>(width + 3) * 9);
        std::ranges::generate(padded, [random = Random(2)]() mutable {
            return std::ldexp(static_cast<float>(random.between(-999, 999)), static_cast<int>(random.between(-40, 40)));
        });
        const View<const float, 2> region(padded.data(), {width, 9}, weft::ElementStrides{1, width + 3});
        std::vector<float> dense;
        Box({width, 9}).for_each([&](const Indices& at) { dense.push_back(region(at[0], at[1])); });
        CHECK(weft::sum(region).value == weft::sum(View<const float, 2>(dense.data(), {width, 9})).value);
    }
}

TEST_CASE("arg-min and arg-max prefer an infinity to NaN") {
    for (const std::size_t length : {2U, 33U, 100U}) {
        std::vector<float> scores(length, NAN);
        std::vector<std::int32_t> best(1, -1);
        REQUIRE(weft::assign(view_of(best), weft::reduce<0, ARG_IDX_MAX>(view_of(scores))));
        CHECK(best[0] == 0);
        scores.back() = -INFINITY;
        REQUIRE(weft::assign(view_of(best), weft::reduce<0, ARG_IDX_MAX>(view_of(scores))));
        CHECK(std::cmp_equal(best[0], length - 1));
        scores.back() = INFINITY;
        REQUIRE(weft::assign(view_of(best), weft::reduce<0, ARG_IDX_MIN>(view_of(scores))));
        CHECK(std::cmp_equal(best[0], length - 1));
    }
}

TEST_CASE("a reduction that broadcasts is computed once") {
    const Index side = 1024;
    std::vector<uint8_t> bytes(side * side, 3);
    std::vector<uint8_t> result(bytes.size(), 1);
    const View<const uint8_t, 2> image(bytes.data(), {side, side});
    Index elements = 0;
    REQUIRE(weft::assign(View<uint8_t, 2>(result.data(), {side, side}),
                         weft::reduce<1, MAX>(counting(image, elements)) - image));
    CHECK(elements < 2 * side * side);
    CHECK(std::ranges::count(result, 0) == side * side);
}
