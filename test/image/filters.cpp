#include "../support/allocations.hpp"
#include "filter_reference.hpp"

#include <deque>

using namespace test;
using namespace test::filters;
using namespace weft;
using enum DataType;
using std::int16_t;
using std::uint8_t;

namespace {

using Configure = std::function<void(ITensor&, std::deque<ArrayTensor>&, const Border&)>;

void check_filter(ICPPKernel& kernel, const Filter& filter, std::uint64_t first_seed, std::uint64_t cases,
                  const Configure& configure) {
    for (std::uint64_t seed = first_seed; seed < first_seed + cases; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const auto channels = random.pick<std::size_t>({1, 1, 1, 3, 4, 5});
        const Indices extents = image_shape(
            random, std::max<Index>(40000 / filter.width / filter.height / static_cast<Index>(channels), 3));
        const Layouts layouts = random.one_in(3) ? Layouts::forward : Layouts::dense;
        ArrayTensor input(random, extents, filter.input_type, channels, layouts);
        const std::vector<std::byte> before = input.snapshot();
        std::deque<ArrayTensor> outputs;
        std::ranges::for_each(filter.outputs, [&](const auto& /*reference*/) {
            outputs.emplace_back(random, extents, filter.output_type, channels, layouts);
        });
        const Border border(static_cast<BorderMode>(seed % 4), random.value<uint8_t>());
        configure(input, outputs, border);

        const bool is_undefined = border.mode == BorderMode::UNDEFINED;
        const Box box = is_undefined ? defined_part(filter, extents) : Box::random_part(random, extents);
        REQUIRE(kernel.window() == (is_undefined ? box : Box(extents)).window());
        std::deque<Expectation> expectations;
        for (std::size_t k = 0; k < outputs.size(); ++k) {
            expectations.emplace_back(outputs[k], box, [&](const Indices& at, std::byte* element) {
                write_pixel(input, filter, k, border, at, element);
            });
        }
        const Window window = box.window();
        REQUIRE(allocations_in([&] { kernel.run(window, {}); }) == 0);
        REQUIRE(std::ranges::all_of(expectations, [](const Expectation& one) { return one.is_met(); }));
        REQUIRE(input.snapshot() == before);
    }
}

/// The arguments go between the output and the border.
template <class Kernel, class... Arguments>
void check_one(const Filter& filter, std::uint64_t first_seed, std::uint64_t cases, const FilterOptions& options,
               const Arguments&... arguments) {
    Kernel kernel;
    check_filter(kernel, filter, first_seed, cases, [&](ITensor& input, auto& outputs, const Border& border) {
        kernel.configure(&input, &outputs[0], arguments..., border.mode, border.constant, options);
    });
    CHECK(kernel.border_size().left == filter.width / 2);
}

template <class Kernel>
void check_blur(Filter (*filter)(bool rounds)) {
    check_one<Kernel>(filter(false), 0, 24, {});
    check_one<Kernel>(filter(true), 24, 12, RoundingPolicy::TO_NEAREST_UP);
}

template <class Kernel>
void check_gradients(const Filter& both) {
    const auto only = [&](std::size_t k) {
        return Filter{both.width, both.height, {both.outputs[k]}, both.output_type};
    };
    Kernel kernel;
    const auto configure_both = [&](ITensor& in, auto& out, const Border& b) {
        kernel.configure(&in, &out[0], &out[1], b.mode, b.constant);
    };
    check_filter(kernel, both, 40, 12, configure_both);
    check_filter(kernel, {both.width, both.height, both.outputs, S32, U16}, 60, 4, configure_both);
    check_filter(
        kernel, {both.width, both.height, {both.outputs[1]}, S32, S16}, 64, 2,
        [&](ITensor& in, auto& out, const Border& b) { kernel.configure(&in, nullptr, &out[0], b.mode, b.constant); });
    check_filter(kernel, only(0), 52, 4, [&](ITensor& in, auto& out, const Border& b) {
        kernel.configure(&in, &out[0], nullptr, b.mode, b.constant);
    });
    check_filter(kernel, only(1), 56, 4, [&](ITensor& in, auto& out, const Border& b) {
        kernel.configure(&in, nullptr, &out[0], b.mode, b.constant);
    });
}

template <class Kernel, class... Arguments>
std::vector<uint8_t> applied(const Tensor& input, const Arguments&... arguments) {
    Tensor output;
    Function<Kernel> function;
    function.configure(&input, &output, arguments...);
    output.allocator()->allocate();
    function.run();
    return values_of<uint8_t>(output);
}

Tensor noise(const TensorShape& shape) {
    std::vector<uint8_t> bytes(shape.total_size());
    std::ranges::generate(bytes, [random = Random(7)]() mutable { return static_cast<uint8_t>(random.bits()); });
    return tensor_of(shape, bytes);
}

} // namespace

TEST_CASE("blurs truncate, or round to nearest") {
    check_blur<Box3x3Kernel>(box);
    check_blur<Gaussian3x3Kernel>(gaussian3);
    check_blur<Gaussian5x5Kernel>(gaussian5);
    for (const TensorShape& shape : {TensorShape(19, 5), TensorShape(1, 1), TensorShape(19, 1), TensorShape(1, 19)}) {
        const std::vector<uint8_t> flat(shape.total_size(), 100);
        CHECK(applied<Gaussian3x3Kernel>(tensor_of(shape, flat), BorderMode::REPLICATE) == flat);
        CHECK(applied<Gaussian5x5Kernel>(tensor_of(shape, flat), BorderMode::REPLICATE) == flat);
    }
}

TEST_CASE("gradients, together and alone") {
    check_gradients<Sobel3x3Kernel>(sobel3());
    check_gradients<Sobel5x5Kernel>(sobel5());
    check_gradients<Sobel7x7Kernel>(sobel7());
    check_gradients<Scharr3x3Kernel>(scharr());
    check_gradients<DerivativeKernel>(derivative());
}

TEST_CASE("dilate, erode, median and the non-linear filter") {
    check_one<DilateKernel>({3, 3, {ranked(1)}}, 60, 16, {});
    check_one<ErodeKernel>({3, 3, {ranked(0)}}, 76, 16, {});
    check_one<Median3x3Kernel>({3, 3, {ranked(0.5)}}, 92, 16, {});
    Random random(1);
    for (std::size_t k = 0; k < 24; ++k) {
        const auto pattern = static_cast<MatrixPattern>(k / 6);
        const int size = k % 2 == 0 ? 3 : 5;
        const std::vector<uint8_t> mask = pattern_mask(pattern, size, random);
        check_one<NonLinearFilterKernel>({size, size, {ranked(std::array{0.5, 0.0, 1.0}[k % 3], mask)}}, 4 * k, 4, {},
                                         static_cast<NonLinearFilterFunction>(k % 3), static_cast<unsigned>(size),
                                         pattern, mask.data());
    }
}

TEST_CASE("morphology with any rectangle") {
    std::uint64_t seed = 0;
    for (const auto& [width, height] : {std::pair(1U, 1U),
                                        {5U, 5U},
                                        {2U, 2U},
                                        {7U, 1U},
                                        {1U, 6U},
                                        {8U, 3U},
                                        {9U, 1U},
                                        {15U, 4U},
                                        {255U, 2U},
                                        {1U, 255U}}) {
        check_one<MorphologyKernel>({width, height, {ranked(1)}}, seed += 4, 4, {}, Morphology::dilate, width, height);
        check_one<MorphologyKernel>({width, height, {ranked(0)}}, seed += 4, 4, {}, Morphology::erode, width, height);
    }
    const Tensor image = noise({700, 45});
    for (const unsigned side : {3U, 7U, 255U}) {
        const auto step = [&](const Tensor& input, Morphology operation) {
            return tensor_of({700, 45},
                             applied<MorphologyKernel>(input, operation, side, side, BorderMode::CONSTANT, uint8_t{9}));
        };
        CHECK(values_of<uint8_t>(step(image, Morphology::open)) ==
              values_of<uint8_t>(step(step(image, Morphology::erode), Morphology::dilate)));
        CHECK(values_of<uint8_t>(step(image, Morphology::close)) ==
              values_of<uint8_t>(step(step(image, Morphology::dilate), Morphology::erode)));
    }
}

TEST_CASE("an even opening or closing moves nothing") {
    const std::vector<uint8_t> bar{0, 0, 9, 9, 9, 0, 0, 0};
    for (const Morphology operation : {Morphology::open, Morphology::close}) {
        CHECK(applied<MorphologyKernel>(tensor_of({8, 1}, bar), operation, 2U, 1U, BorderMode::REPLICATE) == bar);
        CHECK(applied<MorphologyKernel>(tensor_of({1, 8}, bar), operation, 1U, 2U, BorderMode::REPLICATE) == bar);
    }
}

TEST_CASE("convolutions: narrow, wide, separable and nearly so") {
    for_seeds(60, [](Random& random, std::uint64_t seed) {
        const auto width = random.pick<std::uint32_t>({3, 5, 7, 9});
        const auto height = random.pick<std::uint32_t>({3, 5, 7, 9});
        std::vector<int> mask = random_mask(random, width, height, seed % 2 == 1);
        mask[1] += seed % 6 == 1 ? 1 : 0;
        const std::vector<int16_t> conv(mask.begin(), mask.end());
        const auto scale = random.pick<std::uint32_t>({0, 0, 1, 16, 41, 70001, 1U << 31U});
        const DataType type = random.one_in(2) ? U8 : S16;
        check_one<ConvolutionRectangleKernel>({width, height, {weighted(mask, divisor_of(mask, scale))}, type},
                                              3 * seed, 3, {}, conv.data(), width, height, scale);
    });
    const std::array<int16_t, 9> centre{0, 0, 0, 0, 41};
    CHECK(applied<ConvolutionKernel<3>>(tensor_filled<uint8_t>({1}, 255), centre.data(), 41U,
                                        BorderMode::CONSTANT)[0] == 255);
}

TEST_CASE("non-maxima suppression") {
    check_one<NonMaximaSuppression3x3Kernel>({3, 3, {survivor}}, 0, 16, {});
    check_one<NonMaximaSuppression3x3Kernel>({3, 3, {survivor}, F32, F32}, 16, 16, {});
}

TEST_CASE("a filter's image is its valid region, or that with real neighbours") {
    Tensor image = tensor_of<uint8_t>({4, 3}, {9, 1, 1, 1, 1, 2, 3, 1, 1, 1, 1, 7});
    const SubTensor region(&image, {2, 1}, {1, 1});
    Tensor result = tensor_filled<uint8_t>({2}, 0);
    Function<DilateKernel> dilate;
    dilate.configure(&region, &result, BorderMode::REPLICATE);
    dilate.run();
    CHECK(values_of<uint8_t>(result) == std::vector<uint8_t>{3, 3});
    dilate.configure(&region, &result, BorderMode::REPLICATE, 0, BorderSize(1));
    dilate.run();
    CHECK(values_of<uint8_t>(result) == std::vector<uint8_t>{9, 7});
    CHECK(mentions(error_from([&] { dilate.configure(&region, &result, BorderMode::REPLICATE, 0, BorderSize(2)); }),
                   "neighbours"));

    image.info()->set_valid_region({{1, 1}, {2, 1}});
    CHECK(applied<ErodeKernel>(image, BorderMode::REPLICATE) ==
          std::vector<uint8_t>{0, 0, 0, 0, 0, 2, 2, 0, 0, 0, 0, 0});

    const TensorInfo first({20, 9}, 1, U8);
    TensorInfo second;
    TensorInfo third;
    Box3x3Kernel().configure(&first, &second, BorderMode::UNDEFINED);
    Gaussian5x5Kernel().configure(&second, &third, BorderMode::UNDEFINED);
    CHECK(third.valid_region().anchor == Coordinates(3, 3));
    CHECK(third.valid_region().shape == TensorShape(14, 3));
}

TEST_CASE("NHWC channels are those of an element, and threads change no bit") {
    Tensor pixels = noise({3, 700, 500});
    pixels.info()->set_data_layout(DataLayout::NHWC);
    Tensor packed;
    packed.allocator()->init(TensorInfo(700, 500, Format::RGB888));
    REQUIRE(packed.allocator()->import_memory(pixels.buffer()));
    Tensor alone;
    Gaussian5x5Kernel kernel;
    kernel.configure(&packed, &alone, BorderMode::REFLECT_101);
    alone.allocator()->allocate();
    kernel.run(kernel.window(), {});
    CHECK(kernel.grain() < kernel.window().num_iterations_total());
    CHECK((applied<Gaussian5x5Kernel>(pixels, BorderMode::REFLECT_101) == values_of<uint8_t>(alone)));
}

TEST_CASE("filters refuse bad arguments, and working in place") {
    const TensorInfo bytes({8, 8}, 1, U8);
    const TensorInfo shorts({8, 8}, 1, S16);
    const TensorInfo integers({8, 8}, 1, S32);
    const std::array<int16_t, 81> conv{};
    const std::array<uint8_t, 9> mask{};
    constexpr BorderMode mode = BorderMode::CONSTANT;
    const auto says = [](const Status& status, const auto&... words) {
        return mentions(status.error_description(), words...);
    };
    CHECK(says(Box3x3Kernel::validate(&integers, &integers, mode), "Box3x3Kernel", "input has type S32", "U8", "F32"));
    CHECK(says(Box3x3Kernel::validate(&bytes, &bytes, static_cast<BorderMode>(9)), "mode is 9"));
    CHECK(says(DilateKernel::validate(&bytes, &bytes, mode, 0, RoundingPolicy::TO_NEAREST_UP), "rounding"));
    CHECK(says(Sobel3x3Kernel::validate(&bytes, &shorts, &bytes, mode), "gy has type U8", "S16"));
    CHECK(says(Sobel3x3Kernel::validate(&bytes, nullptr, nullptr, mode), "gx and gy are null"));
    CHECK(says(MorphologyKernel::validate(&bytes, &bytes, Morphology::open, 32768, 1, mode), "32768 by 1"));
    CHECK(says(ConvolutionRectangleKernel::validate(&bytes, &bytes, conv.data(), 4, 3, 1, mode), "4 and 3"));
    CHECK(says(ConvolutionKernel<3>::validate(&bytes, &bytes, nullptr, 1, mode), "conv is null"));
    CHECK(says(NonLinearFilterKernel::validate(&bytes, &bytes, NonLinearFilterFunction::MIN, 7, MatrixPattern::BOX,
                                               nullptr, mode),
               "mask_size is 7"));
    CHECK(says(NonLinearFilterKernel::validate(&bytes, &bytes, NonLinearFilterFunction::MIN, 3, MatrixPattern::OTHER,
                                               mask.data(), mode),
               "no 255"));

    Tensor image = tensor_of<uint8_t>({2}, {1, 2});
    Function<DilateKernel> dilate;
    dilate.configure(&image, &image, mode);
    CHECK(mentions(error_from([&] { dilate.run(); }), "DilateKernel", "overlaps"));
    CHECK(values_of<uint8_t>(image) == std::vector<uint8_t>{1, 2});
}

TEST_CASE("a constant row of wide float pixels fits the engine's buffer") {
    Tensor input = tensor_filled<float>({4, 2050, 3}, 1);
    input.info()->set_data_layout(DataLayout::NHWC);
    auto* const peaks = reinterpret_cast<float*>(input.buffer());
    peaks[Index{4} * 2048] = peaks[Index{4} * (3 * 2050 - 2)] = 5;
    Tensor output;
    Function<NonMaximaSuppression3x3Kernel> suppress;
    suppress.configure(&input, &output, BorderMode::CONSTANT, std::uint8_t{2});
    output.allocator()->allocate();
    suppress.run();
    const std::vector<float> kept = values_of<float>(output);
    CHECK(std::ranges::count(kept, 5.0F) == 2);
    CHECK(std::ranges::count(kept, 0.0F) == std::ssize(kept) - 2);
}

TEST_CASE("a long line's groups reach across every part of a wide colour image") {
    Random random(3);
    const Indices extents{1500, 2, 1};
    ArrayTensor input(random, extents, U8, 4, Layouts::dense);
    ArrayTensor output(random, extents, U8, 4, Layouts::dense);
    MorphologyKernel kernel;
    kernel.configure(&input, &output, Morphology::dilate, 13U, 1U, BorderMode::REPLICATE);
    const Expectation expectation(output, Box(extents), [&](const Indices& at, std::byte* element) {
        write_pixel(input, {13, 1, {ranked(1)}}, 0, {}, at, element);
    });
    kernel.run(kernel.window(), {});
    CHECK(expectation.is_met());
}
