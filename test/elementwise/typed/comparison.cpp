#include "../../support/expressions.hpp"

using namespace test;

namespace {

template <class T, class Compare>
void check_comparison(Compare compare) {
    Comparison<std::uint8_t, T, T>(compare, [=](T a, T b) -> std::uint8_t {
        return compare(a, b) ? 255 : 0;
    }).on_values();
}

} // namespace

TEST_CASE_TEMPLATE("comparisons give 255 or 0", T, std::uint8_t, std::int8_t, std::uint16_t, std::int16_t,
                   std::uint32_t, std::int32_t, float) {
    check_comparison<T>([](auto a, auto b) { return a == b; });
    check_comparison<T>([](auto a, auto b) { return a != b; });
    check_comparison<T>([](auto a, auto b) { return a < b; });
    check_comparison<T>([](auto a, auto b) { return a <= b; });
    check_comparison<T>([](auto a, auto b) { return a > b; });
    check_comparison<T>([](auto a, auto b) { return a >= b; });
}

TEST_CASE("pointers to weft's types are ordered as any others are") {
    const std::array<weft::Status, 2> both;
    CHECK(std::ranges::less{}(&both.front(), &both.back()));
    CHECK(std::greater<>{}(&both.back(), &both.front()));
    CHECK(std::less_equal<>{}(&both.front(), &both.front()));
    CHECK(!std::greater_equal<>{}(&both.front(), &both.back()));
}
