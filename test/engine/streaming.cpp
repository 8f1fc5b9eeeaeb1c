#include "../support/expressions.hpp"

// Streaming starts at sizes that depend on the machine, so these ask the engines for it directly.
using namespace test;
namespace engine = weft::detail;

namespace {

template <class T>
engine::Argument<3> argument_of(const Array& array) {
    return engine::Argument<3>(array.view<T, 3>());
}

} // namespace

TEST_CASE("a streaming map gives the same bytes") {
    const engine::Program program(weft::absdiff(engine::Slot<std::int16_t>{}, engine::Slot<std::int16_t>{}));
    const engine::MapCall<3> call{
        program.row_loop(), &program, {engine::copy_block<2>, engine::copy_block<2>, engine::copy_block<2>}};
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const Indices extents{random.between(600, 3000), random.between(1, 5), random.between(1, 2)};
        const Array out(random, extents, kind_of<std::int16_t>, Layouts::any);
        const Array a(random, extents, kind_of<std::int16_t>, Layouts::any);
        const Array b(random, broadcast_part(random, extents), kind_of<std::int16_t>, Layouts::any);
        const Expectation expectation(out, Box(extents), [&](const Indices& at, std::byte* element) {
            const auto value = reference::absdiff<std::int16_t>(a.get<std::int16_t>(at), b.get<std::int16_t>(at));
            std::memcpy(element, &value, sizeof(value));
        });
        const std::array all{argument_of<std::int16_t>(out), argument_of<std::int16_t>(a),
                             argument_of<std::int16_t>(b)};
        engine::run_map(engine::plan_map(engine::loops_over(all), {2, 2, 2}, call.loop, true), call,
                        {all[0].first, all[1].first, all[2].first});
        REQUIRE(expectation.is_met());
    }
}

TEST_CASE_TEMPLATE("a streaming copy gives the same bytes", T, std::uint8_t, float) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Indices extents =
            seed % 2 == 0 ? random.shape(3, 200000) : Indices{random.between(100, 1100), random.between(2, 200), 1};
        const Array to(random, extents, kind_of<T>, Layouts::any);
        const Array from(random, {extents[1], extents[0], extents[2]}, kind_of<T>, Layouts::any);
        Indices source(3);
        const Expectation expectation(to, Box(extents), [&](const Indices& at, std::byte* element) {
            source = {at[1], at[0], at[2]};
            std::memcpy(element, from.address_of(source), sizeof(T));
        });
        const std::array both{argument_of<T>(to), engine::Argument<3>(weft::permute<1, 0, 2>(from.view<T, 3>()))};
        engine::CopyPlan<3> plan;
        engine::plan_copy<1>(plan, engine::loops_over(both), sizeof(T), true);
        engine::run_copy<1>(plan, both[0].first, both[1].first);
        REQUIRE(expectation.is_met());
    }
}
