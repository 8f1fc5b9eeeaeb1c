#include "planned_job.hpp"

#include <weft/core/overlap.hpp>

namespace weft::detail {
namespace {

void check_still_matches(const Parameter& parameter, const ITensorInfo* info) {
    check_input(parameter.name.c_str(), info);
    try {
        check_alike(parameter.name.c_str(), *info, parameter.info);
    } catch (const Error& difference) {
        refuse(difference.what(), ", as configured");
    }
    if (parameter.is_output()) {
        check_writable(parameter.name.c_str(), *info);
    }
}

} // namespace

std::string Parameter::slot_name() const {
    if (slot >= ACL_SRC_VEC) {
        return concatenate_text("ACL_SRC_VEC + ", slot - ACL_SRC_VEC);
    }
    return slot == ACL_DST ? "ACL_DST" : concatenate_text(is_output() ? "ACL_DST_" : "ACL_SRC_", slot % ACL_DST);
}

const ITensor* Parameter::find_in(const ITensorPack& pack) const {
    if (own != nullptr) {
        return own.get();
    }
    return is_output() ? pack.get_tensor(slot) : pack.get_const_tensor(slot);
}

Parameter constant_parameter(const char* name, const TensorInfo& info, std::span<const std::byte> bytes) {
    auto tensor = std::make_shared<Tensor>();
    tensor->allocator()->init(info);
    tensor->allocator()->allocate();
    std::copy_n(bytes.begin(), std::min(bytes.size(), info.total_size()),
                reinterpret_cast<std::byte*>(tensor->buffer()));
    return {name, ACL_UNKNOWN, *tensor->info(), {}, tensor};
}

Located locate(const Parameter& parameter, const ITensor& tensor) {
    const ITensorInfo* const info = tensor.info();
    if (info == nullptr || info->revision() != parameter.info.revision()) {
        check_still_matches(parameter, info);
    }
    if (tensor.buffer() == nullptr) {
        refuse(parameter.name, " is unallocated: its buffer is null; wanted allocate() or import_memory() first");
    }
    const Located located{reinterpret_cast<std::byte*>(tensor.ptr_to_element({})), Geometry(*info, parameter.axes)};
    if (const Status status = check_address(located.region()); !status) {
        refuse(parameter.name, " ", status.error_description());
    }
    return located;
}

void locate_all(std::span<const Parameter> parameters, const ITensor* const* tensors, std::span<Located> located) {
    for (std::size_t k = 0; k < parameters.size(); ++k) {
        located[k] = locate(parameters[k], *tensors[k]);
        if (!is_same_view(located[0].region(), located[k].region()) &&
            may_overlap(located[0].region(), located[k].region())) {
            refuse(parameters[k].name,
                   " overlaps the output; wanted separate memory, or each element in its output's place");
        }
    }
}

Fingerprint::Fingerprint(const ITensorInfo& info)
    : revision_(info.revision()), offset_(info.offset_first_element_in_bytes()),
      misalignment_bits_(data_size_from_type(info.data_type()) - 1),
      length_(static_cast<std::uintptr_t>(byte_range(Geometry(info).region()).end)) {}

Job::Job(std::vector<Parameter> parameters, const JobTraits& traits)
    : parameters_(std::move(parameters)), window_(traits.window.value_or(calculate_max_window(parameters_[0].info))),
      traits_(traits) {
    for (const Parameter& parameter : parameters_) {
        footprint_ = saturating_sum(footprint_, dense_size(Geometry(parameter.info).region()));
    }
}

std::size_t Job::grain() const {
    const auto parts = static_cast<std::size_t>(footprint_ / (bytes_worth_a_thread / traits_.effort));
    return window_.num_iterations_total() / std::max<std::size_t>(parts, 1) + (parts < 2 ? 1 : 0);
}

void Job::run(const ITensorPack& tensors, const Window* part, const ICPPKernel& kernel) const {
    std::array<const ITensor*, 4> found{};
    std::ranges::transform(parameters_, found.begin(),
                           [&](const Parameter& parameter) { return parameter.find_in(tensors); });
    run(found.data(), part, kernel);
}

void Job::check_window(const Window* part) const {
    if (part != nullptr && !window_.contains(*part)) {
        refuse("the window is ", *part, "; wanted a part of ", window_, ", in steps of 1");
    }
    if (part != nullptr && !is_parallelisable() && *part != window_) {
        refuse("the window is ", *part, "; wanted all of ", window_, ", which cannot be split");
    }
}

} // namespace weft::detail
