#pragma once

#include <weft/core/element.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft {

/// An element type known at run time. QS8 and QS16 are fixed-point numbers, which weft only moves.
enum class DataType {
    UNKNOWN,
    U8,
    S8,
    QSYMM8,
    QASYMM8,
    QASYMM8_SIGNED,
    QSYMM8_PER_CHANNEL,
    U16,
    S16,
    QSYMM16,
    QASYMM16,
    U32,
    S32,
    U64,
    S64,
    BFLOAT16,
    F16,
    F32,
    F64,
    SIZET,
    QS8,
    QS16,
};

namespace detail {

struct DataTypeFacts {
    const char* name;
    std::size_t size;
    bool quantized = false;
};

constexpr DataTypeFacts facts_of(DataType type) {
    switch (type) {
    case DataType::U8: return {"U8", 1};
    case DataType::S8: return {"S8", 1};
    case DataType::QSYMM8: return {"QSYMM8", 1, true};
    case DataType::QASYMM8: return {"QASYMM8", 1, true};
    case DataType::QASYMM8_SIGNED: return {"QASYMM8_SIGNED", 1, true};
    case DataType::QSYMM8_PER_CHANNEL: return {"QSYMM8_PER_CHANNEL", 1, true};
    case DataType::U16: return {"U16", 2};
    case DataType::S16: return {"S16", 2};
    case DataType::QSYMM16: return {"QSYMM16", 2, true};
    case DataType::QASYMM16: return {"QASYMM16", 2, true};
    case DataType::U32: return {"U32", 4};
    case DataType::S32: return {"S32", 4};
    case DataType::U64: return {"U64", 8};
    case DataType::S64: return {"S64", 8};
    case DataType::BFLOAT16: return {"BFLOAT16", 2};
    case DataType::F16: return {"F16", 2};
    case DataType::F32: return {"F32", 4};
    case DataType::F64: return {"F64", 8};
    case DataType::SIZET: return {"SIZET", sizeof(std::size_t)};
    case DataType::QS8: return {"QS8", 1};
    case DataType::QS16: return {"QS16", 2};
    case DataType::UNKNOWN: break;
    }
    return {"UNKNOWN", 0};
}

} // namespace detail

/// The bytes in one channel of an element; 0 for UNKNOWN.
constexpr std::size_t data_size_from_type(DataType type) { return detail::facts_of(type).size; }

/// Whether a QuantizationInfo gives the values their meaning.
constexpr bool is_data_type_quantized(DataType type) { return detail::facts_of(type).quantized; }

/// The enumerator's name.
inline std::string to_string(DataType type) { return detail::facts_of(type).name; }

/// The DataType of one channel of T, or UNKNOWN.
template <class T>
inline constexpr DataType data_type_of = [] {
    using enum DataType;
    const auto if_it_is = []<class... Types>(DataType type, Types... /*examples*/) {
        return detail::OneOf<T, Types...> ? type : UNKNOWN;
    };
    return std::max({if_it_is(U8, std::uint8_t{}, Rgb888{}), if_it_is(S8, std::int8_t{}),
                     if_it_is(U16, std::uint16_t{}), if_it_is(S16, std::int16_t{}, ComplexInt16{}),
                     if_it_is(U32, std::uint32_t{}), if_it_is(S32, std::int32_t{}), if_it_is(U64, std::uint64_t{}),
                     if_it_is(S64, std::int64_t{}), if_it_is(F16, Float16{}), if_it_is(BFLOAT16, BFloat16{}),
                     if_it_is(F32, 0.0F, std::complex<float>{}), if_it_is(F64, 0.0, std::complex<double>{})});
}();

namespace detail {

/// An element, perhaps const, that a DataType describes.
template <class T>
concept Typed = Element<T> && data_type_of<std::remove_const_t<T>> != DataType::UNKNOWN;

/// For a Typed element, whose channels are what aligns it.
template <class T>
inline constexpr std::size_t channels_of = sizeof(T) / alignof(T); // NOLINT(bugprone-sizeof-expression)

/// "F32", or "F32 with 2 channels".
[[gnu::cold]] inline std::string element_name(DataType type, std::size_t channels) {
    return channels == 1 ? to_string(type) : concatenate_text(type, " with ", channels, " channels");
}

constexpr bool is_floating(DataType type) {
    return type == DataType::F16 || type == DataType::BFLOAT16 || type == DataType::F32 || type == DataType::F64;
}

/// The integers that hold a quantised type's codes. Any other type is its own.
constexpr DataType code_type(DataType type) {
    using enum DataType;
    switch (type) {
    case QASYMM8: return U8;
    case QASYMM8_SIGNED:
    case QSYMM8:
    case QSYMM8_PER_CHANNEL: return S8;
    case QASYMM16: return U16;
    case QSYMM16: return S16;
    default: return type;
    }
}

/// Calls visit(a zero of the type that holds one channel's bits).
template <class Visit>
constexpr auto with_stored_type(DataType type, const Visit& visit) {
    using enum DataType;
    switch (code_type(type)) {
    case S8:
    case QS8: return visit(std::int8_t{});
    case U16: return visit(std::uint16_t{});
    case S16:
    case QS16: return visit(std::int16_t{});
    case U32: return visit(std::uint32_t{});
    case S32: return visit(std::int32_t{});
    case U64:
    case SIZET: return visit(std::uint64_t{});
    case S64: return visit(std::int64_t{});
    case BFLOAT16: return visit(BFloat16{});
    case F16: return visit(Float16{});
    case F32: return visit(0.0F);
    case F64: return visit(0.0);
    default: return visit(std::uint8_t{});
    }
}

constexpr std::ptrdiff_t size_of(DataType type) { return static_cast<std::ptrdiff_t>(data_size_from_type(type)); }

} // namespace detail
} // namespace weft
