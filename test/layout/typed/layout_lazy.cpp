#include "../../support/assigned.hpp"
#include "../../support/edges.hpp"

using namespace test;
using std::uint8_t;
using weft::BlockOrder;
using weft::DataLayout;
using weft::PaddingMode;
using weft::View;

namespace {

uint8_t inverted(uint8_t value) { return static_cast<uint8_t>(255 - value); }

template <class Indices>
concept Gathers = requires(View<const uint8_t, 1> view) { weft::gather<0>(view, std::declval<Indices>()); };
template <class Table>
concept LooksUp = requires(View<const std::int16_t, 1> view) { weft::lookup(view, std::declval<Table>(), 0, 0); };

// An expression may not borrow from a temporary.
static_assert(Gathers<std::vector<int>&> && Gathers<std::span<const int>> && !Gathers<std::vector<int>> &&
              !Gathers<const std::vector<int>>);
static_assert(LooksUp<std::vector<std::int16_t>&> && LooksUp<std::span<std::int16_t>> &&
              !LooksUp<std::vector<std::int16_t>> && !LooksUp<std::array<std::int16_t, 4>>);

} // namespace

TEST_CASE_TEMPLATE("pad and tile", T, uint8_t, weft::Rgb888) {
    for_seeds(300, [](Random& random) {
        const Indices in = random.shape(3, 3000);
        const Array input = source_of<T>(random, in);
        const auto mode = random.pick<PaddingMode>(
            {PaddingMode::CONSTANT, PaddingMode::REFLECT, PaddingMode::SYMMETRIC, PaddingMode::REPLICATE});
        const T constant = random.value<T>();
        std::array<weft::Margins, 3> margins;
        Indices out = in;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Index most =
                mode == PaddingMode::CONSTANT ? 3 : std::min<Index>(3 * in[axis] + 2, axis == 0 ? 40 : 9);
            margins[axis] = {random.between(0, most), random.between(0, most)};
            out[axis] += margins[axis].before + margins[axis].after;
        }
        const auto expected = [&](Indices at) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                at[axis] = reference::unpadded(at[axis] - margins[axis].before, in[axis], mode);
            }
            return std::ranges::min(at) < 0 ? constant : input.get<T>(at);
        };
        const auto view = input.view<const T, 3>();
        const auto [x, y, z] = margins;
        check_assigned<T, 3>(random, out,
                             mode == PaddingMode::CONSTANT ? weft::pad(view, {x, y, z}, constant)
                                                           : weft::pad(view, {x, y, z}, mode),
                             expected);

        const weft::Extents<3> times{in[0] < 3 ? random.between(1, 70) : 2, random.between(1, 2), random.between(1, 2)};
        check_assigned<T, 3>(
            random, {in[0] * times[0], in[1] * times[1], in[2] * times[2]}, weft::tile(view, times),
            [&](const Indices& at) { return input.get<T>({at[0] % in[0], at[1] % in[1], at[2] % in[2]}); });
    });
}

TEST_CASE("layout operations fuse with element-wise ones, inside and outside") {
    for_seeds(150, [](Random& random) {
        const Indices in{3, random.between(1, 400), random.between(1, 40)};
        const Array image = source_of<uint8_t>(random, in);
        const Indices out{3, in[1] + 3, in[2] + 1};
        const Array gain = source_of<uint8_t>(random, broadcast_part(random, out));
        const auto centred =
            weft::cast<float>(image.view<const uint8_t, 3>()) - weft::along<0>(0, 1, 2) + weft::range<float, 2>(0);
        const auto boxed = weft::pad(centred, {{0, 0}, {1, 2}, {1, 0}}, 0.5F);
        const auto expected = [&](const Indices& at) {
            const bool inside = at[1] >= 1 && at[1] <= in[1] && at[2] >= 1;
            return inside ? static_cast<float>(image.get<uint8_t>({at[0], at[1] - 1, at[2] - 1}) - at[0] + at[2] - 1)
                          : 0.5F;
        };
        check_assigned<float, 3>(random, out, boxed, expected);
        const Array row = source_of<uint8_t>(random, {1, out[1], 1});
        check_assigned<float, 3>(random, out,
                                 boxed * weft::cast<float>(gain.view<const uint8_t, 3>() ^
                                                           weft::tile(row.view<const uint8_t, 3>(), {3, 1, 1})),
                                 [&](const Indices& at) {
                                     return expected(at) *
                                            static_cast<float>(gain.get<uint8_t>(at) ^ row.get<uint8_t>(at));
                                 });
    });
}

TEST_CASE("concatenate, stack and gather") {
    for_seeds(300, [](Random& random) {
        const Indices plane = random.shape(2, 6000);
        const std::array widths{random.between(1, 4), random.pick<Index>({1, 1, 2, 9, 40}), random.between(0, 3)};
        std::deque<Array> parts;
        for (const Index width : widths) {
            parts.emplace_back(random, Indices{std::max<Index>(width, 1), plane[0], plane[1]}, kind_of<uint8_t>,
                               random.one_in(2) ? Layouts::dense : Layouts::any);
        }
        const auto part = [&](std::size_t k) {
            return weft::slice<0>(parts[k].view<const uint8_t, 3>(), 0, widths[k]);
        };
        check_assigned<uint8_t, 3>(random, {widths[0] + widths[1] + widths[2], plane[0], plane[1]},
                                   weft::concatenate<0>(part(0), part(1), ~part(2)), [&](Indices at) {
                                       std::size_t k = 0;
                                       for (; at[0] >= widths[k]; ++k) {
                                           at[0] -= widths[k];
                                       }
                                       return k == 2 ? inverted(parts[k].get<uint8_t>(at)) : parts[k].get<uint8_t>(at);
                                   });

        const auto first = [&](std::size_t k) { return weft::at<0>(parts[k].view<const uint8_t, 3>(), 0); };
        const auto stacked = [&](Index k, Index x, Index y) {
            return parts[static_cast<std::size_t>(k)].get<uint8_t>({0, x, y});
        };
        check_assigned<uint8_t, 3>(random, {3, plane[0], plane[1]}, weft::stack<0>(first(0), first(1), first(2)),
                                   [&](const Indices& at) { return stacked(at[0], at[1], at[2]); });
        check_assigned<uint8_t, 3>(random, {plane[0], 2, plane[1]}, weft::stack<1>(first(0), first(1)),
                                   [&](const Indices& at) { return stacked(at[1], at[0], at[2]); });

        std::vector<int> indices(static_cast<std::size_t>(random.between(1, plane[1] < 9 ? 1500 : 9)));
        std::ranges::generate(indices, [&] { return static_cast<int>(random.between(0, plane[0] - 1)); });
        check_assigned<uint8_t, 3>(random, {widths[0], std::ssize(indices), plane[1]},
                                   weft::gather<1>(part(0), indices), [&](const Indices& at) {
                                       return parts[0].get<uint8_t>(
                                           {at[0], indices[static_cast<std::size_t>(at[1])], at[2]});
                                   });
    });
}

TEST_CASE("blocks go to channels and batches, and back") {
    for_seeds(200, [](Random& random) {
        using T = std::uint16_t;
        const Index b = random.between(1, 3);
        const Index c = random.between(1, 5);
        const Indices small{random.between(1, 40), random.between(1, 6), c * b * b, 2};
        const Indices large{small[0] * b, small[1] * b, c, 2};
        const auto order = random.pick<BlockOrder>({BlockOrder::channel_first, BlockOrder::block_first});
        const Array deep = source_of<T>(random, small);
        const auto spread = weft::depth_to_space<DataLayout::NCHW>(deep.view<const T, 4>(), b, order);
        check_assigned<T, 4>(random, large, spread, [&](const Indices& at) {
            const Index position = at[1] % b * b + at[0] % b;
            return deep.get<T>({at[0] / b, at[1] / b,
                                order == BlockOrder::channel_first ? position * c + at[2] : at[2] * b * b + position,
                                at[3]});
        });

        const Array wide = source_of<T>(random, large);
        REQUIRE(weft::assign(wide.view<T, 4>(), spread));
        const auto pixels = weft::permute<2, 0, 1, 3>(wide.view<const T, 4>());
        check_assigned<T, 4>(random, {small[2], small[0], small[1], 2},
                             weft::space_to_depth<DataLayout::NHWC>(pixels, b, order),
                             [&](const Indices& at) { return deep.get<T>({at[1], at[2], at[0], at[3]}); });
        check_assigned<T, 4>(
            random, small, weft::channel_shuffle<DataLayout::NCHW>(deep.view<const T, 4>(), b),
            [&](const Indices& at) { return deep.get<T>({at[0], at[1], at[2] % b * c * b + at[2] / b, at[3]}); });

        const Index left = random.between(0, b);
        const Indices batched{small[0] + 1, large[1], c, 2 * b};
        const auto batches =
            weft::space_to_batch<DataLayout::NCHW>(wide.view<const T, 4>(), b, 1, {left, b - left}, {}, 9);
        const auto padded = [&](Index x, const Indices& at, Index n) {
            return x < left || x >= left + large[0] ? T{9} : wide.get<T>({x - left, at[1], at[2], n});
        };
        check_assigned<T, 4>(random, batched, batches,
                             [&](const Indices& at) { return padded(at[0] * b + at[3] / 2, at, at[3] % 2); });
        const Array stored = source_of<T>(random, batched);
        REQUIRE(weft::assign(stored.view<T, 4>(), batches));
        check_assigned<T, 4>(random, {large[0] + b, large[1], c, 2},
                             weft::batch_to_space<DataLayout::NCHW>(stored.view<const T, 4>(), b, 1),
                             [&](const Indices& at) { return padded(at[0], at, at[3]); });
    });
}

TEST_CASE("packed YUV splits into views, and packs again in the other order") {
    for_seeds(40, [](Random& random) {
        const Indices extents{2, 2 * random.between(1, 200), 3};
        const Array yuyv = source_of<uint8_t>(random, extents);
        const auto [y, u, v] = weft::yuv_channels(yuyv.view<const uint8_t, 3>(), weft::PackedYuv::yuyv);
        CHECK(v(0, 2) == yuyv.get<uint8_t>({1, 1, 2}));
        check_assigned<uint8_t, 3>(random, extents, weft::pack_yuv(y, u, v, weft::PackedYuv::uyvy),
                                   [&](const Indices& at) { return yuyv.get<uint8_t>({1 - at[0], at[1], at[2]}); });
    });
}

TEST_CASE("bad arguments of a lazy layout operation fail assign, which writes nothing") {
    std::vector<uint8_t> bytes(24, 7);
    const std::vector<uint8_t> others(24, 1);
    const View<uint8_t, 3> out(bytes.data(), {4, 3, 2});
    const View<const uint8_t, 3> in(others.data(), {4, 3, 2});
    const auto error = [&](const auto& value) { return weft::assign(out, value).error_description(); };
    CHECK(mentions(error(weft::depth_to_space<DataLayout::NCHW>(in, 2)), "4 positions", "2 on axis 2"));
    CHECK(mentions(error(weft::space_to_depth<DataLayout::NCHW>(in, 2)), "2 high", "height, 3"));
    CHECK(mentions(error(weft::space_to_depth<DataLayout::NCHW>(in, 0) + in), "0 by 0"));
    CHECK(mentions(error(weft::channel_shuffle<DataLayout::NHWC>(in, 3)), "groups is 3", "4 channels"));
    CHECK(mentions(error(weft::pad(weft::slice<0>(in, 0, 0), {{0, 4}, {}, {}}, PaddingMode::REFLECT)), "padding is 4",
                   "nothing to repeat"));
    CHECK(mentions(error(weft::pad(in, {{-1, 1}, {}, {}})), "padding is -1"));
    CHECK(mentions(error(weft::pad(in, {{}, {}, {}}, 300)), "constant is 300"));
    CHECK(mentions(error(weft::tile(in, {1, 0, 1})), "multiples has 0"));
    CHECK(mentions(error(weft::tile(in, {1, 2, 1})), "(4,6,2)", "(4,3,2)"));
    CHECK(mentions(error(weft::tile(in, {INT64_MAX, 1, 1})), "(4,3,2)"));
    CHECK(mentions(error(weft::tile(out, {1, 1, 1})), "overlaps"));
    CHECK(mentions(error(weft::concatenate<0>(in, weft::slice<1>(in, 0, 2))), "size 2 on axis 1", "3"));
    CHECK(mentions(error(weft::gather<1>(in, std::array{0, 3, 1})), "has 3 at position 1", "the 3 elements"));
    CHECK(mentions(error(weft::gather<1>(in, std::array{0, 1, -4})), "has -4"));
    CHECK(mentions(error(weft::gather<1>(in, std::array<std::uint64_t, 3>{0, 1, UINT64_MAX})), "at position 2"));
    CHECK(mentions(
        error(weft::pack_yuv(weft::at<0>(in, 0), weft::at<0>(in, 1), weft::at<0>(in, 2), weft::PackedYuv::yuyv)),
        "half as wide"));
    CHECK(mentions(weft::yuv_channels(in, weft::PackedYuv::yuyv)[1].status().error_description(), "4 and 3"));
    CHECK(bytes == std::vector<uint8_t>(24, 7));
}

TEST_CASE("a margin longer than its axis is mirrored again") {
    const std::vector<uint8_t> row{1, 2, 3};
    std::vector<uint8_t> padded(11);
    REQUIRE(weft::assign(view_of(padded), weft::pad(view_of(row), {{4, 4}}, PaddingMode::REFLECT)));
    CHECK(padded == std::vector<uint8_t>{1, 2, 3, 2, 1, 2, 3, 2, 1, 2, 3});
}

TEST_CASE("gather counts from the end, and takes indices of any rank") {
    const std::vector<uint8_t> row{10, 20, 30, 40};
    std::vector<uint8_t> picked(3);
    const auto kept = weft::gather<0>(view_of(row), std::array<std::int64_t, 3>{-1, 0, -4});
    REQUIRE(weft::assign(view_of(picked), kept));
    CHECK(picked == std::vector<uint8_t>{40, 10, 10});
    for_seeds(60, [](Random& random) {
        const Indices in = random.shape(3, 600);
        const Array values = source_of<uint8_t>(random, in);
        const Array indices = source_of<std::int64_t>(random, random.shape(2, 20));
        const auto list = indices.view<std::int64_t, 2>();
        Box(indices.extents()).for_each([&](const Indices& at) {
            list(at[0], at[1]) = random.between(-in[1], in[1] - 1);
        });
        check_assigned<uint8_t, 4>(random, {in[0], list.extent(0), list.extent(1), in[2]},
                                   weft::gather<1>(values.view<const uint8_t, 3>(), list), [&](const Indices& at) {
                                       return values.get<uint8_t>({at[0], (list(at[1], at[2]) + in[1]) % in[1], at[3]});
                                   });
    });
}

TEST_CASE("spread sets elements apart on every axis") {
    for_seeds(60, [](Random& random) {
        const Indices sizes = random.shape(3, 600);
        const Array input = source_of<std::int16_t>(random, sizes);
        const Indices steps{random.between(1, 3), random.between(1, 3), random.between(1, 3)};
        Indices extents(3);
        std::ranges::transform(sizes, steps, extents.begin(),
                               [](Index size, Index step) { return (size - 1) * step + 1; });
        const auto value = weft::spread(input.view<const std::int16_t, 3>(), {steps[0], steps[1], steps[2]}, -7);
        check_assigned<std::int16_t, 3>(random, extents, value, [&](const Indices& at) {
            const bool is_gap = at[0] % steps[0] + at[1] % steps[1] + at[2] % steps[2] > 0;
            return is_gap ? std::int16_t{-7}
                          : input.get<std::int16_t>({at[0] / steps[0], at[1] / steps[1], at[2] / steps[2]});
        });
    });
}
