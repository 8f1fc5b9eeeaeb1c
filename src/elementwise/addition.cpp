#include "map_job.hpp"

#include <weft/kernels/elementwise/arithmetic.hpp>

namespace weft {

using namespace detail;

MapChoice AdditionKernel::prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                  ConvertPolicy policy, const ActivationLayerInfo& activation) {
    check_no_activation(activation);
    return choose_map(addition_table, check_policy(policy), {{"input1", input1}, {"input2", input2}}, output);
}

MapChoice SubtractionKernel::prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                     ConvertPolicy policy, const ActivationLayerInfo& activation) {
    check_no_activation(activation);
    MapChoice map =
        choose_map(subtraction_table, check_policy(policy), {{"input1", input1}, {"input2", input2}}, output);
    check_saturates_if_quantized(policy, input1->data_type());
    return map;
}

} // namespace weft
