#include "map_job.hpp"

#include <weft/kernels/elementwise/comparison.hpp>

namespace weft {

using namespace detail;

Prepared ComparisonKernel::prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                   ComparisonOperation operation) {
    check_option("operation", operation, {"Equal", "NotEqual", "Greater", "GreaterEqual", "Less", "LessEqual"});
    using enum ComparisonOperation;
    const bool is_swapped = operation == Less || operation == LessEqual;
    const Variant variant = is_swapped ? Variant(operation == Less ? Greater : GreaterEqual) : operation;
    MapSpecification map = specify_map(comparison_table, variant, {{"input1", input1}, {"input2", input2}}, output);
    if (is_swapped) {
        map.parameters = {map.parameters[0], map.parameters[2], map.parameters[1]};
        std::swap(map.settings.quantization[1], map.settings.quantization[2]);
    }
    return make_map_job(std::move(map));
}

Prepared ThresholdKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                  const ThresholdKernelInfo& info) {
    MapSpecification map = specify_map(threshold_table, check_option("info.type", info.type, {"BINARY", "RANGE"}),
                                       {{"input", input}}, output);
    map.settings.bytes = {info.false_value, info.true_value, info.threshold, info.upper};
    return make_map_job(std::move(map));
}

} // namespace weft
