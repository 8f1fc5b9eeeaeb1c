// Casts, depth conversion and quantisation.

#include "../catalogue.hpp"

#include <tuple>

namespace differential {
namespace {

using Pairs = std::vector<std::pair<Operand, Operand>>;

bool is_plain(const Operand& from, const Operand& to) { return from.quantization.empty() && to.quantization.empty(); }

void add_integer_casts(Catalogue& all, const std::string& policy_name, ConvertPolicy policy) {
    const Pairs widening{{u8, u16},  {u8, s16},   {u8, s32},   {qa8, u16}, {qa8, s16},
                         {qa8, s32}, {qa8s, s16}, {qa8s, s32}, {u16, u32}, {s16, s32}};
    const Pairs narrowing{{u16, u8}, {s16, u8}, {s16, qa8s}, {s32, u8}, {s32, qa8}, {s32, qa8s}};
    const bool saturate = policy == ConvertPolicy::SATURATE;
    for (const Pairs* pairs : {&widening, &narrowing}) {
        for (const auto& [from, to] : *pairs) {
            all.add("cast " + policy_name, unary<NECast>(policy), {from}, {to})
                .modelled(is_plain(from, to) && (saturate || pairs == &narrowing));
            for (const std::uint32_t shift : {1U, 7U}) {
                all.add("depth convert " + policy_name + " shift " + std::to_string(shift),
                        unary<NEDepthConvertLayer>(policy, shift), {from}, {to})
                    .modelled(is_plain(from, to) && saturate && shift == 1 &&
                              (from.type == DataType::S16 || to.type == DataType::S16));
            }
        }
    }
}

void add_float_casts(Catalogue& all, const std::string& policy_name, ConvertPolicy policy) {
    const std::string title = "cast " + policy_name;
    const Configure cast = unary<NECast>(policy);
    for (const Operand& type : {u8, qa8, qa8s, s32}) {
        const bool model = policy == ConvertPolicy::SATURATE && type.quantization.empty();
        Case& to_float = all.add(title, cast, {type}, {f32}).modelled(model);
        if (type.type == DataType::QASYMM8_SIGNED) {
            to_float.shaped(short_rows);
            all.add(title + " long rows", cast, {type.repeating({-1, 2, 3})}, {f32})
                .differs("QASYMM8_SIGNED to F32 in long rows", {-1, 2, 3});
        }
        // ACL's bodies truncate and some of its tails round.
        all.add(title + " with no tail", cast, {f32.between(-300, 300)}, {type}).shaped(no_tail).modelled(model);
        all.add(title + " small fractions", cast,
                {f32.repeating({0, 0.3, -2.4, 100.25, 127, 255.4, 300, -129, -1e6, 1e6})}, {type});
        all.add(title + " special values", cast, {f32.repeating({3e9, -3e9, infinity, -infinity, not_a_number})},
                {type})
            .shaped(no_tail);
    }
    all.add(title + " of 2.7", cast, {f32.repeating({2.7})}, {u8}).differs("Float to integer", {2});
}

void add_quantization(Catalogue& all) {
    const Configure quantize = unary<NEQuantizationLayer>();
    for (const Operand& to : {qa8, qa8s, qa16}) {
        Case& plain = all.add("quantize", quantize, {f32}, {to}).modelled();
        if (to.type == DataType::QASYMM16) {
            plain.near_ties();
        }
        all.add("quantize ties", quantize, {f32.repeating({2.5})}, {with_scale(to, 1)})
            .differs("Quantising at ties", {3});
        for (const Operand& from : {qa8, qa8s}) {
            all.add("requantize", quantize, {from}, {rescaled(to, 0.6719F, 9)})
                .modelled(from.type == to.type)
                .within("Requantising", one_code(0.5));
            all.add("requantize with no offset", quantize, {with_scale(from, 0.04713F)},
                    {to.quantized({0.07879F, 100})});
        }
    }
    all.add("requantize an offset", quantize, {qa8.quantized({1, 3}).repeating({4})}, {qa8.quantized({4, 10})})
        .differs("Requantising", {10});

    const Configure dequantize = unary<NEDequantizationLayer>();
    for (const Operand& from : {qa8, qa8s, with_scale(Operand(DataType::QSYMM8), 0.04713F), qs16}) {
        all.add("dequantize", dequantize, {from}, {f32}).modelled();
    }
    all.add("dequantize", dequantize, {qa8}, {inferred});
    const TensorShape shape(83U, 4U, 8U);
    for (const auto& [title, layout, channels] : {std::tuple("dequantize NCHW", DataLayout::NCHW, shape.z()),
                                                  {"dequantize NHWC", DataLayout::NHWC, shape.x()}}) {
        std::vector<float> scales;
        scales.reserve(channels);
        for (std::size_t channel = 1; channel <= channels; ++channel) {
            scales.push_back(static_cast<float>(channel) / 77);
        }
        const Operand from = Operand(DataType::QSYMM8_PER_CHANNEL).quantized(QuantizationInfo(scales));
        all.add(title, dequantize, {from.shaped(shape).laid_out(layout)}, {f32.shaped(shape).laid_out(layout)})
            .modelled();
    }
}

/// ACL has only a kernel for this. With a third tensor the result is also dequantised, which shows its offset.
class ConvertSignedness : public IFunction {
public:
    void configure(const Tensors& t) {
        kernel_.configure(t[0], t[1]);
        if (t.size() > 2) {
            dequantize_ = configured<NEDequantizationLayer>(t[1], t[2]);
        }
    }

    void run() override {
        NEScheduler::get().schedule(&kernel_, Window::DimY);
        if (dequantize_) {
            dequantize_->run();
        }
    }

private:
    NEConvertQuantizedSignednessKernel kernel_;
    std::unique_ptr<IFunction> dequantize_;
};

void add_signedness(Catalogue& all) {
    const Configure convert = configured<ConvertSignedness, Tensors>;
    all.add("convert signedness", convert, {qa8}, {qa8s}).modelled();
    all.add("convert signedness", convert, {qa8s}, {qa8});
    for (const Operand& from : {qa8, qa8s}) {
        all.add("convert signedness", convert, {from.quantized({1, 10}).repeating({15})}, {inferred, f32})
            .differs("Offset after a change of signedness", {5});
    }
}

} // namespace

void add_conversions(Catalogue& all) {
    add_integer_casts(all, "wrap", ConvertPolicy::WRAP);
    add_integer_casts(all, "saturate", ConvertPolicy::SATURATE);
    add_float_casts(all, "wrap", ConvertPolicy::WRAP);
    add_float_casts(all, "saturate", ConvertPolicy::SATURATE);
    all.add("depth convert shift 1", unary<NEDepthConvertLayer>(ConvertPolicy::SATURATE, 1U), {s32}, {f32})
        .refused("Shift with a float type");
    add_quantization(all);
    add_signedness(all);
}

} // namespace differential
