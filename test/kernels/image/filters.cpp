#include "../../property/trial.hpp"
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

Taps taps_at(const Array& image, const Filter& filter, const Border& border, const Indices& at, Index channel) {
    const auto size = static_cast<Index>(data_size_from_type(filter.input_type));
    const std::byte* const plane = image.address_of({0, 0, at[2]}) + channel * size;
    const bool has_rows = image.extents().size() > 1;
    const Index height = has_rows ? image.extents()[1] : 1;
    const Index pitch = has_rows ? image.strides()[1] : 0;
    Taps taps(static_cast<std::size_t>(filter.width * filter.height));
    for (Index k = 0; double& tap : taps) {
        const Index x = folded(at[0] + k % filter.width - filter.width / 2, image.extents()[0], border.mode);
        const Index y = folded(at[1] + k++ / filter.width - filter.height / 2, height, border.mode);
        tap = x < 0 || y < 0 ? border.constant : load(filter.input_type, plane + x * image.strides()[0] + y * pitch);
    }
    return taps;
}

/// All channels of output k.
void write_pixel(const Array& image, const Filter& filter, std::size_t k, const Border& border, const Indices& at,
                 std::byte* pixel) {
    const Index channels = image.element_size() / static_cast<Index>(data_size_from_type(filter.input_type));
    for (Index channel = 0; channel < channels; ++channel) {
        Taps taps = taps_at(image, filter, border, at, channel);
        const double value = filter.outputs[k](taps);
        property::store(filter.output_type,
                        is_float(filter.output_type)
                            ? value
                            : std::clamp(value, lowest(filter.output_type), highest(filter.output_type)),
                        pixel + channel * static_cast<Index>(data_size_from_type(filter.output_type)));
    }
}

/// Where the mask stays inside the image.
Box defined_part(const Filter& filter, const Indices& extents) {
    Box box(extents);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const Index side = axis == 0 ? filter.width : filter.height;
        box.start[axis] = std::min(side / 2, extents[axis]);
        box.end[axis] = std::max(box.start[axis], extents[axis] - (side - 1) / 2);
    }
    return box;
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

std::vector<int> outer(const std::vector<int>& along_x, const std::vector<int>& along_y) {
    std::vector<int> mask(along_x.size() * along_y.size());
    for (std::size_t k = 0; k < mask.size(); ++k) {
        mask[k] = along_x[k % along_x.size()] * along_y[k / along_x.size()];
    }
    return mask;
}

Reference weighted(const std::vector<int>& mask, double scale = 1, double bias = 0) {
    return [=](Taps& taps) {
        return std::trunc(std::inner_product(taps.begin(), taps.end(), mask.begin(), bias) / scale);
    };
}

std::vector<int> random_mask(Random& random, Index width, Index height, bool is_separable) {
    const auto weights = [&](Index count, Index most) {
        std::vector<int> list(static_cast<std::size_t>(count));
        std::ranges::generate(list, [&] { return static_cast<int>(random.between(-most / 2, most)); });
        return list;
    };
    const std::vector<int> row = weights(width, 150);
    return is_separable ? outer(row, weights(height, 14)) : weights(width * height, random.pick<Index>({2, 9, 32767}));
}

double divisor_of(const std::vector<int>& mask, std::uint32_t scale) {
    return scale == 0 ? std::max(std::abs(std::accumulate(mask.begin(), mask.end(), 0.0)), 1.0) : scale;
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

double survivor(Taps& t) {
    const auto at_most = [&](double tap) { return t[4] >= tap; };
    const auto below = [&](double tap) { return t[4] > tap; };
    return std::all_of(t.begin(), t.begin() + 4, at_most) && std::all_of(t.begin() + 5, t.end(), below) ? t[4] : 0;
}

/// Draws an image, and a border for the kernel's last arguments. The filter's types are the likely ones.
class FilterDraw {
public:
    explicit FilterDraw(Random& random)
        : random_(random), mode_(property::any_of<BorderMode>(random, 4)), constant_(random.value<uint8_t>()) {}

    template <class Kernel, class... Arguments>
    property::Trial of(const Filter& filter, const Arguments&... arguments) const {
        return trial(layout::call<Kernel>(layout::In{}, arguments..., mode_, constant_), filter);
    }

    template <class Kernel>
    property::Trial blur(const std::vector<int>& weights, double scale) const {
        const bool rounds = random_.one_in(2);
        const FilterOptions options(rounds ? RoundingPolicy::TO_NEAREST_UP : RoundingPolicy::TO_ZERO);
        return trial(layout::call<Kernel>(layout::In{}, layout::Out{}, mode_, constant_, options),
                     {std::ssize(weights),
                      std::ssize(weights),
                      {weighted(outer(weights, weights), scale, rounds ? scale / 2 : 0)}});
    }

    template <class Kernel>
    property::Trial gradient(const std::vector<int>& difference, const std::vector<int>& smoothing,
                             DataType type = S16) const {
        return of<Kernel>(
            {std::ssize(difference), std::ssize(difference), {weighted(outer(difference, smoothing))}, type},
            layout::Out{}, nullptr);
    }

private:
    property::Trial trial(const layout::Call& call, Filter filter) const {
        const auto channels = random_.pick<std::size_t>({1, 1, 1, 3, 4, 5});
        const Index taps = std::max<Index>(filter.width * filter.height * static_cast<Index>(channels), 1);
        const TensorShape shape =
            shape_of(image_shape(random_, std::max<Index>((random_.one_in(20) ? 20000 : 1500) / taps, 3)));
        filter.input_type = property::type_among(random_, {filter.input_type});
        filter.output_type = property::type_among(random_, {filter.output_type});
        property::Trial trial(
            {call, {TensorInfo(shape, channels, filter.input_type)}, {shape, channels, filter.output_type}, nullptr});
        trial.reference = [filter, border = Border(mode_, constant_)](const layout::Tensors& inputs, const Indices& at,
                                                                      std::byte* pixel) {
            write_pixel(inputs[0]->array(), filter, 0, border, at, pixel);
        };
        if (mode_ == BorderMode::UNDEFINED) {
            trial.window = defined_part(filter, layout::extents_of(trial.output));
        }
        return trial;
    }

    Random& random_;
    BorderMode mode_;
    uint8_t constant_;
};

/// The call keeps the masks that it points to.
template <class Mask>
property::Trial keeping(property::Trial trial, const std::shared_ptr<Mask>& mask) {
    trial.call.make = [mask, make = trial.call.make](layout::Form form, const layout::Operands& operands) {
        return make(form, operands);
    };
    return trial;
}

property::Trial draw_convolution(Random& random) {
    const auto width = random.pick<std::uint32_t>({3, 3, 5, 7, 9, 4});
    const auto height = random.pick<std::uint32_t>({3, 3, 5, 7, 9, 11});
    const std::vector<int> mask = random_mask(random, width, height, random.one_in(2));
    const auto conv = std::make_shared<std::vector<int16_t>>(mask.begin(), mask.end());
    const auto scale = random.pick<std::uint32_t>({0, 0, 1, 16, 41, 70001});
    const Reference sum = weighted(mask, divisor_of(mask, scale));
    property::Trial trial = FilterDraw(random).of<ConvolutionRectangleKernel>(
        {width, height, {sum}, random.one_in(2) ? U8 : S16}, layout::Out{}, std::as_const(*conv).data(), width, height,
        scale);
    return keeping(trial, conv);
}

property::Trial draw_non_linear(Random& random) {
    const auto pattern = property::any_of<MatrixPattern>(random, 4);
    const int size = random.pick<int>({3, 3, 5, 5, 7});
    const auto function = random.bits() % 3;
    const auto mask = std::make_shared<const std::vector<uint8_t>>(pattern_mask(pattern, size, random));
    return keeping(
        FilterDraw(random).of<NonLinearFilterKernel>({size, size, {ranked(std::array{0.5, 0.0, 1.0}[function], *mask)}},
                                                     layout::Out{}, static_cast<NonLinearFilterFunction>(function),
                                                     static_cast<unsigned>(size), pattern, mask->data()),
        mask);
}

property::Trial draw_filter(Random& random, int kernel) {
    const FilterDraw draw(random);
    const layout::Out out;
    const bool dilates = random.one_in(2);
    const DataType type = random.one_in(2) ? U8 : F32;
    const auto width = static_cast<unsigned>(random.one_in(10) ? random.between(200, 256) : random.between(0, 9));
    const auto height =
        static_cast<unsigned>(random.one_in(10) && width < 3 ? random.between(200, 256) : random.between(1, 9));
    switch (kernel) {
    case 0: return draw.blur<Box3x3Kernel>({1, 1, 1}, 9);
    case 1: return draw.blur<Gaussian3x3Kernel>({1, 2, 1}, 16);
    case 2: return draw.blur<Gaussian5x5Kernel>({1, 4, 6, 4, 1}, 256);
    case 3: return draw.gradient<Sobel3x3Kernel>({-1, 0, 1}, {1, 2, 1});
    case 4: return draw.gradient<Sobel5x5Kernel>({-1, -2, 0, 2, 1}, {1, 4, 6, 4, 1});
    case 5: return draw.gradient<Sobel7x7Kernel>({-1, -4, -5, 0, 5, 4, 1}, {1, 6, 15, 20, 15, 6, 1}, S32);
    case 6: return draw.gradient<Scharr3x3Kernel>({-1, 0, 1}, {3, 10, 3});
    case 7: return draw.gradient<DerivativeKernel>({-1, 0, 1}, {0, 1, 0});
    case 8: return draw.of<DilateKernel>({3, 3, {ranked(1)}}, out);
    case 9: return draw.of<ErodeKernel>({3, 3, {ranked(0)}}, out);
    case 10: return draw.of<Median3x3Kernel>({3, 3, {ranked(0.5)}}, out);
    case 11: return draw.of<NonMaximaSuppression3x3Kernel>({3, 3, {survivor}, type, type}, out);
    case 12: return draw_convolution(random);
    case 13: return draw_non_linear(random);
    default:
        return draw.of<MorphologyKernel>({width, height, {ranked(dilates ? 1 : 0)}}, out,
                                         dilates ? Morphology::dilate : Morphology::erode, width, height);
    }
}

const property::Entrant entrant("filter", 15, draw_filter);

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
        const auto width = random.pick<std::uint32_t>({3, 5, 7, 9});
        const auto height = random.pick<std::uint32_t>({3, 5, 7, 9});
        std::vector<int> mask = random_mask(random, width, height, seed % 2 == 1);
        mask[1] += seed % 6 == 1 ? 1 : 0;
        const std::vector<int16_t> conv(mask.begin(), mask.end());
        const auto scale = random.pick<std::uint32_t>({0, 0, 1, 16, 41, 70001, 1U << 31U});
        const DataType type = random.one_in(2) ? U8 : S16;
        check_one<ConvolutionRectangleKernel>({width, height, {weighted(mask, divisor_of(mask, scale))}, type},
                                              3 * seed, 3, {}, conv.data(), width, height, scale);
    }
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
