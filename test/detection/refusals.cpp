#include "../support/refusals.hpp"
#include "tensors.hpp"

using namespace test;
using namespace test::detection;
using namespace weft;
using enum DataType;

namespace {

TensorInfo f32(const TensorShape& shape) { return {shape, 1, F32}; }

} // namespace

TEST_CASE("selection refuses bad arguments") {
    CHECK(refuses<TopKKernel>({"k is 4", "3 elements"}, f32({3, 9}), open_output, open_output, 4));
    CHECK(refuses<TopKKernel>({"axis is 2"}, f32({3, 9}), open_output, open_output, 1, 2));
    CHECK(refuses<TopKKernel>({"F64"}, TensorInfo({3}, 1, F64), open_output, open_output, 1));
    CHECK(refuses<TopKKernel>({"indices", "S32"}, f32({3}), open_output, f32({1}), 1));
    CHECK(refuses<TopKKernel>({"order"}, f32({3}), open_output, open_output, 1, 0, unlisted<TopOrder>()));
    CHECK(refuses<TopKKernel>({"4000000000 scores"}, f32({4000000000}), open_output, open_output, 1));
    CHECK(refuses<InTopKKernel>({"targets", "(9)"}, f32({3, 9}), TensorInfo({8}, 1, U32), open_output, 1U));

    const Tensor scores = floats_of({2, 2}, {1});
    const Tensor targets = test::tensor_of<std::uint32_t>({2}, {0, 2});
    Tensor flags = tensor_filled<std::uint8_t>({2}, 7);
    CHECK(mentions(InTopKKernel::run_once(&scores, &targets, &flags, 1).error_description(), "target 1 is 2"));
    CHECK(values_of<std::uint8_t>(flags) == std::vector<std::uint8_t>{7, 7});
}

TEST_CASE("suppression refuses bad arguments") {
    std::size_t found = 0;
    const auto refuses_options = [&](Words words, const SuppressionOptions& options) {
        return refuses<NonMaxSuppressionKernel>(words, f32({4, 5}), f32({5}), std::span<Detection>(), &found, options);
    };
    CHECK(refuses_options({"IoU"}, {.iou_threshold = NAN}));
    CHECK(refuses_options({"NaN"}, {.score_threshold = NAN}));
    CHECK(refuses_options({"limit is -1"}, {.most_per_image = -1}));
    CHECK(refuses_options({"format"}, {.format = unlisted<BoxFormat>()}));
    CHECK(refuses_options({"softening"}, {.softening = unlisted<Softening>()}));
    CHECK(refuses_options({"sigma is 0"}, {.softening = Softening::gaussian, .sigma = 0}));
    CHECK(refuses_options({"2 classes per box"}, {.classes_per_box = 2, .softening = Softening::linear}));
    CHECK(refuses<NonMaxSuppressionKernel>({"(4,5)", "(6)"}, f32({4, 5}), f32({6}), std::span<Detection>(), &found,
                                           SuppressionOptions()));
    CHECK(refuses<NonMaxSuppressionKernel>({"labels"}, f32({4, 5}), f32({5, 2}), std::span<Detection>(), &found,
                                           SuppressionOptions(), TensorInfo({5, 2}, 1, S32)));
    CHECK(refuses<NonMaxIndicesKernel>({"indices", "(3)"}, f32({4, 5}), f32({5}), TensorInfo({2}, 1, S32), 3U, 0.0F,
                                       0.5F));
    CHECK(refuses<NonMaxIndicesKernel>({"scores", "null"}, f32({4, 5}), nullptr, open_output, 3U, 0.0F, 0.5F));
    CHECK(refuses<BoxWithNonMaxLimitKernel>({"boxes", "(12,5)"}, f32({3, 5}), f32({4, 5}), nullptr, open_output,
                                            open_output, open_output));
    const auto post = [&](Words words, const DetectionPostProcessLayerInfo& info) {
        return refuses<DetectionPostProcessKernel>(words, f32({4, 5}), f32({3, 5}), f32({4, 5}), open_output,
                                                   open_output, open_output, open_output, info);
    };
    CHECK(post({"scores", "(4,5)"}, {3, 1, 0, 0.5F, 3, {1, 1, 1, 1}}));
    CHECK(post({"max_classes_per_detection"}, {3, 0, 0, 0.5F, 2, {1, 1, 1, 1}}));
    CHECK(post({"weight is 0"}, {3, 1, 0, 0.5F, 2, {1, 0, 1, 1}}));
}

TEST_CASE("no boxes are no error") {
    const Tensor boxes = described_as(f32({4, 0}));
    const Tensor scores = described_as(f32({0}));
    const Tensor classes = described_as(f32({3, 0}));
    const Tensor own_boxes = described_as(f32({12, 0}));
    const Tensor image = floats_of({2, 2}, {1});
    std::size_t found = 7;
    CHECK(NonMaxSuppressionKernel::run_once(&boxes, &scores, {}, &found, {}));
    CHECK(found == 0);
    std::array<Tensor, 13> out;
    CHECK(NonMaxIndicesKernel::run_once(&boxes, &scores, out.data(), 2, 0, 0.5F));
    CHECK(values_of<int>(out[0]) == std::vector{-1, -1});
    out[4] = floats_of({1}, {7});
    CHECK(DetectionPostProcessKernel::run_once(&boxes, &classes, &boxes, &out[1], &out[2], &out[3], &out[4],
                                               {3, 1, 0, 0.5F, 2, {1, 1, 1, 1}}));
    CHECK(floats_in(out[4]) == Floats{0});
    out[8] = floats_of({1}, {7});
    CHECK(BoxWithNonMaxLimitKernel::run_once(&classes, &own_boxes, nullptr, &out[5], &out[6], &out[7], &out[8]));
    CHECK(floats_in(out[8]) == Floats{0});
    CHECK(BoxTransformKernel::run_once(&boxes, &out[9], &own_boxes, BoxCoding()));
    CHECK(RoiAlignKernel::run_once(&image, &boxes, &out[10], RoiAlignOptions{{2, 2}}));
    CHECK(TopKKernel::run_once(&scores, &out[11], &out[12], 0));
}

TEST_CASE("boxes and regions refuse bad arguments") {
    CHECK(refuses<BoxTransformKernel>({"deltas", "4 numbers"}, f32({4, 5}), open_output, f32({6, 5}), BoxCoding()));
    CHECK(refuses<BoxTransformKernel>({"boxes", "(4,5)"}, f32({4, 6}), open_output, f32({8, 5}), BoxCoding()));
    CHECK(refuses<BoxTransformKernel>({"scale is 0"}, f32({4, 5}), open_output, f32({4, 5}),
                                      BoundingBoxTransformInfo(9, 9, 0)));
    CHECK(refuses<BoxTransformKernel>({"far corner"}, f32({4, 5}), open_output, f32({4, 5}),
                                      BoundingBoxTransformInfo(0, 9, 1)));
    CHECK(refuses<AnchorsKernel>({"2.5 by 2"}, f32({4, 3}), open_output, ComputeAnchorsInfo(2.5F, 2, 1)));
    CHECK(refuses<AnchorsKernel>({"steps"}, f32({4, 3}), open_output, AnchorGrid{{2, 2}, {NAN, 1}}));
    CHECK(refuses<PriorBoxKernel>({"2 variances"}, f32({2, 2}), f32({9, 9}), open_output,
                                  PriorBoxLayerInfo({3}, {1, 2}, 0)));
    CHECK(
        refuses<PriorBoxKernel>({"0 min sizes"}, f32({2, 2}), f32({9, 9}), open_output, PriorBoxLayerInfo({}, {1}, 0)));
    CHECK(refuses<RoiAlignKernel>({"3 numbers"}, f32({4, 4}), f32({3, 2}), open_output, RoiAlignOptions{{2, 2}}));
    CHECK(refuses<RoiAlignKernel>({"2000 samples"}, f32({4, 4}), f32({5, 2}), open_output,
                                  RoiAlignOptions{{2, 2}, 1, 2000}));
    CHECK(refuses<RoiPoolKernel>({"scale is -1"}, f32({4, 4}), f32({5, 2}), open_output, RoiPoolOptions{{2, 2}, -1}));
    CHECK(refuses<RoiPoolKernel>({"offset 3"}, f32({4, 4}), TensorInfo({5, 2}, 1, QASYMM16, {0.125F, 3}), open_output,
                                 RoiPoolOptions{{2, 2}}));

    const Tensor image = floats_of({2, 2}, {1});
    Tensor output = floats_of({1, 1, 1, 2}, {7});
    for (const auto& [second, words] :
         {std::pair(Floats{1, 0, 0, 1, 1}, "region 1 is of image 1"),
          std::pair(Floats{0, 0, NAN, 1, 1}, "corner at nan"), std::pair(Floats{0, 0, 0, 3e9F, 1}, "2^30")}) {
        Floats numbers{0, 0, 0, 1, 1};
        numbers.insert(numbers.end(), second.begin(), second.end());
        const Tensor regions = floats_of({5, 2}, numbers);
        CHECK(mentions(RoiAlignKernel::run_once(&image, &regions, &output, RoiAlignOptions{{1, 1}}).error_description(),
                       words));
        CHECK(floats_in(output) == Floats{7, 7});
    }
}
