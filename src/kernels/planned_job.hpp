#pragma once

#include "job.hpp"

namespace weft::detail {

/// Locates the tensors of a job with one output, which an input may be but not otherwise overlap.
void locate_all(std::span<const Parameter> parameters, const ITensor* const* tensors, std::span<Located> located);

/// A job of one loop nest. Its engine supplies `Plan`, `plan(plan, loops, streaming)` and `run(plan, first)`.
template <std::size_t Count, class Engine>
class PlannedJob final : public Job {
public:
    /// An output element is `parts` of the engine's. An input with smaller elements has one for all the parts.
    PlannedJob(std::vector<Parameter> all, Engine engine, Index parts = 1)
        : Job(std::move(all), {.validity = Validity::of_inputs}), engine_(std::move(engine)), parts_(parts) {
        for (std::size_t k = 0; k < Count; ++k) {
            geometries_[k] = Geometry(parameters()[k].info, parameters()[k].axes);
            fingerprints_[k] = Fingerprint(parameters()[k].info);
            may_be_output_[k] = geometries_[k] == geometries_[0];
        }
        if (window().num_iterations_total() > 0) {
            engine_.plan(plan_, loops_over(geometries_), streaming());
        }
    }

    using Job::run;
    void run(const ITensor* const* tensors, const Window* part, const ICPPKernel& kernel) const override {
        std::array<std::byte*, Count> first;
        if (part == nullptr && is_as_configured(tensors, first)) [[likely]] {
            engine_.run(plan_, first);
        } else {
            check_and_run(tensors, part, kernel);
        }
    }

private:
    [[gnu::always_inline]] bool is_as_configured(const ITensor* const* tensors,
                                                 std::array<std::byte*, Count>& first) const {
#pragma GCC unroll 8
        for (std::size_t k = 0; k < Count; ++k) {
            first[k] = fingerprints_[k].first_element(*tensors[k]);
            if (first[k] == nullptr || !(k == 0 || fingerprints_[k].is_apart(first[k], fingerprints_[0], first[0]) ||
                                         (first[k] == first[0] && may_be_output_[k]))) {
                return false;
            }
        }
        return true;
    }

    [[gnu::noinline]] void check_and_run(const ITensor* const* tensors, const Window* part,
                                         const ICPPKernel& kernel) const {
        std::array<Located, Count> located;
        on_behalf_of(kernel, [&] {
            check_window(part);
            locate_all(parameters(), tensors, located);
        });
        mark_valid([tensors](std::size_t k) { return tensors[k]; });
        const Window& wanted = part == nullptr ? window() : *part;
        if (wanted.num_iterations_total() == 0) {
            return;
        }
        std::array<std::byte*, Count> first{};
        std::array<Geometry, Count> geometries;
        for (std::size_t k = 0; k < Count; ++k) {
            first[k] = located[k].first;
            geometries[k] = located[k].geometry;
        }
        if (wanted == window() && geometries == geometries_) {
            engine_.run(plan_, first);
        } else {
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

    std::array<Fingerprint, Count> fingerprints_;
    std::array<bool, Count> may_be_output_{};
    Engine engine_;
    Index parts_;
    std::array<Geometry, Count> geometries_;
    typename Engine::Plan plan_;
};

} // namespace weft::detail
