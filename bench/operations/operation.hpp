#pragma once

#include "../image.hpp"
#include "../peers.hpp"

namespace bench::operations {

using std::int16_t;
using std::int32_t;
using std::int8_t;
using std::uint16_t;
using std::uint8_t;
using weft::DataType;
using weft::Float16;

inline constexpr int width = 640;
inline constexpr int height = 480;
inline constexpr unsigned count = width * height;
inline constexpr auto saturate = weft::ConvertPolicy::SATURATE;

/// For integers, where a peer rounds another way.
inline constexpr Tolerance one_step{.absolute = 1};
/// 8 to 16 ULP: room for weft's 4 and as much again from the peer.
inline constexpr Tolerance last_bits{.relative = 1e-6};

template <class T>
Image<T> image() {
    return {width, height};
}

template <class T>
Image<T> image(double low, double high) {
    return noise<T>(width, height, low, high);
}

/// Random codes of an asymmetric 8-bit type or of QSYMM16.
template <class T>
Image<T> codes(float scale, int32_t offset = 0) {
    constexpr DataType of_bytes = std::is_signed_v<T> ? DataType::QASYMM8_SIGNED : DataType::QASYMM8;
    Image<T> result = image<T>();
    result.tensor.info()->set_data_type(sizeof(T) == 1 ? of_bytes : DataType::QSYMM16);
    result.tensor.info()->set_quantization_info({scale, offset});
    return result;
}

/// One case: a facade kernel beside a copy, and beside peers that must give its result.
class Operation {
public:
    explicit Operation(const std::string& name, const Tolerance& tolerance = {})
        : contest_("operations", name), tolerance_(tolerance) {}

    /// Takes the kernel's arguments, with images for tensors. The image that is not const is the output.
    template <class Kernel, class... Arguments>
    Operation& of(Arguments&&... arguments) {
        auto kernel = std::make_unique<Kernel>();
        kernel->configure(pass(arguments)...);
        kernel_ = std::move(kernel);
        return *this;
    }

    /// Says that the kernel also reads its output.
    Operation& accumulating();

    /// Has each contender report its error against a function of doubles.
    Operation& exactly(double (*function)(double), const Image<float>& input) {
        std::vector<double> values(contest_.is_wanted() ? count : 0);
        for (std::size_t k = 0; k < values.size(); ++k) {
            values[k] = function(input.data[k]);
        }
        contest_.compare_with(std::move(values));
        return *this;
    }

    /// Checks and times. A peer may enter several calls.
    void beside(std::initializer_list<Peer> peers);
    void alone() { beside({}); }

private:
    template <class Option>
    static Option pass(Option option) {
        return option;
    }

    template <class T>
    const weft::ITensor* pass(const Image<T>& input) {
        traffic_ += std::ssize(input.buffer.bytes());
        return &input.tensor;
    }

    template <class T>
    weft::ITensor* pass(Image<T>& output) {
        output_ = output.buffer.bytes();
        traffic_ += std::ssize(output_);
        tolerance_.type = weft::data_type_of<T>;
        return &output.tensor;
    }

    Contest contest_;
    Tolerance tolerance_;
    std::unique_ptr<weft::ICPPKernel> kernel_;
    std::span<uint8_t> output_;
    Index traffic_ = 0;
};

void activation_cases();
void arithmetic_cases();
void complex_cases();
void conversion_cases();
void generator_cases();
void logic_cases();
void math_cases();
void vision_cases();

} // namespace bench::operations
