#include "../facade/byte_lookup.hpp"
#include "layout_job.hpp"

#include <weft/core/mapping/joining.hpp>
#include <weft/kernels/layout/join.hpp>

namespace weft {
namespace detail {
extern const PerIsa<MapTable> requantization_table;
} // namespace detail

using namespace detail;

namespace {

using Joining = Concatenation<engine_rank, std::vector<TensorExtents>>;

/// Leaves the first place for the output. All inputs have one element.
std::vector<Parameter> check_inputs(const ListOf<ITensorInfo>& inputs, std::size_t least) {
    if (inputs.size() < least) {
        refuse("inputs has ", inputs.size(), " tensors; wanted at least ", least);
    }
    std::vector<Parameter> parameters{{"output", ACL_DST, {}}};
    for (int number = 0; const ITensorInfo* const input : inputs) {
        const std::string name = concatenate_text("inputs[", number, "]");
        check_input(name.c_str(), input);
        check_element(name.c_str(), *input, inputs[0]->data_type(), inputs[0]->num_channels());
        parameters.push_back({name, ACL_SRC_VEC + number++, *input});
    }
    return parameters;
}

Joining joining_of(const ListOf<ITensorInfo>& inputs, std::size_t axis, bool stacks) {
    std::vector<TensorExtents> shapes;
    std::ranges::transform(inputs, std::back_inserter(shapes),
                           [](const ITensorInfo* input) { return shape_of(*input); });
    return {std::move(shapes), axis, stacks};
}

std::size_t highest_rank(const ListOf<ITensorInfo>& inputs) {
    std::size_t rank = 0;
    for (const ITensorInfo* const input : inputs) {
        rank = std::max(rank, input->tensor_shape().rank());
    }
    return rank;
}

void check_same_quantization(const Parameter& input, const ITensorInfo& output) {
    check_alike(
        input.name.c_str(), input.info,
        TensorInfo(input.info.tensor_shape(), output.num_channels(), output.data_type(), output.quantization_info()));
}

/// Writes an input in its place, through the table in `settings`.
void requantize(const TensorRun& run, const LayoutPiece& piece, const MapSettings& settings) {
    TensorArray input = run.inputs[piece.source];
    TensorBox place{piece.to, piece.to};
    std::ranges::transform(piece.to, input.extents, place.end.begin(), std::plus());
    if (const TensorBox box = place & run.box; !box.empty()) {
        input.first -= offset_at(piece.to, input.strides);
        input.extents = run.outputs[0].extents;
        look_up_bytes({run.outputs, {&input, 1}, box}, settings);
    }
}

} // namespace

Prepared ConcatenateKernel::prepare(const ListOf<ITensorInfo>& inputs, const ITensorInfo* output, AnyAxis axis) {
    std::vector<Parameter> parameters = check_inputs(inputs, 2);
    const std::size_t along = check_axis(axis.number, axis.number < 0 ? highest_rank(inputs) : MAX_DIMS);
    const Joining joining = joining_of(inputs, along, false);
    TensorInfo like(*inputs[0]);
    if (output != nullptr && !output->quantization_info().empty()) {
        like.set_quantization_info(output->quantization_info());
    }
    parameters[0] = output_for(output, joining.extents, joining.fault, like, highest_rank(inputs));

    const std::span entries = requantization_table.active().entries;
    const auto entry = std::ranges::find(entries, ElementType(like.data_type(), like.num_channels()),
                                         [](const MapEntry& one) { return one.types[0]; });
    std::vector<std::optional<MapSettings>> changes(inputs.size());
    for (std::size_t k = 0; k < inputs.size(); ++k) {
        const Parameter& input = parameters[1 + k];
        if (entry == entries.end()) {
            check_same_quantization(input, like);
        } else if (input.info.quantization_info() != like.quantization_info()) {
            MapSettings& change = changes[k].emplace();
            change.quantization = {check_quantization("output", like),
                                   check_quantization(input.name.c_str(), input.info)};
            change.bytes = results_from(std::uint8_t{0}, entry->loop, change);
        }
    }
    const bool requantizes = std::ranges::any_of(changes, [](const auto& change) { return change.has_value(); });
    const auto describe = [joining, changes](TensorMover& mover) {
        joining.for_each_piece([&](const LayoutPiece& piece) {
            const std::optional<MapSettings>& change = changes[piece.source];
            change ? requantize(mover.run, piece, *change) : mover.move(piece);
        });
    };
    return make_layout_job({.parameters = std::move(parameters), .describe = describe, .needs_tensors = requantizes});
}

Prepared StackKernel::prepare(const ListOf<ITensorInfo>& inputs, int axis, const ITensorInfo* output) {
    std::vector<Parameter> parameters = check_inputs(inputs, 1);
    if (inputs[0]->dimension(MAX_DIMS - 1) != 1) {
        refuse("inputs[0] has shape ", inputs[0]->tensor_shape(), "; wanted at most 5 axes, to leave room for another");
    }
    const std::size_t rank = std::min(highest_rank(inputs) + 1, MAX_DIMS);
    const Joining joining = joining_of(inputs, check_axis(axis, rank), true);
    parameters[0] = output_for(output, joining.extents, joining.fault, *inputs[0], rank);
    std::ranges::for_each(parameters, [&](const Parameter& one) { check_same_quantization(one, *inputs[0]); });
    return make_layout_job({std::move(parameters), [joining](TensorMover& mover) { mover.move_all(joining); }});
}

} // namespace weft
