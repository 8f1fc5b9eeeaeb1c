#include "../../support/expressions.hpp"

using namespace test;
using Complex = std::complex<float>;

TEST_CASE("complex multiply") {
    const Comparison<Complex, Complex, Complex> product([](auto a, auto b) { return weft::complex_multiply(a, b); },
                                                        reference::complex_multiply);
    product.on_lengths();
    product.on_layouts(200);
}

TEST_CASE("complex multiply in place") {
    std::vector<Complex> a(9, {1, 2});
    std::vector<Complex> b(9, {3, 4});
    std::vector<Complex> both = a;
    REQUIRE(weft::assign(view_of(b), weft::complex_multiply(view_of(a), view_of(b))));
    REQUIRE(weft::assign(view_of(a), weft::complex_multiply(view_of(a), Complex(3, 4))));
    REQUIRE(weft::assign(view_of(both), weft::complex_multiply(view_of(both), view_of(both))));
    CHECK(a == std::vector<Complex>(9, {-5, 10}));
    CHECK(b == std::vector<Complex>(9, {-5, 10}));
    CHECK(both == std::vector<Complex>(9, {-3, 4}));
}

// The suite is built with -ffp-contract=fast, and with fused multiply-add where the instruction set has it.
TEST_CASE("no product is fused, at any length") {
    const float e = 1 + 0x1p-12F;
    for (std::size_t length = 1; length <= 65; ++length) {
        const std::vector<Complex> z(length, {e, e});
        std::vector<Complex> square(length);
        REQUIRE(weft::assign(view_of(square), weft::complex_multiply(view_of(z), view_of(z))));
        REQUIRE(std::ranges::all_of(square, [](Complex value) { return value.real() == 0; }));
    }
}

TEST_CASE("pairs of floats as complex numbers, and their parts") {
    std::vector<float> pairs{1, 2, 3, 4};
    const auto numbers = weft::complex_view<1>(pairs.data(), {2});
    CHECK(numbers(1) == Complex(3, 4));
    REQUIRE(weft::assign(weft::imaginary_part(numbers), weft::real_part(numbers) * 10));
    CHECK(pairs == std::vector<float>{1, 10, 3, 30});
}

TEST_CASE("the magnitude of huge and tiny numbers neither overflows nor vanishes") {
    const std::vector<std::complex<float>> numbers{{0x3p100F, 0x4p100F}, {0x3p-140F, -0x4p-140F}, {0, 0}, {3, 4}};
    std::vector<float> lengths(numbers.size());
    REQUIRE(weft::assign(view_of(lengths), weft::magnitude(view_of(numbers))));
    CHECK(lengths == std::vector{0x5p100F, 0x5p-140F, 0.0F, 5.0F});
}
