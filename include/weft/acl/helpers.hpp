#pragma once

#include <weft/acl/types.hpp>

#include <cctype>

// ACL's free functions that the facade has no use for.
namespace arm_compute {

/// Value i becomes what value perm[i] was. It takes a shape, coordinates, strides or steps.
template <class Values>
    requires requires(Values& values) { values.set(0, values[0]); }
void permute(Values& values, const PermutationVector perm) {
    const Values before = values;
    for (std::size_t axis = 0; axis < perm.num_dimensions(); ++axis) {
        values.set(axis, before[perm[axis]]);
    }
}

/// The axis that holds `dimension`. Throws weft::Error for the layout UNKNOWN.
inline std::size_t get_data_layout_dimension_index(DataLayout layout, DataLayoutDimension dimension) {
    if (layout == DataLayout::UNKNOWN) {
        throw weft::Error("get_data_layout_dimension_index: the layout is UNKNOWN; wanted NCHW or NHWC");
    }
    const bool is_planar = layout == DataLayout::NCHW;
    switch (dimension) {
    case DataLayoutDimension::WIDTH: return is_planar ? 0 : 1;
    case DataLayoutDimension::HEIGHT: return is_planar ? 1 : 2;
    case DataLayoutDimension::CHANNEL: return is_planar ? 2 : 0;
    case DataLayoutDimension::BATCHES: break;
    }
    return 3;
}

inline bool auto_init_if_empty(ITensorInfo& info, const TensorShape& shape, std::size_t channels, DataType type,
                               const QuantizationInfo& quantization = {}) {
    return auto_init_if_empty(info, TensorInfo(shape, channels, type, quantization));
}

namespace utility {

inline std::string tolower(std::string text) {
    for (char& letter : text) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return text;
}

} // namespace utility
} // namespace arm_compute
