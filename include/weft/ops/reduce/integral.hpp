#pragma once

#include <weft/core/layout_options.hpp>
#include <weft/engine/assign.hpp>
#include <weft/engine/reduce/integral.hpp>
#include <weft/simd/prefix_sum.hpp>

namespace weft::detail::inline WEFT_ISA {

/// An IntegralLoop.
template <std::same_as<std::uint8_t> T>
[[gnu::flatten]] void add_integral_row(const IntegralRow& given) {
    constexpr Index lanes = simd::register_bytes;
    const auto [bytes, width, first_carry, above, to, streamed] = given;
    const bool streams = streamed != nullptr && simd::bytes_to_alignment(streamed, lanes) == 0;
    simd::Words carry(first_carry);
    const auto add = [&](const std::byte* from, const std::byte* earlier) {
        return per_register([](auto a, auto b) { return a + b; }, running_sums(from, carry),
                            load_batch<std::uint32_t, lanes>(earlier));
    };
    Index x = 0;
    for (; x + lanes <= width; x += lanes) {
        auto sums = add(bytes + x, above + 4 * x);
        store_batch(to + 4 * x, sums);
        if (streams) {
            store_batch<true>(streamed + 4 * x, sums);
        }
    }
    if (x < width) {
        std::array<std::byte, lanes> last{};
        std::array<std::byte, 4 * lanes> sums{};
        std::copy(bytes + x, bytes + width, last.begin());
        std::copy(above + 4 * x, above + 4 * width, sums.begin());
        store_batch(sums.data(), add(last.data(), sums.data()));
        std::copy_n(sums.begin(), 4 * (width - x), to + 4 * x);
    }
    if (const Index done = streams ? 4 * x : 0; streamed != nullptr) {
        std::copy(to + done, to + 4 * width, streamed + done);
    }
}

template <class T, DataLayout Layout>
struct Integrating {
    template <std::size_t Rank>
    Node<Rank>* operator()(Graph<Rank>& graph, std::span<Node<Rank>* const> inputs) const {
        const Array<Rank>& image = inputs[0]->array;
        const std::size_t x =
            check_assumed_layout(Layout, image.rank, image.extents[0]) ? 0 : x_axis_of(Layout, image.rank);
        return graph.add(IntegralStage<Rank>(add_integral_row<T>, block_copies<sizeof(T), 4>, x), inputs, image.extents,
                         4);
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// At (x, y), the sum of the u8 image up to and including there, modulo 2^32: `box_sum` takes exact sums from it. With
/// no Layout named, an axis 0 of up to 4 is the channels' at rank 3 and above, and a longer one the width.
template <DataLayout Layout = DataLayout::UNKNOWN, OfRank<2> A>
    requires ElementsAre<A, std::uint8_t>
auto integral(const A& image) {
    return detail::staged<std::uint32_t, detail::facts<A>.rank>(detail::Integrating<detail::ElementOf<A>, Layout>{},
                                                                image);
}

} // namespace weft::inline WEFT_ISA
