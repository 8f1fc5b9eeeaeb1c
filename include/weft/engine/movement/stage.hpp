#pragma once

#include <weft/engine/graph/graph.hpp>
#include <weft/engine/movement/mover.hpp>

namespace weft::detail {

/// A mapping without its type.
template <std::size_t Rank>
struct Pieces {
    using Visit = FunctionRef<void(const Piece<Rank>&)>;

    template <class Mapping>
    explicit Pieces(const Mapping& all)
        : extents(all.extents), are_thin(requires { Mapping::thin_pieces; }), mapping_(&all),
          for_each_(
              [](const void* erased, Visit visit) { static_cast<const Mapping*>(erased)->for_each_piece(visit); }) {}

    void for_each(Visit visit) const { for_each_(mapping_, visit); }

    Shape<Rank> extents;
    bool are_thin;

private:
    const void* mapping_;
    void (*for_each_)(const void*, Visit);
};

/// Thin pieces go band by band, so that rows are still in the cache for any margins that are written apart.
template <std::size_t Rank>
void move_pieces(Mover<Rank>& mover, const Pieces<Rank>& pieces) {
    const Box<Rank>& box = mover.run.box;
    const Index band = std::max<Index>(Index{256} * 1024 / mover.run.outputs[0].element_size, 1);
    for_each_part(box, tile_for(box.extents(), pieces.are_thin ? band : too_large), [&](const Box<Rank>& part) {
        pieces.for_each([&](const Piece<Rank>& piece) { mover.move(piece, part, pieces.are_thin); });
    });
}

/// The box of its source that a non-empty piece reads.
template <std::size_t Rank>
Box<Rank> source_box(const Piece<Rank>& piece) {
    Box<Rank> box{piece.from, piece.from};
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        ++box.end[axis];
        for (const PieceLoop& digit : piece.digits[axis]) {
            (digit.from_step < 0 ? box.start : box.end)[digit.from_axis] += (digit.extent - 1) * digit.from_step;
        }
    }
    return box;
}

template <std::size_t Rank>
class MovementStage final : public Stage<Rank> {
public:
    using typename Stage<Rank>::Inputs;

    MovementStage(const CopyEngine<Rank>& engine, const Pieces<Rank>& pieces) : engine_(&engine), pieces_(pieces) {
        std::size_t count = 0;
        pieces.for_each([&](const Piece<Rank>& piece) {
            Index row = 1;
            for (std::size_t axis = 0; axis < Rank; row = saturating_product(row, pieces.extents[axis++])) {
                const PieceLoop& digit = piece.digits[axis][0];
                if (row >= 64 && magnitude_of(digit.from_step) > 1 && digit.extent == pieces.extents[axis] &&
                    digit.extent > 1) {
                    this->traits.skipping_axis = axis;
                }
            }
            ++count;
        });
        this->traits.skipping_axis = count == 1 ? this->traits.skipping_axis : no_axis;
    }

    void run(const StageRun<Rank>& run) const override {
        Mover<Rank> mover(*engine_, run);
        move_pieces(mover, pieces_);
        mover.finish();
    }

    Box<Rank> needs(std::size_t k, Box<Rank> box, Inputs /*inputs*/) const override {
        Box<Rank> read;
        pieces_.for_each([&](const Piece<Rank>& piece) {
            if (piece.source == k) {
                for_each_box(piece, box, [&](const Piece<Rank>& part) { read = read | source_box(part); });
            }
        });
        return read;
    }

    /// Only where that leaves the input's stage long runs to write.
    std::optional<Shape<Rank>> place_of(std::size_t k, Inputs inputs) const override {
        const Shape<Rank>& extents = inputs[k]->array.extents;
        std::optional<Shape<Rank>> place;
        std::size_t count = 0;
        pieces_.for_each([&](const Piece<Rank>& piece) {
            if (piece.source == k && ++count == 1 && piece.from == Shape<Rank>{} &&
                piece.digits == Piece<Rank>(extents).digits) {
                place = piece.to;
            }
        });
        Index run = extents[0];
        for (std::size_t axis = 1; axis < Rank && extents[axis - 1] == pieces_.extents[axis - 1]; ++axis) {
            run *= extents[axis];
        }
        return count == 1 && run >= 32 ? place : std::nullopt;
    }

private:
    const CopyEngine<Rank>* engine_;
    Pieces<Rank> pieces_;
};

template <std::size_t Rank>
Node<Rank>* add_pieces(Graph<Rank>& graph, const CopyEngine<Rank>& engine, const Pieces<Rank>& pieces,
                       std::span<Node<Rank>* const> inputs) {
    return graph.add(MovementStage<Rank>(engine, pieces), inputs, pieces.extents, inputs[0]->array.element_size);
}

/// The mapping's sources are the inputs.
template <std::size_t Rank, class Mapping>
Node<Rank>* add_movement(Graph<Rank>& graph, const CopyEngine<Rank>& engine, const Mapping& mapping,
                         std::span<Node<Rank>* const> inputs) {
    const Mapping* const kept = mapping.fault ? nullptr : graph.keep(mapping);
    return kept == nullptr ? graph.refuse(mapping.fault) : add_pieces(graph, engine, Pieces<Rank>(*kept), inputs);
}

#ifdef WEFT_LINKED
extern template void move_pieces(Mover<engine_rank>&, const Pieces<engine_rank>&);
extern template Node<engine_rank>* add_pieces(Graph<engine_rank>&, const CopyEngine<engine_rank>&,
                                              const Pieces<engine_rank>&, std::span<Node<engine_rank>* const>);
#endif

} // namespace weft::detail
