#include "../support/values.hpp"
#include "drawn_filters.hpp"

// Filters on images of every type, and with masks of any size.
using namespace test;
using namespace test::filters;
using namespace weft;
using enum DataType;
using std::int16_t;
using std::uint16_t;
using std::uint8_t;

namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// Finite floats, which random bytes are not.
void fill_pixels(Random& random, const ArrayTensor& image) {
    const std::span<std::byte> bytes = image.bytes();
    for (std::size_t k = 0; image.info()->data_type() == F32 && k < bytes.size(); k += sizeof(float)) {
        const float value = static_cast<float>(random.between(-300000, 300000)) / 1024;
        std::memcpy(&bytes[k], &value, sizeof(value));
    }
}

/// A run of the whole window is right at its corners and at random pixels, and a run of a part gives the same bits.
void check_drawn(Random& random, const DrawnFilter& drawn, const Indices& extents, std::size_t channels) {
    const Filter& filter = drawn.filter;
    const auto any_layouts = [&] { return random.one_in(4) ? Layouts::forward : Layouts::dense; };
    ArrayTensor input(random, extents, filter.input_type, channels, any_layouts());
    ArrayTensor whole(random, extents, filter.output_type, channels, any_layouts());
    fill_pixels(random, input);
    INFO(drawn.call.name, " of ", filter.width, " by ", filter.height, " from ", *input.info(), " to ", *whole.info());
    const Box defined = drawn.border.mode == BorderMode::UNDEFINED ? defined_part(filter, extents) : Box(extents);
    if (defined.window().num_iterations_total() == 0) {
        return;
    }
    drawn.call.run({{&input}, &whole}, Form::tensors);
    Indices at(3);
    for (Index k = 0; k < 8 + 20000 / (filter.width * filter.height * static_cast<Index>(channels) + 40); ++k) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto [first, last] = std::pair(defined.start[axis], defined.end[axis] - 1);
            const Index corner = (k >> axis) % 2 == 0 ? first : last;
            at[axis] = k >= 8 ? random.between(first, last) : corner;
        }
        REQUIRE(is_near(input, filter, drawn.border, at, whole.address_of(at)));
    }

    ArrayTensor part(random, extents, filter.output_type, channels, any_layouts());
    Box box = defined;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        box.start[axis] = random.between(box.start[axis], (box.start[axis] + box.end[axis] - 1) / 2);
        box.end[axis] = random.between(box.start[axis] + 1, box.end[axis]);
    }
    const Expectation expectation(part, box, [&](const Indices& place, std::byte* element) {
        std::memcpy(element, whole.address_of(place), static_cast<std::size_t>(whole.element_size()));
    });
    const Window window = box.window();
    drawn.call.run({{&input}, &part}, Form::infos, &window);
    REQUIRE(expectation.is_met());
}

template <class Kernel, class Out, class... Arguments>
std::vector<Out> result_of(const Tensor& input, const Arguments&... arguments) {
    Tensor output;
    Function<Kernel> function;
    function.configure(&input, &output, arguments...);
    output.allocator()->allocate();
    function.run();
    REQUIRE(output.info()->data_type() == data_type_of<Out>);
    return values_of<Out>(output);
}

template <class T>
std::vector<T> random_values(std::size_t count) {
    std::vector<T> values(count);
    std::ranges::generate(
        values, [random = Random(5)]() mutable { return static_cast<T>(draw_pixel(random, data_type_of<T>)); });
    return values;
}

bool are_same(const std::vector<float>& actual, const std::vector<float>& expected) {
    return std::ranges::equal(actual, expected, is_same);
}

} // namespace

TEST_CASE("every filter on every type, in images of several strips") {
    for_seeds(filter_types.size() * 12 * filter_kernels, [](Random& random, std::uint64_t seed) {
        const DrawnFilter drawn = draw_filter(random, static_cast<int>(seed / filter_types.size() % filter_kernels),
                                              filter_types[seed % filter_types.size()]);
        const auto channels = random.pick<std::size_t>({1, 1, 1, 2, 3, 4, 7, random.one_in(4) ? 300U : 1U});
        const Index most = 40000 / static_cast<Index>(channels);
        const Index width = std::min(
            random.pick<Index>({1, 2, random.between(3, 70), random.between(60, 700), random.between(2000, 5000)}),
            most);
        const Index height =
            std::min(random.pick<Index>({1, 2, random.between(3, 70), random.between(3, 70), 1300}), most / width);
        if (drawn.is_valid) {
            check_drawn(random, drawn, {width, height, random.one_in(8) ? 2 : 1}, channels);
        }
    });
}

TEST_CASE("a Gaussian leaves a flat image as it is") {
    for (const double sigma : {0.1, 1.4, 5.0, 10.3, 40.0, 5461.0}) {
        const auto check = [&]<class T>(T value) {
            const Tensor flat = tensor_filled<T>({70, 3}, value);
            CHECK(result_of<GaussianBlurKernel, T>(flat, Sigma{sigma}) == values_of<T>(flat));
            CHECK(result_of<GaussianBlurKernel, T>(flat, Sigma{sigma}, Border(BorderMode::CONSTANT, value)) ==
                  values_of<T>(flat));
        };
        check(uint8_t{255});
        check(uint16_t{60000});
        check(uint16_t{65535});
        check(int16_t{-32768});
    }
}

TEST_CASE("a Gaussian of bytes is within 0.25 before rounding, in dark noise as in bright") {
    for (const unsigned levels : {2U, 16U, 256U}) {
        std::vector<uint8_t> bytes = random_values<uint8_t>(std::size_t{200} * 100);
        std::ranges::transform(bytes, bytes.begin(), [&](uint8_t byte) { return static_cast<uint8_t>(byte % levels); });
        const Tensor image = tensor_of<uint8_t>({200, 100}, bytes);
        const Tensor reals = tensor_of<float>({200, 100}, std::vector<float>(bytes.begin(), bytes.end()));
        for (const double sigma : {0.5, 2.0, 6.6}) {
            CHECK(std::ranges::equal(result_of<GaussianBlurKernel, uint8_t>(image, Sigma{sigma}),
                                     result_of<GaussianBlurKernel, float>(reals, Sigma{sigma}),
                                     [](float rounded, float real) { return std::abs(rounded - real) <= 0.75F; }));
        }
    }
}

TEST_CASE("a box keeps NaN and huge values to the outputs that cover them") {
    for (const bool is_column : {false, true}) {
        const auto boxed = [&](const std::vector<float>& values, Index side) {
            const TensorShape shape = is_column ? TensorShape(1, values.size()) : TensorShape(values.size(), 1);
            return result_of<BoxBlurKernel, float>(tensor_of(shape, values),
                                                   is_column ? ImageSize(1, side) : ImageSize(side, 1));
        };
        const float nan = not_a_number;
        CHECK(are_same(boxed({1, 1, nan, 1, 1, 1, 1, 1, 1, 1}, 3), {1, nan, nan, nan, 1, 1, 1, 1, 1, 1}));
        const std::vector after_huge = boxed({1e20F, 1, 3, 0, 0, 0}, 3);
        CHECK(are_same({after_huge.begin() + 2, after_huge.end()}, {4 / 3.0F, 1, 0, 0}));

        std::vector<float> values(300, 0.1F);
        std::vector<float> expected = values;
        values[100] = nan;
        values[200] = INFINITY;
        std::fill(&expected[85], &expected[116], nan);
        std::fill(&expected[185], &expected[216], INFINITY);
        CHECK(are_same(boxed(values, 31), expected));
    }
}

TEST_CASE("a box of bytes follows the steepest change from row to row") {
    for (const Index width : {127, 128, 129}) {
        std::vector<std::uint8_t> stripes(std::size_t{300} * 6);
        std::fill_n(stripes.begin() + 600, 600, 255);
        CHECK(result_of<BoxBlurKernel, std::uint8_t>(tensor_of({300, 6}, stripes), ImageSize{width, 1}) == stripes);
    }
}

TEST_CASE("a box's sums never overflow") {
    const auto check = []<class T>(T value, ImageSize size) {
        const Tensor flat = tensor_filled<T>({70, 3}, value);
        CHECK(result_of<BoxBlurKernel, T>(flat, size) == values_of<T>(flat));
    };
    for (const ImageSize size :
         {ImageSize(181, 181), {32767, 1}, {182, 182}, {2896, 2896}, {2897, 2897}, {32767, 32767}}) {
        check(uint8_t{255}, size);
        check(uint16_t{65535}, size);
        check(int16_t{-32768}, size);
        check(std::numeric_limits<float>::max(), size);
    }
    Random random(1);
    for (const DataType type : {U16, S16}) {
        const auto mean = [](Taps& taps) { return std::accumulate(taps.begin(), taps.end(), 0.0) / (201 * 190); };
        const Border border(BorderMode::REFLECT_101);
        check_drawn(random,
                    {{201, 190, {mean}, type, type, Rounding::nearest_away},
                     call<BoxBlurKernel>(In{}, Out{}, ImageSize(201, 190), border),
                     border},
                    {300, 250, 1}, 1);
    }
}

TEST_CASE("NaN wins an extreme, and a median removes it") {
    const float nan = not_a_number;
    const Tensor row = tensor_of<float>({7, 1}, {1, 2, nan, 4, 5, -0.0F, 0});
    CHECK(are_same(result_of<DilateKernel, float>(row, BorderMode::REPLICATE), {2, nan, nan, nan, 5, 5, 0}));
    CHECK(are_same(result_of<ErodeKernel, float>(row, BorderMode::REPLICATE), {1, nan, nan, nan, -0.0F, -0.0F, -0.0F}));
    CHECK(are_same(result_of<Median3x3Kernel, float>(row, BorderMode::REPLICATE), {1, 2, 4, 5, 4, 0, 0}));
}

TEST_CASE("a weight of 0 reads nothing, and a flat image of floats has no gradient") {
    const std::array<float, 3> outer{1, 0, 1};
    const Tensor row = tensor_of<float>({3, 1}, {1, not_a_number, 4});
    CHECK(result_of<LinearFilterKernel, float>(row, View<const float, 2>(outer.data(), {3, 1}))[1] == 5);
    CHECK(result_of<Sobel7x7Kernel, float>(tensor_filled({9, 9}, 0.1F), nullptr, BorderMode::REPLICATE) ==
          std::vector<float>(81));
}

TEST_CASE("an opening or closing with any mask moves nothing") {
    const std::array<uint8_t, 6> corner{1, 0, 0, 1, 1, 1};
    const View<const uint8_t, 2> mask(corner.data(), {3, 2});
    std::vector<int16_t> shape(std::size_t{9} * 7, -5);
    shape[21] = shape[30] = shape[31] = shape[32] = 7;
    std::vector<int16_t> with_speck = shape;
    with_speck[52] = 9;
    CHECK(result_of<MorphologyKernel, int16_t>(tensor_of({9, 7}, with_speck), Morphology::open, mask) == shape);
    for (std::vector<int16_t>* const image : {&shape, &with_speck}) {
        std::ranges::transform(*image, image->begin(), [](int16_t value) { return static_cast<int16_t>(-value); });
    }
    CHECK(result_of<MorphologyKernel, int16_t>(tensor_of({9, 7}, with_speck), Morphology::close, mask) == shape);
}

TEST_CASE("an adaptive threshold compares each pixel with its Gaussian blur") {
    const Tensor image = tensor_of({900, 300}, random_values<uint16_t>(270000));
    const std::vector blurred = result_of<GaussianBlurKernel, uint16_t>(image, Sigma{3});
    std::vector<uint8_t> expected(blurred.size());
    std::ranges::transform(values_of<uint16_t>(image), blurred, expected.begin(),
                           [](int pixel, int mean) { return pixel > mean + 100 ? 255 : 0; });
    CHECK((result_of<AdaptiveThresholdKernel, uint8_t>(image, Sigma{3}, -100.0) == expected));
}

TEST_CASE("a bad sigma, size, weight, mask or constant is refused") {
    const TensorInfo words({8, 8}, 1, U16);
    const TensorInfo floats({8, 8}, 1, F32);
    const TensorInfo none;
    const auto says = [](const Status& status, const auto&... parts) {
        return mentions(status.error_description(), parts...);
    };
    for (const double sigma : {0.0, -1.0, double{not_a_number}, double{INFINITY}, 5462.0}) {
        CHECK(says(GaussianBlurKernel::validate(&words, &none, Sigma(1, sigma)), "GaussianBlurKernel", "sigma is"));
    }
    CHECK(says(GaussianBlurKernel::validate(&words, &none, Sigma{1}.with_radius(-1)), "radius is -1"));
    CHECK(says(BoxBlurKernel::validate(&words, &none, {0, 3}), "0 by 3", "1 to 32767"));
    CHECK(says(BoxBlurKernel::validate(&words, &none, {3, 32768}), "3 by 32768"));
    CHECK(says(BoxBlurKernel::validate(&words, &floats, {3, 3}), "output has type F32"));
    CHECK(says(LaplacianKernel::validate(&words, &none, 2), "size is 2"));
    CHECK(says(AdaptiveThresholdKernel::validate(&words, &none, ImageSize(3, 3), not_a_number), "offset is"));
    for (const double constant : {-1.0, 65536.0, 0.5, double{not_a_number}}) {
        CHECK(says(DilateKernel::validate(&words, &none, BorderMode::CONSTANT, constant), "from 0 to 65535"));
    }
    CHECK(says(DilateKernel::validate(&floats, &none, BorderMode::CONSTANT, 1e39), "a float holds"));

    const std::array<float, 3> weights{1, INFINITY, 1};
    using Weights = View<const float, 2>;
    CHECK(says(LinearFilterKernel::validate(&words, &none, Weights(weights.data(), {1, 3})), "weight at (0,1)"));
    CHECK(says(LinearFilterKernel::validate(&words, &none, Weights(nullptr, {1, 3})), "null"));
    CHECK(says(LinearFilterKernel::validate(&words, &none, Weights(weights.data(), {3000, 3000}, ByteStrides{0, 0})),
               "at most 4194304"));
    CHECK(
        says(LinearFilterKernel::validate(&words, &none, Weights(weights.data(), {1, 1}), {}, static_cast<Rounding>(7)),
             "rounding is 7"));
    CHECK(says(SeparableFilterKernel::validate(&words, &none, weights, {}), "3 by 0"));
    const std::array<uint8_t, 2> nothing{};
    CHECK(says(
        MorphologyKernel::validate(&words, &none, Morphology::open, View<const uint8_t, 2>(nothing.data(), {2, 1})),
        "all 0"));
}
