#pragma once

#include <weft/core/border.hpp>
#include <weft/engine/map/plan.hpp>

// What the stencil engine and the loops of small masks agree on.
namespace weft::detail {

/// The longest side of a mask that a StencilLoop takes.
inline constexpr Index longest_stencil = 9;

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

} // namespace weft::detail
