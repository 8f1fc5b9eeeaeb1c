#pragma once

#include <weft/engine/copy/engine.hpp>

#include <span>

// Turns the pieces of a mapping into calls of the copy engine. It holds no SIMD and no address.
namespace weft::detail {

/// Which of an operation's outputs a copy writes, and which source it reads.
struct Route {
    std::size_t output = 0;
    std::size_t source = 0;
};

/// Narrow pieces side by side, such as the channels of a pixel. One by one each would be written element by element;
/// together they are the columns of one interleave.
template <std::size_t Rank>
struct Interleaving {
    static constexpr Index most_columns = 32;

    struct Part {
        std::size_t source;
        Index columns;
        Index origin;
        Index column_stride;
        std::array<Index, Rank> strides;
    };

    std::span<const Part> parts() const { return std::span(all_parts).first(part_count); }

    std::size_t output = 0;
    /// Over the output's pixels.
    Loops<Rank, 1> pixels;
    Index columns = 0;
    std::size_t part_count = 0;
    std::array<Part, most_columns> all_parts;
};

/// Calls sink.copy(route, loops) or sink.interleave(interleaving) for the loops that it is given.
template <std::size_t Rank, class Sink>
class TransferScheduler {
public:
    TransferScheduler(Index element_size, Sink& sink) : size_(element_size), sink_(sink) {}

    template <std::size_t Many>
    void add(Route route, const Loops<Many, 2>& loops) {
        if (!hold(route, loops)) {
            for_each_of_rank<Rank>(simplify(loops), [&](const Loops<Rank, 2>& inner) { sink_.copy(route, inner); });
        }
    }

    /// Call it after the last `add`.
    void flush() {
        if (held_.part_count > 1) {
            fuse_pixel_axes();
            sink_.interleave(std::as_const(held_));
        } else if (held_.part_count == 1) {
            sink_.copy(Route{held_.output, held_.all_parts[0].source}, loops_of_only_part());
        }
        held_.part_count = 0;
    }

private:
    using Part = typename Interleaving<Rank>::Part;

    /// Keeps loops that write under 16 bytes at a time, to join them with their neighbours.
    template <std::size_t Many>
    bool hold(Route route, const Loops<Many, 2>& loops) {
        const auto order = memory_order(loops, destination);
        const std::size_t column_axes = loops.stride[order[0]][destination] == size_ ? 1 : 0;
        const Index columns = column_axes == 1 ? loops.extent[order[0]] : 1;
        if (!is_lane_size(size_) || columns * size_ >= 16 || loops.rank <= column_axes ||
            loops.rank - column_axes >= Rank) {
            return false;
        }
        Part part{route.source, columns, loops.origin[source], loops.stride[order[0]][source], {}};
        Loops<Rank, 1> pixels{.origin = {loops.origin[destination]}, .rank = loops.rank - column_axes};
        for (std::size_t axis = 0; axis < pixels.rank; ++axis) {
            const std::size_t original = order[axis + column_axes];
            pixels.extent[axis] = loops.extent[original];
            pixels.stride[axis] = {loops.stride[original][destination]};
            part.strides[axis] = loops.stride[original][source];
        }
        Loops<Rank, 1> next_to_held = held_.pixels;
        next_to_held.origin[0] += held_.columns * size_;
        if (held_.part_count == 0 || route.output != held_.output || pixels != next_to_held ||
            held_.columns + columns > held_.most_columns) {
            flush();
            held_.output = route.output;
            held_.pixels = pixels;
            held_.columns = 0;
        }
        held_.columns += columns;
        held_.all_parts[held_.part_count++] = part;
        return true;
    }

    /// Lengthens the innermost axis by those that continue it in every operand.
    void fuse_pixel_axes() {
        Loops<Rank, 1>& pixels = held_.pixels;
        for (std::size_t axis = 1; axis < pixels.rank; ++axis) {
            const auto runs_on = [&](const Part& part) {
                return part.strides[axis] == part.strides[0] * pixels.extent[0];
            };
            if (continues(pixels, 0, pixels.stride[axis]) && std::ranges::all_of(held_.parts(), runs_on)) {
                pixels.extent[0] *= std::exchange(pixels.extent[axis], 1);
            }
        }
    }

    Loops<Rank, 2> loops_of_only_part() const {
        const Part& part = held_.all_parts[0];
        Loops<Rank, 2> loops{.origin = {held_.pixels.origin[0], part.origin}};
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            loops.extent[axis] = held_.pixels.extent[axis];
            loops.stride[axis] = {held_.pixels.stride[axis][0], part.strides[axis]};
        }
        loops.extent.back() = part.columns;
        loops.stride.back() = {size_, part.column_stride};
        return loops;
    }

    Index size_;
    Sink& sink_;
    Interleaving<Rank> held_;
};

} // namespace weft::detail
