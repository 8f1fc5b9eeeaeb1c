#include "real_tensors.hpp"

#include <weft/engine/map/stage.hpp>

namespace weft::detail {
namespace {

/// None for F32.
std::optional<MapStep> real_step(const ITensorInfo& info, bool is_output) {
    const DataType type = info.data_type();
    if (type == DataType::F32) {
        return std::nullopt;
    }
    if (is_floating(type)) {
        return is_output ? conversion_step(DataType::F32, type) : conversion_step(type, DataType::F32);
    }
    const CodeEntry& entry = *std::ranges::find(detection_table.active().codes, code_type(type), &CodeEntry::type);
    MapStep step{is_output ? entry.from_reals : entry.to_reals, is_output ? saturating_index(info.element_size()) : 4};
    step.settings.quantization[0] =
        is_data_type_quantized(type) ? info.quantization_info().uniform() : UniformQuantizationInfo{1};
    return step;
}

Parameter with_valid_codes(Parameter parameter) {
    if (is_data_type_quantized(parameter.info.data_type())) {
        check_quantization(parameter.name.c_str(), parameter.info);
    }
    return parameter;
}

} // namespace

std::vector<DataType> real_or_quantized(std::initializer_list<DataType> others) {
    using enum DataType;
    std::vector types = real_types({QASYMM8, QASYMM8_SIGNED, QSYMM8, QASYMM16, QSYMM16});
    std::ranges::copy(others, std::back_inserter(types));
    return types;
}

Parameter real_input(const char* name, int slot, const ITensorInfo* info, std::initializer_list<DataType> others) {
    return with_valid_codes(typed_input(name, slot, info, real_or_quantized(others)));
}

Parameter real_output(const char* name, int slot, const ITensorInfo* output, const TensorShape& shape,
                      const ITensorInfo& like) {
    TensorInfo model(TensorShape(), 1, like.data_type(), like.data_layout());
    if (is_data_type_quantized(like.data_type())) {
        model.set_quantization_info(
            (output != nullptr && !output->quantization_info().empty() ? *output : like).quantization_info());
    }
    return with_valid_codes({name, slot, resolve_output(output, shape, model, name)});
}

Prepared make_real_job(const std::vector<LayerOperand>& operands, const BuildOnReals& build, JobTraits traits) {
    std::vector<Parameter> parameters;
    std::vector<std::optional<MapStep>> steps;
    GraphWork work;
    for (const LayerOperand& operand : operands) {
        steps.push_back(real_step(operand.info(), parameters.empty()));
        parameters.push_back(operand.parameter);
        work.arrangements.push_back(operand.arrangement);
    }
    work.builds.emplace_back([build, steps](TensorGraph& graph, TensorGraph::Values given) {
        const auto converted = [&](const std::optional<MapStep>& step, TensorNode* value) {
            return step ? step->add_to(graph, {value}) : value;
        };
        std::array<TensorNode*, most_graph_inputs> floats{};
        for (std::size_t k = 0; k < given.size(); ++k) {
            floats[k] = converted(steps[k + 1], given[k]);
        }
        converted(steps[0], build(graph, std::span(floats).first(given.size())));
    });
    return make_graph_job(std::move(parameters), std::move(traits), std::move(work));
}

RealReader::RealReader(const ITensorInfo& info) : step_(real_step(info, false)) {}

TensorArray RealReader::operator()(const TensorArray& array, Arena& arena, bool copies) const {
    if (!step_ && !copies) {
        return array;
    }
    TensorArray floats{nullptr, 4, 4, engine_rank, array.extents};
    floats.first = arena.take(lay_out(floats, floats.extents));
    if (arena.is_full() || array.empty()) {
        return floats;
    }
    if (step_) {
        map_box<engine_rank, 4>({step_->loop, &step_->settings, library_block_copy},
                                {{&floats, 1}, {&array, 1}, floats.box()});
    } else {
        copy_box(library_copy_engine(), floats, array, floats.box(), false);
    }
    return floats;
}

Prepared make_list_job(std::vector<Parameter> parameters, const ListWork& work) {
    Prepared job =
        make_job(std::move(parameters), {.parallelisable = false, .window = Window()}, [work](const JobRun& run) {
            refuse_unless(with_scratch(nullptr, [&](Arena& arena) {
                work(run, arena);
                return Status();
            }));
        });
    job->measure = [work](const JobRun& run) {
        return static_cast<std::size_t>(bytes_taken_by([&](Arena& arena) { work(run, arena); }));
    };
    return job;
}

} // namespace weft::detail
