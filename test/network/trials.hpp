#pragma once

#include "../property/trial.hpp"
#include "../support/values.hpp"
#include "reference.hpp"

// Makes trials of the formulas.
namespace test::layers {

using weft::DataType;
using weft::TensorInfo;

/// Of codes, not of what they stand for.
Grid grid_of(const weft::ITensor& tensor);

TensorInfo info_of(const Place& extents, DataType type, const weft::QuantizationInfo& quantization = {});
/// With its axes in the order of the layout.
TensorInfo image_of(const Place& pixels, bool is_planar, DataType type,
                    const weft::QuantizationInfo& quantization = {});

/// A scale near `scale`, and for an asymmetric type any offset among its codes. A float has none.
weft::QuantizationInfo random_quantization(Random& random, DataType type, float scale);
/// Of every kind: 1, under a register, around registers and tiles, and up to `most`.
Index random_length(Random& random, Index most);

/// The formula takes the inputs' grids, and gives values that are then rounded and clamped to the output's type.
using Formula = std::function<Results(const std::vector<Grid>& inputs)>;

/// A valid trial. Floats lie within `range` of 0.
property::Trial trial_of(const Call& call, const std::vector<TensorInfo>& inputs, const TensorInfo& output,
                         const Formula& formula, double range = 1);

weft::ActivationLayerInfo random_activation(Random& random);
Bounded activated(Bounded value, const weft::ActivationLayerInfo& activation);

} // namespace test::layers
