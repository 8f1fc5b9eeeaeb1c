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
}

} // namespace bench::operations
