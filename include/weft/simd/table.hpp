#pragma once

#include <weft/simd/compare.hpp>
#include <weft/simd/shuffle.hpp>

#include <span>

// Looking up every lane in a table.
namespace weft::detail::inline WEFT_ISA::simd {

/// Loads each lane by itself, as a table too large for registers needs.
template <Integer T>
Register<T> gather(const T* table, Register<T> indices) {
    std::array<T, Register<T>::size> at;
    indices.store_unaligned(at.data());
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return as<T>(typename VectorOf<T>::type{table[at[I]]...});
    }(std::make_index_sequence<Register<T>::size>{});
}

/// A copy of 256 bytes, laid out for the instruction set.
class ByteTable {
public:
    static constexpr std::size_t size = 256;

    /// Any other number of entries gives a table of zeros.
    constexpr explicit ByteTable(std::span<const std::uint8_t> entries) {
        if (entries.size() == size) {
            std::ranges::copy(entries, entries_.begin());
        }
        for (std::size_t half = 0; WEFT_AVX2 && entries.size() == size && half < size; half += size / 2) {
            for (std::size_t i = half + segment_bytes; i < half + size / 2; ++i) {
                entries_[i] ^= entries[i - segment_bytes];
            }
        }
    }

    Bytes operator()(Bytes indices) const {
#if WEFT_NEON
        // A row at a time: longer tables are slow on Neoverse N1, and GCC passes them through memory.
        Bytes found = indices;
        repeat<size / segment_bytes>([&](std::size_t row) {
            found = vqtbx1q_u8(found, vld1q_u8(&entries_[row * segment_bytes]), indices);
            indices -= Bytes(segment_bytes);
            // Or the compiler would keep a constant for each row, and run out of registers.
            asm("" : "+w"(indices.data));
        });
        return found;
#elif WEFT_AVX2
        // Each row of a half holds its difference from the row before. An index takes the rows up to its own, after
        // which it is negative and looks up 0.
        Bytes within_half = indices & Bytes(0x7F);
        Registers<2> halves{Bytes(std::uint8_t{0}), Bytes(std::uint8_t{0})};
        repeat<size / 2 / segment_bytes>([&](std::size_t row) {
            repeat<2>([&](std::size_t half) {
                const auto* const entries =
                    reinterpret_cast<const __m128i*>(&entries_[half * size / 2 + row * segment_bytes]);
                halves[half] ^= look_up(_mm256_broadcastsi128_si256(_mm_loadu_si128(entries)), within_half);
                // Or the compiler would do all the lookups first, and run out of registers.
                asm("" : "+x"(halves[half].data));
            });
            within_half -= Bytes(segment_bytes);
        });
        return _mm256_blendv_epi8(halves[0], halves[1], indices);
#else
        return gather(entries_.data(), indices);
#endif
    }

private:
    std::array<std::uint8_t, size> entries_{};
};

} // namespace weft::detail::inline WEFT_ISA::simd
