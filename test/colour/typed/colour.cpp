#include "../../support/allocations.hpp"
#include "../../support/assigned.hpp"
#include "../../support/schedulers.hpp"
#include "../reference.hpp"

using namespace test;
using namespace test::colour;
using std::uint8_t;
using weft::BayerPattern;
using weft::GreyWeights;
using weft::View;

namespace {

constexpr YuvMatrix video = YuvMatrix::bt601_limited;

/// Planes in random layouts, between guard pages.
struct RandomFrame {
    RandomFrame(Random& random, Format format, Index width, Index height) {
        const Layouts layouts = random.one_in(2) ? Layouts::dense : Layouts::any;
        for (const Indices& extents : plane_extents(format, width, height)) {
            planes.emplace_back(random, extents, kind_of<uint8_t>, layouts);
        }
    }

    View<uint8_t, 3> pixels(std::size_t k = 0) const { return planes[k].view<uint8_t, 3>(); }
    View<uint8_t, 2> plane(std::size_t k = 0) const { return weft::at<0>(pixels(k), 0); }

    Samples samples() const {
        return [this](std::size_t k, Index channel, Index x, Index y) { return pixels(k)(channel, x, y); };
    }

    void with_view(Format format, const auto& body) const {
        switch (format) {
        case Format::NV12: return body(weft::nv12_view(plane(0), pixels(1)));
        case Format::NV21: return body(weft::nv21_view(plane(0), pixels(1)));
        case Format::IYUV: return body(weft::i420_view(plane(0), plane(1), plane(2)));
        case Format::YUYV422: return body(weft::yuyv_view(pixels()));
        case Format::UYVY422: return body(weft::uyvy_view(pixels()));
        default: return body(weft::yuv444_view(plane(0), plane(1), plane(2)));
        }
    }

    std::deque<Array> planes;
};

void check_pixels(Random& random, const Indices& extents, const auto& value, const Samples& expected) {
    check_assigned<uint8_t, 3>(random, extents, value, [&](const Indices& at) {
        return static_cast<uint8_t>(expected(0, at[0], at[1], at[2]));
    });
}

/// Dense bytes.
struct Picture {
    Picture(Index channels, Index width, Index height, uint8_t value = 7)
        : bytes(static_cast<std::size_t>(channels * width * height), value),
          view(bytes.data(), {channels, width, height}), plane(bytes.data(), {width, height}) {}

    bool is_untouched() const { return std::ranges::count(bytes, 7) == std::ssize(bytes); }

    std::vector<uint8_t> bytes;
    View<uint8_t, 3> view;
    View<uint8_t, 2> plane;
};

Picture noise(Index channels, Index width, Index height) {
    Picture picture(channels, width, height);
    std::ranges::generate(picture.bytes,
                          [random = Random(1)]() mutable { return static_cast<uint8_t>(random.bits()); });
    return picture;
}

} // namespace

TEST_CASE("every YUV format converts to every order, at any size, strides and window") {
    for_seeds(240, [](Random& random, std::uint64_t seed) {
        const Format format = yuv_formats[seed % 6];
        const auto order = static_cast<ChannelOrder>(seed / 6 % 4);
        const auto matrix = one_of_four<YuvMatrix>(random);
        const auto [width, height] = random_size(random, 1, is_packed(format));
        const RandomFrame in(random, format, width, height);
        const Converted expected{format, format_of(order), Matrix(matrix), order, width, height, in.samples()};
        in.with_view(format, [&](const auto& frame) {
            check_pixels(random, plane_extents(expected.to, expected.width, expected.height)[0],
                         weft::yuv_to_rgb(frame, matrix, order), expected);
        });
    });
}

TEST_CASE("every order converts to every YUV format, at any size and strides") {
    for_seeds(192, [](Random& random, std::uint64_t seed) {
        const Format format = yuv_formats[seed % 6];
        const auto order = static_cast<ChannelOrder>(seed / 6 % 4);
        const auto matrix = one_of_four<YuvMatrix>(random);
        const auto [width, height] = random_size(random, 1, is_packed(format));
        const RandomFrame in(random, format_of(order), width, height);
        const RandomFrame out(random, format, width, height);
        const Converted expected{format_of(order), format, Matrix(matrix), order, width, height, in.samples()};
        std::vector<Expectation> planes;
        planes.reserve(out.planes.size());
        for (const Array& plane : out.planes) {
            planes.emplace_back(plane, Box(plane.extents()),
                                [&, k = planes.size()](const Indices& at, std::byte* byte) {
                                    *byte = static_cast<std::byte>(expected(k, at[0], at[1], at[2]));
                                });
        }
        out.with_view(format, [&](const auto& frame) {
            REQUIRE(weft::assign(frame, weft::rgb_to_yuv(in.pixels(), matrix, order)).error_description() == "");
        });
        REQUIRE(std::ranges::all_of(planes, [](const Expectation& plane) { return plane.is_met(); }));
    });
}

TEST_CASE("grey is taken from a batch of any order, and given to one") {
    for_seeds(48, [](Random& random, std::uint64_t seed) {
        const auto order = static_cast<ChannelOrder>(seed % 4);
        const auto size = random_size(random, 1, false);
        const Indices extents{order < ChannelOrder::rgba ? 3 : 4, size[0], size[1], random.between(1, 3)};
        const Array in = source_of<uint8_t>(random, extents);
        const auto images = in.view<const uint8_t, 4>();
        const bool is_601 = random.one_in(2);
        const Matrix matrix(is_601 ? YuvMatrix::bt601_full : YuvMatrix::bt709_full);
        const auto grey = weft::rgb_to_grey(images, is_601 ? GreyWeights::bt601 : GreyWeights::bt709, order);
        const auto grey_at = [&](Index x, Index y, Index n) {
            const Index red = is_bgr(order) ? 2 : 0;
            return static_cast<uint8_t>(
                matrix.yuv_of({images(red, x, y, n), images(1, x, y, n), images(2 - red, x, y, n)}, 0, 0));
        };
        check_assigned<uint8_t, 3>(random, {extents.begin() + 1, extents.end()}, grey,
                                   [&](const Indices& at) { return grey_at(at[0], at[1], at[2]); });
        check_assigned<uint8_t, 4>(random, extents, weft::grey_to_rgb(grey, order), [&](const Indices& at) {
            return at[0] == 3 ? uint8_t{255} : grey_at(at[1], at[2], at[3]);
        });
    });
}

TEST_CASE_TEMPLATE("a mosaic's missing colours are the means of their neighbours", T, uint8_t, std::uint16_t) {
    for_seeds(64, [](Random& random, std::uint64_t seed) {
        const auto pattern = static_cast<BayerPattern>(seed % 4);
        const auto order = static_cast<ChannelOrder>(seed / 4 % 4);
        const auto size = random_size(random, 2, false);
        const Array in = source_of<T>(random, {size[0], size[1], random.between(1, 2)});
        const auto mosaics = in.view<const T, 3>();
        const Indices extents{order < ChannelOrder::rgba ? 3 : 4, size[0], size[1], in.extents()[2]};
        check_assigned<T, 4>(random, extents, weft::demosaic(mosaics, pattern, order), [&](const Indices& at) {
            const auto mosaic = [&](Index x, Index y) { return int{mosaics(x, y, at[3])}; };
            return static_cast<T>(
                at[0] == 3 ? -1 : demosaiced(mosaic, size[0], size[1], pattern, colour_at(order, at[0]), at[1], at[2]));
        });
    });
}

TEST_CASE("a mosaic of one colour stays that colour up to its borders") {
    const Picture mosaic(1, 37, 5);
    for (Index i = 0; i < Index{37} * 5; ++i) {
        mosaic.plane(i % 37, i / 37) =
            std::array<uint8_t, 4>{90, 255, 1, 90}[static_cast<std::size_t>(i / 37 % 2 * 2 + i % 37 % 2)];
    }
    const Picture rgb(3, 37, 5);
    REQUIRE(weft::assign(rgb.view, weft::demosaic(mosaic.plane, BayerPattern::grbg)));
    for (std::size_t i = 0; i < rgb.bytes.size(); ++i) {
        REQUIRE(rgb.bytes[i] == std::array{255, 90, 1}[i % 3]);
    }
}

TEST_CASE("each matrix gives the standard's colour") {
    const Picture y(1, 1, 1, 120);
    const Picture u(1, 1, 1, 90);
    const Picture v(1, 1, 1, 170);
    const Picture rgb(3, 1, 1);
    const std::vector<std::vector<uint8_t>> colours{{188, 102, 44}, {179, 103, 53}, {196, 107, 41}, {186, 107, 49}};
    for (std::size_t k = 0; k < 4; ++k) {
        const auto frame = weft::yuv444_view(y.plane, u.plane, v.plane);
        REQUIRE(weft::assign(rgb.view, weft::yuv_to_rgb(frame, static_cast<YuvMatrix>(k))));
        CHECK(rgb.bytes == colours[k]);
    }
}

TEST_CASE("planes have pitches of their own") {
    std::array<uint8_t, 19> luma{16, 16, 16, 1, 1, 1, 1, 1, 126, 126, 126, 1, 1, 1, 1, 1, 235, 235, 235};
    std::array<uint8_t, 10> chroma{128, 128, 128, 128, 1, 1, 128, 128, 128, 128};
    const auto frame = weft::nv12_view(View<const uint8_t, 2>(luma.data(), {3, 3}, weft::ByteStrides{1, 8}),
                                       weft::image_view<const uint8_t>(chroma.data(), 2, 2, 2, 6));
    const Picture rgb(3, 3, 3);
    REQUIRE(weft::assign(rgb.view, weft::yuv_to_rgb(frame, video)));
    for (std::size_t i = 0; i < 27; ++i) {
        CHECK(rgb.bytes[i] == std::array{0, 128, 255}[i / 9]);
    }
}

TEST_CASE("greys are exactly rounded both ways, and have no chroma") {
    Picture ramp(1, 256, 1);
    std::iota(ramp.bytes.begin(), ramp.bytes.end(), 0);
    const Picture middle(2, 128, 1, 128);
    const Picture rgb(3, 256, 1);
    const Picture luma(1, 256, 1);
    for (const auto matrix : {video, YuvMatrix::bt601_full, YuvMatrix::bt709_limited, YuvMatrix::bt709_full}) {
        const bool is_limited = Matrix(matrix).is_limited;
        const Picture chroma(2, 128, 1);
        REQUIRE(weft::assign(rgb.view, weft::yuv_to_rgb(weft::nv12_view(ramp.plane, middle.view), matrix)));
        REQUIRE(weft::assign(weft::nv12_view(luma.plane, chroma.view),
                             weft::rgb_to_yuv(weft::grey_to_rgb(ramp.plane), matrix)));
        CHECK(chroma.bytes == middle.bytes);
        for (int i = 0; i < 256; ++i) {
            const int grey = is_limited ? byte_of(std::lround((i - 16) * 255 / 219.0)) : i;
            REQUIRE(Triple{rgb.view(0, i, 0), rgb.view(1, i, 0), rgb.view(2, i, 0)} == Triple{grey, grey, grey});
            REQUIRE(luma.plane(i, 0) == (is_limited ? std::lround(16 + i * 219 / 255.0) : i));
        }
    }
}

TEST_CASE("the corners of both cubes saturate and do not wrap") {
    const Picture corners(3, 8, 1);
    for (Index i = 0; i < 24; ++i) {
        corners.view(i % 3, i / 3, 0) = (i / 3 >> (i % 3)) % 2 == 0 ? 0 : 255;
    }
    const auto frame_in = [](const View<uint8_t, 3>& all) {
        return weft::yuv444_view(weft::at<0>(all, 0), weft::at<0>(all, 1), weft::at<0>(all, 2));
    };
    const Picture rgb(3, 8, 1);
    const Picture yuv(3, 8, 1);
    for (Index i = 0; i < Index{4} * 8; ++i) {
        const auto matrix = static_cast<YuvMatrix>(i / 8);
        REQUIRE(weft::assign(rgb.view, weft::yuv_to_rgb(frame_in(corners.view), matrix)));
        REQUIRE(weft::assign(frame_in(yuv.view), weft::rgb_to_yuv(corners.view, matrix)));
        const Triple corner{corners.view(0, i % 8, 0), corners.view(1, i % 8, 0), corners.view(2, i % 8, 0)};
        for (std::size_t k = 0; k < 3; ++k) {
            CHECK(rgb.view(k, i % 8, 0) == Matrix(matrix).rgb_of(corner, k));
            CHECK(yuv.view(k, i % 8, 0) == Matrix(matrix).yuv_of(corner, 0, k));
        }
    }
}

TEST_CASE("a chain of conversions in bands and on threads gives the bits of its steps, and allocates nothing") {
    constexpr Index width = 1001;
    constexpr Index height = 301;
    const Picture luma = noise(1, width, height);
    const Picture chroma = noise(2, 501, 151);
    const auto rgb = weft::yuv_to_rgb(weft::nv12_view(luma.plane, chroma.view), video);
    const auto chain =
        weft::rgb_to_yuv(weft::demosaic(weft::rgb_to_grey(rgb, GreyWeights::bt601), BayerPattern::gbrg), video);

    const Picture step(3, width, height);
    const Picture grey(1, width, height);
    const std::array wanted{Picture(1, width, height), Picture(2, 501, 151)};
    REQUIRE(weft::assign(step.view, rgb));
    REQUIRE(weft::assign(grey.plane, weft::rgb_to_grey(step.view, GreyWeights::bt601)));
    REQUIRE(weft::assign(step.view, weft::demosaic(grey.plane, BayerPattern::gbrg)));
    REQUIRE(weft::assign(weft::nv12_view(wanted[0].plane, wanted[1].view), weft::rgb_to_yuv(step.view, video)));

    for (const unsigned threads : {1U, 3U}) {
        const std::array fused{Picture(1, width, height), Picture(2, 501, 151)};
        const auto frame = weft::nv12_view(fused[0].plane, fused[1].view);
        Spawner pool;
        pool.set_num_threads(threads);
        REQUIRE(weft::assign(frame, chain, pool));
        CHECK((fused[0].bytes == wanted[0].bytes && fused[1].bytes == wanted[1].bytes));
        CHECK(allocations_in([&] { weft::assign(frame, chain).throw_if_error(); }) == 0);
        CHECK(weft::scratch_size(frame, chain).value < width * height);
    }
}

TEST_CASE("a reader that skips rows and columns gets those that it asks for") {
    for_seeds(12, [](Random& random) {
        const Format format = Format::NV12;
        const RandomFrame in(random, format, 301, 23);
        const Converted whole{format, Format::RGB888, Matrix(video), ChannelOrder::rgb, 301, 23, in.samples()};
        const Index left = random.between(0, 101);
        const auto rgb = weft::yuv_to_rgb(weft::nv12_view(in.plane(0), in.pixels(1)), video);
        check_pixels(
            random, {3, 200, 8}, weft::slice<2>(weft::slice<1>(rgb, left, left + 200), 1, 23, 3),
            [&](std::size_t k, Index channel, Index x, Index y) { return whole(k, channel, left + x, 1 + 3 * y); });
    });
}

TEST_CASE("planes and options that do not fit are refused, with nothing written") {
    const Picture luma(1, 5, 3);
    const Picture chroma(2, 3, 2);
    const Picture small(2, 2, 1);
    const Picture packed(2, 5, 3);
    const Picture rgb(3, 5, 3);
    const Picture in = noise(3, 5, 3);
    const auto good = weft::nv12_view(luma.plane, chroma.view);
    const auto refusal = [](const auto& output, const auto& value) {
        return weft::assign(output, value).error_description();
    };
    const auto both_ways = [&](const auto& frame, const char* text) {
        return mentions(refusal(rgb.view, weft::yuv_to_rgb(frame, video)), text) &&
               mentions(refusal(frame, weft::rgb_to_yuv(in.view, video)), text);
    };
    CHECK(both_ways(weft::nv12_view(luma.plane, small.view),
                    "plane 1 has shape (2,2,1); wanted (2,3,2) for a frame of 5 by 3"));
    CHECK(both_ways(weft::yuv444_view(luma.plane, packed.plane, small.plane), "plane 2 has shape (2,1); wanted (5,3)"));
    CHECK(both_ways(weft::yuyv_view(packed.view), "5 by 3; wanted an even width"));
    CHECK(both_ways(weft::nv12_view(luma.plane, View<uint8_t, 3>(nullptr, {2, 3, 2})), "1 is null"));

    CHECK(mentions(refusal(rgb.view, weft::yuv_to_rgb(good, unlisted<YuvMatrix>())), "the matrix is 99"));
    CHECK(mentions(refusal(rgb.view, weft::yuv_to_rgb(good, video, unlisted<ChannelOrder>())), "order is 99"));
    CHECK(mentions(refusal(rgb.view, weft::yuv_to_rgb(weft::nv12_view(rgb.plane, chroma.view), video)), "overlaps"));
    CHECK(mentions(refusal(good, weft::rgb_to_yuv(in.view, unlisted<YuvMatrix>())), "the matrix is 99"));
    CHECK(mentions(refusal(good, weft::rgb_to_yuv(in.view, video, ChannelOrder::bgra)), "3 channels; wanted 4"));
    CHECK(
        mentions(refusal(good, weft::rgb_to_yuv(weft::slice<1>(in.view, 0, 1), video)), "wanted the frame's (3,5,3)"));
    CHECK(mentions(refusal(weft::nv12_view(rgb.plane, chroma.view), weft::rgb_to_yuv(rgb.view, video)),
                   "input 0 overlaps output 0"));
    CHECK(mentions(refusal(weft::yuv444_view(luma.plane, rgb.plane, luma.plane), weft::rgb_to_yuv(in.view, video)),
                   "output 2 overlaps output 0"));
    CHECK(mentions(refusal(luma.plane, weft::rgb_to_grey(packed.view, GreyWeights::bt601)), "2 channels; wanted 3"));
    CHECK(mentions(refusal(luma.plane, weft::rgb_to_grey(in.view, unlisted<GreyWeights>())), "the weights are 99"));
    CHECK(mentions(refusal(rgb.view, weft::demosaic(small.plane, BayerPattern::rggb)),
                   "2 by 1; wanted sides of at least 2"));
    CHECK(mentions(refusal(rgb.view, weft::demosaic(in.plane, unlisted<BayerPattern>())), "the pattern is 99"));
    CHECK((luma.is_untouched() && chroma.is_untouched() && small.is_untouched() && packed.is_untouched() &&
           rgb.is_untouched()));
}
