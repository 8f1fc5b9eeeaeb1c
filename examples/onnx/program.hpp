#pragma once

#include "value.hpp"

#include <deque>

namespace runner {

/// Stands for an output among a kernel's arguments. The kernel describes what this leaves open.
struct Out {
    DataType type = DataType::UNKNOWN;
    std::optional<Dims> shape = std::nullopt;
    weft::QuantizationInfo quantization{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
    /// Whether its axes lie in memory as those of the largest input do, which is how NHWC passes from layer to layer.
    bool follows_input = false;
};

inline const Out dense_out;
inline const Out out{.follows_input = true};

/// A configured kernel and its tensors.
struct Step {
    const weft::ITensor* bind(const Value& value);
    const weft::ITensor* bind(const std::optional<Value>& value) { return value ? bind(*value) : nullptr; }
    std::vector<const weft::ITensor*> bind(const Values& values);
    weft::ITensor* bind(const Out& wanted);
    template <class Option>
    Option bind(const Option& option) {
        return option;
    }

    std::unique_ptr<weft::IFunction> function;
    std::string name;
    std::deque<weft::Tensor> input_tensors;
    std::deque<weft::Tensor> output_tensors;
    /// Cleared once it has run, so that their blocks become free.
    Values inputs;
    std::vector<Out> outputs;
};

/// Runs each kernel as it is called, and keeps those whose inputs are not all constant, to be run again. Their outputs
/// take blocks of memory that no Value points into any more.
class Program {
public:
    /// Takes a Value for each input of the kernel's `configure`, and an Out for each output.
    template <class Kernel, class... Arguments>
    Values call_all(const Arguments&... arguments) {
        auto function = std::make_unique<weft::Function<Kernel>>();
        weft::Function<Kernel>& kernel = *function;
        Step step;
        step.function = std::move(function);
        step.name = Kernel::kernel_name;
        const std::tuple bound{step.bind(arguments)...};
        return add(step, [&] { std::apply([&](const auto&... each) { kernel.configure(each...); }, bound); });
    }

    template <class Kernel, class... Arguments>
    Value call(const Arguments&... arguments) {
        return call_all<Kernel>(arguments...)[0];
    }

    Value dense(const Value& value);
    /// A view, if there is one.
    Value reshaped(const Value& value, const Dims& shape);
    Value cast(const Value& value, DataType type, weft::ConvertPolicy policy = weft::ConvertPolicy::SATURATE);
    Value reversed(const Value& value, Index axis);

    /// For a value that decides what the next kernels are.
    template <class T>
    std::vector<T> read(Value value) {
        depends_on_data = depends_on_data || !std::exchange(value.is_constant, true);
        value = dense(cast(value, weft::data_type_of<T>));
        const auto* const first = reinterpret_cast<const T*>(value.first.get());
        return {first, first + value.count()};
    }

    std::deque<Step> steps;
    /// Whether other inputs may take other steps.
    bool depends_on_data = false;

private:
    Values add(Step& step, const std::function<void()>& configure);
    std::shared_ptr<std::byte> free_block(Index bytes);

    Values blocks_;
};

} // namespace runner
