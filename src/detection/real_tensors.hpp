#pragma once

#include "../network/layer_job.hpp"
#include "detection_tables.hpp"

// The detection engines take floats. This brings any tensor that stands for real numbers to them, and back.
namespace weft::detail {

/// The floats and the quantised types, and then `others`.
std::vector<DataType> real_or_quantized(std::initializer_list<DataType> others = {});

/// Requires one of those types, or of `others`, and a valid quantisation.
Parameter real_input(const char* name, int slot, const ITensorInfo* info, std::initializer_list<DataType> others = {});

/// An output of `like`'s type. It keeps its quantisation, or if it has none takes `like`'s.
Parameter real_output(const char* name, int slot, const ITensorInfo* output, const TensorShape& shape,
                      const ITensorInfo& like);

/// Takes the floats of the inputs, and returns the stage that gives the output's.
using BuildOnReals = std::function<TensorNode*(TensorGraph& graph, TensorGraph::Values inputs)>;

/// The first operand is the output.
Prepared make_real_job(const std::vector<LayerOperand>& operands, const BuildOnReals& build, JobTraits traits);

/// A whole tensor as floats: where it lies, or converted into an arena.
class RealReader {
public:
    explicit RealReader(const ITensorInfo& info);

    /// It reads nothing once the arena is full. With `copies`, the result is always the arena's.
    TensorArray operator()(const TensorArray& array, Arena& arena, bool copies = false) const;

private:
    std::optional<MapStep> step_;
};

/// Takes what it needs of the arena, and unless that is then full does the work.
using ListWork = std::function<void(const JobRun& run, Arena& arena)>;

/// A job of one step, which runs even if its tensors have no elements.
Prepared make_list_job(std::vector<Parameter> parameters, const ListWork& work);

} // namespace weft::detail
