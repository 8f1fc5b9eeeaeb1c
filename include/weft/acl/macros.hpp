#pragma once

#include <weft/core/status.hpp>

#include <array>
#include <cstdio>

// The macros of Arm Compute Library's Error.h. Unlike ACL's, they check in every build type.
namespace weft::detail {

template <class... Ignored>
constexpr void ignore(const Ignored&... /*values*/) {}

template <class... Values>
std::string printed(const char* format, Values... values) {
    if constexpr (sizeof...(Values) == 0) {
        return format;
    } else {
        std::array<char, 512> text{};
        std::snprintf(text.data(), text.size(), format, values...);
        return text.data();
    }
}

} // namespace weft::detail

namespace arm_compute {

inline weft::Status create_error(weft::ErrorCode code, std::string message) {
    return weft::Status(code, std::move(message));
}

inline weft::Status create_error_msg(weft::ErrorCode code, const char* function, const char* file, int line,
                                     const std::string& message) {
    return create_error(code, weft::detail::concatenate_text("in ", function, " ", file, ":", line, ": ", message));
}

[[noreturn]] inline void throw_error(const weft::Status& status) { throw weft::Error(to_string(status)); }

} // namespace arm_compute

#define ARM_COMPUTE_UNUSED(...) ::weft::detail::ignore(__VA_ARGS__)

#define ARM_COMPUTE_CREATE_ERROR(code, message) \
    ::weft::Status(code, ::weft::detail::concatenate_text("in ", __func__, ": ", message))
#define ARM_COMPUTE_CREATE_ERROR_LOC(code, function, file, line, message) \
    ::arm_compute::create_error_msg(code, function, file, line, message)
#define ARM_COMPUTE_CREATE_ERROR_LOC_VAR(code, function, file, line, ...) \
    ARM_COMPUTE_CREATE_ERROR_LOC(code, function, file, line, ::weft::detail::printed(__VA_ARGS__))

#define ARM_COMPUTE_THROW(exception) throw(exception)
#define ARM_COMPUTE_THROW_ON_ERROR(status) (status).throw_if_error()
#define ARM_COMPUTE_ERROR_THROW_ON(status) (status).throw_if_error()
#define ARM_COMPUTE_ERROR(message) throw ::weft::Error(::weft::detail::concatenate_text("in ", __func__, ": ", message))
#define ARM_COMPUTE_ERROR_VAR(...) ARM_COMPUTE_ERROR(::weft::detail::printed(__VA_ARGS__))
#define ARM_COMPUTE_ERROR_LOC(function, file, line, message) \
    ::arm_compute::throw_error( \
        ARM_COMPUTE_CREATE_ERROR_LOC(::weft::ErrorCode::RUNTIME_ERROR, function, file, line, message))
#define ARM_COMPUTE_ERROR_LOC_VAR(function, file, line, ...) \
    ARM_COMPUTE_ERROR_LOC(function, file, line, ::weft::detail::printed(__VA_ARGS__))
#define ARM_COMPUTE_THROW_ERROR(...) ARM_COMPUTE_ERROR_LOC(__VA_ARGS__)
#define ARM_COMPUTE_THROW_ERROR_VAR(...) ARM_COMPUTE_ERROR_LOC_VAR(__VA_ARGS__)

#define ARM_COMPUTE_ERROR_ON_MSG(condition, message) ((condition) ? ARM_COMPUTE_ERROR(message) : void())
#define ARM_COMPUTE_ERROR_ON(condition) ARM_COMPUTE_ERROR_ON_MSG(condition, #condition)
#define ARM_COMPUTE_ERROR_ON_MSG_VAR(condition, ...) \
    ARM_COMPUTE_ERROR_ON_MSG(condition, ::weft::detail::printed(__VA_ARGS__))
#define ARM_COMPUTE_ERROR_ON_LOC_MSG(condition, ...) ((condition) ? ARM_COMPUTE_ERROR_LOC_VAR(__VA_ARGS__) : void())
#define ARM_COMPUTE_ERROR_ON_LOC(condition, function, file, line) \
    ARM_COMPUTE_ERROR_ON_LOC_MSG(condition, function, file, line, #condition)
#define ARM_COMPUTE_EXIT_ON_MSG(condition, message) ARM_COMPUTE_ERROR_ON_MSG(condition, message)
#define ARM_COMPUTE_EXIT_ON_MSG_VAR(condition, ...) ARM_COMPUTE_ERROR_ON_MSG_VAR(condition, __VA_ARGS__)
#define ARM_COMPUTE_CONST_ON_ERROR(condition, value, message) \
    ((condition) ? throw ::std::logic_error(message) : (value))

#define ARM_COMPUTE_RETURN_ON_ERROR(status) \
    do { \
        if (::weft::Status weft_status = (status); !weft_status) { \
            return weft_status; \
        } \
    } while (false)
#define ARM_COMPUTE_RETURN_ERROR_ON_MSG(condition, message) \
    do { \
        if (condition) { \
            return ::weft::detail::failure("in ", __func__, ": ", message); \
        } \
    } while (false)
#define ARM_COMPUTE_RETURN_ERROR_ON(condition) ARM_COMPUTE_RETURN_ERROR_ON_MSG(condition, #condition)
#define ARM_COMPUTE_RETURN_ERROR_ON_MSG_VAR(condition, ...) \
    ARM_COMPUTE_RETURN_ERROR_ON_MSG(condition, ::weft::detail::printed(__VA_ARGS__))
#define ARM_COMPUTE_RETURN_ERROR_MSG(...) \
    return ::weft::detail::failure("in ", __func__, ": ", ::weft::detail::printed(__VA_ARGS__))
#define ARM_COMPUTE_RETURN_ERROR_ON_LOC_MSG_VAR(condition, ...) \
    ARM_COMPUTE_RETURN_ON_ERROR((condition) \
                                    ? ARM_COMPUTE_CREATE_ERROR_LOC_VAR(::weft::ErrorCode::RUNTIME_ERROR, __VA_ARGS__) \
                                    : ::weft::Status())
#define ARM_COMPUTE_RETURN_ERROR_ON_LOC_MSG(...) ARM_COMPUTE_RETURN_ERROR_ON_LOC_MSG_VAR(__VA_ARGS__)
#define ARM_COMPUTE_RETURN_ERROR_ON_LOC(condition, function, file, line) \
    ARM_COMPUTE_RETURN_ERROR_ON_LOC_MSG(condition, function, file, line, #condition)
