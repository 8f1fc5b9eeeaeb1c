#include "../../support/expressions.hpp"

// Streaming starts at sizes that depend on the machine, so these ask the engines for it directly.
using namespace test;
namespace engine = weft::detail;

namespace {

constexpr std::size_t rank = engine::engine_rank;

template <class T, std::size_t Axes = 3>
engine::Array<rank> untyped(const Array& array) {
    return engine::argument_of<rank>(array.view<T, Axes>()).array;
}

/// The first array is the output.
void stream(const engine::Stage<rank>& stage, std::initializer_list<engine::Array<rank>> arrays) {
    stage.run({std::span(arrays).first(1), std::span(arrays).subspan(1), arrays.begin()->box(), true});
}

} // namespace

TEST_CASE("a streaming map gives the same bytes") {
    const auto tree = weft::absdiff(engine::Slot<std::int16_t>{}, engine::Slot<std::int16_t>{});
    using Compiled = engine::Program<std::remove_const_t<decltype(tree)>>;
    const Compiled program{{{tree}}};
    const engine::MapStage<rank, 4> stage(engine::call_of<Compiled, false>(&program));
    for_seeds(60, [&](Random& random) {
        const Indices extents{random.between(600, 3000), random.between(1, 5), random.between(1, 2)};
        const Array out(random, extents, kind_of<std::int16_t>, Layouts::any);
        const Array a(random, extents, kind_of<std::int16_t>, Layouts::any);
        const Array b(random, broadcast_part(random, extents), kind_of<std::int16_t>, Layouts::any);
        const Expectation expectation(out, Box(extents), [&](const Indices& at, std::byte* element) {
            const auto value = reference::absdiff<std::int16_t>(a.get<std::int16_t>(at), b.get<std::int16_t>(at));
            std::memcpy(element, &value, sizeof(value));
        });
        stream(stage, {untyped<std::int16_t>(out), untyped<std::int16_t>(a), untyped<std::int16_t>(b)});
        REQUIRE(expectation.is_met());
    });
}

TEST_CASE_TEMPLATE("a streaming copy gives the same bytes", T, std::uint8_t, std::uint16_t, float, double) {
    for_seeds(90, [](Random& random, std::uint64_t seed) {
        constexpr Index line = 64 / sizeof(T);
        // A matrix with rows on and off cache lines, channels, and short axes that are taken in groups or shuffled.
        const auto extents =
            std::vector<Indices>{{line * random.between(1, 10), random.between(line, 200), 1},
                                 {random.between(8 * line, 12 * line), random.between(line, 2 * line), 1},
                                 {2 * line, 4096 / Index{sizeof(T)} + random.between(1, 70), 1},
                                 {random.between(2, 4), random.between(600, 3000), 1},
                                 {16, line * random.between(1, 3), random.between(5, 30)},
                                 {random.between(2, 5), random.between(3000, 6000), random.between(2, 5)},
                                 random.shape(3, 100000)}[seed % 7];
        const Layouts layouts = random.one_in(2) ? Layouts::dense : Layouts::any;
        const Array to(random, extents, kind_of<T>, layouts);
        const Array from(random, {extents[2], extents[1], extents[0]}, kind_of<T>, layouts);
        Indices source(3);
        const Expectation expectation(to, Box(extents), [&](const Indices& at, std::byte* element) {
            std::ranges::reverse_copy(at, source.begin());
            std::memcpy(element, from.address_of(source), sizeof(T));
        });
        stream(engine::CopyStage<rank>(engine::copy_engine_for<rank, sizeof(T)>()),
               {untyped<T>(to), engine::argument_of<rank>(weft::permute<2, 1, 0>(from.view<T, 3>())).array});
        REQUIRE(expectation.is_met());
    });
}

TEST_CASE_TEMPLATE("a streaming copy of many axes gives the same bytes", T, std::uint8_t, std::uint16_t, float,
                   double) {
    for_seeds(80, [](Random& random) {
        // Axes that are taken in groups, around the lengths at which those are cut.
        const auto outer = [&] { return random.pick<Index>({3, 9, 33, 65, 101, 129}); };
        const Indices extents{outer(), random.between(2, 9), random.between(2, 9), outer()};
        const Array to(random, extents, kind_of<T>, Layouts::dense);
        const Array from(random, {extents[3], extents[2], extents[1], extents[0]}, kind_of<T>, Layouts::dense);
        Indices source(4);
        const Expectation expectation(to, Box(extents), [&](const Indices& at, std::byte* element) {
            std::ranges::reverse_copy(at, source.begin());
            std::memcpy(element, from.address_of(source), sizeof(T));
        });
        stream(engine::CopyStage<rank>(engine::copy_engine_for<rank, sizeof(T)>()),
               {untyped<T, 4>(to), engine::argument_of<rank>(weft::permute<3, 2, 1, 0>(from.view<T, 4>())).array});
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
        stream(engine::IntegralStage<rank>(engine::add_integral_row<std::uint8_t>, engine::block_copies<1, 4>, 0),
               {untyped<std::uint32_t, 2>(sums), untyped<std::uint8_t, 2>(image)});
        REQUIRE(expectation.is_met());
    });
}
