#include "../../support/allocations.hpp"
#include "../../support/assigned.hpp"
#include "../checks.hpp"

#include <weft/network.hpp>

using namespace test;
using namespace test::detection;
using namespace weft;

namespace {

struct AnyLayout : Array {
    AnyLayout(Random& random, const Indices& lengths, Coding coding)
        : Array(random, lengths, {size_of(coding), size_of(coding)}, random.one_in(2) ? Layouts::dense : Layouts::any) {
    }

    static Index size_of(Coding coding) { return static_cast<Index>(data_size_from_type(coding.type)); }
};

using Given = const Array&;

void require_ok(const Status& status) { REQUIRE(status.error_description() == ""); }

template <class T, class Place, std::size_t Axis>
void top_k_sweep() {
    for_seeds(40, [](Random& random) {
        check_top_k<AnyLayout>(random, {data_type_of<T>}, data_type_of<Place>, Axis,
                               [](Given values, Given indices, Given scores, TopOrder order) {
                                   require_ok(top_k<Axis>(values.view<T, 3>(), indices.view<Place, 3>(),
                                                          scores.view<const T, 3>(), order, Backwards{}));
                               });
    });
}

std::size_t suppress(std::span<Detection> kept, Given boxes, Given scores, const Array* labels,
                     const SuppressionOptions& options) {
    // The second operand is computed first.
    const auto computed = scores.view<const float, 3>() * 1.0F;
    const auto found = labels == nullptr
                           ? non_max_suppression(kept, boxes.view<const float, 3>(), computed, options)
                           : non_max_suppression(kept, boxes.view<const float, 3>(), scores.view<const float, 3>(),
                                                 labels->view<const std::int32_t, 3>(), options);
    require_ok(found.status);
    return found.value;
}

} // namespace

TEST_CASE("top_k of random scores") {
    top_k_sweep<float, std::int64_t, 0>();
    top_k_sweep<float, std::int32_t, 2>();
    top_k_sweep<Float16, std::uint32_t, 1>();
    top_k_sweep<std::int8_t, std::int32_t, 0>();
}

TEST_CASE("top_k puts the lower index first, and takes an expression on threads") {
    const std::array scores{5, 9, 5, 9, 5, 1};
    std::array<int, 3> values{};
    std::array<int, 3> indices{};
    require_ok(top_k<0>(View<int, 1>(values.data(), {3}), View<int, 1>(indices.data(), {3}),
                        View<const int, 1>(scores.data(), {6})));
    CHECK(values == std::array{9, 9, 5});
    CHECK(indices == std::array{1, 3, 0});

    std::vector<int> rows(std::size_t{2000} * 300);
    std::iota(rows.begin(), rows.end(), 0);
    std::vector<int> best(600);
    std::vector<int> places(600);
    require_ok(top_k<0>(View<int, 2>(best.data(), {2, 300}), View<int, 2>(places.data(), {2, 300}),
                        -View<const int, 2>(rows.data(), {2000, 300}), TopOrder::smallest, Backwards{}));
    for (std::size_t k = 0; k < best.size(); ++k) {
        REQUIRE(places[k] == static_cast<int>(1999 - k % 2));
        REQUIRE(best[k] == -static_cast<int>(k / 2 * 2000) - places[k]);
    }
}

TEST_CASE("in_top_k of random scores") {
    for_seeds(40, [](Random& random) {
        check_in_top_k<AnyLayout>(random, {}, [](Given output, const Box& box, Given scores, Given targets, Index k) {
            require_ok(assign(output.view<std::uint8_t, 1>(),
                              in_top_k(scores.view<const float, 2>(), targets.view<const int, 1>(), k), box.window()));
        });
    });
}

TEST_CASE("non_max_suppression of random boxes") {
    for_seeds(150, [](Random& random, std::uint64_t seed) {
        check_suppression<AnyLayout>(random, {}, {}, seed % 50 == 49, suppress);
    });
}

TEST_CASE("a Gaussian lowers the scores of all the boxes that a kept one overlaps") {
    const std::array<float, 16> boxes{0, 0, 4, 4, 0, 0, 4, 3, 3, 3, 7, 7, 20, 20, 24, 24};
    const std::array scores{0.9F, 0.8F, 0.7F, 0.1F};
    const SuppressionOptions options{.softening = Softening::gaussian, .least_soft_score = 0.2F};
    std::array<Detection, 4> kept;
    const auto found = non_max_suppression(kept, View<const float, 2>(boxes.data(), {4, 4}),
                                           View<const float, 1>(scores.data(), {4}), options);
    REQUIRE(found.value == 3);
    CHECK((kept[0].index == 0 && kept[1].index == 2 && kept[2].index == 1));
    CHECK(kept[1].score == doctest::Approx(0.7 * std::exp(-2.0 / (31 * 31))).epsilon(1e-6));
    CHECK(kept[2].score == doctest::Approx(0.8 * std::exp(-2 * 0.75 * 0.75)).epsilon(1e-6));
}

TEST_CASE("ONNX's boxes may be turned over, no boxes are no error, and a Scratch will do") {
    const std::array<float, 16> numbers{0, 0, 4, 4, 0, 0, 4, 4, 4, 4, 0, 1, 10, 10, 12, 12};
    const std::array levels{0.9F, 0.9F, 0.8F, 0.7F};
    const View<const float, 2> boxes(numbers.data(), {4, 4});
    const View<const float, 1> scores(levels.data(), {4});
    std::array<Detection, 4> kept;
    for (const float threshold : {0.5F, 0.0F}) {
        const SuppressionOptions options{.iou_threshold = threshold, .format = BoxFormat::any_corners};
        std::size_t bytes = 0;
        require_ok(non_max_suppression(kept, boxes, scores, options, ScratchSize{bytes}).status);
        std::vector<std::byte> memory(bytes);
        std::size_t count = 0;
        CHECK(allocations_in(
                  [&] { count = non_max_suppression(kept, boxes, scores, options, Scratch{memory}).value; }) == 0);
        CHECK((count == 2 && kept[0].index == 0 && kept[1].index == 3));
    }
    const auto none =
        non_max_suppression(kept, View<const float, 2>(nullptr, {4, 0}), View<const float, 1>(nullptr, {0}), {});
    CHECK((none.status && none.value == 0));
}

TEST_CASE("decode_boxes and anchor_boxes of random boxes") {
    for_seeds(40, [](Random& random) {
        check_decoding<AnyLayout>(
            random, {}, {}, false,
            [](Given output, const Box& box, Given boxes, Given deltas, const BoxCoding& coding) {
                require_ok(assign(output.view<float, 3>(),
                                  decode_boxes(boxes.view<const float, 3>(), deltas.view<const float, 3>(), coding),
                                  box.window()));
            });
        check_anchors<AnyLayout>(random, {}, false, [](Given output, Given cell, const AnchorGrid& grid) {
            require_ok(assign(output.view<float, 4>(), anchor_boxes(cell.view<const float, 2>(), grid)));
        });
    });
}

TEST_CASE("roi_align and roi_pool of random regions") {
    for_seeds(60, [](Random& random) {
        check_regions<AnyLayout, RoiAlignOptions>(
            random, {}, {}, false, [](Given output, const Box& box, Given image, Given regions, const auto& options) {
                require_ok(assign(output.view<float, 4>(),
                                  roi_align(image.view<const float, 4>(), regions.view<const float, 2>(), options),
                                  box.window()));
            });
        check_regions<AnyLayout, RoiPoolOptions>(
            random, {DataType::F16}, {}, true,
            [](Given output, const Box& box, Given image, Given regions, const auto& options) {
                require_ok(assign(output.view<Float16, 4>(),
                                  roi_pool<DataLayout::NCHW>(image.view<const Float16, 4>(),
                                                             regions.view<const float, 2>() * 1.0F, options),
                                  box.window()));
            });
    });
}

TEST_CASE("bad arguments of detection steps fail with nothing written") {
    std::array<float, 40> memory{};
    memory.fill(3);
    std::array<int, 8> places{};
    const View<float, 2> boxes(memory.data(), {4, 2});
    const View<float, 1> scores(&memory[8], {2});
    const View<float, 4> output(&memory[20], {1, 1, 1, 1});
    const View<float, 3> image(memory.data(), {1, 2, 2});
    const View<int, 1> indices(places.data(), {3});
    std::array<Detection, 2> kept{};
    const auto says = [](const Status& status, const char* words) {
        return mentions(status.error_description(), words);
    };
    CHECK(says(top_k<0>(View<float, 1>(&memory[20], {3}), indices, scores), "top_k: k is 3"));
    CHECK(says(top_k<0>(scores, slice<0>(indices, 0, 2), scores), "overlaps"));
    CHECK(says(top_k<0>(View<float, 2>(&memory[20], {1, 1}), View<int, 2>(places.data(), {1, 1}), boxes), "shape"));
    CHECK(says(non_max_suppression(kept, boxes, slice<0>(scores, 0, 1), {}).status, "wanted (4, count, images)"));
    CHECK(says(non_max_suppression(kept, boxes, scores, {.iou_threshold = 2}).status, "IoU threshold is 2"));
    CHECK(says(non_max_suppression(kept, View<float, 2>(kept[0].box.data(), {4, 1}), slice<0>(scores, 0, 1), {}).status,
               "overlaps"));
    CHECK(says(assign(boxes, decode_boxes(slice<0>(boxes, 0, 3), boxes)), "a box's 4"));
    CHECK(says(assign(output, anchor_boxes(boxes, {{-1, 1}, {1, 1}})), "cells"));
    CHECK(says(assign(output, roi_align(image, View<float, 2>(&memory[8], {5, 1}), {{1, 1}})), "is of image 3"));
    CHECK(std::ranges::count(memory, 3) == 40);
    CHECK(places == std::array<int, 8>{});
}
