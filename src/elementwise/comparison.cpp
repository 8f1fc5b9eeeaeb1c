#include "map_job.hpp"

#include <weft/kernels/elementwise/comparison.hpp>

namespace weft {

using namespace detail;

MapChoice ComparisonKernel::prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                    ComparisonOperation operation) {
    check_option("operation", operation, {"Equal", "NotEqual", "Greater", "GreaterEqual", "Less", "LessEqual"});
    using enum ComparisonOperation;
    const bool is_swapped = operation == Less || operation == LessEqual;
    const Variant variant = is_swapped ? Variant(operation == Less ? Greater : GreaterEqual) : operation;
    MapChoice map = choose_map(comparison_table, variant, {{"input1", input1}, {"input2", input2}}, output);
    if (is_swapped) {
        map.is_swapped = true;
        std::swap(map.settings.quantization[1], map.settings.quantization[2]);
    }
    return map;
}

MapChoice ThresholdKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                   const ThresholdKernelInfo& info) {
    MapChoice map = choose_map(threshold_table, check_option("info.type", info.type, {"BINARY", "RANGE"}),
                               {{"input", input}}, output);
    const DataType type = input->data_type();
    check_value("info.threshold", info.threshold, type);
    check_value("info.upper", info.upper, type);
    check_value("info.false_value", info.false_value, type);
    check_value("info.true_value", info.true_value, type);
    map.settings.a = info.threshold;
    map.settings.b = info.upper;
    const std::array results{info.false_value, info.true_value};
    std::memcpy(map.settings.bytes.data(), results.data(), sizeof(results));
    return map;
}

} // namespace weft
