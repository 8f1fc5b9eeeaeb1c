#include "job.hpp"

namespace weft {

FacadeKernel::FacadeKernel() = default;
FacadeKernel::FacadeKernel(FacadeKernel&& other) noexcept = default;
FacadeKernel& FacadeKernel::operator=(FacadeKernel&& other) noexcept = default;
FacadeKernel::~FacadeKernel() = default;

void FacadeKernel::adopt(std::unique_ptr<const detail::Job> job, ITensorInfo* output) {
    if (output->tensor_shape().total_size() == 0) {
        *output = job->parameters()[0].info;
    }
    IKernel::configure(job->window(), job->grain());
    job_ = std::move(job);
    tensors_ = {};
}

void FacadeKernel::refuse(const char* reason) const { throw Error(detail::concatenate_text(name(), ": ", reason)); }

void FacadeKernel::on_empty_window() const {
    if (job_ == nullptr) {
        refuse("the kernel is not configured; wanted configure() before a run");
    }
}

void FacadeKernel::run(const Window& window, const ThreadInfo& /*info*/) {
    if (job_ == nullptr || tensors_[0] == nullptr) [[unlikely]] {
        on_empty_window();
        refuse("the kernel was configured with infos, so it has no tensors; wanted run_op with a pack");
    }
    job_->run(tensors_.data(), &window == &this->window() ? nullptr : &window);
}

void FacadeKernel::run_op(ITensorPack& tensors, const Window& window, const ThreadInfo& /*info*/) {
    on_empty_window();
    std::array<const ITensor*, max_tensors> found{};
    for (std::size_t k = 0; const detail::Parameter& parameter : job_->parameters()) {
        found[k] = k == 0 ? tensors.get_tensor(parameter.slot) : tensors.get_const_tensor(parameter.slot);
        if (found[k] == nullptr) {
            const std::string slot = k == 0 ? "ACL_DST" : detail::concatenate_text("ACL_SRC_", parameter.slot);
            refuse(detail::concatenate_text("the pack has no ", k == 0 ? "writable " : "", "tensor in slot ", slot,
                                            "; wanted ", parameter.name, " there")
                       .c_str());
        }
        ++k;
    }
    job_->run(found.data(), &window == &this->window() ? nullptr : &window);
}

} // namespace weft
