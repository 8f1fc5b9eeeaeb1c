#pragma once

#include "../facade/map_table.hpp"

#include <weft/engine/copy/engine.hpp>
#include <weft/engine/map/run.hpp>
#include <weft/kernels/map_choice.hpp>

namespace weft::detail {

/// A table entry with its conversions, as the map engine calls it. It borrows the settings.
class MapProgram {
public:
    /// `sizes` are those of the elements of the output, and then of `inputs`. Any after the second, and a second that
    /// comes before a third, are constants in the loop's own types.
    MapProgram(const MapEntry& entry, const MapConversions& conversions, const MapSettings& settings,
               const Offsets<most_map_operands>& sizes, std::size_t inputs)
        : entry_(entry), conversions_(conversions), settings_(settings), sizes_(sizes), inputs_(inputs) {}

    /// It points to this object.
    MapCall call() const {
        return conversions_.empty() ? MapCall{entry_.loop, &settings_, library_block_copy, entry_.write_positions}
                                    : MapCall{{run_steps, most_lanes, widest_read, 1}, this, library_block_copy};
    }

private:
    /// Of any loop.
    static constexpr Index most_lanes = 32;
    static constexpr Index widest_read = 128;

    static void run_steps(const void* program, const Cursor* cursors, Index width, Index height, bool streaming);
    void run_piece(std::array<Cursor, most_map_operands> cursors, Index width, bool streaming) const;

    const MapEntry& entry_;
    MapConversions conversions_;
    const MapSettings& settings_;
    Offsets<most_map_operands> sizes_;
    std::size_t inputs_;
};

} // namespace weft::detail
