#include "program.hpp"

namespace runner {
namespace {

/// Only a constant's memory is held, so that any other's block becomes free.
void point_at(weft::Tensor& tensor, const Value& value) {
    tensor.allocator()->init(value.info());
    tensor.allocator()->import_memory(value.first.get(), value.is_constant ? value.first : nullptr).throw_if_error();
}

/// The axes by falling stride, of the largest input that has so many and repeats nothing.
Dims order_in_memory(const Values& inputs, Index rank) {
    const auto worth = [rank](const Value& one) {
        return one.rank() == rank && std::ranges::count(one.strides, 0) == 0 ? one.count() : 0;
    };
    Dims order = counting(rank);
    if (const Value& model = *std::ranges::max_element(inputs, {}, worth); worth(model) > 0 && !model.is_dense()) {
        std::ranges::sort(order, {}, [&](Index axis) { return std::pair(-at(model.strides, axis), axis); });
    }
    return order;
}

Dims without_ones(Dims shape) {
    std::erase(shape, 1);
    return shape;
}

} // namespace

const weft::ITensor* Step::bind(const Value& value) {
    point_at(input_tensors.emplace_back(), inputs.emplace_back(value));
    return &input_tensors.back();
}

std::vector<const weft::ITensor*> Step::bind(const Values& values) {
    std::vector<const weft::ITensor*> tensors(values.size());
    std::ranges::transform(values, tensors.begin(), [this](const Value& value) { return bind(value); });
    return tensors;
}

weft::ITensor* Step::bind(const Out& wanted) {
    outputs.push_back(wanted);
    const weft::TensorShape shape = wanted.shape ? weft::TensorShape::from_numpy(*wanted.shape) : weft::TensorShape();
    output_tensors.emplace_back().allocator()->init(weft::TensorInfo(shape, 1, wanted.type, wanted.quantization));
    return &output_tensors.back();
}

Values Program::add(Step& step, const std::function<void()>& configure) {
    // The first time describes the outputs, and the second plans for their strides.
    configure();
    const bool is_constant = std::ranges::all_of(step.inputs, &Value::is_constant);
    Values results;
    for (weft::Tensor& tensor : step.output_tensors) {
        const weft::ITensorInfo& info = *tensor.info();
        const Out& wanted = step.outputs[results.size()];
        Value& value =
            results.emplace_back(Value{info.data_type(), wanted.shape.value_or(info.tensor_shape().to_numpy())});
        value.lay_out(wanted.follows_input ? order_in_memory(step.inputs, value.rank()) : counting(value.rank()));
        value.first = is_constant ? Value::allocated(value.type, value.shape).first
                                  : free_block(static_cast<Index>(info.total_size()));
        value.is_constant = is_constant;
        value.quantization = info.quantization_info();
        point_at(tensor, value);
    }
    configure();
    step.function->run();
    if (!is_constant) {
        step.inputs.clear();
        steps.push_back(std::move(step));
    }
    return results;
}

std::shared_ptr<std::byte> Program::free_block(Index bytes) {
    const Value* smallest = nullptr;
    for (const Value& block : blocks_) {
        if (block.first.use_count() == 1 && block.count() >= bytes &&
            (smallest == nullptr || block.count() < smallest->count())) {
            smallest = &block;
        }
    }
    return (smallest == nullptr ? blocks_.emplace_back(Value::allocated(DataType::U8, {bytes})) : *smallest).first;
}

Value Program::dense(const Value& value) {
    return value.is_dense() ? value : call<weft::CopyKernel>(value, Out{value.type, value.shape, value.quantization});
}

Value Program::reshaped(const Value& value, const Dims& shape) {
    if (product_of(shape) != value.count()) {
        fail("a tensor of shape ", text_of(value.shape), " cannot take the shape ", text_of(shape));
    }
    const bool keeps_axes = without_ones(shape) == without_ones(value.shape);
    Value view = keeps_axes ? value : dense(value);
    view.shape = shape;
    view.lay_out(counting(view.rank()));
    for (Index axis = 0, old = 0; keeps_axes && axis < view.rank(); ++axis) {
        if (view.size(axis) != 1) {
            old = std::find(value.shape.begin() + old, value.shape.end(), view.size(axis)) - value.shape.begin();
            at(view.strides, axis) = at(value.strides, old++);
        }
    }
    return view;
}

Value Program::cast(const Value& value, DataType type, weft::ConvertPolicy policy) {
    const Value number = value.type == boolean ? value.as(DataType::U8) : value;
    return number.type == type ? number
                               : call<weft::CastKernel>(number, Out{.type = type, .follows_input = true}, policy);
}

Value Program::reversed(const Value& value, Index axis) {
    return call<weft::ReverseKernel>(value, out, Value::scalar(static_cast<std::int32_t>(value.weft_axis(axis))));
}

} // namespace runner
