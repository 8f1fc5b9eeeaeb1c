// ACL's forms, with the right values where ACL has defects.

#include "../property/trial.hpp"
#include "reference.hpp"
#include "tensors.hpp"

using namespace test;
using namespace test::detection;
using namespace weft;

namespace {

struct LimitResults {
    Tensor scores;
    Tensor boxes;
    Tensor classes;
    Tensor splits;
    Tensor keeps;
    Tensor sizes;

    Status run(const Tensor& given_scores, const Tensor& given_boxes, const Tensor* given_splits,
               const BoxNMSLimitInfo& info) {
        return BoxWithNonMaxLimitKernel::run_once(&given_scores, &given_boxes, given_splits, &scores, &boxes, &classes,
                                                  &splits, &keeps, &sizes, info);
    }
};

Floats any_floats(Random& random, Index count, Index most, float unit) {
    Floats values(static_cast<std::size_t>(count));
    std::ranges::generate(values, [&] { return static_cast<float>(random.between(0, most)) * unit; });
    return values;
}

Floats any_corners(Random& random, Index count) {
    Floats corners = any_floats(random, 4 * count, 9, 1);
    for (std::size_t k = 0; k < corners.size(); ++k) {
        corners[k] += k % 4 < 2 ? 0 : corners[k - 2];
    }
    return corners;
}

/// Scores are (classes, rows), and each class has `box_step` floats of boxes of its own.
std::vector<Detection> entries_of(const Floats& scores, const Floats& boxes, int classes, int first_class,
                                  int box_step) {
    std::vector<Detection> all;
    for (int k = 0; const float score : scores) {
        Detection one{0, k % classes, k / classes, score};
        std::copy_n(boxes.begin() + (box_step == 0 ? 4 * one.index : 4 * k), 4, one.box.begin());
        if (k++ % classes >= first_class) {
            all.push_back(one);
        }
    }
    return all;
}

void indices_trial(Random& random) {
    const Index count = random.between(1, 90);
    const Floats scores = any_floats(random, count, 8, 0.125F);
    const Floats corners = any_corners(random, count);
    const auto most = static_cast<unsigned>(random.between(1, 30));
    const Tensor boxes = floats_of({4, count}, corners);
    const Tensor levels = floats_of({count}, scores);
    Tensor indices;
    run_into<arm_compute::CPPNonMaximumSuppressionKernel>(indices, &boxes, &levels, &indices, most, 0.25F, 0.5F);
    std::vector<int> wanted(most, -1);
    std::ranges::transform(suppressed(entries_of(scores, corners, 1, 0, 0), {0.5F, 0.2F, most}), wanted.begin(),
                           &Detection::index);
    REQUIRE(values_of<int>(indices) == wanted);
}

void limit_trial(Random& random) {
    const Index rows = random.between(1, 40);
    const auto classes = static_cast<int>(random.between(1, 4));
    const Floats scores = any_floats(random, rows * classes, 16, 0.0625F);
    const Floats corners = any_corners(random, rows * classes);
    const auto most = static_cast<int>(random.between(0, 20));
    const bool is_soft = random.one_in(2);
    LimitResults results;
    REQUIRE(results.run(floats_of({classes, rows}, scores), floats_of({4 * classes, rows}, corners), nullptr,
                        {0.125F, 0.3F, most, is_soft}));
    const auto wanted =
        suppressed(entries_of(scores, corners, classes, classes > 1 ? 1 : 0, 4),
                   {0.3F, 0.125F, INT64_MAX, most == 0 ? INT64_MAX : most, 0, BoxFormat::inclusive_corners,
                    DetectionOrder::by_class, is_soft ? Softening::linear : Softening::none});
    REQUIRE(floats_in(results.splits) == Floats{static_cast<float>(wanted.size())});
    std::vector<std::uint32_t> sizes(static_cast<std::size_t>(classes));
    for (std::size_t k = 0; k < wanted.size(); ++k) {
        Detection one{0, static_cast<int>(floats_in(results.classes)[k]), static_cast<int>(floats_in(results.keeps)[k]),
                      floats_in(results.scores)[k]};
        std::copy_n(&floats_in(results.boxes)[4 * k], 4, one.box.begin());
        REQUIRE(one == wanted[k]);
        ++sizes[static_cast<std::size_t>(one.label)];
    }
    REQUIRE(values_of<std::uint32_t>(results.sizes) == sizes);
}

void post_process_trial(Random& random) {
    const Index count = random.between(1, 60);
    const auto classes = static_cast<unsigned>(random.between(1, 5));
    const Floats scores = any_floats(random, count * (classes + 1), 16, 0.0625F);
    const Floats anchors = any_floats(random, 4 * count, 12, 1);
    // Sizes stay, so that all is exact.
    Floats deltas = any_floats(random, 4 * count, 4, 1);
    Floats corners(deltas.size());
    for (std::size_t k = 0; k < deltas.size(); ++k) {
        const std::size_t near = k - k % 4 + k % 2;
        deltas[near + 2] = 0;
        corners[k] = anchors[near] +
                     (deltas[near] / (k % 2 == 0 ? 4.0F : 2.0F) + (k % 4 < 2 ? -0.5F : 0.5F)) * anchors[near + 2];
    }
    const DetectionPostProcessLayerInfo info(static_cast<unsigned>(random.between(1, 12)),
                                             static_cast<unsigned>(random.between(1, 3)), 0.25F, 0.5F, classes,
                                             {4, 2, 5, 5}, random.one_in(2), 3);
    const std::array inputs{floats_of({4, count}, deltas), floats_of({classes + 1, count}, scores),
                            floats_of({4, count}, anchors)};
    std::array<Tensor, 4> outputs;
    REQUIRE(DetectionPostProcessKernel::run_once(inputs.data(), &inputs[1], &inputs[2], outputs.data(), &outputs[1],
                                                 &outputs[2], &outputs[3], info));
    auto wanted = suppressed(entries_of(scores, corners, static_cast<int>(classes) + 1, 1, 0),
                             info.use_regular_nms() ? SuppressionOptions{0.5F, 0.24F, 3, info.max_detections()}
                                                    : SuppressionOptions{0.5F, 0.24F, info.max_detections(), INT64_MAX,
                                                                         info.max_classes_per_detection()});
    REQUIRE(floats_in(outputs[3]) == Floats{static_cast<float>(wanted.size())});
    wanted.resize(std::size_t{info.max_detections()} * info.max_classes_per_detection(), {.label = 1});
    std::array<Floats, 3> lists;
    for (const Detection& one : wanted) {
        lists[0].insert(lists[0].end(), one.box.begin(), one.box.end());
        lists[1].push_back(static_cast<float>(one.label - 1));
        lists[2].push_back(one.score);
    }
    REQUIRE(lists == std::array{floats_in(outputs[0]), floats_in(outputs[1]), floats_in(outputs[2])});
}

void priors_trial(Random& random) {
    const Index width = random.between(1, 9);
    const Index height = random.between(1, 9);
    const Tensor map = described_as({{3, width, height}, 1, DataType::F32, DataLayout::NHWC});
    const Tensor image = described_as({{90, 60, 3}, 1, DataType::U8});
    ArrayTensor output(random, {16 * width * height, 2}, DataType::F32);
    const bool clips = random.one_in(2);
    REQUIRE(PriorBoxKernel::run_once(&map, &image, &output, {{10}, {1, 2, 3, 4}, 0.5F, true, clips, {40}, {4, 1, 4}}));
    const Floats sides{10, 10, 20, 20, 20, 5, 5, 20};
    Box(output.extents()).for_each([&](const Indices& at) {
        const Index cell = at[0] / 16;
        const bool is_x = at[0] % 2 == 0;
        const double centre = (static_cast<double>(is_x ? cell % width : cell / width) + 0.5) /
                              static_cast<double>(is_x ? width : height);
        const double half = sides[static_cast<std::size_t>(at[0] % 16 / 4 * 2 + at[0] % 2)] / (is_x ? 180.0 : 120.0);
        const double corner = at[0] % 4 < 2 ? centre - half : centre + half;
        const double wanted = clips ? std::clamp(corner, 0.0, 1.0) : corner;
        REQUIRE(output.get<float>(at) ==
                doctest::Approx(at[1] == 0 ? wanted : static_cast<double>(at[0] % 4 + 1)).epsilon(1e-6));
    });
}

const std::array acl_entrants{property::Entrant("suppression to indices", indices_trial),
                              property::Entrant("suppression with a limit", limit_trial),
                              property::Entrant("post-processing", post_process_trial),
                              property::Entrant("priors", priors_trial)};

} // namespace

TEST_CASE("in top k compares plainly, and NaN is out") {
    const Tensor scores = floats_of({2, 3}, {1e-8F, 9e-8F, NAN, 0, 5, 5});
    const Tensor targets = test::tensor_of<std::uint32_t>({3}, {0, 0, 1});
    Tensor flags;
    run_into<arm_compute::CPPTopKVKernel>(flags, &scores, &targets, &flags, 1U);
    CHECK(values_of<std::uint8_t>(flags) == std::vector<std::uint8_t>{0, 0, 1});
}

TEST_CASE("each image of a limit has its own rows, and a list that is too short is refused") {
    const Tensor scores = floats_of({1, 3}, {0.5F});
    const Tensor boxes = floats_of({4, 3}, {0, 0, 4, 4, 10, 0, 14, 4, 0, 0, 4, 4});
    const Tensor splits = floats_of({3}, {2, 0, 1});
    LimitResults results;
    REQUIRE(results.run(scores, boxes, &splits, {}));
    CHECK(floats_in(results.splits) == Floats{2, 0, 1});
    CHECK(floats_in(results.keeps) == Floats{0, 1, 2});

    LimitResults cut;
    REQUIRE(cut.run(scores, floats_of({4, 3}, {0, 0, 4, 4, 10, 0, 14, 4, 20, 0, 24, 4}), nullptr, {0.05F, 0.3F, 2}));
    CHECK(floats_in(cut.keeps) == Floats{0, 1});
    LimitResults small;
    small.scores = floats_of({2}, {7});
    CHECK(mentions(small.run(scores, boxes, &splits, {}).error_description(), "3 results", "hold 2"));
    CHECK(floats_in(small.scores) == Floats{7, 7});
    for (const float rows : {2.0F, 1.5F}) {
        const Tensor bad = floats_of({2}, {rows});
        CHECK(mentions(LimitResults().run(scores, boxes, &bad, {}).error_description(), "splits"));
    }
}

TEST_CASE("a limit checks the size and the centre of each box, and takes codes") {
    const Tensor scores = layers::holding<std::uint8_t>({{1, 4}, 1, DataType::QASYMM8, {0.5F, 2}}, {9, 8, 7, 6});
    const Tensor boxes = layers::holding<std::uint16_t>(
        {{4, 4}, 1, DataType::QASYMM16, {0.125F, 0}}, {0, 0, 32, 32, 80, 0, 88, 32, 160, 0, 320, 32, 80, 80, 112, 112});
    LimitResults results;
    REQUIRE(
        results.run(scores, boxes, nullptr, {0.05F, 0.3F, 2, false, NMSType::LINEAR, 0.5F, 0.001F, true, 3, 25, 25}));
    CHECK(values_of<std::uint8_t>(results.scores) == std::vector<std::uint8_t>{9, 6});
    CHECK(values_of<std::uint8_t>(results.keeps) == std::vector<std::uint8_t>{2, 8});
    CHECK(values_of<std::uint16_t>(results.boxes) == std::vector<std::uint16_t>{0, 0, 32, 32, 80, 80, 112, 112});
}

TEST_CASE("ACL's box transform and anchors") {
    const Tensor boxes = floats_of({4, 1}, {1, 1, 10, 10});
    const Tensor zeros = floats_of({4, 1}, {0});
    const auto transformed = [&](const BoundingBoxTransformInfo& info) {
        Tensor output;
        run_into<arm_compute::NEBoundingBoxTransformKernel>(output, &boxes, &output, &zeros, info);
        return floats_in(output);
    };
    CHECK(transformed({100, 100, 1}) == Floats{1, 1, 11, 11});
    CHECK(transformed({100, 100, 1, false, {1, 1, 1, 1}, true}) == Floats{1, 1, 10, 10});
    CHECK(transformed({100, 9, 2, true}) == Floats{1, 1, 12, 8});

    Tensor anchors;
    run_into<arm_compute::NEComputeAllAnchorsKernel>(anchors, &boxes, &anchors, ComputeAnchorsInfo(2, 2, 0.25F));
    CHECK(floats_in(anchors) == Floats{1, 1, 10, 10, 5, 1, 14, 10, 1, 5, 10, 14, 5, 5, 14, 14});
}

TEST_CASE("ACL's regions at the image's edges, and far beyond them") {
    const auto pooled_by = [](auto function, const Tensor& image, const Floats& region,
                              const ROIPoolingLayerInfo& info) {
        const Tensor regions = floats_of({5, 1}, region);
        Tensor output;
        function.configure(&image, &regions, &output, info);
        output.allocator()->allocate();
        function.run();
        return floats_in(output);
    };
    const Tensor square = floats_of({2, 2}, {1, 2, 100, 200});
    CHECK(pooled_by(arm_compute::NEROIAlignLayer(), square, {0, 1, 0, 2, 1}, {1, 1, 1, 1}) == Floats{101});
    CHECK(pooled_by(arm_compute::NEROIAlignLayer(), square, {0, -2, -0.5F, 2, 0.5F}, {1, 1, 1, 1}) == Floats{1});
    // Three samples of a thousand million lie within a pixel of the image, each way.
    CHECK(are_near({pooled_by(arm_compute::NEROIAlignLayer(), floats_of({2, 2}, {1}), {0, -5e8F, -5e8F, 5e8F, 5e8F},
                              {1, 1, 1})[0] *
                    1e18F},
                   {9}));
    CHECK(pooled_by(arm_compute::NEROIPoolingLayer(), floats_of({2, 1}, {5, 6}), {0, 0, 0, 2, 1}, {4, 1, 1}) ==
          Floats{0, 5, 0, 6});
}
