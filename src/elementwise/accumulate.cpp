#include "map_job.hpp"

#include <weft/kernels/elementwise/accumulate.hpp>

namespace weft {

using namespace detail;

namespace {

MapSpecification specify_accumulation(const MapTables& table, const ITensorInfo* input,
                                      const ITensorInfo* accumulator) {
    check_shape("accumulator", check_input("accumulator", accumulator), check_input("input", input).tensor_shape());
    MapSpecification map = specify_map(table, {}, {{"input", input}}, accumulator, "accumulator");
    map.read_output(*accumulator);
    return map;
}

} // namespace

Prepared AccumulateKernel::prepare(const ITensorInfo* input, const ITensorInfo* accumulator) {
    return make_map_job(specify_accumulation(accumulate_table, input, accumulator));
}

Prepared AccumulateSquaredKernel::prepare(const ITensorInfo* input, std::uint32_t shift,
                                          const ITensorInfo* accumulator) {
    MapSpecification map = specify_accumulation(accumulate_squared_table, input, accumulator);
    if (shift > 15) {
        refuse("shift is ", shift, "; wanted 0 to 15");
    }
    map.settings.shift = static_cast<int>(shift);
    return make_map_job(std::move(map));
}

Prepared AccumulateWeightedKernel::prepare(const ITensorInfo* input, float alpha, const ITensorInfo* accumulator,
                                           bool /*use_fp16*/) {
    MapSpecification map = specify_accumulation(accumulate_weighted_table, input, accumulator);
    if (const bool is_weight = alpha >= 0 && alpha <= 1; !is_weight) {
        refuse("alpha is ", alpha, "; wanted 0 to 1");
    }
    map.settings.a = alpha;
    return make_map_job(std::move(map));
}

} // namespace weft
