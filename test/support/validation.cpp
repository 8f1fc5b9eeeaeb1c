#include "validation.hpp"

#include <limits>
#include <set>

namespace test {
namespace {

using namespace weft;
using enum DataType;

constexpr std::array places{&Signature::a, &Signature::b, &Signature::output};
constexpr std::array info_places{&Infos::a, &Infos::b, &Infos::output};

const char* name_at(const Names& names, std::size_t place) { return std::array{names.a, names.b, names.output}[place]; }

Infos infos_of(const Signature& signature) {
    const TensorShape shape(5, 4);
    return {signature.a.info(shape), signature.b.info(shape), signature.output.info(shape)};
}

/// Tensors without memory, which is all that `configure` needs.
class Described {
public:
    explicit Described(const Infos& infos) : has_b_(infos.b.data_type() != UNKNOWN) {
        a_.allocator()->init(infos.a);
        b_.allocator()->init(infos.b);
        output_.allocator()->init(infos.output);
    }

    Tensors tensors() { return {&a_, has_b_ ? &b_ : nullptr, &output_}; }

private:
    Tensor a_;
    Tensor b_;
    Tensor output_;
    bool has_b_;
};

std::string refusal_of(const Subject& subject, const Infos& infos) {
    return subject.validate(Described(infos).tensors()).error_description();
}

bool fails_cleanly(const Subject& subject, const Tensors& tensors, Form form, const std::string& message) {
    const TensorInfo before = tensors.output == nullptr ? TensorInfo() : TensorInfo(*tensors.output->info());
    const std::unique_ptr<ICPPKernel> kernel = subject.create();
    try {
        subject.configure(*kernel, tensors, form);
    } catch (const Error& error) {
        return error.what() == message && !kernel->is_window_configured() &&
               (tensors.output == nullptr || are_alike(*tensors.output->info(), before));
    }
    return false;
}

bool refuses_tensors(const Subject& subject, const Tensors& tensors, Words words) {
    const std::string message = subject.validate(tensors).error_description();
    const std::string prefix = subject.name() + ": ";
    const auto is_mentioned = [&](std::string_view word) {
        return message.find(word, prefix.size()) != std::string::npos;
    };
    if (!message.starts_with(prefix) || !std::ranges::all_of(words, is_mentioned)) {
        MESSAGE("validate says: ", message.empty() ? prefix + "accepted" : message);
        return false;
    }
    return fails_cleanly(subject, tensors, Form::tensors, message) &&
           fails_cleanly(subject, tensors, Form::infos, message);
}

/// Whether the message has the entry whole, and not as a part of a longer one.
bool lists(const std::string& message, const std::string& entry) {
    return (message + ";").find(std::string(" ").append(entry).append(";")) != std::string::npos;
}

std::string description_of(const TensorInfo& info) {
    const UniformQuantizationInfo quantization = info.quantization_info().uniform();
    return detail::concatenate_text(info.tensor_shape(), " of ", info.num_channels(), " ", info.data_type(), ", scale ",
                                    quantization.scale, ", offset ", quantization.offset);
}

} // namespace

bool refuses(const Subject& subject, const Infos& infos, Words words) {
    return refuses_tensors(subject, Described(infos).tensors(), words);
}

bool refuses(const Subject& subject, const Signature& signature, Words words) {
    return refuses(subject, infos_of(signature), words);
}

bool accepts(const Subject& subject, const Signature& signature) {
    const std::string message = refusal_of(subject, infos_of(signature));
    if (!message.empty()) {
        MESSAGE("validate says: ", message);
    }
    return message.empty();
}

TensorInfo configured_output(const Subject& subject, const Infos& infos) {
    Described with_tensors(infos);
    Described with_infos(infos);
    CHECK(subject.validate(with_tensors.tensors()).error_description() == "");
    CHECK(are_alike(*with_tensors.tensors().output->info(), infos.output));
    subject.configure(*subject.create(), with_tensors.tensors(), Form::tensors);
    subject.configure(*subject.create(), with_infos.tensors(), Form::infos);
    const TensorInfo output = *with_tensors.tensors().output->info();
    CHECK(are_alike(*with_infos.tensors().output->info(), output));
    return output;
}

bool are_alike(const TensorInfo& actual, const TensorInfo& expected) {
    const auto [scale, offset] = actual.quantization_info().uniform();
    const auto [expected_scale, expected_offset] = expected.quantization_info().uniform();
    const bool alike = actual.tensor_shape() == expected.tensor_shape() && actual.data_type() == expected.data_type() &&
                       actual.num_channels() == expected.num_channels() && offset == expected_offset &&
                       std::bit_cast<std::uint32_t>(scale) == std::bit_cast<std::uint32_t>(expected_scale);
    if (!alike) {
        MESSAGE("the info is ", description_of(actual), ", not ", description_of(expected));
    }
    return alike;
}

Names usual_names(const Signature& signature) { return {signature.b.exists() ? "input1" : "input", "input2"}; }

void check_types(const Subject& subject, const Signatures& supported) {
    std::set<std::string> seen;
    std::vector<std::string> entries;
    for (const Signature& signature : supported) {
        CHECK(accepts(subject, signature));
        entries.push_back(signature.type_names());
        seen.insert(entries.back());
    }
    Signatures others;
    for (const Signature& signature : supported) {
        for (const auto place : places) {
            for (auto type = static_cast<int>(U8); (signature.*place).exists() && type <= static_cast<int>(QS16);
                 ++type) {
                Signature other = signature;
                (other.*place).type = static_cast<DataType>(type);
                if (seen.insert(other.type_names()).second) {
                    others.push_back(other);
                }
            }
        }
    }
    for (const Signature& other : others) {
        const std::string message = refusal_of(subject, infos_of(other));
        if (!lists(message, other.type_names()) ||
            !std::ranges::all_of(entries, [&](const std::string& entry) { return lists(message, entry); })) {
            FAIL_CHECK(subject.name(), " on ", other.type_names(),
                       " should list that and its types, but says: ", message);
            return;
        }
    }
    CHECK(refuses(subject, others.front(), {others.front().type_names()}));
}

void check_inference(const Subject& subject, const Signatures& supported) {
    std::set<std::array<std::size_t, 4>> seen_inputs;
    for (auto [a, b, output] : supported) {
        INFO(subject.name(), " on ", Signature(a, b, output).type_names());
        a.scale = b.scale = output.scale = 0.25F;
        a.offset = b.offset = output.offset = a.type == QASYMM8 || a.type == QASYMM8_SIGNED ? 3 : 0;
        const TensorShape shape(5, 4);
        Infos infos{a.info(b.exists() ? TensorShape(5, 1) : shape), b.info({1, 4}), {}};
        if (seen_inputs
                .insert({static_cast<std::size_t>(a.type), a.channels, static_cast<std::size_t>(b.type), b.channels})
                .second) {
            CHECK(are_alike(configured_output(subject, infos), output.info(shape)));
        }
        infos.output = TensorInfo(output.channels, output.type);
        CHECK(are_alike(configured_output(subject, infos), output.info(shape)));
        if (is_data_type_quantized(output.type)) {
            output.scale = 8;
            infos.output = output.info({});
            CHECK(are_alike(configured_output(subject, infos), output.info(shape)));
        }
    }
}

void check_bad_tensors(const Subject& subject, const Signature& signature, const Names& names) {
    for (std::size_t place = 0; place < places.size(); ++place) {
        const Operand& operand = signature.*places[place];
        if (!operand.exists()) {
            continue;
        }
        const char* const name = name_at(names, place);
        INFO(subject.name(), ", ", std::string(name));
        Infos infos = infos_of(signature);
        Described described(infos);
        const auto [a, b, output] = described.tensors();
        CHECK(refuses_tensors(subject,
                              {place == 0 ? nullptr : a, place == 1 ? nullptr : b, place == 2 ? nullptr : output},
                              {name, "null"}));
        (infos.*info_places[place]).set_num_channels(3);
        CHECK(refuses(subject, infos, {name, "3 channels"}));
        // The first input sets the shape, so it can only be wrong by having none.
        infos.*info_places[place] = operand.info(place == 0 ? TensorShape() : TensorShape(3, 4));
        CHECK((place == 0 ? refuses(subject, infos, {name}) : refuses(subject, infos, {name, "(3,4)", "(5,4)"})));
    }
}

void check_bad_quantization(const Subject& subject, const Signature& signature) {
    using Limits = std::numeric_limits<float>;
    for (std::size_t place = 0; place < places.size(); ++place) {
        const Operand& operand = signature.*places[place];
        if (!is_data_type_quantized(operand.type)) {
            continue;
        }
        const char* const name = name_at(usual_names(signature), place);
        INFO(subject.name(), " on ", signature.type_names(), ", ", std::string(name));
        const auto with = [&](float scale, std::int32_t offset) {
            Signature changed = signature;
            changed.*places[place] = {operand.type, scale, offset};
            return changed;
        };
        for (const float scale : {0.0F, -1.0F, Limits::infinity(), Limits::quiet_NaN()}) {
            CHECK(refuses(subject, with(scale, 0), {name, "scale"}));
        }
        if (operand.type == QASYMM8 || operand.type == QASYMM8_SIGNED || operand.type == QASYMM16) {
            const std::int32_t limit = operand.type == QASYMM16 ? 65536 : 16384;
            for (const std::int32_t sign : {-1, 1}) {
                CHECK(accepts(subject, with(1, sign * limit)));
                CHECK(refuses(subject, with(1, sign * (limit + 1)),
                              {name, "offset", std::to_string(sign * (limit + 1))}));
            }
        }
    }
}

void check_validation(const Subject& subject, const Signatures& supported) {
    check_types(subject, supported);
    check_inference(subject, supported);
    check_bad_tensors(subject, supported.front(), usual_names(supported.front()));
    for (const Signature& signature : supported) {
        if (signature.output.type != S32) { // A product of codes has no use for their scales.
            check_bad_quantization(subject, signature);
        }
    }
}

} // namespace test
