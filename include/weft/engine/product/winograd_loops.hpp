#pragma once

#include <weft/engine/product/calls.hpp>
#include <weft/simd/wide.hpp>

// The transforms of F(2x2, 3x3). They only add and halve, and no result takes anything from outside its own window.
namespace weft::detail::inline WEFT_ISA {

/// Applies a transform of Side values to each column of a square, at(x, y), and then to each row. Calls put(x, y,
/// value).
template <std::size_t Side, class At, class Transform, class Put>
WEFT_IN_LOOP inline void transform_square(const At& at, const Transform& transform, const Put& put) {
    auto columns = generate<Side>([&](std::size_t x) WEFT_IN_LOOP {
        return transform(generate<Side>([&](std::size_t y) WEFT_IN_LOOP { return at(x, y); }));
    });
    constexpr std::size_t results = std::tuple_size_v<typename decltype(columns)::value_type>;
    repeat<results>([&](std::size_t y) WEFT_IN_LOOP {
        auto row = transform(generate<Side>([&](std::size_t x) { return columns[x][y]; }));
        repeat<results>([&](std::size_t x) WEFT_IN_LOOP { put(x, y, row[x]); });
    });
}

template <class = void>
[[gnu::flatten]] void transform_weights(std::byte* planes, Index bytes) {
    using namespace simd;
    const auto spread = [](std::array<WideFloats, 3> w) WEFT_IN_LOOP {
        WideFloats ends = w[0] + w[2];
        return std::array{w[0], rounded_product(ends + w[1], WideFloats(0.5F)),
                          rounded_product(ends - w[1], WideFloats(0.5F)), w[2]};
    };
    for (std::byte* first = planes; first < planes + bytes; first += wide_bytes) {
        const auto plane = [&](std::size_t number) { return first + static_cast<Index>(number) * bytes; };
        transform_square<3>(
            [&](std::size_t x, std::size_t y) { return load_wide<float>(plane(3 * y + x)); }, spread,
            [&](std::size_t x, std::size_t y, WideFloats value) { store_wide(plane(4 * y + x), value); });
    }
}

/// Calls body(offset, count) for whole registers, the last of which may overlap, or for a part of one.
template <class Body>
WEFT_IN_LOOP inline void cover_with_registers(Index bytes, const Body& body) {
    if (bytes < simd::wide_bytes) {
        body(0, bytes);
        return;
    }
    cover(bytes, simd::wide_bytes, [&](Index offset) WEFT_IN_LOOP { body(offset, simd::wide_bytes); });
}

template <class = void>
[[gnu::flatten]] void transform_input(const std::byte* const* given, Index bytes, std::byte* rows, Index spacing) {
    using namespace simd;
    auto pixels = generate<16>([&](std::size_t k) { return given[k]; });
    const auto mix = [](std::array<WideFloats, 4> d)
                         WEFT_IN_LOOP { return std::array{d[0] - d[2], d[1] + d[2], d[2] - d[1], d[1] - d[3]}; };
    cover_with_registers(bytes, [&](Index offset, Index count) WEFT_IN_LOOP {
        std::byte* to = rows + offset;
        transform_square<4>([&](std::size_t x, std::size_t y)
                                WEFT_IN_LOOP { return load_first<float>(pixels[4 * y + x] + offset, count); },
                            mix,
                            [&](std::size_t /*x*/, std::size_t /*y*/, WideFloats value) {
                                store_wide(std::exchange(to, to + spacing), value);
                            });
    });
}

template <class = void>
[[gnu::flatten]] void transform_output(const std::byte* sums, Index spacing, const std::byte* bias, const Clamp& clamp,
                                       std::byte* const* given, Index bytes) {
    using namespace simd;
    auto pixels = generate<4>([&](std::size_t k) { return given[k]; });
    const auto mix = [](std::array<WideFloats, 4> m)
                         WEFT_IN_LOOP { return std::array{m[0] + m[1] + m[2], m[1] - m[2] - m[3]}; };
    Bounds bounds(clamp.low, clamp.high);
    const bool clamps = clamp.is_set();
    cover_with_registers(bytes, [&](Index offset, Index count) WEFT_IN_LOOP {
        WideFloats added = bias == nullptr ? WideFloats(0.0F) : load_first<float>(bias + offset, count);
        transform_square<4>(
            [&](std::size_t x, std::size_t y) {
                return load_wide<float>(sums + static_cast<Index>(4 * y + x) * spacing + offset);
            },
            mix,
            [&](std::size_t x, std::size_t y, WideFloats value) WEFT_IN_LOOP {
                value += added;
                store_first(pixels[2 * y + x] + offset, clamps ? bounds(value) : value, count);
            });
    });
}

} // namespace weft::detail::inline WEFT_ISA
