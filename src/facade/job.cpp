#include "job.hpp"

#include <weft/core/cache.hpp>
#include <weft/core/executor.hpp>
#include <weft/core/overlap.hpp>
#include <weft/engine/graph/scratch.hpp>

namespace weft::detail {
namespace {

/// Of any kernel but those that take a list.
constexpr std::size_t most_parameters = 9;

/// An output that is also read comes again among the inputs.
std::size_t count_outputs(const std::vector<Parameter>& parameters) {
    const auto is_input = [&](const Parameter& one) {
        return !one.is_output() || (&one != parameters.data() && one.slot == parameters[0].slot);
    };
    return static_cast<std::size_t>(std::ranges::find_if(parameters, is_input) - parameters.begin());
}

} // namespace

Job::Job(std::vector<Parameter> parameters, JobTraits traits, Body work)
    : body(std::move(work)), parameters_(std::move(parameters)),
      window_(traits.window.value_or(whole_window(parameters_[0].info))), traits_(std::move(traits)),
      outputs_(count_outputs(parameters_)) {
    // A bad WEFT_ISA is an error for every kernel.
    active_isa();
    for (Parameter& parameter : parameters_) {
        if (parameter.is_output()) {
            // A copy of a read-only tensor's info has that tensor's revision until it is changed.
            parameter.info.set_valid_region(parameter.info.valid_region());
        }
        parameter.parts = traits_.splits_elements ? static_cast<Index>(parameter.info.num_channels()) : parameter.parts;
        arrays_.push_back(array_of(parameter.info, parameter.axes, parameter.parts));
        // Only positions have no address.
        arrays_.back().first = reinterpret_cast<std::byte*>(this);
        footprint_ = saturating_sum(footprint_, arrays_.back().dense_size());
    }
    if (traits_.pack_weights) {
        arrays_.pop_back();
    }
    mark_valid([this](std::size_t k) -> ITensorInfo& { return parameters_[k].info; });
    for (const Parameter& parameter : parameters_) {
        fingerprints_.emplace_back(parameter.info);
    }
}

std::size_t Job::grain() const {
    const Index bytes_per_part = std::max<Index>(bytes_worth_a_thread / traits_.effort, 1);
    const auto parts = static_cast<std::size_t>(footprint_ / bytes_per_part);
    return window_.num_iterations_total() / std::max<std::size_t>(parts, 1) + (parts < 2 ? 1 : 0);
}

void Job::reserve_scratch() {
    if (measure) {
        plan_with([this](const JobRun& run) { scratch_bytes = measure(run); });
    }
    const Index bytes = saturating_index(std::max(scratch_bytes, arrays_.size() * sizeof(TensorArray)));
    if (!with_scratch_of(bytes, [](std::byte* /*scratch*/) {})) {
        throw std::bad_alloc();
    }
}

void Job::plan_with(FunctionRef<void(const JobRun&)> plan) {
    if (window_.num_iterations_total() > 0) {
        plan(run_of(arrays_, window_, true, [this](std::size_t k) -> ITensorInfo& { return parameters_[k].info; }));
    }
}

void Job::pack_weights(TensorAt tensor_at) const {
    if (!traits_.pack_weights || has_packed_) {
        return;
    }
    if (const std::scoped_lock lock(packing_); !has_packed_) {
        const ITensor& weights = *tensor_at(arrays_.size());
        traits_.pack_weights(locate(parameters_.back(), weights));
        weights.mark_as_unused();
        has_packed_ = true;
    }
}

void Job::run(const ITensorPack& tensors, const Window* part, const ICPPKernel& kernel, IScheduler* threads) const {
    const auto find = [&](const Parameter& parameter) { return parameter.find_in(tensors); };
    if (std::array<const ITensor*, most_parameters> found{}; parameters_.size() <= found.size()) {
        std::ranges::transform(parameters_, found.begin(), find);
        run(found.data(), part, kernel, threads);
    } else {
        run_checked([&](std::size_t k) { return find(parameters_[k]); }, part, kernel, threads);
    }
}

void Job::check_and_run(const ITensor* const* tensors, const Window* part, const ICPPKernel& kernel,
                        IScheduler* threads) const {
    run_checked([tensors](std::size_t k) { return tensors[k]; }, part, kernel, threads);
}

void Job::run_checked(TensorAt tensor_at, const Window* part, const ICPPKernel& kernel, IScheduler* threads) const try {
    const auto attempt = [&](Arena& arena) {
        if (const std::span arrays = arena.copy<TensorArray>(arrays_); !arena.is_full()) {
            run_with(arrays, tensor_at, part, threads);
        }
        return Status();
    };
    if (parameters_.size() > most_parameters) {
        with_scratch(nullptr, attempt).throw_if_error();
    } else {
        alignas(64) std::array<std::byte, most_parameters * sizeof(TensorArray)> local;
        Arena arena(local);
        attempt(arena);
    }
} catch (const Error& refusal) {
    refuse(kernel.name(), ": ", refusal.what());
}

/// `arrays` starts as they were configured.
void Job::run_with(std::span<TensorArray> arrays, TensorAt tensor_at, const Window* part, IScheduler* threads) const {
    if (part != nullptr) {
        check_window(*part);
    }
    bool is_unchanged = true;
    bool is_as_planned = part == nullptr || *part == window_;
    for (std::size_t k = 0; k < arrays.size(); ++k) {
        arrays[k].first = fingerprints_[k].first_element(*tensor_at(k));
        if (arrays[k].first == nullptr) {
            arrays[k] = locate(parameters_[k], *tensor_at(k));
            is_unchanged = false;
            is_as_planned = is_as_planned && arrays[k].strides == arrays_[k].strides;
        }
        for (std::size_t output = 0; output < std::min(k, outputs_); ++output) {
            if (!is_unchanged ||
                !fingerprints_[k].is_apart(arrays[k].first, fingerprints_[output], arrays[output].first)) {
                check_overlap(arrays, output, k);
            }
        }
    }
    const auto info_at = [&](std::size_t k) -> ITensorInfo& { return *tensor_at(k)->info(); };
    if (JobRun run = run_of(arrays, part == nullptr ? window_ : *part, is_as_planned, info_at); !run.box.empty()) {
        pack_weights(tensor_at);
        run.threads = threads;
        body(run);
    }
    if (!is_unchanged) {
        mark_valid(info_at);
    }
}

JobRun Job::run_of(std::span<const TensorArray> arrays, const Window& window, bool is_as_planned,
                   InfoAt info_at) const {
    return {{arrays.first(outputs_), arrays.subspan(outputs_), box_of(window, parameters_[0].parts),
             should_stream(footprint_)},
            *this,
            is_as_planned,
            info_at};
}

void Job::check_window(const Window& part) const {
    if (!window_.contains(part)) {
        refuse("the window is ", part, "; wanted a part of ", window_, ", in steps of 1");
    }
    if (!traits_.parallelisable && part != window_) {
        refuse("the window is ", part, "; wanted all of ", window_, ", which cannot be split");
    }
}

void Job::check_overlap(std::span<const TensorArray> arrays, std::size_t output, std::size_t other) const {
    const bool in_place = traits_.in_place || parameters_[other].may_be_output;
    if (clash(arrays[output], arrays[other], in_place)) {
        refuse(parameters_[other].name, " overlaps ",
               in_place ? "the output; wanted separate memory, or each element in its output's place"
                        : parameters_[output].name + "; wanted separate memory");
    }
}

} // namespace weft::detail
