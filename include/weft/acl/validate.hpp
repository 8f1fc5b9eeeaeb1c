#pragma once

#include <weft/acl/macros.hpp>
#include <weft/acl/types.hpp>

// The checks behind the macros of ACL's Validate.h. Each gives what is wrong, or null. A tensor may be its info.
namespace weft::detail::acl_checks {

constexpr const char* unless(bool holds, const char* problem) { return holds ? nullptr : problem; }

constexpr const char* none_null(const auto&... pointers) {
    return unless(((pointers != nullptr) && ...), "null among ");
}

inline const ITensorInfo& info_of(const ITensorInfo* info) { return *info; }
inline const ITensorInfo& info_of(const ITensor* tensor) { return *tensor->info(); }

/// Whether holds(info) for each.
const char* each(const char* problem, const auto& holds, const auto&... tensors) {
    const char* const null = none_null(tensors...);
    return null != nullptr ? null : unless((holds(info_of(tensors)) && ...), problem);
}

const char* alike(const char* problem, const auto& property, const auto& first, const auto&... others) {
    const auto is_like_first = [&](const ITensorInfo& info) {
        return (info.*property)() == (info_of(first).*property)();
    };
    return each(problem, is_like_first, first, others...);
}

const char* same_types(const auto&... tensors) {
    return alike("the types differ: ", &ITensorInfo::data_type, tensors...);
}
const char* same_layouts(const auto&... tensors) {
    return alike("the layouts differ: ", &ITensorInfo::data_layout, tensors...);
}

/// From an axis up.
const char* same_shapes(std::integral auto axis, const auto& model, const auto&... others) {
    const auto is_like_model = [&, from = std::min(static_cast<std::size_t>(axis), MAX_DIMS)](const ITensorInfo& info) {
        return std::equal(info.tensor_shape().begin() + from, info.tensor_shape().end(),
                          info_of(model).tensor_shape().begin() + from);
    };
    return each("the shapes differ: ", is_like_model, model, others...);
}

const char* same_shapes(const auto* model, const auto&... others) { return same_shapes(0, model, others...); }

/// It passes if the first is not quantised.
const char* same_quantization(const auto& first, const auto&... others) {
    const auto is_like_first = [&](const ITensorInfo& info) {
        const ITensorInfo& model = info_of(first);
        return !is_data_type_quantized(model.data_type()) ||
               (info.data_type() == model.data_type() && info.quantization_info() == model.quantization_info());
    };
    return each("the quantisations differ: ", is_like_first, first, others...);
}

const char* same_dimensions(const auto& first, const auto&... others) {
    return unless((std::ranges::equal(first, others) && ...), "the dimensions differ: ");
}

constexpr bool is_among(auto value, auto... allowed) { return ((value == allowed) || ...); }

const char* type_in(const auto& tensor, auto... types) {
    return each(
        "wanted, as tensor and types: ", [&](auto& info) { return is_among(info.data_type(), types...); }, tensor);
}

const char* element_in(const auto& tensor, std::size_t channels, auto... types) {
    const auto holds = [&](auto& info) {
        return info.num_channels() == channels && is_among(info.data_type(), types...);
    };
    return each("wanted, as tensor, channels and types: ", holds, tensor);
}

const char* layout_in(const auto& tensor, auto... layouts) {
    return each(
        "wanted, as tensor and layouts: ", [&](auto& info) { return is_among(info.data_layout(), layouts...); },
        tensor);
}

/// Of a tensor or a MultiImage.
const char* format_in(const auto& image, auto... formats) {
    return unless(image != nullptr && is_among(image->info()->format(), formats...), "wanted, as image and formats: ");
}

const char* channel_in(Channel channel, auto... allowed) {
    return unless(is_among(channel, allowed...), "wanted, as channel and choices: ");
}

inline const char* channel_of(Format format, Channel channel) {
    using enum Channel;
    const bool is_rgb = is_among(format, Format::RGB888, Format::RGBA8888);
    const bool is_yuv =
        is_among(format, Format::YUYV422, Format::UYVY422, Format::NV12, Format::NV21, Format::IYUV, Format::YUV444);
    return unless((is_rgb && is_among(channel, R, G, B)) || (format == Format::RGBA8888 && channel == A) ||
                      (is_yuv && channel == Y) || ((is_yuv || format == Format::UV88) && is_among(channel, U, V)),
                  "the format lacks the channel: ");
}

/// How many pixels share their chroma, along x and along y.
constexpr Size2D chroma_block(Format format) {
    const bool is_420 = is_among(format, Format::NV12, Format::NV21, Format::IYUV, Format::UV88);
    return {is_420 || is_among(format, Format::YUYV422, Format::UYVY422) ? 2U : 1U, is_420 ? 2U : 1U};
}

const char* even(Format format, const auto&... tensors) {
    const auto holds = [block = chroma_block(format)](const ITensorInfo& info) {
        return info.dimension(0) % block.x() == 0 && info.dimension(1) % block.y() == 0;
    };
    return each("the format needs even sizes: ", holds, tensors...);
}

const char* subsampled(Format format, TensorShape shape, const auto&... tensors) {
    shape.set(0, shape[0] / chroma_block(format).x()).set(1, shape[1] / chroma_block(format).y());
    return each(
        "wanted the shape of the chroma: ", [&](auto& info) { return info.tensor_shape() == shape; }, tensors...);
}

const char* two_axes(const auto& tensor) {
    return each("wanted two axes: ", [](auto& info) { return info.num_dimensions() == 2; }, tensor);
}

/// A user's kernel has code for these types only if it is compiled for their instructions.
const char* computable(DataType type, bool has_instructions, const auto& tensor) {
    return each(
        "this build has no arithmetic for the type: ",
        [&](auto& info) { return has_instructions || info.data_type() != type; }, tensor);
}

inline const char* configured(const IKernel* kernel) {
    return unless(kernel != nullptr && kernel->is_window_configured(), "the kernel is not configured: ");
}

inline const char* same_windows(const Window& a, const Window& b) { return unless(a == b, "the windows differ: "); }

inline const char* subwindow(const Window& whole, const Window& part) {
    return unless(whole.contains(part), "the window is not a part of the kernel's: ");
}

inline const char* collapsible(const Window& whole, const Window& part, std::size_t axis) {
    return unless(whole[axis].start() == 0 && part[axis].start() == 0 && part[axis].end() == whole[axis].end(),
                  "the window has only a part of the axis: ");
}

inline const char* window_below(const Window& window, std::size_t rank) {
    for (; rank < MAX_DIMS && window[rank].start() == 0 && window[rank].end() == window[rank].step(); ++rank) {
    }
    return unless(rank >= MAX_DIMS, "the window has too many axes: ");
}

inline const char* coordinates_below(const Coordinates& position, std::size_t rank) {
    return unless(
        std::all_of(position.begin() + std::min(rank, MAX_DIMS), position.end(), [](Index at) { return at == 0; }),
        "the coordinates have too many axes: ");
}

inline const char* subregion(const ValidRegion& parent, const ValidRegion& part) {
    bool is_inside = true;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        is_inside = is_inside && parent.start(axis) <= part.start(axis) && part.end(axis) <= parent.end(axis);
    }
    return unless(is_inside, "the box lies outside its parent: ");
}

inline const char* subtensor(const TensorShape& parent, const Coordinates& corner, const TensorShape& shape) {
    return subregion({{}, parent}, {corner, shape});
}

/// The models of a MultiHOG share their gradients and their normalisation.
const char* alike_models(const auto& models) {
    bool are_alike = models != nullptr && models->num_models() > 0;
    for (std::size_t k = 1; are_alike && k < models->num_models(); ++k) {
        const auto& first = *models->model(0)->info();
        const auto& other = *models->model(k)->info();
        const auto norm = first.normalization_type();
        are_alike = other.phase_type() == first.phase_type() && other.normalization_type() == norm &&
                    (norm != decltype(norm)::L2HYS_NORM || other.l2_hyst_threshold() == first.l2_hyst_threshold());
    }
    return unless(are_alike, "wanted models of one phase type and normalisation: ");
}

inline Status reported(const char* function, const char* problem, const char* arguments) {
    return problem == nullptr ? Status() : failure("in ", function, ": ", problem, arguments);
}

} // namespace weft::detail::acl_checks

#ifdef __ARM_FEATURE_FP16_VECTOR_ARITHMETIC
#define WEFT_ACL_HAS_F16 true
#else
#define WEFT_ACL_HAS_F16 false
#endif
#ifdef __ARM_FEATURE_BF16_VECTOR_ARITHMETIC
#define WEFT_ACL_HAS_BF16 true
#else
#define WEFT_ACL_HAS_BF16 false
#endif

#define WEFT_ACL_STATUS(check, ...) \
    ::weft::detail::acl_checks::reported(__func__, ::weft::detail::acl_checks::check(__VA_ARGS__), #__VA_ARGS__)
#define WEFT_ACL_THROW(...) WEFT_ACL_STATUS(__VA_ARGS__).throw_if_error()
#define WEFT_ACL_RETURN(...) ARM_COMPUTE_RETURN_ON_ERROR(WEFT_ACL_STATUS(__VA_ARGS__))

#define ARM_COMPUTE_ERROR_ON_NULLPTR(...) WEFT_ACL_THROW(none_null, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_MISMATCHING_SHAPES(...) WEFT_ACL_THROW(same_shapes, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_MISMATCHING_DIMENSIONS(...) WEFT_ACL_THROW(same_dimensions, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_MISMATCHING_DATA_TYPES(...) WEFT_ACL_THROW(same_types, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_MISMATCHING_DATA_LAYOUT(...) WEFT_ACL_THROW(same_layouts, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_MISMATCHING_QUANTIZATION_INFO(...) WEFT_ACL_THROW(same_quantization, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_DATA_TYPE_NOT_IN(...) WEFT_ACL_THROW(type_in, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_DATA_TYPE_CHANNEL_NOT_IN(...) WEFT_ACL_THROW(element_in, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_DATA_LAYOUT_NOT_IN(...) WEFT_ACL_THROW(layout_in, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_FORMAT_NOT_IN(...) WEFT_ACL_THROW(format_in, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_CHANNEL_NOT_IN(...) WEFT_ACL_THROW(channel_in, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_CHANNEL_NOT_IN_KNOWN_FORMAT(...) WEFT_ACL_THROW(channel_of, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_TENSORS_NOT_EVEN(...) WEFT_ACL_THROW(even, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_TENSORS_NOT_SUBSAMPLED(...) WEFT_ACL_THROW(subsampled, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_TENSOR_NOT_2D(...) WEFT_ACL_THROW(two_axes, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_CPU_F16_UNSUPPORTED(...) \
    WEFT_ACL_THROW(computable, ::weft::DataType::F16, WEFT_ACL_HAS_F16, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_CPU_BF16_UNSUPPORTED(...) \
    WEFT_ACL_THROW(computable, ::weft::DataType::BFLOAT16, WEFT_ACL_HAS_BF16, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_UNCONFIGURED_KERNEL(...) WEFT_ACL_THROW(configured, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_MISMATCHING_WINDOWS(...) WEFT_ACL_THROW(same_windows, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_INVALID_SUBWINDOW(...) WEFT_ACL_THROW(subwindow, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_WINDOW_NOT_COLLAPSABLE_AT_DIMENSION(...) WEFT_ACL_THROW(collapsible, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_WINDOW_DIMENSIONS_GTE(...) WEFT_ACL_THROW(window_below, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_COORDINATES_DIMENSIONS_GTE(...) WEFT_ACL_THROW(coordinates_below, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_INVALID_SUBTENSOR(...) WEFT_ACL_THROW(subtensor, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_INVALID_SUBTENSOR_VALID_REGION(...) WEFT_ACL_THROW(subregion, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_INVALID_MULTI_HOG(...) WEFT_ACL_THROW(alike_models, __VA_ARGS__)

#define ARM_COMPUTE_RETURN_ERROR_ON_NULLPTR(...) WEFT_ACL_RETURN(none_null, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_MISMATCHING_SHAPES(...) WEFT_ACL_RETURN(same_shapes, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_MISMATCHING_DIMENSIONS(...) WEFT_ACL_RETURN(same_dimensions, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_MISMATCHING_DATA_TYPES(...) WEFT_ACL_RETURN(same_types, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_MISMATCHING_DATA_LAYOUT(...) WEFT_ACL_RETURN(same_layouts, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_MISMATCHING_QUANTIZATION_INFO(...) WEFT_ACL_RETURN(same_quantization, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_DATA_TYPE_NOT_IN(...) WEFT_ACL_RETURN(type_in, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_DATA_TYPE_CHANNEL_NOT_IN(...) WEFT_ACL_RETURN(element_in, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_DATA_LAYOUT_NOT_IN(...) WEFT_ACL_RETURN(layout_in, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_CHANNEL_NOT_IN(...) WEFT_ACL_RETURN(channel_in, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_CHANNEL_NOT_IN_KNOWN_FORMAT(...) WEFT_ACL_RETURN(channel_of, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_TENSORS_NOT_EVEN(...) WEFT_ACL_RETURN(even, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_TENSORS_NOT_SUBSAMPLED(...) WEFT_ACL_RETURN(subsampled, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_TENSOR_NOT_2D(...) WEFT_ACL_RETURN(two_axes, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_CPU_F16_UNSUPPORTED(...) \
    WEFT_ACL_RETURN(computable, ::weft::DataType::F16, WEFT_ACL_HAS_F16, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_CPU_BF16_UNSUPPORTED(...) \
    WEFT_ACL_RETURN(computable, ::weft::DataType::BFLOAT16, WEFT_ACL_HAS_BF16, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_UNCONFIGURED_KERNEL(...) WEFT_ACL_RETURN(configured, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_MISMATCHING_WINDOWS(...) WEFT_ACL_RETURN(same_windows, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_INVALID_SUBWINDOW(...) WEFT_ACL_RETURN(subwindow, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_WINDOW_NOT_COLLAPSABLE_AT_DIMENSION(...) WEFT_ACL_RETURN(collapsible, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_WINDOW_DIMENSIONS_GTE(...) WEFT_ACL_RETURN(window_below, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_COORDINATES_DIMENSIONS_GTE(...) WEFT_ACL_RETURN(coordinates_below, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_INVALID_SUBTENSOR(...) WEFT_ACL_RETURN(subtensor, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_INVALID_SUBTENSOR_VALID_REGION(...) WEFT_ACL_RETURN(subregion, __VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_INVALID_MULTI_HOG(...) WEFT_ACL_RETURN(alike_models, __VA_ARGS__)
