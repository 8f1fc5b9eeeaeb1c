// Sums, differences, extrema, quotients and powers.

#include "../catalogue.hpp"

namespace differential {
namespace {

const std::vector<double> first_specials{0.0, -0.0, 1, -2.5, 3e38, infinity, -infinity, not_a_number, 1e-40};
const std::vector<double> second_specials{0.0, -0.0, -1, 3e38, infinity, -infinity, not_a_number, 1e-40};

void add_plain_sums(Catalogue& all, const std::string& verb, const Configure& sum, bool saturate) {
    const std::string title = verb + (saturate ? " saturate" : " wrap");
    for (const Operand& type : {u8, s16}) {
        const Case& plain = all.add(title, sum, {type, type}, {type}).modelled(saturate || type.type == DataType::U8);
        if (verb == "subtract" && saturate) { // ACL is wrong with b broadcast along x.
            all.add_outer_broadcasts(plain);
            all.add_broadcast(plain, 0, 0);
        } else {
            all.add_broadcasts(plain);
        }
    }
    if (verb == "add") { // ACL 20.08 cannot subtract S32.
        all.add_broadcasts(all.add(title, sum, {s32, s32}, {s32}).modelled(saturate));
    }
    all.add_broadcasts(all.add(title, sum, {f32, f32}, {f32}).modelled(saturate)).modelled(saturate);
    all.add_outer_broadcasts(all.add(title, sum, {u8, u8}, {s16}).modelled(saturate));
    all.add_outer_broadcasts(all.add(title, sum, {u8, s16}, {s16}).modelled(saturate));
    all.add_outer_broadcasts(all.add(title, sum, {s16, u8}, {s16}));
}

Case& add_quantized(Catalogue& all, const std::string& title, const Configure& function, const Operand& type,
                    float output_factor) {
    return all.add(title, function, {type, rescaled(type, 0.6719F, 9)}, {rescaled(type, output_factor, -5)});
}

/// Small inputs with whole scales, on which it cannot matter how a result is rounded.
Case& add_whole_results(Catalogue& all, const std::string& title, const Configure& function, const Operand& type) {
    return all.add(title + " with whole results", function,
                   {type.quantized({1, 20}).between(14, 26), type.quantized({2, 9}).between(6, 12)},
                   {type.quantized({1, 50})});
}

void add_quantized_sums(Catalogue& all, const Configure& add, const Configure& subtract) {
    for (const Operand& type : {qa8, qa8s}) {
        all.add_broadcasts(add_quantized(all, "add", add, type, 1.3171F).modelled())
            .modelled(type.type == DataType::QASYMM8);
        const Case& difference = add_quantized(all, "subtract", subtract, type, 1.3171F).modelled();
        all.add_outer_broadcasts(difference);
        for (const std::size_t input : {0U, 1U}) {
            all.add_broadcast(difference, input, 0).within("Truncated quantised results", one_code(0.5));
        }
        all.add_broadcasts(add_whole_results(all, "subtract", subtract, type));
    }
    const Case& sum = add_quantized(all, "add", add, qs16, 1.3171F).modelled().near_ties();
    all.add_outer_broadcasts(sum);
    all.add_broadcast(sum, 1, 0);
    all.add_broadcasts(all.add("add with one scale", add, {qs16, qs16}, {qs16}));
    all.add_outer_broadcasts(add_quantized(all, "subtract", subtract, qs16, 1.3171F).modelled().near_ties());
    add_quantized(all, "add wrap", binary<NEArithmeticAddition>(ConvertPolicy::WRAP), qa8, 1.3171F);
}

void add_wrong_broadcasts(Catalogue& all, const Configure& add, const Configure& subtract) {
    const char* const negated = "Saturating subtract with axis 0 broadcast";
    all.add("subtract 42", subtract, {u8.repeating({220}), u8.repeating({42}).broadcast(0)}, {u8})
        .differs(negated, {178});
    all.add("subtract -1000", subtract, {s16.repeating({32000}), s16.repeating({-1000}).broadcast(0)}, {s16})
        .differs(negated, {32767});

    const char* const swapped = "QSYMM16 sums with axis 0 broadcast";
    const Operand units = with_scale(qs16, 1);
    all.add("add to 10", add, {units.repeating({10}).broadcast(0), with_scale(qs16, 2).repeating({3})}, {units})
        .differs(swapped, {16});
    all.add("subtract 3", subtract, {units.repeating({10}), units.repeating({3}).broadcast(0)}, {units})
        .differs(swapped, {7});
    all.add("subtract from 10", subtract, {units.repeating({10}).broadcast(0), units.repeating({3})}, {units})
        .differs(swapped, {7});
}

template <class Function>
void add_sums(Catalogue& all, const std::string& verb) {
    const Configure sum = binary<Function>(ConvertPolicy::SATURATE);
    add_plain_sums(all, verb, binary<Function>(ConvertPolicy::WRAP), false);
    add_plain_sums(all, verb, sum, true);
    all.add(verb + " special values", sum, {f32.repeating(first_specials), f32.repeating(second_specials)}, {f32});
    all.add(verb, sum, {s16.repeating({7}), s16.repeating({0})}, {inferred}).differs("Output with no type", {7});
    for (const Operand& type : {qa8, qa8s, qs16}) {
        all.add(verb + " ties", sum, {with_scale(type, 0.5F).repeating({5}), with_scale(type, 1).repeating({0})},
                {with_scale(type, 1)})
            .differs("Quantised sums at ties", {3});
    }
    const ActivationLayerInfo relu(ActivationLayerInfo::ActivationFunction::RELU);
    all.add(verb + " with activation", binary<Function>(ConvertPolicy::SATURATE, relu), {f32, f32}, {f32})
        .refused("Fused activation");
}

/// For the functions that take S16, S32, F32 and the 8-bit quantised types.
void add_family(Catalogue& all, const std::string& title, const Configure& function, float output_factor,
                bool model_every_type) {
    // ACL's products wrap, so these keep within the type.
    const bool multiplies = title != "max" && title != "min";
    const Operand shorts = multiplies ? s16.between(-90, 90) : s16;
    const Operand words = multiplies ? s32.between(-23000, 23000) : s32;
    all.add_broadcasts(all.add(title, function, {shorts, shorts}, {s16}).modelled());
    all.add_broadcasts(all.add(title, function, {words, words}, {s32}).modelled(model_every_type));
    all.add_broadcasts(all.add(title, function, {f32, f32}, {f32}).modelled()).modelled(model_every_type);
    all.add_broadcasts(add_quantized(all, title, function, qa8, output_factor).modelled());
    all.add_broadcasts(add_quantized(all, title, function, qa8s, output_factor)
                           .modelled(model_every_type)
                           .within("Truncated quantised results", one_code(0.5)));
    all.add_broadcasts(add_whole_results(all, title, function, qa8s));
}

void add_families(Catalogue& all) {
    add_family(all, "max", binary<NEElementwiseMax>(), 0.8713F, true);
    add_family(all, "min", binary<NEElementwiseMin>(), 0.8713F, false);
    add_family(all, "squared difference", binary<NEElementwiseSquaredDiff>(), 7.317F, true);
    add_family(all, "prelu", binary<NEPReluLayer>(), 1.713F, true);
    all.add("squared difference beyond S16", binary<NEElementwiseSquaredDiff>(),
            {s16.repeating({200}), s16.repeating({0})}, {s16})
        .differs("Integer overflow", {32767});
    all.add("prelu beyond S16", binary<NEPReluLayer>(), {s16.repeating({-200}), s16.repeating({200})}, {s16})
        .differs("Integer overflow", {-32768});

    const Configure max = binary<NEElementwiseMax>();
    all.add("max", max, {f32.broadcast(1), f32}, {inferred});
    all.add("max of NaN", max, {f32.repeating({1}), f32.repeating({not_a_number})}, {f32})
        .differs("NaN in max, min and ReLU", {not_a_number});
    all.add("min of NaN", binary<NEElementwiseMin>(), {f32.repeating({1}), f32.repeating({not_a_number})}, {f32})
        .differs("NaN in max, min and ReLU", {not_a_number});
    const Operand quarters = with_scale(qa8s, 0.25F).repeating({7});
    all.add("max of 1.75", max, {quarters, quarters}, {with_scale(qa8s, 1)})
        .differs("Truncated quantised results", {2});
}

void add_quotients_and_powers(Catalogue& all) {
    const Configure divide = binary<NEElementwiseDivision>();
    all.add_broadcasts(all.add("divide", divide, {f32, f32}, {f32}).modelled()).modelled();
    all.add("divide special values", divide, {f32.repeating(first_specials), f32.repeating(second_specials)}, {f32});

    const Configure power = binary<NEElementwisePower>();
    all.add_broadcasts(
        all.add("power", power, {f32.between(0.01, 8), f32.between(-4, 4)}, {f32}).modelled().approximated(0, 2.5e-5));
    all.add("power of a negative base", power, {f32.repeating({-2}), f32.repeating({2})}, {f32})
        .differs("Special arguments", {4}, {0, four_ulp});
}

} // namespace

void add_arithmetic(Catalogue& all) {
    add_sums<NEArithmeticAddition>(all, "add");
    add_sums<NEArithmeticSubtraction>(all, "subtract");
    const Configure add = binary<NEArithmeticAddition>(ConvertPolicy::SATURATE);
    const Configure subtract = binary<NEArithmeticSubtraction>(ConvertPolicy::SATURATE);
    add_quantized_sums(all, add, subtract);
    add_wrong_broadcasts(all, add, subtract);
    add_families(all);
    add_quotients_and_powers(all);
}

} // namespace differential
