#pragma once

#include <weft/engine/expression/operands.hpp>

#include <atomic>

namespace weft::detail {

struct Shared {
    std::uint64_t identity;
};

inline constinit std::atomic<std::uint64_t> latest_shared = 0;

} // namespace weft::detail

namespace weft::inline WEFT_ISA {

/// The same values, computed once however many copies of the result an expression holds. Equal operands of filters,
/// movements and reductions are found without it, unless they hold a function of your own that cannot be compared.
template <OfRank<1> A>
auto share(const A& a) {
    if constexpr (detail::facts<A>.has_positions) {
        // They take their length from what they meet, so they cannot be stored.
        return a;
    } else {
        return detail::staged<detail::ElementOf<A>, detail::facts<A>.rank>(detail::Shared{++detail::latest_shared}, a);
    }
}

} // namespace weft::inline WEFT_ISA
