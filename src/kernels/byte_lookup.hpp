#pragma once

#include "../tables/map_table.hpp"

#include <weft/engine/map.hpp>

#include <numeric>

// Looking up a function of one byte is faster than computing it through floats.
namespace weft::detail {

/// Looks each byte up in MapSettings::bytes.
inline const MapEntry& byte_lookup() { return byte_lookup_table.active().entries[0]; }

/// Runs that entry, on loops over an output and an input.
inline void look_up_bytes(const Loops<facade_rank, 2>& loops, const MapSettings& settings, std::byte* to,
                          std::byte* from) {
    static const BlockCopy copy = copy_engine.active().block_copy(1);
    static const RowLoop loop = byte_lookup().loop;
    run_map(plan_map(loops, Offsets<2>{1, 1}, loop, false), MapCall<2>{loop, &settings, {copy, copy}}, {to, from});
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
