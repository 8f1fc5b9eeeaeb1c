#pragma once

#include <weft/core/border.hpp>
#include <weft/core/interval.hpp>
#include <weft/core/sampling_options.hpp>

// Which pixels of a row or column each resized pixel takes, and how much of each. Positions are exact fractions.
namespace weft::detail {

/// The interpolations in their order, then the steps of pyramids.
enum class Weighting {
    nearest,
    linear,
    cubic,
    area,
    antialiased_linear,
    antialiased_cubic,
    /// 1 4 6 4 1 around the nearest pixel.
    binomial,
    /// The same around pixel 2i.
    halving,
    /// The same on a row with zeros between its pixels.
    doubling,
};

/// A number as whole + remainder / denominator, with a remainder from 0 up.
struct MixedNumber {
    constexpr MixedNumber(Index numerator, Index denominator)
        : whole(numerator / denominator - (numerator % denominator < 0 ? 1 : 0)),
          remainder(numerator - whole * denominator) {}

    constexpr Index rounded_up() const { return whole + (remainder > 0 ? 1 : 0); }

    Index whole;
    Index remainder;
};

/// One axis of a resize. It samples `inputs` pixels, which may be a part of the image or reach beyond it. *Taps* count
/// those pixels from 0, and may lie outside them.
class Sampling {
public:
    constexpr Sampling(Index input_count, Index output_count, Weighting how, Alignment alignment = Alignment::centres,
                       BorderMode border = BorderMode::REPLICATE)
        : inputs(input_count), outputs(output_count), weighting(how), extent(input_count), border_(border),
          nearest_(alignment == Alignment::top_left ? NearestPixel::down : NearestPixel::half_up),
          excludes_outside_(is_antialiased()), cubic_coefficient_(is_antialiased() ? -0.5 : -0.75), step_(2 * inputs),
          denominator_(2 * outputs) {
        if (alignment == Alignment::centres || how == Weighting::area) {
            origin_ = inputs - outputs;
            // The mean of two pixels, or of one, lies at their centre, and `linear` has the faster loops.
            weighting =
                how == Weighting::area && (inputs == 2 * outputs || inputs == outputs) ? Weighting::linear : how;
        } else if (alignment == Alignment::corners) {
            step_ = outputs > 1 ? 2 * (inputs - 1) : 0;
            denominator_ = 2 * std::max<Index>(outputs - 1, 1);
        }
    }

    /// Across a whole image, and down it.
    static std::array<Sampling, 2> of_image(ImageSize input, ImageSize output, Interpolation interpolation,
                                            const SamplingOptions& options) {
        const auto how = static_cast<Weighting>(interpolation);
        std::array both{Sampling(input.width, output.width, how, options.alignment),
                        Sampling(input.height, output.height, how, options.alignment)};
        for (Sampling& axis : both) {
            axis.nearest_ = options.nearest.value_or(axis.nearest_);
            axis.excludes_outside_ = axis.excludes_outside_ || options.excludes_outside;
            axis.cubic_coefficient_ = options.cubic_coefficient.value_or(axis.cubic_coefficient_);
        }
        if (options.region) {
            both[0].cover(options.region->left, options.region->right, options.alignment);
            both[1].cover(options.region->top, options.region->bottom, options.alignment);
        }
        return both;
    }

    /// Takes the pixels from `first` on of an image of `image_extent`. Those beyond the image are a constant.
    constexpr Sampling within(Index image_extent, Index first, bool is_mirrored = false) const {
        Sampling part = *this;
        part.extent = image_extent;
        part.first_ = is_mirrored ? first + inputs - 1 : first;
        part.direction_ = is_mirrored ? -1 : 1;
        return part;
    }

    /// Calls visit(position) for each output, to the nearest 1 / `parts` of a pixel and in that unit. Nothing is
    /// divided on the way.
    template <class Visit>
    constexpr void for_each_position(Index parts, const Visit& visit) const {
        const MixedNumber step(step_ * parts, denominator_);
        MixedNumber at(origin_ * parts + denominator_ / 2, denominator_);
        for (Index output = 0; output < outputs; ++output) {
            visit(at.whole);
            at.remainder += step.remainder;
            at.whole += step.whole + (at.remainder >= denominator_ ? 1 : 0);
            at.remainder -= at.remainder >= denominator_ ? denominator_ : 0;
        }
    }

    constexpr Index nearest_tap(Index output) const {
        const std::array lifts{denominator_ / 2 + slack_, denominator_ / 2 - 1 - slack_, slack_,
                               denominator_ - 1 - slack_};
        return MixedNumber(numerator(output) + lifts[static_cast<std::size_t>(nearest_)], denominator_).whole;
    }

    /// Neither end has a weight of 0, so an output reads nothing that it does not need.
    constexpr Interval taps(Index output) const {
        const auto around = [](Index centre, Index radius) { return Interval{centre - radius, centre + radius + 1}; };
        switch (weighting) {
        case Weighting::nearest: return around(nearest_tap(output), 0);
        case Weighting::binomial: return around(nearest_tap(output), 2);
        case Weighting::halving: return around(2 * output, 2);
        case Weighting::doubling: return {(output + 1) / 2 - 1, output / 2 + 2};
        case Weighting::area: return {output * inputs / outputs, divide_rounding_up((output + 1) * inputs, outputs)};
        default: break;
        }
        Interval all;
        if (width() == denominator_) {
            const MixedNumber at(numerator(output), denominator_);
            all = at.remainder == 0 ? around(at.whole, 0) : Interval{at.whole + 1 - radius(), at.whole + 1 + radius()};
        } else {
            all = {MixedNumber(numerator(output) - radius() * width(), denominator_).whole + 1,
                   MixedNumber(numerator(output) + radius() * width(), denominator_).rounded_up()};
        }
        return excludes_outside_ ? Interval{std::max<Index>(all.start, 0), std::min(all.end, inputs)} : all;
    }

    /// At least as many as any output has.
    constexpr Index most_taps() const {
        if (weighting == Weighting::nearest || weighting >= Weighting::binomial) {
            return weighting == Weighting::nearest ? 1 : 5;
        }
        return weighting == Weighting::area ? inputs / outputs + 2
                                            : divide_rounding_up(2 * radius() * width(), denominator_);
    }

    /// Calls visit(tap, weight) for an output's `all` taps. The weights are yet to be divided by their sum.
    template <class Visit>
    void for_each_weight(Index output, Interval all, const Visit& visit) const {
        const auto each = [&](const auto& weight_of) {
            for (Index tap = all.start; tap < all.end; ++tap) {
                visit(tap, static_cast<double>(weight_of(tap)));
            }
        };
        const auto distance = [at = numerator(output), this](Index tap) {
            return magnitude_of(tap * denominator_ - at);
        };
        if (weighting >= Weighting::binomial) {
            constexpr std::array binomial{6, 4, 1};
            const bool doubles = weighting == Weighting::doubling;
            each([&](Index tap) {
                return binomial[static_cast<std::size_t>(
                    magnitude_of(doubles ? 2 * tap - output : tap - all.start - 2))];
            });
        } else if (weighting == Weighting::area) {
            each([&](Index tap) {
                return std::min((tap + 1) * outputs, (output + 1) * inputs) - std::max(tap * outputs, output * inputs);
            });
        } else if (radius() == 1) {
            each([&](Index tap) { return width() - distance(tap); });
        } else {
            each([&](Index tap) {
                return keys_cubic(static_cast<double>(distance(tap)) / static_cast<double>(width()),
                                  cubic_coefficient_);
            });
        }
    }

    /// The image's pixel that a tap stands for. If it is not from 0 to before `extent`, that is the constant.
    constexpr Index pixel_of(Index tap) const {
        if (tap < 0 || tap >= inputs) {
            if (border_ == BorderMode::CONSTANT) {
                return -1;
            }
            const bool repeats_edge = weighting == Weighting::doubling && tap > 0;
            tap = index_inside(tap, 0, inputs, repeats_edge ? BorderMode::REPLICATE : border_);
        }
        return first_ + direction_ * tap;
    }

    /// The image's pixels that some taps stand for, which may be none. Only pyramids reflect, within their taps.
    constexpr Interval pixels_of(Interval some) const {
        const Index one = pixel_of(std::clamp<Index>(some.start, 0, inputs - 1));
        const Index other = pixel_of(std::clamp<Index>(some.end - 1, 0, inputs - 1));
        return {std::clamp<Index>(std::min(one, other), 0, extent),
                std::clamp<Index>(std::max(one, other) + 1, 0, extent)};
    }

    /// The taps of some outputs. One that lies exactly on a pixel may have fewer than its neighbour.
    constexpr Interval taps(Interval some) const {
        Interval all = taps(some.start);
        if (some.size() > 1) {
            all = {std::min(all.start, taps(some.start + 1).start),
                   std::max(taps(some.end - 2).end, taps(some.end - 1).end)};
        }
        return all;
    }

    constexpr bool meets_constant() const {
        const Interval all = taps({0, outputs});
        return (border_ == BorderMode::CONSTANT && (all.start < 0 || all.end > inputs)) ||
               pixels_of({0, inputs}).size() < inputs;
    }

    /// Whether there are pixels between the taps of neighbouring outputs.
    constexpr bool skips_pixels() const {
        const bool lies_on_pixels = step_ % denominator_ == 0 && origin_ % denominator_ == 0;
        return weighting <= Weighting::cubic && step_ > (lies_on_pixels ? 1 : most_taps()) * denominator_;
    }

    Index inputs;
    Index outputs;
    Weighting weighting;
    /// The image's.
    Index extent;

private:
    /// Takes both ends to the finest fraction of a pixel for which no product overflows.
    void cover(double start, double end, Alignment alignment) {
        const Index unit =
            longest_side / static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(std::max(inputs, outputs))));
        const auto parts = static_cast<double>(unit);
        const Index first = std::min(static_cast<Index>(std::round(start * parts)), inputs * unit - 1);
        const Index length = std::max<Index>(static_cast<Index>(std::round(end * parts)) - first, 1);
        const bool has_corners = alignment == Alignment::corners;
        const Index steps = has_corners ? std::max<Index>(outputs - 1, 1) : outputs;
        step_ = 2 * (has_corners ? std::max<Index>(length - unit, 0) : length);
        denominator_ = 2 * steps * unit;
        origin_ = 2 * steps * first + (alignment == Alignment::centres ? length - steps * unit : 0);
        const bool is_exact =
            static_cast<double>(first) == start * parts && static_cast<double>(first + length) == end * parts;
        slack_ = is_exact || unit < 4 ? 0 : steps;
    }

    constexpr Index numerator(Index output) const { return step_ * output + origin_; }
    constexpr bool is_antialiased() const {
        return weighting == Weighting::antialiased_linear || weighting == Weighting::antialiased_cubic;
    }
    constexpr Index radius() const {
        return weighting == Weighting::cubic || weighting == Weighting::antialiased_cubic ? 2 : 1;
    }
    /// The unit of a filter's distances, over the denominator.
    constexpr Index width() const { return is_antialiased() ? std::max(step_, denominator_) : denominator_; }

    static double keys_cubic(double x, double a) {
        // Volatile keeps a compiler from fusing a product into a sum, so that every machine finds the same weights.
        const volatile double square = (a + 2) * x * x;
        const volatile double weight = (x - 1) * (x < 1 ? square - x - 1 : a * (x - 2) * (x - 2));
        return weight;
    }

    BorderMode border_;
    NearestPixel nearest_;
    bool excludes_outside_;
    double cubic_coefficient_;
    Index step_;
    Index denominator_;
    Index origin_ = 0;
    /// How far rounding may have moved a position. So near to a tie, it counts as one.
    Index slack_ = 0;
    Index first_ = 0;
    Index direction_ = 1;
};

} // namespace weft::detail
