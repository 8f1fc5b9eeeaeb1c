#pragma once

#include <weft/engine/stencil/masks.hpp>
#include <weft/engine/strip/pattern.hpp>
#include <weft/ops/elementwise/comparison.hpp>
#include <weft/ops/elementwise/logical.hpp>
#include <weft/ops/image/morphology.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Floats are sorted as integers, in IEEE 754's total order, which is several times as fast as minding NaN.
template <class T>
using SortKey = std::conditional_t<std::same_as<T, float>, std::int32_t, T>;

/// Between elements and their keys, either way.
template <class To, class From, std::size_t N>
WEFT_IN_LOOP inline Batch<To, N> rekeyed(const Batch<From, N>& values) {
    if constexpr (std::same_as<To, From>) {
        return values;
    } else {
        return per_register([](auto lanes) { return simd::as<To>(in_total_order(simd::as<std::int32_t>(lanes))); },
                            values);
    }
}

template <class T>
struct Median3x3 : SlidingFilter<3, T, T> {
    static auto middle_of(const auto& a, const auto& b, const auto& c) {
        return weft::max(weft::min(a, b), weft::min(weft::max(a, b), c));
    }

    static auto sorted(const auto&... keys) {
        return std::array{extreme_of<true>(keys...), middle_of(keys...), extreme_of<false>(keys...)};
    }

    static auto across(const auto&... taps) { return sorted(rekeyed<SortKey<T>>(taps)...); }
    static auto down(const auto&... rows) {
        return rekeyed<T>(
            middle_of(extreme_of<false>(rows[0]...), middle_of(rows[1]...), extreme_of<true>(rows[2]...)));
    }
};

template <class T>
struct NonMaxima : SlidingFilter<3, T, T> {
    static auto across(const auto& left, const auto& centre, const auto& right) {
        // The row's maximum, and its centre if that survives the row.
        return std::array{extreme_of<false>(left, centre, right),
                          weft::select(centre >= left && centre > right, centre, 0)};
    }
    static auto down(const auto& above, const auto& row, const auto& below) {
        return weft::select(row[1] >= above[0] && row[1] > below[0], row[1], 0);
    }
};

/// For a cross or a disk, whose `Chosen` pixels lie around the middle of each row.
template <bool Least, std::size_t Size, std::uint32_t Chosen>
struct PatternExtreme : SlidingFilter<Size> {
    /// The extremes of the middle one, three and five taps.
    static auto across(const auto&... each) {
        const auto taps = std::tie(each...);
        auto found = std::get<Size / 2>(taps);
        return generate_static<Size / 2 + 1>([&](auto reach) WEFT_IN_LOOP {
            if constexpr (reach > 0) {
                found = extreme_of<Least>(found, std::get<Size / 2 - reach>(taps), std::get<Size / 2 + reach>(taps));
            }
            return found;
        });
    }
    static auto down(const auto&... rows) {
        return [&]<std::size_t... Row>(std::index_sequence<Row...>) WEFT_IN_LOOP {
            return extreme_of<Least>(std::get<std::popcount((Chosen >> (Size * Row)) % (1U << Size)) / 2>(rows)...);
        }(std::make_index_sequence<Size>{});
    }
};

/// The comparisons of Batcher's merge exchange, which sort Count values. The compiler drops those not needed.
template <std::size_t Count>
inline constexpr auto sorting_network = [] {
    struct {
        std::array<std::array<std::size_t, 2>, Count * 6> pairs{};
        std::size_t size = 0;
    } network;
    const std::size_t top = std::bit_ceil(Count) / 2;
    for (std::size_t bit = top; bit > 0; bit /= 2) {
        for (std::size_t round = 2 * top, distance = bit; round > bit; round /= 2, distance = round - bit) {
            for (std::size_t i = 0; i + distance < Count; ++i) {
                if ((i & bit) == (round == 2 * top ? 0 : bit)) {
                    network.pairs[network.size++] = {i, i + distance};
                }
            }
        }
    }
    return network;
}();

/// `Chosen` is the pixels that take part, or 0 to read them from the pass. The others then count as the least
/// value or the greatest, whichever leaves the result alone.
template <class T, std::size_t Size, NonLinearFilterFunction Function, std::uint32_t Chosen>
class RankFilter {
public:
    using Input = T;
    using Output = T;
    static constexpr std::size_t lanes = lanes_of<T>;
    static constexpr std::size_t known_rows = Size;

    explicit RankFilter(const void* pixels) {
        if constexpr (Chosen == 0) {
            const std::uint32_t chosen = *static_cast<const std::uint32_t*>(pixels);
            int zeros = Function == NonLinearFilterFunction::MAX ? int{count} : 0;
            zeros += Function == NonLinearFilterFunction::MEDIAN ? int{count} / 2 - std::popcount(chosen) / 2 : 0;
            for (std::size_t i = 0; i < count; ++i) {
                kept_[i] = ((chosen >> i) & 1U) != 0 ? UINT32_MAX : 0;
                using Limits = std::numeric_limits<Key>;
                const Key beyond = kept_[i] == 0 && zeros-- > 0 ? Limits::min() : Limits::max();
                raised_[i].fill(kept_[i] != 0 ? Key{0} : beyond);
            }
        }
    }

    Batch<Output, lanes> operator()(const Neighbourhood<Input, lanes>& around) const {
        auto values = generate_static<count>([&](auto i) WEFT_IN_LOOP {
            constexpr Index place = place_of(i);
            Keys tap = rekeyed<Key>(around(place % Index{Size} - Index{Size / 2}, place / Index{Size})).registers[0];
            return Chosen != 0 ? tap
                               : (tap & simd::as<Key>(simd::Words(kept_[i]))) |
                                     simd::as<Key>(simd::load_repeated<std::uint32_t>(&raised_[i]));
        });
        return [&]<std::size_t... I>(std::index_sequence<I...>) WEFT_IN_LOOP {
            (order(std::get<network.pairs[I][0]>(values), std::get<network.pairs[I][1]>(values)), ...);
            return rekeyed<T>(Batch<Key, lanes>(std::array{std::get<wanted>(values)}));
        }(std::make_index_sequence<network.size>{});
    }

private:
    using Key = SortKey<T>;
    using Keys = simd::Register<Key>;

    static constexpr std::size_t count = Chosen == 0 ? Size * Size : static_cast<std::size_t>(std::popcount(Chosen));
    static constexpr auto& network = sorting_network<count>;
    static constexpr std::size_t wanted =
        std::array<std::size_t, 3>{count / 2, 0, count - 1}[static_cast<std::size_t>(Function)];

    static constexpr Index place_of(std::size_t i) {
        std::uint32_t later = Chosen == 0 ? UINT32_MAX : Chosen;
        for (; i > 0; --i) {
            later &= later - 1;
        }
        return std::countr_zero(later);
    }

    WEFT_IN_LOOP static void order(Keys& low, Keys& high) {
        Keys least = simd::minimum(low, high);
        high = simd::maximum(low, high);
        low = least;
    }

    std::array<std::uint32_t, count> kept_{};
    std::array<std::array<Key, 4 / sizeof(Key)>, count> raised_{};
};

/// For any median, and the extremes of bytes.
template <class T, std::size_t Size, NonLinearFilterFunction Function, MatrixPattern Pattern>
constexpr auto fastest_non_linear_filter() {
    constexpr std::uint32_t chosen = Pattern == MatrixPattern::OTHER ? 0 : chosen_pixels(Pattern, Size);
    constexpr bool is_box = chosen == chosen_pixels(MatrixPattern::BOX, Size);
    constexpr bool is_extreme = Function != NonLinearFilterFunction::MEDIAN;
    constexpr bool least = Function == NonLinearFilterFunction::MIN;
    if constexpr (is_extreme && is_box) {
        return std::type_identity<SquareExtreme<least, Size>>{};
    } else if constexpr (is_extreme && chosen != 0) {
        return std::type_identity<PatternExtreme<least, Size, chosen>>{};
    } else if constexpr (is_box && Size == 3) {
        return std::type_identity<Median3x3<T>>{};
    } else {
        return std::type_identity<RankFilter<T, Size, Function, chosen>>{};
    }
}

template <class T, std::size_t Size, NonLinearFilterFunction Function, MatrixPattern Pattern>
using NonLinearFilter = typename decltype(fastest_non_linear_filter<T, Size, Function, Pattern>())::type;

template <class T, std::size_t Size, NonLinearFilterFunction Function, MatrixPattern Pattern>
struct RankStencil : StencilOf<T> {
    std::uint32_t chosen;

    Passes passes(Arena& arena, const Outside& outside) const {
        if constexpr (IsByte<T> || Function == NonLinearFilterFunction::MEDIAN) {
            return rank_passes(arena, stencil_loop<NonLinearFilter<T, Size, Function, Pattern>>, Size, chosen, outside);
        } else {
            return pattern_passes(arena, morphology_loops<T>, Function, Size, chosen, outside);
        }
    }
    bool operator==(const RankStencil&) const = default;
};

} // namespace weft::detail::inline WEFT_ISA

// Of floats, NaN wins a minimum or maximum. A median counts it as beyond the infinity of its sign, and so removes
// specks.
namespace weft::inline WEFT_ISA {

/// The median, minimum or maximum of a pattern of 3 by 3 or 5 by 5 pixels.
template <std::size_t Size, NonLinearFilterFunction Function, MatrixPattern Pattern = MatrixPattern::BOX,
          DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
    requires(Size == 3 || Size == 5) && (Pattern != MatrixPattern::OTHER)
auto non_linear_filter(const A& image, const Border& border = {}) {
    using Stencil = detail::RankStencil<detail::ElementOf<A>, Size, Function, Pattern>;
    return detail::filter<Layout>(Stencil{{}, detail::chosen_pixels(Pattern, Size)}, image, border);
}

/// The same of the pixels that are 255 in `mask`, row by row. With none, `assign` fails.
template <std::size_t Size, NonLinearFilterFunction Function, DataLayout Layout = DataLayout::UNKNOWN,
          FilterableImage A>
    requires(Size == 3 || Size == 5)
auto non_linear_filter(const A& image, const std::array<std::uint8_t, Size * Size>& mask, const Border& border = {}) {
    using Stencil = detail::RankStencil<detail::ElementOf<A>, Size, Function, MatrixPattern::OTHER>;
    return detail::filter<Layout>(Stencil{{}, detail::chosen_pixels(MatrixPattern::OTHER, Size, mask.data())}, image,
                                  border);
}

/// The middle value of a square of 3 or 5.
template <std::size_t Size = 3, DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
auto median(const A& image, const Border& border = {}) {
    return weft::non_linear_filter<Size, NonLinearFilterFunction::MEDIAN, MatrixPattern::BOX, Layout>(image, border);
}

/// Keeps a pixel that is at least its left and upper neighbours and above the other four; else 0.
template <DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
auto suppress_non_maxima(const A& image, const Border& border = BorderMode::CONSTANT) {
    return detail::filter<Layout>(detail::FixedStencil<detail::NonMaxima<detail::ElementOf<A>>>{}, image, border);
}

} // namespace weft::inline WEFT_ISA
