#include "operation.hpp"

#include <numbers>

#ifdef WITH_OPENCV
#include <opencv2/imgproc.hpp>
#endif

namespace bench::operations {
namespace {

using Info = weft::ActivationLayerInfo;
using enum Info::ActivationFunction;
using weft::ActivationKernel;

void piecewise() {
    const auto x = image<float>(-8, 8);
    auto out = image<float>();
    Operation("identity f32")
        .of<ActivationKernel>(x, out, Info(IDENTITY))
        .beside({EIGEN(out.array() = x.array()), OPENCV(x.mat().copyTo(out.mat()))});
    Operation("ReLU f32")
        .of<ActivationKernel>(x, out, Info(RELU))
        .beside({EIGEN(out.array() = x.array().max(0.0F)),
                 OPENCV(cv::threshold(x.mat(), out.mat(), 0, 0, cv::THRESH_TOZERO))});
    Operation("bounded ReLU f32")
        .of<ActivationKernel>(x, out, Info(BOUNDED_RELU, 6))
        .beside({EIGEN(out.array() = x.array().max(0.0F).min(6.0F))});
    Operation("twice bounded ReLU f32")
        .of<ActivationKernel>(x, out, Info(LU_BOUNDED_RELU, 1, -1))
        .beside({EIGEN(out.array() = x.array().max(-1.0F).min(1.0F))});
    Operation("leaky ReLU f32")
        .of<ActivationKernel>(x, out, Info(LEAKY_RELU, 0.1F))
        .beside({EIGEN(out.array() = x.array().max(x.array() * 0.1F))});
    Operation("abs activation f32")
        .of<ActivationKernel>(x, out, Info(ABS))
        .beside({EIGEN(out.array() = x.array().abs()), OPENCV(cv::absdiff(x.mat(), 0, out.mat()))});
    Operation("square f32")
        .of<ActivationKernel>(x, out, Info(SQUARE))
        .beside({EIGEN(out.array() = x.array().square()), OPENCV(cv::multiply(x.mat(), x.mat(), out.mat()))});
    Operation("linear f32", fused_rounding)
        .of<ActivationKernel>(x, out, Info(LINEAR, 0.7F, 2))
        .beside({EIGEN(out.array() = x.array() * 0.7F + 2), OPENCV(x.mat().convertTo(out.mat(), CV_32F, 0.7, 2))});
    Operation("hard swish f32", last_bits)
        .of<ActivationKernel>(x, out, Info(HARD_SWISH))
        .beside({EIGEN(out.array() = x.array() * (x.array() + 3).max(0.0F).min(6.0F) * (1.0F / 6))});
}

void curved() {
    const auto x = image<float>(-6, 6);
    const auto positive = image<float>(0.01, 100);
    auto out = image<float>();
    Operation("sqrt f32", last_bits)
        .of<ActivationKernel>(positive, out, Info(SQRT))
        .exactly([](double v) { return std::sqrt(v); }, positive)
        .beside({EIGEN(out.array() = positive.array().sqrt()), VOLK(volk_32f_sqrt_32f(out.data, positive.data, count)),
                 OPENCV(cv::sqrt(positive.mat(), out.mat()))});
    Operation("logistic f32", last_bits)
        .of<ActivationKernel>(x, out, Info(LOGISTIC))
        .exactly([](double v) { return 1 / (1 + std::exp(-v)); }, x)
        .beside({EIGEN(out.array() = (1 + (-x.array()).exp()).inverse())});
    Operation("tanh f32", last_bits)
        .of<ActivationKernel>(x, out, Info(TANH, 1, 1))
        .exactly([](double v) { return std::tanh(v); }, x)
        .beside({EIGEN(out.array() = x.array().tanh())});
    Operation("GELU f32", {.absolute = 2e-6, .relative = 1e-6})
        .of<ActivationKernel>(x, out, Info(GELU))
        .exactly([](double v) { return v * std::erfc(-v / std::numbers::sqrt2) / 2; }, x)
        .beside({EIGEN(out.array() = x.array() * (0.5F + 0.5F * (x.array() * 0.70710678F).erf()))});
    Operation("SiLU f32", last_bits)
        .of<ActivationKernel>(x, out, Info(SILU))
        .beside({EIGEN(out.array() = x.array() / (1 + (-x.array()).exp()))});
    Operation("hard sigmoid f32", fused_rounding)
        .of<ActivationKernel>(x, out, Info(HARD_SIGMOID, 0.2F, 0.5F))
        .beside({EIGEN(out.array() = (x.array() * 0.2F + 0.5F).max(0.0F).min(1.0F))});
    Operation("soft ReLU f32", last_bits)
        .of<ActivationKernel>(x, out, Info(SOFT_RELU))
        .beside({EIGEN(out.array() = x.array().exp().log1p())});
    Operation("ELU f32", last_bits)
        .of<ActivationKernel>(x, out, Info(ELU, 1))
        .beside({EIGEN(out.array() = x.array().max(0.0F) + x.array().min(0.0F).expm1())});

    const auto half = image<Float16>(-6, 6);
    auto result = image<Float16>();
    Operation("ReLU f16")
        .of<ActivationKernel>(half, result, Info(RELU))
        .beside({EIGEN(result.array() = half.array().max(Eigen::half(0)))});
}

void quantized_activations() {
    const auto x = codes<uint8_t>(0.05F, 128);
    auto out = codes<uint8_t>(0.05F, 128);
    Operation("ReLU qasymm8")
        .of<ActivationKernel>(x, out, Info(RELU))
        .beside({EIGEN(out.array() = x.array().max(uint8_t{128})), OPENCV(cv::max(x.mat(), 128, out.mat()))});

    auto share = codes<uint8_t>(1.0F / 256);
    std::array<uint8_t, 256> table{};
    std::ranges::generate(table, [code = 0]() mutable {
        return static_cast<uint8_t>(std::min(255L, std::lround(256 / (1 + std::exp(-0.05 * (code++ - 128))))));
    });
    Operation("logistic qasymm8", one_step)
        .of<ActivationKernel>(x, share, Info(LOGISTIC))
        .beside({OPENCV(cv::LUT(x.mat(), table, share.mat()))});

    const auto wide = codes<int16_t>(1.0F / 4096);
    auto unit = codes<int16_t>(1.0F / 32768);
    Operation("tanh qsymm16").of<ActivationKernel>(wide, unit, Info(TANH, 1, 1)).alone();
}

} // namespace

void activation_cases() {
    piecewise();
    curved();
    quantized_activations();
}

} // namespace bench::operations
