#include "call.hpp"

#include "allocations.hpp"

#include <bit>

using namespace weft;

namespace test {

const ITensor* as_tensor(In input, const Operands& operands) {
    return input.index < operands.inputs.size() ? operands.inputs[input.index] : nullptr;
}

detail::Inputs as_tensor(AllIn /*all*/, const Operands& operands) { return operands.inputs; }

ITensor* as_tensor(Out /*output*/, const Operands& operands) { return operands.output; }

const ITensorInfo* as_info(In input, const Operands& operands) {
    const ITensor* const tensor = as_tensor(input, operands);
    return tensor == nullptr ? nullptr : tensor->info();
}

detail::ListOf<ITensorInfo> as_info(AllIn /*all*/, const Operands& operands) {
    std::vector<const ITensorInfo*> infos(operands.inputs.size());
    for (std::size_t index = 0; index < infos.size(); ++index) {
        infos[index] = as_info(In{index}, operands);
    }
    return infos;
}

ITensorInfo* as_info(Out /*output*/, const Operands& operands) {
    return operands.output == nullptr ? nullptr : operands.output->info();
}

ITensorPack pack_of(const Call& call, const Operands& operands) {
    ITensorPack pack;
    for (int slot = call.first_input_slot; const ITensor* const input : operands.inputs) {
        pack.add_tensor(slot++, input);
    }
    pack.add_tensor(ACL_DST, operands.output);
    return pack;
}

std::unique_ptr<ICPPKernel> Call::make(Form form, const Operands& operands) const {
    std::unique_ptr<ICPPKernel> kernel;
    create_and_configure(kernel, form, operands);
    return kernel;
}

std::string Call::refusal_of(const Operands& operands) const {
    return error_from([&] { make(Form::validate, operands); });
}

void Call::run(const Operands& operands, Form form, const Window* part) const {
    const std::unique_ptr<ICPPKernel> kernel = make(form, operands);
    ITensorPack pack = pack_of(*this, operands);
    const Window& window = part == nullptr ? kernel->window() : *part;
    REQUIRE(allocations_in(
                [&] { form == Form::tensors ? kernel->run(window, {}) : kernel->run_op(pack, window, {}); }) == 0);
}

Described::Described(const std::vector<TensorInfo>& input_infos, const TensorInfo& output_info)
    : inputs(input_infos.size()) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        inputs[i].allocator()->init(input_infos[i]);
        operands.inputs.push_back(&inputs[i]);
    }
    output.allocator()->init(output_info);
    operands.output = &output;
}

bool are_alike(const ITensorInfo& actual, const ITensorInfo& expected) {
    // By their bits, since a scale may be NaN.
    const auto bits_of = [](float scale) { return std::bit_cast<std::uint32_t>(scale); };
    const QuantizationInfo& a = actual.quantization_info();
    const QuantizationInfo& b = expected.quantization_info();
    const bool alike = actual.tensor_shape() == expected.tensor_shape() && actual.data_type() == expected.data_type() &&
                       actual.num_channels() == expected.num_channels() &&
                       actual.data_layout() == expected.data_layout() && a.offset() == b.offset() &&
                       std::ranges::equal(a.scale(), b.scale(), {}, bits_of, bits_of);
    if (!alike) {
        MESSAGE("the info is ", to_string(actual), ", not ", to_string(expected));
    }
    return alike;
}

bool names(const std::string& message, const Call& call, Words words) {
    const std::string prefix = std::string(call.name) + ": ";
    return mentions(message, prefix) && message.starts_with(prefix) &&
           std::ranges::all_of(words,
                               [&](std::string_view word) { return mentions(message.substr(prefix.size()), word); });
}

bool refuses_operands(const Call& call, const Operands& operands, Words words) {
    const auto output = [&] {
        return operands.output == nullptr ? TensorInfo() : TensorInfo(*operands.output->info());
    };
    const TensorInfo before = output();
    const std::string refusal = call.refusal_of(operands);
    const auto fails_alike = [&](Form form) {
        std::unique_ptr<ICPPKernel> kernel;
        return error_from([&] { call.create_and_configure(kernel, form, operands); }) == refusal &&
               !kernel->is_window_configured() && are_alike(output(), before);
    };
    return names(refusal, call, words) && fails_alike(Form::tensors) && fails_alike(Form::infos);
}

} // namespace test
