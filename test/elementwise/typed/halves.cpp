#include "../../support/expressions.hpp"

using namespace test;
using weft::BFloat16;
using weft::Float16;

static_assert(weft::to_float16(1.0F).bits == 0x3C00 && weft::to_float16(-65520.0F).bits == 0xFC00);
static_assert(weft::to_float(Float16{1}) == 0x1p-24F && weft::to_bfloat16(1.0F + 0x3p-8F).bits == 0x3F82);

namespace {

template <class T>
constexpr int fraction_bits = std::same_as<T, Float16> ? 10 : 7;

/// The value of bits without a sign. Those of infinity give the power of two that would come next.
template <class T>
double decode(unsigned bits) {
    const int exponent = static_cast<int>(bits >> fraction_bits<T>);
    const unsigned fraction = bits % (1U << fraction_bits<T>)+(exponent > 0 ? 1U << fraction_bits<T> : 0);
    return std::ldexp(fraction, std::max(exponent, 1) - ((1 << (14 - fraction_bits<T>)) - 1) - fraction_bits<T>);
}

template <class T>
T single(float value) {
    if constexpr (std::same_as<T, Float16>) {
        return weft::to_float16(value);
    } else {
        return weft::to_bfloat16(value);
    }
}

} // namespace

TEST_CASE_TEMPLATE("every 16-bit float widens exactly, and every tie narrows to even", T, Float16, BFloat16) {
    constexpr unsigned infinity = 0x7FFFU >> fraction_bits<T> << fraction_bits<T>;
    std::vector<float> floats;
    std::vector<T> nearest;
    for (unsigned bits = 0; bits < infinity; ++bits) {
        const auto middle = static_cast<float>((decode<T>(bits) + decode<T>(bits + 1)) / 2);
        const float sign = bits % 3 == 0 ? -1 : 1;
        for (const auto& [value, code] :
             {std::pair(static_cast<float>(decode<T>(bits)), bits), std::pair(std::nextafter(middle, 0.0F), bits),
              std::pair(middle, bits + bits % 2), std::pair(std::nextafter(middle, INFINITY), bits + 1)}) {
            floats.push_back(sign * value);
            nearest.push_back({static_cast<std::uint16_t>(code | (sign < 0 ? 0x8000U : 0))});
        }
    }
    std::vector<T> narrowed(floats.size());
    REQUIRE(weft::assign(view_of(narrowed), weft::cast<T>(view_of(floats))));
    CHECK(narrowed == nearest);
    CHECK(std::ranges::equal(floats, nearest, {}, single<T>));

    std::vector<float> widened(floats.size());
    REQUIRE(weft::assign(view_of(widened), weft::cast<float>(view_of(nearest))));
    CHECK(std::ranges::equal(nearest, widened, {}, [](T value) { return weft::to_float(value); }));
    CHECK(std::ranges::equal(nearest, widened, {}, [](T value) {
        const unsigned bits = value.bits & 0x7FFFU;
        return (bits == infinity ? INFINITY : decode<T>(bits)) * (bits == value.bits ? 1 : -1);
    }));

    const auto least_nan = std::bit_cast<float>(0x7F800001U);
    std::ranges::fill(floats, least_nan);
    REQUIRE(weft::assign(view_of(widened), weft::cast<float>(weft::cast<T>(view_of(floats)))));
    CHECK(std::isnan(widened[0]));
    CHECK(std::isnan(weft::to_float(single<T>(least_nan))));
}

TEST_CASE("arithmetic on Float16 rounds after each operation, and constants stay floats") {
    std::vector<Float16> values(19, {0x6800}); // 2048, where the step is 2.
    const auto x = view_of(values);
    REQUIRE(weft::assign(x, x + 1 + 1));
    CHECK(values[18].bits == 0x6800);
    REQUIRE(weft::assign(x, x + 1.0004F));
    CHECK(values[18].bits == 0x6801);
    REQUIRE(weft::assign(x, weft::select(x > 2049, -0.5, x)));
    CHECK(values == std::vector<Float16>(19, {0xB800}));
}
