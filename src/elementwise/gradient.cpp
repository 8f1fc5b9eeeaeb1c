#include "map_job.hpp"

#include <weft/kernels/elementwise/gradient.hpp>

namespace weft {

using namespace detail;

Prepared MagnitudeKernel::prepare(const ITensorInfo* gx, const ITensorInfo* gy, const ITensorInfo* output,
                                  MagnitudeType type) {
    return make_map_job(specify_map(magnitude_table, check_option("type", type, {"L1NORM", "L2NORM"}),
                                    {{"gx", gx}, {"gy", gy}}, output));
}

Prepared PhaseKernel::prepare(const ITensorInfo* gx, const ITensorInfo* gy, const ITensorInfo* output, PhaseType type) {
    return make_map_job(
        specify_map(phase_table, check_option("type", type, {"SIGNED", "UNSIGNED"}), {{"gx", gx}, {"gy", gy}}, output));
}

} // namespace weft
