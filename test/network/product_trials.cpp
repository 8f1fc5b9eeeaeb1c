// Matrix products and dense layers, in the property test.
#include "weighted_trials.hpp"

namespace test::layers {
namespace {

using namespace weft;
using enum DataType;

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

const property::Entrant products("matmul", 3, draw_matmul);
const property::Entrant acl_products("gemm", 2, draw_gemm);
const property::Entrant output_stage("output stage", draw_output_stage);
const property::Entrant dense("fully connected", 3, draw_fully_connected);
const property::Entrant converted("converted weights", draw_converted_weights);

} // namespace
} // namespace test::layers
