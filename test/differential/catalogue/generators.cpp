// Functions with no input.

#include "../catalogue.hpp"

namespace differential {
namespace {

Configure fill(const PixelValue& value) {
    return [=](const Tensors& t) { return configured<NEFill>(t[0], value); };
}

Configure range(float start, float end, float step) {
    return [=](const Tensors& t) { return configured<NERange>(t[0], start, end, step); };
}

void add_fills(Catalogue& all) {
    all.add("fill", fill(PixelValue(std::uint8_t{200})), {}, {u8}).modelled();
    all.add("fill", fill(PixelValue(std::int8_t{-100})), {}, {s8});
    all.add("fill", fill(PixelValue(std::uint16_t{60000})), {}, {u16});
    all.add("fill", fill(PixelValue(std::int16_t{-30000})), {}, {s16}).modelled();
    all.add("fill", fill(PixelValue(std::uint32_t{4000000000})), {}, {u32});
    all.add("fill", fill(PixelValue(std::int32_t{-2000000001})), {}, {s32});
    all.add("fill", fill(PixelValue(-2.7F)), {}, {f32}).modelled();
    all.add("fill with the default", fill(PixelValue()), {}, {s32});
    for (const Operand& type : {u8, s8, u16, s16, u32, s32, Operand(DataType::U64), Operand(DataType::S64), f16,
                                Operand(DataType::BFLOAT16), f32, qa8, qa8s, qs16, qa16}) {
        all.add("fill from a double", fill(PixelValue(3.25, type.type, type.quantization)), {}, {type});
    }
}

void add_ranges(Catalogue& all) {
    const auto row = [](const Operand& type, unsigned count) { return type.shaped(TensorShape(count)); };
    all.add("range", range(3, 240, 3), {}, {row(u8, 79)});
    all.add("range of 240", range(0, 240, 1), {}, {row(u8, 240)}).modelled();
    all.add("range", range(-120, 116, 3), {}, {row(s8, 79)});
    all.add("range downwards", range(120, -116, -3), {}, {row(s8, 79)});
    for (const Operand& type : {u16, u32}) {
        all.add("range", range(5, 55305, 700), {}, {row(type, 79)});
    }
    for (const Operand& type : {s16, s32, f32}) {
        all.add("range downwards", range(20000, -19400, -500), {}, {row(type, 79)});
        all.add("range of 2560", range(-100, 7580, 3), {}, {row(type, 2560)}).modelled();
    }
    all.add("range in quarters", range(-3.5F, 16.25F, 0.25F), {}, {row(f32, 79)});
    all.add("range in tenths", range(-3.3F, 4.55F, 0.1F), {}, {row(f32, 79)})
        .within("Fused products", {5e-7, 0, 3.0 / 79});
    all.add("range into a longer output", range(0, 10, 1), {}, {row(s32, 79)}).refused("Length of a range");
}

} // namespace

void add_generators(Catalogue& all) {
    add_fills(all);
    add_ranges(all);
}

} // namespace differential
