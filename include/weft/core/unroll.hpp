#pragma once

#include <array>
#include <cstddef>
#include <utility>

// For a function of registers, which must be inlined into its loop. Every loop must be marked `flatten`, which in GCC
// does that at any depth; forcing it as well would have GCC optimise the same code again at every level.
#ifdef __clang__
#define WEFT_IN_LOOP __attribute__((always_inline))
#else
#define WEFT_IN_LOOP
#endif

// Arrays of registers stay in registers only if their loops are unrolled, which -O2 does not do by itself.
// Nor may they be const: GCC 12 keeps a const local aggregate in memory.
namespace weft::detail {

/// Calls body(i) for i from 0 to Count - 1.
template <std::size_t Count, class Body>
WEFT_IN_LOOP constexpr void repeat(Body body) {
#pragma GCC unroll 64
    for (std::size_t i = 0; i < Count; ++i) {
        body(i);
    }
}

template <class Make, std::size_t... I>
WEFT_IN_LOOP constexpr auto generate_each(const Make& make, std::index_sequence<I...> /*indices*/) {
    return std::array<decltype(make(std::size_t{0})), sizeof...(I)>{make(I)...};
}

/// The array {make(0), make(1), ...}.
template <std::size_t Count, class Make>
WEFT_IN_LOOP constexpr auto generate(const Make& make) {
    return generate_each(make, std::make_index_sequence<Count>{});
}

/// Like repeat, with i as a std::integral_constant. It costs far more to compile, so it is for small counts.
template <std::size_t Count, class Body>
WEFT_IN_LOOP constexpr void repeat_static(Body body) {
    [&]<std::size_t... I>(std::index_sequence<I...>)
        WEFT_IN_LOOP { (body(std::integral_constant<std::size_t, I>{}), ...); }(std::make_index_sequence<Count>{});
}

/// Like generate, with i as a std::integral_constant.
template <std::size_t Count, class Make>
WEFT_IN_LOOP constexpr auto generate_static(Make make) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) WEFT_IN_LOOP {
        using Value = decltype(make(std::integral_constant<std::size_t, 0>{}));
        return std::array<Value, Count>{make(std::integral_constant<std::size_t, I>{})...};
    }(std::make_index_sequence<Count>{});
}

} // namespace weft::detail
