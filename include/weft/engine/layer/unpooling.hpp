#pragma once

#include <weft/engine/layer/layer.hpp>

namespace weft::detail {

/// Fills each image, and puts each value of the first input at the index that the second has for it. Axes are as the
/// layout has them. Of equal indices the last wins.
class UnpoolingStage final : public TensorStage {
public:
    /// `background` has an element's bytes in its low end.
    UnpoolingStage(const TensorExtents& output, const TensorCopies& copies, std::uint32_t background)
        : TensorStage({.whole_input = 1, .whole_axes = 3, .row_axes = 3}),
          count_(element_count(Shape<3>{output[0], output[1], output[2]})), copies_(&copies), background_(background) {}

    TensorBox needs(std::size_t k, TensorBox box, Inputs inputs) const override {
        const TensorBox all = inputs[k]->array.box();
        return k == 1 ? all : box.with(0, 0, all.end[0]).with(1, 0, all.end[1]).with(2, 0, all.end[2]);
    }

    Fault check(std::span<const TensorArray> inputs) const override {
        const TensorArray& indices = inputs[1];
        Index greatest = 0;
        for_each_row(indices, indices.box(), [&](const TensorExtents& at) {
            const std::byte* const row = indices.at(at);
            for (Index x = 0; x < indices.extents[0]; ++x) {
                greatest = std::max(greatest, index_at(row + x * indices.strides[0]));
            }
        });
        return greatest < count_
                   ? Fault{}
                   : Fault{"an index is {}; wanted one below the {} elements of an output image", {greatest, count_}};
    }

    void run(const TensorRun& run) const override {
        const TensorArray& values = run.inputs[0];
        const TensorArray& indices = run.inputs[1];
        const Index size = run.outputs[0].element_size;
        const std::array scatters{scatter_row<1>, scatter_row<2>, scatter_row<4>};
        const auto scatter = scatters[static_cast<std::size_t>(size / 2)];
        for_each_image(run.box, [&](TensorBox box) {
            std::byte* const image = run.outputs[0].at(box.start);
            copies_->block_copy(size)(
                {{image, size}, {reinterpret_cast<const std::byte*>(&background_), 0}, size, count_});
            std::copy_n(indices.extents.begin(), 3, box.end.begin());
            for_each_row(indices, box, [&](const TensorExtents& at) {
                scatter(image, {values.at(at), values.strides[0]}, {indices.at(at), indices.strides[0]},
                        indices.extents[0]);
            });
        });
    }

private:
    static Index index_at(const std::byte* address) { return *reinterpret_cast<const std::uint32_t*>(address); }

    template <class Body>
    static void for_each_row(const TensorArray& array, const TensorBox& box, const Body& body) {
        if (!array.empty()) {
            for_each_part(box, {too_large, 1, 1, 1, 1, 1, 1}, [&](const TensorBox& row) { body(row.start); });
        }
    }

    template <Index Size>
    static void scatter_row(std::byte* image, PitchedRows values, PitchedRows indices, Index count) {
        for (Index x = 0; x < count; ++x) {
            std::memcpy(image + index_at(indices.at(x)) * Size, values.at(x), Size);
        }
    }

    Index count_;
    const TensorCopies* copies_;
    std::uint32_t background_;
};

} // namespace weft::detail
