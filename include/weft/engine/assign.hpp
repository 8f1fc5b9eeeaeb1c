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
                status = failure("assign: a constant is ", terminal.misfit.negative ? "-" : "", terminal.misfit.magnitude,
                                 "; wanted one that fits its operands' type, from ", +std::numeric_limits<T>::min(),
                                 " to ", +std::numeric_limits<T>::max());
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
    const auto sizes = generate<Count>([&](auto k) { return arguments[k].element_size; });
    const auto first = generate<Count>([&](auto k) { return arguments[k].first; });
    return check_and_run(arguments, call.loop.outputs, where, [&](const auto& loops, bool streaming) {
        run_map(plan_map(loops, sizes, call.loop, streaming), call, first);
    });
}

template <std::size_t Rank, class... T, class... Results, class Where>
Status map_views(const std::tuple<View<T, Rank>...>& outputs, const std::tuple<Results...>& results, const Where& where) {
    const auto program = std::apply([](const auto&... each) { return Program(without_memory(each)...); }, results);
    using Compiled = decltype(program);
    static_assert(std::accumulate(Compiled::Types::sizes.begin(), Compiled::Types::sizes.end(), Index{0}) *
                          Compiled::row_loop().widest_read <= staging_bytes,
                  "the expression has too many views for one pass");

    std::array<Argument<Rank>, Compiled::count> arguments;
    std::size_t next = 0;
    Status status;
    unrolled<sizeof...(T)>([&](auto k) { arguments[next++] = argument_of<Rank>(std::get<k>(outputs)); });
    unrolled<sizeof...(T)>([&](auto k) {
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

template <class T, std::size_t Rank, class Source, class Where>
Status assign_where(const View<T, Rank>& output, const Source& value, const Where& where) {
    if constexpr (is_view<Source>) {
        return copy_view(output, View<const T, Rank>(value), where);
    } else {
        return map_views(std::tuple(output), std::tuple(adapt<T>(value)), where);
    }
}

template <class... Outputs, class... Sources, class Where>
Status assign_where(const std::tuple<Outputs...>& outputs, const std::tuple<Sources...>& values, const Where& where) {
    return [&]<std::size_t... K>(std::index_sequence<K...>) {
        return map_views(std::tuple(std::get<K>(outputs)...),
                         std::tuple(adapt<ElementOf<std::remove_cvref_t<Outputs>>>(std::get<K>(values))...), where);
    }(std::index_sequence_for<Outputs...>{});
}

template <class Output>
concept WritableView = is_view<Output> && !std::is_const_v<std::remove_pointer_t<decltype(Output().data())>>;

/// `assign` converts nothing but constants.
template <class Source, class Output>
concept HasElementOf = std::same_as<ElementOf<Source>, ElementOf<Output>> ||
                       (firmness<Source> < 2 && CanBecome<ElementOf<Output>, Source>);

template <class Source, class Output>
concept Fills = WritableView<Output> && (Expression<Source> || Constant<Source>) && SameRank<Output, Source> &&
                HasElementOf<Source, Output>;

template <class Sources, class Outputs>
inline constexpr bool each_fills = false;
template <class... Sources, class... Outputs>
    requires(sizeof...(Sources) == sizeof...(Outputs))
inline constexpr bool each_fills<std::tuple<Sources...>, std::tuple<Outputs...>> =
    (Fills<std::remove_cvref_t<Sources>, std::remove_cvref_t<Outputs>> && ...) &&
    SameRank<std::remove_cvref_t<Outputs>...>;

template <class Output>
inline constexpr std::size_t output_rank = facts<Output>.rank;
template <class First, class... Others>
inline constexpr std::size_t output_rank<std::tuple<First, Others...>> = facts<std::remove_cvref_t<First>>.rank;

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// An expression or constant with a writable view's rank and element type, or a tuple of them for a tuple of views.
template <class Source, class Output>
concept AssignableTo = detail::each_fills<Source, Output> || detail::Fills<Source, Output>;

/// Evaluates `value` into `output` in one pass, on the caller's thread. An input's extent of 1 broadcasts.
/// An input may be the very same view as an output; any other overlap with an output is refused. On failure nothing
/// is written. `assign(std::tie(a, b), std::tuple(x, y))` writes several outputs of one shape in the same pass.
template <class Output, AssignableTo<Output> Source>
[[nodiscard]] Status assign(const Output& output, const Source& value) {
    return detail::assign_where(output, value, detail::OnCaller{});
}

/// Writes only the part of the output inside `window`, whose steps must be 1.
template <class Output, AssignableTo<Output> Source, std::size_t WindowRank>
    requires(WindowRank >= detail::output_rank<Output>)
[[nodiscard]] Status assign(const Output& output, const Source& value, const BasicWindow<WindowRank>& window) {
    return detail::assign_where(output, value, detail::InWindow<WindowRank>{window});
}

/// Shares the work among the executor's threads if there is enough of it. The result is the same.
template <class Output, AssignableTo<Output> Source, Executor Threads>
[[nodiscard]] Status assign(const Output& output, const Source& value, Threads&& executor) {
    return detail::assign_where(output, value, detail::OnExecutor<std::remove_reference_t<Threads>>{executor});
}

} // namespace weft::inline WEFT_ISA
