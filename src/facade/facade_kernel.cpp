#include "job.hpp"

namespace weft {

void FacadeKernel::adopt(detail::Prepared job, std::vector<ITensorInfo*> outputs, const ITensorPack* tensors) {
    // Whatever allocates comes first, so that a failure changes nothing.
    job->reserve_scratch();
    std::erase(outputs, nullptr);
    std::vector<const ITensor*> bound;
    std::vector<TensorInfo> described;
    for (const detail::Parameter& parameter : job->parameters()) {
        if (tensors != nullptr) {
            bound.push_back(parameter.find_in(*tensors));
        }
        if (described.size() < outputs.size() && parameter.input_slot == ACL_UNKNOWN) {
            described.push_back(parameter.info);
        }
    }
    for (std::size_t k = 0; k < outputs.size(); ++k) {
        const ValidRegion valid = described[k].valid_region();
        if (!outputs[k]->tensor_shape().is_set()) {
            *outputs[k] = std::move(described[k]);
        } else if (outputs[k]->quantization_info() != described[k].quantization_info()) {
            outputs[k]->set_quantization_info(described[k].quantization_info());
        }
        outputs[k]->set_valid_region(valid);
    }
    IKernel::configure(job->window(), job->grain());
    job_ = std::move(job);
    tensors_ = std::move(bound);
}

bool FacadeKernel::shares_own_work() const { return job_ != nullptr && job_->traits().shares_own_work; }

bool FacadeKernel::is_parallelisable() const { return job_ == nullptr || job_->traits().parallelisable; }

std::size_t FacadeKernel::first_split_dimension() const {
    return job_ == nullptr ? 0 : job_->traits().first_split_axis;
}

BorderSize FacadeKernel::border_size() const { return job_ == nullptr ? BorderSize() : job_->traits().border; }

void FacadeKernel::on_empty_window() const {
    if (job_ == nullptr) {
        detail::refuse(name(), ": the kernel is not configured; wanted configure() before a run");
    }
}

void FacadeKernel::before_parts() const {
    on_empty_window();
    if (job_->traits().before_parts) {
        job_->traits().before_parts();
    }
}

void FacadeKernel::pack_weights() const {
    on_empty_window();
    try {
        if (!tensors_.empty()) {
            job_->pack_weights([this](std::size_t k) { return tensors_[k]; });
        }
    } catch (const Error& refusal) {
        detail::refuse(name(), ": ", refusal.what());
    }
}

const ITensor& FacadeKernel::bound_output() const {
    if (tensors_.empty()) [[unlikely]] {
        on_empty_window();
        detail::refuse(name(),
                       ": the kernel was configured with infos, so it has no tensors; wanted run_op with a pack");
    }
    return *tensors_[0];
}

void FacadeKernel::run(const Window& window, const ThreadInfo& info) {
    bound_output();
    job_->run(tensors_.data(), &window == &this->window() ? nullptr : &window, *this, info.idle_threads);
}

void FacadeKernel::run_op(ITensorPack& tensors, const Window& window, const ThreadInfo& info) {
    on_empty_window();
    for (const detail::Parameter& parameter : job_->needed_parameters()) {
        if (parameter.find_in(tensors) == nullptr) {
            detail::refuse(name(), ": the pack has no ", parameter.is_output() ? "writable " : "", "tensor in slot ",
                           parameter.slot_name(), "; wanted ", parameter.name, " there");
        }
    }
    job_->run(tensors, &window == &this->window() ? nullptr : &window, *this, info.idle_threads);
}

} // namespace weft
