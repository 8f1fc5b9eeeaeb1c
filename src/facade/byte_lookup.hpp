#pragma once

#include "map_table.hpp"

#include <weft/engine/map/stage.hpp>

#include <numeric>

// Looking up a function of one byte is faster than computing it through floats.
namespace weft::detail {

extern const PerIsa<MapTable> byte_lookup_table;

/// Looks each byte up in MapSettings::bytes.
inline const MapEntry& byte_lookup() { return byte_lookup_table.active().entries[0]; }

/// Runs that entry on an output and an input.
inline void look_up_bytes(const StageRun<engine_rank>& run, const MapSettings& settings) {
    map_box<engine_rank, most_map_operands>({byte_lookup().loop, &settings, library_block_copy}, run);
}

/// What a loop from T to T gives for 256 values in a row.
template <class T>
std::array<T, 256> results_from(T first, const RowLoop& loop, const MapSettings& settings) {
    std::array<T, 256> values{};
    std::iota(values.begin(), values.end(), first);
    const Cursor row{reinterpret_cast<std::byte*>(values.data()), 0};
    loop.run(&settings, std::array{row, row}.data(), std::ssize(values), 1, false);
    return values;
}

} // namespace weft::detail
