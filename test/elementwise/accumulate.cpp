#include "../support/reference.hpp"
#include "formulas.hpp"
#include "trials.hpp"
#include "validation.hpp"

#include <weft/kernels/elementwise/accumulate.hpp>

using namespace test;
using namespace weft;
using enum DataType;

namespace {

constexpr Names names{"input", nullptr, "accumulator"};

auto squared(std::uint32_t shift) { return around<AccumulateSquaredKernel>(shift); }
auto weighted(float alpha, bool use_fp16 = false) { return around<AccumulateWeightedKernel>(alpha, use_fp16); }

Sweep accumulation(const Call& subject, const Signature& signature, Reference reference) {
    return {subject, signature, std::move(reference), nullptr, true};
}

void check_accumulator(const Call& subject, const Signatures& types) {
    check_types(subject, types);
    check_bad_tensors(subject, types.front(), names);
    const Signature& first = types.front();
    CHECK(refuses(subject, Infos{first.a.info({5, 1}), {}, first.output.info({5, 4})}, {"accumulator", "(5,4)", "(5"}));
}

double plain_sum(const Point& point) { return saturate(S16, point.before + point.a); }

Reference squared_sum(std::uint32_t shift) {
    return
        [=](const Point& point) { return saturate(S16, point.before + std::floor(point.a * point.a / (1U << shift))); };
}

Reference weighted_sum(const Signature& signature, float alpha) {
    return [=](const Point& point) {
        const auto before = static_cast<float>(point.before);
        const float after = before + reference::product(alpha, static_cast<float>(point.a) - before);
        return signature.output.type == U8 ? std::trunc(after) : after;
    };
}

property::Trial draw_accumulation(Random& random, int kernel) {
    const auto shift = static_cast<std::uint32_t>(random.between(0, 17));
    const auto alpha = random.pick<float>({0, 0.1F, 0.5F, 1, 1.5F});
    switch (kernel) {
    case 0:
        return property::elementwise(random, unary<AccumulateKernel>(), {{U8}, {}, {S16}},
                                     [](const Signature&) { return plain_sum; });
    case 1:
        return property::elementwise(random, squared(shift), {{U8}, {}, {S16}},
                                     [&](const Signature&) { return squared_sum(shift); });
    default:
        return property::elementwise(random, weighted(alpha), {{U8, U16, F32}, {}, {U8, F32}},
                                     [&](const Signature& types) { return weighted_sum(types, alpha); });
    }
}

const property::Entrant entrant("accumulate", 3, draw_accumulation);

} // namespace

TEST_CASE("AccumulateKernel") {
    const auto subject = unary<AccumulateKernel>();
    accumulation(subject, {U8, S16}, plain_sum).thoroughly();
    CHECK(result_of(subject, {U8, S16}, 200, 32700) == 32767);
    check_accumulator(subject, {{U8, S16}});
}

TEST_CASE("AccumulateSquaredKernel") {
    for (std::uint32_t shift = 0; shift <= 15; ++shift) {
        CAPTURE(shift);
        accumulation(squared(shift), {U8, S16}, squared_sum(shift)).thoroughly();
    }
    CHECK(result_of(squared(0), {U8, S16}, 2, -10) == -6);
    CHECK(result_of(squared(0), {U8, S16}, 255, -32768) == 32257);
    check_accumulator(squared(1), {{U8, S16}});
    CHECK(refuses(squared(16), {U8, S16}, {"shift", "16"}));
    CHECK(refuses(squared(UINT32_MAX), {U8, S16}, {"shift", "4294967295"}));
}

TEST_CASE("AccumulateWeightedKernel") {
    const Signatures types{{U8, U8}, {U8, F32}, {U16, F32}, {F32, F32}};
    for (const Signature& signature : types) {
        for (const float alpha : {0.0F, 0.1F, 0.5F, 0.999F, 1.0F}) {
            CAPTURE(alpha);
            const Reference reference = weighted_sum(signature, alpha);
            accumulation(weighted(alpha), signature, reference).thoroughly();
            accumulation(weighted(alpha, true), signature, reference).on_layouts(2);
        }
    }
    CHECK(result_of(weighted(0.5F), {U8, U8}, 2, 5) == 3);
    check_accumulator(weighted(0.5F), types);
    for (const float alpha : {-0.01F, 1.01F, infinity, not_a_number}) {
        CHECK(refuses(weighted(alpha), {U8, U8}, {"alpha"}));
    }
}

TEST_CASE("a weighted accumulator that equals its input does not drift") {
    for (int value = 0; value < 256; ++value) {
        CHECK(result_of(weighted(0.1F), {U8, U8}, value, value) == value);
    }
}
