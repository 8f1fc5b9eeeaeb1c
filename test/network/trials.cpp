#include "trials.hpp"

namespace test::layers {

using namespace weft;

Grid grid_of(const ITensor& tensor) {
    return {place_of(scenario::extents_of(*tensor.info())), [&](const Place& at) {
                return load(tensor.info()->data_type(),
                            tensor.ptr_to_element({at[0], at[1], at[2], at[3], at[4], at[5]}));
            }};
}

TensorInfo info_of(const Place& extents, DataType type, const QuantizationInfo& quantization) {
    return {shape_of({extents.begin(), extents.end()}), 1, type, quantization};
}

TensorInfo image_of(const Place& pixels, bool is_planar, DataType type, const QuantizationInfo& quantization) {
    const Place planes{pixels[1], pixels[2], pixels[0], pixels[3], pixels[4], pixels[5]};
    return info_of(is_planar ? planes : pixels, type, quantization)
        .set_data_layout(is_planar ? DataLayout::NCHW : DataLayout::NHWC);
}

QuantizationInfo random_quantization(Random& random, DataType type, float scale) {
    if (!is_data_type_quantized(type)) {
        return {};
    }
    const bool has_offset = type == DataType::QASYMM8 || type == DataType::QASYMM8_SIGNED;
    const Index least = type == DataType::QASYMM8 ? 0 : -128;
    const auto offset =
        random.pick<Index>({0, least, least + 128, least + random.between(0, 255), least + random.between(0, 255)});
    return {scale * static_cast<float>(random.between(500, 2000)) / 1000,
            static_cast<std::int32_t>(has_offset ? offset : 0)};
}

Index random_length(Random& random, Index most) {
    const auto length = random.pick<Index>({1, random.between(2, 4), random.between(5, 15), 8 * random.between(1, 8),
                                            random.between(15, 70), random.between(1, std::max<Index>(most, 1))});
    return std::clamp<Index>(length, 1, std::max<Index>(most, 1));
}

property::Trial trial_of(const Call& call, const std::vector<TensorInfo>& inputs, const TensorInfo& output,
                         const Formula& formula, double range) {
    const DataType type = output.data_type();
    const auto results = std::make_shared<Results>();
    const auto result_at = [=](const scenario::Tensors& tensors, const Indices& at) {
        if (results->values.empty()) {
            std::vector<Grid> grids;
            for (const auto& tensor : tensors) {
                grids.push_back(grid_of(*tensor));
            }
            *results = formula(grids);
            REQUIRE(results->extents == place_of(scenario::extents_of(output)));
        }
        Bounded result = (*results)[place_of(at)];
        result.value = is_float(type) ? result.value : std::clamp(result.value, lowest(type), highest(type));
        return result;
    };
    const auto reference = [=](const scenario::Tensors& tensors, const Indices& at, std::byte* element) {
        const double value = result_at(tensors, at).value;
        store(type, is_float(type) ? value : std::round(value), element);
    };
    property::Trial trial({call, {inputs.begin(), inputs.end()}, output, reference});
    trial.is_valid = true;
    trial.tolerates = [=](const scenario::Tensors& tensors, const Indices& at, const std::byte* /*before*/,
                          const std::byte* after) {
        const auto [value, error] = result_at(tensors, at);
        const double actual = load(type, after);
        const double rounding = is_float(type) ? spacing(type, actual) / 2 : 0.5;
        return is_same(actual, value) ||
               ((is_float(type) || error > 0) && std::abs(actual - value) <= error + rounding);
    };
    trial.draw_value = [range](Random& random, DataType own) -> double {
        if (is_float(own)) {
            return range * static_cast<double>(random.between(-100000, 100000)) / 100000;
        }
        return static_cast<double>(
            own == DataType::S32 ? random.between(-20000, 20000)
                                 : random.between(static_cast<Index>(lowest(own)), static_cast<Index>(highest(own))));
    };
    return trial;
}

ActivationLayerInfo random_activation(Random& random) {
    using enum ActivationLayerInfo::ActivationFunction;
    return random.pick<ActivationLayerInfo>(
        {{}, {}, {}, RELU, RELU, {BOUNDED_RELU, 0.75F}, {LU_BOUNDED_RELU, 1.5F, -0.5F}, {LEAKY_RELU, 0.25F}});
}

Bounded activated(Bounded value, const ActivationLayerInfo& activation) {
    using enum ActivationLayerInfo::ActivationFunction;
    const double x = value.value;
    switch (activation.activation()) {
    case RELU: return {std::max(x, 0.0), value.error};
    case BOUNDED_RELU: return {std::clamp<double>(x, 0, activation.a()), value.error};
    case LU_BOUNDED_RELU: return {std::clamp<double>(x, activation.b(), activation.a()), value.error};
    case LEAKY_RELU: return {x > 0 ? x : x * activation.a(), value.error};
    default: return value;
    }
}

} // namespace test::layers
