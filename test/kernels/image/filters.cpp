#include "../../support/allocations.hpp"
#include "../../support/tensors.hpp"
#include "../../support/values.hpp"

#include <deque>

using namespace test;
using namespace weft;
using enum DataType;
using std::int16_t;
using std::uint8_t;

namespace {

/// The values under a mask, row by row.
using Taps = std::vector<double>;
using Reference = std::function<double(Taps&)>;

struct Filter {
    Index width;
    Index height;
    std::vector<Reference> outputs;
    DataType output_type = U8;
    DataType input_type = U8;
};

/// -1 for the constant.
Index folded(Index i, Index size, BorderMode mode) {
    if (mode == BorderMode::CONSTANT) {
        return i >= 0 && i < size ? i : -1;
    }
    while (mode == BorderMode::REFLECT_101 && size > 1 && (i < 0 || i >= size)) {
        i = i < 0 ? -i : 2 * size - 2 - i;
    }
    return std::clamp<Index>(i, 0, size - 1);
}

Taps taps_at(const ArrayTensor& image, const Filter& filter, const Border& border, const Indices& at, Index channel) {
    const auto size = static_cast<Index>(data_size_from_type(filter.input_type));
    const std::byte* const plane = image.address_of({0, 0, at[2]}) + channel * size;
    Taps taps(static_cast<std::size_t>(filter.width * filter.height));
    for (Index k = 0; double& tap : taps) {
        const Index x = folded(at[0] + k % filter.width - filter.width / 2, image.extents()[0], border.mode);
        const Index y = folded(at[1] + k++ / filter.width - filter.height / 2, image.extents()[1], border.mode);
        tap = x < 0 || y < 0 ? border.constant
                             : load(filter.input_type, plane + x * image.strides()[0] + y * image.strides()[1]);
    }
    return taps;
}

/// From 1 by 1 to wider than a tile, with about `most` taps in all.
Indices image_shape(Random& random, Index most) {
    const auto width = std::min(
        random.pick<Index>({1, 2, 3, random.between(4, 70), random.between(60, 200), random.between(60, 200), 2200}),
        most);
    const auto height = std::clamp<Index>(most / width, 1, random.pick<Index>({1, 2, 3, 9, 19, 40}));
    return {width, height, random.one_in(5) ? 2 : 1};
}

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

        Box box = Box::random_part(random, extents);
        for (std::size_t axis = 0; axis < 2 && border.mode == BorderMode::UNDEFINED; ++axis) {
            const Index side = axis == 0 ? filter.width : filter.height;
            box.start[axis] = std::min(side / 2, extents[axis]);
            box.end[axis] = std::max(box.start[axis], extents[axis] - (side - 1) / 2);
            REQUIRE(kernel.window()[axis] == box.window()[axis]);
        }
        std::deque<Expectation> expectations;
        for (std::size_t k = 0; k < outputs.size(); ++k) {
            expectations.emplace_back(outputs[k], box, [&](const Indices& at, std::byte* element) {
                const std::size_t size = data_size_from_type(filter.output_type);
                for (std::size_t channel = 0; channel < channels; ++channel) {
                    Taps taps = taps_at(input, filter, border, at, static_cast<Index>(channel));
                    const Bits bits = bits_of(filter.output_type, filter.outputs[k](taps));
                    std::memcpy(element + channel * size, &bits, size);
                }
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

std::vector<int> outer(const std::vector<int>& along_x, const std::vector<int>& along_y) {
    std::vector<int> mask(along_x.size() * along_y.size());
    for (std::size_t k = 0; k < mask.size(); ++k) {
        mask[k] = along_x[k % along_x.size()] * along_y[k / along_x.size()];
    }
    return mask;
}

Reference weighted(const std::vector<int>& mask, double scale = 1, double bias = 0, DataType type = S32) {
    return [=](Taps& taps) {
        return std::clamp(std::trunc(std::inner_product(taps.begin(), taps.end(), mask.begin(), bias) / scale),
                          lowest(type), highest(type));
    };
}

/// Element k * share of the k chosen values, sorted.
Reference ranked(double share, const std::vector<uint8_t>& mask = {}) {
    return [=](Taps& taps) {
        std::erase_if(taps,
                      [&, k = std::size_t{0}](double /*tap*/) mutable { return !mask.empty() && mask[k++] != 255; });
        const auto wanted =
            taps.begin() + std::min(static_cast<Index>(share * static_cast<double>(taps.size())), std::ssize(taps) - 1);
        std::ranges::nth_element(taps, wanted);
        return *wanted;
    };
}

template <class Kernel>
void check_blur(const std::vector<int>& weights, double scale) {
    const Index side = std::ssize(weights);
    check_one<Kernel>({side, side, {weighted(outer(weights, weights), scale)}}, 0, 24, {});
    check_one<Kernel>({side, side, {weighted(outer(weights, weights), scale, scale / 2)}}, 24, 12,
                      RoundingPolicy::TO_NEAREST_UP);
}

template <class Kernel>
void check_gradients(const std::vector<int>& difference, const std::vector<int>& smoothing, DataType type = S16) {
    const Index side = std::ssize(difference);
    const Reference gx = weighted(outer(difference, smoothing));
    const Reference gy = weighted(outer(smoothing, difference));
    Kernel kernel;
    check_filter(kernel, {side, side, {gx, gy}, type}, 40, 12, [&](ITensor& in, auto& out, const Border& b) {
        kernel.configure(&in, &out[0], &out[1], b.mode, b.constant);
    });
    check_filter(kernel, {side, side, {gx}, type}, 52, 4, [&](ITensor& in, auto& out, const Border& b) {
        kernel.configure(&in, &out[0], nullptr, b.mode, b.constant);
    });
    check_filter(kernel, {side, side, {gy}, type}, 56, 4, [&](ITensor& in, auto& out, const Border& b) {
        kernel.configure(&in, nullptr, &out[0], b.mode, b.constant);
    });
}

std::vector<uint8_t> pattern_mask(MatrixPattern pattern, int size, Random& random) {
    std::vector<uint8_t> mask(static_cast<std::size_t>(size) * static_cast<std::size_t>(size));
    for (int k = 0; uint8_t& entry : mask) {
        const int dx = std::abs(k % size - size / 2);
        const int dy = std::abs(k++ / size - size / 2);
        const std::array chosen{true, dx * dy == 0, dx + dy < 4, k == 2 || random.one_in(2)};
        entry = chosen[static_cast<std::size_t>(pattern)] ? 255 : 254;
    }
    return mask;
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
    check_blur<Box3x3Kernel>({1, 1, 1}, 9);
    check_blur<Gaussian3x3Kernel>({1, 2, 1}, 16);
    check_blur<Gaussian5x5Kernel>({1, 4, 6, 4, 1}, 256);
    for (const TensorShape& shape : {TensorShape(19, 5), TensorShape(1, 1), TensorShape(19, 1), TensorShape(1, 19)}) {
        const std::vector<uint8_t> flat(shape.total_size(), 100);
        CHECK(applied<Gaussian3x3Kernel>(tensor_of(shape, flat), BorderMode::REPLICATE) == flat);
        CHECK(applied<Gaussian5x5Kernel>(tensor_of(shape, flat), BorderMode::REPLICATE) == flat);
    }
}

TEST_CASE("gradients, together and alone") {
    check_gradients<Sobel3x3Kernel>({-1, 0, 1}, {1, 2, 1});
    check_gradients<Sobel5x5Kernel>({-1, -2, 0, 2, 1}, {1, 4, 6, 4, 1});
    check_gradients<Sobel7x7Kernel>({-1, -4, -5, 0, 5, 4, 1}, {1, 6, 15, 20, 15, 6, 1}, S32);
    check_gradients<Scharr3x3Kernel>({-1, 0, 1}, {3, 10, 3});
    check_gradients<DerivativeKernel>({-1, 0, 1}, {0, 1, 0});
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
    for (const auto& [width, height] :
         {std::pair(1U, 1U), {5U, 5U}, {2U, 2U}, {7U, 1U}, {1U, 6U}, {8U, 3U}, {255U, 2U}, {1U, 255U}}) {
        check_one<MorphologyKernel>({width, height, {ranked(1)}}, seed += 4, 4, {}, Morphology::dilate, width, height);
        check_one<MorphologyKernel>({width, height, {ranked(0)}}, seed += 4, 4, {}, Morphology::erode, width, height);
    }
    const Tensor image = noise({700, 45});
    for (const unsigned side : {3U, 4U, 255U}) {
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

TEST_CASE("convolutions: narrow, wide, separable and nearly so") {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const auto weights = [&](Index count, Index most) {
            std::vector<int> list(static_cast<std::size_t>(count));
            std::ranges::generate(list, [&] { return static_cast<int>(random.between(-most / 2, most)); });
            return list;
        };
        const auto width = random.pick<std::uint32_t>({3, 5, 7, 9});
        const auto height = random.pick<std::uint32_t>({3, 5, 7, 9});
        std::vector<int> mask = seed % 2 == 0 ? weights(Index{width} * height, random.pick<Index>({2, 9, 32767}))
                                              : outer(weights(width, 150), weights(height, 14));
        mask[1] += seed % 6 == 1 ? 1 : 0;
        const std::vector<int16_t> conv(mask.begin(), mask.end());
        const auto scale = random.pick<std::uint32_t>({0, 0, 1, 16, 41, 70001, 1U << 31U});
        const double divisor =
            scale == 0 ? std::max(std::abs(std::accumulate(mask.begin(), mask.end(), 0.0)), 1.0) : scale;
        const DataType type = random.one_in(2) ? U8 : S16;
        check_one<ConvolutionRectangleKernel>({width, height, {weighted(mask, divisor, 0, type)}, type}, 3 * seed, 3,
                                              {}, conv.data(), width, height, scale);
    }
    const std::array<int16_t, 9> centre{0, 0, 0, 0, 41};
    CHECK(applied<ConvolutionKernel<3>>(tensor_filled<uint8_t>({1}, 255), centre.data(), 41U,
                                        BorderMode::CONSTANT)[0] == 255);
}

TEST_CASE("non-maxima suppression") {
    const Reference survivor = [](Taps& t) {
        const auto at_most = [&](double tap) { return t[4] >= tap; };
        const auto below = [&](double tap) { return t[4] > tap; };
        return std::all_of(t.begin(), t.begin() + 4, at_most) && std::all_of(t.begin() + 5, t.end(), below) ? t[4] : 0;
    };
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
    const std::array<int16_t, 81> conv{};
    const std::array<uint8_t, 9> mask{};
    constexpr BorderMode mode = BorderMode::CONSTANT;
    const auto says = [](const Status& status, const auto&... words) {
        return mentions(status.error_description(), words...);
    };
    CHECK(says(Box3x3Kernel::validate(&shorts, &shorts, mode), "Box3x3Kernel", "input has type S16", "U8"));
    CHECK(says(Box3x3Kernel::validate(&bytes, &bytes, static_cast<BorderMode>(9)), "mode is 9"));
    CHECK(says(DilateKernel::validate(&bytes, &bytes, mode, 0, RoundingPolicy::TO_NEAREST_UP), "rounding"));
    CHECK(says(Sobel3x3Kernel::validate(&bytes, &shorts, &bytes, mode), "gy has type U8", "S16"));
    CHECK(says(Sobel3x3Kernel::validate(&bytes, nullptr, nullptr, mode), "gx and gy are null"));
    CHECK(says(MorphologyKernel::validate(&bytes, &bytes, Morphology::open, 256, 1, mode), "256 by 1"));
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

TEST_CASE("FillBorderKernel writes a ring no wider than the padding") {
    const auto ring = [](BorderMode mode) {
        Tensor tensor;
        tensor.allocator()->init(TensorInfo({2, 2}, 1, S16));
        tensor.info()->extend_padding({1, 2, 0, 1});
        tensor.allocator()->allocate();
        for (int k = 0; k < 4; ++k) {
            *tensor.ptr_to_element({k % 2, k / 2}) = static_cast<uint8_t>(k + 1);
        }
        Function<FillBorderKernel> fill;
        fill.configure(&tensor, 1, mode, int16_t{-7});
        fill.run();
        return values_of<int16_t>(tensor);
    };
    CHECK(ring(BorderMode::CONSTANT) == std::vector<int16_t>{-7, -7, -7, -7, 0, -7, 1, 2, -7, 0, -7, 3, 4, -7, 0});
    CHECK(ring(BorderMode::REPLICATE) == std::vector<int16_t>{1, 1, 2, 2, 0, 1, 1, 2, 2, 0, 3, 3, 4, 4, 0});
    CHECK(ring(BorderMode::REFLECT_101) == std::vector<int16_t>{4, 3, 4, 3, 0, 2, 1, 2, 1, 0, 4, 3, 4, 3, 0});
    CHECK(ring(BorderMode::UNDEFINED) == std::vector<int16_t>{0, 0, 0, 0, 0, 0, 1, 2, 0, 0, 0, 3, 4, 0, 0});
}

TEST_CASE("a constant row of wide float pixels fits the engine's buffer") {
    Tensor input = tensor_filled<float>({4, 2050, 3}, 1);
    input.info()->set_data_layout(DataLayout::NHWC);
    auto* const peaks = reinterpret_cast<float*>(input.buffer());
    peaks[4 * 2048] = peaks[4 * (3 * 2050 - 2)] = 5;
    Tensor output;
    Function<NonMaximaSuppression3x3Kernel> suppress;
    suppress.configure(&input, &output, BorderMode::CONSTANT, std::uint8_t{2});
    output.allocator()->allocate();
    suppress.run();
    const std::vector<float> kept = values_of<float>(output);
    CHECK(std::ranges::count(kept, 5.0F) == 2);
    CHECK(std::ranges::count(kept, 0.0F) == std::ssize(kept) - 2);
}
