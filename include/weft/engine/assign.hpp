#pragma once

#include <weft/engine/constant_checks.hpp>
#include <weft/engine/copy.hpp>
#include <weft/engine/map.hpp>
#include <weft/engine/map/row_loop.hpp>
#include <weft/engine/operands.hpp>
#include <weft/engine/produced.hpp>
#include <weft/engine/small_job.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class T, std::size_t Rank, class Where>
[[gnu::noinline]] Status copy_view(const View<T, Rank>& output, const View<const T, Rank>& input, const Where& where) {
    constexpr Index least = least_lane<T>;
    const std::array arguments{Argument<Rank>(output), Argument<Rank>(input)};
    return check_and_run(arguments, 1, where, [&](const Loops<engine_rank<Rank>, 2>& loops, bool streaming) {
        if (arguments[destination].first != arguments[source].first) {
            CopyPlan<engine_rank<Rank>> plan;
            plan_copy<least, least>(plan, loops, sizeof(T), streaming);
            run_copy<least, least>(plan, arguments[destination].first, arguments[source].first);
        }
    });
}

/// Has a producer write straight into the output, or into each of several.
template <class Producer, class Where, class... Outputs>
[[gnu::noinline]] Status produce_views(const Produced<Producer>& value, const Where& where, const Outputs&... outputs) {
    constexpr std::size_t rank = Producer::rank;
    constexpr std::size_t count = sizeof...(Outputs);
    const std::array arguments{Argument<rank>(outputs)..., argument_of(value, filled<rank>(1))};
    Status status;
    value.producer.check(status, outputs...);
    if (status && !arguments[0].fault) {
        check_input(status, check_shape(arguments[count].region(), arguments[0].region(), false), "input 0");
    }
    const auto write = [&](const BasicWindow<rank>& box, bool streaming) {
        const auto targets = generate<count>([&](std::size_t k) { return target_in(arguments[k], box, streaming); });
        if constexpr (count == 1) {
            value.producer.write(targets[0]);
        } else {
            value.producer.write(targets);
        }
    };
    return status ? check_and_run_boxes(arguments, count, where, write) : status;
}

template <std::size_t Rank, std::size_t Count, class Where>
[[gnu::noinline]] Status map_arguments(const std::array<Argument<Rank>, Count>& arguments, const MapCall<Count>& call,
                                       const Where& where) {
    auto sizes = generate<Count>([&](std::size_t k) { return arguments[k].element_size; });
    auto first = generate<Count>([&](std::size_t k) { return arguments[k].first; });
    return check_and_run(arguments, call.loop.outputs, where, [&](const auto& loops, bool streaming) {
        run_map(plan_map(loops, sizes, call.loop, streaming), call, first);
    });
}

/// `leaves` are the outputs, then the leaves of the results from left to right.
template <class Compiled, class Where, class Output, class... Leaves>
[[gnu::noinline]] Status map_any_leaves(const Compiled& program, const Where& where, const Output& output,
                                        const Leaves&... leaves) {
    constexpr std::array<BlockCopy, Compiled::count> copies{stager_of<Output>, stager_of<Leaves>...};
    constexpr std::size_t rank = Output::rank;
    const std::array arguments{Argument<rank>(output), argument_of(leaves, output.extents())...};
    const MapCall<Compiled::count> call{Compiled::row_loop(), &program, copies};
    if constexpr ((facts<Leaves>.has_produced || ...)) {
        const std::array producers{ProducerRef<rank>{}, producer_of<rank>(leaves)...};
        const TiledMap map(arguments, producers, call);
        return check_and_run_boxes(arguments, Compiled::outputs, where,
                                   [&](const auto& box, bool streaming) { map.run(box, streaming); });
    } else {
        return map_arguments(arguments, call, where);
    }
}

template <class Compiled, class Where, class... Leaves>
[[gnu::always_inline]] inline Status map_leaves(const Compiled& program, const Where& where, const Leaves&... leaves) {
    if constexpr (std::same_as<Where, OnCaller> && Compiled::outputs == 1 && (is_view<Leaves> && ...)) {
        if (const Index count = small_dense_count(leaves...); count >= Compiled::row_loop().lanes) {
            program.run_dense({address_of(leaves)...}, count);
            return {};
        }
    }
    return map_any_leaves(program, where, leaves...);
}

/// Takes a tuple of views and a tuple of as many trees.
template <class Outputs, class Results, class Where>
[[gnu::always_inline]] inline Status map_views(const Outputs& outputs, const Results& results, const Where& where) {
    Status status;
    const auto check = [&](const auto& result) {
        std::apply([&](const auto&... each) { check_constants(status, result, each...); }, outputs);
    };
    std::apply([&](const auto&... each) { (check(each), ...); }, results);
    if (!status) {
        return status;
    }
    auto program = std::apply([](const auto&... each) { return Program(without_memory(each)...); }, results);
    return std::apply([&](const auto&... leaves) { return map_leaves(program, where, leaves...); },
                      std::tuple_cat(leaves_of(outputs), leaves_of(results)));
}

template <class Output>
concept WritableView = is_view<Output> && !std::is_const_v<std::remove_pointer_t<decltype(Output().data())>>;

/// `assign` converts nothing but constants.
template <class Source, class Output>
concept HasElementOf = std::same_as<ElementOf<Source>, ElementOf<Output>> ||
                       (firmness<Source> < 2 && CanBecome<ElementOf<Output>, Source>);

template <class Source, class Output>
concept AssignableTo = WritableView<Output> && Operand<Source> && !is_batch<Source> && SameRank<Output, Source> &&
                       HasElementOf<Source, Output>;

/// Where to run: nothing for all of the output on the caller's thread, a window, or an executor.
inline OnCaller placement() { return {}; }

template <std::size_t WindowRank>
InWindow<WindowRank> placement(const BasicWindow<WindowRank>& window) {
    return {window};
}

template <Executor Threads>
OnExecutor<Threads> placement(Threads& executor) {
    return {executor};
}

template <class... Where>
concept WindowOrExecutor = requires(Where&... where) { placement(where...); };

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// Evaluates `value`, an expression or a constant of the output's rank and element type, into `output` in one pass.
/// An input's extent of 1 broadcasts. An input may be the very same view as the output; any other overlap with it is
/// refused. On failure nothing is written.
///
/// An optional last argument is either a Window with steps of 1, to write only that part of the output (and all of any
/// axis beyond the window's), or an Executor, whose threads share the work if there is enough of it.
template <class T, std::size_t Rank, detail::AssignableTo<View<T, Rank>> Source, class... Where>
    requires detail::WindowOrExecutor<Where...>
[[nodiscard, gnu::flatten]] Status assign(const View<T, Rank>& output, const Source& value, Where&&... where) {
    if constexpr (detail::is_view<Source>) {
        return detail::copy_view(output, View<const T, Rank>(value), detail::placement(where...));
    } else if constexpr (detail::facts<Source>.kind == detail::NodeKind::produced) {
        return detail::produce_views(value, detail::placement(where...), output);
    } else if constexpr (detail::firmness<Source> < 2) {
        return detail::map_views(std::tie(output), std::tuple(detail::adapt<T>(value)), detail::placement(where...));
    } else {
        return detail::map_views(std::tie(output), std::tie(value), detail::placement(where...));
    }
}

/// Writes several outputs of one shape in the same pass: `assign(std::tie(a, b), std::tuple(x, y))`.
template <class... Outputs, class... Sources, class... Where>
    requires(detail::AssignableTo<std::remove_cvref_t<Sources>, std::remove_cvref_t<Outputs>> && ...) &&
            SameRank<std::remove_cvref_t<Outputs>...> && detail::WindowOrExecutor<Where...>
[[nodiscard, gnu::flatten]] Status assign(const std::tuple<Outputs...>& outputs, const std::tuple<Sources...>& values,
                                          Where&&... where) {
    const auto adapted = [](const auto&... each) {
        return std::tuple(detail::adapt<detail::ElementOf<std::remove_cvref_t<Outputs>>>(each)...);
    };
    return detail::map_views(outputs, std::apply(adapted, values), detail::placement(where...));
}

} // namespace weft::inline WEFT_ISA
