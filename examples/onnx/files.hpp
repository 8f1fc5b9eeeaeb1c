#pragma once

#include "value.hpp"

#include <onnx/onnx_pb.h>

#include <filesystem>

// From ONNX's files and messages. What is broken or has no counterpart throws.
namespace runner {

DataType type_of(Index onnx_type);
/// A constant.
Value value_of(const onnx::TensorProto& tensor);

onnx::ModelProto read_model(const std::filesystem::path& path);
/// Not a constant.
Value read_tensor(const std::filesystem::path& path);

/// Those that have no initializer, in their order.
std::vector<onnx::ValueInfoProto> inputs_of(const onnx::ModelProto& model);

} // namespace runner
