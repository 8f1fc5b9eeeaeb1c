#include "../facade/image_job.hpp"
#include "warp_table.hpp"

#include <weft/engine/warp/stage.hpp>
#include <weft/kernels/warp/warp.hpp>

namespace weft::detail {
namespace {

WarpPlan plan_for(Interpolation interpolation, const WarpBorder& border) {
    WarpPlan plan;
    plan.interpolation = interpolation;
    plan.border = border;
    plan.x = plan.map_x = 1;
    return plan;
}

WarpPlan plan_for(InterpolationPolicy policy, BorderMode mode, double constant) {
    const bool is_nearest = check_option("policy", policy, {"NEAREST_NEIGHBOR", "BILINEAR"}) == 0;
    WarpPlan plan = plan_for(is_nearest ? Interpolation::nearest : Interpolation::linear, {mode, constant});
    plan.rounds_down = true;
    return plan;
}

/// Returns the axis of its x.
std::size_t check_warp_input(const ITensorInfo* input) {
    return image_x_axis("input", check_input_type(input, {DataType::U8, DataType::U16, DataType::F32}));
}

/// `inputs` are the image, whose x is on that axis, and any maps.
Prepared make_warp_job(WarpPlan plan, std::vector<Parameter> inputs, std::size_t x, const ITensorInfo* output,
                       ImageSize size) {
    const TensorInfo input = inputs[0].info;
    const std::size_t element_size = data_size_from_type(input.data_type());
    plan.samplers = warp_table.active().samplers[element_size / 2];
    refuse_if(check_warp(plan, image_extents(input, x), static_cast<Index>(element_size), size));
    TensorShape shape = input.tensor_shape();
    shape.set(x, static_cast<std::size_t>(size.width)).set(x + 1, static_cast<std::size_t>(size.height));
    const TensorInfo resolved = resolve_output(output, shape, input);

    std::vector<std::size_t> x_axes{x, x};
    for (const Parameter& map : std::span(inputs).subspan(1)) {
        check_element(map.name.c_str(), map.info, DataType::F32, 1);
        x_axes.push_back(image_x_axis(map.name.c_str(), map.info));
        if (!is_map_for(plan, image_extents(map.info, x_axes.back()), image_extents(resolved, x))) {
            refuse(map.name, " has shape ", map.info.tensor_shape(), "; wanted the width and height of the output, ",
                   shape, ", then its batch or 1");
        }
    }
    inputs.insert(inputs.begin(), {"output", ACL_DST, resolved});
    return make_stage_job(std::move(inputs), x_axes, {}, std::make_shared<WarpStage<engine_rank>>(plan));
}

template <std::size_t Rows>
Prepared prepare_warp(WarpPlan plan, const PointMatrix<Rows>& to_input, const ITensorInfo* input,
                      const ITensorInfo* output) {
    const std::size_t x = check_warp_input(input);
    if (output == nullptr || !output->tensor_shape().is_set()) {
        refuse("output ", output == nullptr ? "is null" : "has no shape", "; wanted a tensor that has its shape");
    }
    refuse_if(to_input.fault());
    const Window valid = valid_window("input", *input);
    plan.locator = Rows == 2 ? &warp_table.active().affine : &warp_table.active().perspective;
    plan.matrix = to_input.values();
    plan.region = {valid[x].start(), valid[x + 1].start(), valid[x].end() - valid[x].start(),
                   valid[x + 1].end() - valid[x + 1].start()};
    return make_warp_job(plan, {{"input", ACL_SRC, *input}}, x, output, image_size(*output, x));
}

Prepared prepare_remap(WarpPlan plan, const ITensorInfo* input, const ITensorInfo* map_x, const ITensorInfo* map_y,
                       const ITensorInfo* output) {
    const std::size_t x = check_warp_input(input);
    const ImageSize whole = image_size(*input, x);
    check_input("map_x", map_x);
    check_input("map_y", map_y);
    plan.locator = &warp_table.active().maps;
    plan.region = {0, 0, whole.width, whole.height};
    return make_warp_job(plan,
                         {{"input", ACL_SRC_0, *input}, {"map_x", ACL_SRC_1, *map_x}, {"map_y", ACL_SRC_2, *map_y}}, x,
                         output, image_size(*map_x, image_x_axis("map_x", *map_x)));
}

template <std::size_t Rows>
PointMatrix<Rows> from_columns(const AclMatrix& columns) {
    std::array<double, 3 * Rows> rows{};
    for (std::size_t k = 0; k < rows.size(); ++k) {
        rows[k] = columns[k % 3 * Rows + k / 3];
    }
    return PointMatrix<Rows>(rows);
}

} // namespace
} // namespace weft::detail

namespace weft {

using namespace detail;

Prepared WarpAffineKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const AclMatrix& matrix,
                                   InterpolationPolicy policy, BorderMode mode, double constant) {
    return prepare_warp(plan_for(policy, mode, constant), from_columns<2>(matrix), input, output);
}

Prepared WarpAffineKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const DirectedMatrix<2>& matrix,
                                   Interpolation interpolation, const WarpBorder& border) {
    return prepare_warp(plan_for(interpolation, border), matrix.to_input, input, output);
}

Prepared WarpPerspectiveKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const AclMatrix& matrix,
                                        InterpolationPolicy policy, BorderMode mode, double constant) {
    return prepare_warp(plan_for(policy, mode, constant), from_columns<3>(matrix), input, output);
}

Prepared WarpPerspectiveKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                        const DirectedMatrix<3>& matrix, Interpolation interpolation,
                                        const WarpBorder& border) {
    return prepare_warp(plan_for(interpolation, border), matrix.to_input, input, output);
}

Prepared RemapKernel::prepare(const ITensorInfo* input, const ITensorInfo* map_x, const ITensorInfo* map_y,
                              const ITensorInfo* output, InterpolationPolicy policy, BorderMode mode, double constant) {
    return prepare_remap(plan_for(policy, mode, constant), input, map_x, map_y, output);
}

Prepared RemapKernel::prepare(const ITensorInfo* input, const ITensorInfo* map_x, const ITensorInfo* map_y,
                              const ITensorInfo* output, Interpolation interpolation, const WarpBorder& border) {
    return prepare_remap(plan_for(interpolation, border), input, map_x, map_y, output);
}

} // namespace weft
