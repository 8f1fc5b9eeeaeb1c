#pragma once

#include <weft/core/block.hpp>

#include <span>

namespace weft::detail {

/// A row that is copied, with short margins on its sides whose bytes are looked up in a source of their own.
struct RowFrame {
    static constexpr Index chunk_bytes = 16;
    static constexpr Index shortest_middle = 32;

    /// What it writes past its margin, a later chunk or the middle writes again.
    struct Chunk {
        /// From the middle's start.
        Index to;
        Index from;
        std::array<std::uint8_t, chunk_bytes> indices;
    };

    /// `places` has each byte's in a source of `readable` bytes. False if one lies outside, or there is no room.
    bool add_margin(Index start, std::span<const Index> places, Index readable) {
        const bool is_before = start < 0;
        const Index length = std::ssize(places);
        // From the outside in.
        const auto place_of = [&](Index k) { return places[static_cast<std::size_t>(is_before ? k : length - 1 - k)]; };
        for (Index first = 0, end = 0; first < length; first = end) {
            Index least = place_of(first);
            Index most = least;
            for (end = first + 1; end < std::min(first + chunk_bytes, length) &&
                                  std::max(most, place_of(end)) - std::min(least, place_of(end)) < chunk_bytes;
                 ++end) {
                least = std::min(least, place_of(end));
                most = std::max(most, place_of(end));
            }
            if (least < 0 || most >= readable || chunk_count == chunks.size()) {
                return false;
            }
            Chunk& chunk = chunks[chunk_count++];
            chunk = {is_before ? start + first : start + length - first - chunk_bytes,
                     std::min(least, readable - chunk_bytes),
                     {}};
            for (Index k = first; k < end; ++k) {
                chunk.indices[static_cast<std::size_t>(is_before ? k - first : chunk_bytes - 1 - (k - first))] =
                    static_cast<std::uint8_t>(place_of(k) - chunk.from);
            }
        }
        return true;
    }

    /// Of the middle.
    Index bytes = 0;
    std::size_t chunk_count = 0;
    std::array<Chunk, 20> chunks;
};

/// A side's `step` goes from row to row.
using FrameLoop = void (*)(const RowFrame& frame, BlockSide<std::byte> to, BlockSide<const std::byte> middles,
                           BlockSide<const std::byte> margins, Index rows);

} // namespace weft::detail
