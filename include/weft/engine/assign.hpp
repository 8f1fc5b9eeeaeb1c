#pragma once

#include <weft/core/reduced.hpp>
#include <weft/engine/copy/stage.hpp>
#include <weft/engine/expression/lowering.hpp>
#include <weft/engine/expression/operands.hpp>
#include <weft/engine/graph/driver.hpp>
#include <weft/engine/graph/one_stage.hpp>
#include <weft/engine/map/small_job.hpp>

#include <tuple>

namespace weft::detail::inline WEFT_ISA {

/// Finds the first fault of a tree's operations.
struct FaultFinder {
    Fault fault;

    void leaf(const auto& /*node*/) {}
    template <class Operation>
    [[gnu::always_inline]] void operation(const Operation& one) {
        fault = fault ? fault : fault_of(one);
    }
};

/// Lists a tree's leaves from the left, and its tables from `tables` on.
template <std::size_t Rank>
struct ArgumentLister {
    Argument<Rank>* next;
    Argument<Rank>* tables;

    template <class Leaf>
    void leaf(const Leaf& node) {
        *next++ = argument_of<Rank>(node);
    }
    template <class Operation>
    void operation(const Operation& one) {
        if constexpr (requires { one.table; }) {
            *tables++ = borrowed_table<Rank>(one.table);
        }
    }
};

/// Stands for the results of one call, when `ComputedIn` asks what feeds a stage.
template <class... Trees>
struct Together {};
template <class Part, class... Trees>
inline constexpr bool feeds_stage<Part, Together<Trees...>> = (feeds_stage<Part, Trees> || ...);

template <std::size_t Rank, class Compiled, class... Trees>
[[gnu::noinline]] Status map_memory(const Compiled& program, std::span<const Argument<Rank>> outputs,
                                    const Placement& placement, const Trees&... trees) {
    constexpr NodeFacts all = joined_facts({facts<Trees>...});
    std::array<Argument<Rank>, Compiled::count + all.tables> arguments;
    std::array<Array<Rank>, Compiled::count> arrays;
    ArgumentLister<Rank> lister{std::copy(outputs.begin(), outputs.end(), arguments.data()),
                                arguments.data() + Compiled::count};
    (visit_tree<void>(trees, lister), ...);
    const MapStage<Rank, map_capacity<Compiled::count>> stage(call_of<Compiled, all.has_positions>(&program));
    return run_one_stage<Rank>(stage, arguments, outputs.size(), arrays, placement);
}

/// Writes an output from each tree, in one loop.
template <std::size_t Rank, class... Trees>
Status map_trees(std::span<const Argument<Rank>> outputs, const Placement& placement, const Trees&... trees) {
    constexpr NodeFacts all = joined_facts({facts<Trees>...});
    using Context = std::conditional_t<all.has_stages, Together<Trees...>, void>;
    using Compiled = Program<decltype(arithmetic_of<Context>(trees))...>;
    const Compiled program{{{arithmetic_of<Context>(trees)}...}};
    if constexpr (all.has_stages) {
        const auto build = [&](Graph<Rank>& graph) {
            std::array<Node<Rank>*, Compiled::count - Compiled::outputs> inputs;
            MapInputs<Rank> visitor{graph, inputs.data()};
            (visit_tree<Context>(trees, visitor), ...);
            [[maybe_unused]] Node<Rank>* const value =
                add_map<Rank, map_capacity<Compiled::count>>(graph, call_of<Compiled, all.has_positions>(&program),
                                                             inputs, outputs[0].array.element_size, &outputs[0].array);
            if constexpr (sizeof...(Trees) == 1) {
                with_joined(graph, trees..., value, &outputs[0].array);
            }
        };
        return run_graph<Rank>("assign", outputs, placement, build, [] {});
    } else {
        FaultFinder finder;
        (visit_tree<void>(trees, finder), ...);
        return finder.fault ? failure("assign: ", finder.fault) : map_memory(program, outputs, placement, trees...);
    }
}

/// Has the tree's last stage write the outputs, or else a copy after it: to broadcast, to take a window of a stage
/// that must write more than that, to spread out its rows, or to work in place.
template <std::size_t Rank, class Tree>
Status write_stages(std::span<const Argument<Rank>> outputs, const Placement& placement, const Tree& tree) {
    const auto build = [&](Graph<Rank>& graph) {
        Node<Rank>* const value = lower(graph, tree);
        const Array<Rank>& output = outputs[0].array;
        graph.check_fit(*value, output, outputs.size() == 1, "the output's ");
        const StageTraits traits = value->stage == nullptr ? StageTraits() : value->stage->traits;
        const bool may_be_in_place = traits.folded_axis != no_axis && value->inputs[0]->array.extents == output.extents;
        if (value->stage == nullptr || value->array.extents != output.extents || may_be_in_place ||
            (traits.is_ordered && !placement.window.empty()) || !can_write(traits, output, placement.box_in(output))) {
            graph.add(CopyStage<Rank>(copy_engine_for<Rank, sizeof(typename Tree::value_type)>()), {&value, 1},
                      output.extents, output.element_size);
        }
    };
    return run_graph<Rank>("assign", outputs, placement, build, [] {});
}

template <class T, std::size_t OwnRank, class Source>
[[gnu::noinline]] Status assign_value(const View<T, OwnRank>& output, const Source& value, const Placement& placement) {
    constexpr std::size_t rank = rank_for<View<T, OwnRank>, Source>;
    std::array<Argument<rank>, 2> arguments{argument_of<rank>(output)};
    const std::span<const Argument<rank>> outputs(arguments.data(), 1);
    if constexpr (is_view<Source>) {
        arguments[1] = argument_of<rank>(value);
        std::array<Array<rank>, 2> arrays;
        return run_one_stage<rank>(CopyStage<rank>(copy_engine_for<rank, sizeof(T)>()), arguments, 1, arrays,
                                   placement);
    } else if constexpr (facts<Source>.kind == NodeKind::staged) {
        return write_stages(outputs, placement, value);
    } else {
        return map_trees(outputs, placement, adapt<T>(value));
    }
}

/// Runs the commonest small job, where planning would cost more than the work, and says whether this was one.
template <class T, std::size_t Rank, class Tree>
[[gnu::always_inline]] inline bool assign_small(const View<T, Rank>& output, const Tree& tree) {
    using Compiled = Program<decltype(arithmetic_of<void>(tree))>;
    FaultFinder finder;
    visit_tree<void>(tree, finder);
    SmallJob<T, Rank, Compiled::count> job(output);
    visit_tree<void>(tree, job);
    if (finder.fault || job.count < Compiled::row_loop().lanes) {
        return false;
    }
    const Compiled program{{{arithmetic_of<void>(tree)}}};
    if constexpr (sizeof(Tree) <= facts<Tree>.leaves * sizeof(output) && Compiled::count <= 4) {
        program.run_dense(job.first, job.count);
    } else {
        // A longer loop is not worth compiling twice.
        const auto cursors = generate<Compiled::count>([&](std::size_t k) { return Cursor{job.first[k], 0}; });
        Compiled::run_rows(&program, cursors.data(), job.count, 1, false);
    }
    return true;
}

/// A stage of one operand that has a short path of its own.
template <class Tree, class Output>
concept HasSmallJob =
    requires(const Tree& tree, const Output& output) { tree.operation.run_if_small(output, item<0>(tree.operands)); };

template <class Output>
concept WritableView = is_view<Output> && !std::is_const_v<std::remove_pointer_t<decltype(Output().data())>>;

/// `assign` converts nothing but constants.
template <class Source, class Output>
inline constexpr bool has_element_of = [] {
    static_assert(std::same_as<ElementOf<Source>, ElementOf<Output>> || CanAdapt<Source, ElementOf<Output>>,
                  "assign converts nothing: write weft::cast<T>(value) with the output's type T, such as "
                  "weft::cast<std::uint8_t, weft::Rounding::nearest_even>(value) for floats into bytes");
    return true;
}();

template <class Source, class Output>
concept AssignableTo = WritableView<Output> && Operand<Source> && !is_batch<Source> && SameRank<Output, Source> &&
                       has_element_of<Source, Output>;

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// Evaluates `value`, an expression or a constant of the output's rank and element type, into `output` in one pass.
/// An extent of 1 broadcasts. An input may be the very same view as the output, if only element-wise operations,
/// reductions, softmax, normalisations and complex transforms read it; any other overlap with it is refused. On failure
/// nothing is written.
///
/// The options, in any order, are a Window with steps of 1, to write only that part of the output (and all of any axis
/// beyond the window's); an Executor, whose threads share the work if there is enough of it; and a Scratch.
template <class T, std::size_t Rank, detail::AssignableTo<View<T, Rank>> Source, detail::Placing... Options>
[[nodiscard]] Status assign(const View<T, Rank>& output, const Source& value, Options&&... options) {
    constexpr detail::NodeFacts facts = detail::facts<Source>;
    if constexpr (sizeof...(Options) == 0 && !detail::is_view<Source> && !facts.has_stages && !facts.has_positions &&
                  facts.tables == 0) {
        if (detail::assign_small(output, detail::adapt<T>(value))) {
            return {};
        }
    } else if constexpr (sizeof...(Options) == 0 && detail::HasSmallJob<Source, View<T, Rank>>) {
        if (value.operation.run_if_small(output, detail::item<0>(value.operands))) {
            return {};
        }
    }
    return detail::assign_value(output, value, detail::placement_of(options...));
}

/// Writes several outputs of one shape in the same pass: `assign(std::tie(a, b), std::tuple(x, y))`.
template <class... Outputs, class... Sources, detail::Placing... Options>
    requires(detail::AssignableTo<std::remove_cvref_t<Sources>, std::remove_cvref_t<Outputs>> && ...) &&
            SameRank<std::remove_cvref_t<Outputs>...>
[[nodiscard]] Status assign(const std::tuple<Outputs...>& outputs, const std::tuple<Sources...>& values,
                            Options&&... options) {
    constexpr std::size_t rank = detail::rank_for<std::remove_cvref_t<Outputs>..., std::remove_cvref_t<Sources>...>;
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
        const std::array arguments{detail::argument_of<rank>(std::get<I>(outputs))...};
        return detail::map_trees<rank>(
            arguments, detail::placement_of(options...),
            detail::adapt<detail::ElementOf<std::remove_cvref_t<Outputs>>>(std::get<I>(values))...);
    }(std::index_sequence_for<Outputs...>{});
}

/// The bytes of Scratch with which `assign` of the same arguments allocates nothing. It writes nothing, and holds for
/// any memory of the same shapes and strides, in which the same views are equal.
template <class Output, class Source, detail::Placing... Options>
Reduced<std::size_t> scratch_size(const Output& output, const Source& value, Options&&... options) {
    Reduced<std::size_t> size;
    size.status = assign(output, value, options..., ScratchSize{size.value});
    return size;
}

} // namespace weft::inline WEFT_ISA
