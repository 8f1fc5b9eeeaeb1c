#pragma once

#include "job.hpp"

#include <weft/core/overlap.hpp>

// A job of one loop nest, whose inputs may be its output. Its engine supplies `Plan`, plan(plan, run) and
// run(plan, the tensors' first elements).
namespace weft::detail {

template <std::size_t Count, class Engine>
struct Planned {
    std::array<Fingerprint, Count> fingerprints;
    std::array<bool, Count> may_be_output{};
    Engine engine;
    typename Engine::Plan plan;

    explicit Planned(Engine given) : engine(std::move(given)) {}

    static const Planned& of(const Job& job) { return *static_cast<const Planned*>(job.planned.get()); }

    static void run_whole(const Job& job, const ITensor* const* tensors, const ICPPKernel& kernel) {
        const Planned& self = of(job);
        std::array<std::byte*, Count> first;
#pragma GCC unroll 8
        for (std::size_t k = 0; k < Count; ++k) {
            first[k] = self.fingerprints[k].first_element(*tensors[k]);
            if (first[k] == nullptr ||
                !(k == 0 || self.fingerprints[k].is_apart(first[k], self.fingerprints[0], first[0]) ||
                  (first[k] == first[0] && self.may_be_output[k]))) [[unlikely]] {
                job.check_and_run(tensors, nullptr, kernel);
                return;
            }
        }
        self.engine.run(self.plan, first);
    }

    static void run_part(const JobRun& run) {
        const Planned& self = of(run.job);
        typename Engine::Plan own;
        if (!run.is_as_planned) {
            self.engine.plan(own, run);
        }
        self.engine.run(run.is_as_planned ? self.plan : own, run.addresses<Count>());
    }
};

/// Lets the engine run the whole window without the job's checks, on tensors that are as they were configured.
template <std::size_t Count, class Engine>
void give_shortcut(Job& job, Engine engine) {
    using Kept = Planned<Count, Engine>;
    const auto kept = std::make_shared<Kept>(std::move(engine));
    job.plan_with([&](const JobRun& run) {
        for (std::size_t k = 0; k < Count; ++k) {
            kept->fingerprints[k] = Fingerprint(run.info(k));
            kept->may_be_output[k] = is_same_view(run.operand(k), run.outputs[0]);
        }
        kept->engine.plan(kept->plan, run);
        job.shortcut = Kept::run_whole;
    });
    job.planned = kept;
}

template <std::size_t Count, class Engine>
Prepared make_planned_job(std::vector<Parameter> parameters, Engine engine) {
    Prepared job = make_job(std::move(parameters), {.validity = Validity::of_inputs, .in_place = true},
                            Planned<Count, Engine>::run_part);
    give_shortcut<Count>(*job, std::move(engine));
    return job;
}

} // namespace weft::detail
