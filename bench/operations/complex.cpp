#include "operation.hpp"

namespace bench::operations {

void complex_cases() {
    using Complex = std::complex<float>;
    using Multiplication = weft::ComplexPixelWiseMultiplicationKernel;
    const auto a = image<Complex>();
    const auto b = image<Complex>();
    const auto gain = image<float>(0.1, 2);
    const auto samples = image<weft::ComplexInt16>();
    auto out = image<Complex>();
    auto norm = image<float>();
    Operation("complex multiply f32", fused_rounding)
        .of<Multiplication>(a, b, out)
        .beside({OPENCV(cv::mulSpectrums(a.mat(), b.mat(), out.mat(), 0)), EIGEN(out.array() = a.array() * b.array()),
                 VOLK(volk_32fc_x2_multiply_32fc(out.data, a.data, b.data, count))});
    Operation("complex times real f32")
        .of<Multiplication>(a, gain, out)
        .beside({EIGEN(out.array() = a.array() * gain.array()),
                 VOLK(volk_32fc_32f_multiply_32fc(out.data, a.data, gain.data, count))});
    Operation("complex conjugate f32")
        .of<weft::ComplexConjugateKernel>(a, out)
        .beside({EIGEN(out.array() = a.array().conjugate()), VOLK(volk_32fc_conjugate_32fc(out.data, a.data, count))});
    Operation("complex magnitude f32", last_bits)
        .of<weft::ComplexMagnitudeKernel>(a, norm)
        .beside(
            {EIGEN(norm.array() = a.array().abs2().sqrt()), VOLK(volk_32fc_magnitude_32f(norm.data, a.data, count))});
    Operation("complex magnitude s16 to f32", last_bits)
        .of<weft::ComplexMagnitudeKernel>(samples, norm)
        .beside({VOLK(volk_16ic_s32f_magnitude_32f(norm.data, samples.buffer.data<lv_16sc_t>(), 1, count))});
    Operation("complex add f32")
        .of<weft::ComplexAdditionKernel>(a, b, out)
        .beside(
            {EIGEN(out.array() = a.array() + b.array()), VOLK(volk_32fc_x2_add_32fc(out.data, a.data, b.data, count))});
    Operation("complex subtract f32")
        .of<weft::ComplexSubtractionKernel>(a, b, out)
        .beside({EIGEN(out.array() = a.array() - b.array())});
    const auto divisor = image<Complex>();
    std::for_each(divisor.data, divisor.data + count, [](Complex& value) { value += 2; });
    Operation("complex divide f32", fused_rounding)
        .of<weft::ComplexDivisionKernel>(a, divisor, out)
        .beside({EIGEN(out.array() = a.array() / divisor.array()),
                 VOLK(volk_32fc_x2_divide_32fc(out.data, a.data, divisor.data, count))});
    Operation("complex squared magnitude f32", last_bits)
        .of<weft::ComplexSquaredMagnitudeKernel>(a, norm)
        .beside(
            {EIGEN(norm.array() = a.array().abs2()), VOLK(volk_32fc_magnitude_squared_32f(norm.data, a.data, count))});
    Operation("complex argument f32", fused_rounding)
        .of<weft::ComplexArgumentKernel>(a, norm)
        .beside({VOLK(volk_32fc_s32f_atan2_32f(norm.data, a.data, 1, count))});
}

} // namespace bench::operations
