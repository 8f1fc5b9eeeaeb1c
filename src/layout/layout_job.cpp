#include "layout_job.hpp"

#include <variant>

namespace weft::detail {
namespace {

struct PlannedCopy {
    Route route;
    CopyPlan<engine_rank> plan;
};
using Step = std::variant<PlannedCopy, Interleaving<engine_rank>, FramedRows<engine_rank>>;

/// Ends a recording, which for a huge job would take as long as a run.
struct TooManySteps : std::exception {};

/// A step's plan takes 8 KB, so a job with many keeps none.
std::vector<Step> record(const JobRun& run, const std::function<void(TensorMover&)>& describe) try {
    constexpr std::size_t most_steps = 63;
    std::vector<Step> steps;
    const auto keep = [&](const Step& step) {
        steps.size() < most_steps ? steps.push_back(step) : throw TooManySteps();
    };
    const auto keep_copy = [&](Route route, const CopyPlan<engine_rank>& plan) { keep(PlannedCopy{route, plan}); };
    const StepRecorder<engine_rank> recorder{keep_copy, keep, keep};
    TensorMover mover(run, &recorder);
    describe(mover);
    mover.finish();
    return steps;
} catch (const TooManySteps&) {
    return {};
}

void replay(const Step& step, const JobRun& run) {
    if (const auto* const copy = std::get_if<PlannedCopy>(&step)) {
        library_copy_engine().run(copy->plan, run.outputs[copy->route.output].first,
                                  run.inputs[copy->route.source].first);
    } else if (const auto* const framing = std::get_if<FramedRows<engine_rank>>(&step)) {
        TensorMover(run).frame(*framing);
    } else {
        TensorMover(run).interleave(std::get<Interleaving<engine_rank>>(step));
    }
}

} // namespace

Prepared make_layout_job(LayoutSpecification specification) {
    auto job = std::make_shared<Job>(std::move(specification.parameters), specification.traits);
    std::vector<Step> planned;
    if (!specification.needs_tensors) {
        job->plan_with([&](const JobRun& run) { planned = record(run, specification.describe); });
    }
    job->body = [steps = std::move(planned), describe = std::move(specification.describe)](const JobRun& run) {
        if (run.is_as_planned && !steps.empty()) {
            std::ranges::for_each(steps, [&](const Step& step) { replay(step, run); });
        } else {
            TensorMover mover(run);
            describe(mover);
            mover.finish();
        }
    };
    return job;
}

void TensorMover::check(const Fault& fault, const TensorExtents& extents) const {
    refuse_if(fault);
    if (extents != run.outputs[0].extents) {
        refuse("output has shape ", job_run_.info(0).tensor_shape(), "; wanted ", std::span(extents).first(MAX_DIMS),
               " for the values that the other tensors hold");
    }
}

/// An element of a subsampled plane belongs with the first pixel that it serves.
void TensorMover::move(const LayoutPiece& piece) {
    TensorBox box = run.outputs[piece.output].box();
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        const Index factor = box.end[axis] == run.outputs[0].extents[axis] ? 1 : 2;
        box = box.with(axis, divide_rounding_up(run.box.start[axis], factor),
                       divide_rounding_up(run.box.end[axis], factor));
    }
    move(piece, box);
}

Index TensorMover::read(std::size_t k, Index x, Index y) const {
    const auto bits = *reinterpret_cast<const std::uint32_t*>(run.operand(k).at({x, y}));
    return job_run_.info(k).data_type() == DataType::S32 ? Index{static_cast<std::int32_t>(bits)} : Index{bits};
}

} // namespace weft::detail
