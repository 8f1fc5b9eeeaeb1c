#pragma once

#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/ops/elementwise/comparison.hpp>
#include <weft/ops/elementwise/extremes.hpp>
#include <weft/ops/elementwise/select.hpp>
#include <weft/simd/math/error_function.hpp>
#include <weft/simd/math/logarithm.hpp>

namespace weft::detail::inline WEFT_ISA {

template <Overflow Rule>
inline constexpr auto prelu_of =
    [](const auto& x, const auto& factor) { return weft::select(x > 0, x, weft::multiply<Rule>(x, factor)); };
inline constexpr auto hard_swish_of = [](auto x) {
    using namespace simd;
    Floats bounded = at_least(x, -3);
    return rounded_product(bounded, rounded_product(at_most(bounded + Floats(3.0F), 6), Floats(1.0F / 6)));
};
template <bool Fastest>
inline constexpr auto logistic_of = [](auto x) { return simd::logistic_function < Fastest && simd::has_fma > (x); };
template <bool Fastest>
inline constexpr auto tanh_of = [](auto x) { return simd::hyperbolic_tangent < Fastest && simd::has_fma > (x); };
template <bool Fastest>
inline constexpr auto gelu_of = [](auto x) { return simd::gaussian_error_unit < Fastest && simd::has_fma > (x); };
/// The bound keeps -infinity from meeting 0.
template <bool Fastest>
inline constexpr auto silu_of =
    [](auto x) { return simd::rounded_product(simd::at_least(x, -200), logistic_of<Fastest>(x)); };
/// (1 + tanh(u)) / 2 is the logistic of 2u, in which nothing cancels.
inline constexpr auto gelu_tanh_of = [](auto x) {
    using namespace simd;
    Floats gate = rounded_product(x, polynomial(rounded_product(x, x), 1.59576912F, 0.0713548163F));
    return rounded_product(at_least(x, -200), logistic_function<has_fma>(gate));
};
inline constexpr auto hard_sigmoid_of = [](auto x, auto slope, auto offset) {
    // With 0 added to the offset no sum is -0, on which instruction sets would differ.
    return simd::at_most(simd::at_least(simd::rounded_product(x, slope) + (offset + simd::Floats(0.0F)), 0), 1);
};
inline constexpr auto soft_relu_of = [](auto x) { return simd::softplus(x); };
inline constexpr auto elu_of = [](auto x, auto factor) {
    using namespace simd;
    Floats below = rounded_product(exponential_less_one<has_fma>(at_least(x | Floats(-0.0F), -20)), factor);
    return blend(less(x, Floats(0.0F)), below, x);
};

} // namespace weft::detail::inline WEFT_ISA

// Activation functions; NaN stays NaN in all. ACL's others are `clamp`, `abs`, `sqrt` and plain arithmetic.
namespace weft::inline WEFT_ISA {

/// Whether a transcendental function may use what only some processors have.
enum class Bits {
    fastest,
    same_everywhere, ///< For a result that will be quantised, where a last bit can change a code.
};

/// max(a, 0).
template <class A>
    requires Numbers<A>
constexpr auto relu(const A& a) {
    return weft::max(a, 0);
}

/// a where it is above 0, else a * slope. With a constant slope, it is the leaky ReLU.
template <Overflow Rule = Overflow::saturate, class A, class Slope>
    requires Numbers<A, Slope>
constexpr auto prelu(const A& a, const Slope& slope) {
    return detail::apply_to_common(detail::prelu_of<Rule>, a, slope);
}

/// a * clamp(a + 3, 0, 6) / 6, dividing by way of the reciprocal.
template <class A>
    requires Reals<A>
constexpr auto hard_swish(const A& a) {
    return detail::apply_per_register(detail::hard_swish_of, a);
}

/// 1 / (1 + e^-a), within 4 ULP, like those below that state no bound.
template <Bits Choice = Bits::fastest, class A>
    requires Reals<A>
constexpr auto logistic(const A& a) {
    return detail::apply_per_register(detail::logistic_of < Choice == Bits::fastest >, a);
}

/// Within 4 ULP.
template <Bits Choice = Bits::fastest, class A>
    requires Reals<A>
constexpr auto tanh(const A& a) {
    return detail::apply_per_register(detail::tanh_of < Choice == Bits::fastest >, a);
}

/// a times the share of the normal distribution below it, within 8 ULP.
template <Bits Choice = Bits::fastest, class A>
    requires Reals<A>
constexpr auto gelu(const A& a) {
    return detail::apply_per_register(detail::gelu_of < Choice == Bits::fastest >, a);
}

/// What some networks are trained with in its place: a / 2 * (1 + tanh(sqrt(2 / pi) * (a + 0.044715 a^3))).
template <class A>
    requires Reals<A>
constexpr auto gelu_tanh(const A& a) {
    return detail::apply_per_register(detail::gelu_tanh_of, a);
}

/// a * logistic(a), also called swish.
template <Bits Choice = Bits::fastest, class A>
    requires Reals<A>
constexpr auto silu(const A& a) {
    return detail::apply_per_register(detail::silu_of < Choice == Bits::fastest >, a);
}

/// clamp(a * slope + offset, 0, 1). ONNX's slope is 0.2 unless given, and PyTorch's 1/6; both offsets are 0.5.
template <class A, class Slope, class Offset>
    requires Reals<A, Slope, Offset>
constexpr auto hard_sigmoid(const A& a, const Slope& slope, const Offset& offset) {
    return detail::apply_per_register(detail::hard_sigmoid_of, a, slope, offset);
}

/// ln(1 + e^a), and a itself above 12.
template <class A>
    requires Reals<A>
constexpr auto soft_relu(const A& a) {
    return detail::apply_per_register(detail::soft_relu_of, a);
}

/// a from 0 up, else alpha * (e^a - 1).
template <class A, class Alpha>
    requires Reals<A, Alpha>
constexpr auto elu(const A& a, const Alpha& alpha) {
    return detail::apply_per_register(detail::elu_of, a, alpha);
}

} // namespace weft::inline WEFT_ISA
