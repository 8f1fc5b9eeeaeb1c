#include "line_layer.hpp"

#include <weft/engine/depthwise/pooling.hpp>
#include <weft/engine/line/qlstm.hpp>
#include <weft/engine/line/stage.hpp>
#include <weft/kernels/network/normalization.hpp>

namespace weft {

using namespace detail;

namespace {

/// ACL's tensors have four axes, of which the last may be 1.
std::uint64_t axis_bit(AnyAxis axis, const ITensorInfo& input) {
    const std::size_t rank = input.tensor_shape().rank();
    return std::uint64_t{1} << check_axis(axis.number, axis.number < 0 ? rank : std::max<std::size_t>(rank, 4));
}

Prepared prepare_softmax(bool is_log, const ITensorInfo* input, const ITensorInfo* output, float beta, AnyAxis axis) {
    const Parameter values =
        typed_input("input", ACL_SRC, input, real_types({DataType::QASYMM8, DataType::QASYMM8_SIGNED}));
    refuse_if(check_beta(beta));
    TensorInfo model(*input);
    LineRule rule = is_log ? LineRule::log_softmax : LineRule::softmax;
    if (input->element_size() == 1) {
        model.set_quantization_info(softmax_quantization(input->data_type(), is_log));
        beta *= check_quantization("input", *input).scale;
        refuse_if(check_beta(beta));
        rule = is_log ? LineRule::unfused_log_softmax : LineRule::unfused_softmax;
    }
    return make_line_job({{{output_or_input("output", ACL_DST, output, model, input, ACL_SRC)}, {values}},
                          rule,
                          axis_bit(axis, *input),
                          beta});
}

LineLayer normalization_of(LineRule rule, const ITensorInfo* input, const ITensorInfo* output, float epsilon) {
    const Parameter values = typed_input("input", ACL_SRC, input, real_types());
    refuse_if(check_epsilon(epsilon));
    return {{{output_or_input("output", ACL_DST, output, *input, input, ACL_SRC)}, {values}}, rule, 1, epsilon};
}

LineLayer instance_normalization_of(const ITensorInfo* input, const ITensorInfo* output, float epsilon) {
    LineLayer layer = normalization_of(LineRule::standardize, input, output, epsilon);
    if (epsilon == 0) {
        refuse("epsilon is 0; wanted more, since a plane may be flat");
    }
    layer.axes = channel_axis(input->data_layout()) == 0 ? 0b110 : 0b011;
    return layer;
}

/// Adds those that are not null.
void add_learnt(LineLayer& layer, const ITensorInfo* gamma, const ITensorInfo* beta, const Arrangement& arrangement) {
    const TensorInfo input = layer.operands[1].info();
    for (const auto& [name, slot, info] :
         {std::tuple("gamma", ACL_SRC_1, gamma), std::tuple("beta", ACL_SRC_2, beta)}) {
        if (info != nullptr) {
            layer.operands.push_back({typed_input(name, slot, info, real_types()), arrangement});
            check_broadcasts(layer.operands.back(), shape_of(input), input.tensor_shape());
        }
    }
    layer.has_gamma = gamma != nullptr;
    layer.has_beta = beta != nullptr;
}

Prepared prepare_rows(LineRule rule, const ITensorInfo* input, const ITensorInfo* gamma, const ITensorInfo* beta,
                      const ITensorInfo* output, float epsilon, unsigned axes) {
    LineLayer layer = normalization_of(rule, input, output, epsilon);
    if (axes < 1 || axes > MAX_DIMS) {
        refuse("there are ", axes, " axes to normalise; wanted 1 to 6");
    }
    layer.axes = (1U << axes) - 1;
    add_learnt(layer, gamma, beta, {});
    return make_line_job(std::move(layer));
}

} // namespace

Prepared SoftmaxKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, float beta, AnyAxis axis) {
    return prepare_softmax(false, input, output, beta, axis);
}

Prepared LogSoftmaxKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, float beta, AnyAxis axis) {
    return prepare_softmax(true, input, output, beta, axis);
}

Prepared LayerNormalizationKernel::prepare(const ITensorInfo* input, const ITensorInfo* gamma, const ITensorInfo* beta,
                                           const ITensorInfo* output, float epsilon, unsigned axes) {
    return prepare_rows(LineRule::standardize, input, gamma, beta, output, epsilon, axes);
}

Prepared RMSNormalizationKernel::prepare(const ITensorInfo* input, const ITensorInfo* gamma, const ITensorInfo* output,
                                         float epsilon, unsigned axes) {
    return prepare_rows(LineRule::rms_norm, input, gamma, nullptr, output, epsilon, axes);
}

Prepared MeanStdDevNormalizationKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, float epsilon) {
    return make_line_job(normalization_of(LineRule::standardize, input, output, epsilon));
}

Prepared InstanceNormalizationKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, float gamma,
                                              float beta, float epsilon) {
    LineLayer layer = instance_normalization_of(input, output, epsilon);
    layer.gamma = gamma;
    layer.beta = beta;
    return make_line_job(std::move(layer));
}

Prepared InstanceNormalizationKernel::prepare(const ITensorInfo* input, const ITensorInfo* gamma,
                                              const ITensorInfo* beta, const ITensorInfo* output, float epsilon) {
    LineLayer layer = instance_normalization_of(input, output, epsilon);
    const std::size_t axis = channel_axis(input->data_layout());
    for (const auto& [name, info] : {std::pair("gamma", gamma), std::pair("beta", beta)}) {
        if (info != nullptr) {
            check_shape(name, check_input(name, info), TensorShape(input->dimension(axis)));
        }
    }
    add_learnt(layer, gamma, beta, swapping(axis));
    return make_line_job(std::move(layer));
}

Prepared L2NormalizeKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, AnyAxis axis, float epsilon) {
    LineLayer layer = normalization_of(LineRule::l2_norm, input, output, epsilon);
    layer.axes = axis_bit(axis, *input);
    return make_line_job(std::move(layer));
}

Prepared LocalResponseNormalizationKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                                   const NormalizationLayerInfo& info) {
    LayerOperand image{typed_input("input", ACL_SRC, input, real_types())};
    check_option("type", info.type(), {"IN_MAP_1D", "IN_MAP_2D", "CROSS_MAP"});
    image.arrangement = as_pixels(input->data_layout());
    // Lanes take x if the windows run along the channels.
    std::swap(image.arrangement.axes[0], image.arrangement.axes[info.is_cross_map() ? 1 : 0]);
    const PoolingPlan plan = plan_neighbourhood(image.extents(), info.norm_size(), info.type() == NormType::IN_MAP_2D);
    refuse_if(plan.fault);
    MapStep step = step_with(step_table.active().locally_normalized, info.scale_coeff(), info.kappa());
    step.settings.c = info.beta();
    const auto build = [plan, step](TensorGraph& graph, TensorGraph::Values inputs) {
        TensorNode* const dense = with_dense_channels(graph, inputs[0]);
        return step.add_to(graph, {dense, graph.add(PoolingStage(plan, library_pooling_loops(PoolingRule::squares),
                                                                 library_copy_engine()),
                                                    {&dense, 1}, plan.output, 4)});
    };
    return make_layer_job(
        {{{layer_output(output, input->tensor_shape(), *input, input->data_type()), image.arrangement}, image},
         {build}},
        {.first_split_axis = image.arrangement.axes[2], .effort = 8});
}

Prepared QLSTMLayerNormalizationKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                                const ITensorInfo* weights, const ITensorInfo* bias) {
    const std::vector<LayerOperand> inputs{{typed_input("input", ACL_SRC_0, input, {DataType::QSYMM16})},
                                           {typed_input("weights", ACL_SRC_1, weights, {DataType::QSYMM16})},
                                           {typed_input("bias", ACL_SRC_2, bias, {DataType::S32})}};
    const float scale = weights->quantization_info().uniform().scale;
    refuse_if(check_qlstm(shape_of(*input), shape_of(*weights), shape_of(*bias), scale));
    LayerOperand result{layer_output(output, input->tensor_shape(), *input, DataType::QSYMM16),
                        {.lengths = {shape_of(*input)[0]}}};
    result.parameter.info.set_quantization_info(1.0F / 4096);
    return make_plain_job({result, inputs[0], inputs[1], inputs[2]}, QlstmStage(step_table.active().qlstm, scale));
}

} // namespace weft
