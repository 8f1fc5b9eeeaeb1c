#include "total_job.hpp"

namespace weft::detail {

const StatisticsEntry& statistics_for(const char* name, const ITensorInfo* input) {
    const std::span entries = statistics_table.active().entries;
    const auto found =
        std::ranges::find(entries, code_type(check_input(name, input).data_type()), &StatisticsEntry::type);
    if (found == entries.end()) {
        refuse(name, " has type ", input->data_type(), "; wanted an integer of 8 to 32 bits, F32, F16 or BFLOAT16");
    }
    return *found;
}

std::vector<Parameter> with_second_input(const ITensorInfo& input, const char* name, const ITensorInfo& second) {
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        if (second.dimension(axis) != input.dimension(axis) && second.dimension(axis) != 1) {
            refuse(name, " has shape ", second.tensor_shape(), "; wanted ", input.tensor_shape(),
                   ", or 1 on an axis to broadcast");
        }
    }
    return {{"input", ACL_SRC_0, input}, {name, ACL_SRC_1, second}};
}

std::vector<Parameter> with_mask(const ITensorInfo& input, const ITensorInfo* mask) {
    if (mask == nullptr) {
        return {{"input", ACL_SRC, input}};
    }
    check_element("mask", check_input("mask", mask), DataType::U8, 1);
    return with_second_input(input, "mask", *mask);
}

void for_each_channel_run(std::span<const TensorArray> inputs, TensorBox box, FunctionRef<void(const Runs&)> consume) {
    std::array both{inputs.front(), inputs.back()};
    // The channels go first, where they lie.
    for (TensorExtents* const axes :
         {&both[0].extents, &both[0].strides, &both[1].extents, &both[1].strides, &box.start, &box.end}) {
        std::ranges::rotate(*axes, axes->end() - 1);
    }
    if (!box.empty()) {
        for_each_run({&library_copy_engine(), &library_copy_engine()}, std::span(both).first(inputs.size()), box,
                     [&](const Runs& runs, const TensorBox& /*part*/) { consume(runs); });
    }
}

Histogram count_bytes(RunSource for_each) {
    ByteCounter counter;
    for_each([&](const Runs& runs) { counter.add(elements_in<std::uint8_t>(runs[0])); });
    return counter.total();
}

TensorBox in_valid_region(const JobRun& run, TensorBox box) {
    const Window valid = valid_window("input", run.info(0));
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        const Window::Dimension from = run.job.window()[axis];
        const Window::Dimension to = valid[axis];
        for (Index* const edge : {&box.start[axis], &box.end[axis]}) {
            *edge = *edge == from.start() ? to.start()
                                          : std::clamp(*edge == from.end() ? to.end() : *edge, to.start(), to.end());
        }
    }
    return box;
}

Window window_with_elements(const ITensorInfo& input) {
    const Window window = valid_window("input", input);
    if (window.num_iterations_total() == 0) {
        refuse("input has the valid region ", window, "; wanted at least one element");
    }
    return window;
}

void check_has_elements(std::uint64_t count) {
    if (count == 0) {
        refuse("input has no valid element, or the mask selects none; wanted at least one");
    }
}

Window window_of_total(const ITensorInfo& input) {
    const Window valid = valid_window("input", input);
    return valid.num_iterations_total() == 0 ? Window() : valid;
}

Prepared make_serial_job(std::vector<Parameter> inputs, std::function<void(RunSource)> body) {
    const Window window = window_of_total(inputs[0].info);
    const auto run_alone = [work = std::move(body), results = std::make_shared<ProcessLock>()](const JobRun& run) {
        const std::scoped_lock lock(*results);
        work([&](FunctionRef<void(const Runs&)> consume) {
            for_each_channel_run(run.inputs, in_valid_region(run, run.box), consume);
        });
    };
    return make_job(std::move(inputs), {.parallelisable = false, .window = window, .splits_elements = true}, run_alone);
}

} // namespace weft::detail
