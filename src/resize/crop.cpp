#include "resize_job.hpp"

#include <weft/kernels/resize/crop.hpp>

#include <cmath>

namespace weft {

using namespace detail;

namespace {

constexpr std::size_t batch_axis = 3;

/// Gives box `number` of the tensors that follow the image.
using CropAt = std::function<Crop(std::span<const TensorArray> lists, Index number)>;

/// Lists have their channels in front, like every tensor of an image's job.
template <class T>
T entry_of(const TensorArray& list, Index x, Index y = 0) {
    T value;
    std::memcpy(&value, list.at({0, x, y}), sizeof(T));
    return value;
}

Parameter list_parameter(const char* name, int slot, const ITensorInfo* info, DataType type, const TensorShape& shape) {
    check_element(name, check_input(name, info), type, 1);
    check_shape(name, *info, shape);
    return {name, slot, *info};
}

std::vector<Parameter> acl_lists(const ITensorInfo* boxes, const ITensorInfo* images) {
    const std::size_t count = check_input("boxes", boxes).dimension(1);
    return {list_parameter("boxes", ACL_SRC_1, boxes, DataType::F32, TensorShape(4U, count)),
            list_parameter("images", ACL_SRC_2, images, DataType::S32, TensorShape(count))};
}

/// `corners` are y0, x0, y1 and x1.
Crop acl_crop(const std::array<float, 4>& corners, Index image, ImageSize size, Index number) {
    const auto pixel = [&](std::size_t k) {
        const volatile float scaled = corners[k] * static_cast<float>((k % 2 == 0 ? size.height : size.width) - 1);
        if (std::isnan(scaled) || std::abs(scaled) > static_cast<float>(longest_side)) {
            refuse("box ", number, " has a corner at ", corners[k], "; wanted one within 2^30 pixels of the image");
        }
        return static_cast<Index>(std::floor(scaled + 0.5F));
    };
    const auto [top, left, bottom, right] = std::array{pixel(0), pixel(1), pixel(2), pixel(3)};
    return {{std::min(left, right), std::min(top, bottom), std::abs(right - left) + 1, std::abs(bottom - top) + 1},
            image,
            right < left,
            bottom < top};
}

struct Cropping {
    ImageSize size;
    std::size_t count;
    Weighting weighting;
    Alignment alignment;
    float outside;
};

Parameter crops_output(const ResizeInput& image, const ITensorInfo* output, const Cropping& job) {
    check_not_null("output", output);
    TensorShape shape = image.info.tensor_shape();
    shape.set(image.x, static_cast<std::size_t>(job.size.width))
        .set(image.x + 1, static_cast<std::size_t>(job.size.height));
    shape.set(batch_axis, job.count);
    const DataType type = image.info.data_type();
    if (output->data_type() == type && image.entry->resize != nullptr) {
        element_at_level(type, job.outside);
        return {"output", ACL_DST, resolve_output(output, shape, image.info)};
    }
    if (is_data_type_quantized(type)) {
        refuse("output has type ", output->data_type(), "; wanted the input's ", type,
               ", as codes are not real values");
    }
    const TensorInfo floats(shape, image.info.num_channels(), DataType::F32, image.info.data_layout());
    return {"output", ACL_DST, resolve_output(output, shape, floats)};
}

Prepared prepare_crops(const ResizeInput& image, std::vector<Parameter> lists, const ITensorInfo* output,
                       const Cropping& job, const CropAt& crop_at) {
    refuse_if(check_size(job.size));
    const Parameter result = crops_output(image, output, job);
    const bool keeps_type = result.info.data_type() == image.info.data_type();
    const Resizer<engine_rank> resizer{keeps_type ? image.entry->resize : image.entry->to_floats,
                                       &library_copy_engine(), 1, size_of(result.info.data_type())};
    ResizePlan model = image.plan_to(job.size, result.info, Weighting::nearest);
    model.constant = job.outside;
    const auto build = [=, box_axis = batch_axis + 1 - image.x](TensorGraph& graph, TensorGraph::Values inputs) {
        std::array<TensorArray, 2> arrays;
        std::ranges::transform(inputs.subspan(1), arrays.begin(), &TensorNode::array);
        const Crop typical{{0, 0, job.size.width, job.size.height}};
        resizer.add_crops(graph, inputs[0], model, {job.weighting, job.alignment}, box_axis,
                          static_cast<Index>(job.count),
                          [&](Index number) { return graph.has_fixed_scratch ? typical : crop_at(arrays, number); });
    };
    lists.insert(lists.begin(), {result, {"input", ACL_SRC_0, image.info}});
    std::vector<std::size_t> x_axes{image.x, image.x};
    x_axes.resize(lists.size());
    return make_graph_job(std::move(lists), x_axes, {.first_split_axis = batch_axis, .effort = 3}, build);
}

ResizeInput check_one_crop(const ITensorInfo* input, const ITensorInfo* boxes, const ITensorInfo* images,
                           const ITensorInfo* output, std::uint32_t box) {
    const ResizeInput image(input, resize_table.active().entries);
    if (const std::size_t count = acl_lists(boxes, images)[0].info.dimension(1); box >= count) {
        refuse("box is ", box, "; wanted one below ", count);
    }
    if (check_not_null("output", output); output->data_type() != DataType::UNKNOWN) {
        check_element("output", *output, DataType::F32, input->num_channels());
    }
    return image;
}

} // namespace

Prepared CropResizeKernel::prepare(const ITensorInfo* input, const ITensorInfo* boxes, const ITensorInfo* output,
                                   Interpolation interpolation, float outside) {
    const ResizeInput image(input, resize_table.active().entries);
    refuse_if(check_sampling(interpolation, Alignment::centres));
    const bool names_images = check_input("boxes", boxes).dimension(0) == 5;
    const std::size_t count = boxes->dimension(1);
    const Parameter list =
        list_parameter("boxes", ACL_SRC_1, boxes, DataType::S32, TensorShape(names_images ? 5U : 4U, count));
    if (!names_images && input->dimension(batch_axis) != 1) {
        refuse("input is a batch of ", input->dimension(batch_axis),
               "; wanted one image, or boxes of 5 that name theirs");
    }
    const auto crop_at = [names_images](std::span<const TensorArray> lists, Index number) {
        const auto at = [&](Index k) { return Index{entry_of<std::int32_t>(lists[0], k, number)}; };
        return Crop{{at(0), at(1), at(2), at(3)}, names_images ? at(4) : 0};
    };
    return prepare_crops(
        image, {list}, output,
        {image.size_of_output(output), count, static_cast<Weighting>(interpolation), Alignment::centres, outside},
        crop_at);
}

Prepared CropResizeKernel::prepare(const ITensorInfo* input, const ITensorInfo* boxes, const ITensorInfo* images,
                                   const ITensorInfo* output, Coordinates2D size, InterpolationPolicy policy,
                                   float outside) {
    const ResizeInput image(input, resize_table.active().entries);
    const std::vector<Parameter> all = acl_lists(boxes, images);
    const auto crop_at = [whole = image.size](std::span<const TensorArray> lists, Index number) {
        const auto corner = [&](Index k) { return entry_of<float>(lists[0], k, number); };
        return acl_crop({corner(0), corner(1), corner(2), corner(3)}, entry_of<std::int32_t>(lists[1], number), whole,
                        number);
    };
    return prepare_crops(image, all, output,
                         {{size.x, size.y}, boxes->dimension(1), weighting_of(policy), Alignment::top_left, outside},
                         crop_at);
}

Status CropKernel::validate(const ITensorInfo* input, const ITensorInfo* boxes, const ITensorInfo* images,
                            const ITensorInfo* output, std::uint32_t box, float /*outside*/) try {
    check_one_crop(input, boxes, images, output, box);
    return {};
} catch (const Error& refusal) {
    return failure(kernel_name, ": ", refusal.what());
}

void CropKernel::configure(const ITensor* input, const ITensor* boxes, const ITensor* images, ITensor* output,
                           std::uint32_t box, float outside) {
    const auto info = Role<Input>::describe;
    validate(info(input), info(boxes), info(images), info(output), box, outside).throw_if_error();
    inputs_ = {input, boxes, images};
    output_ = output;
    box_ = box;
    outside_ = outside;
}

void CropKernel::configure_output_shape() try {
    if (output_ == nullptr) {
        refuse("the kernel is not configured; wanted configure() first");
    }
    const auto [input, boxes, images] = inputs_;
    const ResizeInput image = check_one_crop(input->info(), boxes->info(), images->info(), output_->info(), box_);
    const std::vector<Parameter> lists = acl_lists(boxes->info(), images->info());
    std::array<float, 4> corners{};
    for (Index k = 0; float& corner : corners) {
        std::memcpy(&corner, locate(lists[0], *boxes).at({k++, box_}), sizeof(corner));
    }
    std::int32_t number = 0;
    std::memcpy(&number, locate(lists[1], *images).at({box_}), sizeof(number));
    const Crop crop = acl_crop(corners, number, image.size, box_);
    refuse_if(check_crop(crop, box_, static_cast<Index>(image.info.dimension(batch_axis))));

    // An output that may still change takes each new box's shape.
    TensorInfo shapeless;
    const bool may_change = output_->info()->is_resizable();
    const Prepared job =
        prepare_crops(image, {}, may_change ? &shapeless : output_->info(),
                      {crop.region.size(), 1, Weighting::nearest, Alignment::top_left, outside_},
                      [crop](std::span<const TensorArray> /*lists*/, Index /*number*/) { return crop; });
    if (may_change && output_->info()->tensor_shape().is_set()) {
        output_->info()->set_tensor_shape(job->parameters()[0].info.tensor_shape());
    }
    ITensorPack pack;
    pack.add_tensor(ACL_SRC_0, input);
    pack.add_tensor(ACL_DST, output_);
    adopt(job, {output_->info()}, &pack);
} catch (const Error& refusal) {
    refuse(kernel_name, ": ", refusal.what());
}

} // namespace weft
