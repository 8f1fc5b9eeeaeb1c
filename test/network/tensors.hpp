#pragma once

#include "../support/tensors.hpp"

// Small dense tensors for the tests of network kernels.
namespace test::layers {

using Floats = std::vector<float>;

/// T is the type of its codes.
template <class T>
weft::Tensor holding(const weft::TensorInfo& info, const std::vector<T>& values) {
    weft::Tensor tensor = described_as(info);
    tensor.allocator()->allocate();
    for (std::size_t k = 0; k < info.tensor_shape().total_size(); ++k) {
        reinterpret_cast<T*>(tensor.buffer())[k] = values[k % values.size()];
    }
    return tensor;
}

/// NHWC. Floats lie within 1 of 0, and other types have any bits but for S32.
inline weft::Tensor noise(Random& random, const weft::TensorShape& shape, weft::DataType type = weft::DataType::F32,
                          const weft::QuantizationInfo& quantization = {}) {
    weft::TensorInfo info(shape, 1, type, quantization);
    info.set_data_layout(weft::DataLayout::NHWC);
    const auto drawn = [&]<class T>(T unit, Index most) {
        std::vector<T> values(shape.total_size());
        std::ranges::generate(values,
                              [&] { return static_cast<T>(static_cast<T>(random.between(-most, most)) * unit); });
        return holding(info, values);
    };
    if (type == weft::DataType::F32) {
        return drawn(0x1p-23F, 1 << 23);
    }
    return type == weft::DataType::S32 ? drawn(1, 9000) : drawn(std::uint8_t{1}, 255);
}

/// Configures a kernel with those arguments, among which `output` is, gives that any memory it lacks, and runs.
template <class Kernel, class... Arguments>
void run_into(weft::Tensor& output, const Arguments&... arguments) {
    weft::Function<Kernel> function;
    function.configure(arguments...);
    if (output.buffer() == nullptr) {
        output.allocator()->allocate();
    }
    function.run();
}

} // namespace test::layers
