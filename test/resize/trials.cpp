#include "../property/trial.hpp"
#include "../support/values.hpp"
#include "reference.hpp"

namespace test::resizing {
namespace {

using namespace weft;
using enum DataType;
using property::any_of;

/// How one image of the output comes from one of the input.
struct Formula {
    Axis across;
    Axis down;
    /// Of the input's batch on axis 3, if the output has boxes there.
    Index image = -1;
};

/// Draws an image in any layout, and makes trials of formulas on it.
class ImageDraw {
public:
    explicit ImageDraw(Random& random, const std::vector<DataType>& types = {U8, U8, U8, S8, U16, S16, F16, F32,
                                                                             QASYMM8, QASYMM8_SIGNED})
        : x(random.one_in(3) ? 1 : 0), random_(random) {
        const auto channels = random.pick<Index>({1, 1, 1, 2, 3, 3, 4, 5, 19});
        const Index most = (random.one_in(12) ? 12000 : 1500) / channels;
        const bool is_planar = x == 0 && random.one_in(2);
        Indices extents{1, 1, is_planar ? std::min<Index>(channels, 3) : 1, random.one_in(4) ? 2 : 1, 1, 1};
        extents[0] = channels;
        const std::size_t first = random.bits() % 2;
        extents[x + first] = draw_side(random, most);
        extents[x + 1 - first] = draw_side(random, most / extents[x + first]);
        const DataType type = property::type_among(random, types);
        input = TensorInfo(shape_of(extents), x == 1 || is_planar ? 1 : static_cast<std::size_t>(channels), type,
                           is_data_type_quantized(type) ? QuantizationInfo(0.37F, type == QASYMM8 ? 9 : 0)
                                                        : QuantizationInfo());
        input.set_data_layout(x == 1 ? DataLayout::NHWC : DataLayout::NCHW);
        is_valid_ = std::ranges::count(types, type) > 0;
        given = {extents[x], extents[x + 1]};
        const Index width = draw_new_side(random, given.width, most);
        size = {width, draw_new_side(random, given.height, most / width)};
    }

    /// A quantised one sometimes has a scale and offset of its own.
    TensorInfo output(bool may_requantize = true) const {
        Indices extents = scenario::extents_of(input);
        extents[x] = size.width;
        extents[x + 1] = size.height;
        TensorInfo info = scenario::resized(input, extents);
        if (may_requantize && (info.data_type() == QASYMM8 || info.data_type() == QASYMM8_SIGNED) &&
            random_.one_in(2)) {
            info.set_quantization_info({random_.pick<float>({0.37F, 0.11F, 0.9F}), 21});
        }
        return info;
    }

    Formula formula(Interpolation how, Alignment alignment = Alignment::centres,
                    BorderMode mode = BorderMode::REPLICATE) const {
        return {axis_of(given.width, size.width, how, alignment, mode),
                axis_of(given.height, size.height, how, alignment, mode)};
    }

    /// Integers may be `levels` off. There is a formula for all images, or one for each box.
    property::Trial trial(const Call& call, const TensorInfo& result, const std::vector<Formula>& formulas,
                          double levels, double constant = 0, bool copies_codes = false) const {
        property::Trial made({call, {input}, result, nullptr, scenario::OutputShape::given});
        made.is_valid = is_valid_;
        made.draw_value = draw_value;
        const DataType type = result.data_type();
        const std::size_t bytes = data_size_from_type(type);
        const auto wanted =
            std::make_shared<Wanted>(Wanted{formulas, x, input, copies_codes ? input : result, constant});
        made.reference = [=, channels = result.num_channels()](const scenario::Tensors& inputs, const Indices& at,
                                                               std::byte* pixel) {
            for (std::size_t channel = 0; channel < channels; ++channel) {
                store(type, wanted->at(inputs[0]->array(), at, channel).value, pixel + channel * bytes);
            }
        };
        made.tolerates = [=, channels = result.num_channels()](const scenario::Tensors& inputs, const Indices& at,
                                                               const std::byte* /*before*/, const std::byte* pixel) {
            for (std::size_t channel = 0; channel < channels; ++channel) {
                const auto [value, largest] = wanted->at(inputs[0]->array(), at, channel);
                const double allowed = is_float(type) ? 4e-6 * largest + spacing(type, value) : levels;
                if (const double off = std::abs(load(type, pixel + channel * bytes) - value);
                    std::isnan(off) || off > allowed) {
                    return false;
                }
            }
            return true;
        };
        return made;
    }

    std::size_t x;
    TensorInfo input;
    ImageSize given;
    ImageSize size;

private:
    struct Wanted {
        std::vector<Formula> formulas;
        std::size_t x;
        TensorInfo input;
        TensorInfo output;
        double constant;

        Weighed at(const Array& image, Indices place, std::size_t channel) const {
            const Formula& formula = formulas[formulas[0].image >= 0 ? static_cast<std::size_t>(place[3]) : 0];
            place[3] = formula.image >= 0 ? formula.image : place[3];
            const DataType type = input.data_type();
            const auto pixel = [&, from = place](Index column, Index row) mutable {
                from[x] = column;
                from[x + 1] = row;
                const bool is_inside =
                    std::min(column, row) >= 0 && column < image.extents()[x] && row < image.extents()[x + 1];
                return is_inside ? load(type, image.address_of(from) + channel * data_size_from_type(type)) : constant;
            };
            Weighed sum = weigh(formula.across[static_cast<std::size_t>(place[x])],
                                formula.down[static_cast<std::size_t>(place[x + 1])], pixel);
            if (input.quantization_info() != output.quantization_info()) {
                const auto [from, to] =
                    std::pair(input.quantization_info().uniform(), output.quantization_info().uniform());
                sum.value = (sum.value - from.offset) * from.scale / to.scale + to.offset;
            }
            const DataType result = output.data_type();
            sum.value =
                is_float(result) ? sum.value : std::clamp(std::floor(sum.value + 0.5), lowest(result), highest(result));
            return sum;
        }
    };

    /// Steps from one end of the range to the other show the most of a weight's error.
    static double draw_value(Random& random, DataType type) {
        if (is_float(type)) {
            return static_cast<double>(random.between(-300000, 300000)) / 1000;
        }
        const auto [low, high] = std::pair(static_cast<Index>(lowest(type)), static_cast<Index>(highest(type)));
        const Index any = random.between(low, high);
        return static_cast<double>(random.one_in(2) ? any : low + (high - low) * (any & 1));
    }

    Random& random_;
    bool is_valid_;
};

double levels_for(Interpolation how, const ImageDraw& draw, const TensorInfo& output) {
    return how == Interpolation::nearest && draw.input.quantization_info() == output.quantization_info() ? 0 : 1;
}

property::Trial draw_resize(Random& random, int number) {
    const ImageDraw draw(random);
    const auto how = static_cast<Interpolation>(number % 6);
    const auto alignment = any_of<Alignment>(random, 3);
    const TensorInfo output = draw.output();
    return draw.trial(call<ResizeKernel>(In{}, Out{}, how, alignment), output, {draw.formula(how, alignment)},
                      levels_for(how, draw, output));
}

property::Trial draw_scale(Random& random, int /*number*/) {
    const ImageDraw draw(random);
    const auto policy = any_of<InterpolationPolicy>(random, 3);
    const auto mode = any_of<BorderMode>(random, 3);
    const auto alignment = any_of<Alignment>(random, 3);
    const bool shrinks = draw.size.width < draw.given.width || draw.size.height < draw.given.height;
    Interpolation how = policy == InterpolationPolicy::AREA && shrinks ? Interpolation::area : Interpolation::nearest;
    how = policy == InterpolationPolicy::BILINEAR ? Interpolation::linear : how;
    const ScaleKernelInfo info(policy, mode, PixelValue(77),
                               alignment == Alignment::centres ? SamplingPolicy::CENTER : SamplingPolicy::TOP_LEFT,
                               random.one_in(2), alignment == Alignment::corners);
    const bool is_nearest = how == Interpolation::nearest;
    return draw.trial(call<ScaleKernel>(In{}, Out{}, info), draw.output(),
                      {draw.formula(how, alignment, mode == BorderMode::UNDEFINED ? BorderMode::CONSTANT : mode)},
                      is_nearest ? 0 : 1, mode == BorderMode::CONSTANT ? 77 : 0, is_nearest);
}

property::Trial draw_letterbox(Random& random) {
    const ImageDraw draw(random);
    const auto how = any_of<Interpolation>(random, 6);
    const auto real = [](Index whole) { return static_cast<double>(whole); };
    const bool is_wide = draw.given.width * draw.size.height > draw.given.height * draw.size.width;
    const auto boxed = [&](Index n, Index m) {
        const double exact = is_wide ? real(n * draw.size.width) / real(draw.given.width)
                                     : real(n * draw.size.height) / real(draw.given.height);
        const Index inner = std::max<Index>(std::lround(exact), 1);
        return axis_of(m, [&](Index i) {
            i -= (m - inner) / 2;
            return i < 0 || i >= inner ? Taps{{-1, 1}}
                                       : taps_of(i, n, inner, how, Alignment::centres, BorderMode::REPLICATE);
        });
    };
    const TensorInfo output = draw.output(false);
    return draw.trial(call<LetterboxKernel>(In{}, Out{}, how, 114.0F), output,
                      {{boxed(draw.given.width, draw.size.width), boxed(draw.given.height, draw.size.height)}},
                      levels_for(how, draw, output), 114);
}

property::Trial draw_pyramid_step(Random& random, int number) {
    ImageDraw draw(random);
    const auto [width, height] = draw.given;
    const bool goes_up = number == 0;
    draw.size = goes_up ? ImageSize(2 * width - random.between(0, 1), 2 * height - random.between(0, 1))
                        : ImageSize((width + 1) / 2, (height + 1) / 2);
    const TensorInfo output = draw.output();
    const double levels = levels_for(Interpolation::nearest, draw, output);
    if (goes_up) {
        return draw.trial(call<PyramidUpKernel>(In{}, Out{}), output,
                          {{doubled(width, draw.size.width), doubled(height, draw.size.height)}}, levels);
    }
    return draw.trial(call<PyramidDownKernel>(In{}, Out{}), output, {{halved(width), halved(height)}}, levels);
}

/// A box along one axis, which may reach beyond the image. ACL's may be mirrored.
struct BoxSide {
    BoxSide(Random& random, Index image_side, bool is_acls)
        : side(image_side), alignment(is_acls ? Alignment::top_left : Alignment::centres) {
        const Index beyond = random.one_in(3) && side > 1 ? 6 : 0;
        first = random.between(-beyond, side - 1 + beyond);
        last = random.between(is_acls ? -beyond : first, side - 1 + beyond);
    }

    Index length() const { return std::abs(last - first) + 1; }
    Axis taps(Index outputs, Interpolation how) const {
        return shifted(axis_of(length(), outputs, how, alignment), first, last < first ? -1 : 1);
    }
    /// The bits of a pixel's place as a float from 0 to 1.
    Index share(Index pixel) const {
        return std::bit_cast<std::int32_t>(static_cast<float>(pixel) /
                                           static_cast<float>(std::max<Index>(side - 1, 1)));
    }

    Index side;
    Alignment alignment;
    Index first = 0;
    Index last = 0;
};

/// The first form takes boxes of pixels, and the second is ACL's.
property::Trial draw_crops(Random& random, int form) {
    ImageDraw draw(random, {U8, U8, S8, U16, S16, F16, F32, U32, S32});
    const auto policy = any_of<InterpolationPolicy>(random, 3);
    const auto how = form == 0 ? any_of<Interpolation>(random, 6)
                               : std::array{Interpolation::nearest, Interpolation::linear,
                                            Interpolation::area}[static_cast<std::size_t>(policy)];
    const Index count = random.between(1, 3);
    std::vector<Formula> formulas;
    Indices boxes;
    Indices images;
    for (Index box = 0; box < count; ++box) {
        images.push_back(random.between(0, static_cast<Index>(draw.input.dimension(3)) - 1));
        const BoxSide x(random, draw.given.width, form == 1);
        const BoxSide y(random, draw.given.height, form == 1);
        formulas.push_back({x.taps(draw.size.width, how), y.taps(draw.size.height, how), images.back()});
        const Indices numbers = form == 0
                                    ? Indices{x.first, y.first, x.length(), y.length(), images.back()}
                                    : Indices{y.share(y.first), x.share(x.first), y.share(y.last), x.share(x.last)};
        boxes.insert(boxes.end(), numbers.begin(), numbers.end());
    }
    TensorInfo output = draw.output(false);
    output.set_tensor_shape(TensorShape(output.tensor_shape()).set(3, static_cast<std::size_t>(count)));
    if (random.one_in(2) || output.data_type() == U32 || output.data_type() == S32) {
        output.set_data_type(F32);
    }
    const Coordinates2D size{static_cast<std::int32_t>(draw.size.width), static_cast<std::int32_t>(draw.size.height)};
    property::Trial trial =
        draw.trial(form == 0 ? call<CropResizeKernel>(In{}, In{1}, Out{}, how, 7.0F)
                             : call<CropResizeKernel>(In{}, In{1}, In{2}, Out{}, size, policy, 7.0F),
                   output, formulas, how == Interpolation::nearest ? 0 : 1, 7);
    trial.inputs.emplace_back(TensorInfo(shape_of({form == 0 ? 5 : 4, count}), 1, form == 0 ? S32 : F32), boxes);
    if (form == 1) {
        trial.inputs.push_back(scenario::list_of(images));
    }
    return trial;
}

const property::Entrant resize_entrant("resize", 18, draw_resize);
const property::Entrant scale_entrant("scale", 4, draw_scale);
const property::Entrant letterbox_entrant("letterbox", draw_letterbox);
const property::Entrant pyramid_entrant("pyramid step", 3, draw_pyramid_step);
const property::Entrant crop_entrant("crop and resize", 2, draw_crops);

} // namespace
} // namespace test::resizing
