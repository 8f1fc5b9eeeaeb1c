#pragma once

#include <weft/core/block.hpp>
#include <weft/core/data_type.hpp>
#include <weft/engine/copy/plan.hpp>
#include <weft/engine/map/plan.hpp>
#include <weft/runtime/cpu_info.hpp>

#include <span>
#include <string_view>

// Each source in this folder is compiled once for each instruction set and exports one constant table. The build
// hides every other symbol of the AVX2 objects, or the linker could pick their copy of an inline function for code
// that also runs on older processors.
namespace weft::detail {

/// A tensor's six axes, after one for the parts of an element.
inline constexpr std::size_t facade_rank = MAX_DIMS + 1;

struct CopyEngine {
    void (*plan)(CopyPlan<facade_rank>& plan, const Loops<facade_rank, 2>& loops, Index size, bool streaming);
    void (*run)(const CopyPlan<facade_rank>& plan, std::byte* to, const std::byte* from);
    BlockCopy (*block_copy)(Index size);
};

/// One instantiation of an element-wise kernel, and the types that it takes: the output's, then the inputs'.
template <std::size_t Count>
struct MapEntry {
    std::array<DataType, Count> types;
    RowLoop loop;
};

template <std::size_t Count>
using MapTable = std::span<const MapEntry<Count>>;

/// The builds of one table. Their entries are the same but for the code they point to.
template <class Table>
struct PerIsa {
    const Table& baseline;
    const Table& avx2;

    const Table& active() const { return std::string_view(active_isa()) == "avx2" ? avx2 : baseline; }
};

} // namespace weft::detail

#ifdef WEFT_WITH_AVX2
#define WEFT_AVX2_TABLE(name) weft_avx2_##name
#else
#define WEFT_AVX2_TABLE(name) weft_baseline_##name
#endif

/// Declares a table's builds, and `name` as their PerIsa.
#define WEFT_DECLARE_TABLE(Table, name) \
    extern "C" const Table weft_baseline_##name; \
    extern "C" const Table weft_avx2_##name; \
    constexpr auto name /* NOLINT(bugprone-macro-parentheses): it is a declarator. */ = \
        ::weft::detail::PerIsa<Table> { \
        weft_baseline_##name, WEFT_AVX2_TABLE(name) \
    }

#ifdef WEFT_BUILDING_AVX2
#define WEFT_DEFINE_TABLE(Table, name) extern "C" constinit const Table weft_avx2_##name
#else
#define WEFT_DEFINE_TABLE(Table, name) extern "C" constinit const Table weft_baseline_##name
#endif
