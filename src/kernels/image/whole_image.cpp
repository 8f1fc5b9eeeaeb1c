#include "../byte_lookup.hpp"
#include "image_job.hpp"

#include <weft/kernels/image/whole_image.hpp>

namespace weft {

using namespace detail;

namespace {

void check_all_values(const char* name, const IDistribution1D* distribution) {
    check_not_null(name, distribution);
    if (distribution->num_bins() != 256 || distribution->buffer() == nullptr) {
        refuse(name, " has ", distribution->num_bins(), " bins; wanted a buffer of 256");
    }
}

} // namespace

Prepared IntegralImageKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    check_input_type(input, {DataType::U8});
    const auto body = [add_row = statistics_table.active().add_integral_row, copy = copy_engine.active().block_copy(4),
                       x = image_x_axis("input", *input)](const ImageRun& run) {
        ImageTarget whole = run.target(0);
        whole.streaming = should_stream(5 * static_cast<Index>(whole.box.num_iterations_total()));
        run_integral(add_row, copy, run.source(1), whole, x);
    };
    return make_image_job({output_like("output", ACL_DST, output, *input, DataType::U32), {"input", ACL_SRC, *input}},
                          {.parallelisable = false}, body);
}

Prepared CumulativeDistributionKernel::prepare(const ITensorInfo* input, const IDistribution1D* distribution,
                                               const IDistribution1D* cumulative_sum, const ILut* output) {
    check_input_type(input, {DataType::U8});
    check_all_values("distribution", distribution);
    check_all_values("cumulative_sum", cumulative_sum);
    check_not_null("output", output);
    if (output->type() != DataType::U8 || output->num_elements() != 256 || output->buffer() == nullptr) {
        refuse("output has ", output->num_elements(), " entries of ", output->type(), "; wanted 256 of U8");
    }
    const auto body = [=](const ImageRun& /*run*/) {
        Histogram counts{};
        std::copy_n(distribution->buffer(), counts.size(), counts.begin());
        std::ranges::transform(cumulative(counts), cumulative_sum->buffer(), saturated_count);
        std::ranges::copy(equalization_table(counts), output->buffer());
    };
    return make_image_job({{"input", ACL_SRC, *input}}, {.parallelisable = false}, body);
}

Prepared EqualizeHistogramKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    check_input_type(input, {DataType::U8});
    const auto body = [](const ImageRun& run) {
        ByteCounter counter;
        run.for_each_run(1, [&](Run bytes) { counter.add(elements_in<std::uint8_t>(bytes)); });
        MapSettings settings;
        settings.bytes = equalization_table(counter.total());
        const ImageTarget to = run.target(0);
        const ImageTarget from = run.target(1);
        Loops<facade_rank, 2> loops{.extent = run.box().extents()};
        for (std::size_t axis = 0; axis < facade_rank; ++axis) {
            loops.stride[axis] = {to.strides[axis], from.strides[axis]};
        }
        look_up_bytes(loops, settings, to.corner, from.corner);
    };
    Parameter equalized = output_like("output", ACL_DST, output, *input, DataType::U8);
    equalized.info.set_valid_region(input->valid_region());
    return make_image_job({equalized, {"input", ACL_SRC, *input}},
                          {.parallelisable = false, .window = valid_window("input", *input)}, body, true);
}

} // namespace weft
