#pragma once

#include <weft/engine/expression/operands.hpp>
#include <weft/simd/complex.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class T>
concept HoldsComplex = Operand<T> && OneOf<ElementOf<T>, std::complex<float>, ComplexInt16>;

template <class T>
concept HoldsReal = Operand<T> && (std::same_as<ElementOf<T>, float> || CanAdapt<T, float>);

inline constexpr auto as_floats = [](const auto& samples) { return complex_from_samples(samples); };

template <HoldsComplex T>
WEFT_IN_LOOP constexpr decltype(auto) as_complex(const T& operand) {
    if constexpr (std::same_as<ElementOf<T>, ComplexInt16>) {
        return apply_operation(as_floats, adapt<ComplexInt16>(operand));
    } else {
        return adapt<std::complex<float>>(operand);
    }
}

/// The squares of 16-bit samples need no scaling.
template <class Stored>
struct ComplexLength {
    template <std::size_t N>
    WEFT_IN_LOOP Batch<float, N> operator()(const ComplexBatch<N>& numbers) const {
        if constexpr (std::same_as<Stored, ComplexInt16>) {
            return per_register([](simd::Floats norm) { return simd::square_root(norm); }, complex_norm(numbers));
        } else {
            return complex_length(numbers);
        }
    }
};

inline constexpr auto complex_product_of = [](const auto& x, const auto& y) { return complex_product(x, y); };
inline constexpr auto complex_multiple_of = [](const auto& x, const auto& y) { return complex_scaled(x, y); };
inline constexpr auto conjugate_of = [](const auto& x) { return complex_conjugate(x); };

} // namespace weft::detail::inline WEFT_ISA

// Results are std::complex<float>, or float. Each product is rounded before it is added.
namespace weft::inline WEFT_ISA {

/// Of std::complex<float> or ComplexInt16.
template <class... Operands>
concept ComplexNumbers =
    (detail::HoldsComplex<Operands> && ...) && !(detail::Constant<Operands> && ...) && SameRank<Operands...>;

/// (ar br - ai bi, ar bi + ai br). Unlike std::complex, it does not recover infinities from NaN.
template <class A, class B>
    requires ComplexNumbers<A, B>
constexpr auto complex_multiply(const A& a, const B& b) {
    return detail::apply_operation(detail::complex_product_of, detail::as_complex(a), detail::as_complex(b));
}

/// Both parts times a float.
template <class A, detail::HoldsReal Factor>
    requires detail::HoldsComplex<A> && SameRank<A, Factor>
constexpr auto complex_scale(const A& a, const Factor& factor) {
    return detail::apply_operation(detail::complex_multiple_of, detail::as_complex(a), detail::adapt<float>(factor));
}

/// Negates the imaginary part.
template <class A>
    requires ComplexNumbers<A>
constexpr auto conjugate(const A& a) {
    return detail::apply_operation(detail::conjugate_of, detail::as_complex(a));
}

/// sqrt(re * re + im * im). The squares neither overflow nor vanish.
template <class A>
    requires ComplexNumbers<A>
constexpr auto magnitude(const A& a) {
    return detail::apply_operation(detail::ComplexLength<detail::ElementOf<A>>{}, detail::as_complex(a));
}

/// IQ samples as floats.
template <std::same_as<std::complex<float>> To, class A>
    requires ComplexNumbers<A>
constexpr auto cast(const A& a) {
    return detail::as_complex(a);
}

} // namespace weft::inline WEFT_ISA
