#include "../support/reference.hpp"
#include "formulas.hpp"
#include "trials.hpp"
#include "validation.hpp"

#include <weft/kernels/elementwise/complex.hpp>

using namespace test;
using namespace weft;
using enum DataType;
using Complex = std::complex<float>;

namespace {

Complex complex(double real, double imaginary) { return {static_cast<float>(real), static_cast<float>(imaginary)}; }

auto multiply(ActivationLayerInfo activation = {}) { return binary<ComplexPixelWiseMultiplicationKernel>(activation); }

/// Of 19 copies of `a` by one `b`.
Complex product_of(Complex a, Complex b) {
    std::vector<Complex> values(19, a);
    Tensor row;
    Tensor factor;
    row.allocator()->init(TensorInfo({values.size()}, 2, F32));
    factor.allocator()->init(TensorInfo({1}, 2, F32));
    REQUIRE(row.allocator()->import_memory(values.data()));
    REQUIRE(factor.allocator()->import_memory(&b));
    multiply().run({{&row, &factor}, &row}, Form::tensors);
    CHECK(std::ranges::count(values, values[0]) == 19);
    return values[0];
}

void check_refuses_other_types(const Call& subject, const Signature& good) {
    for (const DataType type : {U8, S8, U16, QSYMM16, S32, F16, F64}) {
        Signature signature = good;
        signature.a.type = type;
        CHECK(refuses(subject, signature, {"input", to_string(type), "F32", "S16"}));
    }
    Signature signature = good;
    signature.output.type = S16;
    CHECK(refuses(subject, signature, {"output", "S16", "F32"}));
    signature = good;
    signature.a.channels = 1;
    CHECK(refuses(subject, signature, {"input", "2 channels"}));
    check_bad_tensors(subject, good, usual_names(good));
}

Reference complex_product(const Signature& signature) {
    return [=](const Point& point) {
        const Complex a = complex(point.a, point.a_imaginary);
        const Complex b = complex(point.b, point.b_imaginary);
        const Complex result = signature.b.channels == 1 ? a * b.real() : reference::complex_multiply(a, b);
        return point.is_imaginary ? result.imag() : result.real();
    };
}

double conjugate(const Point& point) { return point.is_imaginary ? -point.a_imaginary : point.a; }

double magnitude(const Point& point) {
    const Complex z = complex(point.a, point.a_imaginary);
    // As if a float's exponent had no limits.
    const float larger = std::max(std::abs(z.real()), std::abs(z.imag()));
    const int exponent = std::isfinite(larger) && larger > 0 ? std::ilogb(larger) : 0;
    const auto square = [&](float part) {
        return reference::product(std::ldexp(part, -exponent), std::ldexp(part, -exponent));
    };
    return std::ldexp(std::sqrt(square(z.real()) + square(z.imag())), exponent);
}

double squared_length(const Point& point) {
    const Complex z = complex(point.a, point.a_imaginary);
    return reference::product(z.real(), z.real()) + reference::product(z.imag(), z.imag());
}

double argument(const Point& point) { return std::atan2(point.a_imaginary, point.a); }

double sum_of(const Point& point) {
    return point.is_imaginary ? point.a_imaginary + point.b_imaginary : point.a + point.b;
}

double difference_of(const Point& point) {
    return point.is_imaginary ? point.a_imaginary - point.b_imaginary : point.a - point.b;
}

std::complex<double> exact_quotient(const Point& point) {
    const std::complex divisor(point.b, point.b_imaginary);
    return std::complex(point.a, point.a_imaginary) * std::conj(divisor) / std::norm(divisor);
}

Reference quotient(const Signature& signature) {
    return [=](const Point& point) {
        if (signature.b.channels == 1) {
            return (point.is_imaginary ? point.a_imaginary : point.a) / point.b;
        }
        return point.is_imaginary ? exact_quotient(point).imag() : exact_quotient(point).real();
    };
}

/// Within 4 ULP of the quotient's magnitude. A dividend that is not finite gives nothing finite.
test::Tolerance quotient_tolerance(const Signature& signature) {
    return [=](const Point& point, double exact, double actual) {
        const double error = 0x1p-21 * std::max(std::abs(exact_quotient(point)), 0x1p-126);
        return signature.b.channels == 2 &&
               (std::isfinite(actual) ? std::abs(actual - exact) <= error : !(std::abs(exact) + error < 0x1p128));
    };
}

bool is_near_angle(const Point& /*point*/, double exact, double actual) {
    return std::abs(actual - exact) <= 4 * spacing(F32, exact);
}

property::Trial draw_complex(Random& random, int kernel) {
    const property::LikelyTypes of_pairs{{F32}, {F32}, {F32}, 2, 2};
    switch (kernel) {
    case 0: return property::elementwise(random, multiply(), {{F32, S16}, {F32, S16}, {F32}, 2, 2}, complex_product);
    case 1:
        return property::elementwise(random, unary<ComplexConjugateKernel>(), {{F32, S16}, {}, {F32}, 2, 2},
                                     [](const Signature&) { return conjugate; });
    case 2:
        return property::elementwise(random, unary<ComplexSquaredMagnitudeKernel>(), {{F32, S16}, {}, {F32}, 2},
                                     [](const Signature&) { return squared_length; });
    case 3:
        return property::elementwise(
            random, unary<ComplexArgumentKernel>(), {{F32, S16}, {}, {F32}, 2},
            [](const Signature&) { return argument; }, [](const Signature&) { return is_near_angle; });
    case 4:
        return property::elementwise(random, binary<ComplexAdditionKernel>(), of_pairs,
                                     [](const Signature&) { return sum_of; });
    case 5:
        return property::elementwise(random, binary<ComplexSubtractionKernel>(), of_pairs,
                                     [](const Signature&) { return difference_of; });
    case 6:
        return property::elementwise(random, binary<ComplexDivisionKernel>(), of_pairs, quotient, quotient_tolerance);
    default:
        return property::elementwise(random, unary<ComplexMagnitudeKernel>(), {{F32, S16}, {}, {F32}, 2},
                                     [](const Signature&) { return magnitude; });
    }
}

const property::Entrant entrant("complex", 8, draw_complex);

} // namespace

TEST_CASE("ComplexPixelWiseMultiplicationKernel") {
    const Operand pairs = complex_of(F32);
    const Operand samples = complex_of(S16);
    const Signatures types{{pairs, pairs, pairs},   {samples, samples, pairs}, {samples, pairs, pairs},
                           {pairs, samples, pairs}, {pairs, F32, pairs},       {samples, F32, pairs}};
    const auto subject = multiply();
    for (const Signature& signature : types) {
        const Sweep sweep{subject, signature, complex_product(signature)};
        sweep.on_values();
        sweep.on_lengths();
        sweep.on_layouts(signature.a == pairs && signature.b == pairs ? 120 : 12, 8000);
    }
    CHECK(product_of({1, 2}, {3, 4}) == Complex(-5, 10));
    const Complex z(1 + 0x1p-12F, 1 + 0x1p-12F);
    CHECK(product_of(z, z).real() == 0);

    check_inference(subject, types);
    check_refuses_other_types(subject, types.front());
    CHECK(refuses(subject, {pairs, S16, pairs}, {"input2", "F32 with 2 channels"}));
    CHECK(refuses(subject, {pairs, pairs, F32}, {"output", "F32 with 2 channels"}));
    CHECK(refuses(multiply(ActivationLayerInfo::ActivationFunction::RELU), types.front(), {"activation"}));
}

TEST_CASE("ComplexConjugateKernel") {
    const auto subject = unary<ComplexConjugateKernel>();
    const Signatures types{{complex_of(F32), complex_of(F32)}, {complex_of(S16), complex_of(F32)}};
    for (const Signature& signature : types) {
        Sweep{subject, signature, conjugate}.thoroughly();
    }
    check_inference(subject, types);
    check_refuses_other_types(subject, types.front());
}

TEST_CASE("ComplexMagnitudeKernel") {
    const auto subject = unary<ComplexMagnitudeKernel>();
    const Signatures types{{complex_of(F32), F32}, {complex_of(S16), F32}};
    for (const Signature& signature : types) {
        Sweep{subject, signature, magnitude}.thoroughly();
    }
    check_inference(subject, types);
    check_refuses_other_types(subject, types.front());
    CHECK(refuses(subject, {complex_of(F32), complex_of(F32)}, {"output", "2 channels"}));
}

TEST_CASE("ComplexSquaredMagnitudeKernel and ComplexArgumentKernel") {
    const Signatures types{{complex_of(F32), F32}, {complex_of(S16), F32}};
    for (const Signature& signature : types) {
        Sweep{unary<ComplexSquaredMagnitudeKernel>(), signature, squared_length}.thoroughly();
        Sweep{unary<ComplexArgumentKernel>(), signature, argument, is_near_angle}.thoroughly();
    }
    check_refuses_other_types(unary<ComplexSquaredMagnitudeKernel>(), types.front());
    check_refuses_other_types(unary<ComplexArgumentKernel>(), types.front());
}

TEST_CASE("complex sums, differences and quotients") {
    const Operand pairs = complex_of(F32);
    Sweep{binary<ComplexAdditionKernel>(), {pairs, pairs, pairs}, sum_of}.thoroughly();
    Sweep{binary<ComplexSubtractionKernel>(), {pairs, pairs, pairs}, difference_of}.thoroughly();
    for (const Signature& signature : Signatures{{pairs, pairs, pairs}, {pairs, F32, pairs}}) {
        Sweep{binary<ComplexDivisionKernel>(), signature, quotient(signature), quotient_tolerance(signature)}
            .thoroughly();
    }
    CHECK(refuses(binary<ComplexAdditionKernel>(), {F32, F32, F32}, {"2 channels"}));
}
