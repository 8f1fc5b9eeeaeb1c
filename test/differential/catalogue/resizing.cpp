// Functions that resize: scale, crops, pyramids and upsampling.

#include "../catalogue.hpp"

namespace differential {
namespace {

using Policy = InterpolationPolicy;
constexpr DataLayout nhwc = DataLayout::NHWC;

Configure scale(Policy policy, BorderMode mode, SamplingPolicy sampling = SamplingPolicy::CENTER,
                bool aligns_corners = false, const PixelValue& constant = PixelValue()) {
    return unary<NEScale>(ScaleKernelInfo(policy, mode, constant, sampling, true, aligns_corners));
}

void add_scale(Catalogue& all, const std::string& title, const Operand& from, const Operand& to) {
    const bool is_real = from.type == DataType::F32;
    const auto add_both = [&](const std::string& name, SamplingPolicy sampling, bool aligns, BorderMode mode) {
        const PixelValue constant(3, from.type, from.quantization);
        if (mode == BorderMode::REPLICATE) {
            all.add("scale nearest" + name + title, scale(Policy::NEAREST_NEIGHBOR, mode, sampling, aligns), {from},
                    {to});
        }
        all.add("scale bilinear" + name + title, scale(Policy::BILINEAR, mode, sampling, aligns, constant), {from},
                {to})
            .within("Bilinear scaling", {is_real ? 1e-4 : 1});
    };
    add_both(" centre ", SamplingPolicy::CENTER, false, BorderMode::REPLICATE);
    add_both(" centre constant ", SamplingPolicy::CENTER, false, BorderMode::CONSTANT);
    add_both(" top left ", SamplingPolicy::TOP_LEFT, false, BorderMode::REPLICATE);
    add_both(" aligned ", SamplingPolicy::TOP_LEFT, true, BorderMode::REPLICATE);
}

void add_scales(Catalogue& all) {
    // ACL's positions are floats, so a wide range of S16 would be several levels off.
    for (const Operand& type : {u8, s16.between(-999, 999), f32, qa8, qa8s}) {
        add_scale(all, "down", type.shaped({79U, 23U, 2U}), type.shaped({32U, 16U, 2U}));
        add_scale(all, "up", type.shaped({19U, 5U}), type.shaped({64U, 16U}));
        add_scale(all, "NHWC", type.shaped({3U, 19U, 23U}).laid_out(nhwc), type.shaped({3U, 32U, 16U}).laid_out(nhwc));
    }
    const Configure bilinear = scale(Policy::BILINEAR, BorderMode::REPLICATE);
    const Configure nearest = scale(Policy::NEAREST_NEIGHBOR, BorderMode::REPLICATE);
    const Operand other = rescaled(qa8, 1.37F, 9).shaped({64U, 16U});
    all.add("scale bilinear requantising", bilinear, {qa8.shaped({19U, 5U})}, {other}).within("Bilinear scaling", {1});
    all.add("scale nearest copies codes", nearest, {qa8.shaped({19U, 5U})}, {other});
    all.add("scale area up", scale(Policy::AREA, BorderMode::REPLICATE), {u8.shaped({19U, 5U})},
            {u8.shaped({64U, 16U})});
    all.add("scale area down", scale(Policy::AREA, BorderMode::REPLICATE),
            {list_of(u8, {0, 0, 0, 0, 200, 200, 200, 200})}, {u8.shaped({4U})})
        .differs("Area scaling", {0, 0, 200, 200});
    all.add("scale a flat image", bilinear, {u8.shaped({19U, 13U}).repeating({255})}, {u8.shaped({41U, 29U})})
        .differs("Bilinear scaling", {255});
    std::vector<double> halves(41, 1);
    std::fill_n(halves.begin(), 20, 0);
    all.add("scale nearest at a tie", nearest, {list_of(u8, {0, 1})}, {u8.shaped({41U})})
        .differs("Nearest scaling at ties", halves);
    all.add("scale centres and corners", scale(Policy::BILINEAR, BorderMode::REPLICATE, SamplingPolicy::CENTER, true),
            {u8.shaped({19U, 5U})}, {u8.shaped({64U, 16U})})
        .refused("Aligned corners with CENTER");
    for (const Operand& type : {u8, s16.between(-999, 999), f32, qa8}) {
        all.add_modelled("scale nearest", nearest, {type.shaped({200U, 12U})}, {type.shaped({128U, 8U})});
        all.add_modelled("scale bilinear", bilinear, {type.shaped({200U, 12U})}, {type.shaped({128U, 8U})})
            .within("Bilinear scaling", {type.type == DataType::F32 ? 1e-4 : 1});
    }
    const Operand maps = f32.laid_out(nhwc);
    all.add_modelled("scale nearest NHWC", nearest, {maps.shaped({32U, 8U, 4U})}, {maps.shaped({32U, 16U, 8U})});
    all.add_modelled("scale bilinear NHWC", bilinear, {maps.shaped({32U, 8U, 4U})}, {maps.shaped({32U, 16U, 8U})})
        .within("Bilinear scaling", {1e-4});
}

Configure crop_and_resize(Coordinates2D size, Policy policy) {
    return [=](const Tensors& t) { return configured<NECropResize>(t[0], t[1], t[2], t[3], size, policy, 7.0F); };
}

void add_crops(Catalogue& all) {
    const Operand boxes = f32.shaped({4U, 3U}).repeating({0, 0, 1, 1, 0.9, 0.8, 0.1, 0.15, -0.2, 0.3, 0.7, 1.3});
    const Operand images = list_of(s32, {1, 0, 1});
    const Operand crops = f32.shaped({3U, 8U, 4U, 3U}).laid_out(nhwc);
    for (const Operand& type : {u16, s16, s32.between(-999, 999), f32}) {
        const Operand image = type.shaped({3U, 21U, 13U, 2U}).laid_out(nhwc);
        all.add("crop and resize nearest", crop_and_resize({8, 4}, Policy::NEAREST_NEIGHBOR), {image, boxes, images},
                {crops})
            .modelled(type.type == DataType::F32);
        all.add("crop and resize bilinear", crop_and_resize({8, 4}, Policy::BILINEAR), {image, boxes, images}, {crops})
            .within("Bilinear scaling", {type.type == DataType::F32 ? 1e-4 : 0.02})
            .modelled(type.type == DataType::F32);
    }
    all.add("crop and enlarge", crop_and_resize({8, 1}, Policy::BILINEAR),
            {f32.shaped({1U, 4U, 1U}).laid_out(nhwc).repeating({100}), list_of(f32, {0, 0, 1, 1}), list_of(s32, {0})},
            {f32.shaped({1U, 8U, 1U}).laid_out(nhwc)})
        .differs("Enlarged crops", {100});
}

/// A pyramid whose levels are a case's tensors.
class Levels : public IPyramid {
public:
    Levels(const Tensors& levels, float scale, Format format)
        : levels_(levels), info_(levels.size(), scale, levels[0]->info()->tensor_shape(), format) {
        for (ITensor* const level : levels) {
            level->info()->set_format(format);
        }
    }

    const PyramidInfo* info() const override { return &info_; }
    ITensor* get_pyramid_level(std::size_t index) const override { return levels_[index]; }

private:
    Tensors levels_;
    PyramidInfo info_;
};

template <class Function>
struct WithLevels : Function {
    WithLevels(const Tensors& tensors, float scale, Format format) : levels(tensors, scale, format) {}
    Levels levels;
};

/// configure(function, tensors) may use the function's `levels`, which are `count` tensors from number `first` on.
template <class Function, class Setup>
Configure on_levels(std::ptrdiff_t first, std::ptrdiff_t count, float scale, Format format, Setup configure) {
    return [=](const Tensors& t) -> std::unique_ptr<IFunction> {
        auto function = std::make_unique<WithLevels<Function>>(Tensors(t.begin() + first, t.begin() + first + count),
                                                               scale, format);
        configure(*function, t);
        return function;
    };
}

void add_pyramids(Catalogue& all) {
    const auto halves = [](const Operand& type) {
        return std::vector{type.shaped({78U, 21U}), type.shaped({39U, 11U}), type.shaped({20U, 6U})};
    };
    const Operand image = halves(u8)[0];
    std::vector details = halves(s16.between(-300, 300));
    details.push_back(details.back());
    for (const BorderMode mode : {BorderMode::CONSTANT, BorderMode::REPLICATE}) {
        const std::string border = mode == BorderMode::CONSTANT ? " constant" : " replicate";
        const bool is_modelled = mode == BorderMode::REPLICATE;
        const auto gaussian = [mode](auto& function, const Tensors& t) {
            function.configure(t[0], &function.levels, mode, 90);
        };
        all.add("pyramid half" + border,
                on_levels<NEGaussianPyramidHalf>(1, 3, SCALE_PYRAMID_HALF, Format::U8, gaussian), {image}, halves(u8))
            .modelled(is_modelled);
        all.add("pyramid ORB" + border, on_levels<NEGaussianPyramidOrb>(1, 3, SCALE_PYRAMID_ORB, Format::U8, gaussian),
                {u8.shaped({79U, 23U})}, {u8.shaped({79U, 23U}), u8.shaped({67U, 20U}), u8.shaped({56U, 17U})})
            .modelled(is_modelled);
        all.add("Laplacian pyramid" + border,
                on_levels<NELaplacianPyramid>(1, 3, SCALE_PYRAMID_HALF, Format::S16,
                                              [mode](auto& function, const Tensors& t) {
                                                  function.configure(t[0], &function.levels, t[4], mode, 90);
                                              }),
                {image}, details)
            .modelled(is_modelled);
        all.add("Laplacian reconstruction" + border,
                on_levels<NELaplacianReconstruct>(0, 3, SCALE_PYRAMID_HALF, Format::S16,
                                                  [mode](auto& function, const Tensors& t) {
                                                      function.configure(&function.levels, t[3], t[4], mode, 90);
                                                  }),
                details, {image})
            .modelled(is_modelled);
    }
}

void add_upsampling(Catalogue& all) {
    const Configure upsample = unary<CPPUpsample>(PadStrideInfo(2, 3, 1, 2));
    for (const Operand& type : {u8, qa8, qa8s, s16, f32}) {
        all.add("upsample", upsample, {type.shaped({39U, 4U, 2U})}, {type.shaped({79U, 14U, 2U})})
            .modelled(type.type != DataType::S16);
        all.add("upsample NHWC", upsample, {type.shaped({5U, 9U, 4U}).laid_out(nhwc)},
                {type.shaped({5U, 19U, 14U}).laid_out(nhwc)});
    }
    all.add("upsample", unary<CPPUpsample>(PadStrideInfo(2, 1, 0, 0)), {list_of(qa16, {1, 2})}, {qa16.shaped({3U})})
        .differs("Upsampling QASYMM16", {1, 30011, 2});
}

} // namespace

void add_resizing(Catalogue& all) {
    add_scales(all);
    add_crops(all);
    add_pyramids(all);
    add_upsampling(all);
}

} // namespace differential
