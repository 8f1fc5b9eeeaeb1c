#include "../property/trial.hpp"
#include "formulas.hpp"

using namespace test;
using namespace weft;
using enum DataType;

namespace {

void check_along_an_axis(Random& random) {
    const Indices extents = random.shape(4, 2000);
    const auto axis = static_cast<std::size_t>(random.between(0, 3));
    const DataType reals = random.pick(float_types());
    const auto type = random.pick<DataType>({U8, S8, U16, S16, QASYMM8, QSYMM8_PER_CHANNEL, S32});
    std::vector<float> scales(static_cast<std::size_t>(extents[axis]));
    std::vector<std::int32_t> offsets(random.one_in(4) ? 0 : scales.size());
    std::ranges::generate(scales,
                          [&] { return static_cast<float>(random.between(1, 64)) / random.pick<float>({16, 70}); });
    std::ranges::generate(offsets, [&] { return static_cast<std::int32_t>(random.between(-100, 200)); });
    const AxisQuantization along{static_cast<int>(axis), scales, offsets};
    const auto code_at = [&](const Indices& at) {
        const auto k = static_cast<std::size_t>(at[axis]);
        return test::Operand(type, scales[k], offsets.empty() ? 0 : offsets[k]);
    };
    const Layouts layouts = random.one_in(2) ? Layouts::dense : Layouts::forward;
    ArrayTensor values(random, extents, reals, 1, layouts);
    ArrayTensor codes(random, extents, type, 1, layouts);
    Box(extents).for_each([&](const Indices& at) { store(reals, random.value<float>(), values.address_of(at)); });
    const Box box = Box::random_part(random, extents);
    if (type != S32) {
        const auto rounding =
            random.pick<RoundingPolicy>({RoundingPolicy::TO_NEAREST_UP, RoundingPolicy::TO_NEAREST_EVEN});
        const Expectation quantized(codes, box, [&](const Indices& at, std::byte* element) {
            store(type, quantize(code_at(at), static_cast<float>(load(reals, values.address_of(at))), rounding),
                  element);
        });
        run_kernel<QuantizationKernel>(random, box, codes, std::tie(values), along, rounding);
        REQUIRE(quantized.is_met());
    }
    const Expectation restored(values, box, [&](const Indices& at, std::byte* element) {
        const double steps = load(type, codes.address_of(at)) - code_at(at).offset;
        store(reals, reference::product(static_cast<float>(steps), code_at(at).scale), element);
    });
    run_kernel<DequantizationKernel>(random, box, values, std::tie(codes), along);
    REQUIRE(restored.is_met());
}

const property::Entrant along_axes("quantisation along an axis", check_along_an_axis);

} // namespace

TEST_CASE("each index of an axis has its own scale and offset") { for_seeds(200, check_along_an_axis); }

TEST_CASE("bad scales, offsets and axes are refused") {
    const TensorInfo reals({2, 3}, 1, F32);
    const TensorInfo codes({2, 3}, 1, S8);
    const auto refusal = [&](int axis, const std::vector<float>& scales, const std::vector<std::int32_t>& offsets) {
        const AxisQuantization along{axis, scales, offsets};
        const Status status = QuantizationKernel::validate(&reals, &codes, along);
        CHECK(bool(DequantizationKernel::validate(&codes, &reals, along)) == bool(status));
        return status.error_description();
    };
    CHECK(refusal(-1, {1, 2, 3}, {}) == "");
    CHECK(mentions(refusal(0, {1, 2, 3}, {}), "3 scales", "2 indices"));
    CHECK(mentions(refusal(0, {1, 2}, {1}), "1 offsets"));
    CHECK(mentions(refusal(0, {1, 0}, {}), "scale 1 is 0"));
    CHECK(mentions(refusal(0, {1, 1}, {0, 20000}), "offset 1 is 20000"));
    CHECK(mentions(refusal(-3, {1, 1}, {}), "axis is -3"));
}
