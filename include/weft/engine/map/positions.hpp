#pragma once

#include <weft/engine/map/plan.hpp>
#include <weft/simd/register.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Writes the positions from `first` on as u32, by the block's source spacing. It is a template so that only its users
/// compile it.
template <class = void>
[[gnu::flatten]] void write_positions(const Block& block, Index first) {
    using Words = simd::Register<std::uint32_t>;
    constexpr Index lanes = Words::size;
    const auto step = static_cast<std::uint32_t>(block.from.step);
    const Index width = block.width;
    auto ramp = generate<lanes>([&](std::size_t lane) { return static_cast<std::uint32_t>(lane) * step; });
    for (Index line = 0; line < block.height * block.layers; ++line) {
        const auto [layer, y] =
            block.layers == 1 ? std::pair(Index{0}, line) : std::pair(line / block.height, line % block.height);
        std::byte* const row = block.to.first + layer * block.to.layer_stride + y * block.to.pitch;
        const Index start = first + layer * block.from.layer_stride + y * block.from.pitch;
        Words positions = Words::load_unaligned(ramp.data()) + Words(static_cast<std::uint32_t>(start));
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
