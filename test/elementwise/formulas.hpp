#pragma once

#include "../support/reference.hpp"
#include "../support/values.hpp"
#include "sweep.hpp"

#include <weft/runtime/options.hpp>

#include <limits>

// The pieces that references for the element-wise kernels share. None uses the library's arithmetic.
namespace test {

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr std::array both_policies{weft::ConvertPolicy::WRAP, weft::ConvertPolicy::SATURATE};

/// For a whole number or an infinity.
double saturate(weft::DataType type, double value);
double narrow(weft::DataType type, reference::Exact value, weft::ConvertPolicy policy);
double round_by(weft::RoundingPolicy rounding, double value);

/// NaN wins, and 0 is above -0.
float maximum(float a, float b);
float minimum(float a, float b);

/// The number that a float or a code stands for.
float real_of(const Operand& operand, double value);
/// NaN gives the offset.
double quantize(const Operand& operand, float real,
                weft::RoundingPolicy rounding = weft::RoundingPolicy::TO_NEAREST_UP);

/// `formula` in F32 on the real values, quantised if the output is.
Reference on_reals(const Signature& signature, std::function<float(float, float)> formula);

/// The signature if nothing in it is quantised. Otherwise versions of it with quantisations that give ties, that are
/// all equal, that are inexact, that have the farthest offsets, and that overflow F32.
Signatures quantizations_of(const Signature& signature);

/// Whether a float is near enough the unrounded result. A NaN must be exact, and so must a result of 0, 1 or infinity
/// from an input of 0, infinity or NaN.
bool is_within_ulps(const Signature& signature, const Point& point, double exact, double actual, double ulps);
/// 4 ULP, or 1 in a 16-bit float.
Tolerance transcendental_tolerance(const Signature& signature);

/// Whether a number is at most `distance` from halfway between two integers.
bool is_near_tie(double value, double distance);

} // namespace test
