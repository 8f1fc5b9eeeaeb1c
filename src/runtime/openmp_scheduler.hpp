#pragma once

#include "first_exception.hpp"
#include "thread_pool.hpp"

#include <weft/core/processor.hpp>
#include <weft/runtime/scheduler.hpp>

#include <dlfcn.h>
#include <omp.h>

namespace weft::detail {

/// OpenMP's threads; by default as many as it offers. In a forked child, where GCC's OpenMP would wait for ever for
/// the parent's threads, a pool stands in for them.
class OpenMPScheduler final : public IScheduler {
public:
    void set_num_threads(unsigned count) override { threads_ = count; }

    unsigned num_threads() const override {
        const unsigned chosen = threads_;
        return chosen == 0 ? static_cast<unsigned>(omp_get_max_threads()) : chosen;
    }

    void parallel_for(std::size_t count, TaskRef task) override {
        if (process_generation() == 1) {
            run_on_team(count, task);
            return;
        }
        stand_in_.resize(num_threads());
        if (!stand_in_.try_run(count, task)) {
            run_in_turn(count, task);
        }
    }

private:
    /// OpenMP's threads cannot be ended while a plugin is being unloaded, so their code must outlast it.
    static bool keep_openmp_loaded() {
        if (Dl_info library{}; dladdr(reinterpret_cast<void*>(&omp_get_max_threads), &library) != 0) {
            dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
        }
        return true;
    }

    void run_on_team(std::size_t count, TaskRef task) const {
        remembered<keep_openmp_loaded>();
        FirstException error;
        const FloatControl callers = FloatControl::current();
#pragma omp parallel for num_threads(static_cast<int>(num_threads())) schedule(static, 1)
        for (std::size_t number = 0; number < count; ++number) {
            const FloatControlScope scope(callers);
            error.guard([&] { task(number); });
        }
        error.rethrow();
    }

    std::atomic<unsigned> threads_ = 0;
    ThreadPool stand_in_;
};

} // namespace weft::detail
