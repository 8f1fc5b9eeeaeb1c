#include "total_job.hpp"

#include <weft/kernels/reduce/statistics.hpp>

namespace weft {

using namespace detail;

namespace {

/// Where one extreme goes.
struct ExtremeResults {
    void* value;
    Coordinates2DArray* locations;
    std::uint32_t* count;

    bool needs_search() const { return locations != nullptr || count != nullptr; }

    void publish(double extreme, DataType type) const {
        if (is_floating(type)) {
            *static_cast<float*>(value) = static_cast<float>(extreme);
        } else {
            *static_cast<std::uint32_t*>(value) = static_cast<std::uint32_t>(static_cast<std::int64_t>(extreme));
        }
    }
};

/// Lists the places of the best value so far, band by band.
class Search {
public:
    Search(const ExtremeResults& results, const StatisticsEntry& entry, std::size_t x)
        : results_(results), entry_(entry), x_(x) {
        restart();
    }

    /// `found` is the band's extreme, and `best` that of all bands up to this one.
    void add(const TensorArray& image, const TensorBox& band, double found, double best) {
        if (found != best || !results_.needs_search()) {
            return;
        }
        if (std::exchange(listed_, best) != best) {
            restart();
        }
        const auto list = [&](const TensorExtents& at) {
            if (results_.locations != nullptr) {
                results_.locations->push_back(
                    {static_cast<std::int32_t>(at[x_]), static_cast<std::int32_t>(at[x_ + 1])});
            }
            ++matches_;
        };
        for_each_run({&library_copy_engine()}, {&image, 1}, band, [&](const Runs& runs, const TensorBox& part) {
            for_each_found(runs[0], part, [&](Run rest) { return entry_.find(rest, best); }, list);
        });
    }

    void finish() const {
        if (results_.count != nullptr) {
            *results_.count = saturated_count(matches_);
        }
    }

private:
    void restart() {
        matches_ = 0;
        if (results_.locations != nullptr) {
            results_.locations->clear();
        }
    }

    const ExtremeResults& results_;
    const StatisticsEntry& entry_;
    std::size_t x_;
    double listed_ = 0;
    std::uint64_t matches_ = 0;
};

/// A band is searched while it is in the cache, so the image is read once.
FoundRange find_and_locate(const StatisticsEntry& entry, const TensorArray& image, const TensorBox& box, Search least,
                           Search most) {
    constexpr Index band_elements = 8192;
    FoundRange all;
    for_each_part(box, tile_for(box.extents(), band_elements), [&](const TensorBox& band) {
        const FoundRange found = entry.range(
            [&](FunctionRef<void(const Runs&)> consume) { for_each_channel_run({&image, 1}, band, consume); });
        all = joined_ranges(all, found);
        least.add(image, band, found.range.min, all.range.min);
        most.add(image, band, found.range.max, all.range.max);
    });
    least.finish();
    most.finish();
    return all;
}

} // namespace

Prepared MinMaxKernel::prepare(const ITensorInfo* input, double* min, double* max, const ITensorInfo* mask) {
    const StatisticsEntry& entry = statistics_for("input", input);
    check_not_null("min", min);
    check_not_null("max", max);
    window_with_elements(*input);
    return make_total_job(with_mask(*input, mask), entry.range, joined_ranges, [=](const FoundRange& found) {
        check_has_elements(found.count);
        *min = found.settled().min;
        *max = found.settled().max;
    });
}

Prepared MinMaxLocationKernel::prepare(const ITensorInfo* input, WordAt min, WordAt max, Coordinates2DArray* min_loc,
                                       Coordinates2DArray* max_loc, std::uint32_t* min_count,
                                       std::uint32_t* max_count) {
    const StatisticsEntry& entry = statistics_for("input", input);
    check_not_null("min", min.address);
    check_not_null("max", max.address);
    if (min_loc != nullptr && min_loc == max_loc) {
        refuse("max_loc is min_loc; wanted a list for each");
    }
    const ExtremeResults least{min.address, min_loc, min_count};
    const ExtremeResults most{max.address, max_loc, max_count};
    const bool searches = least.needs_search() || most.needs_search();
    const Window window = window_with_elements(*input);
    const std::size_t x = searches ? check_one_image(*input) : 0;
    if (searches && std::max(input->dimension(x), input->dimension(x + 1)) > INT32_MAX) {
        refuse("input has shape ", input->tensor_shape(), "; wanted sides under 2^31, for locations");
    }
    const auto publish = [=, type = entry.type](const FoundRange& found) {
        check_has_elements(found.count);
        least.publish(found.settled().min, type);
        most.publish(found.settled().max, type);
    };
    if (!searches) {
        return make_total_job({{"input", ACL_SRC, *input}}, entry.range, joined_ranges, publish);
    }
    const auto body = [=, lists = std::make_shared<ProcessLock>()](const JobRun& run) {
        const std::scoped_lock lock(*lists);
        publish(find_and_locate(entry, run.inputs[0], box_of(window_with_elements(run.info(0))), {least, entry, x},
                                {most, entry, x}));
    };
    return make_job({{"input", ACL_SRC, *input}}, {.parallelisable = false, .window = window}, body);
}

} // namespace weft
