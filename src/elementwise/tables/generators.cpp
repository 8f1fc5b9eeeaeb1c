#include "../../facade/map_entry.hpp"

#include <weft/engine/map/positions.hpp>
#include <weft/ops/elementwise/range.hpp>

namespace weft::detail {
namespace {

/// The element is at the start of `bytes`.
template <class T>
constexpr auto constant = [](const MapSettings& settings) {
    Scalar<T> scalar{};
    std::memcpy(&scalar.value, settings.bytes.data(), sizeof(T));
    return scalar;
};

template <ElementType... Types>
constexpr std::array fills{entry<constant<Stored<Types>>, Types>()...};

/// From `a` in steps of `b`.
template <class T>
constexpr auto steps = [](const MapSettings& settings, auto /*slot*/) {
    using Value = std::conditional_t<Integer<T>, std::int64_t, float>;
    return steps_from<T>(static_cast<Value>(settings.a), static_cast<Value>(settings.b), PositionSlot{});
};

/// x86 converts only signed integers to floats in one instruction.
constexpr auto few_steps = [](const MapSettings& settings, auto /*slot*/) {
    return steps_from<float>(static_cast<float>(settings.a), static_cast<float>(settings.b),
                             cast<std::int32_t, Overflow::wrap>(PositionSlot{}));
};

template <DataType Type, auto Make = steps<Stored<Type>>>
constexpr MapEntry range_entry(Variant variant = {}) {
    MapEntry counting = entry<Make, Type, U32>(variant);
    counting.write_positions = write_positions<>;
    return counting;
}

template <DataType... Types>
constexpr std::array ranges{range_entry<Types>()...};

} // namespace

// A fill moves bits, so one entry serves every type of its size.
WEFT_DEFINE_ENTRIES(MapTable, fill_table, fills<U8, U16, ElementType(U8, 3), U32, U64>);
// The variant is whether the positions fit s32.
WEFT_DEFINE_ENTRIES(MapTable, range_table,
                    joined(ranges<U8, S8, U16, S16, U32, S32, F16>,
                           std::array{range_entry<F32>(false), range_entry<F32, few_steps>(true)}));

} // namespace weft::detail
