#include "sequence.hpp"

namespace weft::detail {

void SequenceFunction::run() {
    if (sequence_ == nullptr) {
        refuse("the function is not configured; wanted configure() before a run");
    }
    try {
        sequence_->check_tensors();
    } catch (const Error& refusal) {
        refuse(sequence_->name, ": ", refusal.what());
    }
    for (const std::unique_ptr<ICPPKernel>& kernel : sequence_->kernels) {
        Scheduler::get().schedule(kernel.get(), Window::DimY);
    }
}

} // namespace weft::detail
