#pragma once

#include "../tables/table.hpp"
#include "checks.hpp"

#include <weft/core/cache.hpp>
#include <weft/core/executor.hpp>
#include <weft/kernels/facade_kernel.hpp>

namespace weft::detail {

/// One of a kernel's tensors, as it was configured.
struct Parameter {
    const char* name;
    int slot;
    TensorInfo info;
    /// Which of its axes goes with each of the output's. Those of extent 1 broadcast.
    Permutation<MAX_DIMS> axes{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
    /// For a constant that the job supplies itself, in place of a slot.
    std::shared_ptr<const ITensor> own = nullptr;
};

/// A configured kernel: its tensors, the output first, and the means to run on any that match them.
class Job {
public:
    explicit Job(std::vector<Parameter> parameters);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    virtual ~Job() = default;

    /// `tensors` is in the order of the parameters. `part` is null for the whole window. Errors name `kernel`.
    virtual void run(const ITensor* const* tensors, const Window* part, const ICPPKernel& kernel) const = 0;

    const std::vector<Parameter>& parameters() const { return parameters_; }
    const Window& window() const { return window_; }
    std::size_t grain() const;

protected:
    /// What a run needs to know of a tensor that has passed every check.
    struct Located {
        std::byte* first = nullptr;
        Geometry geometry;
    };

    /// Makes every check on a run's arguments, or throws Error. Nothing here allocates unless it throws.
    void locate(const ITensor* const* tensors, const Window* part, const ICPPKernel& kernel,
                std::span<Located> located) const;

    bool streaming() const { return should_stream(footprint_); }

private:
    std::vector<Parameter> parameters_;
    Window window_;
    Index footprint_ = 0;
};

/// A job on one of the engines, which supplies `Plan`, `plan(plan, loops, streaming)` and `run(plan, first)`.
template <std::size_t Count, class Engine>
class PlannedJob final : public Job {
public:
    /// An output element is `parts` of the engine's. An input with smaller elements has one for all the parts.
    PlannedJob(std::vector<Parameter> all, Engine engine, Index parts = 1)
        : Job(std::move(all)), engine_(std::move(engine)), parts_(parts) {
        for (std::size_t k = 0; k < Count; ++k) {
            const ITensorInfo& info = parameters()[k].info;
            geometries_[k] = Geometry(info, parameters()[k].axes);
            const Region region = geometries_[k].region();
            expected_[k] = {info.revision(), info.offset_first_element_in_bytes(),
                            static_cast<std::uintptr_t>(region.alignment - 1),
                            static_cast<std::uintptr_t>(byte_range(region).end), geometries_[k] == geometries_[0]};
        }
        engine_.plan(plan_, loops_over(geometries_), streaming());
    }

    void run(const ITensor* const* tensors, const Window* part, const ICPPKernel& kernel) const override {
        std::array<std::byte*, Count> first;
        if (part == nullptr && is_as_configured(tensors, first)) [[likely]] {
            engine_.run(plan_, first);
        } else {
            check_and_run(tensors, part, kernel);
        }
    }

private:
    /// Enough to recognise, in a few instructions, a tensor that needs no closer look.
    struct Expected {
        std::uint64_t revision;
        std::size_t offset;
        std::uintptr_t misalignment_bits;
        std::uintptr_t length;
        bool may_be_output;
    };

    [[gnu::always_inline]] bool is_as_configured(const ITensor* const* tensors,
                                                 std::array<std::byte*, Count>& first) const {
#pragma GCC unroll 8
        for (std::size_t k = 0; k < Count; ++k) {
            const Expected& expected = expected_[k];
            auto* const buffer = reinterpret_cast<std::byte*>(tensors[k]->buffer());
            const ITensorInfo* const info = tensors[k]->info();
            if (buffer == nullptr || info == nullptr || info->revision() != expected.revision) {
                return false;
            }
            first[k] = buffer + expected.offset;
            const auto address = reinterpret_cast<std::uintptr_t>(first[k]);
            const auto output = reinterpret_cast<std::uintptr_t>(first[0]);
            const bool apart = k == 0 || address + expected.length <= output || output + expected_[0].length <= address;
            if ((address & expected.misalignment_bits) != 0 ||
                !(apart || (address == output && expected.may_be_output))) {
                return false;
            }
        }
        return true;
    }

    [[gnu::noinline]] void check_and_run(const ITensor* const* tensors, const Window* part,
                                         const ICPPKernel& kernel) const {
        std::array<Located, Count> located;
        locate(tensors, part, kernel, located);
        std::array<std::byte*, Count> first{};
        std::array<Geometry, Count> geometries;
        for (std::size_t k = 0; k < Count; ++k) {
            first[k] = located[k].first;
            geometries[k] = located[k].geometry;
        }
        const Window& wanted = part == nullptr ? window() : *part;
        if (wanted == window() && geometries == geometries_) {
            engine_.run(plan_, first);
        } else if (wanted.num_iterations_total() > 0) {
            typename Engine::Plan plan;
            engine_.plan(plan, crop(loops_over(geometries), wanted, 1), streaming());
            engine_.run(plan, first);
        }
    }

    Loops<facade_rank, Count> loops_over(const std::array<Geometry, Count>& geometries) const {
        const Region output = geometries[0].region();
        Loops<facade_rank, Count> loops;
        loops.extent[0] = parts_;
        std::ranges::copy(output.extents, loops.extent.begin() + 1);
        for (std::size_t k = 0; k < Count; ++k) {
            const Region region = geometries[k].region();
            loops.stride[0][k] = region.element_size == output.element_size ? region.element_size / parts_ : 0;
            for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
                loops.stride[axis + 1][k] = region.strides[axis];
            }
        }
        return loops;
    }

    std::array<Expected, Count> expected_{};
    Engine engine_;
    Index parts_;
    std::array<Geometry, Count> geometries_;
    typename Engine::Plan plan_;
};

} // namespace weft::detail
