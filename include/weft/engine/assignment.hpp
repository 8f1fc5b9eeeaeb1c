#pragma once

#include <weft/core/cache.hpp>
#include <weft/core/executor.hpp>
#include <weft/core/overlap.hpp>
#include <weft/core/planner.hpp>
#include <weft/core/view.hpp>

// The memory that one call of `assign` touches, and the checks on it.
namespace weft::detail {

/// The engines keep all operands in one list, and write to outputs only.
template <class T, std::size_t Rank>
std::byte* address_of(const View<T, Rank>& view) {
    return const_cast<std::byte*>(reinterpret_cast<const std::byte*>(view.data()));
}

/// A view without its element type.
template <std::size_t Rank>
struct Argument {
    std::byte* first = nullptr;
    Index element_size = 1;
    Index alignment = 1;
    std::array<Index, Rank> extents{};
    std::array<Index, Rank> strides{};
    Fault fault;

    Argument() = default;

    template <class T>
    explicit Argument(const View<T, Rank>& view)
        : first(address_of(view)), element_size(sizeof(T)), alignment(alignof(T)), extents(view.extents()),
          strides(view.byte_strides()), fault(view.fault()) {}

    Region region() const {
        return {reinterpret_cast<std::uintptr_t>(first), element_size, alignment, extents, strides};
    }
};

/// "assign: input 2", counting views and `along`s from the left.
inline std::string argument_name(std::size_t index, std::size_t outputs) {
    if (index >= outputs) {
        return concatenate_text("input ", index - outputs);
    }
    return outputs == 1 ? "the output" : concatenate_text("output ", index);
}

inline Status check_shape(const Region& argument, const Region& output, bool may_broadcast) {
    for (std::size_t axis = 0; axis < output.extents.size(); ++axis) {
        if (argument.extents[axis] != output.extents[axis] && (!may_broadcast || argument.extents[axis] != 1)) {
            return failure("has shape ", argument.extents, "; wanted the output's ", output.extents,
                           may_broadcast ? ", or 1 on an axis to broadcast" : "");
        }
    }
    return {};
}

inline Status check_argument(const Region& argument, const Region& first_output, bool is_output) {
    Status status = check_geometry(argument);
    if (status) {
        status = check_shape(argument, first_output, !is_output);
    }
    if (status && !is_empty(first_output)) {
        status = check_address(argument);
        if (status && is_output) {
            status = check_no_self_overlap(argument);
        }
    }
    return status;
}

/// Everything that `assign` requires of its views, of which the first `outputs` are written.
inline Status check_assignment(std::span<const Region> arguments, std::size_t outputs) {
    for (std::size_t k = 0; k < arguments.size(); ++k) {
        if (const Status status = check_argument(arguments[k], arguments[0], k < outputs); !status) {
            return failure("assign: ", argument_name(k, outputs), " ", status.error_description());
        }
    }
    for (std::size_t output = 0; output < outputs && !is_empty(arguments[0]); ++output) {
        for (std::size_t k = output + 1; k < arguments.size(); ++k) {
            const bool in_place = k >= outputs && is_same_view(arguments[output], arguments[k]);
            if (!in_place && may_overlap(arguments[output], arguments[k])) {
                return failure("assign: ", argument_name(k, outputs), " overlaps ", argument_name(output, outputs),
                               "; wanted separate memory", k < outputs ? "" : ", or the very same view");
            }
        }
    }
    return {};
}

/// The engines work on two axes at a time.
template <std::size_t Rank>
inline constexpr std::size_t engine_rank = std::max<std::size_t>(Rank, 2);

/// The loops over the first output, with every extent of 1 broadcast.
template <std::size_t Rank, std::size_t Count>
constexpr Loops<engine_rank<Rank>, Count> loops_over(const std::array<Argument<Rank>, Count>& arguments) {
    Loops<engine_rank<Rank>, Count> loops;
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        loops.extent[axis] = arguments[0].extents[axis];
        for (std::size_t k = 0; k < Count; ++k) {
            loops.stride[axis][k] = arguments[k].extents[axis] == 1 ? 0 : arguments[k].strides[axis];
        }
    }
    return loops;
}

// A placement calls run(box) for each part of an output that it wants written.

/// The whole output, on the caller's thread.
struct OnCaller {
    template <std::size_t Rank, class Run>
    Status operator()(const std::array<Index, Rank>& extents, Index /*footprint*/, const Run& run) const {
        run(BasicWindow<Rank>(extents));
        return {};
    }
};

/// Axes that the window lacks are written whole.
template <std::size_t WindowRank>
struct InWindow {
    const BasicWindow<WindowRank>& window;

    template <std::size_t Rank, class Run>
    Status operator()(const std::array<Index, Rank>& extents, Index /*footprint*/, const Run& run) const {
        BasicWindow<WindowRank> whole;
        BasicWindow<Rank> box(extents);
        for (std::size_t axis = 0; axis < std::min(Rank, WindowRank); ++axis) {
            whole.set(axis, box[axis]);
            box.set(axis, window[axis]);
        }
        if (!whole.contains(window)) {
            return failure("assign: the window is ", window, "; wanted a part of the output's ", whole,
                           ", in steps of 1");
        }
        if (window.num_iterations_total() > 0) {
            run(box);
        }
        return {};
    }
};

template <Executor Threads>
struct OnExecutor {
    /// It takes any part, so loops may be simplified before they are split.
    static constexpr bool takes_any_axes = true;

    Threads& executor;

    template <std::size_t Rank, class Run>
    Status operator()(const std::array<Index, Rank>& extents, Index footprint, const Run& run) const {
        const BasicWindow<Rank> whole(extents);
        const auto parts =
            std::min<std::size_t>(executor.num_threads(), static_cast<std::size_t>(footprint / bytes_worth_a_thread));
        if (parts < 2) {
            run(whole);
            return {};
        }
        const std::size_t axis = axis_to_split(whole, parts, Rank - 1);
        const auto run_part = [&](std::size_t part) { run(whole.split_window(axis, part, parts)); };
        run_in_parallel(executor, parts, run_part);
        return {};
    }
};

/// Checks the arguments, and if they pass finds the bytes that they touch.
template <std::size_t Rank, std::size_t Count>
Status check_arguments(const std::array<Argument<Rank>, Count>& arguments, std::size_t outputs, Index& footprint) {
    std::array<Region, Count> regions;
    for (std::size_t k = 0; k < Count; ++k) {
        if (arguments[k].fault) {
            return failure("assign: in ", argument_name(k, outputs), ", ", arguments[k].fault);
        }
        regions[k] = arguments[k].region();
    }
    Status status = check_assignment(regions, outputs);
    footprint = !status || is_empty(regions[0]) ? 0 : footprint_of(regions);
    return status;
}

/// Has `where` call write(box, streaming) for each non-empty box of `extents`.
template <std::size_t Rank, class Where, class Write>
Status run_boxes(const std::array<Index, Rank>& extents, Index footprint, const Where& where, const Write& write) {
    return where(extents, footprint, [&](const BasicWindow<Rank>& box) {
        if (box.num_iterations_total() > 0) {
            write(box, should_stream(footprint));
        }
    });
}

template <std::size_t Rank, std::size_t Count, class Where, class Write>
Status check_and_run_boxes(const std::array<Argument<Rank>, Count>& arguments, std::size_t outputs, const Where& where,
                           const Write& write) {
    Index footprint = 0;
    const Status status = check_arguments(arguments, outputs, footprint);
    return status ? run_boxes(arguments[0].extents, footprint, where, write) : status;
}

/// Checks the arguments, then has `where` call engine(loops, streaming) for each non-empty part of the output.
template <std::size_t Rank, std::size_t Count, class Where, class Engine>
Status check_and_run(const std::array<Argument<Rank>, Count>& arguments, std::size_t outputs, const Where& where,
                     const Engine& engine) {
    Index footprint = 0;
    if (Status status = check_arguments(arguments, outputs, footprint); !status) {
        return status;
    }
    auto loops = loops_over(arguments);
    if constexpr (requires { Where::takes_any_axes; }) {
        loops = footprint > 0 ? simplify(loops) : loops;
    }
    return run_boxes(loops.extent, footprint, where,
                     [&](const auto& box, bool streaming) { engine(crop(loops, box), streaming); });
}

} // namespace weft::detail
