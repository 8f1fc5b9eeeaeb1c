#include "../../support/allocations.hpp"
#include "../../support/expressions.hpp"

#include <thread>

using namespace test;
using std::uint8_t;
using Plane = weft::View<uint8_t, 2>;

namespace {

struct Threads {
    std::size_t tasks = 0;

    static unsigned num_threads() { return 3; }

    void parallel_for(std::size_t count, weft::TaskRef task) {
        tasks += count;
        std::vector<std::jthread> threads;
        threads.reserve(count);
        for (std::size_t number = 0; number < count; ++number) {
            threads.emplace_back(task, number);
        }
    }
};

} // namespace

TEST_CASE("bad views are refused with the argument and its value, and nothing is written") {
    std::vector<uint8_t> memory(64, 5);
    std::vector<uint8_t> other(64, 9);
    const Plane out(memory.data(), {3, 2});
    const Plane in(other.data(), {3, 2});
    const auto error = [](const auto&... arguments) { return weft::assign(arguments...).error_description(); };

    CHECK(mentions(error(out, weft::absdiff(in, Plane(other.data(), {4, 2}))), "assign", "input 1", "(4,2)", "(3,2)"));
    CHECK(mentions(error(out, weft::permute<1, 0>(in)), "input 0", "(2,3)"));
    CHECK(mentions(error(Plane(memory.data(), {1, 2}), in), "input 0", "(3,2)", "(1,2)"));
    CHECK(mentions(error(out, weft::absdiff(in, Plane(nullptr, {3, 2}))), "input 1", "null"));
    CHECK(mentions(error(Plane(nullptr, {3, 2}), weft::absdiff(in, in)), "output", "null"));
    CHECK(mentions(error(Plane(memory.data(), {-3, 2}), in), "output", "(-3,2)", "negative"));
    CHECK(mentions(error(Plane(memory.data(), {-3, -2}), weft::absdiff(Plane(other.data(), {-3, -2}), 1)), "negative"));
    CHECK(mentions(error(Plane(memory.data(), {Index{1} << 32, Index{1} << 32}), 1), "output", "overflows"));
    CHECK(mentions(error(out, Plane(other.data(), {3, 2}, weft::ByteStrides{1, INT64_MIN})), "input 0", "overflows"));
    CHECK(mentions(error(Plane(memory.data(), {3, 2}, weft::ByteStrides{1, 2}), in), "output", "overlaps itself"));
    CHECK(mentions(error(Plane(memory.data(), {3, 2}, weft::ByteStrides{0, 3}), in), "output", "overlaps itself"));
    CHECK(mentions(error(out, in + 256), "256", "0 to 255"));
    CHECK(mentions(error(out, in > -1), "-1", "0 to 255"));
    CHECK(mentions(error(out, in + weft::along<1>(1, 300)), "300"));
    CHECK(mentions(error(out, in + weft::along<0>(1, 2)), "input 1", "(2,1)"));
    CHECK(
        mentions(error(out, in, weft::Window(std::array<Index, 2>{3, 3})), "window", "[0,3) x [0,3)", "[0,3) x [0,2)"));
    CHECK(mentions(error(out, in, weft::Window(std::array<Index, 3>{3, 2, 2})), "window"));
    CHECK(mentions(error(std::tuple(out, out), std::tuple(in, in)), "output 1 overlaps output 0"));
    CHECK(mentions(error(std::tuple(out, Plane(&memory[32], {3, 1})), std::tuple(in, in)), "output 1", "(3,1)"));

    auto* const floats = reinterpret_cast<float*>(memory.data());
    CHECK(mentions(error(weft::View<float, 1>(floats, {3}, weft::ByteStrides{6}), 1.0F), "(6)", "multiples of 4"));
    CHECK(mentions(error(weft::View<float, 1>(reinterpret_cast<float*>(&memory[1]), {8}), 1.0F), "misaligned"));
    CHECK(memory == std::vector<uint8_t>(64, 5));
}

TEST_CASE("overlap that could change the result is refused") {
    std::vector<uint8_t> memory(4160);
    std::iota(memory.begin(), memory.end(), 0);
    const std::vector<uint8_t> before = memory;
    const Plane a(memory.data(), {64, 64});
    const Plane shifted(&memory[1], {64, 64});
    CHECK(mentions(weft::assign(a, a + weft::permute<1, 0>(a)).error_description(), "input 1 overlaps the output"));
    CHECK(!weft::assign(a, weft::permute<1, 0>(a)));
    CHECK(!weft::assign(shifted, a));
    CHECK(!weft::assign(shifted, a + 1));
    CHECK(!weft::assign(a, shifted + 1));
    CHECK(!weft::assign(a, a + Plane(memory.data(), {64, 1})));
    CHECK(!weft::assign(weft::View<std::int16_t, 1>(reinterpret_cast<std::int16_t*>(memory.data()), {64}),
                        weft::cast<std::int16_t>(weft::View<uint8_t, 1>(memory.data(), {64}))));
    CHECK(weft::assign(a, a));
    CHECK(memory == before);
}

TEST_CASE("channels and regions of one image may feed each other") {
    std::vector<uint8_t> image{1, 9, 0, 7, 2, 0, 5, 5, 0, 0, 8, 0};
    const auto channel = [&](std::size_t c) { return Plane(&image[c], {2, 2}, weft::ByteStrides{3, 6}); };
    REQUIRE(weft::assign(channel(2), weft::absdiff(channel(0), channel(1))));
    CHECK(image == std::vector<uint8_t>{1, 9, 8, 7, 2, 5, 5, 5, 0, 0, 8, 8});
    REQUIRE(weft::assign(weft::image_view(image.data(), 1, 2, 3, 6), weft::image_view(&image[3], 1, 2, 3, 6)));
    CHECK(image == std::vector<uint8_t>{7, 2, 5, 7, 2, 5, 0, 8, 8, 0, 8, 8});
}

TEST_CASE("an empty view or window is a successful no-op") {
    const Plane empty(nullptr, {0, 5});
    CHECK(weft::assign(empty, empty));
    CHECK(weft::assign(empty, weft::absdiff(empty, empty)));
    uint8_t value = 3;
    weft::Window none;
    none.set(0, {1, 1});
    CHECK(weft::assign(Plane(&value, {1, 1}), 9, none));
    none = {};
    none.set(4, {0, 0});
    CHECK(weft::assign(Plane(&value, {1, 1}), 9, none));
    CHECK(value == 3);
}

TEST_CASE("an executor shares large jobs and leaves small ones") {
    Random random(1);
    Threads threads;
    const Array from(random, {3, 1100, 1500}, kind_of<uint8_t>, Layouts::dense);
    const Array to(random, {1100, 1500, 3}, kind_of<uint8_t>, Layouts::dense);
    const auto planes = weft::permute<1, 2, 0>(from.view<uint8_t, 3>());
    const auto out = to.view<uint8_t, 3>();
    const Expectation expectation(to, Box(to.extents()), [&](const Indices& at, std::byte* element) {
        *element = std::byte{reference::absdiff<uint8_t>(from.view<uint8_t, 3>()(at[2], at[0], at[1]), 100)};
    });
    REQUIRE(weft::assign(out, planes, threads));
    REQUIRE(weft::assign(out, weft::absdiff(out, 100), threads));
    CHECK(threads.tasks >= 5);
    CHECK(expectation.is_met());

    threads.tasks = 0;
    REQUIRE(weft::assign(Plane(out.data(), {4, 4}), 1, threads));
    CHECK(threads.tasks == 0);
    CHECK(out(15, 0, 0) == 1);
}

TEST_CASE("success allocates nothing") {
    std::vector<uint8_t> a(10000);
    std::vector<uint8_t> b(10000);
    const Plane in(a.data(), {100, 100});
    const Plane out(b.data(), {100, 100});
    bool fine = false;
    CHECK(allocations_in([&] {
              fine = weft::assign(out, weft::permute<1, 0>(in)) && weft::assign(out, in + weft::permute<1, 0>(in));
          }) == 0);
    CHECK(fine);
    CHECK(allocations_in([&] { fine = static_cast<bool>(weft::assign(out, in + 999)); }) > 0);
}
