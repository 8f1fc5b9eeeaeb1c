#include "operation.hpp"

namespace bench::operations {
namespace {

using weft::CastKernel;
constexpr auto to_even = weft::RoundingPolicy::TO_NEAREST_EVEN;

void widening() {
    const auto bytes = image<uint8_t>();
    const auto shorts = image<int16_t>();
    const auto words = image<int32_t>(-1e6, 1e6);
    auto s16 = image<int16_t>();
    auto s32 = image<int32_t>();
    auto f32 = image<float>();
    Operation("cast u8 to s16")
        .of<CastKernel>(bytes, s16, saturate)
        .beside({OPENCV(bytes.mat().convertTo(s16.mat(), CV_16S)), EIGEN(s16.array() = bytes.array().cast<int16_t>())});
    Operation("cast u8 to f32")
        .of<CastKernel>(bytes, f32, saturate)
        .beside({OPENCV(bytes.mat().convertTo(f32.mat(), CV_32F)), EIGEN(f32.array() = bytes.array().cast<float>())});
    Operation("cast s16 to s32")
        .of<CastKernel>(shorts, s32, saturate)
        .beside(
            {OPENCV(shorts.mat().convertTo(s32.mat(), CV_32S)), EIGEN(s32.array() = shorts.array().cast<int32_t>())});
    const auto samples = image<uint16_t>();
    auto f64 = image<double>();
    Operation("cast u16 to f32")
        .of<CastKernel>(samples, f32, saturate)
        .beside(
            {OPENCV(samples.mat().convertTo(f32.mat(), CV_32F)), EIGEN(f32.array() = samples.array().cast<float>())});
    Operation("cast u16 to f64")
        .of<CastKernel>(samples, f64, saturate)
        .beside(
            {OPENCV(samples.mat().convertTo(f64.mat(), CV_64F)), EIGEN(f64.array() = samples.array().cast<double>())});
    Operation("cast s32 to f32")
        .of<CastKernel>(words, f32, saturate)
        .beside({OPENCV(words.mat().convertTo(f32.mat(), CV_32F)), EIGEN(f32.array() = words.array().cast<float>())});
}

void narrowing() {
    const auto shorts = image<int16_t>(-50, 300);
    const auto samples = image<uint16_t>(0, 4095);
    const auto reals = image<float>(-50, 300);
    auto u8 = image<uint8_t>();
    auto s32 = image<int32_t>();
    Operation("cast s16 to u8")
        .of<CastKernel>(shorts, u8, saturate)
        .beside({OPENCV(shorts.mat().convertTo(u8.mat(), CV_8U)),
                 EIGEN(u8.array() = shorts.array().max(int16_t{0}).min(int16_t{255}).cast<uint8_t>())});
    Operation("cast f32 to u8, nearest")
        .of<CastKernel>(reals, u8, saturate, to_even)
        .beside({OPENCV(reals.mat().convertTo(u8.mat(), CV_8U))});
    Operation("cast f32 to s32 (Eigen does not saturate)")
        .of<CastKernel>(reals, s32, saturate)
        .beside({EIGEN(s32.array() = reals.array().cast<int32_t>())});
    Operation("depth convert u16 to u8, shift 4", one_step)
        .of<weft::DepthConvertKernel>(samples, u8, saturate, 4U)
        .beside({OPENCV(samples.mat().convertTo(u8.mat(), CV_8U, 1.0 / 16)),
                 EIGEN(u8.array() = samples.array().shiftRight<4>().min(uint16_t{255}).cast<uint8_t>())});
}

void halves() {
    const auto reals = image<float>(-8, 8);
    const auto half = image<Float16>(-8, 8);
    auto f32 = image<float>();
    auto f16 = image<Float16>();
    auto bf16 = image<weft::BFloat16>();
    Operation("cast f32 to f16")
        .of<CastKernel>(reals, f16, saturate)
        .beside(
            {OPENCV(reals.mat().convertTo(f16.mat(), CV_16F)), EIGEN(f16.array() = reals.array().cast<Eigen::half>())});
    Operation("cast f16 to f32")
        .of<CastKernel>(half, f32, saturate)
        .beside({OPENCV(half.mat().convertTo(f32.mat(), CV_32F)), EIGEN(f32.array() = half.array().cast<float>())});
    Operation("cast f32 to bf16")
        .of<CastKernel>(reals, bf16, saturate)
        .beside({EIGEN(bf16.array() = reals.array().cast<Eigen::bfloat16>())});
}

void quantizing() {
    const auto reals = image<float>(-6, 6);
    const auto in = codes<uint8_t>(0.03F, 120);
    auto out = codes<uint8_t>(0.05F, 128);
    auto flipped = codes<int8_t>(0.03F, -8);
    auto f32 = image<float>();
    Operation("quantise f32 to qasymm8 (OpenCV multiplies by 1 / scale)", one_step)
        .of<weft::QuantizationKernel>(reals, out)
        .beside({OPENCV(reals.mat().convertTo(out.mat(), CV_8U, 20, 128))});
    Operation("requantise qasymm8", one_step)
        .of<weft::QuantizationKernel>(in, out)
        .beside({OPENCV(in.mat().convertTo(out.mat(), CV_8U, 0.6, 128 - 0.6 * 120))});
    Operation("dequantise qasymm8 to f32", fused_rounding)
        .of<weft::DequantizationKernel>(in, f32)
        .beside({OPENCV(in.mat().convertTo(f32.mat(), CV_32F, 0.03, -0.03 * 120)),
                 EIGEN(f32.array() = (in.array().cast<float>() - 120) * 0.03F)});
    Operation("flip signedness qasymm8")
        .of<weft::SignednessKernel>(in, flipped)
        .beside({OPENCV(in.mat().convertTo(flipped.mat(), CV_8S, 1, -128)),
                 EIGEN(flipped.array() = (in.array() - 128).cast<int8_t>())});
}

} // namespace

void conversion_cases() {
    widening();
    narrowing();
    halves();
    quantizing();
}

} // namespace bench::operations
