#include "files.hpp"

#include "program.hpp"

#include <fstream>
#include <set>

namespace runner {
namespace {

template <class Message>
Message parsed(const std::filesystem::path& path, const char* kind) {
    std::ifstream file(path, std::ios::binary);
    Message message;
    if (!file || !message.ParseFromIstream(&file)) {
        fail("cannot read ", path.string(), " as ", kind);
    }
    return message;
}

template <class T>
Value list_of(const google::protobuf::RepeatedField<T>& numbers) {
    return Value::constant<T>({numbers.begin(), numbers.end()}, {numbers.size()});
}

/// The numbers of a tensor that has no raw data. Narrow types lie in wider ones.
Value listed_numbers(const onnx::TensorProto& tensor, DataType type) {
    using enum DataType;
    const auto narrowed = [&](const Value& wide, DataType bits) {
        return Program().cast(wide, bits, weft::ConvertPolicy::WRAP).as(type);
    };
    switch (type) {
    case F32: return list_of(tensor.float_data());
    case F64: return list_of(tensor.double_data());
    case S32: return list_of(tensor.int32_data());
    case S64: return list_of(tensor.int64_data());
    case U32:
    case U64: return narrowed(list_of(tensor.uint64_data()), type);
    default: return narrowed(list_of(tensor.int32_data()), weft::data_size_from_type(type) == 1 ? U8 : U16);
    }
}

} // namespace

DataType type_of(Index onnx_type) {
    using enum DataType;
    constexpr std::array types{UNKNOWN, F32, U8,  S8,  U16, S16,     S32,     S64,     UNKNOWN,
                               boolean, F16, F64, U32, U64, UNKNOWN, UNKNOWN, BFLOAT16};
    if (onnx_type < 0 || onnx_type >= std::ssize(types)) {
        fail("type number ", onnx_type, " is not supported");
    }
    if (at(types, onnx_type) == UNKNOWN) {
        fail("the type ", onnx::TensorProto::DataType_Name(static_cast<int>(onnx_type)), " is not supported");
    }
    return at(types, onnx_type);
}

Value value_of(const onnx::TensorProto& tensor) {
    const DataType type = type_of(tensor.data_type());
    const Dims shape(tensor.dims().begin(), tensor.dims().end());
    if (tensor.data_location() == onnx::TensorProto::EXTERNAL) {
        fail("the tensor '", tensor.name(), "' lies in another file, which is not supported");
    }
    if (!tensor.has_raw_data()) {
        return Program().reshaped(listed_numbers(tensor, type), shape);
    }
    const std::string& bytes = tensor.raw_data();
    if (product_of(std::array{product_of(shape), static_cast<Index>(weft::data_size_from_type(type))}) !=
        std::ssize(bytes)) {
        fail("the tensor '", tensor.name(), "' has ", bytes.size(), " bytes for ", to_string(type), " ",
             text_of(shape));
    }
    Value value = Value::allocated(type, shape);
    std::ranges::copy(std::as_bytes(std::span(bytes)), value.first.get());
    value.is_constant = true;
    return value;
}

onnx::ModelProto read_model(const std::filesystem::path& path) {
    auto model = parsed<onnx::ModelProto>(path, "an ONNX model");
    if (model.graph().output().empty()) {
        fail(path.string(), " has no graph with an output");
    }
    return model;
}

Value read_tensor(const std::filesystem::path& path) {
    const auto tensor = parsed<onnx::TensorProto>(path, "an ONNX tensor");
    try {
        Value value = value_of(tensor);
        value.is_constant = false;
        return value;
    } catch (const std::exception& error) {
        fail(path.string(), ": ", error.what());
    }
}

std::vector<onnx::ValueInfoProto> inputs_of(const onnx::ModelProto& model) {
    std::set<std::string> initialized;
    for (const onnx::TensorProto& tensor : model.graph().initializer()) {
        initialized.insert(tensor.name());
    }
    std::vector<onnx::ValueInfoProto> inputs;
    std::ranges::copy_if(model.graph().input(), std::back_inserter(inputs),
                         [&](const onnx::ValueInfoProto& input) { return !initialized.contains(input.name()); });
    return inputs;
}

} // namespace runner
