#pragma once

#include <weft/engine/assign.hpp>
#include <weft/ops/reduce/accumulators.hpp>

// Runs expressions into accumulators.
namespace weft::detail::inline WEFT_ISA {

template <class A>
concept Reducible = Expression<A> && facts<A>.rank > 0 && (Number<ElementOf<A>> || Half<ElementOf<A>>);

/// Bytes of A's rank, which select where they are not 0.
template <class Selection, class A>
concept MaskFor = Expression<Selection> && ElementsAre<Selection, std::uint8_t> && SameRank<A, Selection>;

template <class T, class Choice>
concept ChoiceOrResource = Resource<T> || std::same_as<std::remove_cvref_t<T>, Choice>;

/// Takes a Choice, an Executor and a Scratch, in any order.
template <class Choice>
struct ChoiceAndPlacement {
    template <class... Options>
    explicit ChoiceAndPlacement(Choice otherwise, Options&... options) : choice(otherwise) {
        (take(options), ...);
    }

    void take(Choice chosen) { choice = chosen; }
    template <Resource Option>
    void take(Option& option) {
        placement.take(option);
    }

    Choice choice;
    Placement placement;
};

template <class T>
concept IndexElement = OneOf<T, std::int32_t, std::uint32_t, std::int64_t>;

/// Requires a list that can be written, and that overlaps nothing which a graph reads, unless that `may_be_list`.
template <std::size_t Rank>
Status check_list(const Graph<Rank>& graph, const Argument<Rank>& list, bool may_be_list = false) {
    const std::span<const Argument<Rank>> outputs(&list, 1);
    Box<Rank> all;
    Status status = check_outputs(outputs, {}, all);
    for (const auto* memory = graph.last_memory; memory != nullptr && status; memory = memory->previous) {
        if (const Status apart = check_apart(outputs, memory->value->array, may_be_list); !apart) {
            status = about(input_name(memory->borrowed_as, memory->place), {}, apart);
        }
    }
    return status;
}

/// What the elements of A are taken as: 16-bit floats as `float`.
template <class A>
using NumberOf = std::conditional_t<Half<ElementOf<A>>, float, ElementOf<A>>;

/// How a call goes through the runs of its operands.
template <std::size_t Rank>
struct RunPass {
    /// Takes what it needs for an operand of that shape, and gives the number of parts.
    FunctionRef<std::size_t(Graph<Rank>&, const Array<Rank>&)> start;
    RunConsumer<Rank> consume;
    FunctionRef<void()> finish;
    std::size_t whole_axes = 0;
};

/// Any second operand has the first's shape, or broadcasts to it.
template <std::size_t Rank, class... Operands>
Status consume_runs(const char* name, const Placement& placement, const RunPass<Rank>& pass,
                    const Operands&... operands) {
    const auto build = [&](Graph<Rank>& graph) {
        const std::array values{lower(graph, operands)...};
        const Array<Rank>& first = values[0]->array;
        graph.check_fit(*values.back(), first, true, "the first operand's ");
        const RunStage<Rank> stage({&copy_engine_for<Rank, sizeof(ElementOf<Operands>)>()...},
                                   graph.is_sound() ? pass.start(graph, first) : 1, pass.whole_axes, pass.consume);
        graph.add(stage, values, first.extents, 0);
    };
    return run_graph<Rank>(name, {}, placement, build, pass.finish);
}

template <std::size_t Rank>
std::size_t parts_for(const Array<Rank>& operand) {
    return static_cast<std::size_t>(std::clamp<Index>(operand.dense_size() / bytes_worth_a_thread, 1, 16));
}

/// An Accumulator takes each part, and their totals are joined in order. The parts depend on the shape alone, so
/// threads change no bit.
template <class Accumulator, class Join, class... Operands>
auto reduce_all(const char* name, Join join, const Placement& placement, const Operands&... operands) {
    constexpr std::size_t rank = rank_for<Operands...>;
    struct alignas(64) Part : Accumulator {};
    std::span<Part> parts;
    Reduced<decltype(Accumulator().total())> result;
    const auto start = [&](Graph<rank>& graph, const Array<rank>& operand) {
        parts = graph.arena.template make<Part>(parts_for(operand));
        return parts.size();
    };
    const auto consume = [&](const Runs& runs, const Box<rank>& /*box*/, std::size_t part) { parts[part].add(runs); };
    const auto finish = [&] {
        result.value = parts[0].total();
        for (Part& part : parts.subspan(1)) {
            result.value = join(result.value, part.total());
        }
    };
    result.status = consume_runs<rank>(name, placement, {start, consume, finish}, operands...);
    return result;
}

} // namespace weft::detail::inline WEFT_ISA
