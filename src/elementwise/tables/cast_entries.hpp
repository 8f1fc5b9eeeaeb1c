#pragma once

#include "../../facade/map_entry.hpp"

namespace weft::detail {

template <class To, Overflow Rule>
inline constexpr auto resized_by = [](auto a) { return cast<To, Rule>(a); };
template <class To, Rounding Mode>
inline constexpr auto converted_by = [](auto a) { return cast<To, Mode>(a); };

/// For any variant: the value fits, or is rounded to the nearest float.
template <DataType From, DataType... To>
inline constexpr std::array plain_casts{entry<converted_by<Stored<To>, Rounding::toward_zero>, To, From>()...};

/// The same bits as those of `loop`, for other types of the same sizes.
constexpr MapEntry between(MapEntry loop, DataType from, DataType to) {
    loop.types = {to, from};
    return loop;
}

/// The variant is the policy. Wrapping to fewer bits is the same for every sign.
template <DataType From, DataType... To>
inline constexpr std::array narrowing_casts{
    entry<resized_by<Stored<To>, Overflow::saturate>, To, From>(ConvertPolicy::SATURATE)...,
    between(entry<resized_by<Unsigned<sizeof(Stored<To>)>, Overflow::wrap>, data_type_of<Unsigned<sizeof(Stored<To>)>>,
                  data_type_of<Unsigned<sizeof(Stored<From>)>>>(ConvertPolicy::WRAP),
            From, To)...};

} // namespace weft::detail
