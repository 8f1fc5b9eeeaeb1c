#pragma once

#include "array.hpp"
#include "seeds.hpp"

#include <weft/runtime.hpp>

namespace test {

inline weft::TensorShape shape_of(const Indices& extents) {
    weft::TensorShape shape;
    for (std::size_t axis = 0; axis < extents.size(); ++axis) {
        shape.set(axis, static_cast<std::size_t>(extents[axis]));
    }
    // Extents are often filled up to six with 1s.
    return shape.set_rank(0);
}

/// An element of any type with these bytes.
inline weft::PixelValue pixel_with_bits(std::uint64_t bits) {
    weft::PixelValue pixel;
    pixel.value.u64 = bits;
    return pixel;
}

/// An Array as a user's own ITensor.
class ArrayTensor : public Array, public weft::ITensor {
public:
    ArrayTensor(Random& random, const Indices& lengths, weft::DataType type, std::size_t channels = 1,
                Layouts layouts = Layouts::forward)
        : Array(random, lengths,
                {static_cast<Index>(weft::data_size_from_type(type) * channels),
                 static_cast<Index>(weft::data_size_from_type(type))},
                layouts) {
        weft::Strides steps;
        for (std::size_t axis = 0; axis < lengths.size(); ++axis) {
            steps.set(axis, static_cast<std::size_t>(strides()[axis]));
        }
        info_.init(shape_of(lengths), channels, type, steps, 0, bytes().size());
    }

    using ITensor::info;
    weft::ITensorInfo* info() const override { return &info_; }
    std::uint8_t* buffer() const override { return reinterpret_cast<std::uint8_t*>(bytes().data()); }

private:
    mutable weft::TensorInfo info_;
};

/// Configures and runs a kernel on `box`, with tensors or with infos and a pack as the dice decide.
template <class Kernel, class... Options>
void run_kernel(Random& random, const Box& box, ArrayTensor& output, const auto& inputs, const Options&... options) {
    Kernel kernel;
    const bool stateless = random.one_in(2);
    weft::ITensorPack pack;
    pack.add_tensor(weft::ACL_DST, &output);
    std::apply(
        [&](const auto&... input) {
            int slot = weft::ACL_SRC_0;
            (pack.add_tensor(slot++, &input), ...);
            REQUIRE(Kernel::validate(input.info()..., output.info(), options...).error_description() == "");
            stateless ? kernel.configure(input.info()..., output.info(), options...)
                      : kernel.configure(&input..., &output, options...);
        },
        inputs);
    const weft::Window part = box.window();
    const weft::Window& window = box.is_whole(output.extents()) ? kernel.window() : part;
    stateless ? kernel.run_op(pack, window, {}) : kernel.run(window, {});
}

/// One that has no memory yet.
inline weft::Tensor described_as(const weft::TensorInfo& info) {
    weft::Tensor tensor;
    tensor.allocator()->init(info);
    return tensor;
}

/// A dense tensor of T that holds `values`.
template <class T>
weft::Tensor tensor_of(const weft::TensorShape& shape, const std::vector<T>& values) {
    weft::Tensor tensor = described_as(weft::TensorInfo(shape, weft::detail::channels_of<T>, weft::data_type_of<T>));
    tensor.allocator()->allocate();
    REQUIRE(values.size() == shape.total_size());
    std::memcpy(tensor.buffer(), values.data(), values.size() * sizeof(T));
    return tensor;
}

template <class T>
weft::Tensor tensor_filled(const weft::TensorShape& shape, T value) {
    return tensor_of(shape, std::vector<T>(shape.total_size(), value));
}

/// The whole buffer.
template <class T>
std::vector<T> values_of(const weft::ITensor& tensor) {
    const auto* const first = reinterpret_cast<const T*>(tensor.buffer());
    const std::size_t count = tensor.info()->total_size() / sizeof(T);
    return {first, first + count};
}

/// The message of the weft::Error that `body` throws; empty if none.
template <class Body>
std::string error_from(const Body& body) {
    try {
        body();
    } catch (const weft::Error& error) {
        return error.what();
    }
    return {};
}

} // namespace test
