#include "image_tables.hpp"

#include <weft/ops/reduce/axis.hpp>

namespace weft::detail {
namespace {

using enum ReductionOperation;

/// The codes of the real values' sum, in the same quantisation.
template <class T>
struct QuantizedSum : Reducer<T, SUM> {
    using Output = T;

    template <std::size_t N>
    static Batch<T, N> finish(const Partial<std::int32_t, N>& total, const ReductionSettings& settings) {
        // A term beyond s32 saturates the result all the same.
        const Index term = std::clamp<Index>((settings.length - 1) * settings.offset, Index{INT32_MIN} + 1, INT32_MAX);
        return convert<T>(total.value - term);
    }
};

template <class T>
struct QuantizedProduct : Reducer<float, PROD> {
    using Input = T;
    using Output = T;

    template <std::size_t N>
    static Partial<float, N> lift(const Batch<T, N>& codes, std::int32_t /*row*/, const ReductionSettings& settings) {
        return {dequantize(codes, settings.scale, settings.offset)};
    }

    template <std::size_t N>
    static Batch<T, N> finish(const Partial<float, N>& total, const ReductionSettings& settings) {
        return quantize<T>(total.value, settings.scale, settings.offset);
    }
};

template <class Chosen>
constexpr ReductionEntry entry_of(ReductionOperation operation, DataType input) {
    using Output = typename Chosen::Output;
    return {operation, input, std::same_as<Output, typename Chosen::Input> ? input : data_type_of<Output>,
            ReducerLoops<Chosen>::loop(nullptr)};
}

template <class T, ReductionOperation... Operations>
constexpr auto entries_of(DataType type) {
    return std::array{entry_of<Reducer<T, Operations>>(Operations, type)...};
}

template <class T>
constexpr auto plain =
    entries_of<T, ARG_IDX_MAX, ARG_IDX_MIN, MEAN_SUM, PROD, SUM_SQUARE, SUM, MIN, MAX>(data_type_of<T>);

template <class T, DataType Type>
constexpr auto quantized =
    joined(entries_of<T, ARG_IDX_MAX, ARG_IDX_MIN, MEAN_SUM, MIN, MAX>(Type),
           std::array{entry_of<QuantizedSum<T>>(SUM, Type), entry_of<QuantizedProduct<T>>(PROD, Type)});

} // namespace

WEFT_DEFINE_ENTRIES(ReductionTable, reduction_table,
                    joined(plain<float>, plain<Float16>, plain<std::int32_t>, plain<std::uint8_t>, plain<std::int8_t>,
                           quantized<std::uint8_t, DataType::QASYMM8>,
                           quantized<std::int8_t, DataType::QASYMM8_SIGNED>));

} // namespace weft::detail
