#pragma once

#include <weft/simd/weighted_sums.hpp>

// The fixed-point steps of colour conversions, which give the same bits on every instruction set.
namespace weft::detail::inline WEFT_ISA::simd {

/// floor((byte - 128) * weight / 128) + origin(weight), for a weight from 0 up. It wraps.
class ByteScale {
public:
    WEFT_IN_LOOP explicit ByteScale(std::int16_t weight)
        : factor_(static_cast<std::int16_t>(WEFT_NEON ? weight : 2 * weight)) {}

    /// x86 multiplies unsigned bytes, so it leaves the 128 to a constant of the caller's.
    static constexpr int origin(std::int16_t weight) { return WEFT_NEON ? 0 : weight; }

    /// Of the even (0) or odd (1) bytes.
    template <std::size_t Parity>
    WEFT_IN_LOOP Shorts of(Bytes bytes) const {
        Shorts pairs = as<std::int16_t>(WEFT_NEON ? bytes ^ Bytes(128) : bytes);
        Shorts raised = Parity == 0 ? shift_left(pairs, 8) : pairs & Shorts(-256);
#if WEFT_NEON
        return vqdmulhq_s16(raised, factor_);
#else
        return WEFT_X86(mulhi_epu16)(raised, factor_);
#endif
    }

private:
    Shorts factor_;
};

/// Two halves of a zip over 2^Bits, rounded down and saturated.
template <int Bits>
WEFT_IN_LOOP inline Bytes joined_halves(Shorts low, Shorts high) {
#if WEFT_NEON
    return vqshrun_high_n_s16(vqshrun_n_s16(low, Bits), high, Bits);
#else
    return unzip_saturating<std::uint8_t>(shift_right(low, Bits), shift_right(high, Bits));
#endif
}

constexpr std::size_t alternating_halves(std::size_t lane) { return lane / 2 + lane % 2 * segment_bytes / 2; }

/// The same for the even and the odd bytes.
template <int Bits>
WEFT_IN_LOOP inline Bytes joined_parities(Shorts even, Shorts odd) {
#if WEFT_AVX2
    Bytes halves = joined_halves<Bits>(even, odd);
    return shuffle<1, alternating_halves>(halves, halves);
#elif WEFT_NEON
    const auto narrow = [](Shorts sums) { return vcombine_u8(vqshrun_n_s16(sums, Bits), vdup_n_u8(0)); };
    return vzip1q_u8(narrow(even), narrow(odd));
#else
    const auto narrow = [](Shorts sums) { return joined_halves<Bits>(sums, sums); };
    return zip<1, 0>(narrow(even), narrow(odd));
#endif
}

/// Exchanges each even byte with the next.
WEFT_IN_LOOP inline Bytes swapped_pairs(Bytes bytes) {
    if constexpr (has_byte_lookup) {
        return shuffle<1, [](std::size_t lane) { return lane ^ 1U; }>(bytes, bytes);
    } else {
        Halves pairs = as<std::uint16_t>(bytes);
        return as<std::uint8_t>(shift_left(pairs, 8) | shift_right(pairs, 8));
    }
}

/// Each even (0) or odd (1) byte twice.
template <std::size_t Parity>
WEFT_IN_LOOP inline Bytes repeated_parity(Bytes bytes) {
    if constexpr (has_byte_lookup) {
        return shuffle<1, [](std::size_t lane) { return lane / 2 * 2 + Parity; }>(bytes, bytes);
    } else {
        Halves low = shift_right(shift_left(as<std::uint16_t>(bytes), 8 - 8 * Parity), 8);
        return as<std::uint8_t>(low | shift_left(low, 8));
    }
}

/// Half a register from each address, alternating.
WEFT_IN_LOOP inline Bytes load_zipped(const std::byte* even, const std::byte* odd) {
#if WEFT_AVX2
    Bytes halves = in_register_order(load_segments(even, odd));
    return shuffle<1, alternating_halves>(halves, halves);
#else
    return zip<1, 0>(load_low<8>(even), load_low<8>(odd));
#endif
}

WEFT_IN_LOOP inline void store_unzipped(std::byte* even, std::byte* odd, Bytes pairs) {
#if WEFT_NEON
    store_piece<8, 0>(even, unzip<1, 0>(pairs, pairs));
    store_piece<8, 0>(odd, unzip<1, 1>(pairs, pairs));
#else
    Shorts both = as<std::int16_t>(pairs);
    Bytes halves = narrow_saturating<std::uint8_t>(both & Shorts(255), as<std::int16_t>(as<std::uint16_t>(pairs) >> 8));
    store_piece<register_bytes / 2, 0>(even, halves);
    store_piece<register_bytes / 2, 1>(odd, halves);
#endif
}

/// Copies a block of 3-byte pixels, with 255 after each.
WEFT_IN_LOOP inline void copy_opaque(std::byte* to, const std::byte* from) {
#if WEFT_NEON
    // With intrinsics GCC moves each channel to another register.
    asm volatile("ld3 {v0.16b-v2.16b}, [%1]\n\tmovi v3.16b, 255\n\tst4 {v0.16b-v3.16b}, [%0]"
                 :
                 : "r"(to), "r"(from)
                 : "v0", "v1", "v2", "v3", "memory");
#else
    auto [first, second, third] = load_interleaved<1, 3>(from);
    store_interleaved<1>(to, Registers<4>{first, second, third, Bytes(255)});
#endif
}

WEFT_IN_LOOP inline Bytes mean_rounded_down(Bytes a, Bytes b) {
#if WEFT_NEON
    return vhaddq_u8(a, b);
#else
    return rounded_average(a, b) - ((a ^ b) & Bytes(1));
#endif
}

/// floor((a + b + c + d + 2) / 4), with no wider lanes.
template <class T>
WEFT_IN_LOOP inline Register<T> mean_of_four(Register<T> a, Register<T> b, Register<T> c, Register<T> d) {
    Register<T> first = rounded_average(a, b);
    Register<T> second = rounded_average(c, d);
    // It is one too high where a half was rounded up at both steps.
    return rounded_average(first, second) - (((a ^ b) | (c ^ d)) & (first ^ second) & Register<T>(1));
}

} // namespace weft::detail::inline WEFT_ISA::simd
