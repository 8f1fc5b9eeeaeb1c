#pragma once

#include <weft/engine/graph/stage.hpp>
#include <weft/engine/warp/plane.hpp>

// The warp engine: samples an image of any rank wherever a matrix or two maps say.
namespace weft::detail {

/// A warp's arguments, without a type or an instruction set.
struct WarpPlan {
    const WarpLocator* locator = nullptr;
    /// For one channel, two, and so on.
    std::span<const WarpSamplers> samplers;
    /// From the output to the input. A remap has none.
    Matrix3x3 matrix{};
    Interpolation interpolation = Interpolation::linear;
    WarpBorder border;
    /// The image is on axes `x` and x + 1, after any channels. The maps are on `map_x` and the axes after it.
    std::size_t x = 0;
    std::size_t map_x = 0;
    /// The part of the input that is the image.
    ImageRegion region;
    /// ACL's nearest pixel is the floor.
    bool rounds_down = false;
};

inline Fault check_border(const WarpBorder& border, Index channels, Index element_size) {
    if (const Fault fault = check_border_mode(border.mode)) {
        return fault;
    }
    if (border.count != 1 && (border.count != channels || channels < 1 || channels > std::ssize(border.constants))) {
        return {"the border has {} constants; wanted 1, or one for each of {} channels", {border.count, channels}};
    }
    const DataType integer = element_size == 1 ? DataType::U8 : DataType::U16;
    const DataType type = element_size <= 2 ? integer : DataType::F32;
    for (const double value : border.constants) {
        if (const Fault fault = check_border_constant(value, type)) {
            return fault;
        }
    }
    return {};
}

/// For an image of these extents, whose elements are u8, u16 or float.
template <std::size_t Rank>
Fault check_warp(const WarpPlan& plan, const Shape<Rank>& extents, Index element_size, ImageSize output) {
    const Index channels = plan.x == 1 ? extents[0] : 1;
    if (channels < 1 || channels > std::ssize(plan.samplers)) {
        return {"the image has {} channels; wanted 1 to 4", {channels}};
    }
    if (plan.interpolation != Interpolation::nearest && plan.interpolation != Interpolation::linear) {
        return {"the interpolation is {}; wanted nearest or linear", {static_cast<Index>(plan.interpolation)}};
    }
    for (const Fault& fault : {check_sampled(plan.region.size()), check_size(output)}) {
        if (fault) {
            return fault;
        }
    }
    return check_border(plan.border, channels > 1 ? channels : extents[plan.x + 2], element_size);
}

/// Whether a map has the output's size, and on each axis of the batch the output's extent or 1.
template <std::size_t Rank>
bool is_map_for(const WarpPlan& plan, const Shape<Rank>& map, const Shape<Rank>& output) {
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        const std::size_t own = axis + plan.x - plan.map_x;
        const Index wanted = axis >= plan.map_x && own < Rank ? output[own] : 1;
        if (map[axis] != wanted && (map[axis] != 1 || axis == plan.map_x || axis == plan.map_x + 1)) {
            return false;
        }
    }
    return true;
}

/// Its inputs are the image, and any maps of x and y.
template <std::size_t Rank>
class WarpStage final : public Stage<Rank> {
public:
    explicit WarpStage(const WarpPlan& plan)
        : Stage<Rank>({.wanted_rows = 16,
                       .whole_input = 0,
                       .effort = 8,
                       .whole_axes = plan.x,
                       .row_axes = plan.x + 1,
                       .input_row_axes = plan.x + 1}),
          plan_(plan) {}

    void run(const StageRun<Rank>& run) const override {
        auto plane = filled<Rank>(1);
        std::fill_n(plane.begin(), plan_.x + 2, too_large);
        for_each_part(run.box, plane, [&](const Box<Rank>& part) { run_plane(run, part); });
    }

    Box<Rank> needs(std::size_t k, Box<Rank> box, typename Stage<Rank>::Inputs inputs) const override {
        const Array<Rank>& input = inputs[k]->array;
        if (k == 0) {
            return box.with(plan_.x, 0, input.extents[plan_.x]).with(plan_.x + 1, 0, input.extents[plan_.x + 1]);
        }
        Box<Rank> read = input.box();
        for (std::size_t axis = plan_.x; axis < Rank; ++axis) {
            const std::size_t own = axis - plan_.x + plan_.map_x;
            read = input.extents[own] > 1 ? read.with(own, box.start[axis], box.end[axis]) : read;
        }
        return read;
    }

private:
    /// A tile's pixels come from a patch of the image that stays in the first-level cache, at any angle.
    static constexpr Index tile_height = 64;

    void run_plane(const StageRun<Rank>& run, const Box<Rank>& plane) const {
        const std::size_t x = plan_.x;
        const WarpImage image = image_at(run.inputs[0], plane.start);
        const auto channels = static_cast<std::size_t>(image.pixel_size / run.inputs[0].element_size);
        PlaneWarp warp(*plan_.locator, plan_.samplers[channels - 1][image.taps == 2 ? 1 : 0], plan_.matrix, image);
        const Array<Rank>& output = run.outputs[0];
        Shape<Rank> at = plane.start;
        for (; at[x + 1] < plane.end[x + 1]; at[x + 1] += tile_height) {
            for (at[x] = plane.start[x]; at[x] < plane.end[x];) {
                const Index left = std::min<Index>(plane.end[x] - at[x], longest_warp_run);
                const Index width = left < Index{warp_group} ? left : left - left % Index{warp_group};
                std::array<WarpRows, 2> maps;
                for (std::size_t k = 1; k < run.inputs.size(); ++k) {
                    maps[k - 1] = map_at(run.inputs[k], at);
                }
                warp.run({at[x], at[x + 1], width, std::min(tile_height, plane.end[x + 1] - at[x + 1])},
                         {output.at(at), output.strides[x], output.strides[x + 1]}, maps);
                at[x] += width;
            }
        }
    }

    WarpRows map_at(const Array<Rank>& map, const Shape<Rank>& at) const {
        Shape<Rank> place{};
        for (std::size_t axis = plan_.x; axis < Rank; ++axis) {
            const std::size_t own = axis - plan_.x + plan_.map_x;
            place[own] = map.extents[own] > 1 ? at[axis] : 0;
        }
        return {map.at(place), map.strides[plan_.map_x],
                map.extents[plan_.map_x + 1] > 1 ? map.strides[plan_.map_x + 1] : 0};
    }

    WarpImage image_at(const Array<Rank>& input, Shape<Rank> at) const {
        const auto& [locator, samplers, matrix, interpolation, border, x, map_x, region, rounds_down] = plan_;
        const Index channels = x == 1 ? input.extents[0] : 1;
        at[x] = region.x;
        at[x + 1] = region.y;
        WarpImage image;
        image.first = input.at(at);
        image.pitch = region.height > 1 ? input.strides[x + 1] : 0;
        image.pixel_size = channels * input.element_size;
        image.region = region;
        image.taps = interpolation == Interpolation::linear ? 2 : 1;
        image.half = image.taps == 1 && !rounds_down ? 0.5 : 0;
        image.mode = border.mode == BorderMode::UNDEFINED ? BorderMode::CONSTANT : border.mode;
        const Index rows_in_reach = (INT32_MAX - most_direct * image.pixel_size) / (magnitude_of(image.pitch) + 1);
        image.direct = {std::clamp<Index>(region.width - (image.taps - 1) - (channels == 3 ? 1 : 0), 0, most_direct),
                        std::min({region.height - (image.taps - 1), rows_in_reach, most_direct})};
        const auto size = static_cast<std::size_t>(input.element_size);
        for (Index channel = 0; channel < channels; ++channel) {
            const Index own = channels > 1 ? channel : at[x + 2];
            const double value = border.constants[static_cast<std::size_t>(border.count == 1 ? 0 : own)];
            const auto bits = size == sizeof(float) ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                                                    : static_cast<std::uint32_t>(value);
            std::memcpy(image.constant.data() + channel * input.element_size, &bits, size);
        }
        for (auto done = static_cast<std::size_t>(image.pixel_size);
             done < warp_group * size * static_cast<std::size_t>(channels); done *= 2) {
            std::memcpy(&image.constant[done], image.constant.data(), done);
        }
        return image;
    }

    WarpPlan plan_;
};

} // namespace weft::detail
