#include "checks.hpp"

#include <weft/core/overlap.hpp>

namespace weft::detail {
namespace {

void require(const char* name, const Status& status) {
    if (!status) {
        refuse(name, " ", status.error_description());
    }
}

/// Without the trailing axes of 1, for messages.
TensorArray stated_array(const ITensorInfo& info) {
    TensorArray array = array_of(info);
    while (array.rank > 1 && array.extents[array.rank - 1] == 1) {
        --array.rank;
    }
    return array;
}

/// Whether it is dense and within its buffer, which needs no other check of its layout.
bool is_plain(const ITensorInfo& info) {
    auto bytes = static_cast<Index>(info.element_size());
    for (std::size_t axis = 0; axis < info.num_dimensions(); ++axis) {
        if (saturating_index(info.strides_in_bytes()[axis]) != bytes && info.dimension(axis) != 1) {
            return false;
        }
        bytes = saturating_product(bytes, saturating_index(info.dimension(axis)));
    }
    return info.offset_first_element_in_bytes() == 0 &&
           bytes == saturating_index(info.tensor_shape().total_size() * info.element_size()) &&
           bytes <= std::min(saturating_index(info.total_size()), largest_array);
}

std::string quantization_name(const QuantizationInfo& quantization) {
    return concatenate_text("scale ", quantization.scale(), " and offset ", quantization.uniform().offset);
}

} // namespace

TensorExtents shape_of(const ITensorInfo& info) { return array_of(info).extents; }

TensorArray array_of(const ITensorInfo& info, const Permutation<MAX_DIMS>& axes, Index parts) {
    TensorArray array{.element_size = saturating_index(info.element_size()) / parts,
                      .alignment = saturating_index(data_size_from_type(info.data_type()))};
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        array.extents[axis] = saturating_index(info.dimension(axes[axis]));
        array.strides[axis] = saturating_index(info.strides_in_bytes()[axes[axis]]);
    }
    array.extents[part_axis] = parts;
    array.strides[part_axis] = array.element_size;
    return array;
}

TensorBox box_of(const Window& window, Index parts) {
    TensorBox box;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        box.start[axis] = window[axis].start();
        box.end[axis] = window[axis].end();
    }
    box.end[part_axis] = parts;
    return box;
}

Window valid_window(const char* name, const ITensorInfo& info) {
    const ValidRegion& valid = info.valid_region();
    Window window;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        window.set(axis, {valid.start(axis), saturating_sum(valid.start(axis), saturating_index(valid.shape[axis]))});
    }
    if (!whole_window(info).contains(window)) {
        refuse(name, " has the valid region ", window, "; wanted one inside its shape ", info.tensor_shape());
    }
    return window;
}

std::string element_name(const ITensorInfo& info) { return element_name(info.data_type(), info.num_channels()); }

const ITensorInfo& check_input(const char* name, const ITensorInfo* info) {
    if (info == nullptr) {
        refuse(name, " is null; wanted a tensor");
    }
    if (!info->tensor_shape().is_set() || info->element_size() == 0) {
        refuse(name, " has shape ", info->tensor_shape(), " and type ", element_name(*info),
               "; wanted a tensor that has both");
    }
    if (!info->is_inside_parent()) {
        refuse(name, " has shape ", info->tensor_shape(), "; wanted a SubTensor that still lies inside its parent");
    }
    if (is_plain(*info) || has_no_elements(*info)) {
        return *info;
    }
    const Strides& strides = info->strides_in_bytes();
    for (std::size_t axis = strides.num_dimensions(); axis < MAX_DIMS; ++axis) {
        if (info->dimension(axis) > 1 && strides[axis] == 0) {
            refuse(name, " has byte strides ", strides, "; wanted one for axis ", axis, " too, whose size is ",
                   info->dimension(axis));
        }
    }
    const TensorArray array = stated_array(*info);
    require(name, check_geometry(array));
    const Index offset = saturating_index(info->offset_first_element_in_bytes());
    const Index end = saturating_sum(offset, byte_range(array).end);
    if (end > std::min(saturating_index(info->total_size()), largest_array)) {
        refuse(name, " has shape ", array.stated_extents(), " and byte strides ", array.stated_strides(),
               " from offset ", offset, ", so it ends at byte ", end, "; wanted it within its total size of ",
               info->total_size());
    }
    return *info;
}

void check_writable(const char* name, const ITensorInfo& info) {
    check_input(name, &info);
    if (info.is_read_only()) {
        refuse(name, " is read-only; wanted a tensor over writable memory");
    }
    if (!is_plain(info) && !has_no_elements(info)) {
        require(name, check_no_self_overlap(stated_array(info)));
    }
}

const ITensorInfo& check_input_type(const ITensorInfo* input, const std::vector<DataType>& types) {
    if (std::ranges::find(types, check_input("input", input).data_type()) == types.end()) {
        refuse("input has type ", input->data_type(), "; wanted one of ", types);
    }
    return *input;
}

void check_not_null(const char* name, const void* pointer) {
    if (pointer == nullptr) {
        refuse(name, " is null; wanted an address");
    }
}

void check_shape(const char* name, const ITensorInfo& info, const TensorShape& wanted) {
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        if (info.dimension(axis) != wanted[axis]) {
            refuse(name, " has shape ", info.tensor_shape(), "; wanted ", wanted);
        }
    }
}

void check_element(const char* name, const ITensorInfo& info, DataType type, std::size_t channels) {
    if (info.data_type() != type || info.num_channels() != channels) {
        refuse(name, " has type ", element_name(info), "; wanted ", element_name(type, channels));
    }
}

void check_alike(const char* name, const ITensorInfo& info, const ITensorInfo& wanted) {
    check_shape(name, info, wanted.tensor_shape());
    check_element(name, info, wanted.data_type(), wanted.num_channels());
    if (is_data_type_quantized(info.data_type()) && info.quantization_info() != wanted.quantization_info()) {
        refuse(name, " has ", quantization_name(info.quantization_info()), "; wanted ",
               quantization_name(wanted.quantization_info()));
    }
}

std::size_t check_axis(Index axis, std::size_t rank) {
    const auto count = static_cast<Index>(rank);
    if (axis < -count || axis >= count) {
        refuse("axis is ", axis, "; wanted ", -count, " to ", count - 1, ", for a rank of ", rank);
    }
    return static_cast<std::size_t>(axis < 0 ? axis + count : axis);
}

std::size_t image_x_axis(const char* name, const ITensorInfo& info) {
    if (info.num_channels() != 1) {
        return 0;
    }
    if (info.data_layout() == DataLayout::UNKNOWN && info.tensor_shape().rank() >= 3 && info.dimension(0) <= 4) {
        refuse(name, " has shape ", info.tensor_shape(),
               " and layout UNKNOWN, so axis 0 may be its channels or its width; wanted a layout, named by "
               "tensor_of(x, DataLayout::NHWC) or NCHW, or by set_data_layout");
    }
    return info.data_layout() == DataLayout::NHWC ? 1 : 0;
}

const ITensorInfo& check_typed_output(const ITensorInfo* output) {
    if (output == nullptr || output->data_type() == DataType::UNKNOWN) {
        refuse("output ", output == nullptr ? "is null" : "has type UNKNOWN", "; wanted a tensor that has its type");
    }
    return *output;
}

TensorInfo resolve_output(const ITensorInfo* output, const TensorShape& shape, const ITensorInfo& like,
                          const char* name) {
    if (output == nullptr) {
        refuse(name, " is null; wanted a tensor");
    }
    TensorInfo wanted(shape, like.num_channels(), like.data_type(), like.quantization_info());
    wanted.set_format(like.format()).set_data_layout(like.data_layout());
    TensorInfo resolved(*output);
    if (auto_init_if_empty(resolved, wanted) && !output->is_resizable()) {
        refuse(name, " is frozen but has no shape; wanted it described first, or configured before it is imported");
    }
    // The copy knows of neither.
    if (!output->is_inside_parent() || output->is_read_only()) {
        check_writable(name, *output);
    }
    check_alike(name, resolved, wanted);
    check_writable(name, resolved);
    resolved.set_valid_region({{}, resolved.tensor_shape()});
    return resolved;
}

std::size_t check_one_image(const ITensorInfo& input) {
    const std::size_t x = image_x_axis("input", input);
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        if (input.num_channels() > 1 || (axis != x && axis != x + 1 && input.dimension(axis) != 1)) {
            refuse("input has shape ", input.tensor_shape(), " and type ", element_name(input),
                   "; wanted two axes and one channel, in which pixels have places");
        }
    }
    return x;
}

} // namespace weft::detail
