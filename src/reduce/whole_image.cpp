#include "../facade/byte_lookup.hpp"
#include "total_job.hpp"

#include <weft/kernels/reduce/whole_image.hpp>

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
    const IntegralStage<engine_rank> stage(statistics_table.active().add_integral_row, library_block_copy,
                                           image_x_axis("input", *input));
    return make_job({output_like("output", ACL_DST, output, *input, DataType::U32), {"input", ACL_SRC, *input}},
                    {.parallelisable = false, .splits_elements = true}, [stage](const JobRun& run) { stage.run(run); });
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
    const auto body = [=](const JobRun& /*run*/) {
        Histogram counts{};
        std::copy_n(distribution->buffer(), counts.size(), counts.begin());
        std::ranges::transform(cumulative(counts), cumulative_sum->buffer(), saturated_count);
        std::ranges::copy(equalization_table(counts), output->buffer());
    };
    return make_job({{"input", ACL_SRC, *input}}, {.parallelisable = false}, body);
}

Prepared EqualizeHistogramKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    check_input_type(input, {DataType::U8});
    const auto body = [](const JobRun& run) {
        MapSettings settings;
        settings.bytes = equalization_table(count_bytes(
            [&](FunctionRef<void(const Runs&)> consume) { for_each_channel_run(run.inputs, run.box, consume); }));
        look_up_bytes(run, settings);
    };
    Parameter equalized = output_like("output", ACL_DST, output, *input, DataType::U8);
    equalized.info.set_valid_region(input->valid_region());
    return make_job(
        {equalized, {"input", ACL_SRC, *input}},
        {.parallelisable = false, .window = valid_window("input", *input), .splits_elements = true, .in_place = true},
        body);
}

} // namespace weft
