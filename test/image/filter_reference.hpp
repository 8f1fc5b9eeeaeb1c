#pragma once

#include "../support/tensors.hpp"

// What each filter should give, pixel by pixel.
namespace test::filters {

/// The values under a mask, row by row.
using Taps = std::vector<double>;
/// Gives the real value, which an integer output rounds and saturates.
using Formula = std::function<double(Taps&)>;

struct Filter {
    Index width;
    Index height;
    std::vector<Formula> outputs;
    weft::DataType output_type = weft::DataType::U8;
    weft::DataType input_type = weft::DataType::U8;
    weft::Rounding rounding = weft::Rounding::toward_zero;
    /// How far the real value may be off, as a share of the largest tap.
    double precision = 0;
};

/// All channels of output k.
void write_pixel(const Array& image, const Filter& filter, std::size_t k, const weft::Border& border, const Indices& at,
                 std::byte* pixel);
/// Whether `pixel` is that of the first output, within the filter's precision.
bool is_near(const Array& image, const Filter& filter, const weft::Border& border, const Indices& at,
             const std::byte* pixel);
/// Where the mask stays inside the image.
Box defined_part(const Filter& filter, const Indices& extents);
/// From 1 by 1 to wider than a tile, with about `most` pixels.
Indices image_shape(Random& random, Index most);

Filter box(bool rounds);
Filter gaussian3(bool rounds);
Filter gaussian5(bool rounds);
/// These give the gradient along x, then that along y.
Filter sobel3();
Filter sobel5();
Filter sobel7();
Filter scharr();
Filter derivative();
Filter laplacian(unsigned size);

Formula weighted(const std::vector<int>& mask, double scale = 1);
Formula weighted_by_reals(const std::vector<double>& mask, double scale = 1);
/// Row by row.
std::vector<double> outer_product(const std::vector<double>& along_x, const std::vector<double>& along_y);
/// They add up to 1.
std::vector<double> bell_curve(double sigma, Index radius);
std::vector<int> random_mask(Random& random, Index width, Index height, bool is_separable);
double divisor_of(const std::vector<int>& mask, std::uint32_t scale);

/// Element k * share of the k chosen values, sorted.
Formula ranked(double share, const std::vector<std::uint8_t>& mask = {});
std::vector<std::uint8_t> pattern_mask(weft::MatrixPattern pattern, int size, Random& random);
/// Non-maxima suppression.
double survivor(Taps& t);

} // namespace test::filters
