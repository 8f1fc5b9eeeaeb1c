#pragma once

#include "output_stage.hpp"

namespace weft::detail {

/// Checks a layer that has weights, and makes its job. Call the setters in their order here, as far as they apply.
class WeightedLayer {
public:
    /// The operands are arranged as `plan_weights` and `plan_input` take them. `offset_sign` turns an offset into a
    /// zero point.
    WeightedLayer(LayerKind kind, LayerOperand input, LayerOperand weights, const ConvolutionOptions& options = {},
                  int offset_sign = 1);

    /// These check the type, and take the first and the second slot.
    static Parameter input_of(const char* name, const ITensorInfo* info);
    static Parameter weights_of(const char* name, const ITensorInfo* info, const Parameter& input);

    bool has_codes() const { return plan_.has_codes(); }
    /// The output's, as arranged.
    const TensorExtents& extents() const { return plan_.output; }

    /// Sums of bytes are requantised by the tensors' scales, unless the output is S32.
    void set_output(const ITensorInfo* output, const TensorShape& shape, const Arrangement& arrangement);
    /// The same by a stage, or if that is NONE as S32.
    void set_output(const ITensorInfo* output, const TensorShape& shape, const Arrangement& arrangement,
                    const GEMMLowpOutputStageInfo& stage);
    /// These two take null.
    void set_bias(const char* name, const ITensorInfo* bias, bool may_be_output = false);
    void set_residual(const char* name, int slot, const ITensorInfo* residual, const Arrangement& arrangement,
                      float beta = 1);
    void set_alpha(float alpha) { plan_.ending.alpha = alpha; }
    void set_activation(const ActivationLayerInfo& activation);

    /// `split_axis` is the output's axis that threads had best share.
    Prepared make_job(std::size_t split_axis);

private:
    void requantize_with(std::span<const std::int32_t> multipliers, std::span<const std::int32_t> shifts,
                         std::int32_t zero);

    LayerPlan plan_;
    LayerOperand input_;
    LayerOperand weights_;
    LayerOperand output_;
    std::optional<LayerOperand> bias_;
    std::optional<LayerOperand> residual_;
    /// For each column, and then some slack.
    std::vector<std::int32_t> multipliers_;
    std::vector<std::int32_t> shifts_;
    /// What the layer's ending cannot do itself.
    std::optional<OutputStage> late_stage_;
    std::optional<MapStep> late_activation_;
};

} // namespace weft::detail
