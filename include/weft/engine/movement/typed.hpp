#pragma once

#include <weft/engine/expression/lowering.hpp>
#include <weft/engine/expression/operands.hpp>
#include <weft/engine/movement/stage.hpp>

// Data movement in the typed layer. A *move* holds an operation's plain arguments, and makes a mapping of its operands'
// extents.
namespace weft::detail::inline WEFT_ISA {

/// The first `Count` operands have extents that matter; any other is a constant.
template <class Move, Index Size, std::size_t Count>
struct Moving {
    Move move;

    template <std::size_t Rank>
    Node<Rank>* operator()(Graph<Rank>& graph, std::span<Node<Rank>* const> inputs) const {
        return [&]<std::size_t... I>(std::index_sequence<I...>) {
            return add_movement(graph, copy_engine_for<Rank, Size>(), move(inputs[I]->array.extents...), inputs);
        }(std::make_index_sequence<Count>{});
    }

    bool operator==(const Moving& other) const { return are_equal(move, other.move); }
};

template <std::size_t Rank, class Move, class First, class... Others>
auto moved(const Move& move, const First& first, const Others&... others) {
    using T = typename First::value_type;
    constexpr std::size_t count = (1 + ... + (facts<Others>.kind == NodeKind::scalar ? 0 : 1));
    return staged<T, Rank>(Moving<Move, sizeof(T), count>{move}, first, others...);
}

/// For a move whose mapping is one piece with one digit on each axis. Of a view it gives a view, of the same memory.
template <std::size_t NewRank, class Move, class A>
auto selected(const Move& move, const A& a) {
    if constexpr (is_view<A>) {
        using Result = View<std::remove_pointer_t<decltype(a.data())>, NewRank>;
        if (a.fault()) {
            return Result(a.fault());
        }
        const OnePiece<A::rank> mapping = move(static_cast<const Shape<A::rank>&>(a.extents()));
        ByteStrides<NewRank> strides;
        Extents<NewRank> extents;
        for (std::size_t axis = 0; axis < NewRank; ++axis) {
            const PieceLoop& digit = mapping.piece.digits[axis][0];
            extents[axis] = digit.extent;
            strides[axis] = wrapping_product(digit.from_step, a.byte_strides()[digit.from_axis]);
        }
        std::byte* const first =
            a.data() == nullptr ? nullptr : address_of(a) + offset_at<A::rank>(mapping.piece.from, a.byte_strides());
        return mapping.fault ? Result(mapping.fault)
                             : Result(reinterpret_cast<decltype(a.data())>(first), extents, strides);
    } else {
        return moved<NewRank>(move, a);
    }
}

} // namespace weft::detail::inline WEFT_ISA
