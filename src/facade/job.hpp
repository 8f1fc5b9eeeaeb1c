#pragma once

#include "parameter.hpp"

#include <weft/core/function_ref.hpp>
#include <weft/engine/graph/stage.hpp>
#include <weft/kernels/facade_kernel.hpp>

#include <functional>
#include <mutex>

namespace weft::detail {

/// What a run leaves as an output's valid region.
enum class Validity {
    /// That of the output's parameter.
    as_configured,
    /// Where all inputs are valid, at the time.
    of_inputs,
    untouched,
};

/// What IKernel tells of a job.
struct JobTraits {
    bool parallelisable = true;
    std::size_t first_split_axis = 0;
    BorderSize border{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
    /// By default, all of the first parameter.
    std::optional<Window> window = std::nullopt;
    /// How many times as long as a copy of its bytes it takes, which decides when threads pay.
    Index effort = 1;
    Validity validity = Validity::as_configured;
    /// Whether the engine's elements are channels.
    bool splits_elements = false;
    /// Whether an input may be the very same view as an output. No other overlap with one is allowed.
    bool in_place = false;
    /// Whether its body uses the run's `threads`.
    bool shares_own_work = false;
    /// For a job that joins the results of its parts: called before a scheduler runs all of them.
    std::function<void()> before_parts = nullptr;
    /// If set, the last parameter is constant weights. This packs them once, and no run sees them.
    std::function<void(const TensorArray&)> pack_weights = nullptr;
};

/// These take the number of a parameter.
using TensorAt = FunctionRef<const ITensor*(std::size_t)>;
using InfoAt = FunctionRef<ITensorInfo&(std::size_t)>;

/// Tensors that have passed their checks, and a non-empty part of the window with all the parts of its elements.
struct JobRun : TensorRun {
    const Job& job;
    /// Whether it is all of the window, on the strides that were configured.
    bool is_as_planned;
    InfoAt info;
    /// Null unless it may use them.
    IScheduler* threads = nullptr;
};

/// A configured kernel: its tensors, the outputs first, and the means to run on any that match them.
class Job {
public:
    using Body = std::function<void(const JobRun&)>;
    using Shortcut = void (*)(const Job& job, const ITensor* const* tensors, const ICPPKernel& kernel);

    Job(std::vector<Parameter> parameters, JobTraits traits, Body work = nullptr);

    /// `tensors` is in the order of the parameters. `part` is null for the whole window. Errors name `kernel`.
    void run(const ITensor* const* tensors, const Window* part, const ICPPKernel& kernel, IScheduler* threads) const {
        if (part == nullptr && shortcut != nullptr) {
            shortcut(*this, tensors, kernel);
        } else {
            check_and_run(tensors, part, kernel, threads);
        }
    }
    /// The pack has all of needed_parameters().
    void run(const ITensorPack& tensors, const Window* part, const ICPPKernel& kernel, IScheduler* threads) const;
    void check_and_run(const ITensor* const* tensors, const Window* part, const ICPPKernel& kernel,
                       IScheduler* threads = nullptr) const;

    /// Calls plan(a run of the whole window as configured, at addresses of no use), unless the window is empty.
    void plan_with(FunctionRef<void(const JobRun&)> plan);

    /// Has any constant weights packed, by the first of the threads that call it. It reads only the last tensor.
    void pack_weights(TensorAt tensor_at) const;
    /// The parameters that the next run reads.
    std::span<const Parameter> needed_parameters() const {
        return std::span(parameters_).first(has_packed_ ? arrays_.size() : parameters_.size());
    }

    const std::vector<Parameter>& parameters() const { return parameters_; }
    const JobTraits& traits() const { return traits_; }
    const Window& window() const { return window_; }
    std::size_t grain() const;
    /// Gives this thread the scratch that a run takes, so that none on it allocates. Throws std::bad_alloc.
    void reserve_scratch();

    /// Runs the whole window where checks would cost more than the work, or else calls check_and_run. It may be null.
    Shortcut shortcut = nullptr;
    /// What the body and the shortcut have planned.
    std::shared_ptr<const void> planned;
    Body body;
    /// What a run takes of its thread's scratch.
    std::size_t scratch_bytes = 0;
    /// If set, reserve_scratch() has it make tables and find that size, which validation then need not.
    std::function<std::size_t(const JobRun&)> measure;

private:
    void run_checked(TensorAt tensor_at, const Window* part, const ICPPKernel& kernel, IScheduler* threads) const;
    void run_with(std::span<TensorArray> arrays, TensorAt tensor_at, const Window* part, IScheduler* threads) const;
    JobRun run_of(std::span<const TensorArray> arrays, const Window& window, bool is_as_planned, InfoAt info_at) const;
    void check_window(const Window& part) const;
    void check_overlap(std::span<const TensorArray> arrays, std::size_t output, std::size_t other) const;
    void mark_valid(InfoAt info_at) const;
    ValidRegion valid_in_inputs(std::size_t output, InfoAt info_at) const;

    std::vector<Parameter> parameters_;
    std::vector<TensorArray> arrays_;
    std::vector<Fingerprint> fingerprints_;
    Window window_;
    Index footprint_ = 0;
    JobTraits traits_;
    std::size_t outputs_;
    /// The parts of a run share their infos.
    mutable std::mutex valid_regions_;
    mutable std::mutex packing_;
    mutable std::atomic<bool> has_packed_ = false;
};

inline Prepared make_job(std::vector<Parameter> parameters, JobTraits traits, Job::Body body) {
    return std::make_shared<Job>(std::move(parameters), std::move(traits), std::move(body));
}

} // namespace weft::detail
