#include "../support/reference.hpp"
#include "../support/values.hpp"
#include "formulas.hpp"
#include "trials.hpp"
#include "validation.hpp"

#include <weft/kernels/elementwise/activation.hpp>

#include <numbers>

using namespace test;
using namespace weft;
using enum DataType;
using enum ActivationLayerInfo::ActivationFunction;
using reference::product;

namespace {

using Activation = ActivationLayerInfo::ActivationFunction;

auto activate(const ActivationLayerInfo& activation) { return unary<ActivationKernel>(activation); }

/// The functions whose every rounding is specified.
float exact_formula(const ActivationLayerInfo& activation, float x) {
    const float a = activation.a();
    const float b = activation.b();
    switch (activation.activation()) {
    case LINEAR: return product(a, x) + b;
    case RELU: return maximum(x, 0);
    case BOUNDED_RELU: return minimum(a, maximum(x, 0));
    case LU_BOUNDED_RELU: return minimum(a, maximum(x, b));
    case LEAKY_RELU: return x > 0 ? x : product(x, a);
    case ABS: return std::fabs(x);
    case SQUARE: return product(x, x);
    case SQRT: return std::sqrt(x);
    case HARD_SWISH: return product(maximum(x, -3), product(minimum(maximum(x, -3) + 3, 6), 1.0F / 6));
    case HARD_SIGMOID: return minimum(maximum(product(x, a) + b, 0), 1);
    default: return x;
    }
}

double tanh_gate(double x) { return std::sqrt(8 / std::numbers::pi) * (x + 0.044715 * x * x * x); }

double transcendental_formula(const ActivationLayerInfo& activation, double x) {
    switch (activation.activation()) {
    case LOGISTIC: return 1 / (1 + std::exp(-x));
    case TANH: return activation.a() * std::tanh(double{product(activation.b(), static_cast<float>(x))});
    case GELU: return std::max(x, -1e3) * std::erfc(-x / std::numbers::sqrt2) / 2;
    case GELU_TANH: return std::max(x, -1e3) / (1 + std::exp(-tanh_gate(x)));
    case SILU: return std::max(x, -1e3) / (1 + std::exp(-x));
    case SOFT_RELU: return x > 12 ? x : std::log1p(std::exp(x));
    default: return x >= 0 ? x : activation.a() * std::expm1(x);
    }
}

/// The one output that a quantised LOGISTIC or TANH takes.
Operand spanning(Activation function, DataType type) {
    if (type == QSYMM16) {
        return {type, 1.0F / 32768};
    }
    const std::int32_t lowest_code = type == QASYMM8 ? 0 : -128;
    return function == LOGISTIC ? Operand(type, 1.0F / 256, lowest_code) : Operand(type, 1.0F / 128, lowest_code + 128);
}

ActivationLayerInfo with_bounds_of(const Operand& input, const ActivationLayerInfo& activation) {
    const auto on_grid = [&](float bound) { return real_of(input, quantize(input, bound)); };
    switch (activation.activation()) {
    case BOUNDED_RELU:
    case LU_BOUNDED_RELU: return {activation.activation(), on_grid(activation.a()), on_grid(activation.b())};
    default: return activation;
    }
}

bool is_transcendental(Activation function) {
    return function == LOGISTIC || function == TANH || function == SOFT_RELU || function == ELU ||
           (function >= GELU && function <= SILU);
}

double exact_steps(const ActivationLayerInfo& activation, const Signature& signature, const Point& point) {
    return transcendental_formula(activation, real_of(signature.a, point.a)) / signature.output.scale;
}

double code_of(const Operand& output, double whole_steps) { return saturate(output.type, whole_steps + output.offset); }

Reference activated(const ActivationLayerInfo& activation, const Signature& signature) {
    const bool is_quantized = is_data_type_quantized(signature.a.type);
    if (!is_transcendental(activation.activation())) {
        return on_reals(signature, [=](float x, float /*b*/) {
            return exact_formula(is_quantized ? with_bounds_of(signature.a, activation) : activation, x);
        });
    }
    return [=](const Point& point) {
        return is_quantized ? code_of(signature.output, std::round(exact_steps(activation, signature, point)))
                            : transcendental_formula(activation, point.a);
    };
}

/// A quantised result may fall on either side of a near tie.
Tolerance tolerance_of(const ActivationLayerInfo& activation, const Signature& signature) {
    if (!is_transcendental(activation.activation())) {
        return nullptr;
    }
    if (const Activation function = activation.activation(); function >= GELU && is_float(signature.a.type)) {
        return [=](const Point& point, double exact, double actual) {
            const double gate = function == GELU_TANH ? std::max(-tanh_gate(point.a), 0.0) : 0;
            const double f32_ulps = function == GELU ? 8 : 4 + 4 * gate;
            const double ulps = signature.output.type == F32 ? f32_ulps : 1;
            // There the logistic is subnormal.
            const bool is_tiny = function != GELU && point.a < -9 && std::fabs(exact - actual) < 1e-42;
            return is_tiny || is_within_ulps(signature, point, exact, actual, ulps);
        };
    }
    if (!is_data_type_quantized(signature.a.type)) {
        return transcendental_tolerance(signature);
    }
    return [=](const Point& point, double /*expected*/, double actual) {
        const double exact = exact_steps(activation, signature, point);
        return is_near_tie(exact, 0.01) && (actual == code_of(signature.output, std::floor(exact)) ||
                                            actual == code_of(signature.output, std::ceil(exact)));
    };
}

void check_activation(const ActivationLayerInfo& activation, const Signature& signature) {
    CAPTURE(activation.activation());
    Sweep{activate(activation), signature, activated(activation, signature), tolerance_of(activation, signature)}
        .thoroughly();
}

void check_quantized(const ActivationLayerInfo& activation, DataType type) {
    for (const Signature& signature : quantizations_of({type, type})) {
        const bool clamps_at_zero = activation.activation() == RELU || activation.activation() == BOUNDED_RELU;
        if (clamps_at_zero && signature.a.offset > highest(type)) {
            continue; // No code stands for the bound.
        }
        check_activation(activation, signature);
    }
}

void check_spanning(const ActivationLayerInfo& activation, const Operand& input) {
    check_activation(activation, {input, spanning(activation.activation(), input.type)});
}

const property::Entrant entrant("activation", 18, [](Random& random, int function) {
    const auto a = random.pick<float>({1, 1, 0.5F, 4, -2});
    const ActivationLayerInfo activation(static_cast<Activation>(function), a, random.pick<float>({-1.1F, 0, 1, 3}));
    return property::elementwise(
        random, activate(activation), {float_types({QASYMM8, QASYMM8_SIGNED, QSYMM16})},
        [&](const Signature& signature) { return activated(activation, signature); },
        [&](const Signature& signature) { return tolerance_of(activation, signature); });
});

} // namespace

TEST_CASE("ActivationKernel's exact functions on floats") {
    for (const ActivationLayerInfo activation :
         std::initializer_list<ActivationLayerInfo>{{IDENTITY, 2, 3},
                                                    {LINEAR, 0.3F, -1.7F},
                                                    {RELU, 2, 3},
                                                    {BOUNDED_RELU, 6.1F, 3},
                                                    {LU_BOUNDED_RELU, 2.7F, -1.1F},
                                                    {LU_BOUNDED_RELU, 6, 0},
                                                    {LEAKY_RELU, 0.1F},
                                                    {LEAKY_RELU, -3},
                                                    {ABS},
                                                    {SQUARE},
                                                    {SQRT},
                                                    {HARD_SWISH},
                                                    {HARD_SIGMOID, 0.2F, 0.5F}}) {
        for (const Signature& signature : unary_in(float_types())) {
            check_activation(activation, signature);
        }
    }
    CHECK(std::isnan(result_of(activate(RELU), {F32, F32}, not_a_number)));
    CHECK(result_of(activate({LU_BOUNDED_RELU, 5, 2}), {F32, F32}, 9) == 5);
    CHECK(result_of(activate({LU_BOUNDED_RELU, 5, 2}), {F32, F32}, -9) == 2);
}

TEST_CASE("ActivationKernel's transcendental functions on floats") {
    // An `a` that is a power of two adds no error of its own.
    for (const ActivationLayerInfo activation : std::initializer_list<ActivationLayerInfo>{{LOGISTIC},
                                                                                           {TANH, 1, 1},
                                                                                           {TANH, -0.5F, 3},
                                                                                           {SOFT_RELU},
                                                                                           {ELU, 1},
                                                                                           {ELU, 0.5F},
                                                                                           {GELU},
                                                                                           {GELU_TANH},
                                                                                           {SILU}}) {
        for (const Signature& signature : unary_in(float_types())) {
            check_activation(activation, signature);
        }
    }
    CHECK(result_of(activate(TANH), {F32, F32}, 2) == 0);
    CHECK(result_of(activate(SOFT_RELU), {F32, F32}, 100) == 100);
    CHECK(result_of(activate(SOFT_RELU), {F32, F32}, 12.125) == 12.125);
}

TEST_CASE("ActivationKernel's exact functions on quantised types") {
    for (const DataType type : {QASYMM8, QASYMM8_SIGNED}) {
        check_quantized(RELU, type);
        check_quantized({BOUNDED_RELU, 6.3F}, type);
        check_quantized({LU_BOUNDED_RELU, 2.3F, -1.3F}, type);
        check_quantized({LEAKY_RELU, 0.1F}, type);
        check_quantized(HARD_SWISH, type);
        check_quantized({HARD_SIGMOID, 0.2F, 0.5F}, type);
        CHECK(result_of(activate(RELU), {{type, 0.25F}, type}, 7) == 2);
        // The bound becomes the input's code 2, although the output could hold 2.25.
        CHECK(result_of(activate({BOUNDED_RELU, 2.25F}), {type, {type, 0.25F}}, 7) == 8);
    }
    check_quantized(HARD_SWISH, QSYMM16);
}

TEST_CASE("ActivationKernel's LOGISTIC and TANH on quantised types") {
    for (const Operand& input : std::initializer_list<Operand>{{QASYMM8, 0.05F, 120},
                                                               {QASYMM8, 1, 3},
                                                               {QASYMM8_SIGNED, 0.03F, -9},
                                                               {QASYMM8_SIGNED, 1e37F, 0},
                                                               {QSYMM16, 0x1p-12F},
                                                               {QSYMM16, 0.013F}}) {
        check_spanning(LOGISTIC, input);
        check_spanning({TANH, 1, 1}, input);
        check_spanning({TANH, 0.5F, 2}, input);
    }
}

TEST_CASE("ActivationKernel's GELU and SILU on quantised types") {
    for (const Activation function : {GELU, SILU}) {
        check_activation(function, {{QASYMM8, 0.05F, 120}, {QASYMM8, 0.02F, 15}});
        check_activation(function, {{QASYMM8_SIGNED, 0.03F, -9}, {QASYMM8_SIGNED, 0.01F, -100}});
    }
}

TEST_CASE("quantised LOGISTIC and TANH infer their one output quantisation, and refuse others") {
    for (const DataType type : {QASYMM8, QASYMM8_SIGNED, QSYMM16}) {
        for (const Activation function : {LOGISTIC, TANH}) {
            const auto subject = activate({function, 1, 1});
            const Operand input(type, 0.1F);
            const Operand output = spanning(function, type);
            CHECK(are_alike(configured_output(subject, {input.info({7}), {}, {}}), output.info({7})));
            CHECK(refuses(subject, {input, {type, output.scale * 2, output.offset}}, {"output", "scale"}));
            if (type != QSYMM16) {
                CHECK(refuses(subject, {input, {type, output.scale, output.offset + 1}}, {"output", "offset"}));
            }
        }
    }
}

TEST_CASE("ActivationKernel takes each function only in its types") {
    for (const Activation function : {IDENTITY, LINEAR, SOFT_RELU, ELU, ABS, SQUARE, SQRT, GELU_TANH}) {
        CAPTURE(function);
        check_types(activate(function), unary_in(float_types()));
    }
    for (const Activation function : {RELU, BOUNDED_RELU, LU_BOUNDED_RELU, LEAKY_RELU, GELU, SILU, HARD_SIGMOID}) {
        CAPTURE(function);
        check_types(activate({function, 1}), unary_in(float_types({QASYMM8, QASYMM8_SIGNED})));
    }
    for (const Activation function : {LOGISTIC, TANH}) {
        CAPTURE(function);
        Signatures types = unary_in(float_types());
        for (const DataType type : {QASYMM8, QASYMM8_SIGNED, QSYMM16}) {
            types.emplace_back(type, spanning(function, type));
        }
        check_types(activate(function), types);
    }
    const Signatures all = unary_in(float_types({QASYMM8, QASYMM8_SIGNED, QSYMM16}));
    check_types(activate(HARD_SWISH), all);
    check_inference(activate(HARD_SWISH), all);
    for (const Signature& signature : all) {
        check_bad_quantization(activate(HARD_SWISH), signature);
    }
    CHECK(refuses(activate(unlisted<Activation>()), {F32, F32}, {"activation", "99"}));
    CHECK(refuses(activate(RELU), Infos{{{5}, 1, F32}, {}, {{4}, 1, F32}}, {"output", "(4)", "(5)"}));
    CHECK(refuses(activate(RELU), Infos{}, {"input"}));
}

TEST_CASE("an activation with a null output runs in place") {
    std::array values{-1.0F, 2.0F, 9.0F};
    Tensor tensor;
    tensor.allocator()->init(TensorInfo({3}, 1, F32));
    REQUIRE(tensor.allocator()->import_memory(values.data()));
    ActivationKernel kernel;
    CHECK(ActivationKernel::validate(tensor.info(), nullptr, RELU).error_description() == "");
    kernel.configure(&tensor, nullptr, {BOUNDED_RELU, 6});
    kernel.run(kernel.window(), {});
    CHECK((values == std::array{0.0F, 2.0F, 6.0F}));

    ITensorPack pack;
    pack.add_tensor(ACL_SRC, &tensor);
    pack.add_tensor(ACL_DST, &tensor);
    kernel.configure(tensor.info(), nullptr, SQUARE);
    kernel.run_op(pack, kernel.window(), {});
    CHECK((values == std::array{0.0F, 4.0F, 36.0F}));

    const TensorInfo codes({3}, 1, QASYMM8, {0.1F, 0});
    CHECK(mentions(ActivationKernel::validate(&codes, nullptr, LOGISTIC).error_description(), "output", "scale"));
}
