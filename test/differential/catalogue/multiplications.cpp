// Real and complex products.

#include "../catalogue.hpp"

namespace differential {
namespace {

constexpr float one_255th = 1.F / 255;

Configure multiply(float scale, ConvertPolicy policy = ConvertPolicy::SATURATE,
                   RoundingPolicy rounding = RoundingPolicy::TO_ZERO) {
    return binary<NEPixelWiseMultiplication>(scale, policy, rounding);
}

void add_shifted_products(Catalogue& all, const std::string& policy_name, ConvertPolicy policy) {
    for (const int shift : {0, 3, 15}) {
        const std::string title = "multiply " + policy_name + " /" + std::to_string(1 << shift);
        const Configure product = multiply(1.F / static_cast<float>(1 << shift), policy);
        const bool saturate = policy == ConvertPolicy::SATURATE;
        const bool model = saturate ? shift == 3 : shift == 0;
        all.add_outer_broadcasts(all.add(title, product, {u8, u8}, {u8}).shaped(short_rows).modelled(model));
        all.add_outer_broadcasts(all.add(title, product, {s16, s16}, {s16}).modelled(model));
        all.add_outer_broadcasts(all.add(title, product, {u8, u8}, {s16}).modelled(model && saturate));
        all.add_outer_broadcasts(all.add(title, product, {s16, u8}, {s16}).modelled(model && saturate));
        all.add_outer_broadcasts(all.add(title, product, {u8, s16}, {s16}));
    }
}

void add_products_over_255(Catalogue& all, const std::string& policy_name, ConvertPolicy policy) {
    for (const RoundingPolicy rounding : {RoundingPolicy::TO_NEAREST_UP, RoundingPolicy::TO_NEAREST_EVEN}) {
        const bool up = rounding == RoundingPolicy::TO_NEAREST_UP;
        const std::string title = "multiply " + policy_name + (up ? " /255" : " /255 to even");
        const Configure product = multiply(one_255th, policy, rounding);
        const bool model = up && policy == ConvertPolicy::SATURATE;
        // ACL is exact where the product is positive and well within a float's precision.
        const Operand positive = s16.between(0, 1500);
        all.add(title, product, {u8, u8}, {u8}).shaped(short_rows).modelled(model);
        all.add(title, product, {u8, u8}, {s16});
        all.add(title, product, {positive, positive}, {s16}).modelled(model);
        all.add(title, product, {positive, u8}, {s16});
        all.add(title, product, {u8, positive}, {s16});
    }
}

void add_integer_defects(Catalogue& all) {
    const Configure over_255 = multiply(one_255th, ConvertPolicy::SATURATE, RoundingPolicy::TO_NEAREST_UP);
    all.add("multiply /255 of any sign", over_255, {s16, s16}, {s16}).within("Multiply by 1/255", one_code(0.5));
    all.add("multiply /255 negative", over_255, {s16.repeating({-255}), s16.repeating({3})}, {s16})
        .differs("Multiply by 1/255", {-3});
    all.add("multiply long rows", multiply(1), {u8.repeating({3, 5, 7}), u8.repeating({2})}, {u8})
        .differs("U8 multiply of long rows", {6, 10, 14});
    // ACL reads a whole row from the single element. Padding keeps that inside the buffer.
    const Configure padded = [](const Tensors& t) {
        t[1]->info()->extend_padding(PaddingSize(0, static_cast<unsigned>(t[0]->info()->dimension(0)), 0, 0));
        return multiply(1)(t);
    };
    for (const Operand& type : {u8, s16, with_scale(qs16, 1)}) {
        all.add("multiply, b broadcast along x", padded, {type.repeating({3, 5, 7}), type.repeating({2}).broadcast(0)},
                {type})
            .shaped(short_rows)
            .differs("Multiply with axis 0 broadcast", {6, 10, 14});
    }
}

void add_float_and_quantized_products(Catalogue& all) {
    all.add_broadcasts(all.add("multiply", multiply(1), {f32, f32}, {f32}).modelled()).modelled();
    all.add_broadcasts(all.add("multiply /8", multiply(0.125F), {f32, f32}, {f32}));
    all.add("multiply /255", multiply(one_255th, ConvertPolicy::WRAP, RoundingPolicy::TO_NEAREST_UP), {f32, f32}, {f32})
        .modelled();
    all.add("multiply by 0.3", multiply(0.3F), {f32, f32}, {f32});
    for (const Operand& type : {qa8, qa8s, qs16}) {
        const std::vector<Operand> inputs{type, rescaled(type, 0.6719F, 9)};
        const Operand output = rescaled(type, 2.3171F, -5);
        Case& plain = all.add("multiply", multiply(1), inputs, {output}).modelled();
        Case& scaled = all.add("multiply /4", multiply(0.25F), inputs, {output});
        if (type.type == DataType::QSYMM16) {
            plain.near_ties();
            all.add_outer_broadcasts(scaled.near_ties());
        } else {
            all.add_broadcasts(plain);
        }
    }
    all.add_outer_broadcasts(all.add("multiply", multiply(1), {qs16, qs16}, {s32}).modelled());
    all.add("multiply /2", multiply(0.5F), {qs16, qs16}, {s32}).refused("Scale of a QSYMM16 product into S32");
    const ActivationLayerInfo relu(ActivationLayerInfo::ActivationFunction::RELU);
    all.add("multiply with activation",
            binary<NEPixelWiseMultiplication>(1.F, ConvertPolicy::SATURATE, RoundingPolicy::TO_ZERO, relu), {f32, f32},
            {f32})
        .refused("Fused activation");
}

void add_complex_products(Catalogue& all) {
    const Configure product = binary<NEComplexPixelWiseMultiplication>();
    const Operand numbers = f32.with_channels(2);
    all.add_outer_broadcasts(all.add("complex multiply", product, {numbers, numbers}, {numbers}));
    all.add("complex multiply, b broadcast along x", product,
            {numbers.repeating({1, 2}), numbers.repeating({3, 4}).broadcast(0)}, {numbers})
        .differs("Complex multiply with axis 0 broadcast", {-5, 10});
}

} // namespace

void add_multiplications(Catalogue& all) {
    add_shifted_products(all, "wrap", ConvertPolicy::WRAP);
    add_shifted_products(all, "saturate", ConvertPolicy::SATURATE);
    add_products_over_255(all, "wrap", ConvertPolicy::WRAP);
    add_products_over_255(all, "saturate", ConvertPolicy::SATURATE);
    add_integer_defects(all);
    add_float_and_quantized_products(all);
    add_complex_products(all);
}

} // namespace differential
