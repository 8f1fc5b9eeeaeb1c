#pragma once

#include "trials.hpp"

// What the trials of products and convolutions share.
namespace test::layers {

/// The products that a trial may take, which the reference must keep up with.
inline constexpr Index most_products = 200000;

/// The types and the ending of a layer.
struct Arithmetic {
    using enum DataType;

    /// `kind` is 0 for F32, 1 for a 16-bit float, and 2 for bytes.
    Arithmetic(Random& random, int kind, Index depth, Index outputs)
        : activation(random_activation(random)), is_constant(random.one_in(2)) {
        input = std::array{F32, random.pick<DataType>({F16, BFLOAT16}),
                           random.pick<DataType>({QASYMM8, QASYMM8_SIGNED})}[static_cast<std::size_t>(kind)];
        weights = kind < 2 ? input : random.pick<DataType>({input, input, QSYMM8, QSYMM8_PER_CHANNEL, QASYMM8});
        sums = kind < 2 ? F32 : S32;
        output = random.one_in(4) ? sums : input;
        activation = output == S32 ? weft::ActivationLayerInfo() : activation;
        input_codes = random_quantization(random, input, 0.02F);
        weight_codes = random_quantization(random, weights, 0.01F);
        // Most results then lie among the codes, and some factors are above 1.
        output_codes = random_quantization(random, output,
                                           random.one_in(10) ? 0.0001F : 0.02F * std::sqrt(static_cast<float>(depth)));
        if (weights == QSYMM8_PER_CHANNEL) {
            std::vector<float> scales(static_cast<std::size_t>(outputs));
            std::ranges::generate(scales, [&] { return random_quantization(random, QSYMM8, 0.01F).uniform().scale; });
            weight_codes = scales;
        }
        residual_codes = random_quantization(random, output, output_codes.uniform().scale);
    }

    Grid real_input(const Grid& codes) const { return less(codes, input_codes.uniform().offset); }
    Grid real_weights(const Grid& codes) const { return less(codes, weight_codes.uniform().offset); }

    /// An empty residual is none.
    Results ended(const Results& all, const Grid& residual, double alpha = 1, double beta = 1) const {
        return all.changed([&](Bounded sum, const Place& at) {
            const double added = residual.values.empty() ? 0 : residual[at];
            if (sums == F32) {
                const double error = std::abs(alpha) * sum.error +
                                     2 * float_unit * (std::abs(alpha * sum.value) + std::abs(beta * added));
                return activated({alpha * sum.value + beta * added, error}, activation);
            }
            return Bounded{
                output == S32
                    ? sum.value
                    : requantized(sum.value, at[0], residual.values.empty() ? residual_codes.uniform().offset : added)};
        });
    }

    double requantized(double sum, Index channel, double residual) const {
        const weft::UniformQuantizationInfo to = output_codes.uniform();
        const float weight_scale =
            weight_codes.scale()[weights == QSYMM8_PER_CHANNEL ? static_cast<std::size_t>(channel) : 0];
        const float added = static_cast<float>(residual - residual_codes.uniform().offset) *
                            (residual_codes.uniform().scale / to.scale);
        const double steps =
            scaled_by(sum, input_codes.uniform().scale * weight_scale / to.scale) + std::nearbyint(added);
        const double code = std::clamp(steps + to.offset, lowest(output), highest(output));
        const auto real = static_cast<float>(code - to.offset) * to.scale;
        return std::round(static_cast<float>(activated({real}, activation).value) / to.scale) +
               static_cast<float>(to.offset);
    }

    weft::ActivationLayerInfo activation;
    bool is_constant;
    DataType input;
    DataType weights;
    DataType sums;
    DataType output;
    weft::QuantizationInfo input_codes;
    weft::QuantizationInfo weight_codes;
    weft::QuantizationInfo output_codes;
    weft::QuantizationInfo residual_codes;
};

inline Grid input_or_none(const std::vector<Grid>& inputs, std::size_t k) {
    return k < inputs.size() ? inputs[k] : Grid();
}

inline Place with_some_ones(Random& random, Place extents, std::size_t first = 0) {
    for (std::size_t axis = first; axis < 6; ++axis) {
        extents[axis] = random.one_in(4) ? 1 : extents[axis];
    }
    return extents;
}

} // namespace test::layers
