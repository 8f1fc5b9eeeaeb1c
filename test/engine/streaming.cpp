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
        decltype(program)::row_loop(), &program, {engine::copy_block<2>, engine::copy_block<2>, engine::copy_block<2>}};
    for_seeds(60, [&](Random& random) {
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
    });
}

TEST_CASE_TEMPLATE("a streaming copy gives the same bytes", T, std::uint8_t, std::uint16_t, float, double) {
    for_seeds(90, [](Random& random, std::uint64_t seed) {
        constexpr Index line = 64 / sizeof(T);
        // A matrix with rows on and off cache lines, channels, and short axes that are taken in groups.
        const auto extents =
            std::vector<Indices>{{line * random.between(1, 10), random.between(line, 200), 1},
                                 {random.between(8 * line, 12 * line), random.between(line, 2 * line), 1},
                                 {2 * line, 4096 / Index{sizeof(T)} + random.between(1, 70), 1},
                                 {random.between(2, 4), random.between(600, 3000), 1},
                                 {16, line * random.between(1, 3), random.between(5, 30)},
                                 random.shape(3, 100000)}[seed % 6];
        const Layouts layouts = random.one_in(2) ? Layouts::dense : Layouts::any;
        const Array to(random, extents, kind_of<T>, layouts);
        const Array from(random, {extents[2], extents[1], extents[0]}, kind_of<T>, layouts);
        Indices source(3);
        const Expectation expectation(to, Box(extents), [&](const Indices& at, std::byte* element) {
            std::ranges::reverse_copy(at, source.begin());
            std::memcpy(element, from.address_of(source), sizeof(T));
        });
        const std::array both{argument_of<T>(to), engine::Argument<3>(weft::permute<2, 1, 0>(from.view<T, 3>()))};
        engine::CopyPlan<3> plan;
        engine::plan_copy<1, 8>(plan, engine::loops_over(both), sizeof(T), true);
        engine::run_copy<1, 8>(plan, both[0].first, both[1].first);
        REQUIRE(expectation.is_met());
    });
}

TEST_CASE("a streaming integral image has the same sums") {
    for_seeds(24, [](Random& random, std::uint64_t seed) {
        // Rows on and off a register's boundary, and rows of two strips.
        const Indices extents{random.pick<Index>({64, 200, 203, 4200}), 3};
        const Array sums(random, extents, kind_of<std::uint32_t>, seed % 3 == 0 ? Layouts::any : Layouts::dense);
        const Array image(random, extents, kind_of<std::uint8_t>, Layouts::dense);
        std::vector<std::uint32_t> expected(static_cast<std::size_t>(3 * extents[0]));
        const auto table = weft::View<std::uint32_t, 2>(expected.data(), {extents[0], 3});
        for (Index y = 0; y < 3; ++y) {
            std::uint32_t row = 0;
            for (Index x = 0; x < extents[0]; ++x) {
                row += image.get<std::uint8_t>({x, y});
                table(x, y) = row + (y == 0 ? 0 : table(x, y - 1));
            }
        }
        const Expectation expectation(sums, Box(extents), [&](const Indices& at, std::byte* element) {
            std::memcpy(element, &table(at[0], at[1]), sizeof(std::uint32_t));
        });
        const engine::Argument<2> output(sums.view<std::uint32_t, 2>());
        engine::run_integral(engine::add_integral_row<>, engine::copy_block<4>,
                             engine::source_of(image.view<const std::uint8_t, 2>()),
                             engine::target_in(output, weft::BasicWindow<2>(output.extents), true), 0);
        REQUIRE(expectation.is_met());
    });
}
