#pragma once

#include "map_table.hpp"

#include <weft/engine/map/row_loop.hpp>
#include <weft/ops/elementwise/cast.hpp>
#include <weft/ops/elementwise/quantization.hpp>

// Compiles typed expressions into table entries. `Make` builds the expression from its inputs, and may take the
// MapSettings before them. It must use each input once, in order, since slots are numbered from left to right.
namespace weft::detail {

using enum DataType;

inline constexpr ElementType complex_f32{F32, 2};
inline constexpr ElementType complex_s16{S16, 2};

template <ElementType Type, class First, class... Others>
constexpr auto first_stored_as() {
    if constexpr (ElementType(data_type_of<First>, channels_of<First>) ==
                  ElementType(code_type(Type.type), Type.channels)) {
        return First{};
    } else {
        return first_stored_as<Type, Others...>();
    }
}

template <ElementType Type>
using Stored =
    decltype(first_stored_as<Type, std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t, std::int32_t,
                             std::uint64_t, float, Float16, BFloat16, Rgb888, ComplexInt16, std::complex<float>>());

template <auto Make, class... Inputs>
constexpr auto make_expression(const MapSettings& settings, const Inputs&... inputs) {
    // Calling Make itself has Clang emit it under a name that clashes with other files' lambdas.
    constexpr decltype(Make) make{};
    if constexpr (std::is_invocable_v<decltype(Make), const MapSettings&, Inputs...>) {
        return make(settings, inputs...);
    } else {
        return make(inputs...);
    }
}

/// Quantised types count as plain integers.
template <auto Make, ElementType Out, ElementType... In>
constexpr RowLoop row_loop_of() {
    using Result = decltype(make_expression<Make>(MapSettings{}, Slot<Stored<In>>{}...));
    static_assert(std::same_as<typename Result::value_type, Stored<Out>>);
    static_assert(Program<Result>::types.sizes ==
                  Offsets<1 + sizeof...(In)>{sizeof(Stored<Out>), sizeof(Stored<In>)...});
    RowLoop loop = Program<Result>::row_loop();
    loop.run = [](const void* settings, const Cursor* cursors, Index width, Index height, bool streaming) {
        const Program<Result> program{
            {{make_expression<Make>(*static_cast<const MapSettings*>(settings), Slot<Stored<In>>{}...)}}};
        Program<Result>::run_rows(&program, cursors, width, height, streaming);
    };
    return loop;
}

template <auto Make, ElementType Out, ElementType... In>
constexpr MapEntry entry(Variant variant = {}) {
    return {{Out, In...}, variant, row_loop_of<Make, Out, In...>()};
}

template <DataType Type, class Input>
constexpr auto real_value(const Input& input, const UniformQuantizationInfo& quantization) {
    if constexpr (is_data_type_quantized(Type)) {
        return dequantize(input, quantization.scale, quantization.offset);
    } else {
        return adapt<float>(input);
    }
}

template <auto Make, Rounding Mode, DataType Out, DataType... In>
struct ThroughFloats {
    constexpr auto operator()(const MapSettings& settings, Slot<Stored<In>>... inputs) const {
        const auto result = [&]<std::size_t... I>(std::index_sequence<I...>) {
            return make_expression<Make>(settings, real_value<In>(inputs, settings.quantization[1 + I])...);
        }(std::make_index_sequence<sizeof...(In)>{});
        if constexpr (is_data_type_quantized(Out)) {
            return quantize<Stored<Out>, Mode>(result, settings.quantization[0].scale, settings.quantization[0].offset);
        } else {
            return adapt<Stored<Out>>(result);
        }
    }
};

/// Make works on real values, as floats: inputs are dequantised or widened, and its result is stored as Out.
template <auto Make, Rounding Mode, DataType Out, DataType... In>
constexpr MapEntry real_entry(Variant variant = {}) {
    MapEntry compiled = entry<ThroughFloats<Make, Mode, Out, In...>{}, Out, In...>(variant);
    compiled.reads_quantization = true;
    return compiled;
}

/// A type, and the one whose loop it takes: a wider one, or one of its size that gives the same bits.
struct Via {
    constexpr Via(DataType own) : Via(own, own == BFLOAT16 ? F32 : own) {}
    constexpr Via(DataType own, DataType other, Overflow rule = Overflow::saturate)
        : type(own), loop(other), narrowing(rule) {}

    DataType type;
    DataType loop;
    Overflow narrowing;
};

/// For an operation that is rare on F16, or takes so long that converting apart costs little.
inline constexpr Via widened_f16{F16, F32};

/// An entry for `via.loop`, as one for `via.type`.
constexpr MapEntry relabelled(MapEntry entry, Via via, bool gives_mask = false) {
    for (std::size_t k = gives_mask ? 1 : 0; k < most_map_operands; ++k) {
        entry.types[k] = entry.types[k] == via.loop ? via.type : entry.types[k];
    }
    entry.through = data_size_from_type(via.loop) == data_size_from_type(via.type) ? UNKNOWN : via.loop;
    entry.narrowing = via.narrowing;
    return entry;
}

template <auto Make, DataType Type, std::size_t... I>
constexpr MapEntry entry_of_one_type(Variant variant, std::index_sequence<I...> /*inputs*/) {
    if constexpr (Integer<Stored<Type>> && !is_data_type_quantized(Type)) {
        return entry<Make, Type, (void(I), Type)...>(variant);
    } else {
        return real_entry<Make, Rounding::nearest_away, Type, (void(I), Type)...>(variant);
    }
}

/// One entry for each type, which the output and all `Inputs` share. Plain integers stay integers.
template <auto Make, std::size_t Inputs, Via... Types>
constexpr std::array<MapEntry, sizeof...(Types)> entries_for(Variant variant = {}) {
    return {relabelled(entry_of_one_type<Make, Types.loop>(variant, std::make_index_sequence<Inputs>{}), Types)...};
}

/// For a conversion, which is all in the types.
inline constexpr auto unchanged = [](auto a) { return a; };

constexpr Overflow overflow_of(ConvertPolicy policy) {
    return policy == ConvertPolicy::WRAP ? Overflow::wrap : Overflow::saturate;
}

} // namespace weft::detail
