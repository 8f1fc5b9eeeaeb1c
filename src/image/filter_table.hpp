#pragma once

#include "../facade/table.hpp"

#include <weft/core/data_type.hpp>
#include <weft/engine/stencil/masks.hpp>

// What the filter kernels and their tables agree on.
namespace weft::detail {

struct FilterEntry {
    Variant variant;
    DataType input;
    DataType output;
    /// The side of its mask.
    Index size;
    const StencilLoop* loop;
};

/// Each table says what its variants are.
struct FilterTable {
    std::span<const FilterEntry> entries;
};

struct ConvolutionTable {
    ConvolutionLoops to_u8;
    ConvolutionLoops to_s16;
};

extern const PerIsa<ConvolutionTable> convolution_table;
extern const PerIsa<MorphologyLoops> morphology_table;
extern const PerIsa<FilterTable> non_linear_table;

} // namespace weft::detail
