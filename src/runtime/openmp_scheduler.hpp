#pragma once

#include "first_exception.hpp"

#include <weft/runtime/scheduler.hpp>

#include <omp.h>

namespace weft::detail {

/// OpenMP's threads; by default as many as it offers.
class OpenMPScheduler final : public IScheduler {
public:
    void set_num_threads(unsigned count) override { threads_ = count; }

    unsigned num_threads() const override {
        const unsigned chosen = threads_;
        return chosen == 0 ? static_cast<unsigned>(omp_get_max_threads()) : chosen;
    }

    void parallel_for(std::size_t count, TaskRef task) override {
        FirstException error;
#pragma omp parallel for num_threads(static_cast<int>(num_threads())) schedule(static, 1)
        for (std::size_t number = 0; number < count; ++number) {
            error.guard([&] { task(number); });
        }
        error.rethrow();
    }

private:
    std::atomic<unsigned> threads_ = 0;
};

} // namespace weft::detail
