// Every detection kernel on random types, strides and windows.

#include "../property/trial.hpp"
#include "../support/allocations.hpp"
#include "checks.hpp"

using namespace test;
using namespace test::detection;
using namespace weft;
using enum DataType;

namespace {

struct CodedTensor : ArrayTensor {
    CodedTensor(Random& random, const Indices& lengths, Coding coding)
        : ArrayTensor(random, lengths, coding.type, 1, random.one_in(2) ? Layouts::dense : Layouts::forward) {
        if (is_data_type_quantized(coding.type)) {
            info()->set_quantization_info({coding.scale, coding.offset});
        }
    }
};

using Given = const test::detection::Numbers<CodedTensor>&;
using Written = test::detection::Numbers<CodedTensor>&;

/// It runs on a box, or on all of its window, and must allocate nothing.
template <class Kernel, class... Arguments>
void run_on(const Box* box, const Arguments&... arguments) {
    Kernel kernel;
    kernel.configure(arguments...);
    Window part = kernel.window();
    for (std::size_t axis = 0; box != nullptr && axis < box->end.size(); ++axis) {
        part.set(axis, part[axis].end() == 1 && box->start[axis] < box->end[axis] ? part[axis] : box->window()[axis]);
    }
    REQUIRE(allocations_in([&] { kernel.run(part, {}); }) == 0);
}

Coding any_number(Random& random) {
    return {random.pick<DataType>({F32, F32, F32, F16, BFLOAT16, U8, S8, U16, S16, U32, S32, QASYMM8, QASYMM8_SIGNED})};
}

/// It holds eighths from -16 to 15, or with 16 bits to 4000.
Coding any_real(Random& random, bool needs_16_bits) {
    const Coding codes = needs_16_bits ? random.pick<Coding>({{QASYMM16, 0.125F, 500}, {QSYMM16, 0.125F}})
                                       : random.pick<Coding>({{QASYMM8, 0.125F, 128}, {QASYMM8_SIGNED, 0.125F, -3}});
    return random.pick<Coding>({{}, {}, {}, {F16}, codes});
}

void top_k_trial(Random& random) {
    const auto axis = static_cast<std::size_t>(random.between(0, 2));
    check_top_k<CodedTensor>(
        random, any_number(random), random.pick<DataType>({S32, U32, S64}), axis,
        [&](Written values, Written indices, Given scores, TopOrder order) {
            scores.info()->set_tensor_shape(TensorShape(scores.info()->tensor_shape()).set_rank(3));
            run_on<TopKKernel>(nullptr, &scores, &values, &indices, values.extents()[axis], axis, order);
        });
}

void in_top_k_trial(Random& random) {
    check_in_top_k<CodedTensor>(random, any_number(random),
                                [](Written output, const Box& box, Given scores, Given targets, Index k) {
                                    run_on<InTopKKernel>(&box, &scores, &targets, &output, static_cast<unsigned>(k));
                                });
}

std::size_t suppress(std::span<Detection> kept, Given boxes, Given scores, const CodedTensor* labels,
                     const SuppressionOptions& options) {
    std::size_t found = 0;
    run_on<NonMaxSuppressionKernel>(nullptr, &boxes, &scores, kept, &found, options, labels);
    return found;
}

void suppression_trial(Random& random) {
    const Coding boxes = any_real(random, true);
    check_suppression<CodedTensor>(random, boxes, any_real(random, false), false, suppress);
}

void transform_trial(Random& random) {
    const Coding boxes = any_real(random, true);
    check_decoding<CodedTensor>(random, boxes, any_real(random, false), true,
                                [](Written output, const Box& box, Given given, Given deltas, const BoxCoding& coding) {
                                    run_on<BoxTransformKernel>(&box, &given, &output, &deltas, coding);
                                });
}

void anchors_trial(Random& random) {
    check_anchors<CodedTensor>(random, any_real(random, true), true,
                               [](Written output, Given cell, const AnchorGrid& grid) {
                                   run_on<AnchorsKernel>(nullptr, &cell, &output, grid);
                               });
}

template <class Kernel, class Options>
void regions_trial(Random& random) {
    const DataLayout layout = random.one_in(2) ? DataLayout::NCHW : DataLayout::NHWC;
    const Coding pixels = any_real(random, false);
    check_regions<CodedTensor, Options>(
        random, pixels, random.pick<Coding>({{}, {}, {F16}, {U16}, {QASYMM16, 0.125F}}), layout == DataLayout::NCHW,
        [&](Written output, const Box& box, Given image, Given regions, const Options& options) {
            image.info()->set_data_layout(layout);
            run_on<Kernel>(&box, &image, &regions, &output, options);
        });
}

const std::array entrants{property::Entrant("top k", top_k_trial),
                          property::Entrant("in top k", in_top_k_trial),
                          property::Entrant("suppression", suppression_trial),
                          property::Entrant("box transform", transform_trial),
                          property::Entrant("anchors", anchors_trial),
                          property::Entrant("RoI align", regions_trial<RoiAlignKernel, RoiAlignOptions>),
                          property::Entrant("RoI pooling", regions_trial<RoiPoolKernel, RoiPoolOptions>)};

} // namespace

TEST_CASE("TopKKernel on random scores") { for_seeds(250, top_k_trial); }

TEST_CASE("NonMaxSuppressionKernel on random boxes") { for_seeds(250, suppression_trial); }

TEST_CASE("NonMaxSuppressionKernel where thousands survive") {
    for_seeds(7, [](Random& random) { check_suppression<CodedTensor>(random, {}, {}, true, suppress); });
}
