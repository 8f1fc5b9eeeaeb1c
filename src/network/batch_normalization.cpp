#include "layer_job.hpp"

#include <weft/engine/line/stage.hpp>
#include <weft/kernels/network/normalization.hpp>

namespace weft {

using namespace detail;

namespace {

/// The rows that a batch normalisation has learnt, among a job's inputs.
class Learnt {
public:
    enum Row : std::uint8_t { mean, variance, beta, gamma, bias };

    Learnt(Index channels, const Arrangement& arrangement, float epsilon)
        : channels_(channels), arrangement_(arrangement), factor_(step_with(step_table.active().batch_factor, epsilon)),
          normalized_{step_table.active().batch_normalized} {
        refuse_if(check_epsilon(epsilon));
    }

    /// Only the first two must be there. The job has its outputs, and its first input.
    void take(Row row, int slot, const ITensorInfo* info, LayerWork& work, std::size_t outputs) {
        if (info != nullptr || row <= variance) {
            places_[row] = work.operands.size() - outputs;
            work.operands.push_back({row_input(std::array{"mean", "variance", "beta", "gamma", "bias"}[row], slot, info,
                                               real_types(), channels_),
                                     arrangement_});
        }
    }

    TensorNode* node(Row row, TensorGraph& graph, TensorGraph::Values inputs) const {
        static constexpr std::array<float, 2> neutral{0, 1};
        return places_[row] == 0 ? add_number(graph, neutral[row == gamma ? 1 : 0]) : inputs[places_[row]];
    }

    TensorNode* factor(TensorGraph& graph, TensorGraph::Values inputs) const {
        return factor_.add_to(graph, {node(gamma, graph, inputs), node(variance, graph, inputs)});
    }

    TensorNode* normalize(TensorNode* values, TensorGraph& graph, TensorGraph::Values inputs) const {
        return normalized_.add_to(
            graph, {values, node(mean, graph, inputs), factor(graph, inputs), node(beta, graph, inputs)});
    }

private:
    Index channels_;
    Arrangement arrangement_;
    MapStep factor_;
    MapStep normalized_;
    /// 0 for one that is missing.
    std::array<std::size_t, 5> places_{};
};

} // namespace

Prepared BatchNormalizationKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const ITensorInfo* mean,
                                           const ITensorInfo* variance, const ITensorInfo* beta,
                                           const ITensorInfo* gamma, float epsilon,
                                           const ActivationLayerInfo& activation) {
    Parameter values = typed_input("input", ACL_SRC_0, input, real_types());
    values.may_be_output = true;
    const std::size_t axis = channel_axis(input->data_layout());
    LayerWork work{{{output_or_input("output", ACL_DST, output, *input, input, ACL_SRC_0)}, {values}}, {}};
    Learnt learnt(shape_of(*input)[axis], swapping(axis), epsilon);
    learnt.take(Learnt::mean, ACL_SRC_1, mean, work, 1);
    learnt.take(Learnt::variance, ACL_SRC_2, variance, work, 1);
    learnt.take(Learnt::beta, ACL_SRC_3, beta, work, 1);
    learnt.take(Learnt::gamma, ACL_SRC_4, gamma, work, 1);
    work.builds.emplace_back(
        [learnt, last = activation_step(activation, *input)](TensorGraph& graph, TensorGraph::Values inputs) {
            TensorNode* const result = learnt.normalize(inputs[0], graph, inputs);
            return last ? last->add_to(graph, {result}) : result;
        });
    return make_layer_job(std::move(work), {.first_split_axis = 2});
}

Prepared FuseBatchNormalizationKernel::prepare(const ITensorInfo* weights, const ITensorInfo* mean,
                                               const ITensorInfo* variance, const ITensorInfo* fused_weights,
                                               const ITensorInfo* fused_bias, const ITensorInfo* bias,
                                               const ITensorInfo* beta, const ITensorInfo* gamma, float epsilon,
                                               FuseBatchNormalizationType type) {
    const Parameter filters = typed_input("weights", ACL_SRC_0, weights, real_types());
    const bool is_depthwise = check_option("type", type, {"CONVOLUTION", "DEPTHWISECONVOLUTION"}) == 1;
    const std::size_t axis = is_depthwise ? channel_axis(weights->data_layout()) : 3;
    const TensorInfo row(TensorShape(weights->dimension(axis)), 1, weights->data_type());
    LayerWork work{
        {{output_or_input("fused_weights", ACL_DST_0, fused_weights, *weights, weights, ACL_SRC_0), swapping(axis)},
         {output_or_input("fused_bias", ACL_DST_1, fused_bias, row, bias, ACL_SRC_3)},
         {filters, swapping(axis)}},
        {}};
    work.operands[2].parameter.may_be_output = true;
    Learnt learnt(shape_of(row)[0], {}, epsilon);
    learnt.take(Learnt::mean, ACL_SRC_1, mean, work, 2);
    learnt.take(Learnt::variance, ACL_SRC_2, variance, work, 2);
    learnt.take(Learnt::beta, ACL_SRC_4, beta, work, 2);
    learnt.take(Learnt::gamma, ACL_SRC_5, gamma, work, 2);
    learnt.take(Learnt::bias, ACL_SRC_3, bias, work, 2);
    work.operands.back().parameter.may_be_output = bias != nullptr;
    work.builds = {
        [learnt, affine = MapStep{step_table.active().affine}](TensorGraph& graph, TensorGraph::Values inputs) {
            static constexpr float nothing = -0.0F;
            return affine.add_to(graph, {inputs[0], learnt.factor(graph, inputs), add_number(graph, nothing)});
        },
        [learnt](TensorGraph& graph, TensorGraph::Values inputs) {
            return learnt.normalize(learnt.node(Learnt::bias, graph, inputs), graph, inputs);
        }};
    const Window whole = whole_window(*weights);
    return make_layer_job(std::move(work), {.parallelisable = false, .window = whole});
}

} // namespace weft
