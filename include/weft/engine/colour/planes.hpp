#pragma once

#include <weft/core/array.hpp>
#include <weft/core/colour.hpp>
#include <weft/core/geometry.hpp>
#include <weft/core/unroll.hpp>
#include <weft/engine/stencil/plane.hpp>

#include <cstring>

// How the planes of a frame hold its pixels.
namespace weft::detail {

struct PlaneLayout {
    /// Of each plane; 0 for one that it lacks.
    std::array<Index, 3> channels;
    /// 1 if two columns, or two rows, share a U and a V. The first plane always has the frame's size.
    int x_shift = 0;
    int y_shift = 0;

    constexpr std::size_t count() const { return channels[1] == 0 ? 1 : 2 + std::size_t{channels[2] > 0}; }

    /// How many blocks that share a U and a V there are.
    constexpr ImageSize blocks_in(ImageSize frame) const {
        return {(frame.width + x_shift) >> x_shift, (frame.height + y_shift) >> y_shift};
    }

    /// What holds these pixels in a plane.
    constexpr PixelBox part_of(std::size_t plane, const PixelBox& box) const {
        const ImageSize end = blocks_in({box.right, box.bottom});
        return plane == 0 ? box : PixelBox{box.left >> x_shift, end.width, box.top >> y_shift, end.height};
    }

    friend constexpr bool operator==(const PlaneLayout&, const PlaneLayout&) = default;
};

constexpr PlaneLayout layout_of(YuvFormat format) {
    if (format == YuvFormat::yuyv || format == YuvFormat::uyvy) {
        return {{2}, 1};
    }
    if (format == YuvFormat::nv12 || format == YuvFormat::nv21) {
        return {{1, 2}, 1, 1};
    }
    return format == YuvFormat::i420 ? PlaneLayout{{1, 1, 1}, 1, 1} : PlaneLayout{{1, 1, 1}};
}

using Planes = std::array<Pixels, 3>;

/// An array's axes are {channels, width, height, batch...} if `x` is 1, and lack the first if it is 0. This takes the
/// image that `at` lies in, whose own x is on axis `at_x`. A batch has at most Rank - 3 axes.
template <std::size_t Rank>
Pixels image_in(const Array<Rank>& array, std::size_t x, const Shape<Rank>& at, std::size_t at_x) {
    std::byte* first = array.first;
    repeat<Rank - 3>([&](std::size_t k) { first += at[at_x + 2 + k] * array.strides[x + 2 + k]; });
    return {first, x == 0 ? 0 : array.strides[0], array.strides[x], array.strides[x + 1]};
}

/// The box of such an array that has these pixels of the images in `batch`.
template <std::size_t Rank>
Box<Rank> box_around(const PixelBox& pixels, Index channels, std::size_t x, const Box<Rank>& batch,
                     std::size_t batch_x) {
    Box<Rank> box{{}, filled<Rank>(1)};
    for (std::size_t axis = 2; axis + 1 < Rank; ++axis) {
        box.start[axis + x] = batch.start[axis + batch_x];
        box.end[axis + x] = batch.end[axis + batch_x];
    }
    box.end[0] = channels;
    return box.with(x, pixels.left, pixels.right).with(x + 1, pixels.top, pixels.bottom);
}

/// Calls body(coordinates) for each image of a box.
template <std::size_t Rank, class Body>
void for_each_image(const Box<Rank>& box, std::size_t x, const Body& body) {
    Index images = 1;
    repeat<Rank - 3>([&](std::size_t k) { images *= box.extent(x + 2 + k); });
    for (Shape<Rank> at = box.start;;) {
        body(std::as_const(at));
        if (--images == 0) {
            return;
        }
        for (std::size_t axis = x + 2; ++at[axis] == box.end[axis]; ++axis) {
            at[axis] = box.start[axis];
        }
    }
}

/// A few rows of a few registers, for what a loop cannot take where it lies.
class PixelTile {
public:
    static constexpr Index columns = 64;
    static constexpr Index rows = 16;

    /// With pixel (x, y) first. There is room for a ring around the columns and rows.
    Pixels from(Index x, Index y, Index channels, Index size = 1) {
        return Pixels{bytes_.data(), size, channels * size, pitch}.moved(-x, -y);
    }

private:
    static constexpr Index pitch = 4 * columns;
    std::array<std::byte, (rows + 2) * pitch> bytes_;
};

template <Index Size = 1>
void copy_pixels(const Pixels& to, const Pixels& from, Index channels, const PixelBox& box) {
    const bool are_runs = to.has_contiguous_rows(channels, Size) && from.has_contiguous_rows(channels, Size);
    for (Index y = box.top; y < box.bottom; ++y) {
        if (are_runs) {
            std::memcpy(to.moved(box.left, y).first, from.moved(box.left, y).first,
                        static_cast<std::size_t>(box.width() * channels * Size));
            continue;
        }
        for (Index channel = 0; channel < channels; ++channel) {
            for (Index x = box.left; x < box.right; ++x) {
                std::memcpy(to.moved(x, y).first + channel * to.channel_step,
                            from.moved(x, y).first + channel * from.channel_step, Size);
            }
        }
    }
}

/// Calls direct(box) for the columns from `left` to `right`, if they fill `lanes`, and staged(box) for the rest, in
/// parts of at most `widest` columns that fit a tile. Strips of rows keep the sides in the cache.
template <class Direct, class Staged>
void split_columns(const PixelBox& box, Index left, Index right, Index lanes, Index widest, const Direct& direct,
                   const Staged& staged) {
    if (right - left < lanes) {
        left = right = box.left;
    } else if (right - left == box.width()) {
        direct(box);
        return;
    }
    for (Index top = box.top; top < box.bottom; top += PixelTile::rows) {
        const Index bottom = std::min(top + PixelTile::rows, box.bottom);
        if (left < right) {
            direct(PixelBox{left, right, top, bottom});
        }
        for (const auto& [start, end] : {std::pair(box.left, left), std::pair(right, box.right)}) {
            for (Index x = start; x < end; x += widest) {
                staged(PixelBox{x, std::min(x + widest, end), top, bottom});
            }
        }
    }
}

/// Covers at least `Lanes` columns with blocks of that many, of which the last overlaps the one before. It calls
/// body(addresses, x) for each. `rows` are the addresses of column 0, and `steps` the bytes of a block there.
template <Index Lanes, std::size_t Count, class Body>
WEFT_IN_LOOP inline void for_each_block(std::array<std::byte*, Count> rows, const std::array<Index, Count>& steps,
                                        Index left, Index right, const Body& body) {
    const auto move_by = [&](Index columns) WEFT_IN_LOOP {
        repeat<Count>([&](std::size_t k) {
            rows[k] += steps[k] < Lanes ? (columns >> 1) * (2 * steps[k] / Lanes) : columns * (steps[k] / Lanes);
        });
    };
    move_by(left);
    // So the body is compiled once, and its loop only counts.
    for (Index x = left;; x = right - Lanes) {
        do {
            body(std::as_const(rows), x);
            move_by(Lanes);
            x += Lanes;
        } while (x <= right - Lanes);
        if (x == right) {
            return;
        }
        move_by(right - Lanes - x);
    }
}

} // namespace weft::detail
