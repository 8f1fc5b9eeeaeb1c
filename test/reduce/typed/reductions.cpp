#include "../../support/assigned.hpp"

using namespace test;
using std::uint8_t;
using weft::View;
using enum weft::ReductionOperation;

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
    CHECK(best[0] == 2);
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

TEST_CASE("an extreme and its index agree: the first NaN wins") {
    for (const std::size_t length : {4U, 33U, 100U}) {
        std::vector<float> scores(length, -INFINITY);
        std::vector<std::int32_t> best(1, -1);
        REQUIRE(weft::assign(view_of(best), weft::reduce<0, ARG_IDX_MAX>(view_of(scores))));
        CHECK(best[0] == 0);
        scores[1] = INFINITY;
        scores[2] = scores.back() = NAN;
        REQUIRE(weft::assign(view_of(best), weft::reduce<0, ARG_IDX_MAX>(view_of(scores))));
        CHECK(best[0] == 2);
        REQUIRE(weft::assign(view_of(best), weft::reduce<0, ARG_IDX_MIN>(view_of(scores))));
        CHECK(best[0] == 2);
        std::size_t found = 0;
        REQUIRE(weft::locate(view_of(scores), NAN, [&](const auto& /*at*/) { ++found; }));
        CHECK(found == 2);
    }
}

TEST_CASE("long sums neither drift nor wrap") {
    const std::vector<float> flat(3, 200.1F);
    std::vector<float> means(3);
    const auto column = View<const float, 2>(flat.data(), {3, 300000}, weft::ElementStrides{1, 0});
    REQUIRE(weft::assign(View<float, 2>(means.data(), {3, 1}), weft::reduce<1, MEAN_SUM>(column)));
    CHECK(means[2] == doctest::Approx(200.1F).epsilon(1e-6));

    const std::vector<uint8_t> bytes(12'000'000, 200);
    std::vector<std::int64_t> exact(1);
    std::vector<std::int32_t> saturated(1);
    std::vector<uint8_t> mean(1);
    REQUIRE(weft::assign(view_of(exact), weft::reduce<0, SUM, std::int64_t>(view_of(bytes))));
    REQUIRE(weft::assign(view_of(saturated), weft::reduce<0, SUM>(view_of(bytes))));
    REQUIRE(weft::assign(view_of(mean), weft::reduce<0, MEAN_SUM>(view_of(bytes))));
    CHECK(exact[0] == 2'400'000'000);
    CHECK(saturated[0] == INT32_MAX);
    CHECK(mean[0] == 200);
    REQUIRE(weft::assign(view_of(saturated), weft::reduce<0, SUM>(weft::slice<0>(view_of(bytes), 0, 0))));
    CHECK(saturated[0] == 0);
}

TEST_CASE("an integral image follows the layout") {
    const std::vector<uint8_t> ones(60, 1);
    std::vector<std::uint32_t> sums(60);
    const auto last_of = [&]<weft::DataLayout Layout>(const weft::Extents<3>& shape) {
        REQUIRE(weft::assign(View<std::uint32_t, 3>(sums.data(), shape),
                             weft::integral<Layout>(View<const uint8_t, 3>(ones.data(), shape))));
        return std::vector(sums.end() - 3, sums.end());
    };
    using enum weft::DataLayout;
    CHECK(last_of.operator()<UNKNOWN>({3, 5, 4}) == std::vector{20U, 20U, 20U});
    CHECK(last_of.operator()<NCHW>({3, 5, 4}) == std::vector{5U, 10U, 15U});
    CHECK(last_of.operator()<UNKNOWN>({5, 4, 3}) == std::vector{12U, 16U, 20U});
    CHECK(last_of.operator()<NHWC>({5, 4, 3}) == std::vector{12U, 12U, 12U});
}

TEST_CASE("box sums are exact, also where the integral image has wrapped") {
    const Index side = 4200;
    const uint8_t white = 255;
    std::vector<std::uint32_t> memory(side * side);
    const View<std::uint32_t, 2> sums(memory.data(), {side, side});
    REQUIRE(weft::assign(sums, weft::integral(View<const uint8_t, 2>(&white, {side, side}, weft::ByteStrides{0, 0}))));
    CHECK(weft::box_sum(sums, {0, 0}, {side, side}).value == 255 * side * side);
    CHECK(weft::box_sum(sums, {4000, 4100}, {200, 100}).value == 255 * 200 * 100);
    CHECK(mentions(weft::box_sum(sums, {4000, 0}, {201, 1}).status.error_description(), "box_sum: ", "4201"));

    for_seeds(20, [&](Random& random) {
        const Indices extents = random.shape(2, 900);
        const Array image = source_of<uint8_t>(random, extents);
        const auto part = weft::crop(sums, {0, 0}, {extents[0], extents[1]});
        REQUIRE(weft::assign(part, weft::integral(image.view<const uint8_t, 2>())));
        const weft::Extents<2> size{random.between(1, extents[0]), random.between(1, extents[1])};
        check_assigned<std::uint32_t, 2>(
            random, {extents[0] - size[0] + 1, extents[1] - size[1] + 1}, weft::box_sum(part, size),
            [&](const Indices& at) {
                return static_cast<std::uint32_t>(
                    weft::sum(weft::crop(image.view<const uint8_t, 2>(), {at[0], at[1]}, size)).value);
            });
    });
    CHECK(mentions(weft::assign(sums, weft::box_sum(sums, {0, 3})).error_description(), "0 by 3"));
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

TEST_CASE("a float sum of a few channels has one order, in bands or not, and in any layout") {
    for_seeds(6, [](Random& random) {
        const Indices extents{random.between(2, 8), random.between(50000, 90000)};
        std::vector<float> dense(static_cast<std::size_t>(extents[0] * extents[1]));
        std::ranges::generate(dense, [&] { return static_cast<float>(random.between(-9000, 9000)) / 7; });
        const View<const float, 2> pixels(dense.data(), {extents[0], extents[1]});
        const Array other(random, extents, kind_of<float>, Layouts::any);
        REQUIRE(weft::assign(other.view<float, 2>(), pixels));
        std::vector<float> sums(static_cast<std::size_t>(extents[0]));
        REQUIRE(weft::assign(View<float, 2>(sums.data(), {extents[0], 1}), weft::reduce<1, SUM>(pixels)));
        CHECK(std::abs(sums[1] - weft::sum(weft::at<0>(pixels, 1)).value) < 1);
        const auto expected = [&](const Indices& at) { return sums[static_cast<std::size_t>(at[0])]; };
        check_assigned<float, 2>(random, {extents[0], 1}, weft::reduce<1, SUM>(other.view<const float, 2>()), expected);
        check_assigned<float, 2>(random, {extents[0], 1}, weft::reduce<1, SUM>(pixels * 1.0F), expected);
    });
}
