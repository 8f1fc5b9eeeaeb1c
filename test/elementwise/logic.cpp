#include "trials.hpp"
#include "validation.hpp"

using namespace test;
using namespace weft;
using enum DataType;

namespace {

struct Operation {
    Call subject;
    bool is_binary;
    int (*formula)(int, int);

    double operator()(const Point& point) const {
        return formula(static_cast<int>(point.a), static_cast<int>(point.b));
    }
};

std::vector<Operation> operations() {
    return {{binary<LogicalAndKernel>(), true, [](int a, int b) { return a != 0 && b != 0 ? 1 : 0; }},
            {binary<LogicalOrKernel>(), true, [](int a, int b) { return a != 0 || b != 0 ? 1 : 0; }},
            {unary<LogicalNotKernel>(), false, [](int a, int /*b*/) { return a == 0 ? 1 : 0; }},
            {binary<BitwiseAndKernel>(), true, [](int a, int b) { return a & b; }},
            {binary<BitwiseOrKernel>(), true, [](int a, int b) { return a | b; }},
            {binary<BitwiseXorKernel>(), true, [](int a, int b) { return a ^ b; }},
            {unary<BitwiseNotKernel>(), false, [](int a, int /*b*/) { return 255 - a; }}};
}

property::Trial draw_logic(Random& random, int kernel) {
    const Operation operation = operations()[static_cast<std::size_t>(kernel)];
    return property::elementwise(random, operation.subject, {{U8}, std::vector(operation.is_binary ? 1 : 0, U8)},
                                 [&](const Signature&) { return Reference(operation); });
}

const property::Entrant entrant("logic", 7, draw_logic);

} // namespace

TEST_CASE("the bitwise kernels, and the logical ones, which give 1 or 0") {
    for (const Operation& operation : operations()) {
        const Signatures types = operation.is_binary ? binary_in({U8}) : unary_in({U8});
        Sweep{operation.subject, types.front(), operation}.thoroughly();
        check_validation(operation.subject, types);
    }
}
