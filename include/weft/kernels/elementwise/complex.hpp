#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft {
namespace detail {

extern const MapTables complex_conjugate_table, complex_magnitude_table, complex_multiplication_table;

} // namespace detail

// A complex tensor has two channels, real then imaginary. An input is F32, or S16 for IQ samples; results are F32.

/// The complex product, each real product rounded before it is added. input2 may also be real: F32 with one channel.
using ComplexPixelWiseMultiplicationKernel =
    detail::BinaryKernel<"ComplexPixelWiseMultiplicationKernel", detail::complex_multiplication_table>;

using ComplexConjugateKernel = detail::UnaryKernel<"ComplexConjugateKernel", detail::complex_conjugate_table>;

/// sqrt(re * re + im * im), in one channel.
using ComplexMagnitudeKernel = detail::UnaryKernel<"ComplexMagnitudeKernel", detail::complex_magnitude_table>;

} // namespace weft
