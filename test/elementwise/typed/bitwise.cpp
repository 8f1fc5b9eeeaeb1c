#include "../../support/expressions.hpp"

using namespace test;
using std::uint8_t;

TEST_CASE_TEMPLATE("shifts floor and saturate", T, uint8_t, std::int8_t, std::int16_t, std::uint32_t) {
    for (const int count : {0, 3, static_cast<int>(8 * sizeof(T)) - 1}) {
        Comparison<T, T>([=](auto a) { return a >> count; },
                         [=](T a) { return static_cast<T>(std::floor(std::ldexp(a, -count))); })
            .thoroughly();
        Comparison<T, T>([=](auto a) { return a << count; },
                         [=](T a) { return reference::saturate_whole<T>(std::ldexp(a, count)); })
            .thoroughly();
    }
}

TEST_CASE("bitwise operators take any integer") {
    using T = std::int16_t;
    Comparison<T, T, T>([](auto a, auto b) { return ((a & b) | 0x100) ^ ~a; },
                        [](T a, T b) { return static_cast<T>(((a & b) | 0x100) ^ ~a); })
        .thoroughly();
}

TEST_CASE("logical operators take bytes and comparisons of any width") {
    Comparison<uint8_t, uint8_t, uint8_t>([](auto a, auto b) { return a && !b; },
                                          [](uint8_t a, uint8_t b) { return a != 0 && b == 0 ? 255 : 0; })
        .thoroughly();
    Comparison<uint8_t, float, std::int16_t, uint8_t>(
        [](auto a, auto b, auto c) { return (a > 1 && b < 3) || c; },
        [](float a, std::int16_t b, uint8_t c) { return (a > 1 && b < 3) || c != 0 ? 255 : 0; })
        .thoroughly();
}

TEST_CASE("thresholds take floats") {
    Comparison<float, float>([](auto a) { return weft::threshold(a, 1.5F, 7, a); },
                             [](float a) { return a > 1.5F ? 7 : a; })
        .thoroughly();
    Comparison<uint8_t, float>([](auto a) { return weft::in_range(a, -1, 2.5); },
                               [](float a) { return a >= -1 && a <= 2.5F ? 255 : 0; })
        .thoroughly();
}
