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
    for (std::size_t k = 1; const NamedInput& input : inputs) {
        given[k++] = {check_input(input.name, input.info).data_type(), input.info->num_channels()};
    }
    const auto is_offered = [&](const MapEntry& entry) { return entry.variant.serves(variant); };
    const auto found = std::ranges::find_if(table.entries, [&](const MapEntry& entry) {
        return std::equal(&given[1], given.data() + 1 + inputs.size(), &entry.types[1]) && is_offered(entry) &&
               (entry.types[0].type == output || output == DataType::UNKNOWN);
    });
    if (found != table.entries.end()) {
        return *found;
    }
    std::string names;
    for (std::size_t k = 1; const NamedInput& input : inputs) {
        names += concatenate_text(input.name, k++ == inputs.size() ? " and " : ", ");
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
    if (first.info->tensor_shape() == last.info->tensor_shape()) {
        return (last.info->tensor_shape().rank() > first.info->tensor_shape().rank() ? last : first)
            .info->tensor_shape();
    }
    const TensorShape shape = TensorShape::broadcast_shape(first.info->tensor_shape(), last.info->tensor_shape());
    if (!shape.is_set()) {
        refuse(last.name, " has shape ", last.info->tensor_shape(), "; wanted ", first.name, "'s ",
               first.info->tensor_shape(), ", or 1 on either side of an axis to broadcast");
    }
    return shape;
}

/// The first input of the output's type, or null.
const ITensorInfo* input_like_output(const MapChoice& choice) {
    for (const NamedInput& input : choice.inputs()) {
        if (input.info->data_type() == choice.type && input.info->num_channels() == choice.channels) {
            return input.info;
        }
    }
    return nullptr;
}

/// What an output keeps of its own description, and what it takes from the inputs.
TensorInfo model_for(const MapChoice& choice) {
    const UniformQuantizationInfo required = choice.required;
    TensorInfo model(TensorShape(), choice.channels, choice.type,
                     required.scale != 0 ? QuantizationInfo(required.scale, required.offset)
                                         : choice.quantized_like().quantization_info());
    model.set_data_layout((choice.input_count == 0 ? choice.output : choice.all_inputs[0].info)->data_layout());
    if (const ITensorInfo* const alike = input_like_output(choice)) {
        model.set_format(alike->format());
    }
    return model;
}

MapConversions conversions_for(const MapEntry& entry) {
    if (entry.through == DataType::UNKNOWN) {
        return {};
    }
    const MapTable& table = widening_table.active();
    const DataType input = entry.types[1].type;
    const DataType output = entry.types[0].type;
    const auto is_narrower = [&](DataType type) {
        return !is_data_type_quantized(type) && is_floating(type) == is_floating(entry.through) &&
               data_size_from_type(type) < data_size_from_type(entry.through);
    };
    const ConvertPolicy policy = entry.narrowing == Overflow::wrap ? ConvertPolicy::WRAP : ConvertPolicy::SATURATE;
    return {is_narrower(input) ? find_conversion(table, input, entry.through, policy) : nullptr,
            {is_narrower(output) && (output == input || is_floating(output))
                 ? find_conversion(table, entry.through, output, policy)
                 : nullptr}};
}

void read_quantization(MapChoice& choice) {
    // Inputs first, since the output's quantisation may come from theirs.
    for (std::size_t k = 1; const NamedInput& input : choice.inputs()) {
        if (is_data_type_quantized(input.info->data_type())) {
            choice.settings.quantization[k] = check_quantization(input.name, *input.info);
        }
        ++k;
    }
    if (is_data_type_quantized(choice.type)) {
        choice.settings.quantization[0] =
            choice.required.scale != 0
                ? choice.required
                : check_quantization(choice.output_name, choice.quantized_like().quantization_info(), choice.type);
    }
}

} // namespace

const ITensorInfo& MapChoice::quantized_like() const {
    const ITensorInfo* const alike = input_like_output(*this);
    return alike != nullptr && output->quantization_info().empty() && !output->tensor_shape().is_set() ? *alike
                                                                                                       : *output;
}

const MapEntry* find_conversion(const MapTable& table, DataType from, DataType to, Variant variant) {
    const auto found = std::ranges::find_if(table.entries, [&](const MapEntry& entry) {
        return entry.types[0].type == to && entry.types[1].type == from && entry.variant.serves(variant);
    });
    return found == table.entries.end() ? nullptr : &*found;
}

MapChoice choose_map(const MapTables& table, Variant variant, std::initializer_list<NamedInput> inputs,
                     const ITensorInfo* output, const char* output_name, UniformQuantizationInfo required) {
    MapChoice choice;
    choice.entry = &find_entry(table.active(), variant, inputs,
                               output == nullptr ? DataType::UNKNOWN : output->data_type(), output_name);
    if (output == nullptr) {
        refuse("output is null; wanted a tensor");
    }
    std::ranges::copy(inputs, choice.all_inputs.begin());
    choice.input_count = inputs.size();
    choice.output = output;
    choice.output_name = output_name;
    choice.shape = inputs.size() == 0 ? output->tensor_shape() : check_broadcast(inputs);
    choice.type = choice.entry->types[0].type;
    choice.channels = choice.entry->types[0].channels;
    choice.required = required;
    choice.conversions = conversions_for(*choice.entry);
    if (choice.entry->reads_quantization) {
        read_quantization(choice);
    }
    return choice;
}

MapChoice choose_conversion(const ITensorInfo& input, const ITensorInfo* output, DataType type) {
    check_element("input", input, input.data_type(), 1);
    if (output == nullptr) {
        refuse("output is null; wanted a tensor");
    }
    MapChoice choice;
    choice.all_inputs = {{{"input", &input}}};
    choice.input_count = 1;
    choice.output = output;
    choice.shape = input.tensor_shape();
    choice.type = type;
    return choice;
}

MapSpecification specification_of(const MapChoice& choice) {
    const TensorInfo model = model_for(choice);
    if (!choice.output->quantization_info().empty() && choice.required.scale != 0) {
        check_alike(choice.output_name, TensorInfo(choice.shape, 1, choice.type, choice.output->quantization_info()),
                    TensorInfo(choice.shape, 1, choice.type, model.quantization_info()));
    }
    MapSpecification specification{
        {{choice.output_name, ACL_DST, resolve_output(choice.output, choice.shape, model, choice.output_name)}},
        choice.entry,
        choice.settings,
        choice.conversions};
    for (int slot = ACL_SRC_0; const NamedInput& input : choice.inputs()) {
        specification.parameters.push_back({input.name, slot++, *input.info});
    }
    if (choice.is_swapped) {
        std::swap(specification.parameters[1], specification.parameters[2]);
    }
    return specification;
}

MapChoice::operator Prepared() const {
    MapChoice chosen = *this;
    if (hasten != nullptr) {
        hasten(chosen);
    }
    return make_map_job(specification_of(chosen));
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

MapChoice prepare_unary(const MapTables& table, const ITensorInfo* input, const ITensorInfo* output) {
    return choose_map(table, {}, {{"input", input}}, output);
}

MapChoice prepare_binary(const MapTables& table, const ITensorInfo* input1, const ITensorInfo* input2,
                         const ITensorInfo* output, const ActivationLayerInfo& activation) {
    check_no_activation(activation);
    return choose_map(table, {}, {{"input1", input1}, {"input2", input2}}, output);
}

} // namespace weft::detail
