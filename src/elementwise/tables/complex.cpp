#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/complex.hpp>

namespace weft::detail {
namespace {

constexpr auto product = [](auto a, auto b) { return complex_multiply(a, b); };
constexpr auto scaled = [](auto a, auto b) { return complex_scale(a, b); };
constexpr auto mirrored = [](auto a) { return conjugate(a); };
constexpr auto length = [](auto a) { return magnitude(a); };
constexpr auto power = [](auto a) { return squared_magnitude(a); };
constexpr auto angle = [](auto a) { return arg(a); };
constexpr auto sum = [](auto a, auto b) { return a + b; };
constexpr auto difference = [](auto a, auto b) { return a - b; };
constexpr auto ratio = [](auto a, auto b) { return a / b; };

template <auto Make, ElementType Out>
constexpr std::array of_either{entry<Make, Out, complex_f32>(), entry<Make, Out, complex_s16>()};

template <ElementType First>
constexpr std::array products{entry<product, complex_f32, First, complex_f32>(),
                              entry<product, complex_f32, First, complex_s16>(),
                              entry<scaled, complex_f32, First, F32>()};

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, complex_multiplication_table, joined(products<complex_f32>, products<complex_s16>));
WEFT_DEFINE_ENTRIES(MapTable, complex_addition_table, std::array{entry<sum, complex_f32, complex_f32, complex_f32>()});
WEFT_DEFINE_ENTRIES(MapTable, complex_subtraction_table,
                    std::array{entry<difference, complex_f32, complex_f32, complex_f32>()});
WEFT_DEFINE_ENTRIES(MapTable, complex_division_table,
                    std::array{entry<ratio, complex_f32, complex_f32, complex_f32>(),
                               entry<ratio, complex_f32, complex_f32, F32>()});
WEFT_DEFINE_ENTRIES(MapTable, complex_conjugate_table, of_either<mirrored, complex_f32>);
WEFT_DEFINE_ENTRIES(MapTable, complex_magnitude_table, of_either<length, F32>);
WEFT_DEFINE_ENTRIES(MapTable, complex_squared_magnitude_table, of_either<power, F32>);
WEFT_DEFINE_ENTRIES(MapTable, complex_argument_table, of_either<angle, F32>);

} // namespace weft::detail
