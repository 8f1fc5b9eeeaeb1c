#include "../../support/expressions.hpp"

using namespace test;
using reference::saturate;
using reference::Wide;

TEST_CASE_TEMPLATE("+, - and * saturate", T, std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t,
                   std::int32_t, float) {
    using Same = Comparison<T, T, T>;
    Same([](auto a, auto b) { return a + b; }, [](T a, T b) { return saturate<T>(Wide<T>{a} + b); }).thoroughly();
    Same([](auto a, auto b) { return a - b; }, [](T a, T b) { return saturate<T>(Wide<T>{a} - b); }).thoroughly();
    Same([](auto a, auto b) { return a * b; }, [](T a, T b) { return saturate<T>(Wide<T>{a} * b); }).thoroughly();
}

TEST_CASE("a product saturates in the tail and in place") {
    for (std::size_t length = 1; length <= 129; ++length) {
        std::vector<std::uint16_t> values(length, 60000);
        REQUIRE(weft::assign(view_of(values), view_of(values) * view_of(values)));
        REQUIRE(values == std::vector<std::uint16_t>(length, 65535));
    }
}

TEST_CASE("a product is rounded before it is added") {
    Comparison<float, float, float, float>([](auto a, auto b, auto c) { return a * b + c; },
                                           [](float a, float b, float c) { return reference::product(a, b) + c; })
        .thoroughly();
}

TEST_CASE("a user's operation gets batches, on which every operation works") {
    const auto blend = [](const auto& a, const auto& weight) {
        const auto scaled = weft::cast<std::uint8_t, weft::Rounding::nearest_even>(weft::cast<float>(a) * weight);
        return weft::per_register([](auto lanes) { return ~lanes; }, weft::select(weight < 0, 7, scaled + 1));
    };
    Comparison<std::uint8_t, std::int16_t, float>(
        [=](auto a, auto b) { return weft::elementwise(blend, a, b); },
        [](std::int16_t a, float weight) {
            const auto scaled = reference::saturate_whole<std::uint8_t>(std::nearbyint(static_cast<float>(a) * weight));
            return static_cast<std::uint8_t>(~(weight < 0 ? 7 : std::min(scaled + 1, 255)));
        })
        .thoroughly();
}

TEST_CASE_TEMPLATE("integer division floors and saturates", T, std::uint8_t, std::int8_t, std::uint16_t, std::int16_t,
                   std::uint32_t) {
    const auto floored = [](T a, T b) {
        return b == 0 ? T{0} : reference::saturate_whole<T>(std::floor(static_cast<double>(a) / b));
    };
    Comparison<T, T, T>([](auto a, auto b) { return a / b; }, floored).thoroughly();
}

TEST_CASE_TEMPLATE("negation, abs and squared difference saturate", T, std::int8_t, std::uint16_t, std::int32_t) {
    Comparison<T, T>([](auto a) { return -a; }, [](T a) { return saturate<T>(-Wide<T>{a}); }).thoroughly();
    Comparison<T, T>([](auto a) { return weft::abs(a); }, [](T a) { return reference::absdiff<T>(a, 0); }).thoroughly();
    Comparison<T, T, T>([](auto a, auto b) { return weft::squared_difference(a, b); },
                        [](T a, T b) { return saturate<T>((Wide<T>{a} - b) * (Wide<T>{a} - b)); })
        .thoroughly();
}

TEST_CASE_TEMPLATE("products wrap when asked, and scale before they narrow", T, std::int8_t, std::uint16_t) {
    using weft::Overflow;
    Comparison<T, T, T>([](auto a, auto b) { return weft::multiply<Overflow::wrap>(a, b); },
                        [](T a, T b) { return static_cast<T>(Wide<T>{a} * b); })
        .thoroughly();
    Comparison<T, T, T>([](auto a, auto b) { return weft::multiply_shifted<T>(a, b, 5); },
                        [](T a, T b) { return saturate<T>(Wide<T>{a} * b / 32); })
        .thoroughly();
}

TEST_CASE("u32 has its own order") {
    using T = std::uint32_t;
    Comparison<T, T, T>([](auto a, auto b) { return weft::average(a, b); },
                        [](T a, T b) { return static_cast<T>((Wide<T>{a} + b + 1) / 2); })
        .thoroughly();
    Comparison<T, T, T>([](auto a, auto b) { return weft::clamp(a, b, 3000000000U); },
                        [](T a, T b) { return std::min(std::max(a, b), 3000000000U); })
        .thoroughly();
}
