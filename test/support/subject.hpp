#pragma once

#include "doctest.hpp"

#include <weft/runtime/kernel.hpp>

// An element-wise kernel and its options behind one interface, so that the code which tests it is compiled once.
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
Signatures unary_in(std::initializer_list<weft::DataType> types);
Signatures binary_in(std::initializer_list<weft::DataType> types);

/// Inputs that the kernel does not take are null.
struct Tensors {
    const weft::ITensor* a;
    const weft::ITensor* b;
    weft::ITensor* output;
};

/// Which `configure` to call, and so whether `run` or `run_op` follows.
enum class Form { tensors, infos };

class Subject {
public:
    virtual ~Subject() = default;

    virtual std::unique_ptr<weft::ICPPKernel> create() const = 0;
    virtual weft::Status validate(const Tensors& tensors) const = 0;
    /// `kernel` is from `create`.
    virtual void configure(weft::ICPPKernel& kernel, const Tensors& tensors, Form form) const = 0;

    std::string name() const;
    /// Configures a kernel and runs it on `part`, or on its whole window. Requires that the run allocates nothing.
    void run(const Tensors& tensors, Form form, const weft::Window* part = nullptr) const;

protected:
    static weft::ITensorInfo* info_of(const weft::ITensor* tensor);
};

/// `arrange(call, a, b, output)` passes `call` the kernel's arguments in their order. `cold` saves compile time.
template <class Kernel, class Arrange>
class SubjectOf final : public Subject {
public:
    explicit SubjectOf(Arrange arrange) : arrange_(std::move(arrange)) {}

    std::unique_ptr<weft::ICPPKernel> create() const override { return std::unique_ptr<weft::ICPPKernel>(new Kernel); }

    [[gnu::cold]] weft::Status validate(const Tensors& tensors) const override {
        return arrange_([](const auto&... arguments) { return Kernel::validate(arguments...); }, info_of(tensors.a),
                        info_of(tensors.b), info_of(tensors.output));
    }

    [[gnu::cold]] void configure(weft::ICPPKernel& kernel, const Tensors& tensors, Form form) const override {
        const auto call = [&](const auto&... arguments) { static_cast<Kernel&>(kernel).configure(arguments...); };
        if (form == Form::tensors) {
            arrange_(call, tensors.a, tensors.b, tensors.output);
        } else {
            arrange_(call, info_of(tensors.a), info_of(tensors.b), info_of(tensors.output));
        }
    }

private:
    Arrange arrange_;
};

template <class Kernel, class Arrange>
SubjectOf<Kernel, Arrange> arranged(Arrange arrange) {
    return SubjectOf<Kernel, Arrange>(std::move(arrange));
}

template <class Kernel>
auto generator(auto... options) {
    return arranged<Kernel>([=](auto call, auto /*a*/, auto /*b*/, auto output) { return call(output, options...); });
}

template <class Kernel>
auto unary(auto... options) {
    return arranged<Kernel>([=](auto call, auto a, auto /*b*/, auto output) { return call(a, output, options...); });
}

template <class Kernel>
auto binary(auto... options) {
    return arranged<Kernel>([=](auto call, auto a, auto b, auto output) { return call(a, b, output, options...); });
}

/// For a kernel whose option comes between its input and its output.
template <class Kernel>
auto around(auto option, auto... rest) {
    return arranged<Kernel>(
        [=](auto call, auto a, auto /*b*/, auto output) { return call(a, option, output, rest...); });
}

} // namespace test
