#pragma once

#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/simd/complex.hpp>
#include <weft/simd/math/trigonometry.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class T>
concept HoldsReal = Operand<T> && (std::same_as<ElementOf<T>, float> || CanAdapt<T, float>);

inline constexpr auto as_floats = [](const auto& samples) { return complex_from_samples(samples); };
inline constexpr auto from_parts = [](const auto& real, const auto& imaginary) { return complex_of(real, imaginary); };

template <class T>
WEFT_IN_LOOP constexpr decltype(auto) as_complex(const T& operand) {
    if constexpr (std::same_as<ElementOf<T>, ComplexInt16>) {
        return apply_operation(as_floats, adapt<ComplexInt16>(operand));
    } else if constexpr (HoldsReal<T>) {
        return apply_operation(from_parts, adapt<float>(operand), adapt<float>(0));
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
inline constexpr auto complex_quotient_of = [](const auto& x, const auto& y) { return complex_quotient(x, y); };
inline constexpr auto complex_fraction_of = [](const auto& x, const auto& y) {
    return per_part(quotient_of, x, complex_of(y, y));
};
inline constexpr auto complex_norm_of = [](const auto& x) { return complex_norm(x); };
inline constexpr auto complex_angle_of = [](const auto& x) {
    return per_register([](auto rise, auto run) { return simd::arctangent(rise, run); }, complex_part<1>(x),
                        complex_part<0>(x));
};
template <std::size_t Part>
inline constexpr auto complex_part_of = [](const auto& x) { return complex_part<Part>(x); };

/// An operation that is one function of the parts' registers.
template <class Function>
struct PerPart {
    [[no_unique_address]] Function function;

    template <class... Batches>
    WEFT_IN_LOOP auto operator()(const Batches&... batches) const {
        return per_part(function, batches...);
    }
};

template <class Function, class... Operands>
constexpr auto apply_per_part(Function function, const Operands&... operands) {
    return apply_operation(PerPart<Function>{function}, as_complex(operands)...);
}

template <class... Operands>
inline constexpr bool are_complex_or_real = [] {
    static_assert(((HoldsComplex<Operands> || HoldsReal<Operands>) && ...),
                  "complex numbers meet only complex numbers and floats: convert the other operand with "
                  "weft::cast<float>");
    return true;
}();

/// One is complex, and the other is too, or real.
template <class A, class B>
concept ComplexPair = Operand<A> && Operand<B> && (HoldsComplex<A> || HoldsComplex<B>) &&
                      !(Constant<A> && Constant<B>) && SameRank<A, B> && are_complex_or_real<A, B>;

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

/// re * re + im * im: a bin's power.
template <class A>
    requires ComplexNumbers<A>
constexpr auto squared_magnitude(const A& a) {
    return detail::apply_operation(detail::complex_norm_of, detail::as_complex(a));
}

/// The argument: atan2(im, re).
template <class A>
    requires ComplexNumbers<A>
constexpr auto arg(const A& a) {
    return detail::apply_operation(detail::complex_angle_of, detail::as_complex(a));
}

/// Of a view of std::complex<float>, these two give a view.
template <class A>
    requires ComplexNumbers<A> && (!detail::is_view<A> || ElementsAre<A, ComplexInt16>)
constexpr auto real_part(const A& a) {
    return detail::apply_operation(detail::complex_part_of<0>, detail::as_complex(a));
}

template <class A>
    requires ComplexNumbers<A> && (!detail::is_view<A> || ElementsAre<A, ComplexInt16>)
constexpr auto imaginary_part(const A& a) {
    return detail::apply_operation(detail::complex_part_of<1>, detail::as_complex(a));
}

template <detail::HoldsReal Real, detail::HoldsReal Imaginary>
    requires Compatible<Real, Imaginary>
constexpr auto make_complex(const Real& real, const Imaginary& imaginary) {
    return detail::apply_operation(detail::from_parts, detail::adapt<float>(real), detail::adapt<float>(imaginary));
}

/// IQ samples or floats, as complex floats.
template <std::same_as<std::complex<float>> To, class A>
    requires ElementsAre<A, std::complex<float>, ComplexInt16, float>
constexpr auto cast(const A& a) {
    return detail::as_complex(a);
}

// One operand of these may be a float.

template <class A, class B>
    requires detail::ComplexPair<A, B>
constexpr auto operator+(const A& a, const B& b) {
    return detail::apply_per_part(detail::sum_of<Overflow::saturate>, a, b);
}

template <class A, class B>
    requires detail::ComplexPair<A, B>
constexpr auto operator-(const A& a, const B& b) {
    return detail::apply_per_part(detail::difference_of<Overflow::saturate>, a, b);
}

template <class A>
    requires ComplexNumbers<A>
constexpr auto operator-(const A& a) {
    return detail::apply_per_part(detail::negation_of<Overflow::saturate>, a);
}

/// `complex_multiply` or `complex_scale`.
template <class A, class B>
    requires detail::ComplexPair<A, B>
constexpr auto operator*(const A& a, const B& b) {
    if constexpr (!detail::HoldsComplex<A>) {
        return weft::complex_scale(b, a);
    } else if constexpr (!detail::HoldsComplex<B>) {
        return weft::complex_scale(a, b);
    } else {
        return weft::complex_multiply(a, b);
    }
}

/// It neither overflows nor vanishes unless the quotient does. A complex divisor of 0 or infinity gives NaN.
template <class A, class B>
    requires detail::ComplexPair<A, B>
constexpr auto operator/(const A& a, const B& b) {
    if constexpr (detail::HoldsComplex<B>) {
        return detail::apply_operation(detail::complex_quotient_of, detail::as_complex(a), detail::as_complex(b));
    } else {
        return detail::apply_operation(detail::complex_fraction_of, detail::as_complex(a), detail::adapt<float>(b));
    }
}

} // namespace weft::inline WEFT_ISA
