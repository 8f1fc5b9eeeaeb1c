#pragma once

#include <weft/core/cache.hpp>
#include <weft/engine/arguments.hpp>
#include <weft/engine/graph/stage.hpp>

// The short path: an element-wise stage on the caller's memory needs no graph, no bands and no scratch.
namespace weft::detail {

template <std::size_t Rank>
Status check_operand(std::span<const Argument<Rank>> outputs, const Argument<Rank>& input) {
    const bool is_operand = input.borrowed_as == nullptr;
    Status status = check_input(input);
    status = status && is_operand ? check_shape(input.array, outputs[0].array, true) : status;
    return status ? check_apart(outputs, input.array, is_operand) : status;
}

/// `arguments` are the outputs, the inputs, and then any that are borrowed. `arrays` has room for all but those.
template <std::size_t Rank>
Status run_one_stage(const Stage<Rank>& stage, std::span<const Argument<Rank>> arguments, std::size_t output_count,
                     std::span<Array<Rank>> arrays, const Placement& placement) {
    const std::span outputs = arguments.first(output_count);
    Box<Rank> box;
    if (const Status status = check_outputs(outputs, placement, box); !status) {
        return from_call("assign", status);
    }
    std::size_t count = 0;
    Index footprint = 0;
    for (const Argument<Rank>& argument : arguments) {
        const Array<Rank>& array = argument.array;
        const bool is_operand = argument.borrowed_as == nullptr;
        if (const Status status = count < output_count ? Status() : check_operand(outputs, argument); !status) {
            return from_call("assign", about(argument, count - output_count, status));
        }
        if (is_operand) {
            const auto is_same = [&](const Array<Rank>& other) { return other.first == array.first; };
            const bool is_counted = std::any_of(arrays.data(), arrays.data() + count, is_same);
            footprint = saturating_sum(footprint, is_counted ? 0 : array.dense_size());
            arrays[count++] = array;
        }
    }
    if (box.empty() || placement.measured != nullptr) {
        return {};
    }
    const auto parts = std::max<std::size_t>(
        std::min(placement.threads, static_cast<std::size_t>(footprint / bytes_worth_a_thread)), 1);
    const std::size_t axis = parts == 1 ? 0 : axis_to_split(box.extents(), parts);
    placement.run(parts, [&](std::size_t part) {
        if (const Box<Rank> own = parts == 1 ? box : box.part(axis, part, parts); !own.empty()) {
            stage.run(
                {arrays.first(output_count), arrays.first(count).subspan(output_count), own, should_stream(footprint)});
        }
    });
    return {};
}

#ifdef WEFT_LINKED
extern template Status run_one_stage(const Stage<engine_rank>&, std::span<const Argument<engine_rank>>, std::size_t,
                                     std::span<Array<engine_rank>>, const Placement&);
#endif

} // namespace weft::detail
