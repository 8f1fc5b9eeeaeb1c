#include "../property/trial.hpp"
#include "filter_reference.hpp"

namespace test::filters {
namespace {

using namespace weft;
using enum DataType;
using std::int16_t;
using std::uint8_t;

/// Draws an image, and a border for the kernel's last arguments. The filter's types are the likely ones.
class FilterDraw {
public:
    explicit FilterDraw(Random& random)
        : random_(random), mode_(property::any_of<BorderMode>(random, 4)), constant_(random.value<uint8_t>()) {}

    template <class Kernel, class... Arguments>
    property::Trial of(const Filter& filter, const Arguments&... arguments) const {
        return trial(call<Kernel>(In{}, arguments..., mode_, constant_), filter);
    }

    template <class Kernel>
    property::Trial blur(Filter (*filter)(bool rounds)) const {
        const bool rounds = random_.one_in(2);
        const FilterOptions options(rounds ? RoundingPolicy::TO_NEAREST_UP : RoundingPolicy::TO_ZERO);
        return trial(call<Kernel>(In{}, Out{}, mode_, constant_, options), filter(rounds));
    }

    template <class Kernel>
    property::Trial gradient(const Filter& filter) const {
        return of<Kernel>(filter, Out{}, nullptr);
    }

private:
    property::Trial trial(const Call& call, Filter filter) const {
        const auto channels = random_.pick<std::size_t>({1, 1, 1, 3, 4, 5});
        const Index taps = std::max<Index>(filter.width * filter.height * static_cast<Index>(channels), 1);
        const TensorShape shape =
            shape_of(image_shape(random_, std::max<Index>((random_.one_in(20) ? 20000 : 1500) / taps, 3)));
        filter.input_type = property::type_among(random_, {filter.input_type});
        filter.output_type = property::type_among(random_, {filter.output_type});
        property::Trial trial(
            {call, {TensorInfo(shape, channels, filter.input_type)}, {shape, channels, filter.output_type}, nullptr});
        trial.reference = [filter, border = Border(mode_, constant_)](const scenario::Tensors& inputs,
                                                                      const Indices& at, std::byte* pixel) {
            write_pixel(inputs[0]->array(), filter, 0, border, at, pixel);
        };
        if (mode_ == BorderMode::UNDEFINED) {
            trial.window = defined_part(filter, scenario::extents_of(trial.output));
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
    trial.call.create_and_configure = [mask, inner = trial.call.create_and_configure](auto&&... arguments) {
        inner(arguments...);
    };
    return trial;
}

property::Trial draw_convolution(Random& random) {
    const auto width = random.pick<std::uint32_t>({3, 3, 5, 7, 9, 4});
    const auto height = random.pick<std::uint32_t>({3, 3, 5, 7, 9, 11});
    const std::vector<int> mask = random_mask(random, width, height, random.one_in(2));
    const auto conv = std::make_shared<std::vector<int16_t>>(mask.begin(), mask.end());
    const auto scale = random.pick<std::uint32_t>({0, 0, 1, 16, 41, 70001});
    const Formula sum = weighted(mask, divisor_of(mask, scale));
    property::Trial trial = FilterDraw(random).of<ConvolutionRectangleKernel>(
        {width, height, {sum}, random.one_in(2) ? U8 : S16}, Out{}, std::as_const(*conv).data(), width, height, scale);
    return keeping(trial, conv);
}

property::Trial draw_non_linear(Random& random) {
    const auto pattern = property::any_of<MatrixPattern>(random, 4);
    const int size = random.pick<int>({3, 3, 5, 5, 7});
    const auto function = random.bits() % 3;
    const auto mask = std::make_shared<const std::vector<uint8_t>>(pattern_mask(pattern, size, random));
    return keeping(
        FilterDraw(random).of<NonLinearFilterKernel>({size, size, {ranked(std::array{0.5, 0.0, 1.0}[function], *mask)}},
                                                     Out{}, static_cast<NonLinearFilterFunction>(function),
                                                     static_cast<unsigned>(size), pattern, mask->data()),
        mask);
}

property::Trial draw_filter(Random& random, int kernel) {
    const FilterDraw draw(random);
    const Out out;
    const bool dilates = random.one_in(2);
    const DataType type = random.one_in(2) ? U8 : F32;
    const auto width = static_cast<unsigned>(random.one_in(10) ? random.between(200, 256) : random.between(0, 9));
    const auto height =
        static_cast<unsigned>(random.one_in(10) && width < 3 ? random.between(200, 256) : random.between(1, 9));
    switch (kernel) {
    case 0: return draw.blur<Box3x3Kernel>(box);
    case 1: return draw.blur<Gaussian3x3Kernel>(gaussian3);
    case 2: return draw.blur<Gaussian5x5Kernel>(gaussian5);
    case 3: return draw.gradient<Sobel3x3Kernel>(sobel3());
    case 4: return draw.gradient<Sobel5x5Kernel>(sobel5());
    case 5: return draw.gradient<Sobel7x7Kernel>(sobel7());
    case 6: return draw.gradient<Scharr3x3Kernel>(scharr());
    case 7: return draw.gradient<DerivativeKernel>(derivative());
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
} // namespace test::filters
