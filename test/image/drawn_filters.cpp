#include "drawn_filters.hpp"

#include "../support/values.hpp"

namespace test::filters {
namespace {

using namespace weft;
using enum DataType;
using std::uint8_t;

/// What a sum in floats may be off by, as a share of the sum of its terms' magnitudes.
constexpr double float_precision = 1e-6;
/// The same for a Gaussian of bytes.
constexpr double fixed_precision = 0.05 / 255;

template <class T>
double magnitude_sum(const std::vector<T>& weights) {
    return std::accumulate(weights.begin(), weights.end(), 0.0, [](double sum, T one) { return sum + std::abs(one); });
}

class FilterDraw {
public:
    FilterDraw(Random& random, DataType type)
        : random_(random), type_(type),
          border_(static_cast<BorderMode>(random.between(0, 3)), draw_pixel(random, type)) {}

    /// For a kernel that takes its border as ACL's do.
    template <class Kernel, class... Arguments>
    DrawnFilter of(const Filter& filter, const Arguments&... arguments) const {
        return drawn(filter, call<Kernel>(In{}, Out{}, arguments..., border_.mode, border_.constant));
    }

    template <class Kernel>
    DrawnFilter ranking(Formula formula) const {
        return of<Kernel>({3, 3, {std::move(formula)}, type_});
    }

    template <class Kernel>
    DrawnFilter blur(Filter (*make)(bool rounds)) const {
        const bool rounds = random_.one_in(2);
        const FilterOptions options(rounds ? RoundingPolicy::TO_NEAREST_UP : RoundingPolicy::TO_ZERO);
        Filter filter = make(rounds);
        filter.output_type = type_;
        filter.precision = type_ == F32 ? float_precision : 0;
        return drawn(filter, call<Kernel>(In{}, Out{}, border_.mode, border_.constant, options));
    }

    template <class Kernel>
    DrawnFilter gradient(const Filter& filter, double gain) const {
        return of<Kernel>(derivative_of(filter, gain), nullptr);
    }

    DrawnFilter laplacian() const {
        const auto size = random_.pick<unsigned>({1, 3, 5, 7});
        const double gain = std::array{8, 16, 112, 1100}[size / 2];
        return drawn(derivative_of(filters::laplacian(size), gain), call<LaplacianKernel>(In{}, Out{}, size, border_));
    }

    DrawnFilter convolution() const {
        const auto width = random_.pick<std::uint32_t>({3, 3, 5, 7, 9, 4});
        const auto height = random_.pick<std::uint32_t>({3, 3, 5, 7, 9, 11});
        const std::vector<int> mask = random_mask(random_, width, height, random_.one_in(2));
        const auto conv = std::make_shared<const std::vector<std::int16_t>>(mask.begin(), mask.end());
        const auto scale = random_.pick<std::uint32_t>({0, 0, 1, 16, 41, 70001});
        const double divisor = divisor_of(mask, scale);
        Filter filter{width, height, {weighted(mask, divisor)}, sum_type()};
        filter.precision =
            type_ == F32 || filter.output_type == F32 ? float_precision * magnitude_sum(mask) / divisor : 0;
        return keeping(of<ConvolutionRectangleKernel>(filter, conv->data(), width, height, scale), conv,
                       width != 4 && height != 11);
    }

    DrawnFilter non_linear() const {
        const auto pattern = static_cast<MatrixPattern>(random_.between(0, 3));
        const int size = random_.pick<int>({3, 3, 5, 5, 7});
        const auto function = random_.bits() % 3;
        const auto mask = std::make_shared<const std::vector<uint8_t>>(pattern_mask(pattern, size, random_));
        const Filter filter{size, size, {ranked(std::array{0.5, 0.0, 1.0}[function], *mask)}, type_};
        return keeping(of<NonLinearFilterKernel>(filter, static_cast<NonLinearFilterFunction>(function),
                                                 static_cast<unsigned>(size), pattern, mask->data()),
                       mask, size != 7);
    }

    DrawnFilter rectangle() const {
        const auto [width, height] = any_size();
        const bool dilates = random_.one_in(2);
        return of<MorphologyKernel>({width, height, {ranked(dilates ? 1 : 0)}, type_},
                                    dilates ? Morphology::dilate : Morphology::erode, static_cast<unsigned>(width),
                                    static_cast<unsigned>(height));
    }

    DrawnFilter chosen_pixels() const {
        const auto [width, height] = any_size();
        const auto mask = std::make_shared<std::vector<uint8_t>>(static_cast<std::size_t>(width * height));
        const auto gaps = random_.pick<Index>({2, 8, 60});
        std::ranges::generate(*mask, [&] { return random_.one_in(gaps) ? 0 : 255; });
        const bool dilates = random_.one_in(2);
        const Filter filter{width, height, {ranked(dilates ? 1 : 0, *mask)}, type_};
        const View<const uint8_t, 2> view(mask->data(), {width, height});
        const bool has_any = std::ranges::max(*mask) != 0;
        // Any value but 0 chooses a pixel.
        std::ranges::replace(*mask, 255, static_cast<uint8_t>(random_.between(1, 255)));
        return keeping(drawn(filter, call<MorphologyKernel>(
                                         In{}, Out{}, dilates ? Morphology::dilate : Morphology::erode, view, border_)),
                       mask, has_any);
    }

    DrawnFilter box() const {
        const ImageSize size = any_size();
        return drawn({size.width, size.height, {mean}, type_, type_, Rounding::nearest_away, type_ == F32 ? 1e-12 : 0},
                     call<BoxBlurKernel>(In{}, Out{}, size, border_));
    }

    DrawnFilter adaptive_threshold() const {
        const ImageSize size = any_size();
        const auto offset = random_.pick<double>({0, 3, -3, 2.5, -2.5, 1e9, -1e9});
        const auto is_above = [=, type = type_](Taps& taps) {
            const double centre = taps[static_cast<std::size_t>(size.height / 2 * size.width + size.width / 2)];
            const double above =
                type == F32 ? nearest(F32, centre - nearest(F32, mean(taps))) : centre - std::round(mean(taps));
            return above > -offset ? 255 : 0;
        };
        return drawn({size.width, size.height, {is_above}},
                     call<AdaptiveThresholdKernel>(In{}, Out{}, size, offset, border_));
    }

    DrawnFilter gaussian() const {
        const auto any_sigma = [&] {
            return random_.pick<double>({0.1, 0.5, 0.8, 1.6, 2, random_.one_in(3) ? 23.0 : 3.3});
        };
        const double x = any_sigma();
        const double y = x > 20 ? 1 : any_sigma();
        const bool is_cut = random_.one_in(3);
        const Index across = is_cut ? random_.between(0, 9) : static_cast<Index>(std::ceil(3 * x));
        const Index down = is_cut ? random_.between(0, 9) : static_cast<Index>(std::ceil(3 * y));
        const Formula blurred = weighted_by_reals(outer_product(bell_curve(x, across), bell_curve(y, down)));
        const Filter filter{2 * across + 1,
                            2 * down + 1,
                            {blurred},
                            type_,
                            type_,
                            Rounding::nearest_even,
                            type_ == U8 ? fixed_precision : float_precision};
        return drawn(filter, call<GaussianBlurKernel>(
                                 In{}, Out{}, is_cut ? Sigma(x, y).with_radius(across, down) : Sigma(x, y), border_));
    }

    DrawnFilter linear(bool is_separable) const {
        const auto [width, height] = any_size();
        // Multiples of a half make ties, and exact sums that leave no doubt about their rounding.
        const bool is_exact = type_ != F32 && width * height <= 9 && random_.one_in(2);
        const std::vector<double> first = any_weights(is_separable ? width : width * height, is_exact);
        const std::vector<double> second = any_weights(is_separable ? height : 1, is_exact);
        const std::vector<double> mask = is_separable ? outer_product(first, second) : first;
        const Filter filter{width,
                            height,
                            {weighted_by_reals(mask)},
                            sum_type(),
                            type_,
                            static_cast<Rounding>(random_.between(0, 3)),
                            is_exact ? 0 : float_precision * magnitude_sum(mask)};
        const auto floats = std::make_shared<std::vector<float>>(first.begin(), first.end());
        floats->insert(floats->end(), second.begin(), second.end());
        const std::span<const float> all(*floats);
        return keeping(
            drawn(filter, is_separable
                              ? call<SeparableFilterKernel>(In{}, Out{}, all.first(first.size()),
                                                            all.last(second.size()), border_, filter.rounding)
                              : call<LinearFilterKernel>(In{}, Out{}, View<const float, 2>(all.data(), {width, height}),
                                                         border_, filter.rounding)),
            floats, true);
    }

private:
    static double mean(Taps& taps) {
        return std::accumulate(taps.begin(), taps.end(), 0.0) / static_cast<double>(taps.size());
    }

    /// The call keeps the mask that it points to.
    static DrawnFilter keeping(DrawnFilter one, const std::shared_ptr<const void>& mask, bool is_valid) {
        one.call.create_and_configure = [mask, inner = one.call.create_and_configure](auto&&... arguments) {
            inner(arguments...);
        };
        one.is_valid = is_valid;
        return one;
    }

    DrawnFilter drawn(Filter filter, const Call& call) const {
        filter.input_type = type_;
        return {filter, call, border_};
    }

    Filter derivative_of(Filter filter, double gain) const {
        const DataType wide = type_ == F32 ? F32 : S32;
        filter.output_type = type_ == U8 ? filter.output_type : wide;
        filter.precision = type_ == F32 ? float_precision * gain : 0;
        return filter;
    }

    DataType sum_type() const { return random_.pick<DataType>({type_, type_, U8, U16, S16, S32, F32}); }

    ImageSize any_size() const {
        const auto width = random_.pick<Index>(
            {random_.between(1, 4), random_.between(1, 12), random_.between(1, 40), random_.between(1, 300)});
        const Index most = std::max<Index>(900 / width, 1);
        return {width,
                std::min(random_.pick<Index>({random_.between(1, 4), random_.between(1, 12), random_.between(1, 300)}),
                         most)};
    }

    /// Floats, some of them 0, and often equal or opposite to their mirror image.
    std::vector<double> any_weights(Index count, bool are_halves) const {
        std::vector<double> weights(static_cast<std::size_t>(count));
        const auto mirror = random_.pick<double>({0, 1, -1});
        for (std::size_t k = 0; k < weights.size(); ++k) {
            const double any = static_cast<double>(random_.between(-2, 4)) / 2;
            const std::size_t other = weights.size() - 1 - k;
            const double own =
                are_halves ? any : nearest(F32, any / static_cast<double>(count + random_.between(0, 2)));
            weights[k] = mirror != 0 && other < k ? mirror * weights[other] : own;
        }
        return weights;
    }

    Random& random_;
    DataType type_;
    Border border_;
};

} // namespace

double draw_pixel(Random& random, DataType type) {
    if (is_float(type)) {
        return nearest(F32, static_cast<double>(random.between(-300000, 300000)) / 1024);
    }
    const auto [least, most] = std::pair(static_cast<Index>(lowest(type)), static_cast<Index>(highest(type)));
    return static_cast<double>(random.one_in(4) ? random.pick<Index>({least, most, most})
                                                : random.between(least, most));
}

DrawnFilter draw_filter(Random& random, int kernel, DataType type) {
    const FilterDraw draw(random, type);
    switch (kernel) {
    case 0: return draw.blur<Box3x3Kernel>(box);
    case 1: return draw.blur<Gaussian3x3Kernel>(gaussian3);
    case 2: return draw.blur<Gaussian5x5Kernel>(gaussian5);
    case 3: return draw.gradient<Sobel3x3Kernel>(sobel3(), 8);
    case 4: return draw.gradient<Sobel5x5Kernel>(sobel5(), 96);
    case 5: return draw.gradient<Sobel7x7Kernel>(sobel7(), 1280);
    case 6: return draw.gradient<Scharr3x3Kernel>(scharr(), 32);
    case 7: return draw.gradient<DerivativeKernel>(derivative(), 2);
    case 8: return draw.ranking<DilateKernel>(ranked(1));
    case 9: return draw.ranking<ErodeKernel>(ranked(0));
    case 10: return draw.ranking<Median3x3Kernel>(ranked(0.5));
    case 11: return draw.ranking<NonMaximaSuppression3x3Kernel>(survivor);
    case 12: return draw.convolution();
    case 13: return draw.non_linear();
    case 14: return draw.rectangle();
    case 15: return draw.chosen_pixels();
    case 16: return draw.box();
    case 17: return draw.gaussian();
    case 18: return draw.linear(false);
    case 19: return draw.linear(true);
    case 20: return draw.laplacian();
    default: return draw.adaptive_threshold();
    }
}

} // namespace test::filters
