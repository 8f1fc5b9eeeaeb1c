#pragma once

#include <weft/runtime/activation_info.hpp>
#include <weft/runtime/types.hpp>

// The options of matrix products in the manner of Arm Compute Library and gemmlowp.
namespace weft {

enum class GEMMLowpOutputStageType {
    NONE,
    QUANTIZE_DOWN,            ///< ((x + offset) * multiplier) >> shift
    QUANTIZE_DOWN_FIXEDPOINT, ///< The typed layer's `requantize`, whose zero point is the offset.
    QUANTIZE_DOWN_FLOAT,      ///< It is refused.
};

/// How s32 sums become codes, which are then clamped to the bounds and their type.
// NOLINTBEGIN(readability-redundant-member-init): these let a list leave members out.
struct GEMMLowpOutputStageInfo {
    GEMMLowpOutputStageType type = GEMMLowpOutputStageType::NONE;
    std::int32_t gemmlowp_offset = 0;
    std::int32_t gemmlowp_multiplier = 0;
    std::int32_t gemmlowp_shift = 0;
    std::int32_t gemmlowp_min_bound = INT32_MIN;
    std::int32_t gemmlowp_max_bound = INT32_MAX;
    /// One for each column, in place of those above if it `is_quantized_per_channel`.
    std::vector<std::int32_t> gemmlowp_multipliers{};
    std::vector<std::int32_t> gemmlowp_shifts{};
    float gemmlowp_real_multiplier = 0;
    bool is_quantized_per_channel = false;
    DataType output_data_type = DataType::UNKNOWN;
};
// NOLINTEND(readability-redundant-member-init)

class GEMMInfo {
public:
    GEMMInfo() = default;
    GEMMInfo(bool is_a_reshaped, bool is_b_reshaped, bool is_b_constant, int output_depth = 0,
             bool has_3d_input = false, bool retains_weights = false, GEMMLowpOutputStageInfo stage = {},
             bool mixes_precision = false, bool broadcasts_bias = false, const ActivationLayerInfo& activation = {})
        : is_a_reshaped_(is_a_reshaped), is_b_reshaped_(is_b_reshaped), is_b_constant_(is_b_constant),
          output_depth_(output_depth), has_3d_input_(has_3d_input), retains_weights_(retains_weights),
          stage_(std::move(stage)), mixes_precision_(mixes_precision), broadcasts_bias_(broadcasts_bias),
          pretransposes_(is_b_constant), activation_(activation) {}

    /// Either is refused.
    bool is_a_reshaped() const { return is_a_reshaped_; }
    bool is_b_reshaped() const { return is_b_reshaped_; }
    /// Declares B constant.
    bool reshape_b_only_on_first_run() const { return is_b_constant_; }
    /// If not 0, the output's rows are split over its axes 1 and 2, and the second has this size.
    int depth_output_gemm3d() const { return output_depth_; }
    /// Whether A's rows lie along its axes 1 and 2.
    bool reinterpret_input_as_3d() const { return has_3d_input_; }
    const GEMMLowpOutputStageInfo& gemmlowp_output_stage() const { return stage_; }
    void set_gemmlowp_output_stage(const GEMMLowpOutputStageInfo& stage) { stage_ = stage; }
    ActivationLayerInfo activation_info() const { return activation_; }
    void set_activation_info(const ActivationLayerInfo& activation) { activation_ = activation; }

    // These change nothing.
    bool retain_internal_weights() const { return retains_weights_; }
    bool fp_mixed_precision() const { return mixes_precision_; }
    bool broadcast_bias() const { return broadcasts_bias_; }
    // NOLINTBEGIN(readability-identifier-naming): so ACL spells them.
    bool pretranpose_B() const { return pretransposes_; }
    void set_pretranpose_B(bool pretransposes) { pretransposes_ = pretransposes; }
    // NOLINTEND(readability-identifier-naming)

private:
    bool is_a_reshaped_ = false;
    bool is_b_reshaped_ = false;
    bool is_b_constant_ = true;
    int output_depth_ = 0;
    bool has_3d_input_ = false;
    bool retains_weights_ = false;
    GEMMLowpOutputStageInfo stage_;
    bool mixes_precision_ = false;
    bool broadcasts_bias_ = false;
    bool pretransposes_ = true;
    ActivationLayerInfo activation_;
};

} // namespace weft
