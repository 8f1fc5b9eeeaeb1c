#pragma once

#include <weft/kernels/map_settings.hpp>
#include <weft/runtime/tensor.hpp>

// What an element-wise kernel makes of its arguments. It allocates nothing, so that a small job can run without more.
namespace weft::detail {

class Job;
struct MapEntry;

/// For types that have no loop of their own: conversions around the loop of others.
struct MapConversions {
    /// Of each input.
    const MapEntry* before = nullptr;
    /// Of the result, up to the first null.
    std::array<const MapEntry*, 3> after{};

    bool empty() const { return before == nullptr && after[0] == nullptr; }
};

struct NamedInput {
    const char* name;
    const ITensorInfo* info;
};

/// Checked inputs, which it borrows, and the table entry that takes them. The output is yet to be checked.
struct MapChoice {
    /// Throws Error.
    operator std::shared_ptr<Job>() const;

    /// Runs a job that is too small for threads, on the inputs in order and then the output. For any other, or one that
    /// is to be refused, it does nothing and returns false, or throws Error.
    bool run_if_small(std::span<const ITensor* const> tensors) const;

    std::span<const NamedInput> inputs() const { return {all_inputs.data(), input_count}; }
    /// Whose quantisation the output has, or is to get.
    const ITensorInfo& quantized_like() const;

    std::array<NamedInput, 2> all_inputs{};
    std::size_t input_count = 0;
    /// Whether the entry takes the two inputs the other way round.
    bool is_swapped = false;
    const ITensorInfo* output = nullptr;
    const char* output_name = "output";
    TensorShape shape;
    DataType type = DataType::UNKNOWN;
    std::size_t channels = 1;
    /// If it has a scale, the quantisation that the output has or gets.
    UniformQuantizationInfo required;
    const MapEntry* entry = nullptr;
    MapConversions conversions;
    MapSettings settings;
    /// If set, it may choose a faster entry with the same results. That takes too long for a small job that runs once.
    void (*hasten)(MapChoice& choice) = nullptr;
};

} // namespace weft::detail
