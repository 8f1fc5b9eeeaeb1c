#include "formulas.hpp"
#include "trials.hpp"
#include "validation.hpp"

#include <weft/kernels/elementwise/comparison.hpp>

using namespace test;
using namespace weft;
using enum DataType;
using enum ComparisonOperation;

namespace {

auto compare(ComparisonOperation operation) { return binary<ComparisonKernel>(operation); }
auto threshold(const ThresholdKernelInfo& info) { return unary<ThresholdKernel>(info); }

Signatures comparable_types() {
    Signatures types = binary_in(number_types({QASYMM8, QASYMM8_SIGNED}));
    for (Signature& signature : types) {
        signature.output = U8;
    }
    return types;
}

bool holds(ComparisonOperation operation, double a, double b) {
    switch (operation) {
    case Equal: return a == b;
    case NotEqual: return a != b;
    case Greater: return a > b;
    case GreaterEqual: return a >= b;
    case Less: return a < b;
    default: return a <= b;
    }
}

Reference comparison(const Signature& signature, ComparisonOperation operation) {
    return [=](const Point& point) {
        const bool is_true = is_data_type_quantized(signature.a.type)
                                 ? holds(operation, real_of(signature.a, point.a), real_of(signature.b, point.b))
                                 : holds(operation, point.a, point.b);
        return is_true ? 255 : 0;
    };
}

Reference thresholded(const ThresholdKernelInfo& info) {
    return [=](const Point& point) {
        const bool is_true = info.type == ThresholdType::BINARY ? point.a > info.threshold
                                                                : point.a >= info.threshold && point.a <= info.upper;
        return is_true ? info.true_value : info.false_value;
    };
}

const property::Entrant comparisons("comparison", [](Random& random) {
    const auto operation = property::any_of<ComparisonOperation>(random, 6);
    const std::vector types = number_types({QASYMM8, QASYMM8_SIGNED});
    return property::elementwise(random, compare(operation), {types, types, {U8}},
                                 [&](const Signature& signature) { return comparison(signature, operation); });
});

const property::Entrant thresholds("threshold", [](Random& random) {
    const auto byte = [&] { return random.value<std::uint8_t>(); };
    const ThresholdKernelInfo info{byte(), byte(), byte(), property::any_of<ThresholdType>(random, 2), byte()};
    return property::elementwise(random, threshold(info), {number_types()},
                                 [&](const Signature&) { return thresholded(info); });
});

} // namespace

TEST_CASE("ComparisonKernel") {
    for (const ComparisonOperation operation : {Equal, NotEqual, Greater, GreaterEqual, Less, LessEqual}) {
        CAPTURE(operation);
        for (const Signature& types : comparable_types()) {
            for (const Signature& signature : quantizations_of(types)) {
                Sweep{compare(operation), signature, comparison(signature, operation)}.thoroughly();
            }
        }
        CHECK(result_of(compare(operation), {F32, F32, U8}, not_a_number, 1) == (operation == NotEqual ? 255 : 0));
    }
    CHECK(result_of(compare(Equal), {{QASYMM8, 0.5F, 10}, {QASYMM8, 2, 0}, U8}, 18, 2) == 255);
    CHECK(result_of(compare(Greater), {S32, S32, U8}, 16777217, 16777216) == 255);
    check_validation(compare(Less), comparable_types());
    CHECK(refuses(compare(unlisted<ComparisonOperation>()), {U8, U8, U8}, {"operation", "99"}));
}

TEST_CASE("FixedComparisonKernel") {
    const auto subject = binary<FixedComparisonKernel<GreaterEqual>>();
    const Signature signature{S16, S16, U8};
    Sweep{subject, signature, comparison(signature, GreaterEqual)}.thoroughly();
    check_inference(subject, comparable_types());
    check_bad_tensors(subject, signature, usual_names(signature));
}

TEST_CASE("ThresholdKernel") {
    using enum ThresholdType;
    for (const ThresholdKernelInfo info : std::initializer_list<ThresholdKernelInfo>{{100, 3, 200, BINARY, 150},
                                                                                     {0, 255, 0, BINARY, 0},
                                                                                     {128, 0, 1, BINARY, 0},
                                                                                     {255, 7, 9, BINARY, 0},
                                                                                     {100, 3, 200, RANGE, 150},
                                                                                     {0, 7, 9, RANGE, 255},
                                                                                     {128, 9, 7, RANGE, 128},
                                                                                     {150, 3, 200, RANGE, 100}}) {
        INFO("threshold ", info.threshold, ", upper ", info.upper);
        Sweep{threshold(info), {U8, U8}, thresholded(info)}.thoroughly();
    }
    CHECK(result_of(threshold({100, 3, 200, BINARY, 0}), {U8, U8}, 100) == 3);
    CHECK(result_of(threshold({100, 3, 200, RANGE, 100}), {U8, U8}, 100) == 200);
    for (const Signature& signature : unary_in(number_types())) {
        const DataType type = signature.a.type;
        const double low = is_float(type) ? -2.5 : lowest(type);
        const double high = is_float(type) ? 1000 : highest(type);
        for (const ThresholdKernelInfo info :
             {ThresholdKernelInfo(high - 1, low, high), {low + 1, high, 3, RANGE, 100}}) {
            Sweep{threshold(info), signature, thresholded(info)}.thoroughly();
        }
    }
    CHECK(refuses(threshold({100, 0, 256}), {U8, U8}, {"true_value", "256", "255"}));
    CHECK(refuses(threshold({0.5, 0, 1}), {U16, U16}, {"threshold", "0.5"}));
    CHECK(refuses(threshold({not_a_number, 0, 1}), {F32, F32}, {"threshold", "NaN"}));
    check_validation(threshold({}), unary_in(number_types()));
    CHECK(refuses(threshold({1, 2, 3, unlisted<ThresholdType>(), 4}), {U8, U8}, {"type", "99"}));
}
