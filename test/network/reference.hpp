#pragma once

#include "../support/array.hpp"

#include <weft/core/network_options.hpp>

#include <cmath>

// The formulas of network layers, in doubles. Images are {channels, width, height, batch...}.
namespace test::layers {

using Place = std::array<Index, 6>;

template <class Body>
void for_each_place(const Place& extents, const Body& body) {
    Place at{};
    for (bool has_more = std::ranges::min(extents) > 0; has_more;) {
        body(std::as_const(at));
        std::size_t axis = 0;
        for (; axis < 6 && ++at[axis] == extents[axis]; ++axis) {
            at[axis] = 0;
        }
        has_more = axis < 6;
    }
}

template <class Values>
Place place_of(const Values& values, Index otherwise = 0) {
    Place place;
    place.fill(otherwise);
    std::ranges::copy(values, place.begin());
    return place;
}

/// A result, and how far from it a float may lie.
struct Bounded {
    double value = 0;
    double error = 0;
};

/// Dense values. An axis of 1 broadcasts.
template <class T>
struct GridOf {
    GridOf() = default;
    template <class Make>
    GridOf(const Place& lengths, const Make& make) : extents(lengths) {
        for_each_place(extents, [&](const Place& at) { values.push_back(make(at)); });
    }

    const T& operator[](const Place& at) const {
        Index number = 0;
        for (std::size_t axis = 6; axis-- > 0;) {
            number = number * extents[axis] + (extents[axis] == 1 ? 0 : at[axis]);
        }
        return values[static_cast<std::size_t>(number)];
    }

    /// Axis k is this one's `axes[k]`.
    GridOf permuted(const std::array<std::size_t, 3>& axes) const {
        return {{extents[axes[0]], extents[axes[1]], extents[axes[2]], extents[3], extents[4], extents[5]},
                [&](const Place& at) {
                    Place own = at;
                    for (std::size_t k = 0; k < 3; ++k) {
                        own[axes[k]] = at[k];
                    }
                    return (*this)[own];
                }};
    }
    GridOf as_pixels(bool is_planar) const { return is_planar ? permuted({2, 0, 1}) : *this; }
    GridOf as_layout(bool is_planar) const { return is_planar ? permuted({1, 2, 0}) : *this; }

    /// With change(value, place) in place of each.
    template <class Change>
    auto changed(const Change& change) const {
        return GridOf<decltype(change(T(), Place()))>(extents,
                                                      [&](const Place& at) { return change((*this)[at], at); });
    }

    Place extents{1, 1, 1, 1, 1, 1};
    std::vector<T> values;
};

using Grid = GridOf<double>;
using Results = GridOf<Bounded>;

inline constexpr double float_unit = 0x1p-24;

/// Adds up terms, with the error that the manual allows a sum of floats.
class Sum {
public:
    void add(double term) {
        value_ += term;
        magnitude_ += std::abs(term);
        ++count_;
    }
    Bounded total() const { return {value_, (std::min(count_, 1024 + count_ / 256) + 3) * float_unit * magnitude_}; }

private:
    double value_ = 0;
    double magnitude_ = 0;
    double count_ = 0;
};

inline Grid less(const Grid& codes, double zero) {
    return codes.changed([zero](double code, const Place& /*at*/) { return code - zero; });
}

/// A is {K, M, batch...} and B {N, K, batch...}. An empty bias is none.
inline Results product_of(const Grid& a, const Grid& b, const Grid& bias = {}) {
    Place extents{b.extents[0], a.extents[1]};
    for (std::size_t axis = 2; axis < 6; ++axis) {
        extents[axis] = std::max(a.extents[axis], b.extents[axis]);
    }
    return {extents, [&](const Place& at) {
                Sum sum;
                sum.add(bias.values.empty() ? 0 : bias[{at[0]}]);
                for (Index k = 0; k < a.extents[0]; ++k) {
                    sum.add(a[{k, at[1], at[2], at[3], at[4], at[5]}] * b[{at[0], k, at[2], at[3], at[4], at[5]}]);
                }
                return sum.total();
            }};
}

/// The windows along one side.
struct Side {
    Index input;
    Index size;
    Index stride;
    Index dilation;
    Index before;
    Index after;

    Index reach() const { return (size - 1) * dilation + 1; }
    Index place(Index output, Index tap) const { return output * stride - before + tap * dilation; }
    bool is_inside(Index x) const { return x >= 0 && x < input; }
    Index outputs(bool rounds_up) const {
        const double steps = static_cast<double>(input + before + after - reach()) / static_cast<double>(stride);
        return static_cast<Index>(rounds_up ? std::ceil(steps) : std::floor(steps)) + 1;
    }
    /// The input that a tap of a transposed convolution takes to an output, or -1.
    Index source(Index output, Index tap) const {
        const Index spread = output + before - tap * dilation;
        return spread % stride == 0 ? spread / stride : -1;
    }
};

template <class Options>
std::array<Side, 2> sides_of(const Place& image, weft::ImageSize window, const Options& options) {
    return {{{image[1], window.width, options.stride.width, options.dilation.width, options.padding.left,
              options.padding.right},
             {image[2], window.height, options.stride.height, options.dilation.height, options.padding.top,
              options.padding.bottom}}};
}

/// Filters are {C of a group, x, y, O}.
inline Results convolution_of(const Grid& image, const Grid& filters, const Grid& bias,
                              const weft::ConvolutionOptions& options, bool is_transposed = false) {
    const auto sides = sides_of(image.extents, {filters.extents[1], filters.extents[2]}, options);
    const auto size_of = [&](const Side& side, Index more) {
        return is_transposed ? side.place(side.input - 1, side.size - 1) + 1 - side.after + more
                             : side.outputs(options.rounds_up);
    };
    const Place extents{filters.extents[3],
                        size_of(sides[0], options.output_padding.width),
                        size_of(sides[1], options.output_padding.height),
                        image.extents[3],
                        image.extents[4],
                        image.extents[5]};
    return {extents, [&](const Place& at) {
                Sum sum;
                sum.add(bias.values.empty() ? 0 : bias[{at[0]}]);
                const Index first_channel = at[0] / (extents[0] / options.groups) * filters.extents[0];
                for_each_place({filters.extents[1], filters.extents[2], 1, 1, 1, 1}, [&](const Place& tap) {
                    const Index x = is_transposed ? sides[0].source(at[1], tap[0]) : sides[0].place(at[1], tap[0]);
                    const Index y = is_transposed ? sides[1].source(at[2], tap[1]) : sides[1].place(at[2], tap[1]);
                    const bool is_inside = sides[0].is_inside(x) && sides[1].is_inside(y);
                    for (Index c = 0; c < filters.extents[0]; ++c) {
                        sum.add(is_inside ? image[{first_channel + c, x, y, at[3], at[4], at[5]}] *
                                                filters[{c, tap[0], tap[1], at[0]}]
                                          : 0);
                    }
                });
                return sum.total();
            }};
}

/// Depthwise filters, {O, x, y}, as those of one channel each.
inline Grid single_channel_filters(const Grid& filters) {
    return {{1, filters.extents[1], filters.extents[2], filters.extents[0], 1, 1},
            [&](const Place& at) { return filters[{at[3], at[1], at[2]}]; }};
}

/// The two roundings of the fixed-point scale, with halves up and then away from 0.
inline double fixed_point_scaled(double sum, std::int32_t multiplier, int shift) {
    const auto shifted =
        static_cast<std::int64_t>(std::clamp(std::ldexp(sum, std::max(-shift, 0)), -0x1p31, 0x1p31 - 1));
    const std::int64_t high = std::min<std::int64_t>((shifted * multiplier + (1 << 30)) >> 31, INT32_MAX);
    return std::round(std::ldexp(static_cast<double>(high), -std::max(shift, 0)));
}

inline double scaled_by(double sum, float factor) {
    int exponent = 0;
    const double fraction = std::frexp(factor, &exponent);
    return fixed_point_scaled(sum, static_cast<std::int32_t>(fraction * 0x1p31), -exponent);
}

/// One window's real pixels, row by row, and how many of its taps lie in the padded image.
struct Pooled {
    std::vector<std::pair<double, Place>> pixels;
    Index padded_count = 0;

    std::pair<double, Place> greatest() const {
        return *std::ranges::max_element(
            pixels, [](double a, double b) { return a < b || (std::isnan(b) && !std::isnan(a)); },
            &std::pair<double, Place>::first);
    }

    Bounded value(weft::PoolingType type, bool counts_padding) const {
        if (type == weft::PoolingType::MAX) {
            return {greatest().first};
        }
        Sum sum;
        for (const auto& pixel : pixels) {
            sum.add(type == weft::PoolingType::L2 ? pixel.first * pixel.first : pixel.first);
        }
        const auto count = static_cast<double>(counts_padding ? padded_count : std::ssize(pixels));
        const double mean = sum.total().value / count;
        return type == weft::PoolingType::AVG ? Bounded{mean, sum.total().error / count}
                                              : Bounded{std::sqrt(mean), std::sqrt(mean) * (count + 4) * float_unit};
    }
};

inline GridOf<Pooled> windows_of(const Grid& image, const weft::PoolingOptions& options) {
    const auto sides = sides_of(image.extents, options.size, options);
    Place extents = image.extents;
    for (std::size_t k = 0; k < 2; ++k) {
        const Index outputs = sides[k].outputs(options.rounds_up);
        extents[k + 1] = options.rounds_up && outputs > 1 && sides[k].place(outputs - 1, 0) >= sides[k].input
                             ? outputs - 1
                             : outputs;
    }
    return {extents, [&](const Place& at) {
                Pooled window;
                for_each_place({options.size.width, options.size.height, 1, 1, 1, 1}, [&](const Place& tap) {
                    const Place pixel{at[0], sides[0].place(at[1], tap[0]), sides[1].place(at[2], tap[1]), at[3], at[4],
                                      at[5]};
                    window.padded_count +=
                        pixel[1] < sides[0].input + sides[0].after && pixel[2] < sides[1].input + sides[1].after ? 1
                                                                                                                 : 0;
                    if (sides[0].is_inside(pixel[1]) && sides[1].is_inside(pixel[2])) {
                        window.pixels.emplace_back(image[pixel], pixel);
                    }
                });
                return window;
            }};
}

/// What softmax and the normalisations need of a line.
struct Line {
    double count = 0;
    double greatest = -HUGE_VAL;
    double mean = 0;
    double variance = 0;
    double squares = 0;
    double exponentials = 0;
};

/// Bit k of `axes` is set if lines run along axis k. The result has a 1 there.
inline GridOf<Line> lines_of(const Grid& grid, std::uint64_t axes, double beta = 1) {
    Place others = grid.extents;
    Place along = grid.extents;
    for (std::size_t axis = 0; axis < 6; ++axis) {
        (((axes >> axis) & 1U) != 0 ? others : along)[axis] = 1;
    }
    return {others, [&](const Place& first) {
                std::vector<double> values;
                for_each_place(along, [&](Place at) {
                    std::ranges::transform(at, first, at.begin(), std::plus());
                    values.push_back(grid[at]);
                });
                Line line{static_cast<double>(values.size()), std::ranges::max(values)};
                line.mean = std::accumulate(values.begin(), values.end(), 0.0) / line.count;
                for (const double value : values) {
                    line.variance += (value - line.mean) * (value - line.mean) / line.count;
                    line.squares += value * value;
                    line.exponentials += std::exp(beta * (value - line.greatest));
                }
                return line;
            }};
}

inline Results softmax_of(const Grid& grid, std::uint64_t axes, double beta, bool is_log) {
    const GridOf<Line> lines = lines_of(grid, axes, beta);
    return grid.changed([&](double value, const Place& at) {
        const double exponent = beta * (value - lines[at].greatest);
        const double error = 2e-6 + 3 * float_unit * std::abs(exponent);
        const double share = std::exp(exponent) / lines[at].exponentials;
        return is_log ? Bounded{exponent - std::log(lines[at].exponentials), error}
                      : Bounded{share, share * error + 1e-38};
    });
}

enum class Norm { standard, rms, l2 };

inline Results normalized(const Grid& grid, std::uint64_t axes, Norm norm, double epsilon) {
    const GridOf<Line> lines = lines_of(grid, axes);
    return grid.changed([&](double value, const Place& at) {
        const Line& line = lines[at];
        const std::array squares{line.variance + epsilon, line.squares / line.count + epsilon,
                                 std::max(line.squares, epsilon)};
        const double result =
            (value - (norm == Norm::standard ? line.mean : 0)) / std::sqrt(squares[static_cast<std::size_t>(norm)]);
        return Bounded{result, 2e-6 * (std::abs(result) + (norm == Norm::standard ? 1 : 0))};
    });
}

inline Results local_response_of(const Grid& image, weft::NormType type, Index size, double coefficient, double beta,
                                 double kappa) {
    const Place window = std::array<Place, 3>{
        {{1, size, 1, 1, 1, 1}, {1, size, size, 1, 1, 1}, {size, 1, 1, 1, 1, 1}}}[static_cast<std::size_t>(type)];
    return image.changed([&](double value, const Place& at) {
        double squares = 0;
        for_each_place(window, [&](Place other) {
            bool is_inside = true;
            for (std::size_t axis = 0; axis < 6; ++axis) {
                other[axis] += at[axis] - window[axis] / 2;
                is_inside = is_inside && other[axis] >= 0 && other[axis] < image.extents[axis];
            }
            squares += is_inside ? image[other] * image[other] : 0;
        });
        const double result = value / std::pow(kappa + coefficient * squares, beta);
        return Bounded{result, 2e-6 * std::abs(result)};
    });
}

inline Grid qlstm_normalized(const Grid& codes, const Grid& weights, const Grid& bias, float scale) {
    const GridOf<Line> lines = lines_of(codes, 1);
    const Index count = codes.extents[0];
    return codes.changed([&](double code, const Place& at) {
        const Index mean = std::llround(lines[at].mean * static_cast<double>(count)) * 1024 / count;
        const Index variance = (static_cast<Index>(lines[at].squares) * ((1 << 20) / count) - mean * mean) / (1 << 20);
        const double unit = std::round((1024 * code - static_cast<double>(mean)) /
                                       std::sqrt(static_cast<double>(std::max<Index>(variance, 1))));
        return std::clamp(scaled_by(std::floor((unit * weights[{at[0]}] + bias[{at[0]}] + 512) / 1024), scale * 4096),
                          -32768.0, 32767.0);
    });
}

inline Results exactly(const Grid& grid) {
    return grid.changed([](double value, const Place& /*at*/) { return Bounded{value}; });
}

} // namespace test::layers
