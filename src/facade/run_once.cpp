#include <weft/core/unroll.hpp>
#include <weft/kernels/facade_kernel.hpp>
#include <weft/runtime/scheduler.hpp>

namespace weft {
namespace {

/// Puts an output back as it was, unless it is kept.
class NewOutput {
public:
    explicit NewOutput(ITensor* output) : output_(output) {
        if (output != nullptr && output->info() != nullptr) {
            before_.emplace(*output->info());
        }
    }
    NewOutput(const NewOutput&) = delete;
    NewOutput& operator=(const NewOutput&) = delete;
    ~NewOutput() {
        if (allocated_ != nullptr) {
            allocated_->allocator()->free();
        }
        if (!before_) {
            return;
        }
        if (auto* const own = dynamic_cast<TensorInfo*>(output_->info());
            own != nullptr && !before_->tensor_shape().is_set()) {
            *own = std::move(*before_);
        } else {
            output_->info()->set_valid_region(before_->valid_region());
        }
    }

    void allocate() {
        if (auto* const own = dynamic_cast<Tensor*>(output_);
            own != nullptr && own->buffer() == nullptr && !own->allocator()->is_managed()) {
            own->allocator()->allocate();
            allocated_ = own;
        }
    }

    void keep() {
        allocated_ = nullptr;
        before_.reset();
    }

private:
    ITensor* output_;
    std::optional<TensorInfo> before_;
    Tensor* allocated_ = nullptr;
};

} // namespace

Status FacadeKernel::configure_and_run(const ITensorPack& tensors, detail::FunctionRef<void()> configure) try {
    auto outputs = detail::generate<ACL_DST_5 - ACL_DST_0 + 1>(
        [&](std::size_t k) { return NewOutput(tensors.get_tensor(ACL_DST_0 + static_cast<int>(k))); });
    configure();
    // An output that is also an input has nothing to be read.
    for (int slot = ACL_DST_0; NewOutput & output : outputs) {
        if (std::ranges::count(tensors_, tensors.get_tensor(slot++)) == 1) {
            output.allocate();
        }
    }
    Scheduler::get().schedule(this, Window::DimY);
    std::ranges::for_each(outputs, &NewOutput::keep);
    return {};
} catch (const Error& refusal) {
    return detail::failure(refusal.what());
}

} // namespace weft
