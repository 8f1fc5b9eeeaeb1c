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

/// One instantiation of an element-wise kernel.
struct MapEntry {
    /// The output's, then the inputs'.
    std::array<ElementType, most_map_operands> types;
    Variant variant;
    RowLoop loop;
    /// Whether quantised types stand for real values, not for plain integers.
    bool reads_quantization = false;
    /// For an entry whose only input is the positions along axis 0.
    void (*write_positions)(const Block& block, Index first) = nullptr;
};

/// Where several entries would serve, the first does.
struct MapTable {
    std::span<const MapEntry> entries;
};

} // namespace weft::detail
