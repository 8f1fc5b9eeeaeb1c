#include "map_job.hpp"

#include <weft/kernels/elementwise/generators.hpp>

#include <cmath>

namespace weft {

using namespace detail;

namespace {

void check_bound(const char* name, float value, DataType type) {
    check_value(name, value, type);
    if (std::abs(value) > (type == DataType::F16 ? 65504 : std::numeric_limits<float>::max())) {
        refuse(name, " is ", value, "; wanted a finite number that ", type, " holds");
    }
}

} // namespace

Prepared FillKernel::prepare(const ITensorInfo* tensor, const PixelValue& value) {
    check_writable("tensor", check_input("tensor", tensor));
    const std::span entries = fill_table.active().entries;
    const auto found =
        std::ranges::find(entries, tensor->element_size(), [](const MapEntry& entry) { return entry.types[0].size(); });
    if (found == entries.end()) {
        refuse("tensor has type ", element_name(*tensor), "; wanted elements of 1, 2, 3, 4 or 8 bytes");
    }
    MapSpecification map{{{"tensor", ACL_DST, *tensor}}, &*found};
    const PixelValue element = element_for(*tensor, value);
    std::memcpy(map.settings.bytes.data(), &element.value, sizeof(element.value));
    return make_map_job(std::move(map));
}

Prepared RangeKernel::prepare(const ITensorInfo* output, float start, float end, float step) {
    const DataType type = check_typed_output(output).data_type();
    // For a float type, as ACL counts: in float, 0 to 0.3 in steps of 0.1 is three values.
    const double count = is_floating(type) ? std::ceil((end - start) / step) : std::ceil((double{end} - start) / step);
    const bool countable = count >= 1 && count <= 0x1p32;
    const TensorShape shape(countable ? static_cast<std::size_t>(count) : 1);
    const TensorInfo described =
        countable ? resolve_output(output, shape, TensorInfo(1, type)) : TensorInfo(shape, 1, type);
    MapSpecification map = specify_map(range_table, count <= 0x1p31, {}, &described);
    check_bound("start", start, type);
    check_bound("end", end, type);
    check_bound("step", step, type);
    if (!countable) {
        refuse("start is ", start, ", end is ", end, " and step is ", step,
               "; wanted from 1 to 2^32 steps from start towards end");
    }
    map.settings.a = start;
    map.settings.b = step;
    return make_map_job(std::move(map));
}

} // namespace weft
