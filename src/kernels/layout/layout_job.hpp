#pragma once

#include "../job.hpp"

#include <weft/core/mapping/piece.hpp>
#include <weft/runtime/pixel_value.hpp>

#include <functional>
#include <variant>

// Runs mappings in the facade. They see a tensor's six axes, and then one for the parts of an element.
namespace weft::detail {

using Shape = std::array<Index, facade_rank>;
using LayoutPiece = Piece<facade_rank>;
inline constexpr std::size_t part_axis = MAX_DIMS;

/// With an extent of 1 for the parts.
Shape shape_of(const ITensorInfo& info);

/// A run's tensors: a kernel's own, or those in a pack. With neither, the job is being planned.
struct RunTensors {
    const ITensor* const* bound = nullptr;
    const ITensorPack* pack = nullptr;
};

struct PlannedCopy {
    Route route;
    CopyPlan<facade_rank> plan;
};
using Step = std::variant<PlannedCopy, Interleaving<facade_rank>>;

class LayoutJob;

/// What a kernel describes its work to. It copies, or records the steps for later.
class Mover {
public:
    Mover(const LayoutJob& job, RunTensors tensors, const Window& window, std::vector<Step>* record = nullptr);

    /// Throws Error for a fault, or for extents that are not the output's.
    template <class Mapping>
    void move_all(const Mapping& mapping) {
        check(mapping.fault, mapping.extents);
        for_each_box_of(mapping, window_of(0), element_size(), [&](const LayoutPiece& box) { move_box(box); });
    }
    /// Moves its part inside the window.
    void move(const LayoutPiece& piece);
    /// For loops that are inside it already.
    void move(Route route, const Loops<LayoutPiece::most_loops, 2>& loops) { scheduler_.add(route, loops); }
    void finish() { scheduler_.flush(); }

    /// On the axes of an output. An element of a subsampled plane belongs with the first pixel that it serves.
    BasicWindow<facade_rank> window_of(std::size_t output) const;
    const CopyEngine& engine() const;
    /// These take the number of a parameter.
    Shape strides_of(std::size_t k) const;
    std::byte* first_of(std::size_t k) const;
    /// An element of a U32 or S32 tensor.
    Index read(std::size_t k, Index x, Index y = 0) const;

    void copy(Route route, const Loops<facade_rank, 2>& loops);
    void interleave(const Interleaving<facade_rank>& plan);
    void run(const Step& step) const;

private:
    Index element_size() const;
    void move_box(const LayoutPiece& box);
    void check(const Fault& fault, const Shape& extents) const;
    void run(const PlannedCopy& copy) const;
    void run(const Interleaving<facade_rank>& plan) const;

    const LayoutJob& job_;
    RunTensors tensors_;
    const Window& window_;
    std::vector<Step>* record_;
    TransferScheduler<facade_rank, Mover> scheduler_;
};

struct LayoutSpecification {
    /// The outputs, then the sources in the order of their numbers, then any others.
    std::vector<Parameter> parameters;
    std::function<void(Mover&)> describe;
    /// Whether `describe` touches memory, so that it cannot be recorded.
    bool needs_tensors = false;
    /// Whether the engine's elements are channels.
    bool splits_elements = false;
    bool parallelisable = true;
    Validity validity = Validity::as_configured;
};

Prepared make_layout_job(LayoutSpecification specification);

/// The output that a mapping of `input` needs, by default of the input's rank. Throws Error for a fault.
Parameter output_for(const ITensorInfo* output, const Shape& extents, const Fault& fault, const ITensorInfo& input,
                     std::optional<std::size_t> rank = std::nullopt);

/// For a mapping of one input, and the constant that it may need.
template <class Mapping>
Prepared prepare_mapping(const Mapping& mapping, const ITensorInfo& input, const ITensorInfo* output,
                         std::vector<Parameter> constants = {}) {
    std::vector parameters{output_for(output, mapping.extents, mapping.fault, input),
                           Parameter{"input", ACL_SRC, input}};
    std::ranges::copy(constants, std::back_inserter(parameters));
    return make_layout_job({std::move(parameters), [mapping](Mover& mover) { mover.move_all(mapping); }});
}

/// Requires U32 or S32 of rank 1, or of the given shape.
Parameter integers_parameter(const char* name, int slot, const ITensorInfo* info, const TensorShape& shape = {});
/// Requires an output that has its shape already, with the input's element.
Parameter shaped_output(const ITensorInfo* output, const ITensorInfo& input);
/// One of the input's elements, with `value`.
Parameter padding_parameter(const ITensorInfo& input, const PixelValue& value);

} // namespace weft::detail
