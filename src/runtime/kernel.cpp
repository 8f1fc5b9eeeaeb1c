#include <weft/runtime/kernel.hpp>

namespace weft {

void ICPPKernel::run(const Window& /*window*/, const ThreadInfo& /*info*/) {
    throw Error(std::string(name()) + ": run is not implemented; wanted run_op, with a pack of tensors");
}

void ICPPKernel::run_nd(const Window& window, const ThreadInfo& info, const Window& /*thread_locator*/) {
    run(window, info);
}

void ICPPKernel::run_op(ITensorPack& /*tensors*/, const Window& /*window*/, const ThreadInfo& /*info*/) {
    throw Error(std::string(name()) + ": run_op is not implemented; wanted run, without a pack");
}

} // namespace weft
