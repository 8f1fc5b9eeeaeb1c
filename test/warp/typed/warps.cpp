#include "../../support/allocations.hpp"
#include "../../support/assigned.hpp"
#include "../reference.hpp"

#include <weft/runtime/scheduler.hpp>

#include <sys/mman.h>

using namespace test;
using namespace test::warps;
using namespace weft;

namespace {

using std::uint16_t;
using std::uint8_t;

constexpr Interpolation linear = Interpolation::linear;

template <class T>
T random_pixel(Random& random) {
    return static_cast<T>(std::same_as<T, float> ? static_cast<double>(random.between(-1000000, 1000000)) / 1024
                                                 : static_cast<double>(random.bits() >> (64 - 8 * sizeof(T))));
}

/// A dense image of noise.
template <class T>
struct Picture {
    Picture(Random& random, Index channels, ImageSize size)
        : values(static_cast<std::size_t>(channels * size.width * size.height)),
          view(values.data(), {channels, size.width, size.height}) {
        std::ranges::generate(values, [&] { return random_pixel<T>(random); });
    }

    std::vector<T> values;
    View<T, 3> view;
};

template <class T>
void fill_with(const Array& array, const std::function<T()>& draw) {
    Box(array.extents()).for_each([&](const Indices& at) {
        const T value = draw();
        std::memcpy(array.address_of(at), &value, sizeof(T));
    });
}

template <class T, DataLayout Layout>
void check_random_warp(Random& random) {
    constexpr std::size_t x = Layout == DataLayout::NCHW ? 0 : 1;
    constexpr std::size_t channel_axis = x == 1 ? 0 : 2;
    const Index kind = random.between(0, 2);
    const Index channels = random.between(1, 4);
    const Index batch = random.one_in(4) ? 2 : 1;
    const ImageSize from = random_size(random);
    const ImageSize to = random_size(random);
    const auto extents_for = [&](ImageSize size) {
        return x == 1 ? Indices{channels, size.width, size.height, batch}
                      : Indices{size.width, size.height, channels, batch};
    };
    const Fetch sampling = random.one_in(3) ? Fetch::nearest : Fetch::linear;
    const Interpolation interpolation = sampling == Fetch::linear ? linear : Interpolation::nearest;
    WarpBorder border(static_cast<BorderMode>(random.between(0, 3)));
    border.count = channels;
    std::generate_n(border.constants.begin(), channels, [&] { return random_pixel<T>(random); });
    const Rows rows = random_rows(random, kind == 1);

    const Array image = source_of<T>(random, extents_for(from));
    fill_with<T>(image, [&] { return random_pixel<T>(random); });
    const bool is_tame = random.one_in(2);
    const Array map_x = source_of<float>(random, {to.width, to.height, random.one_in(2) ? image.extents()[x + 2] : 1});
    const Array map_y = source_of<float>(random, {to.width, to.height});
    fill_with<float>(map_x, [&] { return random_place(random, from.width, is_tame); });
    fill_with<float>(map_y, [&] { return random_place(random, from.height, is_tame); });

    const auto write = [&](const Array& output, const Window& window) {
        const auto in = image.view<const T, 4>();
        const auto out = output.view<T, 4>();
        if (kind == 2) {
            const auto across = map_x.view<const float, 3>();
            return assign(out, remap<Layout>(in, across, map_y.view<const float, 2>(), interpolation, border), window);
        }
        const auto shear = output_to_input(affine_of(rows));
        const auto tilt = output_to_input(PerspectiveMatrix(rows));
        return kind == 0 ? assign(out, warp_affine<Layout>(in, shear, to, interpolation, border), window)
                         : assign(out, warp_perspective<Layout>(in, tilt, to, interpolation, border), window);
    };
    const Array whole(random, extents_for(to), kind_of<T>, Layouts::dense);
    REQUIRE(write(whole, Box(whole.extents()).window()).error_description() == "");
    Box(whole.extents()).for_each([&](const Indices& at) {
        const auto pixel = [&, place = at](Index column, Index row) mutable {
            place[x] = column;
            place[x + 1] = row;
            return image.get<T>(place);
        };
        const ImagePoint point = kind < 2 ? moved(rows, at[x], at[x + 1])
                                          : ImagePoint{map_x.get<float>({at[x], at[x + 1], at[x + 2]}),
                                                       map_y.get<float>({at[x], at[x + 1]})};
        const Plane plane{pixel, from, border.mode, border.constants[static_cast<std::size_t>(at[channel_axis])]};
        if (!is_sampled(whole.get<T>(at), std::same_as<T, float>, plane, point, sampling, kind == 1 ? 1e-9 : 0)) {
            FAIL("pixel ", at[x], ", ", at[x + 1], " is ", +whole.get<T>(at), " for ", sample(plane, point, sampling));
        }
    });
    const Array part = source_of<T>(random, whole.extents());
    const Box box = Box::random_part(random, whole.extents());
    const Expectation same(part, box, [&](const Indices& at, std::byte* element) {
        std::memcpy(element, whole.address_of(at), sizeof(T));
    });
    REQUIRE(write(part, box.window()));
    REQUIRE(same.is_met());
}

TEST_CASE("warps follow the formula on any strides, and a window has the bits of the whole") {
    for_seeds(120, check_random_warp<uint8_t, DataLayout::UNKNOWN>);
    for_seeds(80, check_random_warp<uint16_t, DataLayout::UNKNOWN>);
    for_seeds(80, check_random_warp<float, DataLayout::UNKNOWN>);
    for_seeds(40, check_random_warp<uint8_t, DataLayout::NCHW>);
}

/// Also checks that a channel has the bits that it has alone, and that a flat image stays flat.
template <class T>
std::uint64_t checksum_of_warps() {
    Random random(1);
    const auto tilt = PerspectiveMatrix::from_points({{{0.3, 0.7}, {70.1, -3}, {75, 20.9}, {-2, 18}}},
                                                     {{{0, 0}, {83, 0}, {83, 15}, {0, 15}}});
    std::uint64_t sum = 0;
    for (Index channels = 1; channels <= 4; ++channels) {
        Picture<T> in(random, channels, {72, 19});
        const Picture<T> out(random, channels, {83, 15});
        const Picture<T> alone(random, 1, {83, 15});
        const auto warped = [&](const View<T, 3>& image, const WarpBorder& border) {
            return warp_perspective(image, input_to_output(tilt), {83, 15}, linear, border);
        };
        const auto mode = static_cast<BorderMode>(channels - 1);
        REQUIRE(assign(out.view, warped(in.view, mode)));
        for (const std::byte byte : std::as_bytes(std::span(out.values))) {
            sum = sum * 1099511628211U + std::to_integer<std::uint64_t>(byte);
        }
        REQUIRE(assign(alone.view, warped(crop(in.view, {channels - 1, 0, 0}, {1, 72, 19}), mode)));
        for (Index k = 0; const T value : alone.values) {
            REQUIRE(value == out.view(channels - 1, k % 83, k / 83));
            ++k;
        }
        for (const T level :
             {std::numeric_limits<T>::max(), std::numeric_limits<T>::infinity(), random_pixel<T>(random)}) {
            std::ranges::fill(in.values, level);
            REQUIRE(assign(out.view, warped(in.view, {mode, static_cast<double>(level)})));
            CHECK(std::ranges::count(out.values, level) == std::ssize(out.values));
        }
    }
    return sum;
}

TEST_CASE("warps give the same bits on every instruction set") {
    CHECK(checksum_of_warps<uint8_t>() == 4012709759933341495U);
    CHECK(checksum_of_warps<uint16_t>() == 9511454957765372817U);
    CHECK(checksum_of_warps<float>() == 2965548046558486828U);
}

TEST_CASE("a whole-pixel shift moves NaN and infinities without spreading them") {
    Random random(2);
    Picture<float> in(random, 3, {50, 6});
    const Picture<float> out(random, 3, {50, 6});
    std::ranges::generate(in.values, [&] { return random.value<float>(); });
    const auto shift = input_to_output(AffineMatrix::translation(2, -1));
    REQUIRE(assign(out.view, warp_affine(in.view, shift, {50, 6}, linear, {BorderMode::CONSTANT, std::nan("")})));
    Box({3, 50, 6}).for_each([&](const Indices& at) {
        const float wanted = at[1] < 2 || at[2] == 5 ? std::nanf("") : in.view(at[0], at[1] - 2, at[2] + 1);
        REQUIRE(std::bit_cast<std::uint32_t>(out.view(at[0], at[1], at[2])) == std::bit_cast<std::uint32_t>(wanted));
    });
}

TEST_CASE("coordinates stay accurate in very wide images") {
    Random random(3);
    const Picture<uint16_t> in(random, 1, {600000, 2});
    const Plane plane{[&](Index x, Index y) { return in.view(0, x, y); }, {600000, 2}, BorderMode::CONSTANT, 0};
    const Picture<uint16_t> out(random, 1, {70000, 1});
    const Rows rows{8.6, 0, -3.3, 1e-5, 1, 0.1, 0, 0, 1};
    REQUIRE(assign(out.view, warp_affine(in.view, output_to_input(affine_of(rows)), {70000, 1}, linear)));
    for (Index x = 0; x < 70000; x += 7) {
        REQUIRE(is_sampled(out.view(0, x, 0), false, plane, moved(rows, x, 0), Fetch::linear, 0));
    }
}

TEST_CASE("rows may be further apart than 32 bits reach") {
    constexpr Index pitch = Index{3} << 28;
    constexpr std::size_t bytes = 4 * pitch + 64;
    void* const memory =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    REQUIRE(memory != MAP_FAILED);
    Random random(4);
    const Picture<uint8_t> in(random, 1, {64, 5});
    const Picture<uint8_t> wanted(random, 1, {48, 5});
    const Picture<uint8_t> out(random, 1, {48, 5});
    const auto shift = output_to_input(AffineMatrix::translation(0.3, 0.4));
    REQUIRE(assign(wanted.view, warp_affine(in.view, shift, {48, 5}, linear)));
    const View<uint8_t, 3> sparse(static_cast<uint8_t*>(memory), {1, 64, 5}, ByteStrides{1, 1, pitch});
    for (const View<uint8_t, 3>& image : {sparse, reverse<2>(sparse)}) {
        REQUIRE(assign(image, in.view));
        REQUIRE(assign(out.view, warp_affine(image, shift, {48, 5}, linear)));
        CHECK(out.values == wanted.values);
    }
    munmap(memory, bytes);
}

TEST_CASE("a chain through warps has the bits of its steps, on any threads, and allocates nothing when repeated") {
    Random random(5);
    const ImageSize size{301, 260};
    const Picture<uint8_t> in(random, 3, {200, 150});
    const Picture<uint8_t> blurred(random, 3, {200, 150});
    const Picture<uint8_t> mapped(random, 3, size);
    const Picture<uint8_t> turned(random, 3, size);
    const Picture<uint8_t> wanted(random, 3, size);
    const Picture<uint8_t> out(random, 3, size);
    const Picture<float> noise(random, 1, size);
    const Picture<float> places(random, 1, size);
    const auto map = at<0>(noise.view, 0) * 0.1F + 90.0F;
    const auto stored = at<0>(places.view, 0);
    const auto turn_by = [&](double angle) {
        return warp_affine(in.view, input_to_output(AffineMatrix::rotation_in_degrees(angle)), size, linear);
    };
    REQUIRE(assign(blurred.view, gaussian_blur<3>(in.view)));
    REQUIRE(assign(stored, map));
    REQUIRE(assign(mapped.view, remap(blurred.view, stored, stored, linear)));
    REQUIRE(assign(turned.view, turn_by(-20)));
    REQUIRE(assign(wanted.view, turn_by(-5)));
    REQUIRE(assign(wanted.view, absdiff(absdiff(gaussian_blur<3>(mapped.view), turned.view), wanted.view)));

    const auto chain = absdiff(
        absdiff(gaussian_blur<3>(remap(gaussian_blur<3>(in.view), map, map, linear)), turn_by(-20)), turn_by(-5));
    REQUIRE(assign(out.view, chain));
    CHECK(out.values == wanted.values);
    CHECK(allocations_in([&] { REQUIRE(assign(out.view, chain)); }) == 0);
    REQUIRE(assign(out.view, in.values[0]));
    CPPScheduler threads(3);
    REQUIRE(assign(out.view, chain, threads));
    CHECK(out.values == wanted.values);
}

TEST_CASE("bad arguments of a warp fail assign, with nothing written") {
    Random random(6);
    const Picture<uint8_t> in(random, 3, {8, 6});
    const Picture<uint8_t> wide(random, 5, {8, 6});
    const Picture<float> floats(random, 1, {8, 6});
    const Picture<uint8_t> out(random, 3, {8, 6});
    const std::vector<uint8_t> before = out.values;
    const auto same = input_to_output(AffineMatrix());
    const auto text = [&](const auto& value) { return assign(out.view, value).error_description(); };
    const AffineMatrix flat({1, 2, 0, 2, 4, 0});
    CHECK(mentions(text(warp_affine(in.view, input_to_output(flat), {8, 6}, linear)), "singular"));
    CHECK(mentions(text(warp_affine(in.view, output_to_input(flat), {8, 6}, linear)), "singular"));
    CHECK(mentions(text(warp_affine(in.view, same, {0, 6}, linear)), "the size is 0 by 6"));
    CHECK(mentions(text(warp_affine(in.view, same, {INT64_MAX, INT64_MAX}, linear)), "wanted sides from 1"));
    CHECK(mentions(text(warp_affine(in.view, same, {9, 6}, linear)), "(3,9,6)"));
    CHECK(
        mentions(text(warp_affine(crop(in.view, {0, 0, 0}, {3, 0, 6}), same, {8, 6}, linear)), "the image is 0 by 6"));
    CHECK(mentions(text(warp_affine(in.view, same, {8, 6}, Interpolation::cubic)), "nearest or linear"));
    CHECK(mentions(text(warp_affine(wide.view, same, {8, 6}, linear)), "no layout is named"));
    CHECK(mentions(text(warp_affine(in.view, same, {8, 6}, linear, {BorderMode::CONSTANT, {1, 2}})), "2 constants"));
    CHECK(mentions(text(warp_affine(in.view, same, {8, 6}, linear, {BorderMode::CONSTANT, 0.5})), "a whole number"));
    CHECK(mentions(text(warp_affine(out.view, same, {8, 6}, linear)), "overlaps"));
    const auto map = at<0>(floats.view, 0);
    CHECK(mentions(text(remap(in.view, crop(map, {0, 0}, {8, 1}), map, linear)), "map_x has shape (8,1)"));
    CHECK(mentions(assign(floats.view, warp_affine(floats.view, same, {8, 6}, linear, {BorderMode::CONSTANT, 1e39}))
                       .error_description(),
                   "a float holds"));
    CHECK(out.values == before);
}

} // namespace
