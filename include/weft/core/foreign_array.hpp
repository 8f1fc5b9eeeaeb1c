#pragma once

#include <weft/core/array.hpp>
#include <weft/core/view.hpp>

namespace weft::detail {

/// Another library's array, with a type and rank known at run time. Axis 0 varies fastest, and strides are in bytes.
struct ForeignArray : Array<33> {
    static constexpr std::size_t most_axes = 33;

    /// It has no axis yet.
    ForeignArray(const void* data, DataType element, std::size_t channel_count)
        : Array{.first = static_cast<std::byte*>(const_cast<void*>(data)),
                .element_size = static_cast<Index>(data_size_from_type(element) * channel_count),
                .alignment = size_of(element),
                .rank = 0},
          type(element), channels(channel_count) {}
    ForeignArray(const Fault& reason) : fault(reason) {}

    DataType type = DataType::UNKNOWN;
    /// In each element.
    std::size_t channels = 1;
    Fault fault;
    bool is_read_only = false;

    /// Adds an axis that is slower than those so far.
    void add_axis(Index extent, Index stride) {
        extents[rank] = extent;
        strides[rank++] = stride;
    }

    /// Axes beyond the array's have an extent of 1.
    template <Typed T, std::size_t Rank>
    View<T, Rank> view() const {
        if (const Fault found = mismatch(data_type_of<std::remove_const_t<T>>, channels_of<T>, Rank)) {
            return View<T, Rank>(found);
        }
        if (is_read_only && !std::is_const_v<T>) {
            return View<T, Rank>(Fault{"the array is read-only; wanted a writable one, or a view of const elements"});
        }
        Extents<Rank> lengths;
        ByteStrides<Rank> steps;
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            lengths[axis] = axis < rank ? extents[axis] : 1;
            steps[axis] = axis < rank ? strides[axis] : 0;
        }
        return {reinterpret_cast<T*>(first), lengths, steps};
    }

private:
    Fault mismatch(DataType wanted_type, std::size_t wanted_channels, std::size_t wanted_rank) const {
        const auto numbers = [](auto... values) { return std::array<Index, 3>{static_cast<Index>(values)...}; };
        if (fault) {
            return fault;
        }
        if (type != wanted_type) {
            return {"the array holds {type}; wanted {type}", numbers(type, wanted_type)};
        }
        if (channels != wanted_channels) {
            return {"the array has {} channels in an element; wanted {}", numbers(channels, wanted_channels)};
        }
        return rank > wanted_rank ? Fault{"the array has {} axes; wanted at most {}", numbers(rank, wanted_rank)}
                                  : Fault{};
    }
};

} // namespace weft::detail
