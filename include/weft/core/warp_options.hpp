#pragma once

#include <weft/core/border.hpp>
#include <weft/core/point_matrix.hpp>

// What warps and remap take, in both layers.
namespace weft {

/// A matrix whose direction has been named, by `input_to_output` or `output_to_input`.
template <std::size_t Rows>
struct DirectedMatrix {
    explicit DirectedMatrix(const PointMatrix<Rows>& from_output) : to_input(from_output) {}

    PointMatrix<Rows> to_input;
};

/// For a matrix that says where the input's points go, as OpenCV's do by default.
template <std::size_t Rows>
DirectedMatrix<Rows> input_to_output(const PointMatrix<Rows>& matrix) {
    return DirectedMatrix<Rows>(matrix.inverse());
}

/// For a matrix that says where each output pixel comes from, as ACL's do. It too must have an inverse.
template <std::size_t Rows>
DirectedMatrix<Rows> output_to_input(const PointMatrix<Rows>& matrix) {
    const PointMatrix<Rows> inverse = matrix.inverse();
    return DirectedMatrix<Rows>(inverse.fault() ? inverse : matrix);
}

/// What a warp takes the outside of its image to be. UNDEFINED acts as CONSTANT.
struct WarpBorder {
    static constexpr std::size_t most_channels = 4;

    /// The image's type must hold the constant.
    constexpr WarpBorder(BorderMode kind = BorderMode::CONSTANT, double constant = 0)
        : mode(kind), constants{constant} {}

    /// With a constant for each channel or plane.
    template <class Number, std::size_t Count>
        requires(Count <= most_channels)
    constexpr WarpBorder(BorderMode kind, const Number (&each)[Count]) // NOLINT(modernize-avoid-c-arrays): for braces.
        : mode(kind), count(Count) {
        std::copy_n(each, Count, constants.begin());
    }

    BorderMode mode;
    std::array<double, most_channels> constants{};
    Index count = 1;
};

} // namespace weft
