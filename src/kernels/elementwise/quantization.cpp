#include "map_job.hpp"

#include <weft/kernels/elementwise/conversion.hpp>

namespace weft {

using namespace detail;

Prepared QuantizationKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, RoundingPolicy rounding) {
    if (rounding == RoundingPolicy::TO_ZERO) {
        refuse("rounding is TO_ZERO; wanted TO_NEAREST_UP or TO_NEAREST_EVEN");
    }
    MapSpecification map =
        specify_map(quantization_table, check_rounding(rounding), {{"input", input}}, &check_typed_output(output));
    check_quantization("output", *output);
    return make_job(std::move(map));
}

} // namespace weft
