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

    const Table& active() const { return std::string_view(active_isa()) == "avx2" ? *avx2 : baseline; }
};

template <class Entry, std::size_t... Sizes>
constexpr std::array<Entry, (Sizes + ...)> joined(const std::array<Entry, Sizes>&... parts) {
    std::array<Entry, (Sizes + ...)> all{};
    auto next = all.begin();
    ((next = std::ranges::copy(parts, next).out), ...);
    return all;
}

} // namespace weft::detail

/// Defines this build of `const PerIsa<Table> name`.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a declarator.
#if defined(WEFT_BUILDING_AVX2)
#define WEFT_DEFINE_TABLE(Table, name, ...) \
    extern "C" constinit const Table weft_avx2_##name { __VA_ARGS__ }
#elif defined(WEFT_WITH_AVX2)
#define WEFT_DEFINE_TABLE(Table, name, ...) \
    extern "C" const Table weft_avx2_##name; \
    extern constinit const PerIsa<Table> name { {__VA_ARGS__}, &weft_avx2_##name }
#else
#define WEFT_DEFINE_TABLE(Table, name, ...) \
    extern constinit const PerIsa<Table> name { \
        { \
            __VA_ARGS__ \
        } \
    }
#endif
// NOLINTEND(bugprone-macro-parentheses)

/// The same for a table that is a span, from a std::array of its entries.
#define WEFT_DEFINE_ENTRIES(Table, name, ...) \
    constexpr auto name##_entries = __VA_ARGS__; \
    WEFT_DEFINE_TABLE(Table, name, name##_entries)
