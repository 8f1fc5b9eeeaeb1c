#pragma once

#include "../../tables/map_table.hpp"
#include "../job.hpp"

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft::detail {

/// A validated element-wise kernel: its tensors, and the table entry that takes them.
struct MapSpecification {
    std::vector<Parameter> parameters;
    const MapEntry* entry = nullptr;
    MapSettings settings{};
    /// How many of the entry's elements make one of the output's.
    Index parts = 1;

    const TensorInfo& output() const { return parameters[0].info; }
    /// Makes the output's old values one more input.
    void read_output(const ITensorInfo& before) {
        parameters.push_back(parameters[0]);
        if (before.tensor_shape().is_set()) {
            parameters.back().info.set_valid_region(before.valid_region());
        }
    }
};

Prepared make_job(MapSpecification specification);

struct NamedInput {
    const char* name;
    const ITensorInfo* info;
};

/// Validates inputs that broadcast, and an output, against the entries of a variant. An entry may have more inputs,
/// which the caller adds. Without inputs, the output has its shape already.
MapSpecification specify_map(const MapTables& table, int variant, std::initializer_list<NamedInput> inputs,
                             const ITensorInfo* output, const char* output_name = "output");

int check_policy(ConvertPolicy policy);
int check_rounding(RoundingPolicy rounding);
void check_saturates_if_quantized(ConvertPolicy policy, DataType type);
void check_no_activation(const ActivationLayerInfo& activation);
/// Requires a number that an integer type holds exactly. Other types take any but NaN.
void check_value(const char* name, double value, DataType type);

bool is_floating(DataType type);

} // namespace weft::detail
