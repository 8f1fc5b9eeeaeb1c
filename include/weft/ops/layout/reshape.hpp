#pragma once

#include <weft/core/mapping/reshape.hpp>
#include <weft/engine/copy/stage.hpp>
#include <weft/engine/movement/typed.hpp>

namespace weft::detail::inline WEFT_ISA {

template <std::size_t Rank, std::size_t NewRank>
constexpr Fault check_reshape(const Shape<Rank>& from, const Shape<NewRank>& to) {
    if (const Index least = std::min(std::ranges::min(from), std::ranges::min(to)); least < 0) {
        return {"the reshape has an extent of {}; wanted none negative", {least}};
    }
    return element_count(to) != element_count(from) || element_count(from) == too_large
               ? Fault{"the new shape has {} elements; wanted the operand's {}",
                       {element_count(to), element_count(from)}}
               : Fault{};
}

/// Reads a stage's whole result, which is dense, in another shape.
template <std::size_t Rank>
class ReshapeStage final : public Stage<Rank> {
public:
    explicit ReshapeStage(const CopyEngine<Rank>& engine, const Shape<Rank>& extents)
        : Stage<Rank>({.whole_input = 0}), engine_(&engine), extents_(extents) {}

    void run(const StageRun<Rank>& run) const override {
        Array<Rank> reshaped{run.inputs[0].first, run.inputs[0].element_size, 1, Rank, extents_};
        lay_out(reshaped, extents_);
        copy_box(*engine_, run.outputs[0], reshaped, run.box, run.streaming);
    }

    Box<Rank> needs(std::size_t /*k*/, Box<Rank> /*box*/, typename Stage<Rank>::Inputs inputs) const override {
        return inputs[0]->array.box();
    }

private:
    const CopyEngine<Rank>* engine_;
    Shape<Rank> extents_;
};

template <Index Size, std::size_t NewRank>
struct Reshaping {
    Shape<NewRank> extents;

    template <std::size_t Rank>
    Node<Rank>* operator()(Graph<Rank>& graph, std::span<Node<Rank>* const> inputs) const {
        const CopyEngine<Rank>& engine = copy_engine_for<Rank, Size>();
        const Shape<Rank>& old = inputs[0]->array.extents;
        graph.refuse(check_reshape(old, extents));
        Node<Rank>* const dense =
            inputs[0]->stage == nullptr ? graph.add(CopyStage<Rank>(engine), inputs, old, Size) : inputs[0];
        auto shape = filled<Rank>(1);
        std::ranges::copy(extents, shape.begin());
        return graph.add(ReshapeStage<Rank>(engine, shape), {&dense, 1}, shape, Size);
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// The same elements in the same order, axis 0 fastest, in another shape: `reshape(a, Extents{n, m})`. The operand is
/// computed whole first.
template <OfRank A, std::size_t NewRank>
    requires(!detail::is_view<A>)
auto reshape(const A& a, const Extents<NewRank>& extents) {
    using T = detail::ElementOf<A>;
    return detail::staged<T, NewRank>(detail::Reshaping<sizeof(T), NewRank>{extents}, a);
}

/// Of a view it gives a view. That fails, as a slice does, if the counts differ or a new axis would cross a gap.
template <class T, std::size_t Rank, std::size_t NewRank>
constexpr View<T, NewRank> reshape(const View<T, Rank>& view, const Extents<NewRank>& extents) {
    using Reshaped = View<T, NewRank>;
    const Index count = detail::element_count(view.extents());
    if (const detail::Fault fault =
            view.fault() ? view.fault() : detail::check_reshape<Rank, NewRank>(view.extents(), extents)) {
        return Reshaped(fault);
    }
    if (count == 0) {
        return {view.data(), extents};
    }
    const auto found = detail::strides_for_shape(extents, view.extents(), view.byte_strides());
    if (!found) {
        return Reshaped(
            {"the reshape joins axes that are not evenly spaced, which no view can; wanted a dense copy first"});
    }
    ByteStrides<NewRank> strides;
    std::ranges::copy(*found, strides.begin());
    return {view.data(), extents, strides};
}

} // namespace weft::inline WEFT_ISA
