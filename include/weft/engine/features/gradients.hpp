#pragma once

#include <weft/engine/copy/stage.hpp>
#include <weft/engine/features/calls.hpp>
#include <weft/engine/stencil/plane.hpp>
#include <weft/engine/stencil/stage.hpp>

// With a library that has the family, the engines of features and their loops come from there.
#if defined(WEFT_LINKED) && !defined(WEFT_WITHOUT_FEATURES)
#define WEFT_LINKED_FEATURES
#endif

// What the stages of feature detectors share. An image is {width, height}.
namespace weft::detail {

constexpr ImageSize size_of(const TensorArray& image) { return {image.extents[0], image.extents[1]}; }

constexpr Shape<engine_rank> plane_extents(ImageSize size) { return {size.width, size.height, 1, 1, 1, 1, 1}; }

/// So many more pixels on each side, as far as the image goes.
constexpr TensorBox grown_inside(const TensorBox& box, Index reach, const TensorArray& image) {
    return box.with(0, box.start[0] - reach, box.end[0] + reach).with(1, box.start[1] - reach, box.end[1] + reach) &
           image.box();
}

/// A filter with a small square mask, on bytes.
inline TensorNode* add_stencil(TensorGraph& graph, TensorNode* image, const StencilLoop& loop, const void* parameters,
                               Index side, const Border& border, BlockCopies copies) {
    graph.refuse(check_border(border, DataType::U8));
    if (!graph.is_sound()) {
        return graph.refuse(Fault());
    }
    const Passes passes(graph.arena, StencilPass<>(loop, parameters, {side, side}, {border, DataType::U8}));
    const FilterImage plane{0, no_axis, {0, image->array.extents[0], 0, image->array.extents[1]}};
    return graph.is_sound() ? add_filter(graph, passes, plane, copies, image) : graph.refuse(Fault());
}

/// Sobel's gx and gy, for a size that has been checked.
inline std::array<TensorNode*, 2> add_gradients(TensorGraph& graph, TensorNode* image, const SobelLoops& loops,
                                                Index size, const Border& border, BlockCopies copies) {
    const auto& [along_x, along_y] = loops[static_cast<std::size_t>(size / 2 - 1)];
    return {add_stencil(graph, image, along_x, nullptr, size, border, copies),
            add_stencil(graph, image, along_y, nullptr, size, border, copies)};
}

/// The last three rows of a walk down an image, in scratch. They start as zeros, and there is room around each.
class ThreeRows {
public:
    static constexpr Index bytes_for(Index row_bytes) { return 3 * pitch_for(row_bytes); }

    ThreeRows(std::byte* scratch, Index row_bytes) : first_(scratch + 64), pitch_(pitch_for(row_bytes)) {
        std::fill_n(scratch, bytes_for(row_bytes), std::byte{0});
    }

    /// From row -1 on.
    std::byte* operator[](Index y) const { return first_ + (y + 1) % 3 * pitch_; }
    std::array<const std::byte*, 3> around(Index y) const { return {(*this)[y - 1], (*this)[y], (*this)[y + 1]}; }

private:
    static constexpr Index pitch_for(Index row_bytes) { return round_up(row_bytes, 64) + 64 + row_slack; }

    std::byte* first_;
    Index pitch_;
};

} // namespace weft::detail
