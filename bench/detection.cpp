#include "entrants.hpp"

#include <weft/network.hpp>

#ifdef WITH_OPENCV_DNN
#include <opencv2/dnn.hpp>
#endif

#include <numeric>
#include <random>

// The steps of detectors.
namespace bench {
namespace {

using weft::View;

constexpr Group detection{"detection"};

std::vector<float> uniform(Index count, float low, float high, unsigned seed) {
    std::mt19937 engine(seed);
    std::vector<float> values(static_cast<std::size_t>(count));
    std::ranges::generate(values, [&] { return std::uniform_real_distribution(low, high)(engine); });
    return values;
}

void top_k(Index length, Index rows, Index k) {
    std::vector<float> scores = uniform(length * rows, 0, 1, 1);
    std::vector<float> values(static_cast<std::size_t>(k * rows));
    const Buffer result(4 * k * rows);
    const View<float, 2> all(scores.data(), {length, rows});
    const View<float, 2> best(values.data(), {k, rows});
    const View<int, 2> places(result.data<int>(), {k, rows});
    std::array tensors{weft::tensor_of(all), weft::tensor_of(best), weft::tensor_of(places)};
    std::vector<std::pair<float, int>> pairs(static_cast<std::size_t>(length));
    const auto partial_sort = [&] {
        for (Index row = 0; row < rows; ++row) {
            for (int index = 0; auto& pair : pairs) {
                pair = {-all(index, row), index};
                ++index;
            }
            std::partial_sort(pairs.begin(), pairs.begin() + k, pairs.end());
            std::transform(pairs.begin(), pairs.begin() + k, &places(0, row),
                           [](const auto& pair) { return pair.second; });
        }
    };
    detection("top " + std::to_string(k) + " of " + std::to_string(length) +
                  (rows > 1 ? ", " + std::to_string(rows) + " times" : ""),
              result, 4 * length * rows, ties_with_peers,
              kernel<weft::TopKKernel>(tensors.data(), &tensors[1], &tensors[2], k),
              {{"typed", [&] { weft::top_k<0>(best, places, all).throw_if_error(); }}, {"std", partial_sort}});
}

/// Boxes of whole pixels, on which OpenCV's doubles agree with floats. They lie within `spread` of so many objects.
struct Scene {
    Scene(Index count, Index objects, float field, float spread, float threshold)
        : numbers(uniform(4 * count, -spread, spread, 2)), scores(uniform(count, 0, 1, 3)), kept(scores.size()),
          boxes(numbers.data(), {4, count}), levels(scores.data(), {count}), options{0.5F, threshold} {
        const std::vector<float> places = uniform(4 * objects, 0, 1, 4);
        const View<const float, 2> object(places.data(), {4, objects});
        for (Index k = 0; k < 2 * count; ++k) {
            const Index box = k / 2;
            const float centre = field * object(k % 2, box % objects) + boxes(k % 2, box);
            const float half = 12 + 40 * object(k % 2 + 2, box % objects) + boxes(k % 2 + 2, box) / 2;
            boxes(k % 2, box) = std::round(centre - half);
            boxes(k % 2 + 2, box) = std::round(centre + half);
        }
    }

    void suppress() { found = weft::non_max_suppression(kept, boxes, levels, options).value; }

    std::vector<float> numbers;
    std::vector<float> scores;
    std::vector<weft::Detection> kept;
    std::size_t found = 0;
    View<float, 2> boxes;
    View<float, 1> levels;
    weft::SuppressionOptions options;
};

void suppression(const std::string& name, Scene scene) {
    const Buffer result(4 * scene.levels.extent(0));
    const auto listed = [&](const Contest::Run& run) -> Contest::Run {
        return [&, run] {
            run();
            std::ranges::transform(std::span(scene.kept).first(scene.found), result.data<int>(),
                                   &weft::Detection::index);
            std::fill(result.data<int>() + scene.found, result.data<int>() + scene.kept.size(), 0);
        };
    };
    Peer opencv;
#ifdef WITH_OPENCV_DNN
    std::vector<cv::Rect2d> rectangles;
    rectangles.reserve(scene.scores.size());
    for (Index k = 0; k < scene.levels.extent(0); ++k) {
        rectangles.emplace_back(cv::Point2d(scene.boxes(0, k), scene.boxes(1, k)),
                                cv::Point2d(scene.boxes(2, k), scene.boxes(3, k)));
    }
    std::vector<int> indices;
    opencv =
        OPENCV(cv::dnn::NMSBoxes(rectangles, scene.scores, scene.options.score_threshold.value_or(0), 0.5F, indices);
               indices.resize(scene.kept.size()); std::ranges::copy(indices, result.data<int>()));
#endif
    const std::array tensors{weft::tensor_of(scene.boxes), weft::tensor_of(scene.levels)};
    detection("suppression of " + std::to_string(scene.scores.size()) + ", " + name, result,
              20 * scene.levels.extent(0), ties_with_peers,
              listed(kernel<weft::NonMaxSuppressionKernel>(tensors.data(), &tensors[1], std::span(scene.kept),
                                                           &scene.found, scene.options)),
              {{"typed", listed([&] { scene.suppress(); })}, opencv});
}

void growth(const std::string& name, const std::function<Contest::Run(Index count)>& job_of) {
    if (Contest contest("growth", name + ", of 84000"); contest.is_wanted()) {
        contest.add_unchecked("typed", job_of(84000));
        contest.add_unchecked("a tenth", job_of(8400));
        contest.run({{"a tenth", 25}}, 4);
    }
}

void suppression_growth(const std::string& name, float spacing, weft::Softening softening) {
    growth("suppression, " + name, [=](Index count) -> Contest::Run {
        const auto scene = std::make_shared<Scene>(
            count, count, spacing == 0 ? 640 : spacing * std::sqrt(static_cast<float>(count)), 4, 0);
        scene->options.softening = softening;
        return [scene] { scene->suppress(); };
    });
}

void decoding(Index count) {
    std::vector<float> priors = uniform(4 * count, 0.1F, 0.9F, 5);
    std::vector<float> moves = uniform(4 * count, -1, 1, 6);
    const Buffer result(16 * count);
    const View<float, 2> boxes(priors.data(), {4, count});
    const View<float, 2> deltas(moves.data(), {4, count});
    const View<float, 2> corners(result.data<float>(), {4, count});
    const weft::BoxCoding coding{weft::BoxFormat::centre_and_size, {10, 10, 5, 5}};
    std::array tensors{weft::tensor_of(boxes), weft::tensor_of(corners), weft::tensor_of(deltas)};
    const auto loop = [&] {
        for (Index k = 0; k < 2 * count; ++k) {
            const auto [box, axis] = std::div(k, Index{2});
            const float centre = boxes(axis, box) + deltas(axis, box) / 10 * boxes(axis + 2, box);
            const float half = std::exp(deltas(axis + 2, box) / 5) * boxes(axis + 2, box) / 2;
            corners(axis, box) = centre - half;
            corners(axis + 2, box) = centre + half;
        }
    };
    detection("decoding " + std::to_string(count) + " boxes", result, 48 * count, ties_with_peers,
              kernel<weft::BoxTransformKernel>(tensors.data(), &tensors[1], &tensors[2], coding),
              {typed(corners, weft::decode_boxes(boxes, deltas, coding)), {"loop", loop}}, {.absolute = 1e-5});
}

void anchors(Index side) {
    std::vector<float> numbers = uniform(36, -99, 99, 7);
    const Buffer result(144 * side * side);
    const View<float, 2> cell(numbers.data(), {4, 9});
    const View<float, 4> all(result.data<float>(), {4, 9, side, side});
    const weft::AnchorGrid grid{{side, side}, {16, 16}};
    std::array tensors{weft::tensor_of(cell), borrow(all.data(), {4, 9 * side * side})};
    const auto loop = [&] {
        for (Index place = 0; place < side * side; ++place) {
            const auto [y, x] = std::div(place, side);
            const std::array shift{static_cast<float>(16 * x), static_cast<float>(16 * y)};
            for (std::size_t k = 0; k < numbers.size(); ++k) {
                (all.data() + 36 * place)[k] = numbers[k] + shift[k % 2];
            }
        }
    };
    detection("9 anchors in " + std::to_string(side * side) + " cells", result, 144 * side * side, ties_with_peers,
              kernel<weft::AnchorsKernel>(tensors.data(), &tensors[1], grid),
              {typed(all, weft::anchor_boxes(cell, grid)), {"loop", loop}});
}

void non_zeros(Index width, Index height) {
    std::vector<float> scores = uniform(width * height, -99, 1, 8);
    const View<float, 2> image(scores.data(), {width, height});
    weft::assign(image, weft::relu(image)).throw_if_error();
    const Index count = std::ranges::count_if(scores, [](float score) { return score != 0; });
    const Buffer result(8 * count);
    const View<int, 2> list(result.data<int>(), {2, count});
    std::array tensors{weft::tensor_of(image), weft::tensor_of(list)};
    std::size_t found = 0;
    detection("non-zeros, 1% of " + std::to_string(width * height), result, 4 * width * height, ties_with_peers,
              kernel<weft::NonZeroKernel>(tensors.data(), &tensors[1], &found),
              {{"typed", [&] { weft::non_zero_indices(list, image).status.throw_if_error(); }},
               OPENCV(cv::findNonZero(cv::Mat(static_cast<int>(height), static_cast<int>(width), CV_32F, scores.data()),
                                      cv::Mat(static_cast<int>(count), 1, CV_32SC2, list.data())))});
}

void in_top_k(Index classes, Index rows) {
    std::vector<float> numbers = uniform(classes * rows, 0, 1, 9);
    std::vector<int> labels(static_cast<std::size_t>(rows));
    std::iota(labels.begin(), labels.end(), 0);
    const Buffer result(rows);
    const View<float, 2> scores(numbers.data(), {classes, rows});
    const View<int, 1> targets(labels.data(), {rows});
    const View<std::uint8_t, 1> flags(result.data(), {rows});
    std::array tensors{weft::tensor_of(scores), weft::tensor_of(targets), weft::tensor_of(flags)};
    const auto loop = [&] {
        for (Index row = 0; row < rows; ++row) {
            const auto is_above = [own = scores(targets(row), row)](float score) { return score > own; };
            flags(row) = std::count_if(&scores(0, row), &scores(0, row) + classes, is_above) < 300 ? 1 : 0;
        }
    };
    detection("in top k of " + std::to_string(classes) + ", " + std::to_string(rows) + " times", result,
              4 * classes * rows, ties_with_peers,
              kernel<weft::InTopKKernel>(tensors.data(), &tensors[1], &tensors[2], 300U),
              {typed(flags, weft::in_top_k(scores, targets, 300)), {"loop", loop}});
}

/// Faster R-CNN's. No peer has them, so they stand beside a copy of their result.
template <class Kernel>
void regions(const char* name, const auto& options, const auto& pooled) {
    std::vector<float> pixels = uniform(Index{256} * 50 * 38, 0, 1, 10);
    Scene scene(300, 300, 600, 4, 0);
    const Buffer result(Index{4} * 256 * 49 * 300);
    const View<float, 3> image(pixels.data(), {256, 50, 38});
    const View<float, 4> bins(result.data<float>(), {256, 7, 7, 300});
    std::array tensors{weft::tensor_of(image, weft::DataLayout::NHWC), weft::tensor_of(scene.boxes),
                       weft::tensor_of(bins)};
    detection(std::string(name) + " of 300 regions, 256x7x7", result, 2 * std::ssize(result.bytes()), {"copy", 4},
              kernel<Kernel>(tensors.data(), &tensors[1], &tensors[2], options),
              {typed(bins, pooled(image, scene.boxes, options))}, {.absolute = 1e-5});
}

} // namespace

void detection_contests() {
    for (const Index count : {8400, 25200}) {
        for (const Index k : {10, 300, 2000}) {
            top_k(count, 1, k);
        }
        suppression("5% above the threshold", Scene(count, 40, 640, 6, 0.95F));
        suppression("around 40 objects", Scene(count, 40, 640, 6, 0));
        suppression("all over 640x640", Scene(count, count, 640, 4, 0));
    }
    top_k(80, 2000, 5);
    top_k(1000, 64, 1);
    suppression("far apart", Scene(8400, 8400, 6000, 4, 0));
    decoding(8732);
    anchors(50);
    non_zeros(1920, 1080);
    in_top_k(1000, 64);
    regions<weft::RoiAlignKernel>("RoI align", weft::RoiAlignOptions{{7, 7}, 0.0625F, 2},
                                  [](const auto&... given) { return weft::roi_align(given...); });
    regions<weft::RoiPoolKernel>("RoI pooling", weft::RoiPoolOptions{{7, 7}, 0.0625F},
                                 [](const auto&... given) { return weft::roi_pool(given...); });

    growth("top tenth", [](Index count) -> Contest::Run {
        return [scores = uniform(count, 0, 1, 1), best = uniform(count / 10, 0, 1, 1),
                places = std::vector<int>(static_cast<std::size_t>(count / 10))]() mutable {
            weft::top_k<0>(View<float, 1>(best.data(), {best.size()}), View<int, 1>(places.data(), {places.size()}),
                           View<float, 1>(scores.data(), {scores.size()}))
                .throw_if_error();
        };
    });
    suppression_growth("all over 640x640", 0, weft::Softening::none);
    growth("suppression, long and thin", [](Index count) -> Contest::Run {
        const auto scene = std::make_shared<Scene>(count, count, 10000, 4, 0);
        for (Index box = 0; box < count; ++box) {
            scene->boxes(2, box) += 10000;
            scene->boxes(1, box) = static_cast<float>(box) / 0x1p17F;
            scene->boxes(3, box) = static_cast<float>(box + 1) / 0x1p17F;
        }
        return [scene] { scene->suppress(); };
    });
    suppression_growth("far apart", 60, weft::Softening::none);
    suppression_growth("linear, all over 640x640", 0, weft::Softening::linear);
    suppression_growth("Gaussian, all over 640x640", 0, weft::Softening::gaussian);
    suppression_growth("Gaussian, far apart", 60, weft::Softening::gaussian);
}

} // namespace bench
