#pragma once

#include "catalogue.hpp"

// What the cases of network layers share.
namespace differential {

using Activation = ActivationLayerInfo::ActivationFunction;

inline const Operand small_floats = f32.between(-1, 1);
inline const std::vector<DataLayout> both_layouts{DataLayout::NHWC, DataLayout::NCHW};

/// An image, or filters, in either layout.
inline Operand image_of(const Operand& type, DataLayout layout, unsigned channels, unsigned width, unsigned height,
                        unsigned batch = 1) {
    return type.laid_out(layout).shaped(layout == DataLayout::NHWC ? TensorShape(channels, width, height, batch)
                                                                   : TensorShape(width, height, channels, batch));
}

inline Operand matrix_of(const Operand& type, unsigned columns, unsigned rows = 1) {
    return type.shaped(TensorShape(columns, rows));
}

inline std::string name_of(DataLayout layout) { return layout == DataLayout::NHWC ? " NHWC" : " NCHW"; }

/// For `configure(input, weights, bias, out, arguments...)`. The bias is null if the case has only two inputs.
template <class Function, class... Arguments>
Configure weighted(const Arguments&... arguments) {
    return [=](const Tensors& t) {
        return configured<Function>(t[0], t[1], t.size() == 4 ? t[2] : nullptr, t.back(), arguments...);
    };
}

/// Sums of floats are close, and those of bytes exact.
inline Case& summed(Case& which) {
    return which.inputs[0].type == DataType::F32 ? which.within("Order of a layer's sums", {5e-5}) : which;
}

} // namespace differential
