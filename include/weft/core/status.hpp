#pragma once

#include <weft/core/text.hpp>

#include <stdexcept>
#include <utility>

namespace weft {

enum class ErrorCode { OK, RUNTIME_ERROR, UNSUPPORTED_EXTENSION_USE };

/// What the facade throws. The typed layer returns a Status instead.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Success, or what went wrong. Success allocates nothing.
class Status {
public:
    Status() = default;
    explicit Status(ErrorCode code, std::string description = {}) : code_(code), description_(std::move(description)) {}

    /// True on success.
    explicit operator bool() const noexcept { return code_ == ErrorCode::OK; }
    ErrorCode error_code() const noexcept { return code_; }
    /// One line that names the operation, the argument, what was given and what was wanted.
    const std::string& error_description() const noexcept { return description_; }

#ifdef __cpp_exceptions
    /// Throws Error with the description, unless this is success.
    void throw_if_error() const {
        if (code_ != ErrorCode::OK) {
            throw Error(description_);
        }
    }
#endif

private:
    ErrorCode code_ = ErrorCode::OK;
    std::string description_;
};

/// "OK", or the description.
inline std::string to_string(const Status& status) {
    if (status) {
        return "OK";
    }
    return status.error_description().empty() ? "an error without a description" : status.error_description();
}

namespace detail {

template <class... Parts>
[[gnu::cold, gnu::noinline]] Status failure(const Parts&... parts) {
    return Status(ErrorCode::RUNTIME_ERROR, concatenate_text(parts...));
}

#ifdef __cpp_exceptions
template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void refuse(const Parts&... parts) {
    throw Error(concatenate_text(parts...));
}
#endif

} // namespace detail
} // namespace weft
