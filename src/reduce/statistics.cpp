#include "total_job.hpp"

#include <weft/kernels/reduce/statistics.hpp>

namespace weft {

using namespace detail;

namespace {

/// For totals that simply add up.
template <class Total, class OfRun, class Publish>
Prepared make_sum_job(const ITensorInfo& input, OfRun of_run, Publish publish) {
    const auto total_of = [of_run](const auto& for_each) {
        Total total{};
        for_each([&](Run run) { total = added(total, of_run(run)); });
        return total;
    };
    return make_total_job<Total>(input, total_of, added<Total>, publish);
}

} // namespace

Prepared HistogramKernel::prepare(const ITensorInfo* input, const IDistribution1D* output) {
    check_input_type(input, {DataType::U8});
    check_not_null("output", output);
    const std::size_t bins = output->num_bins();
    const std::size_t range = output->range();
    if (output->offset() < 0 || output->offset() > 256 || range > 256 || bins < 1 || bins > range) {
        refuse("output has ", bins, " bins, offset ", output->offset(), " and range ", range,
               "; wanted an offset of 0 to 256, a range of 1 to 256, and from 1 bin to one for each value");
    }
    check_not_null("output's buffer", output->buffer());
    const auto total_of = [](const auto& for_each) {
        ByteCounter counter;
        for_each([&](Run run) { counter.add(elements_in<std::uint8_t>(run)); });
        return counter.total();
    };
    const auto publish = [=, offset = static_cast<std::size_t>(output->offset())](const Histogram& counts) {
        // Summed apart, so that the output never holds a partial count.
        std::array<std::uint32_t, 256> buffer{};
        // `share` is (value - offset) * bins, less a range for each bin so far.
        for (std::size_t value = offset, bin = 0, share = 0; value < std::min(offset + range, counts.size()); ++value) {
            buffer[bin] = saturated_count(buffer[bin] + counts[value]);
            share += bins;
            bin += share >= range ? 1 : 0;
            share -= share >= range ? range : 0;
        }
        std::copy_n(buffer.begin(), bins, output->buffer());
    };
    return make_total_job<Histogram>(*input, total_of, added<Histogram>, publish);
}

Prepared MeanStdDevKernel::prepare(const ITensorInfo* input, float* mean, float* stddev) {
    check_not_null("mean", mean);
    using Totals = std::array<std::uint64_t, 3>;
    const auto of_run = [&table = statistics_table.active(), needs_squares = stddev != nullptr](Run run) {
        const auto [sum, squares] =
            needs_squares ? table.moments_of(elements_in<std::uint8_t>(run))
                          : std::array<std::uint64_t, 2>{static_cast<std::uint64_t>(table.sum_of_u8(run))};
        return Totals{run.size(), sum, squares};
    };
    window_with_elements(check_input_type(input, {DataType::U8}));
    return make_sum_job<Totals>(*input, of_run, [=](const Totals& totals) {
        if (totals[0] == 0) {
            refuse("input has no valid element; wanted at least one");
        }
        const MeanStdDev result = std::apply(mean_stddev_from, totals);
        *mean = static_cast<float>(result.mean);
        if (stddev != nullptr) {
            *stddev = static_cast<float>(result.stddev);
        }
    });
}

Prepared SumKernel::prepare(const ITensorInfo* input, std::int64_t* sum) {
    const bool is_signed = check_input_type(input, {DataType::U8, DataType::S8}).data_type() == DataType::S8;
    check_not_null("sum", sum);
    const StatisticsTable& table = statistics_table.active();
    return make_sum_job<std::int64_t>(*input, is_signed ? table.sum_of_s8 : table.sum_of_u8,
                                      [sum](std::int64_t total) { *sum = total; });
}

Prepared CountNonZeroKernel::prepare(const ITensorInfo* input, std::uint64_t* count) {
    check_not_null("count", count);
    const auto of_run = [non_zeros_in = statistics_table.active().non_zeros_in](Run run) {
        return non_zeros_in(elements_in<std::uint8_t>(run));
    };
    return make_sum_job<std::uint64_t>(check_input_type(input, {DataType::U8, DataType::S8}), of_run,
                                       [count](std::uint64_t total) { *count = total; });
}

} // namespace weft
