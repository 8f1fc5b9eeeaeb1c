#pragma once

#include "../support/array.hpp"

#include <weft/core/signal_options.hpp>

#include <numbers>

// The definitions of transforms, convolutions and filters, in doubles.
namespace test::signals {

using Exact = std::complex<double>;
using Line = std::vector<Exact>;

inline Exact& item(Line& line, Index k) { return line[static_cast<std::size_t>(k)]; }
inline Exact item(const Line& line, Index k) { return line[static_cast<std::size_t>(k)]; }

/// Dense numbers of any rank.
struct Grid {
    Grid(Indices lengths, const std::function<Exact(const Indices&)>& make)
        : extents(std::move(lengths)),
          values(static_cast<std::size_t>(std::reduce(extents.begin(), extents.end(), Index{1}, std::multiplies()))) {
        Box(extents).for_each([&](const Indices& at) { item(values, place_of(at)) = make(at); });
    }

    /// 0 outside.
    Exact operator[](const Indices& at) const {
        for (std::size_t axis = 0; axis < extents.size(); ++axis) {
            if (at[axis] < 0 || at[axis] >= extents[axis]) {
                return 0;
            }
        }
        return item(values, place_of(at));
    }

    /// Each line along an axis becomes one of `length`.
    Grid with_lines(std::size_t axis, Index length, const std::function<Line(const Line&)>& change) const {
        Indices lengths = extents;
        lengths[axis] = length;
        Grid result(lengths, [](const Indices& /*at*/) { return 0; });
        lengths[axis] = 1;
        Box(lengths).for_each([&](Indices at) {
            Line line;
            for (at[axis] = 0; at[axis] < extents[axis]; ++at[axis]) {
                line.push_back((*this)[at]);
            }
            line = change(line);
            for (at[axis] = 0; at[axis] < length; ++at[axis]) {
                item(result.values, result.place_of(at)) = item(line, at[axis]);
            }
        });
        return result;
    }

    Indices extents;
    Line values;

private:
    Index place_of(const Indices& at) const {
        Index place = 0;
        for (std::size_t axis = extents.size(); axis-- > 0;) {
            place = place * extents[axis] + at[axis];
        }
        return place;
    }
};

inline Exact turn_by(double turns) { return std::polar(1.0, 2 * std::numbers::pi * turns); }

/// The bins of a line, each from its definition.
class Bins {
public:
    Bins(Line line, bool is_inverse) : line_(std::move(line)), roots_(line_.size()) {
        for (double k = 0; Exact & root : roots_) {
            root = turn_by((is_inverse ? k : -k) / static_cast<double>(roots_.size()));
            k += 1;
        }
    }

    Exact operator()(Index k) const {
        // The parts are written out, since an unoptimised build takes long over std::complex.
        const auto* const line = reinterpret_cast<const double*>(line_.data());
        const auto* const roots = reinterpret_cast<const double*>(roots_.data());
        const Index end = 2 * std::ssize(line_);
        double real = 0;
        double imaginary = 0;
        for (Index j = 0, power = 0; j < end; j += 2, power += power + 2 * k < end ? 2 * k : 2 * k - end) {
            real += line[j] * roots[power] - line[j + 1] * roots[power + 1];
            imaginary += line[j] * roots[power + 1] + line[j + 1] * roots[power];
        }
        return {real, imaginary};
    }

private:
    Line line_;
    Line roots_;
};

struct Transform {
    std::size_t axis;
    /// In samples.
    Index length;
    bool is_inverse = false;
    /// Whether the spectrum is half of that of real samples.
    bool is_halved = false;
    weft::FftScaling scaling = weft::FftScaling::backward;

    Index bins() const { return is_halved ? length / 2 + 1 : length; }

    double scale() const {
        using enum weft::FftScaling;
        const auto count = static_cast<double>(length);
        const bool divides = scaling == (is_inverse ? backward : forward);
        const double divisor = divides ? count : 1;
        return 1 / (scaling == ortho ? std::sqrt(count) : divisor);
    }
    /// What it does to the level of noise.
    double gain() const { return scale() * std::sqrt(static_cast<double>(length)); }

    Line operator()(Line line) const {
        for (Index k = std::ssize(line); k < length; ++k) {
            line.push_back(std::conj(item(line, length - k)));
        }
        const Bins bin(line, is_inverse);
        for (Index k = 0; k < length; ++k) {
            item(line, k) = (is_halved && is_inverse ? bin(k).real() : bin(k)) * scale();
        }
        return line;
    }
    Grid operator()(const Grid& grid) const { return grid.with_lines(axis, is_inverse ? length : bins(), *this); }
};

/// From {samples, rows} to {window's length, frames, rows}.
inline Grid windowed_frames(const Grid& signal, const Grid& window, Index hop) {
    const Index length = window.extents[0];
    return {{length, (signal.extents[0] - length) / hop + 1, signal.extents[1]},
            [&](const Indices& at) { return signal[{at[1] * hop + at[0], at[2]}] * window[{at[0]}]; }};
}

/// Of planes {x, y, batch} with a kernel {x, y}.
inline Grid convolution_of(const Grid& planes, const Grid& kernel, weft::ConvolutionMode mode) {
    using enum weft::ConvolutionMode;
    Indices extents = planes.extents;
    Indices skipped(2);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const Index margin = kernel.extents[axis] - 1;
        extents[axis] += (mode == full ? margin : 0) - (mode == valid ? margin : 0);
        skipped[axis] = (planes.extents[axis] + margin - extents[axis]) / 2;
    }
    return {extents, [&](Indices at) {
                const Index x = at[0] + skipped[0];
                const Index y = at[1] + skipped[1];
                Exact sum;
                for (Index k = 0; const Exact weight : kernel.values) {
                    at[0] = x - k % kernel.extents[0];
                    at[1] = y - k / kernel.extents[0];
                    sum += weight * planes[at];
                    ++k;
                }
                return sum;
            }};
}

inline Grid filtered(const Grid& signal, const Line& taps, weft::FirRates rates) {
    const Index up = rates.interpolation;
    const Index count = (signal.extents[0] * up + rates.decimation - 1) / rates.decimation;
    return signal.with_lines(0, count, [&](const Line& line) {
        Line results(static_cast<std::size_t>(count));
        for (Index m = 0; m < count; ++m) {
            const Index position = m * rates.decimation;
            for (Index k = position % up; k < std::ssize(taps) && k <= position; k += up) {
                item(results, m) += item(taps, k) * item(line, (position - k) / up);
            }
        }
        return results;
    });
}

} // namespace test::signals
