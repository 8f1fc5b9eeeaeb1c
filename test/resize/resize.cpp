// What the random trials of resizing do not reach: stated values, extremes and refusals.
#include "../support/scenario.hpp"
#include "../support/values.hpp"
#include "reference.hpp"

using namespace test;
using namespace test::scenario;
using namespace weft;
using enum DataType;
using enum Interpolation;

namespace {

using Bytes = std::vector<std::uint8_t>;
using Reals = std::vector<float>;

constexpr std::array interpolations{Interpolation::nearest, linear, cubic, area, antialiased_linear, antialiased_cubic};

Call resize_call(Interpolation how, Alignment alignment = Alignment::centres) {
    return call<ResizeKernel>(In{}, Out{}, how, alignment);
}

template <class T>
std::vector<T> resized_row(const Call& kernel, const std::vector<T>& row, std::size_t width) {
    const Tensor input = tensor_of<T>({row.size()}, row);
    return values_of<T>(result_of(kernel, {&input}, TensorInfo({width}, 1, data_type_of<T>)));
}

bool are_near(const Reals& actual, const Reals& expected) {
    return std::ranges::equal(actual, expected, [](float a, float b) { return std::abs(a - b) < 1e-3F; });
}

Call scale_call(InterpolationPolicy policy, SamplingPolicy sampling = SamplingPolicy::CENTER, bool aligns = false) {
    return call<ScaleKernel>(In{}, Out{}, ScaleKernelInfo(policy, BorderMode::REPLICATE, {}, sampling, true, aligns));
}

/// Noise that is the same everywhere, and holds no NaN.
Tensor drawn(Random& random, const TensorInfo& info) {
    Tensor tensor = noise(info);
    const std::size_t size = data_size_from_type(info.data_type());
    for (std::size_t at = 0; at < info.total_size(); at += size) {
        store(info.data_type(), static_cast<double>(random.between(0, 889)) / (is_float(info.data_type()) ? 7 : 1),
              tensor.buffer() + at);
    }
    return tensor;
}

} // namespace

TEST_CASE("each alignment puts the pixels where it says") {
    const Reals ramp{0, 60, 120};
    CHECK(are_near(resized_row(resize_call(linear), ramp, 6), {0, 15, 45, 75, 105, 120}));
    CHECK(are_near(resized_row(resize_call(linear, Alignment::corners), ramp, 6), {0, 24, 48, 72, 96, 120}));
    CHECK(are_near(resized_row(resize_call(linear, Alignment::top_left), ramp, 6), {0, 30, 60, 90, 120, 120}));
    CHECK(resized_row<std::uint8_t>(resize_call(Interpolation::nearest), {10, 20, 30, 40, 50, 60, 70}, 3) ==
          Bytes{20, 40, 60});
    // An exact tie, which a ratio in floats misses.
    CHECK(resized_row<std::uint8_t>(scale_call(InterpolationPolicy::NEAREST_NEIGHBOR), {0, 1}, 41)[20] == 1);
}

TEST_CASE("only the filters that widen see all of a shrinking image") {
    const Reals pulses{240, 0, 0, 0, 240, 0, 0, 0, 240, 0, 0, 0, 240, 0, 0, 0};
    CHECK(resized_row(resize_call(linear), pulses, 4) == Reals{0, 0, 0, 0});
    CHECK(resized_row(resize_call(area), pulses, 4) == Reals{60, 60, 60, 60});
    CHECK(are_near(resized_row(resize_call(antialiased_linear), pulses, 4), {68.571F, 60, 60, 42.857F}));
    CHECK(resized_row<std::uint8_t>(scale_call(InterpolationPolicy::AREA), {0, 0, 0, 0, 200, 200, 200, 200}, 4) ==
          Bytes{0, 0, 200, 200});
}

TEST_CASE("bytes round to nearest, halves up") {
    CHECK(resized_row<std::uint8_t>(resize_call(linear), {0, 2, 4, 255, 1}, 10) ==
          Bytes{0, 1, 2, 3, 4, 67, 192, 192, 65, 1});
    CHECK(resized_row<std::int8_t>(resize_call(linear), {-4, -2}, 4) == std::vector<std::int8_t>{-4, -3, -2, -2});
    CHECK(resized_row<std::int16_t>(resize_call(linear), {-4, -2}, 4) == std::vector<std::int16_t>{-4, -3, -2, -2});
}

TEST_CASE("a flat image stays flat, at any ratio") {
    const std::vector<std::pair<TensorShape, TensorShape>> sizes{
        {{19U, 13U}, {41U, 29U}}, {{150U, 140U}, {37U, 2U}}, {{70001U, 1U}, {3U, 1U}}, {{2U, 9001U}, {1U, 1U}}};
    for (const auto& [from, to] : sizes) {
        for (const Interpolation how : interpolations) {
            const auto check = [&, &given = from, &wanted = to](auto value) {
                using T = decltype(value);
                const Tensor input = tensor_filled(given, value);
                CHECK(values_of<T>(result_of(resize_call(how), {&input}, TensorInfo(wanted, 1, data_type_of<T>))) ==
                      std::vector(wanted.total_size(), value));
            };
            check(std::uint8_t{255});
            check(std::int8_t{-128});
            check(std::uint16_t{65535});
            check(0.7F);
            check(-std::numeric_limits<float>::infinity());
        }
    }
}

TEST_CASE("a long sum loses no level") {
    Random random(1);
    std::vector<std::uint16_t> row(300007);
    std::ranges::generate(row, [&] { return static_cast<std::uint16_t>(random.between(65000, 65001)); });
    const double mean = std::accumulate(row.begin(), row.end(), 0.0) / static_cast<double>(row.size());
    const Reals reals(row.begin(), row.end());
    CHECK(std::abs(resized_row(resize_call(area), row, 1)[0] - mean) < 0.6);
    CHECK(std::abs(resized_row(resize_call(area), reals, 1)[0] - mean) < 0.05);
}

TEST_CASE("what is not finite spreads only where it has weight") {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const Reals row{1, 2, infinity, 4, 5, 6};
    for (const Interpolation how : interpolations) {
        CHECK(resized_row(resize_call(how), row, 6) == row);
    }
    CHECK(resized_row(resize_call(linear), row, 2) == Reals{2, 5});
    CHECK(resized_row(resize_call(area), row, 3) == Reals{1.5F, infinity, 5.5F});
    Reals many(200, 1);
    many[3] = infinity;
    CHECK(resized_row(resize_call(area), many, 1) == Reals{infinity});
}

TEST_CASE("there is no limit at 32767 pixels") {
    Bytes row(70000);
    std::iota(row.begin(), row.end(), std::uint8_t{0});
    for (const Interpolation how : {Interpolation::nearest, linear, cubic}) {
        const Bytes wider = resized_row(resize_call(how, Alignment::corners), row, 2 * row.size() - 1);
        CHECK(std::ranges::all_of(std::array{0U, 32768U, 65537U, 69999U},
                                  [&](std::size_t at) { return wider[2 * at] == row[at]; }));
    }
}

TEST_CASE("a channel has the same bits alone, among others, and on every instruction set") {
    Random random(5);
    std::uint64_t checksum = 0;
    for (const DataType type : {U8, S8, U16, S16, F16, F32}) {
        for (std::size_t turn = 0; turn < 3 * interpolations.size(); ++turn) {
            const auto side = [&](Index most) { return static_cast<std::size_t>(resizing::draw_side(random, most)); };
            const TensorShape from{side(90), side(20)};
            const TensorShape to{side(90), side(20)};
            const std::size_t channels = 2 + turn % 4;
            const Call kernel = resize_call(interpolations[turn / 3], static_cast<Alignment>(turn % 3));
            const Tensor pixels = drawn(random, TensorInfo(from, channels, type));
            const Tensor together = result_of(kernel, {&pixels}, TensorInfo(to, channels, type));
            const Call second = call<ChannelExtractKernel>(In{}, Channel::C1, Out{});
            const Tensor plane = result_of(second, {&pixels});
            CHECK(are_equal(result_of(kernel, {&plane}, TensorInfo(to, 1, type)), result_of(second, {&together})));
            for (const std::uint8_t byte : values_of<std::uint8_t>(together)) {
                checksum = checksum * 1099511628211U + byte;
            }
        }
    }
    // Whatever changes it must change it alike everywhere.
    CHECK(checksum == 12761566674583463599U);
}

TEST_CASE("halving bytes gives the mean of each square, with halves rounded up") {
    Random random(6);
    for (const DataType type : {U8, S8}) {
        for (const std::size_t width : {15U, 16U, 17U, 32U, 33U, 95U}) {
            const Tensor image = drawn(random, TensorInfo({2 * width, 6}, 1, type));
            const std::vector<std::uint8_t> bytes = values_of<std::uint8_t>(image);
            const int flip = type == S8 ? 128 : 0;
            std::vector<std::uint8_t> means;
            for (std::size_t k = 0; k < 3 * width; ++k) {
                const auto at = [&](std::size_t x, std::size_t y) {
                    return bytes[(k / width * 2 + y) * 2 * width + k % width * 2 + x] ^ flip;
                };
                means.push_back(static_cast<std::uint8_t>((at(0, 0) + at(1, 0) + at(0, 1) + at(1, 1) + 2) / 4 ^ flip));
            }
            const Call kernel = resize_call(Interpolation::area, Alignment::centres);
            CHECK(values_of<std::uint8_t>(result_of(kernel, {&image}, TensorInfo({width, 3}, 1, type))) == means);
        }
    }
}

TEST_CASE("a wide image becomes a tall one with no image of both lengths between them") {
    constexpr std::size_t side = 200000;
    Bytes rows(2 * side, 10);
    std::fill(rows.begin() + side, rows.end(), 30);
    const Tensor input = tensor_of({side, 2U}, rows);
    const Bytes column = values_of<std::uint8_t>(result_of(resize_call(area), {&input}, TensorInfo({1U, side}, 1, U8)));
    CHECK(column == Bytes(rows.begin() + side / 2, rows.end() - side / 2));
}

TEST_CASE("validation makes no tables, and an image without channels is no work") {
    const TensorInfo small(8, 8, Format::U8);
    const TensorInfo huge(std::size_t{1} << 30U, std::size_t{1} << 29U, Format::U8);
    CHECK(ResizeKernel::validate(&small, &huge, cubic));
    const TensorInfo none({0U, 8U, 8U}, 1, F32, DataLayout::NHWC);
    TensorInfo fewer({0U, 4U, 4U}, 1, F32, DataLayout::NHWC);
    CHECK(error_from([&] { ResizeKernel().configure(&none, &fewer, linear); }) == "");
}

TEST_CASE("ScaleKernel takes a layout from its info") {
    const Tensor input = tensor_of<std::uint8_t>({2U, 2U, 1U}, {1, 2, 3, 4});
    const ScaleKernelInfo info(InterpolationPolicy::NEAREST_NEIGHBOR, BorderMode::UNDEFINED, {}, SamplingPolicy::CENTER,
                               false, false, DataLayout::NHWC);
    CHECK(values_of<std::uint8_t>(result_of(call<ScaleKernel>(In{}, Out{}, info), {&input},
                                            TensorInfo({2U, 4U, 1U}, 1, U8))) == Bytes{1, 2, 1, 2, 3, 4, 3, 4});
}

TEST_CASE("the steps of a pyramid infer their outputs") {
    const Tensor input = noise(TensorInfo(37, 20, Format::RGB888));
    CHECK(are_alike(*result_of(call<PyramidDownKernel>(In{}, Out{}), {&input}).info(),
                    TensorInfo(19, 10, Format::RGB888)));
    CHECK(
        are_alike(*result_of(call<PyramidUpKernel>(In{}, Out{}), {&input}).info(), TensorInfo(74, 40, Format::RGB888)));
}

TEST_CASE("resizing refuses what has no meaning") {
    const TensorInfo image(8, 6, Format::U8);
    const Call kernel = resize_call(linear);
    CHECK(refuses(kernel, {image}, {}, {"output has no shape"}));
    CHECK(refuses(kernel, {image}, TensorInfo(0, 3, Format::U8), {"0 by 3", "1 to 2^30"}));
    CHECK(refuses(kernel, {TensorInfo(8, 0, Format::U8)}, image, {"the image is 8 by 0"}));
    CHECK(refuses(kernel, {image}, TensorInfo(std::size_t{1} << 31U, 3, Format::U8), {"2147483648 by 3"}));
    CHECK(refuses(kernel, {image}, TensorInfo({4U, 3U, 2U}, 1, U8), {"shape"}));
    CHECK(refuses(kernel, {image}, TensorInfo(4, 3, Format::S16), {"S16"}));
    CHECK(refuses(kernel, {TensorInfo(8, 6, Format::S32)}, TensorInfo(4, 3, Format::S32), {"S32"}));
    CHECK(refuses(kernel, {TensorInfo(8, 6, Format::YUYV422)}, TensorInfo(4, 3, Format::YUYV422), {"whole pixels"}));
    CHECK(refuses(resize_call(static_cast<Interpolation>(9)), {image}, image, {"interpolation is 9"}));
    CHECK(refuses(resize_call(linear, static_cast<Alignment>(3)), {image}, image, {"alignment is 3"}));
    CHECK(refuses(scale_call(InterpolationPolicy::BILINEAR, SamplingPolicy::CENTER, true), {image}, image,
                  {"align_corners"}));
    CHECK(refuses(call<LetterboxKernel>(In{}, Out{}, linear, 300.0F), {image}, image, {"300"}));
    CHECK(refuses(call<PyramidUpKernel>(In{}, Out{}), {image}, TensorInfo(17, 12, Format::U8), {"17", "16"}));
    CHECK(refuses(call<PyramidDownKernel>(In{}, Out{}), {image}, TensorInfo(3, 3, Format::U8), {"(4,3)"}));
}
