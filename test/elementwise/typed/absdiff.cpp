#include "../../support/expressions.hpp"

using namespace test;

TEST_CASE_TEMPLATE("absdiff", T, std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t, std::int32_t,
                   float) {
    Comparison<T, T, T>([](auto a, auto b) { return weft::absdiff(a, b); }, reference::absdiff<T, T, T>).thoroughly();
}

TEST_CASE("absdiff of u8 and s16 is s16") {
    using std::int16_t;
    using std::uint8_t;
    const auto absdiff = [](auto a, auto b) { return weft::absdiff(a, b); };
    Comparison<int16_t, uint8_t, int16_t>(absdiff, reference::absdiff<int16_t, uint8_t, int16_t>).thoroughly();
    Comparison<int16_t, int16_t, uint8_t>(absdiff, reference::absdiff<int16_t, int16_t, uint8_t>).thoroughly();
}

TEST_CASE_TEMPLATE("absdiff saturates at all lengths", T, std::int8_t, std::int16_t, std::int32_t) {
    using Limits = std::numeric_limits<T>;
    for (std::size_t length = 1; length <= 129; ++length) {
        for (const T other : {Limits::max(), T{0}}) {
            std::vector<T> values(length, Limits::min());
            const std::vector<T> others(length, other);
            REQUIRE(weft::assign(view_of(values), weft::absdiff(view_of(values), view_of(others))));
            REQUIRE(values == std::vector<T>(length, Limits::max()));
        }
    }
}

TEST_CASE("a region at an odd address leaves its gaps alone") {
    std::vector<std::uint8_t> image(33, 0xAA);
    const std::vector<std::uint8_t> nines(20, 9);
    const weft::View<std::uint8_t, 2> region(&image[1], {5, 4}, weft::ByteStrides{1, 8});
    REQUIRE(weft::assign(region, weft::absdiff(weft::View<const std::uint8_t, 2>(nines.data(), {5, 4}), 2)));
    for (std::size_t i = 0; i < image.size(); ++i) {
        CHECK(image[i] == (i > 0 && (i - 1) % 8 < 5 ? 7 : 0xAA));
    }
}
