#include "filter_job.hpp"

#include <weft/engine/copy/engine.hpp>
#include <weft/engine/graph/driver.hpp>
#include <weft/engine/stencil/stage.hpp>

namespace weft::detail {
namespace {

/// How far a chain of passes looks.
BorderSize reach_of(const Passes& passes) {
    BorderSize reach;
    for (const Pass& pass : std::span(passes.all).first(passes.count)) {
        reach.left += static_cast<unsigned>(pass.before(pass.width));
        reach.right += static_cast<unsigned>(pass.width - 1 - pass.before(pass.width));
        reach.top += static_cast<unsigned>(pass.before(pass.height));
        reach.bottom += static_cast<unsigned>(pass.height - 1 - pass.before(pass.height));
    }
    return reach;
}

/// The part of `range` from `start` to `end`, which may be none.
WindowDimension inside(const WindowDimension& range, Index start, Index end) {
    const Index first = std::clamp(start, range.start(), range.end());
    return {first, std::clamp(end, first, range.end())};
}

/// The input's pixels in the image's domain, which may reach beyond its shape, and how far they start from its first.
/// Throws Error if they leave its buffer.
std::pair<TensorArray, Index> check_neighbours(const ITensorInfo& input, const FilterImage& image) {
    const auto [x, channel, domain] = image;
    TensorShape shape = input.tensor_shape();
    shape.set(x, static_cast<std::size_t>(domain.width())).set(x + 1, static_cast<std::size_t>(domain.height()));
    Coordinates corner;
    corner.set(x, domain.left);
    corner.set(x + 1, domain.top);
    const Index offset = input.offset_element_in_bytes(corner);
    if (offset < 0) {
        refuse("options.neighbours reaches ", -offset, " bytes before the input's buffer; wanted pixels inside it");
    }
    TensorInfo larger;
    larger.init(shape, input.num_channels(), input.data_type(), input.strides_in_bytes(),
                static_cast<std::size_t>(offset), input.total_size());
    check_writable("the input with options.neighbours", larger);
    return {array_of(larger), offset - static_cast<Index>(input.offset_first_element_in_bytes())};
}

void check_neighbours_apart(const JobRun& run, const FilterImage& image) {
    auto [larger, offset] = check_neighbours(run.info(run.outputs.size()), image);
    larger.first = run.inputs[0].first + offset;
    for (const TensorArray& output : run.outputs) {
        if (clash(output, larger, false)) {
            refuse("the input with options.neighbours overlaps an output; wanted separate memory");
        }
    }
}

void run_passes(const Passes& passes, const FilterImage& image, const TensorRun& run, const Placement& placement = {}) {
    const auto attempt = [&](Arena& arena) {
        Graph<engine_rank> graph(arena, image.channel);
        add_filter(graph, passes, image, library_block_copy, graph.add_checked(run.inputs[0]));
        Schedule schedule(graph, arena);
        if (!graph.is_sound()) {
            return graph.status;
        }
        schedule.find_totals(run.box);
        return run_schedule(schedule, arena, run.outputs, placement);
    };
    with_scratch(nullptr, attempt).throw_if_error();
}

} // namespace

const FilterEntry& find_filter(const FilterTables& table, Variant variant, const ITensorInfo* input) {
    const std::span entries = table.active().entries;
    std::vector<DataType> types;
    for (const FilterEntry& entry : entries) {
        if (entry.variant.serves(variant) && std::ranges::find(types, entry.input) == types.end()) {
            types.push_back(entry.input);
        }
    }
    const DataType type = check_input_type(input, types).data_type();
    return *std::ranges::find_if(
        entries, [&](const FilterEntry& entry) { return entry.variant.serves(variant) && entry.input == type; });
}

void check_truncates(RoundingPolicy rounding) {
    if (rounding != RoundingPolicy::TO_ZERO) {
        refuse("options.rounding is not TO_ZERO; wanted that, or TO_NEAREST_UP for a box or Gaussian");
    }
}

Prepared make_filter_job(std::vector<Parameter> outputs, const ITensorInfo& input, const Border& border,
                         const Passes& passes, std::shared_ptr<const void> owner) {
    check_mode(border.mode);
    const std::size_t x = image_x_axis("input", input);
    const std::size_t y = x + 1;
    const BorderSize reach = reach_of(passes);
    const BorderSize& real = border.neighbours;
    Window window = valid_window("input", input);
    const PixelBox domain{window[x].start() - real.left, window[x].end() + real.right, window[y].start() - real.top,
                          window[y].end() + real.bottom};
    const FilterImage image{x, x == 1 ? 0 : part_axis, domain};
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
        valid.anchor.set(axis, window[axis].start());
        valid.shape.set(axis, window.num_iterations(axis));
    }
    std::ranges::for_each(outputs, [&](Parameter& output) { output.info.set_valid_region(valid); });

    const auto body = [=, kept = std::move(owner)](const JobRun& run) {
        if (reads_neighbours) {
            check_neighbours_apart(run, image);
        }
        passes.count == 1 ? FilterStage<engine_rank>(passes.all[0], image, library_block_copy).run(run)
                          : run_passes(passes, image, run);
    };
    outputs.push_back({"input", ACL_SRC, input});
    const Index effort = std::clamp<Index>(reach.left + reach.top, 1, 8);
    auto job = std::make_shared<Job>(
        std::move(outputs), JobTraits{.border = reach, .window = window, .effort = effort, .splits_elements = true},
        body);
    if (passes.count > 1) {
        job->plan_with([&](const JobRun& run) {
            run_passes(passes, image, run, {.window = {}, .measured = &job->scratch_bytes});
        });
    }
    return job;
}

Prepared make_filter_job(std::vector<Parameter> outputs, const ITensorInfo& input, const Border& border,
                         const FilterEntry& entry, std::uint32_t chosen) {
    const auto owner = std::make_shared<const std::uint32_t>(chosen);
    Passes passes;
    passes.add({entry.loop, owner.get(), entry.size, entry.size, border.mode,
                constant_bits(border, entry.input == DataType::F32)});
    return make_filter_job(std::move(outputs), input, border, passes, owner);
}

Prepared prepare_filter(const FilterTables& table, const ITensorInfo* input, const ITensorInfo* output,
                        const Border& border, RoundingPolicy rounding) {
    if (std::ranges::none_of(table.baseline.entries,
                             [&](const FilterEntry& one) { return one.variant.serves(rounding); })) {
        check_truncates(rounding);
    }
    const FilterEntry& entry = find_filter(table, rounding, input);
    return make_filter_job({output_like("output", ACL_DST, output, *input, entry.output)}, *input, border, entry);
}

Prepared prepare_gradients(const FilterTables& table, const ITensorInfo* input, const ITensorInfo* gx,
                           const ITensorInfo* gy, const Border& border, RoundingPolicy rounding) {
    check_truncates(rounding);
    if (gx == nullptr && gy == nullptr) {
        refuse("gx and gy are null; wanted at least one output");
    }
    const FilterEntry& entry = find_filter(table, gy == nullptr ? 0 : 1 + static_cast<int>(gx != nullptr), input);
    std::vector<Parameter> outputs;
    if (gx != nullptr) {
        outputs.push_back(output_like("gx", ACL_DST_0, gx, *input, entry.output));
    }
    if (gy != nullptr) {
        outputs.push_back(output_like("gy", ACL_DST_1, gy, *input, entry.output));
    }
    return make_filter_job(std::move(outputs), *input, border, entry);
}

} // namespace weft::detail
