#pragma once

#include "../runtime/table.hpp"

#include <weft/core/overflow.hpp>
#include <weft/engine/map/plan.hpp>
#include <weft/kernels/map_settings.hpp>
#include <weft/runtime/options.hpp>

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
    /// If set, `loop` is that of this wider type. A result of the inputs' type comes back by `narrowing`.
    DataType through = DataType::UNKNOWN;
    Overflow narrowing = Overflow::saturate;
};

/// Where several entries would serve, the first does.
struct MapTable {
    std::span<const MapEntry> entries;
};

} // namespace weft::detail
