#include "weighted_layer.hpp"

#include <weft/engine/layer/stage.hpp>
#include <weft/engine/map/stage.hpp>

namespace weft::detail {
namespace {

Codes codes_of(const ITensorInfo& info, int offset_sign) {
    const DataType type = info.data_type();
    const bool has_offset = type == DataType::QASYMM8 || type == DataType::QASYMM8_SIGNED;
    const Index zero = has_offset ? Index{offset_sign} * info.quantization_info().uniform().offset : 0;
    return {code_type(type) == DataType::S8, static_cast<std::int32_t>(std::min<Index>(zero, INT32_MAX))};
}

/// One for each column, or one for all.
std::vector<float> weight_scales(const Parameter& weights, Index columns) {
    const char* const name = weights.name.c_str();
    if (weights.info.data_type() != DataType::QSYMM8_PER_CHANNEL) {
        return {check_quantization(name, weights.info).scale};
    }
    const std::vector<float>& scales = weights.info.quantization_info().scale();
    if (std::ssize(scales) != columns) {
        refuse(name, " has ", scales.size(), " scales; wanted one for each of the ", columns, " output channels");
    }
    // A channel whose weights are all 0 may have been given a scale of 0.
    if (const auto bad = std::ranges::find_if(scales, [](float scale) { return scale != 0 && !is_valid_scale(scale); });
        bad != scales.end()) {
        refuse(name, " has the scale ", *bad, "; wanted 0, or ", valid_scales);
    }
    return scales;
}

/// The bounds of an activation that only clamps.
std::optional<Clamp> clamp_of(const ActivationLayerInfo& activation) {
    using enum ActivationLayerInfo::ActivationFunction;
    // Adding 0 takes the sign from -0.
    switch (activation.activation()) {
    case RELU: return Clamp{0};
    case BOUNDED_RELU: return Clamp{0, activation.a() + 0};
    case LU_BOUNDED_RELU: return Clamp{activation.b() + 0, activation.a() + 0};
    default: return std::nullopt;
    }
}

/// What a job keeps, and its stage points into.
struct KeptLayer {
    WeightedStage stage;
    std::vector<std::int32_t> multipliers;
    std::vector<std::int32_t> shifts;
    std::shared_ptr<std::byte> packed;
};

void pack_layer(KeptLayer& layer, TensorArray weights, DataType type) {
    std::vector<float> floats;
    if (weights.element_size == 2 && !weights.empty()) {
        floats.resize(static_cast<std::size_t>(element_count(weights.extents)));
        TensorArray widened{reinterpret_cast<std::byte*>(floats.data()), 4, 4, engine_rank, weights.extents};
        lay_out(widened, widened.extents);
        const MapStep step = conversion_step(type, DataType::F32);
        map_box<engine_rank, 4>({step.loop, &step.settings, library_block_copy},
                                {{&widened, 1}, {&weights, 1}, widened.box()});
        weights = widened;
    }
    layer.packed = allocate_aligned(packed_bytes(layer.stage.plan()));
    if (layer.packed == nullptr) {
        throw std::bad_alloc();
    }
    pack_weights(layer.stage.plan(), weights, layer.packed.get());
    layer.stage.set_packed(layer.packed.get());
}

} // namespace

Parameter WeightedLayer::input_of(const char* name, const ITensorInfo* info) {
    using enum DataType;
    return typed_input(name, ACL_SRC_0, info, real_types({QASYMM8, QASYMM8_SIGNED, U8, S8}));
}

Parameter WeightedLayer::weights_of(const char* name, const ITensorInfo* info, const Parameter& input) {
    using enum DataType;
    const DataType type = input.info.data_type();
    return typed_input(name, ACL_SRC_1, info,
                       is_floating(type) ? std::vector{type}
                                         : std::vector{QASYMM8, QASYMM8_SIGNED, QSYMM8, QSYMM8_PER_CHANNEL, U8, S8});
}

WeightedLayer::WeightedLayer(LayerKind kind, LayerOperand input, LayerOperand weights,
                             const ConvolutionOptions& options, int offset_sign)
    : input_(std::move(input)), weights_(std::move(weights)) {
    plan_.kind = kind;
    plan_.loops = library_layer_loops(input_.info().element_size() == 1);
    plan_.input_codes = codes_of(input_.info(), offset_sign);
    plan_.weight_codes = codes_of(weights_.info(), offset_sign);
    plan_.is_packed = weights_.info().are_values_constant();
    refuse_if(plan_weights(plan_, weights_.extents(), options));
    refuse_if(plan_input(plan_, input_.extents()));
}

void WeightedLayer::set_output(const ITensorInfo* output, const TensorShape& shape, const Arrangement& arrangement) {
    const DataType own = input_.info().data_type();
    const DataType sums = has_codes() ? DataType::S32 : DataType::F32;
    const DataType given = output == nullptr ? DataType::UNKNOWN : output->data_type();
    const bool gives_sums =
        given == sums || own == DataType::U8 || own == DataType::S8 || (own == DataType::BFLOAT16 && given != own);
    output_ = {layer_output(output, shape, input_.info(), gives_sums ? sums : own), arrangement};
    if (!has_codes() || gives_sums) {
        return;
    }
    const float input_scale = check_quantization(input_.parameter.name.c_str(), input_.info()).scale;
    const UniformQuantizationInfo codes = check_quantization("output", output_.info());
    std::vector<std::int32_t> multipliers;
    std::vector<std::int32_t> shifts;
    for (const float weight_scale : weight_scales(weights_.parameter, plan_.output[0])) {
        const float factor = input_scale * weight_scale / codes.scale;
        const FixedPointScale scale = FixedPointScale::of(factor);
        if (scale.fault()) {
            refuse("the scales of the input and the weights, over the output's, give ", factor,
                   "; wanted a factor below 2^31");
        }
        multipliers.push_back(scale.multiplier);
        shifts.push_back(scale.shift);
    }
    requantize_with(multipliers, shifts, codes.offset);
}

void WeightedLayer::set_output(const ITensorInfo* output, const TensorShape& shape, const Arrangement& arrangement,
                               const GEMMLowpOutputStageInfo& stage) {
    using enum DataType;
    const bool has_stage = stage.type != GEMMLowpOutputStageType::NONE;
    const DataType type = has_stage ? output_type_of(stage, output, {QASYMM8, QASYMM8_SIGNED, QSYMM16}) : S32;
    output_ = {layer_output(output, shape, input_.info(), type), arrangement};
    if (!has_stage) {
        return;
    }
    OutputStage checked(stage, type, plan_.output[0]);
    if (checked.is_fixed_point && type != QSYMM16 && is_valid_offset(checked.offset, 1)) {
        requantize_with(checked.multipliers, checked.shifts, checked.offset);
        plan_.ending.codes.low = checked.low;
        plan_.ending.codes.high = checked.high;
    } else {
        late_stage_ = std::move(checked);
    }
}

void WeightedLayer::requantize_with(std::span<const std::int32_t> multipliers, std::span<const std::int32_t> shifts,
                                    std::int32_t zero) {
    const auto padded = [&](std::span<const std::int32_t> values) {
        std::vector<std::int32_t> all(values.begin(), values.end());
        all.resize(static_cast<std::size_t>(plan_.output[0]) + requantization_slack, values.empty() ? 1 : values[0]);
        return all;
    };
    multipliers_ = padded(multipliers);
    shifts_ = padded(shifts);
    plan_.ending.codes =
        Requantization::with(multipliers_, shifts_, {output_.info().data_type() == DataType::QASYMM8_SIGNED, zero});
}

void WeightedLayer::set_bias(const char* name, const ITensorInfo* bias, bool may_be_output) {
    if (bias != nullptr) {
        std::vector types{has_codes() ? DataType::S32 : DataType::F32};
        if (input_.info().element_size() == 2) {
            types.push_back(input_.info().data_type());
        }
        bias_ = {row_input(name, ACL_SRC_2, bias, types, plan_.output[0])};
        bias_->parameter.may_be_output = may_be_output;
        plan_.has_bias = true;
    }
}

void WeightedLayer::set_residual(const char* name, int slot, const ITensorInfo* residual,
                                 const Arrangement& arrangement, float beta) {
    if (residual == nullptr) {
        return;
    }
    const TensorInfo& output = output_.info();
    if (has_codes() && multipliers_.empty()) {
        refuse(name, " is given for an output of S32; wanted none, or a quantised output");
    }
    std::vector types{output.data_type()};
    if (output.element_size() == 2 && !has_codes()) {
        types.push_back(DataType::F32);
    }
    LayerOperand operand{typed_input(name, slot, residual, types), arrangement};
    operand.parameter.may_be_output = true;
    check_broadcasts(operand, plan_.output, output.tensor_shape());
    // As in BLAS, it is then not read.
    if (beta == 0) {
        return;
    }
    residual_ = std::move(operand);
    plan_.has_residual = true;
    plan_.ending.beta = beta;
    if (has_codes()) {
        const float factor = check_quantization(name, *residual).scale / output.quantization_info().uniform().scale;
        if (!(factor <= 32768)) {
            refuse(name, "'s scale is ", factor, " times the output's; wanted at most 32768");
        }
        plan_.ending.codes.residual = codes_of(*residual, 1);
        plan_.ending.codes.residual_factor = factor;
    }
}

void WeightedLayer::set_activation(const ActivationLayerInfo& activation) {
    const TensorInfo& output = output_.info();
    if (output.data_type() == DataType::S32 && activation.enabled() &&
        activation.activation() != ActivationLayerInfo::ActivationFunction::IDENTITY) {
        refuse("there is an activation for an output of S32; wanted none, or a quantised output");
    }
    late_activation_ = activation_step(activation, output);
    const std::optional<Clamp> clamp = clamp_of(activation);
    if (!late_activation_ || !clamp || late_stage_) {
        return;
    }
    late_activation_.reset();
    if (!has_codes()) {
        plan_.ending.clamp = *clamp;
        return;
    }
    Requantization& codes = plan_.ending.codes;
    const auto code_of = [&, given = output.quantization_info().uniform()](float bound) {
        const float code = std::round(bound / given.scale) + static_cast<float>(given.offset);
        return static_cast<std::int32_t>(
            std::clamp(code, static_cast<float>(codes.low), static_cast<float>(codes.high)));
    };
    std::tie(codes.low, codes.high) = std::pair(code_of(clamp->low), code_of(clamp->high));
}

Prepared WeightedLayer::make_job(std::size_t split_axis) {
    const Index element_size = plan_.ending.requantizes() ? 1 : 4;
    const auto kept = std::make_shared<KeptLayer>(
        KeptLayer{WeightedStage(plan_), std::move(multipliers_), std::move(shifts_), nullptr});
    LayerWork work{{output_, input_}, {}};
    for (const std::optional<LayerOperand>& operand : {bias_, residual_, std::optional(weights_)}) {
        if (operand) {
            work.operands.push_back(*operand);
        }
    }
    // The ending takes a residual with all the channels.
    const std::size_t repeated = residual_ && residual_->extents()[0] != plan_.output[0] ? work.operands.size() - 3 : 0;
    work.builds.emplace_back([kept, element_size, repeated, stage = late_stage_,
                              activation = late_activation_](TensorGraph& graph, TensorGraph::Values given) {
        std::array<TensorNode*, 4> inputs{};
        std::ranges::copy(given, inputs.begin());
        if (repeated != 0) {
            const TensorArray& residual = given[repeated]->array;
            inputs[repeated] =
                graph.add(CopyStage(library_copy_engine()), given.subspan(repeated, 1),
                          residual.box().with(0, 0, kept->stage.plan().output[0]).end, residual.element_size);
        }
        TensorNode* result = kept->stage.add_to(graph, std::span(inputs).first(given.size()), element_size);
        result = stage ? stage->add_to(graph, result, nullptr) : result;
        return activation ? activation->add_to(graph, {result}) : result;
    });
    if (repeated == 0 && !late_stage_ && !late_activation_) {
        work.alone = {kept, &kept->stage};
        for (std::size_t k = 0; k + 1 < work.operands.size(); ++k) {
            work.strided_inputs |= kept->stage.needs_dense_channels(k) ? 0 : std::uint64_t{1} << k;
        }
    }
    JobTraits traits{.first_split_axis = split_axis, .effort = kept->stage.traits.effort};
    if (plan_.is_packed) {
        traits.pack_weights = [kept, weights = weights_](const TensorArray& array) {
            pack_layer(*kept, weights.arrangement(array), weights.info().data_type());
        };
    }
    return make_layer_job(std::move(work), std::move(traits));
}

} // namespace weft::detail
