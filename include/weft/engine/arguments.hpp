#pragma once

#include <weft/core/executor.hpp>
#include <weft/core/overlap.hpp>
#include <weft/core/view.hpp>
#include <weft/core/window.hpp>
#include <weft/engine/graph/scratch.hpp>

// What one call of the typed layer is given, without its types, and the checks on that.
namespace weft::detail {

enum class Origin {
    memory,
    /// They lie in the expression.
    constants,
    /// They have no memory: an element is the sum of its coordinates times the strides.
    positions
};

template <std::size_t Rank>
struct Argument {
    Array<Rank> array;
    Fault fault{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
    Origin origin = Origin::memory;
    /// The name of memory that is read anywhere, such as a table. It is no operand.
    const char* borrowed_as = nullptr;
    /// Whether messages count it among the inputs, as they do all but plain values.
    bool is_numbered = true;
};

template <std::size_t Rank, class T, std::size_t OwnRank>
[[gnu::noinline]] Argument<Rank> argument_of(const View<T, OwnRank>& view) {
    Argument<Rank> argument{{address_of(view), sizeof(T), alignof(T), OwnRank}, view.fault()};
    for (std::size_t axis = 0; axis < OwnRank; ++axis) {
        argument.array.extents[axis] = view.extent(axis);
        argument.array.strides[axis] = view.byte_strides()[axis];
    }
    return argument;
}

/// Where and with what a call runs.
struct Placement {
    /// Empty for all of the output. Axes that it lacks are written whole.
    std::span<const WindowDimension> window;
    std::size_t threads = 1;
    void* executor = nullptr;
    void (*run_on)(void* executor, std::size_t count, TaskRef task) = nullptr;
    const Scratch* scratch = nullptr;
    std::size_t* measured = nullptr;

    template <std::size_t Rank>
    void take(const BasicWindow<Rank>& part) {
        window = {&part[0], Rank};
    }
    void take(const Scratch& memory) { scratch = &memory; }
    void take(const ScratchSize& size) { measured = &size.bytes; }
    template <Executor Threads>
    void take(Threads& pool) {
        threads = pool.num_threads();
        executor = const_cast<std::remove_const_t<Threads>*>(&pool);
        run_on = [](void* erased, std::size_t count, TaskRef task) {
            run_in_parallel(*static_cast<Threads*>(erased), count, task);
        };
    }

    /// For a window that has been checked.
    template <std::size_t Rank>
    Box<Rank> box_in(const Array<Rank>& output) const {
        Box<Rank> box = output.box();
        for (std::size_t axis = 0; const WindowDimension& range : window) {
            if (axis < Rank || range.start() == range.end()) {
                box = box.with(std::min(axis, Rank - 1), range.start(), range.end());
            }
            ++axis;
        }
        return box;
    }

    void run(std::size_t count, TaskRef task) const { count == 1 ? task(0) : run_on(executor, count, task); }
};

/// A Window, an Executor or a Scratch.
template <class T>
concept Placing = requires(Placement placement, T& option) { placement.take(option); };

/// An Executor or a Scratch.
template <class T>
concept Resource = Placing<T> && !requires(T& window) { window.num_iterations_total(); };

template <class... Options>
Placement placement_of(Options&... options) {
    Placement placement;
    (placement.take(options), ...);
    return placement;
}

/// Puts the name of the function that was called before a failure.
inline Status from_call(const char* name, const Status& status) {
    return status ? Status() : failure(name, ": ", status.error_description());
}

inline std::string output_name(std::size_t k, std::size_t outputs) {
    return outputs == 1 ? "the output" : concatenate_text("output ", k);
}

/// `place` counts views and `along`s from the left.
inline std::string input_name(const char* borrowed_as, std::size_t place) {
    return borrowed_as == nullptr ? concatenate_text("input ", place) : borrowed_as;
}

/// Makes a sentence of what a check found.
inline Status about(const std::string& name, const Fault& fault, const Status& found) {
    return fault ? failure("in ", name, ", ", fault) : failure(name, " ", found.error_description());
}

template <std::size_t Rank>
Status about(const Argument<Rank>& input, std::size_t place, const Status& found) {
    return about(input_name(input.borrowed_as, place), input.fault, found);
}

/// Requires memory that can be read. A view with a fault has negative extents.
template <std::size_t Rank>
Status check_input(const Argument<Rank>& input) {
    Status status =
        input.origin == Origin::constants && input.fault ? failure(input.fault) : check_geometry(input.array);
    return status && input.origin == Origin::memory && !input.array.empty() ? check_address(input.array) : status;
}

/// Requires `wanted`'s extents, or with `may_broadcast` 1 on any axis. `whose` says where they come from.
template <std::size_t Rank>
Status check_shape(const Array<Rank>& array, const Array<Rank>& wanted, bool may_broadcast,
                   const char* whose = "the output's ") {
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        if (array.extents[axis] != wanted.extents[axis] && (!may_broadcast || array.extents[axis] != 1)) {
            return failure("has shape ", std::span(array.extents).first(wanted.rank), "; wanted ", whose,
                           wanted.stated_extents(), may_broadcast ? ", or 1 on an axis to broadcast" : "");
        }
        if (array.first == nullptr && array.strides[axis] == 1 && wanted.extents[axis] > Index{1} << 32) {
            return failure("counts ", wanted.extents[axis], " positions; wanted at most 2^32");
        }
    }
    return {};
}

/// Requires outputs of one shape that can be written, and finds the box of them that the placement asks for.
template <std::size_t Rank>
Status check_outputs(std::span<const Argument<Rank>> outputs, const Placement& placement, Box<Rank>& box) {
    const Array<Rank>& first = outputs[0].array;
    for (std::size_t k = 0; k < outputs.size(); ++k) {
        const Array<Rank>& output = outputs[k].array;
        Status status = check_input(outputs[k]);
        status = status && k > 0 ? check_shape(output, first, false) : status;
        status = status && !first.empty() ? check_no_self_overlap(output) : status;
        if (!status) {
            return about(output_name(k, outputs.size()), outputs[k].fault, status);
        }
        for (std::size_t earlier = 0; earlier < k; ++earlier) {
            if (clash(outputs[earlier].array, output, false)) {
                return failure("output ", k, " overlaps output ", earlier, "; wanted separate memory");
            }
        }
    }
    for (std::size_t axis = 0; const WindowDimension& range : placement.window) {
        if (!WindowDimension(0, axis < Rank ? first.extents[axis] : 1).contains(range)) {
            return failure("the window is ", text_of(placement.window), "; wanted a part of the output's ",
                           BasicWindow<Rank>(first.extents), ", in steps of 1");
        }
        ++axis;
    }
    box = placement.box_in(first);
    return {};
}

/// Requires an input that no output overlaps, unless that `may_be_output` and it is the very same view.
template <std::size_t Rank>
Status check_apart(std::span<const Argument<Rank>> outputs, const Array<Rank>& input, bool may_be_output) {
    for (std::size_t k = 0; k < outputs.size() && input.first != nullptr; ++k) {
        if (clash(outputs[k].array, input, may_be_output)) {
            return failure("overlaps ", output_name(k, outputs.size()), "; wanted separate memory",
                           may_be_output ? ", or the very same view" : ", as it is read at other places");
        }
    }
    return {};
}

} // namespace weft::detail
