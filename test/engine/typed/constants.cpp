#include "../../support/expressions.hpp"

using namespace test;

TEST_CASE("a bad argument of an operation fails assign, which writes nothing") {
    std::vector<std::uint8_t> bytes(300, 9);
    const std::vector<float> floats(300, 1);
    const auto out = view_of(bytes);
    const auto error = [&](const auto& expression) { return weft::assign(out, expression).error_description(); };
    CHECK(mentions(error(out >> 8), "shift is 8"));
    CHECK(mentions(error(out >> -1), "shift is -1"));
    CHECK(mentions(error(weft::quantize<std::uint8_t>(view_of(floats), 0)), "scale is 0", "above 0"));
    CHECK(mentions(error(weft::quantize<std::uint8_t>(view_of(floats), NAN)), "scale is nan"));
    CHECK(mentions(error(weft::quantize<std::uint8_t>(view_of(floats), 1, 40000)), "offset is 40000", "16384"));
    CHECK(mentions(error(weft::dequantize(out, -1) > 0), "scale is -1"));
    CHECK(mentions(error(weft::accumulate_weighted(out, out, 1.5F)), "alpha is 1.5", "0 to 1"));
    CHECK(mentions(error(weft::lookup(out, std::span(bytes).first(255))), "size is 255", "256"));
    CHECK(bytes == std::vector<std::uint8_t>(300, 9));
}

TEST_CASE("a borrowed table has its zero inside, and lies outside the output") {
    std::vector<std::int16_t> values{-2, -1, 0, 1, 2};
    const std::vector<std::int16_t> table{10, 20, 30};
    const auto x = view_of(values);
    CHECK(mentions(weft::assign(x, weft::lookup(x, table, 3, -7)).error_description(), "index_of_zero is 3"));
    CHECK(mentions(weft::assign(x, weft::lookup(x, values, 1, -7)).error_description(), "table overlaps"));
    REQUIRE(weft::assign(x, weft::lookup(x, table, 1, -7)));
    CHECK(values == std::vector<std::int16_t>{-7, 10, 20, 30, -7});
}

TEST_CASE("a bad constant inside a user's function fails assign") {
    std::vector<std::uint8_t> bytes(40, 255);
    const auto error = [&](const auto& function) {
        return weft::assign(view_of(bytes), weft::elementwise(function, view_of(bytes))).error_description();
    };
    CHECK(mentions(error([](const auto& x) { return x != 300; }), "constant is 300"));
    CHECK(mentions(error([](const auto& x) { return x >> 8; }), "shift is 8"));
    CHECK(bytes == std::vector<std::uint8_t>(40, 255));
    CHECK(error([](const auto& x) { return x >> 7; }) == "");
}
