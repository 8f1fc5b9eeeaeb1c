#pragma once

#include <weft/engine/copy/engine.hpp>
#include <weft/engine/graph/stage.hpp>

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

} // namespace weft::detail
