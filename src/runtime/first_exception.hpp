#pragma once

#include <atomic>
#include <exception>

namespace weft::detail {

/// Carries the first exception from any of a job's threads to its caller.
class FirstException {
public:
    template <class Body>
    void guard(const Body& body) noexcept {
        try {
            body();
        } catch (...) {
            if (!caught_.exchange(true)) {
                exception_ = std::current_exception();
            }
        }
    }

    /// For when every thread has finished.
    void rethrow() const {
        if (exception_) {
            std::rethrow_exception(exception_);
        }
    }

private:
    std::atomic<bool> caught_ = false;
    std::exception_ptr exception_;
};

} // namespace weft::detail
