#include "real_tensors.hpp"

#include <weft/kernels/detection/regions.hpp>

namespace weft {

using namespace detail;

namespace {

Prepared prepare_regions(const ITensorInfo* input, const ITensorInfo* regions, const ITensorInfo* output,
                         RegionPlan plan) {
    const Parameter given = real_input("input", ACL_SRC_0, input);
    const LayerOperand image{given, as_pixels(input->data_layout())};
    if (input->num_dimensions() > 4) {
        refuse("input has shape ", input->tensor_shape(), "; wanted at most 4 axes");
    }
    const LayerOperand list{real_input("regions", ACL_SRC_1, regions, {DataType::U16})};
    check_shape("regions", *regions, TensorShape(regions->dimension(0), regions->dimension(1)));
    if (const UniformQuantizationInfo codes = regions->quantization_info().uniform();
        is_data_type_quantized(regions->data_type())) {
        if (codes.offset != 0) {
            refuse("regions has offset ", codes.offset, "; wanted 0");
        }
        plan.image_unit = codes.scale;
    }
    refuse_if(RegionStage::check_shapes(plan, image.extents(), list.extents()));
    const RegionStage stage(plan, detection_table.active().pool_bins.at(static_cast<std::size_t>(plan.rule)),
                            image.extents());
    const TensorShape shape = shape_with(image.arrangement, stage.extents_for(list.extents()), 4);
    return make_real_job({{real_output("output", ACL_DST, output, shape, *input), image.arrangement}, image, list},
                         [stage](TensorGraph& graph, TensorGraph::Values inputs) {
                             return stage.add_to(graph, library_copy_engine(), inputs);
                         },
                         {.first_split_axis = 3, .effort = stage.traits.effort});
}

} // namespace

Prepared RoiAlignKernel::prepare(const ITensorInfo* input, const ITensorInfo* regions, const ITensorInfo* output,
                                 const RoiAlignOptions& options) {
    return prepare_regions(input, regions, output, RegionPlan::of(options));
}

Prepared RoiAlignKernel::prepare(const ITensorInfo* input, const ITensorInfo* regions, const ITensorInfo* output,
                                 const ROIPoolingLayerInfo& info) {
    return prepare(
        input, regions, output,
        RoiAlignOptions{
            {info.pooled_width(), info.pooled_height()}, info.spatial_scale(), info.sampling_ratio(), false});
}

Prepared RoiPoolKernel::prepare(const ITensorInfo* input, const ITensorInfo* regions, const ITensorInfo* output,
                                const RoiPoolOptions& options) {
    return prepare_regions(input, regions, output, RegionPlan::of(options));
}

Prepared RoiPoolKernel::prepare(const ITensorInfo* input, const ITensorInfo* regions, const ITensorInfo* output,
                                const ROIPoolingLayerInfo& info) {
    return prepare(input, regions, output,
                   RoiPoolOptions{{info.pooled_width(), info.pooled_height()}, info.spatial_scale(), false});
}

} // namespace weft
