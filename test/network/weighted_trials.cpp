// The layers that have weights, in the property test.
#include "trials.hpp"

namespace test::layers {
namespace {

using namespace weft;
using enum DataType;

/// The products that a trial may take, which the reference must keep up with.
constexpr Index most_products = 200000;

/// The types and the ending of a layer.
struct Arithmetic {
    /// `kind` is 0 for F32, 1 for a 16-bit float, and 2 for bytes.
    Arithmetic(Random& random, int kind, Index depth, Index outputs)
        : activation(random_activation(random)), is_constant(random.one_in(2)) {
        input = std::array{F32, random.pick<DataType>({F16, BFLOAT16}),
                           random.pick<DataType>({QASYMM8, QASYMM8_SIGNED})}[static_cast<std::size_t>(kind)];
        weights = kind < 2 ? input : random.pick<DataType>({input, input, QSYMM8, QSYMM8_PER_CHANNEL, QASYMM8});
        sums = kind < 2 ? F32 : S32;
        output = random.one_in(4) ? sums : input;
        activation = output == S32 ? ActivationLayerInfo() : activation;
        input_codes = random_quantization(random, input, 0.02F);
        weight_codes = random_quantization(random, weights, 0.01F);
        // Most results then lie among the codes, and some factors are above 1.
        output_codes = random_quantization(random, output,
                                           random.one_in(10) ? 0.0001F : 0.02F * std::sqrt(static_cast<float>(depth)));
        if (weights == QSYMM8_PER_CHANNEL) {
            std::vector<float> scales(static_cast<std::size_t>(outputs));
            std::ranges::generate(scales, [&] { return random_quantization(random, QSYMM8, 0.01F).uniform().scale; });
            weight_codes = scales;
        }
        residual_codes = random_quantization(random, output, output_codes.uniform().scale);
    }

    Grid real_input(const Grid& codes) const { return less(codes, input_codes.uniform().offset); }
    Grid real_weights(const Grid& codes) const { return less(codes, weight_codes.uniform().offset); }

    /// An empty residual is none.
    Results ended(const Results& all, const Grid& residual, double alpha = 1, double beta = 1) const {
        return all.changed([&](Bounded sum, const Place& at) {
            const double added = residual.values.empty() ? 0 : residual[at];
            if (sums == F32) {
                const double error = std::abs(alpha) * sum.error +
                                     2 * float_unit * (std::abs(alpha * sum.value) + std::abs(beta * added));
                return activated({alpha * sum.value + beta * added, error}, activation);
            }
            return Bounded{
                output == S32
                    ? sum.value
                    : requantized(sum.value, at[0], residual.values.empty() ? residual_codes.uniform().offset : added)};
        });
    }

    double requantized(double sum, Index channel, double residual) const {
        const UniformQuantizationInfo to = output_codes.uniform();
        const float weight_scale =
            weight_codes.scale()[weights == QSYMM8_PER_CHANNEL ? static_cast<std::size_t>(channel) : 0];
        const float added = static_cast<float>(residual - residual_codes.uniform().offset) *
                            (residual_codes.uniform().scale / to.scale);
        const double steps =
            scaled_by(sum, input_codes.uniform().scale * weight_scale / to.scale) + std::nearbyint(added);
        const double code = std::clamp(steps + to.offset, lowest(output), highest(output));
        const auto real = static_cast<float>(code - to.offset) * to.scale;
        return std::round(static_cast<float>(activated({real}, activation).value) / to.scale) +
               static_cast<float>(to.offset);
    }

    ActivationLayerInfo activation;
    bool is_constant;
    DataType input;
    DataType weights;
    DataType sums;
    DataType output;
    QuantizationInfo input_codes;
    QuantizationInfo weight_codes;
    QuantizationInfo output_codes;
    QuantizationInfo residual_codes;
};

Grid input_or_none(const std::vector<Grid>& inputs, std::size_t k) { return k < inputs.size() ? inputs[k] : Grid(); }

Place with_some_ones(Random& random, Place extents, std::size_t first = 0) {
    for (std::size_t axis = first; axis < 6; ++axis) {
        extents[axis] = random.one_in(4) ? 1 : extents[axis];
    }
    return extents;
}

/// {N, M, K}, any of which may be long.
std::array<Index, 3> random_product_size(Random& random, Index most) {
    std::array<Index, 3> size{};
    for (const std::size_t k : random.order(3)) {
        size[k] = random_length(random, std::min<Index>(most, k == 2 ? 9000 : 1200));
        most /= size[k];
    }
    return size;
}

Place swapped(Place extents, bool swaps) {
    std::swap(extents[0], extents[swaps ? 1 : 0]);
    return extents;
}

property::Trial draw_matmul(Random& random, int kind) {
    const Place batches = random.one_in(3)
                              ? Place{1, 1, random.between(1, 3), random.between(1, 2), 1, random.between(1, 2)}
                              : Place{1, 1, 1, 1, 1, 1};
    const auto [n, m, k] = random_product_size(random, most_products / (batches[2] * batches[3] * batches[5]));
    const Arithmetic types(random, kind, k, n);
    Place a = with_some_ones(random, batches, 2);
    Place b = with_some_ones(random, batches, 2);
    Place result{n, m};
    std::ranges::transform(a.begin() + 2, a.end(), b.begin() + 2, b.end(), result.begin() + 2, std::ranges::max);
    std::tie(a[0], a[1], b[0], b[1]) = std::tuple(k, m, n, k);
    MatMulInfo info{random.one_in(3), random.one_in(3), 1, 1, types.activation};
    std::vector inputs{info_of(swapped(a, info.transpose_a), types.input, types.input_codes),
                       info_of(swapped(b, info.transpose_b), types.weights, types.weight_codes)};
    inputs[1].set_are_values_constant(types.is_constant);
    if (kind < 2) {
        info.alpha = random.pick<float>({1, 1, -1.5F});
        info.beta = random.pick<float>({1, 1, 0.25F, 0});
    }
    if (!random.one_in(3)) {
        inputs.push_back(kind < 2 ? info_of(with_some_ones(random, random.one_in(3) ? Place{n, 1, 1, 1, 1, 1} : result),
                                            types.output)
                                  : info_of({n, 1, 1, 1, 1, 1}, S32));
    }
    return trial_of(call<MatMulKernel>(In{0}, In{1}, In{2}, Out{}, info), inputs,
                    info_of(result, types.output, types.output_codes), [=](const std::vector<Grid>& given) {
                        const auto plain = [](const Grid& grid, bool is_transposed) {
                            return is_transposed ? grid.permuted({1, 0, 2}) : grid;
                        };
                        const Grid c = input_or_none(given, 2);
                        // A row may be added first, as a bias.
                        const bool is_bias =
                            kind == 2 || (info.alpha == 1 && info.beta == 1 && c.extents == Place{n, 1, 1, 1, 1, 1});
                        const Results sums =
                            product_of(types.real_input(plain(given[0], info.transpose_a)),
                                       types.real_weights(plain(given[1], info.transpose_b)), is_bias ? c : Grid());
                        return types.ended(sums, is_bias ? Grid() : c, info.alpha, info.beta);
                    });
}

GEMMLowpOutputStageInfo random_stage(Random& random, Index columns) {
    using enum GEMMLowpOutputStageType;
    const auto draw = [&](Index low, Index high) { return static_cast<std::int32_t>(random.between(low, high)); };
    GEMMLowpOutputStageInfo stage{random.one_in(3) ? QUANTIZE_DOWN : QUANTIZE_DOWN_FIXEDPOINT, draw(-100, 100)};
    const bool is_fixed = stage.type == QUANTIZE_DOWN_FIXEDPOINT;
    stage.gemmlowp_multiplier =
        is_fixed ? random.pick<std::int32_t>({1 << 30, INT32_MIN, draw(INT32_MIN, INT32_MAX)}) : draw(1, 3);
    stage.gemmlowp_shift = is_fixed ? random.pick<std::int32_t>({draw(-31, 31), draw(6, 12)}) : draw(0, 12);
    stage.output_data_type = is_fixed && random.one_in(4) ? QSYMM16 : random.pick<DataType>({QASYMM8, QASYMM8_SIGNED});
    if (random.one_in(2)) {
        stage.gemmlowp_min_bound = draw(-200, 20);
        stage.gemmlowp_max_bound = draw(20, 300);
    }
    stage.is_quantized_per_channel = is_fixed && random.one_in(3);
    for (Index k = 0; k < columns && stage.is_quantized_per_channel; ++k) {
        stage.gemmlowp_multipliers.push_back(draw(1 << 30, INT32_MAX));
        stage.gemmlowp_shifts.push_back(draw(-1, 12));
    }
    return stage;
}

Bounded staged(double sum, const GEMMLowpOutputStageInfo& stage, Index column) {
    const auto k = static_cast<std::size_t>(column);
    const double offset = stage.output_data_type == QSYMM16 ? 0 : stage.gemmlowp_offset;
    double code = std::floor(std::ldexp((sum + offset) * stage.gemmlowp_multiplier, -stage.gemmlowp_shift));
    if (stage.type == GEMMLowpOutputStageType::QUANTIZE_DOWN_FIXEDPOINT) {
        code = offset + (stage.is_quantized_per_channel
                             ? fixed_point_scaled(sum, stage.gemmlowp_multipliers[k], stage.gemmlowp_shifts[k])
                             : fixed_point_scaled(sum, stage.gemmlowp_multiplier, stage.gemmlowp_shift));
    }
    return {std::clamp<double>(code, stage.gemmlowp_min_bound, stage.gemmlowp_max_bound)};
}

property::Trial draw_output_stage(Random& random) {
    const Place extents = place_of(random.shape(3, 500), 1);
    const GEMMLowpOutputStageInfo stage = random_stage(random, extents[0]);
    std::vector inputs{info_of(extents, S32), info_of({extents[0], 1, 1, 1, 1, 1}, S32)};
    inputs.resize(random.one_in(3) ? 1 : 2);
    return trial_of(call<GEMMLowpOutputStageKernel>(In{0}, In{1}, Out{}, stage), inputs,
                    info_of(extents, stage.output_data_type), [=](const std::vector<Grid>& given) {
                        return given[0].changed([&](double sum, const Place& at) {
                            return staged(sum + (given.size() > 1 ? given[1][at] : 0), stage, at[0]);
                        });
                    });
}

/// ACL's products, with rows along one axis or two.
property::Trial draw_gemm(Random& random, int is_lowp) {
    const std::array sizes = random_product_size(random, most_products / 48);
    const Index n = sizes[0];
    const Index width = sizes[1];
    const Index k = sizes[2];
    const Index height = random.between(1, 3);
    const Index batch = random.between(1, 2);
    const Index groups = random.between(1, 2);
    const bool has_3d_input = random.one_in(3);
    const bool has_3d_output = random.one_in(3);
    const auto rows_of = [&](Index columns, bool is_3d) {
        return is_3d ? Place{columns, width, height, batch, groups, 1}
                     : Place{columns, width * height, batch, groups, 1, 1};
    };
    const Arithmetic types(random, 2 * is_lowp, k, n);
    const bool has_stage = is_lowp != 0 && random.one_in(2);
    const GEMMLowpOutputStageInfo stage = has_stage ? random_stage(random, n) : GEMMLowpOutputStageInfo();
    const GEMMInfo info(false, false, types.is_constant, has_3d_output ? static_cast<int>(height) : 0, has_3d_input,
                        false, stage);
    std::vector inputs{info_of(rows_of(k, has_3d_input), types.input, types.input_codes),
                       info_of({n, k, groups, 1, 1, 1}, types.weights, types.weight_codes)};
    if (is_lowp == 0 || has_stage) {
        inputs.push_back(info_of({n, 1, 1, 1, 1, 1}, types.sums));
    }
    const Place result = rows_of(n, has_3d_output);
    const Place flat = rows_of(k, false);
    const auto formula = [=](std::vector<Grid> given) {
        given[0].extents = flat;
        std::swap(given[1].extents[2], given[1].extents[3]);
        // The offsets are added.
        Results sums = product_of(less(given[0], -types.input_codes.uniform().offset),
                                  less(given[1], -types.weight_codes.uniform().offset));
        sums = sums.changed([&](Bounded sum, const Place& at) {
            const double c = given.size() > 2 ? given[2][at] : 0;
            if (is_lowp != 0) {
                return has_stage ? staged(sum.value + c, stage, at[0]) : Bounded{sum.value};
            }
            return Bounded{2 * sum.value + (types.is_constant ? c : c / 2), 3 * sum.error + float_unit};
        });
        sums.extents = result;
        return sums;
    };
    const Call kernel = is_lowp == 0 ? call<GEMMKernel>(In{0}, In{1}, In{2}, Out{}, 2.0F, 0.5F, info)
                                     : call<GEMMLowpKernel>(In{0}, In{1}, In{2}, Out{}, info);
    property::Trial trial =
        trial_of(kernel, inputs, info_of(result, has_stage ? stage.output_data_type : types.sums), formula);
    trial.spanned_axes.assign(has_3d_input && !has_3d_output ? 1 : 0, 1);
    return trial;
}

/// The number of an element of an image among weights that were trained in one layout.
Index trained_number(const Place& pixels, const Place& at, bool is_planar) {
    return is_planar ? at[1] + pixels[1] * (at[2] + pixels[2] * at[0])
                     : at[0] + pixels[0] * (at[1] + pixels[1] * at[2]);
}

property::Trial draw_fully_connected(Random& random, int kind) {
    const bool is_planar = random.one_in(2);
    const bool takes_images = random.one_in(2);
    const Place pixels{random_length(random, 600),
                       takes_images ? random.between(2, 4) : 1,
                       takes_images ? random.between(2, 4) : 1,
                       random_length(random, 8),
                       random.between(1, 2),
                       1};
    const Index k = pixels[0] * pixels[1] * pixels[2];
    const Index n = random_length(random, most_products / k / pixels[3] / 2);
    const Arithmetic types(random, kind, k, n);
    const FullyConnectedLayerInfo info{random.one_in(2) ? DataLayout::NCHW : DataLayout::NHWC,
                                       !random.one_in(3),
                                       random.one_in(5),
                                       false,
                                       false,
                                       types.activation};
    const bool has_rows_of_k = info.transpose_weights && !info.are_weights_reshaped;
    const Place rows{k, pixels[3], pixels[4], 1, 1, 1};
    std::vector inputs{takes_images ? image_of(pixels, is_planar, types.input, types.input_codes)
                                    : info_of(rows, types.input, types.input_codes),
                       info_of(swapped({n, k, 1, 1, 1, 1}, has_rows_of_k), types.weights, types.weight_codes),
                       info_of({n, 1, 1, 1, 1, 1}, types.sums)};
    inputs[1].set_are_values_constant(types.is_constant);
    inputs.resize(random.one_in(4) ? 2 : 3);
    return trial_of(
        call<FullyConnectedKernel>(In{0}, In{1}, In{2}, Out{}, info), inputs,
        info_of({n, pixels[3], pixels[4], 1, 1, 1}, types.output, types.output_codes),
        [=](const std::vector<Grid>& given) {
            Grid flat = takes_images
                            ? given[0].as_pixels(is_planar).as_layout(info.weights_trained_layout == DataLayout::NCHW)
                            : given[0];
            flat.extents = rows;
            return types.ended(product_of(types.real_input(flat),
                                          types.real_weights(has_rows_of_k ? given[1].permuted({1, 0, 2}) : given[1]),
                                          input_or_none(given, 2)),
                               {});
        });
}

property::Trial draw_converted_weights(Random& random) {
    const Place pixels{random.between(1, 20), random.between(1, 5), random.between(1, 5), 1, 1, 1};
    const bool was_planar = random.one_in(2);
    const TensorInfo weights = info_of({random_length(random, 30), pixels[0] * pixels[1] * pixels[2], 1, 1, 1, 1},
                                       random.pick<DataType>({F32, F16, U8}));
    const Call kernel =
        call<ConvertFullyConnectedWeightsKernel>(In{}, Out{}, image_of(pixels, !was_planar, U8).tensor_shape(),
                                                 was_planar ? DataLayout::NCHW : DataLayout::NHWC);
    property::Trial trial = trial_of(kernel, {weights}, weights, [=](const std::vector<Grid>& given) {
        Indices old_rows(static_cast<std::size_t>(given[0].extents[1]));
        for_each_place(pixels, [&](const Place& at) {
            old_rows[static_cast<std::size_t>(trained_number(pixels, at, !was_planar))] =
                trained_number(pixels, at, was_planar);
        });
        return Results(given[0].extents, [&](const Place& at) {
            return Bounded{given[0][{at[0], old_rows[static_cast<std::size_t>(at[1])]}]};
        });
    });
    trial.spanned_axes = {1};
    return trial;
}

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

const property::Entrant products("matmul", 3, draw_matmul);
const property::Entrant acl_products("gemm", 2, draw_gemm);
const property::Entrant output_stage("output stage", draw_output_stage);
const property::Entrant dense("fully connected", 3, draw_fully_connected);
const property::Entrant converted("converted weights", draw_converted_weights);
const property::Entrant convolutions("convolution", 15, draw_convolution);
const property::Entrant unfolded("im2col", draw_im2col);
const property::Entrant reshaped("flatten and col2im", 2, draw_reshaping);

} // namespace
} // namespace test::layers
