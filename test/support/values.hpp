#pragma once

#include <weft/core/data_type.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

// Numbers of a type known at run time, of up to 32 bits, as doubles. A quantised value is its code.
namespace test {

/// A number's bytes, in the low end.
using Bits = std::uint32_t;

/// Each of these lists is followed by `others`.
std::vector<weft::DataType> integer_types(const std::vector<weft::DataType>& others = {});
std::vector<weft::DataType> float_types(const std::vector<weft::DataType>& others = {});
std::vector<weft::DataType> number_types(const std::vector<weft::DataType>& others = {});

bool is_float(weft::DataType type);
double lowest(weft::DataType integer);
double highest(weft::DataType integer);

/// The distance between neighbouring values of a float type around `value`.
double spacing(weft::DataType type, double value);
/// Rounds to a float type, halves to even. For an integer type, only drops the sign of a zero.
double nearest(weft::DataType type, double value);

double value_of(weft::DataType type, Bits bits);
Bits bits_of(weft::DataType type, double value);
double load(weft::DataType type, const void* address);
/// Writes the nearest number of the type.
void store(weft::DataType type, double value, void* address);
/// `load` of each number in a dense row, but quick even in an unoptimised build.
std::vector<double> load_all(weft::DataType type, const std::vector<std::byte>& row);

/// Any NaN is the same as any other, and 0 is not the same as -0.
bool is_same(double a, double b);

/// All 256 of a byte, or the edge values of a wider type.
std::vector<Bits> notable_bits(weft::DataType type);
/// A dense row of seeded values: edges, ties, small numbers and the whole range.
const std::vector<std::byte>& random_row(weft::DataType type);

} // namespace test
