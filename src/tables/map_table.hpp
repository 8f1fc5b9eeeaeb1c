#pragma once

#include "table.hpp"

#include <weft/engine/map/plan.hpp>
#include <weft/runtime/options.hpp>
#include <weft/runtime/types.hpp>

#include <span>

// What an element-wise kernel and its table agree on.
namespace weft::detail {

inline constexpr std::size_t most_map_operands = 4;

struct ElementType {
    constexpr ElementType(DataType data_type = DataType::UNKNOWN, std::size_t channel_count = 1)
        : type(data_type), channels(channel_count) {}

    constexpr std::size_t size() const { return data_size_from_type(type) * channels; }
    friend constexpr bool operator==(const ElementType&, const ElementType&) = default;

    DataType type;
    std::size_t channels;
};

/// The numbers that a kernel hands to its expression. Each table says which it reads.
struct MapSettings {
    /// The output's, then the inputs'.
    std::array<UniformQuantizationInfo, most_map_operands> quantization{};
    /// Exact for every float and 32-bit integer.
    double a = 0;
    double b = 0;
    int shift = 0;
    std::array<std::uint8_t, 256> bytes{};
    std::span<const std::uint8_t> table;
};

/// The variant of an entry that serves whatever the kernel's options.
inline constexpr int any_variant = -1;

template <class Option>
constexpr int variant_of(Option option) {
    return static_cast<int>(option);
}

/// A multiplication's variants are its policy, plus this for a scale of 1/255.
inline constexpr int over_255_variant = 2;

/// A cast's are its rounding if it is from floats, and otherwise its policy, plus this for a shift.
inline constexpr int shifted_variant = 3;

/// A range's is this if its positions fit s32, and otherwise 0.
inline constexpr int short_range_variant = 1;

/// One instantiation of an element-wise kernel.
struct MapEntry {
    /// The output's, then the inputs'.
    std::array<ElementType, most_map_operands> types;
    int variant = any_variant;
    RowLoop loop;
    /// Whether quantised types stand for real values, not for plain integers.
    bool reads_quantization = false;
    /// Stages the last input, if no copy would.
    BlockCopy generator = nullptr;
};

/// Where several entries would serve, the first does.
struct MapTable {
    std::span<const MapEntry> entries;
};

// The tables that no kernel's header names.
extern const PerIsa<MapTable> accumulate_table, accumulate_squared_table, accumulate_weighted_table, activation_table,
    addition_table, byte_lookup_table, cast_table, clamp_table, code_clamp_table, comparison_table,
    dequantization_table, fill_table, lookup_table, magnitude_table, multiplication_table, phase_table,
    quantization_table, range_table, requantization_table, select_table, signedness_table, subtraction_table,
    threshold_table;

} // namespace weft::detail
