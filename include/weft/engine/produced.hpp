#pragma once

#include <weft/engine/assignment.hpp>
#include <weft/engine/expression.hpp>
#include <weft/engine/map.hpp>
#include <weft/engine/source.hpp>

// Expressions with produced leaves run tile by tile: each such leaf writes its part to the stack, and the map engine
// reads it there.
namespace weft::detail::inline WEFT_ISA {

template <std::size_t Rank>
Target<Rank> target_in(const Argument<Rank>& output, const BasicWindow<Rank>& box, bool streaming) {
    return {output.first + offset_at(box.corner(), output.strides), output.strides, box, streaming};
}

/// The axis along which a tree's producers want tall tiles, or no_axis.
template <class Node>
inline constexpr std::size_t tall_axis_of = no_axis;
template <class Producer>
    requires requires { Producer::tall_axis; }
inline constexpr std::size_t tall_axis_of<Produced<Producer>> = Producer::tall_axis;
template <class Operation, class... Operands>
inline constexpr std::size_t tall_axis_of<Lazy<Operation, Operands...>> = std::min({tall_axis_of<Operands>...});

/// Null unless the leaf is produced.
template <std::size_t Rank, class Leaf>
ProducerRef<Rank> producer_of(const Leaf& leaf) {
    if constexpr (facts<Leaf>.kind == NodeKind::produced) {
        return {&leaf,
                [](const void* self, const Target<Rank>& target) {
                    static_cast<const Leaf*>(self)->producer.write(target);
                },
                tall_axis_of<Leaf>};
    } else {
        return {};
    }
}

inline constexpr Index produced_bytes = Index{32} * 1024;

template <std::size_t Rank, std::size_t Count>
class TiledMap {
public:
    /// The arguments of produced leaves have their extents and element size only. Coordinates of 0 are `origin` bytes
    /// from the first output's address.
    TiledMap(const std::array<Argument<Rank>, Count>& arguments, const std::array<ProducerRef<Rank>, Count>& producers,
             const MapCall<Count>& call, Index origin = 0)
        : arguments_(arguments), producers_(producers), call_(call), origin_(origin),
          order_(order_by<Rank>(Rank, [&](std::size_t axis) { return magnitude_of(arguments[0].strides[axis]); })) {
        Index bytes_per_element = 0;
        for (std::size_t k = 0; k < Count; ++k) {
            sizes_[k] = arguments[k].element_size;
            bytes_per_element += producers[k].producer == nullptr ? 0 : sizes_[k];
            tall_axis_ = std::min(tall_axis_, producers[k].tall_axis);
        }
        capacity_ = bytes_per_element == 0 ? too_large : produced_bytes / bytes_per_element / 64 * 64;
    }

    void run(const BasicWindow<Rank>& box, bool streaming) const {
        const std::array<Index, Rank> extents = box.extents();
        auto tile = tile_for(generate<Rank>([&](std::size_t axis) { return is_produced(axis) ? extents[axis] : 1; }),
                             order_, capacity_, tall_axis_);
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            tile[axis] = is_produced(axis) ? tile[axis] : extents[axis];
        }
        for_each_part(box, tile, [&](const BasicWindow<Rank>& part) { run_tile(part, streaming); });
    }

private:
    /// If not, all producers broadcast along the axis, and cutting it would only repeat their work.
    bool is_produced(std::size_t axis) const {
        for (std::size_t k = 0; k < Count; ++k) {
            if (producers_[k].producer != nullptr && arguments_[k].extents[axis] != 1) {
                return true;
            }
        }
        return false;
    }

    void run_tile(const BasicWindow<Rank>& tile, bool streaming) const {
        alignas(64) std::array<std::byte, produced_bytes> buffer;
        std::byte* next = buffer.data();
        auto loops = crop(loops_over(arguments_), tile);
        loops.origin[0] += origin_;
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
    Index origin_;
    /// The output's axes, in the order of its memory.
    std::array<std::size_t, Rank> order_;
    Offsets<Count> sizes_{};
    Index capacity_ = 0;
    std::size_t tall_axis_ = no_axis;
};

} // namespace weft::detail::inline WEFT_ISA
