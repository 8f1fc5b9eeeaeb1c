#pragma once

#include <weft/engine/rearranged.hpp>

namespace weft::detail::inline WEFT_ISA {

template <std::size_t Axis, class T, std::size_t Rank, class Integer>
struct Gathered {
    using value_type = std::remove_const_t<T>;
    static constexpr std::size_t rank = Rank;

    View<T, Rank> view;
    std::span<const Integer> indices;

    std::array<Index, Rank> extents() const {
        std::array<Index, Rank> shape = view.extents();
        shape[Axis] = std::ssize(indices);
        return shape;
    }

    auto indices_from(Index first) const {
        return [list = indices.data() + first](Index k) { return static_cast<Index>(list[k]); };
    }

    template <class... Outputs>
    void check(Status& status, const Outputs&... outputs) const {
        check_source(status, view, outputs...);
        check_source(status, View<const Integer, 1>(indices.data(), {indices.size()}), outputs...);
        check_fault(status, status ? check_indices(std::ssize(indices), indices_from(0), view.extent(Axis)) : Fault{});
    }

    void write(const Target<Rank>& target) const {
        Loops<engine_rank<Rank>, 2> loops;
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            loops.extent[axis] = target.box[axis].num_iterations();
            loops.stride[axis] = {target.strides[axis], view.byte_strides()[axis]};
            loops.origin[source] += axis == Axis ? 0 : target.box[axis].start() * view.byte_strides()[axis];
        }
        run_gather(copy_entries<value_type, engine_rank<Rank>>, loops, Axis, indices_from(target.box[Axis].start()),
                   sizeof(T), target.corner, address_of(view));
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// Index k of the axis is the view's index indices[k]. The expression borrows `indices`, any contiguous range of
/// integers, and `assign` reads them: one outside the axis fails it.
template <std::size_t Axis, class T, std::size_t Rank, std::ranges::contiguous_range Indices>
    requires(Axis < Rank && std::integral<std::ranges::range_value_t<Indices>>)
auto gather(const View<T, Rank>& view, const Indices& indices) {
    return Produced<detail::Gathered<Axis, T, Rank, std::ranges::range_value_t<Indices>>>{{view, indices}};
}

} // namespace weft::inline WEFT_ISA
