#pragma once

#include <weft/engine/graph/schedule.hpp>
#include <weft/engine/graph/worker.hpp>

// Runs a graph: plans it, takes its scratch, and gives the parts of each phase to workers.
namespace weft::detail {

/// Runs the phases in order. `memory` has the size that planning asked for.
template <std::size_t Rank>
Status run_phases(Schedule<Rank>& schedule, std::span<const Array<Rank>> outputs, const Placement& placement,
                  std::span<Band<Rank>> bands, std::span<Array<Rank>> inputs, std::byte* memory) {
    const std::span<Holding<Rank>> values = schedule.values;
    for (std::size_t turn = schedule.phases.size(); turn-- > 0;) {
        const Phase<Rank>& phase = schedule.phases[turn];
        Holding<Rank>& root = phase.root();
        for (const Holding<Rank>* const value : phase.members) {
            std::transform(value->node->inputs.begin(), value->node->inputs.end(), inputs.begin(),
                           [&](const Node<Rank>* input) { return values[input->number].array; });
            if (const Fault fault = value->stage().check(inputs)) {
                return failure(fault);
            }
        }
        if (turn > 0 && !root.place) {
            root.array.first = memory + root.offset - offset_at(root.total.start, root.array.strides);
        }
        placement.run(phase.workers, [&](std::size_t number) {
            const Worker<Rank> worker{phase,
                                      values,
                                      bands.subspan(bands.empty() ? 0 : number * (values.size() + 1)),
                                      inputs.subspan(number * (schedule.most_inputs + 1)),
                                      turn > 0 ? std::span<const Array<Rank>>(&root.array, 1) : outputs,
                                      memory + schedule.workers_offset + static_cast<Index>(number) * phase.bytes};
            for (std::size_t part = number; part < phase.parts; part += phase.workers) {
                worker.run(part);
            }
        });
    }
    return {};
}

/// Writes the box that the schedule's totals were found for, unless the arena turns out too small.
template <std::size_t Rank>
Status run_schedule(Schedule<Rank>& schedule, Arena& arena, std::span<const Array<Rank>> outputs,
                    const Placement& placement) {
    if (!outputs.empty()) {
        schedule.values.back().array = outputs[0];
    }
    const Index bytes = schedule.plan(placement.threads);
    std::size_t workers = 1;
    bool has_bands = false;
    for (const Phase<Rank>& phase : schedule.phases) {
        workers = std::max(workers, phase.workers);
        has_bands = has_bands || phase.members.size() > 1;
    }
    // Workers write these all the time, so an unused one keeps theirs on different cache lines.
    const std::span bands = arena.make<Band<Rank>>(has_bands ? workers * (schedule.values.size() + 1) - 1 : 0);
    const std::span inputs = arena.make<Array<Rank>>(workers * (schedule.most_inputs + 1) - 1);
    if (placement.measured != nullptr && !arena.is_full()) {
        *placement.measured = static_cast<std::size_t>(saturating_sum(arena.wanted() + 64, bytes));
        return {};
    }
    std::byte* const memory = arena.is_full() ? nullptr : arena.take(bytes);
    return arena.is_full() ? Status() : run_phases(schedule, outputs, placement, bands, inputs, memory);
}

/// An input may be the output if only element-wise stages, reductions and stages of whole lines lie between them. The
/// last two then run first, and each band of the rest is read before it is written.
template <std::size_t Rank>
bool arrange_in_place(Schedule<Rank>& schedule, std::size_t input) {
    const std::span<Holding<Rank>> values = schedule.values;
    const Box<Rank>& written = values.back().total;
    bool is_safe = (values[input].total | written) == written;
    for (std::size_t number = 0; number < values.size(); ++number) {
        Holding<Rank>& value = values[number];
        value.reads_output = number == input;
        for (const Node<Rank>* const read : value.node->inputs) {
            value.reads_output |= values[read->number].reads_output;
        }
        if (value.reads_output && number != input && !value.stage().traits.is_elementwise) {
            const StageTraits& traits = value.stage().traits;
            is_safe =
                is_safe && (traits.line_axes != 0 || (traits.folded_axis != no_axis && number + 1 < values.size()));
            value.is_whole = true;
        }
    }
    return is_safe;
}

/// Builds a graph, whose last value has the outputs' shape, checks it, and writes the outputs. With no outputs it runs
/// all of that value's stage. Then it calls finish(), while the graph's memory is still there.
template <std::size_t Rank>
Status run_graph(const char* name, std::span<const Argument<Rank>> outputs, const Placement& placement,
                 FunctionRef<void(Graph<Rank>&)> build, FunctionRef<void()> finish) {
    Box<Rank> box;
    if (const Status status = outputs.empty() ? Status() : check_outputs(outputs, placement, box); !status) {
        return from_call(name, status);
    }
    const auto attempt = [&](Arena& arena) {
        Graph<Rank> graph(arena);
        graph.has_fixed_scratch = placement.scratch != nullptr || placement.measured != nullptr;
        build(graph);
        graph.join_stages();
        Schedule<Rank> schedule(graph, arena);
        const std::span arrays = arena.make<Array<Rank>>(outputs.size());
        if (!graph.is_sound()) {
            return graph.status;
        }
        box = outputs.empty() ? graph.last->array.box() : box;
        if (placement.measured != nullptr) {
            *placement.measured = static_cast<std::size_t>(arena.wanted());
        }
        if (box.empty()) {
            return Status();
        }
        schedule.find_totals(box);
        for (const auto* memory = graph.last_memory; memory != nullptr; memory = memory->previous) {
            const Array<Rank>& array = memory->value->array;
            if (Status apart = check_apart(outputs, array, false); !apart) {
                const bool may_be_output =
                    memory->borrowed_as == nullptr && arrange_in_place(schedule, memory->value->number);
                if (apart = check_apart(outputs, array, may_be_output); !apart) {
                    return about(input_name(memory->borrowed_as, memory->place), {}, apart);
                }
            }
        }
        std::transform(outputs.begin(), outputs.end(), arrays.begin(), [](const auto& output) { return output.array; });
        Status status = run_schedule<Rank>(schedule, arena, arrays, placement);
        if (status && !arena.is_full() && placement.measured == nullptr) {
            finish();
        }
        return status;
    };
    return from_call(name, with_scratch(placement.scratch, attempt));
}

#ifdef WEFT_LINKED
extern template Status run_schedule(Schedule<engine_rank>&, Arena&, std::span<const Array<engine_rank>>,
                                    const Placement&);
extern template Status run_graph(const char*, std::span<const Argument<engine_rank>>, const Placement&,
                                 FunctionRef<void(Graph<engine_rank>&)>, FunctionRef<void()>);
#endif

} // namespace weft::detail
