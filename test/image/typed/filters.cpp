#include "../../support/allocations.hpp"
#include "../../support/assigned.hpp"
#include "../../support/edges.hpp"

// The facade's tests cover each filter's arithmetic. These cover what only the typed layer has.
using namespace test;
using std::int16_t;
using std::uint8_t;
using weft::BorderMode;
using weft::View;

namespace {

/// An interleaved image's value at (channel, x, y).
using Picture = std::function<int(Index, Index, Index)>;

/// Stores reduce(the values under a square mask, row by row) for every pixel.
Picture filtered(const Picture& image, const Indices& extents, const weft::Border& border, Index radius,
                 const std::function<int(std::vector<int>&)>& reduce) {
    const auto bordered = [&](Index c, Index x, Index y) {
        const Index inner_x = reference::bordered(x, extents[1], border.mode);
        const Index inner_y = reference::bordered(y, extents[2], border.mode);
        return inner_x < 0 || inner_y < 0 ? static_cast<int>(border.constant) : image(c, inner_x, inner_y);
    };
    std::vector<int> results;
    std::vector<int> taps;
    for (Index i = 0; i < extents[0] * extents[1] * extents[2]; ++i) {
        const Index side = 2 * radius + 1;
        taps.clear();
        for (Index tap = 0; tap < side * side; ++tap) {
            taps.push_back(bordered(i % extents[0], i / extents[0] % extents[1] + tap % side - radius,
                                    i / extents[0] / extents[1] + tap / side - radius));
        }
        results.push_back(reduce(taps));
    }
    return [=](Index c, Index x, Index y) {
        return results[static_cast<std::size_t>(c + extents[0] * (x + extents[1] * y))];
    };
}

auto weighted(const std::array<int, 9>& mask, int bias = 0, int scale = 1) {
    return [=](std::vector<int>& taps) {
        return std::inner_product(taps.begin(), taps.end(), mask.begin(), bias) / scale;
    };
}

int least(std::vector<int>& taps) { return std::ranges::min(taps); }
int most(std::vector<int>& taps) { return std::ranges::max(taps); }

struct Scene {
    explicit Scene(Random& random)
        : extents{random.pick<Index>({1, 1, 2, 3, 4}), random.pick<Index>({1, 2, random.between(3, 140), 1100}),
                  random.pick<Index>({1, 2, 5, 19})},
          frame(random, extents, kind_of<uint8_t>, random.one_in(3) ? Layouts::any : Layouts::dense),
          border(random.pick<BorderMode>({BorderMode::CONSTANT, BorderMode::REPLICATE, BorderMode::REFLECT_101}),
                 random.value<uint8_t>()) {}

    View<const uint8_t, 3> view() const { return frame.view<const uint8_t, 3>(); }
    Picture picture() const {
        return [this](Index c, Index x, Index y) { return frame.get<uint8_t>({c, x, y}); };
    }

    template <class T>
    void check(Random& random, const auto& value, const Picture& expected) const {
        check_assigned<T, 3>(random, extents, value,
                             [&](const Indices& at) { return static_cast<T>(expected(at[0], at[1], at[2])); });
    }

    Indices extents;
    Array frame;
    weft::Border border;
};

} // namespace

TEST_CASE("element-wise operations fuse before a filter, between two, and into a reduction") {
    for_seeds(25, [](Random& random) {
        const Scene scene(random);
        const auto& [extents, frame, border] = scene;
        const Picture blurred =
            filtered(scene.picture(), extents, border, 1, weighted({1, 2, 1, 2, 4, 2, 1, 2, 1}, 8, 16));
        const Picture mask = [&, original = scene.picture()](Index c, Index x, Index y) {
            return std::abs(blurred(c, x, y) - original(c, x, y)) > 3 ? 255 : 0;
        };
        const Picture cleaned =
            filtered(filtered(mask, scene.extents, scene.border, 1, least), scene.extents, scene.border, 2, most);
        const auto changed = weft::absdiff(weft::gaussian_blur<3>(scene.view(), border), scene.view()) > 3;
        const auto chain = weft::dilate<5>(weft::erode(changed, border), border);
        scene.check<uint8_t>(random, chain, cleaned);

        std::uint64_t count = 0;
        Box(extents).for_each([&](const Indices& at) { count += cleaned(at[0], at[1], at[2]) != 0 ? 1U : 0U; });
        const std::size_t before = allocation_count();
        const weft::Reduced<std::uint64_t> counted = weft::count_nonzero(chain);
        CHECK(allocation_count() == before);
        CHECK(counted.status);
        CHECK(counted.value == count);
    });
}

TEST_CASE("gradients fuse into a threshold, or are assigned together") {
    for_seeds(25, [](Random& random) {
        const Scene scene(random);
        const Picture gx =
            filtered(scene.picture(), scene.extents, scene.border, 1, weighted({-1, 0, 1, -2, 0, 2, -1, 0, 1}));
        const Picture gy =
            filtered(scene.picture(), scene.extents, scene.border, 1, weighted({-1, -2, -1, 0, 0, 0, 1, 2, 1}));
        const auto gradients = weft::sobel(scene.view(), scene.border);
        scene.check<uint8_t>(
            random, weft::magnitude(gradients.x(), gradients.y()) > 300,
            [&](Index c, Index x, Index y) { return std::hypot(gx(c, x, y), gy(c, x, y)) > 300.5 ? 255 : 0; });
        const Array x = source_of<int16_t>(random, scene.extents);
        const Array y = source_of<int16_t>(random, scene.extents);
        REQUIRE(weft::assign(std::tuple(x.view<int16_t, 3>(), y.view<int16_t, 3>()), gradients));
        scene.check<int16_t>(random, x.view<const int16_t, 3>(), gx);
        scene.check<int16_t>(random, y.view<const int16_t, 3>(), gy);
    });
}

TEST_CASE("the other filters pass on their masks and borders") {
    for_seeds(10, [](Random& random) {
        const Scene scene(random);
        const auto expected = [&](const auto& reduce) {
            return filtered(scene.picture(), scene.extents, scene.border, 1, reduce);
        };
        scene.check<uint8_t>(random, weft::box_blur<weft::Rounding::toward_zero>(scene.view(), scene.border),
                             expected(weighted({1, 1, 1, 1, 1, 1, 1, 1, 1}, 0, 9)));
        scene.check<int16_t>(random,
                             weft::convolve<int16_t, 3>(scene.view(), {1, -9, 0, 70, 2, 3, -4, 5, 6}, 7, scene.border),
                             expected(weighted({1, -9, 0, 70, 2, 3, -4, 5, 6}, 0, 7)));
        scene.check<uint8_t>(random, weft::median(scene.view(), scene.border), expected([](std::vector<int>& taps) {
                                 std::ranges::sort(taps);
                                 return taps[4];
                             }));
        scene.check<uint8_t>(random,
                             weft::non_linear_filter<3, weft::NonLinearFilterFunction::MAX>(
                                 scene.view(), {255, 0, 0, 0, 1, 255}, scene.border),
                             expected([](std::vector<int>& taps) { return std::max(taps[0], taps[5]); }));
    });
}

TEST_CASE("Scharr, the derivative, opening, closing and suppression have their own masks") {
    const std::array<uint8_t, 7> row{0, 9, 0, 5, 5, 5, 0};
    const View<const uint8_t, 2> image(row.data(), {7, 1});
    const auto values_of = []<class Value>(const Value& value) {
        std::array<typename Value::value_type, 7> results{};
        REQUIRE(weft::assign(View<typename Value::value_type, 2>(results.data(), {7, 1}), value));
        return std::vector<int>(results.begin(), results.end());
    };
    CHECK(values_of(weft::derivative(image).x()) == std::vector{9, 0, -4, 5, 0, -5, -5});
    CHECK(values_of(weft::scharr(image).x()) == std::vector{144, 0, -64, 80, 0, -80, -80});
    CHECK(values_of(weft::opening(image)) == std::vector{0, 0, 0, 5, 5, 5, 0});
    CHECK(values_of(weft::closing(image)) == std::vector{9, 9, 5, 5, 5, 5, 5});
    CHECK(values_of(weft::suppress_non_maxima(image, BorderMode::CONSTANT)) == std::vector{0, 9, 0, 0, 0, 5, 0});
}

TEST_CASE("a region is isolated unless its neighbours are asked for, and the default border replicates") {
    const std::array<uint8_t, 12> image{9, 1, 1, 1, 1, 2, 3, 1, 1, 1, 1, 7};
    const auto region = weft::crop(View<const uint8_t, 2>(image.data(), {4, 3}), {1, 1}, {2, 1});
    std::array<uint8_t, 2> result{};
    const View<uint8_t, 2> out(result.data(), {2, 1});
    REQUIRE(weft::assign(out, weft::erode(region)));
    CHECK(result == std::array<uint8_t, 2>{2, 2});
    REQUIRE(weft::assign(out, weft::dilate(region, {BorderMode::REPLICATE, 0, weft::BorderSize(1)})));
    CHECK(result == std::array<uint8_t, 2>{9, 7});

    std::array<uint8_t, 5> row{};
    REQUIRE(weft::assign(View<uint8_t, 2>(row.data(), {5, 1}),
                         weft::pad(region, {{1, 2}, {}}, weft::PaddingMode::REPLICATE)));
    CHECK(row == std::array<uint8_t, 5>{2, 2, 3, 3, 3});
}

TEST_CASE("a filter refuses to work in place, and bad masks") {
    std::vector<uint8_t> bytes(24, 7);
    const View<uint8_t, 2> out(bytes.data(), {4, 3});
    const View<const uint8_t, 2> below(&bytes[12], {4, 3});
    const auto error = [&](const auto& value) { return weft::assign(out, value).error_description(); };
    const weft::Border from_above(BorderMode::REPLICATE, 0, {1, 0, 0, 0});
    CHECK(mentions(error(weft::dilate(out)), "overlaps the output"));
    CHECK(mentions(error(weft::dilate(~out)), "overlaps the output"));
    CHECK(mentions(error(weft::dilate(below, from_above)), "overlaps the output"));
    CHECK(mentions(error(weft::dilate(~below, from_above)), "only a view"));
    CHECK(mentions(error(weft::morphology(below, weft::Morphology::open, 0, 3)), "0 by 3", "1 to 32767"));
    CHECK(mentions(error(weft::non_linear_filter<3, weft::NonLinearFilterFunction::MIN>(below, {1, 254})), "no 255"));
    CHECK(bytes == std::vector<uint8_t>(24, 7));
}

TEST_CASE("a tall mask reads each row for many results at once") {
    const Index side = 512;
    std::vector<uint8_t> bytes(side * side);
    std::fill_n(&bytes[200 * side], side, 9);
    std::vector<uint8_t> result(bytes.size());
    const auto image = View<const uint8_t, 2>(bytes.data(), {side, side});
    Index elements = 0;
    REQUIRE(
        weft::assign(View<uint8_t, 2>(result.data(), {side, side}), weft::dilate<1, 255>(counting(image, elements))));
    CHECK(std::ranges::count(result, 9) == 255 * side);
    CHECK(elements < 20 * side * side);
}

TEST_CASE("an even opening or closing moves nothing") {
    const std::vector<uint8_t> bar{0, 0, 9, 9, 9, 0, 0, 0};
    for (const auto operation : {weft::Morphology::open, weft::Morphology::close}) {
        for (const weft::Extents<2> shape : {weft::Extents(8, 1), weft::Extents(1, 8)}) {
            std::vector<uint8_t> result(8);
            const Index width = shape[0] == 1 ? 1 : 2;
            REQUIRE(
                weft::assign(View<uint8_t, 2>(result.data(), shape),
                             weft::morphology(View<const uint8_t, 2>(bar.data(), shape), operation, width, 3 - width)));
            CHECK(result == bar);
        }
    }
}

TEST_CASE("an opening of any size never brightens, and changes nothing the second time") {
    for_seeds(30, [](Random& random) {
        const Scene scene(random);
        const auto mode = random.pick<BorderMode>({BorderMode::REPLICATE, BorderMode::REFLECT_101});
        const auto opened = [mode, width = random.between(1, 12), height = random.between(1, 6)](const auto& image) {
            return weft::morphology(image, weft::Morphology::open, width, height, mode);
        };
        const Array once = source_of<uint8_t>(random, scene.extents);
        REQUIRE(weft::assign(once.view<uint8_t, 3>(), opened(scene.view())));
        Box(scene.extents).for_each([&](const Indices& at) {
            REQUIRE(once.get<uint8_t>(at) <= scene.frame.get<uint8_t>(at));
        });
        if (mode == BorderMode::REPLICATE) {
            scene.check<uint8_t>(random, opened(once.view<const uint8_t, 3>()),
                                 [&](Index c, Index x, Index y) { return once.get<uint8_t>({c, x, y}); });
        }
    });
}

TEST_CASE("over four channels need their layout named") {
    using weft::DataLayout;
    std::vector<uint8_t> bytes(std::size_t{6} * 5 * 3);
    bytes[0] = 9;
    std::vector<uint8_t> result(bytes.size());
    const View<const uint8_t, 3> image(bytes.data(), {6, 5, 3});
    const View<uint8_t, 3> out(result.data(), {6, 5, 3});
    CHECK(mentions(weft::assign(out, weft::dilate(image)).error_description(), "6 elements", "DataLayout::NCHW"));
    CHECK(mentions(weft::turn(image, weft::Turn::half).status().error_description(), "DataLayout::NCHW"));
    REQUIRE(weft::assign(out, weft::dilate<3, 3, DataLayout::NCHW>(image)));
    CHECK(std::array{out(1, 1, 0), out(0, 1, 1)} == std::array<uint8_t, 2>{9, 0});
    REQUIRE(weft::assign(out, weft::dilate<3, 3, DataLayout::NHWC>(image)));
    CHECK(std::array{out(1, 1, 0), out(0, 1, 1)} == std::array<uint8_t, 2>{0, 9});
}
