#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft {
namespace detail {

extern const MapTables complex_addition_table, complex_argument_table, complex_conjugate_table, complex_division_table,
    complex_magnitude_table, complex_multiplication_table, complex_squared_magnitude_table, complex_subtraction_table;

} // namespace detail

// A complex tensor has two channels, real then imaginary. An input is F32, or S16 for IQ samples; results are F32.

/// The complex product, each real product rounded before it is added. input2 may also be real: F32 with one channel.
using ComplexPixelWiseMultiplicationKernel =
    detail::BinaryKernel<"ComplexPixelWiseMultiplicationKernel", detail::complex_multiplication_table>;

/// Of F32. A divisor may also be real. A complex one of 0 or infinity gives NaN.
using ComplexAdditionKernel = detail::BinaryKernel<"ComplexAdditionKernel", detail::complex_addition_table>;
using ComplexSubtractionKernel = detail::BinaryKernel<"ComplexSubtractionKernel", detail::complex_subtraction_table>;
using ComplexDivisionKernel = detail::BinaryKernel<"ComplexDivisionKernel", detail::complex_division_table>;

using ComplexConjugateKernel = detail::UnaryKernel<"ComplexConjugateKernel", detail::complex_conjugate_table>;

/// In one channel: sqrt(re * re + im * im), its square, and atan2(im, re).
using ComplexMagnitudeKernel = detail::UnaryKernel<"ComplexMagnitudeKernel", detail::complex_magnitude_table>;
using ComplexSquaredMagnitudeKernel =
    detail::UnaryKernel<"ComplexSquaredMagnitudeKernel", detail::complex_squared_magnitude_table>;
using ComplexArgumentKernel = detail::UnaryKernel<"ComplexArgumentKernel", detail::complex_argument_table>;

} // namespace weft
