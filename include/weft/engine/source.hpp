#pragma once

#include <weft/core/tiles.hpp>
#include <weft/engine/copy/transfers.hpp>

// How an engine reads an input that may be memory or an expression, without knowing which. It holds no SIMD.
namespace weft::detail {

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
    std::byte* address_at(const std::array<Index, Rank>& at) const {
        return corner + (offset_at(at, strides) - corner_offset());
    }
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

} // namespace weft::detail
