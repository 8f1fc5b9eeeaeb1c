#include "real_tensors.hpp"

#include <weft/engine/detection/anchors.hpp>
#include <weft/kernels/detection/boxes.hpp>

namespace weft {

using namespace detail;

namespace {

void check_positive(const char* name, float number) {
    if (!is_valid_scale(number)) {
        refuse(name, " is ", number, "; wanted ", valid_scales);
    }
}

Prepared prepare_transform(const ITensorInfo* boxes, const ITensorInfo* output, const ITensorInfo* deltas,
                           const DecodingPlan& plan) {
    const Parameter given = real_input("boxes", ACL_SRC_0, boxes);
    const Parameter moves = real_input("deltas", ACL_SRC_1, deltas);
    refuse_if(plan.fault());
    if (deltas->dimension(0) % 4 != 0) {
        refuse("deltas has shape ", deltas->tensor_shape(), "; wanted 4 numbers for each class on axis 0");
    }
    TensorShape shape = deltas->tensor_shape();
    check_shape("boxes", *boxes, boxes->num_dimensions() > 2 ? shape.set(0, 4) : TensorShape(4, shape[1]));
    const Arrangement classes{{0, 0, 1, 2, 3, 4, 5}, {4, shape_of(*deltas)[0] / 4}, {1, 4, 1, 1, 1, 1, 1}};
    const LayerOperand result{real_output("output", ACL_DST, output, deltas->tensor_shape(), *boxes), classes};
    const DecodingStage stage(plan, detection_table.active().decode, library_copy_engine());
    return make_real_job({result, {given, {{0, part_axis, 1, 2, 3, 4, 5}, {4}}}, {moves, classes}},
                         [stage, extents = result.extents()](TensorGraph& graph, TensorGraph::Values inputs) {
                             return graph.add(stage, inputs, extents, 4);
                         },
                         {.effort = stage.traits.effort});
}

/// Of so many boxes in each cell, which lie `step` apart on that axis.
Arrangement as_grid(ImageSize cells, Index count, std::size_t axis, Index step) {
    return {{0, axis, axis, axis, part_axis, part_axis, part_axis},
            {4, count, cells.width, cells.height},
            {1, step, step * count, wrapping_product(step * count, cells.width), 1, 1, 1}};
}

ImageSize size_of_image(const char* name, const ITensorInfo* image) {
    const std::size_t x = image_x_axis(name, check_input(name, image));
    const ImageSize size{saturating_index(image->dimension(x)), saturating_index(image->dimension(x + 1))};
    refuse_if(check_sampled(size));
    return size;
}

std::vector<BoxNumbers> checked_prior_cell(const PriorBoxLayerInfo& info) {
    const std::vector sizes = info.min_sizes();
    const std::vector larger = info.max_sizes();
    const std::vector ratios = info.aspect_ratios();
    if (sizes.empty() || (!larger.empty() && larger.size() != sizes.size())) {
        refuse("there are ", sizes.size(), " min sizes and ", larger.size(),
               " max sizes; wanted some, and none or as many");
    }
    for (const std::vector<float>* const numbers : {&sizes, &larger, &ratios}) {
        std::ranges::for_each(*numbers, [](float number) { check_positive("a size or an aspect ratio", number); });
    }
    return prior_cell(sizes, larger, ratios);
}

} // namespace

Prepared BoxTransformKernel::prepare(const ITensorInfo* boxes, const ITensorInfo* output, const ITensorInfo* deltas,
                                     const BoxCoding& coding) {
    return prepare_transform(boxes, output, deltas, {coding});
}

Prepared BoxTransformKernel::prepare(const ITensorInfo* boxes, const ITensorInfo* output, const ITensorInfo* deltas,
                                     const BoundingBoxTransformInfo& info) {
    check_positive("scale", info.scale());
    const auto last_pixel = [&](float side) { return std::floor(side / info.scale() + 0.5F) - 1; };
    const BoxCoding coding{BoxFormat::inclusive_corners, info.weights(), info.bbox_xform_clip(),
                           ImagePoint{last_pixel(info.img_width()), last_pixel(info.img_height())}};
    return prepare_transform(
        boxes, output, deltas,
        {coding, info.scale(), info.apply_scale() ? info.scale() : 1, !info.correct_transform_coords()});
}

Prepared AnchorsKernel::prepare(const ITensorInfo* cell, const ITensorInfo* output, const AnchorGrid& grid) {
    const Parameter given = real_input("cell", ACL_SRC_0, cell);
    const Index count = shape_of(*cell)[1];
    check_shape("cell", *cell, TensorShape(4, count));
    refuse_if(check_grid(grid));
    const TensorShape shape(4, saturating_product(count, grid.cells.width * grid.cells.height));
    const LayerOperand result{real_output("output", ACL_DST, output, shape, *cell), as_grid(grid.cells, count, 1, 1)};
    return make_real_job({result, {given}},
                         [grid, extents = result.extents()](TensorGraph& graph, TensorGraph::Values inputs) {
                             return graph.add(AnchorStage(grid), inputs, extents, 4);
                         },
                         {});
}

Prepared AnchorsKernel::prepare(const ITensorInfo* cell, const ITensorInfo* output, const ComputeAnchorsInfo& info) {
    check_positive("spatial_scale", info.spatial_scale());
    const auto is_count = [](float side) { return side >= 0 && side <= 0x1p23F && side == std::floor(side); };
    if (!is_count(info.feat_width()) || !is_count(info.feat_height()) || info.values_per_roi() != 4) {
        refuse("the map is ", info.feat_width(), " by ", info.feat_height(), ", with ", info.values_per_roi(),
               " values for a box; wanted whole sides from 0 to 2^23, and 4");
    }
    const float step = 1 / info.spatial_scale();
    return prepare(
        cell, output,
        AnchorGrid{{static_cast<Index>(info.feat_width()), static_cast<Index>(info.feat_height())}, {step, step}});
}

Prepared PriorBoxKernel::prepare(const ITensorInfo* map, const ITensorInfo* image, const ITensorInfo* output,
                                 const PriorBoxLayerInfo& info) {
    const ImageSize cells = size_of_image("map", map);
    const Coordinates2D stated = info.img_size();
    const ImageSize size =
        stated.x != 0 && stated.y != 0 ? ImageSize(stated.x, stated.y) : size_of_image("image", image);
    const ImagePoint unit{static_cast<double>(size.width), static_cast<double>(size.height)};
    const ImagePoint step =
        info.steps()[0] != 0 && info.steps()[1] != 0
            ? ImagePoint{info.steps()[0], info.steps()[1]}
            : ImagePoint{unit.x / static_cast<double>(cells.width), unit.y / static_cast<double>(cells.height)};
    // The variances are a grid too, whose cells all lie at 0.
    const std::array grids{AnchorGrid{cells, step, info.offset(), unit, info.clip()}, AnchorGrid{cells, {}}};
    refuse_if(check_grid(grids[0]));
    const std::vector variances = info.variances();
    if (variances.size() != 1 && variances.size() != 4) {
        refuse("there are ", variances.size(), " variances; wanted 1 or 4");
    }
    const std::vector corners = checked_prior_cell(info);
    const Index count = std::ssize(corners);
    const std::array rows{corners, std::vector(corners.size(), generate<4>([&](std::size_t k) {
                                                   return variances[k % variances.size()];
                                               }))};

    const TensorShape shape(saturating_product(4 * count, cells.width * cells.height), 2);
    const auto body = [grids, rows, count, arrangement = as_grid(cells, count, 0, 4)](const JobRun& run) {
        for (Index row = run.box.start[1]; row < run.box.end[1]; ++row) {
            const auto k = static_cast<std::size_t>(row);
            const TensorArray cell =
                argument_of<engine_rank>(View<const float, 2>(rows[k][0].data(), {4, count})).array;
            TensorArray result = arrangement(run.outputs[0]);
            result.first = run.outputs[0].at({0, row});
            AnchorStage(grids[k]).run({{&result, 1}, {&cell, 1}, result.box()});
        }
    };
    Window window;
    window.set(1, {0, 2});
    return make_job({real_output("output", ACL_DST, output, shape, TensorInfo(1, DataType::F32))}, {.window = window},
                    body);
}

} // namespace weft
