#pragma once

#include <weft/runtime/cpu_info.hpp>

#include <algorithm>
#include <array>
#include <string_view>

// Each source in a folder named `tables` is compiled once for each instruction set and exports only constant tables.
// The build hides every other symbol of the AVX2 objects, or the linker could pick their copy of an inline function for
// code that also runs on older processors.
namespace weft::detail {

/// What `active_isa` chooses, without its complaint about a bad WEFT_ISA, which the typed layer could not catch.
bool prefers_avx2();

/// The values of the options that an entry is for, in an order that each table states. Without any, it serves all.
class Variant {
public:
    template <class... Options>
        requires((std::is_enum_v<Options> || std::is_integral_v<Options>) && ...)
    constexpr Variant(Options... options) : values_{static_cast<int>(options)...}, count_(sizeof...(Options)) {}

    constexpr bool serves(const Variant& wanted) const { return count_ == 0 || values_ == wanted.values_; }

private:
    std::array<int, 3> values_;
    std::size_t count_;
};

/// The builds of one table. Their entries are the same but for the code they point to.
template <class Table>
struct PerIsa {
    Table baseline;
    const Table* avx2 = nullptr;
    /// For `active_extension`, if the table gains from it.
    const Table* extended = nullptr;

    const Table& active() const { return std::string_view(active_isa()) == "avx2" ? *avx2 : baseline; }

    /// The best build of all. It throws nothing.
    const Table& preferred() const {
        if (extended != nullptr && *active_extension() != 0) {
            return *extended;
        }
        return prefers_avx2() ? *avx2 : baseline;
    }
};

template <class Entry, std::size_t... Sizes>
constexpr std::array<Entry, (Sizes + ...)> joined(const std::array<Entry, Sizes>&... parts) {
    std::array<Entry, (Sizes + ...)> all{};
    auto next = all.begin();
    ((next = std::ranges::copy(parts, next).out), ...);
    return all;
}

} // namespace weft::detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a declarator.
#if defined(WEFT_BUILDING_AVX2)
#define WEFT_DEFINE_BUILD(Table, name, extended, ...) \
    extern "C" constinit const Table weft_avx2_##name { __VA_ARGS__ }
#elif defined(WEFT_BUILDING_EXTENSION)
#define WEFT_DEFINE_BUILD(Table, name, extended, ...) \
    extern "C" constinit const Table weft_extended_##name { __VA_ARGS__ }
#elif defined(WEFT_WITH_AVX2)
#define WEFT_DEFINE_BUILD(Table, name, extended, ...) \
    extern "C" const Table weft_avx2_##name, weft_extended_##name; \
    extern constinit const PerIsa<Table> name { {__VA_ARGS__}, &weft_avx2_##name, extended }
#else
#define WEFT_DEFINE_BUILD(Table, name, extended, ...) \
    extern "C" const Table weft_extended_##name; \
    extern constinit const PerIsa<Table> name { {__VA_ARGS__}, nullptr, extended }
#endif
// NOLINTEND(bugprone-macro-parentheses)

/// Defines this build of `const PerIsa<Table> name`.
#define WEFT_DEFINE_TABLE(Table, name, ...) WEFT_DEFINE_BUILD(Table, name, nullptr, __VA_ARGS__)

/// The same for a table that src/meson.build also builds with dot products, and for one that gains only from AVX-512.
#ifdef WEFT_WITH_EXTENSION
#define WEFT_DEFINE_DOT_TABLE(Table, name, ...) WEFT_DEFINE_BUILD(Table, name, &weft_extended_##name, __VA_ARGS__)
#else
#define WEFT_DEFINE_DOT_TABLE WEFT_DEFINE_TABLE
#endif
#ifdef __x86_64__
#define WEFT_DEFINE_WIDE_TABLE WEFT_DEFINE_DOT_TABLE
#else
#define WEFT_DEFINE_WIDE_TABLE WEFT_DEFINE_TABLE
#endif

/// The same for a table that is a span, from a std::array of its entries.
#define WEFT_DEFINE_ENTRIES(Table, name, ...) \
    constexpr auto name##_entries = __VA_ARGS__; \
    WEFT_DEFINE_TABLE(Table, name, name##_entries)
