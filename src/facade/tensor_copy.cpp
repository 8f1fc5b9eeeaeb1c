#include "parameter.hpp"

#include <weft/core/cache.hpp>
#include <weft/core/overlap.hpp>
#include <weft/engine/copy/engine.hpp>

namespace weft {

void ITensor::copy_from(const ITensor& source) {
    const ITensorInfo& from = *source.info();
    const TensorShape& room = info()->tensor_shape();
    if (from.element_size() != info()->element_size() ||
        !std::ranges::equal(from.tensor_shape(), room, std::less_equal())) {
        detail::refuse("copy_from: the source has shape ", from.tensor_shape(), " and ", from.element_size(),
                       "-byte elements; wanted at most ", room, " and ", info()->element_size(), "-byte elements");
    }
    if (from.tensor_shape().is_set() && from.tensor_shape().total_size() == 0) {
        return;
    }
    info()->require_in_bounds("copy_from: the target");
    if (buffer() == nullptr || source.buffer() == nullptr) {
        throw Error("copy_from: a tensor is unallocated; wanted memory on both sides");
    }
    using namespace detail;
    const TensorArray values =
        locate({"copy_from: the source", ACL_SRC, check_input("copy_from: the source", &from)}, source);
    check_writable("copy_from: the target", *info());
    TensorArray target = locate({"copy_from: the target", ACL_DST, *info()}, *this);
    target.extents = values.extents;
    if (clash(target, values, true)) {
        throw Error("copy_from: the source overlaps the target; wanted separate memory");
    }
    copy_box(library_copy_engine(), target, values, values.box(), should_stream(2 * values.dense_size()));
    if (from.tensor_shape() == room) {
        info()->set_valid_region(from.valid_region());
    }
}

} // namespace weft
