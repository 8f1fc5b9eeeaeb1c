#pragma once

#include "../facade/map_table.hpp"

#include <weft/core/rounding.hpp>
#include <weft/engine/stencil/byte_convolution.hpp>
#include <weft/engine/strip/calls.hpp>

// What the filter kernels and their tables agree on.
namespace weft::detail {

struct FilterEntry {
    Variant variant;
    DataType input;
    /// The side of its mask.
    Index size;
    const StencilLoop* loop;
};

/// Loops of small masks. Each table says what its variants are.
struct FilterTable {
    std::span<const FilterEntry> entries;

    /// Null if there is none.
    const FilterEntry* find(Variant variant, DataType input) const {
        const auto found = std::ranges::find_if(
            entries, [&](const FilterEntry& entry) { return entry.variant.serves(variant) && entry.input == input; });
        return found == entries.end() ? nullptr : &*found;
    }
};

struct ConvolutionTable {
    ConvolutionLoops to_u8;
    ConvolutionLoops to_s16;
};

struct WeightedEntry {
    Rounding rounding;
    WeightedLoops loops;
};

struct WeightedTable {
    std::span<const WeightedEntry> entries;
    WeightedLoops byte_blur;
    /// For each type. None has `three_by_three`.
    std::array<BoxLoops, 4> boxes;

    /// It has every input to every output in floats, and what WholeMask and derivative_work choose.
    const WeightedLoops& find(DataType input, DataType work, DataType output,
                              Rounding rounding = Rounding::toward_zero) const {
        return std::ranges::find_if(entries,
                                    [&](const WeightedEntry& entry) {
                                        return entry.loops.input == input && entry.loops.work == work &&
                                               entry.loops.output == output &&
                                               (entry.rounding == rounding || output == DataType::F32);
                                    })
            ->loops;
    }
};

struct MorphologyTable {
    std::array<MorphologyLoops, 4> types;
};

extern const PerIsa<FilterTable> box_table, gaussian_table, gradient_table, non_linear_table, non_maxima_table;
extern const PerIsa<ConvolutionTable> convolution_table;
extern const PerIsa<WeightedTable> weighted_table;
extern const PerIsa<MorphologyTable> morphology_table;
/// An image and its blur. `a` is the offset.
extern const PerIsa<MapTable> above_mean_table;

} // namespace weft::detail
