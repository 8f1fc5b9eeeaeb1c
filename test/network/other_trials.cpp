// Pooling, softmax and the normalisations, in the property test.
#include "trials.hpp"

#include <weft/core/unroll.hpp>

namespace test::layers {
namespace {

using namespace weft;
using enum DataType;

DataType random_real(Random& random) { return random.pick<DataType>({F32, F32, F32, F16, BFLOAT16}); }

DataLayout layout_for(bool is_planar) { return is_planar ? DataLayout::NCHW : DataLayout::NHWC; }

Results as_codes(const Results& reals, const TensorInfo& output, double unit) {
    const UniformQuantizationInfo to = output.quantization_info().uniform();
    return is_float(output.data_type()) ? reals : reals.changed([&](Bounded real, const Place& /*at*/) {
        return Bounded{real.value * unit / to.scale + to.offset, unit == to.scale ? 0 : 1e-3};
    });
}

/// Every window has a real pixel.
struct PoolingCase {
    PoolingCase(Random& random, PoolingType type) : is_planar(random.one_in(3)) {
        image = {random_length(random, 150), 0, 0, random.one_in(3) ? 2 : 1, 1, 1};
        image[1] = random_length(random, std::min<Index>(2000 / image[0], 300));
        image[2] = random_length(random, 2000 / image[0] / image[1] + 3);
        if (random.one_in(5)) {
            options = {{image[1], image[2]}};
            info = PoolingLayerInfo(type, layout_for(is_planar));
            return;
        }
        const auto draw = [&](Index length) {
            const Index dilation = random.one_in(5) && length >= 2 ? 2 : 1;
            const Index size =
                std::min(random.pick<Index>({1, 2, 3, 3, random.between(1, 19)}), (length - 1) / dilation + 1);
            return Side{
                length, size, random.between(1, 3), dilation, random.between(0, size - 1), random.between(0, size - 1)};
        };
        const std::array sides{draw(image[1]), draw(image[2])};
        const auto pair_of = [&](Index Side::* member) {
            return std::pair(static_cast<unsigned>(sides[0].*member), static_cast<unsigned>(sides[1].*member));
        };
        const auto [left, top] = pair_of(&Side::before);
        const auto [right, bottom] = pair_of(&Side::after);
        const auto [stride_x, stride_y] = pair_of(&Side::stride);
        options = {{sides[0].size, sides[1].size},         {stride_x, stride_y}, {top, right, bottom, left},
                   {sides[0].dilation, sides[1].dilation}, random.one_in(3),     random.one_in(2)};
        info = PoolingLayerInfo(type, std::make_from_tuple<Size2D>(pair_of(&Side::size)),
                                random.one_in(2) ? DataLayout::UNKNOWN : layout_for(is_planar),
                                {stride_x, stride_y, left, right, top, bottom,
                                 options.rounds_up ? DimensionRoundingType::CEIL : DimensionRoundingType::FLOOR},
                                !options.counts_padding);
        info.dilation = std::make_from_tuple<Size2D>(pair_of(&Side::dilation));
    }

    Place result() const {
        Place extents =
            windows_of(Grid({1, image[1], image[2], 1, 1, 1}, [](const Place& /*at*/) { return 0.0; }), options)
                .extents;
        return {image[0], extents[1], extents[2], image[3], 1, 1};
    }

    bool is_planar;
    Place image{};
    PoolingOptions options;
    PoolingLayerInfo info;
};

property::Trial draw_pooling(Random& random, int number) {
    const auto type = static_cast<PoolingType>(number % 3);
    const PoolingCase pooling(random, type);
    const DataType element = number < 3 ? random_real(random) : random.pick<DataType>({QASYMM8, QASYMM8_SIGNED});
    const QuantizationInfo codes = random_quantization(random, element, 1);
    const TensorInfo output = image_of(pooling.result(), pooling.is_planar, element,
                                       random.one_in(3) ? random_quantization(random, element, 1) : codes);
    return trial_of(
        call<PoolingKernel>(In{}, Out{}, pooling.info), {image_of(pooling.image, pooling.is_planar, element, codes)},
        output, [=](const std::vector<Grid>& given) {
            const auto windows =
                windows_of(less(given[0].as_pixels(pooling.is_planar), codes.uniform().offset), pooling.options);
            const Results reals = windows.changed([&](const Pooled& window, const Place& /*at*/) {
                return window.value(type, pooling.options.counts_padding);
            });
            return as_codes(reals, output, codes.uniform().scale).as_layout(pooling.is_planar);
        });
}

/// Pools with indices, and unpools. Few values make many ties.
void check_indices(Random& random) {
    const PoolingCase pooling(random, PoolingType::MAX);
    const auto type = random.pick<DataType>({F32, F16, QASYMM8, QASYMM8_SIGNED});
    const QuantizationInfo codes = random_quantization(random, type, 1);
    const auto tensor_of = [&](const Place& pixels, DataType own) {
        return scenario::MovableTensor(
            random, image_of(pixels, pooling.is_planar, own, own == type ? codes : QuantizationInfo()),
            random.one_in(2) ? Layouts::dense : Layouts::forward);
    };
    const auto input = tensor_of(pooling.image, type);
    auto values = tensor_of(pooling.result(), type);
    auto indices = tensor_of(pooling.result(), U32);
    auto restored = tensor_of(pooling.image, type);
    const std::vector<double> few =
        is_float(type) ? std::vector<double>{-HUGE_VAL, -HUGE_VAL, -1, -1, 2, 2, 2, 3, random.one_in(2) ? NAN : 3}
                       : std::vector<double>{0, 1, 100};
    Box(input.array().extents()).for_each([&](const Indices& at) {
        store(type, random.pick(few), input.array().address_of(at));
    });
    REQUIRE(PoolingKernel::run_once(&input, &values, pooling.info, &indices).error_description() == "");
    REQUIRE(MaxUnpoolingKernel::run_once(&values, &indices, &restored, pooling.info).error_description() == "");

    const auto windows =
        windows_of(grid_of(input).as_pixels(pooling.is_planar), pooling.options).as_layout(pooling.is_planar);
    const Place& image = pooling.image;
    const Grid found_values = grid_of(values);
    const Grid found_indices = grid_of(indices);
    Grid expected(grid_of(input).extents, [&](const Place& /*at*/) -> double { return codes.uniform().offset; });
    for_each_place(windows.extents, [&](const Place& at) {
        const auto [value, pixel] = windows[at].greatest();
        const Index number = pooling.is_planar ? pixel[1] + image[1] * (pixel[2] + image[2] * pixel[0])
                                               : pixel[0] + image[0] * (pixel[1] + image[1] * pixel[2]);
        REQUIRE((is_same(found_values[at], value) && found_indices[at] == static_cast<double>(number)));
        expected.values[static_cast<std::size_t>(number + at[3] * image[0] * image[1] * image[2])] = value;
    });
    REQUIRE(std::ranges::equal(grid_of(restored).values, expected.values, is_same));
}

std::vector<std::size_t> axes_in(std::uint64_t bits) {
    std::vector<std::size_t> axes;
    for (std::size_t axis = 0; axis < 6; ++axis) {
        axes.resize(axes.size() + ((bits >> axis) & 1U), axis);
    }
    return axes;
}

property::Trial draw_softmax(Random& random, int number) {
    const bool is_log = number % 2 == 1;
    const DataType type = number < 2 ? random_real(random) : random.pick<DataType>({QASYMM8, QASYMM8_SIGNED});
    const TensorInfo input =
        info_of(place_of(random.shape(4, 6000), 1), type, random_quantization(random, type, 0.05F));
    const int least = type == QASYMM8 ? 0 : -128;
    TensorInfo output = input;
    output.set_quantization_info(is_log ? QuantizationInfo(1 / 16.0F, least + 255)
                                        : QuantizationInfo(1 / 256.0F, least));
    const auto axis = static_cast<std::size_t>(random.between(0, 3));
    const auto beta = random.pick<float>({1, 1, 0.3F, 4});
    const float factor = is_float(type) ? beta : beta * input.quantization_info().uniform().scale;
    const Call kernel =
        is_log ? call<LogSoftmaxKernel>(In{}, Out{}, beta, axis) : call<SoftmaxKernel>(In{}, Out{}, beta, axis);
    property::Trial trial = trial_of(
        kernel, {input}, output,
        [=](const std::vector<Grid>& given) {
            return as_codes(softmax_of(given[0], 1U << axis, factor, is_log), output, 1);
        },
        random.pick<double>({1, 10, 100}));
    trial.spanned_axes = {axis};
    return trial;
}

Results scaled(const Results& values, const Grid& gamma, const Grid& beta) {
    return values.changed([&](Bounded one, const Place& at) {
        const double result = one.value * gamma[at] + beta[at];
        return Bounded{result,
                       one.error * std::abs(gamma[at]) + 2 * float_unit * (std::abs(result) + std::abs(beta[at]))};
    });
}

Grid number_grid(double value) {
    return {{1, 1, 1, 1, 1, 1}, [value](const Place& /*at*/) { return value; }};
}

property::Trial draw_normalization(Random& random, int number) {
    const bool is_planar = random.one_in(2);
    const Place pixels = place_of(random.shape(4, 6000), 1);
    const TensorInfo input = image_of(pixels, is_planar, random_real(random));
    const auto epsilon = random.pick<float>({1e-5F, 0.1F});
    const auto count = static_cast<unsigned>(random.between(1, 3));
    const auto axis = static_cast<std::size_t>(random.between(0, 3));
    const std::uint64_t first_axes = (1U << count) - 1;
    const std::uint64_t plane = is_planar ? 0b011 : 0b110;
    Place learnt = place_of(scenario::extents_of(input));
    std::fill(learnt.begin() + count, learnt.end(), 1);
    const TensorInfo row = info_of(number == 4 ? Place{pixels[0], 1, 1, 1, 1, 1} : learnt, input.data_type());
    struct Choice {
        Call kernel;
        std::size_t inputs;
        std::uint64_t axes;
        Norm norm;
    };
    const Choice choice = std::array<Choice, 6>{
        {{call<LayerNormalizationKernel>(In{0}, In{1}, In{2}, Out{}, epsilon, count),
          static_cast<std::size_t>(random.between(1, 3)), first_axes, Norm::standard},
         {call<RMSNormalizationKernel>(In{0}, In{1}, Out{}, epsilon, count),
          static_cast<std::size_t>(random.between(1, 2)), first_axes, Norm::rms},
         {call<MeanStdDevNormalizationKernel>(In{}, Out{}, epsilon), 1, 1, Norm::standard},
         {call<InstanceNormalizationKernel>(In{}, Out{}, 1.5F, -2.0F, epsilon), 1, plane, Norm::standard},
         {call<InstanceNormalizationKernel>(In{0}, In{1}, In{2}, Out{}, epsilon), 3, plane, Norm::standard},
         {call<L2NormalizeKernel>(In{}, Out{}, axis, epsilon), 1, 1U << axis,
          Norm::l2}}}[static_cast<std::size_t>(number)];
    std::vector inputs{input, row, row};
    inputs.resize(choice.inputs);
    property::Trial trial = trial_of(
        choice.kernel, inputs, input,
        [=](const std::vector<Grid>& given) {
            const auto factor = [&](std::size_t k, double otherwise) {
                return k < given.size() ? given[k].as_layout(number == 4 && is_planar) : number_grid(otherwise);
            };
            return scaled(normalized(given[0], choice.axes, choice.norm, epsilon), factor(1, number == 3 ? 1.5 : 1),
                          factor(2, number == 3 ? -2 : 0));
        },
        5);
    trial.spanned_axes = axes_in(choice.axes);
    return trial;
}

property::Trial draw_batch_normalization(Random& random) {
    const bool is_planar = random.one_in(2);
    const Place pixels = place_of(random.shape(4, 3000), 1);
    const TensorInfo input = image_of(pixels, is_planar, random_real(random));
    std::vector inputs(static_cast<std::size_t>(random.between(3, 5)),
                       info_of({pixels[0], 1, 1, 1, 1, 1}, input.data_type()));
    inputs[0] = input;
    const ActivationLayerInfo activation = random_activation(random);
    // Epsilon makes up for variances down to -1.
    return trial_of(call<BatchNormalizationKernel>(In{0}, Out{}, In{1}, In{2}, In{3}, In{4}, 1.5F, activation), inputs,
                    input, [=](const std::vector<Grid>& given) {
                        const Results plain = given[0].as_pixels(is_planar).changed([&](double value, const Place& at) {
                            const double result = (value - given[1][at]) / std::sqrt(given[2][at] + 1.5);
                            return Bounded{result, 5 * float_unit * std::abs(result)};
                        });
                        const Results results = scaled(plain, given.size() > 4 ? given[4] : number_grid(1),
                                                       given.size() > 3 ? given[3] : number_grid(0));
                        return results
                            .changed([&](Bounded value, const Place& /*at*/) { return activated(value, activation); })
                            .as_layout(is_planar);
                    });
}

property::Trial draw_local_response(Random& random, int type) {
    const bool is_planar = random.one_in(2);
    const TensorInfo input = image_of(place_of(random.shape(4, 1500), 1), is_planar, random_real(random));
    const NormalizationLayerInfo info(static_cast<NormType>(type), random.pick<std::uint32_t>({1, 3, 5, 9}), 0.5F,
                                      random.pick<float>({0.5F, 0.75F}), 2, random.one_in(2));
    const double area = info.type() == NormType::IN_MAP_2D ? info.norm_size() * info.norm_size() : info.norm_size();
    return trial_of(
        call<LocalResponseNormalizationKernel>(In{}, Out{}, info), {input}, input,
        [=](const std::vector<Grid>& given) {
            return local_response_of(given[0].as_pixels(is_planar), info.type(), info.norm_size(),
                                     info.is_scaled() ? 0.5 / area : 0.5, info.beta(), 2)
                .as_layout(is_planar);
        },
        3);
}

property::Trial draw_qlstm(Random& random) {
    const Place extents = place_of(random.shape(2, 1000), 1);
    const Place row{extents[0], 1, 1, 1, 1, 1};
    const QuantizationInfo weights = random_quantization(random, QSYMM16, random.pick<float>({0x1p-14F, 0x1p-11F}));
    property::Trial trial =
        trial_of(call<QLSTMLayerNormalizationKernel>(In{0}, Out{}, In{1}, In{2}),
                 {info_of(extents, QSYMM16, 1.0F), info_of(row, QSYMM16, weights), info_of(row, S32)},
                 info_of(extents, QSYMM16, 1 / 4096.0F), [=](const std::vector<Grid>& given) {
                     return exactly(qlstm_normalized(given[0], given[1], given[2], weights.uniform().scale));
                 });
    trial.spanned_axes = {0};
    return trial;
}

/// Floats from 0.25 to 1.25.
scenario::MovableTensor positive_floats(Random& random, const TensorInfo& info) {
    scenario::MovableTensor tensor(random, info, random.one_in(2) ? Layouts::dense : Layouts::forward);
    Box(tensor.array().extents()).for_each([&](const Indices& at) {
        store(info.data_type(), static_cast<double>(random.between(250, 1250)) / 1000, tensor.array().address_of(at));
    });
    return tensor;
}

void check_fused_weights(Random& random) {
    const bool is_depthwise = random.one_in(2);
    const bool is_planar = random.one_in(2);
    const TensorInfo info = image_of(place_of(random.shape(is_depthwise ? 3 : 4, 500), 1), is_planar, F32);
    const std::size_t axis =
        std::array<std::size_t, 3>{3, 0, 2}[is_depthwise ? 1 + static_cast<std::size_t>(is_planar) : 0];
    const TensorInfo row(TensorShape(info.dimension(axis)), 1, F32);
    auto weights = positive_floats(random, info);
    auto fused_weights = positive_floats(random, info);
    std::array rows = weft::detail::generate<6>([&](std::size_t /*k*/) { return positive_floats(random, row); });
    const auto before = weft::detail::generate<6>([&](std::size_t k) { return grid_of(k == 5 ? weights : rows[k]); });
    const auto maybe = [&](scenario::MovableTensor& tensor) { return random.one_in(2) ? &tensor : nullptr; };
    const auto [bias, beta, gamma, new_weights] =
        std::array{maybe(rows[2]), maybe(rows[3]), maybe(rows[4]), maybe(fused_weights)};
    ITensor* const new_bias = bias == nullptr ? &rows[5] : maybe(rows[5]);
    const auto type =
        is_depthwise ? FuseBatchNormalizationType::DEPTHWISECONVOLUTION : FuseBatchNormalizationType::CONVOLUTION;
    REQUIRE(FuseBatchNormalizationKernel::run_once(&weights, rows.data(), &rows[1], new_weights, new_bias, bias, beta,
                                                   gamma, 0.5F, type)
                .error_description() == "");
    const Grid found_weights = grid_of(new_weights == nullptr ? weights : fused_weights);
    const Grid found_bias = grid_of(new_bias == nullptr ? rows[2] : rows[5]);
    const std::array given{bias != nullptr, beta != nullptr, gamma != nullptr};
    for_each_place(found_weights.extents, [&](const Place& at) {
        const Place channel{at[axis]};
        const double factor = (given[2] ? before[4][channel] : 1) / std::sqrt(before[1][channel] + 0.5);
        REQUIRE(std::abs(found_weights[at] - before[5][at] * factor) < 1e-6);
        REQUIRE(std::abs(found_bias[channel] - (((given[0] ? before[2][channel] : 0) - before[0][channel]) * factor +
                                                (given[1] ? before[3][channel] : 0))) < 1e-6);
    });
}

void check_extremes(Random& random) {
    const Place extents = place_of(random.shape(4, 2000), 1);
    const auto input = positive_floats(random, info_of(extents, F32));
    auto output = positive_floats(random, info_of({2, extents[3], 1, 1, 1, 1}, F32));
    MinMaxLayerKernel kernel;
    kernel.configure(&input, &output);
    const bool resets = random.one_in(2);
    const Grid before = grid_of(output);
    if (resets) {
        kernel.reset();
    }
    kernel.run(kernel.window(), {});
    const Grid values = grid_of(input);
    const Grid found = grid_of(output);
    for (Index item = 0; item < extents[3]; ++item) {
        const auto count = std::ssize(values.values) / extents[3];
        const auto [least, greatest] =
            std::ranges::minmax(std::span(values.values.begin() + item * count, static_cast<std::size_t>(count)));
        REQUIRE(found[{0, item}] == std::min(least, resets ? HUGE_VAL : before[{0, item}]));
        REQUIRE(found[{1, item}] == std::max(greatest, resets ? -HUGE_VAL : before[{1, item}]));
    }
}

const property::Entrant pooling_entrant("pooling", 5, draw_pooling);
const property::Entrant indices_entrant("pooling with indices", check_indices);
const property::Entrant softmax_entrant("softmax", 4, draw_softmax);
const property::Entrant normalization_entrant("normalisation", 6, draw_normalization);
const property::Entrant batch_entrant("batch normalisation", draw_batch_normalization);
const property::Entrant response_entrant("local response", 3, draw_local_response);
const property::Entrant qlstm_entrant("qlstm", draw_qlstm);
const property::Entrant fused_entrant("fused batch normalisation", check_fused_weights);
const property::Entrant extremes_entrant("min-max layer", check_extremes);

} // namespace
} // namespace test::layers
