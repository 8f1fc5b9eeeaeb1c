#include "map_job.hpp"

#include <weft/kernels/elementwise/conversion.hpp>

namespace weft {

using namespace detail;

namespace {

Prepared prepare_cast(const ITensorInfo* input, const ITensorInfo* output, ConvertPolicy policy,
                      RoundingPolicy rounding, std::uint32_t shift) {
    const bool from_floats = is_floating(check_input("input", input).data_type());
    const bool to_floats = is_floating(check_typed_output(output).data_type());
    const std::array variants{Variant(check_policy(policy), shift > 0), Variant(check_rounding(rounding))};
    MapSpecification map = specify_map(cast_table, variants[from_floats ? 1 : 0], {{"input", input}}, output);
    if (shift > (from_floats || to_floats ? 0 : 7)) {
        refuse("shift is ", shift, "; wanted 0 to 7 between integers, and 0 with floats");
    }
    map.settings.shift = static_cast<int>(shift);
    return make_map_job(std::move(map));
}

} // namespace

Prepared CastKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, ConvertPolicy policy,
                             RoundingPolicy rounding) {
    return prepare_cast(input, output, policy, rounding, 0);
}

Prepared DepthConvertKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, ConvertPolicy policy,
                                     std::uint32_t shift) {
    return prepare_cast(input, output, policy, RoundingPolicy::TO_ZERO, shift);
}

} // namespace weft
