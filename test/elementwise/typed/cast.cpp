#include "../../support/expressions.hpp"

using namespace test;
using weft::Rounding;

namespace {

template <class From, class... To>
void check_casts_to_integers() {
    (Comparison<To, From>([](auto a) { return weft::cast<To>(a); }, [](From a) { return reference::saturate<To>(a); })
         .thoroughly(),
     ...);
}

template <class To, Rounding Mode>
void check_rounding(double (*round)(double)) {
    Comparison<To, float>([](auto a) { return weft::cast<To, Mode>(a); },
                          [=](float a) { return reference::saturate_whole<To>(round(a)); })
        .thoroughly();
}

} // namespace

TEST_CASE_TEMPLATE("casts saturate", T, std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t,
                   std::int32_t) {
    check_casts_to_integers<T, std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t, std::int32_t>();
    Comparison<float, T>([](auto a) { return weft::cast<float>(a); }, [](T a) { return static_cast<float>(a); })
        .thoroughly();
    check_rounding<T, Rounding::toward_zero>(std::trunc);
}

TEST_CASE_TEMPLATE("a cast rounds as asked", T, std::uint32_t, std::int32_t) {
    check_rounding<T, Rounding::down>(std::floor);
    check_rounding<T, Rounding::nearest_even>(std::nearbyint);
    check_rounding<T, Rounding::nearest_away>(std::round);
}
