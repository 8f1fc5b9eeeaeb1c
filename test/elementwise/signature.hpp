#pragma once

#include "../support/call.hpp"

// The types and the arguments of element-wise kernels.
namespace test {

/// What a tensor's elements are. Only quantised types use the scale and offset.
struct Operand {
    weft::DataType type = weft::DataType::UNKNOWN;
    float scale = 1;
    std::int32_t offset = 0;
    std::size_t channels = 1;

    Operand() = default;
    Operand(weft::DataType element, float step = 1, std::int32_t zero = 0) : type(element), scale(step), offset(zero) {}

    bool exists() const { return type != weft::DataType::UNKNOWN; }
    std::size_t size() const { return weft::data_size_from_type(type) * channels; }
    weft::TensorInfo info(const weft::TensorShape& shape) const;

    friend bool operator==(const Operand&, const Operand&) = default;
};

Operand complex_of(weft::DataType type);

struct Signature {
    Operand a;
    Operand b;
    Operand output;

    Signature(Operand input, Operand result) : a(input), output(result) {}
    Signature(Operand input1, Operand input2, Operand result) : a(input1), b(input2), output(result) {}

    /// As refusals list it: "U8,U8 -> S16".
    std::string type_names() const;
    /// With the quantisations and channels.
    std::string description() const;
};

using Signatures = std::vector<Signature>;

/// For each type, the signature that has it throughout.
Signatures unary_in(const std::vector<weft::DataType>& types);
Signatures binary_in(const std::vector<weft::DataType>& types);

template <class Kernel>
Call generator(auto... options) {
    return call<Kernel>(Out{}, options...);
}

template <class Kernel>
Call unary(auto... options) {
    return call<Kernel>(In{}, Out{}, options...);
}

template <class Kernel>
Call binary(auto... options) {
    return call<Kernel>(In{0}, In{1}, Out{}, options...);
}

/// For a kernel whose option comes between its input and its output.
template <class Kernel>
Call around(auto option, auto... rest) {
    return call<Kernel>(In{}, option, Out{}, rest...);
}

} // namespace test
