#pragma once

#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/ops/elementwise/math.hpp>

// The element-wise parts of normalisations, for both layers.
namespace weft::detail::inline WEFT_ISA {

inline constexpr auto batch_factor = [](const auto& gamma, const auto& variance, float epsilon) {
    return gamma / weft::sqrt(variance + epsilon);
};
inline constexpr auto batch_normalized = [](const auto& x, const auto& mean, const auto& factor, const auto& beta) {
    return (x - mean) * factor + beta;
};
inline constexpr auto locally_normalized = [](const auto& x, const auto& squares, float coefficient, float beta,
                                              float kappa) {
    return x * weft::pow(squares * coefficient + kappa, -beta);
};

} // namespace weft::detail::inline WEFT_ISA
