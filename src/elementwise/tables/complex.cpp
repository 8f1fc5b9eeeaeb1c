#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/complex.hpp>

namespace weft::detail {
namespace {

constexpr auto product = [](auto a, auto b) { return complex_multiply(a, b); };
constexpr auto scaled = [](auto a, auto b) { return complex_scale(a, b); };
constexpr auto mirrored = [](auto a) { return conjugate(a); };
constexpr auto length = [](auto a) { return magnitude(a); };

template <ElementType First>
constexpr std::array products{entry<product, complex_f32, First, complex_f32>(),
                              entry<product, complex_f32, First, complex_s16>(),
                              entry<scaled, complex_f32, First, F32>()};

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, complex_multiplication_table, joined(products<complex_f32>, products<complex_s16>));
WEFT_DEFINE_ENTRIES(MapTable, complex_conjugate_table,
                    std::array{entry<mirrored, complex_f32, complex_f32>(),
                               entry<mirrored, complex_f32, complex_s16>()});
WEFT_DEFINE_ENTRIES(MapTable, complex_magnitude_table,
                    std::array{entry<length, F32, complex_f32>(), entry<length, F32, complex_s16>()});

} // namespace weft::detail
