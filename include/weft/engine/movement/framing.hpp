#pragma once

#include <weft/engine/movement/transfers.hpp>

#include <optional>

// Joins a piece of a padding with the margins beside it, so that each row is written once. It holds no SIMD and no
// address.
namespace weft::detail {

template <std::size_t Rank>
struct FramedRows {
    Route route;
    /// The source of margins that are one element. Others come from their row.
    std::optional<std::size_t> constant;
    /// Over the first bytes of the rows' middles.
    Loops<Rank, 2> rows;
    RowFrame frame;
};

/// Calls sink.frame(framing) for pieces that make up whole rows, and sink.schedule(route, loops) for the others.
template <std::size_t Rank, std::size_t Many, class Sink>
class RowFramer {
public:
    RowFramer(Index element_size, Sink& sink) : size_(element_size), sink_(sink) {}

    void add(Route route, const Loops<Many, 2>& loops) {
        Part part{route, loops, 0, size_};
        for (; part.axes < loops.rank && loops.stride[part.axes][destination] == part.bytes; ++part.axes) {
            part.bytes *= loops.extent[part.axes];
        }
        if (count_ == parts_.size() || (count_ > 0 && !follows(part, parts_[count_ - 1]))) {
            flush();
        }
        parts_[count_++] = part;
    }

    /// Call it after the last `add`.
    void flush() {
        const std::span<const Part> parts(parts_.data(), std::exchange(count_, 0));
        if (FramedRows<Rank> framing; parts.size() > 1 && plan(framing, parts)) {
            sink_.frame(framing);
            return;
        }
        for (const Part& part : parts) {
            sink_.schedule(part.route, part.loops);
        }
    }

private:
    static constexpr Index longest_margin = 128;

    struct Part {
        Route route;
        Loops<Many, 2> loops;
        /// The leading axes, which write a run of so many bytes. The others go from row to row.
        std::size_t axes;
        Index bytes;
    };

    static bool has_rows_of(const Part& part, const Part& other, std::size_t side) {
        bool is_same = part.loops.rank - part.axes == other.loops.rank - other.axes;
        for (std::size_t own = part.axes, its = other.axes; is_same && own < part.loops.rank; ++own, ++its) {
            is_same = part.loops.extent[own] == other.loops.extent[its] &&
                      part.loops.stride[own][side] == other.loops.stride[its][side];
        }
        return is_same;
    }

    static bool follows(const Part& part, const Part& before) {
        return part.route.output == before.route.output && has_rows_of(part, before, destination) &&
               part.loops.origin[destination] == before.loops.origin[destination] + before.bytes;
    }

    bool plan(FramedRows<Rank>& framing, std::span<const Part> parts) const {
        const Part& middle = *std::ranges::max_element(parts, {}, &Part::bytes);
        const auto runs_on = [](const Offsets<2>& stride) { return stride[destination] == stride[source]; };
        if (middle.bytes < RowFrame::shortest_middle || middle.loops.rank - middle.axes > Rank ||
            !std::all_of(middle.loops.stride.begin(), middle.loops.stride.begin() + middle.axes, runs_on)) {
            return false;
        }
        framing.route = middle.route;
        framing.frame.bytes = middle.bytes;
        Loops<Rank, 2> rows{.origin = middle.loops.origin, .rank = middle.loops.rank - middle.axes};
        std::copy_n(middle.loops.extent.begin() + middle.axes, rows.rank, rows.extent.begin());
        std::copy_n(middle.loops.stride.begin() + middle.axes, rows.rank, rows.stride.begin());
        framing.rows = simplify(rows);

        // A chunk spills towards the middle, so the outermost come first.
        const auto add = [&](const Part& part) { return add_margin(framing, part, middle); };
        const auto before = static_cast<std::size_t>(&middle - parts.data());
        const std::span<const Part> after = parts.subspan(before + 1);
        return std::ranges::all_of(parts.first(before), add) && std::all_of(after.rbegin(), after.rend(), add);
    }

    bool add_margin(FramedRows<Rank>& framing, const Part& margin, const Part& middle) const {
        const auto stands = [](const Offsets<2>& stride) { return stride[source] == 0; };
        const bool is_constant = margin.route.source != middle.route.source;
        if (margin.bytes > longest_margin ||
            !(is_constant ? size_ <= RowFrame::chunk_bytes && margin.loops.origin[source] == 0 &&
                                std::ranges::all_of(margin.loops.stride, stands)
                          : has_rows_of(margin, middle, source))) {
            return false;
        }
        framing.constant = is_constant ? std::optional(margin.route.source) : std::nullopt;

        // Each byte's place in the middle's source, or in the constant.
        std::array<Index, longest_margin> places;
        Index listed = size_;
        for (Index byte = 0; byte < std::min(size_, longest_margin); ++byte) {
            places[static_cast<std::size_t>(byte)] =
                byte + (is_constant ? 0 : margin.loops.origin[source] - middle.loops.origin[source]);
        }
        for (std::size_t axis = 0; axis < margin.axes; listed *= margin.loops.extent[axis++]) {
            for (Index byte = listed; byte < listed * margin.loops.extent[axis]; ++byte) {
                places[static_cast<std::size_t>(byte)] =
                    places[static_cast<std::size_t>(byte - listed)] + margin.loops.stride[axis][source];
            }
        }
        return framing.frame.add_margin(margin.loops.origin[destination] - middle.loops.origin[destination],
                                        std::span(places).first(static_cast<std::size_t>(listed)),
                                        is_constant ? RowFrame::chunk_bytes : middle.bytes);
    }

    Index size_;
    Sink& sink_;
    std::size_t count_ = 0;
    std::array<Part, 3> parts_;
};

/// The pointers are to first elements, and `constant` is null unless the plan has one.
template <std::size_t Rank>
void run_framing(const FramedRows<Rank>& plan, FrameLoop loop, Index size, std::byte* to, const std::byte* from,
                 const std::byte* constant) {
    std::array<std::byte, RowFrame::chunk_bytes> element{};
    std::copy_n(constant, constant == nullptr ? 0 : size, element.begin());
    auto tile = filled<Rank>(1);
    tile[0] = plan.rows.extent[0];
    std::array<Index, Rank> at{};
    do {
        const Offsets<2> first = offsets_at(plan.rows, at);
        const BlockSide middles = side_of(plan.rows, source, from + first[source]);
        loop(plan.frame, side_of(plan.rows, destination, to + first[destination]), middles,
             constant == nullptr ? middles : BlockSide<const std::byte>{element.data(), 0}, tile[0]);
    } while (advance(at, plan.rows.extent, tile));
}

} // namespace weft::detail
