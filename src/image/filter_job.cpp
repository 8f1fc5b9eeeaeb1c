#include "filter_job.hpp"

#include "../facade/neighbours.hpp"

#include <weft/engine/copy/engine.hpp>
#include <weft/engine/graph/driver.hpp>
#include <weft/engine/stencil/stage.hpp>

namespace weft::detail {
namespace {

/// How far a chain of passes looks.
BorderSize reach_of(const Passes& passes) {
    BorderSize reach;
    for (const Pass* const pass : passes.list()) {
        const MaskSize& mask = pass->mask;
        reach.left += static_cast<unsigned>(mask.before(mask.width));
        reach.right += static_cast<unsigned>(mask.width - 1 - mask.before(mask.width));
        reach.top += static_cast<unsigned>(mask.before(mask.height));
        reach.bottom += static_cast<unsigned>(mask.height - 1 - mask.before(mask.height));
    }
    return reach;
}

/// The part of `range` from `start` to `end`, which may be none.
WindowDimension inside(const WindowDimension& range, Index start, Index end) {
    const Index first = std::clamp(start, range.start(), range.end());
    return {first, std::clamp(end, first, range.end())};
}

/// A filter's passes, with the memory that they lie in.
class Filter {
public:
    Filter(MakePasses make_passes, const Outside& outside, const FilterImage& image, AfterPasses after)
        : image_(image), after_(std::move(after)) {
        for (Index size = 1024;;) {
            memory_.resize(static_cast<std::size_t>(size));
            Arena arena(memory_);
            passes = make_passes(arena, outside);
            refuse_if(passes.fault);
            if (!arena.is_full()) {
                return;
            }
            size = arena.wanted() + 1024;
        }
    }

    void run(const TensorRun& run, const Placement& placement = {}) const {
        const Pass& first = *passes.list()[0];
        if (passes.list().size() > 1 || after_ != nullptr || first.takes_scratch) {
            with_scratch(nullptr, [&](Arena& arena) { return run_in_graph(arena, run, placement); }).throw_if_error();
        } else if (placement.measured == nullptr) {
            FilterStage<engine_rank>(first, image_, library_block_copy).run(run);
        }
    }

    Passes passes;

private:
    Status run_in_graph(Arena& arena, const TensorRun& run, const Placement& placement) const {
        TensorGraph graph(arena, image_.channel);
        TensorNode* const input = graph.add_checked(run.inputs[0]);
        TensorNode* const filtered = add_filter(graph, passes, image_, library_block_copy, input);
        if (after_ != nullptr) {
            after_(graph, std::array{input, filtered});
        }
        Schedule schedule(graph, arena);
        if (!graph.is_sound()) {
            return graph.status;
        }
        schedule.find_totals(run.box);
        return run_schedule(schedule, arena, run.outputs, placement);
    }

    std::vector<std::byte> memory_;
    FilterImage image_;
    AfterPasses after_;
};

} // namespace

void check_truncates(RoundingPolicy rounding) {
    if (rounding != RoundingPolicy::TO_ZERO) {
        refuse("options.rounding is not TO_ZERO; wanted that, or TO_NEAREST_UP for a box or Gaussian");
    }
}

Prepared make_filter_job(std::vector<Parameter> outputs, const ITensorInfo& input, const Border& border,
                         MakePasses make_passes, const AfterPasses& after) {
    check_mode(border.mode);
    refuse_if(check_border(border, input.data_type()));
    const std::size_t x = image_x_axis("input", input);
    const std::size_t y = x + 1;
    const BorderSize& real = border.neighbours;
    Window window = valid_window("input", input);
    const PixelBox domain{window[x].start() - real.left, window[x].end() + real.right, window[y].start() - real.top,
                          window[y].end() + real.bottom};
    const FilterImage image{x, x == 1 ? 0 : part_axis, domain};
    const auto filter = std::make_shared<const Filter>(make_passes, Outside(border, input.data_type()), image, after);
    const BorderSize reach = reach_of(filter->passes);
    const bool reads_neighbours = !real.empty() && window.num_iterations_total() > 0;
    if (reads_neighbours) {
        check_neighbours(input, image);
    }
    if (border.mode == BorderMode::UNDEFINED) {
        window.set(x, inside(window[x], domain.left + reach.left, domain.right - reach.right));
        window.set(y, inside(window[y], domain.top + reach.top, domain.bottom - reach.bottom));
    }
    ValidRegion valid = input.valid_region();
    for (const std::size_t axis : {x, y}) {
        valid.set(axis, window[axis].start(), window.num_iterations(axis));
    }
    std::ranges::for_each(outputs, [&](Parameter& output) { output.info.set_valid_region(valid); });

    const auto body = [=](const JobRun& run) {
        if (reads_neighbours) {
            check_neighbours_apart(run, image);
        }
        filter->run(run);
    };
    outputs.push_back({"input", ACL_SRC, input});
    const Index effort = std::clamp<Index>(reach.left + reach.top, 1, 8);
    auto job = std::make_shared<Job>(
        std::move(outputs), JobTraits{.border = reach, .window = window, .effort = effort, .splits_elements = true},
        body);
    job->measure = [filter](const JobRun& run) {
        std::size_t bytes = 0;
        filter->run(run, {.window = {}, .measured = &bytes});
        return bytes;
    };
    return job;
}

} // namespace weft::detail
