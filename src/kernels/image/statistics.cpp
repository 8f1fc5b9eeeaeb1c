#include "image_job.hpp"

#include <weft/engine/reduce/runs.hpp>
#include <weft/kernels/image/statistics.hpp>

#include <mutex>

namespace weft {

using namespace detail;

namespace {

/// Joins the totals of a window's parts, until they cover it.
template <class Total>
class Gathering {
public:
    /// The whole total, if `part` completes it. A run of the whole window discards any parts before it.
    template <class Join>
    std::optional<Total> add(const Total& part, std::size_t elements, std::size_t all, const Join& join) {
        const std::scoped_lock lock(mutex_);
        covered_ = elements == all ? 0 : covered_;
        total_ = covered_ == 0 ? part : join(total_, part);
        covered_ += elements;
        if (covered_ < all) {
            return std::nullopt;
        }
        covered_ = 0;
        return total_;
    }

    void forget() {
        const std::scoped_lock lock(mutex_);
        covered_ = 0;
    }

private:
    std::mutex mutex_;
    Total total_{};
    std::size_t covered_ = 0;
};

/// total_of(for_each) totals a part, where for_each(body) calls body(run). publish(total, run) writes the results.
template <class Total, class TotalOf, class Join, class Publish>
Prepared make_total_job(const ITensorInfo& input, TotalOf total_of, Join join, Publish publish,
                        bool parallelisable = true) {
    const Window window = valid_window("input", input);
    const std::size_t all = window.num_iterations_total() * input.num_channels();
    if (all == 0) {
        refuse("input has the valid region ", window, "; wanted at least one element");
    }
    const auto gathering = std::make_shared<Gathering<Total>>();
    const auto body = [=](const ImageRun& run) {
        const Total part = total_of([&](const auto& consume) { run.for_each_run(0, consume); });
        if (const std::optional<Total> total = gathering->add(part, run.box().num_iterations_total(), all, join)) {
            publish(*total, run);
        }
    };
    return make_image_job(
        {{"input", ACL_SRC, input}},
        {.parallelisable = parallelisable, .window = window, .forget_parts = [gathering] { gathering->forget(); }},
        body);
}

/// For totals that simply add up.
template <class Total, class OfRun, class Publish>
Prepared make_sum_job(const ITensorInfo& input, OfRun of_run, Publish publish) {
    const auto total_of = [of_run](const auto& for_each) {
        Total total{};
        for_each([&](Run run) { total = added(total, of_run(run)); });
        return total;
    };
    return make_total_job<Total>(input, total_of, added<Total>,
                                 [publish](const Total& total, const ImageRun& /*run*/) { publish(total); });
}

/// Where one extreme goes.
struct ExtremeResults {
    void* value;
    Coordinates2DArray* locations;
    std::uint32_t* count;

    bool needs_search() const { return locations != nullptr || count != nullptr; }

    void publish(float extreme, const ExtremesEntry& entry, const ImageRun& run) const {
        if (entry.type == DataType::F32) {
            *static_cast<float*>(value) = extreme;
        } else {
            *static_cast<std::int32_t*>(value) = static_cast<std::int32_t>(extreme);
        }
        Coordinates2DArray none;
        Coordinates2DArray& list = locations == nullptr ? none : *locations;
        list.clear();
        std::uint64_t matches = 0;
        if (needs_search()) {
            for_each_found(
                run.source(0), run.box(), [&](Run bytes) { return entry.find(bytes, extreme); },
                [&](const auto& at) {
                    list.push_back({static_cast<std::int32_t>(at[0]), static_cast<std::int32_t>(at[1])});
                    ++matches;
                });
        }
        if (count != nullptr) {
            *count = saturated_count(matches);
        }
    }
};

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
    const auto publish = [=, offset = static_cast<std::size_t>(output->offset())](const Histogram& counts,
                                                                                  const ImageRun& /*run*/) {
        std::uint32_t* const buffer = output->buffer();
        std::fill_n(buffer, bins, 0);
        // `share` is (value - offset) * bins, less a range for each bin so far.
        for (std::size_t value = offset, bin = 0, share = 0; value < std::min(offset + range, counts.size()); ++value) {
            buffer[bin] = saturated_count(buffer[bin] + counts[value]);
            share += bins;
            bin += share >= range ? 1 : 0;
            share -= share >= range ? range : 0;
        }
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
    return make_sum_job<Totals>(check_input_type(input, {DataType::U8}), of_run, [=](const Totals& totals) {
        const MeanStdDev result = std::apply(mean_stddev_from, totals);
        *mean = static_cast<float>(result.mean);
        if (stddev != nullptr) {
            *stddev = static_cast<float>(result.stddev);
        }
    });
}

Prepared MinMaxLocationKernel::prepare(const ITensorInfo* input, void* min, void* max, Coordinates2DArray* min_loc,
                                       Coordinates2DArray* max_loc, std::uint32_t* min_count,
                                       std::uint32_t* max_count) {
    const DataType type = check_input_type(input, {DataType::U8, DataType::S16, DataType::F32}).data_type();
    check_not_null("min", min);
    check_not_null("max", max);
    const ExtremeResults least{min, min_loc, min_count};
    const ExtremeResults most{max, max_loc, max_count};
    const bool searches = least.needs_search() || most.needs_search();
    if (searches && (input->num_channels() > 1 || input->tensor_shape().total_size_upper(2) > 1 ||
                     std::max(input->dimension(0), input->dimension(1)) > INT32_MAX)) {
        refuse("input has shape ", input->tensor_shape(), " and type ", element_name(*input),
               "; wanted two axes under 2^31 and one channel, for locations");
    }
    const ExtremesEntry entry = *std::ranges::find(statistics_table.active().extremes, type, &ExtremesEntry::type);
    const auto total_of = [entry](const auto& for_each) {
        Extremes<float> range = empty_range<float>();
        for_each([&](Run run) { range = united(range, entry.range_of(run)); });
        return range;
    };
    const auto publish = [=](const Extremes<float>& range, const ImageRun& run) {
        least.publish(settled(range).min, entry, run);
        most.publish(settled(range).max, entry, run);
    };
    return make_total_job<Extremes<float>>(*input, total_of, united<float>, publish, !searches);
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
