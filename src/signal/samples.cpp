#include "samples.hpp"

#include "../facade/map_table.hpp"

#include <weft/kernels/elementwise/arithmetic.hpp>
#include <weft/kernels/elementwise/complex.hpp>

namespace weft::detail {

Parameter sample_input(const char* name, int slot, const ITensorInfo* info) {
    const DataType type = check_input(name, info).data_type();
    if (type == DataType::F32 ? info->num_channels() > 2 : type != DataType::S16 || !is_complex(*info)) {
        refuse(name, " has type ", element_name(*info), "; wanted F32 with one or two channels, or S16 with two");
    }
    return {name, slot, *info};
}

Parameter sample_output(const ITensorInfo* output, const TensorShape& shape, bool is_complex,
                        const ITensorInfo& input) {
    const TensorInfo like(TensorShape(), is_complex ? 2 : 1, DataType::F32, input.data_layout());
    return {"output", ACL_DST, resolve_output(output, shape, like)};
}

std::optional<MapStep> widening_step(const ITensorInfo& input, bool needs_complex) {
    if (input.data_type() == DataType::S16) {
        return MapStep{sample_step_table.active().from_iq, 8};
    }
    return needs_complex && !is_complex(input) ? std::optional(MapStep{sample_step_table.active().from_reals, 8})
                                               : std::nullopt;
}

MapStep product_step(const ITensorInfo& first, const ITensorInfo& second) {
    const TensorInfo a(TensorShape(1), first.num_channels(), first.data_type());
    const TensorInfo b(TensorShape(1), second.num_channels(), second.data_type());
    const TensorInfo result;
    return step_of(is_complex(a) ? ComplexPixelWiseMultiplicationKernel::prepare(&a, &b, &result)
                                 : MultiplicationKernel::prepare(&a, &b, &result, 1, ConvertPolicy::SATURATE,
                                                                 RoundingPolicy::TO_ZERO));
}

void make_tables_with(Job& job, std::function<Status()> make) {
    job.measure = [make = std::move(make), measure = std::move(job.measure)](const JobRun& run) {
        if (!make()) {
            throw std::bad_alloc();
        }
        return measure(run);
    };
}

} // namespace weft::detail
