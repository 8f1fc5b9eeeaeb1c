#pragma once

#include "../facade/job.hpp"

#include <weft/engine/movement/stage.hpp>

// Runs mappings in the facade.
namespace weft::detail {

using LayoutPiece = Piece<engine_rank>;

/// What a kernel describes its work to. It copies, or records the steps for later.
class TensorMover : public Mover<engine_rank> {
public:
    explicit TensorMover(const JobRun& job_run, const StepRecorder<engine_rank>* recorder = nullptr)
        : Mover(library_copy_engine(), job_run, recorder), job_run_(job_run) {}

    /// Throws Error for a fault, or for extents that are not the output's.
    template <class Mapping>
    void move_all(const Mapping& mapping) {
        check(mapping.fault, mapping.extents);
        move_pieces(*this, Pieces<engine_rank>(mapping));
    }
    /// Moves its part inside the window.
    void move(const LayoutPiece& piece);
    using Mover::move;

    /// An element of a parameter of U32 or S32.
    Index read(std::size_t k, Index x, Index y = 0) const;

private:
    void check(const Fault& fault, const TensorExtents& extents) const;

    const JobRun& job_run_;
};

struct LayoutSpecification {
    /// The outputs, then the sources in the order of their numbers, then any others.
    std::vector<Parameter> parameters;
    std::function<void(TensorMover&)> describe;
    /// Whether `describe` touches memory, so that it cannot be recorded.
    bool needs_tensors = false;
    JobTraits traits{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
};

Prepared make_layout_job(LayoutSpecification specification);

/// The output that a mapping of `input` needs, by default of the input's rank. Throws Error for a fault.
Parameter output_for(const ITensorInfo* output, const TensorExtents& extents, const Fault& fault,
                     const ITensorInfo& input, std::optional<std::size_t> rank = std::nullopt);

/// For a mapping of one input, and the constant that it may need.
template <class Mapping>
Prepared prepare_mapping(const Mapping& mapping, const ITensorInfo& input, const ITensorInfo* output,
                         std::vector<Parameter> constants = {}) {
    std::vector parameters{output_for(output, mapping.extents, mapping.fault, input),
                           Parameter{"input", ACL_SRC, input}};
    std::ranges::copy(constants, std::back_inserter(parameters));
    return make_layout_job({std::move(parameters), [mapping](TensorMover& mover) { mover.move_all(mapping); }});
}

/// Requires U32 or S32 of rank 1, or of the given shape.
Parameter integers_parameter(const char* name, int slot, const ITensorInfo* info, const TensorShape& shape = {});
/// Requires an output that has its shape already, with the input's element.
Parameter shaped_output(const ITensorInfo* output, const ITensorInfo& input);
/// One of the input's elements, with `value`.
Parameter padding_parameter(const ITensorInfo& input, const PixelValue& value);
/// The same with 0, or the code that stands for it.
Parameter zero_parameter(const ITensorInfo& input);

} // namespace weft::detail
