#include "../support/doctest.hpp"
#include "../support/values.hpp"

#include <weft/acl.hpp>

#include <cmath>

using namespace arm_compute;
using enum DataType;

namespace {

template <class Function, class Kernel>
constexpr bool runs = std::same_as<Function, weft::Function<Kernel>>;

// The functions are run below, so this ties each kernel's name to a result.
static_assert(runs<NEAbsoluteDifference, NEAbsoluteDifferenceKernel>);
static_assert(runs<NEAccumulate, NEAccumulateKernel>);
static_assert(runs<NEAccumulateSquared, NEAccumulateSquaredKernel>);
static_assert(runs<NEAccumulateWeighted, NEAccumulateWeightedKernel>);
static_assert(runs<NEActivationLayer, NEActivationLayerKernel>);
static_assert(runs<NEArithmeticAddition, NEArithmeticAdditionKernel>);
static_assert(runs<NEArithmeticSubtraction, NEArithmeticSubtractionKernel>);
static_assert(runs<NEBitwiseAnd, NEBitwiseAndKernel>);
static_assert(runs<NEBitwiseNot, NEBitwiseNotKernel>);
static_assert(runs<NEBitwiseOr, NEBitwiseOrKernel>);
static_assert(runs<NEBitwiseXor, NEBitwiseXorKernel>);
static_assert(runs<NEComplexPixelWiseMultiplication, NEComplexPixelWiseMultiplicationKernel>);
static_assert(runs<NEDepthConvertLayer, NEDepthConvertLayerKernel>);
static_assert(runs<NEDequantizationLayer, NEDequantizationLayerKernel>);
static_assert(runs<NEElementwiseDivision, NEDivisionOperationKernel>);
static_assert(runs<NEElementwisePower, NEPowerOperationKernel>);
static_assert(runs<NEFill, NEMemsetKernel>);
static_assert(runs<NEFloor, NEFloorKernel>);
static_assert(runs<NEPixelWiseMultiplication, NEPixelWiseMultiplicationKernel>);
static_assert(runs<NEQuantizationLayer, NEQuantizationLayerKernel>);
static_assert(runs<NERange, NERangeKernel>);
static_assert(runs<NESelect, NESelectKernel>);
static_assert(runs<NETableLookup, NETableLookupKernel>);
static_assert(std::derived_from<NEThreshold, weft::Function<NEThresholdKernel>>);

/// A row of numbers that passes for a pointer to its tensor.
class Row {
public:
    [[gnu::noinline]] Row(DataType type, std::initializer_list<double> values, std::size_t channels = 1) {
        const QuantizationInfo halves = is_data_type_quantized(type) ? QuantizationInfo(0.5F, 0) : QuantizationInfo();
        tensor_.allocator()->init(TensorInfo(TensorShape(values.size() / channels), channels, type, halves));
        tensor_.allocator()->allocate();
        std::uint8_t* next = tensor_.buffer();
        for (const double value : values) {
            test::store(type, value, next);
            next += data_size_from_type(type);
        }
    }
    Row(const Row&) = delete;
    Row& operator=(const Row&) = delete;
    [[gnu::noinline]] ~Row() = default;

    operator ITensor*() { return &tensor_; }

    /// Near enough to tell one function from another.
    [[gnu::noinline]] bool holds(std::initializer_list<double> expected) const {
        const DataType type = tensor_.info()->data_type();
        const std::uint8_t* next = tensor_.buffer();
        return expected.size() * data_size_from_type(type) == tensor_.info()->total_size() &&
               std::ranges::all_of(expected, [&](double value) {
                   return std::fabs(test::load(type, std::exchange(next, next + data_size_from_type(type))) - value) <
                          1e-4;
               });
    }

private:
    Tensor tensor_;
};

/// `cold` saves compile time.
template <class Function, class... Arguments>
[[gnu::cold]] void run(Arguments&&... arguments) {
    Function function;
    function.configure(std::forward<Arguments>(arguments)...);
    function.run();
}

/// Runs a function whose output follows its inputs.
template <class Function>
const Row& of(Row& input, Row& output, auto... options) {
    run<Function>(input, output, options...);
    return output;
}

template <class Function>
const Row& of(Row& a, Row& b, Row& output, auto... options) {
    run<Function>(a, b, output, options...);
    return output;
}

} // namespace

TEST_CASE("ACL's names for arithmetic") {
    Row a(F32, {-3, 5});
    Row b(F32, {2, 1});
    Row out(F32, {0, 0});
    CHECK(of<NEArithmeticAddition>(a, b, out, ConvertPolicy::WRAP).holds({-1, 6}));
    CHECK(of<NEArithmeticSubtraction>(a, b, out, ConvertPolicy::WRAP).holds({-5, 4}));
    CHECK(of<NEPixelWiseMultiplication>(a, b, out, 0.25F, ConvertPolicy::WRAP, RoundingPolicy::TO_ZERO)
              .holds({-1.5, 1.25}));
    CHECK(of<NEAbsoluteDifference>(a, b, out).holds({5, 4}));
    CHECK(of<NEElementwiseDivision>(a, b, out).holds({-1.5, 5}));
    CHECK(of<NEElementwiseMax>(a, b, out).holds({2, 5}));
    CHECK(of<NEElementwiseMin>(a, b, out).holds({-3, 1}));
    CHECK(of<NEElementwisePower>(a, b, out).holds({9, 5}));
    CHECK(of<NEElementwiseSquaredDiff>(a, b, out).holds({25, 16}));
    CHECK(of<NEPReluLayer>(a, b, out).holds({-6, 5}));
    Row z(F32, {1, 2}, 2);
    CHECK(of<NEComplexPixelWiseMultiplication>(z, z, z).holds({-3, 4}));
}

TEST_CASE("ACL's names for functions of one number") {
    Row x(F32, {0.25, 2.75});
    Row signs(F32, {-2, 3});
    Row out(F32, {0, 0});
    CHECK(of<NEAbsLayer>(signs, out).holds({2, 3}));
    CHECK(of<NENegLayer>(signs, out).holds({2, -3}));
    CHECK(of<NEActivationLayer>(signs, out, ActivationLayerInfo(ActivationLayerInfo::ActivationFunction::RELU))
              .holds({0, 3}));
    CHECK(of<NEExpLayer>(x, out).holds({1.28403, 15.64263}));
    CHECK(of<NELogLayer>(x, out).holds({-1.38629, 1.01160}));
    CHECK(of<NERsqrtLayer>(x, out).holds({2, 0.60302}));
    CHECK(of<NESinLayer>(x, out).holds({0.24740, 0.38166}));
    CHECK(of<NEFloor>(x, out).holds({0, 2}));
    CHECK(of<NERoundLayer>(x, out).holds({0, 3}));
}

TEST_CASE("ACL's names for comparisons and logic") {
    Row a(U8, {0, 6, 12, 0});
    Row b(U8, {5, 6, 10, 0});
    Row out(U8, {0, 0, 0, 0});
    CHECK(of<NEEqual>(a, b, out).holds({0, 255, 0, 255}));
    CHECK(of<NENotEqual>(a, b, out).holds({255, 0, 255, 0}));
    CHECK(of<NEGreater>(a, b, out).holds({0, 0, 255, 0}));
    CHECK(of<NEGreaterEqual>(a, b, out).holds({0, 255, 255, 255}));
    CHECK(of<NELess>(a, b, out).holds({255, 0, 0, 0}));
    CHECK(of<NELessEqual>(a, b, out).holds({255, 255, 0, 255}));
    CHECK(of<NEElementwiseComparison>(a, b, out, ComparisonOperation::Greater).holds({0, 0, 255, 0}));
    CHECK(of<NEThreshold>(a, out, ThresholdKernelInfo(6, 1, 2, ThresholdType::BINARY, 0)).holds({1, 1, 2, 1}));
    CHECK(of<NELogicalAnd>(a, b, out).holds({0, 1, 1, 0}));
    CHECK(of<NELogicalOr>(a, b, out).holds({1, 1, 1, 0}));
    CHECK(of<NELogicalNot>(a, out).holds({1, 0, 0, 1}));
    CHECK(of<NEBitwiseAnd>(a, b, out).holds({0, 6, 8, 0}));
    CHECK(of<NEBitwiseOr>(a, b, out).holds({5, 6, 14, 0}));
    CHECK(of<NEBitwiseXor>(a, b, out).holds({5, 0, 6, 0}));
    CHECK(of<NEBitwiseNot>(a, out).holds({255, 249, 243, 255}));
    run<NESelect>(a, a, b, out);
    CHECK(out.holds({5, 6, 12, 0}));
}

TEST_CASE("ACL's names for conversions") {
    Row reals(F32, {2.75});
    Row bytes(U8, {0});
    Row words(S16, {0});
    Row codes(QASYMM8, {0});
    Row signed_codes(QASYMM8_SIGNED, {0});
    CHECK(of<NECast>(reals, bytes, ConvertPolicy::SATURATE).holds({2}));
    CHECK(of<NEDepthConvertLayer>(bytes, words, ConvertPolicy::SATURATE, 3U).holds({16}));
    CHECK(of<NEQuantizationLayer>(reals, codes).holds({6}));
    CHECK(of<NEDequantizationLayer>(codes, reals).holds({3}));
    CHECK(of<weft::Function<NEConvertQuantizedSignednessKernel>>(codes, signed_codes).holds({-122}));
}

TEST_CASE("ACL's names for image operations and generators") {
    Row bytes(U8, {3, 4});
    Row out(U8, {11, 20});
    Row sums(S16, {0, 1});
    Row squares(S16, {4, 5});
    CHECK(of<NEAccumulate>(bytes, sums).holds({3, 5}));
    run<NEAccumulateSquared>(bytes, 1U, squares);
    CHECK(squares.holds({8, 13}));
    run<NEAccumulateWeighted>(bytes, 0.25F, out);
    CHECK(out.holds({9, 16}));
    Row gx(S16, {3, 5});
    Row gy(S16, {8, 13});
    CHECK(of<NEPhase>(gx, gy, out).holds({49, 49}));
    CHECK(of<NEMagnitude>(gx, gy, gx).holds({9, 14}));
    const Lut lut(256, U8);
    lut.buffer()[4] = 44;
    run<NETableLookup>(bytes, &lut, out);
    CHECK(out.holds({0, 44}));
    run<NEFill>(out, PixelValue(7, U8));
    CHECK(out.holds({7, 7}));
    run<NERange>(out, 2.0F, 8.0F, 3.0F);
    CHECK(out.holds({2, 5}));
}
