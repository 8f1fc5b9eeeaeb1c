#pragma once

#include <weft/core/geometry.hpp>
#include <weft/core/totals.hpp>

#include <cmath>
#include <numbers>

// Matrices that move the points of a plane, for both layers.
namespace weft {
namespace detail {

/// Row by row.
using Matrix3x3 = std::array<double, 9>;

inline double row_times(const Matrix3x3& m, std::size_t row, double x, double y, double z) {
    return unfused(m[3 * row] * x) + unfused(m[3 * row + 1] * y) + unfused(m[3 * row + 2] * z);
}

inline Matrix3x3 matrix_product(const Matrix3x3& a, const Matrix3x3& b) {
    Matrix3x3 product;
    for (std::size_t k = 0; k < product.size(); ++k) {
        product[k] = row_times(a, k / 3, b[k % 3], b[3 + k % 3], b[6 + k % 3]);
    }
    return product;
}

inline bool is_finite(const Matrix3x3& m) {
    return std::ranges::all_of(m, [](double value) { return std::isfinite(value); });
}

/// Not finite if the determinant is lost in the rounding of its terms, which no scaling of a row or column changes.
inline Matrix3x3 inverse_of(const Matrix3x3& m) {
    const auto at = [&](std::size_t row, std::size_t column) { return m[row % 3 * 3 + column % 3]; };
    Matrix3x3 inverse;
    double terms = 0;
    for (std::size_t k = 0; k < inverse.size(); ++k) {
        const double falling = unfused(at(k + 1, k / 3 + 1) * at(k + 2, k / 3 + 2));
        const double rising = unfused(at(k + 1, k / 3 + 2) * at(k + 2, k / 3 + 1));
        inverse[k] = falling - rising;
        terms += k % 3 == 0 ? unfused(std::abs(m[k / 3]) * (std::abs(falling) + std::abs(rising))) : 0;
    }
    const double determinant = row_times(m, 0, inverse[0], inverse[3], inverse[6]);
    for (double& value : inverse) {
        value = std::abs(determinant) > terms * 0x1p-48 ? value / determinant : std::nan("");
    }
    return inverse;
}

inline Fault check_finite(const Matrix3x3& m) {
    for (Index k = 0; const double value : m) {
        if (!std::isfinite(value)) {
            return {"the matrix has {real} in row {}, column {}; wanted finite numbers", {real(value), k / 3, k % 3}};
        }
        ++k;
    }
    return {};
}

inline Matrix3x3 as_columns(ImagePoint a, ImagePoint b, ImagePoint c) {
    return {a.x, b.x, c.x, a.y, b.y, c.y, 1, 1, 1};
}

template <std::size_t Count>
bool has_three_in_line(const std::array<ImagePoint, Count>& points) {
    for (std::size_t k = 0; k < Count; ++k) {
        const auto [a, b, c] = std::array{points[k], points[(k + 1) % Count], points[(k + 2) % Count]};
        const double area = unfused((b.x - a.x) * (c.y - a.y)) - unfused((b.y - a.y) * (c.x - a.x));
        // What the rounding of the coordinates may have moved the area by.
        const auto [left, right] = std::minmax({a.x, b.x, c.x});
        const auto [top, bottom] = std::minmax({a.y, b.y, c.y});
        const double doubt =
            unfused(std::max(-left, right) * (bottom - top)) + unfused(std::max(-top, bottom) * (right - left));
        if (const bool is_clear = std::abs(area) > doubt * 0x1p-48; !is_clear) {
            return true;
        }
    }
    return false;
}

/// Takes the three axes, and then their sum, to the points. Those count from the first, so that far ones keep their
/// digits.
template <std::size_t Count>
Matrix3x3 basis_of(const std::array<ImagePoint, Count>& points) {
    const auto near = [&](std::size_t k) { return ImagePoint{points[k].x - points[0].x, points[k].y - points[0].y}; };
    Matrix3x3 basis = as_columns(near(0), near(1), near(2));
    if constexpr (Count == 4) {
        const Matrix3x3 inverse = inverse_of(basis);
        for (std::size_t k = 0; k < basis.size(); ++k) {
            basis[k] = unfused(basis[k] * row_times(inverse, k % 3, near(3).x, near(3).y, 1));
        }
    }
    return basis;
}

} // namespace detail

/// Takes the point (x, y) to its product with the column (x, y, 1); with three rows, divided by the last of that.
/// One that is made from bad arguments says so in `status()`, as does all that is made from it.
template <std::size_t Rows>
class PointMatrix {
public:
    /// The identity.
    PointMatrix() = default;

    /// Row by row, as OpenCV has them.
    explicit PointMatrix(const std::array<double, 3 * Rows>& values) {
        std::copy(values.begin(), values.end(), values_.begin());
        fault_ = detail::check_finite(values_);
    }

    template <std::size_t Fewer>
        requires(Fewer < Rows)
    PointMatrix(const PointMatrix<Fewer>& affine) : values_(affine.values()), fault_(affine.fault()) {}

    static PointMatrix translation(double x, double y) { return made({1, 0, x, 0, 1, y, 0, 0, 1}); }

    static PointMatrix scaling(double x, double y, ImagePoint centre = {}) {
        return about(centre, {x, 0, 0, 0, y, 0, 0, 0, 1});
    }

    /// Counterclockwise as the image is seen, like OpenCV's. Quarter turns are exact.
    static PointMatrix rotation_in_degrees(double angle, ImagePoint centre = {}) {
        const double turned = std::remainder(angle, 360);
        const double radians = turned * (std::numbers::pi / 180);
        const double cosine = std::abs(turned) == 90 ? 0 : std::cos(radians);
        const double sine = std::abs(turned) == 180 ? 0 : std::sin(radians);
        return about(centre, {cosine, sine, 0, -sine, cosine, 0, 0, 0, 1});
    }

    /// Takes each of three points, or for a perspective four, to its partner. No three of either list may be in line.
    static PointMatrix from_points(const std::array<ImagePoint, Rows + 1>& from,
                                   const std::array<ImagePoint, Rows + 1>& to) {
        if (detail::has_three_in_line(from) || detail::has_three_in_line(to)) {
            return made({}, {"the points have three in line, or one that is not finite; wanted corners of a shape"});
        }
        const PointMatrix between =
            made(detail::matrix_product(detail::basis_of(to), detail::inverse_of(detail::basis_of(from))));
        return translation(-from[0].x, -from[0].y).then(between).then(translation(to[0].x, to[0].y));
    }

    /// This one first, and then the other.
    template <std::size_t OtherRows>
    PointMatrix<std::max(Rows, OtherRows)> then(const PointMatrix<OtherRows>& next) const {
        return PointMatrix<std::max(Rows, OtherRows)>::made(detail::matrix_product(next.values_, values_),
                                                            fault_ ? fault_ : next.fault_);
    }

    PointMatrix inverse() const {
        const detail::Matrix3x3 inverted = detail::inverse_of(values_);
        return fault_ || detail::is_finite(inverted)
                   ? made(inverted, fault_)
                   : made(inverted, {"the matrix is singular; wanted one that has an inverse"});
    }

    ImagePoint operator()(ImagePoint point) const {
        const auto row = [&](std::size_t k) { return detail::row_times(values_, k, point.x, point.y, 1); };
        return {row(0) / row(2), row(1) / row(2)};
    }

    /// Three rows. An affine matrix ends in 0 0 1.
    const std::array<double, 9>& values() const { return values_; }
    Status status() const { return fault_ ? detail::failure(fault_) : Status(); }
    const detail::Fault& fault() const { return fault_; }

private:
    template <std::size_t>
    friend class PointMatrix;

    static PointMatrix made(const detail::Matrix3x3& values, const detail::Fault& fault = {}) {
        PointMatrix matrix;
        std::copy_n(values.begin(), 3 * Rows, matrix.values_.begin());
        matrix.fault_ = fault ? fault : detail::check_finite(matrix.values_);
        return matrix;
    }

    static PointMatrix about(ImagePoint centre, const detail::Matrix3x3& values) {
        return translation(-centre.x, -centre.y).then(made(values)).then(translation(centre.x, centre.y));
    }

    detail::Matrix3x3 values_{1, 0, 0, 0, 1, 0, 0, 0, 1};
    detail::Fault fault_;
};

using AffineMatrix = PointMatrix<2>;
using PerspectiveMatrix = PointMatrix<3>;

} // namespace weft
