#include "total_job.hpp"

#include <weft/kernels/reduce/components.hpp>

namespace weft {

using namespace detail;

Prepared ConnectedComponentsKernel::prepare(const ITensorInfo* input, std::span<ConnectedComponent> components,
                                            std::size_t* found, Connectivity connectivity, const ITensorInfo* labels) {
    const ComponentFinder::Pack pack = statistics_for("input", input).pack_non_zeros;
    check_not_null("found", found);
    const std::size_t x = check_one_image(*input);
    const Index width = saturating_index(input->dimension(x));
    const Index height = saturating_index(input->dimension(x + 1));
    refuse_unless(ComponentFinder::check(width, height, connectivity));
    std::vector<Parameter> parameters{{"input", ACL_SRC, *input}};
    if (labels != nullptr) {
        const DataType type = labels->data_type() == DataType::U32 ? DataType::U32 : DataType::S32;
        parameters.insert(parameters.begin(), output_like("labels", ACL_DST, labels, *input, type));
    }

    const auto body = [=, results = std::make_shared<ProcessLock>()](const JobRun& run) {
        const TensorBox valid = box_of(valid_window("input", run.info(run.outputs.size())));
        const TensorArray target = run.outputs.empty() || valid.empty() ? TensorArray() : run.outputs[0];
        const auto attempt = [&](Arena& arena) {
            const ComponentFinder finder(arena, valid.empty() ? 0 : valid.extent(x), valid.extent(x + 1));
            const auto add = [&](const Runs& runs, const TensorBox& box) {
                finder.add(pack, runs[0], box.start[x] - valid.start[x], box.start[x + 1] - valid.start[x + 1],
                           box.extent(x + 1));
            };
            if (!arena.is_full() && !valid.empty()) {
                for_each_run({&library_copy_engine()}, run.inputs, valid, add);
            }
            if (!arena.is_full()) {
                *found = finder.finish(connectivity, components,
                                       {target.at(valid.start), target.strides[x], target.strides[x + 1]},
                                       {valid.start[x], valid.start[x + 1]});
            }
            return Status();
        };
        const std::scoped_lock lock(*results);
        refuse_unless(with_scratch(nullptr, attempt));
    };
    // An image without pixels still takes one step, to write its count.
    const std::optional<Window> window = has_no_elements(*input) ? std::optional(Window()) : std::nullopt;
    Prepared job =
        make_job(std::move(parameters),
                 {.parallelisable = false, .window = window, .validity = Validity::of_inputs, .in_place = true}, body);
    Arena none({});
    const ComponentFinder measured(none, width, height);
    job->scratch_bytes = static_cast<std::size_t>(none.wanted());
    return job;
}

} // namespace weft
