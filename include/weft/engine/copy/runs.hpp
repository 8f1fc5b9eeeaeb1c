#pragma once

#include <weft/core/block.hpp>
#include <weft/core/loop_nest.hpp>
#include <weft/simd/shuffle.hpp>

// Copies that keep bytes in order: whole elements, repeated elements and reversed rows.
namespace weft::detail::inline WEFT_ISA {

template <class Body>
WEFT_IN_LOOP inline void for_each_row(const Block& block, Body body) {
    Block local = block;
    for (Index y = 0; y < local.height; ++y) {
        body(local.to.at(0, y), local.from.at(0, y));
    }
}

template <class Body>
WEFT_IN_LOOP inline void for_each_element(const Block& block, Body body) {
    for_each_row(block, [body, width = block.width, to_step = block.to.step,
                         from_step = block.from.step](std::byte* to, const std::byte* from) {
#pragma GCC unroll 2
        for (Index x = 0; x < width; ++x) {
            body(to + x * to_step, from + x * from_step);
        }
    });
}

/// Loads all before it stores any, which in-order cores need.
template <std::size_t Count>
WEFT_IN_LOOP inline void move_bytes(std::byte* to, const std::byte* from) {
    if constexpr (Count < simd::register_bytes) {
        std::memcpy(to, from, Count);
    } else {
        constexpr std::size_t registers = Count / simd::register_bytes;
        auto values = generate<registers>([&](std::size_t i) { return simd::load(from + i * simd::register_bytes); });
        repeat<registers>([&](std::size_t i) { simd::store(to + i * simd::register_bytes, values[i]); });
    }
}

inline constexpr Index long_run_bytes = 4 * simd::register_bytes;
/// From here the C library's copy wins, with instructions that skip reading the destination.
inline constexpr Index library_run_bytes = 8192;

/// At least a register's bytes.
WEFT_IN_LOOP inline void move_run(std::byte* to, const std::byte* from, Index size) {
    if (size >= library_run_bytes) {
        std::memcpy(to, from, static_cast<std::size_t>(size));
        return;
    }
    Index done = 0;
    for (; done + long_run_bytes <= size; done += long_run_bytes) {
        move_bytes<long_run_bytes>(to + done, from + done);
    }
    for (; done < size; done += simd::register_bytes) {
        const Index start = std::min<Index>(done, size - Index{simd::register_bytes});
        move_bytes<simd::register_bytes>(to + start, from + start);
    }
}

[[gnu::flatten]] inline void move_long_elements(const Block& block) {
    for_each_element(block, [size = block.size](std::byte* to, const std::byte* from) { move_run(to, from, size); });
}

/// Moves each element whole, as one piece or two that overlap. Takes any size and any spacing.
template <Index Piece = 1>
void move_elements(const Block& block) {
    if constexpr (Piece == long_run_bytes) {
        move_long_elements(block);
    } else if (block.size >= 2 * Piece) {
        move_elements<2 * Piece>(block);
    } else if (Piece == 1 || block.size == Piece) {
        for_each_element(block, [](std::byte* to, const std::byte* from) { move_bytes<Piece>(to, from); });
    } else {
        for_each_element(block, [last = block.size - Piece](std::byte* to, const std::byte* from) {
            move_bytes<Piece>(to, from);
            move_bytes<Piece>(to + last, from + last);
        });
    }
}

/// For rows that are contiguous on both sides.
inline void move_rows(const Block& block) {
    move_elements({{block.to.first, block.to.pitch},
                   {block.from.first, block.from.pitch},
                   block.size * block.width,
                   block.height});
}

/// Fills each contiguous row, of 8 bytes or more, with copies of one element.
template <std::size_t Size>
[[gnu::flatten]] void fill_rows(const Block& block) {
    const Index bytes = block.width * Index{Size};
    for_each_row(block, [bytes](std::byte* to, const std::byte* from) {
        const auto value = simd::as<std::uint8_t>(simd::load_repeated<Unsigned<Size>>(from));
        if (bytes >= Index{simd::register_bytes}) {
            cover(bytes, simd::register_bytes, [&](Index x) { simd::store(to + x, value); });
        } else {
            cover(bytes, 8, [&](Index x) { simd::store_piece<8, 0>(to + x, value); });
        }
    });
}

/// The same for an element of any size under a register's, in rows of at least a register.
inline void fill_rows_of_any_size(const Block& block) {
    constexpr Index step = simd::register_bytes;
    const Index size = block.size;
    const Index bytes = block.width * size;
    std::array<std::byte, 2 * step> pattern;
    const std::byte* repeated = nullptr;
    for_each_row(block, [&](std::byte* to, const std::byte* from) {
        for (Index byte = 0; from != repeated && byte < step + size; ++byte) {
            pattern[static_cast<std::size_t>(byte)] =
                byte < size ? from[byte] : pattern[static_cast<std::size_t>(byte - size)];
        }
        repeated = from;
        const simd::Bytes whole_elements = simd::load(pattern.data());
        for (Index x = 0; x < bytes - step; x += step / size * size) {
            simd::store(to + x, whole_elements);
        }
        simd::store(to + bytes - step, simd::load(pattern.data() + (bytes - step) % size));
    });
}

/// For a block whose columns are listed. `Size` is the block's, or 0 for any.
template <Index Size>
[[gnu::flatten]] void move_listed_elements(const Block& block) {
    for_each_row(block, [columns = block.columns, width = block.width, step = block.to.step,
                         size = static_cast<std::size_t>(block.size)](std::byte* to, const std::byte* from) {
#pragma GCC unroll 4
        for (Index x = 0; x < width; ++x) {
            std::memcpy(to + x * step, from + columns[x], Size == 0 ? size : Size);
        }
    });
}

/// For a source that runs backwards, in rows of at least a register.
template <std::size_t Size>
[[gnu::flatten]] void reverse_rows(const Block& block) {
    constexpr Index register_bytes = simd::register_bytes;
    for_each_row(
        block, [bytes = block.width * Index{Size}, pitch = block.from.pitch](std::byte* to, const std::byte* from) {
            const auto reverse_at = [&](Index x) {
                simd::store(to + x, simd::reverse<Size>(simd::load(from - x + (Index{Size} - register_bytes))));
            };
            Index done = 0;
            for (; done + simd::cache_line_bytes + register_bytes <= bytes; done += simd::cache_line_bytes) {
                // A prefetcher loses a stream that turns back in each row.
                prefetch(reinterpret_cast<std::uintptr_t>(from) + static_cast<std::uintptr_t>(pitch - bytes + done));
                repeat<simd::cache_line_bytes / register_bytes>(
                    [&](std::size_t i) { reverse_at(done + static_cast<Index>(i) * register_bytes); });
            }
            cover(bytes - done, register_bytes, [&](Index x) { reverse_at(done + x); });
        });
}

} // namespace weft::detail::inline WEFT_ISA
