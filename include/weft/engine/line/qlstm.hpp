#pragma once

#include <weft/engine/line/calls.hpp>

// The layer normalisation of a quantised LSTM, whose results count in 1/4096.
namespace weft::detail {

/// The factor from weighted values to the results' codes.
inline FixedPointScale qlstm_scale(float weight_scale) { return FixedPointScale::of(weight_scale * 4096); }

inline Fault check_qlstm(const TensorExtents& input, const TensorExtents& weights, const TensorExtents& bias,
                         float weight_scale) {
    if (input[0] > Index{1} << 20) {
        return {"the rows have {} elements; wanted at most 2^20", {input[0]}};
    }
    if (const TensorExtents wanted{input[0], 1, 1, 1, 1, 1, 1}; weights != wanted || bias != wanted) {
        return {"there are {} weights and {} biases; wanted a row of {} of each",
                {element_count(weights), element_count(bias), input[0]}};
    }
    return weight_scale > 0 && !qlstm_scale(weight_scale).fault()
               ? Fault{}
               : Fault{"the weights' scale is {real}; wanted one above 0 and below 2^19", {real(weight_scale)}};
}

/// Its inputs are the codes, the weights and the bias.
class QlstmStage final : public TensorStage {
public:
    QlstmStage(QlstmLoop loop, float weight_scale)
        : TensorStage({.effort = 8, .whole_axes = 1, .row_axes = 1, .input_row_axes = 1}), loop_(loop),
          scale_(qlstm_scale(weight_scale)) {}

    void run(const TensorRun& run) const override {
        for_each_part(run.box, {too_large, 1, 1, 1, 1, 1, 1}, [&](const TensorBox& row) {
            loop_(run.outputs[0].at(row.start), run.inputs[0].at(row.start), run.inputs[1].first, run.inputs[2].first,
                  row.extent(0), scale_);
        });
    }

private:
    QlstmLoop loop_;
    FixedPointScale scale_;
};

} // namespace weft::detail
