#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/scaled_product.hpp>

namespace weft::detail {
namespace {

// Integers read `shift`, and floats read their scale from `a`.
template <class To, Overflow Rule, bool Over255>
constexpr auto integer_product = []([[maybe_unused]] const MapSettings& settings, auto a, auto b) {
    if constexpr (Over255) {
        return multiply_over_255<To, Rule>(a, b);
    } else {
        return multiply_shifted<To, Rule>(a, b, settings.shift);
    }
};
constexpr auto float_product = [](const MapSettings& settings, auto a, auto b) { return a * b * settings.a; };
constexpr auto product = [](auto a, auto b) { return a * b; };
constexpr auto product_of_codes = [](auto a, auto b) { return multiply_widening(a, b); };

template <ConvertPolicy Policy, bool Over255>
constexpr auto narrow_entries() {
    constexpr Variant variant(Policy, Over255);
    constexpr auto to_u8 = integer_product<std::uint8_t, overflow_of(Policy), Over255>;
    constexpr auto to_s16 = integer_product<std::int16_t, overflow_of(Policy), Over255>;
    return std::array{entry<to_u8, U8, U8, U8>(variant),
                      entry<to_s16, S16, U8, U8>(variant),
                      entry<to_s16, S16, U8, S16>(variant),
                      entry<to_s16, S16, S16, U8>(variant),
                      entry<to_s16, S16, S16, S16>(variant),
                      relabelled(entry<to_s16, S16, S16, S16>(variant), {S8, S16, overflow_of(Policy)})};
}

template <ConvertPolicy Policy>
constexpr auto integer_entries() {
    const auto shifted = []<DataType... Types>() {
        return std::array{
            entry<integer_product<Stored<Types>, overflow_of(Policy), false>, Types, Types, Types>({Policy, false})...};
    };
    return joined(narrow_entries<Policy, false>(), narrow_entries<Policy, true>(),
                  shifted.template operator()<U16, U32, S32>());
}

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, multiplication_table,
                    joined(integer_entries<ConvertPolicy::WRAP>(), integer_entries<ConvertPolicy::SATURATE>(),
                           entries_for<float_product, 2, F16, F32, BFLOAT16>(),
                           entries_for<product, 2, QASYMM8, QASYMM8_SIGNED, QSYMM16>(),
                           std::array{entry<product_of_codes, S32, QSYMM16, QSYMM16>()}));

} // namespace weft::detail
