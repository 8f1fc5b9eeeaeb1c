#include "../../support/expressions.hpp"

using namespace test;
using weft::Rounding;

namespace {

/// On the floats around every whole and half step, where a quotient that is one bit off shows.
template <class T, Rounding Mode>
void check_steps(float (*round)(float)) {
    Random random(3);
    for (int trial = 0; trial < 60; ++trial) {
        // A product with the reciprocal comes nearest to failing where a scale's last bits are almost 0.
        const Index digits = trial % 2 == 0 ? random.between(1 << 23, 1 << 24)
                                            : random.between(257, 511) * 32768 + random.between(-10, 10);
        const float scale = trial < 5
                                ? std::array{0.1F, 0x1.fffffep5F, 1e-30F, 0.25F, 1e19F}[static_cast<std::size_t>(trial)]
                                : std::ldexp(static_cast<float>(digits), static_cast<int>(random.between(-40, -14)));
        const auto offset = static_cast<std::int32_t>(random.between(-100, 100) * (sizeof(T) == 1 ? 1 : 650));
        std::vector<float> reals = edge_values<float>();
        for (int i = 0; i < 1000; ++i) {
            const float step = static_cast<float>(random.between(2 * std::numeric_limits<T>::min(),
                                                                 2 * std::numeric_limits<T>::max()) -
                                                  2 * Index{offset}) /
                               2 * scale;
            reals.insert(reals.end(), {std::nextafter(step, -INFINITY), step, std::nextafter(step, INFINITY)});
        }
        std::vector<T> codes(reals.size());
        REQUIRE(weft::assign(view_of(codes), weft::quantize<T, Mode>(view_of(reals), scale, offset)));
        CAPTURE(scale);
        CHECK(std::ranges::equal(reals, codes, {}, [&](float real) {
            return reference::saturate_whole<T>((std::isnan(real) ? 0.0 : round(real / scale)) + offset);
        }));
    }
}

} // namespace

TEST_CASE("quantisation divides exactly, and rounds as asked") {
    check_steps<std::uint8_t, Rounding::nearest_away>(std::round);
    check_steps<std::int8_t, Rounding::nearest_even>(std::nearbyint);
    check_steps<std::uint16_t, Rounding::toward_zero>(std::trunc);
    check_steps<std::int16_t, Rounding::down>(std::floor);
    check_steps<std::int16_t, Rounding::nearest_away>(std::round);
}

TEST_CASE("dequantisation takes u16, and a scale for each channel as a product") {
    Comparison<float, std::uint16_t>([](auto q) { return weft::dequantize(q, 0.3F, -65536); },
                                     [](std::uint16_t q) { return static_cast<float>(q + 65536) * 0.3F; })
        .thoroughly();
    const std::array<std::int8_t, 4> codes{-128, 3, 127, 5};
    std::array<float, 4> reals{};
    REQUIRE(weft::assign(weft::View<float, 2>(reals.data(), {2, 2}),
                         weft::dequantize(weft::View<const std::int8_t, 2>(codes.data(), {2, 2}), 1, 1) *
                             weft::along<0>(0.5F, 2)));
    CHECK(reals == std::array{-64.5F, 4.0F, 63.0F, 8.0F});
}

TEST_CASE("scales and offsets broadcast along an axis") {
    const std::array reals{1.0F, 1.0F, -2.5F, 900.0F};
    const std::vector scales{0.5F, 2.0F};
    const weft::View<const float, 2> each_row(scales.data(), {1, 2});
    std::array<std::int8_t, 4> codes{};
    const weft::View<std::int8_t, 2> coded(codes.data(), {2, 2});
    REQUIRE(weft::assign(coded, weft::quantize<std::int8_t>(weft::View<const float, 2>(reals.data(), {2, 2}), each_row,
                                                            weft::along<0>(10, -1))));
    CHECK(codes == std::array<std::int8_t, 4>{12, 1, 9, 127});
    std::array<float, 4> restored{};
    REQUIRE(weft::assign(weft::View<float, 2>(restored.data(), {2, 2}),
                         weft::dequantize(coded, each_row, weft::along<0>(10, -1))));
    CHECK(restored == std::array{1.0F, 1.0F, -2.0F, 256.0F});
    CHECK(mentions(
        weft::assign(coded, weft::quantize<std::int8_t>(each_row, weft::along<0>(1.0F, 0.0F))).error_description(),
        "a scale is 0"));

    const std::vector<std::int32_t> sums{INT32_MAX};
    std::vector<float> real(1);
    REQUIRE(weft::assign(view_of(real), weft::dequantize(view_of(sums), weft::along<0>(1.0F), -1000)));
    CHECK(real[0] == static_cast<float>(Index{INT32_MAX} + 1000));
}
