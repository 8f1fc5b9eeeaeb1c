#pragma once

#include <weft/core/float_control.hpp>
#include <weft/core/function_ref.hpp>
#include <weft/core/index.hpp>

namespace weft {

/// A borrowed callable that takes a task's number. It allocates nothing and must not outlive what it borrows.
using TaskRef = detail::FunctionRef<void(std::size_t)>;

/// Threads for `assign`. `parallel_for(count, task)` calls task(0) to task(count - 1), each once, on any threads, and
/// returns when all have finished. IScheduler is one. weft's tasks bring their caller's floating-point settings.
template <class T>
concept Executor = requires(T& executor, std::size_t count, TaskRef task) {
    { executor.num_threads() } -> std::convertible_to<std::size_t>;
    executor.parallel_for(count, task);
};

namespace detail {

/// The bytes, read plus written, that repay waking a thread.
inline constexpr Index bytes_worth_a_thread = Index{1536} * 1024;

/// `parallel_for`, with the caller's floating-point settings in every task, so that threads change no result.
template <Executor Threads, class Task>
void run_in_parallel(Threads& executor, std::size_t count, const Task& task) {
    const auto as_caller = [&task, callers = FloatControl::current()](std::size_t number) {
        const FloatControlScope scope(callers);
        task(number);
    };
    executor.parallel_for(count, TaskRef(as_caller));
}

} // namespace detail
} // namespace weft
