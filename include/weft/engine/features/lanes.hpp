#pragma once

#include <weft/engine/features/calls.hpp>
#include <weft/engine/stencil/loops.hpp>
#include <weft/ops/image/derivatives.hpp>
#include <weft/simd/totals.hpp>

// What the loops of feature detectors share. A *stretch* is as many pixels as a register has bytes.
namespace weft::detail::inline WEFT_ISA {

template <class = void>
inline constexpr SobelLoops sobel_loops = generate_static<3>([](auto k) {
    constexpr auto weights = sobel_weights<2 * k + 3>;
    return std::array{stencil_loop<Gradient<weights, Direction::x>>, stencil_loop<Gradient<weights, Direction::y>>};
});

/// A register of numbers that are stored as a type no wider.
template <class Lane, class Stored>
WEFT_IN_LOOP inline simd::Register<Lane> load_as(const std::byte* from) {
    return convert<Lane>(load_batch<Stored, lanes_of<Lane>>(from)).registers[0];
}

/// Whether any of a stretch is above a threshold.
template <class Lane>
WEFT_IN_LOOP inline bool has_above(const std::byte* from, simd::Register<Lane> threshold) {
    using namespace simd;
    Integers found(0);
    repeat<sizeof(Lane)>([&](std::size_t k) WEFT_IN_LOOP {
        found |= as<std::int32_t>(less(threshold, load<Lane>(from + k * register_bytes)));
    });
    return any_lane(found);
}

/// make(the bytes before it) gives each register of a stretch, as integers that fit a signed byte.
template <class Lane, class Make>
WEFT_IN_LOOP inline simd::Register<std::int8_t> narrowed_to_bytes(const Make& make) {
    using namespace simd;
    auto parts = generate<sizeof(Lane)>([&](std::size_t k)
                                            WEFT_IN_LOOP { return make(static_cast<Index>(k * register_bytes)); });
    if constexpr (sizeof(Lane) == 4) {
        return narrow_mask(narrow_mask(parts[0], parts[1]), narrow_mask(parts[2], parts[3]));
    } else if constexpr (sizeof(Lane) == 2) {
        return narrow_mask(parts[0], parts[1]);
    } else {
        return parts[0];
    }
}

WEFT_IN_LOOP inline std::uint64_t bits_of(simd::Register<std::int8_t> mask) {
    return simd::bits_of_mask(simd::as<std::uint8_t>(mask));
}

WEFT_IN_LOOP inline simd::Floats load_at(const float* from) {
    return simd::load<float>(reinterpret_cast<const std::byte*>(from));
}

WEFT_IN_LOOP inline simd::Register<std::int16_t> load_at(const std::int16_t* from) {
    return simd::load<std::int16_t>(reinterpret_cast<const std::byte*>(from));
}

template <class T>
WEFT_IN_LOOP inline void store_at(T* to, simd::Register<T> value) {
    simd::store(reinterpret_cast<std::byte*>(to), value);
}

} // namespace weft::detail::inline WEFT_ISA
