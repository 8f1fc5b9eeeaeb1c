#include "job.hpp"

namespace weft {

void FacadeKernel::adopt(detail::Prepared job, ITensorInfo* output) {
    if (output != nullptr && output->tensor_shape().total_size() == 0) {
        *output = job->parameters()[0].info;
    }
    IKernel::configure(job->window(), job->grain());
    job_ = std::move(job);
    tensors_ = {};
}

void FacadeKernel::bind(const ITensorPack& tensors) { tensors_ = find_tensors(tensors); }

void FacadeKernel::on_empty_window() const {
    if (job_ == nullptr) {
        detail::refuse(name(), ": the kernel is not configured; wanted configure() before a run");
    }
}

FacadeKernel::Tensors FacadeKernel::find_tensors(const ITensorPack& pack) const {
    Tensors found{};
    for (std::size_t k = 0; const detail::Parameter& parameter : job_->parameters()) {
        const bool is_output = parameter.slot == ACL_DST;
        const ITensor* const given =
            is_output ? pack.get_tensor(parameter.slot) : pack.get_const_tensor(parameter.slot);
        found[k] = parameter.own == nullptr ? given : parameter.own.get();
        if (found[k++] == nullptr) {
            const std::string slot = is_output ? "ACL_DST" : detail::concatenate_text("ACL_SRC_", parameter.slot);
            detail::refuse(name(), ": the pack has no ", is_output ? "writable " : "", "tensor in slot ", slot,
                           "; wanted ", parameter.name, " there");
        }
    }
    return found;
}

inline void FacadeKernel::run_on(const Tensors& tensors, const Window& window) const {
    job_->run(tensors.data(), &window == &this->window() ? nullptr : &window, *this);
}

void FacadeKernel::run(const Window& window, const ThreadInfo& /*info*/) {
    if (job_ == nullptr || tensors_[0] == nullptr) [[unlikely]] {
        on_empty_window();
        detail::refuse(name(),
                       ": the kernel was configured with infos, so it has no tensors; wanted run_op with a pack");
    }
    run_on(tensors_, window);
}

void FacadeKernel::run_op(ITensorPack& tensors, const Window& window, const ThreadInfo& /*info*/) {
    on_empty_window();
    run_on(find_tensors(tensors), window);
}

} // namespace weft
