#include "map_job.hpp"

namespace weft::detail {
namespace {

std::string signature_name(const std::array<DataType, 3>& types) {
    return concatenate_text(types[1], ",", types[2], types[0] == DataType::UNKNOWN ? "" : " -> " + to_string(types[0]));
}

/// An output type of UNKNOWN matches any.
std::size_t find_entry(MapTable<3> table, const std::array<DataType, 3>& types) {
    std::string supported;
    for (std::size_t entry = 0; entry < table.size(); ++entry) {
        const auto& offered = table[entry].types;
        if (offered[1] == types[1] && offered[2] == types[2] &&
            (offered[0] == types[0] || types[0] == DataType::UNKNOWN)) {
            return entry;
        }
        supported += (entry == 0 ? "" : "; ") + signature_name(offered);
    }
    refuse("input1, input2 and output have types ", signature_name(types), "; wanted one of: ", supported);
}

} // namespace

MapSpecification<3> specify_binary(const PerIsa<MapTable<3>>& table, std::size_t channels, const ITensorInfo* input1,
                                   const ITensorInfo* input2, const ITensorInfo* output) {
    const ITensorInfo& a = check_input("input1", input1);
    const ITensorInfo& b = check_input("input2", input2);
    const DataType output_type = output == nullptr ? DataType::UNKNOWN : output->data_type();
    const std::size_t entry = find_entry(table.baseline, {output_type, a.data_type(), b.data_type()});
    check_element("input1", a, a.data_type(), channels);
    check_element("input2", b, b.data_type(), channels);
    TensorInfo like(TensorShape(), channels, table.baseline[entry].types[0], a.data_layout());
    for (const ITensorInfo* input : {input2, input1}) {
        if (input->data_type() == like.data_type()) {
            like.set_format(input->format());
        }
    }
    return {{{"output", ACL_DST, resolve_output(output, check_broadcast(a, b), like)},
             {"input1", ACL_SRC_0, a},
             {"input2", ACL_SRC_1, b}},
            table,
            entry};
}

} // namespace weft::detail
