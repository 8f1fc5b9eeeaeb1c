#pragma once

#include <weft/core/warp_options.hpp>

// What the warp engine's driver and its compiled loops agree on. They work on a *run* of one output row: one loop finds
// its places in the image, and another samples those.
namespace weft::detail {

/// Loops take whole groups of pixels.
inline constexpr std::size_t warp_group = 16;
inline constexpr std::size_t longest_warp_run = 128;
inline constexpr std::size_t largest_warp_pixel = WarpBorder::most_channels * sizeof(float);

/// No place from here on is direct, since the quicker way to find places ends here.
inline constexpr Index most_direct = Index{1} << 19;

template <class T>
using PerRunPixel = std::array<T, longest_warp_run>;

/// One plane of the input.
struct WarpImage {
    /// The region's first pixel.
    const std::byte* first;
    Index pitch;
    Index pixel_size;
    ImageRegion region;
    /// The places from 0 up to these are sampled where they lie, at offsets of 32 bits.
    ImageSize direct;
    /// Of the square of pixels that a sample reads: 1 or 2.
    Index taps;
    /// Added to coordinates, before they are rounded down.
    double half;
    BorderMode mode;
    /// A group of the border's constant.
    std::array<std::byte, warp_group * largest_warp_pixel> constant;
};

/// Where a run starts. A warp has the matrix, and a remap the maps.
struct WarpRun {
    const Matrix3x3* matrix;
    Index x;
    Index y;
    std::array<const std::byte*, 2> maps;
    std::size_t length;
};

/// How a group of pixels gets its values.
enum class WarpReach : std::uint8_t { direct, bordered, constant };

/// Where the pixels of a run come from. The pairs are for x and y.
struct WarpPlaces {
    /// In bytes, of the top left tap.
    alignas(64) PerRunPixel<std::int32_t> offsets;
    /// Of 2^32.
    std::array<PerRunPixel<std::uint32_t>, 2> fractions;
    std::array<PerRunPixel<std::int32_t>, 2> wholes;
    std::array<WarpReach, longest_warp_run / warp_group> reach;
};

/// Both return whether all of the run is direct.
struct WarpLocator {
    /// Finds only offsets and fractions, which are of no use otherwise.
    bool (*locate_direct)(WarpPlaces& places, const WarpRun& run, const WarpImage& image);
    bool (*locate)(WarpPlaces& places, const WarpRun& run, const WarpImage& image);
};

/// These take the pixels of a run from `begin` to `end`. `to` is the address of the run's first.
struct WarpSampler {
    /// Reads at the offsets from `first`.
    void (*sample)(std::byte* to, const std::byte* first, Index pitch, const WarpPlaces& places, std::size_t begin,
                   std::size_t end);
    /// Copies each pixel's taps, with the border applied, to rows that are patch_pitch apart, and gives their offsets.
    void (*collect)(std::byte* patches, const WarpImage& image, WarpPlaces& places, std::size_t begin, std::size_t end);
    void (*fill)(std::byte* to, const WarpImage& image, std::size_t begin, std::size_t end);
};

/// With room for a pixel that is read and not used.
inline constexpr std::size_t patch_pitch = (2 * longest_warp_run + 1) * largest_warp_pixel;

/// For one type and number of channels: nearest, and then linear.
using WarpSamplers = std::array<WarpSampler, 2>;

} // namespace weft::detail
