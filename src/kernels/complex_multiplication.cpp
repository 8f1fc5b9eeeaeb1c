#include "map_job.hpp"

#include <weft/kernels/complex_multiplication.hpp>

namespace weft {

using namespace detail;

WEFT_DECLARE_TABLE(MapTable<3>, complex_multiplication_table);
constexpr const char* kernel = "ComplexPixelWiseMultiplicationKernel";

Status ComplexPixelWiseMultiplicationKernel::validate(const ITensorInfo* input1, const ITensorInfo* input2,
                                                      const ITensorInfo* output,
                                                      const ActivationLayerInfo& activation) {
    if (activation.enabled()) {
        return failure(kernel, ": activation is enabled; wanted none, as complex numbers have no activation");
    }
    return status_of(kernel, [&] { specify_binary(complex_multiplication_table, 2, input1, input2, output); });
}

void ComplexPixelWiseMultiplicationKernel::configure(const ITensorInfo* input1, const ITensorInfo* input2,
                                                     ITensorInfo* output, const ActivationLayerInfo& activation) {
    validate(input1, input2, output, activation).throw_if_error();
    adopt(make_job(kernel, specify_binary(complex_multiplication_table, 2, input1, input2, output)), output);
}

} // namespace weft
