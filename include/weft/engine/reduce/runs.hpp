#pragma once

#include <weft/engine/source.hpp>

#include <span>

namespace weft::detail {

/// Calls consume(bytes, corner) for runs that together hold each element of a non-empty box once. Unless the input
/// wants tall tiles and `may_be_tall`, they come in order, axis 0 fastest, and each starts at `corner`.
template <std::size_t Rank, class Consume>
[[gnu::noinline]] void for_each_run(const Source<Rank>& input, const BasicWindow<Rank>& box, bool may_be_tall,
                                    const Consume& consume) {
    const std::array<Index, Rank> extents = box.extents();
    auto tile = filled<Rank>(1);
    Index bytes = input.element_size;
    for (std::size_t axis = 0; axis < Rank && (extents[axis] == 1 || input.strides[axis] == bytes); ++axis) {
        tile[axis] = extents[axis];
        bytes *= extents[axis];
    }
    if (input.first != nullptr && (bytes >= 256 || tile == extents)) {
        for_each_part(box, tile, [&](const BasicWindow<Rank>& part) {
            consume(std::span(input.first + offset_at(part.corner(), input.strides), static_cast<std::size_t>(bytes)),
                    part.corner());
        });
        return;
    }
    alignas(64) std::array<std::byte, 16384> buffer;
    const auto in_order = order_by<Rank>(Rank, [](std::size_t axis) { return axis; });
    const std::size_t tall_axis = may_be_tall ? input.computed.tall_axis : no_axis;
    for_each_part(
        box, tile_for(extents, in_order, std::ssize(buffer) / input.element_size, tall_axis),
        [&](const BasicWindow<Rank>& part) {
            Target<Rank> target{buffer.data(), {}, part};
            Index filled_bytes = input.element_size;
            for (std::size_t axis = 0; axis < Rank; ++axis) {
                target.strides[axis] = std::exchange(filled_bytes, filled_bytes * part[axis].num_iterations());
            }
            input.write(target);
            consume(std::span<const std::byte>(buffer.data(), static_cast<std::size_t>(filled_bytes)), part.corner());
        });
}

template <class T>
std::span<const T> elements_in(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

/// Calls visit(coordinates) for each element of a non-empty box that `find(run)` picks, in order. `find` gives the byte
/// offset of the first in a run, or its size.
template <std::size_t Rank, class Find, class Visit>
void for_each_found(const Source<Rank>& input, const BasicWindow<Rank>& box, const Find& find, const Visit& visit) {
    const auto size = static_cast<std::size_t>(input.element_size);
    for_each_run(input, box, false, [&](std::span<const std::byte> run, std::array<Index, Rank> at) {
        for (std::size_t skipped = find(run), steps = skipped / size; skipped < run.size();
             skipped = find(run), steps = skipped / size + 1) {
            auto carry = static_cast<Index>(steps);
            for (std::size_t axis = 0; axis < Rank && carry > 0; ++axis) {
                const Index place = at[axis] - box[axis].start() + carry;
                const Index extent = box[axis].end() - box[axis].start();
                carry = place < extent ? 0 : place / extent;
                at[axis] = box[axis].start() + place - carry * extent;
            }
            visit(std::as_const(at));
            run = run.subspan(skipped + size);
        }
    });
}

} // namespace weft::detail
