// ACL's functions, with its conventions and without its defects.

#include "../property/trial.hpp"
#include "images.hpp"

#include <weft/acl.hpp>

using namespace test;
using namespace test::features;
using namespace arm_compute;

namespace {

/// For `require_list`. The list starts with a point that a run must clear.
template <class List, class Run, class Convert>
auto through(const Run& run, const Convert& convert) {
    return [=](std::span<FeaturePoint> points) {
        List list(points.size());
        list.push_back({});
        run(&list);
        const weft::Listed listed{std::min(list.num_values(), points.size()), list.overflow()};
        std::transform(list.buffer(), list.buffer() + listed.count, points.begin(), convert);
        return listed;
    };
}

auto through_key_points(const std::function<void(KeyPointArray*)>& run) {
    return through<KeyPointArray>(run, [](const KeyPoint& point) {
        REQUIRE(point.tracking_status == 1);
        return FeaturePoint{static_cast<float>(point.x), static_cast<float>(point.y), point.strength};
    });
}

std::uint8_t constant_of(const Border& border) { return static_cast<std::uint8_t>(border.constant); }

void acl_canny_trial(Random& random) {
    const Picture image(random);
    Picture output(random, image.extents());
    weft::CannyOptions options = any_canny(random);
    std::tie(options.low, options.high) = std::pair(std::floor(options.low), std::floor(options.high));
    const Border border = any_border(random);
    require_edges(output, Box(image.extents()), edges_of(image.plane, options, true, border), [&] {
        run_twice<NECannyEdge>(&image, &output, static_cast<int>(options.high), static_cast<int>(options.low),
                               static_cast<int>(options.gradient_size), static_cast<int>(options.norm) + 1, border.mode,
                               constant_of(border));
    });
}

void acl_list_trial(Random& random) {
    const Picture image(random);
    const auto threshold = random.pick<std::uint8_t>({0, 1, 10, 50, 255});
    const bool suppresses = !random.one_in(3);
    require_list(random, fast_corners_of(image.plane, {threshold, suppresses}, true),
                 through_key_points([&](KeyPointArray* list) {
                     run_twice<NEFastCorners>(&image, static_cast<float>(threshold) + 0.9F, suppresses, list,
                                              BorderMode::UNDEFINED);
                 }));

    const Box valid = Box::random_part(random, image.extents());
    image.info()->set_valid_region(
        {{valid.start[0], valid.start[1]}, shape_of({valid.end[0] - valid.start[0], valid.end[1] - valid.start[1]})});
    const auto is_listed = [&](Index x, Index y) {
        return x >= valid.start[0] && x < valid.end[0] && y >= valid.start[1] && y < valid.end[1] &&
               image.plane.at(x, y) >= threshold;
    };
    require_list(random, points_where(image.plane, is_listed), through_key_points([&](KeyPointArray* list) {
                     run_twice<weft::Function<NEFillArrayKernel>>(&image, threshold, list);
                 }));
}

void acl_harris_trial(Random& random) {
    const Picture image(random);
    weft::CornerScoring scoring = any_scoring(random);
    scoring.measure = weft::CornerMeasure::harris;
    ArrayTensor scores(random, image.extents(), DataType::F32);
    REQUIRE(weft::CornerScoresKernel::run_once(&image, &scores, scoring));
    const weft::PeakSelection selection{0, random.pick<float>({1, 3, 7.5}), random.pick<float>({0, 1e-5F})};
    const Index margin =
        scoring.border.mode == BorderMode::UNDEFINED ? scoring.gradient_size / 2 + scoring.block_size / 2 + 1 : 0;
    require_list(random, strongest_of(plane_in<float>(scores), selection, {true, false}, margin),
                 through_key_points([&](KeyPointArray* list) {
                     run_twice<NEHarrisCorners>(
                         &image, static_cast<float>(selection.threshold), static_cast<float>(selection.min_distance),
                         scoring.sensitivity, static_cast<int>(scoring.gradient_size),
                         static_cast<int>(scoring.block_size), list, scoring.border.mode, constant_of(scoring.border));
                 }));
}

Size2D size_2d(weft::ImageSize size) {
    return {static_cast<std::size_t>(size.width), static_cast<std::size_t>(size.height)};
}

void acl_hog_trial(Random& random) {
    const weft::HogOptions options = any_hog(random, true);
    const Picture image(
        random, Indices{options.block.width + random.between(0, 60), options.block.height + random.between(0, 24)});
    const Border border = any_border(random);
    const Blocks wanted(image.plane, options, true, border);
    const AnyModel any(random, options);
    MultiHOG models(1);
    HOG& hog = *models.model(0);
    hog.init({size_2d(options.cell), size_2d(options.block), size_2d(any.model.window), size_2d(options.stride),
              static_cast<std::size_t>(options.bins), static_cast<HOGNormType>(static_cast<int>(options.norm) + 1),
              options.clip, options.is_signed ? PhaseType::SIGNED : PhaseType::UNSIGNED});
    REQUIRE(hog.info()->descriptor_size() == any.weights.size());
    std::ranges::copy(any.weights, hog.descriptor());

    Tensor blocks = described_as(TensorInfo(*hog.info(), image.info()->dimension(0), image.info()->dimension(1)));
    blocks.allocator()->allocate();
    run_twice<NEHOGDescriptor>(&image, &blocks, &hog, border.mode, constant_of(border));
    REQUIRE(std::ranges::equal(values_of<float>(blocks), wanted.values,
                               [](double found, double value) { return std::abs(found - value) <= hog_error; }));

    const std::pair found = any.windows_in(wanted, true);
    const bool is_multiple = random.one_in(2);
    const auto detect = [&](DetectionWindowArray* list) {
        Size2DArray steps(1);
        steps.push_back(size_2d(any.model.step));
        is_multiple ? run_twice<NEHOGMultiDetection>(&image, &models, list, &steps, border.mode, constant_of(border),
                                                     found.first)
                    : run_twice<NEHOGDetector>(&blocks, &hog, list, steps.at(0), found.first, std::size_t{4});
    };
    const auto convert = [&](const DetectionWindow& window) {
        REQUIRE((weft::ImageSize(window.width, window.height) == any.model.window &&
                 window.idx_class == (is_multiple ? 0 : 4)));
        return FeaturePoint{static_cast<float>(window.x), static_cast<float>(window.y), window.score};
    };
    require_list(random, found.second, through<DetectionWindowArray>(detect, convert), 1e-3);
}

void acl_flow_trial(Random& random) {
    FlowReference reference = any_flow(random);
    reference.is_acl = true;
    reference.border = any_border(random);
    reference.options.window.width = reference.options.window.height;
    reference.options.least_step = random.pick<double>({0, 0.125});
    const bool uses_estimates = random.one_in(2);
    const Levels before(random, reference.pyramids[0]);
    const Levels after(random, reference.pyramids[1]);
    std::array lists{KeyPointArray(12), KeyPointArray(12), KeyPointArray(12)};
    for (const FeaturePoint& point : any_points(random, reference.pyramids[0][0], 10)) {
        lists[0].push_back({static_cast<int>(point.x), static_cast<int>(point.y)});
        lists[1].push_back(
            {static_cast<int>(point.x) + 1, static_cast<int>(point.y), 0, 0, 0, random.one_in(5) ? 0 : 1});
    }
    run_twice<NEOpticalFlow>(&before, &after, lists.data(), &lists[1], &lists[2],
                             reference.options.least_step == 0 ? Termination::TERM_CRITERIA_ITERATIONS
                                                               : Termination::TERM_CRITERIA_BOTH,
                             0x1p-6F, static_cast<unsigned>(reference.options.most_iterations),
                             static_cast<std::size_t>(reference.options.window.width), uses_estimates,
                             reference.border.mode, constant_of(reference.border));
    REQUIRE(lists[2].num_values() == 10);
    for (std::size_t k = 0; k < 10; ++k) {
        const auto place = [&](std::size_t list) {
            return ImagePoint{static_cast<double>(lists[list].at(k).x), static_cast<double>(lists[list].at(k).y)};
        };
        const weft::Track wanted = reference(place(0), place(uses_estimates ? 1 : 0));
        REQUIRE((place(2) == ImagePoint{std::round(wanted.x), std::round(wanted.y)}));
        REQUIRE(lists[2].at(k).tracking_status ==
                (wanted.is_found && (!uses_estimates || lists[1].at(k).tracking_status == 1) ? 1 : 0));
    }
}

const std::array entrants{
    property::Entrant("NECannyEdge", acl_canny_trial), property::Entrant("NEFastCorners", acl_list_trial),
    property::Entrant("NEHarrisCorners", acl_harris_trial), property::Entrant("ACL's HOG", acl_hog_trial),
    property::Entrant("NEOpticalFlow", acl_flow_trial)};

} // namespace

TEST_CASE("NECannyEdge keeps one side of a clean step, and compares thresholds in full") {
    const Tensor step = tensor_of<std::uint8_t>({6, 1}, {0, 0, 0, 200, 200, 200});
    Tensor edges = tensor_filled<std::uint8_t>({6, 1}, 7);
    run_twice<NECannyEdge>(&step, &edges, 200, 100, 3, 1, BorderMode::REPLICATE);
    CHECK(values_of<std::uint8_t>(edges) == std::vector<std::uint8_t>{0, 0, 255, 0, 0, 0});
    run_twice<NECannyEdge>(&step, &edges, 65736, 100, 3, 1, BorderMode::REPLICATE);
    CHECK(values_of<std::uint8_t>(edges) == std::vector<std::uint8_t>(6));
}

TEST_CASE("detectors take the valid region as the image") {
    Random random(5);
    const Picture whole(random, Plane(40, 30, [&](Index /*x*/, Index /*y*/) { return random.between(0, 255); }));
    const Picture part(random, Plane(33, 25, [&](Index x, Index y) { return whole.plane.at(x + 4, y + 2); }));
    whole.info()->set_valid_region({{4, 2}, TensorShape(33, 25)});

    std::array edges{tensor_filled<std::uint8_t>({40, 30}, 7), tensor_filled<std::uint8_t>({33, 25}, 7)};
    run_twice<NECannyEdge>(&whole, edges.data(), 600, 300, 3, 1, BorderMode::UNDEFINED);
    run_twice<NECannyEdge>(&part, &edges[1], 600, 300, 3, 1, BorderMode::UNDEFINED);
    const std::vector<std::uint8_t> inner = values_of<std::uint8_t>(edges[1]);
    std::vector<std::uint8_t> wanted(1200);
    for (std::size_t k = 0; k < inner.size(); ++k) {
        wanted[(k / 33 + 2) * 40 + k % 33 + 4] = inner[k];
    }
    CHECK(std::ranges::count(inner, 255) > 0);
    CHECK(values_of<std::uint8_t>(edges[0]) == wanted);

    const auto check_points = [&](const std::function<void(const Picture*, KeyPointArray*)>& detect) {
        std::array lists{KeyPointArray(200), KeyPointArray(200)};
        detect(&whole, lists.data());
        detect(&part, &lists[1]);
        CHECK(lists[1].num_values() > 0);
        CHECK(std::ranges::equal(std::span(lists[0].buffer(), lists[0].num_values()),
                                 std::span(lists[1].buffer(), lists[1].num_values()),
                                 [](const KeyPoint& a, const KeyPoint& b) {
                                     return a.x == b.x + 4 && a.y == b.y + 2 && a.strength == b.strength;
                                 }));
    };
    check_points([](const Picture* image, KeyPointArray* list) {
        run_twice<NEFastCorners>(image, 20.0F, true, list, BorderMode::UNDEFINED);
    });
    check_points([](const Picture* image, KeyPointArray* list) {
        run_twice<NEHarrisCorners>(image, 0.0F, 2.0F, 0.04F, 3, 3, list, BorderMode::REPLICATE);
    });

    Tensor scores;
    weft::CornerScoresKernel scoring;
    scoring.configure(&whole, &scores);
    const ValidRegion& valid = scores.info()->valid_region();
    CHECK(std::array{valid.start(0), valid.end(0), valid.start(1), valid.end(1)} == std::array<Index, 4>{6, 35, 4, 25});

    std::vector<std::uint8_t> mask(1200);
    std::fill_n(mask.begin() + 400, 40, 1);
    std::vector<FeaturePoint> corners(40);
    weft::Listed listed;
    REQUIRE(weft::StrongestCornersKernel::run_once(&whole, std::span(corners), &listed,
                                                   weft::PeakSelection{.mask = {mask.data(), {40, 30}}}));
    CHECK(listed.count > 0);
    CHECK(std::cmp_equal(std::ranges::count(corners, 10.0F, &FeaturePoint::y), listed.count));
}

TEST_CASE("a detector shares its work through a scheduler whose schedule is its own") {
    struct Own : IScheduler {
        void set_num_threads(unsigned /*count*/) override {}
        unsigned num_threads() const override { return 4; }
        void schedule(ICPPKernel* kernel, const Hints& /*hints*/) override { kernel->run(kernel->window(), {}); }
        std::size_t widest = 0;

    protected:
        void run_workloads(std::vector<Workload>& workloads) override {
            widest = std::max(widest, workloads.size());
            std::ranges::for_each(workloads, [](const Workload& workload) { workload({}); });
        }
    };
    const auto own = std::make_shared<Own>();
    const Tensor image = tensor_filled<std::uint8_t>({1920, 1080}, 0);
    KeyPointArray list(4);
    const Scheduler::Type before = Scheduler::get_type();
    Scheduler::set(own);
    run_twice<NEFastCorners>(&image, 20.0F, true, &list, BorderMode::UNDEFINED);
    Scheduler::set(before);
    CHECK(own->widest == 4);
}

TEST_CASE("NEHOGGradient gives the polar form of plain derivatives, and describes nothing if it refuses") {
    const Tensor ramp = tensor_of<std::uint8_t>({2, 2}, {0, 3, 4, 7});
    Tensor magnitude;
    Tensor phase;
    Tensor wrong = tensor_filled({2, 2}, 0.0F);
    NEHOGGradient gradient;
    CHECK(mentions(
        error_from([&] { gradient.configure(&ramp, &magnitude, &wrong, PhaseType::UNSIGNED, BorderMode::REPLICATE); }),
        "NEHOGGradient"));
    CHECK(!magnitude.info()->tensor_shape().is_set());
    gradient.configure(&ramp, &magnitude, &phase, PhaseType::UNSIGNED, BorderMode::REPLICATE);
    magnitude.allocator()->allocate();
    phase.allocator()->allocate();
    gradient.run();
    CHECK(values_of<std::int16_t>(magnitude) == std::vector<std::int16_t>(4, 5));
    CHECK(values_of<std::uint8_t>(phase) == std::vector<std::uint8_t>(4, 53));
}

TEST_CASE("every window that fits is scored, model by model, and suppressed within its class") {
    MultiHOG models(2);
    Size2DArray steps(2);
    for (std::size_t k = 0; k < 2; ++k) {
        models.model(k)->init({{8, 8}, {16, 16}, {32, 32}, {8, 8}, 9});
        steps.push_back({8 * (k + 1), 8 * (k + 1)});
    }
    const auto count_in = [&](Index side, bool suppresses) {
        const Tensor image = tensor_filled<std::uint8_t>({side, side}, 0);
        DetectionWindowArray windows(20);
        run_twice<NEHOGMultiDetection>(&image, &models, &windows, &steps, BorderMode::REPLICATE, std::uint8_t{0}, -1.0F,
                                       suppresses, 16.0F);
        return windows.num_values();
    };
    CHECK(count_in(31, false) == 0);
    CHECK(count_in(32, false) == 2);
    CHECK(count_in(48, false) == 9 + 4);
    CHECK(count_in(48, true) == 4 + 4);
    // The list is cut after suppression, and is then one longer than its capacity.
    CHECK(count_in(64, false) == 21);
    CHECK(count_in(64, true) == 9 + 9);
    CHECK(count_in(80, true) == 21);

    TensorInfo blocks;
    blocks.init(*models.model(0)->info(), 64, 48);
    CHECK((blocks.tensor_shape() == TensorShape(7, 5) && blocks.num_channels() == 36));
    CHECK(blocks.init_auto_padding(*models.model(0)->info(), 64, 48) >= sizeof(float) * 7 * 5 * 36);
}

TEST_CASE("suppression of windows keeps what a search of all pairs does") {
    for_seeds(30, [](Random& random) {
        const auto number = [&](Index most) { return static_cast<std::uint16_t>(random.between(0, most)); };
        const auto distance = random.pick<float>({0, 0.5, 3, 12.5, 1e30F});
        DetectionWindowArray windows(60);
        std::vector<DetectionWindow> kept;
        std::vector<DetectionWindow> all;
        for (int k = 0; k < 60; ++k) {
            const DetectionWindow one{number(40),
                                      number(40),
                                      number(5),
                                      number(5),
                                      static_cast<std::uint16_t>(k / 30),
                                      static_cast<float>(-k)};
            const auto is_near = [&](const DetectionWindow& other) {
                return other.idx_class == one.idx_class &&
                       std::hypot(one.x - other.x + (one.width - other.width) / 2.0,
                                  one.y - other.y + (one.height - other.height) / 2.0) < distance;
            };
            if (std::ranges::none_of(kept, is_near)) {
                kept.push_back(one);
            }
            all.push_back(one);
        }
        std::ranges::for_each(random.order(60), [&](std::size_t k) { windows.push_back(all[k]); });
        CPPDetectionWindowNonMaximaSuppressionKernel kernel;
        kernel.configure(&windows, distance);
        NEScheduler::get().schedule(&kernel, Window::DimY);
        CHECK(std::ranges::equal(std::span(windows.buffer(), windows.num_values()), kept, {}, &DetectionWindow::score,
                                 &DetectionWindow::score));
    });
}

TEST_CASE("NEOpticalFlow follows a board of full contrast with a wide window") {
    Random random(1);
    const Levels board(random, {Plane(64, 64, [](Index x, Index y) { return (x / 4 + y / 4) % 2 * 255; })});
    KeyPointArray points(1);
    KeyPointArray results(1);
    points.push_back({32, 32});
    run_twice<NEOpticalFlow>(&board, &board, &points, nullptr, &results, Termination::TERM_CRITERIA_EPSILON, 0.01F, 0U,
                             std::size_t{21}, false, BorderMode::UNDEFINED);
    CHECK((results.at(0).x == 32 && results.at(0).y == 32 && results.at(0).tracking_status == 1));
}

TEST_CASE("ACL's detectors refuse bad arguments") {
    const TensorInfo image(32, 32, Format::U8);
    KeyPointArray list(4);
    const auto says = [](const Status& status, const char* words) {
        return mentions(status.error_description(), words);
    };
    CHECK(says(NECannyEdge::validate(&image, &image, 9, 1, 3, 3, BorderMode::UNDEFINED), "norm is 3"));
    CHECK(says(NECannyEdge::validate(&image, &image, 1, 9, 3, 1, BorderMode::UNDEFINED), "thresholds"));
    CHECK(says(NEFastCorners::validate(&image, 300, true, &list, BorderMode::UNDEFINED), "threshold is 300"));
    CHECK(says(NEFastCorners::validate(&image, 30, true, &list, BorderMode::REPLICATE), "UNDEFINED"));
    CHECK(says(NEFastCorners::validate(&image, 30, true, nullptr, BorderMode::UNDEFINED), "list"));
    CHECK(says(NEHarrisCorners::validate(&image, 0, -1, 0.04F, 3, 3, &list, BorderMode::UNDEFINED), "distance"));
    CHECK(mentions(error_from([] { HOGInfo({8, 8}, {16, 16}, {32, 32}, {4, 4}, 9); }), "whole cells"));
    CHECK(mentions(error_from([] { HOGInfo().num_cells_per_block(); }), "block"));
    CHECK(mentions(error_from([&] { list.resize(5); }), "capacity"));

    HOG hog;
    hog.init({{8, 8}, {16, 16}, {32, 32}, {8, 8}, 9});
    CHECK((hog.info()->num_cells_per_block_stride() == Size2D(1, 1)));
    DetectionWindowArray windows(4);
    const TensorInfo blocks(*hog.info(), 64, 64);
    const TensorInfo others(TensorShape(7, 7), 35, DataType::F32);
    CHECK(says(NEHOGDetector::validate(&blocks, &hog, &windows, {4, 8}), "step"));
    CHECK(says(NEHOGDetector::validate(&others, &hog, &windows, {8, 8}), "36"));
    CHECK(says(NEHOGDetector::validate(&blocks, &hog, &windows, {8, 8}, 0, 70000), "65535"));
    const MultiHOG models(2);
    const Size2DArray steps(2);
    CHECK(says(NEHOGMultiDetection::validate(&image, &models, &windows, &steps, BorderMode::UNDEFINED), "0 steps"));
    CPPDetectionWindowNonMaximaSuppressionKernel suppression;
    CHECK(mentions(error_from([&] { suppression.configure(&windows, NAN); }), "distance"));
    CHECK(mentions(error_from([&] { suppression.run({}, {}); }), "not configured"));

    std::array<Pyramid, 2> pyramids;
    pyramids[0].init({2, SCALE_PYRAMID_HALF, 32, 32, Format::U8});
    pyramids[1].init({2, SCALE_PYRAMID_ORB, 32, 32, Format::U8});
    KeyPointArray none(0);
    list.resize(2);
    const auto flow = [&](const Pyramid& after, const KeyPointArray& estimates, KeyPointArray& results, float epsilon) {
        return NEOpticalFlow::validate(pyramids.data(), &after, &list, &estimates, &results,
                                       Termination::TERM_CRITERIA_BOTH, epsilon, 5, 5, true, BorderMode::UNDEFINED);
    };
    CHECK(says(flow(pyramids[1], list, list, 1), "level 1"));
    CHECK(says(flow(pyramids[0], none, list, 1), "0 estimates"));
    CHECK(says(flow(pyramids[0], list, none, 1), "room for 0"));
    CHECK(says(flow(pyramids[0], list, list, -1), "epsilon"));
}
