#pragma once

#include <weft/runtime/kernel.hpp>

namespace weft {
namespace detail {
class Job;
} // namespace detail

/// What weft's own kernels share. They move and do not copy.
///
/// - `validate` says whether `configure` would accept its arguments, and changes nothing.
/// - `configure` throws Error with validate's message and changes nothing, or fills in an empty output and keeps a
///   plan. Given tensors, it also keeps their addresses for `run`. Given infos, use `run_op`.
/// - A run takes any part of window(), which is in the output's coordinates, and writes exactly that part. It
///   allocates nothing, and any number may go on at once. Tensors may have new memory or strides since `configure`,
///   but not a new shape or type. Bad arguments throw Error before anything is written.
class FacadeKernel : public ICPPKernel {
public:
    void run(const Window& window, const ThreadInfo& info) override;
    void run_op(ITensorPack& tensors, const Window& window, const ThreadInfo& info) override;

    /// The most tensors that a kernel takes.
    static constexpr std::size_t max_tensors = 4;

protected:
    FacadeKernel();
    FacadeKernel(FacadeKernel&& other) noexcept;
    FacadeKernel& operator=(FacadeKernel&& other) noexcept;
    ~FacadeKernel() override;

    /// Takes over a job, and describes `output` as the job does if it is empty.
    void adopt(std::unique_ptr<const detail::Job> job, ITensorInfo* output);
    /// Keeps the tensors for `run`: the output, then the inputs.
    void bind(const std::array<const ITensor*, max_tensors>& tensors) { tensors_ = tensors; }

    /// Lets validation report a null tensor.
    static ITensorInfo* info_of(const ITensor* tensor) { return tensor == nullptr ? nullptr : tensor->info(); }

    void on_empty_window() const override;

private:
    [[noreturn]] void refuse(const char* reason) const;

    std::unique_ptr<const detail::Job> job_;
    std::array<const ITensor*, max_tensors> tensors_{};
};

} // namespace weft
