#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <stdexcept>
#include <string>
#include <string_view>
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

namespace detail {

// Messages are rare, so their code is kept out of line, where it is compiled once.
[[gnu::cold, gnu::noinline]] inline void append_text(std::string& text, std::string_view part) { text += part; }

template <class Number>
[[gnu::cold, gnu::noinline]] void append_number(std::string& text, Number number) {
    std::array<char, 32> digits{};
    append_text(text, {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

/// Appends text, a number, a list as "(3,2)", or anything with a `to_string`.
template <class Part>
void append(std::string& text, const Part& part) {
    if constexpr (std::convertible_to<const Part&, std::string_view>) {
        append_text(text, part);
    } else if constexpr (std::is_arithmetic_v<Part>) {
        append_number(text, part);
    } else if constexpr (requires { part.begin(); }) {
        append_text(text, "(");
        for (const auto& item : part) {
            append_text(text, text.back() == '(' ? "" : ",");
            append(text, item);
        }
        append_text(text, ")");
    } else {
        append_text(text, to_string(part));
    }
}

template <class... Parts>
[[gnu::cold]] std::string concatenate_text(const Parts&... parts) {
    std::string text;
    (append(text, parts), ...);
    return text;
}

template <class... Parts>
[[gnu::cold, gnu::noinline]] Status failure(const Parts&... parts) {
    return Status(ErrorCode::RUNTIME_ERROR, concatenate_text(parts...));
}

} // namespace detail
} // namespace weft
