#pragma once

#include <cstddef>
#include <utility>

// Values of several types. It does what expressions need of std::tuple, and compiles several times as fast.
namespace weft::detail {

template <std::size_t I, class T>
struct Item {
    T value;
};

template <class Indices, class... Types>
struct PackOf;

template <std::size_t... I, class... Types>
struct PackOf<std::index_sequence<I...>, Types...> : Item<I, Types>... {};

template <class... Types>
using Pack = PackOf<std::index_sequence_for<Types...>, Types...>;

template <std::size_t I, class T>
[[gnu::always_inline]] constexpr const T& item(const Item<I, T>& pack) {
    return pack.value;
}

template <std::size_t I, class T>
[[gnu::always_inline]] constexpr T& item(Item<I, T>& pack) {
    return pack.value;
}

} // namespace weft::detail
