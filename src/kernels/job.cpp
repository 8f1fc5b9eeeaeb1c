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

/// The part of an axis of `to` elements that comes from the valid part of one of `from`, which may be broadcast or
/// subsampled.
WindowDimension valid_range(const ValidRegion& valid, std::size_t axis, Index from, Index to) {
    const Index start = std::clamp<Index>(valid.start(axis), 0, from);
    const Index end = std::clamp(valid.end(axis), start, from);
    if (from <= to) {
        const Index factor = divide_rounding_up(to, from);
        return {std::min(start * factor, to), std::min(end * factor, to)};
    }
    const Index factor = divide_rounding_up(from, to);
    return {divide_rounding_up(start, factor), end == from ? to : end / factor};
}

} // namespace

bool Located::may_overlap(const Located& other) const {
    return first != nullptr && other.first != nullptr && detail::may_overlap(region(), other.region());
}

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
    if (info == nullptr || info->revision() != parameter.info.revision() || info->revision() <= 1) {
        check_still_matches(parameter, info);
        info->require_in_bounds(parameter.name.c_str());
    }
    if (has_no_elements(*info)) {
        return {nullptr, Geometry(*info, parameter.axes)};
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
        if (!is_same_view(located[0].region(), located[k].region()) && located[0].may_overlap(located[k])) {
            refuse(parameters[k].name,
                   " overlaps the output; wanted separate memory, or each element in its output's place");
        }
    }
}

Fingerprint::Fingerprint(const ITensorInfo& info)
    : offset_(info.offset_first_element_in_bytes()), misalignment_bits_(data_size_from_type(info.data_type()) - 1) {
    if (info.revision() > 1 && !has_no_elements(info)) {
        revision_ = info.revision();
        length_ = static_cast<std::uintptr_t>(byte_range(Geometry(info).region()).end);
    }
}

Job::Job(std::vector<Parameter> parameters, const JobTraits& traits)
    : parameters_(std::move(parameters)), window_(traits.window.value_or(whole_window(parameters_[0].info))),
      traits_(traits) {
    for (Parameter& parameter : parameters_) {
        if (parameter.is_output()) {
            // A copy of a read-only tensor's info has that tensor's revision until it is changed.
            parameter.info.set_valid_region(parameter.info.valid_region());
        }
        footprint_ = saturating_sum(footprint_, dense_size(Geometry(parameter.info).region()));
    }
    if (traits_.validity != Validity::untouched) {
        // An output that is also read comes again among the inputs.
        const auto is_input = [&](const Parameter& one) {
            return !one.is_output() || (&one != parameters_.data() && one.slot == parameters_[0].slot);
        };
        outputs_ = static_cast<std::size_t>(std::ranges::find_if(parameters_, is_input) - parameters_.begin());
    }
    if (traits_.validity == Validity::of_inputs &&
        !std::ranges::all_of(parameters_, &ITensorInfo::is_wholly_valid, &Parameter::info)) {
        set_valid_regions([this](std::size_t k) -> ITensorInfo& { return parameters_[k].info; });
    }
}

ValidRegion Job::valid_in_inputs(std::size_t output, const InfoAt& info_at) const {
    const TensorShape& shape = parameters_[output].info.tensor_shape();
    ValidRegion common({}, shape);
    for (std::size_t axis = 0; axis < MAX_DIMS && shape.total_size() > 0; ++axis) {
        const auto size = static_cast<Index>(shape[axis]);
        Index start = 0;
        Index end = size;
        for (std::size_t k = outputs_; k < parameters_.size(); ++k) {
            if (!parameters_[k].limits_validity) {
                continue;
            }
            const std::size_t own = parameters_[k].axes[axis];
            const WindowDimension range =
                valid_range(info_at(k).valid_region(), own, static_cast<Index>(info_at(k).dimension(own)), size);
            start = std::max(start, range.start());
            end = std::min(end, range.end());
        }
        if (axis < shape.num_dimensions() || end - start != size) {
            common.anchor.set(axis, start);
            common.shape.set(axis, static_cast<std::size_t>(std::max<Index>(end - start, 0)));
        }
    }
    return common;
}

void Job::set_valid_regions(const InfoAt& info_at) const {
    const std::scoped_lock lock(valid_regions_);
    for (std::size_t k = 0; k < outputs_; ++k) {
        const ValidRegion valid =
            traits_.validity == Validity::of_inputs ? valid_in_inputs(k, info_at) : parameters_[k].info.valid_region();
        const ValidRegion& now = info_at(k).valid_region();
        if (!std::ranges::equal(now.anchor, valid.anchor) || !std::ranges::equal(now.shape, valid.shape)) {
            info_at(k).set_valid_region(valid);
        }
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
