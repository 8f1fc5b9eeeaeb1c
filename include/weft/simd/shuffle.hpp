#pragma once

#include <weft/simd/register.hpp>

// Cheap shuffles stay within a segment of 16 bytes: NEON and SSE2 registers have one, AVX2's two. xsimd's own zips
// changed meaning on AVX2 between versions, so they are not used.
namespace weft::detail::inline WEFT_ISA::simd {

inline constexpr std::size_t segment_bytes = 16;
inline constexpr std::size_t segments = register_bytes / segment_bytes;

template <std::size_t Count>
using Registers = std::array<Bytes, Count>;

template <std::size_t Size, auto Source, std::size_t... I>
WEFT_IN_LOOP inline Bytes shuffle_lanes(Bytes a, Bytes b, std::index_sequence<I...> /*lanes*/) {
    using Vector [[gnu::vector_size(register_bytes)]] = Unsigned<Size>;
    constexpr std::size_t lanes = segment_bytes / Size;
    return reinterpret_cast<Bytes::register_type>(__builtin_shufflevector(
        reinterpret_cast<Vector>(a.data), reinterpret_cast<Vector>(b.data),
        (I / lanes * lanes + Source(I % lanes) % lanes + Source(I % lanes) / lanes * lanes * segments)...));
}

/// In each segment, lane i takes lane Source(i) of a's segment followed by b's. The compiler picks the instruction.
template <std::size_t Size, auto Source>
WEFT_IN_LOOP inline Bytes shuffle(Bytes a, Bytes b) {
    return shuffle_lanes<Size, Source>(a, b, std::make_index_sequence<register_bytes / Size>{});
}

template <std::size_t Size, std::size_t Half>
constexpr std::size_t zip_source(std::size_t lane) {
    constexpr std::size_t lanes = segment_bytes / Size;
    return lane % 2 * lanes + Half * lanes / 2 + lane / 2;
}

/// Alternates the lanes of the low (0) or high (1) halves of a's and b's segments.
template <std::size_t Size, std::size_t Half>
WEFT_IN_LOOP inline Bytes zip(Bytes a, Bytes b) {
    return shuffle<Size, zip_source<Size, Half>>(a, b);
}

template <std::size_t Parity>
constexpr std::size_t unzip_source(std::size_t lane) {
    return 2 * lane + Parity;
}

/// The even (0) or odd (1) lanes of a's segment, then of b's.
template <std::size_t Size, std::size_t Parity>
WEFT_IN_LOOP inline Bytes unzip(Bytes a, Bytes b) {
#if !WEFT_NEON
    if constexpr (Size == 1) {
        const auto extend = [](Register<std::uint16_t> pairs) {
            return Parity == 0 ? pairs & Register<std::uint16_t>(0xFF) : pairs >> 8;
        };
        return WEFT_X86(packus_epi16)(extend(as<std::uint16_t>(a)), extend(as<std::uint16_t>(b)));
    } else if constexpr (Size == 2) {
        const auto extend = [](Register<std::int32_t> pairs) { return (Parity == 0 ? pairs << 16 : pairs) >> 16; };
        return WEFT_X86(packs_epi32)(extend(as<std::int32_t>(a)), extend(as<std::int32_t>(b)));
    } else if constexpr (Size == 4) {
        return as<std::uint8_t>(WEFT_X86(shuffle_ps)(as<float>(a).data, as<float>(b).data, Parity == 0 ? 0x88 : 0xDD));
    } else
#endif
    {
        return shuffle<Size, unzip_source<Parity>>(a, b);
    }
}

template <std::size_t Size>
constexpr std::size_t reverse_source(std::size_t lane) {
    return segment_bytes / Size - 1 - lane;
}

/// The lanes of the whole register in the opposite order.
template <std::size_t Size>
WEFT_IN_LOOP inline Bytes reverse(Bytes value) {
#if WEFT_AVX2
    const Bytes in_segments = shuffle<Size, reverse_source<Size>>(value, value);
    return _mm256_permute4x64_epi64(in_segments.data, 0x4E);
#elif WEFT_NEON
    return shuffle<Size, reverse_source<Size>>(value, value);
#else
    if constexpr (Size == 1) {
        const auto pairs = as<std::uint16_t>(reverse<2>(value));
        return as<std::uint8_t>((pairs << 8) | (pairs >> 8));
    } else if constexpr (Size == 2) {
        return _mm_shufflehi_epi16(_mm_shufflelo_epi16(reverse<8>(value).data, 0x1B), 0x1B);
    } else {
        return shuffle<Size, reverse_source<Size>>(value, value);
    }
#endif
}

inline constexpr bool has_byte_lookup = WEFT_NEON || WEFT_AVX2;
/// The index for which look_up gives 0.
inline constexpr std::uint8_t no_byte = 0x80;

/// Each byte of the result is the one that its index names in the same segment of `table`. SSE2 has none.
#if WEFT_NEON
WEFT_IN_LOOP inline Bytes look_up(Bytes table, Bytes indices) { return vqtbl1q_u8(table, indices); }

/// The same with `otherwise` in place of 0, for any index outside the table.
WEFT_IN_LOOP inline Bytes look_up_or(Bytes table, Bytes indices, Bytes otherwise) {
    return vqtbx1q_u8(otherwise, table, indices);
}
#elif WEFT_AVX2
WEFT_IN_LOOP inline Bytes look_up(Bytes table, Bytes indices) { return _mm256_shuffle_epi8(table, indices); }
#endif

/// Reads 4, 8 or 16 bytes into the low end of the first segment. The other bytes are unspecified.
template <std::size_t Count>
WEFT_IN_LOOP inline Bytes load_low(const std::byte* from) {
    if constexpr (Count == 4) {
        return as<std::uint8_t>(load_repeated<std::uint32_t>(from));
    }
#if WEFT_NEON
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(from);
    return Count == 8 ? vcombine_u8(vld1_u8(bytes), vdup_n_u8(0)) : vld1q_u8(bytes);
#else
    const auto* address = reinterpret_cast<const __m128i*>(from);
    const __m128i low = Count == 8 ? _mm_loadl_epi64(address) : _mm_loadu_si128(address);
#if WEFT_AVX2
    return _mm256_castsi128_si256(low);
#else
    return low;
#endif
#endif
}

/// Reads the first segment from one address and, if there is one, the second from another.
WEFT_IN_LOOP inline Bytes load_segments(const std::byte* first, [[maybe_unused]] const std::byte* second) {
#if WEFT_AVX2
    return _mm256_inserti128_si256(load_low<16>(first).data, _mm_loadu_si128(reinterpret_cast<const __m128i*>(second)),
                                   1);
#else
    return load(first);
#endif
}

/// The same 16 indices for every segment.
WEFT_IN_LOOP inline Bytes load_indices(const std::array<std::uint8_t, segment_bytes>& indices) {
#if WEFT_AVX2
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(indices.data())));
#else
    return Bytes::load_unaligned(indices.data());
#endif
}

/// Writes one segment of each register, side by side, with one store on NEON and AVX2.
template <std::size_t Segment>
WEFT_IN_LOOP inline void store_segments(std::byte* to, Bytes first, Bytes second) {
#if WEFT_NEON
    uint8x16x2_t pair{{first, second}};
    vst1q_u8_x2(reinterpret_cast<std::uint8_t*>(to), pair);
#elif WEFT_AVX2
    store(to, Bytes(_mm256_permute2x128_si256(first, second, Segment == 0 ? 0x20 : 0x31)));
#else
    store(to, first);
    store(to + register_bytes, second);
#endif
}

/// Writes piece number Piece of the register, cut into pieces of 8 or 16 bytes.
template <std::size_t Count, std::size_t Piece>
WEFT_IN_LOOP inline void store_piece(std::byte* to, Bytes value) {
#if WEFT_NEON
    auto* bytes = reinterpret_cast<std::uint8_t*>(to);
    if constexpr (Count == 16) {
        vst1q_u8(bytes, value);
    } else {
        vst1_u8(bytes, Piece == 0 ? vget_low_u8(value) : vget_high_u8(value));
    }
#else
#if WEFT_AVX2
    const __m128i segment =
        Piece * Count < segment_bytes ? _mm256_castsi256_si128(value) : _mm256_extracti128_si256(value.data, 1);
#else
    const __m128i segment = value;
#endif
    if constexpr (Count == 16) {
        _mm_storeu_si128(reinterpret_cast<__m128i*>(to), segment);
    } else if constexpr (Piece % 2 == 0) {
        _mm_storel_epi64(reinterpret_cast<__m128i*>(to), segment);
    } else {
        // As a double, the upper half is stored without a shuffle.
        const double half = _mm_castsi128_pd(segment)[1];
        std::memcpy(to, &half, sizeof(half));
    }
#endif
}

} // namespace weft::detail::inline WEFT_ISA::simd
