#include "../support/reference.hpp"
#include "../support/values.hpp"
#include "formulas.hpp"
#include "trials.hpp"
#include "validation.hpp"

#include <weft/kernels/elementwise/arithmetic.hpp>

using namespace test;
using namespace weft;
using enum DataType;
using enum ConvertPolicy;
using enum RoundingPolicy;
using reference::Exact;
using reference::product;

namespace {

using IntegerFormula = Exact (*)(Exact, Exact);
using RealFormula = float (*)(float, float);

constexpr ActivationLayerInfo no_activation;
constexpr ActivationLayerInfo relu(ActivationLayerInfo::ActivationFunction::RELU);

Signatures with_mixed(Signatures signatures) {
    signatures.insert(signatures.end(), {{U8, U8, S16}, {U8, S16, S16}, {S16, U8, S16}});
    return signatures;
}

Signatures sum_types() { return with_mixed(binary_in(number_types({QASYMM8, QASYMM8_SIGNED, QSYMM16}))); }
Signatures maximum_types() { return binary_in(number_types({QASYMM8, QASYMM8_SIGNED})); }
Signatures difference_types() { return with_mixed(binary_in(number_types())); }

bool is_plain_integer(DataType type) { return !is_float(type) && !is_data_type_quantized(type); }

Reference on_integers(const Signature& signature, ConvertPolicy policy, const auto& formula) {
    return [=](const Point& point) {
        return narrow(signature.output.type, formula(static_cast<Exact>(point.a), static_cast<Exact>(point.b)), policy);
    };
}

Exact floor_quotient(Exact a, Exact b) { return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0); }

auto add(ConvertPolicy policy, ActivationLayerInfo activation = {}) {
    return binary<AdditionKernel>(policy, activation);
}

auto subtract(ConvertPolicy policy, ActivationLayerInfo activation = {}) {
    return binary<SubtractionKernel>(policy, activation);
}

auto multiply(float scale, ConvertPolicy policy = SATURATE, RoundingPolicy rounding = TO_ZERO,
              ActivationLayerInfo activation = {}) {
    return binary<MultiplicationKernel>(scale, policy, rounding, activation);
}

template <class Kernel>
auto plain(ActivationLayerInfo activation = no_activation) {
    return binary<Kernel>(activation);
}

auto clamp_to(double low, double high) { return unary<ClampKernel>(low, high); }

Exact distance(Exact a, Exact b) { return a < b ? b - a : a - b; }
Exact squared_distance(Exact a, Exact b) { return (a - b) * (a - b); }

Reference scaled_product(Signature signature, float scale, ConvertPolicy policy) {
    int exponent = 0;
    if (is_float(signature.output.type)) {
        return on_reals(signature, [=](float a, float b) { return product(a, b) * scale; });
    }
    if (is_data_type_quantized(signature.output.type)) {
        signature.output.scale /= scale;
        return on_reals(signature, product);
    }
    if (scale == 1.0F / 255) {
        return on_integers(signature, policy, [](Exact a, Exact b) { return floor_quotient(2 * a * b + 255, 510); });
    }
    if (std::frexp(scale, &exponent) != 0.5F || exponent > 1) {
        return nullptr;
    }
    return on_integers(signature, policy, [=](Exact a, Exact b) { return a * b / (Exact{1} << (1 - exponent)); });
}

Tolerance power_tolerance(const Signature& signature) {
    return [=](const Point& point, double exact, double actual) {
        const double f32_ulps = 4 + 2 * std::fabs(point.b);
        const double ulps = signature.output.type == F32 ? f32_ulps : std::max(1.0, 0.5 + f32_ulps * 0x1p-13);
        // The bound says nothing for a huge exponent, where the result must still be on the right side of 1.
        return std::fabs(point.a) != 1 && is_within_ulps(signature, point, exact, actual, std::min(ulps, 0x1p22));
    };
}

double exact_power(const Point& point) { return std::pow(point.a, point.b); }

/// A kernel's result in plain integers, and in real numbers.
struct Formulas {
    IntegerFormula integers;
    RealFormula reals;
};

constexpr Formulas sums{[](Exact a, Exact b) { return a + b; }, [](float a, float b) { return a + b; }};
constexpr Formulas differences{[](Exact a, Exact b) { return a - b; }, [](float a, float b) { return a - b; }};
constexpr Formulas quotients{[](Exact a, Exact b) { return b == 0 ? 0 : floor_quotient(a, b); },
                             [](float a, float b) { return a / b; }};
constexpr Formulas maxima{[](Exact a, Exact b) { return std::max(a, b); }, maximum};
constexpr Formulas minima{[](Exact a, Exact b) { return std::min(a, b); }, minimum};
constexpr Formulas squares{squared_distance, [](float a, float b) { return product(a - b, a - b); }};
constexpr Formulas prelus{[](Exact a, Exact b) { return a > 0 ? a : a * b; },
                          [](float a, float b) { return a > 0 ? a : product(a, b); }};
constexpr Formulas distances{[](Exact a, Exact b) { return distance(a, b); },
                             [](float a, float b) { return std::fabs(a - b); }};
constexpr Formulas averages{[](Exact a, Exact b) { return floor_quotient(a + b + 1, 2); },
                            [](float a, float b) { return product(a, 0.5F) + product(b, 0.5F); }};

Reference either(const Signature& signature, ConvertPolicy policy, const Formulas& formulas) {
    return is_plain_integer(signature.output.type) ? on_integers(signature, policy, formulas.integers)
                                                   : on_reals(signature, formulas.reals);
}

void check_results(const Call& subject, const Signatures& types, ConvertPolicy policy, const Formulas& formulas) {
    for (const Signature& unscaled : types) {
        for (const Signature& signature : quantizations_of(unscaled)) {
            Sweep{subject, signature, either(signature, policy, formulas)}.thoroughly();
        }
    }
}

property::Trial draw_arithmetic(Random& random, int kernel) {
    const std::vector types = number_types({S16, QASYMM8, QASYMM8_SIGNED, QSYMM16});
    const auto trial = [&](const auto& subject, ConvertPolicy policy, const Formulas& formulas) {
        return property::elementwise(random, subject, {types, types},
                                     [&](const Signature& signature) { return either(signature, policy, formulas); });
    };
    const auto policy = property::any_of<ConvertPolicy>(random, 2);
    const auto scale = random.pick<float>({1, 1, 0.5F, 0x1p-9F, 1.0F / 255, 0.3F, -2, not_a_number});
    const auto low = static_cast<double>(random.between(-20, 100));
    const double high = low + static_cast<double>(random.between(-10, 100));
    switch (kernel) {
    case 0: return trial(add(policy), policy, sums);
    case 1: return trial(subtract(policy), policy, differences);
    case 2: return trial(plain<DivisionKernel>(), SATURATE, quotients);
    case 3: return trial(plain<MaximumKernel>(), WRAP, maxima);
    case 4: return trial(plain<MinimumKernel>(), WRAP, minima);
    case 5: return trial(plain<SquaredDifferenceKernel>(), SATURATE, squares);
    case 6: return trial(plain<PReluKernel>(), SATURATE, prelus);
    case 7: return trial(plain<AbsoluteDifferenceKernel>(), SATURATE, distances);
    case 8: return trial(plain<AverageKernel>(), WRAP, averages);
    case 9:
        return property::elementwise(
            random, multiply(scale, policy, property::any_of<RoundingPolicy>(random, 2)), {types, types},
            [&](const Signature& signature) { return scaled_product(signature, scale, policy); });
    case 10:
        return property::elementwise(
            random, plain<PowerKernel>(), {float_types(), float_types()}, [](const Signature&) { return exact_power; },
            power_tolerance);
    default:
        return property::elementwise(random, clamp_to(low, high), {types}, [&](const Signature&) {
            const auto clamped = [=](const Point& point) {
                return std::clamp(point.a == 0 && low == 0 ? 0 : point.a, low, high);
            };
            return low > high ? Reference() : clamped;
        });
    }
}

const property::Entrant entrant("arithmetic", 12, draw_arithmetic);

} // namespace

TEST_CASE("AdditionKernel") {
    for (const ConvertPolicy policy : both_policies) {
        CAPTURE(policy);
        check_results(add(policy), sum_types(), policy, sums);
    }
    CHECK(result_of(add(WRAP), {U8, U8, U8}, 200, 100) == 44);
    CHECK(result_of(add(SATURATE), {U8, U8, U8}, 200, 100) == 255);
    CHECK(result_of(add(SATURATE), {QASYMM8, QASYMM8, {QASYMM8, 2}}, 2, 3) == 3);
    CHECK(result_of(add(WRAP), {QASYMM8, QASYMM8, QASYMM8}, 200, 100) == 255);
    check_validation(add(SATURATE), sum_types());
    CHECK(refuses(add(unlisted<ConvertPolicy>()), {U8, U8, U8}, {"policy", "99"}));
}

TEST_CASE("sums of codes follow their formula for every pair of bytes, whatever the scales") {
    for_seeds(24, [](Random& random, std::uint64_t seed) {
        const DataType type = seed % 2 == 0 ? QASYMM8 : QASYMM8_SIGNED;
        // Round ratios make many ties.
        const auto operand = [&] {
            const float scale = seed % 3 == 0 ? random.pick<float>({0.25F, 0.5F, 0.1F, 0.2F})
                                              : static_cast<float>(random.between(100, 9999)) / 7919;
            return Operand(type, scale, static_cast<std::int32_t>(random.between(-100, 200)));
        };
        const Signature signature{operand(), operand(), operand()};
        const bool adds = seed / 2 % 2 == 0;
        const Call kernel = adds ? add(SATURATE) : subtract(SATURATE);
        Sweep{kernel, signature, on_reals(signature, (adds ? sums : differences).reals)}.on_values();
    });
}

TEST_CASE("SubtractionKernel") {
    check_results(subtract(SATURATE), sum_types(), SATURATE, differences);
    check_results(subtract(WRAP), with_mixed(binary_in(number_types())), WRAP, differences);
    CHECK(result_of(subtract(WRAP), {U8, U8, S16}, 3, 10) == -7);
    CHECK(result_of(subtract(SATURATE), {S16, U8, S16}, 1000, 3) == 997);
    CHECK(result_of(subtract(SATURATE), {QASYMM8, QASYMM8, {QASYMM8, 2}}, 8, 3) == 3);
    CHECK(result_of(subtract(SATURATE), {QASYMM8_SIGNED, QASYMM8_SIGNED, {QASYMM8_SIGNED, 2}}, 3, 8) == -3);
    check_validation(subtract(SATURATE), sum_types());
    CHECK(refuses(subtract(unlisted<ConvertPolicy>()), {U8, U8, U8}, {"policy", "99"}));
    for (const Signature& signature : binary_in({QASYMM8, QASYMM8_SIGNED, QSYMM16})) {
        CHECK(refuses(subtract(WRAP), signature, {"policy", "WRAP", "SATURATE"}));
    }
}

TEST_CASE("MultiplicationKernel scales integers by a power of two") {
    for (const Signature& signature : with_mixed(binary_in(integer_types()))) {
        for (const ConvertPolicy policy : both_policies) {
            for (int shift = 0; shift <= 15; ++shift) {
                CAPTURE(policy);
                CAPTURE(shift);
                const auto subject = multiply(std::ldexp(1.0F, -shift), policy);
                const Sweep sweep{subject, signature, scaled_product(signature, std::ldexp(1.0F, -shift), policy)};
                shift <= 1 || shift == 8 || shift == 15 ? sweep.thoroughly() : sweep.on_layouts(2);
            }
        }
    }
    CHECK(result_of(multiply(1), {U8, U8, U8}, 7, 9) == 63);
    CHECK(result_of(multiply(0.5F), {S16, S16, S16}, -7, 1) == -3);
    CHECK(result_of(multiply(1, WRAP), {U8, U8, S16}, 255, 255) == -511);
    CHECK(result_of(multiply(1, SATURATE), {U8, U8, S16}, 255, 255) == 32767);
}

TEST_CASE("MultiplicationKernel scales integers by 1/255") {
    for (const Signature& signature : with_mixed(binary_in({U8, S8, S16}))) {
        for (const ConvertPolicy policy : both_policies) {
            CAPTURE(policy);
            const Reference reference = scaled_product(signature, 1.0F / 255, policy);
            Sweep{multiply(1.0F / 255, policy, TO_NEAREST_UP), signature, reference}.thoroughly();
            Sweep{multiply(1.0F / 255, policy, TO_NEAREST_EVEN), signature, reference}.on_values();
        }
    }
    CHECK(result_of(multiply(1.0F / 255, SATURATE, TO_NEAREST_UP), {S16, S16, S16}, -255, 3) == -3);
    CHECK(result_of(multiply(0.00392F, SATURATE, TO_NEAREST_UP), {S16, S16, S16}, 32767, 255) == 32767);
}

TEST_CASE("MultiplicationKernel on floats") {
    for (const Signature& signature : binary_in(float_types())) {
        for (const float scale : {1.0F, 1.0F / 255, 0.3F, -1000.0F, 0.0F}) {
            CAPTURE(scale);
            const Reference reference = scaled_product(signature, scale, SATURATE);
            Sweep{multiply(scale), signature, reference}.thoroughly();
            Sweep{multiply(scale, WRAP, TO_NEAREST_EVEN), signature, reference}.on_layouts(2);
        }
    }
}

TEST_CASE("MultiplicationKernel on quantised types") {
    for (const Signature& types : binary_in({QASYMM8, QASYMM8_SIGNED, QSYMM16})) {
        for (const Signature& signature : quantizations_of(types)) {
            for (const float scale : {1.0F, 0.3F}) {
                CAPTURE(scale);
                const Reference reference = scaled_product(signature, scale, SATURATE);
                scale == 1 ? Sweep{multiply(scale, SATURATE, TO_NEAREST_EVEN), signature, reference}.thoroughly()
                           : Sweep{multiply(scale), signature, reference}.on_values();
            }
        }
    }
    const Signature codes{{QSYMM16, 0.5F}, {QSYMM16, 3}, S32};
    Sweep{multiply(1), codes, [](const Point& point) { return point.a * point.b; }}.thoroughly();
}

TEST_CASE("MultiplicationKernel refuses other scales and policies") {
    Signatures types = sum_types();
    types.emplace_back(QSYMM16, QSYMM16, S32);
    check_validation(multiply(1), types);
    for (const float scale : {0.3F, 2.0F, 0.0F, -0.5F, 0x1p-16F, 1.0F / 254, infinity, not_a_number}) {
        CAPTURE(scale);
        CHECK(refuses(multiply(scale), {S16, S16, S16}, {"scale"}));
        CHECK(refuses(multiply(scale, WRAP, TO_NEAREST_UP), {U8, U8, U8}, {"scale"}));
    }
    CHECK(refuses(multiply(1.0F / 255, SATURATE, TO_NEAREST_UP), {S32, S32, S32}, {"scale"}));
    CHECK(refuses(multiply(1.0F / 255, SATURATE, TO_ZERO), {U8, U8, U8}, {"rounding", "TO_ZERO"}));
    CHECK(refuses(multiply(0.5F, SATURATE, TO_NEAREST_UP), {U8, U8, U8}, {"rounding", "TO_ZERO"}));
    CHECK(refuses(multiply(0.5F, SATURATE, TO_NEAREST_EVEN), {S32, S32, S32}, {"rounding", "TO_ZERO"}));
    CHECK(refuses(multiply(infinity), {F32, F32, F32}, {"scale"}));
    CHECK(refuses(multiply(not_a_number), {F16, F16, F16}, {"scale"}));
    for (const Signature& signature : binary_in({QASYMM8, QASYMM8_SIGNED, QSYMM16})) {
        for (const float scale : {0.0F, -1.0F, infinity, not_a_number}) {
            CHECK(refuses(multiply(scale), signature, {"scale"}));
        }
        CHECK(refuses(multiply(1, WRAP), signature, {"policy", "WRAP", "SATURATE"}));
    }
    CHECK(refuses(multiply(0.5F), {QSYMM16, QSYMM16, S32}, {"scale", "0.5"}));
    CHECK(refuses(multiply(1, unlisted<ConvertPolicy>()), {U8, U8, U8}, {"policy", "99"}));
    CHECK(refuses(multiply(1.0F / 255, WRAP, unlisted<RoundingPolicy>()), {U8, U8, U8}, {"rounding", "99"}));
}

TEST_CASE("DivisionKernel") {
    const auto divide = plain<DivisionKernel>();
    const Signatures types = binary_in(number_types());
    check_results(divide, types, SATURATE, quotients);
    CHECK(result_of(divide, {S32, S32, S32}, -7, 2) == -4);
    CHECK(result_of(divide, {S32, S32, S32}, 16777217, 1) == 16777217);
    CHECK(result_of(divide, {S32, S32, S32}, 7, 0) == 0);
    CHECK(result_of(divide, {S32, S32, S32}, INT32_MIN, -1) == INT32_MAX);
    check_validation(divide, types);
}

TEST_CASE("PowerKernel") {
    const auto power = plain<PowerKernel>();
    for (const Signature& signature : binary_in(float_types())) {
        Sweep{power, signature, exact_power, power_tolerance(signature)}.thoroughly();
        CHECK(result_of(power, signature, 0, 0) == 1);
        CHECK(result_of(power, signature, -2, 2) == 4);
    }
    check_validation(power, binary_in(float_types()));
}

TEST_CASE("MaximumKernel and MinimumKernel") {
    const auto larger = plain<MaximumKernel>();
    const auto smaller = plain<MinimumKernel>();
    check_results(larger, maximum_types(), WRAP, maxima);
    check_results(smaller, maximum_types(), WRAP, minima);
    const Signature quarters{{QASYMM8_SIGNED, 0.25F}, {QASYMM8_SIGNED, 0.25F}, QASYMM8_SIGNED};
    CHECK(result_of(larger, quarters, 7, 0) == 2);
    CHECK(result_of(smaller, quarters, 7, 100) == 2);
    CHECK(std::isnan(result_of(larger, {F32, F32, F32}, 1, not_a_number)));
    CHECK(std::isnan(result_of(smaller, {F32, F32, F32}, not_a_number, 1)));
    CHECK(is_same(result_of(larger, {F32, F32, F32}, 0.0, -0.0), 0.0));
    CHECK(is_same(result_of(smaller, {F32, F32, F32}, 0.0, -0.0), -0.0));
    check_validation(larger, maximum_types());
    check_validation(smaller, maximum_types());
}

TEST_CASE("SquaredDifferenceKernel") {
    const auto subject = plain<SquaredDifferenceKernel>();
    check_results(subject, maximum_types(), SATURATE, squares);
    CHECK(result_of(subject, {S16, S16, S16}, 200, 0) == INT16_MAX);
    CHECK(result_of(subject, {QASYMM8_SIGNED, QASYMM8_SIGNED, {QASYMM8_SIGNED, 28}}, 7, 0) == 2);
    check_validation(subject, maximum_types());
}

TEST_CASE("PReluKernel") {
    const auto subject = plain<PReluKernel>();
    check_results(subject, maximum_types(), SATURATE, prelus);
    CHECK(result_of(subject, {S16, S16, S16}, -200, 200) == INT16_MIN);
    CHECK(result_of(subject, {{QASYMM8_SIGNED, 0.25F}, QASYMM8_SIGNED, QASYMM8_SIGNED}, 7, 3) == 2);
    check_validation(subject, maximum_types());
}

TEST_CASE("AbsoluteDifferenceKernel") {
    const auto subject = plain<AbsoluteDifferenceKernel>();
    for (const Signature& signature : difference_types()) {
        const Sweep sweep{subject, signature, either(signature, SATURATE, distances)};
        sweep.on_values();
        sweep.on_lengths();
        // The kernels share the code for layouts, and this one gives it the long test.
        sweep.on_layouts(120, 4000);
    }
    CHECK(result_of(subject, {U8, U8, S16}, 3, 250) == 247);
    CHECK(result_of(subject, {U8, S16, S16}, 255, -32768) == 32767);
    CHECK(result_of(subject, {S16, U8, S16}, -5, 200) == 205);
    CHECK(result_of(subject, {S16, S16, S16}, -32768, 32767) == 32767);
    CHECK(result_of(subject, {S8, S8, S8}, -128, 127) == 127);
    CHECK(result_of(subject, {S32, S32, S32}, INT32_MIN, 0) == INT32_MAX);
    check_validation(subject, difference_types());
}

TEST_CASE("an absolute difference of images is an image") {
    const TensorInfo image(4, 4, Format::U8);
    CHECK(configured_output(plain<AbsoluteDifferenceKernel>(), {image, image, {}}).format() == Format::U8);
}

TEST_CASE("AbsoluteDifferenceKernel refuses other shapes and types") {
    const auto subject = plain<AbsoluteDifferenceKernel>();
    const TensorInfo bytes({3, 2}, 1, U8);
    CHECK(std::string(subject.name) == "AbsoluteDifferenceKernel");
    CHECK(refuses(subject, Infos{bytes, {{4, 2}, 1, U8}, {}}, {"input2", "(4,2)", "(3,2)"}));
    CHECK(refuses(subject, Infos{bytes, bytes, {{3, 2, 2}, 1, U8}}, {"output", "(3,2,2)", "(3,2)"}));
    CHECK(refuses(subject, {U8, S16, U8}, {"U8,S16 -> U8", "U8,S16 -> S16"}));
    CHECK(refuses(subject, {U8, F32, UNKNOWN}, {"U8,F32", "F32,F32 -> F32"}));
    CHECK(refuses(subject, Infos{{{3, 2}, 3, U8}, bytes, {}}, {"input1", "3 channels"}));
}

TEST_CASE("AverageKernel") {
    const Signatures types = binary_in(number_types());
    check_results(plain<AverageKernel>(), types, WRAP, averages);
    check_validation(plain<AverageKernel>(), types);
}

TEST_CASE("an enabled activation is refused, and the output stays empty") {
    const auto refuses_activation = [](const Call& subject, DataType type) {
        return refuses(subject, {type, type, UNKNOWN}, {"activation"});
    };
    CHECK(refuses_activation(add(WRAP, relu), F32));
    CHECK(refuses_activation(subtract(WRAP, relu), F32));
    CHECK(refuses_activation(multiply(1, WRAP, TO_ZERO, relu), F32));
    CHECK(refuses_activation(plain<DivisionKernel>(relu), F32));
    CHECK(refuses_activation(plain<PowerKernel>(relu), F32));
    CHECK(refuses_activation(plain<MaximumKernel>(relu), F32));
    CHECK(refuses_activation(plain<MinimumKernel>(relu), F32));
    CHECK(refuses_activation(plain<SquaredDifferenceKernel>(relu), F32));
    CHECK(refuses_activation(plain<PReluKernel>(relu), F32));
    CHECK(refuses_activation(plain<AbsoluteDifferenceKernel>(relu), F32));
    CHECK(refuses_activation(plain<AverageKernel>(relu), U8));
}

TEST_CASE("ClampKernel") {
    const Signatures types = unary_in(number_types());
    for (const Signature& signature : types) {
        const DataType type = signature.a.type;
        const Pairs bounds =
            is_float(type)
                ? Pairs{{-2.5, 100}, {0.1, 0.7}, {-HUGE_VAL, 6}, {-1, HUGE_VAL}}
                : Pairs{{3, 100}, {7, 7}, {lowest(type), highest(type)}, {lowest(type) + 1, highest(type) - 1}};
        for (const std::array<double, 2>& bound : bounds) {
            INFO("from ", bound[0], " to ", bound[1]);
            const auto reference = [&](const Point& point) { return std::clamp(point.a, bound[0], bound[1]); };
            Sweep{clamp_to(bound[0], bound[1]), signature, reference}.thoroughly();
        }
        CHECK(refuses(clamp_to(5, 4), signature, {"low", "high"}));
        CHECK(refuses(clamp_to(not_a_number, 4), signature, {"low"}));
        CHECK(refuses(clamp_to(4, not_a_number), signature, {"high"}));
        if (!is_float(type)) {
            CHECK(refuses(clamp_to(lowest(type) - 1, 4), signature, {"low"}));
            CHECK(refuses(clamp_to(4, highest(type) + 1), signature, {"high"}));
            CHECK(refuses(clamp_to(0.5, 4), signature, {"low", "0.5"}));
            CHECK(refuses(clamp_to(4, infinity), signature, {"high"}));
        }
    }
    check_validation(clamp_to(1, 2), types);
}
