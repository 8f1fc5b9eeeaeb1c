#include "filter_job.hpp"

#include <weft/core/overlap.hpp>
#include <weft/engine/stencil.hpp>

#include <bit>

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

/// The input's pixels in `domain`, which may reach beyond its shape. Throws Error if they leave its buffer.
std::pair<Index, Geometry> check_neighbours(const ITensorInfo& input, FilterAxes axes, const PixelBox& domain) {
    TensorShape shape = input.tensor_shape();
    shape.set(axes.x, static_cast<std::size_t>(domain.width()))
        .set(axes.x + 1, static_cast<std::size_t>(domain.height()));
    Coordinates corner;
    corner.set(axes.x, domain.left);
    corner.set(axes.x + 1, domain.top);
    const Index offset = input.offset_element_in_bytes(corner);
    if (offset < 0) {
        refuse("options.neighbours reaches ", -offset, " bytes before the input's buffer; wanted pixels inside it");
    }
    TensorInfo larger;
    larger.init(shape, input.num_channels(), input.data_type(), input.strides_in_bytes(),
                static_cast<std::size_t>(offset), input.total_size());
    check_writable("the input with options.neighbours", larger);
    return {offset, Geometry(larger)};
}

} // namespace

StencilLoop loop_of(const FilterEntry& entry) {
    StencilLoop loop = entry.loop;
    loop.copy_input = copy_engine.active().block_copy(loop.input_size);
    loop.copy_output = copy_engine.active().block_copy(loop.output_size);
    return loop;
}

const FilterEntry& find_filter(const FilterTables& table, int variant, const ITensorInfo* input) {
    const std::span entries = table.active().entries;
    std::vector<DataType> types;
    for (const FilterEntry& entry : entries) {
        if (entry.variant == variant && std::ranges::find(types, entry.input) == types.end()) {
            types.push_back(entry.input);
        }
    }
    const DataType type = check_input_type(input, types).data_type();
    return *std::ranges::find_if(
        entries, [&](const FilterEntry& entry) { return entry.variant == variant && entry.input == type; });
}

void check_truncates(RoundingPolicy rounding) {
    if (rounding != RoundingPolicy::TO_ZERO) {
        refuse("options.rounding is not TO_ZERO; wanted that, or TO_NEAREST_UP for a box or Gaussian");
    }
}

Prepared make_filter_job(std::vector<Parameter> outputs, const ITensorInfo& input, const Border& border,
                         const Passes& passes, std::shared_ptr<const void> owner) {
    check_mode(border.mode);
    const FilterAxes axes = image_x_axis("input", input) == 1 ? FilterAxes{1, 0} : FilterAxes{0, channel_axis};
    const std::size_t y = axes.x + 1;
    const BorderSize reach = reach_of(passes);
    const BorderSize& real = border.neighbours;
    Window window = valid_window("input", input);
    const PixelBox domain{window[axes.x].start() - real.left, window[axes.x].end() + real.right,
                          window[y].start() - real.top, window[y].end() + real.bottom};
    const bool reads_neighbours = !real.empty() && window.num_iterations_total() > 0;
    if (reads_neighbours) {
        check_neighbours(input, axes, domain);
    }
    if (border.mode == BorderMode::UNDEFINED) {
        window.set(axes.x, inside(window[axes.x], domain.left + reach.left, domain.right - reach.right));
        window.set(y, inside(window[y], domain.top + reach.top, domain.bottom - reach.bottom));
    }
    ValidRegion valid = input.valid_region();
    for (const std::size_t axis : {axes.x, y}) {
        valid.anchor.set(axis, window[axis].start());
        valid.shape.set(axis, window.num_iterations(axis));
    }
    std::ranges::for_each(outputs, [&](Parameter& output) { output.info.set_valid_region(valid); });

    const std::size_t count = outputs.size();
    const auto body = [=, kept = std::move(owner)](const ImageRun& run) {
        for (std::size_t k = 0; reads_neighbours && k < count; ++k) {
            const auto [offset, geometry] = check_neighbours(*run.tensor(count).info(), axes, domain);
            if (may_overlap(geometry.region(run.tensor(count).buffer() + offset),
                            Geometry(*run.tensor(k).info()).region(run.source(k).first))) {
                refuse("the input with options.neighbours overlaps an output; wanted separate memory");
            }
        }
        const std::array targets{run.target(0), count == 1 ? ImageTarget{} : run.target(1)};
        run_filter(passes, run.source(count), axes, domain, std::span<const ImageTarget>(targets).first(count));
    };
    outputs.push_back({"input", ACL_SRC, input});
    return make_image_job(
        std::move(outputs),
        {.border = reach, .window = window, .effort = std::clamp<Index>(reach.left + reach.top, 1, 8)}, body);
}

Prepared make_filter_job(std::vector<Parameter> outputs, const ITensorInfo& input, const Border& border,
                         const FilterEntry& entry, Index size, std::uint32_t chosen) {
    const auto owner = std::make_shared<const std::pair<StencilLoop, std::uint32_t>>(loop_of(entry), chosen);
    const std::uint32_t constant = entry.input == DataType::F32
                                       ? std::bit_cast<std::uint32_t>(static_cast<float>(border.constant))
                                       : border.constant;
    Passes passes;
    passes.add({&owner->first, &owner->second, size, size, border.mode, constant});
    return make_filter_job(std::move(outputs), input, border, passes, owner);
}

Prepared prepare_filter(const FilterTables& table, const ITensorInfo* input, const ITensorInfo* output,
                        const Border& border, RoundingPolicy rounding) {
    const auto variant = static_cast<int>(rounding);
    if (std::ranges::find(table.baseline.entries, variant, &FilterEntry::variant) == table.baseline.entries.end()) {
        check_truncates(rounding);
    }
    const FilterEntry& entry = find_filter(table, variant, input);
    return make_filter_job({output_like("output", ACL_DST, output, *input, entry.output)}, *input, border, entry,
                           entry.size);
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
    return make_filter_job(std::move(outputs), *input, border, entry, entry.size);
}

} // namespace weft::detail
