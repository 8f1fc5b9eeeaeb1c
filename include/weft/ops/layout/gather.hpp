#pragma once

#include <weft/engine/copy/gather.hpp>
#include <weft/engine/rearranged.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class I, std::size_t Rank>
View<const I, Rank> index_view(const View<const I, Rank>& indices) {
    return indices;
}

template <class I, std::size_t Count>
View<const I, 1> index_view(const std::array<I, Count>& indices) {
    return {indices.data(), {Count}};
}

/// `Indices` is a view, or an array that the expression keeps.
template <std::size_t Axis, class T, std::size_t Rank, class Indices>
struct Gathered {
    using value_type = std::remove_const_t<T>;
    static constexpr std::size_t index_rank = decltype(index_view(std::declval<Indices>()))::rank;
    static constexpr std::size_t rank = Rank - 1 + index_rank;

    View<T, Rank> view;
    Indices indices;

    std::array<Index, rank> extents() const {
        return generate<rank>([&](std::size_t axis) {
            return axis >= Axis && axis < Axis + index_rank ? index_view(indices).extent(axis - Axis)
                                                            : view.extent(axis < Axis ? axis : axis + 1 - index_rank);
        });
    }

    template <class... Outputs>
    void check(Status& status, const Outputs&... outputs) const {
        check_source(status, view, outputs...);
        check_source(status, index_view(indices), outputs...);
        check_fault(status, status ? listed().check() : Fault{});
    }

    void write(const Target<rank>& target) const {
        run_gather(copy_entries<value_type, loop_rank>, with_rank<loop_rank>(target), sizeof(T), address_of(view),
                   broadcast_strides<loop_rank>(Argument<Rank>(view)), Axis, listed());
    }

private:
    static constexpr std::size_t loop_rank = engine_rank<rank>;

    GatherIndices<typename Indices::value_type, loop_rank> listed() const {
        const auto list = index_view(indices);
        return {address_of(list), index_rank, shape_of<loop_rank>(list),
                broadcast_strides<loop_rank>(Argument<index_rank>(list)), view.extent(Axis)};
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// ONNX's Gather: the axes of `indices` take the place of the axis, and each picks one of its indices. A negative one
/// counts from the end. `assign` reads them, and one outside the axis fails it.
template <std::size_t Axis, class T, std::size_t Rank, std::integral I, std::size_t IndexRank>
    requires(Axis < Rank)
auto gather(const View<T, Rank>& view, const View<I, IndexRank>& indices) {
    return Produced<detail::Gathered<Axis, T, Rank, View<const I, IndexRank>>>{{view, indices}};
}

/// The expression borrows a contiguous range of integers, so a temporary that owns them does not compile.
template <std::size_t Axis, class T, std::size_t Rank, detail::LastingRange Indices>
    requires(Axis < Rank && std::integral<std::ranges::range_value_t<Indices>>)
auto gather(const View<T, Rank>& view, Indices&& indices) {
    return weft::gather<Axis>(
        view, View<const std::ranges::range_value_t<Indices>, 1>(std::data(indices), {std::size(indices)}));
}

/// A temporary std::array is copied.
template <std::size_t Axis, class T, std::size_t Rank, std::integral I, std::size_t Count>
    requires(Axis < Rank)
auto gather(const View<T, Rank>& view, std::array<I, Count>&& indices) {
    return Produced<detail::Gathered<Axis, T, Rank, std::array<I, Count>>>{{view, indices}};
}

} // namespace weft::inline WEFT_ISA
