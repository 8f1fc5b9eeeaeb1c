#include "map_entry.hpp"

#include <weft/ops/elementwise/complex.hpp>

namespace weft::detail {
namespace {

constexpr auto product = [](auto a, auto b) { return complex_multiply(a, b); };
constexpr std::array entries{map_entry<product, std::complex<float>, std::complex<float>>()};

} // namespace

WEFT_DEFINE_TABLE(MapTable<3>, complex_multiplication_table){entries};

} // namespace weft::detail
