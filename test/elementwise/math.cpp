#include "formulas.hpp"
#include "trials.hpp"
#include "validation.hpp"

#include <weft/kernels/elementwise/math.hpp>

#include <cmath>

using namespace test;
using namespace weft;
using enum DataType;

namespace {

using Formula = double (*)(double);

Reference of_one(const Signature& signature, Formula formula) {
    return [=](const Point& point) {
        const double result = formula(point.a);
        return is_float(signature.a.type) ? result : saturate(signature.a.type, result);
    };
}

double signum(double x) { return x == 0 || std::isnan(x) ? x : std::copysign(1, x); }
double inverse(double x) { return 1 / static_cast<float>(x); }
double angle(const Point& point) { return std::atan2(point.a, point.b); }

void check_exact(const Call& subject, const Signatures& types, Formula formula) {
    for (const Signature& signature : types) {
        Sweep{subject, signature, of_one(signature, formula)}.thoroughly();
    }
    check_validation(subject, types);
}

void check_transcendental(const Call& subject, Formula formula) {
    const Signatures types = unary_in(float_types());
    for (const Signature& signature : types) {
        Sweep{subject, signature, of_one(signature, formula), transcendental_tolerance(signature)}.thoroughly();
    }
    check_validation(subject, types);
}

property::Trial draw_math(Random& random, int kernel) {
    const auto trial = [&](const auto& subject, Formula formula, bool is_exact) {
        return property::elementwise(
            random, subject, {float_types(number_types())},
            [&](const Signature& signature) { return of_one(signature, formula); },
            is_exact ? nullptr : transcendental_tolerance);
    };
    switch (kernel) {
    case 0: return trial(unary<NegationKernel>(), [](double x) { return -x; }, true);
    case 1: return trial(unary<AbsoluteValueKernel>(), [](double x) { return std::fabs(x); }, true);
    case 2: return trial(unary<RoundKernel>(), [](double x) { return std::nearbyint(x); }, true);
    case 3: return trial(unary<FloorKernel>(), [](double x) { return std::floor(x); }, true);
    case 4: return trial(unary<RsqrtKernel>(), [](double x) { return 1 / std::sqrt(x); }, false);
    case 5: return trial(unary<ExpKernel>(), [](double x) { return std::exp(x); }, false);
    case 6: return trial(unary<LogKernel>(), [](double x) { return std::log(x); }, false);
    case 7: return trial(unary<SinKernel>(), [](double x) { return std::sin(x); }, false);
    case 8: return trial(unary<CosKernel>(), [](double x) { return std::cos(x); }, false);
    case 9: return trial(unary<SignKernel>(), signum, true);
    case 10: return trial(unary<CeilKernel>(), [](double x) { return std::ceil(x); }, true);
    case 11: return trial(unary<ReciprocalKernel>(), inverse, true);
    case 12: return trial(unary<ErfKernel>(), [](double x) { return std::erf(x); }, false);
    case 13: return trial(unary<Log2Kernel>(), [](double x) { return std::log2(x); }, false);
    case 14: return trial(unary<Log10Kernel>(), [](double x) { return std::log10(x); }, false);
    default:
        return property::elementwise(
            random, binary<Atan2Kernel>(), {float_types(), float_types()}, [](const Signature&) { return angle; },
            transcendental_tolerance);
    }
}

const property::Entrant entrant("math", 16, draw_math);

} // namespace

TEST_CASE("NegationKernel and AbsoluteValueKernel") {
    check_exact(unary<NegationKernel>(), unary_in(number_types()), [](double x) { return -x; });
    check_exact(unary<AbsoluteValueKernel>(), unary_in(number_types()), [](double x) { return std::fabs(x); });
    CHECK(result_of(unary<NegationKernel>(), {S32, S32}, INT32_MIN) == INT32_MAX);
    CHECK(result_of(unary<AbsoluteValueKernel>(), {S32, S32}, INT32_MIN) == INT32_MAX);
}

TEST_CASE("RoundKernel") {
    const auto subject = unary<RoundKernel>();
    check_exact(subject, unary_in(float_types()), [](double x) { return std::nearbyint(x); });
    CHECK(result_of(subject, {F32, F32}, 2.5) == 2);
    CHECK(result_of(subject, {F32, F32}, -3.5) == -4);
}

TEST_CASE("FloorKernel") {
    const auto subject = unary<FloorKernel>();
    check_exact(subject, unary_in(float_types()), [](double x) { return std::floor(x); });
    CHECK(result_of(subject, {F32, F32}, 3e9) == 3e9);
    CHECK(std::isnan(result_of(subject, {F32, F32}, not_a_number)));
}

TEST_CASE("SignKernel, CeilKernel and ReciprocalKernel") {
    check_exact(unary<SignKernel>(), unary_in(number_types()), signum);
    check_exact(unary<CeilKernel>(), unary_in(float_types()), [](double x) { return std::ceil(x); });
    check_exact(unary<ReciprocalKernel>(), unary_in(float_types()), inverse);
}

TEST_CASE("ErfKernel") {
    check_transcendental(unary<ErfKernel>(), [](double x) { return std::erf(x); });
}

TEST_CASE("RsqrtKernel") {
    check_transcendental(unary<RsqrtKernel>(), [](double x) { return 1 / std::sqrt(x); });
    CHECK(result_of(unary<RsqrtKernel>(), {F32, F32}, 0) == infinity);
}

TEST_CASE("ExpKernel") {
    check_transcendental(unary<ExpKernel>(), [](double x) { return std::exp(x); });
}

TEST_CASE("LogKernel") {
    check_transcendental(unary<LogKernel>(), [](double x) { return std::log(x); });
    CHECK(result_of(unary<LogKernel>(), {F32, F32}, 0) == -infinity);
    CHECK(std::isnan(result_of(unary<LogKernel>(), {F32, F32}, -1)));
}

TEST_CASE("Log2Kernel and Log10Kernel") {
    check_transcendental(unary<Log2Kernel>(), [](double x) { return std::log2(x); });
    check_transcendental(unary<Log10Kernel>(), [](double x) { return std::log10(x); });
    for (int power = -149; power < 128; power += 3) {
        CHECK(result_of(unary<Log2Kernel>(), {F32, F32}, std::ldexp(1.0, power)) == power);
    }
    for (int power = 0; power <= 10; ++power) {
        CHECK(result_of(unary<Log10Kernel>(), {F32, F32}, std::pow(10.0, power)) == power);
    }
}

TEST_CASE("SinKernel and CosKernel") {
    check_transcendental(unary<SinKernel>(), [](double x) { return std::sin(x); });
    check_transcendental(unary<CosKernel>(), [](double x) { return std::cos(x); });
    CHECK(std::fabs(result_of(unary<SinKernel>(), {F32, F32}, 1e4) + 0.30561439) < 2e-7);
}

TEST_CASE("Atan2Kernel") {
    const auto subject = binary<Atan2Kernel>();
    const Signatures types = binary_in(float_types());
    for (const Signature& signature : types) {
        Sweep{subject, signature, angle, transcendental_tolerance(signature)}.thoroughly();
    }
    check_validation(subject, types);
}
