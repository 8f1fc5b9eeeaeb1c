#include "operators.hpp"

namespace runner {
namespace {

using enum DataType;

Values top_k(Program& p, Node& node) {
    const Value x = node.input(0);
    const Index k = node.optional(1) ? p.read<Index>(node.input(1)).at(0) : node.integer("k", 0);
    node.ignore({"sorted"});
    return p.call_all<weft::TopKKernel>(x, dense_out, Out{S64}, k, x.weft_axis(node.integer("axis", -1)),
                                        node.integer("largest", 1) == 0 ? weft::TopOrder::smallest
                                                                        : weft::TopOrder::largest);
}

/// The coordinates, {axes, count}.
Value non_zeros(Program& p, const Value& x) {
    const Value narrow = weft::data_size_from_type(x.type) == 8 ? is_not_zero(p, x) : x;
    const Value numbers = narrow.type == boolean ? p.cast(narrow, U8) : narrow;
    p.depends_on_data = p.depends_on_data || !x.is_constant;
    std::size_t found = 0;
    const Value list = p.call<weft::NonZeroKernel>(numbers, Out{S64, Dims{x.count(), x.rank()}}, &found);
    return p.reversed(list.sliced(0, 0, static_cast<Index>(found)).permuted({1, 0}), 0);
}

Values compress(Program& p, Node& node) {
    const Value x =
        node.attribute("axis") == nullptr ? p.reshaped(node.input(0), {node.input(0).count()}) : node.input(0);
    const Value places = non_zeros(p, node.input(1));
    return {p.call<weft::GatherKernel>(x, p.reshaped(places, {places.size(1)}), dense_out,
                                       static_cast<int>(x.weft_axis(node.integer("axis", 0))))};
}

Values non_max_suppression(Program& p, Node& node) {
    const Value scores = node.input(1);
    weft::SuppressionOptions options{node.real("iou_threshold", 0, 3)};
    options.score_threshold = node.optional(4) ? std::optional(node.real("score_threshold", 0, 4)) : std::nullopt;
    options.most_per_class =
        std::clamp<Index>(node.integers("max_output_boxes_per_class", {0}, 2).at(0), 0, scores.size(2));
    options.format =
        node.integer("center_point_box", 0) == 0 ? weft::BoxFormat::any_corners : weft::BoxFormat::centre_and_size;
    options.order = weft::DetectionOrder::by_class;
    std::vector<weft::Detection> kept(
        static_cast<std::size_t>(scores.size(0) * scores.size(1) * options.most_per_class));
    std::size_t found = 0;
    p.depends_on_data = p.depends_on_data || !scores.is_constant || !node.input(0).is_constant;
    p.call_all<weft::NonMaxSuppressionKernel>(node.input(0), scores, std::span(kept), &found, options);
    Dims rows;
    for (const weft::Detection& one : std::span(kept).first(found)) {
        rows.insert(rows.end(), {one.image, one.label, one.index});
    }
    return {Value::constant(rows, {std::ssize(rows) / 3, 3})};
}

Values roi_align(Program& p, Node& node) {
    const weft::RoiAlignOptions options{{node.integer("output_width", 1), node.integer("output_height", 1)},
                                        node.real("spatial_scale", 1),
                                        node.integer("sampling_ratio", 0),
                                        node.choice<bool>("coordinate_transformation_mode",
                                                          node.opset < 16 ? "output_half_pixel" : "half_pixel",
                                                          {{"half_pixel", true}, {"output_half_pixel", false}}),
                                        node.choice<bool>("mode", "avg", {{"avg", false}, {"max", true}})};
    const Value images = p.reshaped(p.cast(node.input(2), F32), {node.input(2).count(), 1});
    const Value regions = p.call<weft::ConcatenateKernel>(Values{images, p.cast(node.input(1), F32)}, dense_out, 0);
    return {p.call<weft::RoiAlignKernel>(node.input(0).as_pixels(), regions, dense_out, options).as_planes()};
}

Values max_roi_pool(Program& p, Node& node) {
    const Dims bins = node.integers("pooled_shape");
    const weft::RoiPoolOptions options{{at(bins, 1), at(bins, 0)}, node.real("spatial_scale", 1)};
    return {p.call<weft::RoiPoolKernel>(node.input(0).as_pixels(), node.input(1), dense_out, options).as_planes()};
}

} // namespace

Operators detection_operators() {
    return {
        {"Compress", compress},
        {"MaxRoiPool", max_roi_pool},
        {"NonMaxSuppression", non_max_suppression},
        {"NonZero", [](Program& p, Node& node) -> Values { return {non_zeros(p, node.input(0))}; }},
        {"RoiAlign", roi_align},
        {"TopK", in_32_bits(top_k)},
    };
}

} // namespace runner
