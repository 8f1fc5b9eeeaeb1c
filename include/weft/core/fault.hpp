#pragma once

#include <weft/core/data_type.hpp>
#include <weft/core/index.hpp>
#include <weft/core/status.hpp>

#include <bit>

namespace weft::detail {

/// What was wrong with an operation's arguments. Operations return views and expressions, so it travels with those.
struct Fault {
    /// Null if nothing was. Each {} stands for the next number, {type} for it as a DataType, and {real} for what `real`
    /// made.
    const char* message = nullptr;
    std::array<Index, 3> numbers{};

    constexpr explicit operator bool() const { return message != nullptr; }
};

constexpr Index real(double number) { return std::bit_cast<Index>(number); }

/// `message` takes the number of a value that is no enumerator.
template <class Choice>
constexpr Fault check_choice(Choice choice, Choice last, const char* message) {
    return choice < Choice{} || choice > last ? Fault{message, {static_cast<Index>(choice)}} : Fault{};
}

[[gnu::cold]] inline std::string to_string(const Fault& fault) {
    std::string text;
    std::string_view rest = fault.message;
    for (const Index number : fault.numbers) {
        if (const std::size_t place = rest.find('{'); place != std::string_view::npos) {
            append_text(text, rest.substr(0, place));
            switch (rest[place + 1]) {
            case 't': append_text(text, facts_of(static_cast<DataType>(number)).name); break;
            case 'r': append_number(text, std::bit_cast<double>(number)); break;
            default: append_number(text, number);
            }
            rest.remove_prefix(rest.find('}', place) + 1);
        }
    }
    return text.append(rest);
}

} // namespace weft::detail
