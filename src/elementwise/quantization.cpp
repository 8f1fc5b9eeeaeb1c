#include "map_job.hpp"

#include "../facade/byte_lookup.hpp"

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
    if (input->element_size() == 1 && output->element_size() == 1) {
        map.settings.bytes = results_from(std::uint8_t{0}, map.entry->loop, map.settings);
        map.entry = &byte_lookup();
    }
    return make_map_job(std::move(map));
}

} // namespace weft
