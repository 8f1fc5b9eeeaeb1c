#pragma once

#include <weft/weft.hpp>

#include <vector>

// Finds bright blobs in the frames of a 12-bit camera whose pixels differ in offset and gain.
namespace inspection {

using weft::Index;

template <class T>
struct Plane {
    Index width;
    Index height;
    std::vector<T> values = std::vector<T>(static_cast<std::size_t>(width * height));

    weft::View<T, 2> view() { return {values.data(), {width, height}}; }
    weft::View<const T, 2> view() const { return {values.data(), {width, height}}; }
};

using Frame = Plane<std::uint16_t>;

template <class T>
T value_of(const weft::Reduced<T>& result) {
    result.status.throw_if_error();
    return result.value;
}

class Inspector {
public:
    /// `dark` was taken with no light, and `flat` of an even field.
    Inspector(Frame dark, const Frame& flat)
        : dark_(std::move(dark)), gain_{dark_.width, dark_.height}, smooth_{dark_.width, dark_.height} {
        // A dead pixel gets no gain, and the blur covers it.
        const auto response = flat.view() - dark_.view();
        const auto level = static_cast<float>(value_of(weft::mean_stddev(response)).mean);
        weft::assign(gain_.view(), weft::select(response > 0, level / weft::cast<float>(response), 0.0F))
            .throw_if_error();
    }

    /// Two passes: one up to the blur, whose histogram sets the threshold, and one from there. Returns the number of
    /// blobs, and lists as many as fit.
    std::size_t inspect(const Frame& raw, std::span<weft::ConnectedComponent> blobs) {
        const auto even = weft::cast<std::uint16_t, weft::Rounding::nearest_even>(
            weft::cast<float>(raw.view() - dark_.view()) * gain_.view());
        weft::assign(smooth_.view(), weft::gaussian_blur(even, weft::Sigma{2})).throw_if_error();
        threshold_ = value_of(weft::otsu_threshold(smooth_.view()));
        return value_of(weft::connected_components(weft::opening<5>(smooth_.view() > threshold_), blobs));
    }

    /// Of the last frame.
    const Frame& smooth() const { return smooth_; }
    std::uint16_t threshold() const { return threshold_; }

private:
    Frame dark_;
    Plane<float> gain_;
    Frame smooth_;
    std::uint16_t threshold_ = 0;
};

struct Shots {
    Frame raw;
    Frame dark;
    Frame flat;
};

/// A disc in each square of 120 pixels, with scratches and noise. The lens passes a third of the light in the corners,
/// so that no one threshold would serve the raw frame.
inline Shots drawn_shots(Index width, Index height) {
    Shots shots{{width, height}, {width, height}, {width, height}};
    std::uint32_t seed = 1;
    const auto noise = [&seed](Index limit) { return Index{(seed = seed * 1664525U + 1013904223U) >> 16U} % limit; };
    const auto square = [](Index value) { return value * value; };
    for (Index y = 0; y < height; ++y) {
        for (Index x = 0; x < width; ++x) {
            const Index radius = 12 + (x / 120 * 7 + y / 120 * 11) % 32;
            const bool is_bright = square(x % 120 - 60) + square(y % 120 - 60) < square(radius) || y % 360 / 3 == 40;
            const Index passed =
                300 - 200 * (square(2 * x - width) + square(2 * y - height)) / (square(width) + square(height));
            const Index offset = 100 + noise(60);
            const auto seen = [&](Index light) { return static_cast<std::uint16_t>(offset + light * passed / 300); };
            shots.dark.view()(x, y) = seen(0);
            shots.flat.view()(x, y) = seen(3600);
            shots.raw.view()(x, y) = seen((is_bright ? 2400 : 900) + noise(600));
        }
    }
    return shots;
}

} // namespace inspection
