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

Described described(const Infos& infos) {
    return {infos.b.data_type() == UNKNOWN ? std::vector{infos.a} : std::vector{infos.a, infos.b}, infos.output};
}

std::string refusal_of(const Call& subject, const Infos& infos) {
    return subject.refusal_of(described(infos).operands);
}

/// Whether the message has the entry whole, and not as a part of a longer one.
bool lists(const std::string& message, const std::string& entry) {
    return (message + ";").find(std::string(" ").append(entry).append(";")) != std::string::npos;
}

} // namespace

bool refuses(const Call& subject, const Infos& infos, Words words) {
    return refuses_operands(subject, described(infos).operands, words);
}

bool refuses(const Call& subject, const Signature& signature, Words words) {
    return refuses(subject, infos_of(signature), words);
}

bool accepts(const Call& subject, const Signature& signature) {
    const std::string message = refusal_of(subject, infos_of(signature));
    if (!message.empty()) {
        MESSAGE("validate says: ", message);
    }
    return message.empty();
}

TensorInfo configured_output(const Call& subject, const Infos& infos) {
    const Described with_tensors = described(infos);
    const Described with_infos = described(infos);
    CHECK(subject.refusal_of(with_tensors.operands) == "");
    CHECK(are_alike(*with_tensors.output.info(), infos.output));
    subject.make(Form::tensors, with_tensors.operands);
    subject.make(Form::infos, with_infos.operands);
    CHECK(are_alike(*with_infos.output.info(), *with_tensors.output.info()));
    return *with_tensors.output.info();
}

Names usual_names(const Signature& signature) { return {signature.b.exists() ? "input1" : "input", "input2"}; }

void check_types(const Call& subject, const Signatures& supported) {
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
            FAIL_CHECK(std::string(subject.name), " on ", other.type_names(),
                       " should list that and its types, but says: ", message);
            return;
        }
    }
    CHECK(refuses(subject, others.front(), {others.front().type_names()}));
}

void check_inference(const Call& subject, const Signatures& supported) {
    std::set<std::array<std::size_t, 4>> seen_inputs;
    for (auto [a, b, output] : supported) {
        INFO(std::string(subject.name), " on ", Signature(a, b, output).type_names());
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

void check_bad_tensors(const Call& subject, const Signature& signature, const Names& names) {
    for (std::size_t place = 0; place < places.size(); ++place) {
        const Operand& operand = signature.*places[place];
        if (!operand.exists()) {
            continue;
        }
        const char* const name = name_at(names, place);
        INFO(std::string(subject.name), ", ", std::string(name));
        Infos infos = infos_of(signature);
        Described tensors = described(infos);
        if (places[place] == &Signature::output) {
            tensors.operands.output = nullptr;
        } else {
            tensors.operands.inputs[place] = nullptr;
        }
        CHECK(refuses_operands(subject, tensors.operands, {name, "null"}));
        (infos.*info_places[place]).set_num_channels(3);
        CHECK(refuses(subject, infos, {name, "3 channels"}));
        // The first input sets the shape, so it can only be wrong by having none.
        infos.*info_places[place] = operand.info(place == 0 ? TensorShape() : TensorShape(3, 4));
        CHECK((place == 0 ? refuses(subject, infos, {name}) : refuses(subject, infos, {name, "(3,4)", "(5,4)"})));
    }
}

void check_bad_quantization(const Call& subject, const Signature& signature) {
    using Limits = std::numeric_limits<float>;
    for (std::size_t place = 0; place < places.size(); ++place) {
        const Operand& operand = signature.*places[place];
        if (!is_data_type_quantized(operand.type)) {
            continue;
        }
        const char* const name = name_at(usual_names(signature), place);
        INFO(std::string(subject.name), " on ", signature.type_names(), ", ", std::string(name));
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

void check_validation(const Call& subject, const Signatures& supported) {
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
