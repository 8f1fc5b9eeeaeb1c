#pragma once

#include "../support/tensors.hpp"

// What each filter should give, pixel by pixel.
namespace test::filters {

/// The values under a mask, row by row.
using Taps = std::vector<double>;
using Formula = std::function<double(Taps&)>;

struct Filter {
    Index width;
    Index height;
    std::vector<Formula> outputs;
    weft::DataType output_type = weft::DataType::U8;
    weft::DataType input_type = weft::DataType::U8;
};

/// All channels of output k.
void write_pixel(const Array& image, const Filter& filter, std::size_t k, const weft::Border& border, const Indices& at,
                 std::byte* pixel);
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

Formula weighted(const std::vector<int>& mask, double scale = 1, double bias = 0);
std::vector<int> random_mask(Random& random, Index width, Index height, bool is_separable);
double divisor_of(const std::vector<int>& mask, std::uint32_t scale);

/// Element k * share of the k chosen values, sorted.
Formula ranked(double share, const std::vector<std::uint8_t>& mask = {});
std::vector<std::uint8_t> pattern_mask(weft::MatrixPattern pattern, int size, Random& random);
/// Non-maxima suppression.
double survivor(Taps& t);

} // namespace test::filters
