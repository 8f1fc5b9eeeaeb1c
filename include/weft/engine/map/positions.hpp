#pragma once

#include <weft/engine/map/plan.hpp>
#include <weft/simd/register.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Stages an operand that counts: a BlockCopy that writes, as u32, each element's distance from first_position().
inline void write_positions(Block&& block) {
    using Words = simd::Register<std::uint32_t>;
    constexpr Index lanes = Words::size;
    const auto step = static_cast<std::uint32_t>(block.from_spacing.step);
    const Index width = block.width;
    auto ramp = generate<lanes>([&](std::size_t lane) { return static_cast<std::uint32_t>(lane) * step; });
    for (Index y = 0; y < block.height; ++y) {
        std::byte* const row = block.to + y * block.to_spacing.pitch;
        const auto first =
            static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(block.from + y * block.from_spacing.pitch));
        Words positions = Words::load_unaligned(ramp.data()) + Words(first);
        Index x = 0;
#pragma GCC unroll 4
        for (; x + lanes <= width; x += lanes) {
            simd::store(row + x * 4, positions);
            positions += Words(static_cast<std::uint32_t>(lanes) * step);
        }
        const Words last = positions;
        std::memcpy(row + x * 4, &last, static_cast<std::size_t>(width - x) * 4);
    }
}

} // namespace weft::detail::inline WEFT_ISA
