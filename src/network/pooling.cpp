#include "line_layer.hpp"

#include <weft/engine/depthwise/pooling.hpp>
#include <weft/engine/layer/unpooling.hpp>
#include <weft/engine/line/stage.hpp>
#include <weft/kernels/network/pooling.hpp>

#include <cfloat>

namespace weft {

using namespace detail;

namespace {

LayerOperand pooled_image(const ITensorInfo* input, const PoolingLayerInfo& info) {
    const bool takes_codes = check_option("pool_type", info.pool_type, {"MAX", "AVG", "L2"}) < 2;
    const Parameter image =
        typed_input("input", ACL_SRC, input,
                    takes_codes ? real_types({DataType::QASYMM8, DataType::QASYMM8_SIGNED}) : real_types());
    return {image, as_pixels(info.data_layout == DataLayout::UNKNOWN ? input->data_layout() : info.data_layout)};
}

/// For an image that is so arranged.
PoolingPlan plan_for(const LayerOperand& image, const TensorExtents& extents, const PoolingLayerInfo& info) {
    auto options = info.is_global_pooling ? PoolingOptions{{extents[1], extents[2]}}
                                          : windows_of<PoolingOptions>(info.pad_stride_info, info.dilation);
    options.size = info.is_global_pooling ? options.size : image_size_of(info.pool_size);
    options.counts_padding = !info.exclude_padding;
    const PoolingPlan plan = plan_pooling(extents, options, image.arrangement.axes[0] != 0);
    refuse_if(plan.fault);
    return plan;
}

/// Adds a stage of that rule, with any steps before and after.
BuildLayer pooling_between(const std::vector<MapStep>& before, const PoolingPlan& plan, PoolingRule rule,
                           const std::vector<MapStep>& after) {
    return [=](TensorGraph& graph, TensorGraph::Values inputs) {
        TensorNode* value = inputs[0];
        for (const MapStep& step : before) {
            value = step.add_to(graph, {value});
        }
        value = with_dense_channels(graph, value);
        value = graph.add(PoolingStage(plan, library_pooling_loops(rule), library_copy_engine()), {&value, 1},
                          plan.output, value->array.element_size);
        for (const MapStep& step : after) {
            value = step.add_to(graph, {value});
        }
        return value;
    };
}

void add_pooled_values(LayerWork& work, const TensorInfo& input, PoolingPlan plan, PoolingType type) {
    using enum PoolingRule;
    const TensorInfo& output = work.operands[0].info();
    PoolingRule rule = std::array{greatest, sum, squares}[static_cast<std::size_t>(type)];
    std::vector<MapStep> after;
    if (input.element_size() == 1) {
        const UniformQuantizationInfo from = check_quantization("input", input);
        const UniformQuantizationInfo to = check_quantization("output", output);
        const bool is_signed = input.data_type() == DataType::QASYMM8_SIGNED;
        if (type != PoolingType::MAX) {
            rule = mean_of_codes;
            plan.recoding = {
                {is_signed, from.offset}, {is_signed, to.offset}, std::min(from.scale / to.scale, FLT_MAX)};
            refuse_if(check_code_sums(plan));
        } else {
            rule = is_signed ? greatest_s8 : greatest_u8;
            if (input.quantization_info() != output.quantization_info()) {
                after = {from_codes(input), to_codes(output, from.scale)};
            }
        }
    }
    work.builds.push_back(pooling_between({}, plan, rule, after));
    if (after.empty()) {
        work.alone = std::make_shared<PoolingStage>(plan, library_pooling_loops(rule), library_copy_engine());
    }
}

} // namespace

Prepared PoolingKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const PoolingLayerInfo& info,
                                const ITensorInfo* indices) {
    const LayerOperand image = pooled_image(input, info);
    const Arrangement& pixels = image.arrangement;
    const PoolingPlan plan = plan_for(image, image.extents(), info);
    const TensorShape shape = shape_with(pixels, plan.output, input->tensor_shape().rank());
    const Parameter result = layer_output(output, shape, *input, input->data_type());
    const auto covers = [](const Slide& slide) {
        return slide.size == slide.input && slide.before == 0 && slide.after == 0;
    };
    const Codes codes{input->data_type() == DataType::QASYMM8_SIGNED, input->quantization_info().uniform().offset};
    const bool has_codes = input->element_size() == 1 && codes.largest_magnitude() <= 255;
    if (indices == nullptr && covers(plan.slides[0]) && covers(plan.slides[1]) &&
        !pools_by_channels(image.extents(), pixels.axes[0] != 0, has_codes)) {
        using enum LineRule;
        LineLayer layer{{{result}, {image.parameter}},
                        std::array{greatest, mean, root_mean_square}[static_cast<std::size_t>(info.pool_type)],
                        1U << pixels.axes[1] | 1U << pixels.axes[2],
                        0};
        layer.unit = input->quantization_info().uniform().scale;
        return make_line_job(std::move(layer));
    }
    LayerWork work{{{result, pixels}}, {}};
    add_pooled_values(work, image.info(), plan, info.pool_type);
    if (indices != nullptr) {
        if (info.pool_type != PoolingType::MAX) {
            refuse("there are indices; wanted none, but for MAX");
        }
        refuse_if(check_indexed(image.extents()));
        const TensorInfo like(TensorShape(), 1, DataType::U32, input->data_layout());
        work.operands.push_back({{"indices", ACL_DST_1, resolve_output(indices, shape, like, "indices")}, pixels});
        work.builds.push_back(
            pooling_between(input->element_size() == 1 ? std::vector{from_codes(*input)} : std::vector<MapStep>(), plan,
                            PoolingRule::index_of_greatest, {}));
        work.alone = nullptr;
    }
    work.operands.push_back(image);
    return make_layer_job(std::move(work), {.first_split_axis = pixels.axes[2], .effort = plan.effort()});
}

Prepared MaxUnpoolingKernel::prepare(const ITensorInfo* input, const ITensorInfo* indices, const ITensorInfo* output,
                                     const PoolingLayerInfo& info) {
    const LayerOperand values = pooled_image(input, info);
    const Parameter places = typed_input("indices", ACL_SRC_1, indices, {DataType::U32});
    check_shape("indices", *indices, input->tensor_shape());
    if (info.pool_type != PoolingType::MAX) {
        refuse("pool_type is ", static_cast<int>(info.pool_type), "; wanted MAX");
    }
    TensorExtents extents = values.extents();
    const bool has_shape = output != nullptr && output->tensor_shape().is_set();
    Slides slides =
        slides_of(windows_of<PoolingOptions>(info.pad_stride_info, info.dilation), image_size_of(info.pool_size));
    refuse_if(has_shape ? Fault() : check_steps(slides));
    for (std::size_t axis = 1; axis <= 2; ++axis) {
        slides[axis - 1].input = std::min(extents[axis], longest_side);
        extents[axis] = has_shape ? values.arrangement.extents_of(shape_of(*output))[axis]
                                  : std::max<Index>(slides[axis - 1].transposed_size(), 0);
    }
    const TensorShape shape = shape_with(values.arrangement, extents, input->tensor_shape().rank());
    if (plan_for(values, extents, info).output != values.extents()) {
        refuse("output has shape ", shape, "; wanted one that the pooling gives the input's, ", input->tensor_shape());
    }
    const Parameter result{"output", ACL_DST, resolve_output(output, shape, *input)};
    return make_plain_job({{result}, {values.parameter}, {places}},
                          UnpoolingStage(shape_of(result.info), library_copy_engine(), bits_of(*input, 0)),
                          {.parallelisable = false});
}

Prepared MinMaxLayerKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    const Parameter images = typed_input("input", ACL_SRC, input, {DataType::F32});
    const TensorExtents extents = shape_of(*input);
    const Parameter result = layer_output(output, shape_with({}, {2, extents[3], extents[4], extents[5], 1, 1, 1}, 0),
                                          *input, DataType::F32);
    const LinePlan plan({extents[0], extents[1], extents[2], 1, 1, 1, 1}, 0b111, 0);
    const auto stage_of = [plan](LineRule rule) {
        return LineStage(plan, library_line_loops(rule), library_copy_engine());
    };
    Arena unused({});
    const Index scratch_bytes = stage_of(LineRule::least).prepare(unused, {});
    Prepared job = make_job({result, images}, {}, [=](const JobRun& run) {
        for_each_part(run.box, filled<engine_rank>(1), [&](const TensorBox& element) {
            const TensorExtents& at = element.start;
            float& kept = *reinterpret_cast<float*>(run.outputs[0].at(at));
            float found = kept;
            if (plan.length > 0) {
                const TensorArray to{reinterpret_cast<std::byte*>(&found), 4, 4};
                const TensorArray image{run.inputs[0].at({0, 0, 0, at[1], at[2], at[3]}),
                                        4,
                                        4,
                                        engine_rank,
                                        plan.extents,
                                        run.inputs[0].strides};
                TensorRun line{{&to, 1}, {&image, 1}, to.box()};
                run_alone(stage_of(at[0] == 0 ? LineRule::least : LineRule::greatest), line, scratch_bytes);
            }
            kept = std::isnan(found) || (at[0] == 0 ? found < kept : found > kept) ? found : kept;
        });
    });
    job->scratch_bytes = static_cast<std::size_t>(scratch_bytes);
    return job;
}

void MinMaxLayerKernel::reset() {
    const ITensor& output = bound_output();
    const TensorArray array = locate({"MinMaxLayerKernel: output", ACL_DST, *output.info()}, output);
    check_element("MinMaxLayerKernel: output", *output.info(), DataType::F32, 1);
    if (!array.empty()) {
        for_each_part(array.box(), filled<engine_rank>(1), [&](const TensorBox& element) {
            *reinterpret_cast<float*>(array.at(element.start)) = element.start[0] == 0 ? FLT_MAX : -FLT_MAX;
        });
    }
}

} // namespace weft
