#pragma once

#include "../runtime/table.hpp"

#include <weft/engine/detection/decoding.hpp>
#include <weft/engine/detection/overlaps.hpp>
#include <weft/engine/detection/regions.hpp>
#include <weft/engine/map/plan.hpp>

namespace weft::detail {

struct KeyEntry {
    DataType type;
    KeyLoop make_keys;
};

struct SelectionTable {
    SelectionLoops selection;
    OverlapLoops overlaps;
    std::array<KeyEntry, 9> keys;
};

/// Between integers and floats, by the first quantisation of MapSettings.
struct CodeEntry {
    DataType type;
    RowLoop to_reals;
    RowLoop from_reals;
};

struct DetectionTable {
    DecodingLoop decode;
    /// In the order of their rules.
    std::array<BinLoop, 3> pool_bins;
    std::array<CodeEntry, 4> codes;
};

extern const PerIsa<SelectionTable> selection_table;
extern const PerIsa<DetectionTable> detection_table;

} // namespace weft::detail
