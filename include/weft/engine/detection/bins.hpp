#pragma once

#include <weft/core/detection_options.hpp>
#include <weft/engine/layer/layer.hpp>

// Which pixels of a row or column each bin of a region takes. The two axes are apart until the loop joins them.
namespace weft::detail {

enum class BinRule {
    /// A bin has each pixel once, with the weights of all its samples added up.
    mean,
    /// It has two taps for each sample.
    greatest_sample,
    /// Weights do not count.
    greatest_pixel,
};

struct RegionPlan {
    static constexpr Index most_samples = 1024;

    static RegionPlan of(const RoiAlignOptions& options) {
        return {options.takes_maximum ? BinRule::greatest_sample : BinRule::mean, options.size, options.scale,
                options.samples, options.half_pixel};
    }

    static RegionPlan of(const RoiPoolOptions& options) {
        return {BinRule::greatest_pixel, options.size, options.scale, 0, false, options.bins_overlap};
    }

    Fault fault() const {
        if (!std::isfinite(scale) || scale <= 0) {
            return {"the scale is {real}; wanted a finite number above 0", {real(scale)}};
        }
        return samples < 0 || samples > most_samples ? Fault{"a bin's side has {} samples; wanted 0 to 1024", {samples}}
                                                     : check_size(size);
    }

    /// Of all the bins of one axis.
    Index most_taps(Index bins, Index pixels) const { return 2 * bins * (samples + 4) + 4 * (pixels + 2); }

    friend constexpr bool operator==(const RegionPlan&, const RegionPlan&) = default;

    BinRule rule;
    ImageSize size;
    float scale;
    Index samples;
    bool half_pixel;
    bool bins_overlap = false;
    /// What a region's first number is for image 1.
    float image_unit = 1;
};

struct BinTap {
    /// In bytes.
    Index offset;
    float weight;
};

struct Bin {
    std::span<const BinTap> taps;
    /// Whether one of its samples lies outside, and so is 0.
    bool meets_zero = false;
};

/// Lays a region's side, whose scaled ends lie within 2^30, over an axis of so many pixels.
class BinCutter {
public:
    BinCutter(const RegionPlan& plan, Index pixels, Index stride, BinTap* room)
        : plan_(plan), pixels_(pixels), stride_(stride), next_(room) {}

    /// Fills `bins` with those from number `first` on, of `count`.
    void cut(float start, float end, Index count, Index first, std::span<Bin> bins) {
        for (Bin& bin : bins) {
            BinTap* const taps = next_;
            bin.meets_zero = false;
            plan_.rule == BinRule::greatest_pixel ? add_pixels(start, end, count, first++)
                                                  : add_samples(start, end, count, first++, bin);
            bin.taps = {taps, next_};
        }
    }

private:
    void add_pixels(float start, float end, Index count, Index number) {
        const auto scaled = [&](float place) { return static_cast<Index>(std::round(place * plan_.scale)); };
        const Index first = scaled(start);
        const Index length = std::max<Index>(plan_.bins_overlap ? scaled(end) - first + 1 : scaled(end - start), 1);
        const Index far =
            plan_.bins_overlap ? divide_rounding_up((number + 1) * length, count) : (number + 1) * length / count;
        for (Index pixel = std::max<Index>(first + number * length / count, 0); pixel < std::min(first + far, pixels_);
             ++pixel) {
            *next_++ = {pixel * stride_, 1};
        }
    }

    void add_samples(float start, float end, Index count, Index number, Bin& bin) {
        // The ends are rounded to floats, as elsewhere. Volatile keeps a compiler from fusing a product into a sum.
        const volatile float near = start * plan_.scale;
        const volatile float far = end * plan_.scale;
        const double length = plan_.half_pixel ? double{far} - near : std::max(double{far} - near, 1.0);
        const double origin = plan_.half_pixel ? near - 0.5 : near;
        const double bin_length = length / static_cast<double>(count);
        const Index samples =
            plan_.samples > 0 ? plan_.samples : static_cast<Index>(std::ceil(static_cast<float>(bin_length)));
        const auto all = static_cast<double>(count * samples);
        const auto place_of = [&](Index sample) {
            return origin + (static_cast<double>(number * samples + sample) + 0.5) * length / all;
        };
        Interval wanted{0, samples};
        if (plan_.samples == 0 && samples > 4) {
            // A region may be far larger than the image.
            const auto sample_at = [&](Index pixel) {
                return static_cast<Index>((static_cast<double>(pixel) - origin) * all / length) - number * samples;
            };
            wanted = wanted & Interval{sample_at(-1) - 2, sample_at(pixels_) + 2};
        }
        BinTap* const first = next_;
        Index inside = 0;
        for (Index sample = wanted.start; sample < wanted.end; ++sample) {
            if (const double place = place_of(sample); place >= -1 && place <= static_cast<double>(pixels_)) {
                add_sample(first, std::clamp(place, 0.0, static_cast<double>(pixels_ - 1)),
                           static_cast<double>(samples));
                ++inside;
            }
        }
        bin.meets_zero = inside < samples;
    }

    void add_sample(const BinTap* first, double place, double samples) {
        const auto pixel = static_cast<Index>(place);
        const double share = place - static_cast<double>(pixel);
        if (plan_.rule == BinRule::greatest_sample) {
            // A weight of 0 would make NaN of an infinity.
            *next_++ = {pixel * stride_, static_cast<float>(share == 0 ? 0.5 : 1 - share)};
            *next_++ = {(share == 0 ? pixel : pixel + 1) * stride_, static_cast<float>(share == 0 ? 0.5 : share)};
            return;
        }
        add_weight(first, pixel, static_cast<float>((1 - share) / samples));
        if (share > 0) {
            add_weight(first, pixel + 1, static_cast<float>(share / samples));
        }
    }

    /// Samples come in order, so a pixel that the bin has is one of its last two.
    void add_weight(const BinTap* first, Index pixel, float weight) {
        for (std::size_t back = 0; back < 2 && std::cmp_less(back, next_ - first); ++back) {
            if (last_pixels_[back] == pixel) {
                (next_ - 1 - back)->weight += weight;
                return;
            }
        }
        last_pixels_ = {pixel, last_pixels_[0]};
        *next_++ = {pixel * stride_, weight};
    }

    const RegionPlan& plan_;
    Index pixels_;
    Index stride_;
    BinTap* next_;
    std::array<Index, 2> last_pixels_{};
};

} // namespace weft::detail
