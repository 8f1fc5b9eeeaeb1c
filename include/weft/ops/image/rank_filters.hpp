#pragma once

#include <weft/ops/elementwise/comparison.hpp>
#include <weft/ops/elementwise/logical.hpp>
#include <weft/ops/image/morphology.hpp>

namespace weft::detail::inline WEFT_ISA {

struct Median3x3 : SlidingFilter<3> {
    static auto middle_of(const auto& a, const auto& b, const auto& c) {
        return weft::max(weft::min(a, b), weft::min(weft::max(a, b), c));
    }

    static auto across(const auto&... taps) {
        return std::array{extreme_of<true>(taps...), middle_of(taps...), extreme_of<false>(taps...)};
    }
    static auto down(const auto&... rows) {
        return middle_of(extreme_of<false>(rows[0]...), middle_of(rows[1]...), extreme_of<true>(rows[2]...));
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

/// `Chosen` is the pixels that take part, or 0 to read them from the pass. The others then count as 0 or as 255,
/// whichever leaves the result alone.
template <std::size_t Size, NonLinearFilterFunction Function, std::uint32_t Chosen>
class RankFilter {
public:
    using Input = std::uint8_t;
    using Output = std::uint8_t;
    static constexpr std::size_t lanes = simd::register_bytes;
    static constexpr std::size_t known_rows = Size;

    explicit RankFilter(const void* pixels) {
        if constexpr (Chosen == 0) {
            const std::uint32_t chosen = *static_cast<const std::uint32_t*>(pixels);
            int zeros = Function == NonLinearFilterFunction::MAX ? int{count} : 0;
            zeros += Function == NonLinearFilterFunction::MEDIAN ? int{count} / 2 - std::popcount(chosen) / 2 : 0;
            for (std::size_t i = 0; i < count; ++i) {
                kept_[i] = ((chosen >> i) & 1U) != 0 ? UINT32_MAX : 0;
                raised_[i] = kept_[i] == 0 && zeros-- <= 0 ? UINT32_MAX : 0;
            }
        }
    }

    Batch<Output, lanes> operator()(const Neighbourhood<Input, lanes>& around) const {
        auto values = generate_static<count>([&](auto i) WEFT_IN_LOOP {
            constexpr Index place = place_of(i);
            simd::Bytes tap = around(place % Index{Size} - Index{Size / 2}, place / Index{Size}).registers[0];
            return Chosen != 0
                       ? tap
                       : (tap & simd::as<Input>(simd::Words(kept_[i]))) | simd::as<Input>(simd::Words(raised_[i]));
        });
        return [&]<std::size_t... I>(std::index_sequence<I...>) WEFT_IN_LOOP {
            (order(std::get<network.pairs[I][0]>(values), std::get<network.pairs[I][1]>(values)), ...);
            return std::array{std::get<wanted>(values)};
        }(std::make_index_sequence<network.size>{});
    }

private:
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

    WEFT_IN_LOOP static void order(simd::Bytes& low, simd::Bytes& high) {
        simd::Bytes least = simd::minimum(low, high);
        high = simd::maximum(low, high);
        low = least;
    }

    std::array<std::uint32_t, count> kept_{};
    std::array<std::uint32_t, count> raised_{};
};

template <std::size_t Size, NonLinearFilterFunction Function, MatrixPattern Pattern>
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
        return std::type_identity<Median3x3>{};
    } else {
        return std::type_identity<RankFilter<Size, Function, chosen>>{};
    }
}

template <std::size_t Size, NonLinearFilterFunction Function, MatrixPattern Pattern>
using NonLinearFilter = typename decltype(fastest_non_linear_filter<Size, Function, Pattern>())::type;

template <std::size_t Size, class Filter>
struct RankStencil {
    using Input = std::uint8_t;
    using Output = std::uint8_t;

    std::uint32_t chosen = 1;

    Passes passes(auto& graph, const Border& border) const {
        graph.refuse(Fault{chosen == 0 ? "the mask has no 255; wanted at least one pixel" : nullptr});
        return {{{{&stencil_loop<Filter>, &chosen, Size, Size, border.mode, border.constant}}}, 1};
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// The median, minimum or maximum of a pattern of 3 by 3 or 5 by 5 pixels.
template <std::size_t Size, NonLinearFilterFunction Function, MatrixPattern Pattern = MatrixPattern::BOX,
          DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
    requires(Size == 3 || Size == 5) && (Pattern != MatrixPattern::OTHER)
auto non_linear_filter(const A& image, const Border& border = {}) {
    return detail::filter<Layout>(detail::RankStencil<Size, detail::NonLinearFilter<Size, Function, Pattern>>{}, image,
                                  border);
}

/// The same of the pixels that are 255 in `mask`, row by row. With none, `assign` fails.
template <std::size_t Size, NonLinearFilterFunction Function, DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
    requires(Size == 3 || Size == 5)
auto non_linear_filter(const A& image, const std::array<std::uint8_t, Size * Size>& mask, const Border& border = {}) {
    const detail::RankStencil<Size, detail::RankFilter<Size, Function, 0>> pixels{
        detail::chosen_pixels(MatrixPattern::OTHER, Size, mask.data())};
    return detail::filter<Layout>(pixels, image, border);
}

/// The middle value of a square of 3 or 5.
template <std::size_t Size = 3, DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
auto median(const A& image, const Border& border = {}) {
    return weft::non_linear_filter<Size, NonLinearFilterFunction::MEDIAN, MatrixPattern::BOX, Layout>(image, border);
}

/// Keeps a u8 or float pixel that is at least its left and upper neighbours and above the other four; else 0.
template <DataLayout Layout = DataLayout::UNKNOWN, Expression A>
    requires ElementsAre<A, std::uint8_t, float> && (detail::facts<A>.rank >= 2)
auto suppress_non_maxima(const A& image, const Border& border = BorderMode::CONSTANT) {
    return detail::filter<Layout>(detail::FixedStencil<detail::NonMaxima<detail::ElementOf<A>>>{}, image, border);
}

} // namespace weft::inline WEFT_ISA
