#include "../../support/sweep.hpp"
#include "../../support/validation.hpp"

#include <weft/kernels/elementwise/logic.hpp>

using namespace test;
using namespace weft;
using enum DataType;

namespace {

void check_on_bytes(const Subject& subject, const Signatures& types, int (*formula)(int, int)) {
    const auto reference = [=](const Point& point) {
        return formula(static_cast<int>(point.a), static_cast<int>(point.b));
    };
    Sweep{subject, types.front(), reference}.thoroughly();
    check_validation(subject, types);
}

} // namespace

TEST_CASE("the logical kernels give 1 or 0") {
    check_on_bytes(binary<LogicalAndKernel>(), binary_in({U8}), [](int a, int b) { return a != 0 && b != 0 ? 1 : 0; });
    check_on_bytes(binary<LogicalOrKernel>(), binary_in({U8}), [](int a, int b) { return a != 0 || b != 0 ? 1 : 0; });
    check_on_bytes(unary<LogicalNotKernel>(), unary_in({U8}), [](int a, int /*b*/) { return a == 0 ? 1 : 0; });
}

TEST_CASE("the bitwise kernels") {
    check_on_bytes(binary<BitwiseAndKernel>(), binary_in({U8}), [](int a, int b) { return a & b; });
    check_on_bytes(binary<BitwiseOrKernel>(), binary_in({U8}), [](int a, int b) { return a | b; });
    check_on_bytes(binary<BitwiseXorKernel>(), binary_in({U8}), [](int a, int b) { return a ^ b; });
    check_on_bytes(unary<BitwiseNotKernel>(), unary_in({U8}), [](int a, int /*b*/) { return 255 - a; });
}
