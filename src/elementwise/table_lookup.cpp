#include "map_job.hpp"

#include <weft/kernels/elementwise/table_lookup.hpp>

namespace weft {

using namespace detail;

Prepared TableLookupKernel::prepare(const ITensorInfo* input, const ILut* lut, const ITensorInfo* output) {
    MapSpecification map = specify_map(lookup_table, {}, {{"input", input}}, output);
    if (lut == nullptr || lut->buffer() == nullptr) {
        refuse("lut is ", lut == nullptr ? "null" : "empty", "; wanted a table with entries");
    }
    if (lut->type() != input->data_type()) {
        refuse("lut has type ", lut->type(), "; wanted the input's ", input->data_type());
    }
    const bool of_bytes = lut->type() == DataType::U8;
    if (of_bytes ? lut->num_elements() != 256 || lut->index_offset() != 0
                 : lut->index_offset() >= lut->num_elements()) {
        refuse("lut has ", lut->num_elements(), " entries and index offset ", lut->index_offset(), "; wanted ",
               of_bytes ? "256 and 0 for U8" : "an offset inside the table");
    }
    map.settings.table = {lut->buffer(), lut->num_elements() * input->element_size()};
    map.settings.a = lut->index_offset();
    if (!of_bytes) {
        map.read_output(*output);
        map.parameters.back().limits_validity = false;
    }
    return make_map_job(std::move(map));
}

} // namespace weft
