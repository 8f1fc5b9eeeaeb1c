#pragma once

#include <weft/acl/types.hpp>

namespace weft::detail::acl {

/// A function that copies a slice of its input to each output. Cutter has its `name`, and says where the `cuts` lie.
template <class Cutter, class Axis>
class SlicingFunction : public IFunction {
public:
    [[nodiscard]] static Status validate(const ITensorInfo* input, const std::vector<ITensorInfo*>& outputs,
                                         Axis axis) {
        try {
            check(input, outputs, axis);
            return {};
        } catch (const Error& refusal) {
            return failure(Cutter::name, ": ", refusal.what());
        }
    }

    /// Throws Error with validate's message and changes nothing, or fills in the outputs that have no shape.
    void configure(const ITensor* input, const std::vector<ITensor*>& outputs, Axis axis) {
        std::vector<ITensorInfo*> infos(outputs.size());
        std::ranges::transform(outputs, infos.begin(), Role<Output>::describe);
        validate(Role<Input>::describe(input), infos, axis).throw_if_error();
        std::vector<StridedSliceKernel> kernels;
        for (const auto& [starts, ends, shrunk] : Cutter::cuts(*input->info(), infos, axis)) {
            ITensor* const output = outputs[kernels.size()];
            kernels.emplace_back().configure(input, output, starts, ends, BiStrides(), 0, 0, shrunk);
        }
        kernels_ = std::move(kernels);
    }

    void run() override {
        if (kernels_.empty()) {
            refuse(Cutter::name, ": the function is not configured; wanted configure() before a run");
        }
        // An empty window has a kernel check its tensors, so that no output is written unless all can be.
        for (StridedSliceKernel& kernel : kernels_) {
            kernel.run(Window(std::array<Index, MAX_DIMS>{}), {});
        }
        for (StridedSliceKernel& kernel : kernels_) {
            Scheduler::get().schedule(&kernel, Window::DimY);
        }
    }

private:
    static void check(const ITensorInfo* input, const std::vector<ITensorInfo*>& outputs, Axis axis) {
        if (input == nullptr || outputs.empty() || std::ranges::count(outputs, nullptr) > 0) {
            refuse("a tensor is null, or there is no output; wanted an input and its outputs");
        }
        std::vector<ITensorInfo*> sorted = outputs;
        std::ranges::sort(sorted);
        if (std::ranges::adjacent_find(sorted) != sorted.end()) {
            refuse("an output is listed twice; wanted each once");
        }
        for (std::size_t k = 0; const auto& [starts, ends, shrunk] : Cutter::cuts(*input, outputs, axis)) {
            StridedSliceKernel::validate(input, outputs[k++], starts, ends, BiStrides(), 0, 0, shrunk).throw_if_error();
        }
    }

    std::vector<StridedSliceKernel> kernels_;
};

/// The arguments of a strided slice that takes a range of one axis.
struct AxisSlice {
    AxisSlice(const ITensorInfo& input, std::size_t axis, std::size_t start, std::size_t length, bool drops_axis)
        : shrunk(drops_axis ? 1 << axis : 0) {
        for (std::size_t other = 0; other <= axis; ++other) {
            starts.set(other, other == axis ? saturating_index(start) : 0);
            ends.set(other, saturating_index(other == axis ? start + length : input.dimension(other)));
        }
    }

    Coordinates starts;
    Coordinates ends;
    std::int32_t shrunk;
};

struct Splitter {
    static constexpr const char* name = "NESplit";

    static std::vector<AxisSlice> cuts(const ITensorInfo& input, const std::vector<ITensorInfo*>& outputs,
                                       std::size_t axis) {
        if (axis >= MAX_DIMS) {
            refuse("axis is ", axis, "; wanted 0 to 5");
        }
        const bool has_sizes =
            std::ranges::all_of(outputs, [](auto* output) { return output->tensor_shape().is_set(); });
        std::vector<AxisSlice> slices;
        std::size_t total = 0;
        for (const ITensorInfo* output : outputs) {
            const std::size_t length = has_sizes ? output->dimension(axis) : input.dimension(axis) / outputs.size();
            slices.emplace_back(input, axis, total, length, false);
            total += length;
        }
        if (total != input.dimension(axis)) {
            refuse("the ", outputs.size(), " outputs take ", total, " along axis ", axis,
                   "; wanted all of the input's ", input.dimension(axis));
        }
        return slices;
    }
};

struct Unstacker {
    static constexpr const char* name = "NEUnstack";

    static std::vector<AxisSlice> cuts(const ITensorInfo& input, const std::vector<ITensorInfo*>& outputs, Index axis) {
        const Index rank = saturating_index(input.tensor_shape().rank());
        if (axis < -rank || axis >= rank) {
            refuse("axis is ", axis, "; wanted ", -rank, " to ", rank - 1);
        }
        const auto along = static_cast<std::size_t>(axis < 0 ? axis + rank : axis);
        if (input.dimension(along) == 0) {
            refuse("axis ", along, " of the input is empty; wanted a slice for the first output");
        }
        std::vector<AxisSlice> slices;
        while (slices.size() < std::min(outputs.size(), input.dimension(along))) {
            slices.emplace_back(input, along, slices.size(), 1, true);
        }
        return slices;
    }
};

} // namespace weft::detail::acl

namespace arm_compute {

/// Cuts an axis into the sizes that the outputs have, or if one has no shape, into equal ones.
using NESplit = weft::detail::acl::SlicingFunction<weft::detail::acl::Splitter, std::size_t>;
/// Output i is index i of an axis, without that axis. Outputs past the axis's end are left alone.
using NEUnstack = weft::detail::acl::SlicingFunction<weft::detail::acl::Unstacker, int>;

} // namespace arm_compute
