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

TEST_CASE("operators on complex numbers, floats and constants") {
    using namespace std::complex_literals;
    const std::vector<Complex> numbers(19, {3, 4});
    const std::vector<weft::ComplexInt16> samples(numbers.size(), {1, -2});
    const std::vector<float> twos(numbers.size(), 2);
    const auto gives = [&](const auto& value, Complex wanted) {
        std::vector<Complex> results(numbers.size());
        return weft::assign(view_of(results), value) && std::ranges::count(results, wanted) == std::ssize(results);
    };
    const auto z = view_of(numbers);
    const auto iq = view_of(samples);
    const auto two = view_of(twos);
    CHECK(gives(z + iq, {4, 2}));
    CHECK(gives(two - z, {-1, -4}));
    CHECK(gives(-z + 1.0F, {-2, -4}));
    CHECK(gives(z * iq, {11, -2}));
    CHECK(gives(2 * z * two, {12, 16}));
    CHECK(gives(two * 1if, {0, 2}));
    CHECK(gives(z / iq, {-1, 2}));
    CHECK(gives(z / two, {1.5F, 2}));
    CHECK(gives(25 / z, {3, -4}));
    CHECK(gives(z * 0x1p120F / (iq * 0x1p120F), {-1, 2}));
    CHECK(gives(z * 0x1p-140F / (iq * 0x1p-140F), {-1, 2}));
    CHECK(gives(weft::make_complex(weft::imaginary_part(z + z), weft::real_part(iq)), {8, 1}));
    CHECK(gives(weft::make_complex(weft::squared_magnitude(z), weft::arg(z * weft::conjugate(z))), {25, 0}));
    CHECK(gives(weft::cast<Complex>(weft::log2(two) + weft::log10(50 * two)), {3, 0}));
}
