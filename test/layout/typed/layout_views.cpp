#include "../../support/assigned.hpp"

using namespace test;
using std::uint8_t;
using weft::Extents;
using weft::Turn;
using weft::View;

TEST_CASE_TEMPLATE("slices with small steps either way, and reversals, of any layout", T, uint8_t, std::uint32_t,
                   weft::Rgb888) {
    for_seeds(400, [](Random& random) {
        const Indices in =
            random.one_in(2) ? Indices{random.between(1, 4), random.between(1, 3000), 2} : random.shape(3, 9000);
        const Array input = source_of<T>(random, in);
        Indices start(3);
        Indices step(3);
        Indices end(3);
        Indices out(3);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            step[axis] = random.pick<Index>({1, 1, 1, -1, -1, -1, 2, 3, 4, -2, -3, -4});
            const Index skipped = random.one_in(4) ? random.between(0, in[axis] - 1) : 0;
            start[axis] = step[axis] > 0 ? skipped : in[axis] - 1 - skipped;
            end[axis] = step[axis] > 0 ? in[axis] : -1;
            out[axis] = (in[axis] - skipped - 1) / std::abs(step[axis]) + 1;
        }
        const auto rows = weft::slice<1>(weft::slice<0>(input.view<const T, 3>(), start[0], end[0], step[0]), start[1],
                                         end[1], step[1]);
        const auto sliced = weft::slice<2>(rows, start[2], end[2], step[2]);
        const auto expected = [&](const Indices& at) {
            return input.get<T>({start[0] + at[0] * step[0], start[1] + at[1] * step[1], start[2] + at[2] * step[2]});
        };
        check_assigned<T, 3>(random, out, sliced, expected);
        check_assigned<T, 3>(random, {out[1], out[2], out[0]}, weft::permute<1, 2, 0>(weft::reverse<2>(sliced)),
                             [&](const Indices& at) { return expected({at[2], at[0], out[2] - 1 - at[1]}); });
    });
}

TEST_CASE("crop, flip, swap R and B, permute and normalise are one assign") {
    for_seeds(20, [](Random& random) {
        const Array photo(random, {3, 200, 9}, kind_of<uint8_t>, Layouts::dense);
        const auto region = weft::crop(photo.view<const uint8_t, 3>(), {0, 7, 2}, {3, 150, 5});
        const auto bgr = weft::reverse<0>(weft::turn(region, Turn::flip_horizontal));
        const auto pixel = [&](Index c, Index x, Index y) { return photo.get<uint8_t>({2 - c, 156 - x, 2 + y}); };
        check_assigned<float, 3>(
            random, {150, 5, 3}, (weft::cast<float>(weft::permute<1, 2, 0>(bgr)) - weft::along<2>(0, 10, 20)) * 0.5F,
            [&](const Indices& at) { return static_cast<float>(pixel(at[2], at[0], at[1]) - 10 * at[2]) / 2; });
        check_assigned<uint8_t, 3>(random, {3, 150, 5}, ~bgr, [&](const Indices& at) {
            return static_cast<uint8_t>(255 - pixel(at[0], at[1], at[2]));
        });
    });
}

TEST_CASE_TEMPLATE("large images rotate both ways", T, uint8_t, weft::Rgb888) {
    for_seeds(30, [](Random& random) {
        const Indices in{random.between(30, 200), random.between(30, 200), 2};
        const Array image(random, in, kind_of<T>, Layouts::dense);
        const auto turned = [&](Turn how) { return weft::turn<weft::DataLayout::NCHW>(image.view<const T, 3>(), how); };
        check_assigned<T, 3>(random, {in[1], in[0], 2}, turned(Turn::clockwise),
                             [&](const Indices& at) { return image.get<T>({at[1], in[1] - 1 - at[0], at[2]}); });
        check_assigned<T, 3>(random, {in[1], in[0], 2}, turned(Turn::counterclockwise),
                             [&](const Indices& at) { return image.get<T>({in[0] - 1 - at[1], at[0], at[2]}); });
    });
}

TEST_CASE("an image turns") {
    const std::array<uint8_t, 6> image{1, 2, 3, 4, 5, 6};
    const auto turned = [&](Turn how, Index width) {
        std::array<uint8_t, 6> result{};
        REQUIRE(weft::assign(View<uint8_t, 3>(result.data(), {1, width, 6 / width}),
                             weft::turn(View<const uint8_t, 3>(image.data(), {1, 3, 2}), how)));
        return std::vector<int>(result.begin(), result.end());
    };
    CHECK(turned(Turn::flip_horizontal, 3) == std::vector{3, 2, 1, 6, 5, 4});
    CHECK(turned(Turn::flip_vertical, 3) == std::vector{4, 5, 6, 1, 2, 3});
    CHECK(turned(Turn::half, 3) == std::vector{6, 5, 4, 3, 2, 1});
    CHECK(turned(Turn::clockwise, 2) == std::vector{4, 1, 5, 2, 6, 3});
    CHECK(turned(Turn::counterclockwise, 2) == std::vector{3, 6, 2, 5, 1, 4});
    const View<const uint8_t, 2> plane(image.data(), {3, 2});
    CHECK(weft::turn(plane, Turn::clockwise)(0, 2) == 6);
    CHECK(weft::transpose(plane)(1, 0) == 4);
    CHECK(weft::at<0>(plane, 2)(1) == 6);
}

TEST_CASE("a reshape is a view wherever one exists") {
    std::array<int, 40> numbers{};
    std::iota(numbers.begin(), numbers.end(), 0);
    const View<int, 3> padded(numbers.data(), {6, 2, 2}, weft::ElementStrides{1, 10, 20});
    const auto split = weft::reshape(padded, Extents{2, 1, 3, 4});
    CHECK(split.status());
    CHECK(split(1, 0, 2, 3) == 35);
    CHECK(weft::reshape(View<int, 2>(numbers.data(), {4, 6}), Extents{3, 8})(2, 7) == 23);
    CHECK(weft::reshape(View<int, 2>(numbers.data(), {0, 6}), Extents{0}).status());
    CHECK(mentions(weft::reshape(padded, Extents{12, 2}).status().error_description(), "no view"));
    CHECK(mentions(weft::reshape(padded, Extents{4, 6}).status().error_description(), "no view"));
    CHECK(mentions(weft::reshape(padded, Extents{25}).status().error_description(), "25", "24"));
    CHECK(mentions(weft::reshape(padded, Extents{-4, -6}).status().error_description(), "-6"));
}

TEST_CASE("a view from bad arguments fails every assign that meets it") {
    std::vector<uint8_t> bytes(12, 7);
    const std::vector<uint8_t> others(12, 1);
    const View<uint8_t, 2> out(bytes.data(), {4, 3});
    const View<const uint8_t, 2> in(others.data(), {4, 3});
    const auto error = [&](const auto& value) { return weft::assign(out, value).error_description(); };
    CHECK(mentions(error(weft::slice<0>(in, 1, 5)), "input 0", "from 1 up to 5", "<= 4"));
    CHECK(mentions(error(weft::slice<0>(in, 4, 0, -1)), "from 4 down to 0"));
    CHECK(mentions(error(weft::slice<1>(in, 0, 3, 0)), "step is 0"));
    CHECK(
        mentions(error(in + weft::transpose(weft::reverse<0>(weft::crop(in, {-1, 0}, {3, 3})))), "input 1", "from -1"));
    CHECK(mentions(error(weft::tile(weft::slice<0>(in, 2, 9), {1, 1})), "from 2 up to 9"));
    CHECK(mentions(weft::assign(weft::at<1>(out, 3), 0).error_description(), "the output", "index is 3", "0 to 2"));
    CHECK(mentions(weft::crop(in, {INT64_MAX, 0}, {INT64_MAX, 1}).status().error_description(), "slice"));
    CHECK(bytes == std::vector<uint8_t>(12, 7));
    CHECK(weft::assign(weft::slice<0>(out, 4, 4), weft::slice<0>(in, 2, 2)));
}
