#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

// How values become text, in messages and on streams.
namespace weft {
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
    } else if constexpr (requires { part.stated(); }) {
        append(text, part.stated());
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

/// A number would pass for a WindowDimension.
template <class T>
concept HasText = !std::convertible_to<T, std::int64_t> && requires(const T& value) {
    { to_string(value) } -> std::same_as<std::string>;
};

} // namespace detail

/// Prints what `to_string` gives: shapes, strides, windows, types, views, infos and Status.
/// It is as general as can be, so that another type's own operator wins.
template <class Char, class Traits, detail::HasText T>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream, const T& value) {
    return stream << to_string(value).c_str();
}

} // namespace weft
