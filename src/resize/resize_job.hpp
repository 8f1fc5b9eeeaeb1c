#pragma once

#include "../facade/image_job.hpp"
#include "resize_table.hpp"

#include <weft/engine/resize/resizer.hpp>

// What the kernels that resize share.
namespace weft::detail {

/// The stages of one resize, with their tables.
class PreparedResize {
public:
    PreparedResize(const ResizePlan& plan, const ResizeMethods& methods);

    TensorNode* add_to(TensorGraph& graph, TensorNode* image) const;

private:
    struct Pass {
        ResizePlan plan;
        Index output_size;
        PreparedStage stage;
    };

    std::vector<Pass> passes_;
};

/// An image that has been checked, of a type in `entries`.
struct ResizeInput {
    ResizeInput(const ITensorInfo* input, std::span<const ResizeEntry> entries,
                DataLayout layout = DataLayout::UNKNOWN);

    /// The width and height of a tensor that is laid out like this one. Throws Error unless they can be an output's.
    ImageSize size_of_output(const ITensorInfo* output) const;
    /// An output like this input, but of `new_size`. A quantised one may have a scale and offset of its own.
    Parameter output_of(const ITensorInfo* output, ImageSize new_size) const;
    /// A plan that requantises for `output`.
    ResizePlan plan_for(const ITensorInfo& output, const Sampling& across, const Sampling& down) const;
    ResizePlan plan_to(ImageSize new_size, const ITensorInfo& output, Weighting weighting,
                       Alignment alignment = Alignment::centres, BorderMode border = BorderMode::REPLICATE) const;
    Prepared job_for(Parameter output, const ResizePlan& plan) const;

    const ITensorInfo& info;
    std::size_t x;
    ImageSize size;
    const ResizeEntry* entry;
};

/// The element of an image's type that `level` is. Throws Error if an integer type does not hold it.
PixelValue element_at_level(DataType type, float level);

Weighting weighting_of(InterpolationPolicy policy);

} // namespace weft::detail
