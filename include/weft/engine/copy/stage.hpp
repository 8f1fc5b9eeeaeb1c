#pragma once

#include <weft/engine/copy/engine.hpp>
#include <weft/engine/graph/graph.hpp>

namespace weft::detail {

/// Copies its input, which may broadcast.
template <std::size_t Rank>
class CopyStage final : public Stage<Rank> {
public:
    explicit CopyStage(const CopyEngine<Rank>& engine) : Stage<Rank>({.is_elementwise = true}), engine_(&engine) {}

    void run(const StageRun<Rank>& run) const override {
        copy_box(*engine_, run.outputs[0], run.inputs[0], run.box, run.streaming);
    }

private:
    const CopyEngine<Rank>* engine_;
};

/// The input, or a copy of it if it is memory whose first `axes` have gaps. A stage's result has none, if its reader
/// says so in `input_row_axes` and needs all of those axes but the last.
template <std::size_t Rank>
Node<Rank>* with_dense_rows(Graph<Rank>& graph, const CopyEngine<Rank>& engine, Node<Rank>* input, std::size_t axes) {
    const Array<Rank>& array = input->array;
    return input->stage != nullptr || has_dense_rows(array, axes)
               ? input
               : graph.add(CopyStage<Rank>(engine), {&input, 1}, array.extents, array.element_size);
}

} // namespace weft::detail
