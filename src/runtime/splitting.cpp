#include "first_exception.hpp"
#include "split_job.hpp"

#include <weft/core/box.hpp>
#include <weft/runtime/scheduler.hpp>

// How any scheduler cuts a kernel's window into parts.
namespace weft {
namespace {

using detail::refuse;

/// A window cut into `rows` parts along one axis, and each of those into `columns` along X.
struct Grid {
    std::size_t axis = Window::DimY;
    std::size_t rows = 1;
    std::size_t columns = 1;

    std::size_t parts() const { return rows * columns; }

    Window part(const Window& whole, std::size_t number) const {
        return whole.split_window(axis, number / columns, rows).split_window(Window::DimX, number % columns, columns);
    }

    Window locator(std::size_t number) const {
        Window place;
        place.set(Window::DimX, {static_cast<Index>(number % columns), static_cast<Index>(columns)});
        place.set(Window::DimY, {static_cast<Index>(number / columns), static_cast<Index>(rows)});
        return place;
    }
};

Grid along_one_axis(const Window& window, std::size_t parts, std::size_t preferred) {
    const std::size_t axis = window.num_iterations(preferred) >= parts
                                 ? preferred
                                 : detail::axis_to_split(window.extents(), parts, preferred);
    return {axis, std::min(parts, window.num_iterations(axis))};
}

/// The grid with the most parts, and among those the squarest ones.
Grid along_x_and_y(const Window& window, std::size_t parts) {
    const std::size_t width = window.num_iterations(Window::DimX);
    const std::size_t height = window.num_iterations(Window::DimY);
    const auto perimeter = [&](const Grid& grid) { return width / grid.columns + height / grid.rows; };
    Grid best;
    for (std::size_t rows = 1; rows <= std::min(parts, height); ++rows) {
        const Grid grid{Window::DimY, rows, std::min(parts / rows, width)};
        if (grid.parts() > best.parts() || (grid.parts() == best.parts() && perimeter(grid) <= perimeter(best))) {
            best = grid;
        }
    }
    return best.parts() > 1 ? best : along_one_axis(window, parts, Window::DimY);
}

Grid choose_grid(const ICPPKernel& kernel, const IScheduler::Hints& hints, const Window& window, std::size_t threads) {
    if (threads < 2 || !kernel.is_parallelisable()) {
        return {};
    }
    const bool counted = hints.strategy() == IScheduler::StrategyHint::DYNAMIC && hints.threshold() > 0;
    const std::size_t parts = counted
                                  ? static_cast<std::size_t>(hints.threshold())
                                  : std::clamp<std::size_t>(window.num_iterations_total() / kernel.grain(), 1, threads);
    if (hints.split_dimension() == IScheduler::split_dimensions_all) {
        return along_x_and_y(window, parts);
    }
    if (counted && window.num_iterations(hints.split_dimension()) >= threads) {
        return {hints.split_dimension(), std::min(parts, window.num_iterations(hints.split_dimension()))};
    }
    return along_one_axis(window, parts,
                          std::max<std::size_t>(hints.split_dimension(), kernel.first_split_dimension()));
}

void check_request(const ICPPKernel* kernel, const IScheduler::Hints& hints, const Window* window) {
    if (kernel == nullptr) {
        throw Error("schedule: the kernel is null; wanted a configured kernel");
    }
    if (hints.split_dimension() >= MAX_DIMS && hints.split_dimension() != IScheduler::split_dimensions_all) {
        refuse("schedule: the split dimension is ", hints.split_dimension(),
               "; wanted 0 to 5, or split_dimensions_all");
    }
    if (window != nullptr && kernel->is_window_configured() && !kernel->is_parallelisable() &&
        *window != kernel->window()) {
        refuse(kernel->name(), ": the window is ", *window, "; wanted all of ", kernel->window(),
               ", which cannot be split");
    }
    // Checked here as well as in the kernel, or the parts that lie inside would be written.
    if (window != nullptr && kernel->is_window_configured() && !kernel->window().contains(*window)) {
        refuse(kernel->name(), ": the window is ", *window, "; wanted a part of ", kernel->window());
    }
}

} // namespace

void IScheduler::schedule(ICPPKernel* kernel, const Hints& hints) {
    if (kernel != nullptr && kernel->is_one_part_ && hints.split_dimension() < MAX_DIMS && hints.threshold() <= 0) {
        kernel->run(kernel->window(), {0, 1, &_cpu_info, this});
    } else {
        split_and_run(kernel, hints, nullptr, nullptr);
    }
}

void IScheduler::schedule_op(ICPPKernel* kernel, const Hints& hints, const Window& window, ITensorPack& tensors) {
    split_and_run(kernel, hints, &window, tensors.empty() ? nullptr : &tensors);
}

void IScheduler::schedule_op(ICPPKernel* kernel, const Hints& hints, ITensorPack& tensors) {
    check_request(kernel, hints, nullptr);
    schedule_op(kernel, hints, kernel->window(), tensors);
}

void IScheduler::split_and_run(ICPPKernel* kernel, const Hints& hints, const Window* window, ITensorPack* tensors) {
    check_request(kernel, hints, window);
    const Window& whole = window == nullptr ? kernel->window() : *window;
    if (whole.num_iterations_total() == 0) {
        kernel->on_empty_window();
        return;
    }
    const std::size_t available = num_threads();
    const Grid grid = choose_grid(*kernel, hints, whole, available);
    const std::size_t threads = std::clamp<std::size_t>(available, 1, grid.parts());
    const auto run_part = [&](const Window& part, std::size_t number, std::size_t thread) {
        const ThreadInfo info{static_cast<int>(thread), static_cast<int>(threads), &_cpu_info,
                              grid.parts() == 1 ? this : nullptr};
        if (tensors != nullptr) {
            kernel->run_op(*tensors, part, info);
        } else if (hints.split_dimension() == split_dimensions_all) {
            kernel->run_nd(part, info, grid.locator(number));
        } else {
            kernel->run(part, info);
        }
    };
    if (grid.parts() == 1) {
        run_part(whole, 0, 0);
        return;
    }
    detail::SplitJob job;
    if (whole == kernel->window()) {
        const detail::SplitJob::Scope scope(job);
        kernel->before_parts();
    }
    detail::FirstException error;
    std::atomic<std::size_t> next_part = threads;
    detail::run_in_parallel(*this, threads, [&](std::size_t thread) {
        const detail::SplitJob::Scope scope(job);
        error.guard([&] {
            for (std::size_t number = thread; number < grid.parts(); number = next_part++) {
                run_part(grid.part(whole, number), number, thread);
            }
        });
    });
    error.rethrow();
}

} // namespace weft
