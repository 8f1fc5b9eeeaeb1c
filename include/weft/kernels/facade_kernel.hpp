#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/runtime/kernel.hpp>

namespace weft {
namespace detail {

class Job;
/// What a kernel makes of arguments that it accepts.
using Prepared = std::shared_ptr<Job>;

} // namespace detail

/// What weft's own kernels share. They move and do not copy.
///
/// - `validate` says whether `configure` would accept its arguments, and changes nothing.
/// - `configure` throws Error with validate's message and changes nothing, or fills in an output that has no
///   shape and keeps a plan. Given tensors, it also keeps their addresses for `run`. Given infos, use `run_op`, with
///   the inputs in ACL_SRC_0 upwards and the output in ACL_DST.
/// - A run takes any part of window(), which is in the output's coordinates, and writes exactly that part. It
///   allocates nothing when repeated, and any number may go on at once. Tensors may have new memory or strides since
///   `configure`, but not a new shape, type or quantisation. Bad arguments throw Error before anything is written.
/// - `run_once` takes the tensors and options of `configure`, allocates an output that is a Tensor with no memory, and
///   runs on the process-wide scheduler. It returns what would be thrown, and has then changed nothing.
/// - A tensor with no elements needs no memory.
/// - `configure` and each run set the output's valid region. Element-wise kernels, permutations and the channel kernels
///   pass on their inputs'.
class FacadeKernel : public ICPPKernel {
public:
    void run(const Window& window, const ThreadInfo& info) override;
    void run_op(ITensorPack& tensors, const Window& window, const ThreadInfo& info) override;
    bool is_parallelisable() const override;
    std::size_t first_split_dimension() const override;
    BorderSize border_size() const override;

    /// Whether its window has one step, whose run hands tasks to `ThreadInfo::idle_threads`.
    bool shares_own_work() const;

    /// Packs any constant weights now, as the first run would. That run does it for a kernel configured with infos.
    void pack_weights() const;

protected:
    FacadeKernel() = default;
    FacadeKernel(FacadeKernel&&) noexcept = default;
    FacadeKernel& operator=(FacadeKernel&&) noexcept = default;
    ~FacadeKernel() override = default;

    /// Takes over a job, and describes those of its outputs that have no shape as it does. A null one is not among
    /// them. Keeps `tensors` for `run`, unless that is null.
    void adopt(detail::Prepared job, std::vector<ITensorInfo*> outputs, const ITensorPack* tensors);

    /// What `run_once` does, given the tensors that `configure` will bind.
    Status configure_and_run(const ITensorPack& tensors, detail::FunctionRef<void()> configure);

    /// The first output that it was configured with. Throws Error if there is none.
    const ITensor& bound_output() const;

    void on_empty_window() const override;
    void before_parts() const override;

private:
    detail::Prepared job_;
    /// In the order of the job's parameters.
    std::vector<const ITensor*> tensors_;
};

} // namespace weft
