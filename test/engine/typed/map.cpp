#include "../../support/expressions.hpp"

using namespace test;
using std::int16_t;
using std::uint8_t;

TEST_CASE("operands of mixed widths, in any layouts") {
    Comparison<float, uint8_t, float, int16_t>(
        [](auto mask, auto x, auto y) { return weft::select(mask, x, weft::cast<float>(y)); },
        [](uint8_t mask, float x, int16_t y) { return mask != 0 ? x : static_cast<float>(y); })
        .on_layouts(600, 20000);
}

TEST_CASE("a view named twice, in any layouts") {
    Comparison<uint8_t, uint8_t, uint8_t>([](auto a, auto b) { return weft::select(weft::absdiff(a, b) > 32, a, b); },
                                          [](uint8_t a, uint8_t b) { return std::abs(a - b) > 32 ? a : b; })
        .on_layouts(600, 40000);
}

TEST_CASE("in place, in any layout and window") {
    for_seeds(300, [](Random& random) {
        const Indices extents = random.shape(3, 20000);
        const Array both(random, extents, kind_of<uint8_t>, Layouts::any);
        const Array other(random, broadcast_part(random, extents), kind_of<uint8_t>, Layouts::any);
        const Box box = Box::random_part(random, extents);
        const Expectation expectation(both, box, [&](const Indices& at, std::byte* element) {
            *element = std::byte{reference::absdiff<uint8_t>(both.get<uint8_t>(at), other.get<uint8_t>(at))};
        });
        const auto view = both.view<uint8_t, 3>();
        REQUIRE(weft::assign(view, weft::absdiff(view, other.view<uint8_t, 3>()), box.window()));
        REQUIRE(expectation.is_met());
    });
}

TEST_CASE("several outputs in one pass, which may swap their inputs") {
    for_seeds(100, [](Random& random) {
        const Indices extents = random.shape(3, 10000);
        const Array a(random, extents, kind_of<uint8_t>, Layouts::any);
        const Array b(random, extents, kind_of<int16_t>, Layouts::any);
        const Expectation new_a(a, Box(extents), [&](const Indices& at, std::byte* element) {
            *element = std::byte{reference::saturate<uint8_t>(b.get<int16_t>(at))};
        });
        const Expectation new_b(b, Box(extents), [&](const Indices& at, std::byte* element) {
            const int16_t value = a.get<uint8_t>(at);
            std::memcpy(element, &value, sizeof(value));
        });
        const auto x = a.view<uint8_t, 3>();
        const auto y = b.view<int16_t, 3>();
        REQUIRE(weft::assign(std::tie(x, y), std::tuple(weft::cast<uint8_t>(y), weft::cast<int16_t>(x))));
        REQUIRE(new_a.is_met());
        REQUIRE(new_b.is_met());
    });
}

TEST_CASE("a photo becomes a normalised tensor, planar or interleaved") {
    Random random(1);
    const std::array means{123.7F, 116.3F, 103.5F};
    for (const Index width : {1, 2, 31, 77, 1500}) {
        const Array photo(random, {3, width, 5}, kind_of<uint8_t>, Layouts::dense);
        const auto normalised = [&](Index c, Index x, Index y, std::byte* element) {
            const float value =
                (static_cast<float>(photo.get<uint8_t>({c, x, y})) - means.at(static_cast<std::size_t>(c))) * 0.017F;
            std::memcpy(element, &value, sizeof(value));
        };
        const auto hwc = photo.view<const uint8_t, 3>();

        const Array planar(random, {width, 5, 3}, kind_of<float>, Layouts::dense);
        const Expectation planes(planar, Box(planar.extents()),
                                 [&](const Indices& at, std::byte* to) { normalised(at[2], at[0], at[1], to); });
        const auto mean = weft::along<2>(123.7F, 116.3F, 103.5F);
        REQUIRE(
            weft::assign(planar.view<float, 3>(), (weft::cast<float>(weft::permute<1, 2, 0>(hwc)) - mean) * 0.017F));
        CHECK(planes.is_met());

        const auto expression = (weft::cast<float>(hwc) - weft::along<0>(123.7, 116.3, 103.5)) * 0.017;
        const Array interleaved(random, photo.extents(), kind_of<float>, Layouts::dense);
        const Expectation pixels(interleaved, Box(photo.extents()),
                                 [&](const Indices& at, std::byte* to) { normalised(at[0], at[1], at[2], to); });
        REQUIRE(weft::assign(interleaved.view<float, 3>(), expression));
        CHECK(pixels.is_met());

        std::ranges::fill(planar.bytes(), std::byte{0});
        REQUIRE(weft::assign(planar.view<float, 3>(), weft::permute<1, 2, 0>(expression)));
        CHECK(planes.is_met());
    }
}

TEST_CASE("reversed channels, less 10, times a half") {
    const std::vector<uint8_t> pixels{10, 20, 30, 40, 50, 60};
    std::vector<float> planes(6);
    const weft::View<const uint8_t, 3> bgr(&pixels[2], {3, 2, 1}, weft::ByteStrides{-1, 3, 6});
    REQUIRE(weft::assign(weft::View<float, 3>(planes.data(), {2, 1, 3}),
                         (weft::cast<float>(weft::permute<1, 2, 0>(bgr)) - 10) * 0.5F));
    CHECK(planes == std::vector<float>{10, 25, 5, 20, 0, 15});
}

TEST_CASE("a constant fills a view, of any rank") {
    std::vector<int16_t> values(256);
    REQUIRE(weft::assign(weft::View<int16_t, 8>(values.data(), {2, 2, 2, 2, 2, 2, 2, 2}), -7));
    CHECK(values == std::vector<int16_t>(256, -7));
}

TEST_CASE("constants of mixed types keep their values") {
    std::vector<float> values(2);
    REQUIRE(weft::assign(view_of(values), view_of(values) + weft::along<0>(-1, 2U)));
    CHECK(values == std::vector<float>{-1, 2});
}

TEST_CASE("a crosswise operand's wide tiles leave room to pad the last columns") {
    for (const Index width : {385, 400, 771, 1281}) {
        Random random(1);
        const Array sideways(random, {70, width}, kind_of<std::uint8_t>, Layouts::dense);
        const Array upright(random, {width, 70}, kind_of<std::uint8_t>, Layouts::dense);
        const Array output(random, {width, 70}, kind_of<std::uint8_t>, Layouts::dense);
        const Expectation expectation(output, Box({width, 70}), [&](const Indices& at, std::byte* element) {
            *element = sideways.get<std::byte>({at[1], at[0]}) ^ upright.get<std::byte>(at);
        });
        REQUIRE(weft::assign(output.view<std::uint8_t, 2>(), weft::transpose(sideways.view<const std::uint8_t, 2>()) ^
                                                                 upright.view<const std::uint8_t, 2>()));
        CHECK(expectation.is_met());
    }
}
