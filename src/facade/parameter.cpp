#include "parameter.hpp"

#include <weft/runtime/tensor.hpp>

namespace weft::detail {
namespace {

void check_still_matches(const Parameter& parameter, const ITensorInfo* info) {
    check_input(parameter.name.c_str(), info);
    try {
        check_alike(parameter.name.c_str(), *info, parameter.info);
    } catch (const Error& difference) {
        refuse(difference.what(), ", as configured");
    }
    if (parameter.is_output()) {
        check_writable(parameter.name.c_str(), *info);
    }
}

} // namespace

std::string Parameter::slot_name() const {
    if (slot >= ACL_SRC_VEC) {
        return concatenate_text("ACL_SRC_VEC + ", slot - ACL_SRC_VEC);
    }
    return slot == ACL_DST ? "ACL_DST" : concatenate_text(is_output() ? "ACL_DST_" : "ACL_SRC_", slot % ACL_DST);
}

const ITensor* Parameter::find_in(const ITensorPack& pack) const {
    if (own != nullptr) {
        return own.get();
    }
    if (input_slot != ACL_UNKNOWN && pack.get_tensor(slot) == nullptr) {
        return pack.get_const_tensor(input_slot);
    }
    return is_output() ? pack.get_tensor(slot) : pack.get_const_tensor(slot);
}

Parameter constant_parameter(const char* name, const TensorInfo& info, std::span<const std::byte> bytes) {
    auto tensor = std::make_shared<Tensor>();
    tensor->allocator()->init(info);
    tensor->allocator()->allocate();
    std::copy_n(bytes.begin(), std::min(bytes.size(), info.total_size()),
                reinterpret_cast<std::byte*>(tensor->buffer()));
    return {name, ACL_UNKNOWN, *tensor->info(), {}, tensor};
}

Parameter typed_input(const char* name, int slot, const ITensorInfo* info, const std::vector<DataType>& types) {
    if (check_input(name, info).num_channels() != 1 || std::ranges::find(types, info->data_type()) == types.end()) {
        refuse(name, " has type ", element_name(*info), "; wanted one of ", types);
    }
    return {name, slot, *info};
}

Parameter row_input(const char* name, int slot, const ITensorInfo* info, const std::vector<DataType>& types,
                    Index count) {
    Parameter row = typed_input(name, slot, info, types);
    check_shape(name, *info, TensorShape(count));
    return row;
}

Parameter output_like(const char* name, int slot, const ITensorInfo* output, const ITensorInfo& input, DataType type) {
    TensorInfo like(TensorShape(), input.num_channels(), type, input.data_layout());
    if (type == input.data_type()) {
        like.set_format(input.format());
    }
    return {name, slot, resolve_output(output, input.tensor_shape(), like, name)};
}

TensorArray locate(const Parameter& parameter, const ITensor& tensor) {
    const ITensorInfo* const info = tensor.info();
    if (info == nullptr || info->revision() != parameter.info.revision() || info->revision() <= 1) {
        check_still_matches(parameter, info);
        info->require_in_bounds(parameter.name.c_str());
    }
    TensorArray array = array_of(*info, parameter.axes, parameter.parts);
    if (array.empty()) {
        return array;
    }
    if (tensor.buffer() == nullptr) {
        refuse(
            parameter.name,
            " is unallocated: its buffer is null; wanted allocate(), import_memory() or its group's acquire() first");
    }
    array.first = reinterpret_cast<std::byte*>(tensor.ptr_to_element({}));
    if (const Status status = check_address(array); !status) {
        refuse(parameter.name, " ", status.error_description());
    }
    return array;
}

Fingerprint::Fingerprint(const ITensorInfo& info)
    : offset_(info.offset_first_element_in_bytes()), misalignment_bits_(data_size_from_type(info.data_type()) - 1) {
    if (info.revision() > 1 && !has_no_elements(info)) {
        revision_ = info.revision();
        length_ = static_cast<std::uintptr_t>(byte_range(array_of(info)).end);
    }
}

} // namespace weft::detail
