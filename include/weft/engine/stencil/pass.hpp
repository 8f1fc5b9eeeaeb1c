#pragma once

#include <weft/core/border.hpp>
#include <weft/engine/map/plan.hpp>

#include <bit>

namespace weft::detail {

/// For a loop that `makes_sides`: whether the rows start and end at the image's sides, and what lies beyond those.
struct Sides {
    bool left = false;
    bool right = false;
    BorderMode mode = BorderMode::REPLICATE;
    std::uint8_t constant = 0;
};

/// Rows for a filter to compute. A row's elements are contiguous, the channels of a pixel side by side.
struct StencilCall {
    /// The input's rows, from the first that the first output needs. All that the mask covers can be read, short of
    /// what lies beyond `sides`.
    const std::byte* const* rows;
    /// From each of those pointers to the element under the first output.
    Index offset;
    /// The bytes from one pixel of the input to the next.
    Index step;
    /// In elements; at least the loop's lanes, or three times that with `sides`.
    Index width;
    Index height;
    Sides sides;
    std::array<Cursor, 2> outputs;
};

/// A filter's arithmetic, compiled into a loop. Everything else in the stencil engine is shared by all filters.
struct StencilLoop {
    void (*run)(const void* parameters, const StencilCall& call);
    Index lanes;
    Index input_size;
    Index output_size;
    std::size_t outputs = 1;
    /// Whether it computes the left and right borders itself, which spares staging them.
    bool makes_sides = false;
};

/// The longest side of any mask.
inline constexpr Index longest_mask = 255;

/// One filter of a chain, each of which reads what the one before it gives.
struct Pass {
    const StencilLoop* loop = nullptr;
    const void* parameters = nullptr;
    /// The mask, whose centre is at (width / 2, height / 2). Only one side may exceed 9.
    Index width = 1;
    Index height = 1;
    BorderMode mode = BorderMode::REPLICATE;
    /// The bytes of an input element, for BorderMode::CONSTANT.
    std::uint32_t constant = 0;
    /// The mask turned half round, which moves the centre of an even side back by one.
    bool is_turned = false;

    /// How far a side of this length reaches before its centre.
    constexpr Index before(Index side) const { return (side - (is_turned ? 1 : 0)) / 2; }
};

/// A Pass's constant.
constexpr std::uint32_t constant_bits(const Border& border, bool is_float) {
    return is_float ? std::bit_cast<std::uint32_t>(static_cast<float>(border.constant)) : border.constant;
}

/// Up to four passes.
struct Passes {
    std::array<Pass, 4> all{};
    std::size_t count = 0;

    constexpr void add(const Pass& pass) { all[count++] = pass; }
};

} // namespace weft::detail
