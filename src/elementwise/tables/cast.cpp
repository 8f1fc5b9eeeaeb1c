#include "cast_entries.hpp"

#include <weft/ops/elementwise/bitwise.hpp>
#include <weft/simd/long_conversions.hpp>

// With those of widening_table, these are the steps from which every cast is made.
namespace weft::detail {
namespace {

using enum ConvertPolicy;
using std::int32_t, std::int64_t, std::uint32_t, std::uint64_t;

template <class To>
constexpr auto widened =
    [](const MapSettings& settings, auto a) { return shift_left<Overflow::wrap>(cast<To>(a), settings.shift); };
template <class To, Overflow Rule>
constexpr auto narrowed = [](const MapSettings& settings, auto a) { return cast<To, Rule>(a >> settings.shift); };

template <DataType From, DataType... To>
constexpr std::array shifted_up{entry<widened<Stored<To>>, To, From>()...};

/// The variant is the policy.
template <DataType From, DataType... To>
constexpr std::array shifted_down{entry<narrowed<Stored<To>, Overflow::wrap>, To, From>(WRAP)...,
                                  entry<narrowed<Stored<To>, Overflow::saturate>, To, From>(SATURATE)...};

/// The variant is the rounding.
template <DataType From, DataType... To>
constexpr std::array rounding{
    entry<converted_by<Stored<To>, Rounding::toward_zero>, To, From>(RoundingPolicy::TO_ZERO)...,
    entry<converted_by<Stored<To>, Rounding::nearest_away>, To, From>(RoundingPolicy::TO_NEAREST_UP)...,
    entry<converted_by<Stored<To>, Rounding::nearest_even>, To, From>(RoundingPolicy::TO_NEAREST_EVEN)...};

template <DataType... Types>
constexpr std::array copies{between(
    plain_casts<data_type_of<Unsigned<sizeof(Stored<Types>)>>, data_type_of<Unsigned<sizeof(Stored<Types>)>>>[0], Types,
    Types)...};

/// The row's last vector is converted first, so an input may be the output.
template <class To, class From, simd::Long<To> (*Convert)(simd::Long<From>)>
[[gnu::flatten]] void convert_long_rows(const void* /*settings*/, const Cursor* cursors, Index width, Index height,
                                        bool /*streaming*/) {
    constexpr Index lanes = simd::long_lanes;
    const Index step = cursors[1].advances ? sizeof(From) : 0;
    for (Index y = 0; y < height; ++y) {
        std::byte* const to = cursors[0].first + y * cursors[0].pitch;
        const auto convert_at = [from = cursors[1].first + y * cursors[1].pitch, step](Index x) {
            simd::Long<From> values;
            std::memcpy(&values, from + x * step, sizeof(values));
            return Convert(values);
        };
        const simd::Long<To> last = convert_at(width - lanes);
        for (Index x = 0; x < width - lanes; x += lanes) {
            const simd::Long<To> results = convert_at(x);
            std::memcpy(to + x * Index{sizeof(To)}, &results, sizeof(results));
        }
        std::memcpy(to + (width - lanes) * Index{sizeof(To)}, &last, sizeof(last));
    }
}

template <class From, class To, auto Convert>
constexpr MapEntry long_entry(Variant variant = {}) {
    return {{data_type_of<To>, data_type_of<From>},
            variant,
            {convert_long_rows<To, From, Convert>, simd::long_lanes, simd::long_lanes, 1}};
}

template <class From, class... To>
constexpr std::array plain_longs{long_entry<From, To, simd::converted_long<To, Overflow::wrap, From>>()...};

#if WEFT_AVX2
/// Narrower registers do better in two steps.
constexpr auto short_doubles = joined(plain_longs<std::uint16_t, double>, plain_longs<std::int16_t, double>);
#else
constexpr std::array<MapEntry, 0> short_doubles{};
#endif

template <class From, class... To>
constexpr std::array narrowing_longs{
    long_entry<From, To, simd::converted_long<To, Overflow::wrap, From>>(WRAP)...,
    long_entry<From, To, simd::converted_long<To, Overflow::saturate, From>>(SATURATE)...};

template <class... To>
constexpr std::array rounding_longs{
    long_entry<double, To, simd::whole_long<To, Rounding::toward_zero>>(RoundingPolicy::TO_ZERO)...,
    long_entry<double, To, simd::whole_long<To, Rounding::nearest_away>>(RoundingPolicy::TO_NEAREST_UP)...,
    long_entry<double, To, simd::whole_long<To, Rounding::nearest_even>>(RoundingPolicy::TO_NEAREST_EVEN)...};

} // namespace

WEFT_DEFINE_ENTRIES(
    MapTable, cast_table,
    joined(plain_casts<U8, U16, S32, F16, F32>, plain_casts<S8, S32, F32>, plain_casts<U16, U32, F32>,
           plain_casts<S16, S32, F32>, plain_casts<S32, F32>, plain_casts<U32, F32>, narrowing_casts<U16, U8, S16>,
           narrowing_casts<S16, U16>, narrowing_casts<S32, U8, S8, S16, U32>, narrowing_casts<U32, S32>,
           rounding<F32, U8, S8, U16, S16, S32, U32>, copies<U8, S8, U16, S16, F16, BFLOAT16, U32, S32, F32>,
           short_doubles, plain_longs<int32_t, int64_t, double>, plain_longs<uint32_t, int64_t>,
           plain_longs<int64_t, int64_t, double>, plain_longs<uint64_t, uint64_t, double>, plain_longs<float, double>,
           plain_longs<double, float, double>, narrowing_longs<int64_t, int32_t, uint32_t, uint64_t>,
           narrowing_longs<uint64_t, int64_t>, rounding_longs<int32_t, int64_t, uint64_t>));
WEFT_DEFINE_ENTRIES(MapTable, odd_cast_table,
                    std::array{long_entry<int64_t, double, simd::odd_long<double, int64_t>>(),
                               long_entry<uint64_t, double, simd::odd_long<double, uint64_t>>(),
                               long_entry<double, float, simd::odd_long<float, double>>()});
WEFT_DEFINE_ENTRIES(MapTable, shifted_cast_table,
                    joined(shifted_up<U8, U16, S16, S32>, shifted_up<S8, S16, S32>, shifted_up<U16, U32>,
                           shifted_up<S16, S32>, shifted_down<U16, U8>, shifted_down<S16, U8, S8>,
                           shifted_down<S32, U8, S8>));

} // namespace weft::detail
