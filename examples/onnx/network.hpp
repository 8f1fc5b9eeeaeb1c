#pragma once

#include "files.hpp"
#include "program.hpp"

namespace runner {

/// Throws for the first operator of a model that has no counterpart.
void check_operators(const onnx::ModelProto& model);

/// A model, as kernels for inputs of given shapes. Whatever it cannot take throws, with one line that names it.
class Network {
public:
    /// Runs the model once. `inputs` are those of `inputs_of`, with any strides, and it keeps their memory.
    Network(onnx::ModelProto model, Values inputs);

    /// Runs it on what the inputs hold now. It plans afresh only if their values decide a shape or an option.
    void run();

    const Values& inputs() const { return inputs_; }
    /// Dense, in the model's order. They last until the next run.
    const Values& outputs() const { return outputs_; }
    const std::deque<Step>& steps() const { return program_.steps; }

private:
    void plan();

    onnx::ModelProto model_;
    Values inputs_;
    Program program_;
    Values outputs_;
};

} // namespace runner
