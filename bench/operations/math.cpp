#include "operation.hpp"

#include <numbers>

namespace bench::operations {

void math_cases() {
    const auto x = image<float>(-6, 6);
    const auto y = image<float>(-3, 3);
    const auto positive = image<float>(0.01, 100);
    auto out = image<float>();
    Operation("negate f32")
        .of<weft::NegationKernel>(x, out)
        .beside({EIGEN(out.array() = -x.array()), OPENCV(x.mat().convertTo(out.mat(), CV_32F, -1))});
    Operation("abs f32").of<weft::AbsoluteValueKernel>(x, out).beside(
        {EIGEN(out.array() = x.array().abs()), OPENCV(cv::absdiff(x.mat(), 0, out.mat()))});
    Operation("round f32").of<weft::RoundKernel>(x, out).beside({EIGEN(out.array() = x.array().rint())});
    Operation("floor f32").of<weft::FloorKernel>(x, out).beside({EIGEN(out.array() = x.array().floor())});
    Operation("ceil f32").of<weft::CeilKernel>(x, out).beside({EIGEN(out.array() = x.array().ceil())});
    Operation("sign f32").of<weft::SignKernel>(x, out).beside({EIGEN(out.array() = x.array().sign())});
    Operation("reciprocal f32")
        .of<weft::ReciprocalKernel>(positive, out)
        .beside({EIGEN(out.array() = positive.array().inverse()), OPENCV(cv::divide(1, positive.mat(), out.mat()))});
    Operation("erf f32", last_bits)
        .of<weft::ErfKernel>(x, out)
        .exactly([](double v) { return std::erf(v); }, x)
        .beside({EIGEN(out.array() = x.array().erf())});
    Operation("rsqrt f32", last_bits)
        .of<weft::RsqrtKernel>(positive, out)
        .exactly([](double v) { return 1 / std::sqrt(v); }, positive)
        .beside({EIGEN(out.array() = positive.array().rsqrt()), OPENCV(cv::pow(positive.mat(), -0.5, out.mat()))});
    Operation("exp f32", last_bits)
        .of<weft::ExpKernel>(x, out)
        .exactly([](double v) { return std::exp(v); }, x)
        .beside({EIGEN(out.array() = x.array().exp()), VOLK(volk_32f_exp_32f(out.data, x.data, count)),
                 OPENCV(cv::exp(x.mat(), out.mat()))});
    // Near 1, only the absolute error of OpenCV's is small.
    Operation("log f32", {.absolute = 1e-7, .relative = 1e-6})
        .of<weft::LogKernel>(positive, out)
        .exactly([](double v) { return std::log(v); }, positive)
        .beside({EIGEN(out.array() = positive.array().log()), OPENCV(cv::log(positive.mat(), out.mat()))});
    Operation("log2 f32", {.absolute = 1e-5, .relative = 1e-6})
        .of<weft::Log2Kernel>(positive, out)
        .exactly([](double v) { return std::log2(v); }, positive)
        .beside(
            {EIGEN(out.array() = positive.array().log2()), VOLK(volk_32f_log2_32f(out.data, positive.data, count))});
    Operation("log10 f32", {.absolute = 1e-7, .relative = 1e-6})
        .of<weft::Log10Kernel>(positive, out)
        .beside({EIGEN(out.array() = positive.array().log10())});
    // Near their zeros, only the absolute error of VOLK's is small.
    constexpr Tolerance wave{.absolute = 1e-6};
    // On some processors, VOLK's sine of a negative angle has the wrong sign.
    const auto angle = image<float>(0, 6);
    Operation("sin f32", wave)
        .of<weft::SinKernel>(angle, out)
        .exactly([](double v) { return std::sin(v); }, angle)
        .beside({EIGEN(out.array() = angle.array().sin()), VOLK(volk_32f_sin_32f(out.data, angle.data, count))});
    const auto far = image<float>(1e6, 1e12);
    Operation("sin f32, from 1e6 to 1e12", wave)
        .of<weft::SinKernel>(far, out)
        .exactly([](double v) { return std::sin(v); }, far)
        .beside({{"libm",
                  [&] { std::transform(far.data, far.data + count, out.data, [](float v) { return std::sin(v); }); }}});
    Operation("cos f32", wave)
        .of<weft::CosKernel>(x, out)
        .exactly([](double v) { return std::cos(v); }, x)
        .beside({EIGEN(out.array() = x.array().cos()), VOLK(volk_32f_cos_32f(out.data, x.data, count))});
    // weft's own error grows with the exponent.
    Operation("pow f32", {.relative = 2e-6})
        .of<weft::PowerKernel>(positive, y, out)
        .beside({EIGEN(out.array() = positive.array().pow(y.array()))});
    Operation("atan2 f32 (OpenCV only to 2e-4, and from 0 to 2 pi)", {.absolute = 2e-4, .period = 2 * std::numbers::pi})
        .of<weft::Atan2Kernel>(y, x, out)
        .beside({OPENCV(cv::phase(x.mat(), y.mat(), out.mat()))});
}

} // namespace bench::operations
