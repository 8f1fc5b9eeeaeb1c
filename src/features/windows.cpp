#include "hog_model.hpp"

#include <weft/acl/features.hpp>
#include <weft/engine/features/hog.hpp>

#include <map>

namespace weft {

using namespace detail;
using arm_compute::DetectionWindow;
using arm_compute::DetectionWindowArray;

namespace {

/// One model on one input, which is an image or its blocks.
struct WindowSearch {
    HogModel model;
    HogRules rules;
    Arrangement arrangement;
    double threshold;
    /// If not, it is the last weight at the time.
    std::optional<float> bias = std::nullopt;

    void check(const TensorArray& configured) const {
        refuse_if(check_model(model));
        refuse_if(check_window_threshold(threshold));
        refuse_if(check_border(rules.border, DataType::U8));
        const TensorArray blocks = arrangement(configured);
        if (blocks.element_size != 1 && (blocks.extents[0] != model.options.block_length() ||
                                         blocks.box().with(0, 0, 1).with(1, 0, 1).with(2, 0, 1).count() != 1)) {
            refuse("input holds ", std::span(blocks.extents).first(4), " values; wanted one image of blocks of ",
                   model.options.block_length());
        }
    }

    Reduced<Listed> operator()(const JobRun& run, const Placement& placement, const PointList& list) const {
        const auto scores = [&](TensorGraph& graph) {
            TensorNode* const input = graph.add_checked(arrangement(run.inputs[0]));
            TensorNode* const blocks = input->array.element_size == 1
                                           ? add_hog(graph, without_gaps(graph, input), rules, library_feature_loops())
                                           : without_gaps(graph, input, 2);
            return add_window_scores(graph, blocks, model, rules.convention, bias.value_or(bias_of(model)),
                                     library_feature_loops());
        };
        const auto put = [&](std::size_t place, const FeaturePoint& peak) { list.put(place, window_at(peak, model)); };
        return list_in_order({"the windows", {.threshold = threshold}, library_feature_loops(), placement}, scores,
                             {list.capacity, put});
    }
};

WindowSearch search_for(const arm_compute::IHOG* hog, const Size2D& step, float threshold,
                        const Arrangement& arrangement, const Border& border = {}) {
    check_not_null("hog", hog);
    HogModel model = model_of(*hog->info());
    check_not_null("the model's descriptor", hog->descriptor());
    model.weights = {hog->descriptor(), hog->info()->descriptor_size()};
    model.step = image_size_of(step);
    return {model, {model.options, Convention::acl, border}, arrangement, threshold, model.weights.back()};
}

void check_fits_windows(ImageSize image, std::size_t last_class) {
    if (std::max(image.width, image.height) > UINT16_MAX || last_class > UINT16_MAX) {
        refuse("the image is ", image.width, " by ", image.height, " and the last class ", last_class,
               "; wanted at most 65535, as a DetectionWindow holds");
    }
}

/// Lists a model's windows through put(place, window).
Listed list_windows(const WindowSearch& search, const JobRun& run, const Placement& placement, std::size_t class_index,
                    std::size_t capacity, FunctionRef<void(std::size_t, const DetectionWindow&)> put) {
    const auto narrow = [](auto value) { return static_cast<std::uint16_t>(value); };
    const auto put_corner = [&](std::size_t place, const FeaturePoint& corner) {
        put(place, {narrow(corner.x), narrow(corner.y), narrow(search.model.window.width),
                    narrow(search.model.window.height), narrow(class_index), corner.score});
    };
    const Reduced<Listed> found = search(run, placement, {capacity, put_corner});
    refuse_unless(found.status);
    return found.value;
}

/// Model by model, and with no limit.
std::vector<DetectionWindow> all_windows(std::span<const WindowSearch> searches, const JobRun& run,
                                         const Placement& placement) {
    std::vector<DetectionWindow> windows;
    std::size_t most = 0;
    for (std::size_t k = 0; k < searches.size(); ++k) {
        list_windows(searches[k], run, placement, k, SIZE_MAX,
                     [&](std::size_t /*place*/, const DetectionWindow& window) { windows.push_back(window); });
        if (placement.measured != nullptr) {
            *placement.measured = most = std::max(most, *placement.measured);
        }
    }
    return windows;
}

void check_distance(float min_distance) {
    if (!lies_within(min_distance, 0)) {
        refuse("the least distance is ", min_distance, "; wanted a finite one, of 0 or more");
    }
}

/// Centres count half pixels. Those that are kept lie in squares as wide as the distance, so each meets only a few.
/// They move to the front, and it returns their count.
std::size_t suppress(std::span<DetectionWindow> windows, float min_distance) {
    std::ranges::sort(windows, {}, [](const DetectionWindow& one) {
        return std::tuple(one.idx_class, std::isnan(one.score) ? HUGE_VALF : -one.score, one.y, one.x, one.height,
                          one.width);
    });
    const double distance = 2.0 * min_distance;
    const auto side = static_cast<Index>(std::clamp(std::ceil(distance), 1.0, 0x1p20));
    std::multimap<Shape<3>, Shape<2>> kept;
    std::size_t count = 0;
    for (const DetectionWindow& window : windows) {
        const Shape<2> centre{2 * window.x + window.width, 2 * window.y + window.height};
        const auto is_near = [&](const auto& other) {
            const auto [dx, dy] = std::pair(other.second[0] - centre[0], other.second[1] - centre[1]);
            return static_cast<double>(dx * dx + dy * dy) < distance * distance;
        };
        const auto square = [&](Index dx, Index dy) {
            return Shape<3>{window.idx_class, centre[1] / side + dy, centre[0] / side + dx};
        };
        const auto has_near = [&](Index dy) {
            return std::any_of(kept.lower_bound(square(-1, dy)), kept.upper_bound(square(1, dy)), is_near);
        };
        if (distance == 0 || !(has_near(-1) || has_near(0) || has_near(1))) {
            kept.emplace(square(0, 0), centre);
            windows[count++] = window;
        }
    }
    return count;
}

} // namespace

Prepared HogDetectorKernel::prepare(const ITensorInfo* input, std::span<FeaturePoint> windows, Listed* listed,
                                    const HogModel& model, double threshold) {
    const Parameter given = typed_input("input", ACL_SRC, input, {DataType::U8, DataType::F32});
    const bool is_image = input->data_type() == DataType::U8;
    const WindowSearch search{
        model, {model.options}, is_image ? ImageInput("input", ACL_SRC, input).arrangement : Arrangement(), threshold};
    search.check(array_of(*input));
    return make_list_job(given, search, windows, listed);
}

Prepared AclHogDetectorKernel::prepare(const ITensorInfo* input, const arm_compute::IHOG* hog,
                                       DetectionWindowArray* windows, const Size2D& step, float threshold,
                                       std::size_t class_index) {
    const auto channels = static_cast<Index>(check_input_type(input, {DataType::F32}).num_channels());
    check_not_null("the list", windows);
    const WindowSearch search = search_for(hog, step, threshold, channels_as_blocks);
    search.check(array_of(*input, {}, channels));
    const ImageSize stride = search.model.options.stride;
    check_fits_windows({(shape_of(*input)[0] - 1) * stride.width, (shape_of(*input)[1] - 1) * stride.height},
                       class_index);
    return make_whole_job(
        {{.name = "input", .slot = ACL_SRC, .info = *input, .parts = channels}},
        [=](const JobRun& run, const Placement& placement) {
            const Listed listed =
                list_windows(search, run, placement, class_index, windows->max_num_values(),
                             [&](std::size_t place, const DetectionWindow& window) { windows->at(place) = window; });
            if (placement.measured == nullptr) {
                end_list(*windows, listed);
            }
        });
}

Prepared AclMultiHogKernel::prepare(const ITensorInfo* input, const arm_compute::IMultiHOG* models,
                                    DetectionWindowArray* windows, const arm_compute::Size2DArray* steps,
                                    BorderMode mode, std::uint8_t constant, float threshold, bool suppresses,
                                    float min_distance) {
    const ImageInput image("input", ACL_SRC, input);
    check_not_null("the models", models);
    check_not_null("the list", windows);
    check_not_null("the steps", steps);
    if (steps->num_values() != models->num_models() || steps->overflow()) {
        refuse("there are ", steps->num_values(), " steps; wanted one for each of ", models->num_models(), " models");
    }
    check_distance(suppresses ? min_distance : 0);
    check_fits_windows(image.size(), std::max<std::size_t>(models->num_models(), 1) - 1);
    std::vector<WindowSearch> searches;
    for (std::size_t k = 0; k < models->num_models(); ++k) {
        searches.push_back(search_for(models->model(k), steps->at(k), threshold, image.arrangement, {mode, constant}));
        searches.back().check(array_of(*input));
    }
    return make_whole_job({image.parameter}, [=](const JobRun& run, const Placement& placement) {
        std::vector<DetectionWindow> found = all_windows(searches, run, placement);
        if (placement.measured == nullptr) {
            const std::size_t count = suppresses ? suppress(found, min_distance) : found.size();
            const Listed listed{std::min(count, windows->max_num_values()), count > windows->max_num_values()};
            std::copy_n(found.begin(), listed.count, windows->buffer());
            end_list(*windows, listed);
        }
    });
}

} // namespace weft

namespace arm_compute {

void CPPDetectionWindowNonMaximaSuppressionKernel::configure(DetectionWindowArray* windows, float min_distance) try {
    weft::detail::check_not_null("the list", windows);
    weft::check_distance(min_distance);
    windows_ = windows;
    min_distance_ = min_distance;
    IKernel::configure(Window());
} catch (const weft::Error& refusal) {
    weft::detail::refuse(name(), ": ", refusal.what());
}

void CPPDetectionWindowNonMaximaSuppressionKernel::run(const Window& /*window*/, const ThreadInfo& /*info*/) {
    if (windows_ == nullptr) {
        weft::detail::refuse(name(), ": the kernel is not configured; wanted configure() before a run");
    }
    const std::span windows(windows_->buffer(), std::min(windows_->num_values(), windows_->max_num_values()));
    const std::size_t count = weft::suppress(windows, min_distance_);
    weft::detail::end_list(*windows_, {count, windows_->overflow() && count == windows.size()});
}

} // namespace arm_compute
