#include "total_job.hpp"

#include <weft/kernels/reduce/statistics.hpp>

namespace weft {

using namespace detail;

namespace {

/// A job's own counts. Validation, which never runs, takes no memory for them.
class Counts {
public:
    /// Has `configure` take the memory.
    Prepared reserved_by(Prepared job, std::size_t bins) const {
        job->measure = [counts = counts_, bins](const JobRun& /*run*/) {
            counts->resize(bins + 1);
            return 0U;
        };
        return job;
    }

    std::span<const std::uint64_t> of(const StatisticsEntry& entry, RunSource for_each, const Binning& binning) const {
        counts_->assign(binning.bins + 1, 0);
        entry.count_bins(for_each, binning, counts_->data());
        return {counts_->data(), binning.bins};
    }

private:
    std::shared_ptr<std::vector<std::uint64_t>> counts_ = std::make_shared<std::vector<std::uint64_t>>();
};

Prepared make_histogram_job(const ITensorInfo* input, const Binning& binning,
                            std::function<void(std::span<const std::uint64_t>)> publish) {
    const StatisticsEntry& entry = statistics_for("input", input);
    refuse_unless(binning.check());
    const Counts counts;
    const auto body = [=, &entry, write = std::move(publish)](RunSource for_each) {
        write(counts.of(entry, for_each, binning));
    };
    return counts.reserved_by(make_serial_job({{"input", ACL_SRC, *input}}, body), binning.bins);
}

/// Parts count bytes, which are binned in the end.
Prepared make_byte_histogram_job(const ITensorInfo& input, const IDistribution1D* output) {
    const std::size_t bins = output->num_bins();
    const std::size_t range = output->range();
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
    return make_total_job({{"input", ACL_SRC, input}}, count_bytes, joined_counts, publish);
}

} // namespace

Prepared HistogramKernel::prepare(const ITensorInfo* input, const IDistribution1D* output) {
    const bool is_bytes = check_input("input", input).data_type() == DataType::U8;
    check_not_null("output", output);
    const std::size_t bins = output->num_bins();
    const std::size_t range = output->range();
    if (bins < 1 || bins > range || (is_bytes && (output->offset() < 0 || output->offset() > 256 || range > 256))) {
        refuse("output has ", bins, " bins, offset ", output->offset(), " and range ", range, "; wanted ",
               is_bytes ? "an offset of 0 to 256, a range of 1 to 256, and " : "", "from 1 bin to one for each value");
    }
    check_not_null("output's buffer", output->buffer());
    const double low = output->offset();
    const auto publish = [output](std::span<const std::uint64_t> counts) {
        std::ranges::transform(counts, output->buffer(), saturated_count);
    };
    return is_bytes ? make_byte_histogram_job(*input, output)
                    : make_histogram_job(input, {{low, low + output->range()}, bins}, publish);
}

Prepared HistogramKernel::prepare(const ITensorInfo* input, std::span<std::uint64_t> counts, ValueRange range) {
    return make_histogram_job(input, {range, counts.size()}, [counts](std::span<const std::uint64_t> counted) {
        std::ranges::copy(counted, counts.begin());
    });
}

Prepared OtsuThresholdKernel::prepare(const ITensorInfo* input, double* threshold) {
    const StatisticsEntry& entry = statistics_for("input", input);
    check_not_null("threshold", threshold);
    window_with_elements(*input);
    const bool is_float = is_floating(entry.type);
    // The bins of other numbers depend on their values.
    const Binning fixed = with_stored_type(entry.type, []<class T>(T /*zero*/) {
        if constexpr (Integer<T> && sizeof(T) < 4) {
            return every_value<T>;
        } else {
            return Binning();
        }
    });
    const Counts counts;
    const auto body = [=, &entry](RunSource for_each) {
        Binning binning = fixed;
        if (binning.bins == 0) {
            const FoundRange found = entry.range(for_each);
            check_has_elements(found.count);
            refuse_unless(span_values(binning, found.settled()));
        }
        const std::span counted = counts.of(entry, for_each, binning);
        check_has_elements(std::reduce(counted.begin(), counted.end()));
        *threshold = otsu_value(counted, binning, is_float);
    };
    return counts.reserved_by(make_serial_job({{"input", ACL_SRC, *input}}, body),
                              fixed.bins == 0 ? every_value<std::uint16_t>.bins : fixed.bins);
}

} // namespace weft
