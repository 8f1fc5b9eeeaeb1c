#include "../support/tensors.hpp"
#include "../support/values.hpp"
#include "formulas.hpp"

using namespace test;
using namespace weft;
using enum DataType;

TEST_CASE("a PixelValue holds an element's bytes, and zeros after them") {
    CHECK(PixelValue().value.u64 == 0);
    CHECK(PixelValue(std::int8_t{-2}).value.u64 == 0xFE);
    CHECK(PixelValue(1.0F).value.u64 == 0x3F800000);
    CHECK(PixelValue(1.0F).get<std::uint32_t>() == 0x3F800000);
    CHECK(PixelValue(2.5).value.f64 == 2.5);
    CHECK(PixelValue(std::complex<float>(1, -2)).value.u64 == 0xC00000003F800000);
    CHECK(PixelValue(0x030201U).value.rgb[2] == 3);
    std::int16_t element = 0;
    PixelValue(std::int16_t{-300}).get(element);
    CHECK(element == -300);
}

TEST_CASE("a PixelValue converts a number to a type") {
    for (const DataType type : {U8, S8, U16, S16, U32, S32, F16, BFLOAT16, F32}) {
        for (const double number : {0.0, 2.7, -2.7, 300.0, -300.0, 70000.0, 5e9, -5e9, HUGE_VAL}) {
            INFO(number, " as ", to_string(type));
            const double expected = is_float(type) ? nearest(type, number) : saturate(type, std::trunc(number));
            const PixelValue pixel(number, type);
            CHECK(value_of(type, pixel.get<Bits>()) == expected);
            CHECK((pixel.value.u64 >> (8 * data_size_from_type(type))) == 0);
        }
    }
    CHECK(PixelValue(not_a_number, S32).value.s32 == 0);
    CHECK(PixelValue(0.1, F64).value.f64 == 0.1);
    CHECK(PixelValue(-5e9, S64).value.s64 == -5000000000);
    CHECK(PixelValue(1e30, S64).value.s64 == INT64_MAX);
    CHECK(PixelValue(1e30, U64).value.u64 == UINT64_MAX);
    CHECK(PixelValue(-1, U64).value.u64 == 0);
}

TEST_CASE("a quantised PixelValue holds the code") {
    CHECK(PixelValue(1.25, QASYMM8, {0.5F, 10}).value.u64 == 13);
    CHECK(PixelValue(1000, QASYMM8, {0.5F, 10}).value.u64 == 255);
    CHECK(PixelValue(-1.25, QASYMM8_SIGNED, {0.5F, -10}).get<std::int8_t>() == -13);
    CHECK(PixelValue(-100, QSYMM8, {0.5F}).get<std::int8_t>() == -128);
    CHECK(PixelValue(-100, QSYMM16, {0.5F}).get<std::int16_t>() == -200);
    CHECK(PixelValue(100, QASYMM16, {0.5F, 40000}).value.u64 == 40200);
    CHECK(mentions(error_from([] { return PixelValue(1, QASYMM8); }), "PixelValue", "scale"));
}
