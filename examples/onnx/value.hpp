#pragma once

#include <weft/runtime.hpp>

#include <sstream>

// ONNX's tensors as strided memory. Axes are in ONNX's order, slowest first.
namespace runner {

using weft::DataType;
using weft::Index;
using Dims = std::vector<Index>;

/// Bytes of 0 or 1, in a type that kernels only move.
inline constexpr DataType boolean = DataType::QS8;

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
    std::ostringstream text;
    (text << ... << parts);
    throw std::runtime_error(text.str());
}

/// Checked, since models give the axes. A negative one counts from the end.
template <class List>
auto& at(List& list, Index axis) {
    if (axis < -std::ssize(list) || axis >= std::ssize(list)) {
        fail("there is no axis or element ", axis, " among ", list.size());
    }
    return list[static_cast<std::size_t>(axis < 0 ? axis + std::ssize(list) : axis)];
}

/// From 0.
Dims counting(Index count);
Index product_of(std::span<const Index> sizes);
std::string text_of(const Dims& sizes);

/// Its members that return a Value give views, which copy nothing.
struct Value {
    /// Dense and zeroed.
    static Value allocated(DataType type, const Dims& shape);

    template <class T>
    static Value constant(const std::vector<T>& numbers, const Dims& shape) {
        Value value = allocated(weft::data_type_of<T>, shape);
        std::ranges::copy(numbers, reinterpret_cast<T*>(value.first.get()));
        value.is_constant = true;
        return value;
    }

    template <class T>
    static Value scalar(T number) {
        return constant<T>({number}, {});
    }

    bool is_float() const {
        using enum DataType;
        return type == F32 || type == F16 || type == BFLOAT16 || type == F64;
    }
    Index rank() const { return std::ssize(shape); }
    Index count() const { return product_of(shape); }
    Index size(Index axis) const { return at(shape, axis); }
    /// From 0.
    Index axis(Index given) const { return &at(shape, given) - shape.data(); }
    /// As weft counts it.
    Index weft_axis(Index given) const { return rank() - 1 - axis(given); }

    /// Gives it strides without gaps, with the axes in that order.
    void lay_out(const Dims& order);
    bool is_dense() const;
    weft::TensorInfo info() const;

    Value permuted(const Dims& order) const;
    Value sliced(Index along, Index start, Index length, Index step = 1) const;
    /// Broadcast against a shape.
    Value expanded(const Dims& other) const;
    /// The same bytes.
    Value as(DataType other, const weft::QuantizationInfo& codes = {}) const;
    /// An image or filters of four axes, with the channels last.
    Value as_pixels() const;
    Value as_planes() const { return permuted({0, 3, 1, 2}); }

    DataType type = DataType::UNKNOWN;
    Dims shape;
    /// In bytes.
    Dims strides{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
    /// A block of memory is in use while a Value points into it.
    std::shared_ptr<std::byte> first = nullptr;
    /// Whether the model and the inputs' shapes decide it.
    bool is_constant = false;
    weft::QuantizationInfo quantization{}; // NOLINT(readability-redundant-member-init): as above.
    weft::DataLayout layout = weft::DataLayout::NCHW;
};

using Values = std::vector<Value>;

} // namespace runner
