#include "instance.hpp"

#include <array>
#include <cmath>
#include <cstring>

namespace differential {
namespace {

/// SplitMix64.
class Random {
public:
    explicit Random(const std::string& seed) {
        for (const char letter : seed) {
            state_ = state_ * 131 + static_cast<unsigned char>(letter);
        }
    }

    std::uint64_t bits() {
        std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15U;
        mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
        return mixed ^ (mixed >> 31);
    }

    /// Below `high`.
    double between(double low, double high) {
        return std::fma(static_cast<double>(bits() >> 32) * 0x1p-32, high - low, low);
    }

private:
    std::uint64_t state_ = 0;
};

/// Uniform bits alone would hardly ever be equal, zero or extreme, and their products would all overflow.
std::uint64_t any_integer(std::size_t bytes, Random& random) {
    const std::uint64_t sign = std::uint64_t{1} << (8 * bytes - 1);
    const std::array<std::uint64_t, 5> extremes{0, 1, ~std::uint64_t{0}, sign, sign - 1};
    const std::uint64_t choice = random.bits();
    const std::uint64_t kind = choice % 8;
    if (kind == 0) {
        return extremes[choice / 8 % extremes.size()];
    }
    const std::uint64_t dropped_bits = kind < 4 ? choice / 8 % (8 * bytes) : 0;
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(random.bits()) >> (64 - 8 * bytes + dropped_bits));
}

float float_at(std::size_t index, const Operand& operand, Random& random) {
    const Operand::Range range = operand.range.value_or(Operand::Range{-8, 8});
    return static_cast<float>(operand.cycle.empty() ? random.between(range.low, range.high)
                                                    : operand.cycle[index % operand.cycle.size()]);
}

std::uint64_t integer_at(std::size_t index, const Operand& operand, std::size_t bytes, Random& random) {
    if (!operand.cycle.empty()) {
        return static_cast<std::uint64_t>(std::llround(operand.cycle[index % operand.cycle.size()]));
    }
    if (operand.range) {
        const double value = std::floor(random.between(operand.range->low, operand.range->high + 1));
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(value));
    }
    return any_integer(bytes, random);
}

void fill(const ITensor& tensor, const Operand& operand, std::size_t distinct_rows, Random& random) {
    const DataType type = tensor.info()->data_type();
    const std::size_t bytes = data_size_from_type(type);
    const std::size_t row_bytes = bytes_in_row(tensor);
    const std::vector<std::uint8_t*> rows = rows_of(tensor);
    std::size_t index = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (row >= distinct_rows && operand.cycle.size() * bytes <= row_bytes) {
            std::memcpy(rows[row], rows[row - distinct_rows], row_bytes);
            continue;
        }
        for (std::size_t offset = 0; offset < row_bytes; offset += bytes, ++index) {
            if (type == DataType::F32) {
                const float value = float_at(index, operand, random);
                std::memcpy(rows[row] + offset, &value, sizeof(value));
            } else {
                const std::uint64_t little_endian = integer_at(index, operand, bytes, random);
                std::memcpy(rows[row] + offset, &little_endian, bytes);
            }
        }
    }
}

TensorInfo describe(const Operand& operand, const TensorShape& usual_shape) {
    TensorShape shape = operand.shape.value_or(usual_shape);
    if (operand.broadcast_axis) {
        shape.set(*operand.broadcast_axis, 1);
    }
    TensorInfo info(shape, operand.channels, operand.type, operand.quantization);
    info.set_data_layout(operand.layout);
    return info;
}

} // namespace

Instance::Instance(const Case& which, std::size_t distinct_rows)
    : tensors_(which.inputs.size() + which.outputs.size()) {
    std::vector<Operand> operands = which.inputs;
    operands.insert(operands.end(), which.outputs.begin(), which.outputs.end());
    Tensors pointers;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        if (operands[i].type != DataType::UNKNOWN) {
            tensors_[i].allocator()->init(describe(operands[i], which.shape));
        }
        pointers.push_back(&tensors_[i]);
    }
    function_ = which.configure(pointers);
    Random random(which.name);
    for (std::size_t i = 0; i < operands.size(); ++i) {
        tensors_[i].allocator()->allocate();
        fill(tensors_[i], operands[i], distinct_rows, random);
    }
}

std::vector<std::uint8_t*> rows_of(const ITensor& tensor) {
    const ITensorInfo& info = *tensor.info();
    std::vector<std::uint8_t*> rows{tensor.buffer() + info.offset_first_element_in_bytes()};
    for (std::size_t axis = 1; axis < info.num_dimensions(); ++axis) {
        const std::size_t inner_rows = rows.size();
        for (std::size_t row = inner_rows; row < inner_rows * info.dimension(axis); ++row) {
            rows.push_back(rows[row - inner_rows] + info.strides_in_bytes()[axis]);
        }
    }
    return rows;
}

} // namespace differential
