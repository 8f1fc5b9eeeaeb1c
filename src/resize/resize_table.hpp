#pragma once

#include "../facade/map_table.hpp"

#include <weft/engine/resize/plan.hpp>

namespace weft::detail {

/// For a type, and for the quantised types that are stored as it.
struct ResizeEntry {
    DataType type;
    /// Null for a type that is only cropped.
    const ResizeMethods* resize;
    const ResizeMethods* pyramid;
    const ResizeMethods* to_floats;
};

struct ResizeTable {
    std::span<const ResizeEntry> entries;

    std::span<const ResizeEntry> resizable() const {
        return {entries.begin(), std::ranges::find(entries, nullptr, &ResizeEntry::resize)};
    }
};

extern const PerIsa<ResizeTable> resize_table;
/// Bytes, their means and their scales, to each type of a network's input.
extern const PerIsa<MapTable> normalization_table;

} // namespace weft::detail
