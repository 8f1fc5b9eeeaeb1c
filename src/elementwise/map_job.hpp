#pragma once

#include "../facade/job.hpp"
#include "../facade/map_table.hpp"

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft::detail {

// The tables that no kernel's header names.
extern const PerIsa<MapTable> accumulate_table, accumulate_squared_table, accumulate_weighted_table, activation_table,
    addition_table, code_sum_table, axis_dequantization_table, axis_quantization_table, cast_table, clamp_table,
    code_clamp_table, comparison_table, dequantization_table, fill_table, lookup_table, magnitude_table,
    multiplication_table, phase_table, quantization_table, range_table, select_table, signedness_table,
    subtraction_table, threshold_table, odd_cast_table, shifted_cast_table, widening_table;

/// A validated element-wise kernel: its tensors, and the table entry that takes them.
struct MapSpecification {
    std::vector<Parameter> parameters;
    const MapEntry* entry = nullptr;
    MapSettings settings{};
    MapConversions conversions{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.

    const TensorInfo& output() const { return parameters[0].info; }
    /// Makes the output's old values one more input.
    void read_output(const ITensorInfo& before) {
        parameters.push_back(parameters[0]);
        if (before.tensor_shape().is_set()) {
            parameters.back().info.set_valid_region(before.valid_region());
        }
    }
};

Prepared make_map_job(MapSpecification specification);

/// Checks inputs that broadcast against the entries of a variant. An entry may have more inputs, which the caller adds.
/// Without inputs, the output has its shape already.
MapChoice choose_map(const MapTables& table, Variant variant, std::initializer_list<NamedInput> inputs,
                     const ITensorInfo* output, const char* output_name = "output",
                     UniformQuantizationInfo required = {});

/// For an entry and conversions that the caller finds itself, from a checked input to an output of `type`.
MapChoice choose_conversion(const ITensorInfo& input, const ITensorInfo* output, DataType type);

/// Checks the output too.
MapSpecification specification_of(const MapChoice& choice);

inline MapSpecification specify_map(const MapTables& table, Variant variant, std::initializer_list<NamedInput> inputs,
                                    const ITensorInfo* output, const char* output_name = "output") {
    return specification_of(choose_map(table, variant, inputs, output, output_name));
}

/// The entry of a variant from one type to another, or null.
const MapEntry* find_conversion(const MapTable& table, DataType from, DataType to, Variant variant = {});

int check_policy(ConvertPolicy policy);
int check_rounding(RoundingPolicy rounding);
void check_saturates_if_quantized(ConvertPolicy policy, DataType type);
void check_no_activation(const ActivationLayerInfo& activation);
/// Requires a number that an integer type holds exactly. Other types take any but NaN.
void check_value(const char* name, double value, DataType type);

} // namespace weft::detail
