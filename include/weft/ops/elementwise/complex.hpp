#pragma once

#include <weft/engine/operands.hpp>
#include <weft/simd/complex.hpp>

namespace weft::inline WEFT_ISA {

template <class... Operands>
concept ComplexNumbers =
    Compatible<Operands...> && std::same_as<detail::CommonElement<Operands...>, std::complex<float>>;

/// (ar br - ai bi, ar bi + ai br), with each product rounded before it is added. Unlike std::complex, it does not
/// recover infinities from NaN.
template <class A, class B>
    requires ComplexNumbers<A, B>
constexpr auto complex_multiply(const A& a, const B& b) {
    return detail::apply_to_common([](const auto& x, const auto& y) { return detail::complex_product(x, y); }, a, b);
}

} // namespace weft::inline WEFT_ISA
