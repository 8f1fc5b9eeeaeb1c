#include "trials.hpp"

#include "../support/values.hpp"

using namespace weft;
using enum DataType;

namespace test::property {
namespace {

/// Usually of `common` type, if that is among its likely ones.
Operand draw_operand(Random& random, const std::vector<DataType>& likely, DataType common, std::size_t channels) {
    const bool follows = std::ranges::count(likely, common) > 0 && !random.one_in(6);
    Operand operand(follows ? common : type_among(random, likely));
    operand.scale = random.one_in(40) ? random.pick<float>({0, -1, not_a_number})
                                      : random.pick<float>({1, 0.5F, 0.1F, 0.0392F, 0x1p-7F, 0x1p-8F, 0x1p-15F});
    if (operand.type == QASYMM8 || operand.type == QASYMM8_SIGNED || operand.type == QASYMM16) {
        operand.offset = static_cast<std::int32_t>(random.pick<Index>({0, 128, random.between(0, 255)}) -
                                                   (operand.type == QASYMM8_SIGNED ? 128 : 0));
    }
    operand.channels = random.one_in(channels == 1 ? 60 : 8) ? 3 - channels : channels;
    return operand;
}

double number_in(const Operand& operand, const std::byte* element, std::size_t channel) {
    return channel < operand.channels ? load(operand.type, element + channel * data_size_from_type(operand.type)) : 0;
}

Point point_at(const Signature& signature, const Tensors& inputs, const Indices& at, const std::byte* before,
               std::size_t channel) {
    const std::byte* const a = inputs[0]->array().address_of(at);
    const std::byte* const b = inputs.back()->array().address_of(at);
    const Operand& second = signature.b.exists() ? signature.b : signature.a;
    return {number_in(signature.a, a, 0), number_in(second, b, 0), number_in(signature.output, before, channel),
            number_in(signature.a, a, 1), number_in(second, b, 1), channel == 1};
}

void judge_by(Trial& trial, const Signature& signature, const Reference& formula, const Tolerance& tolerance) {
    const Operand& output = signature.output;
    trial.reference = [=](const Tensors& inputs, const Indices& at, std::byte* element) {
        for (std::size_t channel = 0; channel < output.channels; ++channel) {
            store(output.type, formula(point_at(signature, inputs, at, element, channel)),
                  element + channel * data_size_from_type(output.type));
        }
    };
    trial.tolerates = [=](const Tensors& inputs, const Indices& at, const std::byte* before, const std::byte* after) {
        for (std::size_t channel = 0; channel < output.channels; ++channel) {
            const Point point = point_at(signature, inputs, at, before, channel);
            const double expected = formula(point);
            const double actual = number_in(output, after, channel);
            if (!is_same(nearest(output.type, expected), actual) &&
                !(tolerance && tolerance(point, expected, actual))) {
                MESSAGE(signature.description(), " of ", point.a, " and ", point.b, " gave ", actual, ", not ",
                        expected);
                return false;
            }
        }
        return true;
    };
}

} // namespace

Trial elementwise(Random& random, const Call& subject, const LikelyTypes& types,
                  const std::function<Reference(const Signature&)>& formula,
                  const std::function<Tolerance(const Signature&)>& tolerance) {
    const DataType common = random.pick(types.a);
    const bool converts = types.b.empty() && types.output != types.a;
    Signature signature(draw_operand(random, types.a, common, types.input_channels), {});
    signature.output = draw_operand(random, types.output, converts ? UNKNOWN : common, types.output_channels);
    Indices whole = random.shape(static_cast<std::size_t>(random.between(1, 6)), random.one_in(50) ? 3000 : 200);
    scenario::Sources inputs{signature.a.info(shape_of(whole))};
    bool broadcasts = true;
    if (!types.b.empty()) {
        signature.b = draw_operand(random, types.b, common, types.input_channels);
        const Indices first = broadcast_part(random, whole);
        Indices second = broadcast_part(random, whole);
        second[0] += random.one_in(20) ? 1 : 0;
        broadcasts = first[0] == second[0] || std::min(first[0], second[0]) == 1;
        std::ranges::transform(first, second, whole.begin(), std::ranges::max);
        inputs = {signature.a.info(shape_of(first)), signature.b.info(shape_of(second))};
    }
    Trial trial({subject, inputs, signature.output.info(shape_of(whole)), nullptr});
    trial.draw_value = [](Random& dice, DataType type) {
        const std::vector<std::byte>& row = random_row(type);
        const std::size_t size = data_size_from_type(type);
        return load(type, &row[dice.bits() % (row.size() / size) * size]);
    };
    if (const Reference reference = formula(signature); reference && broadcasts) {
        judge_by(trial, signature, reference, tolerance ? tolerance(signature) : nullptr);
    }
    return trial;
}

} // namespace test::property
