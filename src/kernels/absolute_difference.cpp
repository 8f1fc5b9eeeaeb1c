#include "map_job.hpp"

#include <weft/kernels/absolute_difference.hpp>

namespace weft {

using namespace detail;

WEFT_DECLARE_TABLE(MapTable<3>, absolute_difference_table);
constexpr const char* kernel = "AbsoluteDifferenceKernel";

Status AbsoluteDifferenceKernel::validate(const ITensorInfo* input1, const ITensorInfo* input2,
                                          const ITensorInfo* output) {
    return status_of(kernel, [&] { specify_binary(absolute_difference_table, 1, input1, input2, output); });
}

void AbsoluteDifferenceKernel::configure(const ITensorInfo* input1, const ITensorInfo* input2, ITensorInfo* output) {
    validate(input1, input2, output).throw_if_error();
    adopt(make_job(kernel, specify_binary(absolute_difference_table, 1, input1, input2, output)), output);
}

} // namespace weft
