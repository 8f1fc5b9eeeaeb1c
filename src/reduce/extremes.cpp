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

    void publish(float extreme, DataType type) const {
        if (type == DataType::F32) {
            *static_cast<float*>(value) = extreme;
        } else {
            *static_cast<std::int32_t*>(value) = static_cast<std::int32_t>(extreme);
        }
    }
};

/// Lists the places of the best value so far, band by band.
class Search {
public:
    Search(const ExtremeResults& results, const ExtremesEntry& entry, std::size_t x)
        : results_(results), entry_(entry), x_(x) {
        restart();
    }

    /// `found` is the band's extreme, and `best` that of all bands up to this one.
    void add(const TensorArray& image, const TensorBox& band, float found, float best) {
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
        for_each_run(library_copy_engine(), image, band, [&](Run run, const TensorBox& part) {
            for_each_found(run, part, [&](Run rest) { return entry_.find(rest, best); }, list);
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
    const ExtremesEntry& entry_;
    std::size_t x_;
    float listed_ = 0;
    std::uint64_t matches_ = 0;
};

template <class ForEach>
Extremes<float> range_in(const ExtremesEntry& entry, const ForEach& for_each) {
    Extremes<float> range = empty_range<float>();
    for_each([&](Run run) { range = united(range, entry.range_of(run)); });
    return range;
}

/// A band is searched while it is in the cache, so the image is read once.
Extremes<float> find_and_locate(const ExtremesEntry& entry, const TensorArray& image, const TensorBox& box,
                                Search least, Search most) {
    constexpr Index band_elements = 8192;
    Extremes<float> range = empty_range<float>();
    for_each_part(box, tile_for(box.extents(), band_elements), [&](const TensorBox& band) {
        const Extremes<float> found =
            range_in(entry, [&](const auto& consume) { for_each_channel_run(image, band, consume); });
        range = united(range, found);
        least.add(image, band, found.min, range.min);
        most.add(image, band, found.max, range.max);
    });
    least.finish();
    most.finish();
    return range;
}

} // namespace

Prepared MinMaxLocationKernel::prepare(const ITensorInfo* input, void* min, void* max, Coordinates2DArray* min_loc,
                                       Coordinates2DArray* max_loc, std::uint32_t* min_count,
                                       std::uint32_t* max_count) {
    const DataType type = check_input_type(input, {DataType::U8, DataType::S16, DataType::F32}).data_type();
    check_not_null("min", min);
    check_not_null("max", max);
    if (min_loc != nullptr && min_loc == max_loc) {
        refuse("max_loc is min_loc; wanted a list for each");
    }
    const ExtremeResults least{min, min_loc, min_count};
    const ExtremeResults most{max, max_loc, max_count};
    const bool searches = least.needs_search() || most.needs_search();
    const Window window = window_with_elements(*input);
    const std::size_t x = searches ? image_x_axis("input", *input) : 0;
    if (searches && (input->num_channels() > 1 ||
                     input->tensor_shape().total_size() != input->dimension(x) * input->dimension(x + 1) ||
                     std::max(input->dimension(x), input->dimension(x + 1)) > INT32_MAX)) {
        refuse("input has shape ", input->tensor_shape(), " and type ", element_name(*input),
               "; wanted two axes under 2^31 and one channel, for locations");
    }
    const ExtremesEntry entry = *std::ranges::find(statistics_table.active().extremes, type, &ExtremesEntry::type);
    const auto publish = [=](const Extremes<float>& range) {
        if (type != DataType::F32 && range.min > range.max) {
            refuse("input has no valid element; wanted at least one");
        }
        least.publish(settled(range).min, type);
        most.publish(settled(range).max, type);
    };
    if (!searches) {
        const auto total_of = [entry](const auto& for_each) { return range_in(entry, for_each); };
        return make_total_job<Extremes<float>>(*input, total_of, united<float>, publish);
    }
    const auto body = [=, lists = std::make_shared<ProcessLock>()](const JobRun& run) {
        const std::scoped_lock lock(*lists);
        publish(find_and_locate(entry, run.inputs[0], box_of(window_with_elements(run.info(0))), {least, entry, x},
                                {most, entry, x}));
    };
    return make_job({{"input", ACL_SRC, *input}}, {.parallelisable = false, .window = window}, body);
}

} // namespace weft
