#pragma once

#include <weft/core/quantization.hpp>
#include <weft/runtime/tensor_info.hpp>

// The check that the runtime shares with the kernels.
namespace weft::detail {

/// Requires one scale and offset that the quantised operations take, and returns them.
inline UniformQuantizationInfo check_quantization(const char* name, const QuantizationInfo& quantization,
                                                  DataType type) {
    const UniformQuantizationInfo uniform = quantization.uniform();
    const std::size_t size = data_size_from_type(type);
    const bool symmetric = type == DataType::QSYMM8 || type == DataType::QSYMM16;
    if (quantization.scale().size() != 1 || !is_valid_scale(uniform.scale)) {
        refuse(name, " has scale ", quantization.scale(), "; wanted one, ", valid_scales);
    }
    if (symmetric ? uniform.offset != 0 : !is_valid_offset(uniform.offset, size)) {
        refuse(name, " has offset ", uniform.offset, "; wanted ",
               symmetric ? "0" : concatenate_text(-largest_offset(size), " to ", largest_offset(size)), " for ", type);
    }
    return uniform;
}

inline UniformQuantizationInfo check_quantization(const char* name, const ITensorInfo& info) {
    return check_quantization(name, info.quantization_info(), info.data_type());
}

} // namespace weft::detail
