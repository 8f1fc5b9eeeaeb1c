#include "../../support/assigned.hpp"
#include "../reference.hpp"

using namespace test;
using namespace test::resizing;
using namespace weft;
using enum Interpolation;

namespace {

using Byte = std::uint8_t;
constexpr DataLayout nhwc = DataLayout::NHWC;

/// {channels, width, height} in any layout.
template <class T>
struct Source {
    explicit Source(Random& random, Index channels = 0)
        : width(draw_side(random, 150)), height(draw_side(random, 3000 / width)),
          array(source_of<T>(random, {channels > 0 ? channels : random.pick<Index>({1, 1, 3, 4, 7}), width, height})),
          view(array.view<T, 3>()) {
        Box(array.extents()).for_each([&](const Indices& at) {
            view(at[0], at[1], at[2]) =
                std::integral<T> ? static_cast<T>(random.bits()) : static_cast<T>(random.between(-999, 999));
        });
    }

    Index width;
    Index height;
    Array array;
    View<T, 3> view;
};

/// The dense result is within `allowed` of the formula, and any window of any layout gets its bits.
template <class T>
void check_resized(Random& random, const Source<T>& source, const auto& value, const Axis& across, const Axis& down,
                   double allowed, double outside = 0) {
    const Indices extents{source.view.extent(0), std::ssize(across), std::ssize(down)};
    const Array dense(random, extents, kind_of<T>, Layouts::dense);
    REQUIRE(assign(dense.view<T, 3>(), value).error_description() == "");
    double worst = 0;
    Box(extents).for_each([&](const Indices& at) {
        double exact = weigh(across[static_cast<std::size_t>(at[1])], down[static_cast<std::size_t>(at[2])],
                             [&](Index x, Index y) {
                                 return std::min(x, y) < 0 || x >= source.width || y >= source.height
                                            ? outside
                                            : source.view(at[0], x, y);
                             })
                           .value;
        if constexpr (std::integral<T>) {
            exact = std::clamp<double>(std::floor(exact + 0.5), std::numeric_limits<T>::min(),
                                       std::numeric_limits<T>::max());
        }
        const double off = std::abs(dense.get<T>(at) - exact);
        worst = std::isnan(off) ? 1e9 : std::max(worst, off);
    });
    REQUIRE(worst <= allowed);
    check_assigned<T, 3>(random, extents, value, [&](const Indices& at) { return dense.get<T>(at); });
}

template <class T>
std::vector<T> row_of(Index width, const auto& value) {
    std::vector<T> row(static_cast<std::size_t>(width));
    REQUIRE(assign(View<T, 2>(row.data(), {width, 1}), value).error_description() == "");
    return row;
}

} // namespace

TEST_CASE_TEMPLATE("resize follows its formula, on any layout", T, std::uint8_t, std::int16_t, float) {
    for_seeds(sizeof(T) == 1 ? 240 : 60, [](Random& random, std::uint64_t seed) {
        const Source<T> source(random);
        const Index width = draw_new_side(random, source.width, 150);
        const Index height = draw_new_side(random, source.height, 2000 / width);
        const auto how = static_cast<Interpolation>(seed % 6);
        const auto alignment = static_cast<Alignment>(random.between(0, 2));
        const double allowed = std::integral<T> ? 1 : 0.004;
        check_resized(random, source, resize<nhwc>(source.view, {width, height}, how, alignment),
                      axis_of(source.width, width, how, alignment), axis_of(source.height, height, how, alignment),
                      how == nearest ? 0 : allowed);
    });
}

TEST_CASE_TEMPLATE("a region, and the other choices of sampling", T, std::uint8_t, float) {
    for_seeds(120, [](Random& random, std::uint64_t seed) {
        const Source<T> source(random);
        const ImageSize size(draw_side(random, 60), draw_side(random, 30));
        const auto how = std::array{nearest, linear, cubic, antialiased_linear}[seed % 4];
        SamplingOptions options{static_cast<Alignment>(random.between(0, 2)),
                                {},
                                static_cast<NearestPixel>(random.between(0, 3)),
                                random.pick<double>({-0.5, -1}),
                                random.one_in(2)};
        // Thirds are inexact, and yet put positions on ties.
        const auto thirds_of = [&](Index side) {
            const Index start = random.between(0, 3 * side - 3);
            return Indices{start, random.between(start + 3, 3 * side)};
        };
        const Indices across = thirds_of(source.width);
        const Indices down = thirds_of(source.height);
        const auto real = [](Index thirds) { return static_cast<double>(thirds) / 3; };
        options.region = {real(across[0]), real(down[0]), real(across[1]), real(down[1])};
        check_resized(random, source, resize<nhwc>(source.view, size, how, options),
                      axis_over(across, source.width, size.width, how, options),
                      axis_over(down, source.height, size.height, how, options),
                      std::integral<T> && how != nearest ? 1 : 0.01);
    });
    const T pixel{};
    T result{};
    const auto refusal = [&](Interpolation how, const SamplingOptions& options) {
        return assign(View<T, 2>(&result, {1, 1}), resize(View<const T, 2>(&pixel, {1, 1}), {1, 1}, how, options))
            .error_description();
    };
    CHECK(mentions(refusal(linear, {.region = ImageBox{0, 0, 1.5, 1}}), "from 0 to 1.5"));
    CHECK(mentions(refusal(area, {.region = ImageBox{0, 0, 1, 1}}), "area"));
    CHECK(mentions(refusal(nearest, {.nearest = unlisted<NearestPixel>()}), "NearestPixel"));
    CHECK(mentions(refusal(cubic, {.cubic_coefficient = 1}), "coefficient is 1"));
}

TEST_CASE_TEMPLATE("the steps of a pyramid are exact", T, std::uint8_t, std::int16_t) {
    for_seeds(40, [](Random& random) {
        const Source<T> source(random);
        check_resized(random, source, pyramid_down<nhwc>(source.view), halved(source.width), halved(source.height), 0);
        const ImageSize size(2 * source.width - random.between(0, 1), 2 * source.height - random.between(0, 1));
        check_resized(random, source, pyramid_up<nhwc>(source.view, size), doubled(source.width, size.width),
                      doubled(source.height, size.height), 0);
    });
}

TEST_CASE("planes and rank 2 give what pixels give") {
    for_seeds(30, [](Random& random, std::uint64_t seed) {
        const Source<Byte> source(random, 3);
        const auto how = static_cast<Interpolation>(seed % 6);
        const ImageSize size(draw_side(random, 70), draw_side(random, 20));
        const auto pixels = letterbox(source.view, size, how, 114);
        const auto planes = letterbox<DataLayout::NCHW>(permute<1, 2, 0>(source.view), size, how, 114);
        const Reduced<std::uint64_t> in_planes = count_nonzero(permute<1, 2, 0>(pixels) != planes);
        CHECK((in_planes.status && in_planes.value == 0));
        const Reduced<std::uint64_t> differing =
            count_nonzero(at<0>(pixels, 1) != letterbox(at<0>(source.view, 1), size, how, 114));
        CHECK((differing.status && differing.value == 0));
    });
}

TEST_CASE("a letterbox is a resize inside margins, where Letterbox says") {
    for_seeds(40, [](Random& random) {
        const Source<Byte> source(random, 3);
        const ImageSize size(draw_side(random, 150), draw_side(random, 40));
        const ImageRegion inner = Letterbox(ImageSize(source.width, source.height), size).inner();
        const auto boxed = [](Index n, Index m, Index start, Index length) {
            Axis axis = axis_of(n, length, linear);
            axis.insert(axis.begin(), static_cast<std::size_t>(start), {{-1, 1}});
            axis.resize(static_cast<std::size_t>(m), {{-1, 1}});
            return axis;
        };
        check_resized(random, source, letterbox(source.view, size, linear, 114),
                      boxed(source.width, size.width, inner.x, inner.width),
                      boxed(source.height, size.height, inner.y, inner.height), 1, 114);
    });
}

TEST_CASE("Letterbox takes points and boxes back to the frame") {
    constexpr Letterbox wide({1920, 1080}, {640, 640});
    static_assert(wide.inner() == ImageRegion{0, 140, 640, 360});
    static_assert(Letterbox(ImageSize(1, 5000), {9, 8}).inner() == ImageRegion{4, 0, 1, 8});
    static_assert(Letterbox(ImageSize(0, 5), {9, 8}).inner() == ImageRegion{});
    CHECK(wide.to_frame({320, 140}) == ImagePoint{960, 0});
    CHECK(wide.from_frame({1920, 1080}) == ImagePoint{640, 500});
    CHECK(wide.box_to_frame({-5, 100, 100, 240}) == ImageBox{0, 0, 300, 300});
    CHECK(Letterbox::stretched({100, 50, 200, 400}, {20, 20}).box_to_frame({10, 10, 30, 15}) ==
          ImageBox{200, 250, 300, 350});
}

TEST_CASE("crop_and_resize is a resize of each region, and a constant beyond the image") {
    for_seeds(36, [](Random& random, std::uint64_t seed) {
        const Source<Byte> source(random, 3);
        const auto how = static_cast<Interpolation>(seed % 6);
        const ImageSize size = seed < 12 ? ImageSize(2, 90) : ImageSize(draw_side(random, 40), draw_side(random, 12));
        const Index x = random.between(0, source.width - 1);
        const Index y = random.between(0, source.height - 1);
        const std::array regions{ImageRegion{x, y, source.width - x, source.height - y},
                                 ImageRegion{x - 9, y - 1, 20, 3}};
        const auto crops = crop_and_resize(source.view, regions, size, how, 77);
        const auto alone = resize(crop(source.view, {0, x, y}, {3, regions[0].width, regions[0].height}), size, how);
        const Reduced<std::uint64_t> differing = count_nonzero(at<3>(crops, 0) != alone);
        CHECK((differing.status && differing.value == 0));
        check_resized(random, source, at<3>(crops, 1), shifted(axis_of(20, size.width, how), x - 9),
                      shifted(axis_of(3, size.height, how), y - 1), 1, 77);
    });
}

TEST_CASE("16-bit floats are resized in float") {
    const std::array halves{to_float16(0), to_float16(60), to_float16(120)};
    CHECK(row_of<float>(6, cast<float>(resize(View<const Float16, 2>(halves.data(), {3, 1}), {6, 1}, linear))) ==
          std::vector<float>{0, 15, 45, 75, 105, 120});
}

TEST_CASE("a resize that has no meaning is refused, with nothing written") {
    std::vector<Byte> memory(400, 7);
    const View<const Byte, 3> image(memory.data(), {3, 8, 6});
    const View<Byte, 3> output(&memory[200], {3, 4, 3});
    const auto refusal = [&](const auto& value) { return assign(output, value).error_description(); };
    CHECK(mentions(refusal(resize(image, {0, 3}, linear)), "size is 0 by 3"));
    CHECK(mentions(refusal(letterbox(image, {4, -3}, linear)), "size is 4 by -3"));
    CHECK(mentions(refusal(resize(image, {SIZE_MAX, 3}, linear)), "1 to 2^30"));
    CHECK(mentions(refusal(resize(image, {1 << 30, 1 << 30}, linear)), "shape"));
    CHECK(mentions(refusal(resize(slice<1>(image, 0, 0), {4, 3}, area)), "image is 0 by 6"));
    CHECK(mentions(refusal(resize(permute<1, 2, 0>(image), {4, 3}, area)), "no layout is named"));
    CHECK(mentions(refusal(resize(image, {4, 3}, static_cast<Interpolation>(-1))), "interpolation is -1"));
    CHECK(mentions(refusal(letterbox(image, {4, 3}, linear, 300)), "300"));
    CHECK(mentions(refusal(pyramid_up(image, ImageSize(4, 3))), "8 is to become 4"));
    CHECK(mentions(refusal(resize(View<const Byte, 3>(output), {4, 3}, linear)), "overlaps"));
    const std::array regions{ImageRegion{0, 0, 2, 2}, ImageRegion{0, 0, 2, 0}};
    CHECK(mentions(refusal(at<3>(crop_and_resize(image, regions, {4, 3}, linear), 0)), "box 1 is 2 by 0"));
    CHECK(memory == std::vector<Byte>(400, 7));
    CHECK(assign(View<Byte, 4>(nullptr, {3, 4, 3, 0}),
                 crop_and_resize(image, std::span(regions).first(0), {4, 3}, linear)));
}
