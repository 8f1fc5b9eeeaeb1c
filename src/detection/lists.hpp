#pragma once

#include "real_tensors.hpp"

#include <weft/engine/detection/suppression.hpp>

// What the kernels that suppress boxes share.
namespace weft::detail {

inline SuppressionLoops library_suppression_loops() {
    const SelectionTable& table = selection_table.active();
    return {&table.selection, &table.overlaps, std::ranges::find(table.keys, DataType::F32, &KeyEntry::type)->make_keys,
            &library_copy_engine()};
}

/// The threshold above which lies every score from `least` up.
inline std::optional<float> threshold_below(float least) {
    return least == -Clamp::none ? std::nullopt : std::optional(std::nextafter(least, -Clamp::none));
}

/// Scores (classes, count) as {count, classes}, without the first `skipped` classes.
inline TensorArray by_class(TensorArray scores, Index skipped) {
    scores.first += scores.first == nullptr ? 0 : skipped * scores.strides[0];
    scores.extents[0] -= skipped;
    return swapping(1)(scores);
}

} // namespace weft::detail
