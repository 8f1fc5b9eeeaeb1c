#pragma once

#include <weft/core/slide.hpp>
#include <weft/engine/copy/engine.hpp>
#include <weft/engine/graph/stage.hpp>

// With a library that has the family, the engines of network layers and their loops come from there.
#if defined(WEFT_LINKED) && !defined(WEFT_WITHOUT_NETWORK)
#define WEFT_LINKED_NETWORK
#endif

// What the engines of network layers share. They see an image as {channels, width, height, batch...}, and a matrix as
// one row of such pixels.
namespace weft::detail {

/// Rows without gaps of their own. Nothing writes to an input's.
struct PitchedRows {
    std::byte* first;
    Index pitch;

    constexpr std::byte* at(Index row) const { return first + row * pitch; }
    /// Null stays null.
    constexpr PitchedRows from(Index row, Index bytes = 0) const {
        return {first == nullptr ? first : at(row) + bytes, pitch};
    }
};

/// Bounds that are neither NaN nor -0.
struct Clamp {
    static constexpr float none = std::numeric_limits<float>::infinity();

    float low = -none;
    float high = none;

    constexpr bool is_set() const { return low != -none || high != none; }
};

/// How bytes stand for integers.
struct Codes {
    bool is_signed = false;
    std::int32_t zero = 0;

    /// What turns them into unsigned bytes, both as an exclusive or and as an addition.
    constexpr std::int32_t flip() const { return is_signed ? 128 : 0; }
    /// Of a code less the zero point.
    constexpr Index largest_magnitude() const {
        return std::max<Index>(magnitude_of(Index{zero} + flip()), magnitude_of(255 - flip() - Index{zero}));
    }
};

constexpr Interval interval_of(const TensorBox& box, std::size_t axis) { return {box.start[axis], box.end[axis]}; }

/// What of an image the windows of a box read.
constexpr TensorBox read_by(const Slides& slides, const TensorBox& box) {
    const Interval x = slides[0].read_by(interval_of(box, 1));
    const Interval y = slides[1].read_by(interval_of(box, 2));
    return box.with(1, x.start, x.end).with(2, y.start, y.end);
}

/// With a stride of 0 on each axis that repeats, and on all if there is no element.
constexpr TensorArray broadcasting(TensorArray array) {
    for (std::size_t axis = 0; axis < engine_rank; ++axis) {
        array.strides[axis] = array.extents[axis] == 1 || array.first == nullptr ? 0 : array.strides[axis];
    }
    return array;
}

/// Calls body(box) for each image of a non-empty box.
template <class Body>
void for_each_image(const TensorBox& box, const Body& body) {
    for_each_part(box, {too_large, too_large, too_large, 1, 1, 1, 1}, body);
}

/// The address of channel 0 of pixel (0, 0) of the image in which a box starts.
constexpr std::byte* image_of(const TensorArray& array, const TensorBox& box) {
    return array.at({0, 0, 0, box.start[3], box.start[4], box.start[5], box.start[6]});
}

/// The scratch that lay_out(arena) takes.
template <class LayOut>
Index bytes_taken_by(const LayOut& lay_out) {
    Arena counter({});
    lay_out(counter);
    return counter.wanted();
}

/// Hands out a run's scratch, which is as large as that said.
inline Arena arena_over(std::byte* scratch) { return Arena({scratch, static_cast<std::size_t>(largest_array)}); }

} // namespace weft::detail
