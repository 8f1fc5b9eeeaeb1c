#include "../facade/neighbours.hpp"
#include "feature_job.hpp"

#include <weft/acl/features.hpp>
#include <weft/engine/features/corner_scores.hpp>
#include <weft/engine/features/fast.hpp>

namespace weft {

using namespace detail;
using arm_compute::KeyPointArray;

namespace {

Prepared make_key_point_job(const Parameter& input, const PointFinder& find, KeyPointArray* points) {
    check_not_null("the list", points);
    return make_whole_job({input}, [=](const JobRun& run, const Placement& placement) {
        const auto put = [&](std::size_t place, const FeaturePoint& point) {
            points->at(place) = {
                static_cast<std::int32_t>(point.x), static_cast<std::int32_t>(point.y), point.score, 0, 0, 1};
        };
        const Reduced<Listed> found = find(run, placement, {points->max_num_values(), put});
        refuse_unless(found.status);
        if (placement.measured == nullptr) {
            end_list(*points, found.value);
        }
    });
}

PointFinder fast_finder(const ImageInput& image, const FastOptions& options, Convention convention) {
    refuse_if(check_fast(options));
    return [=](const JobRun& run, const Placement& placement, const PointList& list) {
        const auto scores = [&](TensorGraph& graph) {
            return add_ring_scores(graph, graph.add_checked(image.pixels_of(run.inputs[0])), options,
                                   library_feature_loops(), library_block_copy);
        };
        const auto put = [&](std::size_t place, const FeaturePoint& peak) {
            const bool is_scored = convention == Convention::opencv || options.suppresses;
            list.put(place, image.in_tensor(is_scored ? fast_corner_at(peak) : FeaturePoint{peak.x, peak.y, 1}));
        };
        return list_in_order({"the corners", rule_for(options, convention), library_feature_loops(), placement}, scores,
                             {list.capacity, put});
    };
}

/// Checks the scoring. Gives where the border starts, if that is beyond the image.
std::optional<FilterImage> check_scoring_of(const ImageInput& image, const CornerScoring& scoring) {
    refuse_if(check_scoring(scoring));
    refuse_if(check_border(scoring.border, DataType::U8));
    const BorderSize& real = scoring.border.neighbours;
    if (real.empty() || image.box.empty()) {
        return std::nullopt;
    }
    const auto [start, end] = image.box;
    const FilterImage around{image.arrangement.axes[0],
                             no_axis,
                             {start[0] - real.left, end[0] + real.right, start[1] - real.top, end[1] + real.bottom}};
    check_neighbours(image.parameter.info, around);
    return around;
}

PointFinder strongest_finder(const ImageInput& image, const CornerScoring& scoring, PeakRule rule,
                             double min_distance) {
    refuse_unless(check_mask(rule.mask, size_of(image.arrangement(array_of(image.parameter.info)))));
    if (rule.mask.data() != nullptr) {
        rule.mask = {image.box.empty() ? rule.mask.data() : &rule.mask(image.box.start[0], image.box.start[1]),
                     {image.box.extent(0), image.box.extent(1)},
                     rule.mask.byte_strides()};
    }
    refuse_if(check_selection({rule.quality, min_distance, rule.threshold}));
    const bool has_scores = image.parameter.info.data_type() == DataType::F32;
    const std::optional<FilterImage> around = has_scores ? std::nullopt : check_scoring_of(image, scoring);
    return [=](const JobRun& run, const Placement& placement, const PointList& list) {
        if (around) {
            check_neighbours_apart(run, *around);
        }
        const auto scores = [&](TensorGraph& graph) {
            TensorNode* const input = graph.add_checked(image.pixels_of(run.inputs[0]));
            return has_scores ? without_gaps(graph, input)
                              : add_corner_scores(graph, input, scoring, library_feature_loops(), library_block_copy);
        };
        const auto put = [&](std::size_t place, const FeaturePoint& peak) { list.put(place, image.in_tensor(peak)); };
        return list_strongest({"the corners", rule, library_feature_loops(), placement}, min_distance, scores,
                              {list.capacity, put});
    };
}

/// The scores that depend on no pixel outside the input's valid region.
ValidRegion valid_scores(const ImageInput& image, const CornerScoring& scoring) {
    const Index reach = scoring.gradient_size / 2 + scoring.block_size / 2;
    const TensorBox known = image.valid_part().box;
    ValidRegion valid = image.parameter.info.valid_region();
    for (const std::size_t axis : {0U, 1U}) {
        const Index end = known.end[axis] - (known.end[axis] < image.box.end[axis] ? reach : 0);
        const Index start = std::min(known.start[axis] + (known.start[axis] > 0 ? reach : 0), known.end[axis]);
        valid.set(image.arrangement.axes[axis], start, static_cast<std::size_t>(std::max<Index>(end - start, 0)));
    }
    return valid;
}

} // namespace

Prepared FastCornersKernel::prepare(const ITensorInfo* input, std::span<FeaturePoint> corners, Listed* listed,
                                    const FastOptions& options) {
    const ImageInput image("input", ACL_SRC, input);
    return make_list_job(image.parameter, fast_finder(image.valid_part(), options, Convention::opencv), corners,
                         listed);
}

Prepared CornerScoresKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                     const CornerScoring& scoring) {
    const ImageInput image("input", ACL_SRC, input);
    const std::optional<FilterImage> around = check_scoring_of(image, scoring);
    const auto build = [scoring](TensorGraph& graph, TensorGraph::Values inputs) {
        add_corner_scores(graph, inputs[0], scoring, library_feature_loops(), library_block_copy);
    };
    Parameter scores = output_like("output", ACL_DST, output, *input, DataType::F32);
    if (!input->is_wholly_valid()) {
        scores.info.set_valid_region(valid_scores(image, scoring));
    }
    Prepared job =
        make_graph_job({scores, image.parameter}, {.first_split_axis = image.arrangement.axes[1], .effort = 8},
                       {{image.arrangement, image.arrangement}, {build}});
    if (around) {
        job->body = [around, score = std::move(job->body)](const JobRun& run) {
            check_neighbours_apart(run, *around);
            score(run);
        };
    }
    return job;
}

Prepared StrongestCornersKernel::prepare(const ITensorInfo* input, std::span<FeaturePoint> corners, Listed* listed,
                                         const PeakSelection& selection, const CornerScoring& scoring) {
    const ImageInput image("input", ACL_SRC, input, {DataType::U8, DataType::F32});
    return make_list_job(image.parameter,
                         strongest_finder(image.valid_part(), scoring, rule_for(selection), selection.min_distance),
                         corners, listed);
}

Prepared AclFillArrayKernel::prepare(const ITensorInfo* input, std::uint8_t threshold, KeyPointArray* points) {
    const ImageInput image = ImageInput("input", ACL_SRC, input).valid_part();
    const auto find = [threshold, image](const JobRun& run, const Placement& placement, const PointList& list) {
        const auto scores = [&](TensorGraph& graph) {
            return without_gaps(graph, graph.add_checked(image.pixels_of(run.inputs[0])));
        };
        const auto put = [&](std::size_t place, const FeaturePoint& point) { list.put(place, image.in_tensor(point)); };
        return list_in_order({"the points", {.threshold = threshold - 1.0}, library_feature_loops(), placement}, scores,
                             {list.capacity, put});
    };
    return make_key_point_job(image.parameter, find, points);
}

Prepared AclFastKernel::prepare(const ITensorInfo* input, float threshold, bool suppresses, KeyPointArray* corners,
                                BorderMode mode, std::uint8_t /*constant*/) {
    const ImageInput image("input", ACL_SRC, input);
    if (!(threshold >= 0) || threshold >= 256) {
        refuse("the threshold is ", threshold, "; wanted one from 0 to 255");
    }
    if (mode != BorderMode::UNDEFINED) {
        refuse("the border's mode is ", static_cast<int>(mode), "; wanted UNDEFINED");
    }
    return make_key_point_job(
        image.parameter, fast_finder(image.valid_part(), {static_cast<Index>(threshold), suppresses}, Convention::acl),
        corners);
}

Prepared AclHarrisKernel::prepare(const ITensorInfo* input, float threshold, float min_distance, float sensitivity,
                                  int gradient_size, int block_size, KeyPointArray* corners, BorderMode mode,
                                  std::uint8_t constant) {
    const ImageInput image("input", ACL_SRC, input);
    const CornerScoring scoring{CornerMeasure::harris, block_size, gradient_size, sensitivity, {mode, constant}};
    const PeakRule rule{.threshold = threshold,
                        .suppresses = true,
                        .may_tie = {true, false},
                        .margin = mode == BorderMode::UNDEFINED ? gradient_size / 2 + block_size / 2 + 1 : 0};
    return make_key_point_job(image.parameter, strongest_finder(image.valid_part(), scoring, rule, min_distance),
                              corners);
}

} // namespace weft
