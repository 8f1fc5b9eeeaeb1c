// Functions of a pixel's neighbourhood.

#include "../catalogue.hpp"

#include <array>

namespace differential {
namespace {

const TensorShape filtered_image(79U, 11U);
const TensorShape modelled_image(320U, 32U);
constexpr std::uint8_t border_value = 77;

using ForMode = std::function<Configure(BorderMode)>;

/// Leaves only the valid region, since ACL writes junk outside it.
struct WithinValidRegion : IFunction {
    WithinValidRegion(std::unique_ptr<IFunction> filter, Tensors results)
        : function(std::move(filter)), outputs(std::move(results)) {}

    void run() override {
        function->run();
        for (ITensor* output : outputs) {
            const ValidRegion valid = output->info()->valid_region();
            const auto width = static_cast<int>(output->info()->dimension(0));
            for (int k = 0; k < width * static_cast<int>(output->info()->dimension(1)); ++k) {
                const bool inside = k % width >= valid.start(0) && k % width < valid.end(0) &&
                                    k / width >= valid.start(1) && k / width < valid.end(1);
                std::fill_n(output->ptr_to_element(Coordinates(k % width, k / width)),
                            inside ? 0 : output->info()->element_size(), 0);
            }
        }
    }

    std::unique_ptr<IFunction> function;
    Tensors outputs;
};

void add_modes(Catalogue& all, const std::string& title, const ForMode& for_mode,
               const std::vector<Operand>& outputs = {u8}, bool is_modelled = true) {
    const Configure undefined = [=](const Tensors& t) {
        return std::make_unique<WithinValidRegion>(for_mode(BorderMode::UNDEFINED)(t), Tensors(t.begin() + 1, t.end()));
    };
    all.add(title + " undefined", undefined, {u8}, outputs).shaped(filtered_image);
    all.add(title + " constant", for_mode(BorderMode::CONSTANT), {u8}, outputs).shaped(filtered_image);
    all.add(title + " replicate", for_mode(BorderMode::REPLICATE), {u8}, outputs).shaped(filtered_image);
    if (is_modelled) {
        all.add_modelled("image " + title, for_mode(BorderMode::REPLICATE), {u8.shaped(modelled_image)},
                         std::vector<Operand>(outputs.size(), outputs[0].shaped(modelled_image)));
    }
}

template <class Function, class... Arguments>
ForMode filter(Arguments... arguments) {
    return [=](BorderMode mode) { return unary<Function>(arguments..., mode, border_value); };
}

template <class Function>
ForMode gradients() {
    return [](BorderMode mode) { return binary<Function>(mode, border_value); };
}

using Weights = std::array<std::int16_t, 81>;

constexpr Weights weights_from(int (*weight)(int)) {
    Weights weights{};
    for (std::size_t k = 0; k < weights.size(); ++k) {
        weights[k] = static_cast<std::int16_t>(weight(static_cast<int>(k)));
    }
    return weights;
}

constexpr Weights uneven = weights_from([](int k) { return k * k % 11 - 3; });
constexpr Weights ones = weights_from([](int /*k*/) { return 1; });
constexpr Weights nearly_flat = weights_from([](int k) { return k == 1 ? 3 : 2; });
constexpr Weights centre_of_41 = weights_from([](int k) { return k == 4 ? 41 : 0; });
constexpr std::array<std::uint8_t, 25> scattered{255, 0, 255, 0, 0, 255, 0, 255, 9, 0, 255, 0, 0, 0, 0, 0, 0, 0, 255};

void add_non_linear(Catalogue& all) {
    const std::array functions{"median", "min", "max"};
    const std::array patterns{"box", "cross", "disk", "other"};
    for (unsigned k = 0; k < 24; ++k) {
        const unsigned size = k % 2 == 0 ? 3 : 5;
        const ForMode for_mode = filter<NENonLinearFilter>(static_cast<NonLinearFilterFunction>(k % 3), size,
                                                           static_cast<MatrixPattern>(k / 6), scattered.data());
        add_modes(all, std::string(functions[k % 3]) + " of " + patterns[k / 6] + std::to_string(size), for_mode, {u8},
                  k == 3 || k == 11 || k == 13);
    }
}

void add_convolutions(Catalogue& all) {
    for (const Operand& output : {u8, s16}) {
        const bool is_modelled = output.type == DataType::U8;
        add_modes(all, "convolution3x3", filter<NEConvolution3x3>(uneven.data(), 16U), {output}, is_modelled);
        add_modes(all, "convolution5x5", filter<NEConvolution5x5>(uneven.data(), 1U), {output}, is_modelled);
        add_modes(all, "convolution7x7", filter<NEConvolution7x7>(uneven.data(), 64U), {output}, is_modelled);
        add_modes(all, "convolution9x9", filter<NEConvolution9x9>(uneven.data(), 128U), {output}, false);
        add_modes(all, "separable9x9", filter<NEConvolution9x9>(ones.data(), 64U), {output}, is_modelled);
        add_modes(all, "rectangle7x3", filter<NEConvolutionRectangle>(uneven.data(), 7U, 3U, 32U), {output}, false);
    }
    const auto add_flat = [&](const char* title, const ForMode& for_mode, double value) -> Case& {
        return all.add(title, for_mode(BorderMode::REPLICATE), {u8.repeating({value})}, {u8}).shaped(filtered_image);
    };
    add_flat("convolution by 41", filter<NEConvolution3x3>(centre_of_41.data(), 41U), 255)
        .differs("Scale of a convolution", {255});
    add_flat("nearly separable", filter<NEConvolution5x5>(nearly_flat.data(), 1U), 1)
        .differs("Nearly separable masks", {51});
    add_flat("rectangle with scale 0", filter<NEConvolutionRectangle>(ones.data(), 3U, 5U, 0U), 9)
        .differs("Scale 0 of a rectangle", {9});
}

/// The ring is in the padding, so the output is a copy of the input with its ring.
struct ShowingRing : NEFillBorder {
    void run() override {
        NEFillBorder::run();
        for (int y = 0; y < static_cast<int>(tensors[1]->info()->dimension(1)); ++y) {
            std::copy_n(tensors[0]->ptr_to_element(Coordinates(-2, y - 2)),
                        tensors[1]->info()->dimension(0) * tensors[1]->info()->element_size(),
                        tensors[1]->ptr_to_element(Coordinates(0, y)));
        }
    }

    Tensors tensors;
};

Configure fill_border(BorderMode mode) {
    return [=](const Tensors& t) {
        auto function = std::make_unique<ShowingRing>();
        t[0]->info()->extend_padding(PaddingSize(2));
        function->tensors = t;
        function->configure(t[0], 2, mode, PixelValue(7, t[0]->info()->data_type()));
        return function;
    };
}

} // namespace

void add_filters(Catalogue& all) {
    add_modes(all, "box3x3", filter<NEBox3x3>(), {u8}, false);
    add_modes(all, "gaussian3x3", filter<NEGaussian3x3>(), {u8}, false);
    add_modes(all, "gaussian5x5", filter<NEGaussian5x5>(), {u8}, false);
    add_modes(all, "dilate", filter<NEDilate>(), {u8}, false);
    add_modes(all, "median3x3", filter<NEMedian3x3>(), {u8}, false);
    add_modes(all, "erode", filter<NEErode>());
    add_modes(all, "sobel3x3", gradients<NESobel3x3>(), {s16, s16});
    add_modes(all, "sobel5x5", gradients<NESobel5x5>(), {s16, s16});
    add_modes(all, "sobel7x7", gradients<NESobel7x7>(), {s32, s32});
    add_modes(all, "scharr3x3", gradients<NEScharr3x3>(), {s16, s16});
    add_modes(all, "derivative", gradients<NEDerivative>(), {s16, s16});
    add_non_linear(all);
    add_convolutions(all);
    for (const Operand& type : {u8, f32}) {
        all.add_modelled("image non-maxima", unary<NENonMaximaSuppression3x3>(BorderMode::CONSTANT),
                         {type.shaped(modelled_image)}, {type.shaped(modelled_image)});
        all.add("fill border constant", fill_border(BorderMode::CONSTANT), {type.shaped(filtered_image)},
                {type.shaped(TensorShape(83U, 15U))});
        all.add("fill border replicate", fill_border(BorderMode::REPLICATE), {type.shaped(filtered_image)},
                {type.shaped(TensorShape(83U, 15U))});
    }
    all.add("non-maxima replicate", unary<NENonMaximaSuppression3x3>(BorderMode::REPLICATE), {u8.repeating({5})}, {u8})
        .shaped(filtered_image)
        .differs("Non-maxima with a replicated border", {0});
}

} // namespace differential
