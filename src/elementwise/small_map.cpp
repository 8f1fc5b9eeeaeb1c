#include "../facade/checks.hpp"
#include "map_program.hpp"

#include <weft/core/executor.hpp>
#include <weft/core/overlap.hpp>
#include <weft/engine/map/stage.hpp>

// Runs a small element-wise job with no Job, and so with no allocation.
namespace weft::detail {
namespace {

/// A tensor whose info has been checked.
struct SmallOperand {
    SmallOperand() = default;
    SmallOperand(const ITensor& tensor, const ITensorInfo& checked, const TensorShape& whole)
        : info(&checked), size(static_cast<Index>(checked.element_size())) {
        if (checked.revision() <= 1) {
            checked.require_in_bounds("a tensor");
        }
        auto* const buffer = reinterpret_cast<std::byte*>(tensor.buffer());
        first = buffer == nullptr || !checked.is_wholly_valid() ? nullptr
                                                                : buffer + checked.offset_first_element_in_bytes();
        first = (address() & (data_size_from_type(checked.data_type()) - 1)) == 0 ? first : nullptr;
        for (std::size_t axis = 0; axis < checked.num_dimensions(); ++axis) {
            const std::size_t extent = checked.dimension(axis);
            is_row = is_row && extent == whole[axis] &&
                     (extent == 1 || std::cmp_equal(checked.strides_in_bytes()[axis], count * size));
            count *= static_cast<Index>(extent);
        }
    }

    std::uintptr_t address() const { return reinterpret_cast<std::uintptr_t>(first); }

    /// For rows.
    bool is_apart_or_same(const SmallOperand& other) const {
        return (address() - other.address() >= static_cast<std::uintptr_t>(other.count * other.size) &&
                other.address() - address() >= static_cast<std::uintptr_t>(count * size)) ||
               (first == other.first && size == other.size && count == other.count);
    }

    const ITensorInfo* info = nullptr;
    /// Null if a run would refuse it, or would have to pass on a valid region.
    std::byte* first = nullptr;
    Index size = 0;
    Index count = 1;
    /// Whether it is dense, and has the whole of the first axes and 1 of the others.
    bool is_row = true;
};

/// With no plan: each operand is all of the job, or else one row that is repeated.
bool run_as_rows(const MapCall& call, std::span<const SmallOperand> operands) {
    const SmallOperand& output = operands[0];
    const Index width = std::ranges::min(operands, {}, &SmallOperand::count).count;
    std::array<Cursor, 3> cursors{};
    for (std::size_t k = 0; const SmallOperand& one : operands) {
        if (!one.is_row || (one.count != width && one.count != output.count) || !output.is_apart_or_same(one)) {
            return false;
        }
        cursors[k++] = {one.first, one.count == width ? 0 : width * one.size};
    }
    if (width >= call.loop.lanes) {
        call.loop.run(call.program, cursors.data(), width, output.count / width, false);
    }
    return width >= call.loop.lanes;
}

bool run_as_planned(const MapCall& call, std::span<const SmallOperand> operands) {
    std::array<TensorArray, 3> arrays;
    for (std::size_t k = 0; k < operands.size(); ++k) {
        arrays[k] = array_of(*operands[k].info);
        arrays[k].first = operands[k].first;
        if (k > 0 && clash(arrays[0], arrays[k], true)) {
            return false;
        }
    }
    map_box<engine_rank, most_map_operands>(call,
                                            {{arrays.data(), 1}, {&arrays[1], operands.size() - 1}, arrays[0].box()});
    return true;
}

} // namespace

bool MapChoice::run_if_small(std::span<const ITensor* const> tensors) const {
    const Index count = saturating_index(shape.total_size());
    if (output->tensor_shape() != shape || output->data_type() != type || output->num_channels() != channels ||
        count > bytes_worth_a_thread / 8 || tensors.back() == nullptr) {
        return false;
    }
    if (const QuantizationInfo& has = output->quantization_info();
        required.scale != 0 && (has.uniform().scale != required.scale || has.uniform().offset != required.offset)) {
        return false;
    }
    check_writable(output_name, *output);
    if (count == 0) {
        return true;
    }
    std::array<SmallOperand, 3> all{SmallOperand(*tensors.back(), *output, shape)};
    Offsets<most_map_operands> sizes{all[0].size};
    for (std::size_t k = 1; k <= input_count; ++k) {
        const std::size_t own = is_swapped ? input_count - k : k - 1;
        all[k] = {*tensors[own], *all_inputs[own].info, shape};
        sizes[k] = all[k].size;
    }
    const std::span operands(all.data(), 1 + input_count);
    const MapProgram program(*entry, conversions, settings, sizes, input_count);
    return std::ranges::count(operands, nullptr, &SmallOperand::first) == 0 &&
           (run_as_rows(program.call(), operands) || run_as_planned(program.call(), operands));
}

} // namespace weft::detail
