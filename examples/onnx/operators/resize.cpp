#include "operators.hpp"

namespace runner {
namespace {

using weft::Alignment;
using weft::Interpolation;
using weft::NearestPixel;

/// One axis of a Resize, with its coordinates as weft has them.
struct Side {
    Index inputs;
    Index outputs = inputs;
    /// The outputs before they are rounded down.
    double scaled = static_cast<double>(outputs);
    /// The region.
    double start = 0;
    double end = static_cast<double>(inputs);
    /// The outputs whose positions lie outside the input.
    Index before = 0;
    Index after = 0;
};

/// Covers the positions from `first` on that are `step` apart, where they lie between the first pixel and the last.
void cover_positions(Side& side, double first, double step) {
    const auto last = static_cast<double>(side.inputs - 1);
    const auto position = [&](Index output) { return first + step * static_cast<double>(output); };
    while (side.before < side.outputs && position(side.before) < 0) {
        ++side.before;
    }
    while (side.before + side.after < side.outputs && position(side.outputs - 1 - side.after) > last * (1 + 1e-12)) {
        ++side.after;
    }
    side.outputs -= side.before + side.after;
    side.start = std::min(position(side.before), last);
    side.end = std::min(position(side.before + side.outputs - 1), last) + 1;
}

void place(Side& side, const std::string& mode, double crop_start, double crop_end) {
    const auto inputs = static_cast<double>(side.inputs);
    if (mode == "align_corners" || mode == "tf_crop_and_resize") {
        const bool is_alone = side.outputs == 1;
        const double first = is_alone && mode != "align_corners" ? (crop_start + crop_end) / 2 : crop_start;
        cover_positions(side, first * (inputs - 1),
                        is_alone ? 0 : (crop_end - crop_start) * (inputs - 1) / (side.scaled - 1));
    } else if (mode == "pytorch_half_pixel" && side.outputs == 1) {
        side.end = 1;
    } else {
        side.end = std::min(inputs * static_cast<double>(side.outputs) / side.scaled, inputs);
    }
}

std::vector<Side> sides_of(Program& p, Node& node, const std::string& mode) {
    const Value x = node.input(0);
    const auto floats = [&](Index k) { return node.optional(k) ? p.read<float>(node.input(k)) : std::vector<float>(); };
    const onnx::AttributeProto* const stated = node.attribute("scales");
    const std::vector<float> scales = stated == nullptr ? floats(node.opset < 11 ? 1 : 2)
                                                        : std::vector(stated->floats().begin(), stated->floats().end());
    const Dims sizes = node.integers("sizes", {}, 3);
    const Dims axes = node.integers("axes", counting(x.rank()));
    const std::vector<float> crop = floats(1);
    std::vector<Side> sides;
    std::ranges::transform(x.shape, std::back_inserter(sides), [](Index size) { return Side{size}; });
    for (Index k = 0; k < std::ssize(axes); ++k) {
        Side& side = at(sides, at(axes, k));
        if (side.inputs == 0 && (sizes.empty() || at(sizes, k) == 0)) {
            continue;
        }
        side.scaled =
            sizes.empty() ? at(scales, k) * static_cast<float>(side.inputs) : static_cast<double>(at(sizes, k));
        if (std::isnan(side.scaled) || side.scaled < 1 || side.scaled > 0x1p30) {
            fail("a side becomes ", side.scaled, "; wanted 1 to 2^30");
        }
        side.outputs = static_cast<Index>(side.scaled);
        const bool crops = mode == "tf_crop_and_resize";
        place(side, mode, crops ? at(crop, k) : 0, crops ? at(crop, k + std::ssize(axes)) : 1);
    }
    return sides;
}

weft::SamplingOptions sampling_of(Node& node, const std::string& mode) {
    using enum NearestPixel;
    weft::SamplingOptions options{node.choice<Alignment>("coordinate_transformation_mode", mode,
                                                         {{"half_pixel", Alignment::centres},
                                                          {"pytorch_half_pixel", Alignment::centres},
                                                          {"tf_half_pixel_for_nn", Alignment::centres},
                                                          {"asymmetric", Alignment::top_left},
                                                          {"align_corners", Alignment::corners},
                                                          {"tf_crop_and_resize", Alignment::corners}})};
    // That mode's positions lie half a pixel further on.
    using Choices = std::map<std::string, NearestPixel>;
    const Choices choices =
        mode == "tf_half_pixel_for_nn"
            ? Choices{{"floor", half_up}, {"round_prefer_floor", up}}
            : Choices{{"floor", down}, {"ceil", up}, {"round_prefer_floor", half_down}, {"round_prefer_ceil", half_up}};
    options.nearest = node.choice("nearest_mode", node.opset < 11 ? "floor" : "round_prefer_floor", choices);
    options.cubic_coefficient = node.real("cubic_coeff_a", -0.75F);
    options.excludes_outside = node.integer("exclude_outside", 0) != 0;
    return options;
}

/// Resizes two neighbouring axes at a time, with those after them as channels.
Values resize(Program& p, Node& node) {
    const std::string mode = node.text("coordinate_transformation_mode", node.opset < 11 ? "asymmetric" : "half_pixel");
    const auto how = node.choice<Interpolation>(
        "mode", "nearest",
        {{"nearest", Interpolation::nearest}, {"linear", Interpolation::linear}, {"cubic", Interpolation::cubic}});
    if (node.integer("antialias", 0) != 0 || node.text("keep_aspect_ratio_policy", "stretch") != "stretch" ||
        (mode == "tf_half_pixel_for_nn" && how != Interpolation::nearest)) {
        fail("antialias, keep_aspect_ratio_policy, and tf_half_pixel_for_nn with a filter are not supported");
    }
    weft::SamplingOptions options = sampling_of(node, mode);
    const std::vector<Side> sides = sides_of(p, node, mode);
    const auto changes = [](const Side& side) {
        return side.outputs != side.inputs || side.start != 0 || side.end != static_cast<double>(side.inputs);
    };
    Value x = node.input(0);
    for (Index axis = x.rank() - 1; axis >= 0; axis -= 2) {
        const Side across = at(sides, axis);
        const Side down = axis > 0 ? at(sides, axis - 1) : Side{1};
        if (!changes(across) && !changes(down)) {
            continue;
        }
        options.region = {across.start, down.start, across.end, down.end};
        Dims sizes = x.shape;
        at(sizes, std::max<Index>(axis - 1, 0)) = down.outputs;
        at(sizes, axis) = across.outputs;
        const Index channels = product_of(std::span(x.shape).subspan(static_cast<std::size_t>(axis + 1)));
        const Index batch = x.count() / std::max<Index>(channels * across.inputs * down.inputs, 1);
        const bool is_image = x.rank() == 4 && axis == 3;
        const Value image =
            (is_image ? x : p.reshaped(x, {batch, down.inputs, across.inputs, channels}).as_planes()).as_pixels();
        const Value result = p.call<weft::ResizeKernel>(
            image, Out{x.type, Dims{image.size(0), down.outputs, across.outputs, image.size(3)}}, how, options);
        x = is_image ? result.as_planes() : p.reshaped(result, sizes);
    }
    Dims before(sides.size());
    Dims after = before;
    std::ranges::transform(sides, before.begin(), &Side::before);
    std::ranges::transform(sides, after.begin(), &Side::after);
    const Value outside = number_like(p, x, node.real("extrapolation_value", 0));
    return {mode == "tf_crop_and_resize" ? padded(p, x, before, after, outside) : x};
}

} // namespace

Operators resize_operators() { return {{"Resize", resize}, {"Upsample", resize}}; }

} // namespace runner
