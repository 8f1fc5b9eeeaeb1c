#include "../reduce_tables.hpp"

#include <weft/ops/reduce/axis.hpp>

namespace weft::detail {
namespace {

using enum ReductionOperation;

template <class T>
struct QuantizedProduct : ProductReducer<float> {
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

template <class T, class Chosen>
constexpr ReductionEntry entry_of(ReductionOperation operation, DataType input, Chosen /*loops*/) {
    using Output = typename Chosen::Output;
    return {operation, input, std::same_as<Output, T> ? input : data_type_of<Output>, Chosen::loop()};
}

template <class T, class Sum, ReductionOperation... Operations>
constexpr auto entries_of(DataType type) {
    return std::array{entry_of<T>(Operations, type, reduction_loops<T, Operations, Sum>())...};
}

template <class T>
constexpr auto plain =
    entries_of<T, std::int32_t, ARG_IDX_MAX, ARG_IDX_MIN, MEAN_SUM, PROD, SUM_SQUARE, SUM, MIN, MAX>(data_type_of<T>);

template <class T>
constexpr auto integers = joined(plain<T>, entries_of<T, std::int64_t, SUM_SQUARE, SUM>(data_type_of<T>));

template <class T, DataType Type>
constexpr auto quantized = joined(entries_of<T, std::int32_t, ARG_IDX_MAX, ARG_IDX_MIN, MIN, MAX>(Type),
                                  std::array{entry_of<T>(MEAN_SUM, Type, SumLoops<T, MEAN_SUM, T, true>{}),
                                             entry_of<T>(SUM, Type, SumLoops<T, SUM, T, true>{}),
                                             entry_of<T>(PROD, Type, ReducerLoops<QuantizedProduct<T>>{})});

} // namespace

WEFT_DEFINE_ENTRIES(ReductionTable, reduction_table,
                    joined(plain<float>, plain<Float16>, plain<BFloat16>, integers<std::int32_t>,
                           integers<std::uint32_t>, integers<std::uint8_t>, integers<std::int8_t>,
                           integers<std::uint16_t>, integers<std::int16_t>, quantized<std::uint8_t, DataType::QASYMM8>,
                           quantized<std::int8_t, DataType::QASYMM8_SIGNED>));

} // namespace weft::detail
