#include "entrants.hpp"
#include "image.hpp"

#include <weft/features.hpp>

#include <random>

#ifdef WITH_OPENCV_FEATURES
#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/objdetect.hpp>
#include <opencv2/video/tracking.hpp>
#define OPENCV_FEATURES OPENCV
#else
#define OPENCV_FEATURES(...) Peer()
#endif

// Edges, corners, HOG and tracking. Each case first checks that OpenCV finds the same.
namespace bench {
namespace {

using Frame = Image<std::uint8_t>;
using FeaturePoints = std::vector<weft::FeaturePoint>;

/// Overlapping boxes of many sizes, which have a photo's share of edges, with noise. It is blurred and enlarged.
Frame scene(int width, int height, int shift = 0) {
    const Frame small(width / 3 + 8, height / 3 + 8);
    std::minstd_rand random(1); // NOLINT(bugprone-random-generator-seed): the same scene on every run.
    const auto below = [&](Index end) { return static_cast<Index>(random() % static_cast<std::uint64_t>(end)); };
    for (Index number = 0; number < small.count() / 150; ++number) {
        const Index side = 3 + Index{small.width} * 20 / (20 + number);
        const auto [x, y, level] = std::array{below(small.width), below(small.height), 40 + below(170)};
        const auto columns =
            weft::slice<0>(small.view, std::max<Index>(x - side, 0), std::min<Index>(x + side / 2, small.width));
        const auto box =
            weft::slice<1>(columns, std::max<Index>(y - side / 2, 0), std::min<Index>(y + side / 2, small.height));
        weft::assign(box, static_cast<std::uint8_t>(level)).throw_if_error();
    }
    std::for_each_n(small.data, small.count(),
                    [&](std::uint8_t& level) { level += static_cast<std::uint8_t>(below(12)); });
    Frame frame(width, height);
    const auto large = weft::resize(weft::gaussian_blur<3>(small.view), {3 * small.width, 3 * small.height},
                                    weft::Interpolation::linear);
    weft::assign(frame.view, weft::slice<1>(weft::slice<0>(large, shift, shift + width), shift / 2, shift / 2 + height))
        .throw_if_error();
    return frame;
}

/// `speed` is the target, as a multiple of OpenCV's. The first two entrants are weft's, and the last is OpenCV.
/// Ours write the same memory, so `agrees` is asked after each.
void contend(const std::string& name, double speed, std::initializer_list<Peer> entrants,
             [[maybe_unused]] const std::function<bool()>& agrees) {
    Contest contest("features", name);
    if (!contest.is_wanted()) {
        return;
    }
    for (const auto& [who, run] : entrants) {
        if (run) {
            contest.add_unchecked(who, run);
        }
    }
#ifdef WITH_OPENCV_FEATURES
    std::rbegin(entrants)->second();
    for (const Peer& ours : std::span(entrants).first(2)) {
        ours.second();
        if (!agrees()) {
            throw std::runtime_error("OpenCV gives another result in " + name);
        }
    }
#endif
    contest.run({{"OpenCV", 1 / speed}}, 6);
}

#ifdef WITH_OPENCV_FEATURES
#define AGREES(...) [&] { return __VA_ARGS__; }
#else
#define AGREES(...) nullptr
#endif

void edge_contests(const Frame& frame) {
    Frame edges(frame.width, frame.height);
    const Frame theirs(frame.width, frame.height);
    for (const weft::GradientNorm norm : {weft::GradientNorm::l1, weft::GradientNorm::l2}) {
        const weft::CannyOptions options{40, 100, 3, norm};
        const bool is_l2 = norm == weft::GradientNorm::l2;
        contend(is_l2 ? "Canny, with the L2 norm" : "Canny, 40 and 100", is_l2 ? 1 : 4,
                {{"weft", kernel<weft::CannyKernel>(&frame.tensor, &edges.tensor, options)},
                 typed(edges.view, weft::canny(frame.view, options)),
                 OPENCV_FEATURES(cv::Canny(frame.mat(), theirs.mat(), 40, 100, 3, is_l2))},
                AGREES(cv::norm(edges.mat(), theirs.mat()) == 0));
    }
}

void corner_contests(const Frame& frame) {
    FeaturePoints points(100000);
    weft::Listed listed;
#ifdef WITH_OPENCV_FEATURES
    std::vector<cv::KeyPoint> key_points;
    std::vector<cv::Point2f> corners;
    const auto is_ours = [&](cv::Point2f point) {
        return std::any_of(points.data(), points.data() + listed.count,
                           [&](const weft::FeaturePoint& own) { return own.x == point.x && own.y == point.y; });
    };
#endif
    contend(
        "FAST, threshold 12", 1.3,
        {{"weft", kernel<weft::FastCornersKernel>(&frame.tensor, std::span(points), &listed, weft::FastOptions{12})},
         {"typed", [&] { weft::fast_corners(frame.view, points, {12}).status.throw_if_error(); }},
         OPENCV_FEATURES(cv::FAST(frame.mat(), key_points, 12))},
        AGREES(key_points.size() == listed.count && std::ranges::all_of(key_points, is_ours, &cv::KeyPoint::pt)));
    const std::span best = std::span(points).first(500);
    for (const weft::CornerMeasure measure : {weft::CornerMeasure::harris, weft::CornerMeasure::smaller_eigenvalue}) {
        const bool is_harris = measure == weft::CornerMeasure::harris;
        const weft::PeakSelection selection{0.01, 10};
        contend(is_harris ? "500 Harris corners" : "500 corners by the smaller eigenvalue", 5,
                {{"weft", kernel<weft::StrongestCornersKernel>(&frame.tensor, best, &listed, selection,
                                                               weft::CornerScoring{measure})},
                 {"typed",
                  [&] {
                      weft::strongest_peaks(weft::corner_scores(frame.view, {measure}), best, selection)
                          .status.throw_if_error();
                  }},
                 OPENCV_FEATURES(
                     cv::goodFeaturesToTrack(frame.mat(), corners, 500, 0.01, 10, cv::noArray(), 3, is_harris))},
                AGREES(std::ranges::count_if(corners, is_ours) > std::ssize(corners) * 98 / 100));
    }
}

void tracking_contest(const Frame& frame) {
    const Frame next = scene(frame.width, frame.height, 5);
    const std::array frames{&frame, &next};
    FeaturePoints points(500);
    points.resize(weft::strongest_peaks(weft::corner_scores(frame.view), points, {0.01, 10}).value.count);
    std::vector<weft::Track> tracks(points.size());

    std::array<weft::Pyramid, 2> pyramids;
    std::vector<Contest::Run> steps;
    for (std::size_t k = 0; k < 2; ++k) {
        pyramids[k].init({4, weft::SCALE_PYRAMID_HALF, frame.tensor.info()->tensor_shape(), weft::Format::U8});
        pyramids[k].allocate();
        pyramids[k].get_pyramid_level(0)->allocator()->import_memory(frames[k]->data).throw_if_error();
        for (std::size_t level = 1; level < 4; ++level) {
            steps.push_back(kernel<weft::PyramidDownKernel>(pyramids[k].get_pyramid_level(level - 1),
                                                            pyramids[k].get_pyramid_level(level)));
        }
    }
    steps.push_back(kernel<weft::OpticalFlowKernel>(pyramids.data(), &pyramids[1], points, std::span(tracks)));
    std::array<weft::ImagePyramid, 2> levels;
    const auto in_typed_layer = [&] {
        levels[0].build(frame.view).throw_if_error();
        levels[1].build(next.view).throw_if_error();
        weft::track_points(levels[0], levels[1], points, tracks).throw_if_error();
    };
#ifdef WITH_OPENCV_FEATURES
    std::array<std::vector<cv::Point2f>, 2> places;
    std::ranges::transform(points, std::back_inserter(places[0]),
                           [](const weft::FeaturePoint& point) { return cv::Point2f(point.x, point.y); });
    std::vector<std::uint8_t> found;
    std::vector<float> errors;
    const auto is_near = [](const weft::Track& track, cv::Point2f place) {
        return !track.is_found || std::hypot(track.x - place.x, track.y - place.y) < 0.02;
    };
#endif
    contend("Lucas-Kanade, 500 points, with pyramids", 2,
            {{"weft", [&] { std::ranges::for_each(steps, [](const Contest::Run& step) { step(); }); }},
             {"typed", in_typed_layer},
             OPENCV_FEATURES(cv::calcOpticalFlowPyrLK(frame.mat(), next.mat(), places[0], places[1], found, errors))},
            AGREES(std::ranges::count(tracks, true, &weft::Track::is_found) > 480 &&
                   std::ranges::equal(tracks, places[1], is_near)));
}

void hog_contests() {
    const Frame frame = scene(640, 480);
    std::vector<float> weights(3781, 0.01F);
    const weft::ImageSize size = weft::HogOptions().blocks_in({frame.width, frame.height});
    const Buffer blocks(Index{4} * 36 * size.width * size.height);
    const weft::View<float, 3> view(blocks.data<float>(), {36, size.width, size.height});
    weft::Tensor tensor = weft::tensor_of(view, weft::DataLayout::NCHW);
    FeaturePoints windows(5000);
    weft::Listed listed;
#ifdef WITH_OPENCV_FEATURES
    const cv::HOGDescriptor whole(frame.mat().size(), {16, 16}, {8, 8}, {8, 8}, 9, 1, -1, cv::HOGDescriptor::L2Hys, 0.2,
                                  true);
    cv::HOGDescriptor people;
    people.setSVMDetector(weights = cv::HOGDescriptor::getDefaultPeopleDetector());
    std::vector<float> values;
    std::vector<cv::Point> corners;
    std::vector<double> scores;
    const auto worst_difference = [&] {
        const weft::View<float, 3> by_columns(values.data(), {36, size.height, size.width});
        return weft::min_max(weft::abs(view - weft::permute<0, 2, 1>(by_columns))).value.max;
    };
    const auto is_near = [](const weft::FeaturePoint& window, double score) {
        return std::abs(window.score - score) < 0.01;
    };
#endif
    contend("HOG of 640x480", 1 / 1.05,
            {{"weft", kernel<weft::HogKernel>(&frame.tensor, &tensor)},
             typed(view, weft::hog(frame.view)),
             OPENCV_FEATURES(whole.compute(frame.mat(), values))},
            AGREES(worst_difference() < 0.005));
    const weft::HogModel model{weights};
    contend(
        "HOG and every window of 64x128 in 640x480", 1 / 1.05,
        {{"weft", kernel<weft::HogDetectorKernel>(&frame.tensor, std::span(windows), &listed, model, -100.0)},
         {"typed", [&] { weft::detect_windows(weft::hog(frame.view), windows, model, -100).status.throw_if_error(); }},
         OPENCV_FEATURES(people.detect(frame.mat(), corners, scores, -100, {8, 8}))},
        AGREES(std::ranges::equal(std::span(windows).first(listed.count), scores, is_near)));
}

/// One weak edge that winds in from a strong end.
Contest::Run spiral_of(int side) {
    const auto frames = std::make_shared<std::array<Frame, 2>>(std::array{Frame(side, side), Frame(side, side)});
    const auto image = (*frames)[0].view;
    weft::assign(image, 0).throw_if_error();
    std::array<Index, 2> at{4, 4};
    for (Index turn = 0, length = side - 12; length > 0; ++turn, length -= turn % 2 == 1 && turn > 1 ? 8 : 0) {
        for (Index step = 0; step < length; ++step, at[static_cast<std::size_t>(turn % 2)] += turn % 4 < 2 ? 1 : -1) {
            const auto level = static_cast<std::uint8_t>(turn == 0 ? std::max<Index>(60 - step / 4, 20) : 20);
            weft::assign(weft::slice<1>(weft::slice<0>(image, at[0], at[0] + 4), at[1], at[1] + 4), level)
                .throw_if_error();
        }
    }
    return [frames] { weft::assign((*frames)[1].view, weft::canny((*frames)[0].view, {30, 200})).throw_if_error(); };
}

} // namespace

void feature_contests() {
    const Frame frame = scene(1920, 1080);
    edge_contests(frame);
    corner_contests(frame);
    tracking_contest(frame);
    hog_contests();
    if (Contest contest("growth", "Canny of a spiral, 3000x3000"); contest.is_wanted()) {
        contest.add_unchecked("typed", spiral_of(3000));
        contest.add_unchecked("a ninth of it", spiral_of(1000));
        contest.run({{"a ninth of it", 9 * 1.25}}, 6);
    }
}

} // namespace bench
