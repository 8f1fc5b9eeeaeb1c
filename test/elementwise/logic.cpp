#include "../support/values.hpp"
#include "trials.hpp"
#include "validation.hpp"

using namespace test;
using namespace weft;
using enum DataType;

namespace {

struct Operation {
    Call subject;
    bool is_binary;
    Bits (*formula)(Bits, Bits);
    std::vector<DataType> types = integer_types();

    Reference on(const Signature& signature) const {
        return [type = signature.a.type, of_bits = formula](const Point& point) {
            return value_of(type, of_bits(bits_of(type, point.a), bits_of(type, point.b)));
        };
    }

    Signatures signatures(const std::vector<DataType>& of) const { return is_binary ? binary_in(of) : unary_in(of); }
};

std::vector<Operation> operations() {
    return {{binary<LogicalAndKernel>(), true, [](Bits a, Bits b) { return a != 0 && b != 0 ? 1U : 0U; }, {U8}},
            {binary<LogicalOrKernel>(), true, [](Bits a, Bits b) { return a != 0 || b != 0 ? 1U : 0U; }, {U8}},
            {unary<LogicalNotKernel>(), false, [](Bits a, Bits /*b*/) { return a == 0 ? 1U : 0U; }, {U8}},
            {binary<BitwiseAndKernel>(), true, [](Bits a, Bits b) { return a & b; }},
            {binary<BitwiseOrKernel>(), true, [](Bits a, Bits b) { return a | b; }},
            {binary<BitwiseXorKernel>(), true, [](Bits a, Bits b) { return a ^ b; }},
            {unary<BitwiseNotKernel>(), false, [](Bits a, Bits /*b*/) { return ~a; }}};
}

property::Trial draw_logic(Random& random, int kernel) {
    const Operation operation = operations()[static_cast<std::size_t>(kernel)];
    const auto of_bits = [&](const Signature& signature) { return operation.on(signature); };
    property::Trial trial = property::elementwise(
        random, operation.subject, {operation.types, operation.is_binary ? operation.types : std::vector<DataType>()},
        of_bits);
    // A double keeps no NaN's bits.
    trial.draw_value = [draw = trial.draw_value](Random& dice, DataType type) {
        const double value = draw(dice, type);
        return std::isnan(value) ? 1 : value;
    };
    return trial;
}

const property::Entrant entrant("logic", 7, draw_logic);

} // namespace

TEST_CASE("the bitwise kernels, and the logical ones, which give 1 or 0") {
    for (const Operation& operation : operations()) {
        for (const Signature& signature : operation.signatures(operation.types)) {
            Sweep{operation.subject, signature, operation.on(signature)}.thoroughly();
        }
        check_validation(operation.subject,
                         operation.signatures(operation.types.size() == 1 ? operation.types : number_types()));
    }
}

TEST_CASE("the bitwise kernels take the bits of floats") {
    for (const DataType type : float_types()) {
        CHECK(result_of(binary<BitwiseXorKernel>(), {type, type, type}, 1.5, -0.0) == -1.5);
        CHECK(result_of(binary<BitwiseOrKernel>(), {type, type, type}, 1.5, 1.25) == 1.75);
        CHECK(result_of(binary<BitwiseAndKernel>(), {type, type, type}, -1.75, 1.5) == 1.5);
        CHECK(result_of(unary<BitwiseNotKernel>(), {type, type}, 1) == spacing(type, 3) - 4);
    }
}
