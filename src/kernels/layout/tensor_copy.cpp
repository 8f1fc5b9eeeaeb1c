#include <weft/kernels/layout/permute.hpp>

namespace weft {

void ITensor::copy_from(const ITensor& source) {
    const ITensorInfo& from = *source.info();
    const TensorShape& room = info()->tensor_shape();
    if (from.element_size() != info()->element_size() ||
        !std::ranges::equal(from.tensor_shape(), room, std::less_equal())) {
        detail::failure("copy_from: the source has shape ", from.tensor_shape(), " and ", from.element_size(),
                        "-byte elements; wanted at most ", room, " and ", info()->element_size(), "-byte elements")
            .throw_if_error();
    }
    if (from.tensor_shape().is_set() && from.tensor_shape().total_size() == 0) {
        return;
    }
    if (info()->is_read_only()) {
        throw Error("copy_from: the target is read-only; wanted a tensor over writable memory");
    }
    info()->require_in_bounds("copy_from: the target");
    if (buffer() == nullptr || source.buffer() == nullptr) {
        throw Error("copy_from: a tensor is unallocated; wanted memory on both sides");
    }
    // This tensor's memory, described as the source is, so that a permutation of no axes copies it.
    TensorInfo part;
    part.init(from.tensor_shape(), from.num_channels(), from.data_type(), info()->strides_in_bytes(),
              info()->offset_first_element_in_bytes(), info()->total_size());
    Tensor target;
    target.allocator()->init(part.set_quantization_info(from.quantization_info()));
    target.allocator()->import_memory(buffer()).throw_if_error();
    PermuteKernel copy;
    copy.configure(&source, &target, PermutationVector(0));
    copy.run(copy.window(), {});
    if (from.tensor_shape() == room) {
        info()->set_valid_region(from.valid_region());
    }
}

} // namespace weft
