#include "../support/reference.hpp"
#include "../support/tensors.hpp"
#include "../support/values.hpp"
#include "formulas.hpp"
#include "trials.hpp"
#include "validation.hpp"

#include <weft/kernels/elementwise/conversion.hpp>

using namespace test;
using namespace weft;
using enum DataType;
using enum ConvertPolicy;
using enum RoundingPolicy;

namespace {

using Types = std::vector<DataType>;

auto cast(ConvertPolicy policy, RoundingPolicy rounding = TO_ZERO) { return unary<CastKernel>(policy, rounding); }
auto convert_depth(ConvertPolicy policy, std::uint32_t shift) { return unary<DepthConvertKernel>(policy, shift); }
auto quantize_by(RoundingPolicy rounding = TO_NEAREST_UP) { return unary<QuantizationKernel>(rounding); }

Signatures from_each_to_each(const Types& sources, const Types& targets) {
    Signatures signatures;
    for (const DataType source : sources) {
        for (const DataType target : targets) {
            signatures.emplace_back(source, target);
        }
    }
    return signatures;
}

/// With a quantisation that a cast must ignore.
Signatures cast_types() {
    Signatures signatures = from_each_to_each(number_types({QASYMM8_SIGNED}), number_types({QASYMM8}));
    for (Signature& types : signatures) {
        types = {Operand(types.a.type, 0.5F, 7), Operand(types.output.type, 3, -2)};
    }
    return signatures;
}

bool can_shift(const Signature& signature) {
    const std::pair pair(detail::code_type(signature.a.type), detail::code_type(signature.output.type));
    const std::vector<std::pair<DataType, DataType>> both_ways{{U8, U16}, {U8, S16}, {U8, S32}, {S8, S16}, {S8, S32}};
    return pair == std::pair(U16, U32) || pair == std::pair(S16, S32) || std::ranges::count(both_ways, pair) > 0 ||
           std::ranges::count(both_ways, std::pair(pair.second, pair.first)) > 0;
}

Reference conversion(const Signature& signature, ConvertPolicy policy, RoundingPolicy rounding, std::uint32_t shift) {
    return [=](const Point& point) {
        const DataType target = signature.output.type;
        if (is_float(target)) {
            return point.a;
        }
        if (is_float(signature.a.type)) {
            return std::isnan(point.a) ? 0 : saturate(target, round_by(rounding, point.a));
        }
        const auto value = static_cast<std::int64_t>(point.a);
        return narrow(target, signature.output.size() > signature.a.size() ? value << shift : value >> shift, policy);
    };
}

/// The F32 values on and beside each of `ties`.
Pairs around_each(const std::vector<double>& ties) {
    Pairs values;
    for (const double tie : ties) {
        for (const double side : {-1, 0, 1}) {
            values.push_back({tie + side * spacing(F32, tie), 0});
        }
    }
    return values;
}

void check_needs_typed_output(const Call& subject, const Signature& signature) {
    const TensorInfo input = signature.a.info({5, 4});
    CHECK(refuses(subject, Infos{input, {}, {}}, {"output"}));
    CHECK(are_alike(configured_output(subject, {input, {}, signature.output.info({})}), signature.output.info({5, 4})));
    check_bad_tensors(subject, signature, usual_names(signature));
}

void check_per_channel(Random& random, const Indices& extents, const Box& box, DataLayout layout, DataType target) {
    const std::size_t axis = layout == DataLayout::NCHW ? 2 : 0;
    std::vector<float> scales(static_cast<std::size_t>(extents[axis]));
    std::ranges::generate(scales, [&] { return static_cast<float>(random.between(1, 100000)) / 7000; });
    const Layouts layouts = extents[1] == 1 ? Layouts::dense : Layouts::forward;
    ArrayTensor input(random, extents, QSYMM8_PER_CHANNEL, 1, layouts);
    ArrayTensor output(random, extents, target, 1, layouts);
    input.info()->set_quantization_info(scales).set_data_layout(layout);
    output.info()->set_data_layout(layout);
    const Expectation expectation(output, box, [&](const Indices& at, std::byte* element) {
        const float real = reference::product(input.get<std::int8_t>(at), scales[static_cast<std::size_t>(at[axis])]);
        store(target, real, element);
    });
    const Window window = box.window();
    unary<DequantizationKernel>().run({{&input}, &output}, random.one_in(2) ? Form::tensors : Form::infos,
                                      box.is_whole(extents) ? nullptr : &window);
    REQUIRE(expectation.is_met());
}

property::Trial draw_conversion(Random& random, int kernel) {
    const auto policy = property::any_of<ConvertPolicy>(random, 2);
    const auto rounding = property::any_of<RoundingPolicy>(random, 3);
    const auto shift = static_cast<std::uint32_t>(random.one_in(2) ? 0 : random.between(1, 8));
    const property::LikelyTypes casts{
        number_types({QASYMM8, QASYMM8_SIGNED}), {}, number_types({QASYMM8_SIGNED, QASYMM8})};
    switch (kernel) {
    case 0:
    case 1:
        // A double does not hold the numbers of 64 bits, which have trials of their own.
        for (;;) {
            property::Trial trial =
                property::elementwise(random, kernel == 0 ? cast(policy, rounding) : convert_depth(policy, shift),
                                      casts, [&](const Signature& types) {
                                          const Reference shifted = shift > 0 && !can_shift(types)
                                                                        ? nullptr
                                                                        : conversion(types, policy, TO_ZERO, shift);
                                          return kernel == 0 ? conversion(types, policy, rounding, 0) : shifted;
                                      });
            if (data_size_from_type(trial.inputs[0].info.data_type()) < 8 &&
                data_size_from_type(trial.output.data_type()) < 8) {
                return trial;
            }
        }
    case 2:
        return property::elementwise(random, quantize_by(rounding),
                                     {float_types({QASYMM8, QASYMM8_SIGNED}), {}, {QASYMM8, QASYMM8_SIGNED, QASYMM16}},
                                     [&](const Signature& types) {
                                         return [=](const Point& point) {
                                             return quantize(types.output, real_of(types.a, point.a), rounding);
                                         };
                                     });
    case 3:
        return property::elementwise(
            random, unary<DequantizationKernel>(),
            {{QASYMM8, QASYMM8_SIGNED, QSYMM8, QASYMM16, QSYMM16}, {}, float_types()},
            [](const Signature& types) { return [=](const Point& point) { return real_of(types.a, point.a); }; });
    default:
        return property::elementwise(
            random, unary<SignednessKernel>(), {{QASYMM8, QASYMM8_SIGNED}, {}, {QASYMM8_SIGNED, QASYMM8}},
            [](const Signature& types) {
                return [=](const Point& point) { return point.a + (types.a.type == QASYMM8 ? -128 : 128); };
            });
    }
}

const property::Entrant entrant("conversion", 5, draw_conversion);

} // namespace

TEST_CASE("CastKernel") {
    for (const Signature& signature : cast_types()) {
        for (const ConvertPolicy policy : both_policies) {
            for (const RoundingPolicy rounding : {TO_ZERO, TO_NEAREST_UP, TO_NEAREST_EVEN}) {
                CAPTURE(policy);
                CAPTURE(rounding);
                const auto subject = cast(policy, rounding);
                const Sweep sweep{subject, signature, conversion(signature, policy, rounding, 0)};
                const bool rounds = is_float(signature.a.type) && !is_float(signature.output.type);
                const bool is_new_case = rounds ? policy == WRAP : rounding == TO_ZERO;
                is_new_case ? sweep.thoroughly() : sweep.on_layouts(2);
            }
        }
    }
    const auto by_default = unary<CastKernel>(WRAP);
    CHECK(result_of(by_default, {F32, U8}, 300) == 255);
    CHECK(result_of(by_default, {F32, U8}, 2.7) == 2);
    CHECK(result_of(by_default, {F32, S32}, -2.7) == -2);
    CHECK(result_of(by_default, {F32, S32}, 3e9) == INT32_MAX);
    CHECK(result_of(by_default, {F32, S32}, not_a_number) == 0);
    CHECK(result_of(by_default, {{QASYMM8, 0.5F, 10}, F32}, 200) == 200);
    CHECK(result_of(by_default, {F32, F16}, 2049) == 2048);
    CHECK(result_of(by_default, {F32, F16}, 2051) == 2052);
    CHECK(result_of(by_default, {F32, F16}, 65520) == infinity);
    CHECK(result_of(by_default, {F32, BFLOAT16}, 259) == 260);
}

TEST_CASE("a cast to a 16-bit float rounds every tie to even") {
    for (const DataType target : {F16, BFLOAT16}) {
        std::vector<double> ties;
        for (Bits bits = 0; bits < 65536; ++bits) {
            if (const double value = value_of(target, bits); std::isfinite(value)) {
                ties.push_back(value + std::copysign(spacing(target, value) / 2, value));
            }
        }
        Sweep{cast(SATURATE), {F32, target}, [](const Point& point) { return point.a; }}.on(around_each(ties));
    }
}

TEST_CASE("CastKernel refuses other types and policies, and needs no quantisation") {
    check_needs_typed_output(cast(WRAP), {U8, S16});
    CHECK(refuses(cast(WRAP), {QS8, F32}, {"input", "QS8"}));
    CHECK(refuses(cast(unlisted<ConvertPolicy>()), {S16, U8}, {"policy", "99"}));
    CHECK(refuses(cast(WRAP, unlisted<RoundingPolicy>()), {F32, U8}, {"rounding", "99"}));
    const TensorInfo codes({4}, 1, QASYMM8);
    const TensorInfo reals({4}, 1, F32);
    CHECK(CastKernel::validate(&codes, &reals, WRAP).error_description() == "");
    CHECK(CastKernel::validate(&reals, &codes, WRAP).error_description() == "");
}

TEST_CASE("DepthConvertKernel") {
    for (const Signature& signature : cast_types()) {
        for (const ConvertPolicy policy : both_policies) {
            for (std::uint32_t shift = 0; shift <= (can_shift(signature) ? 7U : 0U); ++shift) {
                CAPTURE(policy);
                CAPTURE(shift);
                const auto subject = convert_depth(policy, shift);
                const Sweep sweep{subject, signature, conversion(signature, policy, TO_ZERO, shift)};
                shift == 1 || shift == 7 ? sweep.thoroughly() : sweep.on_layouts(2);
            }
        }
        CHECK(refuses(convert_depth(WRAP, can_shift(signature) ? 8 : 1), signature, {"shift"}));
    }
    CHECK(result_of(convert_depth(WRAP, 1), {S16, U8}, -3) == 254);
    CHECK(result_of(unary<DepthConvertKernel>(SATURATE), {S16, U8}, 200) == 200);
    check_needs_typed_output(convert_depth(WRAP, 2), {U8, S16});
    CHECK(refuses(convert_depth(unlisted<ConvertPolicy>(), 0), {S16, U8}, {"policy", "99"}));
}

TEST_CASE("QuantizationKernel") {
    const Signatures supported =
        from_each_to_each(float_types({QASYMM8, QASYMM8_SIGNED}), {QASYMM8, QASYMM8_SIGNED, QASYMM16});
    for (const Signature& types : supported) {
        for (const Signature& signature : quantizations_of(types)) {
            for (const RoundingPolicy rounding : {TO_NEAREST_UP, TO_NEAREST_EVEN}) {
                CAPTURE(rounding);
                const auto subject = quantize_by(rounding);
                const Sweep sweep{subject, signature, [&](const Point& point) {
                                      return quantize(signature.output, real_of(signature.a, point.a), rounding);
                                  }};
                sweep.thoroughly();
                if (types.a.type == F32) {
                    // Here a product with the scale's reciprocal differs from the quotient.
                    std::vector<double> ties;
                    for (int code = -130; code < 260; ++code) {
                        ties.push_back((code - signature.output.offset + 0.5) * signature.output.scale);
                    }
                    sweep.on(around_each(ties));
                }
            }
        }
        check_bad_quantization(quantize_by(), types);
    }
    CHECK(result_of(unary<QuantizationKernel>(), {F32, QASYMM8}, 2.5) == 3);
    CHECK(result_of(quantize_by(TO_NEAREST_EVEN), {F32, {QASYMM8, 1, 1}}, 2.5) == 3);
    CHECK(result_of(quantize_by(), {F32, {QASYMM8, 1, 10}}, -2.5) == 7);
    CHECK(result_of(quantize_by(), {F32, {QASYMM8, 1, 10}}, not_a_number) == 10);
    CHECK(result_of(quantize_by(), {{QASYMM8, 1, 3}, {QASYMM8, 4, 10}}, 4) == 10);

    check_types(quantize_by(), supported);
    check_needs_typed_output(quantize_by(), {F32, {QASYMM8, 0.5F, 3}});
    CHECK(refuses(quantize_by(), Infos{{{4}, 1, F32}, {}, {{4}, 1, QASYMM8}}, {"output", "scale"}));
    CHECK(refuses(quantize_by(TO_ZERO), {F32, QASYMM8}, {"rounding", "TO_ZERO"}));
    CHECK(refuses(quantize_by(unlisted<RoundingPolicy>()), {F32, QASYMM8}, {"rounding", "99"}));
}

TEST_CASE("DequantizationKernel") {
    const auto subject = unary<DequantizationKernel>();
    for (const Signature& types :
         from_each_to_each({QASYMM8, QASYMM8_SIGNED, QSYMM8, QASYMM16, QSYMM16}, float_types())) {
        for (const Signature& signature : quantizations_of(types)) {
            Sweep{subject, signature, [&](const Point& point) { return real_of(signature.a, point.a); }}.thoroughly();
        }
    }
    check_validation(
        subject,
        from_each_to_each({QASYMM8, QASYMM8_SIGNED, QSYMM8, QSYMM8_PER_CHANNEL, QASYMM16, QSYMM16}, float_types()));
    CHECK(refuses(subject, Infos{{{4}, 1, QASYMM8}, {}, {}}, {"input", "scale"}));
}

TEST_CASE("DequantizationKernel with a scale for each channel") {
    Random random(1);
    for (const DataLayout layout : {DataLayout::NCHW, DataLayout::NHWC}) {
        for (const DataType target : {F32, F16}) {
            CAPTURE(layout);
            for (Index length = 1; length <= 4 * 32 + 1; ++length) {
                const Indices extents{length, 1, 2};
                check_per_channel(random, extents, Box(extents), layout, target);
            }
            for (int i = 0; i < 20; ++i) {
                const Indices extents = random.shape(static_cast<std::size_t>(random.between(3, 6)), 2000);
                check_per_channel(random, extents, Box::random_part(random, extents), layout, target);
            }
        }
    }
    const auto refuses_scales = [](std::vector<float> scales, DataLayout layout) {
        TensorInfo input({2, 4, 3}, 1, QSYMM8_PER_CHANNEL, std::move(scales));
        input.set_data_layout(layout);
        return refuses(unary<DequantizationKernel>(), Infos{input, {}, {}}, {"input", "scale"});
    };
    CHECK(refuses_scales({1, 2}, DataLayout::NCHW));
    CHECK(refuses_scales({1, 2, 3}, DataLayout::NHWC));
    CHECK(refuses_scales({1, 2, 0}, DataLayout::NCHW));
    CHECK(refuses_scales({1, not_a_number}, DataLayout::NHWC));
}

TEST_CASE("SignednessKernel") {
    const auto subject = unary<SignednessKernel>();
    const Operand unsigned_codes(QASYMM8, 0.5F, 130);
    const Operand signed_codes(QASYMM8_SIGNED, 0.5F, 2);
    const Signatures types{{unsigned_codes, signed_codes}, {signed_codes, unsigned_codes}};
    for (const Signature& signature : types) {
        const double step = signature.a.type == QASYMM8 ? -128 : 128;
        const auto reference = [=](const Point& point) { return point.a + step; };
        Sweep{subject, signature, reference}.thoroughly();
        const TensorInfo input = signature.a.info({5, 4});
        CHECK(are_alike(configured_output(subject, {input, {}, {}}), signature.output.info({5, 4})));

        const Operand own(signature.output.type, 3, 9);
        Sweep{subject, {signature.a, own}, reference}.on_values();
        CHECK(are_alike(configured_output(subject, {input, {}, own.info({})}), own.info({5, 4})));
    }
    check_types(subject, types);
    check_bad_tensors(subject, types.front(), usual_names(types.front()));
}
