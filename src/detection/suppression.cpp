#include "../runtime/process.hpp"
#include "lists.hpp"

#include <weft/kernels/detection/suppression.hpp>

#include <mutex>

namespace weft {

using namespace detail;

namespace {

/// Calls use(run, suppressor, candidates) on each run. The inputs are boxes, scores and any labels.
template <class Use>
Prepared make_suppression_job(std::vector<Parameter> outputs, const ITensorInfo* boxes, const ITensorInfo* scores,
                              const ITensorInfo* labels, const SuppressionOptions& options, const Use& use) {
    std::vector<Parameter> parameters = std::move(outputs);
    parameters.push_back(real_input("boxes", ACL_SRC_0, boxes));
    parameters.push_back(real_input("scores", ACL_SRC_1, scores));
    const bool has_labels = labels != nullptr;
    if (has_labels) {
        parameters.push_back(typed_input("labels", ACL_SRC_2, labels, {DataType::S32}));
    }
    const TensorExtents last = shape_of(parameters.back().info);
    refuse_unless(check_candidates(shape_of(*boxes), shape_of(*scores), has_labels ? &last : nullptr, options));
    const auto work = [=, loops = library_suppression_loops(),
                       readers = std::array{RealReader(*boxes), RealReader(*scores)}](const JobRun& run, Arena& arena) {
        const TensorExtents& extents = run.inputs[1].extents;
        Suppressor suppressor(loops, options, extents[0], extents[1], has_labels, arena);
        const Candidates given =
            Candidates::sharing_boxes(readers[0](run.inputs[0], arena), readers[1](run.inputs[1], arena),
                                      has_labels ? run.inputs[2] : TensorArray());
        if (!arena.is_full()) {
            use(run, suppressor, given);
        }
    };
    return make_list_job(std::move(parameters), work);
}

} // namespace

Prepared NonMaxSuppressionKernel::prepare(const ITensorInfo* boxes, const ITensorInfo* scores,
                                          std::span<Detection> kept, std::size_t* found,
                                          const SuppressionOptions& options, const ITensorInfo* labels) {
    check_not_null("found", found);
    const auto list = [=, results = std::make_shared<ProcessLock>()](const JobRun& run, Suppressor& suppressor,
                                                                     const Candidates& given) {
        const TensorArray memory = argument_of<engine_rank>(View<Detection, 1>(kept.data(), {kept.size()})).array;
        if (std::ranges::any_of(run.inputs, [&](const TensorArray& input) { return clash(memory, input, false); })) {
            refuse("kept overlaps an input; wanted separate memory");
        }
        const std::scoped_lock lock(*results);
        *found = suppressor.run_into(given, kept);
    };
    return make_suppression_job({}, boxes, scores, labels, options, list);
}

Prepared NonMaxIndicesKernel::prepare(const ITensorInfo* boxes, const ITensorInfo* scores, const ITensorInfo* indices,
                                      unsigned most, float score_threshold, float iou_threshold) {
    check_input("scores", scores);
    check_shape("scores", *scores, TensorShape(scores->dimension(0)));
    const std::size_t length = std::max<std::size_t>(indices == nullptr ? 0 : indices->dimension(0), most);
    const Parameter output{"indices", ACL_DST,
                           resolve_output(indices, TensorShape(length), TensorInfo(1, DataType::S32), "indices")};
    const auto list = [most](const JobRun& run, Suppressor& suppressor, const Candidates& given) {
        Index place = 0;
        const auto write = [&](std::int32_t index) {
            std::memcpy(run.outputs[0].at({place++}), &index, sizeof(index));
        };
        suppressor.run(given,
                       [&](std::span<const Detection> kept) { std::ranges::for_each(kept, write, &Detection::index); });
        while (std::cmp_less(place, most)) {
            write(-1);
        }
    };
    return make_suppression_job({output}, boxes, scores, nullptr,
                                {iou_threshold, threshold_below(score_threshold), most}, list);
}

} // namespace weft
