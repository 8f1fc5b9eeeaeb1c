#pragma once

#include <weft/engine/assignment.hpp>
#include <weft/engine/copy.hpp>
#include <weft/engine/map.hpp>
#include <weft/engine/map/row_loop.hpp>
#include <weft/engine/operands.hpp>

namespace weft::detail::inline WEFT_ISA {

template <std::size_t Rank, class T>
Argument<Rank> argument_of(const View<T, Rank>& view) {
    return Argument<Rank>(view);
}

template <std::size_t Rank, std::size_t Axis, class T, std::size_t Count>
Argument<Rank> argument_of(const Along<Axis, T, Count>& constants) {
    Extents<Rank> extents;
    extents.fill(1);
    extents[Axis] = Count;
    return Argument<Rank>(View<const T, Rank>(constants.values.data(), extents));
}

template <class Node>
Status check_constants(const Node& tree) {
    Status status;
    for_each_terminal(tree, [&]<class Terminal>(const Terminal& terminal) {
        using T = typename Terminal::value_type;
        if constexpr (std::integral<T> && requires { terminal.misfit; }) {
            if (terminal.misfit.happened) {
                status = failure("assign: a constant is ", terminal.misfit.negative ? "-" : "",
                                 terminal.misfit.magnitude, "; wanted one that fits its operands' type, from ",
                                 +std::numeric_limits<T>::min(), " to ", +std::numeric_limits<T>::max());
            }
        }
    });
    return status;
}

template <class T, std::size_t Rank, class Where>
Status copy_view(const View<T, Rank>& output, const View<const T, Rank>& input, const Where& where) {
    // Folding runs multiplies the element's size, so no lane is smaller than its lowest set bit.
    constexpr Index least = std::has_single_bit(sizeof(T)) ? Index{sizeof(T)} : 16;
    const std::array arguments{Argument<Rank>(output), Argument<Rank>(input)};
    return check_and_run(arguments, 1, where, [&](const Loops<engine_rank<Rank>, 2>& loops, bool streaming) {
        if (arguments[destination].first != arguments[source].first) {
            CopyPlan<engine_rank<Rank>> plan;
            plan_copy<least>(plan, loops, sizeof(T), streaming);
            run_copy<least>(plan, arguments[destination].first, arguments[source].first);
        }
    });
}

template <std::size_t Rank, std::size_t Count, class Where>
[[gnu::noinline]] Status map_arguments(const std::array<Argument<Rank>, Count>& arguments, const MapCall<Count>& call,
                                       const Where& where) {
    const auto sizes = generate<Count>([&](std::size_t k) { return arguments[k].element_size; });
    const auto first = generate<Count>([&](std::size_t k) { return arguments[k].first; });
    return check_and_run(arguments, call.loop.outputs, where, [&](const auto& loops, bool streaming) {
        run_map(plan_map(loops, sizes, call.loop, streaming), call, first);
    });
}

template <std::size_t Rank, class... T, class... Results, class Where>
Status map_views(const std::tuple<View<T, Rank>...>& outputs, const std::tuple<Results...>& results,
                 const Where& where) {
    const auto program = std::apply([](const auto&... each) { return Program(without_memory(each)...); }, results);
    using Compiled = decltype(program);
    static_assert(std::accumulate(Compiled::Types::sizes.begin(), Compiled::Types::sizes.end(), Index{0}) *
                          Compiled::row_loop().widest_read <=
                      staging_bytes,
                  "the expression has too many views for one pass");

    std::array<Argument<Rank>, Compiled::count> arguments;
    std::size_t next = 0;
    Status status;
    repeat_static<sizeof...(T)>([&](auto k) { arguments[next++] = argument_of<Rank>(std::get<k>(outputs)); });
    repeat_static<sizeof...(T)>([&](auto k) {
        if (status) {
            status = check_constants(std::get<k>(results));
        }
        for_each_terminal(std::get<k>(results), [&]<class Terminal>(const Terminal& terminal) {
            if constexpr (facts<Terminal>.leaves > 0) {
                arguments[next++] = argument_of<Rank>(terminal);
            }
        });
    });
    if (!status) {
        return status;
    }
    constexpr auto copies = [&]<std::size_t... K>(std::index_sequence<K...>) {
        return std::array<BlockCopy, Compiled::count>{copy_block<Compiled::Types::sizes[K]>...};
    }(std::make_index_sequence<Compiled::count>{});
    return map_arguments(arguments, {Compiled::row_loop(), &program, copies}, where);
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
[[nodiscard]] Status assign(const View<T, Rank>& output, const Source& value, Where&&... where) {
    if constexpr (detail::is_view<Source>) {
        return detail::copy_view(output, View<const T, Rank>(value), detail::placement(where...));
    } else {
        return detail::map_views(std::tuple(output), std::tuple(detail::adapt<T>(value)), detail::placement(where...));
    }
}

/// Writes several outputs of one shape in the same pass: `assign(std::tie(a, b), std::tuple(x, y))`.
template <class... Outputs, class... Sources, class... Where>
    requires(detail::AssignableTo<std::remove_cvref_t<Sources>, std::remove_cvref_t<Outputs>> && ...) &&
            SameRank<std::remove_cvref_t<Outputs>...> && detail::WindowOrExecutor<Where...>
[[nodiscard]] Status assign(const std::tuple<Outputs...>& outputs, const std::tuple<Sources...>& values,
                            Where&&... where) {
    const auto adapted = [](const auto&... each) {
        return std::tuple(detail::adapt<detail::ElementOf<std::remove_cvref_t<Outputs>>>(each)...);
    };
    return detail::map_views(std::tuple<std::remove_cvref_t<Outputs>...>(outputs), std::apply(adapted, values),
                             detail::placement(where...));
}

} // namespace weft::inline WEFT_ISA
