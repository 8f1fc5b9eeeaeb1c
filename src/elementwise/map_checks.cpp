#include "map_job.hpp"

#include <cmath>

namespace weft::detail {
namespace {

using Types = std::array<ElementType, most_map_operands>;

/// "U8,S16 -> S16".
std::string signature_name(const Types& types, std::size_t inputs) {
    std::string name;
    for (std::size_t k = 1; k <= inputs; ++k) {
        name += concatenate_text(k == 1 ? "" : ",", element_name(types[k].type, types[k].channels));
    }
    if (types[0].type != DataType::UNKNOWN) {
        name += concatenate_text(inputs == 0 ? "" : " -> ", element_name(types[0].type, types[0].channels));
    }
    return name;
}

/// An output type of UNKNOWN matches any.
const MapEntry& find_entry(const MapTable& table, Variant variant, std::initializer_list<NamedInput> inputs,
                           DataType output, const char* output_name) {
    Types given{output};
    std::string names;
    for (std::size_t k = 1; const NamedInput& input : inputs) {
        given[k++] = {check_input(input.name, input.info).data_type(), input.info->num_channels()};
        names += concatenate_text(input.name, k > inputs.size() ? " and " : ", ");
    }
    const auto is_offered = [&](const MapEntry& entry) { return entry.variant.serves(variant); };
    const auto found = std::ranges::find_if(table.entries, [&](const MapEntry& entry) {
        return is_offered(entry) && (entry.types[0].type == output || output == DataType::UNKNOWN) &&
               std::equal(&given[1], given.data() + 1 + inputs.size(), &entry.types[1]);
    });
    if (found != table.entries.end()) {
        return *found;
    }
    std::string supported;
    for (const MapEntry& entry : table.entries) {
        supported += is_offered(entry) ? concatenate_text("; ", signature_name(entry.types, inputs.size())) : "";
    }
    refuse(names, output_name, names.empty() ? " has type " : " have types ", signature_name(given, inputs.size()),
           "; wanted one of:", supported.substr(1));
}

TensorShape check_broadcast(std::initializer_list<NamedInput> inputs) {
    const NamedInput& first = *inputs.begin();
    const NamedInput& last = *std::rbegin(inputs);
    const TensorShape shape = TensorShape::broadcast_shape(first.info->tensor_shape(), last.info->tensor_shape());
    if (!shape.is_set()) {
        refuse(last.name, " has shape ", last.info->tensor_shape(), "; wanted ", first.name, "'s ",
               first.info->tensor_shape(), ", or 1 on either side of an axis to broadcast");
    }
    return shape;
}

/// What an output keeps of its own description, and what it takes from the first input of its type.
TensorInfo model_for(const ITensorInfo& output, ElementType type, std::initializer_list<NamedInput> inputs) {
    TensorInfo model(TensorShape(), type.channels, type.type, output.quantization_info());
    model.set_data_layout(inputs.size() == 0 ? output.data_layout() : inputs.begin()->info->data_layout());
    const auto* const alike = std::ranges::find_if(inputs, [&](const NamedInput& input) {
        return ElementType(input.info->data_type(), input.info->num_channels()) == type;
    });
    if (alike != inputs.end()) {
        model.set_format(alike->info->format());
        if (output.quantization_info().empty() && !output.tensor_shape().is_set()) {
            model.set_quantization_info(alike->info->quantization_info());
        }
    }
    return model;
}

} // namespace

MapSpecification specify_map(const MapTables& table, Variant variant, std::initializer_list<NamedInput> inputs,
                             const ITensorInfo* output, const char* output_name) {
    const MapEntry& entry = find_entry(table.active(), variant, inputs,
                                       output == nullptr ? DataType::UNKNOWN : output->data_type(), output_name);
    if (output == nullptr) {
        refuse("output is null; wanted a tensor");
    }
    const TensorShape shape = inputs.size() == 0 ? output->tensor_shape() : check_broadcast(inputs);
    MapSpecification specification{
        {{output_name, ACL_DST,
          resolve_output(output, shape, model_for(*output, entry.types[0], inputs), output_name)}},
        &entry};
    for (int slot = ACL_SRC_0; const NamedInput& input : inputs) {
        specification.parameters.push_back({input.name, slot++, *input.info});
    }
    // Inputs first, since the output's quantisation may come from theirs.
    for (std::size_t turn = 1; entry.reads_quantization && turn <= inputs.size() + 1; ++turn) {
        const std::size_t k = turn % (inputs.size() + 1);
        const Parameter& parameter = specification.parameters[k];
        if (is_data_type_quantized(parameter.info.data_type())) {
            specification.settings.quantization[k] = check_quantization(parameter.name.c_str(), parameter.info);
        }
    }
    return specification;
}

int check_policy(ConvertPolicy policy) { return check_option("policy", policy, {"WRAP", "SATURATE"}); }

int check_rounding(RoundingPolicy rounding) {
    return check_option("rounding", rounding, {"TO_ZERO", "TO_NEAREST_UP", "TO_NEAREST_EVEN"});
}

void check_saturates_if_quantized(ConvertPolicy policy, DataType type) {
    if (policy == ConvertPolicy::WRAP && is_data_type_quantized(type)) {
        refuse("policy is WRAP; wanted SATURATE for ", type);
    }
}

void check_no_activation(const ActivationLayerInfo& activation) {
    if (activation.enabled()) {
        refuse("activation is enabled; wanted none: follow this kernel with an ActivationKernel");
    }
}

bool is_floating(DataType type) { return type == DataType::F16 || type == DataType::F32 || type == DataType::BFLOAT16; }

void check_value(const char* name, double value, DataType type) {
    if (std::isnan(value)) {
        refuse(name, " is NaN; wanted a number");
    }
    const bool is_signed = type == DataType::S8 || type == DataType::S16 || type == DataType::S32;
    const Index count = Index{1} << (8 * data_size_from_type(type));
    const Index least = is_signed ? -count / 2 : 0;
    if (!is_floating(type) && (value != std::floor(value) || value < static_cast<double>(least) ||
                               value >= static_cast<double>(least + count))) {
        refuse(name, " is ", value, "; wanted a whole number from ", least, " to ", least + count - 1, " for ", type);
    }
}

Prepared prepare_unary(const MapTables& table, const ITensorInfo* input, const ITensorInfo* output) {
    return make_map_job(specify_map(table, {}, {{"input", input}}, output));
}

Prepared prepare_binary(const MapTables& table, const ITensorInfo* input1, const ITensorInfo* input2,
                        const ITensorInfo* output, const ActivationLayerInfo& activation) {
    check_no_activation(activation);
    return make_map_job(specify_map(table, {}, {{"input1", input1}, {"input2", input2}}, output));
}

} // namespace weft::detail
