#include "value.hpp"

#include <numeric>

namespace runner {

Dims counting(Index count) {
    Dims numbers(static_cast<std::size_t>(count));
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

Index product_of(std::span<const Index> sizes) {
    return static_cast<Index>(weft::TensorShape::from_numpy(sizes).total_size());
}

std::string text_of(const Dims& sizes) {
    std::string text;
    for (const Index size : sizes) {
        text += (text.empty() ? "" : ", ") + std::to_string(size);
    }
    return "[" + text + "]";
}

Value Value::allocated(DataType type, const Dims& shape) {
    const auto owner = std::make_shared<weft::Tensor>();
    owner->allocator()->init(weft::TensorInfo(weft::TensorShape::from_numpy(shape), 1, type));
    owner->allocator()->allocate();
    Value value{type, shape, {}, {owner, reinterpret_cast<std::byte*>(owner->buffer())}};
    value.lay_out(counting(value.rank()));
    return value;
}

void Value::lay_out(const Dims& order) {
    strides = shape;
    auto bytes = static_cast<Index>(weft::data_size_from_type(type));
    for (Index k = rank() - 1; k >= 0; --k) {
        at(strides, at(order, k)) = bytes;
        bytes = product_of(std::array{bytes, size(at(order, k))});
    }
}

bool Value::is_dense() const {
    Value dense = *this;
    dense.lay_out(counting(rank()));
    return std::ranges::all_of(counting(rank()),
                               [&](Index k) { return size(k) == 1 || at(strides, k) == at(dense.strides, k); });
}

weft::TensorInfo Value::info() const {
    weft::TensorInfo described(weft::TensorShape::from_numpy(shape), 1, type);
    if (count() > 0 && !is_dense()) {
        weft::Strides steps;
        std::size_t bytes = described.element_size();
        for (Index k = 0; k < rank(); ++k) {
            steps.set(static_cast<std::size_t>(weft_axis(k)), static_cast<std::size_t>(at(strides, k)));
            bytes += static_cast<std::size_t>(at(strides, k) * (size(k) - 1));
        }
        described.init(weft::TensorShape::from_numpy(shape), 1, type, steps, 0, bytes);
    }
    described.set_data_layout(layout).set_quantization_info(quantization).set_are_values_constant(is_constant);
    return described;
}

Value Value::permuted(const Dims& order) const {
    if (!std::ranges::is_permutation(order, counting(rank()))) {
        fail("a tensor has shape ", text_of(shape), ", whose axes cannot take the order ", text_of(order));
    }
    Value view = *this;
    std::ranges::transform(order, view.shape.begin(), [&](Index k) { return size(k); });
    std::ranges::transform(order, view.strides.begin(), [&](Index k) { return at(strides, k); });
    return view;
}

Value Value::sliced(Index along, Index start, Index length, Index step) const {
    if (start < 0 || length < 0 || (length > 0 && length - 1 > (size(along) - 1 - start) / step) ||
        (length > 0 && start >= size(along))) {
        fail(length, " elements from ", start, " on leave axis ", along, " of ", text_of(shape));
    }
    Value view = *this;
    at(view.shape, along) = length;
    at(view.strides, along) *= length > 1 ? step : 1;
    view.first = {first, first.get() + (view.count() == 0 ? 0 : start * at(strides, along))};
    return view;
}

Value Value::expanded(const Dims& other) const {
    const auto both =
        weft::TensorShape::broadcast_shape(weft::TensorShape::from_numpy(shape), weft::TensorShape::from_numpy(other));
    if (!both.is_set()) {
        fail("the shapes ", text_of(shape), " and ", text_of(other), " do not broadcast");
    }
    Value view = *this;
    view.shape = both.to_numpy();
    view.strides.assign(view.shape.size(), 0);
    for (Index k = -rank(); k < 0; ++k) {
        at(view.strides, k) = size(k) == 1 ? 0 : at(strides, k);
    }
    return view;
}

Value Value::as(DataType other, const weft::QuantizationInfo& codes) const {
    if (weft::data_size_from_type(other) != weft::data_size_from_type(type)) {
        fail("a tensor has type ", to_string(type), "; wanted one of ", weft::data_size_from_type(other),
             "-byte elements");
    }
    Value view = *this;
    view.type = other;
    view.quantization = codes;
    return view;
}

Value Value::as_pixels() const {
    Value view = permuted({0, 2, 3, 1});
    view.layout = weft::DataLayout::NHWC;
    return view;
}

} // namespace runner
