#pragma once

#include "signature.hpp"

#include <functional>

// Compares an element-wise kernel with a function of single elements.
namespace test {

/// What one number of the output may depend on.
struct Point {
    double a = 0;
    double b = 0;
    /// What the output held before the run.
    double before = 0;
    double a_imaginary = 0;
    double b_imaginary = 0;
    /// Whether the number is the second channel of a complex output.
    bool is_imaginary = false;
};

/// A float result may be unrounded.
using Reference = std::function<double(const Point&)>;
/// Whether a result other than the reference's will do.
using Tolerance = std::function<bool(const Point&, double expected, double actual)>;

/// The values of the inputs, or of the input and the accumulator.
using Pairs = std::vector<std::array<double, 2>>;

/// Without a tolerance results must match bit for bit, except that any NaN matches any other. Each check reports only
/// its first mismatch.
struct Sweep {
    const Call& subject;
    Signature signature;
    Reference reference;
    Tolerance tolerance = nullptr;
    /// Whether the output's old values are swept like a second input.
    bool accumulates = false;

    /// On all pairs of bytes and edge values, on random values, and on every value of a 16-bit input.
    void on_values() const;
    void on(const Pairs& pairs) const;
    /// On dense rows of every length from 1 to beyond four registers, against a guard page at either end. An element
    /// must come out the same at every length, whatever the tolerance.
    void on_lengths() const;
    /// On random shapes, strides and windows. Any six cases in a row broadcast each input along X, and run in place on
    /// each input that is like the output.
    void on_layouts(int cases = 6, std::int64_t most_elements = 500) const;

    /// All but `on`.
    void thoroughly() const;
};

/// The result for one value of each input, which must be the same all along a row of whole registers and a tail. With
/// one input, `b` is what the output holds before.
double result_of(const Call& subject, const Signature& signature, double a, double b = 0);

} // namespace test
