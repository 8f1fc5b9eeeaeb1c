#pragma once

#include "tensors.hpp"

// Any kernel and its options behind one interface, so that the code which tests it is compiled once.
namespace test {

struct Operands {
    std::vector<const weft::ITensor*> inputs;
    weft::ITensor* output = nullptr;
};

/// What stands for the tensors among a call's arguments. An input past the last is null.
struct In {
    std::size_t index = 0;
};
struct AllIn {};
struct Out {};

const weft::ITensor* as_tensor(In input, const Operands& operands);
weft::detail::Inputs as_tensor(AllIn all, const Operands& operands);
weft::ITensor* as_tensor(Out output, const Operands& operands);
const weft::ITensorInfo* as_info(In input, const Operands& operands);
weft::detail::ListOf<weft::ITensorInfo> as_info(AllIn all, const Operands& operands);
weft::ITensorInfo* as_info(Out output, const Operands& operands);

template <class Option>
Option as_tensor(const Option& option, const Operands& /*operands*/) {
    return option;
}

template <class Option>
Option as_info(const Option& option, const Operands& /*operands*/) {
    return option;
}

enum class Form { validate, tensors, infos };

/// A kernel and its options.
struct Call {
    const char* name;
    int first_input_slot;
    /// Throws Error to refuse, in every form.
    std::function<void(std::unique_ptr<weft::ICPPKernel>&, Form, const Operands&)> create_and_configure;

    std::unique_ptr<weft::ICPPKernel> make(Form form, const Operands& operands) const;
    /// Empty if `validate` accepts them.
    std::string refusal_of(const Operands& operands) const;
    /// Configures a kernel and runs it on `part`, or on its whole window. Requires that the run allocates nothing.
    void run(const Operands& operands, Form form, const weft::Window* part = nullptr) const;
};

weft::ITensorPack pack_of(const Call& call, const Operands& operands);

template <class Kernel, class... Arguments>
Call call(const Arguments&... arguments) {
    return {Kernel::kernel_name, (std::same_as<Arguments, AllIn> || ...) ? weft::ACL_SRC_VEC : weft::ACL_SRC_0,
            [=](std::unique_ptr<weft::ICPPKernel>& created, Form form, const Operands& operands) {
                created.reset(new Kernel);
                auto* const kernel = static_cast<Kernel*>(created.get());
                if (form == Form::validate) {
                    Kernel::validate(as_info(arguments, operands)...).throw_if_error();
                } else if (form == Form::infos) {
                    kernel->configure(as_info(arguments, operands)...);
                } else {
                    kernel->configure(as_tensor(arguments, operands)...);
                }
            }};
}

/// Tensors without memory, which is all that `configure` needs.
struct Described {
    Described(const std::vector<weft::TensorInfo>& input_infos, const weft::TensorInfo& output_info);

    std::vector<weft::Tensor> inputs;
    weft::Tensor output;
    Operands operands;
};

/// Whether two infos have the same shape, element, quantisation and layout.
bool are_alike(const weft::ITensorInfo& actual, const weft::ITensorInfo& expected);

/// Whether a message starts with the kernel's name, and then has all the words.
bool names(const std::string& message, const Call& call, Words words);

/// Whether `validate` and both forms of `configure` give one such message, and change nothing.
bool refuses_operands(const Call& call, const Operands& operands, Words words);

} // namespace test
