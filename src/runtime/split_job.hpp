#pragma once

#include "process.hpp"

#include <array>
#include <cstddef>
#include <utility>

namespace weft::detail {

/// What the parts of one call to a scheduler share, so that jobs which run one kernel at once do not mix their results.
struct SplitJob {
    /// The job that this thread is preparing, or running a part of.
    static inline constinit thread_local SplitJob* current = nullptr;

    /// Makes a job the current one while it lives.
    class Scope {
    public:
        explicit Scope(SplitJob& job) : outer_(std::exchange(current, &job)) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { current = outer_; }

    private:
        SplitJob* outer_;
    };

    /// Whatever claimed the members below, in the kernel's `before_parts`.
    const void* owner = nullptr;
    ProcessLock lock;
    std::size_t elements_done = 0;
    /// Room for a histogram, so that a run allocates nothing.
    std::array<std::byte, 2048> total;
};

} // namespace weft::detail
