// Convolutions and their reshapings, in the property test.
#include "weighted_trials.hpp"

namespace test::layers {
namespace {

using namespace weft;
using enum DataType;

enum class Shape { any, winograd, pointwise, depthwise, transposed };

/// A convolution that has results, and not too many products.
struct Geometry {
    Geometry(Random& random, Shape shape) : is_transposed(shape == Shape::transposed) {
        do {
            draw_windows(random, shape);
            draw_channels(random, shape);
        } while (std::min(result[1], result[2]) < 1 || depth() * result[0] * result[1] * result[2] * result[3] >
                                                           most_products * (shape == Shape::winograd ? 3 : 1));
    }

    Index depth() const { return filters[0] * filters[1] * filters[2]; }

    ConvolutionInfo info() const {
        const auto narrow = [](Index value) { return static_cast<unsigned>(value); };
        const BorderSize& padding = options.padding;
        return {{narrow(options.stride.width), narrow(options.stride.height), padding.left, padding.right, padding.top,
                 padding.bottom, options.rounds_up ? DimensionRoundingType::CEIL : DimensionRoundingType::FLOOR},
                {narrow(options.dilation.width), narrow(options.dilation.height)},
                narrow(options.groups),
                {},
                {narrow(options.output_padding.width), narrow(options.output_padding.height)}};
    }

    bool is_transposed;
    ConvolutionOptions options;
    Place image{};
    Place filters{};
    Place result{};

private:
    void draw_windows(Random& random, Shape shape) {
        const auto step = [&] { return shape == Shape::winograd ? 1 : random.pick<Index>({1, 1, 1, 2, 2, 3}); };
        const auto side = [&] {
            return std::array<Index, 3>{
                random.pick<Index>({1, 2, 3, 3, 5, random.between(1, 18)}), 3,
                1}[shape == Shape::winograd || shape == Shape::pointwise ? static_cast<std::size_t>(shape) : 0];
        };
        const auto margin = [&] {
            return static_cast<unsigned>(
                shape == Shape::pointwise && !random.one_in(8) ? 0 : random.pick<Index>({0, 1, 1, 2, 4}));
        };
        options = {{step(), step()},
                   {margin(), margin(), margin(), margin()},
                   random.one_in(3) ? ImageSize{step(), step()} : ImageSize{1, 1},
                   1,
                   !is_transposed && random.one_in(4)};
        options.output_padding =
            is_transposed ? ImageSize{random.between(0, 1), random.between(0, 2)} : ImageSize{0, 0};
        image = {0, random_length(random, 150), random_length(random, 20), random.one_in(3) ? 2 : 1, 1, 1};
        filters = {0, side(), side(), 0, 1, 1};
        result = image;
        const auto sides = sides_of(image, {filters[1], filters[2]}, options);
        for (std::size_t k = 0; k < 2; ++k) {
            const Side& one = sides[k];
            const Index fitting = one.reach() > one.input + one.before + one.after ? 0 : one.outputs(options.rounds_up);
            result[k + 1] = is_transposed ? one.place(one.input - 1, one.size - 1) + 1 - one.after +
                                                (k == 0 ? options.output_padding.width : options.output_padding.height)
                                          : fitting;
        }
    }

    void draw_channels(Random& random, Shape shape) {
        const bool is_depthwise = shape == Shape::depthwise || (is_transposed && random.one_in(4));
        const Index least = shape == Shape::winograd ? 15 : 0;
        options.groups = is_depthwise ? random_length(random, 150) : random.pick<Index>({1, 1, 1, 2, 3});
        filters[0] = is_depthwise ? 1 : least + random_length(random, 1500);
        result[0] = filters[3] =
            options.groups * (is_depthwise ? random.pick<Index>({1, 1, 1, 2, 3}) : least + random_length(random, 200));
        image[0] = filters[0] * options.groups;
    }
};

property::Trial draw_convolution(Random& random, int number) {
    const auto shape = static_cast<Shape>(number / 3);
    const Geometry geometry(random, shape);
    const Arithmetic types(random, number % 3, geometry.depth(), geometry.result[0]);
    const bool is_planar = random.one_in(3);
    const bool has_own_kernel = shape == Shape::depthwise && !random.one_in(4);
    const Place& filters = geometry.filters;
    std::vector inputs{image_of(geometry.image, is_planar, types.input, types.input_codes),
                       image_of(has_own_kernel ? Place{filters[3], filters[1], filters[2], 1, 1, 1} : filters,
                                is_planar, types.weights, types.weight_codes),
                       info_of({filters[3], 1, 1, 1, 1, 1}, types.sums),
                       image_of(random.one_in(3) ? with_some_ones(random, geometry.result) : geometry.result, is_planar,
                                types.output, types.residual_codes)};
    inputs[1].set_are_values_constant(types.is_constant);
    inputs.resize(random.pick<std::size_t>({2, 3, 3, types.output == S32 ? 3U : 4U}));
    ConvolutionInfo info = geometry.info();
    info.activation = types.activation;
    const auto call_of = [&]<class Kernel>(const Kernel& /*kernel*/) {
        return call<Kernel>(In{0}, In{1}, In{2}, Out{}, info, In{3});
    };
    Call kernel = geometry.is_transposed ? call_of(TransposedConvolutionKernel()) : call_of(ConvolutionLayerKernel());
    kernel = has_own_kernel ? call_of(DepthwiseConvolutionKernel()) : kernel;
    return trial_of(
        kernel, inputs, image_of(geometry.result, is_planar, types.output, types.output_codes),
        [=](const std::vector<Grid>& given) {
            const Grid weights = types.real_weights(given[1].as_pixels(is_planar));
            const Results sums = convolution_of(types.real_input(given[0].as_pixels(is_planar)),
                                                has_own_kernel ? single_channel_filters(weights) : weights,
                                                input_or_none(given, 2), geometry.options, geometry.is_transposed);
            return types.ended(sums, given.size() > 3 ? given[3].as_pixels(is_planar) : Grid()).as_layout(is_planar);
        });
}

property::Trial draw_im2col(Random& random) {
    Geometry geometry(random, Shape::any);
    const bool is_planar = random.one_in(2);
    const auto type = random.pick<DataType>({F32, F16, QASYMM8, QASYMM8_SIGNED, S16});
    const QuantizationInfo codes = random_quantization(random, type, 1);
    const bool has_bias = is_float(type) && random.one_in(2);
    geometry.image[0] = std::min<Index>(geometry.filters[0], 20);
    const Place window{geometry.image[0], geometry.filters[1], geometry.filters[2], 1, 1, 1};
    const Index depth = window[0] * window[1] * window[2];
    const Place rows{depth + (has_bias ? 1 : 0), geometry.result[1] * geometry.result[2], 1, geometry.image[3], 1, 1};
    const Call kernel = call<Im2ColKernel>(
        In{}, Out{}, Size2D(static_cast<std::size_t>(window[1]), static_cast<std::size_t>(window[2])),
        geometry.info().pad_stride, has_bias, geometry.info().dilation);
    property::Trial trial =
        trial_of(kernel, {image_of(geometry.image, is_planar, type, codes)}, info_of(rows, type, codes),
                 [=](const std::vector<Grid>& given) {
                     const Grid image = given[0].as_pixels(is_planar);
                     const auto sides = sides_of(image.extents, {window[1], window[2]}, geometry.options);
                     const auto taps = GridOf<Place>(window, std::identity()).as_layout(is_planar);
                     return Results(rows, [&](const Place& at) {
                         if (at[0] == depth) {
                             return Bounded{1};
                         }
                         const Place& tap = taps.values[static_cast<std::size_t>(at[0])];
                         const Index x = sides[0].place(at[1] % geometry.result[1], tap[1]);
                         const Index y = sides[1].place(at[1] / geometry.result[1], tap[2]);
                         return Bounded{sides[0].is_inside(x) && sides[1].is_inside(y) ? image[{tap[0], x, y, at[3]}]
                                                                                       : codes.uniform().offset};
                     });
                 });
    trial.spanned_axes = {0};
    return trial;
}

property::Trial draw_reshaping(Random& random, int is_col2im) {
    const Place pixels = place_of(random.shape(4, 600), 1);
    const auto type = random.pick<DataType>({F32, F16, U8});
    if (is_col2im == 0) {
        const Place rows{pixels[0] * pixels[1] * pixels[2], pixels[3], 1, 1, 1, 1};
        return trial_of(call<FlattenKernel>(In{}, Out{}), {info_of(pixels, type)}, info_of(rows, type),
                        [=](std::vector<Grid> given) {
                            given[0].extents = rows;
                            return exactly(given[0]);
                        });
    }
    const Call kernel = call<Col2ImKernel>(
        In{}, Out{}, Size2D(static_cast<std::size_t>(pixels[1]), static_cast<std::size_t>(pixels[2])));
    return trial_of(kernel, {info_of({pixels[0], pixels[1] * pixels[2], 1, pixels[3], 1, 1}, type)},
                    image_of(pixels, true, type), [=](std::vector<Grid> given) {
                        given[0].extents = pixels;
                        return exactly(given[0].as_layout(true));
                    });
}

const property::Entrant convolutions("convolution", 15, draw_convolution);
const property::Entrant unfolded("im2col", draw_im2col);
const property::Entrant reshaped("flatten and col2im", 2, draw_reshaping);

} // namespace
} // namespace test::layers
