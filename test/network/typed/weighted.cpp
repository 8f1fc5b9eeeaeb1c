#include "../../support/allocations.hpp"
#include "values.hpp"

using namespace test;
using namespace test::layers;
using namespace weft;

namespace {

using std::int32_t;
using std::int8_t;
using std::uint8_t;

Results clamped(const Results& results, double low, double high) {
    return mapped(results, [&](double value, const Place& /*at*/) { return std::clamp(value, low, high); });
}

ConvolutionOptions random_options(Random& random) {
    return {{random.between(1, 2), random.between(1, 2)},
            BorderSize(static_cast<unsigned>(random.between(0, 2))),
            {random.pick<Index>({1, 1, 2}), 1}};
}

} // namespace

TEST_CASE("products of floats, plain and packed") {
    for_seeds(30, [](Random& random) {
        const Index k = random.between(1, 70);
        const Values<float, 3> a(random, {k, random.between(1, 20), 2});
        const Values<float, 2> b(random, {random.between(1, 70), k});
        const Values<float, 1> bias(random, {b.view.extent(0)});
        const Results plain = product_of(a.grid, b.grid);
        const Results biased = product_of(a.grid, b.grid, bias.grid);
        check_formula<float, 3>(random, matmul(a.view, b.view), plain);
        check_formula<float, 3>(random, matmul(a.view, pack_matrix(b.view)), plain);
        check_formula<float, 3>(random, relu(fully_connected(a.view, transpose(b.view), bias.view)),
                                clamped(biased, 0, 1e9));
        check_formula<float, 3>(random,
                                min(clamp(fully_connected(a.view, pack_matrix(b.view), bias.view), -0.5F, 2.0F), 1.0F),
                                clamped(biased, -0.5, 1));
    });
}

TEST_CASE("16-bit floats are multiplied through float") {
    for_seeds(5, [](Random& random) {
        const Values<Float16, 2> a(random, {33, 9});
        const Values<Float16, 2> b(random, {21, 33});
        check_formula<Float16, 2>(random, matmul(a.view, b.view), product_of(a.grid, b.grid), 0x1p-10);
    });
}

TEST_CASE("products of bytes are exact, and requantise by one factor or by each column's") {
    for_seeds(30, [](Random& random) {
        const Index n = random.between(1, 70);
        const Values<uint8_t, 2> a(random, {random.between(1, 70), random.between(1, 20)});
        const Values<int8_t, 2> b(random, {n, a.view.extent(0)});
        const ZeroPoints zeros{static_cast<int32_t>(random.between(0, 255)), random.pick<int32_t>({0, -7})};
        const Results sums = product_of(less(a.grid, zeros.input), less(b.grid, zeros.weights));
        const auto product = matmul(a.view, b.view, zeros);
        check_formula<int32_t, 2>(random, product, sums);

        const Results scaled =
            mapped(sums, [](double sum, const Place& /*at*/) { return scaled_by(sum, 0.001F) + 90; });
        check_formula<uint8_t, 2>(random, requantize<uint8_t>(product, FixedPointScale::of(0.001F), 90),
                                  clamped(scaled, 0, 255));
        check_formula<uint8_t, 2>(random, clamp(requantize<uint8_t>(product, FixedPointScale::of(0.001F), 90), 90, 200),
                                  clamped(scaled, 90, 200));

        // Those that change from row to row are left to a pass of their own.
        const Values<int32_t, 2> shifts(random, random.one_in(3) ? Indices{1, a.view.extent(1)} : Indices{n, 1});
        const Results shifted = mapped(sums, [&](double sum, const Place& at) {
            return fixed_point_scaled(sum, 1 << 20, static_cast<int>(std::clamp(shifts.grid[at], -31.0, 31.0))) - 3;
        });
        check_formula<int8_t, 2>(random, requantize<int8_t>(product, 1 << 20, shifts.view, -3),
                                 clamped(shifted, -128, 127));
    });
}

TEST_CASE("convolutions in both layouts") {
    for_seeds(20, [](Random& random) {
        ConvolutionOptions options = random_options(random);
        options.groups = random.between(1, 2);
        const Index channels = random.between(1, 9);
        const Values<float, 4> image(random,
                                     {channels * options.groups, random.between(5, 20), random.between(3, 9), 2});
        const Values<float, 4> filters(random, {channels, 3, 2, options.groups * random.between(1, 20)});
        const Values<float, 1> bias(random, {filters.view.extent(3)});
        const Results wanted = convolution_of(image.grid, filters.grid, bias.grid, options);
        check_formula<float, 4>(random, conv2d(image.view, filters.view, options, bias.view), wanted);
        const auto packed = pack_filters<DataLayout::NCHW>(permute<1, 2, 0, 3>(filters.view), options);
        check_formula<float, 4>(random, conv2d(permute<1, 2, 0, 3>(image.view), packed, bias.view),
                                wanted.as_layout(true));

        const Results spread = convolution_of(image.grid, filters.grid, {}, options, true);
        if (spread.extents[2] > 0) {
            check_formula<float, 4>(random, conv_transpose2d(image.view, filters.view, options), spread);
            check_formula<float, 4>(
                random, conv_transpose2d(image.view, pack_transposed_filters(filters.view, options)), spread);
        }
    });
}

TEST_CASE("a block of layers runs as one expression") {
    for_seeds(6, [](Random& random) {
        const Values<uint8_t, 3> image(random, {8, 70, random.between(20, 120)});
        const Values<int8_t, 4> widening(random, {8, 1, 1, 40});
        const Values<int8_t, 3> spatial(random, {40, 3, 3});
        const ConvolutionOptions options = random_options(random);
        const auto codes = [](const Results& sums) {
            return sums.changed(
                [](Bounded sum, const Place& /*at*/) { return std::clamp(scaled_by(sum.value, 0.002F), 0.0, 255.0); });
        };
        const Grid wide = codes(convolution_of(image.grid, widening.grid, {}, {}));
        ConvolutionOptions grouped = options;
        grouped.groups = 40;
        const Grid wanted = codes(convolution_of(wide, single_channel_filters(spatial.grid), {}, grouped));
        const FixedPointScale scale = FixedPointScale::of(0.002F);
        const auto first = requantize<uint8_t>(conv2d(image.view, pack_filters(widening.view)), scale);
        check_formula<uint8_t, 3>(random, requantize<uint8_t>(depthwise_conv2d(first, spatial.view, options), scale),
                                  exactly(wanted));
    });
}

TEST_CASE("bands of a convolution may lie wholly in its padding") {
    Random random(5);
    const Values<float, 3> image(random, {32, 300, 3});
    const Values<float, 4> filters(random, {32, 1, 2, 4});
    const Values<float, 3> spatial(random, {32, 1, 2});
    const Values<float, 1> bias(random, {32});
    ConvolutionOptions options{.padding = BorderSize(20, 0)};
    const auto input = image.view * 1.0F;
    const Results plain = convolution_of(image.grid, filters.grid, {}, options);
    const auto rows = im2col<DataLayout::NHWC>(input, {1, 2}, options);
    Results totals =
        convolution_of(image.grid, {{32, 1, 2, 1, 1, 1}, [](const Place& /*at*/) { return 1.0; }}, {}, options);
    totals.extents = {1, totals.extents[1] * totals.extents[2], 1, 1, 1, 1};
    const auto depthwise = depthwise_conv2d(input, spatial.view, options, bias.view);
    const auto convolution = conv2d(input, filters.view, options);
    options.groups = 32;
    const Results by_channel = convolution_of(image.grid, single_channel_filters(spatial.grid), bias.grid, options);
    for (int turn = 0; turn < 3; ++turn) {
        check_formula<float, 3>(random, depthwise, by_channel);
        check_formula<float, 3>(random, convolution, plain);
        check_formula<float, 3>(random, reduce<0, ReductionOperation::SUM>(rows), totals);
    }
}

TEST_CASE("a product that is read twice is computed once, and one that is ended is never stored") {
    Random random(1);
    const Values<float, 2> a(random, {16, 4000});
    const Values<float, 2> b(random, {64, 16});
    Index elements = 0;
    std::vector<float> memory(std::size_t{64} * 4000);
    const auto out = view_of(memory, Extents(64, 4000));
    const auto product = matmul(counting(a.view, elements), b.view);
    REQUIRE(assign(out, product));
    const Index once = std::exchange(elements, 0);
    const Results sums = product_of(a.grid, b.grid);
    check_formula<float, 2>(random, relu(product) - product * 0.5F,
                            mapped(sums, [](double sum, const Place& /*at*/) { return std::abs(sum) / 2; }), 0x1p-22);
    CHECK(elements <= once + once / 4);

    const auto plain = matmul(a.view, pack_matrix(b.view));
    REQUIRE(scratch_size(out, relu(plain)).status);
    REQUIRE(scratch_size(out, hard_swish(plain) + out).status);
    CHECK(scratch_size(out, relu(plain)).value < scratch_size(out, plain).value + 4096);
    CHECK(scratch_size(out, hard_swish(plain) + out).value < memory.size() * sizeof(float) / 2);
    CHECK(allocations_in([&] { assign(out, relu(plain)).throw_if_error(); }) == 0);
}

TEST_CASE("a convolution's scratch does not grow with its image") {
    const auto scratch_for = [](Index side) {
        // Nothing is read or written.
        const GuardedBytes memory(static_cast<std::size_t>(side * side * 256), false);
        auto* const first = reinterpret_cast<float*>(memory.bytes().data());
        const View<const float, 3> image(first, {32, side, side});
        const View<float, 3> out(first + 32 * side * side, {32, side - 4, side - 4});
        return scratch_size(out, conv2d(image, View<const float, 4>(first, {32, 5, 5, 32}))).value;
    };
    CHECK(scratch_for(40) > 0);
    CHECK(scratch_for(400) == scratch_for(40));
}

TEST_CASE("a clamp keeps NaN and the sign of 0 as it does by itself") {
    const std::array<float, 4> values{-0.0F, std::numeric_limits<float>::quiet_NaN(), -3, 3};
    const float one = 1;
    const auto product = matmul(View<const float, 2>(&one, {1, 1}), View<const float, 2>(values.data(), {4, 1}));
    for (const float low : {0.0F, -0.0F, 5.0F, std::numeric_limits<float>::quiet_NaN()}) {
        std::array<float, 4> fused{};
        std::array<float, 4> apart{};
        const View<float, 2> steps(apart.data(), {4, 1});
        REQUIRE(assign(View<float, 2>(fused.data(), {4, 1}), clamp(product, low, 2.0F)));
        REQUIRE(assign(steps, product));
        REQUIRE(assign(steps, clamp(steps, low, 2.0F)));
        CHECK(std::ranges::equal(fused, apart, [](float a, float b) {
            return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
        }));
    }
}

TEST_CASE("im2col, a product and col2im are a convolution") {
    for_seeds(6, [](Random& random) {
        const Values<float, 4> image(random, {3, 9, 7, 1});
        const Values<float, 4> filters(random, {3, 3, 2, 5});
        const ConvolutionOptions options = random_options(random);
        const Results wanted = convolution_of(image.grid, filters.grid, {}, options);
        const auto matrix = transpose(reshape(filters.view + 0.0F, Extents{18, 5}));
        const auto rows = matmul(im2col<DataLayout::NHWC>(image.view, {3, 2}, options), matrix);
        check_formula<float, 4>(random, col2im(rows, {wanted.extents[1], wanted.extents[2]}, 5),
                                wanted.as_layout(true));
    });
}

TEST_CASE("layers with weights refuse what does not fit, and write nothing") {
    Random random(2);
    const Values<float, 3> image(random, {4, 5, 5});
    const Values<float, 4> filters(random, {4, 3, 3, 2});
    const Values<float, 1> three(random, {3});
    std::vector<float> memory(18, 7);
    const auto out = view_of(memory, Extents(2, 3, 3));
    check_refusal(assign(out, conv2d(image.view, filters.view, {.stride = {0, 1}})), "the stride is 0 by 1");
    check_refusal(assign(out, relu(conv2d(image.view, filters.view, {.dilation = {3, 1}}))), "the window is 7 wide");
    check_refusal(assign(out, conv2d(image.view, filters.view, {}, three.view)), "the bias has 3 elements");
    check_refusal(assign(out, conv2d(image.view, filters.view, {.zero_points = {1, 0}})), "0 for floats");
    check_refusal(assign(out, relu(conv2d(image.view, filters.view, {.stride = {2, 2}}))), "shape");
    check_refusal(assign(out, conv2d(image.view, pack_filters(filters.view, {.groups = 3}))), "there are 3 groups");
    check_refusal(assign(out, conv2d(image.view, PackedFilters<float>())), "the packed weights are empty");
    check_refusal(assign(out, matmul(image.view, image.view)), "the rows of the first matrix have 4");
    check_refusal(assign(out, relu(matmul(out, at<2>(slice<1>(out, 0, 2), 0)))), "overlap");
    CHECK(memory == std::vector<float>(18, 7));
}
