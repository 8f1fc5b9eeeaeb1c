#pragma once

#include <weft/runtime/kernel.hpp>

#include <cstdio>

// Arm Compute Library's error macros.
namespace weft::detail {

template <class... Ignored>
constexpr void ignore(const Ignored&... /*values*/) {}

template <class... Pointers>
constexpr bool any_null(const Pointers&... pointers) {
    return ((pointers == nullptr) || ...);
}

inline const ITensorInfo& described_by(const ITensorInfo* info) { return *info; }
inline const ITensorInfo& described_by(const ITensor* tensor) { return *tensor->info(); }

template <class First, class... Others>
bool shapes_differ(const First& first, const Others&... others) {
    return ((described_by(others).tensor_shape() != described_by(first).tensor_shape()) || ...);
}

template <class First, class... Others>
bool types_differ(const First& first, const Others&... others) {
    return ((described_by(others).data_type() != described_by(first).data_type()) || ...);
}

template <class Described, class... Types>
bool has_other_type(const Described& tensor, Types... types) {
    return ((described_by(tensor).data_type() != types) && ...);
}

template <class Described, class... Types>
bool has_other_element(const Described& tensor, std::size_t channels, Types... types) {
    return described_by(tensor).num_channels() != channels || has_other_type(tensor, types...);
}

/// Of a tensor or a MultiImage.
template <class Image, class... Formats>
bool has_other_format(const Image& image, Formats... formats) {
    return ((image->info()->format() != formats) && ...);
}

template <class... Values>
std::string printed(const char* format, Values... values) {
    std::array<char, 512> text{};
    std::snprintf(text.data(), text.size(), format, values...);
    return text.data();
}

} // namespace weft::detail

// Unlike ACL's, these check in every build type.
#define ARM_COMPUTE_UNUSED(...) ::weft::detail::ignore(__VA_ARGS__)
#define ARM_COMPUTE_ERROR(message) throw ::weft::Error(::weft::detail::concatenate_text("in ", __func__, ": ", message))
#define ARM_COMPUTE_ERROR_ON_MSG(condition, message) ((condition) ? ARM_COMPUTE_ERROR(message) : void())
#define ARM_COMPUTE_ERROR_ON(condition) ARM_COMPUTE_ERROR_ON_MSG(condition, #condition)
#define ARM_COMPUTE_ERROR_ON_NULLPTR(...) \
    ARM_COMPUTE_ERROR_ON_MSG(::weft::detail::any_null(__VA_ARGS__), "null among " #__VA_ARGS__)
#define ARM_COMPUTE_ERROR_THROW_ON(status) (status).throw_if_error()
#define ARM_COMPUTE_ERROR_ON_UNCONFIGURED_KERNEL(kernel) \
    ARM_COMPUTE_ERROR_ON_MSG(!(kernel)->is_window_configured(), "the kernel is not configured")
#define ARM_COMPUTE_ERROR_ON_INVALID_SUBWINDOW(whole, part) \
    ARM_COMPUTE_ERROR_ON_MSG(!(whole).contains(part), "the window is not a part of the kernel's")
#define ARM_COMPUTE_RETURN_ERROR_ON_MSG(condition, message) \
    do { \
        if (condition) { \
            return ::weft::detail::failure("in ", __func__, ": ", message); \
        } \
    } while (false)
#define ARM_COMPUTE_RETURN_ERROR_ON(condition) ARM_COMPUTE_RETURN_ERROR_ON_MSG(condition, #condition)
#define ARM_COMPUTE_RETURN_ON_ERROR(status) \
    do { \
        if (::weft::Status weft_status = (status); !weft_status) { \
            return weft_status; \
        } \
    } while (false)
#define ARM_COMPUTE_ERROR_VAR(...) ARM_COMPUTE_ERROR(::weft::detail::printed(__VA_ARGS__))
#define ARM_COMPUTE_ERROR_ON_MSG_VAR(condition, ...) \
    ARM_COMPUTE_ERROR_ON_MSG(condition, ::weft::detail::printed(__VA_ARGS__))
#define ARM_COMPUTE_EXIT_ON_MSG(condition, message) ARM_COMPUTE_ERROR_ON_MSG(condition, message)
#define ARM_COMPUTE_EXIT_ON_MSG_VAR(condition, ...) ARM_COMPUTE_ERROR_ON_MSG_VAR(condition, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_FORMAT_NOT_IN(...) \
    ARM_COMPUTE_ERROR_ON_MSG(::weft::detail::has_other_format(__VA_ARGS__), \
                             "wanted, as image and formats: " #__VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_DATA_TYPE_NOT_IN(...) \
    ARM_COMPUTE_ERROR_ON_MSG(::weft::detail::has_other_type(__VA_ARGS__), "wanted, as tensor and " \
                                                                          "types: " #__VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_DATA_TYPE_NOT_IN(...) \
    ARM_COMPUTE_RETURN_ERROR_ON_MSG(::weft::detail::has_other_type(__VA_ARGS__), \
                                    "wanted, as tensor and types: " #__VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_MISMATCHING_WINDOWS(a, b) \
    ARM_COMPUTE_ERROR_ON_MSG((a) != (b), "the windows differ: " #a ", " #b)
#define ARM_COMPUTE_RETURN_ERROR_ON_NULLPTR(...) \
    ARM_COMPUTE_RETURN_ERROR_ON_MSG(::weft::detail::any_null(__VA_ARGS__), "null among " #__VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_MISMATCHING_SHAPES(...) \
    ARM_COMPUTE_ERROR_ON_MSG(::weft::detail::shapes_differ(__VA_ARGS__), "the shapes differ: " #__VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_MISMATCHING_DATA_TYPES(...) \
    ARM_COMPUTE_ERROR_ON_MSG(::weft::detail::types_differ(__VA_ARGS__), "the types differ: " #__VA_ARGS__)
#define ARM_COMPUTE_ERROR_ON_DATA_TYPE_CHANNEL_NOT_IN(...) \
    ARM_COMPUTE_ERROR_ON_MSG(::weft::detail::has_other_element(__VA_ARGS__), \
                             "wanted, as tensor, channels and types: " #__VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_MISMATCHING_SHAPES(...) \
    ARM_COMPUTE_RETURN_ERROR_ON_MSG(::weft::detail::shapes_differ(__VA_ARGS__), "the shapes differ: " #__VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_MISMATCHING_DATA_TYPES(...) \
    ARM_COMPUTE_RETURN_ERROR_ON_MSG(::weft::detail::types_differ(__VA_ARGS__), "the types differ: " #__VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_DATA_TYPE_CHANNEL_NOT_IN(...) \
    ARM_COMPUTE_RETURN_ERROR_ON_MSG(::weft::detail::has_other_element(__VA_ARGS__), \
                                    "wanted, as tensor, channels and types: " #__VA_ARGS__)
