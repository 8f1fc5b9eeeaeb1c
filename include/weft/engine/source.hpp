#pragma once

#include <weft/engine/copy/transfers.hpp>

// How an engine reads an input that may be memory or an expression, without knowing which. It holds no SIMD.
namespace weft::detail {

inline constexpr std::size_t no_axis = SIZE_MAX;

/// Where a producer writes a box of its values.
template <std::size_t Rank>
struct Target {
    /// The box's first element.
    std::byte* corner;
    std::array<Index, Rank> strides;
    BasicWindow<Rank> box;
    bool streaming = false;

    /// From the place that coordinates of 0 would have.
    Index corner_offset() const { return offset_at(box.corner(), strides); }
};

/// Adds or drops axes of extent 1.
template <std::size_t NewRank, std::size_t Rank>
Target<NewRank> with_rank(const Target<Rank>& target) {
    Target<NewRank> changed{target.corner, {}, {}, target.streaming};
    for (std::size_t axis = 0; axis < std::min(Rank, NewRank); ++axis) {
        changed.strides[axis] = target.strides[axis];
        changed.box.set(axis, target.box[axis]);
    }
    return changed;
}

/// Anything that writes boxes of values.
template <std::size_t Rank>
struct ProducerRef {
    const void* producer = nullptr;
    void (*write)(const void* producer, const Target<Rank>& target) = nullptr;
    /// A filter repeats work for the rows around a box, so it wants boxes with many along this axis.
    std::size_t tall_axis = no_axis;
};

template <std::size_t Rank>
struct Source {
    std::array<Index, Rank> extents;
    Index element_size;
    /// Null unless the values lie in memory.
    const std::byte* first;
    std::array<Index, Rank> strides;
    /// For values in memory, the copy engine; otherwise the producer.
    const CopyEntries<Rank>* engine = nullptr;
    ProducerRef<Rank> computed{};

    void write(const Target<Rank>& target) const {
        if (first == nullptr) {
            computed.write(computed.producer, target);
        } else {
            copy_to(target);
        }
    }

private:
    [[gnu::noinline]] void copy_to(const Target<Rank>& target) const {
        Loops<Rank, 2> loops{.extent = target.box.extents(), .origin = {0, offset_at(target.box.corner(), strides)}};
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            loops.stride[axis] = {target.strides[axis], strides[axis]};
        }
        CopyPlan<Rank> plan;
        engine->plan(plan, loops, element_size, false);
        engine->run(plan, target.corner, first);
    }
};

/// A tile of at most `capacity` elements that takes whole axes in `order`, but first some rows of `tall_axis`.
template <std::size_t Rank>
constexpr std::array<Index, Rank> tile_for(const std::array<Index, Rank>& extents,
                                           const std::array<std::size_t, Rank>& order, Index capacity,
                                           std::size_t tall_axis) {
    std::array<Index, Rank> tile{};
    Index reserved = tall_axis == no_axis ? 1 : std::min<Index>(extents[tall_axis], 16);
    for (const std::size_t axis : order) {
        reserved = axis == tall_axis ? 1 : reserved;
        const Index room = capacity / reserved;
        tile[axis] = extents[axis] <= room ? extents[axis] : std::max<Index>(room - room % (room < 128 ? 1 : 32), 1);
        capacity /= tile[axis];
    }
    return tile;
}

/// Calls body(part) for the tiles of a non-empty box, axis 0 first.
template <std::size_t Rank, class Body>
constexpr void for_each_part(const BasicWindow<Rank>& box, const std::array<Index, Rank>& tile, const Body& body) {
    const std::array<Index, Rank> extents = box.extents();
    std::array<Index, Rank> at{};
    do {
        BasicWindow<Rank> part;
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            const Index start = box[axis].start() + at[axis];
            part.set(axis, {start, start + std::min(tile[axis], extents[axis] - at[axis])});
        }
        body(std::as_const(part));
    } while (advance(at, extents, tile));
}

} // namespace weft::detail
