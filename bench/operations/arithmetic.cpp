#include "operation.hpp"

namespace bench::operations {
namespace {

using weft::AdditionKernel;
using weft::MultiplicationKernel;
using weft::SubtractionKernel;
constexpr auto to_zero = weft::RoundingPolicy::TO_ZERO;

void bytes() {
    const auto a = image<uint8_t>();
    const auto b = image<uint8_t>();
    auto out = image<uint8_t>();
    auto wide = image<int16_t>();
    Operation("add u8").of<AdditionKernel>(a, b, out, saturate).beside({OPENCV(cv::add(a.mat(), b.mat(), out.mat()))});
    Operation("add u8, wrapping")
        .of<AdditionKernel>(a, b, out, weft::ConvertPolicy::WRAP)
        .beside({EIGEN(out.array() = a.array() + b.array())});
    Operation("subtract u8")
        .of<SubtractionKernel>(a, b, out, saturate)
        .beside({OPENCV(cv::subtract(a.mat(), b.mat(), out.mat()))});
    Operation("subtract u8 to s16")
        .of<SubtractionKernel>(a, b, wide, saturate)
        .beside({OPENCV(cv::subtract(a.mat(), b.mat(), wide.mat(), cv::noArray(), CV_16S)),
                 EIGEN(wide.array() = a.array().cast<int16_t>() - b.array().cast<int16_t>())});
    Operation("multiply u8, over 255")
        .of<MultiplicationKernel>(a, b, out, 1.0F / 255, saturate, weft::RoundingPolicy::TO_NEAREST_UP)
        .beside({OPENCV(cv::multiply(a.mat(), b.mat(), out.mat(), 1.0 / 255))});
    Operation("average u8", one_step)
        .of<weft::AverageKernel>(a, b, out)
        .beside({OPENCV(cv::addWeighted(a.mat(), 0.5, b.mat(), 0.5, 0, out.mat())),
                 EIGEN(out.array() = ((a.array().cast<int>() + b.array().cast<int>() + 1) / 2).cast<uint8_t>())});
    Operation("clamp u8")
        .of<weft::ClampKernel>(a, out, 16, 235)
        .beside({OPENCV(cv::max(a.mat(), 16, out.mat()), cv::min(out.mat(), 235, out.mat())),
                 EIGEN(out.array() = a.array().max(uint8_t{16}).min(uint8_t{235}))});
}

// Given three plain Mats, cv::max and cv::min resolve to the standard ones; hence each InputArray.
void integers() {
    const auto a = image<int16_t>(-2000, 2000);
    const auto b = image<int16_t>(-2000, 2000);
    auto out = image<int16_t>();
    Operation("add s16").of<AdditionKernel>(a, b, out, saturate).beside({OPENCV(cv::add(a.mat(), b.mat(), out.mat()))});
    Operation("multiply s16, over 256", one_step)
        .of<MultiplicationKernel>(a, b, out, 1.0F / 256, saturate, to_zero)
        .beside({OPENCV(cv::multiply(a.mat(), b.mat(), out.mat(), 1.0 / 256))});
    Operation("maximum s16")
        .of<weft::MaximumKernel>(a, b, out)
        .beside({OPENCV(cv::max(cv::InputArray(a.mat()), b.mat(), out.mat())),
                 EIGEN(out.array() = a.array().max(b.array()))});

    // Positive, so that Eigen's truncation is weft's floor.
    const auto dividend = image<int32_t>(0, 1e6);
    const auto divisor = image<int32_t>(1, 1000);
    auto quotient = image<int32_t>();
    Operation("divide s32")
        .of<weft::DivisionKernel>(dividend, divisor, quotient)
        .beside({EIGEN(quotient.array() = dividend.array() / divisor.array())});
}

void floats() {
    const auto a = image<float>(-4, 4);
    const auto b = image<float>(0.1, 4);
    auto out = image<float>();
    Operation("add f32")
        .of<AdditionKernel>(a, b, out, saturate)
        .beside({OPENCV(cv::add(a.mat(), b.mat(), out.mat())), EIGEN(out.array() = a.array() + b.array()),
                 VOLK(volk_32f_x2_add_32f(out.data, a.data, b.data, count))});
    Operation("subtract f32")
        .of<SubtractionKernel>(a, b, out, saturate)
        .beside({OPENCV(cv::subtract(a.mat(), b.mat(), out.mat())), EIGEN(out.array() = a.array() - b.array()),
                 VOLK(volk_32f_x2_subtract_32f(out.data, a.data, b.data, count))});
    Operation("multiply f32")
        .of<MultiplicationKernel>(a, b, out, 1.0F, saturate, to_zero)
        .beside({OPENCV(cv::multiply(a.mat(), b.mat(), out.mat())), EIGEN(out.array() = a.array() * b.array()),
                 VOLK(volk_32f_x2_multiply_32f(out.data, a.data, b.data, count))});
    Operation("divide f32")
        .of<weft::DivisionKernel>(a, b, out)
        .beside({OPENCV(cv::divide(a.mat(), b.mat(), out.mat())), EIGEN(out.array() = a.array() / b.array()),
                 VOLK(volk_32f_x2_divide_32f(out.data, a.data, b.data, count))});
    Operation("maximum f32 (peers may drop NaN)")
        .of<weft::MaximumKernel>(a, b, out)
        .beside({OPENCV(cv::max(cv::InputArray(a.mat()), b.mat(), out.mat())),
                 EIGEN(out.array() = a.array().max(b.array())),
                 VOLK(volk_32f_x2_max_32f(out.data, a.data, b.data, count))});
    Operation("minimum f32 (peers may drop NaN)")
        .of<weft::MinimumKernel>(a, b, out)
        .beside({OPENCV(cv::min(cv::InputArray(a.mat()), b.mat(), out.mat())),
                 EIGEN(out.array() = a.array().min(b.array())),
                 VOLK(volk_32f_x2_min_32f(out.data, a.data, b.data, count))});
    Operation("clamp f32")
        .of<weft::ClampKernel>(a, out, -1, 1)
        .beside({EIGEN(out.array() = a.array().max(-1.0F).min(1.0F)),
                 OPENCV(cv::max(a.mat(), -1, out.mat()), cv::min(out.mat(), 1, out.mat()))});
    Operation("absdiff f32")
        .of<weft::AbsoluteDifferenceKernel>(a, b, out)
        .beside({OPENCV(cv::absdiff(a.mat(), b.mat(), out.mat())), EIGEN(out.array() = (a.array() - b.array()).abs())});
    Operation("squared difference f32")
        .of<weft::SquaredDifferenceKernel>(a, b, out)
        .beside({EIGEN(out.array() = (a.array() - b.array()).square())});
    Operation("PReLU f32")
        .of<weft::PReluKernel>(a, b, out)
        .beside({EIGEN(out.array() = a.array().max(0.0F) + a.array().min(0.0F) * b.array())});

    const auto x = image<Float16>(-4, 4);
    const auto y = image<Float16>(-4, 4);
    auto half = image<Float16>();
    Operation("add f16").of<AdditionKernel>(x, y, half, saturate).beside({EIGEN(half.array() = x.array() + y.array())});
}

void quantized() {
    const auto a = codes<uint8_t>(0.02F, 120);
    const auto b = codes<uint8_t>(0.03F, 130);
    auto out = codes<uint8_t>(0.05F, 128);
    Operation("add qasymm8", one_step)
        .of<AdditionKernel>(a, b, out, saturate)
        .beside({OPENCV(cv::addWeighted(a.mat(), 0.4, b.mat(), 0.6, 128 - 0.4 * 120 - 0.6 * 130, out.mat()))});

    const auto x = image<int16_t>();
    const auto y = image<int16_t>();
    Operation("multiply qasymm8", one_step)
        .of<MultiplicationKernel>(a, b, out, 1.0F, saturate, to_zero)
        .beside(
            {OPENCV(a.mat().convertTo(x.mat(), CV_16S, 1, -120), b.mat().convertTo(y.mat(), CV_16S, 1, -130),
                    cv::multiply(x.mat(), y.mat(), x.mat()), x.mat().convertTo(out.mat(), CV_8U, 0.012, 128)),
             EIGEN(out.array() = ((a.array().cast<float>() - 120) * (b.array().cast<float>() - 130) * 0.012F + 128.5F)
                                     .cast<int>()
                                     .max(0)
                                     .min(255)
                                     .cast<uint8_t>())});
}

} // namespace

void arithmetic_cases() {
    bytes();
    integers();
    floats();
    quantized();
}

} // namespace bench::operations
