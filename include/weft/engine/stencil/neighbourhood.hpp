#pragma once

#include <weft/engine/stencil/call.hpp>
#include <weft/simd/batch.hpp>

// How a filter's loop reads the taps of its mask.
namespace weft::detail::inline WEFT_ISA {

/// The elements around N neighbouring outputs.
template <class T, std::size_t N>
struct Neighbourhood {
    const std::byte* const* rows;
    Index offset;
    Index step;

    /// `dx` counts from the mask's centre, and `row` from its top.
    WEFT_IN_LOOP Batch<T, N> operator()(Index dx, Index row) const {
        return load_batch<T, N>(rows[row] + (offset + dx * step));
    }
};

/// The same for a mask three bytes wide, on the register at one side of an image. The taps beyond that side are looked
/// up in the register itself, so it needs a lookup that spans one.
struct SideNeighbourhood;
inline constexpr bool has_side_neighbourhood = WEFT_NEON;

#if WEFT_NEON
struct SideNeighbourhood {
    /// `outward` is -1 at the left side and 1 at the right.
    SideNeighbourhood(const Neighbourhood<std::uint8_t, 16>& inside, Index outward, const Sides& sides)
        : rows(inside.rows), offset(inside.offset),
          shifts{outward < 0 ? 0 : -inside.step, outward < 0 ? inside.step : 0}, constant(sides.constant) {
        using Places = simd::VectorOf<std::uint8_t>::type;
        const Places own{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
        const auto step = static_cast<std::uint8_t>(outward * inside.step);
        const Places neighbour = own + step;
        const Places mirrored = sides.mode == BorderMode::REFLECT_101 ? own - step : own;
        const Places beyond = sides.mode == BorderMode::CONSTANT ? neighbour : mirrored;
        const Places outer = neighbour < 16 ? neighbour : beyond;
        indices = {outward < 0 ? outer : own, outward < 0 ? own : outer};
    }

    WEFT_IN_LOOP Batch<std::uint8_t, 16> operator()(Index dx, Index row) const {
        const std::size_t side = dx < 0 ? 0 : 1;
        simd::Bytes bytes = simd::load(rows[row] + (offset + (dx == 0 ? 0 : shifts[side])));
        return std::array{dx == 0 ? bytes : simd::look_up_or(bytes, indices[side], constant)};
    }

    const std::byte* const* rows;
    Index offset;
    /// For the left taps and the right: where their register lies, and its byte for each lane.
    std::array<Index, 2> shifts;
    std::array<simd::Bytes, 2> indices;
    simd::Bytes constant;
};
#endif

} // namespace weft::detail::inline WEFT_ISA
