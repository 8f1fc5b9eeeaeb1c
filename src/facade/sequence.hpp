#pragma once

#include "parameter.hpp"

#include <weft/core/overlap.hpp>
#include <weft/kernels/roles.hpp>
#include <weft/kernels/sequence_function.hpp>

#include <deque>

// Functions that are several kernels.
namespace weft::detail {

struct Sequence {
    /// Says which of the caller's tensors a run must check, and returns it.
    template <std::derived_from<ITensor> Given>
    Given* take(std::string tensor_name, int slot, Given* tensor) {
        Parameter parameter{std::move(tensor_name), slot, {}};
        parameter.info = check_input(parameter.name.c_str(), Role<Input>::describe(tensor));
        if (parameter.is_output()) {
            check_writable(parameter.name.c_str(), *tensor->info());
        }
        given.push_back({std::move(parameter), tensor, {}});
        return tensor;
    }

    ITensor* temporary(const ITensor& like, DataType type) {
        Tensor& tensor = temporaries.emplace_back();
        tensor.allocator()->init(TensorInfo(like.info()->tensor_shape(), like.info()->num_channels(), type));
        tensor.allocator()->allocate();
        return &tensor;
    }

    template <class Kernel, class... Arguments>
    void add(const Arguments&... arguments) {
        auto kernel = std::make_unique<Kernel>();
        kernel->configure(arguments...);
        kernels.push_back(std::move(kernel));
    }

    /// Each kernel checks only its own, and by then others have written.
    void check_tensors() {
        for (auto one = given.begin(); one != given.end(); ++one) {
            one->array = locate(one->parameter, *one->tensor);
            for (const Taken& earlier : std::span(given.begin(), one)) {
                if ((earlier.parameter.is_output() || one->parameter.is_output()) &&
                    clash(one->array, earlier.array, false)) {
                    refuse(one->parameter.name, " overlaps ", earlier.parameter.name, "; wanted separate memory");
                }
            }
        }
    }

    struct Taken {
        Parameter parameter;
        const ITensor* tensor;
        TensorArray array;
    };

    const char* name = nullptr;
    std::vector<Taken> given;
    std::deque<Tensor> temporaries;
    std::vector<std::unique_ptr<ICPPKernel>> kernels;
};

/// Makes a sequence with describe(it), whose errors start with its name.
template <class Describe>
std::shared_ptr<Sequence> sequence_of(const char* name, BorderMode mode, const Describe& describe) try {
    check_option("the border mode", mode, {"UNDEFINED", "CONSTANT", "REPLICATE", "REFLECT_101"});
    auto sequence = std::make_shared<Sequence>();
    sequence->name = name;
    describe(*sequence);
    return sequence;
} catch (const Error& refusal) {
    refuse(name, ": ", refusal.what());
}

} // namespace weft::detail
