// Matrix products, their output stages and dense layers.

#include "../layers.hpp"

namespace differential {
namespace {

const GEMMInfo changing_b(false, false, false);
const GEMMInfo constant_b(false, false, true);

GEMMLowpOutputStageInfo stage_of(GEMMLowpOutputStageType type, const Operand& output, int multiplier, int shift,
                                 int offset, int low, int high) {
    GEMMLowpOutputStageInfo stage;
    stage.type = type;
    stage.output_data_type = output.type;
    stage.gemmlowp_multiplier = multiplier;
    stage.gemmlowp_shift = shift;
    stage.gemmlowp_offset = offset;
    stage.gemmlowp_min_bound = low;
    stage.gemmlowp_max_bound = high;
    stage.gemmlowp_multipliers = {multiplier};
    stage.gemmlowp_shifts = {shift};
    return stage;
}

void add_float_products(Catalogue& all) {
    const Operand a = matrix_of(small_floats, 96, 64);
    const Operand b = matrix_of(small_floats, 72, 96);
    const Operand out = matrix_of(small_floats, 72, 64);
    summed(all.add_modelled("layer gemm", weighted<NEGEMM>(1.0F, 0.0F, constant_b), {a, b}, {out}));
    summed(all.add_modelled("layer gemm with alpha and beta", weighted<NEGEMM>(0.5F, 2.0F, changing_b), {a, b, out},
                            {out}));
    summed(all.add("gemm with a bias", weighted<NEGEMM>(1.0F, 1.0F, constant_b), {a, b, matrix_of(f32, 72)}, {out}));
    summed(all.add("gemm of batches", weighted<NEGEMM>(1.0F, 0.0F, constant_b),
                   {small_floats.shaped(TensorShape(37U, 5U, 3U)), matrix_of(small_floats, 19, 37)},
                   {f32.shaped(TensorShape(19U, 5U, 3U))}));
    const Operand square = matrix_of(f32, 2, 2);
    all.add("gemm with a whole C by default", weighted<NEGEMM>(2.0F, 0.5F),
            {square.repeating({1, 2, 3, 4}), square.repeating({1, 0, 0, 1}), square.repeating({10, 20, 30, 40})},
            {square})
        .differs("C of a product", {7, 14, 21, 28});
    std::vector<double> by_batch(12, 1);
    by_batch.resize(24, 2);
    const Operand batches = f32.shaped(TensorShape(4U, 3U, 2U));
    all.add("gemm of paired batches", weighted<NEGEMM>(1.0F, 0.0F, constant_b),
            {f32.shaped(TensorShape(3U, 3U, 2U)).repeating({1, 0, 0}), batches.repeating(by_batch)}, {batches})
        .differs("Batches of a product", by_batch);
}

void add_byte_products(Catalogue& all, const Operand& codes) {
    const int least = codes.type == DataType::QASYMM8 ? 0 : -128;
    const Operand a = matrix_of(codes.quantized({1, -least - 120}), 96, 64);
    const Operand b = matrix_of(codes.quantized({1, -least - 131}), 72, 96);
    all.add_modelled("layer gemmlowp", weighted<NEGEMMLowpMatrixMultiplyCore>(constant_b), {a, b},
                     {matrix_of(s32, 72, 64)});
    all.add("gemmlowp of odd sizes", weighted<NEGEMMLowpMatrixMultiplyCore>(changing_b),
            {matrix_of(a, 37, 13), matrix_of(b, 19, 37)}, {matrix_of(s32, 19, 13)});
    using Type = GEMMLowpOutputStageType;
    const auto fixed =
        stage_of(Type::QUANTIZE_DOWN_FIXEDPOINT, codes, 1288490240, 9, least + 99, least + 3, least + 250);
    const Operand bias = matrix_of(s32.between(-9000, 9000), 72);
    all.add("gemmlowp with a stage",
            weighted<NEGEMMLowpMatrixMultiplyCore>(GEMMInfo(false, false, true, 0, false, false, fixed)), {a, b, bias},
            {matrix_of(codes, 72, 64)});

    const Operand sums = matrix_of(s32.between(-99000, 99000), 72, 128);
    const Operand out = matrix_of(codes, 72, 128);
    all.add_modelled("layer fixed-point stage", binary<NEGEMMLowpOutputStage>(fixed), {sums, bias}, {out});
    all.add("fixed-point stage at ties",
            binary<NEGEMMLowpOutputStage>(
                stage_of(Type::QUANTIZE_DOWN_FIXEDPOINT, codes, 1 << 30, 1, least + 128, least, least + 255)),
            {sums.between(-500, 500), bias.between(-9, 9)}, {out});
}

void add_output_stages(Catalogue& all) {
    const Operand sums = matrix_of(s32.between(-99000, 99000), 72, 32);
    const Operand bias = matrix_of(s32.between(-9000, 9000), 72);
    all.add("fixed point to u8", binary<NEGEMMLowpQuantizeDownInt32ToUint8ScaleByFixedPoint>(1717986918, 9, 120),
            {sums, bias}, {matrix_of(qa8, 72, 32)});
    all.add("fixed point to s8", binary<NEGEMMLowpQuantizeDownInt32ToInt8ScaleByFixedPoint>(1717986918, 9, -3),
            {sums, bias}, {matrix_of(qa8s, 72, 32)});
    for (const int shift : {2, -1}) {
        all.add("fixed point to s16, shift " + std::to_string(shift),
                binary<NEGEMMLowpQuantizeDownInt32ToInt16ScaleByFixedPoint>(1717986918, shift), {sums, bias},
                {matrix_of(qs16, 72, 32)});
    }
}

void add_dense_layers(Catalogue& all) {
    FullyConnectedLayerInfo rectified;
    rectified.activation_info = ActivationLayerInfo(Activation::RELU);
    for (const Operand& type : {small_floats, qa8, qa8s}) {
        const bool is_float = type.type == DataType::F32;
        const Operand out = is_float ? type : rescaled(type, 300, 5);
        const Operand bias = matrix_of(is_float ? type : s32.between(-9000, 9000), 100);
        for (const unsigned batch : {1U, 5U}) {
            summed(all.add_modelled("layer dense", weighted<NEFullyConnectedLayer>(rectified),
                                    {matrix_of(type, 256, batch), matrix_of(type, 256, 100), bias},
                                    {matrix_of(out, 100, batch)}));
        }
        for (const DataLayout layout : both_layouts) {
            summed(all.add("dense of images" + name_of(layout), weighted<NEFullyConnectedLayer>(),
                           {image_of(type, layout, 6, 5, 4, 3), matrix_of(type, 120, 100), bias},
                           {matrix_of(out, 100, 3).laid_out(layout)}));
        }
    }
    const Operand bright = matrix_of(qa8.quantized({0.003F, 0}).repeating({255}), 100);
    all.add("dense with a tiny factor", weighted<NEFullyConnectedLayer>(), {bright, matrix_of(bright, 100, 4)},
            {matrix_of(qa8.quantized({1, 0}), 4)})
        .differs("Tiny requantisation factors", {59});
    for (const DataLayout layout : both_layouts) {
        all.add("convert dense weights" + name_of(layout),
                unary<NEConvertFullyConnectedWeights>(TensorShape(6U, 5U, 4U), layout), {matrix_of(f32, 7, 120)},
                {matrix_of(f32, 7, 120)});
    }
    all.add_modelled("layer flatten", unary<NEFlattenLayer>(), {f32.shaped(TensorShape(32U, 7U, 7U, 2U))});
}

} // namespace

void add_products(Catalogue& all) {
    add_float_products(all);
    add_byte_products(all, qa8);
    add_byte_products(all, qa8s);
    add_output_stages(all);
    add_dense_layers(all);
}

} // namespace differential
