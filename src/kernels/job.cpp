#include "job.hpp"

#include <weft/core/overlap.hpp>

namespace weft::detail {
namespace {

void check_still_matches(const Parameter& parameter, const ITensorInfo* info, bool is_output) {
    check_input(parameter.name, info);
    try {
        check_alike(parameter.name, *info, parameter.info);
    } catch (const Error& difference) {
        refuse(difference.what(), ", as configured");
    }
    if (is_output) {
        check_writable(parameter.name, *info);
    }
}

} // namespace

Job::Job(std::vector<Parameter> parameters)
    : parameters_(std::move(parameters)), window_(calculate_max_window(parameters_[0].info)) {
    for (const Parameter& parameter : parameters_) {
        footprint_ = saturating_sum(footprint_, dense_size(Geometry(parameter.info).region()));
    }
}

std::size_t Job::grain() const {
    const auto parts = static_cast<std::size_t>(footprint_ / bytes_worth_a_thread);
    return window_.num_iterations_total() / std::max<std::size_t>(parts, 1) + (parts < 2 ? 1 : 0);
}

void Job::locate(const ITensor* const* tensors, const Window* part, const ICPPKernel& kernel,
                 std::span<Located> located) const {
    try {
        if (part != nullptr && !window_.contains(*part)) {
            refuse("the window is ", *part, "; wanted a part of ", window_, ", in steps of 1");
        }
        for (std::size_t k = 0; k < parameters_.size(); ++k) {
            const Parameter& parameter = parameters_[k];
            const ITensorInfo* const info = tensors[k]->info();
            if (info == nullptr || info->revision() != parameter.info.revision()) {
                check_still_matches(parameter, info, k == 0);
            }
            if (tensors[k]->buffer() == nullptr) {
                refuse(parameter.name,
                       " is unallocated: its buffer is null; wanted allocate() or import_memory() first");
            }
            located[k] = {reinterpret_cast<std::byte*>(tensors[k]->ptr_to_element({})),
                          Geometry(*info, parameter.axes)};
            const Region region = located[k].geometry.region(located[k].first);
            if (const Status status = check_address(region); !status) {
                refuse(parameter.name, " ", status.error_description());
            }
            const Region output = located[0].geometry.region(located[0].first);
            if (!is_same_view(output, region) && may_overlap(output, region)) {
                refuse(parameter.name,
                       " overlaps the output; wanted separate memory, or each element in its output's place");
            }
        }
    } catch (const Error& refusal) {
        refuse(kernel.name(), ": ", refusal.what());
    }
}

} // namespace weft::detail
