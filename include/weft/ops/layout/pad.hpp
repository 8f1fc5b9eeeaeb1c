#pragma once

#include <weft/core/mapping/padding.hpp>
#include <weft/core/mapping/slices.hpp>
#include <weft/core/mapping/spreading.hpp>
#include <weft/engine/movement/typed.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Exactly one pair of margins for each axis.
template <std::size_t Rank, class = std::make_index_sequence<Rank>>
struct AllMargins;
template <std::size_t Rank, std::size_t... Axis>
struct AllMargins<Rank, std::index_sequence<Axis...>> : std::array<Margins, Rank> {
    constexpr AllMargins(std::conditional_t<Axis == Rank, void, Margins>... each)
        : std::array<Margins, Rank>{each...} {}
};

/// The constant that pads elements of T.
template <class T, class Value>
Scalar<T> padding_constant(const Value& value) {
    if constexpr (std::same_as<T, Value>) {
        return {value, {}};
    } else {
        return adapt<T>(value);
    }
}

template <class Value, class A>
concept CanPad = std::same_as<Value, ElementOf<A>> || (Constant<Value> && CanBecome<ElementOf<A>, Value>);

template <std::size_t Axes>
struct Surrounding {
    std::array<Margins, Axes> margins;
    PaddingMode mode;

    template <std::size_t Rank>
    Padding<Rank> operator()(const Shape<Rank>& extents) const {
        std::array<Margins, Rank> all{};
        std::ranges::copy(margins, all.begin());
        return {extents, all, mode};
    }
    bool operator==(const Surrounding&) const = default;
};

template <std::size_t Axes>
struct Repeating {
    Shape<Axes> multiples;

    template <std::size_t Rank>
    OnePiece<Rank> operator()(const Shape<Rank>& extents) const {
        auto all = filled<Rank>(1);
        std::ranges::copy(multiples, all.begin());
        return tiling(extents, all);
    }
};

template <std::size_t Axes>
struct SettingApart {
    Shape<Axes> steps;

    template <std::size_t Rank>
    Spreading<Rank> operator()(const Shape<Rank>& extents) const {
        auto all = filled<Rank>(1);
        std::ranges::copy(steps, all.begin());
        return {extents, all};
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// Adds {before, after} elements of `value` to each axis: `pad(image, {{0, 0}, {2, 2}, {1, 3}}, 114)`.
template <OfRank A, detail::CanPad<A> Value = detail::ElementOf<A>>
auto pad(const A& a, const detail::AllMargins<detail::facts<A>.rank>& margins, const Value& value = {}) {
    constexpr std::size_t rank = detail::facts<A>.rank;
    return detail::moved<rank>(detail::Surrounding<rank>{margins, PaddingMode::CONSTANT}, a,
                               detail::padding_constant<detail::ElementOf<A>>(value));
}

/// A margin longer than its axis is mirrored again and again, as in NumPy.
template <OfRank A>
auto pad(const A& a, const detail::AllMargins<detail::facts<A>.rank>& margins, PaddingMode mode) {
    constexpr std::size_t rank = detail::facts<A>.rank;
    return detail::moved<rank>(detail::Surrounding<rank>{margins, mode}, a, detail::Scalar<detail::ElementOf<A>>{});
}

/// Repeats the operand along each axis, at least once.
template <OfRank A>
auto tile(const A& a, const Extents<detail::facts<A>.rank>& multiples) {
    return detail::moved<detail::facts<A>.rank>(detail::Repeating<detail::facts<A>.rank>{multiples}, a);
}

/// Sets the elements `steps` apart, with `value` between them: an axis of n becomes (n - 1) * step + 1.
template <OfRank A, detail::CanPad<A> Value = detail::ElementOf<A>>
auto spread(const A& a, const Extents<detail::facts<A>.rank>& steps, const Value& value = {}) {
    constexpr std::size_t rank = detail::facts<A>.rank;
    return detail::moved<rank>(detail::SettingApart<rank>{steps}, a,
                               detail::padding_constant<detail::ElementOf<A>>(value));
}

} // namespace weft::inline WEFT_ISA
