#include "../../support/expressions.hpp"

using namespace test;

TEST_CASE("positions follow the output's axes in any layout and window") {
    for_seeds(200, [](Random& random) {
        const Indices extents = random.shape(3, 12000);
        const Array output(random, extents, kind_of<std::uint32_t>, Layouts::any);
        const Box box = Box::random_part(random, extents);
        const Expectation expectation(output, box, [](const Indices& at, std::byte* element) {
            const auto value = static_cast<std::uint32_t>(at[0] + 1000 * at[1] + 7 + 100000 * at[2]);
            std::memcpy(element, &value, sizeof(value));
        });
        REQUIRE(weft::assign(
            output.view<std::uint32_t, 3>(),
            weft::position<0>() + weft::position<1>() * 1000 + weft::range<std::uint32_t, 2>(7, 100000), box.window()));
        REQUIRE(expectation.is_met());
    });
}

TEST_CASE("a range moves with the expression that is permuted") {
    const std::array<float, 6> zeros{};
    std::array<float, 6> values{};
    REQUIRE(weft::assign(
        weft::View<float, 2>(values.data(), {3, 2}),
        weft::permute<1, 0>(weft::View<const float, 2>(zeros.data(), {2, 3}) + weft::range<float>(0.5F, -2))));
    CHECK(values == std::array{0.5F, 0.5F, 0.5F, -1.5F, -1.5F, -1.5F});
}

TEST_CASE("a range of integers saturates unless it is asked to wrap") {
    std::vector<std::int8_t> values(300);
    for (const auto& [start, step] : {std::pair<Index, Index>(0, 1),
                                      {-500, 7},
                                      {400, -3},
                                      {900, 0},
                                      {-900, 0},
                                      {5, 0},
                                      {-128, 1},
                                      {127, -1},
                                      {3, Index{1} << 40}}) {
        REQUIRE(weft::assign(view_of(values), weft::range<std::int8_t>(start, step)));
        for (Index k = 0; const std::int8_t value : values) {
            REQUIRE(value == std::clamp<Index>(start + k++ * step, -128, 127));
        }
    }
    REQUIRE(weft::assign(view_of(values), weft::range<std::int8_t, 0, weft::Overflow::wrap>(0)));
    CHECK(values[130] == -126);
}
