#pragma once

#include "../runtime/refusals.hpp"

#include <weft/core/array.hpp>
#include <weft/core/fault.hpp>
#include <weft/core/permutation.hpp>
#include <weft/core/window.hpp>
#include <weft/runtime/pixel_value.hpp>
#include <weft/runtime/tensor_info.hpp>

// The checks that kernels share. Each throws Error, which the facade puts under the kernel's name.
namespace weft::detail {

// The engines see a tensor's six axes, and then one for the parts of an element.
inline constexpr std::size_t part_axis = MAX_DIMS;

inline void refuse_if(const Fault& fault) {
    if (fault) {
        refuse(fault);
    }
}

inline void refuse_unless(const Status& status) {
    if (!status) {
        refuse(status.error_description());
    }
}

/// With an extent of 1 for the parts.
TensorExtents shape_of(const ITensorInfo& info);

/// A tensor's layout, without an address. Axis k is its axis `axes[k]`.
TensorArray array_of(const ITensorInfo& info, const Permutation<MAX_DIMS>& axes = {}, Index parts = 1);

/// With all of so many parts.
TensorBox box_of(const Window& window, Index parts = 1);

/// The valid region as a window. Throws Error if it leaves the tensor.
Window valid_window(const char* name, const ITensorInfo& info);

std::string element_name(const ITensorInfo& info);

inline bool has_no_elements(const ITensorInfo& info) { return info.tensor_shape().total_size() == 0; }

/// Requires a tensor that has a shape and type, and that can be addressed within its buffer. It may have no elements.
const ITensorInfo& check_input(const char* name, const ITensorInfo* info);
/// The same, not read-only, and with no two elements in the same place.
void check_writable(const char* name, const ITensorInfo& info);

/// Requires a tensor of one of these types, with any channels.
const ITensorInfo& check_input_type(const ITensorInfo* input, const std::vector<DataType>& types);
void check_not_null(const char* name, const void* pointer);

void check_shape(const char* name, const ITensorInfo& info, const TensorShape& wanted);
/// Type and channels.
void check_element(const char* name, const ITensorInfo& info, DataType type, std::size_t channels);
/// Shape, type, channels and quantisation.
void check_alike(const char* name, const ITensorInfo& info, const ITensorInfo& wanted);

/// The position of an option's value among the names of its enumerators.
template <class Option>
int check_option(const char* name, Option value, std::initializer_list<const char*> enumerators) {
    const auto position = static_cast<int>(value);
    if (position < 0 || position >= std::ssize(enumerators)) {
        refuse(name, " is ", position, "; wanted one of ", enumerators);
    }
    return position;
}

/// An axis from -rank to rank - 1, as one from 0.
std::size_t check_axis(Index axis, std::size_t rank);

/// The axis of an image's x, which y follows: 1 for one-channel NHWC, else 0. Refuses a tensor of layout UNKNOWN whose
/// axis 0 could be either its channels or its width.
std::size_t image_x_axis(const char* name, const ITensorInfo& info);

/// Requires two axes and one channel, and returns the first axis.
std::size_t check_one_image(const ITensorInfo& input);

inline PixelValue element_for(const ITensorInfo& info, const PixelValue& value) {
    return value.as_element(info.data_type(), info.num_channels(), info.quantization_info());
}

/// That of an output of indices: U32 or S64 if it has one of those, and otherwise S32.
inline DataType index_type_of(const ITensorInfo* output) {
    const DataType given = output == nullptr ? DataType::UNKNOWN : output->data_type();
    return given == DataType::U32 || given == DataType::S64 ? given : DataType::S32;
}

/// Requires an output that has a type, for a kernel that cannot infer one.
const ITensorInfo& check_typed_output(const ITensorInfo* output);

/// The output as it will be once configured: of `shape`, with `like`'s element and quantisation. One with no shape
/// is filled in and another is checked. All of it is valid.
TensorInfo resolve_output(const ITensorInfo* output, const TensorShape& shape, const ITensorInfo& like,
                          const char* name = "output");

} // namespace weft::detail
