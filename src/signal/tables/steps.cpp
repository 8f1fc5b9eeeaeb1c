#include "../../facade/map_entry.hpp"
#include "../signal_tables.hpp"

#include <weft/engine/signal/tone_loop.hpp>
#include <weft/ops/elementwise/complex.hpp>

namespace weft::detail {
namespace {

constexpr auto to_complex = [](auto a) { return as_complex(a); };
constexpr auto to_real = [](auto a) { return real_part(a); };

} // namespace

WEFT_DEFINE_TABLE(SampleStepTable, sample_step_table, row_loop_of<to_complex, complex_f32, F32>(),
                  row_loop_of<to_complex, complex_f32, complex_s16>(), row_loop_of<to_real, F32, complex_f32>(),
                  spin_table);

} // namespace weft::detail
