#include "map_job.hpp"

#include <weft/kernels/elementwise/arithmetic.hpp>

namespace weft {

using namespace detail;

MapChoice ClampKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, double low, double high) {
    MapChoice map = choose_map(clamp_table, {}, {{"input", input}}, output);
    check_value("low", low, input->data_type());
    check_value("high", high, input->data_type());
    if (low > high) {
        refuse("low is ", low, "; wanted at most high, which is ", high);
    }
    map.settings.a = low;
    map.settings.b = high;
    return map;
}

} // namespace weft
