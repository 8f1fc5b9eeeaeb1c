#pragma once

#include <weft/engine/assignment.hpp>
#include <weft/engine/expression.hpp>
#include <weft/engine/map.hpp>

// Expressions with produced leaves run tile by tile: each such leaf writes its part to the stack, and the map engine
// reads it there.
namespace weft::detail::inline WEFT_ISA {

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

template <std::size_t Rank>
Target<Rank> target_in(const Argument<Rank>& output, const BasicWindow<Rank>& box, bool streaming) {
    return {output.first + offset_at(box.corner(), output.strides), output.strides, box, streaming};
}

/// A produced leaf without its type. Null for any other.
template <std::size_t Rank>
struct ProducerRef {
    const void* producer = nullptr;
    void (*write)(const void* producer, const Target<Rank>& target) = nullptr;
};

template <std::size_t Rank, class Leaf>
ProducerRef<Rank> producer_of(const Leaf& leaf) {
    if constexpr (facts<Leaf>.kind == NodeKind::produced) {
        return {&leaf, [](const void* self, const Target<Rank>& target) {
                    static_cast<const Leaf*>(self)->producer.write(target);
                }};
    } else {
        return {};
    }
}

inline constexpr Index produced_bytes = Index{16} * 1024;

template <std::size_t Rank, std::size_t Count>
class TiledMap {
public:
    /// The arguments of produced leaves have their extents and element size only.
    TiledMap(const std::array<Argument<Rank>, Count>& arguments, const std::array<ProducerRef<Rank>, Count>& producers,
             const MapCall<Count>& call)
        : arguments_(arguments), producers_(producers), call_(call),
          order_(order_by<Rank>(Rank, [&](std::size_t axis) { return magnitude_of(arguments[0].strides[axis]); })) {
        Index bytes_per_element = 0;
        for (std::size_t k = 0; k < Count; ++k) {
            sizes_[k] = arguments[k].element_size;
            bytes_per_element += producers[k].producer == nullptr ? 0 : sizes_[k];
        }
        capacity_ = produced_bytes / bytes_per_element / 64 * 64;
    }

    void run(const BasicWindow<Rank>& box, bool streaming) const {
        const std::array<Index, Rank> extents = box.extents();
        std::array<Index, Rank> tile{};
        for (Index room = capacity_; const std::size_t axis : order_) {
            tile[axis] = std::min(extents[axis], room);
            room /= tile[axis];
        }
        std::array<Index, Rank> at{};
        do {
            BasicWindow<Rank> part;
            for (std::size_t axis = 0; axis < Rank; ++axis) {
                const Index start = box[axis].start() + at[axis];
                part.set(axis, {start, std::min(start + tile[axis], box[axis].end())});
            }
            run_tile(part, streaming);
        } while (advance(at, extents, tile));
    }

private:
    void run_tile(const BasicWindow<Rank>& tile, bool streaming) const {
        alignas(64) std::array<std::byte, produced_bytes> buffer;
        std::byte* next = buffer.data();
        auto loops = crop(loops_over(arguments_), tile);
        auto first = generate<Count>([&](std::size_t k) { return arguments_[k].first; });
        for (std::size_t k = 0; k < Count; ++k) {
            if (producers_[k].producer != nullptr) {
                first[k] = std::exchange(next, next + capacity_ * sizes_[k]);
                loops.origin[k] = 0;
                Target<Rank> target{first[k], {}, tile};
                for (Index stride = sizes_[k]; const std::size_t axis : order_) {
                    const bool broadcasts = arguments_[k].extents[axis] == 1;
                    target.box.set(axis, broadcasts ? WindowDimension() : tile[axis]);
                    target.strides[axis] = std::exchange(stride, stride * target.box[axis].num_iterations());
                    loops.stride[axis][k] = broadcasts ? 0 : target.strides[axis];
                }
                producers_[k].write(producers_[k].producer, target);
            }
        }
        run_map(plan_map(loops, sizes_, call_.loop, streaming), call_, first);
    }

    const std::array<Argument<Rank>, Count>& arguments_;
    const std::array<ProducerRef<Rank>, Count>& producers_;
    const MapCall<Count>& call_;
    /// The output's axes, in the order of its memory.
    std::array<std::size_t, Rank> order_;
    Offsets<Count> sizes_{};
    Index capacity_ = 0;
};

} // namespace weft::detail::inline WEFT_ISA
