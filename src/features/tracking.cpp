#include "feature_job.hpp"

#include <weft/acl/features.hpp>
#include <weft/engine/features/flow.hpp>

namespace weft {

using namespace detail;
using arm_compute::KeyPoint;
using arm_compute::KeyPointArray;
using arm_compute::Termination;

namespace {

/// Those of the first pyramid, and then those of the second.
std::vector<Parameter> levels_of(const IPyramid* before, const IPyramid* after, bool are_halved) {
    std::vector<Parameter> levels;
    for (const IPyramid* const pyramid : {before, after}) {
        check_not_null("a pyramid", pyramid);
        for (std::size_t k = 0; k < pyramid->info()->num_levels(); ++k) {
            const std::string name =
                concatenate_text("level ", k, levels.size() > k ? " of the second pyramid" : " of the first pyramid");
            levels.push_back(typed_input(name.c_str(), ACL_SRC_VEC + static_cast<int>(levels.size()),
                                         Role<Input>::describe(pyramid->get_pyramid_level(k)), {DataType::U8}));
            const ITensorInfo& info = levels.back().info;
            check_shape(name.c_str(), info, TensorShape(info.dimension(0), info.dimension(1)));
        }
    }
    const auto sizes = [&](std::size_t k) {
        return std::array{size_of(array_of(levels[k].info)), size_of(array_of(levels[levels.size() / 2 + k].info))};
    };
    refuse_unless(check_pyramids({before->info()->num_levels(), after->info()->num_levels()}, sizes, are_halved));
    if (before->info()->scale() != after->info()->scale()) {
        refuse("the pyramids' scales are ", before->info()->scale(), " and ", after->info()->scale(), "; wanted one");
    }
    return levels;
}

FlowImages images_of(const JobRun& run, std::size_t level) {
    return generate<2>([&](std::size_t frame) {
        const TensorArray& image = run.inputs[frame * run.inputs.size() / 2 + level];
        return FlowImage{{image.first, image.strides[0], image.strides[1]}, size_of(image)};
    });
}

std::size_t count_in(const KeyPointArray& list) { return std::min(list.num_values(), list.max_num_values()); }

/// Returns the number of points.
std::size_t check_lists(const KeyPointArray& points, const KeyPointArray* estimates, const KeyPointArray& results) {
    const std::size_t count = count_in(points);
    if (results.max_num_values() < count) {
        refuse("the new points have room for ", results.max_num_values(), "; wanted the ", count, " old ones");
    }
    if (estimates != nullptr && count_in(*estimates) != count) {
        refuse("there are ", count_in(*estimates), " estimates; wanted one for each of ", count, " points");
    }
    return count;
}

std::int32_t nearest_pixel(float place) {
    return static_cast<std::int32_t>(std::lround(std::clamp<double>(place, INT32_MIN, INT32_MAX)));
}

} // namespace

Prepared OpticalFlowKernel::prepare(const IPyramid* before, const IPyramid* after, std::span<const FeaturePoint> points,
                                    std::span<Track> tracks, const FlowOptions& options, const Listed* listed) {
    refuse_if(FlowRules{options}.check());
    refuse_if(check_tracks(points.size(), tracks.size()));
    return make_whole_job(levels_of(before, after, true), [=](const JobRun& run, const Placement& placement) {
        const std::size_t count = listed == nullptr || placement.measured != nullptr ? points.size() : listed->count;
        if (count > points.size()) {
            refuse(count, " points are listed; wanted at most the list's ", points.size());
        }
        const auto images = [&](std::size_t level) { return images_of(run, level); };
        refuse_unless(track_list(options, run.inputs.size() / 2, images, points.first(count), tracks,
                                 library_feature_loops(), placement));
    });
}

Prepared AclFlowKernel::prepare(const IPyramid* before, const IPyramid* after, const KeyPointArray* points,
                                const KeyPointArray* estimates, KeyPointArray* results, Termination termination,
                                float epsilon, unsigned iterations, std::size_t window, bool uses_estimates,
                                BorderMode mode, std::uint8_t constant) {
    std::vector<Parameter> levels = levels_of(before, after, false);
    check_not_null("the old points", points);
    check_not_null("the new points", results);
    if (uses_estimates) {
        check_not_null("the estimates", estimates);
    }
    estimates = uses_estimates ? estimates : nullptr;
    check_lists(*points, estimates, *results);
    check_option("the termination", termination,
                 {"TERM_CRITERIA_EPSILON", "TERM_CRITERIA_ITERATIONS", "TERM_CRITERIA_BOTH"});
    const bool takes_epsilon = termination != Termination::TERM_CRITERIA_ITERATIONS;
    if (takes_epsilon && !lies_within(epsilon, 0)) {
        refuse("epsilon is ", epsilon, "; wanted a finite one, of 0 or more");
    }
    const FlowOptions options{{saturating_index(window), saturating_index(window)},
                              termination == Termination::TERM_CRITERIA_EPSILON ? 1000 : Index{iterations},
                              takes_epsilon ? std::sqrt(double{epsilon}) : 0};
    const FlowRules rules{options, Convention::acl, {mode, constant}, before->info()->scale()};
    refuse_if(rules.check());
    return make_whole_job(std::move(levels), [=](const JobRun& run, const Placement& placement) {
        const auto images = [&](std::size_t level) { return images_of(run, level); };
        const auto start = [&](std::size_t k) {
            const auto place = [](const KeyPoint& point) {
                return ImagePoint{static_cast<double>(point.x), static_cast<double>(point.y)};
            };
            return std::array{place(points->at(k)), place((uses_estimates ? estimates : points)->at(k))};
        };
        const auto finish = [&](std::size_t k, const Track& track) {
            const bool is_found = track.is_found && (!uses_estimates || estimates->at(k).tracking_status == 1);
            KeyPoint& result = results->at(k);
            std::tie(result.x, result.y, result.tracking_status) =
                std::tuple(nearest_pixel(track.x), nearest_pixel(track.y), is_found ? 1 : 0);
        };
        const std::size_t count = check_lists(*points, estimates, *results);
        refuse_unless(
            run_flow({rules, run.inputs.size() / 2, images, count, start, finish}, library_feature_loops(), placement));
        // The run that `configure` measures gives the list its size too, as ACL does.
        results->resize(count);
    });
}

} // namespace weft
