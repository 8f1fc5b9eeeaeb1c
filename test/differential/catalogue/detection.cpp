// Selection, suppression, boxes and regions.

#include "../layers.hpp"

namespace differential {
namespace {

/// Corners on a diagonal, each box over a few of its neighbours.
Operand boxes_of(const Operand& type, unsigned classes, unsigned count, double unit = 1) {
    std::vector<double> corners;
    for (unsigned k = 0; k < classes * count; ++k) {
        const auto x = static_cast<double>(k * 37 % 101);
        const auto y = static_cast<double>(k * 11 % 23);
        corners.insert(corners.end(), {x * unit, y * unit, (x + 9 + k % 7) * unit, (y + 12 + k % 5) * unit});
    }
    return matrix_of(type, 4 * classes, count).repeating(corners);
}

/// ACL's corners of 16 bits count in eighths.
Operand eighths() { return qa16.quantized({0.125F, 0}); }

Configure suppression(unsigned most) { return binary<CPPNonMaximumSuppression>(most, 0.25F, 0.3F); }

/// The last output has the results' scores, or with `ends_in_count` their count.
Configure limit(const BoxNMSLimitInfo& info, bool has_splits = false, bool ends_in_count = false) {
    return [=](const Tensors& t) {
        const Tensors out(t.end() - 6, t.end());
        return configured<CPPBoxWithNonMaximaSuppressionLimit>(t[0], t[1], has_splits ? t[2] : nullptr,
                                                               out[ends_in_count ? 4 : 5], out[0], out[1],
                                                               out[ends_in_count ? 5 : 4], out[2], out[3], info);
    };
}

std::vector<Operand> limit_outputs(unsigned rows, unsigned classes, unsigned images = 1, bool ends_in_count = false) {
    const Operand list = matrix_of(f32, rows).repeating({0});
    const Operand counts = matrix_of(f32, images);
    return {matrix_of(f32, 4, rows),      list, list, matrix_of(u32, classes * images), ends_in_count ? list : counts,
            ends_in_count ? counts : list};
}

void add_lists(Catalogue& all) {
    const Operand scores = f32.between(0, 1);
    for (const Operand& type : {f32, s32, qa8, qa8s}) {
        all.add_modelled("detection in top k", binary<CPPTopKV>(20U),
                         {matrix_of(type, 100, 16), matrix_of(u32, 16).between(0, 99)}, {matrix_of(u8, 16)});
    }
    all.add_modelled("detection suppression", suppression(100), {boxes_of(f32, 1, 200), matrix_of(scores, 200)},
                     {matrix_of(s32, 100)});
    all.add_modelled("detection limit", limit({0.3F, 0.3F, 40}), {matrix_of(scores, 3, 100), boxes_of(f32, 3, 100)},
                     limit_outputs(50, 3));
    for (const auto& [name, method] :
         {std::pair("linear", NMSType::LINEAR), {"Gaussian", NMSType::GAUSSIAN}, {"original", NMSType::ORIGINAL}}) {
        all.add_modelled(std::string("detection soft limit, ") + name, limit({0.3F, 0.3F, 0, true, method, 0.5F, 0.2F}),
                         {matrix_of(scores, 2, 100), boxes_of(f32, 2, 100)}, limit_outputs(100, 2))
            .within("Rounding in detection", {1e-6});
    }

    all.add("in top k of tiny floats", binary<CPPTopKV>(1U), {list_of(f32, {1e-8, 9e-8}), list_of(u32, {0})},
            {matrix_of(u8, 1)})
        .differs("In top k of floats", {0});
    all.add("suppression of equal scores", suppression(1),
            {matrix_of(f32, 4, 20).repeating({0, 0, 4, 4}), matrix_of(f32, 20).repeating({0.5})}, {matrix_of(s32, 1)})
        .differs("Equal scores", {0});
    const Operand apart = f32.repeating({0, 0, 4, 4, 10, 0, 14, 4, 20, 0, 24, 4});
    const Operand three = matrix_of(f32, 1, 3).repeating({0.9, 0.8, 0.7});
    all.add("limit of two images", limit({}, true, true), {three, matrix_of(apart, 4, 3), list_of(f32, {2, 1})},
            limit_outputs(9, 1, 2, true))
        .differs("Images of a limit", {2, 1});
    all.add("limit of one class", limit({0.05F, 0.3F, 2}), {three, matrix_of(apart, 4, 3)}, limit_outputs(3, 1))
        .differs("Results past a limit", {0.9F, 0.8F, 0});
    all.add("limit by size", limit({0.05F, 0.3F, 9, false, NMSType::LINEAR, 0.5F, 0.001F, true, 3, 40, 40}),
            {three, matrix_of(apart, 4, 3)}, limit_outputs(3, 1))
        .differs("Suppressing by size", {0.9F, 0.8F, 0.7F});
}

void add_post_processing(Catalogue& all) {
    const auto add = [&](const char* title, const DetectionPostProcessLayerInfo& info,
                         const std::vector<Operand>& inputs) -> Case& {
        const unsigned rows = info.max_detections() * info.max_classes_per_detection();
        const auto configure = [=](const Tensors& t) {
            return configured<NEDetectionPostProcessLayer>(t[0], t[1], t[2], t[3], t[6], t[4], t[5], info);
        };
        return all.add_modelled(
            title, configure, inputs,
            {matrix_of(f32, 4, rows), matrix_of(f32, rows), matrix_of(f32, 1), matrix_of(f32, rows)});
    };
    const std::vector inputs{matrix_of(small_floats, 4, 200), matrix_of(f32.between(0, 1), 6, 200),
                             matrix_of(f32.between(0.1, 0.9), 4, 200)};
    add("detection SSD, fast", {20, 1, 0.5F, 0.5F, 5, {10, 10, 5, 5}}, inputs).within("Rounding in detection", {1e-6});
    add("detection SSD, by class", {20, 1, 0.5F, 0.5F, 5, {10, 10, 5, 5}, true, 10}, inputs)
        .within("Rounding in detection", {1e-6});
    add("SSD with two classes a box", {2, 2, 0, 0.5F, 2, {1, 1, 1, 1}},
        {matrix_of(f32, 4, 2).repeating({0}), matrix_of(f32, 3, 2).repeating({0, 0.2, 0.9, 0, 0.8, 0.1}),
         matrix_of(f32, 4, 2).repeating({1, 1, 1, 1, 5, 5, 1, 1})})
        .modelled(false)
        .differs("Several classes a box", {1, 0, 0, 1});
}

Configure transform(const BoundingBoxTransformInfo& info) {
    return [=](const Tensors& t) { return configured<NEBoundingBoxTransform>(t[0], t[2], t[1], info); };
}

void add_boxes(Catalogue& all) {
    for (const unsigned classes : {1U, 5U}) {
        all.add_modelled(
               "detection box transform, classes " + std::to_string(classes),
               transform(classes == 1 ? BoundingBoxTransformInfo(100, 30, 1)
                                      : BoundingBoxTransformInfo(200, 60, 2, true, {10, 10, 5, 5}, true, 0.1F)),
               {boxes_of(f32, 1, 100), matrix_of(small_floats, 4 * classes, 100)}, {matrix_of(f32, 4 * classes, 100)})
            .within("Rounding in detection", {3e-5});
    }
    all.add_modelled("detection box transform", transform({100, 30, 1}),
                     {boxes_of(eighths(), 1, 100, 8), matrix_of(qa8.quantized({0.125F, 0}).between(0, 8), 4, 100)})
        .within("Quantised results near ties", one_code(0.1));
    for (const Operand& type : {f32, qs16.quantized({0.125F, 0})}) {
        all.add_modelled("detection anchors", unary<NEComputeAllAnchors>(ComputeAnchorsInfo(12, 9, 0.0625F)),
                         {boxes_of(type, 1, 9)});
    }
    for (const DataLayout layout : both_layouts) {
        const PriorBoxLayerInfo info({30, 45}, {0.1F, 0.1F, 0.2F, 0.2F}, 0.5F, true, layout == DataLayout::NHWC,
                                     {60, 70}, {2, 3});
        all.add_modelled("detection priors" + name_of(layout), binary<NEPriorBoxLayer>(info),
                         {image_of(f32, layout, 2, 10, 7), image_of(f32, layout, 1, 120, 9)},
                         {matrix_of(f32, 4 * 12 * 70, 2)})
            .within("Rounding in detection", {1e-6, 1e-6});
    }
}

void add_regions(Catalogue& all) {
    const std::vector<double> corners{0, 3, 2, 29, 25, 1, 8.5, 4.25, 14, 27, 1, 0, 0, 7.5, 6, 0, 11, 12, 11.25, 26};
    std::vector<double> codes = corners;
    for (std::size_t k = 0; k < codes.size(); ++k) {
        codes[k] *= k % 5 == 0 ? 1 : 8;
    }
    for (const DataLayout layout : both_layouts) {
        for (const unsigned samples : {0U, 2U}) {
            const std::string title = "detection RoI align, samples " + std::to_string(samples) + name_of(layout);
            const Configure align = binary<NEROIAlignLayer>(ROIPoolingLayerInfo(4, 3, 0.5F, samples));
            all.add_modelled(title, align,
                             {image_of(f32, layout, 16, 17, 15, 2), matrix_of(f32, 5, 4).repeating(corners)},
                             {image_of(f32, layout, 16, 4, 3, 4)})
                .within("Rounding in detection", {3e-5});
            all.add_modelled(title, align,
                             {image_of(qa8, layout, 16, 17, 15, 2), matrix_of(eighths(), 5, 4).repeating(codes)},
                             {image_of(qa8, layout, 16, 4, 3, 4)})
                .within("Quantised results near ties", one_code(0.05));
        }
    }
    const DataLayout planes = DataLayout::NCHW;
    all.add_modelled("detection RoI pooling", binary<NEROIPoolingLayer>(ROIPoolingLayerInfo(4, 2, 0.5F)),
                     {image_of(f32, planes, 16, 17, 15, 2), matrix_of(u16, 5, 4).repeating(corners)},
                     {image_of(f32, planes, 16, 4, 2, 4)});

    const auto sampled = [&](const char* title, const std::vector<double>& region) -> Case& {
        return all.add(title, binary<NEROIAlignLayer>(ROIPoolingLayerInfo(1, 1, 1, 1)),
                       {matrix_of(f32, 2, 3).repeating({1, 2, 100, 200, 0, 0}), list_of(f32, region)},
                       {matrix_of(f32, 1)});
    };
    sampled("RoI align past the last column", {0, 1, 0, 2, 1}).differs("RoI align at the edges", {101});
    sampled("RoI align before the first column", {0, -2, 0, 2, 1}).differs("RoI align at the edges", {50.5});
}

} // namespace

void add_detection(Catalogue& all) {
    add_lists(all);
    add_post_processing(all);
    add_boxes(all);
    add_regions(all);
}

} // namespace differential
