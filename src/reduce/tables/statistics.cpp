#include "../reduce_tables.hpp"

#include <weft/ops/reduce/integral.hpp>
#include <weft/simd/totals.hpp>

namespace weft::detail {
namespace {

template <class T>
std::int64_t total_of(Run run) {
    return simd::sum_of(elements_in<T>(run));
}

template <class T>
constexpr ExtremesEntry extremes_entry() {
    const auto range_of = [](Run run) {
        Extremes<T> range = empty_range<T>();
        simd::widen_range(elements_in<T>(run), range.min, range.max);
        return Extremes<float>{static_cast<float>(range.min), static_cast<float>(range.max)};
    };
    return {data_type_of<T>, range_of,
            [](Run run, float value) { return simd::find_in(elements_in<T>(run), static_cast<T>(value)) * sizeof(T); }};
}

} // namespace

WEFT_DEFINE_TABLE(StatisticsTable, statistics_table, total_of<std::uint8_t>, total_of<std::int8_t>, simd::non_zeros_in,
                  simd::moments_of,
                  {extremes_entry<std::uint8_t>(), extremes_entry<std::int16_t>(), extremes_entry<float>()},
                  add_integral_row<std::uint8_t>);

} // namespace weft::detail
