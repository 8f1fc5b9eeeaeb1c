#include "total_job.hpp"

#include <weft/kernels/reduce/statistics.hpp>

namespace weft {

using namespace detail;

namespace {

/// Only exact totals are the same in any order, and so can be split.
Prepared make_sum_job(std::vector<Parameter> inputs, ValueTotals (*total_of)(RunSource), bool is_exact,
                      const std::function<void(const ValueTotals&)>& publish) {
    return is_exact ? make_total_job(std::move(inputs), total_of, joined_totals, publish)
                    : make_serial_job(std::move(inputs), [=](RunSource for_each) { publish(total_of(for_each)); });
}

bool is_exact(ValueTotals (*total_of)(RunSource)) {
    return total_of([](const auto& /*nothing to consume*/) {}).is_exact;
}

Prepared make_one_sum_job(std::vector<Parameter> inputs, const StatisticsEntry& entry, bool of_products,
                          ResultAt<std::int64_t> result) {
    const auto total_of = of_products ? entry.products : entry.sum;
    check_not_null("sum", result.address);
    if (!result.is_double && !is_exact(total_of)) {
        refuse("sum is an integer; wanted a double, for type ", inputs[0].info.data_type());
    }
    return make_sum_job(std::move(inputs), total_of, is_exact(total_of), [=](const ValueTotals& totals) {
        const Int128 exact = of_products ? totals.exact.products : totals.exact.sum;
        if (result.is_double) {
            *static_cast<double*>(result.address) = of_products ? totals.products() : totals.sum();
        } else if (fits_int64(exact)) {
            *static_cast<std::int64_t*>(result.address) = static_cast<std::int64_t>(exact);
        } else {
            refuse("the total is ", static_cast<double>(exact), "; wanted one that fits 64 bits, or a double for it");
        }
    });
}

void write_real(ResultAt<float> result, double value) {
    if (result.address != nullptr && result.is_double) {
        *static_cast<double*>(result.address) = value;
    } else if (result.address != nullptr) {
        *static_cast<float*>(result.address) = static_cast<float>(value);
    }
}

} // namespace

Prepared MeanStdDevKernel::prepare(const ITensorInfo* input, ResultAt<float> mean, ResultAt<float> stddev,
                                   const ITensorInfo* mask) {
    const StatisticsEntry& entry = statistics_for("input", input);
    check_not_null("mean", mean.address);
    window_with_elements(*input);
    const bool has_exact_moments = is_exact(entry.moments);
    const bool needs_only_sum = has_exact_moments && stddev.address == nullptr && mask == nullptr;
    const auto publish = [=](const ValueTotals& totals) {
        check_has_elements(totals.count);
        write_real(mean, totals.moments().mean);
        write_real(stddev, totals.moments().stddev);
    };
    return make_sum_job(with_mask(*input, mask), needs_only_sum ? entry.sum : entry.moments, has_exact_moments,
                        publish);
}

Prepared SumKernel::prepare(const ITensorInfo* input, ResultAt<std::int64_t> sum) {
    const StatisticsEntry& entry = statistics_for("input", input);
    return make_one_sum_job({{"input", ACL_SRC, *input}}, entry, false, sum);
}

Prepared DotKernel::prepare(const ITensorInfo* input1, const ITensorInfo* input2, ResultAt<std::int64_t> sum) {
    const StatisticsEntry& entry = statistics_for("input1", input1);
    check_element("input2", check_input("input2", input2), input1->data_type(), input1->num_channels());
    return make_one_sum_job(with_second_input(*input1, "input2", *input2), entry, true, sum);
}

Prepared SumOfSquaresKernel::prepare(const ITensorInfo* input, ResultAt<std::int64_t> sum) {
    const StatisticsEntry& entry = statistics_for("input", input);
    return make_one_sum_job({{"input", ACL_SRC, *input}}, entry, true, sum);
}

Prepared CountNonZeroKernel::prepare(const ITensorInfo* input, std::uint64_t* count) {
    const StatisticsEntry& entry = statistics_for("input", input);
    check_not_null("count", count);
    return make_total_job({{"input", ACL_SRC, *input}}, entry.non_zeros, std::plus(),
                          [count](std::uint64_t total) { *count = total; });
}

} // namespace weft
