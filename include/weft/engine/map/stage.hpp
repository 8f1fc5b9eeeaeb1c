#pragma once

#include <weft/engine/copy/engine.hpp>
#include <weft/engine/graph/graph.hpp>
#include <weft/engine/map/run.hpp>

namespace weft::detail {

/// The engine is compiled for a few numbers of operands, and leaves the last ones unused.
template <std::size_t Count>
inline constexpr std::size_t map_capacity = Count <= 4 ? 4 : std::max<std::size_t>(Count, 12);

template <std::size_t Rank, std::size_t Count>
MapPlan<Rank, Count> plan_box(const RowLoop& loop, const StageRun<Rank>& run) {
    Offsets<Count> sizes{};
    for (std::size_t k = 0; k < run.operand_count(); ++k) {
        sizes[k] = run.operand(k).element_size;
    }
    return plan_map(loops_over<Count>(run.outputs, run.inputs, run.box), sizes, run.operand_count(), loop,
                    run.streaming);
}

template <std::size_t Rank, std::size_t Count>
void map_box(const MapCall& call, const StageRun<Rank>& run) {
    run_map(plan_box<Rank, Count>(call.loop, run), call, run.template addresses<Count>().data());
}

/// An element-wise subtree.
template <std::size_t Rank, std::size_t Count>
class MapStage final : public Stage<Rank> {
public:
    explicit MapStage(const MapCall& call) : Stage<Rank>({.is_elementwise = true}), call_(call) {}
    void run(const StageRun<Rank>& run) const override { map_box<Rank, Count>(call_, run); }

private:
    MapCall call_;
};

/// The result has `output`'s extents, or with null those that the inputs broadcast to.
template <std::size_t Rank, std::size_t Count>
Node<Rank>* add_map(Graph<Rank>& graph, const MapCall& call, std::span<Node<Rank>* const> inputs, Index element_size,
                    const Array<Rank>* output) {
    Array<Rank> result{.rank = 1};
    for (const Node<Rank>* const input : inputs) {
        result.rank = std::max(result.rank, input->array.rank);
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            result.extents[axis] = result.extents[axis] == 1 ? input->array.extents[axis] : result.extents[axis];
        }
    }
    result = output == nullptr ? result : *output;
    for (const Node<Rank>* const input : inputs) {
        graph.check_fit(*input, result, true, output == nullptr ? "" : "the output's ");
    }
    return graph.add(MapStage<Rank, Count>(call), inputs, result.extents, element_size);
}

#ifdef WEFT_LINKED
extern template MapPlan<engine_rank, 4> plan_box(const RowLoop&, const StageRun<engine_rank>&);
extern template void run_staged(const MapPlan<engine_rank, 4>&, const MapCall&, std::byte* const*);
extern template void map_box<engine_rank, 4>(const MapCall&, const StageRun<engine_rank>&);
extern template void map_box<engine_rank, 12>(const MapCall&, const StageRun<engine_rank>&);
extern template Node<engine_rank>* add_map<engine_rank, 4>(Graph<engine_rank>&, const MapCall&,
                                                           std::span<Node<engine_rank>* const>, Index,
                                                           const Array<engine_rank>*);
extern template Node<engine_rank>* add_map<engine_rank, 12>(Graph<engine_rank>&, const MapCall&,
                                                            std::span<Node<engine_rank>* const>, Index,
                                                            const Array<engine_rank>*);
#endif

} // namespace weft::detail
