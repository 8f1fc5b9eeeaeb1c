#include "../support/reference.hpp"
#include "../support/tensors.hpp"
#include "../support/values.hpp"
#include "formulas.hpp"
#include "validation.hpp"

#include <weft/kernels/elementwise/generators.hpp>

using namespace test;
using namespace weft;
using enum DataType;

namespace {

auto range(float start, float end, float step) { return generator<RangeKernel>(start, end, step); }

using ElementAt = std::function<std::uint64_t(Index x)>;

void check_generated(const Call& subject, Random& random, ArrayTensor& output, const Box& box,
                     const ElementAt& element_at) {
    const Expectation expectation(output, box, [&](const Indices& at, std::byte* element) {
        const std::uint64_t bits = element_at(at[0]);
        std::memcpy(element, &bits, static_cast<std::size_t>(output.element_size()));
    });
    const Window window = box.window();
    subject.run({{}, &output}, random.one_in(2) ? Form::tensors : Form::infos,
                box.is_whole(output.extents()) ? nullptr : &window);
    REQUIRE(expectation.is_met());
}

/// Once whole and dense, and once in a random layout and window.
void check_range(DataType type, float start, float end, float step, Index count) {
    INFO(to_string(type), " from ", start, " to ", end, " by ", step);
    const auto element_at = [&](Index i) {
        return is_float(type) ? bits_of(type, start + reference::product(static_cast<float>(i), step))
                              : bits_of(type, start + static_cast<double>(i) * step);
    };
    Random random(static_cast<std::uint64_t>(count));
    ArrayTensor dense(random, {count}, type, 1, Layouts::dense);
    check_generated(range(start, end, step), random, dense, Box({count}), element_at);
    ArrayTensor strided(random, {count}, type);
    check_generated(range(start, end, step), random, strided, Box::random_part(random, {count}), element_at);
}

bool refuses_range(const TensorInfo& output, float start, float end, float step, Words words) {
    return refuses(range(start, end, step), Infos{{}, {}, output}, words);
}

} // namespace

TEST_CASE("FillKernel") {
    Random random(1);
    for (const auto& [type, channels] : std::initializer_list<std::pair<DataType, std::size_t>>{
             {U8, 1}, {QASYMM8, 1}, {F16, 1}, {U8, 2}, {U8, 3}, {F32, 1}, {U8, 4}, {S16, 2}, {S64, 1}, {F32, 2}}) {
        for (Index i = 1; i <= 150; ++i) {
            const std::uint64_t bits = random.bits();
            const bool is_row = i <= 4 * 32 + 1;
            const Indices extents =
                is_row ? Indices{i} : random.shape(static_cast<std::size_t>(random.between(1, 6)), 2000);
            ArrayTensor output(random, extents, type, channels, is_row ? Layouts::dense : Layouts::forward);
            check_generated(generator<FillKernel>(pixel_with_bits(bits)), random, output,
                            is_row ? Box(extents) : Box::random_part(random, extents),
                            [=](Index /*x*/) { return bits; });
        }
    }
}

TEST_CASE("FillKernel refuses a tensor that has no shape or has other elements") {
    const auto subject = generator<FillKernel>(PixelValue());
    CHECK(refuses(subject, Infos{}, {"tensor"}));
    CHECK(refuses(subject, Infos{{}, {}, TensorInfo(1, U8)}, {"tensor"}));
    CHECK(refuses(subject, Infos{{}, {}, {{4}, 3, S16}}, {"tensor", "3 channels"}));
    CHECK(refuses(subject, Infos{{}, {}, {{4}, 4, F32}}, {"tensor", "4 channels"}));
    CHECK(mentions(FillKernel::validate(nullptr, {}).error_description(), "FillKernel", "tensor", "null"));
}

TEST_CASE("RangeKernel at every length") {
    for (const DataType type : {U8, S8, U16, S16, U32, S32, F16, F32}) {
        const float start = type == S8 ? -100 : 3;
        const float step = is_float(type) ? 0.3F : 1;
        for (Index count = 1; count <= 4 * 32 + 1; ++count) {
            const float steps = static_cast<float>(count) - (is_float(type) ? 0.5F : 0);
            check_range(type, start, start + steps * step, step, count);
        }
    }
}

TEST_CASE("RangeKernel is exact over a type's whole range, and downwards") {
    check_range(U8, 0, 255, 2, 128);
    check_range(S8, -128, 127, 1, 255);
    check_range(S8, 127, -128, -128, 2);
    check_range(U16, 0, 65535, 1, 65535);
    check_range(S16, 32767, -32768, -7, 9363);
    check_range(S32, 0x1p24F, 0x1p24F + 100, 1, 100);
    check_range(S32, -0x1p31F, 2147483520.0F, 1000001, 4295);
    check_range(U32, 1, 4294967040.0F, 1000001, 4295);
    check_range(F16, 0, 5000, 1, 5000);
    check_range(F32, 1, -1, -0.0003F, 6667);
}

TEST_CASE("RangeKernel gives its output exactly the range's length") {
    const Infos shapeless{{}, {}, TensorInfo(1, F32)};
    CHECK(are_alike(configured_output(range(0, 10, 3), shapeless), TensorInfo({4}, 1, F32)));
    CHECK(are_alike(configured_output(range(1, 0, -0.25F), shapeless), TensorInfo({4}, 1, F32)));
    CHECK(are_alike(configured_output(generator<RangeKernel>(2.0F, 9.0F), shapeless), TensorInfo({7}, 1, F32)));
    CHECK(refuses_range({{5}, 1, F32}, 0, 10, 3, {"output", "(5)", "(4)"}));
    CHECK(refuses_range({{3}, 1, F32}, 0, 10, 3, {"output", "(3)", "(4)"}));
    CHECK(refuses_range({{2, 2}, 1, F32}, 0, 10, 3, {"output", "(2,2)", "(4)"}));
}

TEST_CASE("RangeKernel refuses other ranges and types") {
    const TensorInfo reals(1, F32);
    CHECK(refuses_range(reals, 3, 3, 1, {"start", "end"}));
    CHECK(refuses_range(reals, 0, 5, 0, {"step"}));
    CHECK(refuses_range(reals, 0, 5, -1, {"step"}));
    CHECK(refuses_range(reals, 5, 0, 1, {"step"}));
    for (const float bad : {infinity, not_a_number}) {
        CHECK(refuses_range(reals, -bad, 5, 1, {"start"}));
        CHECK(refuses_range(reals, 0, bad, 1, {"end"}));
        CHECK(refuses_range(reals, 0, 5, bad, {"step"}));
    }
    CHECK(refuses_range(reals, 0, 1e30F, 1e-8F, {}));
    CHECK(refuses_range({1, U8}, -1, 5, 1, {"start", "-1"}));
    CHECK(refuses_range({1, U8}, 0, 256, 1, {"end", "256"}));
    CHECK(refuses_range({1, U8}, 5, 0, -1, {"step", "-1"}));
    CHECK(refuses_range({1, S16}, 0, 5, 0.5F, {"step", "0.5"}));
    CHECK(refuses_range({1, S16}, 0.5F, 5, 1, {"start", "0.5"}));
    CHECK(refuses_range({1, S32}, 0, 0x1p31F, 0x1p20F, {"end"}));
    CHECK(refuses_range({}, 0, 5, 1, {"output"}));
    CHECK(refuses_range({{5}, 2, F32}, 0, 5, 1, {"output", "2 channels"}));
    for (const DataType type : {QASYMM8, QSYMM16, BFLOAT16, S64, F64}) {
        CHECK(refuses_range({1, type}, 0, 5, 1, {"output", to_string(type), "U32", "F32"}));
    }
    CHECK(mentions(RangeKernel::validate(nullptr, 0, 5).error_description(), "RangeKernel", "output", "null"));
}
