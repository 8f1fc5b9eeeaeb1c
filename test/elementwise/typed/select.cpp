#include "../../support/expressions.hpp"

using namespace test;

TEST_CASE_TEMPLATE("select", T, std::int8_t, weft::BFloat16, float, std::int64_t, double, std::complex<float>,
                   weft::Rgb888, std::complex<double>) {
    Comparison<T, std::uint8_t, T, T>([](auto c, auto x, auto y) { return weft::select(c, x, y); },
                                      [](std::uint8_t c, T x, T y) { return c != 0 ? x : y; })
        .thoroughly();
}

TEST_CASE_TEMPLATE("select on a comparison of another width", T, std::uint8_t, std::int16_t, float, double) {
    Comparison<T, float, T>([](auto a, auto x) { return weft::select(a > 0, x, 5); },
                            [](float a, T x) { return a > 0 ? x : T{5}; })
        .thoroughly();
}

TEST_CASE("select moves bits") {
    const std::vector<std::uint32_t> bits{0x80000000, 0x7FC12345, 0x7F812345, 0xFF800001};
    const std::vector<std::uint8_t> mask{1, 2, 128, 255};
    std::vector<float> x(4);
    std::vector<float> out(4);
    std::memcpy(x.data(), bits.data(), 16);
    REQUIRE(weft::assign(view_of(out), weft::select(view_of(mask), view_of(x), 0.0F)));
    CHECK(std::ranges::equal(std::as_bytes(std::span(out)), std::as_bytes(std::span(bits))));
}
