#pragma once

#include <weft/core/layout_options.hpp>
#include <weft/engine/reduce/integral.hpp>
#include <weft/engine/typed_source.hpp>
#include <weft/simd/prefix_sum.hpp>

namespace weft::detail::inline WEFT_ISA {

/// An IntegralLoop. It is a template so that only its users compile it.
template <class = void>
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

/// A producer that can write only all of its values.
template <class A>
struct Integrated {
    using value_type = std::uint32_t;
    static constexpr std::size_t rank = facts<A>.rank;

    const A& image;
    std::size_t x;

    std::array<Index, rank> extents() const { return shape_of<rank>(image); }
    void check(Status& status, const View<std::uint32_t, rank>& output) const { check_source(status, image, output); }
    void write(const Target<rank>& whole) const {
        run_integral(add_integral_row<>, copy_block<4>, source_of(image), whole, x);
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// Each element needs all before it, so this is no operand: it can only be assigned, whole.
template <class A>
struct Integral {
    A image;
    std::size_t x;
};

/// At (x, y), the sum of the u8 image up to and including there, modulo 2^32: `box_sum` takes exact sums from it. With
/// no Layout named, an axis 0 of up to 4 is the channels' at rank 3 and above, and a longer one the width.
template <DataLayout Layout = DataLayout::UNKNOWN, Expression A>
    requires ElementsAre<A, std::uint8_t> && (detail::facts<A>.rank >= 2)
Integral<A> integral(const A& image) {
    constexpr std::size_t rank = detail::facts<A>.rank;
    const bool is_planar = bool{detail::check_assumed_layout(Layout, rank, detail::shape_of<rank>(image)[0])};
    return {image, is_planar ? 0 : detail::x_axis_of(Layout, rank)};
}

/// Writes all of an integral image, on the caller's thread. The output has the image's shape.
template <std::size_t Rank, class A>
    requires(detail::facts<A>.rank == Rank)
[[nodiscard]] Status assign(const View<std::uint32_t, Rank>& output, const Integral<A>& value) {
    return detail::produce_views(Produced<detail::Integrated<A>>{{value.image, value.x}}, detail::OnCaller{}, output);
}

} // namespace weft::inline WEFT_ISA
