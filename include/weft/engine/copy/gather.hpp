#pragma once

#include <weft/core/fault.hpp>
#include <weft/engine/source.hpp>

// Drives a gather, as ONNX defines it: the axes of the indices take the place of one of the source's.
namespace weft::detail {

/// Integers of type I in memory, on the first `rank` axes, that pick from an axis of `length`.
template <std::integral I, std::size_t Rank>
struct GatherIndices {
    const std::byte* first;
    std::size_t rank;
    std::array<Index, Rank> extents;
    std::array<Index, Rank> strides;
    Index length;

    Index given(Index offset) const {
        const I index = *reinterpret_cast<const I*>(first + offset);
        return std::is_signed_v<I> ? static_cast<Index>(index) : saturating_index(static_cast<std::size_t>(index));
    }

    /// A negative one counts from the end.
    Index resolved(Index offset) const { return given(offset) + (given(offset) < 0 ? length : 0); }

    /// The first that is outside the axis.
    Fault check() const {
        auto row = filled<Rank>(1);
        row[0] = extents[0];
        std::array<Index, Rank> at{};
        for (Index done = 0; done < element_count(extents); done += row[0], advance(at, extents, row)) {
            const Index start = offset_at(at, strides);
            for (Index k = 0; k < row[0]; ++k) {
                if (const Index index = given(start + k * strides[0]); index < -length || index >= length) {
                    return {"indices has {} at position {}; wanted one that counts from either end of the {} elements",
                            {index, done + k, length}};
                }
            }
        }
        return {};
    }
};

/// Copies `loops`, except that along `axis` output index k reads the source's index `index_at(k)`. The source's origin
/// takes no account of that axis.
template <std::size_t Rank, class IndexAt>
void gather_along(const CopyEntries<Rank>& engine, Loops<Rank, 2> loops, std::size_t axis, const IndexAt& index_at,
                  Index size, std::byte* to, const std::byte* from) {
    const Index count = std::exchange(loops.extent[axis], 1);
    const auto [to_stride, from_stride] = loops.stride[axis];
    CopyPlan<Rank> plan;
    engine.plan(plan, loops, size, false);
    const Loops<Rank, 2>& slice = plan.loops;
    const bool is_innermost = plan.method <= CopyMethod::blocks &&
                              (slice.rank == 0 || magnitude_of(to_stride) < slice.stride[0][destination]);
    if (!is_innermost) {
        for (Index k = 0; k < count; ++k) {
            engine.run(plan, to + k * to_stride, from + index_at(k) * from_stride);
        }
        return;
    }
    std::array<Index, 1024> columns;
    auto rows = filled<Rank>(1);
    rows[0] = slice.extent[0];
    for (Index first = 0; first < count; first += Index{columns.size()}) {
        const Index width = std::min(Index{columns.size()}, count - first);
        for (Index k = 0; k < width; ++k) {
            columns[static_cast<std::size_t>(k)] = index_at(first + k) * from_stride;
        }
        std::array<Index, Rank> at{};
        do {
            const Offsets<2> corner = offsets_at(slice, at);
            engine.block_copy(plan.size)({.to = to + corner[destination] + first * to_stride,
                                          .from = from + corner[source],
                                          .size = plan.size,
                                          .width = width,
                                          .height = rows[0],
                                          .to_spacing = {to_stride, slice.stride[0][destination]},
                                          .from_spacing = {0, slice.stride[0][source]},
                                          .columns = columns.data()});
        } while (advance(at, slice.extent, rows));
    }
}

/// Writes a non-empty box of the gather along `axis` of the source at `from`. The indices have been checked.
template <std::size_t Rank, class I>
void run_gather(const CopyEntries<Rank>& engine, const Target<Rank>& target, Index size, const std::byte* from,
                const std::array<Index, Rank>& from_strides, std::size_t axis, const GatherIndices<I, Rank>& indices) {
    auto tile = filled<Rank>(too_large);
    std::array<Index, Rank> among_values{};
    std::array<Index, Rank> among_indices{};
    for (std::size_t k = 0; k < Rank; ++k) {
        if (k < axis || k >= axis + indices.rank) {
            among_values[k] = from_strides[k < axis ? k : k + 1 - indices.rank];
        } else {
            among_indices[k] = indices.strides[k - axis];
            tile[k] = k == axis ? too_large : 1;
        }
    }
    for_each_part(target.box, tile, [&](const BasicWindow<Rank>& part) {
        Loops<Rank, 2> loops{.extent = part.extents()};
        for (std::size_t k = 0; k < Rank; ++k) {
            loops.stride[k] = {target.strides[k], k == axis ? from_strides[axis] : among_values[k]};
        }
        const auto index_at = [&, start = offset_at(part.corner(), among_indices)](Index k) {
            return indices.resolved(start + k * indices.strides[0]);
        };
        gather_along(engine, loops, axis, index_at, size, target.address_at(part.corner()),
                     from + offset_at(part.corner(), among_values));
    });
}

} // namespace weft::detail
